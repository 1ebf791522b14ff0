"""Everyone's gauges and condition, in each of many runs."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from fato_desk.forecast.conditions import Conditions, doses_in
from fato_desk.forecast.draws import Array, Luck, roll
from fato_desk.forecast.lineup import Draw
from fato_desk.rules import gauges
from fato_desk.rules.gauges import Gauge, Health
from fato_desk.rules.house import HouseRules
from fato_desk.rules.sheet import Sheet

_DRINKS_AT = 3  # with this part of its Vitalità left, or less


class Levels(NamedTuple):
    """These are the levels of Vitalità at which a combatant's health changes."""

    dead_at: int
    down_at: int  # and below
    shaky_at: int  # and below, while standing, it takes a Test each turno

    @classmethod
    def under(cls, house: HouseRules) -> "Levels":
        health = {level: gauges.health(level, 2, house) for level in range(Gauge.VITALITA.floor, 2)}
        return cls(
            max(level for level, each in health.items() if each is Health.MORTO),
            max(level for level, each in health.items() if not each.can_act),
            max(level for level, each in health.items() if not each.can_act or each is Health.DEBILITATO),
        )

    def stands(self, vitalita: Array, collapsed: Array) -> Array:
        up: Array = (vitalita > self.shaky_at) | ((vitalita > self.down_at) & ~collapsed)
        return up


def distinct(numbers: Array) -> list[int]:
    found: list[int] = np.bincount(numbers.ravel()).nonzero()[0].tolist()
    return found


def renumbered(numbers: Array, change: Callable[[int], int]) -> Array:
    present = distinct(numbers)
    table = np.zeros(max(present, default=0) + 1, numbers.dtype)
    table[present] = [change(each) for each in present]
    return table.take(numbers)


class Bodies(NamedTuple):
    """Each part has a row for each seat and a column for each run. A body is `at` its flat index."""

    who: Array  # its place in the line-up, which differs from run to run where the party is drawn
    vitalita: Array
    most_vitalita: Array
    pm: Array
    most_pm: Array
    condition: Array
    supplies: Array
    collapsed: Array
    repeats: Array  # of the Test to stay up
    fell: Array  # at any time since this was last cleared
    spent_in: Array  # the turno of a fight in which its PM ran out, or 0

    @classmethod
    def of(cls, sheets: Sequence[Sheet], conditions: Conditions, first: int = 0) -> "Bodies":
        """Return one run of them. `first` is the first one's place in the line-up."""

        def column(read: Callable[[Sheet], int], kind: type = np.int16) -> Array:
            return np.array([read(each) for each in sheets], kind).reshape(-1, 1)

        return cls(
            np.arange(first, first + len(sheets), dtype=np.int16).reshape(-1, 1),
            column(lambda each: each.level(Gauge.VITALITA)),
            column(lambda each: each.maximum(Gauge.VITALITA)),
            column(lambda each: each.level(Gauge.MOBILITA)),
            column(lambda each: each.maximum(Gauge.MOBILITA)),
            column(conditions.of, np.int32),
            column(lambda each: conditions.stock(doses_in(each.character.items, each.scores))),
            column(lambda each: each.character.state.collapsed, np.bool_),
            column(lambda each: each.character.state.stayed_up),
            column(lambda _each: False, np.bool_),
            column(lambda _each: 0, np.int8),
        )

    @property
    def runs(self) -> int:
        return int(self.who.shape[1])

    def repeated(self, runs: int) -> "Bodies":
        return Bodies(*(np.repeat(each, runs, axis=1) for each in self))

    def drawn(self, draw: Draw | None, runs: int, luck: Luck) -> "Bodies":
        """From one run of all who may come, return many of those who do, in the list's order."""
        if draw is None:
            return self.repeated(runs)
        rows = np.tile(np.array(draw.among)[:, None], runs)
        if draw.count < len(draw.among):
            rows = np.sort(luck.permuted(rows, axis=0)[: draw.count], axis=0)
        return Bodies(*(each[:, 0].take(rows) for each in self))

    def in_runs(self, runs: Array) -> "Bodies":
        return Bodies(*(each.take(runs, axis=1) for each in self))

    def first(self, seats: int) -> "Bodies":
        return Bodies(*(each[:seats] for each in self))

    def with_others(self, others: "Bodies") -> "Bodies":
        return Bodies(*(np.concatenate(pair) for pair in zip(self, others.repeated(self.runs), strict=True)))

    def put(self, runs: Array | slice, changed: "Bodies") -> None:
        for name, part, new in zip(self._fields, self, changed, strict=True):
            if name not in ("who", "most_vitalita", "most_pm"):
                for row, new_row in zip(part, new, strict=False):  # which is quicker than all at once
                    row[runs] = new_row

    def standing(self, levels: Levels) -> Array:
        return levels.stands(self.vitalita, self.collapsed)

    def anyone_stands(self, levels: Levels) -> Array:
        return np.asarray(self.standing(levels).any(axis=0))

    def shift(self, gauge: Gauge, at: Array, amounts: Array, levels: Levels) -> None:
        """Add the signed amounts. Nothing changes for the dead."""
        before = self.vitalita.take(at)
        amounts = amounts * (before > levels.dead_at)
        if gauge is Gauge.MOBILITA:
            self.pm.put(at, np.clip(self.pm.take(at) + amounts, gauge.floor, self.most_pm.take(at)))
            return
        after = np.minimum(np.maximum(before + amounts, levels.dead_at), self.most_vitalita.take(at))
        self.vitalita.put(at, after)
        self.fell.put(at[(after <= levels.down_at) & levels.stands(before, self.collapsed.take(at))], True)
        self.collapsed.put(at[amounts > 0], False)
        self.repeats.put(at[after > levels.shaky_at], 0)

    def wants_healing(self, seats: int | slice = slice(None)) -> Array:
        is_low = self.vitalita[seats] <= self.most_vitalita[seats] // _DRINKS_AT
        wants: Array = is_low & (self.supplies[seats] != 0)
        return wants

    def use_healing(self, at: Array, conditions: Conditions, levels: Levels, luck: Luck) -> None:
        supplies = self.supplies.take(at)
        for stock in distinct(supplies):
            (best, *others), own = conditions.stocks[stock], at[supplies == stock]
            self.shift(Gauge.VITALITA, own, roll(best, own.size, luck), levels)
            self.supplies.put(own, conditions.stock(others))


def side_by_side(parts: Sequence[Bodies]) -> Bodies:
    return parts[0] if len(parts) == 1 else Bodies(*(np.hstack(each) for each in zip(*parts, strict=True)))
