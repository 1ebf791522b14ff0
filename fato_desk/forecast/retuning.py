"""The CDs that give a whole quest a wanted chance."""

from collections.abc import Iterator
from enum import Enum, auto
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from fato_desk.forecast import quest
from fato_desk.forecast.answers import FIRST_RUNS, RUNS, QuestAnswer
from fato_desk.forecast.itinerary import Itinerary
from fato_desk.forecast.prepared_odds import PreparedOdds
from fato_desk.forecast.walk import QuestTables, Walks
from fato_desk.odds import reverse

_NEAR = Fraction(3, 100)
_NOISE = Fraction(1, 100)
_TELLING = 3  # standard errors
_LAST_TRIES = 2


class Goal(Enum):
    THROUGH = auto()
    ANYONE_DOWN = auto()

    def chance_in(self, answer: QuestAnswer) -> Fraction:
        return answer.through if self is Goal.THROUGH else answer.anyone_down


class Retuning(NamedTuple):
    cds: dict[str, int]  # only those that change
    before: QuestAnswer
    after: QuestAnswer
    is_reached: bool  # or else this is as near as the CDs come
    tunable: int  # how many Tests could be changed


def _is_raised_by_ease(walks: Walks, goal: Goal) -> list[bool]:
    """An easier Test does what luckier dice do, so one set of walks tells which way each Test pulls."""
    met = walks.got_through if goal is Goal.THROUGH else walks.party.fell.any(axis=0)
    found = []
    for luck in walks.luck_in_tests[1:]:
        products = luck * (met - met.mean())
        is_telling = abs(products.sum()) > _TELLING * np.sqrt((products**2).sum())
        found.append(bool(products.sum() > 0) if is_telling else goal is Goal.THROUGH)
    return found


def _steps(itinerary: Itinerary, should_ease: list[bool]) -> list[list[tuple[str, int]]]:
    """For each unlocked Test that matters, list the CDs to move it through, nearest first."""
    campaign, found = itinerary.campaign, []
    followed = {way.exit.check for stage in itinerary.stages for way in stage.ways if way.exit}
    for prepared, eases in zip(itinerary.checks, should_ease, strict=True):
        matters = prepared.id in followed or any(
            each.bears_on_the_odds for each in prepared.outcomes.values()
        )
        if matters and not prepared.locked:
            checks = PreparedOdds(campaign, prepared, itinerary.route.party).checks
            if cds := reverse.useful_cds(checks, campaign.house.cd_typed):
                easier = [cd for cd in cds if cd > max(prepared.cd, cds[0])]
                harder = [cd for cd in reversed(cds) if cd < min(prepared.cd, cds[-1])]
                found.append([(prepared.id, cd) for cd in (easier if eases else harder)])
    return found


def search(itinerary: Itinerary, goal: Goal, wanted: Fraction) -> Iterator[Fraction | Retuning]:
    """Yield how far the search has got, and then its result.

    Every free CD moves by one in turn, round after round, so that the Tests keep their proportions.
    """
    tables = QuestTables(itinerary)
    (walks,) = quest.walked(tables)
    before = quest.answer_from(itinerary, iter([walks]))
    sign = 1 if wanted > goal.chance_in(before) else -1
    by_test = _steps(itinerary, [each == (sign > 0) for each in _is_raised_by_ease(walks, goal)])
    path = [step for steps in zip_longest(*by_test) for step in steps if step]
    tries = len(path).bit_length() + 2 + _LAST_TRIES
    progress = (Fraction(done, tries + 1) for done in range(1, tries + 1))

    def after(length: int, runs: int) -> QuestAnswer:
        tables.tests.set_cds(dict(path[:length]))
        return quest.answer_from(itinerary, quest.walked(tables, runs))

    yield next(progress)
    furthest = goal.chance_in(after(len(path), 2 * FIRST_RUNS))
    aim = wanted if sign * (furthest - wanted) >= 0 else furthest - sign * _NOISE
    low, high = 0, len(path)
    while low < high:
        yield next(progress)
        middle = (low + high) // 2
        is_enough = sign * (goal.chance_in(after(middle, 2 * FIRST_RUNS)) - aim) >= 0
        low, high = (low, middle) if is_enough else (middle + 1, high)
    answers = {0: before}
    for _try in range(_LAST_TRIES):
        yield next(progress)
        answers[low] = answers.get(low) or after(low, RUNS)
        if abs(over := sign * (goal.chance_in(answers[low]) - aim)) <= _NOISE:
            break
        low = max(0, min(len(path), low + (-1 if over > 0 else 1)))
    # A change must earn its place by more than the estimate wavers.
    best = min(answers, key=lambda n: abs(goal.chance_in(answers[n]) - wanted) + _NOISE * bool(n))
    is_reached = abs(goal.chance_in(answers[best]) - wanted) <= _NEAR
    yield Retuning(dict(path[:best]), before, answers[best], is_reached, len(by_test))
