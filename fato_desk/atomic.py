"""Writing a file so that the old one stays until the new one is whole and on the disk."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_WINDOWS_DENIALS = (5, 32)  # access denied, sharing violation


class HeldOpen(PermissionError):
    """Windows does not replace a file that a program, such as Excel, has open."""


def _take_the_place(unfinished: Path, path: Path) -> None:
    try:
        unfinished.replace(path)
    except PermissionError as error:
        if getattr(error, "winerror", 0) in _WINDOWS_DENIALS and path.is_file() and os.access(path, os.W_OK):
            raise HeldOpen(*error.args) from error
        raise


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields where to write. That file takes the name of `path` if all goes well, and goes otherwise."""
    unfinished = path.with_name(f".{path.name}.new")
    try:
        unfinished.unlink(missing_ok=True)
        yield unfinished
        _sync(unfinished, os.O_RDWR)
        _take_the_place(unfinished, path)
        with suppress(OSError):  # Windows cannot open a folder
            _sync(path.parent, os.O_RDONLY)
    finally:
        with suppress(OSError):
            unfinished.unlink()


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as unfinished:
        unfinished.write_bytes(data)
