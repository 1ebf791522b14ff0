"""Creating, editing and deleting trame, places and factions."""

from typing import Any, TypeVar

from msgspec.structs import replace

from fato_desk.campaign.model import cleanup, links
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Faction, Place, Trama
from fato_desk.campaign.model.validation import checked_names, require_free_name
from fato_desk.rules.character import Character
from fato_desk.rules.names import clean_name, fold, one_line, split_list
from fato_desk.rules.refusal import Cause, Refusal

Topic = Trama | Place | Faction
T = TypeVar("T", Place, Faction)


def find(campaign: Campaign, id: str | None) -> Topic | None:
    return campaign.find(Trama, id) or campaign.find(Place, id) or campaign.find(Faction, id)


def get(campaign: Campaign, id: str) -> Topic:
    if (topic := find(campaign, id)) is None:
        raise Refusal(Cause.GONE)
    return topic


def _checked(campaign: Campaign, topic: Topic) -> Topic:
    topic = replace(topic, name=clean_name(topic.name))
    is_renamed = (old := find(campaign, topic.id)) is None or old.name != topic.name
    kinds: tuple[Any, ...] = (
        (Place, Faction) if is_renamed and not isinstance(topic, Trama) else (type(topic),)
    )
    require_free_name(
        topic.name, topic.id, [each for kind in kinds for each in campaign.all(kind)]
    )  # or neither would link
    return topic if isinstance(topic, Trama) else replace(topic, other_names=checked_names(topic.other_names))


def add(draft: Draft, topic: Topic) -> None:
    draft.report(What.STORY_ADDED, name=draft.put(_checked(draft, topic)).name)


def called(campaign: Campaign, kind: type[T], name: str) -> T | None:
    every, wanted = campaign.all(kind), fold(one_line(name))
    by_other_name = (each for each in every if wanted in split_list(fold(each.other_names)))
    return next((each for each in every if fold(each.name) == wanted), None) or next(by_other_name, None)


def named(draft: Draft, kind: type[T], typed: str) -> str | None:
    """Return the id of the place or faction of that name, which is created if it is new."""
    if not typed.strip():
        return None
    return (called(draft, kind, typed) or draft.put(kind(new_id(), clean_name(typed)))).id


def edit(draft: Draft, id: str, field: str, value: Any) -> None:
    old = get(draft, id)
    if field == "text":
        is_changed = value != draft.note(id)
        draft.put_note(id, value)
    elif is_changed := (new := _checked(draft, replace(old, **{field: value}))) != old:
        if not isinstance(old, Trama):
            links.keep_through_renaming(draft, id, old.name, new.name)
        draft.put(new)
    if is_changed:
        draft.report(
            What.TRAMA_ENDED if field == "ended" and value else What.STORY_EDITED, name=get(draft, id).name
        )
        draft.field = None if field == "ended" else f"{field} of {id}"


def delete(draft: Draft, id: str) -> None:
    """Its giocate, quests and notes stay, and are filed under it again if this is undone."""
    cleanup.delete(draft, topic := get(draft, id))
    draft.report(What.STORY_DELETED, name=topic.name)


def members(campaign: Campaign, faction: str) -> list[Character]:
    return [each for each in campaign.roster() if faction in each.factions]
