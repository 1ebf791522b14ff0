"""What an import would do. The Fato can say what a column is, and untick a row."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QTableWidget, QTableWidgetItem

from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.records import Giocata
from fato_desk.exchange.sheets import differences, importing, whereabouts
from fato_desk.exchange.sheets.grid import Grid
from fato_desk.exchange.sheets.importing import ImportReport
from fato_desk.rules.abilities import Ability
from fato_desk.rules.names import one_line
from fato_desk.ui.background import Job
from fato_desk.ui.destinations import ToCatalogues, ToCharacters
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.inline import InlineChoice
from fato_desk.ui.widgets.layout import column, label, plain_tip, set_role
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.reading_pane import ReadingPane
from fato_desk.wording import exchange as words
from fato_desk.wording.figures import capital
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.refusals import explain

_MOST_ROWS, _MOST_COLUMNS, _MOST_LINES = 200, 40, 300


class TriedGrid(NamedTuple):
    grid: Grid
    report: ImportReport
    changes: list[str]

    @classmethod
    def of(cls, grid: Grid, before: Draft, after: Draft) -> "TriedGrid":
        report = importing.try_rows(after, grid)
        return cls(grid, report, list(differences.lines(before, after, report)))


class ImportPreview(Popover):
    WIDTH = 980

    def __init__(self, page: Page, name: str, tried: TriedGrid) -> None:
        super().__init__(page, _("Import from {name}", name=name), _("Import"), about=None)
        self._owner, self._name, self._tried, self._grid = page, name, tried, tried.grid
        self.job = Job(self)
        self.job.refused.connect(page.desk.refuse)
        self.verdict, self.lines = label(wrap=True), ReadingPane(_("Preview"))
        grid, wrong = tried.grid, {each.row for each in tried.report.faults}
        notable = sorted(
            range(len(grid.rows)), key=lambda each: (each not in wrong, not grid.rows[each].omission)
        )
        self._rows = sorted(notable[:_MOST_ROWS])
        self._keys = sorted(grid.columns, key=lambda key: (key != "name", bool(grid.columns[key].field)))[
            :_MOST_COLUMNS
        ]
        self.meanings: dict[str, InlineChoice] = {}
        self.cells = self._table()
        self.open(column(self.verdict, (self.cells, 3), (self.lines, 2)), self.lines, height=580)
        self._show(tried)
        self.cells.itemChanged.connect(self._tick)

    def _table(self) -> QTableWidget:
        """Its first row says what each column is taken for."""
        grid, table = self._grid, QTableWidget(len(self._rows) + 1, len(self._keys) + 1)
        table.setAccessibleName(_("The cells that were found. Space ticks a row"))
        table.setHorizontalHeaderLabels(
            ["", *(whereabouts.label_of(grid.columns[key]) for key in self._keys)]
        )
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(26)
        table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        table.setTabKeyNavigation(False)
        table.setShowGrid(False)
        options = [
            (None, _("not read")),
            *((field, names[0]) for field, names in importing.columns_of(grid).items()),
        ]
        for place, key in enumerate(self._keys, 1):
            choice = self.meanings[key] = InlineChoice(whereabouts.label_of(grid.columns[key]), options)
            choice.setProperty("role", "value")
            choice.fill(grid.columns[key].field)
            choice.edited.connect(partial(self._relabel, key))
            table.setCellWidget(0, place, choice)
            for line, row in enumerate((grid.rows[each] for each in self._rows), 1):
                shown = one_line(row.cells[key].text[:30]) if key in row.cells else ""
                table.setItem(line, place, QTableWidgetItem(shown))
        table.setItem(0, 0, QTableWidgetItem(_("Read as")))
        for line, row in enumerate((grid.rows[each] for each in self._rows), 1):
            table.setItem(line, 0, item := QTableWidgetItem(whereabouts.briefly(row)))
            item.setCheckState(Qt.CheckState.Unchecked if row.omission else Qt.CheckState.Checked)
        table.resizeColumnsToContents()
        for place in range(table.columnCount()):  # Qt measures without our tick and padding
            table.setColumnWidth(place, table.columnWidth(place) + (theme.GAP if place else theme.PAD))
        table.setWordWrap(False)
        return table

    def _relabel(self, key: str) -> None:
        self._try(self._grid.relabelled({key: self.meanings[key].read()}))
        self.cells.resizeColumnToContents(self._keys.index(key) + 1)

    def _tick(self, item: QTableWidgetItem) -> None:
        if item.row() and not item.column():
            place, is_read = self._rows[item.row() - 1], item.checkState() is Qt.CheckState.Checked
            if is_read == bool(self._grid.rows[place].omission):
                self._try(self._grid.ticked(place, is_read=is_read))

    def _try(self, grid: Grid) -> None:
        self._grid, campaign = grid, self._owner.campaign
        self.accept_button.setEnabled(False)
        self.job.start(partial(TriedGrid.of, grid, Draft(campaign), Draft(campaign)), self._show)

    def _show(self, tried: TriedGrid) -> None:
        grid, report, changes = self._tried = tried
        if report.faults:
            count = ngettext("{n} thing is wrong.", "{n} things are wrong.", len(report.faults))
            verdict = f"{count} {_('Put the sheet right or, below, untick the row or say what a column is.')}"
        else:
            verdict = words.import_counts([(row.new, bool(row.events)) for row in report.rows])
        self.verdict.setText(f"{verdict} {words.passed_over(whereabouts.unread_columns(grid)[:20])}".strip())
        set_role(self.verdict, "bad" if report.faults else "")
        lines = [
            *(f"✗  {explain(each.refusal)}" for each in report.faults[:_MOST_LINES]),
            *whereabouts.account(grid),
            *changes,
        ]
        self.lines.fill("\n".join(lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES)))
        self.accept_button.setEnabled(not report.faults and any(row.events for row in report.rows))
        self._mark_cells()

    def _mark_cells(self) -> None:
        grid, faults = (
            self._tried.grid,
            {(each.row, each.field): each.refusal for each in self._tried.report.faults},
        )
        for line, index in enumerate(self._rows, 1):
            row = grid.rows[index]
            for place, key in enumerate(["", *self._keys]):
                field = row.cells[key].field if key in row.cells else None if key else ""
                fault, is_read = (
                    faults.get((index, field or "") if field is not None else (-1, "")),
                    field is not None and not row.omission,
                )
                if item := self.cells.item(line, place):
                    item.setForeground(
                        QColor(theme.now.alert if fault else theme.now.text if is_read else theme.now.faint)
                    )
                    item.setFont(theme.font(bold=bool(fault), struck=bool(key) and not is_read))
                    why = _(whereabouts.OMISSIONS[row.omission]) if row.omission else ""
                    item.setToolTip(
                        plain_tip(explain(fault) if fault else why or capital(whereabouts.of_row(grid, row)))
                    )

    def accept(self) -> None:
        page, desk, done = self._owner, self._owner.desk, self._tried.report

        def imported(step: Step) -> None:
            self.dismiss()
            has_played = done.of_abilities or desk.campaign.all(Giocata)
            if done.of_abilities:
                desk.go_to(ToCatalogues(Ability), step)
            elif has_played or not page.IS_TABLE:  # a first party stays where its giocata starts
                desk.go_to(ToCharacters(), step)
            counts = words.import_counts([(row.new, bool(row.events)) for row in done.rows])
            desk.said.emit(
                counts if has_played else f"{counts} {_('At the table you can now start a giocata.')}"
            )

        def take(draft: Draft) -> None:
            importing.take_rows(draft, self._grid, self._name)

        if not done.faults and not self.job.busy:
            with page.working():
                desk.run(take, imported)
