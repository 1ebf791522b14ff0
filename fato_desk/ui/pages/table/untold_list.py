"""The lines that the players have not been told, each with its tick."""

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from fato_desk.ui.look import theme
from fato_desk.ui.look.icons import icon
from fato_desk.ui.widgets.buttons import (
    ENTER_KEYS,
)
from fato_desk.ui.widgets.layout import draw_focus, give_viewport, on_scroll_under_mouse, plain_tip
from fato_desk.ui.widgets.lettering import draw_line, stamp
from fato_desk.wording.esito import SUMMARY, UntoldLine
from fato_desk.wording.language import _

LINE_HEIGHT = 22
_TICK_WIDTH, _MOVE_WIDTH = 26, 84


def _draw_line(painter: QPainter, area: QRect, text: str, ticked: bool, offer: str) -> None:
    colours, box = theme.now, QRect(3, (area.height() - 16) // 2, 16, 16)
    if offer:
        painter.fillRect(area, colours.control)
        draw_line(
            painter,
            area.adjusted(area.width() - _MOVE_WIDTH + 6, 0, 0, 0),
            offer,
            colours.accent,
            theme.SMALL,
        )
    painter.setPen(QColor(colours.accent if ticked else colours.faint))
    painter.setBrush(QColor(colours.gold if ticked else colours.well))
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
    if ticked:
        icon("check", theme.INK, theme.INK).paint(painter, box.adjusted(1, 1, -1, -1))
    room = area.adjusted(_TICK_WIDTH, 0, -_MOVE_WIDTH if offer else 0, 0)
    draw_line(painter, room, text, colours.text if ticked else colours.muted, theme.BODY - 1)


class UntoldList(QListWidget):
    """Space or a click on the box ticks a line. Enter, or a click at its right, moves it into the prose."""

    flipped = Signal(object)
    moved = Signal(object)
    text_clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        give_viewport(self, paints_all=True)
        self.lines: list[UntoldLine] = []
        self._hovered, self._most = -1, 2
        self.setAccessibleName(_("Lines that the players have not been told"))
        self.setProperty("role", "lines")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click on a tick leaves the caret in the prose
        self.setMouseTracking(True)
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        on_scroll_under_mouse(self, lambda point: self._hover(self.indexAt(point).row()))
        self.itemChanged.connect(lambda item: self.flipped.emit(self.lines[self.row(item)]))

    def present(self, lines: list[UntoldLine]) -> None:
        before, self.lines = self.lines, lines
        with QSignalBlocker(self):
            while self.count() > len(lines):
                self.takeItem(self.count() - 1)
            while self.count() < len(lines):
                QListWidgetItem(self).setSizeHint(QSize(40, LINE_HEIGHT))
            for place, line in enumerate(lines):
                if place >= len(before) or line != before[place]:
                    item = self.item(place)
                    item.setText(line.text)
                    item.setToolTip(plain_tip(line.text))
                    item.setCheckState(Qt.CheckState.Checked if line.ticked else Qt.CheckState.Unchecked)
        if lines != before:
            self.viewport().update()
        self.fit(self._most, to_the_end=len(lines) > len(before))
        self.executeDelayedItemsLayout()  # now, or the list would be painted twice

    def fit(self, most: int, *, to_the_end: bool = True) -> None:
        """Be as tall as the lines, or scroll if there are more than `most`."""
        self._most, policies = most, Qt.ScrollBarPolicy
        overflows = len(self.lines) > most
        policy = policies.ScrollBarAlwaysOn if overflows else policies.ScrollBarAlwaysOff
        if policy != self.verticalScrollBarPolicy():
            self.setVerticalScrollBarPolicy(policy)
        self.setFixedHeight(min(most, len(self.lines)) * LINE_HEIGHT)
        self.setVisible(bool(self.lines))
        if overflows and to_the_end:
            self.scrollToBottom()

    def line_at(self, point: QPoint) -> UntoldLine | None:
        return self.lines[place] if (place := self.indexAt(point).row()) >= 0 else None

    def _hover(self, place: int) -> None:
        if place != self._hovered:
            self._hovered = place
            self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.indexAt(event.position().toPoint()).row())

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(-1)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A stray click on a line's words must neither make a secret nor give one away."""
        point = event.position().toPoint()
        if event.button() != Qt.MouseButton.LeftButton or not (line := self.line_at(point)):
            return
        if point.x() > self.viewport().width() - _MOVE_WIDTH:
            self.moved.emit(line)
        elif point.x() < _TICK_WIDTH or line.key == SUMMARY:
            self.flipped.emit(line)
        else:
            self.text_clicked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not event.isAutoRepeat() and self.currentRow() >= 0:
            self.moved.emit(self.lines[self.currentRow()])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        lit = self._hovered if self._hovered >= 0 else self.currentRow() if self.hasFocus() else -1
        first, width = max(0, self.indexAt(QPoint(1, 1)).row()), self.viewport().width()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(
                self.rect().adjusted(0, (len(self.lines) - first) * LINE_HEIGHT, 0, 0), theme.now.card
            )
            for place, line in enumerate(self.lines[first : first + self.height() // LINE_HEIGHT + 1]):
                area = QRect(0, place * LINE_HEIGHT, width, LINE_HEIGHT)
                offer = "↑ " + _("into the text") if first + place == lit else ""
                stamp(painter, area, _draw_line, line.text, line.ticked, offer)
        if self.hasFocus():
            draw_focus(self.viewport())
