"""What is seldom changed stays under Dettagli, and shows as a chip once it is set."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from fato_desk.ui.widgets.buttons import Button, Run, literal
from fato_desk.ui.widgets.layout import boxed, column, label, plain_tip, row
from fato_desk.wording.language import _


class Detail(NamedTuple):
    text: str
    clear: Run


def captioned(caption: str, control: QWidget) -> QWidget:
    if not control.accessibleName():
        control.setAccessibleName(caption)
    return boxed(column(label(caption, "small"), control, gap=1))


class DetailChips(QWidget):
    """A click on a chip clears its detail. Where they do not fit, the longest are shortened."""

    def __init__(self) -> None:
        super().__init__()
        self.details: Sequence[Detail] = ()
        self.buttons: list[Button] = []
        self._row = row(None, gap=4)
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def _clear(self, place: int) -> None:
        self.details[place].clear()

    def present(self, details: Sequence[Detail]) -> None:
        is_new = [each.text for each in details] != [each.text for each in self.details]
        self.details = details
        for place in range(len(self.buttons), len(details)):
            self.buttons.append(Button("", partial(self._clear, place), "detail"))
            self._row.insertWidget(place, self.buttons[place])
        if is_new:
            self._write_texts()
        self.setVisible(bool(details))

    def _write_texts(self) -> None:
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(self.details))
        room = self.width()
        shortest_first = sorted(
            zip(self.details, self.buttons, strict=False), key=lambda each: len(each[0].text)
        )
        for done, (detail, button) in enumerate(shortest_first):
            share = room // (len(shortest_first) - done) - 36
            text = button.fontMetrics().elidedText(detail.text, Qt.TextElideMode.ElideRight, share)
            button.setText(literal(f"{text} ×"))
            button.setToolTip(plain_tip(_("{detail}: click to take it off", detail=detail.text)))
            room -= button.sizeHint().width() + self._row.spacing()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._write_texts()
