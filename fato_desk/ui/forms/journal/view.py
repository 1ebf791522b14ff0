"""The Diario's list and what can be done from it, beside the table and on its own page."""

from functools import partial

from PySide6.QtCore import QEvent, QItemSelectionModel, QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import (
    QEnterEvent,
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QListView, QWidget

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.event_traits import Reach, traits_of
from fato_desk.campaign.roster.gauge_corrections import is_correctable
from fato_desk.campaign.secrets import untold
from fato_desk.campaign.story.addresses import Address
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.store.latest import MOST_LATEST
from fato_desk.ui.forms.journal.correction import CorrectionBar
from fato_desk.ui.forms.journal.model import FEWEST_AT_TABLE, DiaryModel
from fato_desk.ui.forms.journal.painting import LOWEST_ENTRY, OFFERS, DiaryDelegate
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import ENTER_KEYS, MenuItem, pop_menu
from fato_desk.ui.widgets.layout import column, draw_focus, give_viewport, on_scroll_under_mouse
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import diary
from fato_desk.wording.diary import DiaryLine, Offer, Shape
from fato_desk.wording.language import _


class _List(QListView):
    chosen = Signal(QModelIndex)
    name_clicked = Signal(str)
    copy_asked = Signal()

    def __init__(self, model: DiaryModel) -> None:
        super().__init__()
        give_viewport(self, paints_all=True)
        self._model, self._delegate = model, DiaryDelegate(self, model)
        self.setModel(model)
        self.setItemDelegate(self._delegate)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        on_scroll_under_mouse(self, lambda point: self._hover(self.indexAt(point).row()))

    def _name_at(self, point: QPoint) -> str | None:
        if not (index := self.indexAt(point)).isValid():
            return None
        return self._delegate.character_at(
            self._model.lines[index.row()], point - self.visualRect(index).topLeft()
        )

    def _hover(self, place: int) -> None:
        if place != self._delegate.hovered:
            self._delegate.hovered = place
            self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(-1)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._hover(self.indexAt(event.position().toPoint()).row())
        on_name = self._name_at(event.position().toPoint())
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if on_name else Qt.CursorShape.ArrowCursor
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        if (
            event.button() == Qt.MouseButton.LeftButton
            and not event.modifiers()
            and self.indexAt(point).isValid()
        ):
            if character := self._name_at(point):
                self.name_clicked.emit(character)
            elif point.x() > self._delegate.link_left():
                self.chosen.emit(self.indexAt(point))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.currentIndex().isValid():
            if not event.isAutoRepeat():
                self.chosen.emit(self.currentIndex())
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy_asked.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own way, through the style and the delegate, takes twice as long."""
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.now.card)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._delegate.paint_lines(painter, event.rect())
        if self.hasFocus() and not self.viewport().rect().intersects(self.visualRect(self.currentIndex())):
            draw_focus(self.viewport())

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self._model.full and not self.currentIndex().isValid():  # Qt would start from the oldest
            last = self._model.index(len(self._model.lines) - 1)
            self.setAutoScroll(False)
            self.selectionModel().setCurrentIndex(last, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.setAutoScroll(True)
        super().focusInEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar()
        at_the_end = self._model.full and bar.value() == bar.maximum()
        self._delegate.fit_to(event.size().width())
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.doItemsLayout()
        if at_the_end:
            self.scrollToBottom()


class JournalView(QWidget):
    def __init__(self, page: Page, *, full: bool) -> None:
        super().__init__()
        self._page, self._desk = page, page.desk
        self.model = DiaryModel(page.desk, full=full)
        self.list = _List(self.model)
        self.list.setAccessibleName(_("Journal"))
        self.list.setMouseTracking(True)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.verticalScrollBar().setSingleStep(20)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if full:
            self.list.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.list.setMinimumHeight(24)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._offer)
        self.model.modelReset.connect(self.list.doItemsLayout)  # now, or the list would be painted twice
        for choosing in (self.list.chosen, self.list.doubleClicked):
            choosing.connect(lambda index: self.take_offer(self.model.lines[index.row()]))
        self.list.name_clicked.connect(self._desk.show)
        self.list.copy_asked.connect(lambda: self.copy(self.selected()))
        self._moving = False
        self.list.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.correction = CorrectionBar(page.desk)
        self.setLayout(column(self.correction, (self.list, 1), gap=4))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Older entries are loaded by scrolling, so there must be more than the view can show."""
        if not self.model.full:
            self.model.page_size = max(FEWEST_AT_TABLE, self.height() // LOWEST_ENTRY + 1)
            if len(self.model.entries) < self.model.page_size and not self.model.exhausted:
                self.refresh(keep_place=True)

    def enterEvent(self, event: QEnterEvent) -> None:
        """Load more once the mouse comes, so that the scroll bar shows that there is more."""
        if not self.model.full and not self.model.exhausted and len(self.model.entries) <= MOST_LATEST:
            self._load_older()

    def _top_line(self) -> tuple[int, int] | None:
        """The id of the first entry in view, and how far down it is."""
        first = max(0, self.list.indexAt(QPoint(8, 2)).row())
        places = (place for place in range(first, len(self.model.lines)) if self._is_entry(place))
        place = next(places, None)
        return None if place is None else (self.model.lines[place].entry.id, self._top_of(place))

    def _is_entry(self, place: int) -> bool:
        return self.model.lines[place].shape in (Shape.ENTRY, Shape.PROSE)

    def _top_of(self, place: int) -> int:
        return self.list.visualRect(self.model.index(place)).top()

    def _place_of(self, id: int) -> int | None:
        places = (place for place, line in enumerate(self.model.lines) if line.entry.id == id)
        return next(filter(self._is_entry, places), None)

    def _go_back_to(self, anchor: tuple[int, int] | None) -> None:
        bar, place = self.list.verticalScrollBar(), self._place_of(anchor[0]) if anchor else None
        if anchor and place is not None:
            bar.setValue(bar.value() + self._top_of(place) - anchor[1])
        else:
            bar.setValue(bar.maximum() if self.model.full else 0)

    def refresh(self, *, keep_place: bool = False) -> None:
        bar, model = self.list.verticalScrollBar(), self.model
        anchor = (
            self._top_line() if keep_place and bar.value() != (bar.maximum() if model.full else 0) else None
        )
        self._moving = True
        model.reload(len(model.entries) + 20 if anchor else 0)
        for _more in range(20):  # a long run of edits folds into one line, which leaves nothing to scroll
            if model.full and len(model.lines) < 50 and not model.exhausted:
                model.load_older()
        self._go_back_to(anchor)
        self._moving = False

    def _scrolled(self, value: int) -> None:
        bar = self.list.verticalScrollBar()
        at_the_oldest = bar.maximum() > 0 and value == (0 if self.model.full else bar.maximum())
        if at_the_oldest and not self._moving and not self.model.exhausted and self.isVisible():
            self._load_older()

    def _load_older(self) -> None:
        self._moving, anchor = True, self._top_line()
        self.model.load_older()
        self._go_back_to(anchor)
        self._moving = False

    def show_entry(self, id: int) -> None:
        if (place := self._place_of(id)) is not None:
            self.list.setFocus()
            self.list.setCurrentIndex(index := self.model.index(place))
            self.list.scrollTo(index, QListView.ScrollHint.PositionAtCenter)

    def selected(self) -> list[DiaryLine]:
        return [
            self.model.lines[place] for place in sorted(each.row() for each in self.list.selectedIndexes())
        ]

    def copy(self, lines: list[DiaryLine]) -> None:
        QGuiApplication.clipboard().setText(diary.as_text(lines))
        self._desk.said.emit(_("Copied for your own use: it holds your secrets too."))

    def _correct(self, entry: e.Entry) -> None:
        from fato_desk.ui.forms.journal.roll_correction import RollCorrectionForm

        is_roll = isinstance(entry.event, e.Roll)
        self._desk.attempt(
            lambda: RollCorrectionForm(self._page, entry.id) if is_roll else self.correction.open(entry)
        )

    def take_offer(self, line: DiaryLine) -> None:
        from fato_desk.ui.forms.memos import MemoForm

        desk, event = self._desk, line.entry.event
        if line.offer is Offer.CORRECT:
            self._correct(line.entry)
        elif line.offer is Offer.DISCLOSE:
            desk.run(lambda draft: untold.disclose(draft, [line.entry]))
        elif line.offer is Offer.UNFOLD:
            self.model.unfolded.add(line.entry.id)
            self.refresh(keep_place=True)
        elif isinstance(event, e.Posted):
            desk.copy_for_chat(
                lambda: event.text,
                Address((event.to.id,) if event.to else (), event.voice.id if event.voice else None),
            )
        elif isinstance(event, e.Noted) and line.offer:
            MemoForm(self._page, event.memo)

    def pick_correctable(self) -> None:
        """Put the keyboard on the latest entry that can be corrected: arrows reach the others."""
        self.model.reload(MOST_LATEST)
        if entry := next(filter(is_correctable, self.model.entries), None):
            self.show_entry(entry.id)
        else:
            self._desk.refuse(Refusal(Cause.NOT_CORRECTABLE))

    def _offer(self, point: QPoint) -> None:
        if not (index := self.list.indexAt(point)).isValid():
            return
        line, desk = self.model.lines[index.row()], self._desk
        entry, items = line.entry, list[MenuItem]()
        if line.offer:
            items.append((_(OFFERS[line.offer]), partial(self.take_offer, line)))
        if line.offer is Offer.DISCLOSE and is_correctable(entry):
            items.append((_(OFFERS[Offer.CORRECT]), partial(self._correct, entry)))
        is_here = line.shape is Shape.ENTRY and entry.giocata == desk.campaign.live_id
        if (
            is_here
            and traits_of(entry.event).reach is Reach.ESITO
            and not line.struck
            and not entry.event.secret
        ):
            items.append((_("Copy for the chat"), partial(desk.tell_entries, [entry])))
        items += [
            (
                _("Open the sheet of {name}", name=line.text[link.start : link.end]),
                partial(desk.show, link.id),
            )
            for link in line.links[:6]
        ]
        items.append((_("Copy in full, for my own notes"), partial(self.copy, self.selected() or [line])))
        pop_menu(self, items, self.list.viewport().mapToGlobal(point))
