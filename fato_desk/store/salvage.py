"""A whole campaign out of memory, and out of whatever is left of its file and its backups."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fato_desk.campaign.events import Entry
from fato_desk.campaign.state import Campaign
from fato_desk.rules.refusal import Refusal
from fato_desk.store import backups, codec, database, reading
from fato_desk.store.journal import Journal, SearchWords


class StepRow(NamedTuple):
    id: int
    changes: str
    undone: bool
    first_entry: int
    last_entry: int
    headline: int


class RecentWrites:
    """The entries and steps written since the file was opened, which no backup may have yet."""

    def __init__(self, journal: Journal) -> None:
        self.entries: dict[int, Entry] = {}
        self.steps: dict[int, StepRow] = {}
        self.last_older = journal.last_id()
        self._landmark = [each.time for each in journal.between(self.last_older, self.last_older)]

    def rules_out(self, journal: Journal) -> bool:
        """Whether that journal is plainly not the one that was opened."""
        try:
            return [each.time for each in journal.between(self.last_older, self.last_older)] != self._landmark
        except Refusal:
            return False


def _older_entries(source: sqlite3.Connection, path: Path, recent: RecentWrites) -> Iterator[Entry]:
    with suppress(sqlite3.Error):
        source.execute("PRAGMA writable_schema = ON")  # or SQLite reads nothing of a file that was cut short
    if not recent.rules_out(journal := Journal(source, path, str)):
        yield from journal.readable(1, recent.last_older)
    if backup := backups.newest_sound(path):
        with suppress(Refusal), reading.looking_at(backup.path) as (_campaign, kept):
            yield from kept.between(1, recent.last_older)


def write(
    target: Path,
    campaign: Campaign,
    recent: RecentWrites,
    source: sqlite3.Connection,
    path: Path,
    search_words: SearchWords,
) -> None:
    """Every record, as much journal as can be read, and the undo history since the opening."""
    entries = dict(recent.entries)
    for entry in _older_entries(source, path, recent):
        entries.setdefault(entry.id, entry)
    with database.writing_whole(target) as copy:
        database.lay_out(copy)
        codec.write_records(copy, campaign.records())
        copy.executemany("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", recent.steps.values())
        journal = Journal(copy, target, search_words)
        for id in sorted(entries):
            journal.append(entries[id], keep_id=True)
