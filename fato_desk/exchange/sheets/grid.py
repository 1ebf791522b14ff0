"""What every layout of a spreadsheet is reduced to: one grid of labelled cells."""

from collections import Counter
from enum import Enum, auto
from typing import Any, NamedTuple

from fato_desk.exchange.sheets.meanings import Claim
from fato_desk.rules.character import Role


class Layout(Enum):
    """A layout is the shape that one character takes up in a worksheet."""

    ROW = auto()
    COLUMN = auto()
    BLOCK = auto()  # of labels, each beside its value


class Omission(Enum):
    """This is why something is passed over."""

    HIDDEN = auto()
    NO_CHARACTERS = auto()
    TEXT = auto()
    TOTAL = auto()
    PART = auto()
    NO_NAME = auto()
    EXAMPLE = auto()
    REPEATED = auto()
    OTHER_TABLE = auto()
    UNTICKED = auto()


class LabelledCell(NamedTuple):
    label: str
    field: str | None  # what the label seems to mean
    text: str
    row: int
    column: int
    rank: int = 1  # as in its label's Claim
    is_read_alone: bool = True

    @classmethod
    def claiming(cls, label: str, claim: Claim | None, text: str, row: int, column: int) -> "LabelledCell":
        field, rank, is_read_alone = claim or (None, 1, True)
        return cls(label, field, text, row, column, rank, is_read_alone)


class GridRow(NamedTuple):
    worksheet: str
    layout: Layout
    place: int  # its row or column, or its block's first row, from 0
    cells: dict[str, LabelledCell]  # by the key of their column in the grid, blank ones too
    role: Role | None = None  # as its worksheet or a heading says
    omission: Omission | None = None
    is_too_long: bool = False
    needs_its_role: bool = False  # a blank one cannot be taken for a PG
    chosen_role: Role | None = None  # by the Fato, whatever the sheet says

    def text_of(self, field: str) -> str:
        return next((each.text for each in self.cells.values() if each.field == field), "")


class Grid(NamedTuple):
    rows: list[GridRow]
    columns: dict[str, LabelledCell]  # the first cell of each
    of_abilities: bool
    omitted: dict[str, Omission]  # worksheets
    is_guessed: bool = False  # no header was recognised, so the Fato has to label it

    def relabelled(self, fields: dict[str, str | None]) -> "Grid":
        """A field that is given to one column is taken from any other."""

        def changed(cells: dict[str, LabelledCell]) -> dict[str, LabelledCell]:
            given = {field for key, field in fields.items() if key in cells}
            return {
                key: cell._replace(field=fields.get(key)) if key in fields or cell.field in given else cell
                for key, cell in cells.items()
            }

        rows = [row._replace(cells=changed(row.cells)) for row in self.rows]
        return self._replace(rows=rows, columns=changed(self.columns))

    def with_row(self, place: int, **changes: Any) -> "Grid":
        return self._replace(
            rows=[*self.rows[:place], self.rows[place]._replace(**changes), *self.rows[place + 1 :]]
        )

    def ticked(self, place: int, *, is_read: bool) -> "Grid":
        return self.with_row(place, omission=None if is_read else Omission.UNTICKED)


def keyed(cells: list[LabelledCell]) -> dict[str, LabelledCell]:
    """Cells that mean the same share a column, whatever table they come from, unless they are rivals."""
    found: dict[str, LabelledCell] = {}
    claims = Counter(each.field for each in cells)
    for cell in cells:
        key = (
            cell.field if cell.field and claims[cell.field] == 1 else f"{cell.field or ''}?{cell.label[:60]}"
        )
        found[key if key not in found else f"{key} {len(found)}"] = cell
    return found
