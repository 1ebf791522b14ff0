"""Rows, columns, cards and labels, with the theme's spacing."""

from collections.abc import Callable
from html import escape
from typing import Self, TypeVar

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QCursor, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import delete

from fato_desk.ui.look import theme

# A widget or a layout, alone or with its stretch; None is empty space that stretches.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
W = TypeVar("W", bound=QWidget)


def _fill(box: QBoxLayout, items: tuple[Item, ...], gap: int) -> None:
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(gap)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part, stretch)
        else:
            box.addLayout(part, stretch)


def row(*items: Item, gap: int = theme.GAP) -> QHBoxLayout:
    _fill(box := QHBoxLayout(), items, gap)
    return box


def column(*items: Item, gap: int = theme.GAP) -> QVBoxLayout:
    _fill(box := QVBoxLayout(), items, gap)
    return box


def form_layout() -> QFormLayout:
    lines = QFormLayout()
    lines.setContentsMargins(0, 0, 0, 0)
    lines.setHorizontalSpacing(theme.PAD)
    lines.setVerticalSpacing(theme.GAP - 2)
    lines.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return lines


def add_line(lines: QFormLayout, name: str, control: QWidget | QLayout) -> None:
    caption = label(name, "muted")
    caption.setMinimumHeight(theme.CONTROL_HEIGHT)
    if isinstance(control, QWidget) and not control.accessibleName():
        control.setAccessibleName(name)
    lines.addRow(caption, control)


def boxed(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def opaque(widget: W, colour: QPalette.ColorRole = QPalette.ColorRole.AlternateBase) -> W:
    """Fill it with the card's colour, so that a change within it repaints nothing behind it."""
    widget.setBackgroundRole(colour)
    widget.setAutoFillBackground(True)
    return widget


def lay_out(widget: QWidget, layout: QLayout) -> None:
    """In place of the layout that it had, whose widgets all stay."""
    if old := widget.layout():
        delete(old)
    widget.setLayout(layout)


def draw_focus(widget: QWidget, thickness: int = 1) -> None:
    with QPainter(widget) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(theme.now.text if thickness > 1 else theme.now.edge), thickness))
        inset = thickness / 2
        painter.drawRoundedRect(
            QRectF(widget.rect()).adjusted(inset, inset, -inset, -inset), theme.RADIUS, theme.RADIUS
        )


def set_role(widget: QWidget, role: object, name: str = "role") -> None:
    if widget.property(name) != role:
        widget.setProperty(name, role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_StyleSheet):  # not yet, at launch
            widget.style().unpolish(widget)
            widget.style().polish(widget)
            widget.updateGeometry()


def dress(
    frame: QFrame, layout: QLayout, role: str = "card", pad: int = theme.PAD, sides: int = theme.PAD
) -> None:
    frame.setProperty("role", role)
    layout.setContentsMargins(sides, pad, sides, pad)
    lay_out(frame, layout)


def card(layout: QLayout, role: str = "card", pad: int = theme.PAD) -> QFrame:
    dress(frame := QFrame(), layout, role, pad)
    return frame


def overflowing(contents: QWidget) -> QScrollArea:
    """It scrolls only when the contents cannot shrink any further."""
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(contents)
    return area


class Yielding(QWidget):
    """The contents of a scroll area, whose lists and charts shrink before it starts to scroll."""

    def heightForWidth(self, width: int) -> int:
        """Return the least height. With wrapped text inside, Qt would insist on the preferred one."""
        layout = self.layout()
        return layout.totalMinimumHeightForWidth(width) if layout else -1


class Snug(QScrollArea):
    """It asks for all the room that its contents want, and scrolls if it is given too little."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__(widgetResizable=True)
        self._layout, contents = layout, Yielding()
        contents.setProperty("role", "contents")
        contents.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        contents.setLayout(layout)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(contents)

    def sizeHint(self) -> QSize:
        return self._layout.totalSizeHint()

    def hasHeightForWidth(self) -> bool:
        return self._layout.hasHeightForWidth()

    def heightForWidth(self, width: int) -> int:
        return self._layout.totalHeightForWidth(width)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)


def scroll_to(widget: QWidget) -> None:
    holder: QWidget | None = widget
    while holder and (holder := holder.parentWidget()):
        if isinstance(holder, QScrollArea):
            holder.ensureWidgetVisible(widget, 4, 4)


def scroll_soon(widget: QWidget) -> None:
    """For one that has only just appeared, and has no place yet."""
    QTimer.singleShot(20, widget, lambda: scroll_to(widget))


def scrolling(layout: QLayout) -> QScrollArea:
    """Within a card."""
    contents = boxed(layout)
    contents.setProperty("role", "contents")
    layout.setContentsMargins(0, 0, 4, 0)
    return overflowing(contents)


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def plain_tip(text: str) -> str:
    """A tooltip guesses at HTML, so give it HTML that shows the text as typed."""
    return f"<p style='white-space: pre-wrap'>{escape(text)}</p>" if text else ""


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    if wrap:
        widget.setMinimumWidth(40)  # or one long word would widen the window
    return widget


class ShortLabel(QLabel):
    """One line that gives way, with its whole text in the tooltip."""

    ink = ""  # the name of a colour of the theme, which is quicker to change than the role
    may_be_cut = True  # or else it shows nothing, since half a number reads as another

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setText(text)

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text)
            self.setToolTip(plain_tip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(
            24, super().minimumSizeHint().height() if self.wordWrap() else self.fontMetrics().height()
        )

    def sizeHint(self) -> QSize:
        if self.sizePolicy().horizontalPolicy() is QSizePolicy.Policy.Ignored and not self.wordWrap():
            return self.minimumSizeHint()  # measuring the text would be wasted
        return super().sizeHint() + QSize(2, 0)

    def filling(self) -> Self:
        """Take whatever width there is, so that a new text moves nothing."""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return self

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.wordWrap():
            super().paintEvent(event)
            return
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        text = text if self.may_be_cut or text == self.text() else ""
        with QPainter(self) as painter:
            if self.ink:
                painter.setPen(getattr(theme.now, self.ink))
            painter.drawText(area, self.alignment(), text)


def give_viewport(area: QAbstractScrollArea, *, paints_all: bool = False) -> None:
    """On meeting a plain widget that Qt made, PySide sets up every widget class, which slows the launch.

    Nothing is painted behind an area that `paints_all` of its pixels itself.
    """
    area.setViewport(viewport := QWidget())
    viewport.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, paints_all)
    if paints_all:  # Qt would scroll the focus frame along with the lines
        area.verticalScrollBar().valueChanged.connect(lambda: viewport.update())


def on_scroll_under_mouse(area: QAbstractScrollArea, hover: Callable[[QPoint], None]) -> None:
    """Call `hover` with the mouse's place whenever scrolling brings another line under it."""

    def scrolled() -> None:
        if area.viewport().underMouse():
            hover(area.viewport().mapFromGlobal(QCursor.pos()))

    area.verticalScrollBar().valueChanged.connect(scrolled)
