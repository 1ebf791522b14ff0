"""How a line of the Diario looks."""

from functools import lru_cache

from PySide6.QtCore import QModelIndex, QPoint, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from fato_desk.ui.forms.journal.model import DiaryModel
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.lettering import chip_width, draw_chip, draw_line
from fato_desk.ui.widgets.models import Index
from fato_desk.wording.diary import DiaryLine, Offer, Shape
from fato_desk.wording.language import N_, _

LINK_WIDTH = 72
OFFERS = {
    Offer.CORRECT: N_("Correct…"),
    Offer.DISCLOSE: N_("Reveal"),
    Offer.COPY_AGAIN: N_("Copy"),
    Offer.EDIT: N_("Edit…"),
    Offer.UNFOLD: N_("Show"),
}
_TIME_WIDTH = 46
_WIDEST_TEXT = 920  # longer lines are hard to read
_SHORT_PROSE, _LONGEST_PROSE = 150, 6000  # characters: at the table, and in full
_HEADING_HEIGHTS = {Shape.GIOCATA: 34, Shape.TURNO: 22, Shape.FOLD: 24}


@lru_cache(1024)
def _laid_out(text: str, width: int, indent: int, size: int, struck: bool) -> tuple[QTextLayout, int]:
    layout, option = QTextLayout(text.replace("\n", "\u2028"), theme.font(size, struck=struck)), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    height = 0
    while (line := layout.createLine()).isValid():
        left = 0 if height else indent
        line.setLineWidth(width - left)
        line.setPosition(QPointF(left, height))
        height += size + 6
    layout.endLayout()
    return layout, height


def _place_in(text: str, place: int) -> int:
    """Qt counts an emoji as two."""
    return len(text[:place].encode("utf-16-le", "replace")) // 2


class DiaryDelegate(QStyledItemDelegate):
    def __init__(self, view: QListView, model: DiaryModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model
        self.width = 0  # of the view, which is asked for too often to ask Qt
        self.hovered = -1  # the row under the mouse

    def _text_width(self) -> int:
        return max(160, min(_WIDEST_TEXT, self.width - _TIME_WIDTH - LINK_WIDTH - 4))

    def link_left(self) -> int:
        return _TIME_WIDTH + self._text_width() + 4

    def _indent(self, line: DiaryLine) -> int:
        return min(chip_width(line.chip), self._text_width() // 2) + 6 if line.chip else 0

    def _layout(self, line: DiaryLine) -> tuple[QTextLayout, int]:
        most = _LONGEST_PROSE if self._model.full else _SHORT_PROSE if line.shape is Shape.PROSE else 400
        text = line.text if len(line.text) <= most else line.text[:most] + "…"
        size = theme.BODY if self._model.full and line.shape is Shape.PROSE else theme.BODY - 1
        return _laid_out(text, self._text_width(), self._indent(line), size, bool(line.struck))

    def _margin(self, line: DiaryLine) -> int:
        return 8 if self._model.full and line.shape is Shape.PROSE else 3

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        line = self._model.lines[index.row()]
        return QSize(160, _HEADING_HEIGHTS.get(line.shape) or self._layout(line)[1] + 2 * self._margin(line))

    def character_at(self, line: DiaryLine, point: QPoint) -> str | None:
        """Whose name lies at that point of the line."""
        layout = self._layout(line)[0] if line.links else QTextLayout()
        x, y = point.x() - _TIME_WIDTH, point.y() - self._margin(line)
        for each in map(layout.lineAt, range(layout.lineCount())):
            if each.naturalTextRect().contains(QPointF(x, y)):
                place = each.xToCursor(x)
                for link in line.links:
                    if _place_in(line.text, link.start) <= place <= _place_in(line.text, link.end):
                        return link.id
        return None

    def _links(self, line: DiaryLine) -> list[QTextLayout.FormatRange]:
        ranges = []
        for link in line.links:
            (look := QTextCharFormat()).setForeground(QColor(theme.now.accent))
            look.setFontUnderline(True)
            span = QTextLayout.FormatRange()
            span.start, span.format = _place_in(line.text, link.start), look
            span.length = _place_in(line.text, link.end) - span.start
            ranges.append(span)
        return ranges

    def _paint_entry(self, painter: QPainter, area: QRect, line: DiaryLine) -> None:
        colours, top = theme.now, area.top() + self._margin(line)
        draw_line(
            painter, QRect(area.left() + 4, top, _TIME_WIDTH, 18), line.clock, colours.faint, theme.SMALL + 1
        )
        if line.chip:
            ink, fill = (
                (colours.secret, colours.secret_fill) if line.private else (colours.text, colours.hover)
            )
            draw_chip(
                painter, area.left() + _TIME_WIDTH, top + 8, self._indent(line) - 6, line.chip, ink, fill
            )
        plain = colours.muted if self._model.full and line.shape is Shape.ENTRY else colours.text
        painter.setPen(
            QColor(colours.faint if line.struck else colours.accent if line.entry.overruled else plain)
        )
        self._layout(line)[0].draw(painter, QPointF(area.left() + _TIME_WIDTH, top + 1), self._links(line))

    def paint_line(self, painter: QPainter, index: QModelIndex) -> None:
        line, view, colours = self._model.lines[index.row()], self._view, theme.now
        (area := view.visualRect(index)).setWidth(self.link_left() + LINK_WIDTH)
        focused = view.hasFocus() and view.currentIndex() == index
        selected = self._model.full and view.selectionModel().isSelected(index)
        hovered = index.row() == self.hovered
        stands_out = self._model.full and line.shape is Shape.PROSE
        if focused or selected or stands_out or (hovered and line.offer):
            fill = colours.hover if selected else colours.well if stands_out else colours.control
            painter.setPen(QColor(colours.faint if focused else fill))
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(area.adjusted(1, 1, -1, -1 - stands_out), theme.RADIUS, theme.RADIUS)
        if line.shape is Shape.GIOCATA:
            size = theme.HEADING if self._model.full else theme.BODY - 1
            draw_line(painter, area.adjusted(4, 8, 0, 0), line.text, colours.text, size, bold=True)
        elif line.shape is Shape.TURNO:
            draw_line(painter, area.adjusted(4, 0, 0, 0), line.text, colours.accent, theme.SMALL)
        elif line.shape is Shape.FOLD:
            draw_line(
                painter, area.adjusted(_TIME_WIDTH, 0, -LINK_WIDTH, 0), line.text, colours.faint, theme.SMALL
            )
        else:
            self._paint_entry(painter, area, line)
        is_live = line.offer and not line.struck
        painter.setFont(theme.font(theme.SMALL))
        is_offered = is_live and (focused or hovered or line.offer is Offer.UNFOLD)
        painter.setPen(QColor(colours.accent if is_live and (focused or hovered) else colours.faint))
        mark = _(OFFERS[line.offer]) if line.offer and is_offered else line.struck
        painter.drawText(area.adjusted(0, self._margin(line) + 2, -6, 0), Qt.AlignmentFlag.AlignRight, mark)
