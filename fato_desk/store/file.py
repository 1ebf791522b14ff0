"""An open campaign. Its state in memory changes only after the file has."""

import math
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from msgspec.structs import replace

from fato_desk.campaign.draft import Change, Step, apply
from fato_desk.campaign.state import Campaign
from fato_desk.rules.melee import KNOWN_ACTIONS
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.store import backups, codec, database
from fato_desk.store.database import named_failures
from fato_desk.store.journal import Journal, SearchWords

# From each older format to the next. Format 1 is the first.
MIGRATIONS: dict[int, Callable[[sqlite3.Connection], object]] = {}

_TO_UNDO = "FROM steps WHERE undone = 0 ORDER BY id DESC LIMIT 1"
_TO_REDO = "FROM steps WHERE undone = 1 ORDER BY id LIMIT 1"


def create(path: Path) -> None:
    if path.exists():
        raise Refusal(Cause.FILE_EXISTS, file=path.name)
    with database.writing_whole(path) as connection:
        connection.executescript(database.SCHEMA)
        codec.write_changes(
            connection, (Change(type(action), action.id, None, action) for action in KNOWN_ACTIONS)
        )


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    """Keeps every record and event, and starts a new undo history."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version == database.FORMAT:
        return
    if version not in MIGRATIONS:
        raise Refusal(Cause.FILE_DAMAGED, file=path.name, detail=f"format {version}")
    backups.make(path)
    connection.execute("BEGIN IMMEDIATE")
    for older in range(version, database.FORMAT):
        MIGRATIONS[older](connection)
    connection.execute("DELETE FROM steps")
    connection.execute(f"PRAGMA user_version = {database.FORMAT}")
    connection.execute("COMMIT")


class CampaignFile:
    def __init__(self, path: Path, search_words: SearchWords, check_up_to: float = math.inf) -> None:
        """Every page of a file of up to `check_up_to` bytes is checked, which takes time in proportion."""
        self.campaign = Campaign()
        self._check_up_to = check_up_to
        self._search_words = search_words
        self._opened = ExitStack()
        self.move_to(path)

    def move_to(self, path: Path) -> None:
        """Work in that file from now on. If it cannot be opened, stay in this one."""
        path = path.resolve()
        with named_failures(path), ExitStack() as opened:
            database.require_ours(path)
            database.require_writable(path)
            opened.callback(database.WriterLock(path).release)
            connection = opened.enter_context(closing(database.connect(path)))
            connection.execute("PRAGMA synchronous = FULL")
            if path.stat().st_size <= self._check_up_to:
                database.require_sound(connection, path)
            _migrate(connection, path)
            self.campaign.tables = codec.read_campaign(connection).tables
            self.close()
            self.path, self._connection = path, connection
            self.journal = Journal(connection, path, self._search_words)
            self._amendable: Step | None = None
            self._version = self._data_version()
            self._read_undo_and_redo()
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()

    def _data_version(self) -> int:
        return int(self._connection.execute("PRAGMA data_version").fetchone()[0])

    def _told(self, which: str) -> Step | None:
        """A step's entries, without the cost of reading its changes."""
        row = self._connection.execute(f"SELECT first_entry, last_entry, headline {which}").fetchone()
        return Step((), tuple(self.journal.between(row[0], row[1])), row[2]) if row else None

    def _read_undo_and_redo(self) -> None:
        self.to_undo = self._told(_TO_UNDO)
        self.to_redo = self._told(_TO_REDO)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        if not self.path.exists():
            raise Refusal(Cause.FILE_REPLACED, file=self.path.name)
        neighbours = self.to_undo, self.to_redo
        with named_failures(self.path):
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                if self._data_version() != self._version:
                    raise Refusal(Cause.FILE_REPLACED, file=self.path.name)
                yield
                self._read_undo_and_redo()
                self._connection.execute("COMMIT")
            except BaseException:
                self.to_undo, self.to_redo = neighbours
                self._connection.rollback()
                raise

    def commit(self, step: Step) -> Step:
        """Store the step, and return it with its entries' ids."""
        if not step.entries:
            return step
        stored = step
        with self._transaction():
            self._connection.execute("DELETE FROM steps WHERE undone = 1")
            if step.field and self._amendable and self._amendable.field == step.field:
                stored = self._amendable.amended_by(step)
                self._connection.execute(f"DELETE FROM steps WHERE id = (SELECT id {_TO_UNDO})")
                self.journal.erase(self._amendable.entries[0])
            codec.write_changes(self._connection, step.changes)
            entries = tuple(replace(entry, id=self.journal.append(entry)) for entry in stored.entries)
            if entries:
                self._connection.execute(
                    "INSERT INTO steps (changes, first_entry, last_entry, headline) VALUES (?, ?, ?, ?)",
                    (codec.encode_changes(stored.changes), entries[0].id, entries[-1].id, stored.headline),
                )
        apply(self.campaign, step.changes)
        self._amendable = replace(stored, entries=entries) if entries else None
        return replace(step, entries=entries)

    def _travel(self, which: str, *, undone: bool) -> Step | None:
        with self._transaction():
            row = self._connection.execute(
                f"SELECT id, changes, first_entry, last_entry, headline {which}"
            ).fetchone()
            if row is None:
                return None
            id, text, first, last, headline = row
            changes = tuple(change.reversed() if undone else change for change in codec.decode_changes(text))
            codec.write_changes(self._connection, changes)
            self._connection.execute("UPDATE steps SET undone = ? WHERE id = ?", (undone, id))
            self.journal.strike(first, last, undone=undone)
            step = Step(changes, tuple(self.journal.between(first, last)), headline)
        apply(self.campaign, changes)
        self._amendable = None
        return step

    def undo(self) -> Step | None:
        return self._travel(_TO_UNDO, undone=True)

    def redo(self) -> Step | None:
        return self._travel(_TO_REDO, undone=False)

    def save_copy(self, path: Path) -> None:
        """Works on a file that was deleted or moved too, since the connection still holds it."""
        path = path.resolve()
        if path == self.path:
            raise Refusal(Cause.SAME_FILE, file=path.name)
        with named_failures(path), ExitStack() as held:
            if path.exists():
                held.callback(database.WriterLock(path).release)
            with database.writing_whole(path) as copy:
                self._connection.backup(copy)
                # If another program wrote to the file, the window's records are the ones to keep.
                if self._data_version() != self._version:
                    copy.executescript("DELETE FROM records; DELETE FROM steps")
                    tables = self.campaign.tables.items()
                    codec.write_changes(
                        copy,
                        (
                            Change(kind, id, None, each)
                            for kind, table in tables
                            for id, each in table.items()
                        ),
                    )
