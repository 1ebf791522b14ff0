"""A slider that shows the chance over each of its notches."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from PySide6.QtCore import QPointF, QRect, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QSlider

from fato_desk.ui.look import theme
from fato_desk.ui.widgets.lettering import Lettering
from fato_desk.wording.figures import signed, whole_percent
from fato_desk.wording.language import _

_INSET = 16
_FIGURES_Y, _TRACK_Y, _NOTCHES_Y = 7, 22, 37


class OddsSlider(QSlider):
    def __init__(self, name: str, notch_text: Callable[[int], str] = signed) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._notch_text = notch_text
        self._painted_at = 0
        self.chances: Mapping[int, Fraction] = {}
        self.setAccessibleName(name)
        self.setToolTip(_("Above each notch, its chance. Along the dots, moving further changes nothing."))
        self.setFixedHeight(44)
        self.setPageStep(2)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def present(
        self, value: int, reach: tuple[int, int], chance_at: Callable[[int], Fraction] | None
    ) -> None:
        """The range stretches to hold a typed value, but never under the Fato's hand."""
        before = self._notches(), self.chances
        with QSignalBlocker(self):
            if not self.isSliderDown():
                self.setRange(min(reach[0], value), max(reach[1], value))
            self.setValue(value)
        self.chances = {notch: chance_at(notch) for notch in self._notches()} if chance_at else {}
        if before != (self._notches(), self.chances):
            self.update()

    def sliderChange(self, change: QSlider.SliderChange) -> None:
        """Where every notch has its figure, only the two that the handle leaves and reaches change."""
        if change is QSlider.SliderChange.SliderValueChange and self._pitch() >= 20:
            for notch in (self._painted_at, self.value()):
                self.update(round(self.x_of(notch)) - 22, 0, 44, self.height())
        else:
            self.update()

    def _notches(self) -> range:
        return range(self.minimum(), self.maximum() + 1)

    def live_zone(self) -> tuple[int, int]:
        """Beyond these notches, the chance no longer moves."""
        if not self.chances:
            return self.minimum(), self.maximum()
        steps = [each for each in self._notches()[1:] if self.chances.get(each) != self.chances.get(each - 1)]
        return (steps[0] - 1, steps[-1]) if steps else (self.value(), self.value())

    def _pitch(self) -> float:
        return (self.width() - 2 * _INSET) / max(1, self.maximum() - self.minimum())

    def x_of(self, notch: int) -> float:
        return _INSET + (notch - self.minimum()) * self._pitch()

    def paintEvent(self, event: QPaintEvent) -> None:
        (low, high), self._painted_at = self.live_zone(), self.value()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            dead = QPen(QColor(theme.now.edge), 3, Qt.PenStyle.DotLine, Qt.PenCapStyle.RoundCap)
            live = QPen(QColor(theme.now.success), 4, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)
            for pen, start, end in (
                (dead, self.minimum(), low),
                (dead, high, self.maximum()),
                (live, low, high),
            ):
                painter.setPen(pen)
                painter.drawLine(QPointF(self.x_of(start), _TRACK_Y), QPointF(self.x_of(end), _TRACK_Y))
            self._paint_figures(painter, event.rect(), low, high)
            painter.setPen(QPen(QColor(theme.now.text), 3) if self.hasFocus() else QColor(theme.now.accent))
            painter.setBrush(QColor(theme.now.gold if self.isEnabled() else theme.now.faint))
            painter.drawEllipse(QPointF(self.x_of(self.value()), _TRACK_Y), 7.5, 7.5)

    def _paint_figures(self, painter: QPainter, area: QRect, low: int, high: int) -> None:
        value, pitch, colours = self.value(), self._pitch(), theme.now
        places = {notch: _INSET + place * pitch for place, notch in enumerate(self._notches())}
        others = {
            notch: x
            for notch, x in places.items()
            if notch != value and area.left() - 20 < x < area.right() + 20
        }
        letters = Lettering(painter, theme.SMALL - 1)
        for colour, live in ((colours.text, True), (colours.faint, False)):
            painter.setPen(QColor(colour))
            for notch, x in others.items():
                if (
                    notch in self.chances
                    and (low <= notch <= high) is live
                    and (pitch >= (28 if self.chances[notch] > 0.99 else 20) or (notch - value) % 2 == 0)
                ):
                    letters.centred(x, _FIGURES_Y, whole_percent(self.chances[notch]))
        painter.setPen(QColor(colours.muted))
        for notch, x in others.items():
            if pitch >= 30 or (notch % 2 == 0 and (pitch >= 20 or abs(notch - value) > 1)):
                letters.centred(x, _NOTCHES_Y, self._notch_text(notch))
        letters = Lettering(painter, theme.SMALL - 1, bold=True)
        painter.setPen(QColor(colours.accent))
        letters.centred(places[value], _NOTCHES_Y, self._notch_text(value))
        if value in self.chances:
            letters.centred(
                places[value], _FIGURES_Y, whole_percent(self.chances[value]) + "%" * (not 20 <= pitch < 23)
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self.setValue(self.minimum() + round((event.position().x() - _INSET) / self._pitch()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus() and event.angleDelta().y():
            self.setValue(self.value() + (1 if event.angleDelta().y() > 0 else -1))
        else:
            event.ignore()
