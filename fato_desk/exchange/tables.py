"""Rows as the CSV that Italian Excel opens properly."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Cell = str | int | float
# Excel takes these for formulas. An apostrophe before them keeps them text, and is dropped on reading.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _written(cell: Cell) -> str:
    return guarded(cell) if isinstance(cell, str) else str(cell).replace(".", ",")


def as_text(rows: Iterable[Sequence[Cell]], delimiter: str = ";") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([_written(cell) for cell in row] for row in rows)
    return text.getvalue()


def as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    return as_text(rows).encode("utf-8-sig")
