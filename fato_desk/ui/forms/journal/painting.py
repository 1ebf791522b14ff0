"""How a line of the Diario looks."""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QTextLayout, QTextOption
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from fato_desk.ui.forms.journal.model import DiaryModel
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.lettering import chip_width, draw_chip, draw_line, stamp
from fato_desk.ui.widgets.models import Index
from fato_desk.wording.diary import DiaryLine, Offer, Shape
from fato_desk.wording.language import N_, _

LINK_WIDTH = 72
LOWEST_ENTRY = theme.BODY + 11  # the height of one line at the table
OFFERS = {
    Offer.CORRECT: N_("Correct…"),
    Offer.DISCLOSE: N_("Reveal"),
    Offer.COPY_AGAIN: N_("Copy"),
    Offer.EDIT: N_("Edit…"),
    Offer.UNFOLD: N_("Show"),
}
_TIME_WIDTH = 46
_NARROWEST_TEXT, _WIDEST_TEXT = 160, 920  # longer lines are hard to read
_SHORT_PROSE, _LONGEST_PROSE = 150, 6000  # characters: at the table, and in full
_HEADING_HEIGHTS = {Shape.GIOCATA: 34, Shape.TURNO: 22, Shape.FOLD: 24}


class _Wrapping(NamedTuple):
    text: str
    width: int
    indent: int
    size: int
    is_struck: bool


class _Look(NamedTuple):
    """This holds all that a line's picture depends on."""

    shape: Shape
    wrapping: _Wrapping
    margin: int
    clock: str
    chip: str
    links: tuple[tuple[int, int], ...]  # where each name starts and ends
    mark: str
    fill: str
    is_full: bool
    is_private: bool
    is_overruled: bool
    is_focused: bool
    is_mark_lit: bool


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


def _underlined(text: str, start: int, end: int) -> QTextLayout.FormatRange:
    from PySide6.QtGui import QTextCharFormat  # slow to set up, and most lines have no link

    (style := QTextCharFormat()).setForeground(QColor(theme.now.accent))
    style.setFontUnderline(True)
    span = QTextLayout.FormatRange()
    span.start, span.format = _place_in(text, start), style
    span.length = _place_in(text, end) - span.start
    return span


def _draw_entry(painter: QPainter, area: QRect, look: _Look) -> None:
    colours, wrapping, top = theme.now, look.wrapping, area.top() + look.margin
    draw_line(
        painter, QRect(area.left() + 4, top, _TIME_WIDTH, 18), look.clock, colours.faint, theme.SMALL + 1
    )
    if look.chip:
        ink, fill = (
            (colours.secret, colours.secret_fill) if look.is_private else (colours.text, colours.hover)
        )
        draw_chip(painter, area.left() + _TIME_WIDTH, top + 8, wrapping.indent - 6, look.chip, ink, fill)
    plain = colours.muted if look.is_full and look.shape is Shape.ENTRY else colours.text
    painter.setPen(
        QColor(colours.faint if wrapping.is_struck else colours.accent if look.is_overruled else plain)
    )
    links = [_underlined(wrapping.text, *each) for each in look.links]
    _laid_out(*wrapping)[0].draw(painter, QPointF(area.left() + _TIME_WIDTH, top + 1), links)


def _draw(painter: QPainter, area: QRect, look: _Look) -> None:
    colours, text = theme.now, look.wrapping.text
    if look.fill:
        stands_out = look.is_full and look.shape is Shape.PROSE
        painter.setPen(QColor(colours.faint if look.is_focused else look.fill))
        painter.setBrush(QColor(look.fill))
        painter.drawRoundedRect(area.adjusted(1, 1, -1, -1 - stands_out), theme.RADIUS, theme.RADIUS)
    if look.shape is Shape.GIOCATA:
        size = theme.HEADING if look.is_full else theme.BODY - 1
        draw_line(painter, area.adjusted(4, 8, 0, 0), text, colours.text, size, bold=True)
    elif look.shape is Shape.TURNO:
        draw_line(painter, area.adjusted(4, 0, 0, 0), text, colours.accent, theme.SMALL)
    elif look.shape is Shape.FOLD:
        draw_line(painter, area.adjusted(_TIME_WIDTH, 0, -LINK_WIDTH, 0), text, colours.faint, theme.SMALL)
    else:
        _draw_entry(painter, area, look)
    painter.setFont(theme.font(theme.SMALL))
    painter.setPen(QColor(colours.accent if look.is_mark_lit else colours.faint))
    painter.drawText(area.adjusted(0, look.margin + 2, -6, 0), Qt.AlignmentFlag.AlignRight, look.mark)


