"""The line under the table that asks for an amount: D 7 Enter, or two clicks."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent

from fato_desk.campaign import vitals
from fato_desk.campaign.draft import Draft, Step, require_someone
from fato_desk.campaign.rolls import Blow
from fato_desk.rules.character import Character
from fato_desk.rules.gauges import Gauge
from fato_desk.ui.desk import Desk
from fato_desk.ui.widgets.buttons import Button, square
from fato_desk.ui.widgets.fields import Choice, PassingField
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
    blow_landed = Signal(object)  # its Step

    def __init__(self, desk: Desk, selection: Callable[[], list[str]]) -> None:
        super().__init__()
        self._desk = desk
        self._selection = selection
        self._gauge = Gauge.VITALITA
        self._gain: bool | None = False  # none types over the figure
        self._blow: Blow | None = None
        self._put_off: list[Callable[[], None]] = []  # damage that was on offer when more came
        self._asked_for: list[str] = []
        self._failed: list[str] = []  # a prepared Test, whoever is selected
        self.title = ShortLabel(role="accent")
        self.target = Choice(_("Target"))
        self.target.setMinimumWidth(140)
        self.amount = PassingField("7, 1d6+2", _("Amount"))
        self.amount.setFixedWidth(92)
        self.quick = [square(str(n), str(n), partial(self._accept_quick, n)) for n in range(1, 11)]
        for button in self.quick:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._quick_row = boxed(row(*self.quick, gap=2))
        self.confirm = Button("OK", self.accept, "primary")
        close = square("×", _("Close (Esc)"), self.dismiss)
        self.setLayout(
            row((self.title, 1), self.target, self.amount, self._quick_row, self.confirm, close, gap=6)
        )

    def ask(self, gauge: Gauge, gain: bool | None) -> None:
        people = require_someone(self._selection())
        for character in people:
            vitals.require_gauge(self._desk.campaign, character, gauge)
        level = self._desk.campaign.sheet(people[0]).level(gauge)
        self._open(gauge, gain, None, number(level) if gain is None else "")

    def ask_for_blow(self, blow: Blow) -> None:
        """The attacker's usual damage, ready to change or confirm."""
        attacker = self._desk.campaign.find(Character, blow.attacker.id if blow.attacker else None)
        self._open(Gauge.VITALITA, False, blow, attacker.damage if attacker else "")

    def _offer_targets(self, blow: Blow) -> None:
        campaign = self._desk.campaign
        others = [each for each in campaign.at_table() if not blow.attacker or each != blow.attacker.id]
        people = campaign.existing(
            Character, dict.fromkeys([*others, *([blow.target.id] if blow.target else [])])
        )
        self.target.offer([(None, _("Choose the target")), *((each.id, each.name) for each in people)])
        self.target.fill(blow.target.id if blow.target else None)

    def ask_for_failure(self, people: list[str], damage: str) -> None:
        if self._failed and damage == self.amount.text():
            people, self._failed = list(dict.fromkeys([*self._failed, *people])), []
        self._open(Gauge.VITALITA, False, None, damage, people)

    def _open(
        self, gauge: Gauge, gain: bool | None, blow: Blow | None, text: str, failed: Sequence[str] = ()
    ) -> None:
        if self._blow or self._failed:
            # With the target and the amount as the Fato has left them.
            target = self._desk.campaign.find(Character, self.target.read())
            waiting = self._blow and self._blow._replace(
                target=self._desk.campaign.who(target.id) if target else None
            )
            self._put_off.append(
                partial(self._open, self._gauge, self._gain, waiting, self.amount.text(), self._failed)
            )
        if blow:
            self._offer_targets(blow)
        self._failed, self._asked_for = list(failed), [] if blow or failed else self._selection()
        self._gauge, self._gain, self._blow = gauge, gain, blow
        self.target.setVisible(blow is not None)
        self._quick_row.setVisible(blow is None and gain is not None and not failed)
        self.amount.fill(text)
        self.opened.emit()
        self.amount.take_focus()
        self.follow()

    def follow(self) -> None:
        """The amount goes to whoever is selected when it is confirmed."""
        if self.isHidden():
            return
        if not set(self._asked_for) <= set(self._desk.campaign.at_table()):
            self.dismiss()  # or the amount would pass to whoever took the row
            return
        people = listed(
            each.name for each in self._desk.campaign.existing(Character, self._failed or self._selection())
        )
        if self._blow:
            attacker = self._blow.attacker
            self.title.setText(_("Damage from {name} to", name=attacker.name) if attacker else _("Damage"))
        elif self._gain is None:
            self.title.setText(
                _("Correct the {gauge} of {people} to", gauge=term(self._gauge), people=people)
            )
        else:
            self.title.setText(_(_TITLES[self._gauge, self._gain], people=people))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Whom it is for matters more than the larger amounts."""
        for place, button in enumerate(self.quick, 1):
            button.setVisible(self.width() >= 520 and 392 + 30 * place <= self.width())

    def _accept_quick(self, amount: int) -> None:
        self.amount.fill(str(amount))
        self.accept()

    def accept(self) -> None:
        if not (typed := self.amount.text()).strip():
            self.dismiss()
            return
        gauge, gain, blow, failed = self._gauge, self._gain, self._blow, self._failed
        people = list(filter(None, [self.target.read()])) if blow else self._selection()
        attacker = blow.attacker.id if blow and blow.attacker else None

        def apply(draft: Draft) -> None:
            if failed:
                vitals.hurt_each(draft, failed, typed)
            elif gain is None:
                vitals.correct_gauge(draft, people, gauge, typed)
            else:
                vitals.change_gauge(draft, people, gauge, typed, gain=gain, attacker=attacker)

        def applied(step: Step) -> None:
            self.dismiss()
            if blow or failed:
                self.blow_landed.emit(step)

        if blow and not people:
            self.target.setFocus()
            self.target.showPopup()
        elif not self._desk.run(apply, applied):
            self.amount.selectAll()

    def drop_blow(self) -> None:
        if self._blow or self._failed:
            self.dismiss()

    def dismiss(self) -> None:
        self._blow, self._failed, self._asked_for = None, [], []
        if not self.isHidden():
            self.closed.emit()
        if self._put_off:
            self._put_off.pop()()
