"""The states in which the party comes to a fight, from walks along the way there."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fato_desk.campaign.model.conduct import Conduct
from fato_desk.forecast.answers import SEED
from fato_desk.forecast.bodies import Bodies, renumbered, side_by_side
from fato_desk.forecast.conditions import Conditions, Doses
from fato_desk.forecast.draws import Array, Luck
from fato_desk.forecast.itinerary import Itinerary
from fato_desk.forecast.lineup import Draw
from fato_desk.forecast.route import Route
from fato_desk.forecast.walk import QuestTables, Walks
from fato_desk.rules.sheet import Sheet


class Arrivals(NamedTuple):
    """Nothing here changes, so any thread may sample it."""

    party: Bodies
    ambushed: Array
    sheets: list[Sheet]  # by the walks' own numbers for conditions
    stocks: list[Doses]

    def sample(self, size: int, conditions: Conditions, luck: Luck) -> tuple[Bodies, Array]:
        runs = np.resize(luck.permutation(self.party.runs), size)
        party = self.party.in_runs(runs)
        party.fell[:] = False
        party.condition[:] = renumbered(party.condition, lambda old: conditions.of(self.sheets[old]))
        party.supplies[:] = renumbered(party.supplies, lambda old: conditions.stock(self.stocks[old]))
        return party, self.ambushed[runs]


@lru_cache(12)  # each variant of a fight starts from the same
def by_way_of(route: Route, usual: Conduct, draw: Draw | None, runs: int) -> Arrivals | None:
    """Return None if no walk gets there with anyone standing."""
    tables = QuestTables(Itinerary(route, usual, draw))
    found = Walks(tables, runs, np.random.default_rng(SEED)).walk().arrivals
    if not any(party.runs for party, _ambushed in found):
        return None
    parties, ambushed = zip(*found, strict=True)
    return Arrivals(
        side_by_side(parties), np.concatenate(ambushed), tables.conditions.sheets, tables.conditions.stocks
    )
