"""Ask the rules about each face of one die and combine the counts, so chart and roll cannot disagree."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb

from msgspec.structs import replace

from fato_desk.rules.check import Check, Degree
from fato_desk.rules.dice import D10
from fato_desk.rules.melee import Pool, Verdict, against_check, against_need, against_roll
from fato_desk.rules.ranged import Shot

SIDES = len(D10)


def degrees(check: Check) -> dict[Degree, Fraction]:
    faces = Counter(check.judge(die).degree for die in D10)
    return {degree: Fraction(faces[degree], SIDES) for degree in Degree}


@lru_cache(4096)  # sliders and heat maps ask for the same few, over and over
def success(check: Check) -> Fraction:
    return Fraction(sum(check.judge(die).degree.succeeds for die in D10), SIDES)


def success_at(check: Check, cd: int) -> Fraction:
    return success(replace(check, cd=cd))


def hit(shot: Shot) -> Fraction:
    return Fraction(sum(map(shot.hits, D10)), SIDES)


def passing(chances: Iterable[Fraction]) -> list[Fraction]:
    """Return the chance that exactly 0, 1, 2… of these independent rolls succeed."""
    weights, whole = [1], 1
    for chance in chances:
        good, bad = chance.numerator, chance.denominator - chance.numerator
        weights = [stay * bad + rise * good for stay, rise in zip([*weights, 0], [0, *weights], strict=True)]
        whole *= chance.denominator
    return [Fraction(weight, whole) for weight in weights]


def at_least(count: int, exactly: Sequence[Fraction]) -> Fraction:
    return sum(exactly[count:], Fraction(0))


@lru_cache(256)
def _success_weights(pool: Pool) -> list[int]:
    good = sum(map(pool.succeeds, D10))
    weights = [0] * (pool.successes(pool.rolled) + 1)
    for hits in range(pool.rolled + 1):
        ways = comb(pool.rolled, hits) * good**hits * (SIDES - good) ** (pool.rolled - hits)
        weights[pool.successes(hits)] += ways
    return weights


def successes(pool: Pool) -> list[Fraction]:
    return [Fraction(weight, SIDES**pool.rolled) for weight in _success_weights(pool)]


@lru_cache(1024)
def meeting(pool: Pool, need: int) -> Fraction:
    weights = enumerate(_success_weights(pool))
    wins = sum(weight for count, weight in weights if against_need(count, need) is Verdict.WIN)
    return Fraction(wins, SIDES**pool.rolled)


@lru_cache(4096)
def opposed(pool: Pool, opposing: Pool) -> Mapping[Verdict, Fraction]:
    weights = dict.fromkeys(Verdict, 0)
    theirs = _success_weights(opposing)
    for own_count, own_weight in enumerate(_success_weights(pool)):
        for their_count, their_weight in enumerate(theirs):
            weights[against_roll(own_count, their_count)] += own_weight * their_weight
    whole = SIDES ** (pool.rolled + opposing.rolled)
    return {verdict: Fraction(weight, whole) for verdict, weight in weights.items()}


@lru_cache(1024)
def opposed_checks(check: Check, opposing: Check) -> Mapping[Verdict, Fraction]:
    theirs = [opposing.judge(die) for die in D10]
    pairs = Counter(against_check(own, other) for own in map(check.judge, D10) for other in theirs)
    return {verdict: Fraction(pairs[verdict], SIDES**2) for verdict in Verdict}
