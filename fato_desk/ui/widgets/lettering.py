"""Drawing single lines of text, and small pictures that are drawn again and again."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPixmap, QStaticText, QTransform

from fato_desk.ui.look import theme


@lru_cache(4096)
def _laid_out(text: str, size: int, bold: bool) -> tuple[QStaticText, float, float]:
    static = QStaticText(text)
    static.setTextFormat(Qt.TextFormat.PlainText)
    static.prepare(QTransform(), theme.font(size, bold=bold))
    return static, static.size().width() / 2, static.size().height() / 2


class Lettering:
    """For figures drawn by the hundred: each is laid out only once. The painter's font must stay as set."""

    def __init__(self, painter: QPainter, size: int, *, bold: bool = False) -> None:
        self._painter, self._size, self._bold = painter, size, bold
        painter.setFont(theme.font(size, bold=bold))

    def centred(self, x: float, y: float, text: str) -> None:
        static, half_width, half_height = _laid_out(text, self._size, self._bold)
        self._painter.drawStaticText(round(x - half_width), round(y - half_height), static)


@lru_cache(1024)
def chip_width(text: str) -> int:
    return QFontMetrics(theme.font(theme.SMALL)).horizontalAdvance(text) + 18


def draw_chip(painter: QPainter, left: int, middle: int, room: int, text: str, ink: str, fill: str) -> int:
    """Return its width."""
    area = QRect(left, middle - 9, min(room, chip_width(text)), 19)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(area, 9, 9)
    draw_line(painter, area.adjusted(8, 0, -6, 0), text, ink, theme.SMALL)
    return area.width()


@lru_cache(1024)
def _cut_short(text: str, room: int, size: int, bold: bool) -> tuple[str, int]:
    metrics = QFontMetrics(theme.font(size, bold=bold))
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
    return text, metrics.horizontalAdvance(text)


def draw_line(
    painter: QPainter, area: QRect, text: str, colour: str, size: int = theme.BODY, *, bold: bool = False
) -> int:
    """Draw one line, cut short if need be, and return its width."""
    painter.setFont(theme.font(size, bold=bold))
    painter.setPen(QColor(colour))
    text, width = _cut_short(text, area.width(), size, bold)
    painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)
    return width


def _picture(
    draw: Callable[..., None], width: int, height: int, scale: float, card: str, *what: Hashable
) -> QPixmap:
    pixmap = QPixmap(ceil(width * scale), ceil(height * scale))
    pixmap.setDevicePixelRatio(scale)
    pixmap.fill(card)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw(painter, QRect(0, 0, width, height), *what)
    return pixmap


_small_picture, _large_picture = lru_cache(512)(_picture), lru_cache(64)(_picture)
_LARGE_FROM = 20_000  # pixels. Fewer of those are kept, to bound the memory


def stamp(painter: QPainter, area: QRect, draw: Callable[..., None], *what: Hashable) -> None:
    """Show what `draw(painter, area, *what)` draws on a card. It is drawn once for each theme and size."""
    width, height, scale = area.width(), area.height(), painter.device().devicePixelRatioF()
    picture = _large_picture if width * height >= _LARGE_FROM else _small_picture
    painter.drawPixmap(area.topLeft(), picture(draw, width, height, scale, theme.now.card, *what))
