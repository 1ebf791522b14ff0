"""Find the characters in a file, wherever a person would see them."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice, takewhile

from fato_desk.exchange.files import require_size, to_text
from fato_desk.exchange.sheets import (
    cells,
    headed_tables,
    labelled_blocks,
    meanings,
    parts,
    rivals,
    roles,
    totals,
    typed_tables,
    worksheets,
)
from fato_desk.exchange.sheets.columns import PRIMARIES
from fato_desk.exchange.sheets.grid import Grid, GridRow, LabelledCell, Layout, Omission, keyed
from fato_desk.exchange.sheets.headed_tables import Found, Header
from fato_desk.exchange.sheets.worksheets import MOST_ROWS, Lines, Worksheet
from fato_desk.rules.names import fold, one_line
from fato_desk.rules.refusal import Cause, Refusal

_LOOKED_AT = 150  # filled rows, to tell the layout
_EXAMPLES = re.compile(r"\W*(esempio|example|nome|name|nome del personaggio)\W*")


def _weights(lines: Lines) -> dict[Layout, int]:
    """Count the different fields that each layout would find. Among equals, the first is the likeliest."""
    start = dict(islice(lines.items(), _LOOKED_AT))
    start = {number: dict(islice(line.items(), _LOOKED_AT)) for number, line in start.items()}
    down = headed_tables.headers_in(on_its_side := headed_tables.turned(start))

    def has_several(header: Header) -> bool:
        beside = (on_its_side.get(header.last + step, {}) for step in range(1, 9))
        later = takewhile(
            lambda line: all(each.field not in PRIMARIES for each in meanings.claims_of(line).values()),
            beside,
        )
        places = [place for place, field in header.fields.items() if field in PRIMARIES] or list(
            header.fields
        )
        numbers_by_line = (sum(cells.is_number(line.get(each, "")) for each in places) for line in later)
        return sum(2 * numbers >= len(places) for numbers in numbers_by_line) > 1

    pairs = {each.field for each in labelled_blocks.cells_in(start) if each.field and each.text}
    in_columns = max(
        (
            each.weight
            for each in down[:1]
            if has_several(each) and each.meaningful_labels == len(each.claims)
        ),
        default=0,
    )
    across = max((each.weight for each in headed_tables.headers_in(start)), default=0)
    in_blocks = len(pairs) if len(pairs) > 1 and not in_columns else 0
    # A table's own header is a run of labels, which a block never has.
    return {
        Layout.ROW: across + 99 * (across >= len(PRIMARIES)),
        Layout.COLUMN: in_columns,
        Layout.BLOCK: in_blocks,
    }


def _name_over(sheet: Worksheet, row: GridRow) -> LabelledCell | None:
    """It is in the few lines above a table of one character, or in its corner."""
    top = min(each.row for each in row.cells.values() if each.field in PRIMARIES)
    lines = {number: line for number, line in sheet.lines.items() if top - 6 <= number < top}
    words = {
        number: own
        for number, line in lines.items()
        if not any(map(cells.is_number, line.values()))
        and (
            own := {
                at: text
                for at, text in line.items()
                if meanings.field_of(text) not in PRIMARIES and not meanings.qualifier_of(text)
            }
        )
    }
    return labelled_blocks.name_for(sheet, list(labelled_blocks.cells_in(words)), is_alone=True)


def _named_from_above(sheet: Worksheet, table: Found) -> Found:
    """A lone row of figures with no name takes one from its worksheet or from the text above."""
    read = [each for each in table.rows if not each.omission]
    if (
        len(read) != 1
        or "name" in table.fields
        or "name" in read[0].cells
        or not table.fields >= PRIMARIES.keys()
    ):
        return table
    above = {number: line for number, line in sheet.lines.items() if number < read[0].place - 1}
    if (
        name := labelled_blocks.name_for(sheet, list(labelled_blocks.cells_in(above)), is_alone=True)
    ) is None:
        return table
    rows = [
        each._replace(cells={"name": name} | each.cells) if each is read[0] else each for each in table.rows
    ]
    return Found(rows, table.fields | {"name"})


def _tables(sheet: Worksheet, *, is_alone: bool) -> list[Found]:
    role = roles.of_heading(sheet.name, is_a_title=is_alone)
    weights = _weights(sheet.lines)
    if not weights[layout := max(weights, key=weights.__getitem__)]:
        return []
    if layout is Layout.BLOCK:
        rows = list(labelled_blocks.rows_in(sheet, role))
        return [Found(rows, {each.field for row in rows for each in row.cells.values() if each.field})]
    lines = sheet.lines if layout is Layout.ROW else headed_tables.turned(sheet.lines)
    headers = headed_tables.headers_in(lines)
    if not headers:
        return []
    return [
        _named_from_above(sheet, each._replace(rows=parts.as_totals(each.rows, partial(_name_over, sheet))))
        for each in headed_tables.tables_in(sheet, layout, lines, headers, role)
    ]


def _sifted(table: Found) -> list[GridRow]:
    """Mark the rows that are nobody's."""

    def is_nobody(row: GridRow) -> Omission | None:
        names = [
            fold(one_line(each.text[:200])).strip("*_ ")
            for each in row.cells.values()
            if each.field == "name"
        ]
        if names and all(each in ("", "0", "-") or cells.is_error(each) for each in names):
            return Omission.NO_NAME if table.of_abilities or not any(totals.scores_of(row)) else None
        return (
            Omission.EXAMPLE
            if names and all(map(_EXAMPLES.fullmatch, names)) and not table.of_abilities
            else None
        )

    rows = [each._replace(omission=each.omission or is_nobody(each)) for each in table.rows]
    return rivals.settle(rows if table.of_abilities else totals.marked(rows))


