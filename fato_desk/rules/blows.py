"""What a hit does: the weapon's damage, less the protection where it lands."""

from typing import NamedTuple

from fato_desk.rules.character import Character
from fato_desk.rules.check import Term
from fato_desk.rules.items import Item, Location
from fato_desk.rules.melee import OffHand
from fato_desk.rules.stored import Stored

USUAL = "usual"  # the key of the sheet's usual damage


class Blow(Stored, frozen=True, omit_defaults=True):
    formula: str = ""
    weapon: str = ""
    damage_type: str = ""
    location: Location = Location.TORSO


class Weapon(NamedTuple):
    """A weapon is one profile of an item, or the character's usual damage."""

    key: str
    formula: str
    damage_type: str = ""
    item: Item | None = None

    @property
    def name(self) -> str:
        return self.item.name if self.item else ""

    @property
    def range(self) -> int:
        return (self.item.range if self.item else 0) or 0

    @property
    def off_hands(self) -> list[OffHand]:
        """Return the classes that the weapon may count as in the off hand."""
        return [self.item.off_hand] if self.item and self.item.off_hand else list(OffHand)

    def aimed_at(self, location: Location) -> Blow:
        return Blow(self.formula, self.name, self.damage_type, location)


def weapons(character: Character, *, ranged: bool) -> list[Weapon]:
    """Weapons in hand come first. Whether there is time to draw another is the Fato's call."""
    found = [
        Weapon(f"{item.id}:{place}", profile.formula, profile.damage_type, item)
        for item in character.items
        if (item.range is not None) == ranged
        for place, profile in enumerate(item.profiles)
    ]
    found += [Weapon(USUAL, character.damage)] if character.damage else []
    return sorted(found, key=lambda each: bool(each.item and not each.item.equipped))


def wielded(character: Character | None, key: str | None, *, ranged: bool = False) -> Weapon:
    """Return the weapon with that key, or else the first. With none, the Fato has to say the damage."""
    own = weapons(character, ranged=ranged) if character else []
    return next((each for each in own if each.key == key), own[0] if own else Weapon("", ""))


def shoots_by_habit(character: Character) -> bool:
    in_hand = [item for item in character.items if item.profiles and item.equipped]
    return bool(in_hand) and in_hand[0].range is not None


def all_weapons(character: Character) -> list[Weapon]:
    """Return the melee and ranged weapons, beginning with the one that the character would use."""
    melee, ranged = (weapons(character, ranged=each) for each in (False, True))
    return ranged + melee if shoots_by_habit(character) else melee + ranged


def main_damage(character: Character) -> str:
    return next((each.formula for each in all_weapons(character)), "")


def protection(target: Character, blow: Blow) -> tuple[Term, ...]:
    """Return each term of the protection against that blow. The sheet's own figure has no name."""
    pieces = (Term(item.name, item.stops(blow.location, blow.damage_type)) for item in target.items)
    return tuple(each for each in (Term("", target.protection), *pieces) if each.amount)


def gets_through(damage: int, stopped: int) -> int:
    return max(0, damage - stopped)
