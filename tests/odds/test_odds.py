from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from fato_desk import odds
from fato_desk.odds import exact
from fato_desk.rules.house import DEFAULTS
from fato_desk.rules.melee import Leftover, gather_pool
from fato_desk.rules.ranged import Hindrance, aim

FACES = range(1, 11)


@pytest.mark.parametrize(
    ("score", "cd", "bonus", "faces"),
    [
        (7, 0, 0, [1, 3, 2, 3, 1]),
        (7, -2, 0, [1, 1, 2, 5, 1]),
        (6, -4, 0, [1, 0, 0, 8, 1]),
        (6, 4, 0, [1, 6, 2, 0, 1]),
        (5, 0, 2, [1, 3, 2, 3, 1]),
        (12, 0, 0, [1, 8, 0, 0, 1]),
    ],
)
def test_the_worked_tests(score, cd, bonus, faces):
    assert list(odds.check_odds(score, cd, bonus).values()) == [Fraction(count, 10) for count in faces]


def test_the_odds_never_leave_10_to_90_percent():
    for score, cd in product(range(1, 21), range(-20, 21)):
        assert odds.group_odds([score], cd)[1] == Fraction(min(9, max(1, score + cd - 1)), 10)


def test_the_worked_group_agrees_with_brute_force():
    scores = [7, 5, 4, 8]
    counts = Counter(
        sum(die == 1 or (die != 10 and die < score - 1) for die, score in zip(dice, scores, strict=True))
        for dice in product(FACES, repeat=4)
    )
    assert odds.group_odds(scores, -1) == [Fraction(counts[count], 10**4) for count in range(5)]
    assert list(map(str, odds.group_odds(scores, -1))) == ["14/125", "89/250", "37/100", "18/125", "9/500"]


def test_the_worked_pools():
    assert sum(odds.pool_odds(4)[2:]) == Fraction(328, 625)
    assert sum(odds.pool_odds(5)[2:]) == Fraction(2072, 3125)
    opposed = odds.opposed_odds(5, 4)
    assert (opposed["win"], opposed["tie"]) == (Fraction(184378, 390625), Fraction(500883, 1953125))
    assert sum(opposed.values()) == 1


@pytest.mark.parametrize(
    ("size", "sure", "lost"), [(4, 0, 0), (4, 1, 0), (4, 0, 1), (1, 1, 0), (1, 2, 0), (1, 0, 2)]
)
def test_a_pool_agrees_with_brute_force(size, sure, lost):
    pool = gather_pool(size, DEFAULTS, [Leftover("Guardingo", False, sure=sure, lost=lost)])
    rolls = list(product(FACES, repeat=max(0, size - sure)))
    counts = Counter(max(0, sum(die >= 7 for die in dice) + min(size, sure) - lost) for dice in rolls)
    assert exact.successes(pool) == [Fraction(counts[count], len(rolls)) for count in range(max(counts) + 1)]


@pytest.mark.parametrize(("dice", "against"), [(1, 1), (3, 7), (12, 9), (30, 30)])
def test_opposed_pools_agree_with_icepool(dice, against):
    die = icepool.d10.map(lambda face: int(face >= 7))
    lead = dice @ die - against @ die
    expected = {"win": lead.probability(">", 0), "tie": lead.probability(0), "loss": lead.probability("<", 0)}
    assert odds.opposed_odds(dice, against) == expected


def test_the_worked_shot():
    assert exact.hit(aim(9, DEFAULTS, [Hindrance.MOVING])) == Fraction(1, 2)
