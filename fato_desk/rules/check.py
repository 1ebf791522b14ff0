"""The Test: 1d10 under a score. The code says "check", leaving "test" to pytest."""

from enum import StrEnum, auto

from fato_desk.rules.dice import D10, require_d10
from fato_desk.rules.house import DEFAULTS
from fato_desk.rules.stored import Stored

BONUS_BOUNDS = (-20, 20)


class Degree(StrEnum):
    CRITICAL_SUCCESS = auto()
    FULL_SUCCESS = auto()
    MODERATE_SUCCESS = auto()
    FAILURE = auto()
    CRITICAL_FAILURE = auto()

    @property
    def succeeds(self) -> bool:
        return self not in (Degree.FAILURE, Degree.CRITICAL_FAILURE)


class Term(Stored, frozen=True, omit_defaults=True):
    """A term is one named part of a sum, so that every number can be explained."""

    name: str
    amount: int
    secret: bool = False


def total(terms: tuple[Term, ...]) -> int:
    return sum(term.amount for term in terms)


class Outcome(Stored, frozen=True):
    die: int
    degree: Degree
    scarto: int | None  # none for a natural 1 or 10


class Check(Stored, frozen=True, omit_defaults=True):
    base: int
    cd: int = 0
    situation: int = 0  # the Bonus or Malus that the Fato gives
    modifiers: tuple[Term, ...] = ()  # to the characteristic
    bonuses: tuple[Term, ...] = ()  # to the die
    full_success_scarto: int = DEFAULTS.full_success_scarto

    @property
    def score(self) -> int:
        return self.base + total(self.modifiers)

    @property
    def bonus(self) -> int:
        return self.situation + total(self.bonuses)

    @property
    def target(self) -> int:
        """The die must be strictly lower than this."""
        return self.score + self.cd + self.bonus

    @property
    def highest_success(self) -> int:
        return max(die for die in D10 if self.judge(die).degree.succeeds)

    def judge(self, die: int) -> Outcome:
        require_d10(die)
        if die == 1:
            return Outcome(die, Degree.CRITICAL_SUCCESS, None)
        if die == 10:
            return Outcome(die, Degree.CRITICAL_FAILURE, None)
        scarto = self.target - die
        if scarto >= self.full_success_scarto:
            return Outcome(die, Degree.FULL_SUCCESS, scarto)
        return Outcome(die, Degree.MODERATE_SUCCESS if scarto >= 1 else Degree.FAILURE, scarto)
