"""Consistent copies of a campaign, thinned over time so that last week's outlives today's mistake."""

import re
import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import NamedTuple

from fato_desk import formats, paths
from fato_desk.rules.refusal import Refusal
from fato_desk.store import database
from fato_desk.store.journal import Journal

_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"(\d{8}-\d{6}-\d{6})_([a-z0-9]+)(?:_(\d{1,9}))?")
_ONE_AT_A_TIME = threading.Lock()
LATEST_KEPT = 6
# Up to each age, the first backup of every such period stays.
_PERIODS = (
    (timedelta(days=1), "%Y%m%d%H"),
    (timedelta(days=14), "%Y%m%d"),
    (timedelta(weeks=10), "%G%V"),
    (timedelta.max, "%Y%m"),
)


class Kind(StrEnum):
    """These kinds of backup are never thinned."""

    RESCUE = "rescue"  # what memory held when the file was lost
    SET_ASIDE = "setaside"  # what was found in its place
    BEFORE_UPGRADE = "upgrade"


class Backup(NamedTuple):
    number: int  # their order, which the clock cannot be trusted with
    made: datetime
    path: Path
    label: str  # a Kind, or else what tells the file that it copied from a later one

    @property
    def kind(self) -> Kind | None:
        return next((each for each in Kind if each == self.label), None)


def folder_of(campaign: Path) -> Path:
    return paths.backups_folder() / paths.own_name(campaign)


def listed(campaign: Path) -> list[Backup]:
    """Return the campaign's backups, newest first."""
    folders = (each / paths.own_name(campaign) for each in paths.with_former(paths.backups_folder()))
    files = (each for folder in folders for each in folder.glob(f"*{paths.SUFFIX}"))
    named = ((_NAME.fullmatch(each.stem), each) for each in files)
    found = (
        Backup(int(name[3] or 0), datetime.strptime(name[1], _STAMP), each, name[2])
        for name, each in named
        if name
    )
    return sorted(found, reverse=True)


def surplus(backups: Sequence[Backup], now: datetime) -> list[Backup]:
    routine = sorted(each for each in backups if not each.kind)
    kept: dict[str, Backup] = {}
    for backup in routine:
        period = next(pattern for age, pattern in _PERIODS if now - backup.made < age)
        kept.setdefault(period + backup.made.strftime(period), backup)
    return [backup for backup in routine[:-LATEST_KEPT] if backup not in kept.values()]


def copy_checked(source: Path, target: Path) -> None:
    """Copy a campaign and check the copy. A refusal names whichever of the two files is at fault."""
    with database.named_failures(source), closing(database.connect(source)) as original:
        original.execute("SELECT 1 FROM records LIMIT 1").fetchall()
        with database.writing_whole(target) as copy:
            database.copy_pages(original, copy)
            with database.named_failures(source):
                database.require_sound(copy, source)
                if database.format_of(copy) == formats.FORMAT:
                    Journal(copy, source, str).require_known_events()


def keep(campaign: Path, label: str, write: Callable[[Path], object], now: datetime | None = None) -> Backup:
    """Have `write` make the campaign's next backup."""
    with _ONE_AT_A_TIME, database.named_failures(folder := folder_of(campaign)):
        folder.mkdir(parents=True, exist_ok=True)
        number, now = 1 + max((each.number for each in listed(campaign)), default=0), now or datetime.now()
        write(path := folder / f"{now:{_STAMP}}_{label}_{number}{paths.SUFFIX}")
        return Backup(number, now, path, label)


def make(campaign: Path, now: datetime | None = None, *, recheck: bool = False) -> None:
    """Back the campaign up. This opens its own connection, so any thread may call it.

    A file whose size and time are as at the last backup is passed over, unless `recheck` is set: damage
    changes neither, and copying is how a file is checked without holding up its writer.
    """
    with database.named_failures(campaign):
        status = campaign.stat()
        version = f"{status.st_mtime_ns:x}{status.st_size:x}"
        unchanged = any(backup.label == version for backup in listed(campaign)[:1])
        if recheck or not unchanged:
            made = keep(campaign, version, lambda path: copy_checked(campaign, path), now)
            for backup in [made] if unchanged else surplus(listed(campaign), made.made):
                backup.path.unlink(missing_ok=True)


def newest_sound(campaign: Path) -> Backup | None:
    for backup in listed(campaign):
        if backup.kind is Kind.SET_ASIDE:
            continue
        try:
            with database.named_failures(backup.path), closing(database.connect(backup.path)) as copy:
                database.require_ours(backup.path)
                database.require_sound(copy, backup.path)
        except Refusal:
            continue
        return backup
    return None


def restore(backup: Backup, campaign: Path) -> Path:
    """Restore the backup as a new file in the campaigns folder. Nothing is ever replaced."""
    stem = f"{campaign.stem[:120]} ({backup.made:%Y-%m-%d %H.%M})"
    names = (paths.campaigns_folder() / f"{stem}{f' {n}' if n > 1 else ''}{paths.SUFFIX}" for n in count(1))
    copy_checked(backup.path, target := next(each for each in names if not each.exists()))
    return target
