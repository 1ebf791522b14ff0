"""The models against their worked figures, and against simulations that share no code with them."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from fato_desk import odds
from fato_desk.odds import reverse
from fato_desk.odds.damage import damage_of
from fato_desk.odds.duel import duel
from fato_desk.rules.check import Check
from fato_desk.rules.refusal import Cause, Refusal

RUNS = 20_000
CLOSE = 0.015  # over four standard errors


def throw(luck, count, sides, plus):
    return max(0, sum(luck.randint(1, sides) for _ in range(count)) + plus)


def damage(count, sides, plus):
    return damage_of(f"{count}d{sides}{plus:+}")


def reaching(dice, need):
    return sum(odds.pool_odds(dice)[need:], Fraction(0))


def assert_close(chances, counts, runs):
    for outcome in {*chances, *counts}:
        assert float(chances.get(outcome, 0)) == pytest.approx(
            counts[outcome] / runs, abs=CLOSE * (RUNS / runs) ** 0.5
        )


def test_the_worked_duel():
    result = duel((16, 14), (damage_of("1d6+1"), damage_of("1d6")), reaching(5, 2), reaching(4, 2))
    assert round(float(result.win) * 100, 3) == 91.637
    assert (
        sum(result.won_in) + sum(result.lost_in)
        == sum(result.pg_left.values())
        == sum(result.png_left.values())
        == 1
    )


@pytest.mark.parametrize(("pg_dice", "png_dice"), [((1, 6, 1), (2, 4, 0)), ((1, 6, -4), (1, 4, -3))])
def test_a_duel_agrees_with_a_simulation(pg_dice, png_dice):
    luck, runs = random.Random(2), RUNS // 4
    won_in, lost_in, pg_left, png_left = Counter(), Counter(), Counter(), Counter()

    def scores(dice):
        return sum(luck.random() < 0.4 for _ in range(dice)) >= 2

    for _ in range(runs):
        pg, png, turno = 7, 9, 0
        while pg > 0 and png > 0:
            turno += 1
            png -= throw(luck, *pg_dice) if scores(4) else 0
            pg -= throw(luck, *png_dice) if png > 0 and not scores(3) else 0
        (won_in if pg > 0 else lost_in)[min(turno, 51)] += 1
        (pg_left if pg > 0 else png_left)[max(pg, png)] += 1
    result = duel((7, 9), (damage(*pg_dice), damage(*png_dice)), reaching(4, 2), reaching(3, 2))
    assert float(result.win) == pytest.approx(won_in.total() / runs, abs=2 * CLOSE)
    assert_close(dict(enumerate(result.won_in, 1)), won_in, runs)
    assert_close(dict(enumerate(result.lost_in, 1)), lost_in, runs)
    assert_close(result.pg_left, pg_left, pg_left.total())
    assert_close(result.png_left, png_left, png_left.total())


@pytest.mark.parametrize(("deals", "win"), [(("1d6", "0"), 1), (("1d4-4", "1d6"), 0)])
def test_a_duel_that_only_one_can_win(deals, win):
    result = duel((9, 9), tuple(map(damage_of, deals)), Fraction(1, 2), Fraction(1, 2))
    assert (result.win, sum(result.won_in), sum(result.lost_in)) == (win, win, 1 - win)
    assert (result.pg_left, result.png_left) == (({9: 1}, {}) if win else ({}, {9: 1}))


def test_forecasts_refuse_what_cannot_end_or_is_too_big():
    for forecast, cause in (
        (
            lambda: duel((9, 9), (damage_of("1d6"), damage_of("0")), Fraction(0), Fraction(0)),
            Cause.ENDLESS_DUEL,
        ),
        (
            lambda: duel((101, 9), (damage_of("1"), damage_of("1")), Fraction(1), Fraction(0)),
            Cause.OUT_OF_RANGE,
        ),
        (lambda: damage_of("11d6"), Cause.FORECAST_TOO_BIG),
        (lambda: damage_of("1000d1000"), Cause.FORECAST_TOO_BIG),
    ):
        with pytest.raises(Refusal) as caught:
            forecast()
        assert caught.value.code is cause


def test_dice_that_are_taken_off():
    assert damage_of("1d4-1d2").weights == {0: 3, 1: 2, 2: 2, 3: 1}


@pytest.mark.parametrize(
    ("wanted", "or_more", "answer"),
    [
        (60, False, (1, 60, True)),
        (62, False, (1, 60, True)),
        (62, True, (2, 70, True)),
        (90, True, (4, 90, True)),
        (95, False, (4, 90, False)),
        (5, False, (-4, 10, False)),
        (5, True, (-4, 10, True)),
    ],
)
def test_the_question_reversed(wanted, or_more, answer):
    found = reverse.which_cd([Check(6)], 1, Fraction(wanted, 100), 20, or_more=or_more)
    assert (found.cd, found.chance * 100, found.reached) == answer
