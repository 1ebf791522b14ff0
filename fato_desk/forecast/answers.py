"""The figures that a forecast returns."""

from collections.abc import Sequence
from enum import IntEnum
from fractions import Fraction
from math import ceil, sqrt
from typing import NamedTuple

RUNS, FIRST_RUNS = 20_000, 2_000
RUNS_BOUNDS = (1, 1_000_000)
SEED = 1


def margin(runs: int) -> int:
    """Return the margin in points: nineteen times out of twenty, no share is further off than this."""
    return ceil(round(196 * sqrt(0.25 / runs), 1))


class Risk(IntEnum):
    LEAST = 0
    LOW = 1
    HIGH = 2
    DEADLY = 3


class Dangers(NamedTuple):
    """These are the chances that someone goes down, that all do, and that someone dies."""

    down: Fraction
    loss: Fraction
    dead: Fraction

    @property
    def risk(self) -> Risk:
        if self.dead >= Fraction(5, 100) or self.loss >= Fraction(20, 100):
            return Risk.DEADLY
        if self.down >= Fraction(25, 100):
            return Risk.HIGH
        return Risk.LOW if self.down >= Fraction(5, 100) else Risk.LEAST


class Fate(NamedTuple):
    """This is how one of the party fares when it comes. Going down or dying counts only from now on."""

    name: str
    down: Fraction
    dead: Fraction
    left: float  # Vitalità, on average, with those who are down at 0
    maximum: int
    was_down: bool  # at the start
    party_harm: float  # how badly the parties that it is in fare, only to rank them by


def extreme_parties(fates: Sequence[Fate], size: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the places of the weakest and of the strongest party, by how those that each one is in fare."""
    ranked = sorted(range(len(fates)), key=lambda each: -fates[each].party_harm)
    return tuple(sorted(ranked[:size])), tuple(sorted(ranked[-size:]))


class Course(NamedTuple):
    """These are averages as each turno begins, over the fights that last so long."""

    vitalita: list[float]
    pm: list[float]  # while it stands


class Exhaustion(NamedTuple):
    """This is the one who most often runs out of PM, and the turno in which it usually does."""

    name: str
    share: Fraction
    turno: int


class FightAnswer(NamedTuple):
    runs: int
    win: Fraction
    loss: Fraction
    anyone_down: Fraction
    anyone_dead: Fraction
    turni: float
    usual_turni: tuple[int, int]  # four fights in five last this long
    fates: list[Fate]
    harm: float  # it still tells two fights apart where someone always goes down, or nobody does
    exhaustion: Exhaustion | None
    courses: list[Course]
    is_exact: bool = False  # in who wins, and so in who goes down
    is_along_the_quest: bool = False  # or else the party comes as its sheets are
    arrives_down: Fraction = Fraction(0)  # the chance that the way there has already felled someone

    @property
    def undecided(self) -> Fraction:
        return 1 - self.win - self.loss

    @property
    def dangers(self) -> Dangers:
        return Dangers(self.anyone_down, self.loss, self.anyone_dead)


class Finish(NamedTuple):
    scene: str | None  # none for a walk that never ends
    is_through: bool
    share: Fraction


class QuestAnswer(NamedTuple):
    runs: int
    through: Fraction  # to an ending that is no defeat, with someone standing
    anyone_down: Fraction
    anyone_dead: Fraction
    all_down: Fraction  # at some time
    fates: list[Fate]
    finishes: list[Finish]  # the likeliest first
    reached: dict[str, Fraction]  # by scene
    danger: dict[str, Dangers]  # over the visits to a scene with someone standing
    taken: dict[str, list[Fraction]]  # of all its visits, how many leave by each of its ways
    found: dict[str, Fraction]  # by clue, that someone knows it by the end

    @property
    def dangers(self) -> Dangers:
        return Dangers(self.anyone_down, self.all_down, self.anyone_dead)
