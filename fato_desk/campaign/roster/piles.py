"""Which pile a name stands for, in the singular or in the plural."""

from collections.abc import Iterable
from itertools import chain

from msgspec.structs import asdict, replace

from fato_desk.campaign.model import plurals
from fato_desk.campaign.model.validation import checked_item
from fato_desk.rules import item_names
from fato_desk.rules.character import Character
from fato_desk.rules.items import MONEY, Item
from fato_desk.rules.names import fold
from fato_desk.rules.refusal import Cause, Refusal

_IMPLIED_BY_A_NAME = ("range", "covers", "said_to_be")


def named(items: Iterable[Item], name: str) -> list[Item]:
    """Return those of that very name or, if there are none, those of its singular or plural."""
    every, wanted = list(items), fold(name)
    same = [each for each in every if wanted in map(fold, (each.name, each.called(1), each.called(2)))]
    return same or [each for each in every if plurals.alike(each.name, name)]


def knowing_its_name(item: Item, name: str) -> Item:
    """Learn the item's singular or plural from another way of naming it."""
    if plurals.is_plural_of(item.name, name):
        return replace(item, plural=item.plural or name)
    return replace(item, singular=name) if plurals.is_plural_of(name, item.name) else item


def with_singular(item: Item) -> Item:
    """Guess what one of a pile is called, unless that is known."""
    if item.id == MONEY or item.singular or item.plural or (item.quantity == 1 and not item.quantity_dice):
        return item
    guess = plurals.singular_of_thing(item.name)
    return item if guess == item.name else replace(item, singular=guess)


def _fits(carried: Item, typed: Item) -> bool:
    """Say whether the carried item has every figure that was typed. It may have others too."""
    said, unsaid, own = (asdict(each.figures()) for each in (typed, Item("", ""), carried))
    compared = (field for field in said if field not in ("profiles", *_IMPLIED_BY_A_NAME))
    has_its_damage = all(
        any(each in (profile, replace(profile, damage_type="")) for profile in carried.profiles)
        for each in typed.profiles
    )
    return has_its_damage and all(said[field] in (unsaid[field], own[field]) for field in compared)


def like(owner: Character, typed: Item) -> list[Item]:
    """Return the owner's piles that the typed item could mean."""
    if typed.id == MONEY:
        return [each for each in owner.items if each.id == MONEY]
    typed = checked_item(replace(typed, quantity=1))
    found = named((each for each in owner.items if _fits(each, typed)), typed.name)
    exact = [each for each in found if each.figures() == typed.figures() and not typed.is_only_a_name]
    return exact or found


def meant_by(owner: Character, typed: Item) -> Item:
    """Return the pile that a line such as `-1 Spada 1d4` takes from, or refuse if it could be two."""
    found, wanted = like(owner, typed), abs(typed.quantity)
    if any(each.figures() != found[0].figures() for each in found):
        raise Refusal(Cause.WHICH_ITEM, name=owner.name, item=typed.name)
    if not found and named(owner.items, typed.name):
        raise Refusal(Cause.NO_SUCH_FIGURES, name=owner.name, item=typed.name)
    if (owned := found[0].quantity if found else 0) < wanted:
        raise Refusal(Cause.NOT_CARRIED, name=owner.name, item=typed.name, owned=owned, wanted=wanted)
    return found[0]


def ammunition_for(shooter: Character, bow: Item) -> Item | None:
    """Return the pile that the weapon shoots: the one that it names, or else one that suits it."""
    others = [each for each in shooter.items if each.id != bow.id]
    suitable = (each for each in others if item_names.is_ammunition_for(bow.name, each.name))
    return next(chain(named(others, bow.ammunition), suitable), None)
