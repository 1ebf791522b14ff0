"""The bar above the pages: their tabs, undo, whether all is saved, and the menu."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem, Segments, key_of, literal, square
from fato_desk.ui.widgets.layout import label, plain_tip, row, set_role
from fato_desk.wording.language import _


class TopBar(QWidget):
    def __init__(
        self,
        pages: Mapping[str, QAction],
        undo: QAction,
        redo: QAction,
        menu: Callable[[], Sequence[MenuItem]],
    ) -> None:
        super().__init__()
        self._pages = pages
        self._undoes, self._redoes = "", ""
        self.tabs = Segments([(name, action.iconText()) for name, action in pages.items()], "tab")
        self.tabs.chosen.connect(lambda name: pages[name].trigger())
        for name, action in pages.items():
            self.tabs.buttons[name].setToolTip(key_of(action))
            self.tabs.buttons[name].setProperty("tight", False)
        self._other_pages = MenuButton("", self._hidden_pages, "quiet")
        self._other_pages.setAccessibleName(_("Other pages"))
        self._other_pages.setToolTip(_("Other pages"))
        self.undo_button, self._redo_button = (Button.of(each, role="quiet") for each in (undo, redo))
        self._undo_sign, self._redo_sign = (
            square(sign, each.iconText(), each.trigger) for sign, each in (("↺", undo), ("↻", redo))
        )
        self.saved = label(role="muted")
        self.saved.setContentsMargins(theme.GAP, 0, 0, 2)
        self.progress = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self.progress.setFixedSize(48, 10)
        self.progress.setAccessibleName(_("Working…"))
        self.progress.hide()
        self.menu = MenuButton(_("Menu"), menu, "quiet")
        history = (self._redo_button, self.undo_button, self._redo_sign, self._undo_sign)
        self.setLayout(
            row(self.tabs, self._other_pages, None, *history, self.progress, self.saved, self.menu, gap=2)
        )
        self.setMinimumWidth(1)

    def _hidden_pages(self) -> list[MenuItem]:
        return [action for name, action in self._pages.items() if self.tabs.buttons[name].isHidden()]

    def show_page(self, name: str) -> None:
        self.tabs.fill(name)
        if self.isVisible():  # before that it has no width yet
            self._share_width()

    def show_state(self, text: str, role: str, tip: str = "") -> None:
        self.saved.setText(text)
        self.saved.setToolTip(plain_tip(tip))
        set_role(self.saved, role)

    def show_progress(self, busy: bool) -> None:
        self.progress.setVisible(busy)
        self.saved.setVisible(not busy)

    def show_history(self, undoes: str, redoes: str) -> None:
        self._undoes, self._redoes = undoes, redoes
        self._undo_sign.setEnabled(bool(undoes))
        self._show_history()

    def _show_history(self) -> None:
        narrow = self.width() < theme.NARROW
        self._redo_button.setVisible(bool(self._redoes) and not narrow)
        self._redo_sign.setVisible(bool(self._redoes) and narrow)
        self.undo_button.setVisible(not narrow)
        self._undo_sign.setVisible(narrow)
        text = _("Undo: {what}", what=self._undoes) if self._undoes else _("Undo")
        (self._undo_sign if narrow else self.undo_button).setToolTip(plain_tip(text))
        if self._redoes:
            (self._redo_sign if narrow else self._redo_button).setToolTip(
                plain_tip(_("Redo: {what}", what=self._redoes))
            )
        room = self.width() - self.tabs.sizeHint().width() - (380 if self._redoes else 260)
        short = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, min(400, room))
        self.undo_button.setText(literal(short if room > 110 else _("Undo")))

    def _share_width(self) -> None:
        """The tabs that fit, in their order, and always the open page's."""
        buttons, opened = self.tabs.buttons, self.tabs.read()
        for button in buttons.values():
            set_role(button, self.width() < theme.NARROW, "tight")
        room = self.width() - 206 - buttons[opened].sizeHint().width()
        for name, button in buttons.items():
            room -= 0 if name == opened else button.sizeHint().width() + 2
            button.setVisible(name == opened or room >= 0)
        self._other_pages.setVisible(bool(self._hidden_pages()))
        self._show_history()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()
