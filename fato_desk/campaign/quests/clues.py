"""A quest's clues: writing them, and telling which of them the ending hangs on."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.quest_records import Ending, Prepared, Quest, Scene, When
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.quests import exits, prep
from fato_desk.campaign.rolls import prepared_tests
from fato_desk.campaign.secrets import knowledge
from fato_desk.rules.check import Degree
from fato_desk.rules.names import fold, one_line, require_length
from fato_desk.rules.sheet import Sheet


def within_reach(campaign: Campaign, quest: Quest) -> list[Memo]:
    """Return the quest's clues, and then the others of its trama, which an exit may need too."""
    quests = {each.id for each in campaign.all(Quest) if quest.trama and each.trama == quest.trama}
    others = [
        each
        for each in campaign.all(Memo)
        if each.is_clue and (each.quest in quests or (quest.trama and each.trama == quest.trama))
    ]
    others.sort(key=lambda each: (each.written, each.id))
    return list({each.id: each for each in (*prep.clues_of(campaign, quest), *others)}.values())


def with_text(draft: Draft, quest: Quest, typed: str, old: str | None = None) -> str | None:
    """Return the clue that says this: one that does already, or else `old` reworded, or else a new one."""
    require_length(len(typed))
    if not (text := one_line(typed)):
        return None
    alike = (each for each in within_reach(draft, quest) if fold(each.text) == fold(text) and each.id != old)
    if same := next(alike, None):
        return same.id
    if clue := draft.find(Memo, old):
        return draft.put(replace(clue, text=text)).id
    return draft.put(Memo(new_id(), text, draft.now, is_clue=True, quest=quest.id)).id


def _finish(draft: Draft, quest: Quest, name: str, before: Memo | None) -> None:
    prep.release_unused_clues(draft, quest)
    if not draft.entries and before and before != draft.find(Memo, before.id):
        draft.report(What.PREP_EDITED, name=name)


def write_in_scene(draft: Draft, id: str, old: str | None, typed: str) -> None:
    """Add a clue to the scene, or reword `old`. With no text, that one is taken out."""
    scene, before = draft.get(Scene, id), draft.find(Memo, old)
    new = with_text(draft, quest := prep.quest_of(draft, scene), typed, old)
    clues = (
        [new if each == old else each for each in scene.clues] if old in scene.clues else [*scene.clues, new]
    )
    prep.edit(draft, scene, clues=tuple(dict.fromkeys(filter(None, clues))))
    draft.field = None
    _finish(draft, quest, scene.name, before)


def write_in_outcome(draft: Draft, id: str, when: When, typed: str) -> None:
    check = draft.get(Prepared, id)
    before, quest = draft.find(Memo, check.outcome(when).clue), prep.quest_of(draft, check)
    prep.edit_outcome(draft, id, when, "clue", with_text(draft, quest, typed, before.id if before else None))
    _finish(draft, quest, check.name, before)


def is_known_to(clue: Memo, party: Sequence[Sheet], size: int) -> bool:
    """Say whether any `size` of them are sure to include one who knows it."""
    return sum(not knowledge.knows(clue, each.id) for each in party) < min(size, len(party))


class FragileClue(NamedTuple):
    clue: Memo
    check: Prepared
    ending: Scene


def _good_endings(campaign: Campaign, quest: Quest, lacking: str = "") -> list[Scene]:
    return [
        scene
        for scene in exits.reachable(campaign, quest, lacking)
        if any(
            way.to is None and way.ending is Ending.THROUGH and way.clue != lacking
            for way in exits.leading_from(campaign, scene)
        )
    ]


def _one_die_can_lose(campaign: Campaign, check: Prepared, clue: str, party: Sequence[Sheet]) -> bool:
    """Where several roll and each may find it, one die loses nothing. It can still tip a group's verdict."""
    by_die = [check.of_die(each).clue == clue for each in Degree]
    by_verdict = [check.of_group(passed=each).clue == clue for each in (True, False)]
    is_one_of_many = any(by_die) and prepared_tests.group_size(campaign, check, party) > 1
    return not (all(by_die) or all(by_verdict) or is_one_of_many)


def fragile(campaign: Campaign, quest: Quest, party: Sequence[Sheet]) -> list[FragileClue]:
    """Return the clues that an ending needs, and that only one Test gives."""
    scenes, found = exits.reachable(campaign, quest), []
    needed = dict.fromkeys(each.clue for scene in scenes for each in scene.exits if each.clue)
    for clue in campaign.existing(Memo, needed):
        sources = [
            check
            for scene in scenes
            for check in prep.checks_of(campaign, scene)
            if any(each.clue == clue.id for each in check.outcomes.values())
        ]
        is_free = any(clue.id in each.clues for each in scenes)
        if len(sources) == 1 and not is_free and _one_die_can_lose(campaign, sources[0], clue.id, party):
            left = _good_endings(campaign, quest, clue.id)
            lost = [each for each in _good_endings(campaign, quest) if each not in left]
            found += [FragileClue(clue, sources[0], each) for each in lost[:1]]
    return found
