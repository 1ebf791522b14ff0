"""How a row looks."""

from itertools import accumulate
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen, QPixmap

from fato_desk.rules.gauges import Health
from fato_desk.ui.look import theme
from fato_desk.ui.pages.table.model import GAUGE_OF, Column, Row, gauge_text
from fato_desk.ui.widgets.lettering import Lettering, draw_line
from fato_desk.wording.status import Tone

MARKER_WIDTH = 26
_BETWEEN = "  ·  "


class Look(NamedTuple):
    """All that a row's picture depends on, besides the row."""

    widths: tuple[int, ...]  # of the columns; 0 for a hidden one
    height: int
    scale: float
    scheme: theme.Scheme
    selected: bool = False
    focused: bool = False
    hovered: bool = False


def picture(row: Row, look: Look) -> QPixmap:
    pixmap = QPixmap(ceil(sum(look.widths) * look.scale), ceil(look.height * look.scale))
    pixmap.setDevicePixelRatio(look.scale)
    pixmap.fill(look.scheme.card)
    lefts = accumulate(look.widths, initial=0)
    cells = {column: QRect(next(lefts), 0, look.widths[column], look.height) for column in Column}
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if look.selected:
            painter.setPen(QColor(theme.now.faint if look.focused else theme.now.hover))
            painter.setBrush(QColor(theme.now.hover))
            band = QRectF(0.5, 0.5, sum(look.widths) - 1, look.height - 1)
            painter.drawRoundedRect(band, theme.RADIUS, theme.RADIUS)
        _name(painter, cells[Column.NAME], row, hovered=look.hovered)
        for column in GAUGE_OF:
            _bar(painter, cells[column], row, column)
        _status(painter, cells[Column.STATUS], row)
        if look.widths[Column.ACTED]:
            _acted(painter, cells[Column.ACTED], row)
    return pixmap


def _name(painter: QPainter, area: QRect, row: Row, *, hovered: bool) -> None:
    if row.current or hovered:
        x, y = area.left() + 9, area.center().y() + 1
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.now.accent if row.current else theme.now.line))
        painter.drawPolygon([QPointF(x, y - 6), QPointF(x + 10, y), QPointF(x, y + 6)])
    painter.setFont(theme.font(theme.SMALL - 1))
    painter.setPen(QColor(theme.now.muted))
    right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
    painter.drawText(area.adjusted(0, 0, -4, 0), right, row.sheet.character.role)
    health = row.health
    room = area.adjusted(MARKER_WIDTH, 0, -32, 0)
    colour = theme.now.text if health.can_act else theme.now.faint
    width = draw_line(painter, room, row.sheet.name, colour, bold=row.current)
    if health is Health.MORTO:
        painter.drawLine(room.left(), room.center().y() + 1, room.left() + width, room.center().y() + 1)


def _bar(painter: QPainter, area: QRect, row: Row, column: Column) -> None:
    gauge = GAUGE_OF[column]
    level, maximum = row.sheet.level(gauge), row.sheet.maximum(gauge)
    inset = (area.height() - min(20, area.height() - 5)) / 2
    track = QRectF(area).adjusted(6, inset, -6, -inset)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.now.window))
    painter.drawRoundedRect(track, 4, 4)
    if level > 0:
        width = max(5, track.width() * level / maximum)
        painter.setBrush(QColor(theme.now.gauges[gauge] if row.health.can_act else theme.now.line))
        painter.drawRoundedRect(QRectF(track.left(), track.top(), width, track.height()), 4, 4)
    painter.setPen(QColor(theme.now.accent if level <= max(0, gauge.floor) else theme.now.text))
    Lettering(painter, theme.SMALL + 1, bold=True).centred(
        track.center().x(), track.center().y(), gauge_text(level, maximum)
    )


def _status(painter: QPainter, area: QRect, row: Row) -> None:
    """On two lines if the row is tall enough, and in brief from the least urgent until it fits."""
    if not row.remarks:
        return
    room = area.adjusted(6, 0, -2, 0)
    tones = {Tone.PLAIN: theme.now.muted, Tone.URGENT: theme.now.accent, Tone.DOWN: theme.now.alert}
    metrics = QFontMetrics(theme.font(theme.SMALL))
    parts = [(remark.text, remark.tone) for remark in row.remarks]
    too_long = metrics.horizontalAdvance(row.text(Column.STATUS)) > room.width()
    half = (len(parts) + 1) // 2 if too_long and area.height() >= 32 else len(parts)
    lines = [places for places in (range(half), range(half, len(parts))) if places]
    for number, places in enumerate(lines):
        for place in reversed(places if len(parts) > 1 else ()):
            if metrics.horizontalAdvance(_BETWEEN.join(parts[each][0] for each in places)) > room.width():
                parts[place] = (row.remarks[place].brief, parts[place][1])
        line = QRect(room.left(), room.center().y() - 7 * len(lines) + 14 * number, room.width(), 16)
        for place in places:
            text, tone = parts[place]
            text += "" if place == places[-1] else _BETWEEN
            width = draw_line(painter, line, text, tones[tone], theme.SMALL)
            line.setLeft(line.left() + width)


def _acted(painter: QPainter, area: QRect, row: Row) -> None:
    centre = QRectF(area).center()
    if not row.health.can_act and not row.current:
        painter.setPen(QPen(QColor(theme.now.faint), 1.8))
        painter.drawLine(centre - QPointF(5, 0), centre + QPointF(5, 0))
        return
    painter.setPen(QColor(theme.now.muted if row.acted else theme.now.faint))
    painter.setBrush(QColor(theme.now.muted if row.acted else theme.now.well))
    painter.drawEllipse(centre, 7, 7)
    if row.acted:
        painter.setPen(QPen(QColor(theme.now.card), 1.8))
        painter.drawPolyline([centre + QPointF(x, y) for x, y in ((-3.5, 0), (-1, 2.8), (3.5, -2.8))])
