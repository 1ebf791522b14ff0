"""Correggi: another amount, another target, or cancel the entry."""

from PySide6.QtCore import Signal

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import Entry
from fato_desk.campaign.roster import gauge_corrections
from fato_desk.rules.character import Character
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.desk import Desk
from fato_desk.ui.widgets.buttons import Button, IconButton
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.layout import ShortLabel, dress, label, row
from fato_desk.ui.widgets.overlays import Entering
from fato_desk.wording.gauge_lines import points
from fato_desk.wording.language import _


class CorrectionBar(Entering):
    closed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._entry = 0
        self.hide()

    def _build(self) -> None:
        self._was = ShortLabel(role="accent")
        self.amount = TextField(name=_("The right amount"))
        self.amount.setFixedWidth(64)
        self.target = Choice(_("The right target"))
        self.target.setMinimumWidth(130)
        self.cancel_button = Button(_("Cancel the entry"), lambda: self._correct(None))
        self.cancel_button.setToolTip(_("Cancel this entry, and keep everything that came after it"))
        correct = Button(_("Correct"), self.accept, "primary")
        parts = (self.amount, label(_("for"), "muted"), self.target, correct)
        close = IconButton("x", _("Close (Esc)"), self.dismiss)
        dress(self, row((self._was, 1), *parts, self.cancel_button, close, gap=6), "well", 4)

    def open(self, entry: Entry) -> None:
        was = gauge_corrections.as_it_stands(entry)
        campaign = self._desk.campaign
        if not self.layout():
            self._build()
        self._entry = entry.id
        self._was.setText(
            _("{points} for {name}", points=points(was.gauge, was.amount, gain=was.gain), name=was.who.name)
        )
        others = (each.id for each in campaign.roster() if not each.archived)
        people = campaign.existing(Character, dict.fromkeys([*campaign.at_table(), was.who.id, *others]))
        self.target.offer([(each.id, each.name) for each in people])
        self.target.fill(was.who.id)
        self.amount.fill(str(was.amount))
        self.show()
        self.amount.take_focus()

    def _correct(self, target: str | None) -> None:
        def correct(draft: Draft) -> None:
            journal = self._desk.journal
            # Read again: it may have been undone or corrected since this bar opened.
            if (entry := next(iter(journal.between(self._entry, self._entry)), None)) is None:
                raise Refusal(Cause.GONE)
            gauge_corrections.correct(draft, journal.gauge_history, entry, target, self.amount.text())

        self._desk.run(correct, lambda _step: self.dismiss())

    def accept(self) -> None:
        self._correct(self.target.read())

    def dismiss(self) -> None:
        self.closed.emit()
        self.hide()
