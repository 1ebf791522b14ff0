"""The bar above the pages: their tabs, the search, undo, whether all is saved, and the menu."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import (
    Button,
    IconButton,
    MenuButton,
    MenuItem,
    Segments,
    key_of,
    pop_menu,
    under,
)
from fato_desk.ui.widgets.layout import label, plain_tip, row, set_role
from fato_desk.wording.language import _

_WHOLE_NAMES_FROM = 730  # the bar's width
_LONGEST_WHEN_NARROW = 11  # letters of a tab


class TopBar(QWidget):
    def __init__(
        self,
        pages: Mapping[str, QAction],
        find: QAction,
        undo: QAction,
        redo: QAction,
        menu: Callable[[], Sequence[MenuItem]],
    ) -> None:
        super().__init__()
        self._pages, self._menu_items = pages, menu
        self.tabs = Segments([(name, action.iconText()) for name, action in pages.items()], "tab")
        self.tabs.chosen.connect(lambda name: pages[name].trigger())
        for name, action in pages.items():
            self.tabs.buttons[name].setToolTip(f"{action.iconText()}  ({key_of(action)})")
            self.tabs.buttons[name].setAccessibleName(action.iconText())
            self.tabs.buttons[name].setProperty("tight", False)
        self.search = Button(find.text(), find.trigger, "search", key_of(find))
        self.search.setFixedWidth(250)
        self._search_icon = IconButton("search", f"{find.text()}  {key_of(find)}", find.trigger)
        self.undo_button = IconButton("undo-2", undo.iconText(), undo.trigger)
        self.redo_button = IconButton("redo-2", redo.iconText(), redo.trigger)
        self._keys = {self.undo_button: key_of(undo), self.redo_button: key_of(redo)}
        self.saved, self._state = label(role="small"), ("", "small", "")
        self.saved.setContentsMargins(4, 0, 4, 0)
        self.progress = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self.progress.setFixedSize(48, 10)
        self.progress.setAccessibleName(_("Working…"))
        self.progress.hide()
        self.menu = IconButton("menu", _("Menu"), self.open_menu)
        tools = (
            self.search,
            self._search_icon,
            self.undo_button,
            self.redo_button,
            self.progress,
            self.saved,
        )
        self._line = row(self.tabs, None, *tools, self.menu, gap=2)
        self.setLayout(self._line)
        self.setMinimumWidth(1)
        self.setAutoFillBackground(True)  # so that a change in it repaints nothing behind it
        self.demo: MenuButton | None = None

    def offer_demo(self, things_to_try: Callable[[], Sequence[MenuItem]]) -> None:
        self.demo = MenuButton(_("Demo"), things_to_try, "waiting")
        self.demo.setToolTip(
            _("Characters, abilities and effects here are invented examples. The demo is not kept.")
        )
        self._line.insertWidget(self._line.indexOf(self.menu), self.demo)

    def open_menu(self) -> None:
        pop_menu(self, self._menu_items(), under(self.menu))

    def show_page(self, name: str) -> None:
        self.tabs.fill(name if name in self.tabs.buttons else None)

    def show_state(self, text: str, role: str, tip: str = "") -> None:
        if (text, role, tip) != self._state:
            self._state = text, role, tip
            self.saved.setText(text)
            self.saved.setToolTip(plain_tip(tip))
            set_role(self.saved, role)

    def show_progress(self, busy: bool) -> None:
        self.progress.setVisible(busy)
        self.saved.setVisible(not busy)

    def show_history(self, undoes: str, redoes: str) -> None:
        for button, step, text in (
            (self.undo_button, undoes, _("Undo: {what}", what=undoes[:300])),
            (self.redo_button, redoes, _("Redo: {what}", what=redoes[:300])),
        ):
            button.setEnabled(bool(step))
            button.setToolTip(
                plain_tip(f"{text if step else button.accessibleName()}  ({self._keys[button]})")
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        for button in self.tabs.buttons.values():
            set_role(button, self.width() < theme.NARROW, "tight")
        for name, action in self._pages.items():
            text = action.iconText()
            is_too_long = self.width() < _WHOLE_NAMES_FROM and len(text) > _LONGEST_WHEN_NARROW
            self.tabs.buttons[name].setText(text[:4] + "." if is_too_long else text)
        self.search.setVisible(roomy := self.width() >= 900)
        self._search_icon.setVisible(not roomy)
        self.redo_button.setVisible(self.width() >= (780 if self.demo else 610))
        if self.demo:
            self.demo.setText(_("Demo: what to try") if self.width() >= theme.NARROW else _("Demo"))
