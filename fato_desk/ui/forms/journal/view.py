"""The journal's list with its corrections, beside the table and on its own page."""

from PySide6.QtCore import QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QListView, QWidget

from fato_desk.campaign.corrections import is_correctable
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.store.journal import Filter
from fato_desk.ui.desk import Desk
from fato_desk.ui.forms.journal.correction import CorrectionBar
from fato_desk.ui.forms.journal.entries import LINK_WIDTH, EntryDelegate, EntryModel
from fato_desk.ui.widgets.buttons import ENTER_KEYS, MenuItem, pop_menu
from fato_desk.ui.widgets.layout import column
from fato_desk.wording import chat
from fato_desk.wording.language import _


class _List(QListView):
    chosen = Signal(QModelIndex)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        on_link = point.x() > self.viewport().width() - LINK_WIDTH
        if event.button() == Qt.MouseButton.LeftButton and on_link and self.indexAt(point).isValid():
            self.chosen.emit(self.indexAt(point))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.currentIndex().isValid():
            self.chosen.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)


class JournalView(QWidget):
    def __init__(self, desk: Desk, *, full: bool) -> None:
        super().__init__()
        self._desk = desk
        self.model = EntryModel(desk, Filter(routine=full), 100 if full else 16)
        self.list = _List()
        self.list.setAccessibleName(_("Journal"))
        self.list.setModel(self.model)
        self.list.setItemDelegate(EntryDelegate(self.list, self.model, desk, dated=full))
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setWordWrap(True)
        self.list.setMouseTracking(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setMinimumHeight(24)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._offer)
        self.model.modelReset.connect(self.list.doItemsLayout)  # now, or the list would be painted twice
        self.list.chosen.connect(self._correct)
        self.list.doubleClicked.connect(self._correct)
        self.correction = CorrectionBar(desk)
        self.setLayout(column(self.correction, (self.list, 1), gap=4))

    def refresh(self, *, keep_place: bool = False) -> None:
        top = self.list.indexAt(QPoint(8, 2)).row() if keep_place else 0
        anchor = self.model.lines[top].entry.id if top > 0 else None
        self.model.reload(len(self.model.lines) if anchor else 0)
        place = next((place for place, line in enumerate(self.model.lines) if line.entry.id == anchor), 0)
        if place:
            self.list.scrollTo(self.model.index(place), QListView.ScrollHint.PositionAtTop)
        else:
            self.list.verticalScrollBar().setValue(0)

    def _correct(self, index: QModelIndex) -> None:
        self._desk.attempt(lambda: self.correction.open(self.model.lines[index.row()].entry))

    def pick_correctable(self) -> None:
        """Put the keyboard on the latest entry that can be corrected: arrows reach the others."""
        places = (place for place, line in enumerate(self.model.lines) if is_correctable(line.entry))
        if (place := next(places, None)) is None:
            self._desk.refuse(Refusal(Cause.NOT_CORRECTABLE))
        else:
            self.list.setFocus()
            self.list.setCurrentIndex(self.model.index(place))

    def _offer(self, point: QPoint) -> None:
        if not (index := self.list.indexAt(point)).isValid():
            return
        entry, text = self.model.lines[index.row()]
        desk = self._desk
        items: list[MenuItem] = []
        if is_correctable(entry):
            items.append((_("Correct…"), lambda: self.correction.open(entry)))
        if chat.can_be_told(entry.event) and not entry.undone and not entry.corrected:
            items.append(
                (
                    _("Copy for the chat"),
                    lambda: desk.copy_for_chat(lambda: chat.line(desk.campaign, [entry.event])),
                )
            )
        items.append((_("Copy in full, for my own notes"), lambda: QGuiApplication.clipboard().setText(text)))
        pop_menu(self, items, self.list.viewport().mapToGlobal(point))
