"""One thing that may be assumed about a fight."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model.conduct import Conduct
from fato_desk.forecast.lineup import Draw, Lineup


class Assumption(NamedTuple):
    """It is either one field of the conduct with its value, or the party that comes."""

    field: str
    value: Any

    def fixed_in(self, conduct: Conduct) -> Conduct:
        return replace(conduct, **{self.field: self.value})

    def applied_to(self, lineup: Lineup) -> Lineup:
        if self.field == PARTY:
            return replace(lineup, draw=Draw(len(self.value), self.value))
        return replace(lineup, conduct=self.fixed_in(lineup.conduct))


PARTY = "party"  # an assumption's field, whose value is their places in the line-up
