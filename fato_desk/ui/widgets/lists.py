"""A list of named things, each with a line of detail."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from fato_desk.ui.look import theme
from fato_desk.ui.widgets.layout import draw_focus, plain_tip
from fato_desk.ui.widgets.lettering import draw_line
from fato_desk.ui.widgets.models import Index


class Listed(NamedTuple):
    value: Any
    name: str
    detail: str = ""
    tag: str = ""
    share: float = 0  # of its width, shaded like a bar
    is_faded: bool = False
    tag_ink: str = ""  # the name of a colour of the theme, for a tag that stands out
    is_heading: bool = False


class _Delegate(QStyledItemDelegate):
    def __init__(self, owner: "NameList") -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(40, 44 if self._owner.lines[index.row()].detail else 30)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line = self._owner.lines[index.row()]
        if line.is_heading:
            draw_line(
                painter,
                option.rect.adjusted(theme.GAP, 8, 0, 0),
                line.name.upper(),
                theme.now.muted,
                theme.SMALL,
            )
            return
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QColor(theme.now.faint if self._owner.hasFocus() else theme.now.hover))
            painter.setBrush(QColor(theme.now.hover))
            painter.drawRoundedRect(option.rect.adjusted(1, 1, -1, -1), theme.RADIUS, theme.RADIUS)
        if line.share:
            bar = option.rect.adjusted(theme.GAP, option.rect.height() - 5, -theme.GAP, -2)
            bar.setWidth(max(2, round(bar.width() * line.share)))
            painter.fillRect(bar, QColor(theme.now.failure))
        area = option.rect.adjusted(theme.GAP, 3, -theme.GAP, -3)
        top = area.adjusted(0, 0, 0, -17 if line.detail else 0)
        painter.setFont(theme.font(bold=True) if line.tag_ink else theme.font(theme.SMALL))
        painter.setPen(QColor(getattr(theme.now, line.tag_ink or "muted")))
        painter.drawText(top, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, line.tag)
        room = painter.fontMetrics().horizontalAdvance(line.tag) + theme.GAP
        name_colour = theme.now.muted if line.is_faded else theme.now.text
        draw_line(painter, top.adjusted(0, 0, -room, 0), line.name, name_colour)
        draw_line(painter, area.adjusted(0, 20, 0, 0), line.detail, theme.now.muted, theme.SMALL)
        painter.restore()


class NameList(QListWidget):
    picked = Signal(object)  # by the user

    def __init__(self, name: str, when_empty: str = "") -> None:
        super().__init__()
        self._when_empty = when_empty
        self.lines: list[Listed] = []
        self.setAccessibleName(name)
        self.setItemDelegate(_Delegate(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemSelectionChanged.connect(self.viewport().update)
        self.itemSelectionChanged.connect(lambda: self.picked.emit(self.read()))

    def offer(self, lines: Sequence[Listed], chosen: Any = None) -> None:
        with QSignalBlocker(self):
            if [line.value for line in lines] != [line.value for line in self.lines]:
                self.clear()
                self.addItems([""] * len(lines))
            self.lines = list(lines)
            for place, line in enumerate(lines):
                self.item(place).setText(" ".join(filter(None, (line.name, line.tag, line.detail))))
                self.item(place).setToolTip(plain_tip(f"{line.name}\n{line.detail}".strip()))
                if line.is_heading:
                    self.item(place).setFlags(Qt.ItemFlag.NoItemFlags)
            place = next((place for place, line in enumerate(lines) if line.value == chosen), -1)
            if place < 0:
                self.clearSelection()
            self.setCurrentRow(place)
        self.scheduleDelayedItemsLayout()

    def read(self) -> Any:
        rows = self.selectedIndexes()
        return self.lines[rows[0].row()].value if rows else None

    def height_of_lines(self) -> int:
        return sum(map(self.sizeHintForRow, range(self.count()))) + 2

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.lines:
            with QPainter(self.viewport()) as painter:
                area = self.viewport().rect().adjusted(theme.GAP, 0, 0, 0)
                area.setHeight(30)
                draw_line(painter, area, self._when_empty, theme.now.muted)
        if self.hasFocus() and not self.selectedIndexes():
            draw_focus(self.viewport())

    def steer_from(self, field: QWidget) -> None:
        """Up and Down in that field move through this list."""
        field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            step = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}.get(event.key())
            if step and self.lines:
                self.setCurrentRow(max(0, min(len(self.lines) - 1, self.currentRow() + step)))
                return True
        return super().eventFilter(watched, event)


class CommandList(NameList):
    """Each line does something, at a click or Enter."""

    taken = Signal(object)
    _is_double_click = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._is_double_click = True  # the first click may have put other lines under the pointer

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        is_single, self._is_double_click = not self._is_double_click, False
        if (
            is_single
            and event.button() == Qt.MouseButton.LeftButton
            and self.itemAt(event.position().toPoint())
        ):
            self._take()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self._take()

    def _take(self) -> None:
        if self.selectedIndexes():
            self.taken.emit(self.read())


class TickList(QListWidget):
    """A click anywhere on a line ticks it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def offer(self, lines: Sequence[str], ticks: Sequence[bool]) -> None:
        for line in lines:
            QListWidgetItem(line, self).setSizeHint(QSize(0, theme.CONTROL_HEIGHT))
        self.fill(ticks)

    def fill(self, ticks: Sequence[bool]) -> None:
        for place, is_ticked in enumerate(ticks):
            self.item(place).setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)

    def read(self) -> list[bool]:
        return [self.item(place).checkState() is Qt.CheckState.Checked for place in range(self.count())]

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (item := self.itemAt(event.position().toPoint())):
            is_ticked = item.checkState() is Qt.CheckState.Checked
            item.setCheckState(Qt.CheckState.Unchecked if is_ticked else Qt.CheckState.Checked)
