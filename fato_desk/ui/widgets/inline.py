"""Fields that read as part of a page, with no more frame than it takes to see them."""

from collections.abc import Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.fields import LongText, NumberField
from fato_desk.ui.widgets.layout import boxed, label, row

W = TypeVar("W", bound=QWidget)
_MOST_LINES = 18  # of a paragraph, which then scrolls by itself


def inline(field: W, role: str = "") -> W:
    field.setProperty("inline", True)
    if role:
        field.setProperty("role", role)
    if isinstance(field, NumberField):
        field.setFixedWidth(28 if field.bounds[1] < 100 and field.bounds[0] >= 0 else 38)
    return field


def with_caption(text: str, field: QWidget, stretch: int = 0) -> QWidget:
    return boxed(row(label(text, "small"), (field, stretch), gap=3))


class InlineChoice(Choice):
    """As wide as what it shows."""

    ARROW_ROOM = 25

    def __init__(self, name: str, options: Sequence[tuple[Any, str]] = (), widest: int = 240) -> None:
        super().__init__(name, options)
        self._widest = widest
        inline(self)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.currentTextChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self.currentText()) + self.ARROW_ROOM + 2
        return QSize(min(self._widest, width), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(70, 100))


class Prose(LongText):
    """Paragraphs, as tall as their text."""

    def __init__(self, hint: str, name: str) -> None:
        super().__init__(hint, name)
        inline(self)
        self._fewest_lines = 1
        self.document().setDocumentMargin(2)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.textChanged.connect(self._fit)
        self._fit()

    def _fit(self) -> None:
        most, height = _MOST_LINES * self.fontMetrics().lineSpacing(), 0.0
        block = self.document().firstBlock()
        while block.isValid() and height <= most:
            height += self.blockBoundingRect(block).height()
            block = block.next()
        policies = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            policies.ScrollBarAlwaysOn if height > most else policies.ScrollBarAlwaysOff
        )
        self.setFixedHeight(
            int(min(most, max(height, self._fewest_lines * self.fontMetrics().lineSpacing()))) + 6
        )

    def keep_room_for(self, lines: int) -> None:
        self._fewest_lines = lines
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit()
