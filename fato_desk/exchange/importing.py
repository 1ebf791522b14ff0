"""Taking a spreadsheet into a draft: every row is tried, so that every wrong cell can be shown at once."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from fato_desk.campaign.draft import Draft
from fato_desk.campaign.events import Event, What
from fato_desk.exchange import abilities, cells, party
from fato_desk.exchange.columns import ABILITIES, CHARACTERS, PRIMARIES, Columns, by_header
from fato_desk.exchange.files import read_bytes
from fato_desk.exchange.grid import Grid, header_key, read_grid
from fato_desk.rules.names import fold, one_line
from fato_desk.rules.refusal import Cause, Refusal


class Taken(NamedTuple):
    name: str
    new: bool
    events: Sequence[Event]  # none if nothing changes


class ImportReport(NamedTuple):
    of_abilities: bool
    rows: list[Taken]
    faults: list[Refusal]
    passed_over: list[str]  # unknown columns


def read(source: bytes | str, name: str) -> Grid:
    return read_grid(source, name, by_header(ABILITIES) | by_header(CHARACTERS))


def looks_like_a_sheet(path: Path) -> bool:
    """Excel saves "Unicode text" as .txt, and so do chats their logs."""
    try:
        return bool(read(read_bytes(path), path.name))
    except Refusal:
        return False


def _letter(place: int) -> str:
    return (_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def _places(grid: Grid, columns: Columns, required: Sequence[str]) -> tuple[dict[str, int], list[str]]:
    known, places, unknown = by_header(columns), dict[str, int](), []
    for place, cell in enumerate(grid.header):
        if (field := known.get(header_key(cell))) in places:
            raise Refusal(
                Cause.COLUMN_TWICE,
                column=columns[field][0],
                first=_letter(places[field]),
                second=_letter(place),
            )
        if field:
            places[field] = place
        elif cell.strip() or any(row[place].strip() for _number, row in grid.rows if place < len(row)):
            unknown.append(one_line(cell)[:40] or _letter(place))
    if missing := [columns[field][0] for field in required if field not in places]:
        raise Refusal(Cause.COLUMN_MISSING, columns=", ".join(missing))
    return places, unknown


def _values(
    row: Sequence[str],
    places: Mapping[str, int],
    readers: Mapping[str, Callable[[str], Any]],
    required: Sequence[str],
) -> tuple[dict[str, Any], dict[str, Refusal]]:
    """A blank cell changes nothing, like a column that is absent."""
    values, faults = {}, {}
    for field, place in places.items():
        text = row[place] if place < len(row) else ""
        try:
            if not cells.is_blank(text) or (field == "name" and text.strip()):
                values[field] = readers[field](text)
            elif field in required:
                raise Refusal(Cause.EMPTY_CELL)
        except Refusal as refusal:
            faults[field] = refusal
    return values, faults


def _holds_abilities(grid: Grid) -> bool:
    keys = set(map(header_key, grid.header))
    return not keys & set(by_header(PRIMARIES)) and bool(
        keys & set(by_header(ABILITIES)) - set(by_header(CHARACTERS))
    )


def try_rows(draft: Draft, grid: Grid) -> ImportReport:
    of_abilities = _holds_abilities(grid)
    columns = ABILITIES if of_abilities else CHARACTERS
    readers, required = (
        (abilities.READERS, abilities.REQUIRED) if of_abilities else (party.READERS, party.REQUIRED)
    )
    taker = abilities.AbilityImport(draft) if of_abilities else party.PartyImport(draft)
    places, unknown = _places(grid, columns, required)
    outcome, seen = ImportReport(of_abilities, [], [], unknown), dict[str, int]()
    for number, row in grid.rows:
        if any(map(str.strip, row[len(grid.header) :])):
            outcome.faults.append(Refusal(Cause.ROW_TOO_LONG, row=number))
            continue
        values, faults = _values(row, places, readers, required)
        if "name" in values and (first := seen.setdefault(fold(values["name"]), number)) != number:
            faults["name"] = Refusal(Cause.NAME_TWICE, name=values["name"], row=first)
        if not faults:
            told = len(draft.entries)
            try:
                new = taker.take(values)
                outcome.rows.append(
                    Taken(values["name"], new, [entry.event for entry in draft.entries[told:]])
                )
            except Refusal as refusal:
                faults[str(refusal.facts.get("field", "name"))] = refusal
        for field, fault in faults.items():
            column = f"{columns[field][0]} ({_letter(places[field])})"
            outcome.faults.append(Refusal(Cause.BAD_CELL, row=number, column=column, cause=fault))
    if not grid.rows:
        raise Refusal(Cause.NO_ROWS)
    return outcome


def take_rows(draft: Draft, grid: Grid, name: str) -> ImportReport:
    """All of it as one step, or nothing."""
    outcome = try_rows(draft, grid)
    if outcome.faults:
        raise Refusal.together(outcome.faults[:20])
    if draft.entries:
        draft.report(
            What.ABILITIES_IMPORTED if outcome.of_abilities else What.PARTY_IMPORTED, name=name, headline=True
        )
    draft.field = None
    return outcome
