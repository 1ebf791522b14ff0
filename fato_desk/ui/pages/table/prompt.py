"""The line under the table asks for an amount: D 7 Enter, or two clicks."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent

from fato_desk.campaign.model.draft import Draft, Step, require_someone
from fato_desk.campaign.model.records import OwedBlow
from fato_desk.campaign.rolls import wounds
from fato_desk.campaign.roster import vitals
from fato_desk.rules.character import Character
from fato_desk.rules.gauges import Gauge
from fato_desk.ui.desk import Desk
from fato_desk.ui.widgets.buttons import Button, IconButton, square
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.layout import ShortLabel, boxed, row
from fato_desk.ui.widgets.overlays import Entering
from fato_desk.wording import status
from fato_desk.wording.figures import listed, number
from fato_desk.wording.language import N_, _
from fato_desk.wording.terms import term

_ANOTHER_DAMAGE = "*"  # among the targets
_KEY_OR_DIE = re.compile(r"\s*[dD]\s*([0-9]+)\s*")  # by habit, D is pressed though the field is already open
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

    def __init__(self, desk: Desk, selection: Callable[[], list[str]], tend: Callable[[], None]) -> None:
        super().__init__()
        self._desk = desk
        self._selection = selection
        self._gauge = Gauge.VITALITA
        self._gain: bool | None = False  # none types over the figure
        self._owed: list[OwedBlow] = []  # being settled, whoever is selected
        self._asked_for: list[str] = []
        self._opened_by_itself = False
        self.no_damage = Button(_("No damage"), self._waive, "quiet")
        self.tend = Button(_("Medicare…"), tend, "quiet")
        self.tend.clicked.connect(self.dismiss)
        self.tend.setToolTip(_("Instead of healing by decree, have someone tend the wound with a Test"))
        self.title = ShortLabel(role="accent")
        self.target = Choice(_("Target"))
        self.target.setMinimumWidth(164)
        self.target.edited.connect(self._follow_target)
        self.amount = TextField("7, 1d6+2", _("Amount"))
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
                self.target,
                self.amount,
                self._quick_row,
                self.confirm,
                self.no_damage,
                self.tend,
                close,
                gap=6,
            )
        )

    def ask(self, gauge: Gauge, gain: bool | None) -> None:
        people = require_someone(self._selection())
        campaign = self._desk.campaign
        if (gauge, gain, len(people)) == (Gauge.VITALITA, False, 1) and (
            owed := wounds.to_settle_from(campaign, people[0])
        ):
            self.ask_for_owed(owed, or_hurt=people[0])
            return
        for character in people:
            vitals.require_gauge(campaign, character, gauge)
        self._owed, self._asked_for = [], people
        self._open(gauge, gain, number(campaign.sheet(people[0]).level(gauge)) if gain is None else "")

    def _follow_target(self) -> None:
        if self.target.read() == _ANOTHER_DAMAGE:
            self._owed, self._asked_for = [], self._selection()
            self._open(Gauge.VITALITA, False, "")

    def ask_for_owed(self, owed: OwedBlow, or_hurt: str | None = None) -> None:
        """Its formula is ready to change or confirm. Esc leaves it owed on the row."""
        campaign = self._desk.campaign
        self._owed, self._asked_for = wounds.together_with(campaign, owed), []
        targets = [(None, _("Choose the target")), *status.targets(campaign, [owed.attacker])]
        if or_hurt:
            name = campaign.who(or_hurt).name
            targets.append((_ANOTHER_DAMAGE, _("Not this blow: other damage to {name}", name=name)))
        self.target.offer(targets)
        self.target.fill(owed.target)
        self._open(Gauge.VITALITA, False, owed.blow.formula)
        self._opened_by_itself = or_hurt is None

    @property
    def _is_a_blow(self) -> bool:
        return bool(self._owed) and not self._owed[0].is_hazard

    def _open(self, gauge: Gauge, gain: bool | None, text: str) -> None:
        self._gauge, self._gain, self._opened_by_itself = gauge, gain, False
        self.target.setVisible(self._is_a_blow)
        self.no_damage.setVisible(bool(self._owed))
        self.tend.setVisible(gauge is Gauge.VITALITA and bool(gain) and len(self._asked_for) == 1)
        self._fit_amounts()
        self._quick_row.setVisible(not self._owed and gain is not None)
        self.amount.fill(text)
        self.opened.emit()
        self.amount.take_focus()
        self.follow()

    def take_selection(self) -> None:
        """A plain amount follows the rows that the Fato picks, but not a selection that the turn moves."""
        if not self.isHidden() and not self._owed:
            self._asked_for = self._selection()
            self.follow()

    def follow(self) -> None:
        if self.isHidden():
            return
        campaign = self._desk.campaign
        is_gone = any(each not in campaign.owed_blows() for each in self._owed)
        if is_gone or not set(self._asked_for) <= set(campaign.at_table()):
            self.dismiss()  # or the amount would pass to whoever took the row
            return
        targets = [each.target or "" for each in self._owed] or self._asked_for
        people = listed(each.name for each in campaign.existing(Character, targets))
        if self._is_a_blow:
            attacker = campaign.find(Character, self._owed[0].attacker)
            self.title.setText(_("Damage from {name} to", name=attacker.name) if attacker else _("Damage"))
        elif self._gain is None:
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
        self._fit_amounts()

    def _accept_quick(self, amount: int) -> None:
        self.amount.fill(str(amount))
        self.accept()

    def _waive(self) -> None:
        ids = [each.id for each in self._owed]
        self._desk.run(lambda draft: wounds.waive(draft, ids))

    def _settled(self, step: Step, last: OwedBlow) -> None:
        self.blow_landed.emit(step)
        if later := [each for each in self._desk.campaign.owed_blows() if each.number > last.number]:
            self.ask_for_owed(later[0])

    def accept(self) -> None:
        if not (typed := self.amount.text()).strip():
            self.dismiss()
            return
        gauge, gain, owed, people = self._gauge, self._gain, self._owed, self._asked_for
        target = self.target.read() if self._is_a_blow else None

        def apply(draft: Draft) -> None:
            if owed:
                wounds.settle(draft, [each.id for each in owed], typed, target)
            elif gain is None:
                vitals.correct_gauge(draft, people, gauge, typed)
            else:
                vitals.change_gauge(draft, people, gauge, typed, gain=gain)

        def applied(step: Step) -> None:
            self.dismiss()
            if owed:
                self._settled(step, owed[0])

        if self._is_a_blow and not target:
            self.target.setFocus()
            self.target.showPopup()
        elif self._opened_by_itself and self.amount.isModified() and (die := _KEY_OR_DIE.fullmatch(typed)):
            self._desk.warned.emit(_("Is the D the key or a die? Type {n}, or 1d{n}.", n=die[1]))
            self.amount.selectAll()
        elif not self._desk.run(apply, applied):
            self.amount.selectAll()

    def dismiss(self) -> None:
        self._owed, self._asked_for = [], []
        if not self.isHidden():
            self.closed.emit()
