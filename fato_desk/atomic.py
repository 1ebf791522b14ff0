"""Writing a file so that the old one stays until the new one is whole and on the disk."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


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
        unfinished.replace(path)
        with suppress(OSError):  # Windows cannot open a folder
            _sync(path.parent, os.O_RDONLY)
    finally:
        with suppress(OSError):
            unfinished.unlink()


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as unfinished:
        unfinished.write_bytes(data)