def _without_repeats(rows: list[GridRow]) -> Iterator[GridRow]:
    """Mark a character that is the very same on another worksheet."""
    seen: dict[frozenset[tuple[str, str]], str] = {}
    for row in rows:
        said = frozenset((each.field, each.text) for each in row.cells.values() if each.field and each.text)
        is_repeat = not row.omission and seen.setdefault(said, row.worksheet) != row.worksheet
        yield row._replace(omission=Omission.REPEATED) if is_repeat else row


def _guessed(sheet: Worksheet) -> list[GridRow]:
    """The Fato has to name these rows' columns."""
    wide = {number: line for number, line in sheet.lines.items() if len(line) > 1}
    if not any(cells.is_number(text) for line in wide.values() for text in line.values()):
        return []
    labels = {} if any(map(cells.is_number, wide[min(wide)].values())) else wide.pop(min(wide))
    places = sorted({place for line in wide.values() for place in line})[:60]
    return [
        GridRow(
            sheet.name,
            Layout.ROW,
            n,
            keyed([LabelledCell(labels.get(at, ""), None, line.get(at, ""), n, at) for at in places]),
        )
        for n, line in wide.items()
    ]


def _worksheets(source: bytes | str, name: str) -> list[Worksheet]:
    if isinstance(source, bytes) and worksheets.is_workbook(source):
        return worksheets.from_workbook(source, name)
    require_size(len(source), name)
    text = source if isinstance(source, str) else to_text(source, name)

    def read(delimiter: str, text: str, *, whole: bool) -> Worksheet:
        if delimiter == " ":
            return typed_tables.lined_up(text, name)
        sheet = worksheets.from_text(text, name, delimiter, whole=whole)
        return typed_tables.without_markdown(sheet) if delimiter == "|" else sheet

    def fit(delimiter: str) -> tuple[int, bool]:
        lines = read(delimiter, text[: 10_000 if delimiter == " " else 100_000], whole=False).lines
        weight = max(_weights(lines).values())
        return weight, not weight and bool(lines) and all(
            len(each) > 1 for each in islice(lines.values(), 1, 3)
        )

    return [read(max("\t;,| ", key=fit), text, whole=True)]


def read_grid(source: bytes | str, name: str, *, wants_abilities: bool = False) -> Grid:
    """Beside a table with the primaries, those that lack them are passed over: they list other things."""
    sheets = _worksheets(source, name)
    tables = [
        each._replace(rows=_sifted(each))
        for sheet in sheets
        for each in _tables(sheet, is_alone=len(sheets) == 1)
    ]
    filled = [each for each in tables if any(not row.omission for row in each.rows)]
    with_primaries = [each for each in filled if 2 * len(each.fields & PRIMARIES.keys()) >= len(PRIMARIES)]
    abilities = [each for each in filled if each.of_abilities]
    wanted = (abilities if wants_abilities else []) or with_primaries or abilities or filled
    used = {row.worksheet for each in wanted for row in each.rows}
    chosen, with_tables = set(map(id, wanted)), {each.rows[0].worksheet for each in filled}
    rows = [
        row if id(table) in chosen else row._replace(omission=row.omission or Omission.OTHER_TABLE)
        for table in tables
        for row in table.rows
        if row.worksheet in used
    ]
    if not tables:
        rows = next(filter(None, map(_guessed, sheets)), [])
    if not rows:
        raise Refusal(Cause.NO_ROWS) if tables else Refusal(Cause.NO_HEADER, file=name)
    if sum(not each.omission for each in rows) > MOST_ROWS:
        raise Refusal(Cause.TOO_MANY_ROWS, file=name, limit=MOST_ROWS)
    columns: dict[str, LabelledCell] = {}
    for row in rows:
        if not row.omission:
            columns |= {
                key: cell
                for key, cell in row.cells.items()
                if key not in columns and (cell.label or cell.text)
            }
    shown = {row.worksheet for row in rows}
    omitted = {
        each.name: Omission.HIDDEN
        if each.is_hidden
        else Omission.OTHER_TABLE
        if each.name in with_tables
        else Omission.NO_CHARACTERS
        for each in sheets
        if each.name not in shown
    }
    of_abilities = wanted is abilities and bool(wanted)
    return Grid(list(_without_repeats(rows)), columns, of_abilities, omitted, is_guessed=not tables)
