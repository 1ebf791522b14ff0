"""A slider whose notches are bars: the risk at each value, and a click or an arrow sets it."""

from collections.abc import Mapping
from fractions import Fraction

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSlider

from fato_desk.ui.look import theme
from fato_desk.ui.widgets.layout import draw_focus
from fato_desk.ui.widgets.lettering import Lettering
from fato_desk.wording.figures import estimated

_ABOVE = _BELOW = 18


class RiskSlider(QSlider):
    chosen = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.risks: Mapping[int, Fraction] = {}
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumHeight(96)
        self.setPageStep(1)
        self.valueChanged.connect(self.chosen)

    def present(self, notches: range, value: int) -> None:
        self.blockSignals(True)
        self.setRange(notches[0], notches[-1])
        self.setValue(value)
        self.blockSignals(False)
        self.update()

    def show_risks(self, risks: Mapping[int, Fraction]) -> None:
        self.risks = risks
        self.setAccessibleDescription(", ".join(f"{n}: {estimated(each)}" for n, each in risks.items()))
        self.update()

    def _pitch(self) -> float:
        return self.width() / (self.maximum() - self.minimum() + 1)

    def x_of(self, notch: int) -> float:
        return (notch - self.minimum() + 0.5) * self._pitch()

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch, foot, colours = self._pitch(), self.height() - _BELOW, theme.now
        scale = (foot - _ABOVE) / max([0.5, *map(float, self.risks.values())])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for notch in range(self.minimum(), self.maximum() + 1):
                middle, is_chosen = self.x_of(notch), notch == self.value()
                height = max(2, float(self.risks.get(notch, 0)) * scale)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colours.gold if is_chosen else colours.failure))
                painter.drawRoundedRect(
                    QRectF(middle - pitch / 2 + 2, foot - height, pitch - 4, height), 2, 2
                )
                letters = Lettering(painter, theme.SMALL, bold=is_chosen)
                painter.setPen(QColor(colours.accent if is_chosen else colours.muted))
                letters.centred(middle, foot + 10, f"▸{notch}◂" if is_chosen else str(notch))
                if notch in self.risks:
                    painter.setPen(QColor(colours.text))
                    letters.centred(middle, foot - height - 9, estimated(self.risks[notch]))
        if self.hasFocus():
            draw_focus(self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setValue(self.minimum() + int(event.position().x() / self._pitch()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have moved the notches."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
