"""What a quest's prepared outcomes do, in many runs at once. Each has a number, and 0 does nothing."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import assert_never

import numpy as np

from fato_desk.campaign.model.quest_records import PreparedOutcome
from fato_desk.campaign.rolls import consequences as c
from fato_desk.campaign.rolls.wounds import VitalitaChange
from fato_desk.forecast.between_scenes import Aftermath
from fato_desk.forecast.bodies import Bodies, distinct, renumbered
from fato_desk.forecast.conditions import NOTHING, Weights, doses_in, weights_of
from fato_desk.forecast.draws import DRAWS, Array, row_of
from fato_desk.rules.gauges import Gauge


def _does(outcome: PreparedOutcome) -> list[c.Consequence]:
    return c.of_prepared(outcome, ["anyone"]) if outcome.bears_on_the_odds else []


class OutcomeTables:
    def __init__(self, outcomes: Iterable[PreparedOutcome], clues: Mapping[str | None, int]) -> None:
        """`clues` gives each clue's number, and 0 stands for none."""
        self._numbers: dict[tuple[c.Consequence, ...], int] = {(): 0}
        for outcome in outcomes:
            self._numbers.setdefault(tuple(_does(outcome)), len(self._numbers))
        rows: dict[Weights, int] = {NOTHING: 0}
        self._row, self.ambushes = (
            np.zeros(len(self._numbers), np.intp),
            np.zeros(len(self._numbers), np.bool_),
        )
        self.clue = np.zeros(len(self._numbers), np.intp)
        self._effects: dict[int, c.GetsEffect] = {}
        self._items: dict[int, c.GetsItems] = {}
        for consequences, number in self._numbers.items():
            for each in consequences:
                match each:
                    case VitalitaChange():
                        change = tuple(
                            (n if each.heals else -n, weight) for n, weight in weights_of(each.blow.formula)
                        )
                        self._row[number] = rows.setdefault(change, len(rows)) * DRAWS
                    case c.GetsEffect():
                        self._effects[number] = each
                    case c.GetsItems():
                        self._items[number] = each
                    case c.FindsClue():
                        self.clue[number] = clues.get(each.clue, 0)
                    case c.FoesStrikeFirst():
                        self.ambushes[number] = True
                    case c.StaysUp() | c.Collapses() | c.IsTreated():
                        pass  # no prepared outcome has these
                    case _:
                        assert_never(each)
        self._amounts = np.concatenate([row_of(each) for each in rows])

    def number(self, outcome: PreparedOutcome) -> int:
        return self._numbers[tuple(_does(outcome))]

    def apply(
        self, party: Bodies, outcomes: Array, aftermath: Aftermath, finders: Array | bool = True
    ) -> None:
        """`outcomes` has one for each body. Only the `finders` get the items."""
        if not (at := np.flatnonzero(outcomes)).size:
            return
        numbers, conditions = outcomes.take(at), aftermath.conditions
        amounts = self._amounts.take(self._row.take(numbers) + aftermath.luck.integers(DRAWS, size=at.size))
        party.shift(Gauge.VITALITA, at, amounts, aftermath.levels)
        for number in distinct(numbers) if self._effects or self._items else ():
            if gets := self._effects.get(number):
                bearers, given = at[numbers == number], partial(conditions.given, effect=gets.effect)
                party.condition.put(bearers, renumbered(party.condition.take(bearers), given))
            if (finds := self._items.get(number)) and (doses := doses_in(finds.items)):
                aftermath.stock_up(party, np.flatnonzero((outcomes == number) & finders), doses)
