"""The forecast of a whole quest, and the CDs that give a wanted chance."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from fato_desk.campaign.model.quest_records import Prepared
from fato_desk.campaign.rolls import prepared_tests
from fato_desk.forecast.answers import FIRST_RUNS, RUNS, SEED, Finish, QuestAnswer
from fato_desk.forecast.fight import Casualties, batches
from fato_desk.forecast.lineup import names_of
from fato_desk.forecast.walk import Itinerary, Walks
from fato_desk.odds import reverse

_SEARCH_RUNS = 2 * FIRST_RUNS
_NEAR = Fraction(3, 100)
_NOISE = Fraction(1, 100)


def refine(
    itinerary: Itinerary, runs: int = RUNS, seed: int = SEED, cds: Mapping[str, int] | None = None
) -> Iterator[QuestAnswer]:
    """Yield ever better answers, the last of them from all the runs."""
    luck, stages = np.random.default_rng(seed), list(enumerate(itinerary.stages))
    counted = Casualties(names_of(itinerary.party), [each.sheet for each in itinerary.party])
    reached, visits, dangerous = Counter[int](), Counter[int](), Counter[int]()
    taken, finishes = Counter[tuple[int, int]](), Counter[tuple[str | None, bool]]()
    for size in batches(runs):
        walks = Walks(itinerary, size, luck, cds or {}).walk()
        counted.add(walks.party)
        reached.update({number: int(where.sum()) for number, where in walks.reached.items()})
        visits += walks.visits
        dangerous += walks.dangerous
        taken += walks.taken
        finishes += walks.finishes
        yield QuestAnswer(
            counted.runs,
            counted.share(sum(count for (_scene, is_through), count in finishes.items() if is_through)),
            *counted.anyone,
            counted.fates,
            [Finish(*where, counted.share(count)) for where, count in finishes.most_common()],
            {stage.scene.id: counted.share(reached[n]) for n, stage in stages},
            {stage.scene.id: Fraction(dangerous[n], visits[n] or 1) for n, stage in stages},
            {
                stage.scene.id: [Fraction(taken[n, way], visits[n] or 1) for way in range(len(stage.ways))]
                for n, stage in stages
            },
        )


def estimate(
    itinerary: Itinerary, runs: int = RUNS, seed: int = SEED, cds: Mapping[str, int] | None = None
) -> QuestAnswer:
    *_rough, last = refine(itinerary, runs, seed, cds)
    return last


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


def _useful_cds(itinerary: Itinerary, prepared: Prepared) -> range:
    able = prepared_tests.who_takes(itinerary.campaign, prepared, [each.sheet for each in itinerary.party])
    return reverse.useful_cds([check for _sheet, check in able], itinerary.campaign.house.cd_typed)


def _steps(itinerary: Itinerary, goal: Goal, *, upwards: bool) -> list[list[tuple[str, int]]]:
    """For each unlocked Test that matters, list the CDs that move the chance that way, nearest first."""
    found = []
    for stage in itinerary.stages:
        followed = {way.exit.check for way in stage.ways if way.exit}
        for prepared in stage.checks:
            costly = [when for when, each in prepared.outcomes.items() if each.bears_on_the_odds]
            if prepared.locked or not (costly or prepared.id in followed):
                continue
            if not (cds := _useful_cds(itinerary, prepared)):
                continue
            easier_raises = goal is Goal.THROUGH
            passing_may_be_worse = prepared.id in followed or any(when.succeeds for when in costly)
            if passing_may_be_worse:
                hard, easy = (
                    goal.chance_in(estimate(itinerary, FIRST_RUNS, cds={prepared.id: cd}))
                    for cd in (cds[0], cds[-1])
                )
                easier_raises = easier_raises if abs(easy - hard) < _NEAR else easy > hard
            if easier_raises == upwards:
                found.append([(prepared.id, cd) for cd in cds if cd > max(prepared.cd, cds[0])])
            else:
                found.append([(prepared.id, cd) for cd in reversed(cds) if cd < min(prepared.cd, cds[-1])])
    return found


def retune(itinerary: Itinerary, goal: Goal, wanted: Fraction) -> Retuning:
    """Every free CD moves by one in turn, round after round, so that the Tests keep their proportions."""
    before = estimate(itinerary)
    upwards = wanted > goal.chance_in(before)
    by_test = _steps(itinerary, goal, upwards=upwards)
    path = [step for steps in zip_longest(*by_test) for step in steps if step]
    sign = 1 if upwards else -1

    def roughly(length: int) -> Fraction:
        return goal.chance_in(estimate(itinerary, _SEARCH_RUNS, cds=dict(path[:length])))

    furthest = roughly(len(path))
    aim = wanted if sign * (furthest - wanted) >= 0 else furthest - sign * _NOISE
    low, high = 0, len(path)
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if sign * (roughly(middle) - aim) >= 0 else (middle + 1, high)
    lengths = {max(0, low - 1), low, min(len(path), low + (aim == wanted))}
    answers = {0: before} | {n: estimate(itinerary, cds=dict(path[:n])) for n in sorted(lengths) if n}
    # A change must earn its place by more than the estimate wavers.
    best = min(answers, key=lambda n: abs(goal.chance_in(answers[n]) - wanted) + _NOISE * bool(n))
    is_reached = abs(goal.chance_in(answers[best]) - wanted) <= _NEAR
    return Retuning(dict(path[:best]), before, answers[best], is_reached, len(by_test))
