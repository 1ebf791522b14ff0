"""Opening and creating the database, and naming what went wrong with it."""

import errno
import os
import re
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from fato_desk import atomic, formats
from fato_desk.formats.decoding import UNREADABLE, refusal_for, require_known_format
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.stopping import raise_if_stopped

APPLICATION_ID = int.from_bytes(b"FATO")

BUSY_SECONDS = 1.0

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};

CREATE TABLE records (kind TEXT, id TEXT, body TEXT NOT NULL, PRIMARY KEY (kind, id)) WITHOUT ROWID;
CREATE TABLE steps (
    id INTEGER PRIMARY KEY, changes TEXT NOT NULL, undone INTEGER NOT NULL DEFAULT 0,
    first_entry INTEGER NOT NULL, last_entry INTEGER NOT NULL, headline INTEGER NOT NULL
);
CREATE INDEX steps_by_state ON steps (undone, id);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY, time TEXT NOT NULL, giocata TEXT, turno INTEGER, type TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0, routine INTEGER NOT NULL, replaces INTEGER,
    overruled TEXT NOT NULL, search TEXT NOT NULL, event TEXT NOT NULL
);
CREATE INDEX entries_by_giocata ON entries (giocata, id);
CREATE INDEX corrections ON entries (replaces) WHERE replaces IS NOT NULL;
CREATE TABLE mentions (character TEXT, entry INTEGER, PRIMARY KEY (character, entry)) WITHOUT ROWID;
"""

_SQLITE_CAUSES = {
    sqlite3.SQLITE_BUSY: Cause.FILE_IN_USE,
    sqlite3.SQLITE_LOCKED: Cause.FILE_IN_USE,
    sqlite3.SQLITE_CORRUPT: Cause.FILE_DAMAGED,
    sqlite3.SQLITE_NOTADB: Cause.FILE_DAMAGED,
    sqlite3.SQLITE_READONLY: Cause.FILE_READ_ONLY,
    sqlite3.SQLITE_READONLY_DBMOVED: Cause.FILE_REPLACED,
    sqlite3.SQLITE_FULL: Cause.DISK_FULL,
}
# SQLite gives one code both for these and for a statement that this build of it does not know.
_SIGNS_OF_DAMAGE = re.compile(
    "no such (column|table: (?!json_))|no column named|columns but|malformed|unsupported file"
)
_SYSTEM_CAUSES = {
    errno.ENOENT: Cause.FILE_MISSING,
    errno.EISDIR: Cause.FILE_NOT_OURS,
    errno.EROFS: Cause.FILE_READ_ONLY,
    errno.ENOSPC: Cause.DISK_FULL,
}


@contextmanager
def named_failures(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.ProgrammingError:
        raise  # our bug, not the file's
    except sqlite3.Error as error:
        # Text that is not UTF-8 is reported with no code.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        cause = _SQLITE_CAUSES.get(code) or _SQLITE_CAUSES.get(code & 0xFF, Cause.DISK_ERROR)
        if code == sqlite3.SQLITE_ERROR:
            cause = Cause.FILE_DAMAGED if _SIGNS_OF_DAMAGE.search(str(error)) else Cause.SQLITE_LACKS
        raise Refusal(cause, file=path.name, detail=str(error), version=sqlite3.sqlite_version) from error
    except UNREADABLE as error:
        raise refusal_for(error, path.name, Cause.FILE_DAMAGED) from error
    except atomic.HeldOpen as error:
        raise Refusal(Cause.FILE_IN_USE, file=path.name) from error
    except OSError as error:
        cause = _SYSTEM_CAUSES.get(error.errno or 0, Cause.DISK_ERROR)
        raise Refusal(cause, file=path.name, detail=error.strerror or str(error)) from error


def require_ours(path: Path) -> None:
    """Judge by the header alone: SQLite might repair or checkpoint someone else's database."""
    with path.open("rb") as file:
        header = file.read(100)
    if header[68:72] != APPLICATION_ID.to_bytes(4):
        raise Refusal(Cause.FILE_NOT_OURS, file=path.name)
    require_known_format(int.from_bytes(header[60:64]), path.name, Cause.FILE_DAMAGED)


def format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def lay_out(database: sqlite3.Connection) -> None:
    database.executescript(f"PRAGMA user_version = {formats.FORMAT}; {SCHEMA}")


def require_writable(path: Path) -> None:
    # The rollback journal goes in the folder. The mode is read too, because root passes `access`.
    if not all(os.access(each, os.W_OK) for each in (path, path.parent)) or not path.stat().st_mode & 0o222:
        raise Refusal(Cause.FILE_READ_ONLY, file=path.name)


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a network path's host goes after an empty one."""
    return "file://" + quote(
        os.fsencode("/" * (not path.as_posix().startswith("/")) + path.as_posix()), safe="/:"
    )


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    # mode=rw: never create a file that has gone, and let SQLite roll back after a crash.
    return sqlite3.connect(
        f"{uri_of(path)}?mode={mode}", uri=True, timeout=BUSY_SECONDS, isolation_level=None
    )


def connect_as_writer(path: Path) -> sqlite3.Connection:
    database = connect(path)
    try:
        # EXTRA syncs the folder too, without which a power cut can bring the last commit's journal back.
        # On macOS only a full sync gets past the drive's own cache.
        database.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
    except sqlite3.Error:
        database.close()
        raise
    return database


def copy_pages(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Copy the database in pieces, so that a commit never waits long."""
    last_moved = time.monotonic()

    def after_a_piece(status: int, _left: int, _pages: int) -> None:
        nonlocal last_moved
        raise_if_stopped()
        if status not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            last_moved = time.monotonic()
        elif time.monotonic() - last_moved > 5 * BUSY_SECONDS:  # left to itself it would wait for ever
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))

    source.backup(target, pages=512, progress=after_a_piece, sleep=0.01)


def require_sound(database: sqlite3.Connection, path: Path) -> None:
    (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise Refusal(Cause.FILE_DAMAGED, file=path.name, detail=verdict.splitlines()[-1])


def _drop_leftovers(path: Path) -> None:
    """SQLite would play a journal that some earlier file left behind into the new one."""
    for ending in ("-journal", "-wal", "-shm"):
        path.with_name(path.name + ending).unlink(missing_ok=True)


@contextmanager
def writing_whole(path: Path) -> Iterator[sqlite3.Connection]:
    """Yield a new database, which appears under its name only once it is complete."""
    with named_failures(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic.replacing(path) as unfinished:
            _drop_leftovers(unfinished)
            with closing(sqlite3.connect(unfinished)) as database:
                yield database
                database.commit()
            _drop_leftovers(path)


def copy_closed(source: Path, path: Path) -> None:
    """Copy byte for byte, which works on a damaged file too. Nobody may be writing to either file."""
    with named_failures(path), atomic.replacing(path) as unfinished:
        shutil.copyfile(source, unfinished)
        _drop_leftovers(path)


class WriterLock:
    """Only one may write. An empty database, held exclusively, is an OS lock that a kill releases."""

    def __init__(self, campaign: Path) -> None:
        self._path = campaign.with_name(f".{campaign.name}.lock")
        self._holder = sqlite3.connect(self._path, timeout=0, isolation_level=None)
        try:
            self._holder.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error:
            self._holder.close()
            raise

    def release(self) -> None:
        self._holder.close()
        with suppress(OSError):
            self._path.unlink()
