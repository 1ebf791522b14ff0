"""Rebuild a whole campaign from memory, and from whatever is left of its file and its backups."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from fato_desk import formats
from fato_desk.campaign.model.events import Entry
from fato_desk.campaign.model.state import Campaign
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


class LeftOut(NamedTuple):
    entries: int = 0
    steps: int = 0


_LAST_STEP = "SELECT id, first_entry, last_entry FROM steps WHERE id <= ? ORDER BY id DESC LIMIT 1"


class RecentWrites:
    """These entries and steps were written since the file was opened, so no backup may have them yet."""

    def __init__(self, connection: sqlite3.Connection, journal: Journal) -> None:
        self.entries: dict[int, Entry] = {}
        self.steps: dict[int, StepRow] = {}
        self.last_older = journal.last_id()
        self._landmark = [each.time for each in journal.between(self.last_older, self.last_older)]
        query = "SELECT id, first_entry, last_entry FROM steps WHERE undone = 0 ORDER BY id DESC LIMIT 1"
        self.step_at_opening: tuple[int, ...] = connection.execute(query).fetchone() or (0,)
        self.last_older_step = self.step_at_opening[0]

    def drop_step(self, id: int) -> None:
        self.steps.pop(id, None)
        self.last_older_step = min(self.last_older_step, id - 1)

    def rules_out(self, journal: Journal) -> bool:
        """Say whether that journal is plainly not the one that was opened."""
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


def _steps_in(source: sqlite3.Connection, path: Path, recent: RecentWrites) -> list[StepRow]:
    """Return the steps from before the file was opened, newest first, if `source` has the same history."""
    with suppress(sqlite3.Error):
        is_ours = source.execute(_LAST_STEP, recent.step_at_opening[:1]).fetchone() == recent.step_at_opening
        if (
            is_ours
            and database.format_of(source) == formats.FORMAT
            and not recent.rules_out(Journal(source, path, str))
        ):
            query = "SELECT * FROM steps WHERE id <= ? ORDER BY id DESC"
            return [
                StepRow(*row)._replace(undone=False)
                for row in source.execute(query, (recent.last_older_step,))
            ]
    return []


def _older_steps(source: sqlite3.Connection, path: Path, recent: RecentWrites) -> list[StepRow]:
    if backup := backups.newest_sound(path):
        with closing(database.connect(backup.path, "ro")) as kept:
            if steps := _steps_in(kept, backup.path, recent):
                return steps
    return _steps_in(source, path, recent)


def _is_whole(step: StepRow, entries: dict[int, Entry]) -> bool:
    try:
        codec.decode_changes(step.changes)
    except (ValueError, Refusal):
        return False
    return all(
        id in entries and not entries[id].undone for id in range(step.first_entry, step.last_entry + 1)
    )


def write(
    target: Path,
    campaign: Campaign,
    recent: RecentWrites,
    source: sqlite3.Connection,
    path: Path,
    search_words: SearchWords,
) -> LeftOut:
    """Write every record, and as much of the journal and of the undo history as can be read."""
    entries = dict(recent.entries)
    for entry in _older_entries(source, path, recent):
        entries.setdefault(entry.id, entry)
    older = (each for each in _older_steps(source, path, recent) if each.id not in recent.steps)
    steps = {each.id: each for each in takewhile(lambda each: _is_whole(each, entries), older)} | recent.steps
    with database.writing_whole(target) as copy:
        database.lay_out(copy)
        codec.write_records(copy, campaign.records())
        copy.executemany("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", steps.values())
        journal = Journal(copy, target, search_words)
        for id in sorted(entries):
            journal.append(entries[id], keep_id=True)
    # Both are numbered from 1, with no gaps.
    return LeftOut(
        max(recent.last_older, *entries, 0) - len(entries),
        max(recent.last_older_step, *steps, 0) - len(steps),
    )
