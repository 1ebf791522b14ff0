"""The rows, between the giocata's heading and the buttons for the selection."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedWidget, QWidget

from fato_desk.campaign.model.records import Giocata, Status
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.table import turns
from fato_desk.ui.look import theme
from fato_desk.ui.pages.table.commands import TableCommands
from fato_desk.ui.pages.table.view import TableView
from fato_desk.ui.widgets.buttons import Button, MenuButton, key_of
from fato_desk.ui.widgets.isolated import IsolatedLine
from fato_desk.ui.widgets.layout import boxed, column, dress, label, opaque, plain_tip, row, set_role
from fato_desk.ui.widgets.page import empty_state
from fato_desk.ui.widgets.short_buttons import ShortButton, TitleMenu
from fato_desk.wording.language import _, ngettext

_LETTERS_OF_TITLE = 16  # a longer one gives way to the remarks on the turno


class RowsCard(QFrame):
    def __init__(
        self, campaign: Campaign, view: TableView, prompt: QWidget, do: TableCommands, outlook: QWidget
    ) -> None:
        super().__init__()
        self._campaign, self._view = campaign, view
        self.title = TitleMenu(_("Giocata"), do.giocata_menu)
        self.turno, self.progress = label(role="accent"), label(role="muted")
        self.remarks: list[str] = []  # on the turno, the most needed first
        self._measured: object = None  # the width and the texts that left `_room_for_remarks`
        self._room_for_remarks = 0
        self._report = Button(_("Resoconto"), do.resoconto.trigger)
        self._report.setToolTip(_("Of the giocata that was closed last"))
        self._resume = ShortButton("", do.resume.trigger)
        self._resume.setToolTip(f"{do.resume.iconText()}  ({key_of(do.resume)})")
        self._start = Button(do.start.iconText(), do.start.trigger)
        self._start.setToolTip(key_of(do.start))
        self.add = Button.of(do.join, _("Add"))
        self.next = ShortButton("", do.next.trigger, key=key_of(do.next))
        self._moves = row(self._report, self._resume, self.add, self._start, self.next, gap=4)
        head = boxed(row(self.title, self.turno, self.progress, None, self._moves, gap=4))
        self._head = IsolatedLine(opaque(head))

        self._nobody = empty_state(
            _("Nobody is at the table yet"),
            _("Here you follow everyone's Vitalità and Mobilità. The Test panel works without them."),
            Button.of(do.new_pg, _("Enter the party"), "primary"),
            MenuButton(_("From a spreadsheet"), do.spreadsheet_menu),
        )

        routine = Button.of(do.damage), Button.of(do.heal), Button.of(do.spend, "PM")
        beside_outlook = row(*routine, MenuButton(_("More"), do.more_menu), (outlook, 1), gap=4)
        beside_outlook.addStretch(0)
        self._buttons = boxed(beside_outlook)
        # It has one height for both, so that asking for an amount moves nothing.
        self._foot = QStackedWidget()
        self._foot.addWidget(self._buttons)
        self._foot.addWidget(prompt)
        self._foot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._column = column(self._head, (view, 1), (self._nobody, 1), self._foot)
        dress(self, self._column)

    def show_prompt(self, shown: bool) -> None:
        self._foot.setCurrentIndex(shown)

    def arrange(self, small: bool) -> None:
        self._view.horizontalHeader().setVisible(not small)
        sides, ends = (theme.GAP, 4) if small else (theme.PAD, theme.GAP)
        self._column.setContentsMargins(sides, ends, sides, ends)
        self._column.setSpacing(2 if small else 4)

    def height_within(self, room: int) -> int:
        around = sum(each.sizeHint().height() + self._column.spacing() for each in (self._head, self._foot))
        around += 2 * self._column.contentsMargins().top()
        return around + (self._view.height_within(room - around) if self._view.people.rows else 130)

    def _show_turno(self, giocata: Giocata) -> None:
        campaign, rows = self._campaign, self._view.people.rows
        able = [each for each in rows if each.health.can_act and not each.is_absent]
        acted = sum(each.acted or turns.has_attacked(campaign, each.sheet.id) for each in able)
        count = ngettext("{n} of {all} has acted", "{n} of {all} have acted", acted, all=len(able))
        self.turno.setText(_("Turno {n}", n=giocata.turno))
        self.remarks = ["Scontro"] * giocata.scontro + [count] * bool(able)

        new_turno = _("turno {n}", n=giocata.turno + 1)
        following = turns.up_next(campaign)
        name = campaign.who(following).name if following else new_turno
        is_cramped = self.width() < 28 * self.fontMetrics().height()
        self.next.show_text(
            *(f"→ {each}" if is_cramped else _("Next: {name}", name=each) for each in (name, new_turno))
        )
        tip = (
            _("Whoever has the turn is done, and it passes to {name}", name=name)
            if following
            else _("Nobody else is left to act, so a new turno begins")
        )
        self.next.setToolTip(plain_tip(tip))
        self.next.setDefault(bool(giocata.current and turns.has_attacked(campaign, giocata.current)))

    def refresh(self) -> None:
        campaign, anyone = self._campaign, bool(self._view.people.rows)
        giocata = campaign.live
        paused = [] if giocata else campaign.giocate(Status.PAUSED)
        title = giocata.name if giocata else _("The party")
        self.title.show_text(title)
        commands = _("Click for the Scontro, the resoconto, pausing, and closing with PE")
        self.title.setToolTip(plain_tip(f"{title}\n{commands}" if giocata else ""))
        if giocata:
            self._show_turno(giocata)
        else:
            self.turno.clear()
            self.remarks = []
        if paused:
            self._resume.show_text(_("Resume “{name}”", name=paused[0].name))
        for widget, shown in (
            (self.next, giocata),
            (self._start, not giocata),
            (self._resume, paused),
            (self._report, not giocata and not paused and campaign.giocate(Status.CLOSED)),
            (self._view, anyone),
            (self._nobody, not anyone),
        ):
            widget.setVisible(bool(shown))
        self._buttons.setEnabled(anyone)
        set_role(self._start, "primary" if anyone else "")
        self._fit_remarks()

    def _share_width(self) -> None:
        """Work out what the title and the buttons leave for the remarks."""
        self._moves.invalidate()  # it may still count buttons that have just been hidden
        title_width, least_title = (
            self.title.width_for(_LETTERS_OF_TITLE),
            self.title.minimumSizeHint().width(),
        )
        margins = 2 * self._column.contentsMargins().left() + 2 * theme.GAP
        room = self._room_for_remarks = (
            self.width()
            - margins
            - title_width
            - self.turno.sizeHint().width()
            - self._moves.sizeHint().width()
        )
        # The title gives way before the next one's name does.
        wanted = self.next.sizeHint().width() + min(0, room + title_width - least_title)
        self.next.setMinimumWidth(max(self.next.minimumSizeHint().width(), wanted))

    def _fit_remarks(self) -> None:
        """Leave out the last remarks rather than cut one."""
        buttons = self.title, self.turno, self._report, self._resume, self._start, self.next
        if (shown := (self.width(), [each.isHidden() or each.text() for each in buttons])) != self._measured:
            self._measured = shown
            self._share_width()
        counts, room = range(len(self.remarks), 0, -1), self._room_for_remarks
        texts = (" ".join(f"· {each}" for each in self.remarks[:count]) for count in counts)
        width_of = self.progress.fontMetrics().horizontalAdvance
        self.progress.setText(next((each for each in texts if width_of(each) <= room), ""))

    def changeEvent(self, event: QEvent) -> None:
        self._measured = None  # a new style gives the buttons new widths
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width() and (giocata := self._campaign.live):
            self._show_turno(giocata)
            self._fit_remarks()
