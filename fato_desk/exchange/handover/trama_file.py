"""Writing and reading the `.fatotrama` file."""

import zlib
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct

from fato_desk import formats
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import Entry, What
from fato_desk.campaign.model.records import KIND_NAMES, KINDS, Record, new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Handover, Trama
from fato_desk.campaign.story.trame import StorySoFar
from fato_desk.campaign.table import giocate
from fato_desk.exchange.files import require_size, to_text
from fato_desk.exchange.handover import contents
from fato_desk.formats.decoding import UNREADABLE, refusal_for, require_known_format
from fato_desk.formats.upgrades import upgrade_event, upgrade_record
from fato_desk.rules.character import Character, Role
from fato_desk.rules.refusal import Cause

SUFFIX = ".fatotrama"
Json = dict[str, Any]
Records = dict[str, Json]  # by "kind/id"

_TEXTS = frozenset(
    (
        "name",
        "text",
        "label",
        "note",
        "tags",
        "other_names",
        "player",
        "cover",
        "shared",
        "story",
        "reason",
        "fato",
        "teacher",
    )
)
# By kind, the fields that each campaign works out for itself, or that are compared PG by PG.
_LEFT_OUT = {
    "memo": ("known_to", "learnt", "named"),
    "cover": ("known_to", "learnt"),
    "pe": ("number",),
    "quest": ("number",),
}
_NEVER_SENT = (
    "house",
    "handover",
    "post_draft",
    "chat_post",
    "chat_name",
    "disclosure",
    "withheld",
    "item",
    "effect",
)


class _TramaHeader(Struct):
    fato_desk_trama: int


class TramaFile(_TramaHeader, forbid_unknown_fields=True):
    id: str  # of this handover
    made: datetime
    trama: str
    earlier: list[str]
    records: Records
    journal: list[Json] = []
    balances: dict[str, int] = {}  # each PG's PE, of which only this trama's lines travel
    disputed: dict[
        str, tuple[str, ...]
    ] = {}  # where the sender kept their own, so that the receiver is asked too


def key_of(record: Record) -> str:
    return f"{KIND_NAMES[type(record)]}/{record.id}"


def as_json(value: object) -> Json:
    return msgspec.json.decode(msgspec.json.encode(value), type=dict)


def as_record(key: str, body: Json) -> Record:
    return msgspec.convert(body, KINDS[key.partition("/")[0]])


def with_ids(value: Any, ids: Mapping[str, str]) -> Any:
    """Return the JSON with those ids replaced, wherever they stand. Users' text is left alone."""
    if isinstance(value, str):
        return ":".join(ids.get(each, each) for each in value.split(":"))
    if isinstance(value, dict):
        return {
            ids.get(key, key): each if key in _TEXTS else with_ids(each, ids) for key, each in value.items()
        }
    return [with_ids(each, ids) for each in value] if isinstance(value, list) else value


def records_with_ids(records: Records, ids: Mapping[str, str]) -> Records:
    renamed = ((key.partition("/")[0], with_ids(body, ids)) for key, body in records.items()) if ids else None
    return {f"{kind}/{body['id']}": body for kind, body in renamed} if renamed else records


def key_with_ids(key: str, ids: Mapping[str, str]) -> str:
    kind, _slash, id = key.partition("/")
    return f"{kind}/{with_ids(id, ids)}"


def fields_of(key: str, body: Json) -> Json:
    """These are the parts of a record that two Fati may change apart. Each PG who knows a fact is one."""
    apart = _LEFT_OUT.get(key.partition("/")[0], ())
    fields = {name: value for name, value in body.items() if name not in apart}
    return fields | {f"knows {pg}": body.get("learnt", {}).get(pg, {}) for pg in body.get("known_to", ())}


def checksum(value: object) -> int:
    return zlib.crc32(msgspec.json.encode(value, order="sorted"))


