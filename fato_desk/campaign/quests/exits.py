"""Exits say where a scene can lead. The map, the forecast and the table all follow them."""

from typing import NamedTuple

from fato_desk.campaign.model.conduct import Allegiance
from fato_desk.campaign.model.quest_records import Ending, Exit, Quest, Scene, Trigger
from fato_desk.campaign.model.records import Status, new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests import prep

MOST_RETURNS = 100  # to an earlier scene, after which a forecast stops a walk


class ResolvedExit(NamedTuple):
    trigger: Trigger | None  # none when no exit is taken
    to: str | None
    ending: Ending  # if it leads to no scene
    exit: Exit | None = None  # none for one that the Fato has not written

    @property
    def clue(self) -> str | None:
        return self.exit.clue if self.exit else None


def has_fight(campaign: Campaign, scene: Scene) -> bool:
    cast = prep.cast_of(campaign, scene)
    return bool(scene.fight_damage) or any(each.allegiance is Allegiance.FOE for _png, each in cast)


def next_in_order(campaign: Campaign, scene: Scene) -> str | None:
    order = campaign.get(Quest, scene.quest).scenes
    return next(iter(order[order.index(scene.id) + 1 :]), None) if scene.id in order else None


def leading_from(campaign: Campaign, scene: Scene) -> list[ResolvedExit]:
    """Return the exits in the order they are tried: a lost fight, verdicts, choices, going straight on.

    An exit that can never be taken is left out. One that needs a clue is passed over while nobody knows it.
    """
    fights, ways, seen = has_fight(campaign, scene), list[ResolvedExit](), set[tuple[Trigger, str | None]]()
    rank = {Trigger.LOST: 0, Trigger.CHOICE: 2}
    written = sorted(
        scene.exits,
        key=lambda each: (rank.get(each.trigger, 1), not each.clue or each.trigger is Trigger.CHOICE),
    )
    lacks_a_defeat = fights and all(each.trigger is not Trigger.LOST or each.clue for each in written)
    defeat = [ResolvedExit(Trigger.LOST, None, Ending.DEFEAT)] * lacks_a_defeat
    for exit in written:
        is_of_a_test = exit.trigger in (Trigger.PASSED, Trigger.FAILED)
        can_happen = exit.check in scene.checks if is_of_a_test else fights or exit.trigger is Trigger.CHOICE
        key = exit.trigger, exit.check if is_of_a_test else None
        if not can_happen or (key in seen and exit.trigger is not Trigger.CHOICE):
            continue
        if exit.trigger is not Trigger.LOST:
            ways, defeat = ways + defeat, []
        is_setback = exit.trigger in (Trigger.FAILED, Trigger.LOST)
        ending = Ending.DEFEAT if is_setback else scene.ending or Ending.THROUGH
        ways.append(
            ResolvedExit(exit.trigger, exit.to if campaign.find(Scene, exit.to) else None, ending, exit)
        )
        seen |= set() if exit.clue else {key}
        if (Trigger.WON, None) in seen or {
            (Trigger.PASSED, exit.check),
            (Trigger.FAILED, exit.check),
        } <= seen:
            return ways
    if (Trigger.CHOICE, None) in seen:
        return ways
    following = None if scene.ending else next_in_order(campaign, scene)
    return [*ways, *defeat, ResolvedExit(None, following, scene.ending or Ending.THROUGH)]


def reachable(campaign: Campaign, quest: Quest, lacking: str = "") -> list[Scene]:
    """Return the scenes reachable from the first. Barring loops, each follows all that lead to it.

    Exits that need the clue `lacking` are not taken.
    """
    if not (scenes := prep.scenes_of(campaign, quest)):
        return []
    finished, seen = list[Scene](), {scenes[0].id}
    trail = [(scenes[0], leading_from(campaign, scenes[0]))]
    while trail:
        if not (ways := trail[-1][1]):
            finished.append(trail.pop()[0])
        elif (to := (way := ways.pop()).to) and to not in seen and way.clue != lacking:
            seen.add(to)
            trail.append((later := campaign.get(Scene, to), leading_from(campaign, later)))
    return finished[::-1]


def likely_exit(campaign: Campaign, scene: Scene) -> Exit:
    """Guess the exit that the Fato would write next. It leads to the first later scene that no exit names."""
    written = {(each.trigger, each.check) for each in scene.exits}
    verdicts: list[tuple[Trigger, str | None]] = []
    if has_fight(campaign, scene):
        verdicts = [(Trigger.WON, None), (Trigger.LOST, None)]
    elif scene.checks and (Trigger.CHOICE, None) not in written:
        verdicts = [(Trigger.PASSED, scene.checks[-1]), (Trigger.FAILED, scene.checks[-1])]
    trigger, check = next((each for each in verdicts if each not in written), (Trigger.CHOICE, None))
    order, named = campaign.get(Quest, scene.quest).scenes, {each.to for each in scene.exits}
    later = (each for each in order[order.index(scene.id) + 1 :] if each not in named)
    return Exit(new_id(), trigger, check, None if trigger is Trigger.LOST else next(later, None))


def scenes_walked(campaign: Campaign, quest: Quest) -> tuple[str, list[str]]:
    """Return the name of the last giocata that played the quest, and the scenes in the order played."""
    for giocata in campaign.giocate(*Status):
        if walked := [each for each in giocata.way or giocata.played if each in quest.scenes]:
            return giocata.name, walked
    return "", []


def as_listed(campaign: Campaign, scene: Scene) -> list[ResolvedExit]:
    """List the exits as they were written, and then those that go without saying."""
    order = {each: place for place, each in enumerate(scene.exits)}
    found = leading_from(campaign, scene)
    return sorted(found, key=lambda way: order[way.exit] if way.exit else len(order) + bool(way.trigger))
