"""The distribution of an amount of damage, in whole-number weights: fractions would be too slow."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from fato_desk.rules.characteristics import Scores
from fato_desk.rules.dice import parse_amount
from fato_desk.rules.refusal import Cause, Refusal

MOST_DICE = 10
MOST_SIDES = 100
MOST_VITALITA = 100


class Damage(NamedTuple):
    weights: dict[int, int]  # by points dealt

    @property
    def whole(self) -> int:
        return sum(self.weights.values())

    def capped(self, most: int) -> dict[int, int]:
        """Return the weights capped at `most`, since more than it takes to kill changes nothing."""
        weights: dict[int, int] = {}
        for points, weight in self.weights.items():
            weights[min(points, most)] = weights.get(min(points, most), 0) + weight
        return weights


@lru_cache(256)
def damage_of(typed: str, attacker: Scores | None = None) -> Damage:
    too_big = Refusal(Cause.FORECAST_TOO_BIG, text=typed.strip()[:40], dice=MOST_DICE, sides=MOST_SIDES)
    try:
        amount = parse_amount(typed.strip() or "0")
    except Refusal as refusal:
        raise (too_big if refusal.code is Cause.AMOUNT_TOO_BIG else refusal) from None
    if len(amount.dice) > MOST_DICE or any(abs(sides) > MOST_SIDES for sides in amount.dice):
        raise too_big
    lowest, ways = amount.fixed_part(attacker), [1]
    for sides in amount.dice:
        lowest += 1 if sides > 0 else sides
        sums = [0, *accumulate(ways)]
        ways = [
            sums[min(end, len(ways))] - sums[max(0, end - abs(sides))]
            for end in range(1, len(ways) + abs(sides))
        ]
    weights: dict[int, int] = {}
    for total, weight in enumerate(ways, lowest):
        weights[max(0, total)] = weights.get(max(0, total), 0) + weight
    return Damage(weights)