def prints_of(records: Records) -> dict[str, dict[str, int]]:
    return {
        key: {name: checksum(value) for name, value in fields_of(key, body).items()}
        for key, body in records.items()
    }


def handovers_of(campaign: Campaign, trama: str) -> list[Handover]:
    return sorted(
        (each for each in campaign.all(Handover) if each.trama == trama),
        key=lambda each: (each.made, each.id),
    )


def own_ids(campaign: Campaign, trama: str) -> dict[str, str]:
    return {theirs: own for each in handovers_of(campaign, trama) for theirs, own in each.own_ids.items()}


def taken_into_account(campaign: Campaign, trama: str) -> list[str]:
    return list(
        dict.fromkeys(id for each in handovers_of(campaign, trama) for id in (*each.earlier, each.id))
    )


def _last_kept(campaign: Campaign, trama: str) -> dict[str, tuple[str, ...]]:
    return next((each.kept for each in reversed(handovers_of(campaign, trama)) if each.kept is not None), {})


def send(draft: Draft, id: str, entries_of: Callable[[str], Iterable[Entry]]) -> bytes:
    """Return the file, and remember what it holds. A giocata of the trama that is under way is paused."""
    trama = draft.get(Trama, id)
    if draft.live and draft.live.trama == id:
        giocate.pause(draft)
    story = StorySoFar(draft, trama)
    travelling = contents.records_of(story)
    records, shared = (
        {key_of(each): as_json(each) for each in travelling},
        {own: theirs for theirs, own in own_ids(draft, id).items()},
    )
    entries = contents.entries_of(story, (entry for each in story.giocate for entry in entries_of(each.id)))
    pgs = (each.id for each in travelling if isinstance(each, Character) and each.role is Role.PG)
    document = TramaFile(
        formats.FORMAT,
        new_id(),
        draft.now,
        id,
        taken_into_account(draft, id),
        records_with_ids(records, shared),
        [with_ids(as_json(each), shared) for each in entries],
        {shared.get(each, each): draft.balance(each) for each in pgs},
        {key_with_ids(key, shared): fields for key, fields in _last_kept(draft, id).items()},
    )
    require_size(len(data := msgspec.json.encode(document)), trama.name)
    draft.put(Handover(document.id, id, draft.now, prints=prints_of(records)))
    draft.report(What.TRAMA_SENT, name=trama.name, headline=True)
    return data


def _upgrade_and_check(document: TramaFile, version: int) -> None:
    """Every record is written anew, so that equal ones have equal JSON."""
    for key, body in document.records.items():
        if (kind := key.partition("/")[0]) not in KINDS:
            raise msgspec.ValidationError(f"unknown record: {kind}")
        record = as_record(key, upgrade_record(kind, body, version))
        if key_of(record) != key or kind in _NEVER_SENT:
            raise msgspec.ValidationError(f"out of place: {key[:60]}")
        document.records[key] = as_json(record)
    for place, body in enumerate(document.journal):
        entry = msgspec.convert(body | {"event": upgrade_event(body.get("event", {}), version)}, Entry)
        if not isinstance(entry.event, contents.TOLD) or f"giocata/{entry.giocata}" not in document.records:
            raise msgspec.ValidationError(f"out of place: entry {place}")
        document.journal[place] = as_json(entry)
    is_under_way = any(
        key.startswith("giocata/") and "status" not in body for key, body in document.records.items()
    )
    if f"trama/{document.trama}" not in document.records or is_under_way or document.made.tzinfo is None:
        raise msgspec.ValidationError("no trama at rest")


def read(data: bytes, name: str) -> TramaFile:
    text = to_text(data, name)
    try:
        version = msgspec.json.decode(text, type=_TramaHeader).fato_desk_trama
        require_known_format(version, name, Cause.NOT_A_TRAMA)
        _upgrade_and_check(document := msgspec.json.decode(text, type=TramaFile), version)
    except UNREADABLE as error:
        raise refusal_for(error, name, Cause.NOT_A_TRAMA) from error
    return document
