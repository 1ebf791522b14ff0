"""Importing a spreadsheet, with its preview, and exporting one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit

from fato_desk.campaign.draft import Draft, Step
from fato_desk.campaign.state import Campaign
from fato_desk.exchange import differences, importing, tables
from fato_desk.exchange.files import read_bytes
from fato_desk.exchange.grid import Grid
from fato_desk.exchange.importing import ImportReport
from fato_desk.rules.abilities import Ability
from fato_desk.ui.destinations import ToCatalogues, ToCharacters
from fato_desk.ui.widgets.buttons import MenuItem, command
from fato_desk.ui.widgets.files import ask_to_open
from fato_desk.ui.widgets.layout import column, label
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.saving import save_as
from fato_desk.wording import exchange as words
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.refusals import explain

_MOST_SHOWN = 300


class ImportPreview(Popover):
    def __init__(self, page: Page, name: str, grid: Grid, outcome: ImportReport, lines: list[str]) -> None:
        super().__init__(page, _("Import from {name}", name=name), _("Import"), about=None)
        self._owner, self._name, self._grid, self._outcome = page, name, grid, outcome
        if outcome.faults:
            count = ngettext("{n} cell is wrong.", "{n} cells are wrong.", len(outcome.faults))
            verdict = f"{count} {_('Nothing is imported until the sheet is put right.')}"
        else:
            verdict = words.import_counts([(row.new, bool(row.events)) for row in outcome.rows])
        verdict = f"{verdict} {words.passed_over(outcome.passed_over)}".strip()
        self.verdict = label(verdict, "bad" if outcome.faults else "", wrap=True)
        self.lines = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.lines.setAccessibleName(_("Preview"))
        lines = [*(f"✗  {explain(fault)}" for fault in outcome.faults[: _MOST_SHOWN + 1]), *lines]
        self.lines.setPlainText("\n".join(lines[:_MOST_SHOWN] + ["…"] * (len(lines) > _MOST_SHOWN)))
        self.accept_button.setEnabled(not outcome.faults and any(row.events for row in outcome.rows))
        self.open(column(self.verdict, (self.lines, 1)), self.lines, height=540)

    def accept(self) -> None:
        page, desk, done = self._owner, self._owner.desk, self._outcome

        def imported(step: Step) -> None:
            self.dismiss()
            desk.go_to(ToCatalogues(Ability) if done.of_abilities else ToCharacters(), step)
            desk.said.emit(words.import_counts([(row.new, bool(row.events)) for row in done.rows]))

        def take(draft: Draft) -> None:
            importing.take_rows(draft, self._grid, self._name)

        if not done.faults:
            with page.working():
                desk.run(take, imported)


def preview(page: Page, source: Path | str) -> None:
    """From a file, or from pasted cells."""
    name = source.name if isinstance(source, Path) else _("the clipboard")
    before, after = Draft(page.campaign), Draft(page.campaign)

    def read() -> tuple[Grid, ImportReport, list[str]]:
        grid = importing.read(read_bytes(source) if isinstance(source, Path) else source, name)
        outcome = importing.try_rows(after, grid)
        return grid, outcome, list(differences.lines(before, after, outcome))

    def show(found: tuple[Grid, ImportReport, list[str]]) -> None:
        ImportPreview(page, name, *found)

    page.desk.job.start(read, show)


def ask(page: Page) -> None:
    if path := ask_to_open(page, _("Import a spreadsheet…"), "*.csv *.tsv *.txt *.xlsx *.ods"):
        preview(page, path)


def menu(page: Page, name: str, rows: Callable[[Campaign], list[list[tables.Cell]]]) -> list[MenuItem]:
    """Made once for a page, whose Ctrl+V it declares."""
    paste_cells = command(
        page, _("Paste cells"), "Ctrl+V", lambda: preview(page, QGuiApplication.clipboard().text())
    )

    def export(suffix: str) -> None:
        stem = f"{page.desk.path.stem} - {name}"
        save_as(page.desk, page, stem, suffix, lambda: tables.WRITERS[suffix](rows(page.campaign)))

    exports: list[MenuItem] = [
        (_("Export to {kind}…", kind=each[1:].upper()), partial(export, each)) for each in tables.WRITERS
    ]
    return [
        (_("Import a spreadsheet…"), partial(ask, page)),
        paste_cells,
        None,
        *exports,
    ]
