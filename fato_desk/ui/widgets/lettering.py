"""Short texts that are drawn by the hundred. Laying each out only once makes them several times quicker."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QStaticText, QTransform

from fato_desk.ui import theme


@lru_cache(4096)
def _laid_out(text: str, size: int, bold: bool) -> tuple[QStaticText, float, float]:
    static = QStaticText(text)
    static.setTextFormat(Qt.TextFormat.PlainText)
    static.prepare(QTransform(), theme.font(size, bold=bold))
    return static, static.size().width() / 2, static.size().height() / 2


class Lettering:
    """Sets the painter's font, which must then stay as it is."""

    def __init__(self, painter: QPainter, size: int, *, bold: bool = False) -> None:
        self._painter, self._size, self._bold = painter, size, bold
        painter.setFont(theme.font(size, bold=bold))

    def centred(self, x: float, y: float, text: str) -> None:
        static, half_width, half_height = _laid_out(text, self._size, self._bold)
        self._painter.drawStaticText(round(x - half_width), round(y - half_height), static)
