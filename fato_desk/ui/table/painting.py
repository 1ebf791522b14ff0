"""How a row looks."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from fato_desk.rules.gauges import Health
from fato_desk.ui import theme
from fato_desk.ui.table.model import GAUGE_OF, Column, Row, TableModel
from fato_desk.ui.widgets.lists import Index, draw_line
from fato_desk.wording.status import Tone

MARKER_WIDTH = 26
_BETWEEN = "  ·  "


class RowDelegate(QStyledItemDelegate):
    def __init__(self, view: QWidget, model: TableModel) -> None:
        super().__init__(view)
        self._view = view
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column = self._model.rows[index.row()], Column(index.column())
        area: QRect = option.rect
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(area)
        if option.state & QStyle.StateFlag.State_Selected:
            self._highlight(painter, area, column)
        if column is Column.NAME:
            self._name(painter, area, row, hovered=bool(option.state & QStyle.StateFlag.State_MouseOver))
        elif column is Column.STATUS:
            self._status(painter, area, row)
        elif column is Column.ACTED:
            self._acted(painter, area, row)
        else:
            self._bar(painter, area, row, column)
        painter.restore()

    def _highlight(self, painter: QPainter, area: QRect, column: Column) -> None:
        # Each cell draws its share of one rounded band.
        last = Column.ACTED if self._model.in_giocata else Column.STATUS
        band = QRectF(area).adjusted(
            0.5 if column is Column.NAME else -20, 1.5, -0.5 if column is last else 20, -1.5
        )
        painter.setPen(QColor(theme.now.faint if self._view.hasFocus() else theme.now.hover))
        painter.setBrush(QColor(theme.now.hover))
        painter.drawRoundedRect(band, theme.RADIUS, theme.RADIUS)

    def _name(self, painter: QPainter, area: QRect, row: Row, *, hovered: bool) -> None:
        if row.current or (hovered and self._model.in_giocata):
            x, y = area.left() + 9, area.center().y() + 1
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.now.accent if row.current else theme.now.line))
            painter.drawPolygon([QPointF(x, y - 6), QPointF(x + 10, y), QPointF(x, y + 6)])
        painter.setFont(theme.font(theme.SMALL - 1))
        painter.setPen(QColor(theme.now.muted))
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(area.adjusted(0, 0, -4, 0), right, row.sheet.character.role)
        health = row.sheet.health
        room = area.adjusted(MARKER_WIDTH, 0, -32, 0)
        colour = theme.now.text if health.can_act else theme.now.faint
        width = draw_line(painter, room, row.sheet.name, colour, bold=row.current)
        if health is Health.MORTO:
            painter.drawLine(room.left(), room.center().y() + 1, room.left() + width, room.center().y() + 1)

    def _bar(self, painter: QPainter, area: QRect, row: Row, column: Column) -> None:
        gauge = GAUGE_OF[column]
        inset = (area.height() - min(20, area.height() - 5)) / 2
        track = QRectF(area).adjusted(6, inset, -6, -inset)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.now.window))
        painter.drawRoundedRect(track, 4, 4)
        if (level := row.sheet.level(gauge)) > 0:
            width = max(5, track.width() * level / row.sheet.maximum(gauge))
            painter.setBrush(QColor(theme.now.gauges[gauge] if row.sheet.health.can_act else theme.now.line))
            painter.drawRoundedRect(QRectF(track.left(), track.top(), width, track.height()), 4, 4)
        painter.setFont(theme.font(theme.SMALL + 1, bold=True))
        painter.setPen(QColor(theme.now.accent if level <= max(0, gauge.floor) else theme.now.text))
        painter.drawText(track, Qt.AlignmentFlag.AlignCenter, row.text(column))

    def _status(self, painter: QPainter, area: QRect, row: Row) -> None:
        """On two lines if the row is tall enough, and in brief from the least urgent until it fits."""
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

    def _acted(self, painter: QPainter, area: QRect, row: Row) -> None:
        centre = QRectF(area).center()
        if not row.sheet.health.can_act and not row.current:
            painter.setPen(QPen(QColor(theme.now.faint), 1.8))
            painter.drawLine(centre - QPointF(5, 0), centre + QPointF(5, 0))
            return
        painter.setPen(QColor(theme.now.muted if row.acted else theme.now.faint))
        painter.setBrush(QColor(theme.now.muted if row.acted else theme.now.well))
        painter.drawEllipse(centre, 7, 7)
        if row.acted:
            painter.setPen(QPen(QColor(theme.now.card), 1.8))
            painter.drawPolyline([centre + QPointF(x, y) for x, y in ((-3.5, 0), (-1, 2.8), (3.5, -2.8))])
