"""One character whose scores stand on several lines, such as Base, Bonus and Totale."""

from collections.abc import Callable
from itertools import pairwise

from fato_desk.exchange.sheets import meanings
from fato_desk.exchange.sheets.columns import PRIMARIES
from fato_desk.exchange.sheets.grid import GridRow, LabelledCell, Omission, keyed
from fato_desk.rules.refusal import Cause, Refusal

NameAbove = Callable[[GridRow], LabelledCell | None]


def _key_of_the_parts(rows: list[GridRow]) -> str | None:
    """Return the column that says which part each row is, if there is one."""
    for key in rows[0].cells if rows else ():
        said = {meanings.qualifier_of(each.cells[key].text) for each in rows[:6] if key in each.cells}
        if "base" in said and said & {"part", "total", "now"}:
            return key
    return None


def _as_rivals(lines: list[GridRow], key: str, name_above: NameAbove) -> GridRow:
    """Make one row of a character's Base and Attuale, between which the Fato is then asked to choose."""
    merged: list[LabelledCell] = []
    for line in lines:
        for cell in (cell for each, cell in line.cells.items() if each != key and cell.text):
            label = f"{cell.label} {line.cells[key].text}"
            claim = meanings.claim_of(label) if cell.field in PRIMARIES else None
            merged.append(
                LabelledCell.claiming(label, claim, cell.text, cell.row, cell.column) if claim else cell
            )
    name = next((each for each in merged if each.field == "name"), None) or name_above(lines[0])
    others = (each for each in merged if each.field != "name")
    return lines[0]._replace(cells=keyed([*filter(None, [name]), *others]))


def as_totals(rows: list[GridRow], name_above: NameAbove) -> list[GridRow]:
    """Keep each Totale, under the name that stands beside its first part or above the table."""
    read = [each for each in rows if not each.omission]
    if (key := _key_of_the_parts(read)) is None:
        return rows
    said = [meanings.qualifier_of(each.cells[key].text) for each in read]
    if "total" not in said:
        if "now" not in said:
            raise Refusal(Cause.NO_TOTALS)
        starts = [place for place, each in enumerate(said) if each == said[0]]
        people = (
            _as_rivals(read[start:end], key, name_above) for start, end in pairwise([*starts, len(read)])
        )
        return sorted([*people, *(each for each in rows if each.omission)], key=lambda each: each.place)
    found, name = [], None
    for row in rows:
        others = [cell for each, cell in row.cells.items() if each != key]
        name = next(
            (each for each in others if each.field == "name" and each.text and not row.omission), name
        )
        if row.omission or meanings.qualifier_of(row.cells[key].text) != "total":
            found.append(row._replace(omission=row.omission or Omission.PART))
        else:
            own = filter(None, [name or name_above(row)])
            found.append(
                row._replace(cells=keyed([*own, *(each for each in others if each.field != "name")]))
            )
    return found
