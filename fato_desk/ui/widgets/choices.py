"""These fields are picked from, and are read and filled as the typed ones are."""

import time
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox

from fato_desk.ui.widgets.buttons import literal


class Choice(QComboBox):
    ARROW_ROOM = 36
    closed = Signal()  # its list
    edited = Signal()
    finished = Signal()

    def __init__(self, name: str, options: Sequence[tuple[Any, str]] = ()) -> None:
        super().__init__()
        self._options: list[tuple[Any, str]] = []
        self._typed, self._typed_at = "", 0.0
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(22)
        self.offer(options)
        self.activated.connect(self.edited)
        self.activated.connect(self.finished)

    def offer(self, options: Sequence[tuple[Any, str]]) -> None:
        if list(options) != self._options:
            chosen = self.read() if self._options else next((value for value, _text in options), None)
            self._options = list(options)
            self.clear()
            self.addItems([text for _value, text in options])
            self.fill(chosen)

    def values(self) -> list[Any]:
        return [value for value, _text in self._options]

    def read(self) -> Any:
        return self._options[self.currentIndex()][0] if self._options else None

    def fill(self, value: Any) -> None:
        """A value that is not on offer shows as the first."""
        self.setCurrentIndex(next((place for place, each in enumerate(self._options) if each[0] == value), 0))

    def typed_text(self) -> str:
        return str(self.read())

    def restore_typed(self, text: str) -> None:
        """Choose the option that has this text, or else this value."""
        values = {str(value): place for place, (value, _text) in enumerate(self._options)}
        if (place := self.findText(text)) >= 0 or text in values:
            self.setCurrentIndex(place if place >= 0 else values[text])

    def open(self) -> None:
        if self.isEnabled() and self.isVisible():
            self.showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint as Qt does, but end a text that does not fit in an ellipsis."""
        if self.fontMetrics().horizontalAdvance(self.currentText()) <= self.width() - self.ARROW_ROOM:
            super().paintEvent(event)
            return
        from PySide6.QtWidgets import QStyle, QStyleOptionComboBox, QStylePainter  # slow, and seldom needed

        self.initStyleOption(option := QStyleOptionComboBox())
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, self.width() - self.ARROW_ROOM
        )
        painter = QStylePainter(self)
        painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
        painter.end()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """In the middle of a typed name, a space is part of it, and does not open the list."""
        is_typing, now = time.monotonic() - self._typed_at < 1, time.monotonic()
        if not event.text().isprintable() or not event.text() or (event.text() == " " and not is_typing):
            super().keyPressEvent(event)
            return
        self._typed, self._typed_at = (self._typed if is_typing else "") + event.text(), now
        if (place := self.findText(self._typed, Qt.MatchFlag.MatchStartsWith)) not in (
            -1,
            self.currentIndex(),
        ):
            self.setCurrentIndex(place)
            self.activated.emit(place)

    def hidePopup(self) -> None:
        was_open = self.view().isVisible()
        super().hidePopup()
        if was_open:
            self.closed.emit()

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(600, self.view().sizeHintForColumn(0) + 24))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class Tick(QCheckBox):
    edited = Signal()
    finished = Signal()

    def __init__(self, text: str = "") -> None:
        super().__init__(literal(text))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self.edited)
        self.clicked.connect(self.finished)

    def read(self) -> Any:
        return self.isChecked()

    def fill(self, value: Any) -> None:
        self.setChecked(bool(value))
