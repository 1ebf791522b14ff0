"""Commands, and the buttons and menus that offer them."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QColor,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QButtonGroup, QMenu, QPushButton, QSizePolicy, QWidget

from fato_desk.ui.look import theme
from fato_desk.ui.look.icons import chevron, icon
from fato_desk.ui.typed_text import finish_typing
from fato_desk.ui.widgets.layout import draw_focus, row
from fato_desk.wording.language import _

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
# Elsewhere Backspace removes nothing: it is too often pressed once too many after typing.
DELETE = "Backspace Del" if sys.platform == "darwin" else "Del"
DELETE_KEYS = tuple(QKeySequence(name)[0].key() for name in DELETE.split())  # type: ignore[index]
Run = Callable[[], object]
# A command, a line with what it does, a submenu, a remark, or a separator.
MenuItem = QAction | tuple[str, Run] | tuple[str, Sequence["MenuItem"]] | str | None


def literal(text: str) -> str:
    """In a button or a menu, a lone & would become a shortcut."""
    return text.replace("&", "&&")


def ticked(text: str, is_chosen: bool) -> str:
    return f"{text}  ✓" if is_chosen else text


def _perform(run: Run) -> None:
    finish_typing()
    run()


def key_name(keys: str) -> str:
    """As this system and language write it: Ctrl+Z is ⌘Z on a Mac."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText).replace("Return", _("Enter"))


def command(owner: QWidget, text: str, keys: str, run: Run, *, moves: bool = False) -> QAction:
    """Its keys, separated by spaces, work while the owner shows. Only one that `moves` repeats when held."""
    action = QAction(literal(text), owner)
    action.setShortcuts([QKeySequence(key, QKeySequence.SequenceFormat.PortableText) for key in keys.split()])
    action.setShortcutVisibleInContextMenu(True)
    action.setAutoRepeat(moves)
    action.triggered.connect(lambda: _perform(run))
    owner.addAction(action)
    return action


def key_of(action: QAction) -> str:
    return key_name(action.shortcut().toString())


class MenuLine(NamedTuple):
    path: tuple[str, ...]  # the submenus that lead to it
    text: str
    key: str
    run: Run
    enabled: bool = True


def lines_of(items: Iterable[MenuItem], path: tuple[str, ...] = ()) -> Iterator[MenuLine]:
    for item in items:
        if isinstance(item, QAction):
            yield MenuLine(path, item.text().replace("&&", "&"), key_of(item), item.trigger, item.isEnabled())
        elif isinstance(item, tuple) and callable(run := item[1]):
            yield MenuLine(path, item[0], "", run)
        elif isinstance(item, tuple):
            yield from lines_of(run, (*path, item[0]))  # type: ignore[arg-type]


class Button(QPushButton):
    """It shows its key, and a click leaves the focus where it was."""

    at_work: ClassVar["Button | None"] = None  # so that a form can open beside what opened it

    def __init__(self, text: str, run: Run | None = None, role: str = "", key: str = "") -> None:
        super().__init__(literal(text))
        self._key, self._other_text = key, ""
        self.setProperty("role", role)
        self.setProperty("keyed", bool(key))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        if run:
            self.clicked.connect(lambda: self._perform(run))

    def _perform(self, run: Run) -> None:
        Button.at_work = self
        try:
            _perform(run)
        finally:
            Button.at_work = None

    @classmethod
    def of(cls, action: QAction, text: str = "", role: str = "") -> "Button":
        button = cls(text or action.iconText(), action.trigger, role, key_of(action))
        button.setToolTip(action.iconText())
        button.setEnabled(action.isEnabled())
        action.enabledChanged.connect(button.setEnabled)
        return button

    def show_text(self, text: str, other: str = "") -> None:
        """It keeps room for the `other` text too, so that a change does not move its neighbours."""
        if (literal(text), literal(other)) != (self.text(), self._other_text):
            self._other_text = literal(other)
            self.setText(literal(text))
            self.updateGeometry()

    def _width_of(self, text: str) -> int:
        return self.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, text).width()

    def _size_of_contents(self) -> QSize:
        return super().sizeHint() + QSize(self._width_of(self._key) + theme.GAP - 2 if self._key else 0, 0)

    def sizeHint(self) -> QSize:
        spare = self._width_of(self._other_text) - self._width_of(self.text()) if self._other_text else 0
        return self._size_of_contents() + QSize(max(0, spare), 0)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not self.isCheckable():
            if not event.isAutoRepeat():
                self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus():
            draw_focus(self, 2)
        if self._key:
            on_accent = (self.property("role") == "primary" or self.isDefault()) and self.isEnabled()
            with QPainter(self) as painter:
                painter.setFont(theme.font(theme.SMALL))
                painter.setPen(QColor(theme.INK if on_accent else theme.now.muted))
                right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                painter.drawText(self.rect().adjusted(0, 0, -9, 0), right, self._key)


