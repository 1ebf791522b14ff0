"""The journal as a list, loaded a page at a time."""

from functools import lru_cache
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt
from PySide6.QtGui import QColor, QCursor, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from fato_desk.campaign.corrections import is_correctable
from fato_desk.campaign.events import Entry, Happened, What
from fato_desk.campaign.records import Giocata
from fato_desk.store.journal import Filter
from fato_desk.ui.desk import Desk
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.models import TOP, Index
from fato_desk.wording.journal import sentence
from fato_desk.wording.language import _

LINK_WIDTH = 72


class Line(NamedTuple):
    entry: Entry
    text: str


def mark(entry: Entry) -> str:
    if entry.undone:
        return _("undone")
    if entry.corrected:
        return _("corrected")
    return _("Correct…") if is_correctable(entry) else ""


class EntryModel(QAbstractListModel):
    def __init__(self, desk: Desk, wanted: Filter, page_size: int) -> None:
        super().__init__()
        self._desk = desk
        self._page_size = page_size
        self._exhausted = True
        self.wanted = wanted
        self.lines: list[Line] = []

    def _fetch(self, size: int, before: int | None) -> list[Line]:
        entries: list[Entry] = []
        self._desk.attempt(lambda: entries.extend(self._desk.journal.page(self.wanted, size, before)))
        self._exhausted = len(entries) < size
        known = {line.entry.id: line for line in self.lines}
        return [
            line if (line := known.get(entry.id)) and line.entry == entry else Line(entry, sentence(entry))
            for entry in entries
        ]

    def reload(self, at_least: int = 0) -> None:
        lines = self._fetch(max(self._page_size, at_least), None)
        if lines != self.lines:
            self.beginResetModel()
            self.lines = lines
            self.endResetModel()

    def canFetchMore(self, parent: Index) -> bool:
        return not self._exhausted

    def fetchMore(self, parent: Index) -> None:
        if older := self._fetch(self._page_size, self.lines[-1].entry.id):
            self.beginInsertRows(TOP, len(self.lines), len(self.lines) + len(older) - 1)
            self.lines += older
            self.endInsertRows()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        entry, text = self.lines[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return text
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{entry.time:%H:%M} {text} {mark(entry)}"
        return None


@lru_cache(maxsize=500)
def _size_of(text: str, width: int) -> QSize:
    needed = QFontMetrics(theme.font(theme.BODY - 1)).boundingRect(
        QRect(0, 0, width, 0), Qt.TextFlag.TextWordWrap, text
    )
    return QSize(width, needed.height() + 10)


class EntryDelegate(QStyledItemDelegate):
    """Time and turno, the sentence in full, and what can be or has been done about it."""

    def __init__(self, view: QListView, model: EntryModel, desk: Desk, *, dated: bool) -> None:
        super().__init__(view)
        self._view, self._model, self._campaign = view, model, desk.campaign
        self._dated = dated
        self._font = theme.font(theme.BODY - 1)
        self._metrics = QFontMetrics(self._font)

    @property
    def _widths(self) -> tuple[int, ...]:
        return (48,) if not self._dated else (130, 190, 70) if self._view.width() > 900 else (122,)

    def _stamps(self, entry: Entry) -> list[str]:
        time = entry.time.astimezone()
        if not self._dated:
            return [f"{time:%H:%M}"]
        giocata = self._campaign.find(Giocata, entry.giocata)
        turno = _("Turno {n}", n=entry.turno) if entry.turno else ""
        return [f"{time:%d/%m/%Y %H:%M}", giocata.name if giocata else "", turno]

    def _text_width(self) -> int:
        return max(120, self._view.viewport().width() - sum(self._widths) - LINK_WIDTH - 8)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return _size_of(self._model.lines[index.row()].text, self._text_width())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, text = self._model.lines[index.row()]
        area: QRect = option.rect
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        # Not from option.state, whose type takes PySide 10 ms of the launch to set up.
        focused = self._view.hasFocus() and self._view.currentIndex() == index
        hovered = self._view.underMouse() and area.contains(
            self._view.viewport().mapFromGlobal(QCursor.pos())
        )
        if focused or hovered:
            painter.setPen(QColor(theme.now.faint if focused else theme.now.control))
            painter.setBrush(QColor(theme.now.control))
            painter.drawRoundedRect(area.adjusted(1, 1, -1, -1), theme.RADIUS, theme.RADIUS)
        painter.setFont(self._font)
        painter.setPen(QColor(theme.now.muted))
        left, top = area.left() + 4, area.top() + 5
        for stamp, width in zip(self._stamps(entry), self._widths, strict=False):
            short = self._metrics.elidedText(stamp, Qt.TextElideMode.ElideRight, width - 6)
            painter.drawText(QRect(left, top, width, area.height()), 0, short)
            left += width
        painter.setPen(
            QColor(theme.now.accent if is_correctable(entry) and (focused or hovered) else theme.now.faint)
        )
        painter.drawText(area.adjusted(0, 5, -6, 0), Qt.AlignmentFlag.AlignRight, mark(entry))
        landmark = isinstance(entry.event, Happened) and entry.event.what is What.TURNO_BEGAN
        colour = theme.now.accent if entry.overruled else theme.now.muted if landmark else theme.now.text
        struck = entry.undone or entry.corrected
        painter.setFont(theme.font(theme.BODY - 1, struck=struck))
        painter.setPen(QColor(theme.now.faint if struck else colour))
        painter.drawText(QRect(left, top, self._text_width(), area.height()), Qt.TextFlag.TextWordWrap, text)
        painter.restore()
