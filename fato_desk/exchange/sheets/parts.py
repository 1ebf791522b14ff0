"""One character whose scores stand on several lines, such as Base, Bonus and Totale."""

from collections.abc import Callable

from fato_desk.exchange.sheets import meanings
from fato_desk.exchange.sheets.grid import GridRow, LabelledCell, Omission, keyed
from fato_desk.rules.refusal import Cause, Refusal


def _key_of_the_parts(rows: list[GridRow]) -> str | None:
    """Return the column that says which part each row is, if there is one."""
    for key in rows[0].cells if rows else ():
        said = {meanings.qualifier_of(each.cells[key].text) for each in rows[:6] if key in each.cells}
        if "base" in said and said & {"part", "total"}:
            return key
    return None


def as_totals(rows: list[GridRow], name_above: Callable[[GridRow], LabelledCell | None]) -> list[GridRow]:
    """Keep each Totale, under the name that stands beside its first part or above the table."""
    read = [each for each in rows if not each.omission]
    if (key := _key_of_the_parts(read)) is None:
        return rows
    if not any(meanings.qualifier_of(each.cells[key].text) == "total" for each in read):
        raise Refusal(Cause.NO_TOTALS)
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
