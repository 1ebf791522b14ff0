"""A prepared scene or quest as the legs of a route, for each of its party."""

from collections.abc import Sequence

from fato_desk.campaign import playing, prep
from fato_desk.campaign.quest_records import Scene
from fato_desk.campaign.state import Campaign
from fato_desk.odds import exact
from fato_desk.odds.damage import damage_of
from fato_desk.odds.route import Leg
from fato_desk.rules.sheet import Sheet


def fights(campaign: Campaign, scenes: Sequence[Scene]) -> list[Scene]:
    return [scene for scene in scenes if prep.cast_of(campaign, scene) or scene.fight_damage]


def legs(campaign: Campaign, scenes: Sequence[Scene], party: Sequence[Sheet]) -> list[list[Leg]]:
    """A scene's assumed damage from its fight falls on everyone, after its Tests."""
    routes: dict[str, list[Leg]] = {sheet.id: [] for sheet in party}
    for scene in scenes:
        for prepared in prep.checks_of(campaign, scene):
            damage = damage_of(prepared.damage)
            for sheet, check in playing.takers(campaign, prepared, party):
                routes[sheet.id].append(Leg(exact.success(check), damage))
        if scene.fight_damage:
            fight = Leg(None, damage_of(scene.fight_damage))
            for route in routes.values():
                route.append(fight)
    return list(routes.values())