class DiaryDelegate(QStyledItemDelegate):
    def __init__(self, view: QListView, model: DiaryModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model
        self._text_width = _NARROWEST_TEXT
        self._measured: object = None  # the lines and the width that these edges were worked out for
        self._known_edges = [0]
        self.hovered = -1  # the row under the mouse

    def fit_to(self, width: int) -> None:
        self._text_width = max(_NARROWEST_TEXT, min(_WIDEST_TEXT, width - _TIME_WIDTH - LINK_WIDTH - 4))

    def link_left(self) -> int:
        return _TIME_WIDTH + self._text_width + 4

    def _indent(self, line: DiaryLine) -> int:
        return min(chip_width(line.chip), self._text_width // 2) + 6 if line.chip else 0

    def _wrapping(self, line: DiaryLine) -> _Wrapping:
        most = _LONGEST_PROSE if self._model.full else _SHORT_PROSE if line.shape is Shape.PROSE else 400
        text = line.text if len(line.text) <= most else line.text[:most] + "…"
        size = theme.BODY if self._model.full and line.shape is Shape.PROSE else theme.BODY - 1
        return _Wrapping(text, self._text_width, self._indent(line), size, bool(line.struck))

    def _layout(self, line: DiaryLine) -> tuple[QTextLayout, int]:
        return _laid_out(*self._wrapping(line))

    def _margin(self, line: DiaryLine) -> int:
        return 8 if self._model.full and line.shape is Shape.PROSE else 3

    def _height(self, line: DiaryLine) -> int:
        return _HEADING_HEIGHTS.get(line.shape) or self._layout(line)[1] + 2 * self._margin(line)

    def _edges(self) -> list[int]:
        """Return the top of each line, and then the bottom of the last."""
        if (measured := (self._model.lines, self._text_width)) != self._measured:
            self._measured, self._known_edges = measured, [0, *accumulate(map(self._height, measured[0]))]
        return self._known_edges

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        edges, place = self._edges(), index.row()
        return QSize(_NARROWEST_TEXT, edges[place + 1] - edges[place])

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

    def paint_lines(self, painter: QPainter, shown: QRect) -> None:
        """Paint the lines that lie in that part of the viewport."""
        view, edges = self._view, self._edges()
        focused, scrolled = view.currentIndex().row() if view.hasFocus() else -1, view.verticalOffset()
        first, last = (bisect(edges, scrolled + edge) - 1 for edge in (shown.top(), shown.bottom()))
        for place in range(max(0, first), min(last + 1, len(self._model.lines))):
            top, bottom = edges[place : place + 2]
            area = QRect(0, top - scrolled, self.link_left() + LINK_WIDTH, bottom - top)
            self._paint_line(painter, area, place, is_focused=place == focused)

    def _paint_line(self, painter: QPainter, area: QRect, place: int, *, is_focused: bool) -> None:
        line, is_full = self._model.lines[place], self._model.full
        is_pointed_at = is_focused or place == self.hovered
        is_live = line.offer and not line.struck
        is_offered = is_live and (is_pointed_at or line.offer is Offer.UNFOLD)
        look = _Look(
            line.shape,
            self._wrapping(line),
            self._margin(line),
            line.clock,
            line.chip,
            tuple((link.start, link.end) for link in line.links),
            mark=_(OFFERS[line.offer]) if line.offer and is_offered else line.struck,
            fill=self._fill_of(place, is_lit=is_focused or (is_pointed_at and bool(line.offer))),
            is_full=is_full,
            is_private=line.private,
            is_overruled=bool(line.entry.overruled),
            is_focused=is_focused,
            is_mark_lit=bool(is_live and is_pointed_at),
        )
        if is_full:  # its lines can be too large to keep as pictures
            _draw(painter, area, look)
        else:
            stamp(painter, area, _draw, look)

    def _fill_of(self, place: int, *, is_lit: bool) -> str:
        if self._model.full and self._view.selectionModel().isSelected(self._model.index(place)):
            return theme.now.hover
        if self._model.full and self._model.lines[place].shape is Shape.PROSE:
            return theme.now.well
        return theme.now.control if is_lit else ""
