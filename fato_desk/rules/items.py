"""What a character carries: weapons, armour, and things that are worn or used up."""

from enum import StrEnum, auto

from msgspec import field
from msgspec.structs import replace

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

    @property
    def worn_effect(self) -> Effect | None:
        return self.effect if self.equipped and not self.used_up else None

    @property
    def can_be_equipped(self) -> bool:
        does = self.profiles or self.protection or self.against or self.off_hand or self.effect
        return bool(does) and not self.used_up

    def stops(self, location: Location, damage_type: str) -> int:
        if not self.equipped or (self.covers and location not in self.covers):
            return 0
        by_type = {fold(name): points for name, points in self.against.items()}
        return by_type.get(fold(damage_type), self.protection)

    def bare(self) -> "Item":
        """Return what the item is, apart from how many there are and who has them."""
        return replace(self, id="", name=fold(self.name), quantity=1, equipped=True)


def money(amount: int) -> Item:
    return Item(MONEY, "monete", amount)
