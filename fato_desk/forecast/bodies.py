"""Everyone's gauges and condition, in each of many runs."""

from collections.abc import Callable, Sequence

import numpy as np

from fato_desk.forecast.fighter import Fighter
from fato_desk.forecast.tables import Array, Levels
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.sheet import Sheet

# Each is an array by combatant, and then by run.
_PARTS = ("vitalita", "pm", "condition", "collapsed", "repeats", "fell")


class Bodies:
    def __init__(self, sheets: Sequence[Sheet], fighters: Sequence[Fighter], runs: int) -> None:
        def each_run(values: Sequence[int], kind: type) -> Array:
            return np.repeat(np.array(values, kind)[:, None], runs, axis=1)

        self.runs, self.fighters, self.levels = runs, fighters, Levels.under(sheets[0].house)
        self.vitalita = each_run([each.level(Gauge.VITALITA) for each in sheets], np.int16)
        self.pm = each_run([each.level(Gauge.MOBILITA) for each in sheets], np.int16)
        conditions = [fighter.condition_of(sheet) for sheet, fighter in zip(sheets, fighters, strict=True)]
        self.condition = each_run(conditions, np.intp)
        self.collapsed = each_run([each.character.state.collapsed for each in sheets], np.bool_)
        self.repeats = each_run([each.character.state.stayed_up for each in sheets], np.int16)
        self.fell = each_run([False] * len(sheets), np.bool_)  # at any time since the start
        self.most = {
            gauge: [each.maximum(gauge) for each in sheets] for gauge in (Gauge.VITALITA, Gauge.MOBILITA)
        }

    def standing(self) -> Array:
        vitalita, levels = self.vitalita, self.levels
        up: Array = (vitalita > levels.shaky_at) | ((vitalita > levels.down_at) & ~self.collapsed)
        return up

    def change_conditions(self, place: int, runs: Array, change: Callable[[int], int]) -> None:
        present, which = np.unique(self.condition[place][runs], return_inverse=True)
        self.condition[place][runs] = np.array([change(each) for each in present.tolist()], np.intp)[which]

    def take_from(self, party: "Bodies", runs: Array) -> None:
        """Give the first combatants the state that the party has in those runs."""
        for part in _PARTS:
            getattr(self, part)[: len(party.fighters)] = getattr(party, part)[:, runs]

    def give_back(self, party: "Bodies", runs: Array) -> None:
        for part in _PARTS:
            getattr(party, part)[:, runs] = getattr(self, part)[: len(party.fighters)]
