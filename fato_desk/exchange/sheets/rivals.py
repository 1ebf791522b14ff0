"""Columns that may be the same thing. Unless one is plainly right, the Fato is asked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fato_desk.exchange.sheets import cells, roles
from fato_desk.exchange.sheets.columns import PRIMARIES, header_key
from fato_desk.exchange.sheets.grid import Grid, GridRow, LabelledCell, keyed
from fato_desk.exchange.sheets.meanings import PLAINLY_AHEAD
from fato_desk.rules.character import Role

Column = list[LabelledCell]  # a cell for each row that is read


def _texts(column: Column) -> list[str]:
    return [each.text.strip() for each in column]


def _as(field: str | None, column: Column) -> Column:
    return [each._replace(field=field, rank=0, is_read_alone=True) for each in column]


def _with_roles_found(columns: list[Column]) -> list[Column]:
    """A column of PG and PNG says the role, whatever its header."""

    def as_roles(column: Column) -> Column | None:
        texts, field = _texts(column), column[0].field
        in_words = roles.from_words(texts) if field in (None, "role") else None
        if said := roles.from_ticks(column[0].label, texts) or in_words:
            return _as("role", [cell._replace(text=text) for cell, text in zip(column, said, strict=True)])
        share, has_pgs = (
            roles.share_of_roles(texts),
            any(roles.WORDS.get(header_key(each)) is Role.PG for each in texts),
        )
        if field == "role" or (field is None and (has_pgs or "png" not in texts)):
            return _as("role", column) if share > 0.5 else None
        return _as("role", column) if share == 1 and (has_pgs or all(texts)) else None

    found = list(map(as_roles, columns))
    return [
        own or (_as(None, column) if any(found) and column[0].field == "role" else column)
        for own, column in zip(found, columns, strict=True)
    ]


def _with_one_name(columns: list[Column]) -> list[Column]:
    """A column of numbers holds no names, and names may be divided between a column PG and a column PNG."""
    names = [each for each in columns if each[0].field == "name"]
    numbered = [each for each in names if all(map(cells.is_number, _texts(each)))] if len(names) > 1 else []
    by_role = {roles.WORDS.get(header_key(each[0].label)): each for each in names}
    pairs = list(zip(by_role.get(Role.PG, ()), by_role.get(Role.PNG, ()), strict=False))
    if len(names) == 2 and pairs and not any(pg.text and png.text for pg, png in pairs):
        chosen = [pg if pg.text else png for pg, png in pairs]
        own_roles = _as("role", [each._replace(text=each.label) for each in chosen])
        return [chosen, own_roles, *(each for each in columns if each not in names)]
    return [_as(None, each) if each in numbered else each for each in columns]


def _with_the_role_beside_its_name(row: GridRow) -> GridRow:
    said = (
        None
        if row.text_of("role") or "name" not in row.cells
        else roles.name_and_role(row.cells["name"].text)
    )
    if said:
        name = row.cells["name"]
        return row._replace(
            cells=row.cells | {"name": name._replace(text=said[0])}, role=roles.WORDS[said[1].lower()]
        )
    return row._replace(role=roles.of_player(row.text_of("player")) or row.role)


def _contenders(rivals: list[Column]) -> list[Column]:
    """Return the one that is plainly right, or else all those between which the Fato must choose."""
    ranked = sorted(rivals, key=lambda each: each[0].rank)
    filled = [each for each in ranked if not all(map(cells.is_blank, _texts(each)))] or ranked[:1]
    close = [each for each in filled if each[0].rank < filled[0][0].rank + PLAINLY_AHEAD]
    if all(_texts(each) == _texts(close[0]) for each in close):
        return close[:1] if close[0][0].is_read_alone else []
    return (
        close
        if len(close) > 2 or any(each[0].is_read_alone or each[0].field in PRIMARIES for each in close)
        else []
    )


def _settled(rows: list[GridRow]) -> Iterator[GridRow]:
    columns = _with_roles_found([[row.cells[key] for row in rows] for key in rows[0].cells])
    columns = _with_one_name(columns)
    by_field = defaultdict[str | None, list[Column]](list)
    for column in columns:
        by_field[column[0].field].append(column)
    kept = {id(each) for field, rivals in by_field.items() if field for each in _contenders(rivals)}
    columns = [each if id(each) in kept else _as(None, each) for each in columns]
    for row, own in zip(rows, zip(*columns, strict=True), strict=True):
        yield _with_the_role_beside_its_name(row._replace(cells=keyed(list(own))))


def _with_blank_roles_in_doubt(rows: list[GridRow]) -> list[GridRow]:
    """Where PGs are marked too, a blank under PNG may be what a CSV has left of a merged cell."""
    said = [roles.WORDS.get(header_key(each.text_of("role"))) for each in rows]
    if Role.PG not in said:
        return rows
    last, marked = None, []
    for row, own in zip(rows, said, strict=True):
        last = own or last
        marked.append(row._replace(needs_its_role=True) if last is Role.PNG else row)
    return marked


def settle(rows: list[GridRow]) -> list[GridRow]:
    """Rows with the same labels are weighed together."""
    groups = defaultdict[tuple[str, ...], list[int]](list)
    for place, row in enumerate(rows):
        if not row.omission and row.cells:
            groups[tuple(row.cells)].append(place)
    settled = dict(enumerate(rows))
    for places in groups.values():
        own = _with_blank_roles_in_doubt(list(_settled([rows[each] for each in places])))
        settled.update(zip(places, own, strict=True))
    return list(settled.values())


class Question(NamedTuple):
    """This asks which column is the field, for all the primaries that are labelled alike."""

    fields: list[str]
    options: list[list[str]]  # for each, a column's key by field
    row: GridRow  # the first in which it arises

    def shown(self, option: int) -> LabelledCell:
        return self.row.cells[self.options[option][0]]

    def answered(self, option: int | None) -> dict[str, str | None]:
        return {
            key: field if place == option else None
            for place, keys in enumerate(self.options)
            for field, key in zip(self.fields, keys, strict=True)
        }


def _manner(field: str, labels: Iterable[str]) -> object:
    """`Forza base` and `Destrezza base` are labelled alike."""
    if field not in PRIMARIES:
        return field, *labels
    return tuple(
        " ".join(word for word in label.split() if header_key(word)[:3] != field[:3]) for label in labels
    )


def questions(grid: Grid) -> list[Question]:
    found: dict[object, Question] = {}
    for row in {tuple(each.cells): each for each in reversed(grid.rows) if not each.omission}.values():
        keys = defaultdict[str, list[str]](list)
        for key, cell in row.cells.items():
            keys[cell.field or ""].append(key)
        for field, rivals in ((field, own) for field, own in keys.items() if field and len(own) > 1):
            manner = _manner(field, (row.cells[each].label for each in rivals))
            question = found.setdefault(manner, Question([], [[] for _each in rivals], row))
            question.fields.append(field)
            for option, key in zip(question.options, rivals, strict=True):
                option.append(key)
    return list(found.values())
