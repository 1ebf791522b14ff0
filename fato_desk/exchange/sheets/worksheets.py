"""Find the filled cells of a spreadsheet file or of pasted text. Nothing is interpreted here."""

import csv
import io
import math
import re
import struct
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from fato_desk.exchange.files import LARGEST_FILE, require_size
from fato_desk.exchange.sheets.tables import unguarded
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.stopping import raise_if_stopped

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MOST_ROWS = 5000
_MOST_LINES = 20 * MOST_ROWS  # a character may take a line for each figure
_LARGEST_AREA = 1_000_000  # cells, empty ones included
_END = "\ue000"
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

Corners = tuple[tuple[int, int], tuple[int, int]]
Lines = dict[int, dict[int, str]]  # by row and then by column, both from 0


class Worksheet(NamedTuple):
    name: str  # empty for text
    lines: Lines
    is_hidden: bool = False
    widths: dict[int, int] = {}  # of a text's rows, empty cells included  # noqa: RUF012
    merged: dict[tuple[int, int], str] = {}  # the text of a merged cell, at each place that it covers  # noqa: RUF012


class DateCell(str):
    """The spreadsheet took this for a date, as it does with 12/16."""


def letter(column: int) -> str:
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _filled(rows: Iterable[Sequence[str]]) -> Lines:
    lines = ({place: cell for place, cell in enumerate(row) if cell and not cell.isspace()} for row in rows)
    return {number: line for number, line in enumerate(lines) if line}


def from_text(text: str, name: str, delimiter: str, *, whole: bool = True) -> Worksheet:
    csv.field_size_limit(LARGEST_FILE + 8)
    source = io.StringIO(f"{text}\n{_END}", newline=None)
    rows = list(
        islice(csv.reader(source, delimiter=delimiter, skipinitialspace=delimiter != "\t"), _MOST_LINES * 10)
    )
    lines = _filled([unguarded(cell) for cell in row] for row in rows[:-1])
    if whole and (len(lines) > _MOST_LINES or not rows[-1] or not rows[-1][-1].endswith(_END)):
        raise Refusal(Cause.TOO_MANY_ROWS, file=name, limit=MOST_ROWS)
    if whole and rows[-1] != [_END]:
        raise Refusal(Cause.OPEN_QUOTE, row=len(rows))
    return Worksheet("", lines, widths={number: len(rows[number]) for number in lines})


def _cell_text(value: object) -> str:
    if isinstance(value, date | time | timedelta):
        return DateCell(value)
    if isinstance(value, float):
        return "#ERR!" if math.isinf(value) else str(int(value)) if value.is_integer() else str(value)
    return str(value)


def _xlsx_extent(part: bytes) -> tuple[int, int]:
    cells = re.findall(rb'<(?:\w+:)?c (?=[^<>]*+(?<!/)>)[^<>]*?\br="([A-Z]{1,3})([0-9]{1,9})"', part)
    last = max((each[0] for each in cells), key=lambda each: (len(each), each), default=b"")
    columns = sum((char - ord("A") + 1) * 26**place for place, char in enumerate(reversed(last)))
    return max((int(each[1]) for each in cells), default=0), columns


def _ods_extents(part: bytes) -> Iterator[tuple[int, int]]:
    def up_to_the_last_value(text: bytes, tag: bytes, way: bytes) -> int:
        last_type = text.rfind(b"office:value-type")
        head = text[: text.find(b">", last_type) + 1] if last_type >= 0 else b""
        return head.count(tag) + sum(
            int(each) - 1 for each in re.findall(way + rb'-repeated="(\d{1,9})', head)
        )

    for table in part.split(b"<table:table ")[1:]:
        rows = table.split(b"<table:table-row")[1:]
        widest = max((up_to_the_last_value(row, b"<table:table-cell", b"columns") for row in rows), default=0)
        yield up_to_the_last_value(table, b"<table:table-row", b"rows"), widest


def _require_compact(extents: Iterable[tuple[int, int]], name: str) -> None:
    """The library fills in every empty cell up to the farthest value, which can take all the memory."""
    for rows, columns in extents:
        if rows * columns > _LARGEST_AREA:
            raise Refusal(Cause.FAR_CELL, file=name, row=rows, column=letter(min(columns, 20_000) - 1))


