"""What a roll is for: the Fato's own words, a common Test or an ability, all in one field."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QRect, QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCompleter

from fato_desk.rules.names import fold, matches, one_line
from fato_desk.ui.look.icons import chevron
from fato_desk.ui.widgets.buttons import ENTER_KEYS
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.layout import plain_tip, set_role
from fato_desk.wording.language import _

_ARROW_ROOM = 20


class OfferedTest(NamedTuple):
    value: Any  # a Task or an Ability
    name: str
    line: str
    tip: str = ""


class PurposeField(TextField):
    """While the Fato has written nothing, it shows the name of what was picked from its list."""

    picked = Signal(object)
    emptied = Signal()

    def __init__(self) -> None:
        super().__init__(name=_("What the roll is for"))
        self.offers: Sequence[OfferedTest] = ()
        self.listed: Sequence[OfferedTest] = ()
        self._stand_in = ""
        self._lines = QStringListModel(self)
        self.list = QCompleter(self._lines, self)
        self.list.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.list.setMaxVisibleItems(22)
        self.list.setWidget(self)
        self.list.activated[QModelIndex].connect(lambda index: self._pick(self.listed[index.row()]))  # type: ignore[index]
        self.textEdited.connect(self._follow_typing)

    def purpose(self) -> str:
        return "" if self.text() == self._stand_in else one_line(self.text())

    def is_being_typed(self) -> bool:
        return self.hasFocus() and self.isModified()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() is not Qt.FocusReason.PopupFocusReason:
            self.setModified(False)  # coming back to it is not yet typing
        super().focusInEvent(event)

    def offer(self, offers: Sequence[OfferedTest], stand_in: str) -> None:
        """With offers, it is a part of the title."""
        if self.text() in ("", self._stand_in) and self.text() != stand_in:
            self.setText(stand_in)
            self.setCursorPosition(0)
        self.offers, self._stand_in = offers, stand_in
        tip = plain_tip(next((each.tip for each in offers if each.name == stand_in), ""))
        if tip != self.toolTip():
            self.setToolTip(tip)
        if (role := "sentence" if offers else "") != self.property("role"):  # margins lay the panel out again
            set_role(self, role)
            self.setTextMargins(0, 0, _ARROW_ROOM if offers else 0, 0)
            self.setPlaceholderText(_("do what? Write, or choose") if offers else _("optional"))

    def open_list(self, offers: Sequence[OfferedTest], *, lit: bool = False) -> None:
        self.listed = offers
        self._lines.setStringList([each.line for each in offers])
        if not (popup := self.list.popup()) or not offers:
            self._close_list()
            return
        self.setFocus()
        self.list.complete(QRect(0, 0, max(self.width(), popup.sizeHintForColumn(0) + 24), self.height()))
        popup.setCurrentIndex(popup.model().index(0, 0) if lit else QModelIndex())

    def _close_list(self) -> None:
        if popup := self.list.popup():
            popup.hide()

    def _follow_typing(self, text: str) -> None:
        if not text:
            self._stand_in = ""
            self.emptied.emit()
        self.open_list([each for each in self.offers if text.strip() and matches(text, each.name)])

    def _pick(self, offer: OfferedTest) -> None:
        if matches(self.text(), offer.name):  # the letters only served to find it
            self.fill("")
        self.picked.emit(offer.value)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.list.popup()
        if event.key() in ENTER_KEYS and popup and popup.isVisible() and popup.currentIndex().isValid():
            event.ignore()  # the list takes it
        elif event.key() in ENTER_KEYS:
            self._close_list()
            named = (each for each in self.offers if fold(each.name) == fold(self.purpose()))
            if offer := next(named, None):
                self._pick(offer)
            super().keyPressEvent(event)
            event.accept()
        elif event.key() == Qt.Key.Key_Down:
            self.open_list(self.offers, lit=True)
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.purpose():
            self.selectAll()
        if not self.purpose() or event.position().x() > self.width() - _ARROW_ROOM:
            self.open_list(self.offers)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.offers:
            with QPainter(self) as painter:
                chevron().paint(painter, self.width() - _ARROW_ROOM + 4, self.height() // 2 - 6, 12, 12)
