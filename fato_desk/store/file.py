"""An open campaign. Its state in memory changes only after the file has."""

import math
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from msgspec.structs import replace

from fato_desk import formats
from fato_desk.campaign.model.draft import Step, apply
from fato_desk.campaign.model.events import Entry
from fato_desk.campaign.model.records import PostDraft
from fato_desk.campaign.model.state import Campaign
from fato_desk.rules.melee import KNOWN_ACTIONS
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.store import backups, codec, database, salvage
from fato_desk.store.backups import Backup
from fato_desk.store.database import named_failures
from fato_desk.store.journal import Journal, SearchWords
from fato_desk.store.latest import LatestEntries
from fato_desk.store.migration import migrate
from fato_desk.store.salvage import RecentWrites, StepRow

LOSSES = (Cause.FILE_REPLACED, Cause.FILE_DAMAGED)  # after these, only memory has the campaign
_TO_UNDO = "FROM steps WHERE undone = 0 ORDER BY id DESC LIMIT 1"
_TO_REDO = "FROM steps WHERE undone = 1 ORDER BY id LIMIT 1"


def create(path: Path) -> None:
    if path.exists():
        raise Refusal(Cause.FILE_EXISTS, file=path.name)
    with database.writing_whole(path) as connection:
        database.lay_out(connection)
        codec.write_records(connection, KNOWN_ACTIONS)