def _ready_archive(data: bytes, name: str) -> bytes:
    """The library reads an error cell as a blank one, so each is turned into the text that it shows."""
    ready = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(ready, "w") as copy:
        require_size(sum(each.file_size for each in archive.infolist()), name)
        for path in dict.fromkeys(archive.namelist()):
            part = archive.read(path)
            if path.endswith("manifest.xml") and b"encryption-data" in part:
                raise Refusal(Cause.HAS_PASSWORD, file=name)
            if path == "content.xml":
                _require_compact(_ods_extents(part), name)
                part = part.replace(b'office:string-value="" calcext:value-type="error"', b"")
            elif b"sheetData" in part:
                _require_compact([_xlsx_extent(part)], name)
                part = re.sub(rb'(<(?:\w+:)?c [^<>]*?\bt=")e"', rb'\1str"', part)
            copy.writestr(path, part)
    return ready.getvalue()


def _ready_xls(data: bytes, name: str) -> bytes:
    """A formula's error becomes an infinity, which fits in its place and which no cell can hold."""
    if re.search(rb"(?s)\x09\x08(?:\x10\x00.{16}|\x08\x00.{8})(?:\x86\x00\x00\x00)?\x2f\x00", data):
        raise Refusal(Cause.HAS_PASSWORD, file=name)  # its second record says how the rest is enciphered
    dimensions = re.findall(rb"(?s)\x00\x02\x0e\x00..\x00\x00(..[\x00\x01]\x00)..(.[\x00\x01])\x00\x00", data)
    _require_compact(
        ((int.from_bytes(rows, "little"), int.from_bytes(columns, "little")) for rows, columns in dimensions),
        name,
    )
    error = rb"(?s)(\x06\x00.{8})\x02\x00[\x00\x07\x0f\x17\x1d\x24\x2a]\x00\x00\x00\xff\xff"
    return re.sub(error, lambda found: found[1] + struct.pack("<d", math.inf), data)


def _count(tag: bytes, what: bytes) -> int:
    return int(found[1]) if (found := re.search(rb"number-" + what + rb'="(\d{1,9})', tag)) else 1


def _ods_content(data: bytes) -> bytes:
    """Return nothing for a file of Excel's."""
    if not data.startswith(_ZIP):
        return b""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return archive.read("content.xml") if "content.xml" in archive.namelist() else b""


def _ods_merges(content: bytes) -> Iterator[list[Corners]]:
    """The library gives the merged cells of Excel's files only. Yield them for each worksheet."""
    for table in content.split(b"<table:table ")[1:] if b"-spanned" in content else ():
        found, row, next_row, column = [], 0, 0, 0
        for tag in re.findall(rb"<table:(?:table-row|(?:covered-)?table-cell)(?=[ />])[^<>]*>", table):
            if tag.startswith(b"<table:table-row"):
                row, next_row, column = next_row, next_row + _count(tag, b"rows-repeated"), 0
                continue
            if b"-spanned" in tag:
                last = row + _count(tag, b"rows-spanned") - 1, column + _count(tag, b"columns-spanned") - 1
                found.append(((row, column), last))
            column += _count(tag, b"columns-repeated")
        yield found


def _read(sheet: "CalamineSheet", merges: list[Corners] | None) -> Worksheet:
    rows = sheet.to_python(skip_empty_area=False)
    lines = _filled(list(map(_cell_text, row)) for row in rows)
    covered = (
        ((row, column), text)
        for (top, left), (bottom, right) in (sheet.merged_cell_ranges if merges is None else merges)
        if (text := lines.get(top, {}).get(left))
        for row in range(top, min(bottom + 1, len(rows)))
        for column in range(left, min(right + 1, len(rows[row])))
    )
    return Worksheet(sheet.name, lines, merged=dict(islice(covered, _LARGEST_AREA)))


def is_workbook(source: bytes | str) -> bool:
    return isinstance(source, bytes) and source.startswith((_ZIP, _OLE))


def from_workbook(data: bytes, name: str) -> list[Worksheet]:
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    found = []
    try:
        ready = (_ready_archive if data.startswith(_ZIP) else _ready_xls)(data, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(ready))
        content = _ods_content(ready)
        merges = _ods_merges(content)
        for each in book.sheets_metadata:
            own = next(merges, list[Corners]()) if content else None
            is_hidden = each.visible != SheetVisibleEnum.Visible
            is_read = not is_hidden and each.typ == SheetTypeEnum.WorkSheet
            found.append(
                _read(book.get_sheet_by_name(each.name, load_merged_cells=not content), own)
                if is_read
                else Worksheet(each.name, {}, is_hidden)
            )
    except (Refusal, KeyboardInterrupt):
        raise
    except BaseException as error:  # a broken file can make the library panic, which is no Exception
        is_locked = isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in data
        cause = Cause.HAS_PASSWORD if is_locked else Cause.NOT_A_SPREADSHEET
        raise Refusal(cause, file=name) from error
    raise_if_stopped()
    return found
