"""A chance on a bar from 0 to 100%, with the least and the most that it may be."""

from fractions import Fraction

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from fato_desk.ui.look import theme
from fato_desk.ui.widgets.lettering import Lettering
from fato_desk.wording.figures import estimated
from fato_desk.wording.language import _

_TRACK_Y, _FIGURES_Y, _ENDS_Y = 26, 7, 44


class RangeBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chance, self.figure = Fraction(0), ""
        self.bounds: tuple[Fraction, Fraction] | None = None
        self.setFixedHeight(_ENDS_Y + 9)

    def present(self, chance: Fraction, figure: str, bounds: tuple[Fraction, Fraction] | None) -> None:
        self.chance, self.figure, self.bounds = chance, figure, bounds
        self.setAccessibleName(", ".join((figure, *self._ends())))
        self.update()

    def _ends(self) -> tuple[str, ...]:
        if self.bounds is None:
            return ()
        least, most = map(estimated, self.bounds)
        return _("{chance} at best", chance=least), _("{chance} at worst", chance=most)

    def _x_of(self, chance: Fraction) -> float:
        return 2 + (self.width() - 4) * float(chance)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, width, x = theme.now, self.width(), self._x_of(self.chance)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.control))
            painter.drawRoundedRect(QRectF(0, _TRACK_Y - 5, width, 10), 5, 5)
            left, right = map(self._x_of, self.bounds or (self.chance, self.chance))
            ramp = QLinearGradient(0, 0, width, 0)
            ramp.setStops(
                [(0, QColor(colours.success)), (0.35, QColor(colours.failure)), (1, QColor(colours.alert))]
            )
            painter.setBrush(ramp)
            painter.drawRoundedRect(QRectF(left, _TRACK_Y - 5, right - left, 10), 5, 5)
            painter.setBrush(QColor(colours.text))
            painter.drawRoundedRect(QRectF(x - 2, _TRACK_Y - 10, 4, 20), 2, 2)
            painter.setPen(QColor(colours.text))
            Lettering(painter, theme.SMALL + 1, bold=True).centred(
                max(20, min(width - 20, x)), _FIGURES_Y, self.figure
            )
            if ends := self._ends():
                letters = Lettering(painter, theme.SMALL)
                first, second = (painter.fontMetrics().horizontalAdvance(each) / 2 + 1 for each in ends)
                apart = first + second + 12
                left = max(first, min(left, width - second - apart))
                painter.setPen(QColor(colours.muted))
                letters.centred(left, _ENDS_Y, ends[0])
                letters.centred(min(width - second, max(right, left + apart)), _ENDS_Y, ends[1])
