"""The Fato's notes in the Diario: who knows each, and which are open threads."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from msgspec.structs import replace

from fato_desk.campaign.model import links
from fato_desk.campaign.model.draft import Draft, without
from fato_desk.campaign.model.events import Noted, What
from fato_desk.campaign.model.quest_records import Scene
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.secrets import knowledge
from fato_desk.rules.character import Character, Role
from fato_desk.rules.names import require_length
from fato_desk.rules.refusal import Cause, Refusal


def _named_in(campaign: Campaign, memo: Memo) -> list[str]:
    return [each.id for each in links.in_record(campaign, memo)]


def _checked(campaign: Campaign, memo: Memo, old: Memo | None = None) -> Memo:
    if not (text := memo.text.strip()):
        raise Refusal(Cause.NOTE_EMPTY)
    require_length(len(text))
    memo = replace(memo, text=text, ticks=max(0, min(memo.ticks, memo.clock)))
    if old is None or text != old.text:
        # In a note of an older file, one who has been renamed since is named by nothing but this.
        remembered = without(old.named, *_named_in(campaign, old)) if old else ()
        memo = replace(memo, named=tuple(dict.fromkeys((*_named_in(campaign, memo), *remembered))))
    return replace(memo, known_to=(), learnt={}) if memo.public else memo


def add(draft: Draft, /, text: str, *, known_to: Iterable[str] = (), **fields: Any) -> None:
    new = Memo(new_id(), text, draft.now, draft.live_id, known_to=tuple(known_to), **fields)
    if new.trama and not (draft.live and draft.live.trama == new.trama):
        new = replace(new, giocata=None)
    memo = draft.put(_checked(draft, new))
    people = draft.existing(Character, dict.fromkeys((*memo.named, *memo.known_to)))
    draft.tell(Noted(memo.id, memo.text, tuple(draft.who(each.id) for each in people)))


def edit(draft: Draft, id: str, **fields: object) -> None:
    old = draft.get(Memo, id)
    if (new := _checked(draft, replace(old, **fields), old)) != old:
        knowledge.set_knowers(draft, replace(new, known_to=old.known_to), new.known_to)
        if closed := old.is_thread and not new.is_thread:
            draft.report(What.THREAD_CLOSED, name=new.text)
        else:
            draft.report(What.MEMO_EDITED, name=new.text)
        draft.field = None if closed else f"{list(fields)} of {id}"


def set_clock(draft: Draft, id: str, ticks: int) -> None:
    memo = draft.put(_checked(draft, replace(old := draft.get(Memo, id), ticks=ticks), old))
    draft.report(What.CLOCK_MOVED, name=f"{memo.text} ({memo.ticks}/{memo.clock})")
    draft.field = f"clock of {id}"


def delete(draft: Draft, id: str) -> None:
    draft.remove(memo := draft.get(Memo, id))
    for scene in draft.all(Scene) if memo.is_clue else ():
        exits = tuple(replace(each, clue=None) if each.clue == id else each for each in scene.exits)
        draft.put(replace(scene, exits=exits, clues=without(scene.clues, id)))
    draft.report(What.MEMO_DELETED, name=memo.text)


def newest_first(campaign: Campaign) -> list[Memo]:
    return sorted(campaign.all(Memo), key=lambda each: (each.written, each.id), reverse=True)


def is_due(thread: Memo, today: date) -> bool:
    return (thread.due is not None and thread.due <= today) or 0 < thread.clock == thread.ticks


def open_threads(campaign: Campaign) -> list[Memo]:
    """Those with the nearest date come first, and then the newest."""
    threads = (each for each in campaign.all(Memo) if each.is_thread)
    return sorted(threads, key=lambda each: (each.due or date.max, -each.written.timestamp(), each.id))


def known_to(campaign: Campaign, character: Character) -> list[Memo]:
    if character.role is not Role.PG:
        return []
    return [each for each in newest_first(campaign) if knowledge.knows(each, character.id)]
