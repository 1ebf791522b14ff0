"""A quest's exits as arrays, so that walks in different scenes can all move on at once."""

from collections.abc import Mapping, Sequence

import numpy as np

from fato_desk.campaign.model.quest_records import Ending, Trigger
from fato_desk.forecast.draws import Array, Luck
from fato_desk.forecast.itinerary import Stage

OVER = -1  # in place of a scene's number
_ALWAYS, _WON, _FIRST_VERDICT = range(3)  # the rows of what an exit may depend on


def _thresholds(weights: Array) -> Array:
    """A choice is taken on a draw below its threshold, unless an earlier one was. Any other way has 1."""
    sums = weights.cumsum(axis=1)
    return np.where(weights > 0, sums / np.maximum(sums[:, -1:], 1), 1)


class ExitTables:
    """Each array has a row for each scene, and a column for each of its ways."""

    def __init__(self, stages: Sequence[Stage], clues: Mapping[str | None, int]) -> None:
        numbers = {stage.scene.id: number for number, stage in enumerate(stages)}
        self.shape = shape = len(stages), max(len(each.ways) for each in stages)
        self.to, self.is_through = np.full(shape, OVER), np.zeros(shape, np.bool_)
        self._fact, self._wanted = np.full(shape, _ALWAYS), np.zeros(shape, np.bool_)
        self._weight, self._clue = np.zeros(shape), np.zeros(shape, np.intp)
        for number, (_scene, checks, _fight, ways) in enumerate(stages):
            verdicts = {each.id: row for row, each in enumerate(checks, _FIRST_VERDICT)}
            for place, way in enumerate(ways):
                at = number, place
                self.to[at], self.is_through[at] = (
                    numbers.get(way.to or "", OVER),
                    way.ending is Ending.THROUGH,
                )
                self._clue[at] = clues.get(way.clue, 0)
                self._wanted[at] = way.trigger not in (Trigger.FAILED, Trigger.LOST)
                if way.trigger in (Trigger.PASSED, Trigger.FAILED) and way.exit and way.exit.check:
                    self._fact[at] = verdicts[way.exit.check]
                elif way.trigger is Trigger.CHOICE and way.exit:
                    self._weight[at] = way.exit.weight
                else:
                    self._fact[at] = _WON
        self._below = _thresholds(self._weight)

    def taken(self, scenes: Array, won: Array, verdicts: Sequence[Array], known: Array, luck: Luck) -> Array:
        """Return each run's way as a flat index: the first of its scene's that holds.

        `known` has a row for each clue, and a column for each of these runs.
        """
        facts, runs = np.array([np.ones_like(won), won, *verdicts]), np.arange(scenes.size)
        chance, first = luck.random(scenes.size), scenes * self.shape[1]
        if self._clue.any():  # the players choose among the ways that they know of
            is_open = known[self._clue[scenes], runs[:, None]]
            below = _thresholds(self._weight[scenes] * is_open) * is_open
        else:
            below = self._below.take(scenes, axis=0)
        found = first
        for place in reversed(range(self.shape[1])):
            ways = first + place
            is_so = facts.take(self._fact.take(ways) * runs.size + runs) == self._wanted.take(ways)
            found = np.where(is_so & (chance < below[:, place]), ways, found)
        return found
