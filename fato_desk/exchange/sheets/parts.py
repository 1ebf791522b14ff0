"""One character whose scores stand on several lines, such as Base, Bonus and Totale."""

from collections.abc import Callable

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


def _qualified(cell: LabelledCell, part: str) -> LabelledCell:
    label = f"{cell.label} {part}"
    claim = meanings.claim_of(label) or meanings.claim_of(cell.label)
    return LabelledCell.claiming(label, claim, cell.text, cell.row, cell.column)


def _as_one(lines: list[GridRow], key: str, name_above: NameAbove) -> GridRow:
    """Each column takes the Totale, or its only value. Between others, the Fato is asked to choose."""
    totals = [each for each in lines if meanings.qualifier_of(each.cells[key].text) == "total"]
    main, merged = (totals or lines)[-1], list[LabelledCell]()
    for column, own in main.cells.items():
        filled = [each for each in lines if column in each.cells and each.cells[column].text]
        texts = {each.cells[column].text for each in filled}
        if column == key:
            continue
        if (totals and (own.text or own.field in PRIMARIES)) or not filled:
            merged.append(own)
        elif len(texts) == 1 and own.field not in PRIMARIES:
            merged.append(filled[0].cells[column])
        else:
            merged += [_qualified(each.cells[column], each.cells[key].text) for each in filled]
    name = next((each for each in merged if each.field == "name" and each.text), None) or name_above(main)
    return main._replace(
        cells=keyed([*filter(None, [name]), *(each for each in merged if each.field != "name")])
    )


def _by_character(lines: list[GridRow], key: str) -> list[list[GridRow]]:
    """Another character begins at another name, or where Base, Attuale or Totale comes again."""
    people: list[list[GridRow]] = []
    names, parts = set[str](), set[str | None]()
    for line in lines:
        own = {cell.text for each, cell in line.cells.items() if cell.field == "name" and each != key} - {""}
        part = meanings.qualifier_of(line.cells[key].text)
        if not people or (own and names - own) or part in parts & {"base", "now", "total"}:
            people.append([])
            names, parts = set(), set()
        people[-1].append(line)
        names |= own
        parts.add(part)
    return people


def as_totals(rows: list[GridRow], name_above: NameAbove) -> list[GridRow]:
    """Make one row of each character's lines, under the name that stands beside them or above the table."""
    read = [each for each in rows if not each.omission]
    if (key := _key_of_the_parts(read)) is None:
        return rows
    said = [meanings.qualifier_of(each.cells[key].text) for each in read]
    if not {"total", "now"} & set(said):
        raise Refusal(Cause.NO_TOTALS)
    people = (_as_one(lines, key, name_above) for lines in _by_character(read, key))
    by_place = {each.place: each for each in people}
    return [
        by_place.get(each.place) or each._replace(omission=each.omission or Omission.PART) for each in rows
    ]
