"""Tests in order, each failure costing damage. Whoever is down takes no further Test."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from fato_desk.odds.damage import MOST_VITALITA, Damage
from fato_desk.rules.gauges import MORTO_AT
from fato_desk.rules.refusal import require_range
from fato_desk.stopping import raise_if_stopped

MOST_LEGS = 100


class Leg(NamedTuple):
    success: Fraction | None  # none for a fight, whose damage always comes
    damage: Damage


class Journey(NamedTuple):
    passes_all: Fraction
    left: dict[int, Fraction]  # by Vitalità at the end; 0 stands for down

    @property
    def down(self) -> Fraction:
        return self.left.get(0, Fraction(0))

    @property
    def mean_left(self) -> Fraction:
        return sum((level * chance for level, chance in self.left.items()), Fraction(0))


def _after(levels: Counter[int], spared: int, hurt: int, damage: dict[int, int]) -> Counter[int]:
    whole = sum(damage.values())
    later: Counter[int] = Counter()
    for level, weight in levels.items():
        later[level] += weight * spared * whole
        for points, ways in damage.items() if hurt else ():
            later[max(0, level - points)] += weight * hurt * ways
    return later


def journey(vitalita: int, legs: Sequence[Leg]) -> Journey:
    require_range("vitalita", vitalita, (MORTO_AT, MOST_VITALITA))
    require_range("legs", len(legs), (0, MOST_LEGS))
    levels, unbeaten = Counter({max(0, vitalita): 1}), Counter({max(0, vitalita): 1})
    for success, damage in legs:
        raise_if_stopped()
        chance = success or Fraction(0)
        passes, fails = chance.numerator, chance.denominator - chance.numerator
        weights = damage.capped(max(1, vitalita))
        levels = _after(levels, passes, fails, weights)
        if success is not None:
            del unbeaten[0]
        unbeaten = _after(unbeaten, passes, fails if success is None else 0, weights)
    whole = levels.total()
    left = {level: Fraction(weight, whole) for level, weight in sorted(levels.items()) if weight}
    return Journey(Fraction(unbeaten.total(), whole), left)


def anyone_down(journeys: Iterable[Journey]) -> Fraction:
    return 1 - prod((1 - each.down for each in journeys), start=Fraction(1))
