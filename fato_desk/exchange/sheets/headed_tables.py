"""Read tables under a header. Those whose characters stand in columns are turned on their side first."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from fato_desk.exchange.sheets import columns, meanings, roles
from fato_desk.exchange.sheets.cells import is_number
from fato_desk.exchange.sheets.columns import PRIMARIES
from fato_desk.exchange.sheets.grid import GridRow, LabelledCell, Layout, Omission, keyed
from fato_desk.exchange.sheets.meanings import Claim
from fato_desk.exchange.sheets.worksheets import Lines, Worksheet
from fato_desk.rules.character import Role
from fato_desk.stopping import raise_if_stopped

_WIDEST = 200  # of a header
_CORNERS = re.compile(r"|caratteristic\w*|characteristics?|stat\w*|attribut\w*|valor[ei]")


class Header(NamedTuple):
    first: int  # its lines
    last: int
    labels: dict[int, str]
    claims: dict[int, Claim]
    of_abilities: bool

    @property
    def fields(self) -> dict[int, str]:
        return {place: each.field for place, each in self.claims.items()}

    @property
    def meaningful_labels(self) -> int:
        """A label that is repeated counts once."""
        return len({self.labels[each] for each in self.claims})

    @property
    def weight(self) -> int:
        return len({each.field for each in self.claims.values()})


class Found(NamedTuple):
    """The rows include the text around the table."""

    rows: list[GridRow]
    fields: set[str]
    of_abilities: bool = False


def turned(lines: Lines) -> Lines:
    by_column: Lines = {}
    for row, line in lines.items():
        for column, text in line.items():
            by_column.setdefault(column, {})[row] = text
    return dict(sorted(by_column.items()))


def _labelled(first: int, last: int, labels: dict[int, str]) -> Header:
    if abilities := meanings.ability_claims_of(labels):
        return Header(first, last, labels, abilities, True)
    labels = meanings.spelt_out(labels)
    return Header(first, last, labels, meanings.claims_of(labels), False)


def _joined(upper: dict[int, str], lower: dict[int, str]) -> dict[int, str]:
    """A merged cell has its text in its first column only, as Forza has over Base and Totale."""
    labels, spanning, is_divided = {}, "", False
    for place in sorted({*upper, *lower}):
        spanning, own = upper.get(place, spanning), lower.get(place, "")
        is_detail = place in upper or is_divided or meanings.qualifier_of(own)
        is_divided = bool(own and is_detail and meanings.field_of(spanning) and not meanings.field_of(own))
        if is_divided:
            labels[place] = f"{spanning} {own}"
        elif meanings.field_of(own) and (
            words := [each for each in spanning.split() if meanings.qualifier_of(each)]
        ):
            labels[place] = f"{own} {words[0]}"
        else:
            labels[place] = own or spanning
    return labels


def _may_be_labels(line: dict[int, str]) -> bool:
    return len(line) <= _WIDEST and 3 * sum(map(is_number, line.values())) < len(line)


def _header_at(lines: Lines, number: int) -> Header | None:
    line = lines[number]
    if not _may_be_labels(line):
        return None
    header = _labelled(number, number, line)
    below = lines.get(number + 1)
    is_a_heading = len(line) == 1 and roles.of_heading(*line.values())
    if below and not is_a_heading and not any(map(is_number, below.values())) and len(below) <= _WIDEST:
        both = _labelled(number, number + 1, _joined(line, below))
        if both.meaningful_labels > max(header.meaningful_labels, _labelled(0, 0, below).meaningful_labels):
            header = both
    is_update = (
        header.weight == 1 and len(line) == 1 and min(line) > 0 and min(header.fields.values()) != "name"
    )
    return header if header.weight >= 2 or (is_update and number == next(iter(lines))) else None


def headers_in(lines: Lines) -> list[Header]:
    """Find the headers. After the first, a header must look more like one than a row of texts can."""
    found: list[Header] = []
    for number in lines:
        if (not found or number > found[-1].last) and (header := _header_at(lines, number)):
            follows_a_gap = number - 1 not in lines or len(lines[number - 1]) == 1
            if (
                not found
                or header.weight > 3
                or header.labels == found[-1].labels
                or (follows_a_gap and 2 * len(header.fields) > len(header.labels))
            ):
                found.append(header)
    return found


def _side_by_side(header: Header, places: list[int]) -> list[list[int]]:
    """A table ends where its primaries start over, after a gap or with another name."""
    starts, seen, fields = [0], set[str](), header.fields
    for index, place in enumerate(places):
        field, later = fields.get(place), {fields.get(each) for each in places[index:]}
        has_a_corner = field != "name" and places[index - 1] not in header.labels
        starts_over = field in seen and seen & PRIMARIES.keys() <= later and len(seen & PRIMARIES.keys()) > 1
        if starts_over and ("name" in later or has_a_corner):
            starts.append(index - has_a_corner)
            seen = set()
        seen.update([field] if field else ())
    return [places[start:end] for start, end in pairwise([*starts, len(places)])]


def _name_place(header: Header, places: list[int], body: Lines) -> int | None:
    """Names stand under a blank corner, in the last column of words before the figures."""
    first = min((each for each in places if header.fields.get(each) in PRIMARIES), default=max(places))
    figured = [line for line in body.values() if first in line]
    for place in reversed([each for each in places if each < first]):
        if _CORNERS.fullmatch(columns.header_key(header.labels.get(place, ""))):
            texts = [line[place] for line in figured if place in line and not is_number(line[place])]
            if 2 * len(set(texts)) > min(len(figured), 2) and roles.share_of_roles(texts) < 1:
                return place
    return None


def _text_row(sheet: Worksheet, layout: Layout, number: int, line: dict[int, str]) -> GridRow:
    text = " ".join(line.values())
    return GridRow(
        sheet.name, layout, number, {"name": LabelledCell("", "name", text, number, 0)}, None, Omission.TEXT
    )


def _role_after(line: dict[int, str], role: Role | None, *, is_a_title: bool = False) -> Role | None:
    """A line of several cells is a legend or a note, and no heading."""
    return (roles.of_heading(*line.values(), is_a_title=is_a_title) if len(line) == 1 else None) or role


def _is_text(line: dict[int, str], fields: dict[int, str]) -> bool:
    """A heading or a footnote has at most a few words, where figures belong."""
    if len(line) == 1:
        return not is_number(*line.values())
    figures = [text for place, text in line.items() if fields.get(place) in PRIMARIES]
    has_all = PRIMARIES.keys() <= set(fields.values())
    return (
        has_all
        and len(line) <= 3
        and not any(map(is_number, figures))
        and bool(figures or not fields.keys() & set(list(line)[1:]))
    )


def _continued(above: GridRow, line: dict[int, str], fields: dict[int, str]) -> GridRow | None:
    """A line with nothing but items or abilities goes on with the lists of the character above."""
    more = {fields.get(place, ""): text for place, text in line.items()}
    if above.omission or not more.keys() <= {"items", "abilities"} & above.cells.keys():
        return None
    longer = {
        key: above.cells[key]._replace(text=f"{above.cells[key].text}\n{text}") for key, text in more.items()
    }
    return above._replace(cells=above.cells | longer)


def _table(
    sheet: Worksheet, layout: Layout, header: Header, places: list[int], body: Lines, role: Role | None
) -> Found:
    claims = {place: claim for place, claim in header.claims.items() if place in places}
    names = [
        place
        for place, claim in claims.items()
        if claim.field == "name" and roles.share_of_roles([line.get(place, "") for line in body.values()]) < 1
    ]
    if not names and (corner := _name_place(header, places, body)) is not None:
        claims[corner], names = Claim("name"), [corner]
    fields = {place: claim.field for place, claim in claims.items()}
    if len(names) == 1 and roles.of_heading(header.labels.get(names[0], "")) is Role.PNG:
        role = Role.PNG
    width = (
        max(sheet.widths.get(each, 0) for each in (header.first, header.last)) if layout is Layout.ROW else 0
    )
    rows: list[GridRow] = []
    for number, whole_line in body.items():
        if not (line := {place: whole_line[place] for place in places if place in whole_line}):
            continue
        if rows and (longer := _continued(rows[-1], line, fields)):
            rows[-1] = longer
            continue
        is_text = _is_text(line, fields) and not (header.of_abilities and fields.get(min(line)) == "name")
        merged = {} if is_text or not any(each in line for each in names) else sheet.merged
        cells = [
            LabelledCell.claiming(
                header.labels.get(place, ""), claims.get(place), line.get(place) or merged.get(at, ""), *at
            )
            for place in places
            if place < (width or place + 1)
            for at in [(number, place) if layout is Layout.ROW else (place, number)]
        ]
        row = GridRow(
            sheet.name, layout, number, keyed(cells), role, is_too_long=0 < width <= max(whole_line)
        )
        if is_text:
            role, row = _role_after(line, role), row._replace(omission=Omission.TEXT)
        rows.append(row)
    return Found(rows, set(fields.values()), header.of_abilities)


def tables_in(
    sheet: Worksheet, layout: Layout, lines: Lines, headers: list[Header], role: Role | None
) -> Iterator[Found]:
    """The `role` is the worksheet's."""
    above = {number: line for number, line in lines.items() if number < headers[0].first}
    yield Found([_text_row(sheet, layout, *each) for each in above.items()], set())
    if layout is Layout.COLUMN:  # a title over the labels
        first = min(headers[0].fields)
        above |= {place: {place: text} for place, text in headers[0].labels.items() if place < first}
    for header, end in zip(headers, [*(each.first for each in headers[1:]), max(lines) + 1], strict=True):
        raise_if_stopped()
        body = {number: lines[number] for number in range(header.last + 1, end) if number in lines}
        places = sorted({*header.labels, *(place for line in body.values() for place in line)})[: 2 * _WIDEST]
        parts = _side_by_side(header, places)
        for part in parts:
            own = role
            for line in above.values():
                own = _role_after(
                    {place: text for place, text in line.items() if len(parts) == 1 or place in part},
                    own,
                    is_a_title=header is headers[0] and part is parts[0],
                )
            yield _table(sheet, layout, header, part, body, own)
        role = own if len(parts) == 1 else role
        above = {number: line for number, line in body.items() if len(line) <= len(parts)}
