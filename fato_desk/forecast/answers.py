"""The figures that a forecast returns."""

from fractions import Fraction
from math import ceil, sqrt
from typing import NamedTuple

RUNS, FIRST_RUNS = 20_000, 2_000
RUNS_BOUNDS = (1, 1_000_000)
SEED = 1


def margin(runs: int) -> int:
    """Return the margin in points: nineteen times out of twenty, no share is further off than this."""
    return ceil(round(196 * sqrt(0.25 / runs), 1))


class Fate(NamedTuple):
    """This is how one of the party fares. Going down or dying counts only if it happens from now on."""

    name: str
    down: Fraction
    dead: Fraction
    left: float  # Vitalità, on average, with those who are down at 0
    maximum: int
    was_down: bool  # at the start


class Course(NamedTuple):
    """These are averages as each turno begins, over the fights that last so long."""

    vitalita: list[float]
    pm: list[float]  # while it stands


class FightAnswer(NamedTuple):
    runs: int
    win: Fraction
    loss: Fraction
    anyone_down: Fraction
    anyone_dead: Fraction
    turni: float
    usual_turni: tuple[int, int]  # four fights in five last this long
    fates: list[Fate]
    courses: list[Course]
    is_exact: bool = False  # in who wins, and so in who goes down

    @property
    def undecided(self) -> Fraction:
        return 1 - self.win - self.loss


class Finish(NamedTuple):
    scene: str | None  # none for a walk that never ends
    is_through: bool
    share: Fraction


class QuestAnswer(NamedTuple):
    runs: int
    through: Fraction  # to an ending that is no defeat, with someone standing
    anyone_down: Fraction
    anyone_dead: Fraction
    fates: list[Fate]
    finishes: list[Finish]  # the likeliest first
    reached: dict[str, Fraction]  # by scene
    danger: dict[str, Fraction]  # of the visits to a scene, those in which someone goes down
    taken: dict[str, list[Fraction]]  # of those visits, how many leave by each of its ways
