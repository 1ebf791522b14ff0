"""A slider that shows the chance over its handle, over the notches near it, and under the pointer."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRect, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QSlider

from fato_desk.ui.look import theme
from fato_desk.ui.widgets.lettering import Lettering
from fato_desk.wording.figures import percent, signed
from fato_desk.wording.language import _

_INSET = 16
_FIGURES_Y, _TRACK_Y, _NOTCHES_Y, _ENDS_Y = 6, 20, 34, 46
_FIGURE_ROOM = 38


class OddsSlider(QSlider):
    def __init__(
        self, name: str, notch_text: Callable[[int], str] = signed, ends: tuple[str, str] | None = None
    ) -> None:
        """The `ends` say what moving left and right means."""
        super().__init__(Qt.Orientation.Horizontal)
        self._notch_text, self._ends = notch_text, ends
        self._hovered: int | None = None
        self.remarked = ""
        self.chances: Mapping[int, Fraction] = {}
        self.setAccessibleName(name)
        self.setToolTip(
            _("Point at a notch to see its chance. Along the dots, moving further changes nothing.")
        )
        self.setFixedHeight(_ENDS_Y + 7 if ends else _NOTCHES_Y + 7)
        self.setPageStep(2)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def remark(self, text: str) -> None:
        """Write something about the value under the handle."""
        if text != self.remarked:
            self.remarked = text
            self.setAccessibleDescription(text)
            self.update()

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
        low, high = self.live_zone()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            dead = QPen(QColor(theme.now.edge), 2, Qt.PenStyle.DotLine, Qt.PenCapStyle.RoundCap)
            live = QPen(QColor(theme.now.success), 4, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)
            for pen, start, end in (
                (dead, self.minimum(), low),
                (dead, high, self.maximum()),
                (live, low, high),
            ):
                painter.setPen(pen)
                painter.drawLine(QPointF(self.x_of(start), _TRACK_Y), QPointF(self.x_of(end), _TRACK_Y))
            self._paint_figures(painter)
            self._paint_words(painter)
            painter.setPen(QPen(QColor(theme.now.text), 3) if self.hasFocus() else QColor(theme.now.accent))
            painter.setBrush(QColor(theme.now.gold if self.isEnabled() else theme.now.faint))
            painter.drawEllipse(QPointF(self.x_of(self.value()), _TRACK_Y), 7.5, 7.5)

    def figured_notches(self) -> list[int]:
        """Return the notches, besides the handle's, that have their chance written over them."""
        value, step = self.value(), ceil(_FIGURE_ROOM / max(1.0, self._pitch()))
        near = [value - step, value + step]
        if self._hovered is not None and abs(self._hovered - value) >= step:
            near = [self._hovered, *(each for each in near if abs(each - self._hovered) >= step)]
        return [each for each in near if each in self.chances]

    def _paint_figures(self, painter: QPainter) -> None:
        value, pitch = self.value(), max(1.0, self._pitch())
        every = next(each for each in (1, 2, 5, 10, 50, 500) if each * pitch >= 28)
        letters = Lettering(painter, theme.SMALL - 1)
        painter.setPen(QColor(theme.now.muted))
        for notch in self.figured_notches():
            letters.centred(self.x_of(notch), _FIGURES_Y, percent(self.chances[notch], 0))
        for notch in self._notches():
            if notch % every == 0 and abs(notch - value) * pitch >= 20:
                letters.centred(self.x_of(notch), _NOTCHES_Y, self._notch_text(notch))
        letters = Lettering(painter, theme.SMALL - 1, bold=True)
        painter.setPen(QColor(theme.now.accent))
        letters.centred(self.x_of(value), _NOTCHES_Y, self._notch_text(value))
        if value in self.chances:
            letters.centred(self.x_of(value), _FIGURES_Y, percent(self.chances[value], 0))

    def _paint_words(self, painter: QPainter) -> None:
        if not self._ends:
            return
        line, align = QRect(0, _ENDS_Y - 8, self.width(), 15), Qt.AlignmentFlag
        painter.setFont(theme.font(theme.SMALL - 1, bold=bool(self.remarked)))
        painter.setPen(QColor(theme.now.accent if self.remarked else theme.now.muted))
        if self.remarked:
            width = painter.fontMetrics().horizontalAdvance(self.remarked)
            line.setLeft(max(0, min(self.width() - width, round(self.x_of(self.value()) - width / 2))))
            painter.drawText(line, align.AlignLeft, self.remarked)
        else:
            painter.drawText(line, align.AlignLeft, self._ends[0])
            painter.drawText(line, align.AlignRight, self._ends[1])

    def _hover(self, notch: int | None) -> None:
        if notch != self._hovered:
            self._hovered = notch
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        notch = self.minimum() + round((event.position().x() - _INSET) / self._pitch())
        if self.isSliderDown():
            self.setValue(notch)
        self._hover(notch)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus() and event.angleDelta().y():
            self.setValue(self.value() + (1 if event.angleDelta().y() > 0 else -1))
        else:
            event.ignore()
