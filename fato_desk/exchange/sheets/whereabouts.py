"""Say where in its file each part of a grid was found, and what was passed over."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from fato_desk.exchange.sheets.grid import Grid, GridRow, LabelledCell, Layout, Omission
from fato_desk.exchange.sheets.worksheets import letter
from fato_desk.rules.names import one_line
from fato_desk.wording.breakdowns import commas
from fato_desk.wording.figures import capital
from fato_desk.wording.language import N_, _, ngettext

OMISSIONS = {
    Omission.HIDDEN: N_("hidden"),
    Omission.NO_CHARACTERS: N_("nobody is in it"),
    Omission.TEXT: N_("no figures, so a heading, a remark or a name alone"),
    Omission.TOTAL: N_("a total or an average"),
    Omission.PART: N_("a part of scores whose total is read"),
    Omission.NO_NAME: N_("no name and no scores"),
    Omission.EXAMPLE: N_("an example"),
    Omission.REPEATED: N_("the same as on another worksheet"),
    Omission.OTHER_TABLE: N_("a table of something else"),
    Omission.UNTICKED: N_("unticked"),
}


def _places(rows: Sequence[GridRow]) -> str:
    """Name the rows' places, as in "rows 2–4, 7"."""
    in_columns = rows[0].layout is Layout.COLUMN
    numbers, spans = sorted({each.place for each in rows}), []
    for _offset, run in groupby(enumerate(numbers), lambda each: each[1] - each[0]):
        places = [letter(place) if in_columns else str(place + 1) for _index, place in run]
        spans.append("–".join(dict.fromkeys((places[0], places[-1]))))
    if rows[0].layout is Layout.BLOCK:
        return ngettext("from row {places}", "from rows {places}", len(numbers), places=commas(*spans))
    if in_columns:
        return ngettext("column {places}", "columns {places}", len(numbers), places=commas(*spans))
    return ngettext("row {places}", "rows {places}", len(numbers), places=commas(*spans))


def _worksheet(name: str) -> str:
    return _("worksheet “{name}”", name=name) if name else ""


def of_row(grid: Grid, row: GridRow) -> str:
    has_others = grid.omitted or grid.rows[0].worksheet != grid.rows[-1].worksheet
    return commas(_worksheet(row.worksheet) if has_others else "", _places([row]))


def briefly(row: GridRow) -> str:
    return capital(_places([row]))


def of_label(row: GridRow, cell: LabelledCell) -> str:
    own = {Layout.ROW: letter(cell.column), Layout.COLUMN: str(cell.row + 1)}
    return own.get(row.layout, f"{letter(cell.column)}{cell.row + 1}")


def of_cell(grid: Grid, row: GridRow, cell: LabelledCell, heading: str) -> str:
    label = f"{heading} ({of_label(row, cell)})"
    return capital(
        commas(of_row(grid, row), _("column {label}", label=label) if row.layout is Layout.ROW else label)
    )


def label_of(cell: LabelledCell) -> str:
    return one_line(cell.label)[:40] or letter(cell.column)


def unread_columns(grid: Grid) -> list[str]:
    return [label_of(each) for each in grid.columns.values() if not each.field]


def account(grid: Grid) -> Iterator[str]:
    """Say what was read from where, and then which rows and worksheets were not."""
    groups: dict[tuple[Omission | None, str, Layout], list[GridRow]] = {}
    for row in grid.rows:
        groups.setdefault((row.omission, row.worksheet, row.layout), []).append(row)
    for (omission, worksheet, _layout), rows in sorted(groups.items(), key=lambda each: bool(each[0][0])):
        where = commas(_worksheet(worksheet), _places(rows))
        texts = (
            one_line(row.text_of("name") or next((c.text for c in row.cells.values() if c.text), ""))[:40]
            for row in rows[:12]
        )
        names = commas(*texts, "…" if len(rows) > 12 else "") if omission is not Omission.NO_NAME else ""
        said = f"{where} ({names})" if names else where
        if omission:
            yield _("Passed over: {what}: {why}.", what=said, why=_(OMISSIONS[omission]))
        else:
            yield _("Read: {what}.", what=said)
    for name, omission in grid.omitted.items():
        yield _("Passed over: {what}: {why}.", what=_worksheet(name), why=_(OMISSIONS[omission]))
