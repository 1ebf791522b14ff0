"""Rows as the CSV and XLSX that Italian Excel opens properly."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from fato_desk.rules.refusal import Cause, Refusal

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


def as_xlsx(rows: Sequence[Sequence[Cell]]) -> bytes:
    import xlsxwriter

    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        # Text cells keep 12/16 from becoming a date when it is typed in later.
        heading, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        for line, row in enumerate(rows):
            for place, cell in enumerate(row):
                if not isinstance(cell, str):
                    sheet.write_number(line, place, cell)
                elif sheet.write_string(line, place, cell, text if line else heading):
                    raise Refusal(Cause.CELL_TOO_LONG, name=str(row[0]))
        for place, cells in enumerate(zip(*rows, strict=True)):
            sheet.set_column(place, place, min(40, 2 + max(len(str(cell)) for cell in cells)))
        sheet.freeze_panes(1, 1)
    return data.getvalue()


WRITERS = {".csv": as_csv, ".xlsx": as_xlsx}
