"""Qt lays out every parent of a widget that changes. These holders stop that where it would move nothing."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget


class Isolated(QWidget):
    """It takes whatever room it is given, and gives all of it to its contents."""

    def __init__(self, contents: QWidget) -> None:
        super().__init__()
        self._contents = contents
        contents.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._contents.resize(event.size())


class IsolatedLine(Isolated):
    """It is as tall as its contents."""

    def __init__(self, contents: QWidget) -> None:
        super().__init__(contents)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return self._contents.sizeHint()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.sizeHint().height() != self.height():
            self.updateGeometry()
        return super().event(event)
