"""Consistent copies of a campaign, thinned over time so that last week's outlives today's mistake."""

import re
import threading
import zlib
from collections.abc import Sequence
from contextlib import closing
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path
from typing import NamedTuple

from fato_desk import paths
from fato_desk.rules.refusal import Refusal
from fato_desk.store import database

_STAMP = "%Y%m%d-%H%M%S-%f"
_ONE_AT_A_TIME = threading.Lock()
LATEST_KEPT = 6
# Up to each age, the first backup of every such period stays.
_PERIODS = (
    (timedelta(days=1), "%Y%m%d%H"),
    (timedelta(days=14), "%Y%m%d"),
    (timedelta(weeks=10), "%G%V"),
    (timedelta.max, "%Y%m"),
)


class Backup(NamedTuple):
    made: datetime
    path: Path


def folder_of(campaign: Path) -> Path:
    return paths.backups_folder() / f"{campaign.stem[:40]}-{zlib.crc32(bytes(campaign.resolve())):08x}"


def listed(campaign: Path) -> list[Backup]:
    """Newest first."""
    named = (
        (re.fullmatch(r"(\d{8}-\d{6}-\d{6})_\w+", each.stem), each)
        for each in folder_of(campaign).glob(f"*{paths.SUFFIX}")
    )
    return sorted(
        (Backup(datetime.strptime(name[1], _STAMP), each) for name, each in named if name), reverse=True
    )


def surplus(backups: Sequence[Backup], now: datetime) -> list[Backup]:
    kept: dict[str, Backup] = {}
    for backup in sorted(backups):
        period = next(pattern for age, pattern in _PERIODS if now - backup.made < age)
        kept.setdefault(period + backup.made.strftime(period), backup)
    return [backup for backup in sorted(backups)[:-LATEST_KEPT] if backup not in kept.values()]


def _copy(source: Path, target: Path) -> None:
    with (
        database.named_failures(source),
        closing(database.connect(source)) as original,
        database.writing_whole(target) as copy,
    ):
        original.backup(copy, pages=512, sleep=0.01)  # in pieces, so that a commit never waits long
        database.require_sound(copy, source)


def make(campaign: Path, now: datetime | None = None) -> None:
    """Unless it has not changed since the last one. It has its own connection, so any thread may call it."""
    with _ONE_AT_A_TIME, database.named_failures(campaign):
        now = now or datetime.now()
        status = campaign.stat()
        version = f"{status.st_mtime_ns:x}{status.st_size:x}"
        if not any(backup.path.stem.endswith(f"_{version}") for backup in listed(campaign)[:1]):
            _copy(campaign, folder_of(campaign) / f"{now:{_STAMP}}_{version}{paths.SUFFIX}")
            for backup in surplus(listed(campaign), now):
                backup.path.unlink(missing_ok=True)


def newest_sound(campaign: Path) -> Backup | None:
    for backup in listed(campaign):
        try:
            with database.named_failures(backup.path), closing(database.connect(backup.path)) as copy:
                database.require_ours(backup.path)
                database.require_sound(copy, backup.path)
        except Refusal:
            continue
        return backup
    return None


def restore(backup: Backup, campaign: Path) -> Path:
    """As a new file among our campaigns: nothing is ever replaced."""
    stem = f"{campaign.stem[:120]} ({backup.made:%Y-%m-%d %H.%M})"
    names = (paths.campaigns_folder() / f"{stem}{f' {n}' if n > 1 else ''}{paths.SUFFIX}" for n in count(1))
    _copy(backup.path, target := next(each for each in names if not each.exists()))
    return target
