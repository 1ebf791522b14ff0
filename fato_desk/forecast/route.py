"""The part of a quest that a forecast depends on: all of it, or the way to one of its fights."""

from collections import defaultdict

import msgspec
from msgspec.structs import replace

from fato_desk.campaign.model.conduct import Conduct
from fato_desk.campaign.model.quest_records import Prepared, Quest, Scene
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests import clues, exits, expected_party, prep
from fato_desk.rules.abilities import Ability
from fato_desk.rules.melee import Action


def _leading_to(campaign: Campaign, scenes: list[Scene], goal: str) -> list[Scene]:
    before = defaultdict[str | None, list[str]](list)
    for scene in scenes:
        for way in exits.leading_from(campaign, scene):
            before[way.to].append(scene.id)
    found, waiting = {goal}, [goal]
    while waiting:
        waiting += (earlier := set(before[waiting.pop()]) - found)
        found |= earlier
    return [each for each in scenes if each.id in found]


def _without_texts(prepared: Prepared) -> Prepared:
    outcomes = {
        when: replace(each, text="") for when, each in prepared.outcomes.items() if each.bears_on_the_odds
    }
    return replace(prepared, name="", outcomes=outcomes)


class Route:
    """Two routes are equal if they give the same figures, so typing a text starts no work again."""

    def __init__(self, campaign: Campaign, quest: Quest, *, current: bool, up_to: str | None = None) -> None:
        self.campaign, self.quest, self.current, self.up_to = campaign, quest, current, up_to
        self.party = expected_party.of(campaign, quest, current=current)
        reachable = exits.reachable(campaign, quest)
        self.scenes = _leading_to(campaign, reachable, up_to) if up_to else reachable
        self.clues = prep.clues_of(campaign, quest)
        self.known_before = [
            clues.is_known_to(each, self.party.sheets, self.party.size) for each in self.clues
        ]
        known = [each.id for each in self.clues], self.known_before
        uses = [campaign.uses(each.id) for each in self.party.sheets] if current else None
        rules = campaign.by_name(Ability), campaign.by_name(Action)
        self._key = msgspec.json.encode(
            [*map(self._what_counts, self.scenes), self.party, uses, rules, known, up_to]
        )

    def _what_counts(self, scene: Scene) -> object:
        checks = [_without_texts(each) for each in prep.checks_of(self.campaign, scene)]
        if scene.id == self.up_to:
            return replace(scene, name="", cast=(), conduct=Conduct(), exits=(), loot=()), checks
        ways = [
            way._replace(exit=way.exit and replace(way.exit, label=""))
            for way in exits.leading_from(self.campaign, scene)
        ]
        return (
            replace(scene, name="", exits=()),
            checks,
            ways,
            prep.cast_of(self.campaign, scene),
            self.current,
        )

    @property
    def conducts(self) -> list[Conduct]:
        return [each.conduct for each in self.scenes]

    @property
    def is_eventful(self) -> bool:
        """Say whether anything may befall the party before the fight that it leads to."""
        return len(self.scenes) > 1 or any(each.checks for each in self.scenes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Route) and other._key == self._key

    def __hash__(self) -> int:
        return hash(self._key)
