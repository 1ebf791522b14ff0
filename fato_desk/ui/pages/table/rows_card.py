"""The rows, between the giocata's heading and the buttons for the selection."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedWidget, QWidget

from fato_desk.campaign.model.records import Status
from fato_desk.campaign.model.state import Campaign
from fato_desk.ui.look import theme
from fato_desk.ui.pages.table.commands import TableCommands
from fato_desk.ui.pages.table.view import TableView
from fato_desk.ui.widgets.buttons import Button, IconButton, MenuButton, MenuItem, key_of, literal
from fato_desk.ui.widgets.layout import ShortLabel, boxed, column, dress, label, row, set_role
from fato_desk.ui.widgets.page import empty_state
from fato_desk.wording.language import _


class RowsCard(QFrame):
    def __init__(
        self, campaign: Campaign, view: TableView, prompt: QWidget, do: TableCommands, outlook: QWidget
    ) -> None:
        super().__init__()
        self._campaign, self._view, self._do = campaign, view, do
        self.title, self.turno = ShortLabel(role="heading"), label(role="accent")
        self._resume, self._paused = Button.of(do.resume), MenuButton(_("Paused"), do.paused)
        self._report = Button(_("Resoconto"), do.resoconto.trigger)
        self._report.setToolTip(_("Of the giocata that was closed last"))
        self._start = Button.of(do.start)
        self._between = boxed(row(self._report, self._paused, self._resume, self._start, gap=4))
        self._join = Button.of(do.join), IconButton("plus", do.join.iconText(), do.join.trigger, boxed=True)
        self._end_turno = Button.of(do.end_turno)
        menu = MenuButton(_("Giocata"), do.giocata_menu, "quiet")
        self._during = boxed(row(menu, *self._join, self._end_turno, Button.of(do.next), gap=4))
        self._heading = row(self.title, self.turno, None, self._between, self._during, gap=6)

        self._nobody = empty_state(
            _("Nobody is at the table yet"),
            _("Here you follow everyone's Vitalità and Mobilità. The Test panel works without them."),
            Button.of(do.new_pg, _("Enter the party"), "primary"),
            Button(_("Paste cells"), do.paste_party),
            Button(_("Import a spreadsheet…"), do.import_party),
        )

        self._items, self._energia = (
            Button(do.items.iconText(), do.items.trigger),
            Button.of(do.energia, _("Energia")),
        )
        self._items.setToolTip(key_of(do.items))
        routine = [
            Button.of(do.damage),
            Button.of(do.heal),
            Button.of(do.spend, "PM"),
            Button.of(do.effect),
            self._items,
        ]
        self._outlook, self._is_outlook_above = outlook, False
        self._beside_buttons = row(*routine, self._energia, MenuButton(_("More"), self._more), gap=4)
        self._beside_buttons.addStretch(0)
        self._buttons = boxed(self._beside_buttons)
        self._row_menu = MenuButton(_("Row"), do.row_menu, "quiet")
        self._row_menu.setToolTip(_("Selected rows"))
        self._heading.insertWidget(3, self._row_menu)
        # Each has one height for all that it shows, so that asking for an amount moves nothing.
        self._head, self._foot, self._prompt = QStackedWidget(), QStackedWidget(), prompt
        for stack, first in ((self._head, boxed(self._heading)), (self._foot, self._buttons)):
            stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            stack.addWidget(first)
        self._column = column(self._head, (view, 1), (self._nobody, 1), self._foot)
        dress(self, self._column)

    def show_prompt(self, shown: bool) -> None:
        (self._head if self._foot.isHidden() else self._foot).setCurrentIndex(shown)

    def _more(self) -> list[MenuItem]:
        do, left_out = self._do, self._energia.isHidden() and self._do.has_psionico()
        return [*([do.energia] if left_out else []), *do.more_menu()]

    def arrange(self, small: bool, stacked: bool) -> None:
        """Stacked, the buttons fold into a menu and an amount is asked for in the heading's place."""
        is_asking = not self._prompt.isHidden() and self._prompt.parent() is not None
        self._foot.setVisible(not stacked)

        was_hidden = self._outlook.isHidden()
        self._is_outlook_above = stacked or small
        self._heading.removeWidget(self._outlook)
        if self._is_outlook_above:
            self._heading.insertWidget(3, self._outlook, 99)
        else:
            self._beside_buttons.addWidget(self._outlook, 1)
        self._outlook.setHidden(was_hidden)
        self._show_title()
        self._row_menu.setVisible(stacked)
        self._view.horizontalHeader().setVisible(not small)
        (self._head if stacked else self._foot).addWidget(self._prompt)
        self.show_prompt(is_asking)
        sides, ends = (theme.GAP, 4) if small else (theme.PAD, theme.GAP)
        self._column.setContentsMargins(sides, ends, sides, ends)
        self._column.setSpacing(2 if small else 4)

    def height_within(self, room: int) -> int:
        bars = [each for each in (self._head, self._foot) if not each.isHidden()]

        around = sum(each.sizeHint().height() + self._column.spacing() for each in bars)
        around += 2 * self._column.contentsMargins().top()
        return around + (self._view.height_within(room - around) if self._view.people.rows else 130)

    def choose_buttons(self) -> None:
        """What does not fit is still in the menus."""
        width = self.width()
        beside_outlook = 0 if self._outlook.isHidden() or self._is_outlook_above else 270
        for button, shown in (
            *zip(self._join, (width >= 700, width < 700), strict=True),
            (self._end_turno, width >= 600 + 60 * self.title.isHidden()),
            (self._items, width >= 520 + beside_outlook // 2),
            (self._energia, width >= 610 + beside_outlook and self._do.has_psionico()),
        ):
            button.setVisible(shown)

    def _show_title(self) -> None:
        """With little room, a Scontro's forecast takes its place."""
        giocata, is_replaced = self._campaign.live, self._is_outlook_above and not self._outlook.isHidden()
        self.title.setText(giocata.name if giocata else _("The party"))
        self.title.setVisible(not is_replaced)
        turno = _("Turno {n}", n=giocata.turno) if giocata else ""
        self.turno.setText(f"{turno} · Scontro" if giocata and giocata.scontro and not is_replaced else turno)

    def refresh(self) -> None:
        campaign, view = self._campaign, self._view
        giocata, paused = campaign.live, campaign.giocate(Status.PAUSED)
        self._show_title()
        if paused:
            name = self.fontMetrics().elidedText(paused[0].name, Qt.TextElideMode.ElideRight, 130)
            self._resume.setText(literal(_("Resume “{name}”", name=name)))
        for widget, shown in (
            (self._during, giocata),
            (self._between, not giocata),
            (self._resume, paused),
            (self._paused, len(paused) > 1),
            (self._report, not giocata and not paused and campaign.giocate(Status.CLOSED)),
            (view, view.people.rows),
            (self._nobody, not view.people.rows),
        ):
            widget.setVisible(bool(shown))
        self._buttons.setEnabled(bool(view.people.rows))
        set_role(self._start, "primary" if view.people.rows else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.choose_buttons()
