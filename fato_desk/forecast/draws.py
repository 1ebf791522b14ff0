"""Random amounts. Each is one look-up in a row of equally likely ones."""

from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fato_desk.forecast.answers import RUNS
from fato_desk.forecast.conditions import Weights

Array = NDArray[Any]
Luck = np.random.Generator
DRAWS = 7200  # which is exact for one or two of the usual dice
LARGEST = 2000  # more than the span of any gauge
_ROUNDS = 36


@lru_cache(512)
def row_of(weights: Weights, chance: float = 1) -> Array:
    """Return the amounts in order, after a 0 for each draw in which the thing does not happen."""
    ordered = sorted(weights)
    whole, misses = sum(weight for _amount, weight in ordered), DRAWS * (1 - chance)
    sums = accumulate((weight for _amount, weight in ordered), initial=0)
    ends = [round(misses + (DRAWS - misses) * (each / whole)) for each in sums]
    amounts = np.clip([0, *(amount for amount, _weight in ordered)], -LARGEST, LARGEST).astype(np.int16)
    return np.repeat(amounts, np.diff([0, *ends]))


def roll(weights: Weights, count: int, luck: Luck) -> Array:
    amounts: Array = row_of(weights)[luck.integers(DRAWS, size=count)]
    return amounts


@cache
def _deck() -> Array:
    return np.random.default_rng(0).permutation(np.tile(np.arange(DRAWS), _ROUNDS))


class Deck:
    """Each event of a fight reads one shuffled deck from a place of its own, a card for each run.

    A run thus has the same luck in every variant of the fight, whichever other runs are still going.
    """

    def __init__(self, luck: Luck, events: tuple[int, ...]) -> None:
        self._cards = _deck()
        self._starts = luck.integers(self._cards.size - RUNS, size=events)

    def draw(self, event: tuple[int, ...], runs: Array) -> Array:
        """The `runs` are in order."""
        from_there, are_all = self._cards[self._starts[event] :], runs.size and runs[-1] == runs.size - 1
        cards: Array = from_there[: runs.size] if are_all else from_there.take(runs)
        return cards
