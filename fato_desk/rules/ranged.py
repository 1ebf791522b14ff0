"""The Tiro: 1d10 at or under Mira."""

from collections.abc import Sequence
from enum import StrEnum, auto

from fato_desk.rules.check import Term, total
from fato_desk.rules.dice import D10, require_d10
from fato_desk.rules.house import HouseRules
from fato_desk.rules.stored import Stored

METRES_BOUNDS = (0, 999)
COVER_BOUNDS = (-20, 0)


class Hindrance(StrEnum):
    MOVING = auto()
    UNAIMED = auto()
    MOUNTED = auto()
    INTO_MELEE = auto()

    def penalty(self, house: HouseRules) -> int:
        penalty: int = getattr(house, self)
        return penalty


class Shot(Stored, frozen=True):
    base: int
    modifiers: tuple[Term, ...] = ()
    hindrances: tuple[tuple[Hindrance, int], ...] = ()
    distance: int = 0
    cover: int = 0

    @property
    def mira(self) -> int:
        return self.base + total(self.modifiers)

    @property
    def target(self) -> int:
        """The die must be this or lower."""
        return self.mira + sum(penalty for _, penalty in self.hindrances) + self.distance + self.cover

    @property
    def highest_hit(self) -> int:
        return max(die for die in D10 if self.hits(die))

    def hits(self, die: int) -> bool:
        require_d10(die)
        return die == 1 or (die != 10 and die <= self.target)


def aim(
    mira: int,
    house: HouseRules,
    hindrances: Sequence[Hindrance] = (),
    metres_past_range: int = 0,
    cover: int = 0,
    modifiers: tuple[Term, ...] = (),
) -> Shot:
    started_steps = -(-metres_past_range // house.range_step)
    penalties = tuple((hindrance, hindrance.penalty(house)) for hindrance in hindrances)
    return Shot(mira, modifiers, penalties, started_steps * house.range_penalty, cover)
