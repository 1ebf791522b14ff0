"""What the table would play and a forecast does not. It is named beside the figure."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto

from fato_desk.campaign.model.conduct import Allegiance
from fato_desk.campaign.model.quest_records import Scene
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests import prep
from fato_desk.campaign.roster import piles
from fato_desk.forecast import lineup
from fato_desk.forecast.lineup import Lineup
from fato_desk.forecast.route import Route
from fato_desk.rules.dice import parse_amount
from fato_desk.rules.items import Item


class Uncounted(Enum):
    POWERS = auto()  # of a psionico
    ABILITY = auto()  # an active one, in a fight
    ITEM = auto()
    AMMUNITION = auto()  # it never runs out
    WITNESS = auto()
    IDLE_AMOUNT = auto()  # a Test's damage, written with a minus
    EARLIER_WOUNDS = auto()  # of a PNG in person who fights twice


LeftOut = dict[Uncounted, list[str]]  # names
_Found = Iterator[tuple[Uncounted, str]]


def _in_fight(fight: Lineup) -> _Found:
    for place, combatant in enumerate(fight.everyone):
        sheet, own, is_foe = combatant.sheet, combatant.sheet.character, place >= len(fight.party)
        if own.psionico:
            yield Uncounted.POWERS, sheet.name
        yield from ((Uncounted.ABILITY, each.name) for each in sheet.abilities if each.active and each.combat)
        for item in own.items:
            if (item.effect and item.used_up) or (item.heals and is_foe):
                yield Uncounted.ITEM, item.name
            if item.range is not None and (item.ammunition or piles.ammunition_for(own, item)):
                yield Uncounted.AMMUNITION, sheet.name


def _found_and_unused(items: Iterable[Item]) -> _Found:
    return ((Uncounted.ITEM, each.name) for each in items if each.effect or each.profiles or each.protection)


def _on_route(route: Route) -> _Found:
    campaign, in_person = route.campaign, set[str]()
    for fight in lineup.fights_on(route).values():
        yield from _in_fight(fight)
    yield from ((Uncounted.POWERS, each.name) for each in route.party.sheets if each.character.psionico)
    for scene in route.scenes:
        yield from _found_and_unused(scene.loot if scene.id != route.up_to else ())
        for png, cast in prep.cast_of(campaign, scene):
            if not cast.copies and cast.allegiance is not Allegiance.BYSTANDER:
                yield from [(Uncounted.EARLIER_WOUNDS, png.name)] if png.id in in_person else ()
                in_person.add(png.id)
        for prepared in prep.checks_of(campaign, scene):
            for outcome in prepared.outcomes.values():
                yield from _found_and_unused(outcome.items)
                if outcome.damage and parse_amount(outcome.damage).is_never_positive:
                    yield Uncounted.IDLE_AMOUNT, prepared.name


def _gathered(*found: Iterable[tuple[Uncounted, str]]) -> LeftOut:
    every = dict.fromkeys(each for part in found for each in part)
    return {kind: names for kind in Uncounted if (names := [name for each, name in every if each is kind])}


def _witnesses(campaign: Campaign, scenes: Iterable[Scene]) -> _Found:
    return ((Uncounted.WITNESS, png.name) for scene in scenes for png in prep.witnesses(campaign, scene))


def of_fight(fight: Lineup) -> LeftOut:
    looking_on = ((Uncounted.WITNESS, name) for name in fight.witnesses)
    return _gathered(_in_fight(fight), looking_on, _on_route(fight.approach) if fight.approach else ())


def of_quest(route: Route) -> LeftOut:
    return _gathered(_on_route(route), _witnesses(route.campaign, route.scenes))
