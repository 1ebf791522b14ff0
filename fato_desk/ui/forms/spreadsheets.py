"""Choosing a spreadsheet to import, and exporting one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.state import Campaign
from fato_desk.exchange.files import read_bytes
from fato_desk.exchange.sheets import tables
from fato_desk.exchange.sheets.abilities import ability_rows
from fato_desk.exchange.sheets.layouts import read_grid
from fato_desk.ui.forms.import_preview import ImportPreview, TriedGrid
from fato_desk.ui.widgets.buttons import MenuItem, command
from fato_desk.ui.widgets.files import ask_to_open
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.saving import save_as
from fato_desk.wording.language import _


def preview(page: Page, source: Path | str, *, wants_abilities: bool = False) -> None:
    """From a file, or from pasted cells."""
    name = source.name if isinstance(source, Path) else _("the clipboard")
    before, after = Draft(page.campaign), Draft(page.campaign)

    def read() -> TriedGrid:
        data = read_bytes(source) if isinstance(source, Path) else source
        return TriedGrid.of(read_grid(data, name, wants_abilities=wants_abilities), before, after)

    page.desk.job.start(read, partial(ImportPreview, page, name))


def paste(page: Page) -> None:
    preview(page, QGuiApplication.clipboard().text())


def ask(page: Page, *, wants_abilities: bool = False) -> None:
    if path := ask_to_open(page, _("Import a spreadsheet…"), "*.csv *.tsv *.txt *.xlsx *.xlsm *.xls *.ods"):
        preview(page, path, wants_abilities=wants_abilities)


def menu(page: Page, name: str, rows: Callable[[Campaign], list[list[tables.Cell]]]) -> list[MenuItem]:
    """Made once for a page, whose Ctrl+V it declares."""
    paste_cells = command(page, _("Paste a table copied from Excel"), "Ctrl+V", partial(paste, page))

    def export(suffix: str) -> None:
        stem = f"{page.desk.path.stem} - {name}"
        save_as(page.desk, page, stem, suffix, lambda: tables.WRITERS[suffix](rows(page.campaign)))

    exports: list[MenuItem] = [
        (_("Export to {kind}…", kind=each[1:].upper()), partial(export, each)) for each in tables.WRITERS
    ]
    return [
        (_("Import a spreadsheet…"), partial(ask, page, wants_abilities=rows is ability_rows)),
        paste_cells,
        None,
        *exports,
    ]
