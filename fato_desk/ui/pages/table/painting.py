"""How a row looks."""

from itertools import accumulate
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from fato_desk.rules.gauges import Gauge, Health
from fato_desk.ui.look import theme
from fato_desk.ui.pages.table.model import GAUGE_OF, Column, Row, gauge_text
from fato_desk.ui.widgets.lettering import Lettering, chip_width, draw_chip, draw_line
from fato_desk.wording.status import Tone

MARKER_WIDTH = 36  # the badge, which a click gives the turn to
_CHIP_GAP = 5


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
        band = QRectF(0.5, 0.5, sum(look.widths) - 1, look.height - 1)
        if look.selected:
            painter.setPen(QColor(theme.now.faint if look.focused else theme.now.hover))
            painter.setBrush(QColor(theme.now.hover))
            painter.drawRoundedRect(band, theme.RADIUS, theme.RADIUS)
        if row.current:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.now.gold))
            painter.drawRoundedRect(QRectF(0, 1, 4, look.height - 2), 2, 2)
        _name(painter, cells[Column.NAME], row, hovered=look.hovered)
        for column in GAUGE_OF:
            _bar(painter, cells[column], row, column)
        _status(painter, cells[Column.STATUS], row)
        if look.widths[Column.ACTED]:
            _acted(painter, cells[Column.ACTED], row)
    return pixmap


def _initials(name: str) -> str:
    """Brigante 2 is B2."""
    first, *others = name.split() or [""]
    return first[:1].upper() + (others[-1] if others and len(others[-1]) <= 2 else "")


def _badge(painter: QPainter, area: QRect, row: Row, *, hovered: bool) -> None:
    """Round and coloured for a PG, square and grey for a PNG."""
    sheet, side = row.sheet, min(22, area.height() - 3)
    box = QRectF(area.left() + 19 - side / 2, area.top() + (area.height() - side) / 2, side, side)
    own = theme.BADGES[row.badge % len(theme.BADGES)]
    painter.setOpacity(1 if row.health.can_act else 0.5)
    painter.setPen(QPen(QColor(theme.now.accent), 2) if row.current or hovered else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.now.line if sheet.is_png else own))
    painter.drawRoundedRect(box, radius := 4 if sheet.is_png else side / 2, radius)
    painter.setPen(QColor(theme.now.text if sheet.is_png else theme.INK))
    Lettering(painter, theme.SMALL - 1, bold=True).centred(
        box.center().x(), box.center().y(), _initials(sheet.name)
    )
    painter.setOpacity(1)


def _name(painter: QPainter, area: QRect, row: Row, *, hovered: bool) -> None:
    _badge(painter, area, row, hovered=hovered)
    health = row.health
    room = area.adjusted(MARKER_WIDTH, 0, 0, 0)
    colour = theme.now.text if health.can_act else theme.now.faint
    width = draw_line(painter, room, row.sheet.name, colour, bold=row.current)
    if health is Health.MORTO:
        painter.drawLine(room.left(), room.center().y() + 1, room.left() + width, room.center().y() + 1)


def _bar_colour(row: Row, gauge: Gauge, level: int, maximum: int) -> str:
    sound, halved, grave, mobilita = theme.now.bars
    if not row.health.can_act:
        return theme.now.line
    if gauge is Gauge.MOBILITA:
        return mobilita
    return grave if row.health is Health.GRAVE else halved if 2 * level <= maximum else sound


def _bar(painter: QPainter, area: QRect, row: Row, column: Column) -> None:
    gauge = GAUGE_OF[column]
    level, maximum = row.sheet.level(gauge), row.sheet.maximum(gauge)
    inset = (area.height() - min(20, area.height() - 5)) / 2
    track = QRectF(area).adjusted(4, inset, -4, -inset)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.now.window))
    painter.drawRoundedRect(track, 4, 4)
    if level > 0:
        width = max(5, track.width() * level / maximum)
        painter.setBrush(QColor(_bar_colour(row, gauge, level, maximum)))
        painter.drawRoundedRect(QRectF(track.left(), track.top(), width, track.height()), 4, 4)
    painter.setPen(QColor(theme.now.accent if level <= max(0, gauge.floor) else theme.now.text))
    Lettering(painter, theme.SMALL + 1, bold=True).centred(
        track.center().x(), track.center().y(), gauge_text(level, maximum)
    )


def _status(painter: QPainter, area: QRect, row: Row) -> None:
    """As chips: in brief from the least urgent until they fit, and then a count of those left out."""
    colours, left, right = theme.now, area.left() + 4, area.right() - 2
    looks = {
        Tone.PLAIN: (colours.text, colours.control),
        Tone.URGENT: (colours.accent, colours.waiting_fill),
        Tone.DOWN: (colours.alert, colours.down_fill),
        Tone.SECRET: (colours.secret, colours.secret_fill),
    }
    texts = [remark.text for remark in row.remarks]
    for place in reversed(range(len(texts))):
        if sum(chip_width(text) + _CHIP_GAP for text in texts) > right - left + _CHIP_GAP + 40 * (
            len(texts) == 1
        ):
            texts[place] = row.remarks[place].brief
    for place, (text, remark) in enumerate(zip(texts, row.remarks, strict=True)):
        after = len(texts) - place - 1
        room = right - left - (chip_width(f"+{after}") + _CHIP_GAP if after else 0)
        if room < min(64, chip_width(text)) and place:
            draw_chip(painter, left, area.center().y(), right - left, f"+{after + 1}", *looks[Tone.PLAIN])
            break
        left += draw_chip(painter, left, area.center().y(), room, text, *looks[remark.tone]) + _CHIP_GAP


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
