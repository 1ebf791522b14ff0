"""Bringing an older .fato file up to date, whole or not at all."""

import sqlite3
from pathlib import Path

import msgspec

from fato_desk import formats
from fato_desk.formats.upgrades import HistoryUpgrade, JsonChange
from fato_desk.store import backups, codec, database
from fato_desk.store.journal import Journal

_AT_ONCE = 2000  # entries
_CHANGES = msgspec.json.Decoder(list[JsonChange])


def _upgrade_history(connection: sqlite3.Connection, version: int) -> None:
    records = codec.read_json(connection)
    for undone, order in ((False, "DESC"), (True, "ASC")):
        history = HistoryUpgrade(records, version, back=not undone)
        query = f"SELECT id, CAST(changes AS TEXT) FROM steps WHERE undone = ? ORDER BY id {order}"
        for id, old in connection.execute(query, (undone,)).fetchall():
            new = codec.encode(history.step(_CHANGES.decode(old)))
            codec.decode_changes(new)
            if new != old:
                connection.execute("UPDATE steps SET changes = ? WHERE id = ?", (new, id))


def migrate(connection: sqlite3.Connection, path: Path) -> None:
    """Upgrade the file. Everything is decoded before it is written, so an unreadable file stays as it was."""
    if (version := database.format_of(connection)) == formats.FORMAT:
        return
    campaign = codec.read_campaign(connection, version)
    backups.keep(path, backups.Kind.BEFORE_UPGRADE, lambda copy: backups.copy_checked(path, copy))
    connection.execute("BEGIN IMMEDIATE")
    try:
        _upgrade_history(connection, version)
        connection.execute("DELETE FROM records")
        codec.write_records(connection, campaign.records())
        journal = Journal(connection, path, str, version)
        for first in range(0, journal.last_id() + 1, _AT_ONCE):
            for entry in journal.between(first, first + _AT_ONCE - 1):
                journal.rewrite(entry)
        connection.execute(f"PRAGMA user_version = {formats.FORMAT}")
        connection.execute("COMMIT")
    except BaseException:
        connection.rollback()
        raise