def _fingerprint(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _step_at(connection: sqlite3.Connection, journal: Journal, which: str) -> Step | None:
    """Return a step with its entries only, which saves the cost of reading its changes."""
    row = connection.execute(f"SELECT first_entry, last_entry, headline {which}").fetchone()
    return Step((), tuple(journal.between(row[0], row[1])), row[2]) if row else None


def _undo_and_redo(connection: sqlite3.Connection, journal: Journal) -> tuple[Step | None, ...]:
    return tuple(_step_at(connection, journal, which) for which in (_TO_UNDO, _TO_REDO))


class CampaignFile:
    def __init__(self, path: Path, search_words: SearchWords, check_up_to: float = math.inf) -> None:
        """A file of up to `check_up_to` bytes is checked in full, in a time proportional to its size."""
        self.campaign = Campaign()
        self._check_up_to = check_up_to
        self._search_words = search_words
        self.left_out = salvage.LeftOut()  # of the last copy
        self._lock, self._opened = ExitStack(), ExitStack()
        self.move_to(path)

    def move_to(self, path: Path) -> None:
        """Work in that file from now on. If it cannot be opened, stay in this one."""
        path = path.resolve()
        with named_failures(path), ExitStack() as lock:
            database.require_ours(path)
            database.require_writable(path)
            lock.callback(database.WriterLock(path).release)
            self._load(path)
            self._lock.close()
            self._lock = lock.pop_all()

    def _load(self, path: Path) -> None:
        with named_failures(path), ExitStack() as opened:
            connection = opened.enter_context(closing(database.connect_as_writer(path)))
            journal = Journal(connection, path, self._search_words)
            if is_small := path.stat().st_size <= self._check_up_to:
                database.require_sound(connection, path)
            self.was_upgraded = database.format_of(connection) < formats.FORMAT
            migrate(connection, path)
            if is_small:
                journal.everything()
                for (changes,) in connection.execute("SELECT CAST(changes AS TEXT) FROM steps").fetchall():
                    codec.decode_changes(changes)
            campaign, neighbours = codec.read_campaign(connection), _undo_and_redo(connection, journal)
            self._recent = RecentWrites(connection, journal)
            self.path, (self.to_undo, self.to_redo) = path, neighbours
            self.campaign.take_records_of(campaign)
            self._amendable: Step | None = None
            self._use(connection, opened.pop_all())

    def _use(self, connection: sqlite3.Connection, opened: ExitStack) -> None:
        self._opened.close()
        self._connection, self._opened = connection, opened
        self.journal = Journal(connection, self.path, self._search_words)
        self.latest = LatestEntries(self.journal)
        self._version, self._seen = self._data_version(), _fingerprint(self.path)
        self._loss: Refusal | None = None

    def stop_syncing(self) -> None:
        """Stop waiting for the disk. This is only for a file that nobody would miss after a power cut."""
        self._connection.execute("PRAGMA synchronous = OFF")
        self._connection.execute("PRAGMA journal_mode = MEMORY")

    def close(self) -> None:
        self._opened.close()
        self._lock.close()

    def _data_version(self) -> int:
        return int(self._connection.execute("PRAGMA data_version").fetchone()[0])

    def _holds_ours(self, connection: sqlite3.Connection) -> bool:
        neighbours = _undo_and_redo(connection, Journal(connection, self.path, str))
        records = codec.read_campaign(connection).tables
        return neighbours == (self.to_undo, self.to_redo) and records == self.campaign.tables

    def _look_again(self) -> None:
        """It is no loss if a sync client has only touched the file, or put an equal one in its place."""
        with named_failures(self.path), ExitStack() as opened:
            database.require_ours(self.path)
            connection = opened.enter_context(closing(database.connect_as_writer(self.path)))
            if self._loss or self.path.stat().st_size <= self._check_up_to:
                database.require_sound(connection, self.path)
            if not self._holds_ours(connection):
                raise Refusal(Cause.FILE_REPLACED, file=self.path.name)
            self._use(connection, opened.pop_all())

    def require_intact(self) -> None:
        """Refuse once the file on the disk no longer holds what memory does."""
        if (now := _fingerprint(self.path)) != self._seen:
            try:
                self._look_again()
            except Refusal as refusal:
                if refusal.code is Cause.FILE_IN_USE:
                    raise
                replaced = Refusal(Cause.FILE_REPLACED, file=self.path.name)
                self._seen, self._loss = now, refusal if refusal.code in LOSSES else replaced
        if self._loss:
            raise self._loss.with_traceback(None)

    def give_up(self, loss: Refusal) -> None:
        """Write nothing more to the file, which was found damaged."""
        self._loss = loss

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self.require_intact()
        with named_failures(self.path):
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                if self._data_version() != self._version:
                    raise Refusal(Cause.FILE_REPLACED, file=self.path.name)
                yield
                self._connection.execute("COMMIT")
            except BaseException:
                self._connection.rollback()
                raise
        self._seen = _fingerprint(self.path)

    def commit(self, step: Step) -> Step:
        """Store the step, and return it with its entries' ids."""
        if not step.entries:
            if changes := [each for each in step.changes if each.kind is PostDraft]:  # outside the history
                with self._transaction():
                    codec.write_changes(self._connection, changes)
                apply(self.campaign, changes)
            return step
        is_same_field = step.field and self._amendable and self._amendable.field == step.field
        earlier = self._amendable if is_same_field else None
        stored, row = earlier.amended_by(step) if earlier else step, None
        with self._transaction():
            run = self._connection.execute
            dropped = run("SELECT id FROM steps WHERE undone = 1").fetchall()
            if earlier:
                dropped += run(f"SELECT id {_TO_UNDO}").fetchall()
                self.journal.erase(earlier.entries[0])
            self._connection.executemany("DELETE FROM steps WHERE id = ?", dropped)
            codec.write_changes(self._connection, step.changes)
            entries = tuple(replace(entry, id=self.journal.append(entry)) for entry in stored.entries)
            if entries:
                encoded = codec.encode_changes(stored.changes)
                values = (encoded, entries[0].id, entries[-1].id, stored.headline)
                added = run("INSERT INTO steps VALUES (NULL, ?, 0, ?, ?, ?)", values).lastrowid
                row = StepRow(added or 0, encoded, False, *values[1:])
            newest = (
                Step((), entries, stored.headline)
                if entries
                else _step_at(self._connection, self.journal, _TO_UNDO)
            )
        self.to_undo, self.to_redo = newest, None
        apply(self.campaign, step.changes)
        for (id,) in dropped:
            self._recent.drop_step(id)
        if earlier:
            del self._recent.entries[earlier.entries[0].id]
        if row:
            self._remember(row, entries)
        self._amendable = replace(stored, entries=entries) if entries else None
        self.latest.follow(step := replace(step, entries=entries))
        return step

    def _remember(self, row: StepRow, entries: tuple[Entry, ...]) -> None:
        self._recent.steps[row.id] = row
        self._recent.entries.update((entry.id, entry) for entry in entries)

    def _travel(self, which: str, *, undone: bool) -> Step | None:
        with self._transaction():
            if (found := self._connection.execute(f"SELECT * {which}").fetchone()) is None:
                return None
            row = StepRow(*found)._replace(undone=undone)
            stored = (each.reversed() if undone else each for each in codec.decode_changes(row.changes))
            changes = tuple(each.onto(self.campaign) for each in stored)
            codec.write_changes(self._connection, changes)
            self._connection.execute("UPDATE steps SET undone = ? WHERE id = ?", (undone, row.id))
            self.journal.strike(row.first_entry, row.last_entry, undone=undone)
            entries = tuple(self.journal.between(row.first_entry, row.last_entry))
            beyond, travelled = (
                _step_at(self._connection, self.journal, which),
                Step((), entries, row.headline),
            )
        self.to_undo, self.to_redo = (beyond, travelled) if undone else (travelled, beyond)
        self.latest.follow(travelled)
        apply(self.campaign, changes)
        self._remember(row, entries)
        self._amendable = None
        return Step(changes, entries, row.headline)

    def undo(self) -> Step | None:
        return self._travel(_TO_UNDO, undone=True)

    def redo(self) -> Step | None:
        return self._travel(_TO_REDO, undone=False)

    def save_copy(self, path: Path) -> None:
        """Save a copy of what memory holds, whatever has become of the file."""
        path = path.resolve()
        if path == self.path:
            raise Refusal(Cause.SAME_FILE, file=path.name)
        with named_failures(path), ExitStack() as held:
            if path.exists():
                held.callback(database.WriterLock(path).release)
            self.left_out = salvage.LeftOut()
            try:
                # The connection still holds a file that was deleted, or that another was moved over.
                with database.writing_whole(path) as copy:
                    database.copy_pages(self._connection, copy)
                    database.require_sound(copy, path)
                    if not self._holds_ours(copy):
                        raise Refusal(Cause.FILE_REPLACED, file=self.path.name)
            except Refusal:
                self.left_out = salvage.write(
                    path, self.campaign, self._recent, self._connection, self.path, self._search_words
                )

    def rescue(self) -> Backup:
        return backups.keep(self.path, backups.Kind.RESCUE, self.save_copy)

    def take_back(self, rescue: Backup) -> None:
        """Put the rescue in the file's place. What was there goes among the backups."""
        if self.path.exists():
            backups.keep(
                self.path, backups.Kind.SET_ASIDE, lambda copy: database.copy_closed(self.path, copy)
            )
        self._opened.close()  # Windows replaces no open file
        try:
            database.copy_closed(rescue.path, self.path)
            self._load(self.path)
        except Refusal:
            connection = database.connect(rescue.path, "ro")  # the journal stays readable meanwhile
            (opened := ExitStack()).callback(connection.close)
            self._use(connection, opened)
            self.give_up(Refusal(Cause.FILE_REPLACED, file=self.path.name))
            raise
