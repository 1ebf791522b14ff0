"""Reading a campaign without being its writer, and the whole of it as JSON."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from fato_desk.campaign.draft import Change
from fato_desk.campaign.events import Entry
from fato_desk.campaign.records import KINDS, Quest, Scene, Status
from fato_desk.campaign.state import Campaign
from fato_desk.rules.character import Character
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.store import codec, database
from fato_desk.store.journal import Journal, SearchWords


@contextmanager
def looking_at(path: Path) -> Iterator[tuple[Campaign, Journal]]:
    """One consistent view, even while another process writes. It takes no lock of ours."""
    path = path.resolve()
    with database.named_failures(path):
        database.require_ours(path)
        with closing(database.connect(path, "rw" if os.access(path, os.W_OK) else "ro")) as connection:
            connection.execute("BEGIN")
            yield codec.read_campaign(connection), Journal(connection, path, str)


def as_json(campaign: Campaign, entries: Sequence[Entry], sentence: Callable[[Entry], str]) -> bytes:
    document = {
        "fato_desk_campaign": database.FORMAT,
        "records": {
            name: sorted(campaign.all(kind), key=lambda each: each.id) for name, kind in KINDS.items()
        },
        "journal": [{"text": sentence(entry), **msgspec.structs.asdict(entry)} for entry in entries],
    }
    return msgspec.json.format(msgspec.json.encode(document))


class _Document(msgspec.Struct):
    fato_desk_campaign: int
    records: dict[str, list[msgspec.Raw]] = {}
    journal: list[msgspec.Raw] = []


def _hangs_together(campaign: Campaign) -> bool:
    seats = [each.seats for each in campaign.giocate(Status.LIVE, Status.PAUSED)]
    return (
        len(campaign.giocate(Status.LIVE)) <= 1
        and all(len(campaign.existing(Character, set(each))) == len(each) for each in seats)
        and all(campaign.find(Quest, scene.quest) for scene in campaign.all(Scene))
    )


def from_json(text: str, name: str, path: Path, search_words: SearchWords) -> None:
    """Into a new file, which starts a new undo history."""
    if path.exists():
        raise Refusal(Cause.FILE_EXISTS, file=path.name)
    try:
        document = msgspec.json.decode(text, type=_Document)
        if document.fato_desk_campaign > database.FORMAT:
            raise Refusal(
                Cause.FILE_NEWER, file=name, version=document.fato_desk_campaign, known=database.FORMAT
            )
        records = [
            codec.decode_record(kind, bytes(body))
            for kind, bodies in document.records.items()
            for body in bodies
        ]
        entries = [msgspec.json.decode(each, type=Entry) for each in document.journal]
        if not _hangs_together(Campaign(records)) or len({entry.id for entry in entries}) < len(entries):
            raise msgspec.ValidationError("records that refer to nothing")
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(Cause.NOT_A_CAMPAIGN_EXPORT, file=name, detail=str(error)) from error
    with database.writing_whole(path) as connection:
        connection.executescript(database.SCHEMA)
        codec.write_changes(connection, (Change(type(each), each.id, None, each) for each in records))
        journal = Journal(connection, path, search_words)
        for entry in entries:
            journal.append(entry, keep_id=True)
