"""Take a grid into a draft. Every row is tried, so that every wrong cell can be shown at once."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import Event, What
from fato_desk.exchange.files import front_matter, read_bytes, to_text
from fato_desk.exchange.sheets import abilities, cells, party, rivals, whereabouts
from fato_desk.exchange.sheets.columns import ABILITIES, CHARACTERS, MAXIMA, PRIMARIES, Columns
from fato_desk.exchange.sheets.grid import Grid, GridRow, LabelledCell, Omission
from fato_desk.exchange.sheets.layouts import read_grid
from fato_desk.rules.character import Role
from fato_desk.rules.names import fold
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.wording.exchange import import_counts

_MOST_HEADINGS = 3


class Taken(NamedTuple):
    row: int  # in the grid
    name: str
    new: bool
    role: Role | None
    events: Sequence[Event]  # none if nothing changes


class Fault(NamedTuple):
    refusal: Refusal
    row: int  # in the grid
    field: str = ""


class ImportReport(NamedTuple):
    of_abilities: bool
    rows: list[Taken]
    faults: list[Fault]

    @property
    def counts(self) -> str:
        kinds = Counter(each.role for each in self.rows if each.new)
        changed, same = (
            sum(not each.new and bool(each.events) is does for each in self.rows) for does in (True, False)
        )
        return import_counts(kinds, changed, same, of_abilities=self.of_abilities)


def looks_like_a_sheet(path: Path) -> bool:
    """The name cannot tell: Excel saves "Unicode text" as .txt, and chat logs are saved so too."""
    try:
        return not read_grid(read_bytes(path), path.name).is_guessed
    except Refusal:
        return False


def is_a_roster_in_markdown(path: Path) -> bool:
    """A `.md` is a quest, unless it is a table of scores with next to nothing else."""
    if path.suffix.lower() != ".md":
        return False
    try:
        grid = read_grid(data := read_bytes(path), path.name)
    except Refusal:
        return False
    if not {each.field for each in grid.columns.values()} >= PRIMARIES.keys():
        return False
    first = len(front_matter(to_text(data, path.name)))
    texts = [
        each.text_of("name") for each in grid.rows if each.omission is Omission.TEXT and each.place >= first
    ]
    return len(texts) <= _MOST_HEADINGS and all(len(each.split()) <= 8 and ":" not in each for each in texts)


def columns_of(grid: Grid) -> Columns:
    return ABILITIES if grid.of_abilities else {**CHARACTERS, **MAXIMA}


def _by_field(row: GridRow, columns: Columns) -> dict[str, LabelledCell]:
    found = {each.field: each for each in row.cells.values() if each.field and each.field in columns}
    if row.chosen_role:
        found["role"] = LabelledCell("", "role", row.chosen_role.value, row.place, 0)
    if "name" not in found:
        raise Refusal(Cause.COLUMN_MISSING, columns=columns["name"][0])
    if row.is_too_long:
        raise Refusal(Cause.ROW_TOO_LONG, row=row.place + 1)
    return found


def _values(
    found: Mapping[str, LabelledCell], readers: Mapping[str, Callable[[str], Any]], required: Sequence[str]
) -> tuple[dict[str, Any], dict[str, Refusal]]:
    """A blank cell changes nothing, like a column that is absent."""
    values, faults = {}, {}
    for field, cell in found.items():
        try:
            if cells.is_error(cell.text):
                raise Refusal(Cause.ERROR_IN_CELL, text=cell.text.strip())
            if not cells.is_blank(cell.text) or (field == "name" and cell.text.strip()):
                values[field] = readers[field](cell.text)
            elif field in required:
                raise Refusal(Cause.EMPTY_CELL)
        except Refusal as refusal:
            faults[field] = refusal
    return values, faults


class _Trial:
    def __init__(self, draft: Draft, grid: Grid) -> None:
        self._draft, self._grid, self._columns = draft, grid, columns_of(grid)
        self._taker = abilities.AbilityImport(draft) if grid.of_abilities else party.PartyImport(draft)
        self._readers = abilities.READERS if grid.of_abilities else party.READERS
        self._seen: dict[str, GridRow] = {}
        self.report = ImportReport(grid.of_abilities, [], [])

    def take(self, place: int, row: GridRow) -> None:
        try:
            found = _by_field(row, self._columns)
            required = self._taker.required_for(
                name := found["name"].text, needs_its_role=row.needs_its_role and "role" in found
            )
            if missing := [self._columns[field][0] for field in required if field not in found]:
                raise Refusal(Cause.NEW_WITHOUT_COLUMNS, columns=", ".join(missing), name=name.strip()[:60])
        except Refusal as refusal:
            last = self.report.faults[-1].refusal if self.report.faults else None
            if last is None or (last.code, last.facts | {"name": ""}) != (
                refusal.code,
                refusal.facts | {"name": ""},
            ):
                self.report.faults.append(Fault(refusal, place))
            return
        values, faults = _values(found, self._readers, required)
        if "name" in values and (first := self._seen.setdefault(fold(values["name"]), row)) is not row:
            faults["name"] = Refusal(
                Cause.NAME_TWICE, name=values["name"], where=whereabouts.of_row(self._grid, first)
            )
        if not faults:
            told = len(self._draft.entries)
            try:
                new, role = self._taker.take(values, row.role)
                self.report.rows.append(
                    Taken(
                        place, values["name"], new, role, [each.event for each in self._draft.entries[told:]]
                    )
                )
            except Refusal as refusal:
                field = str(refusal.facts.get("field"))
                faults[next(each for each in (field, f"{field} max", "name") if each in found)] = refusal
        for field, fault in faults.items():
            where = whereabouts.of_cell(self._grid, row, found[field], self._columns[field][0])
            self.report.faults.append(Fault(Refusal(Cause.BAD_CELL, where=where, cause=fault), place, field))


def _unanswered(grid: Grid, question: rivals.Question) -> Fault:
    shown = (question.shown(each) for each in range(len(question.options)))
    labels = (
        f"“{whereabouts.label_of(each)}” ({whereabouts.of_label(question.row, each)})" for each in shown
    )
    column = columns_of(grid)[question.fields[0]][0]
    return Fault(Refusal(Cause.WHICH_COLUMN, column=column, columns=", ".join(labels)), -1)


def try_rows(draft: Draft, grid: Grid) -> ImportReport:
    """Nothing is tried while it is not known which column is which."""
    if questions := rivals.questions(grid):
        return ImportReport(grid.of_abilities, [], [_unanswered(grid, each) for each in questions])
    trial = _Trial(draft, grid)
    for place, row in enumerate(grid.rows):
        if not row.omission:
            trial.take(place, row)
    return trial.report


def take_rows(draft: Draft, grid: Grid, name: str) -> ImportReport:
    """Import all the rows as one step, or none of them."""
    outcome = try_rows(draft, grid)
    if outcome.faults:
        if grid.is_guessed and not any(each.field for each in grid.columns.values()):
            raise Refusal(Cause.NO_HEADER, file=name)
        raise Refusal.together([each.refusal for each in outcome.faults[:20]])
    if draft.entries:
        draft.report(
            What.ABILITIES_IMPORTED if outcome.of_abilities else What.PARTY_IMPORTED, name=name, headline=True
        )
    draft.field = None
    return outcome
