"""A route's scenes with their Tests, fights and exits, checked and ready to be walked."""

from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model.conduct import Conduct
from fato_desk.campaign.model.quest_records import Prepared, Scene
from fato_desk.campaign.quests import exits, prep
from fato_desk.campaign.quests.exits import ResolvedExit
from fato_desk.forecast import lineup
from fato_desk.forecast.lineup import USUAL, Draw, Lineup
from fato_desk.forecast.route import Route
from fato_desk.rules.refusal import Cause, Refusal


class Stage(NamedTuple):
    scene: Scene
    checks: list[Prepared]
    fight: Lineup | None  # none also where a flat damage stands in for it
    ways: list[ResolvedExit]


class Itinerary:
    def __init__(self, route: Route, usual: Conduct = USUAL, draw: Draw | None = None) -> None:
        """A `draw` stands in for the quest's own choice of who comes."""
        self.route, self.campaign, campaign = route, route.campaign, route.campaign
        self.party = lineup.party_with(campaign, route.party.sheets)
        self.draw = draw or Draw.of(route.party.size, len(self.party))
        if not route.scenes or not self.party:
            raise Refusal(Cause.NO_PARTY) if route.scenes else Refusal(Cause.NO_SCENES, name=route.quest.name)
        lineup.require_few_enough(self.draw.count if self.draw else len(self.party))
        fights = {
            id: replace(each, usual=usual, draw=self.draw) for id, each in lineup.fights_on(route).items()
        }
        lineup.require_armed(each for fight in fights.values() for each in fight.everyone)
        for fight in fights.values():
            lineup.require_complete(fight)
        self.stages = [
            Stage(
                each, prep.checks_of(campaign, each), fights.get(each.id), exits.leading_from(campaign, each)
            )
            for each in route.scenes
        ]
        self.checks = [each for stage in self.stages for each in stage.checks]
