"""Records and changes as JSON, to and from their table."""

import sqlite3
from collections.abc import Iterable

import msgspec

from fato_desk import formats
from fato_desk.campaign.model.draft import Change
from fato_desk.campaign.model.records import KIND_NAMES, KINDS, Record
from fato_desk.campaign.model.state import Campaign
from fato_desk.formats.upgrades import Records, upgrade_records

_CHANGES = msgspec.json.Decoder(list[tuple[str, str, msgspec.Raw, msgspec.Raw]])


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decode_record(kind: str, body: str | bytes) -> Record:
    if not isinstance(body, str | bytes):
        raise msgspec.ValidationError(f"not a record: {kind}")
    if kind not in KINDS:
        raise msgspec.ValidationError(f"unknown record: {kind}")
    return msgspec.json.decode(body, type=KINDS[kind])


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


def write_records(connection: sqlite3.Connection, records: Iterable[Record]) -> None:
    write_changes(connection, (Change(type(each), each.id, None, each) for each in records))


def read_json(connection: sqlite3.Connection) -> Records:
    rows = connection.execute("SELECT kind, id, CAST(body AS TEXT) FROM records").fetchall()
    return {(kind, id): msgspec.json.decode(body, type=dict) for kind, id, body in rows}


def campaign_of(records: Records, version: int) -> Campaign:
    upgraded = upgrade_records(records, version).items()
    return Campaign(decode_record(kind, encode(body)) for (kind, _id), body in upgraded)


def read_campaign(connection: sqlite3.Connection, version: int | None = None) -> Campaign:
    if version and version != formats.FORMAT:
        return campaign_of(read_json(connection), version)
    rows = connection.execute("SELECT kind, body FROM records").fetchall()
    return Campaign(decode_record(kind, body) for kind, body in rows)
