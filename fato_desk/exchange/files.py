"""Reading and writing the files that people bring and take away."""

import re
from itertools import takewhile
from pathlib import Path

from fato_desk import atomic
from fato_desk.rules.refusal import Cause, Refusal

MEGABYTES = 20
LARGEST_FILE = MEGABYTES * 1024 * 1024


def require_size(size: int, name: str) -> None:
    if size > LARGEST_FILE:
        raise Refusal(Cause.FILE_TOO_BIG, file=name, limit=MEGABYTES)


def read_bytes(path: Path, *, limited: bool = True) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1 if limited else -1)
    except FileNotFoundError as error:
        raise Refusal(Cause.FILE_MISSING, file=path.name) from error
    except OSError as error:
        raise Refusal(Cause.DISK_ERROR, file=path.name, detail=error.strerror or str(error)) from error
    if limited:
        require_size(len(data), path.name)
    return data


def to_text(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    # Left to itself it reads Excel's Niccolò as Niccolň.
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if best is None:
        raise Refusal(Cause.NOT_TEXT, file=name)
    return str(best)


def write_bytes(path: Path, data: bytes) -> None:
    try:
        atomic.write_bytes(path, data)
    except atomic.HeldOpen as error:
        raise Refusal(Cause.FILE_IN_USE, file=path.name) from error
    except OSError as error:
        raise Refusal(Cause.DISK_ERROR, file=path.name, detail=error.strerror or str(error)) from error


def front_matter(markdown: str) -> list[str]:
    """Return the lines of properties, with their two rules, with which Obsidian and others begin a note."""
    lines = [each.rstrip() for each in markdown[:5000].splitlines()]
    count = len(list(takewhile(re.compile(r"[a-z][\w-]*:|\s+\S").match, lines[1:])))
    is_fenced = count and lines[:1] == lines[count + 1 : count + 2] == ["---"]
    return lines[: count + 2] if is_fenced else []
