"""From a spreadsheet file, or pasted cells, to the rows under its header."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, time, timedelta
from itertools import islice
from typing import NamedTuple

from fato_desk.exchange.files import LARGEST_FILE, require_size, to_text
from fato_desk.exchange.tables import unguarded
from fato_desk.rules.names import fold
from fato_desk.rules.refusal import Cause, Refusal

MOST_ROWS = 5000
_HEADER_WITHIN = 100  # rows that are not empty
_FARTHEST_ROW = 4 * MOST_ROWS  # empty ones included
_END = "\ue000"

Rows = list[tuple[int, list[str]]]  # those that are not empty, with their numbers


class Grid(NamedTuple):
    header: list[str]
    rows: Rows


class DateCell(str):
    """What a spreadsheet took for a date, as it does with 12/16."""


def header_key(cell: str) -> str:
    return re.sub("[^a-z0-9]", "", fold(cell[:60]))


def _filled(rows: Iterator[Sequence[str]]) -> Iterator[tuple[int, list[str]]]:
    return ((number, list(row)) for number, row in enumerate(rows, 1) if any(map(str.strip, row)))


def _text_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(LARGEST_FILE + 8)
    reader = csv.reader(
        io.StringIO(f"{text}\n{_END}", newline=None), delimiter=delimiter, skipinitialspace=delimiter != "\t"
    )
    for number, row in _filled(reader):
        if row != [_END]:
            yield number, [unguarded(cell) for cell in row]


def _cell_text(value: object) -> str:
    if isinstance(value, date | time | timedelta):
        return DateCell(value)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def _reaches_too_far(part: bytes) -> bool:
    """The reader fills in every empty cell up to the farthest value, which can take all the memory."""
    if re.search(rb'<(?:\w+:)?c r="(?:[A-Z]{3}\d+|[A-Z]+(?:[2-9]\d{4}|\d{6,}))"[^>]*(?<!/)>', part):
        return True
    tables = (table.rpartition(b"office:value-type")[0] for table in part.split(b"<table:table "))
    return any(
        sum(map(int, re.findall(rb'rows-repeated="(\d{1,9})', each))) > _FARTHEST_ROW for each in tables
    )


def _worksheets(data: bytes, name: str) -> list[Rows]:
    from python_calamine import CalamineWorkbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            require_size(sum(part.file_size for part in archive.infolist()), name)
            if any(
                _reaches_too_far(archive.read(part)) for part in archive.namelist() if part.endswith(".xml")
            ):
                raise Refusal(Cause.TOO_MANY_ROWS, file=name, limit=MOST_ROWS)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = (book.get_sheet_by_name(each).to_python(skip_empty_area=False) for each in book.sheet_names)
        return [list(_filled([_cell_text(value) for value in row] for row in sheet)) for sheet in sheets]
    except (Refusal, KeyboardInterrupt):
        raise
    except BaseException as error:  # a broken file can make the reader panic, which is no Exception
        raise Refusal(Cause.NOT_A_SPREADSHEET, file=name) from error


def _best_header(rows: Rows, known: Mapping[str, str]) -> tuple[int, int]:
    """How many columns the likeliest header names, and its place, negated so that the first wins."""
    counts = (len({known.get(header_key(cell)) for cell in row[:200]} - {None}) for _number, row in rows)
    return max(
        ((count, -place) for place, count in enumerate(islice(counts, _HEADER_WITHIN))), default=(0, 0)
    )


def read_grid(source: bytes | str, name: str, known: Mapping[str, str]) -> Grid:
    """The delimiter, the worksheet and the header row are those in which most columns are `known`."""
    if isinstance(source, bytes) and source.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        rows = max(_worksheets(source, name), key=lambda each: _best_header(each, known)[0], default=[])
    else:
        require_size(len(source), name)
        text = source if isinstance(source, str) else to_text(source, name)
        start = text[:200_000]
        delimiter = max(
            "\t;,|",
            key=lambda each: _best_header(list(islice(_text_rows(start, each), _HEADER_WITHIN)), known)[0],
        )
        rows = list(islice(_text_rows(text, delimiter), MOST_ROWS + _HEADER_WITHIN + 1))
        if rows and rows[-1][1][-1].endswith(_END):
            raise Refusal(Cause.OPEN_QUOTE, row=rows[-1][0])
    found, place = _best_header(rows, known)
    if found < 2:
        raise Refusal(Cause.NO_HEADER, file=name)
    header, body = rows[-place][1], rows[1 - place :]
    if len(body) > MOST_ROWS:
        raise Refusal(Cause.TOO_MANY_ROWS, file=name, limit=MOST_ROWS)
    return Grid(header, [(number, row) for number, row in body if row != header])
