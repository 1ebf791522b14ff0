"""Read characters written as labels beside their values, such as `Forza: 7` from the site."""

import re
from collections.abc import Iterator
from itertools import pairwise

from fato_desk.exchange.sheets import columns, meanings, roles
from fato_desk.exchange.sheets.cells import is_number, unmarked
from fato_desk.exchange.sheets.grid import GridRow, LabelledCell, Layout, Omission, keyed
from fato_desk.exchange.sheets.worksheets import Lines, Worksheet
from fato_desk.rules.character import Role
from fato_desk.rules.characteristics import Characteristic

_PAIR = re.compile(
    r"(?s)[\s*•-]*+([^\W\d][^:=]{0,40}?)(?<!\s)(?:\s*+[:=]\s*(.*)|\s++([0-9]+(?:\s*[/+]\s*[0-9]+|\s*\([0-9]+\))?))"
)
_NEXT_PAIR = re.compile(r"(?<=[0-9)])(?:\s*[,;|·•/–—-])?\s++(?!su |of )(?=[^\W\d]{2,12}\.?\s*+[:=]?\s*[0-9])")
_NAME_THEN_PAIRS = re.compile(r"[\s*•-]*+([^:]{1,80}?)(?::|\s[-–—])\s+(.+)")
_NAME_IN_BOLD = re.compile(r"\s*\*\*([^*]+)\*\*\s*[,(–—-](?!\s*(?:PN?G|N?PC)\b)\D*")
_SECTIONS = re.compile(
    r"profilo|profile|scheda(del)?(personaggio|pg|png)?|caratteristic(a|he)|statistiche|stats|valor[ei]|caratteristicavalore"
)
_SHEET_OF = re.compile(r"(?:scheda|profilo|sheet|profile)\s*(?:di\b|of\b|:|-)\s*", re.IGNORECASE)
_UNNAMED_WORKSHEET = re.compile(r"(foglio|sheet|tabella|scheda|modello|template)?\s*[0-9]*", re.IGNORECASE)


def _within(text: str, row: int, column: int) -> list[LabelledCell]:
    """Find the pairs that one cell holds whole."""
    named = _NAME_THEN_PAIRS.fullmatch(text.strip()[:300])
    after_a_name = (
        _within(named[2], row, column)
        if named and not meanings.field_of(named[1].rstrip("0123456789"))
        else []
    )
    if named and len(after_a_name) > 2:
        return [LabelledCell("", None, named[1], row, column), *after_a_name]
    parts = _NEXT_PAIR.split(text.strip()) if len(text) < 300 else [text]
    pairs = [_PAIR.fullmatch(each) for each in parts]
    if not all(each and meanings.field_of(each[1]) for each in pairs):
        pairs = [_PAIR.fullmatch(text.strip())]
    return [
        LabelledCell.claiming(each[1], meanings.claim_of(each[1]), each[2] or each[3], row, column)
        for each in pairs
        if each and (each[2] or (each[3] and meanings.field_of(each[1]))) and not _SHEET_OF.match(text)
    ]


def _plainly(text: str) -> str:
    """In `**Brina**, la ladra` only the words in bold are the name."""
    if len(text) >= 300:
        return text
    found = _NAME_IN_BOLD.fullmatch(text)
    return found[1] if found and not meanings.field_of(found[1]) else unmarked(text)


def cells_in(lines: Lines) -> Iterator[LabelledCell]:
    """Cells come in reading order. Text that is no pair has no label."""
    used: set[tuple[int, int]] = set()
    lines = {row: {place: _plainly(text) for place, text in line.items()} for row, line in lines.items()}
    for row, line in lines.items():
        places = list(line)
        for place, following in zip(places, [*places[1:], None], strict=True):
            text, claim = line[place], meanings.claim_of(line[place])
            field = claim and claim.field
            if (row, place) in used:
                continue
            if pairs := _within(text, row, place):
                yield from pairs
                continue
            is_labelled = field and not (field == "name" and following is None and roles.of_heading(text))
            under = lines.get(row + 1, {}).get(place, "")
            at = (
                (row, following) if following is not None and not meanings.field_of(line[following]) else None
            )
            if following is not None and roles.share_of_roles([line[following]]):
                at = row, following
            if is_labelled and at is None and is_number(under):
                at = row + 1, place
            if at and (
                is_labelled or not _SECTIONS.fullmatch(columns.header_key(text + lines[at[0]][at[1]]))
            ):
                used.add(at)
                yield LabelledCell.claiming(text.strip(" :"), claim, lines[at[0]][at[1]], *at)
            elif is_labelled:
                yield LabelledCell.claiming(text.strip(" :"), claim, "", row, place + 1)
            else:
                used.update([at] if at else ())
                yield LabelledCell("", None, text if not at else "", row, place)


