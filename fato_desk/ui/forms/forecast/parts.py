"""The forecasts of a fight and of a quest share these parts."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from fato_desk.forecast.answers import Dangers, Risk
from fato_desk.forecast.left_out import LeftOut
from fato_desk.rules.character import Character
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.layout import ShortLabel, boxed, clear, column, label, row, scroll_soon, set_role
from fato_desk.wording import verdicts
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain

_TONES = {Risk.LEAST: "good", Risk.LOW: "good", Risk.HIGH: "wary", Risk.DEADLY: "bad"}


class VerdictBlock(QWidget):
    """It gives the verdict, its sentence, and what the forecast leaves out."""

    def __init__(self) -> None:
        super().__init__()
        self.word, self.sentence = label(role="figure", wrap=True), label(wrap=True)
        self.left_out = label(role="public", wrap=True)
        self.setLayout(column(self.word, self.sentence, self.left_out, gap=2))

    def present(self, dangers: Dangers, sentence: str, left_out: LeftOut) -> None:
        self.word.setText(verdicts.verdict(dangers))
        set_role(self.word, _TONES[dangers.risk], "tone")
        self.sentence.setText(sentence)
        self.left_out.setText(verdicts.left_out(left_out))
        self.left_out.setVisible(bool(left_out))


class Assumptions(QWidget):
    """It says how good the estimate is and, one click away, what it assumes."""

    def __init__(self) -> None:
        super().__init__()
        self.precision, self.text = ShortLabel(role="small"), label(role="small", wrap=True)
        self.button = Button(_("What it assumes") + " ›", self._flip, "link")
        self.text.hide()
        self.setLayout(column(row(self.precision, self.button, None, gap=2), self.text, gap=2))

    def _flip(self) -> None:
        self.text.setVisible(self.text.isHidden())
        scroll_soon(self)


class Obstacle(QWidget):
    """It says why there is no figure, and asks for missing damage on the spot."""

    def __init__(self, arm: Callable[[str, str], object]) -> None:
        super().__init__()
        self._arm = arm
        self.text, self._lines = label(role="muted", wrap=True), column(gap=4)
        self.fields: dict[str, TextField] = {}
        self.setLayout(column(self.text, self._lines))

    def present(self, refusal: Refusal, unarmed: Sequence[Character] = ()) -> None:
        self.text.setText(explain(refusal))
        unarmed = unarmed if refusal.code is Cause.NO_DAMAGE else ()
        if [each.id for each in unarmed] == list(self.fields):
            return
        was_typing = any(each.hasFocus() for each in self.fields.values())
        self.fields = {each.id: TextField("1d6+1", f"{_('Damage')}: {each.name}") for each in unarmed}
        clear(self._lines)
        for character, field in zip(unarmed, self.fields.values(), strict=True):
            field.setFixedWidth(120)
            field.finished.connect(partial(self._give, character.id, field))
            self._lines.addWidget(line := boxed(row((ShortLabel(character.name), 1), field)))
            line.show()
        if was_typing and self.fields:
            next(iter(self.fields.values())).setFocus()

    def _give(self, id: str, field: TextField) -> None:
        if self.fields.get(id) is field and field.isModified() and field.text().strip():
            field.setModified(False)
            self._arm(id, field.text())
