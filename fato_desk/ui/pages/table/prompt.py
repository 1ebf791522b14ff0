"""The line under the table asks for an amount: D 7 Enter, or two clicks."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent

from fato_desk.campaign.model.draft import Draft, require_someone
from fato_desk.campaign.rolls import wounds
from fato_desk.campaign.roster import vitals
from fato_desk.rules.character import Character
from fato_desk.rules.gauges import Gauge
from fato_desk.ui.desk import Desk
from fato_desk.ui.widgets.buttons import Button, IconButton, square
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.layout import ShortLabel, boxed, row
from fato_desk.ui.widgets.overlays import Entering
from fato_desk.wording.figures import listed, number
from fato_desk.wording.language import N_, _
from fato_desk.wording.terms import term

_TITLES = {
    (Gauge.VITALITA, False): N_("Damage to {people}"),
    (Gauge.VITALITA, True): N_("Healing for {people}"),
    (Gauge.MOBILITA, False): N_("PM spent by {people}"),
    (Gauge.MOBILITA, True): N_("PM back to {people}"),
    (Gauge.ENERGIA, False): N_("Energia spent by {people}"),
    (Gauge.ENERGIA, True): N_("Energia back to {people}"),
}


class AmountPrompt(Entering):
    opened = Signal()
    closed = Signal()
    blow_due = Signal(object)  # the OwedBlow that Danno stands for on this row

    def __init__(self, desk: Desk, selection: Callable[[], list[str]], tend: Callable[[], None]) -> None:
        super().__init__()
        self._desk = desk
        self._selection = selection
        self._gauge = Gauge.VITALITA
        self._gain: bool | None = False  # none types over the figure
        self._asked_for: list[str] = []
        self._start_tending = tend

    def _build(self) -> None:
        self.tend = Button(_("Medicare…"), self._start_tending, "quiet")
        self.tend.clicked.connect(self.dismiss)
        self.tend.setToolTip(_("Instead of healing by decree, have someone tend the wound with a Test"))
        self.title = ShortLabel(role="accent")
        self.amount = TextField(_("how much?"), _("Amount"))
        self.amount.setToolTip(_("a number, or dice such as 1d6+2"))
        self.amount.setFixedWidth(92)
        self.quick = [square(str(n), str(n), partial(self._accept_quick, n)) for n in range(1, 11)]
        for button in self.quick:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._quick_row = boxed(row(*self.quick, gap=2))
        self.confirm = Button("OK", self.accept, "primary")
        close = IconButton("x", _("Close (Esc)"), self.dismiss)
        self.setLayout(
            row(
                (self.title, 1),
                self.amount,
                self._quick_row,
                self.confirm,
                self.tend,
                close,
                gap=6,
            )
        )

    def ask(self, gauge: Gauge, gain: bool | None) -> None:
        people = require_someone(self._selection())
        is_damage_to_one = (gauge, gain, len(people)) == (Gauge.VITALITA, False, 1)
        if is_damage_to_one and (owed := wounds.to_settle_from(self._desk.campaign, people[0])):
            self.dismiss()
            self.blow_due.emit(owed)
        else:
            self.ask_for_amount(gauge, gain)

    def ask_for_amount(self, gauge: Gauge, gain: bool | None) -> None:
        campaign, people = self._desk.campaign, require_someone(self._selection())
        for character in people:
            vitals.require_gauge(campaign, character, gauge)
        if not self.layout():
            self._build()
        self._gauge, self._gain, self._asked_for = gauge, gain, people
        self.tend.setVisible(gauge is Gauge.VITALITA and bool(gain) and len(people) == 1)
        self._fit_amounts()
        self._quick_row.setVisible(gain is not None)
        self.amount.fill(number(campaign.sheet(people[0]).level(gauge)) if gain is None else "")
        self.opened.emit()
        self.amount.take_focus()
        self.follow()

    def take_selection(self) -> None:
        """A plain amount follows the rows that the Fato picks, but not a selection that the turn moves."""
        if not self.isHidden():
            self._asked_for = self._selection()
            self.follow()

    def follow(self) -> None:
        if self.isHidden():
            return
        campaign = self._desk.campaign
        if not set(self._asked_for) <= set(campaign.at_table()):
            self.dismiss()  # or the amount would pass to whoever took the row
            return
        people = listed(each.name for each in campaign.existing(Character, self._asked_for))
        if self._gain is None:
            self.title.setText(
                _("Correct the {gauge} of {people} to", gauge=term(self._gauge), people=people)
            )
        else:
            self.title.setText(_(_TITLES[self._gauge, self._gain], people=people))

    def _fit_amounts(self) -> None:
        """Whom it is for matters more than the larger amounts."""
        room = self.width() - (0 if self.tend.isHidden() else self.tend.sizeHint().width())
        for place, button in enumerate(self.quick, 1):
            button.setVisible(self.width() >= 520 and 392 + 30 * place <= room)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.layout():
            self._fit_amounts()

    def _accept_quick(self, amount: int) -> None:
        self.amount.fill(str(amount))
        self.accept()

    def accept(self) -> None:
        typed, gauge, gain, people = self.amount.text(), self._gauge, self._gain, self._asked_for

        def apply(draft: Draft) -> None:
            if gain is None:
                vitals.correct_gauge(draft, people, gauge, typed)
            else:
                vitals.change_gauge(draft, people, gauge, typed, gain=gain)

        if not typed.strip():
            self._desk.warned.emit(_("Type how much: a number, or dice such as 1d6+2."))
            self.amount.setFocus()
        elif not self._desk.run(apply, lambda _step: self.dismiss()):
            self.amount.selectAll()

    def dismiss(self) -> None:
        self._asked_for = []
        if not self.isHidden():
            self.closed.emit()
