"""Find the CD that gives a wanted chance."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from fato_desk.odds import exact
from fato_desk.rules.check import Check


class Answer(NamedTuple):
    cd: int
    chance: Fraction
    reached: bool  # if not, this is the nearest that any CD comes


def chance_at(checks: Sequence[Check], least: int, cd: int) -> Fraction:
    """Return the chance that at least `least` of the Tests pass at that CD."""
    chances = [exact.success_at(check, cd) for check in checks]
    return chances[0] if len(chances) == least == 1 else exact.at_least(least, exact.passing(chances))


def nearest_cd(
    chance: Callable[[int], Fraction], wanted: Fraction, reach: int, *, or_more: bool = False
) -> Answer:
    """Find the nearest chance or, with `or_more`, the lowest that is enough. Ties go to the CD nearest 0."""
    chances = {cd: chance(cd) for cd in range(-reach, reach + 1)}
    enough = [cd for cd, each in chances.items() if each >= wanted]
    cd = min(enough if or_more and enough else chances, key=lambda cd: (abs(chances[cd] - wanted), abs(cd)))
    return Answer(cd, chances[cd], bool(enough) and (or_more or wanted >= chances[-reach]))


def which_cd(
    checks: Sequence[Check], least: int, wanted: Fraction, reach: int, *, or_more: bool = False
) -> Answer:
    return nearest_cd(partial(chance_at, checks, least), wanted, reach, or_more=or_more)


def useful_cds(checks: Sequence[Check], reach: int) -> range:
    """Return the range of CDs outside which nobody's chance moves any more."""
    steps = [
        cd
        for cd in range(1 - reach, reach + 1)
        if any(exact.success_at(each, cd) != exact.success_at(each, cd - 1) for each in checks)
    ]
    return range(steps[0] - 1, steps[-1] + 1) if steps else range(0)
