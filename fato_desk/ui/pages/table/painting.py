"""How a row looks."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from fato_desk.rules.gauges import Gauge, Health
from fato_desk.ui.look import theme
from fato_desk.ui.look.theme import MARKER_WIDTH
from fato_desk.ui.pages.table.model import GAUGE_OF, Row, gauge_text
from fato_desk.ui.widgets.lettering import Lettering, chip_width, draw_chip, draw_line, stamp
from fato_desk.wording.status import Remark, Tone

_CHIP_GAP, _ROOM_FOR_WORDS = 5, 64


class Look(NamedTuple):
    selected: bool
    focused: bool
    hovered: bool
    has_no_header: bool  # so the gauges say what they are


def _cell(
    painter: QPainter,
    area: QRect,
    band: tuple[int, int, bool] | None,
    draw: Callable[..., None],
    *what: object,
) -> None:
    """A selected row lies on a `band`, given by its left, its width and whether it has the focus."""
    if band:
        left, width, is_focused = band
        painter.setPen(QColor(theme.now.faint if is_focused else theme.now.hover))
        painter.setBrush(QColor(theme.now.hover))
        painter.drawRoundedRect(
            QRectF(left + 0.5, 0.5, width - 1, area.height() - 1), theme.RADIUS, theme.RADIUS
        )
    draw(painter, area, *what)


def paint_row(painter: QPainter, top: int, height: int, widths: Sequence[int], row: Row, look: Look) -> None:
    """Each cell is a stamp, since a step seldom changes more than one or two."""
    sheet, left, whole = row.sheet, 0, sum(widths)
    cells: tuple[tuple[Any, ...], ...] = (
        (
            _name,
            sheet.name,
            None if sheet.is_png else row.badge,
            row.health.can_act and not row.is_absent,
            row.health is Health.MORTO,
            row.current,
            look.hovered,
        ),
        *(
            (
                _bar,
                gauge,
                sheet.level(gauge),
                sheet.maximum(gauge),
                _bar_colour(row, gauge),
                look.has_no_header,
            )
            for gauge in GAUGE_OF.values()
        ),
        (_status, *row.remarks),
        (_standing, row.standing, _ink_of(row), row.acted, row.health.can_act or row.current),
    )
    for width, cell in zip(widths, cells, strict=True):
        if width:
            band = (-left, whole, look.focused) if look.selected else None
            stamp(painter, QRect(left, top, width, height), _cell, band, *cell)
        left += width


def _initials(name: str) -> str:
    """Shorten "Brigante 2" to "B2"."""
    first, *others = name.split() or [""]
    return first[:1].upper() + (others[-1] if others and len(others[-1]) <= 2 else "")


def _name(
    painter: QPainter,
    area: QRect,
    name: str,
    badge: int | None,
    can_act: bool,
    is_dead: bool,
    has_turn: bool,
    hovered: bool,
) -> None:
    """A PG's badge is round and coloured, and a PNG's is square and grey."""
    if has_turn:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.now.gold))
        painter.drawRoundedRect(QRectF(0, 1, 4, area.height() - 2), 2, 2)
    side = min(22, area.height() - 3)
    box = QRectF(19 - side / 2, (area.height() - side) / 2, side, side)
    painter.setOpacity(1 if can_act else 0.5)
    painter.setPen(QPen(QColor(theme.now.accent), 2) if has_turn or hovered else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.now.line if badge is None else theme.BADGES[badge % len(theme.BADGES)]))
    painter.drawRoundedRect(box, radius := 4 if badge is None else side / 2, radius)
    painter.setPen(QColor(theme.now.text if badge is None else theme.INK))
    Lettering(painter, theme.SMALL - 1, bold=True).centred(
        box.center().x(), box.center().y(), _initials(name)
    )
    painter.setOpacity(1)
    room = area.adjusted(MARKER_WIDTH, 0, 0, 0)
    width = draw_line(painter, room, name, theme.now.text if can_act else theme.now.faint, bold=has_turn)
    if is_dead:
        painter.drawLine(room.left(), room.center().y() + 1, room.left() + width, room.center().y() + 1)


def _bar_colour(row: Row, gauge: Gauge) -> str:
    sound, halved, grave, mobilita = theme.now.bars
    if not row.health.can_act or row.is_absent:
        return theme.now.line
    if gauge is Gauge.MOBILITA:
        return mobilita
    is_halved = 2 * row.sheet.level(gauge) <= row.sheet.maximum(gauge)
    return grave if row.health is Health.GRAVE else halved if is_halved else sound


def _bar(
    painter: QPainter, area: QRect, gauge: Gauge, level: int, maximum: int, colour: str, is_named: bool
) -> None:
    inset = (area.height() - min(20, area.height() - 5)) / 2
    track = QRectF(area).adjusted(4, inset, -4, -inset)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.now.window))
    painter.drawRoundedRect(track, 4, 4)
    if level > 0:
        width = max(5, track.width() * level / maximum)
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(QRectF(track.left(), track.top(), width, track.height()), 4, 4)
    painter.setPen(QColor(theme.now.accent if level <= max(0, gauge.floor) else theme.now.text))
    name = ("PV " if gauge is Gauge.VITALITA else "PM ") if is_named else ""
    figures = Lettering(painter, theme.SMALL + (not is_named), bold=True)
    figures.centred(track.center().x(), track.center().y(), name + gauge_text(level, maximum))


def _status(painter: QPainter, area: QRect, *remarks: Remark) -> None:
    """Chips are made brief, from the least urgent, until they fit. Those left out are counted."""
    colours, left, right = theme.now, area.left() + 4, area.right() - 2
    looks = {
        Tone.PLAIN: (colours.text, colours.control),
        Tone.URGENT: (colours.accent, colours.waiting_fill),
        Tone.DOWN: (colours.alert, colours.down_fill),
        Tone.SECRET: (colours.secret, colours.secret_fill),
    }
    texts = [remark.text for remark in remarks]
    for place in reversed(range(len(texts))):
        if sum(chip_width(text) + _CHIP_GAP for text in texts) > right - left + _CHIP_GAP + 40 * (
            len(texts) == 1
        ):
            texts[place] = remarks[place].brief
    for place, (text, remark) in enumerate(zip(texts, remarks, strict=True)):
        after = len(texts) - place - 1
        room = right - left - (chip_width(f"+{after}") + _CHIP_GAP if after else 0)
        if room < min(_ROOM_FOR_WORDS, chip_width(text)) and not place:  # one that can be read beats a count
            draw_chip(painter, left, area.center().y(), right - left, text, *looks[remark.tone])
            break
        if room < min(_ROOM_FOR_WORDS, chip_width(text)):
            draw_chip(painter, left, area.center().y(), right - left, f"+{after + 1}", *looks[Tone.PLAIN])
            break
        left += draw_chip(painter, left, area.center().y(), room, text, *looks[remark.tone]) + _CHIP_GAP


def _ink_of(row: Row) -> str:
    colours = theme.now
    return colours.alert if row.is_late else colours.accent if row.current or row.is_absent else colours.muted


def _standing(painter: QPainter, area: QRect, text: str, ink: str, has_acted: bool, may_act: bool) -> None:
    """With no words, or no room for them, a circle shows whether it has acted."""
    if text and area.width() > _ROOM_FOR_WORDS:
        draw_line(painter, area.adjusted(6, 0, 0, 0), text, ink, theme.SMALL)
        return
    centre = QPointF(area.left() + 13, QRectF(area).center().y())
    if not may_act:
        painter.setPen(QPen(QColor(theme.now.faint), 1.8))
        painter.drawLine(centre - QPointF(5, 0), centre + QPointF(5, 0))
        return
    painter.setPen(QColor(ink))
    painter.setBrush(QColor(theme.now.muted if has_acted else theme.now.well))
    painter.drawEllipse(centre, 7, 7)
    if has_acted:
        painter.setPen(QPen(QColor(theme.now.card), 1.8))
        painter.drawPolyline([centre + QPointF(x, y) for x, y in ((-3.5, 0), (-1, 2.8), (3.5, -2.8))])
