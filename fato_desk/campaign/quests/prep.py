"""Preparing quests, their scenes and their Tests. Nothing here touches a giocata."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from fato_desk.campaign.model import cleanup
from fato_desk.campaign.model.conduct import Allegiance
from fato_desk.campaign.model.draft import Draft, without
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.quest_records import (
    Cast,
    Exit,
    Prepared,
    PreparedOutcome,
    Quest,
    Scene,
    Trigger,
    When,
)
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.model.validation import free_name
from fato_desk.campaign.quests.prep_validation import Part, checked_part, require_some_effect
from fato_desk.campaign.table import scene_figures
from fato_desk.rules import blows
from fato_desk.rules.character import Character, Role

TEXTS = ("notes", "text")  # a scene's private notes, and its text for the players
QUEST_TEXTS = ("premise", "secrets")


def quests(campaign: Campaign) -> list[Quest]:
    return sorted(campaign.all(Quest), key=lambda quest: (quest.number, quest.id))


def scenes_of(campaign: Campaign, quest: Quest) -> list[Scene]:
    return campaign.existing(Scene, quest.scenes)


def checks_of(campaign: Campaign, scene: Scene) -> list[Prepared]:
    return campaign.existing(Prepared, scene.checks)


def _is_harmless(png: Character, cast: Cast) -> bool:
    return not cast.copies and not blows.all_weapons(png)


def witnesses(campaign: Campaign, scene: Scene) -> list[Character]:
    """A PNG in person who has no damage only looks on, unless an exit follows a fight with nobody else."""
    lines = [
        (png, cast)
        for png, cast in cast_as_written(campaign, scene)
        if cast.allegiance is not Allegiance.BYSTANDER
    ]
    has_other_foes = any(
        cast.allegiance is Allegiance.FOE and not _is_harmless(png, cast) for png, cast in lines
    )
    if not has_other_foes and any(each.trigger in (Trigger.WON, Trigger.LOST) for each in scene.exits):
        return []
    return [png for png, cast in lines if _is_harmless(png, cast)]


def cast_as_written(campaign: Campaign, scene: Scene) -> list[tuple[Character, Cast]]:
    """A deleted PNG drops out of its scenes, and is back in them if that is undone."""
    found = ((campaign.find(Character, cast.png), cast) for cast in scene.cast)
    return [(png, cast) for png, cast in found if png and png.role is Role.PNG]


def cast_of(campaign: Campaign, scene: Scene) -> list[tuple[Character, Cast]]:
    """Return each PNG with the figures and the side that it has in the scene."""
    looking_on = witnesses(campaign, scene) if scene.cast else []
    return [
        (
            scene_figures.with_figures(png, scene_figures.in_force(cast)),
            replace(cast, allegiance=Allegiance.BYSTANDER) if png in looking_on else cast,
        )
        for png, cast in cast_as_written(campaign, scene)
    ]


def quest_of(campaign: Campaign, part: Part) -> Quest:
    if isinstance(part, Quest):
        return part
    return campaign.get(Quest, (part if isinstance(part, Scene) else campaign.get(Scene, part.scene)).quest)


def text_of(campaign: Campaign, part: Scene | Quest, which: str) -> str:
    return campaign.note(part.id, which)


def texts_of(part: Part) -> tuple[str, ...]:
    return TEXTS if isinstance(part, Scene) else QUEST_TEXTS if isinstance(part, Quest) else ()


def clues_in(campaign: Campaign, scene: Scene) -> list[Memo]:
    """Return the clues that can be found in the scene, those that need no Test first."""
    of_tests = (each.clue for check in checks_of(campaign, scene) for each in check.outcomes.values())
    return campaign.existing(Memo, dict.fromkeys((*scene.clues, *filter(None, of_tests))))


def clues_of(campaign: Campaign, quest: Quest) -> list[Memo]:
    """Return the clues that the quest gives or needs, in the order of its scenes."""
    scenes = scenes_of(campaign, quest)
    given = (each.id for scene in scenes for each in clues_in(campaign, scene))
    needed = (each.clue for scene in scenes for each in scene.exits if each.clue)
    return campaign.existing(Memo, dict.fromkeys((*given, *needed)))


def release_unused_clues(draft: Draft, quest: Quest) -> None:
    """A clue that the quest no longer has goes, unless someone knows it or another quest has it too."""
    if own := [each for each in draft.all(Memo) if each.quest == quest.id]:
        users = {clue.id: each.id for each in draft.all(Quest) for clue in clues_of(draft, each)}
        kept = clues_of(draft, now) if (now := draft.find(Quest, quest.id)) else []
        for clue in (each for each in own if each not in kept):
            if clue.known_to or clue.public or clue.id in users:
                draft.put(replace(clue, quest=users.get(clue.id), trama=clue.trama or quest.trama))
            else:
                draft.remove(clue)


def _siblings(campaign: Campaign, part: Part) -> tuple[str, ...]:
    if isinstance(part, Quest):
        return tuple(quest.id for quest in quests(campaign))
    if isinstance(part, Scene):
        return campaign.get(Quest, part.quest).scenes
    return campaign.get(Scene, part.scene).checks


def _arrange(draft: Draft, part: Part, order: Sequence[str]) -> None:
    if isinstance(part, Quest):
        for number, id in enumerate(order):
            draft.edit(Quest, id, number=number)
    elif isinstance(part, Scene):
        draft.edit(Quest, part.quest, scenes=tuple(order))
    else:
        draft.edit(Scene, part.scene, checks=tuple(order))


def insert(draft: Draft, part: Part, after: str | None = None) -> None:
    order = list(_siblings(draft, part))
    order.insert(order.index(after) + 1 if after in order else len(order), part.id)
    draft.put(checked_part(draft, part))
    _arrange(draft, part, order)


def add(draft: Draft, part: Part, after: str | None = None) -> None:
    insert(draft, part, after)
    draft.report(What.PREP_ADDED, name=draft.get(type(part), part.id).name)


def edit(draft: Draft, part: Part, **fields: Any) -> None:
    old = draft.get(type(part), part.id)
    require_some_effect(fields.get("fight_damage") or fields.get("healing", ""))
    if (new := checked_part(draft, replace(old, **fields))) != old:
        draft.put(new)
        draft.report(What.PREP_EDITED, name=new.name)
        draft.field = f"{list(fields)} of {part.id}"


def edit_outcome(draft: Draft, id: str, when: When, field: str, value: Any) -> None:
    prepared = draft.get(Prepared, id)
    if field in ("damage", "healing"):
        require_some_effect(value)
    outcome: PreparedOutcome = replace(prepared.outcome(when), **{field: value})
    edit(draft, prepared, outcomes=prepared.outcomes | {when: outcome})
    draft.field = f"{field} on {when} of {id}"


def set_cds(draft: Draft, quest: Quest, cds: Mapping[str, int]) -> None:
    for id, cd in cds.items():
        draft.put(checked_part(draft, replace(draft.get(Prepared, id), cd=cd)))
    draft.report(What.CDS_TUNED, name=draft.get(Quest, quest.id).name)


def write(draft: Draft, part: Scene | Quest, which: str, text: str) -> None:
    if text != text_of(draft, part, which):
        draft.put_note(part.id, text, which)
        draft.report(What.PREP_EDITED, name=draft.get(type(part), part.id).name)
        draft.field = f"{which} of {part.id}"


def set_cast(draft: Draft, scene: Scene, png: str, cast: Cast | None) -> None:
    """Put that PNG in the scene or change its line. If `cast` is None, take it out."""
    lines = {each.png: each for each in draft.get(Scene, scene.id).cast} | {png: cast}
    edit(draft, scene, cast=tuple(filter(None, lines.values())))
    draft.field = f"{png} in {scene.id}" if cast else None


def set_exit(draft: Draft, scene: Scene, id: str, exit: Exit | None) -> None:
    """Add or change the exit with that id. If `exit` is None, remove it."""
    exits = {each.id: each for each in draft.get(Scene, scene.id).exits} | {id: exit}
    edit(draft, scene, exits=tuple(filter(None, exits.values())))
    draft.field = None


def _drop_exits(draft: Draft, part: Scene | Prepared) -> bool:
    """Drop the exits that lead to that scene or follow that Test, and say whether there were any."""
    home, were_any = part if isinstance(part, Scene) else draft.get(Scene, part.scene), False
    for scene in scenes_of(draft, draft.get(Quest, home.quest)):
        kept = tuple(each for each in scene.exits if part.id not in (each.to, each.check))
        were_any |= draft.edit(Scene, scene.id, exits=kept) != scene
    return were_any


def move_to(draft: Draft, part: Part, place: int) -> None:
    order = list(_siblings(draft, part))
    if 0 <= place < len(order) and place != order.index(part.id):
        order.remove(part.id)
        order.insert(place, part.id)
        _arrange(draft, part, order)
        draft.report(What.PREP_MOVED, name=part.name)


def move(draft: Draft, part: Part, by: int) -> None:
    move_to(draft, part, _siblings(draft, part).index(part.id) + by)


def move_to_scene(draft: Draft, id: str, scene: str) -> None:
    if (check := draft.get(Prepared, id)).scene != scene:
        _drop_exits(draft, check)
        _arrange(draft, check, without(_siblings(draft, check), id))
        insert(draft, replace(check, scene=scene))
        draft.report(What.PREP_MOVED, name=check.name)


def with_ids(scene: Scene, ids: Mapping[str, str]) -> Scene:
    exits = (
        replace(each, to=each.to and ids.get(each.to, each.to), check=each.check and ids.get(each.check))
        for each in scene.exits
    )
    exits_with_clues = (replace(each, clue=ids.get(each.clue or "", each.clue)) for each in exits)
    return replace(
        scene, exits=tuple(exits_with_clues), clues=tuple(ids.get(each, each) for each in scene.clues)
    )


def check_with_ids(check: Prepared, ids: Mapping[str, str]) -> Prepared:
    outcomes = {
        when: replace(each, clue=ids.get(each.clue or "", each.clue)) for when, each in check.outcomes.items()
    }
    return replace(check, id=ids[check.id], scene=ids[check.scene], outcomes=outcomes)


def _copy(draft: Draft, original: Part, copy: Part, ids: dict[str, str], after: str | None = None) -> None:
    """Copy a part of a quest with all that it holds. `ids` maps the old ids to the new."""
    for which in texts_of(original):
        draft.put_note(copy.id, draft.note(original.id, which), which)
    if isinstance(original, Quest) and isinstance(copy, Quest):
        insert(draft, replace(copy, scenes=()), after)
        ids |= {id: new_id() for id in original.scenes}
        for clue in (each for each in clues_of(draft, original) if each.quest == original.id):
            ids[clue.id] = draft.put(Memo(new_id(), clue.text, draft.now, is_clue=True, quest=copy.id)).id
        for scene in scenes_of(draft, original):
            _copy(draft, scene, replace(scene, id=ids[scene.id], quest=copy.id), ids)
    elif isinstance(original, Scene) and isinstance(copy, Scene):
        ids |= {id: new_id() for id in original.checks}
        insert(draft, replace(with_ids(copy, ids), checks=()), after)
        for check in checks_of(draft, original):
            insert(draft, check_with_ids(check, ids))
    else:
        insert(draft, copy, after)


def duplicate(draft: Draft, part: Part, id: str) -> None:
    part = draft.get(type(part), part.id)
    name = free_name(part.name, [each.name for each in draft.existing(type(part), _siblings(draft, part))])
    _copy(draft, part, replace(part, id=id, name=name), {part.id: id}, part.id)
    draft.report(What.PREP_ADDED, name=name)


def delete(draft: Draft, part: Part) -> None:
    part = draft.get(type(part), part.id)
    had_exits = not isinstance(part, Quest) and _drop_exits(draft, part)
    _arrange(draft, part, without(_siblings(draft, part), part.id))
    quest = quest_of(draft, part)
    cleanup.delete(draft, part)
    release_unused_clues(draft, quest)
    draft.report(What.PREP_DELETED_WITH_EXITS if had_exits else What.PREP_DELETED, name=part.name)