def square(text: str, name: str, run: Run) -> Button:
    """For a figure."""
    button = Button(text, run, "square")
    button.setFixedWidth(theme.CONTROL_HEIGHT - 2)
    button.setAccessibleName(name)
    button.setToolTip(name)
    return button


class OneClickButton(Button):
    """A double click counts as one, since a second click would answer a warning that nobody has read."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()


class TwoWayButton(Button):
    """Its size is fixed, so that swapping its two texts lays nothing out again."""

    def show_text(self, text: str, other: str = "") -> None:
        is_a_swap = {literal(text), literal(other)} == {self.text(), self._other_text}
        super().show_text(text, other)
        if not is_a_swap:
            self.setFixedSize(self.sizeHint())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self.setFixedSize(self.sizeHint())


class IconButton(Button):
    """`picture` is one of resources/icons. One that is `boxed` stands among fields."""

    def __init__(self, picture: str, name: str, run: Run, *, boxed: bool = False) -> None:
        super().__init__("", run, "square" if boxed else "icon")
        self._picture = picture
        self.setFixedWidth(theme.CONTROL_HEIGHT - 2)
        self.setAccessibleName(name)
        self.setToolTip(name)

    def _colour(self) -> None:
        self.setIcon(icon(self._picture, theme.now.text, theme.now.edge))

    def showEvent(self, event: QShowEvent) -> None:
        self._colour()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._colour()
        super().changeEvent(event)


def _fill_menu(menu: QMenu, items: Sequence[MenuItem]) -> None:
    for item in items:
        if item is None:
            menu.addSeparator()
        elif isinstance(item, str):
            menu.addAction(literal(item)).setEnabled(False)
        elif isinstance(item, QAction):
            menu.addAction(item)
        elif callable(run := item[1]):
            menu.addAction(literal(item[0])).triggered.connect(lambda _checked=False, run=run: _perform(run))
        elif run:
            _fill_menu(menu.addMenu(literal(item[0])), run)


def under(widget: QWidget) -> QPoint:
    return widget.mapToGlobal(QPoint(0, widget.height() + 2))


def pop_inside(menu: QMenu, window: QWidget, at: QPoint) -> None:
    """Shown once and then deleted: a menu that stayed would keep its keys alive on other pages."""
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    right_edge = window.mapToGlobal(QPoint(window.width(), 0)).x()
    menu.popup(QPoint(min(at.x(), right_edge - menu.sizeHint().width()), at.y()))


def pop_menu(parent: QWidget, items: Sequence[MenuItem], at: QPoint, *, lit: bool = False) -> None:
    """With `lit`, Enter takes the first line."""
    menu = QMenu(parent.window())
    _fill_menu(menu, items)
    pop_inside(menu, parent.window(), at)
    if lit:
        menu.setActiveAction(menu.actions()[0])


class _WithChevron(Button):
    def __init__(self, text: str, role: str) -> None:
        super().__init__(text, role=role)
        self.setIcon(chevron())
        self.setIconSize(QSize(12, 12))
        self.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # puts the chevron after the text


class FoldButton(_WithChevron):
    """It stays lit while what it unfolds is open."""

    def __init__(self, text: str) -> None:
        super().__init__(text, "segment")
        self.setCheckable(True)


class MenuButton(_WithChevron):
    def __init__(self, text: str, items: Callable[[], Sequence[MenuItem]], role: str = "") -> None:
        super().__init__(text, role)
        self._items = items
        self.clicked.connect(self.open)

    def open(self) -> None:
        pop_menu(self, self._items(), under(self))


class Segments(QWidget):
    """One choice among a few, all in view."""

    chosen = Signal(object)

    def __init__(self, options: Sequence[tuple[Any, str]], role: str = "segment") -> None:
        super().__init__()
        self._values = [value for value, _text in options]
        self._group = QButtonGroup(self)
        self.buttons = {value: Button(text, role=role) for value, text in options}
        for place, button in enumerate(self.buttons.values()):
            button.setCheckable(True)
            button.setChecked(place == 0)
            self._group.addButton(button, place)
        self._group.idClicked.connect(self._clicked)
        self.setLayout(row(*self.buttons.values(), gap=2))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def _clicked(self, place: int) -> None:
        if any(button.hasFocus() for button in self.buttons.values()):
            self._group.button(place).setFocus()
        self.chosen.emit(self._values[place])

    @property
    def is_chosen(self) -> bool:
        return self._group.checkedId() >= 0

    def read(self) -> Any:
        return self._values[self._group.checkedId()]

    def fill(self, value: Any) -> None:
        if value in self.buttons:
            self.buttons[value].setChecked(True)
        elif chosen := self._group.checkedButton():
            self._group.setExclusive(False)
            chosen.setChecked(False)
            self._group.setExclusive(True)
