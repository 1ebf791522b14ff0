"""A whole campaign as JSON, and back. Its keys are public: none ever goes or changes its meaning."""

from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from fato_desk import formats
from fato_desk.campaign.model.events import Entry
from fato_desk.campaign.model.quest_records import Prepared, Quest, Scene, When
from fato_desk.campaign.model.records import KINDS, Disguise, Record, Status
from fato_desk.campaign.model.state import Campaign
from fato_desk.formats.decoding import UNREADABLE, refusal_for, require_known_format
from fato_desk.formats.to_format_2 import MOVED_TO_UPSHOTS
from fato_desk.formats.upgrades import Json, upgrade_event
from fato_desk.rules.character import Character
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.store import codec, database
from fato_desk.store.journal import Journal, SearchWords

# By kind: keys that the export works out from other records, and the format since which it has.
_WORKED_OUT = {"character": {"hidden": 2}, "prepared": dict.fromkeys(MOVED_TO_UPSHOTS, 2)}


class _Header(msgspec.Struct):
    fato_desk_campaign: int


class _Document(_Header, forbid_unknown_fields=True):
    records: dict[str, list[Json]] = {}
    journal: list[Json] = []


def _hidden(campaign: Campaign) -> set[str]:
    """Return who is hidden: at the table for those who sit there, and in any giocata for the rest."""
    live = campaign.live
    return {
        each.character
        for each in campaign.all(Disguise)
        if each.hidden and (not live or each.giocata == live.id or each.character not in live.seats)
    }


def as_json(campaign: Campaign, entries: Sequence[Entry], sentence: Callable[[Entry], str]) -> bytes:
    hidden = _hidden(campaign)

    def exported(record: Record) -> object:
        if isinstance(record, Prepared):
            parts = {key: getattr(record.outcome(When(a)), b) for key, (a, b) in MOVED_TO_UPSHOTS.items()}
            return msgspec.to_builtins(record) | {key: text for key, text in parts.items() if text}
        is_hidden = isinstance(record, Character) and record.id in hidden
        return msgspec.to_builtins(record) | {"hidden": True} if is_hidden else record

    document = {
        "fato_desk_campaign": formats.FORMAT,
        "records": {
            name: [exported(each) for each in sorted(campaign.all(kind), key=lambda each: each.id)]
            for name, kind in KINDS.items()
        },
        "journal": [{"text": sentence(entry), **msgspec.structs.asdict(entry)} for entry in entries],
    }
    return msgspec.json.format(msgspec.json.encode(document))


def _hangs_together(campaign: Campaign) -> bool:
    seats = [each.seats for each in campaign.giocate(Status.LIVE, Status.PAUSED)]
    return (
        len(campaign.giocate(Status.LIVE)) <= 1
        and all(len(campaign.existing(Character, set(each))) == len(each) for each in seats)
        and all(campaign.find(Quest, scene.quest) for scene in campaign.all(Scene))
    )


def _as_stored(kind: str, body: Json, version: int) -> Json:
    worked_out = [key for key, since in _WORKED_OUT.get(kind, {}).items() if version >= since]
    return {key: value for key, value in body.items() if key not in worked_out}


def _entry(body: Json, version: int) -> Entry:
    stored = {key: value for key, value in body.items() if key != "text"}
    return msgspec.convert(stored | {"event": upgrade_event(body.get("event", {}), version)}, Entry)


def _read(text: str, name: str) -> tuple[Campaign, list[Entry]]:
    version = msgspec.json.decode(text, type=_Header).fato_desk_campaign
    require_known_format(version, name, Cause.NOT_A_CAMPAIGN_EXPORT)
    document = msgspec.json.decode(text, type=_Document)
    records = {
        (kind, str(body.get("id"))): _as_stored(kind, body, version)
        for kind, bodies in document.records.items()
        for body in bodies
    }
    campaign, entries = (
        codec.campaign_of(records, version),
        [_entry(each, version) for each in document.journal],
    )
    if not _hangs_together(campaign) or len({entry.id for entry in entries}) < len(entries):
        raise msgspec.ValidationError("records that refer to nothing")
    return campaign, entries


def from_json(text: str, name: str, path: Path, search_words: SearchWords) -> None:
    """Import an export into a new file, which starts a new undo history."""
    if path.exists():
        raise Refusal(Cause.FILE_EXISTS, file=path.name)
    try:
        campaign, entries = _read(text, name)
    except UNREADABLE as error:
        raise refusal_for(error, name, Cause.NOT_A_CAMPAIGN_EXPORT) from error
    with database.writing_whole(path) as connection:
        database.lay_out(connection)
        codec.write_records(connection, campaign.records())
        journal = Journal(connection, path, search_words)
        for entry in entries:
            journal.append(entry, keep_id=True)
