"""These buttons hold a name of any length, and shorten it when there is no room."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QStyleOptionButton

from fato_desk import paths
from fato_desk.ui.widgets.buttons import Button, MenuItem, literal, pop_menu, under

_LETTERS_ALWAYS_SHOWN = 10


class ShortButton(Button):
    _usual = ""
    _missing = 0  # the width that the text lacks, while it is being painted

    def show_text(self, text: str, usual: str = "") -> None:
        """It keeps room for the `usual` text, so that a short one does not move its neighbours."""
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        if (literal(text), literal(usual)) != (self.text(), self._usual):
            self._usual = literal(usual)
            self.setText(literal(text))
            self.updateGeometry()

    def _width_of(self, text: str) -> int:
        return self.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, text).width()

    def sizeHint(self) -> QSize:
        spare = max(0, self._width_of(self._usual) - self._width_of(self.text()))
        return super().sizeHint() + QSize(spare, 0)

    def width_for(self, letters: int) -> int:
        """Return the width that shows the first so many letters."""
        return self.sizeHint().width() - self._width_of(self.text()[letters:])

    def minimumSizeHint(self) -> QSize:
        return QSize(self.width_for(_LETTERS_ALWAYS_SHOWN), self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        self._missing = super().sizeHint().width() - self.width()
        super().paintEvent(event)
        self._missing = 0  # Qt measures the button by the same option that it paints it by

    def initStyleOption(self, option: QStyleOptionButton) -> None:
        super().initStyleOption(option)
        if self._missing > 0:
            room = self._width_of(self.text()) - self._missing
            option.text = self.fontMetrics().elidedText(
                self.text(), Qt.TextElideMode.ElideRight, room, Qt.TextFlag.TextShowMnemonic
            )


class TitleMenu(ShortButton):
    """This heading opens the menu of what it names. PySide crashes if it also derives from `MenuButton`."""

    def __init__(self, name: str, items: Callable[[], Sequence[MenuItem]]) -> None:
        super().__init__("", lambda: pop_menu(self, items(), under(self)), "title")
        self.setAccessibleName(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setIcon(QIcon(str(paths.resource("icons", "chevron-down.svg"))))
        self.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # puts the chevron after the text
