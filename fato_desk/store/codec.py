"""Records and changes as JSON, to and from their table."""

import sqlite3
from collections.abc import Iterable

import msgspec

from fato_desk.campaign.draft import Change
from fato_desk.campaign.records import KIND_NAMES, KINDS, Record
from fato_desk.campaign.state import Campaign

_DECODERS = {name: msgspec.json.Decoder(kind) for name, kind in KINDS.items()}
_CHANGES = msgspec.json.Decoder(list[tuple[str, str, msgspec.Raw, msgspec.Raw]])


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decode_record(kind: str, body: str | bytes) -> Record:
    if kind not in _DECODERS or not isinstance(body, str | bytes):
        raise msgspec.ValidationError(f"unknown record: {kind}")
    return _DECODERS[kind].decode(body)


def encode_changes(changes: Iterable[Change]) -> str:
    return encode([(KIND_NAMES[change.kind], change.id, change.before, change.after) for change in changes])


def decode_changes(text: str) -> tuple[Change, ...]:
    changes = []
    for kind, id, *sides in _CHANGES.decode(text):
        before, after = (
            None if bytes(side) == b"null" else decode_record(kind, bytes(side)) for side in sides
        )
        changes.append(Change(KINDS[kind], id, before, after))
    return tuple(changes)


def write_changes(connection: sqlite3.Connection, changes: Iterable[Change]) -> None:
    for change in changes:
        key = (KIND_NAMES[change.kind], change.id)
        if change.after is None:
            connection.execute("DELETE FROM records WHERE kind = ? AND id = ?", key)
        else:
            connection.execute(
                "INSERT OR REPLACE INTO records VALUES (?, ?, ?)", (*key, encode(change.after))
            )


def read_campaign(connection: sqlite3.Connection) -> Campaign:
    rows = connection.execute("SELECT kind, body FROM records").fetchall()
    return Campaign(decode_record(kind, body) for kind, body in rows)
