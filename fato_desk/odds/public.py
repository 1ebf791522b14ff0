"""The odds under the default house rules, from plain numbers. Out-of-range ones raise ValueError."""

from collections.abc import Sequence
from fractions import Fraction

from fato_desk.odds import exact
from fato_desk.rules.check import BONUS_BOUNDS, Check
from fato_desk.rules.house import DEFAULTS
from fato_desk.rules.melee import Pool, gather_pool

LARGEST_GROUP = 200


def _within(name: str, value: int, low: int, high: int) -> int:
    if not isinstance(value, int) or not low <= value <= high:
        raise ValueError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
    return value


def _check(score: int, cd: int, bonus: int) -> Check:
    return Check(
        _within("score", score, DEFAULTS.lowest_score, DEFAULTS.highest_score),
        _within("cd", cd, -DEFAULTS.cd_typed, DEFAULTS.cd_typed),
        _within("bonus", bonus, *BONUS_BOUNDS),
    )


def checked_pool(name: str, dice: int) -> Pool:
    return gather_pool(_within(name, dice, DEFAULTS.fewest_dice, DEFAULTS.most_dice), DEFAULTS)


def check_odds(score: int, cd: int = 0, bonus: int = 0) -> dict[str, Fraction]:
    """Return the chance of each degree of a Test, from "critical_success" to "critical_failure"."""
    return {degree.value: chance for degree, chance in exact.degrees(_check(score, cd, bonus)).items()}


def group_odds(scores: Sequence[int], cd: int = 0, bonus: int = 0) -> list[Fraction]:
    """Return the chance that exactly 0, 1, 2… of these scores pass a Test."""
    _within("the number of scores", len(scores), 1, LARGEST_GROUP)
    return exact.passing(exact.success(_check(score, cd, bonus)) for score in scores)


def pool_odds(dice: int) -> list[Fraction]:
    """Return the chance of exactly 0, 1, 2… successes on that many Scontro dice."""
    return exact.successes(checked_pool("dice", dice))


def opposed_odds(dice: int, against: int) -> dict[str, Fraction]:
    """Return the chance of "win", "tie" and "loss" for one pool against another."""
    verdicts = exact.opposed(checked_pool("dice", dice), checked_pool("against", against))
    return {verdict.value: chance for verdict, chance in verdicts.items()}
