"""What a character carries: weapons, armour, and things that are worn or used up."""

from enum import StrEnum, auto

from msgspec import field
from msgspec.structs import replace

from fato_desk.rules import item_names
from fato_desk.rules.effects import Effect
from fato_desk.rules.melee import OffHand
from fato_desk.rules.names import fold
from fato_desk.rules.stored import Stored

MONEY = "money"  # the id of the one item that is money
MOST_ITEMS = 200
QUANTITY_BOUNDS = (1, 999_999_999)
PROTECTION_BOUNDS = (0, 99)


class Location(StrEnum):
    TORSO = auto()  # unless a blow is aimed
    TESTA = auto()
    BRACCIA = auto()
    GAMBE = auto()


class ItemKind(StrEnum):
    WEAPON = auto()
    ARMOUR = auto()
    CONSUMABLE = auto()
    THING = auto()
    MONEY = auto()


class Profile(Stored, frozen=True, omit_defaults=True):
    formula: str
    damage_type: str = ""


class Item(Stored, frozen=True, omit_defaults=True):
    """An item is carried by a character or, as a record of its own, remembered from being typed."""

    id: str
    name: str
    quantity: int = 1
    note: str = ""
    equipped: bool = True
    profiles: tuple[Profile, ...] = ()  # the first is the primary one
    off_hand: OffHand | None = None
    range: int | None = None  # useful metres, for a ranged weapon; 0 where they are not known
    protection: int = 0
    against: dict[str, int] = field(default_factory=dict)  # the damage types that it stops differently
    covers: tuple[Location, ...] = ()  # none is all of them
    effect: Effect | None = None
    used_up: bool = False  # or else its effect lasts while it is equipped
    heals: str = ""
    said_to_be: ItemKind | None = None  # where it has no figures, and its name would mislead
    ammunition: str = ""  # what a ranged weapon cannot shoot without
    quantity_dice: str = ""  # in loot that is still to be given, these decide the quantity
    singular: str = ""  # where the name is a plural
    plural: str = ""  # where the name is a singular

    @property
    def kind(self) -> ItemKind:
        """Its figures decide, then what the Fato said, and then its name."""
        if self.id == MONEY:
            return ItemKind.MONEY
        if self.used_up or self.heals:
            return ItemKind.CONSUMABLE
        if self.profiles:
            return ItemKind.WEAPON
        if self.protection or self.against:
            return ItemKind.ARMOUR
        return self.said_to_be or (ItemKind.THING if self.effect else _kind_by_name(self.name))

    def called(self, quantity: int) -> str:
        return (self.singular if quantity == 1 else self.plural) or self.name

    @property
    def label(self) -> str:
        """Return its name as it goes with its quantity: "torcia" for the last of "3 torce"."""
        return self.called(self.quantity)

    @property
    def worn_effect(self) -> Effect | None:
        return self.effect if self.equipped and not self.used_up else None

    @property
    def can_be_equipped(self) -> bool:
        is_gear = self.kind in (ItemKind.WEAPON, ItemKind.ARMOUR) or self.off_hand or self.effect
        return bool(is_gear) and not self.used_up

    @property
    def suits_others(self) -> bool:
        """Say whether it is as likely to be used on someone else as on its owner."""
        return self.kind is ItemKind.CONSUMABLE and bool(self.heals or item_names.is_dressing(self.name))

    def stops(self, location: Location, damage_type: str) -> int:
        if not self.equipped or (self.covers and location not in self.covers):
            return 0
        by_type = {fold(name): points for name, points in self.against.items()}
        return by_type.get(fold(damage_type), self.protection)

    def figures(self) -> "Item":
        """Return what the item is, apart from its name, how many there are and who has them."""
        return replace(
            self, id="", name="", singular="", plural="", quantity=1, quantity_dice="", equipped=True
        )

    @property
    def is_only_a_name(self) -> bool:
        return self.id != MONEY and self.figures() == Item("", "")


def money(amount: int) -> Item:
    return Item(MONEY, "monete", amount)


def _kind_by_name(name: str) -> ItemKind:
    if item_names.gets_used_up(name):
        return ItemKind.CONSUMABLE
    if item_names.is_armour(name):
        return ItemKind.ARMOUR
    return ItemKind.WEAPON if item_names.is_weapon(name) else ItemKind.THING


def as_kind(item: Item, kind: ItemKind) -> Item:
    """Return the item as one of that kind. Its dice change their meaning, and other kinds' figures go."""
    if kind is item.kind:
        return item
    if kind is ItemKind.MONEY:
        return replace(money(item.quantity), quantity_dice=item.quantity_dice)
    dice = item.profiles[0].formula if item.profiles else item.heals
    plain = Item("", item.name, item.quantity, item.note, item.equipped, effect=item.effect)
    plain = replace(plain, quantity_dice=item.quantity_dice, singular=item.singular, plural=item.plural)
    if kind is ItemKind.CONSUMABLE:
        return replace(plain, used_up=True, heals=dice)
    if kind is ItemKind.WEAPON and dice:
        return with_damage(plain, dice)
    return said_to_be(plain, kind)


def said_to_be(item: Item, kind: ItemKind | None) -> Item:
    """Record the kind only if nothing else about the item tells it."""
    unsaid = replace(item, said_to_be=None)
    said = replace(item, said_to_be=kind)
    return unsaid if said.kind is unsaid.kind else said


def with_damage(item: Item, formula: str, *, ranged: bool = False) -> Item:
    reach = (item.range or 0) if ranged or item_names.is_bow(item.name) else item.range
    return replace(item, profiles=(Profile(formula),), range=reach, said_to_be=None)


def with_protection(item: Item, points: int) -> Item:
    """A helmet covers the head, unless the Fato has said otherwise."""
    part = item_names.part_covered(item.name)
    return replace(item, protection=points, covers=item.covers or ((Location(part),) if part else ()))
