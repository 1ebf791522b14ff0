"""A label that wraps in whatever room it is given, and ends in an ellipsis where that runs out."""

from functools import lru_cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from fato_desk.ui.widgets.layout import ShortLabel


@lru_cache(256)
def wrapped(text: str, font_key: str, width: int, most: int) -> str:
    (font := QFont()).fromString(font_key)
    metrics, lines = QFontMetrics(font), [""]

    def fitted(line: str) -> str:
        return metrics.elidedText(line, Qt.TextElideMode.ElideRight, width)

    for word in text.split():
        longer = f"{lines[-1]} {word}".lstrip()
        if lines[-1] and len(lines) < most and fitted(longer) != longer:
            lines.append(word)
        else:
            lines[-1] = longer
    return "\n".join(map(fitted, lines))


class FewLines(ShortLabel):
    def __init__(self, role: str) -> None:
        super().__init__(role=role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        most = max(1, self.height() // self.fontMetrics().lineSpacing())
        text = wrapped(self.text(), self.font().toString(), self.width(), most)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)
