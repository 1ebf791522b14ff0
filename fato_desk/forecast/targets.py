"""Whom a combatant strikes, in each of many fights at once."""

import numpy as np

from fato_desk.forecast.draws import Array, Luck

_SEATS = 64  # more than a fight has, so that a seat fits under its key in one number
_LAST = 2**24


def by_rank(up: Array, ranks: Array | int) -> Array:
    """Return the row of the first, second or later one who stands, counting from 0."""
    passed, rows = np.zeros(up.shape[1], np.int8), np.zeros(up.shape[1], np.int8)
    for row in up[:-1].view(np.int8):
        passed += row
        rows += (passed <= ranks).view(np.int8)
    return rows


def least(up: Array, keys: Array) -> Array:
    """Return the row of the one who stands with the lowest key."""
    rows = np.arange(len(up), dtype=np.int32)[:, None]
    found: Array = (np.where(up, keys.astype(np.int32), _LAST) * _SEATS + rows).min(axis=0) % _SEATS
    return found


def count(up: Array) -> Array:
    standing: Array = up.view(np.int8).sum(axis=0, dtype=np.int8)
    return standing


def pair_off(party: Array, foes: Array, luck: Luck) -> tuple[Array, Array]:
    """Given who stands on each side, return for each the row of an opponent: at random, and evenly."""
    orders = [(luck.random(up.shape, np.float32) - up).argsort(axis=0) for up in (party, foes)]
    counts = [np.maximum(count(up), 1) for up in (party, foes)]

    def facing(own: int) -> Array:
        found = np.zeros(orders[own].shape, np.int8)
        ranks = np.arange(len(found), dtype=np.int8)[:, None] % counts[1 - own]
        np.put_along_axis(found, orders[own], np.take_along_axis(orders[1 - own], ranks, 0), 0)
        return found

    return facing(0), facing(1)
