"""The rows, their selection, and what the mouse does on them."""

from collections.abc import Collection

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QPoint,
    QRect,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFontMetrics,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QApplication, QHeaderView, QSizePolicy, QTableView

from fato_desk.campaign.model.draft import Step
from fato_desk.ui.look import theme
from fato_desk.ui.look.theme import MARKER_WIDTH
from fato_desk.ui.pages.table.model import GAUGE_OF, Column, TableModel
from fato_desk.ui.pages.table.painting import Look, paint_row
from fato_desk.ui.widgets.layout import draw_focus, give_viewport, on_scroll_under_mouse
from fato_desk.wording.language import _

HEADER_HEIGHT = 18
_CLOCK_MS = 30_000


class TableView(QTableView):
    selected = Signal()
    picked = Signal()  # selected by the Fato's own hand
    turn_clicked = Signal(str)
    acted_clicked = Signal(str)
    gauge_opened = Signal(object)
    sheet_opened = Signal()
    dropped = Signal(int)  # the row above which the selection was let go
    nudged = Signal(int)  # Left or Right

    def __init__(self, people: TableModel) -> None:
        super().__init__()
        give_viewport(self, paints_all=True)
        self.people = people
        self._clock = QTimer(self, interval=_CLOCK_MS, timerType=Qt.TimerType.VeryCoarseTimer)
        self._clock.timeout.connect(people.follow_the_clock)
        self._quiet = False
        self._pressed_at: QPoint | None = None
        self._drop_row: int | None = None
        self._hovered = -1
        self._names: list[str] = []
        self.setObjectName("table_view")
        self.setAccessibleName(_("Who is at the table"))
        self.setModel(self.people)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        on_scroll_under_mouse(self, lambda point: self._hover(self.rowAt(point.y())))
        self.clicked.connect(self.picked)  # the row may be selected already
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(theme.TIGHTEST_ROW)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(Column.STATUS, QHeaderView.ResizeMode.Stretch)
        header.setSectionsClickable(False)
        header.setSelectionModel(
            QItemSelectionModel(self.people, header)
        )  # or it is painted with each selection
        header.setFixedHeight(HEADER_HEIGHT)

    def selection(self) -> list[str]:
        return [self.people.ids[place] for place in sorted(self._selected_places())]

    def _selected_places(self) -> set[int]:
        spans = self.selectionModel().selection()
        return {
            place
            for n in range(spans.count())
            for place in range(spans.at(n).top(), spans.at(n).bottom() + 1)
        }

    def select(self, people: Collection[str]) -> None:
        self._select_quietly(people)
        self.selected.emit()

    def _select_quietly(self, people: Collection[str]) -> None:
        wanted = QItemSelection()
        places = [place for place, id in enumerate(self.people.ids) if id in people]
        for place in places:
            wanted.select(self.people.index(place, 0), self.people.index(place, len(Column) - 1))
        self._quiet = True
        if places:
            self.setCurrentIndex(self.people.index(places[0], 0))
        self.selectionModel().select(wanted, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._quiet = False

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if selected.isEmpty() or deselected.isEmpty():
            self.viewport().update()  # with no row selected, a frame shows the focus
        if not self._quiet:
            self.selected.emit()
            self.picked.emit()

    def refresh(self, step: Step | None = None) -> None:
        before, order = self.selection(), self.people.ids
        self.people.refresh(step)
        self.setColumnHidden(Column.ACTED, not self.people.in_giocata)
        if (names := [row.sheet.character.name for row in self.people.rows]) != self._names:
            self._names = names
            self._share_width()
        if self.people.ids != order:
            self._fit()
            self._select_quietly(before)

    def _header_height(self) -> int:
        return 0 if self.horizontalHeader().isHidden() else HEADER_HEIGHT

    def _row_height(self, room: int) -> int:
        """Rows tighten as more join, and scroll only when they can tighten no more."""
        each = (room - self._header_height()) // max(1, len(self.people.rows))
        return max(theme.TIGHTEST_ROW, min(theme.TALLEST_ROW, each))

    def height_within(self, room: int) -> int:
        """Return a height that holds whole rows."""
        each, header = self._row_height(room), self._header_height()
        return header + each * max(1, min(len(self.people.rows), (room - header) // each))

    def _fit(self) -> None:
        if (each := self._row_height(self.height())) != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setDefaultSectionSize(each)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, self._header_height() + min(3, len(self.people.rows)) * theme.TIGHTEST_ROW)

    def _share_width(self) -> None:
        width, metrics = self.viewport().width(), QFontMetrics(theme.font(bold=True))
        longest = max(map(metrics.horizontalAdvance, self._names), default=0)
        self.setColumnWidth(
            Column.NAME, round(min(0.3 * width, max(0.18 * width, longest + MARKER_WIDTH + 8)))
        )
        for column in GAUGE_OF:
            self.setColumnWidth(column, round(max(92 if width > 520 else 82, min(140, 0.13 * width))))
        self.setColumnWidth(Column.ACTED, (width > 520) * 74 + 26)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        self._share_width()
        super().resizeEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        self._clock.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._clock.stop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.nudged.emit(1 if event.key() == Qt.Key.Key_Right else -1)
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End) and self.people.rows:
            self.select([self.people.ids[0 if event.key() == Qt.Key.Key_Home else -1]])
            self.picked.emit()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here: a stray one must not move the selection."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        movable = plain and index.isValid() and self.people.in_giocata
        if movable and index.column() == Column.ACTED:
            self.acted_clicked.emit(self.people.ids[index.row()])
        elif movable and point.x() < MARKER_WIDTH:
            self.turn_clicked.emit(self.people.ids[index.row()])
        else:
            self._pressed_at = point if movable else None
            super().mousePressEvent(event)

    def _hover(self, place: int) -> None:
        if place != self._hovered:
            self._hovered = place
            self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(-1)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self._hover(self.rowAt(point.y()))
        if self._pressed_at is None:
            super().mouseMoveEvent(event)
        elif (
            self._drop_row is not None
            or abs(point.y() - self._pressed_at.y()) > QApplication.startDragDistance()
        ):
            height = self.verticalHeader().defaultSectionSize()
            self._drop_row = max(
                0, min(len(self.people.rows), round((point.y() + self.verticalOffset()) / height))
            )
            self.scrollTo(self.people.index(min(self._drop_row, len(self.people.rows) - 1), 0))
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        row, self._drop_row, self._pressed_at = self._drop_row, None, None
        super().mouseReleaseEvent(event)
        if row is not None:
            self.viewport().unsetCursor()
            self.viewport().update()
            self.dropped.emit(row)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        column = self.indexAt(point).column()
        if column in GAUGE_OF:
            self.gauge_opened.emit(GAUGE_OF[Column(column)])
        elif column in (Column.NAME, Column.STATUS) and point.x() >= MARKER_WIDTH:
            self.sheet_opened.emit()

    def _paint_rows(self, region: QRegion) -> None:
        height, offset = self.verticalHeader().defaultSectionSize(), self.rowViewportPosition(0)
        widths, chosen, area = (
            list(map(self.columnWidth, Column)),
            self._selected_places(),
            region.boundingRect(),
        )
        first, last = ((edge - offset) // height for edge in (area.top(), area.bottom()))
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, theme.now.card)
            for place, row in enumerate(self.people.rows[first : last + 1], first):
                if region.intersects(QRect(0, top := offset + place * height, area.right() + 1, height)):
                    hovered = place == self._hovered and self.people.in_giocata
                    look = Look(place in chosen, self.hasFocus(), hovered, self.horizontalHeader().isHidden())
                    paint_row(painter, top, height, widths, row, look)

    def _show_focus(self) -> None:
        """Qt would paint every row again."""
        selection = self.selectionModel().selection()
        self.viewport().update(self.visualRegionForSelection(selection) if selection.count() else self.rect())

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._show_focus()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._show_focus()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._paint_rows(event.region())
        if self.hasFocus() and not self.selectionModel().hasSelection():
            draw_focus(self.viewport())
        if self._drop_row is not None:
            y = self._drop_row * self.verticalHeader().defaultSectionSize() - self.verticalOffset()
            with QPainter(self.viewport()) as painter:
                top = max(0, min(y - 1, self.viewport().height() - 2))
                painter.fillRect(0, top, self.viewport().width(), 2, QColor(theme.now.accent))
