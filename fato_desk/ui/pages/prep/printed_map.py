"""The map of a quest in black on white, for its PDF."""

from collections import defaultdict
from math import hypot

from PySide6.QtCore import QBuffer, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from fato_desk.campaign.model.quest_records import Quest, Trigger
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests import exits, prep
from fato_desk.exchange.document import Picture
from fato_desk.ui.look import theme
from fato_desk.ui.pages.prep.map_layout import NODE_HEIGHT, Link, Point, lay_out
from fato_desk.ui.widgets.few_lines import wrapped
from fato_desk.wording.prep import numbered

_WIDTH, _MOST_HEIGHT, _SHARPNESS = 620, 820, 3
_MARKS = {Trigger.PASSED: "✓", Trigger.WON: "✓", Trigger.FAILED: "✗", Trigger.LOST: "✗"}


def _draw_way(painter: QPainter, points: list[Point], mark: str, *, leads_up: bool) -> None:
    painter.drawPolyline([QPointF(*each) for each in points])
    tip, before = (QPointF(*each) for each in (points if leads_up else points[::-1])[:2])
    back = (before - tip) * 8 / max(1.0, hypot((before - tip).x(), (before - tip).y()))
    side = QPointF(-back.y(), back.x()) / 2
    painter.setBrush(QColor("black"))
    painter.drawPolygon([tip, tip + back + side, tip + back - side])
    if mark:
        middle = (QPointF(*points[0]) + QPointF(*points[1])) / 2
        area = QRectF(middle.x() - 8 * len(mark), middle.y() - 8, 16 * len(mark), 16)
        painter.fillRect(area, QColor("white"))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, mark)


def picture_of(campaign: Campaign, quest: Quest) -> Picture | None:
    if len(scenes := prep.scenes_of(campaign, quest)) < 2:
        return None
    reached, marks = [each.id for each in exits.reachable(campaign, quest)], defaultdict[Link, str](str)
    strays = [each.id for each in scenes if each.id not in reached]
    for scene in scenes:
        for way in exits.leading_from(campaign, scene):
            if way.to and way.to != scene.id:
                marks[scene.id, way.to] += _MARKS.get(way.trigger or Trigger.CHOICE, "")
    layout = lay_out(reached + strays, list(marks), strays, _WIDTH, min(_MOST_HEIGHT, 76 * len(scenes)))
    scale = min(1.0, _WIDTH / layout.width, _MOST_HEIGHT / layout.height)
    width, height = round(layout.width * scale), round(layout.height * scale) + 2
    image = QImage(width * _SHARPNESS, height * _SHARPNESS, QImage.Format.Format_Grayscale8)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale * _SHARPNESS, scale * _SHARPNESS)
        painter.translate(0, 1)
        painter.setPen(QPen(QColor("black"), 1))
        painter.setFont(font := theme.font(theme.SMALL + 1))
        for (start, end), points in layout.routes.items():
            _draw_way(
                painter, points, marks[start, end], leads_up=layout.boxes[end].top < layout.boxes[start].top
            )
        painter.setBrush(QColor("#f0f0f0"))
        for number, scene in enumerate(scenes, 1):
            box = layout.boxes[scene.id]
            painter.drawRoundedRect(area := QRectF(box.left, box.top, box.width, NODE_HEIGHT), 6, 6)
            name = wrapped(numbered(scene, number), font.toString(), int(box.width) - 10, 2)
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, name)
    image.save(buffer := QBuffer(), "PNG")  # type: ignore[call-overload]
    return Picture(bytes(buffer.data().data()), width, height)
