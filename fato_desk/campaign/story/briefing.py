"""What the Fato should have in mind as a giocata starts, and what its cast may be reminded of."""

from typing import NamedTuple

from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import LastWound
from fato_desk.campaign.roster import vitals
from fato_desk.campaign.secrets import knowledge
from fato_desk.campaign.secrets.knowledge import Knowable
from fato_desk.campaign.story.trame import StorySoFar
from fato_desk.rules.character import Character, Role
from fato_desk.rules.gauges import Health


class Recollection(NamedTuple):
    """This is what some PGs all remember of a trama, from before tonight."""

    giocate: list[Giocata]
    met: list[str]
    facts: list[Knowable]


def cast(campaign: Campaign) -> list[Character]:
    return [each for each in campaign.existing(Character, campaign.at_table()) if each.role is Role.PG]


def shared_by(story: StorySoFar, pgs: list[str]) -> Recollection:
    campaign, wanted = story.campaign, set(pgs)
    earlier = [each for each in story.giocate if each.id != campaign.live_id]
    met = [
        png
        for png, times in story.meetings.items()
        if wanted <= {pg for giocata, each in times if giocata.id != campaign.live_id for pg in each.pgs}
    ]
    return Recollection(
        [each for each in earlier if wanted <= set(campaign.pgs_of(each))],
        met,
        [each for each in story.facts if all(knowledge.knows(each, pg) for pg in pgs)],
    )


def arrive_wounded(campaign: Campaign) -> list[LastWound]:
    """Return the wounds that living PGs have brought to the giocata, and not yet rested from in it."""
    if (giocata := campaign.live) is None:
        return []
    living = (each.id for each in cast(campaign) if campaign.sheet_of(each).health is not Health.MORTO)
    wounds = filter(None, (vitals.last_wound(campaign, each) for each in living))
    return [
        each
        for each in wounds
        if each.when < giocata.started
        and not (each.rested_until and each.rested_until >= giocata.started.date())
    ]
