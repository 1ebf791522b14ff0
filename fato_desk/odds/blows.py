"""The odds of each result of a single blow."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from fato_desk.odds.damage import Damage
from fato_desk.rules.blows import gets_through


class BlowOdds(NamedTuple):
    misses: Fraction
    wounds: dict[int, Fraction]  # by damage after protection, where the target stays above 0
    fells: Fraction


def blow_odds(lands: Fraction, damage: Damage, stopped: int, vitalita: int) -> BlowOdds:
    """One who is already at 0 or below cannot be brought down."""
    weights = defaultdict[int, int](int)
    for points, weight in damage.weights.items():
        weights[gets_through(points, stopped)] += weight
    each_way, standing = lands / damage.whole, sorted(each for each in weights if not 0 < vitalita <= each)
    felling = damage.whole - sum(weights[points] for points in standing)
    return BlowOdds(
        1 - lands, {points: each_way * weights[points] for points in standing}, each_way * felling
    )
