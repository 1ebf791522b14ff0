"""Who is expected to come to a quest: named PGs, or any so many of a list."""

from typing import NamedTuple

from fato_desk.campaign.model.quest_records import Quest
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests import playing
from fato_desk.rules.sheet import Sheet

USUAL_SIZE, LARGEST_WHOLE = 4, 6


class ExpectedParty(NamedTuple):
    sheets: list[Sheet]  # all who may come
    size: int  # how many do

    @property
    def is_drawn(self) -> bool:
        return self.size < len(self.sheets)


def usual_size(pgs: int) -> int:
    """Return how many of a roster's PGs come, until the Fato says."""
    return pgs if pgs <= LARGEST_WHOLE else USUAL_SIZE


def of(campaign: Campaign, quest: Quest, *, current: bool) -> ExpectedParty:
    sheets = playing.sheets_of(campaign, playing.party_of(campaign, quest), current=current)
    is_named = any(each.id in quest.party for each in sheets)
    count = quest.drawn or (len(sheets) if is_named else usual_size(len(sheets)))
    return ExpectedParty(sheets, min(count, len(sheets)))
