"""These buttons hold a name of any length, and shorten it when there is no room."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QStyleOptionButton

from fato_desk.ui.look.icons import chevron
from fato_desk.ui.widgets.buttons import Button, MenuItem, Run, pop_menu, under

_LETTERS_ALWAYS_SHOWN = 10


class ShortButton(Button):
    _missing = 0  # the width that the text lacks, while it is being painted

    def __init__(self, text: str, run: Run | None = None, role: str = "", key: str = "") -> None:
        super().__init__(text, run, role, key)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def width_for(self, letters: int) -> int:
        """Return the width that shows the first so many letters."""
        return self.sizeHint().width() - self._width_of(self.text()[letters:])

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint() - QSize(self._width_of(self.text()[_LETTERS_ALWAYS_SHOWN:]), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._missing = self._size_of_contents().width() - self.width()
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
        self.setIcon(chevron())
        self.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # puts the chevron after the text
