"""Arrangements that give way when the window is narrow."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QSizePolicy,
    QSplitter,
    QStackedWidget,
    QWidget,
)

from fato_desk.settings import Settings
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import Segments, literal
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.isolated import Isolated
from fato_desk.ui.widgets.layout import Item, column, dress, label, opaque, row


class Part(NamedTuple):
    widget: QWidget
    name: str
    usual: int  # widths
    least: int


class Divided(QSplitter):
    """Parts side by side, whose dividers can be dragged and stay where they were put."""

    def __init__(self, settings: Settings, key: str, parts: Sequence[Part]) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=theme.GAP)
        self._settings, self._key, self.parts = settings, key, parts
        for part in parts:
            part.widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            part.widget.setMinimumWidth(part.least)
            self.addWidget(part.widget)
        self.setMinimumWidth(1)  # or the window could never shrink enough for them to fold
        self.splitterMoved.connect(self._remember)
        self.restore()

    def _remember(self) -> None:
        if self.orientation() is Qt.Orientation.Horizontal:
            self._settings.panes[self._key] = self.sizes()

    def restore(self) -> None:
        kept = self._settings.panes.get(self._key, [])
        usable = len(kept) == len(self.parts) and all(0 < width < 100_000 for width in kept)
        self.setSizes(kept if usable else [part.usual for part in self.parts])


class Stacked(QSplitter):
    """Parts one above the other. The last takes what the others leave, by themselves or as dragged."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=theme.GAP - 2)
        self._settings, self._key = settings, ""
        self.splitterMoved.connect(self._remember)

    def hold(self, key: str, *parts: QWidget) -> None:
        self._key, self._parts = key, parts
        for place, part in enumerate(parts):
            self.insertWidget(place, part)
            self.setStretchFactor(place, part is parts[-1])
            part.show()

    def _remember(self) -> None:
        self._settings.panes[self._key] = self.sizes()

    def share(self, height: int, *usual: int) -> None:
        """The heights of all but the last, unless a divider has been dragged."""
        kept = self._settings.panes.get(self._key, [])[:-1]
        upper = kept if len(kept) == len(usual) and all(0 < each < 100_000 for each in kept) else list(usual)
        upper = [0 if part.isHidden() else each for part, each in zip(self._parts, upper, strict=False)]
        sizes = [*upper, max(1, height - sum(upper) - len(upper) * self.handleWidth())]
        if sizes != self.sizes():
            self.setSizes(sizes)


class Tab(NamedTuple):
    widget: QWidget
    name: str
    tools: QWidget | None = None  # beside the tabs while it shows


class TabbedCard(QFrame):
    """One of its parts at a time. A lone part has a heading instead of a tab."""

    turned = Signal()

    def __init__(self, *parts: Tab) -> None:
        super().__init__()
        self._parts = parts
        self.tabs = Segments([(part.widget, part.name) for part in parts], "tab")
        self.tabs.chosen.connect(self.bring)
        self._heading, self._stack = label(parts[0].name, "heading"), opaque(QStackedWidget())
        self._top = row(self._heading, self.tabs, gap=4)
        self._top.addStretch(0)
        self.lines = column(self._top, (Isolated(self._stack), 1), gap=4)
        dress(self, self.lines, pad=theme.GAP - 2)

    def put_in_corner(self, widget: QWidget) -> None:
        self._top.insertWidget(0, widget)

    def hold(self, *widgets: QWidget) -> None:
        """Those of its parts, which another card may have held until now."""
        for part in self._parts:
            self.tabs.buttons[part.widget].setVisible(part.widget in widgets)
            if part.widget in widgets and self._stack.indexOf(part.widget) < 0:
                self._stack.addWidget(part.widget)
                if part.tools:
                    self._top.addWidget(part.tools, 1)
        self.tabs.setVisible(len(widgets) > 1)
        self._heading.setVisible(len(widgets) == 1)
        self._held = widgets
        self.bring(self.current if self.current in widgets else widgets[0])

    @property
    def current(self) -> QWidget:
        shown: QWidget = self.tabs.read()
        return shown

    def rename(self, widget: QWidget, name: str) -> None:
        self.tabs.buttons[widget].setText(literal(name))

    def bring(self, widget: QWidget) -> None:
        self.tabs.fill(widget)
        self._stack.setCurrentWidget(widget)
        for part in self._parts:
            if part.tools and part.widget in self._held:
                part.tools.setVisible(part.widget is widget)
        self.turned.emit()

    def bring_next(self) -> None:
        self.bring(self._held[(self._held.index(self.current) + 1) % len(self._held)])


class Panes(QWidget):
    """Side by side where they fit, and otherwise one at a time under a row of tabs."""

    def __init__(self, settings: Settings, key: str, *parts: Part) -> None:
        super().__init__()
        self.divided = Divided(settings, key, parts)
        self.tabs = Segments([(part.widget, part.name) for part in parts])
        self.tabs.chosen.connect(self.bring)
        self.tabs.hide()
        self.folded = False
        self.setLayout(column(self.tabs, (self.divided, 1), gap=4))

    def bring(self, widget: QWidget) -> None:
        """Show the part that holds it."""
        parts = [part.widget for part in self.divided.parts]
        wanted = next((part for part in parts if part.isAncestorOf(widget)), self.tabs.read())
        self.tabs.fill(wanted)
        wanted.show()
        focused = QApplication.focusWidget()
        if self.folded and focused and self.isAncestorOf(focused) and not wanted.isAncestorOf(focused):
            self.tabs.buttons[wanted].setFocus()  # or it would leave the page with the part that hides
        for part in parts:
            part.setVisible(part is wanted or not self.folded)

    def focus(self, field: TextField) -> None:
        self.bring(field)
        field.take_focus()

    def minimumSizeHint(self) -> QSize:
        return QSize(max(part.least for part in self.divided.parts), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        folded = self.width() < sum(part.least + theme.GAP for part in self.divided.parts)
        if folded != self.folded:
            self.folded = folded
            self.tabs.setVisible(folded)
            self.bring(QApplication.focusWidget() or self)
            self.divided.restore()


class Folding(QWidget):
    """Groups on one line, or one above the other where that line would not fit."""

    def __init__(self, *groups: Item, needs: int = 0, gap: int = theme.GAP) -> None:
        """Without `needs`, the line takes the least width of its groups."""
        super().__init__()
        self._needs, self._gap = needs, gap
        self._box = row(*groups, gap=gap)
        self.setLayout(self._box)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        groups = filter(None, map(self._box.itemAt, range(self._box.count())))
        fits = self.width() >= (self._needs or sum(each.minimumSize().width() + self._gap for each in groups))
        self._box.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom)
        self._box.setSpacing(self._gap if fits else theme.GAP - 2)