def _title(texts: list[LabelledCell]) -> LabelledCell | None:
    """The title is the line before the site's "Profilo", or else the first of the last paragraph."""
    keys = [columns.header_key(each.text) for each in texts]
    if "profilo" in keys[1:]:
        return texts[keys.index("profilo", 1) - 1]
    names = [
        each
        for each, key in zip(texts, keys, strict=True)
        if each.text
        and not _SECTIONS.fullmatch(key)
        and not meanings.field_of(each.text)
        and (roles.name_and_role(each.text) or not roles.of_heading(each.text, is_a_title=True))
        and len(each.text) <= 80
    ]
    while len(names) > 1 and names[-1].row - names[-2].row == 1:
        names.pop()
    return names[-1] if names else None


def _repeats(cell: LabelledCell, earlier: LabelledCell, block: list[LabelledCell]) -> bool:
    """`PE rimasti` is no repeat of `PE totali`, nor `PG` of a `Nome` that no scores have followed yet."""
    if cell.field != earlier.field:
        return False
    if cell.field == "name":
        return cell.rank == earlier.rank or any(each.field in columns.PRIMARIES for each in block)
    return {cell.rank, earlier.rank} == {1, 3} or cell.rank == earlier.rank


def _split(cells: list[LabelledCell]) -> Iterator[list[LabelledCell]]:
    """When a label comes again, another character began: at the last loose text, if any came between."""
    block: list[LabelledCell] = []
    for cell in cells:
        if cell.field and any(_repeats(cell, each, block) for each in block):
            ending = {cell.field, *columns.PRIMARIES}
            last_primary = max(place for place, each in enumerate(block) if each.field in ending)
            tail = range(last_primary + 1, len(block))
            start = next(
                (place for place in reversed(tail) if block[place].field == "name" or not block[place].label),
                len(block),
            )
            while start - 1 in tail and not block[start - 1].label:
                start -= 1
            yield block[:start]
            block = block[start:]
        block.append(cell)
    yield block


def name_for(sheet: Worksheet, cells: list[LabelledCell], *, is_alone: bool) -> LabelledCell | None:
    """Name a character whose figures have no name among them, from the `cells` that come before."""
    if own := next((each for each in cells if each.field == "name" and each.text), None):
        return own
    title = _title([each for each in cells if not each.label])
    is_named = is_alone and not _UNNAMED_WORKSHEET.fullmatch(sheet.name) and not meanings.field_of(sheet.name)
    if is_named and (title is None or sheet.name.casefold() not in title.text.casefold()):
        return LabelledCell("", "name", sheet.name, 0, 0)
    return title and title._replace(field="name", text=_SHEET_OF.sub("", title.text.strip(), 1))


def _strips(lines: Lines) -> list[Lines]:
    """Characters may stand side by side, each with its own column of labels."""
    primaries = [each for each in cells_in(lines) if each.field == Characteristic.FORZA]
    beside = [
        each.column for each in primaries if each.row == primaries[0].row and each.rank == primaries[0].rank
    ]
    left = min((place for line in lines.values() for place in line), default=0)
    edges = [0, *(left + each - beside[0] for each in sorted(set(beside))[1:]), 1 << 30]
    return [
        {
            row: own
            for row, line in lines.items()
            if (own := {at: text for at, text in line.items() if start <= at < end})
        }
        for start, end in pairwise(edges)
    ]


def _spelt_out(pairs: list[LabelledCell]) -> list[LabelledCell]:
    labels = meanings.spelt_out({place: each.label for place, each in enumerate(pairs)}).values()
    return [
        each
        if label == each.label
        else LabelledCell.claiming(label, meanings.claim_of(label), each.text, each.row, each.column)
        for each, label in zip(pairs, labels, strict=True)
    ]


def rows_in(sheet: Worksheet, role: Role | None) -> Iterator[GridRow]:
    """The `role` is the worksheet's."""
    blocks = [block for strip in _strips(sheet.lines) for block in _split(list(cells_in(strip)))]
    for block in blocks:
        pairs = _spelt_out([each for each in block if each.label])
        first = next(
            (place for place, each in enumerate(block) if each.field in columns.PRIMARIES), len(block)
        )
        name = None
        if not any(each.field == "name" for each in pairs):
            first_pair = next((place for place, each in enumerate(block) if each.field), first)
            name = name_for(sheet, block[:first_pair], is_alone=len(blocks) == 1)
        for place, loose in enumerate(block):
            is_the_name = name and (loose.row, loose.column) == (name.row, name.column)
            if loose.text and not loose.label and not is_the_name:
                heading = (
                    roles.of_heading(loose.text, is_a_title=block is blocks[0]) if place < first else None
                )
                role = heading or role
                as_name = {"name": loose._replace(field="name")}
                yield GridRow(sheet.name, Layout.ROW, loose.row, as_name, None, Omission.TEXT)
        is_called_a_png = any(
            each.field == "name" and roles.of_heading(each.label) is Role.PNG for each in pairs
        )
        own = Role.PNG if is_called_a_png else role
        start = name or next(iter(pairs), block[0])
        yield GridRow(sheet.name, Layout.BLOCK, start.row, keyed([*filter(None, [name]), *pairs]), own)
