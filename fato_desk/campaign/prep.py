"""Preparing quests, their scenes and their Tests. Nothing here touches a giocata."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from fato_desk.campaign.characters import put_note
from fato_desk.campaign.draft import Draft, without
from fato_desk.campaign.events import What
from fato_desk.campaign.quest_records import Cast, Prepared, Quest, Scene
from fato_desk.campaign.records import new_id
from fato_desk.campaign.seating import COPIES_BOUNDS
from fato_desk.campaign.state import Campaign
from fato_desk.campaign.validation import PE_BOUNDS, free_name
from fato_desk.rules.character import Character, Role
from fato_desk.rules.dice import parse_amount
from fato_desk.rules.names import clean_name, matches, one_line
from fato_desk.rules.refusal import Cause, Refusal, require_range

Part = Quest | Scene | Prepared
TEXTS = ("notes", "text")  # a scene's private notes, and its text for the players


def quests(campaign: Campaign) -> list[Quest]:
    return sorted(campaign.all(Quest), key=lambda quest: (quest.number, quest.id))


def scenes_of(campaign: Campaign, quest: Quest) -> list[Scene]:
    return campaign.existing(Scene, quest.scenes)


def checks_of(campaign: Campaign, scene: Scene) -> list[Prepared]:
    return campaign.existing(Prepared, scene.checks)


def cast_of(campaign: Campaign, scene: Scene) -> list[tuple[Character, Cast]]:
    """A deleted PNG drops out of its scenes, and is back in them if that is undone."""
    found = ((campaign.find(Character, cast.png), cast) for cast in scene.cast)
    return [(png, cast) for png, cast in found if png and png.role is Role.PNG]


def text_of(campaign: Campaign, scene: Scene, which: str) -> str:
    return campaign.note(f"{scene.id}:{which}")


def scene_matches(campaign: Campaign, scene: Scene, query: str) -> bool:
    checks = (f"{each.name} {each.on_success} {each.on_failure}" for each in checks_of(campaign, scene))
    texts = (text_of(campaign, scene, which) for which in TEXTS)
    return matches(query, scene.name, *texts, *checks, *(png.name for png, _cast in cast_of(campaign, scene)))


def _hazard(typed: str) -> str:
    """Damage that nobody deals, and so cannot name a characteristic."""
    if not typed.strip():
        return ""
    if (amount := parse_amount(typed)).scores:
        raise Refusal(Cause.NOBODY_STRIKES, text=amount.text)
    return amount.text


def _checked(campaign: Campaign, part: Part) -> Part:
    name = clean_name(part.name)
    if isinstance(part, Quest):
        require_range("pe", part.reward, (0, PE_BOUNDS[1]))
        return replace(part, name=name)
    if isinstance(part, Scene):
        for cast in part.cast:
            require_range("copies", cast.copies, (0, COPIES_BOUNDS[1]))
        return replace(part, name=name, fight_damage=_hazard(part.fight_damage))
    require_range("cd", part.cd, (-campaign.house.cd_typed, campaign.house.cd_typed))
    return replace(
        part,
        name=name,
        characteristic=part.task.characteristic if part.task else part.characteristic,
        damage=_hazard(part.damage),
        on_success=one_line(part.on_success),
        on_failure=one_line(part.on_failure),
    )


def _siblings(campaign: Campaign, part: Part) -> tuple[str, ...]:
    if isinstance(part, Quest):
        return tuple(quest.id for quest in quests(campaign))
    return (
        campaign.get(Quest, part.quest).scenes
        if isinstance(part, Scene)
        else campaign.get(Scene, part.scene).checks
    )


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
    draft.put(_checked(draft, part))
    _arrange(draft, part, order)


def add(draft: Draft, part: Part, after: str | None = None) -> None:
    insert(draft, part, after)
    draft.report(What.PREP_ADDED, name=draft.get(type(part), part.id).name)


def edit(draft: Draft, part: Part, **fields: Any) -> None:
    old = draft.get(type(part), part.id)
    if (new := _checked(draft, replace(old, **fields))) != old:
        draft.put(new)
        draft.report(What.PREP_EDITED, name=new.name)
        draft.field = f"{list(fields)} of {part.id}"


def write(draft: Draft, scene: Scene, which: str, text: str) -> None:
    if text != text_of(draft, scene, which):
        put_note(draft, f"{scene.id}:{which}", text)
        draft.report(What.PREP_EDITED, name=draft.get(Scene, scene.id).name)
        draft.field = f"{which} of {scene.id}"


def set_cast(draft: Draft, scene: Scene, png: str, cast: Cast | None) -> None:
    """Put that PNG in the scene, change its line, or with none take it out."""
    lines = {each.png: each for each in draft.get(Scene, scene.id).cast} | {png: cast}
    edit(draft, scene, cast=tuple(filter(None, lines.values())))
    draft.field = f"{png} in {scene.id}" if cast else None


def move(draft: Draft, part: Part, by: int) -> None:
    order = list(_siblings(draft, part))
    if 0 <= (place := order.index(part.id) + by) < len(order):
        order.remove(part.id)
        order.insert(place, part.id)
        _arrange(draft, part, order)
        draft.report(What.PREP_MOVED, name=part.name)


def _copy(draft: Draft, original: Part, copy: Part, after: str | None = None) -> None:
    if isinstance(original, Quest) and isinstance(copy, Quest):
        insert(draft, replace(copy, scenes=()), after)
        for scene in scenes_of(draft, original):
            _copy(draft, scene, replace(scene, id=new_id(), quest=copy.id))
    elif isinstance(original, Scene) and isinstance(copy, Scene):
        insert(draft, replace(copy, checks=()), after)
        for which in TEXTS:
            put_note(draft, f"{copy.id}:{which}", text_of(draft, original, which))
        for check in checks_of(draft, original):
            insert(draft, replace(check, id=new_id(), scene=copy.id))
    else:
        insert(draft, copy, after)


def duplicate(draft: Draft, part: Part, id: str) -> None:
    part = draft.get(type(part), part.id)
    name = free_name(part.name, [each.name for each in draft.existing(type(part), _siblings(draft, part))])
    _copy(draft, part, replace(part, id=id, name=name), part.id)
    draft.report(What.PREP_ADDED, name=name)


def _erase(draft: Draft, part: Part) -> None:
    if isinstance(part, Quest):
        for scene in scenes_of(draft, part):
            _erase(draft, scene)
    elif isinstance(part, Scene):
        for check in checks_of(draft, part):
            draft.remove(check)
        for which in TEXTS:
            put_note(draft, f"{part.id}:{which}", "")
    draft.remove(part)


def delete(draft: Draft, part: Part) -> None:
    part = draft.get(type(part), part.id)
    _arrange(draft, part, without(_siblings(draft, part), part.id))
    _erase(draft, part)
    draft.report(What.PREP_DELETED, name=part.name)
