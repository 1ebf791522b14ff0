"""Importing a spreadsheet, with its preview, and exporting one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QListWidget

from fato_desk.campaign.draft import Draft, Step
from fato_desk.campaign.state import Campaign
from fato_desk.exchange import importing, tables
from fato_desk.exchange.files import read_bytes
from fato_desk.exchange.grid import Grid
from fato_desk.exchange.importing import Outcome, Taken
from fato_desk.ui.saving import save_as
from fato_desk.ui.widgets.buttons import MenuItem
from fato_desk.ui.widgets.files import ask_to_open
from fato_desk.ui.widgets.layout import column, label
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import exchange as words
from fato_desk.wording.journal import describe
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.refusals import explain

_MOST_SHOWN = 300


def _line(row: Taken) -> str:
    if row.new or not row.events:
        return f"{'+' if row.new else '='}  {row.name}: {_('new') if row.new else _('unchanged')}"
    return "\n".join(
        [
            f"≠  {row.name}",
            *(f"      {describe(event).removeprefix(f'{row.name}: ')}" for event in row.events),
        ]
    )


class ImportPreview(Popover):
    def __init__(self, page: Page, name: str, grid: Grid, outcome: Outcome) -> None:
        super().__init__(page, _("Import from {name}", name=name), _("Import"))
        self._owner, self._name, self._grid, self._outcome = page, name, grid, outcome
        rows = sorted(outcome.rows, key=lambda row: (not row.events, row.new))
        if outcome.faults:
            count = ngettext("{n} cell is wrong.", "{n} cells are wrong.", len(outcome.faults))
            self.verdict = label(
                f"{count} {_('Nothing is imported until the sheet is put right.')}", "bad", wrap=True
            )
        else:
            self.verdict = label(
                words.import_counts([(row.new, bool(row.events)) for row in rows], outcome.passed_over),
                wrap=True,
            )
        self.lines = QListWidget()
        self.lines.setAccessibleName(_("Preview"))
        self.lines.setWordWrap(True)
        self.lines.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.lines.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lines.setFixedHeight(380)
        self.lines.addItems([f"✗  {explain(fault)}" for fault in outcome.faults[:_MOST_SHOWN]])
        self.lines.addItems([_line(row) for row in rows[:_MOST_SHOWN]])
        if max(len(rows), len(outcome.faults)) > _MOST_SHOWN:
            self.lines.addItem("…")
        self.accept_button.setEnabled(not outcome.faults)
        self.open(column(self.verdict, self.lines), self.lines)

    def accept(self) -> None:
        page, desk, done = self._owner, self._owner.desk, self._outcome

        def imported(step: Step) -> None:
            self.dismiss()
            page.reveal(step)
            desk.said.emit(words.import_counts([(row.new, bool(row.events)) for row in done.rows], ()))

        def take(draft: Draft) -> None:
            importing.take_rows(draft, self._grid, self._name)

        if not done.faults:
            with page.working():
                desk.run(take, imported)


def preview(page: Page, source: Path | str) -> None:
    """From a file, or from pasted cells."""
    page.desk.flush()
    name, scratch = source.name if isinstance(source, Path) else _("the clipboard"), Draft(page.campaign)

    def read() -> tuple[Grid, Outcome]:
        grid = importing.read(read_bytes(source) if isinstance(source, Path) else source, name)
        return grid, importing.try_rows(scratch, grid)

    def show(found: tuple[Grid, Outcome]) -> None:
        page.go_to.emit(
            "catalogues" if found[1].of_abilities else "characters",
            partial(ImportPreview, name=name, grid=found[0], outcome=found[1]),
        )

    page.desk.job.start(read, show)


def paste(page: Page) -> None:
    preview(page, QGuiApplication.clipboard().text())


def menu(page: Page, name: str, rows: Callable[[Campaign], list[list[tables.Cell]]]) -> list[MenuItem]:
    def ask() -> None:
        if path := ask_to_open(page, _("Import a spreadsheet…"), "*.csv *.tsv *.txt *.xlsx *.ods"):
            preview(page, path)

    def export(suffix: str) -> None:
        stem = f"{page.desk.file.path.stem} - {name}"
        save_as(page.desk, page, stem, suffix, lambda: tables.WRITERS[suffix](rows(page.campaign)))

    exports: list[MenuItem] = [
        (_("Export to {kind}…", kind=each[1:].upper()), partial(export, each)) for each in tables.WRITERS
    ]
    return [
        (_("Import a spreadsheet…"), ask),
        (_("Paste cells") + "\tCtrl+V", partial(paste, page)),
        None,
        *exports,
    ]
