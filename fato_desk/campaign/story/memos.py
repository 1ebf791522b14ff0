"""The Fato's notes in the Diario: who knows each, and which are open threads."""

from collections.abc import Iterable

from msgspec.structs import replace

from fato_desk.campaign.model import mentions
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import Noted, What
from fato_desk.campaign.model.records import Memo, new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.rules.character import Character, Role
from fato_desk.rules.names import require_length
from fato_desk.rules.refusal import Cause, Refusal


def _checked(campaign: Campaign, memo: Memo, old_text: str = "") -> Memo:
    if not (text := memo.text.strip()):
        raise Refusal(Cause.NOTE_EMPTY)
    require_length(len(text))
    found = (each.character for each in mentions.in_text(campaign, text, memo.giocata))
    named = memo.named if text == old_text else tuple(dict.fromkeys(found))
    return replace(memo, text=text, named=named, known_to=() if memo.public else memo.known_to)


def add(
    draft: Draft, text: str, *, public: bool = False, known_to: Iterable[str] = (), is_thread: bool = False
) -> None:
    memo = draft.put(
        _checked(draft, Memo(new_id(), text, draft.now, draft.live_id, public, tuple(known_to), is_thread))
    )
    people = draft.existing(Character, dict.fromkeys((*memo.named, *memo.known_to)))
    draft.tell(Noted(memo.id, memo.text, tuple(draft.who(each.id) for each in people)))


def edit(draft: Draft, id: str, **fields: object) -> None:
    old = draft.get(Memo, id)
    if (new := _checked(draft, replace(old, **fields), old.text)) != old:
        draft.put(new)
        if closed := old.is_thread and not new.is_thread:
            draft.report(What.THREAD_CLOSED, name=new.text)
        else:
            draft.report(What.MEMO_EDITED, name=new.text)
        draft.field = None if closed else f"{list(fields)} of {id}"


def delete(draft: Draft, id: str) -> None:
    draft.remove(memo := draft.get(Memo, id))
    draft.report(What.MEMO_DELETED, name=memo.text)


def newest_first(campaign: Campaign) -> list[Memo]:
    return sorted(campaign.all(Memo), key=lambda each: (each.written, each.id), reverse=True)


def open_threads(campaign: Campaign) -> list[Memo]:
    return [each for each in newest_first(campaign) if each.is_thread]


def naming(campaign: Campaign, character: Character) -> list[Memo]:
    """Return the memos that name the character, including those written before it had a sheet."""
    name = [(character.id, character.name)]
    return [
        each
        for each in newest_first(campaign)
        if character.id in each.named
        or (character.copy_in in (None, each.giocata) and mentions.find(each.text, name))
    ]


def known_to(campaign: Campaign, character: Character) -> list[Memo]:
    if character.role is not Role.PG:
        return []
    return [each for each in newest_first(campaign) if each.public or character.id in each.known_to]
