"""What an import would do. The Fato answers its questions, and can change a column, a row or a role."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QTableWidget, QTableWidgetItem

from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.records import Giocata
from fato_desk.exchange.sheets import differences, importing, rivals, whereabouts
from fato_desk.exchange.sheets.grid import Grid
from fato_desk.exchange.sheets.importing import ImportReport
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Role
from fato_desk.rules.names import one_line
from fato_desk.rules.refusal import Cause
from fato_desk.ui.background import Job
from fato_desk.ui.destinations import ToCatalogues, ToCharacters
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.inline import InlineChoice
from fato_desk.ui.widgets.layout import column, label, plain_tip, row, set_role
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.reading_pane import ReadingPane
from fato_desk.wording import exchange as words
from fato_desk.wording.breakdowns import commas
from fato_desk.wording.figures import capital
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.refusals import explain

_MOST_ROWS, _MOST_COLUMNS, _MOST_LINES, _MOST_QUESTIONS = 200, 40, 300, 6
_ROLE, _FIRST_OF_THE_SHEET = 1, 2  # columns of the table
_UNANSWERED = -1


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
        self._keys = sorted(
            grid.columns, key=lambda key: (grid.columns[key].field != "name", bool(grid.columns[key].field))
        )[:_MOST_COLUMNS]
        self.meanings: dict[str, InlineChoice] = {}
        self.cells = self._table()
        self.answers = [self._question(each) for each in rivals.questions(grid)[:_MOST_QUESTIONS]]
        asked = (row(label(each.accessibleName(), "strong"), each, None) for each in self.answers)
        self.open(column(self.verdict, *asked, (self.cells, 3), (self.lines, 2)), self.lines, height=580)
        self._show(tried)
        self.cells.itemChanged.connect(self._tick)
        self.cells.cellClicked.connect(self._flip_role)
        self.cells.cellActivated.connect(self._flip_role)

    def _question(self, question: rivals.Question) -> Choice:
        """Each answer shows its column's first value."""
        names = commas(
            *(importing.columns_of(self._grid)[each][0] for each in dict.fromkeys(question.fields))
        )
        subject = _("the scores") if len(set(question.fields)) > 1 else names
        shown = (question.shown(each) for each in range(len(question.options)))
        options = [
            (place, f"{whereabouts.label_of(each)}: {one_line(each.text[:30])}…")
            for place, each in enumerate(shown)
        ]
        neither = [] if "name" in question.fields else [(None, _("None of them"))]
        choice = Choice(
            _("Which column gives {what}?", what=subject), [(_UNANSWERED, _("Choose…")), *options, *neither]
        )
        choice.setMinimumWidth(200)
        choice.edited.connect(partial(self._answer, question, choice))
        return choice

    def _answer(self, question: rivals.Question, choice: Choice) -> None:
        if choice.read() != _UNANSWERED:
            self._try(self._grid.relabelled(question.answered(choice.read())))

    def _flip_role(self, line: int, place: int) -> None:
        if line and place == _ROLE and not self._grid.of_abilities:
            role = Role.PG if self._role_shown(line).text() == Role.PNG else Role.PNG
            self._role_shown(line).setText(role)
            self._try(self._grid.with_row(self._rows[line - 1], chosen_role=role))

    def _role_shown(self, line: int) -> QTableWidgetItem:
        item = self.cells.item(line, _ROLE)
        assert item
        return item

    def _show_roles(self) -> None:
        roles = {each.row: each.role for each in self._tried.report.rows}
        for line, index in enumerate(self._rows, 1):
            own, item = self._grid.rows[index], self._role_shown(line)
            item.setText("" if own.omission else roles.get(index) or own.chosen_role or "?")
            item.setForeground(QColor(theme.now.accent))
            item.setToolTip(plain_tip(_("Click to change between PG and PNG")))

    def _table(self) -> QTableWidget:
        """Its first row says what each column is taken for."""
        grid, table = self._grid, QTableWidget(len(self._rows) + 1, len(self._keys) + _FIRST_OF_THE_SHEET)
        table.setAccessibleName(_("The cells that were found. Space ticks a row"))
        table.setHorizontalHeaderLabels(
            ["", _("Will be"), *(whereabouts.label_of(grid.columns[key]) for key in self._keys)]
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
        for place, key in enumerate(self._keys, _FIRST_OF_THE_SHEET):
            choice = self.meanings[key] = InlineChoice(whereabouts.label_of(grid.columns[key]), options)
            choice.setProperty("role", "value")
            choice.fill(grid.columns[key].field)
            choice.edited.connect(partial(self._relabel, key))
            table.setCellWidget(0, place, choice)
            for line, own in enumerate((grid.rows[each] for each in self._rows), 1):
                shown = one_line(own.cells[key].text[:30]) if key in own.cells else ""
                table.setItem(line, place, QTableWidgetItem(shown))
        table.setItem(0, 0, QTableWidgetItem(_("Read as")))
        for line, own in enumerate((grid.rows[each] for each in self._rows), 1):
            table.setItem(line, 0, item := QTableWidgetItem(whereabouts.briefly(own)))
            item.setCheckState(Qt.CheckState.Unchecked if own.omission else Qt.CheckState.Checked)
            table.setItem(line, _ROLE, QTableWidgetItem())
        table.setColumnHidden(_ROLE, grid.of_abilities)
        table.resizeColumnsToContents()
        for place in range(table.columnCount()):  # Qt measures without our tick and padding
            table.setColumnWidth(place, table.columnWidth(place) + (theme.GAP if place else theme.PAD))
        table.setWordWrap(False)
        return table

    def _relabel(self, key: str) -> None:
        self._try(self._grid.relabelled({key: self.meanings[key].read()}))
        self.cells.resizeColumnToContents(self._keys.index(key) + _FIRST_OF_THE_SHEET)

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
        is_asking = any(each.refusal.code is Cause.WHICH_COLUMN for each in report.faults)
        for key, choice in self.meanings.items():
            choice.fill(grid.columns[key].field)
        if is_asking:
            verdict = _("Some columns could be the same thing. Say which one is right.")
        elif report.faults:
            count = ngettext("{n} thing is wrong.", "{n} things are wrong.", len(report.faults))
            verdict = f"{count} {_('Put the sheet right or, below, untick the row or say what a column is.')}"
        else:
            verdict = report.counts
        self.verdict.setText(f"{verdict} {words.passed_over(whereabouts.unread_columns(grid)[:20])}".strip())
        set_role(self.verdict, "bad" if report.faults and not is_asking else "")
        lines = [
            *(f"✗  {explain(each.refusal)}" for each in report.faults[:_MOST_LINES] if not is_asking),
            *whereabouts.account(grid),
            *changes,
        ]
        self.lines.fill("\n".join(lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES)))
        self.accept_button.setEnabled(not report.faults and any(row.events for row in report.rows))
        self._mark_cells()
        self._show_roles()

    def _mark_cells(self) -> None:
        grid, faults = (
            self._tried.grid,
            {(each.row, each.field): each.refusal for each in self._tried.report.faults},
        )
        for line, index in enumerate(self._rows, 1):
            row = grid.rows[index]
            for place, key in ((0, ""), *enumerate(self._keys, _FIRST_OF_THE_SHEET)):
                field = row.cells[key].field if key in row.cells else None if key else ""
                fault, is_read = (
                    None if field is None else faults.get((index, field)),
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
            counts = done.counts
            desk.said.emit(
                counts if has_played else f"{counts} {_('At the table you can now start a giocata.')}"
            )

        def take(draft: Draft) -> None:
            importing.take_rows(draft, self._grid, self._name)

        if not done.faults and not self.job.busy:
            with page.working():
                desk.run(take, imported)
