"""What befalls the party once a fight or a scene is over."""

from collections.abc import Sequence

import numpy as np

from fato_desk.forecast.bodies import Bodies, Levels, distinct, renumbered
from fato_desk.forecast.conditions import Conditions, Weights
from fato_desk.forecast.draws import Array, Luck, roll
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.house import HouseRules


class Aftermath:
    def __init__(self, conditions: Conditions, house: HouseRules, luck: Luck) -> None:
        self.conditions, self._house, self.luck = conditions, house, luck
        self.levels = Levels.under(house)

    def end_scontro(self, party: Bodies) -> None:
        party.condition[:] = renumbered(party.condition, self.conditions.after_scontro)
        if self._house.refill_pm:
            party.pm[:] = party.most_pm

    def stock_up(self, party: Bodies, at: Array, doses: Sequence[Weights]) -> None:
        stocks, stock = self.conditions.stocks, self.conditions.stock
        party.supplies.put(at, renumbered(party.supplies.take(at), lambda old: stock((*stocks[old], *doses))))

    def share_out(self, party: Bodies, runs: Array, doses: Sequence[Weights]) -> None:
        """The doses go round those who stand, beginning with the most wounded."""
        up = party.standing(self.levels)[:, runs]
        health = np.where(up, party.vitalita[:, runs] / party.most_vitalita[:, runs], 2)
        order, standing = health.argsort(axis=0), np.maximum(up.sum(axis=0), 1)
        for place, dose in enumerate(doses):
            self.stock_up(party, order[place % standing, np.arange(runs.size)] * party.runs + runs, [dose])

    def rest(self, party: Bodies, runs: Array) -> None:
        """`runs` says of each whether the party rests in it."""
        at = np.flatnonzero(np.broadcast_to(runs, party.who.shape))
        party.shift(Gauge.VITALITA, at, party.most_vitalita.take(at) - self.levels.dead_at, self.levels)
        party.shift(Gauge.MOBILITA, at, party.most_pm.take(at), self.levels)

    def _use_healing(self, party: Bodies, among: Array | bool = True) -> bool:
        if not party.supplies.any():
            return False
        at = np.flatnonzero(party.wants_healing() & party.standing(self.levels) & among)
        party.use_healing(at, self.conditions, self.levels, self.luck)
        return bool(at.size)

    def end_scene(self, party: Bodies) -> None:
        """Poison and the like run their course, on the fallen too, and the badly hurt use what heals."""
        for condition in distinct(party.condition):
            if tolls := self.conditions.tolls(condition):
                bearers = party.condition == condition
                at = np.flatnonzero(bearers)
                for turno in range(max(each.turni for each in tolls)):
                    self._use_healing(party, bearers)
                    for gauge, change, _turni in (each for each in tolls if each.turni > turno):
                        party.shift(gauge, at, roll(change, at.size, self.luck), self.levels)
                party.condition.put(at, self.conditions.after_scene(condition))
        while self._use_healing(party):
            pass
