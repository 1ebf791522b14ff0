"""The forecast of a whole quest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from fato_desk.forecast.answers import FIRST_RUNS, RUNS, SEED, Dangers, Finish, QuestAnswer
from fato_desk.forecast.exit_tables import OVER
from fato_desk.forecast.fight import batches
from fato_desk.forecast.itinerary import Itinerary
from fato_desk.forecast.tallies import Casualties
from fato_desk.forecast.walk import QuestTables, Walks


def _shares(counts: Sequence[int], whole: int) -> list[Fraction]:
    return [Fraction(each, whole or 1) for each in counts]


def walked(tables: QuestTables, runs: int = RUNS, seed: int = SEED) -> Iterator[Walks]:
    luck = np.random.default_rng(seed)
    return (Walks(tables, size, luck).walk() for size in batches(runs))


def answer_from(itinerary: Itinerary, all_walks: Iterator[Walks]) -> QuestAnswer:
    counted, finishes, totals = Casualties(itinerary.party), Counter[tuple[int, bool]](), list[Any]()
    for walks in all_walks:
        counted.add(walks.party, walks.were_alive)
        finishes += walks.finishes
        counts = (
            walks.got_through.sum(),
            walks.all_fell.sum(),
            walks.reached.sum(axis=1),
            walks.dangers.T,
            walks.taken,
            walks.known[1:].sum(axis=1),
        )
        totals = [old + new for old, new in zip(totals or [0] * len(counts), counts, strict=True)]
    through, all_fell, reached, dangers, taken, found = (each.tolist() for each in totals)
    ids = [each.scene.id for each in itinerary.stages]
    return QuestAnswer(
        counted.runs,
        counted.share(through),
        *counted.anyone,
        counted.share(all_fell),
        counted.fates,
        [
            Finish(None if scene == OVER else ids[scene], is_through, counted.share(count))
            for (scene, is_through), count in finishes.most_common()
        ],
        dict(zip(ids, map(counted.share, reached), strict=True)),
        {id: Dangers(*_shares(counts, visits)) for id, (visits, *counts) in zip(ids, dangers, strict=True)},
        {
            stage.scene.id: _shares(counts[: len(stage.ways)], sum(counts))
            for stage, counts in zip(itinerary.stages, taken, strict=True)
        },
        {clue.id: counted.share(count) for clue, count in zip(itinerary.route.clues, found, strict=True)},
    )


def estimate(itinerary: Itinerary, runs: int = RUNS, seed: int = SEED) -> QuestAnswer:
    return answer_from(itinerary, walked(QuestTables(itinerary), runs, seed))


def answers(itinerary: Itinerary) -> Iterator[QuestAnswer]:
    """Yield a first answer quickly, and then the whole one."""
    tables = QuestTables(itinerary)
    for runs in (FIRST_RUNS, RUNS):
        yield answer_from(itinerary, walked(tables, runs))
