"""The forecasts of a fight and of a quest share these parts."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from fato_desk.rules.character import Character
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.layout import ShortLabel, boxed, clear, column, label, row, scroll_soon, set_role
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain


class Headline(QWidget):
    """It shows three figures, each above its caption."""

    def __init__(self, *tones: str) -> None:
        super().__init__()
        self.figures = [label(role="headline") for _tone in tones]
        self.captions = [ShortLabel(role="small") for _tone in tones]
        self._tones = tones
        pairs = (column(*pair, gap=0) for pair in zip(self.figures, self.captions, strict=True))
        self.setLayout(row(*pairs, None, gap=theme.PAD + 6))

    def present(self, *parts: tuple[str, str]) -> None:
        for figure, caption, (value, text) in zip(self.figures, self.captions, parts, strict=True):
            figure.setText(value)
            caption.setText(text)
        for figure, tone in zip(self.figures, self._tones, strict=True):
            is_next_to_nothing = figure.text().startswith("<")
            set_role(figure, "" if is_next_to_nothing else tone, "tone")
        self.setAccessibleName(", ".join(map(" ".join, parts)))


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
