"""The map of a quest: its scenes, the ways between them, and what the forecast says of each."""

from bisect import bisect
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QKeyEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QScrollArea, QWidget

from fato_desk.campaign.model.quest_records import Quest, Scene, Trigger
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests import exits, prep
from fato_desk.forecast.answers import QuestAnswer, Risk
from fato_desk.ui.look import theme
from fato_desk.ui.pages.prep.map_layout import NODE_HEIGHT, Link, MapLayout, Point, lay_out
from fato_desk.ui.widgets.buttons import ENTER_KEYS
from fato_desk.ui.widgets.dragging import Dragging
from fato_desk.ui.widgets.layout import plain_tip, scroll_to
from fato_desk.ui.widgets.lettering import Lettering, draw_line
from fato_desk.wording import forecasts
from fato_desk.wording import prep as words
from fato_desk.wording.figures import estimated
from fato_desk.wording.language import _

_MARKS = {Trigger.PASSED: "✓", Trigger.WON: "✓", Trigger.FAILED: "✗", Trigger.LOST: "✗"}


class _Road(NamedTuple):
    """All the ways from one scene to another."""

    mark: str
    share: Fraction | None
    was_taken: bool


def _curve(route: list[Point], seen: QRect) -> QPainterPath:
    """Return the part of the route that crosses what is seen."""
    first, last = (bisect(route, float(y), key=lambda point: point[1]) for y in (seen.top(), seen.bottom()))
    points = route[max(0, first - 1) : last + 1]
    path = QPainterPath(QPointF(*points[0]))
    for (start_x, start_y), (end_x, end_y) in pairwise(points):
        halfway = (start_y + end_y) / 2
        path.cubicTo(start_x, halfway, end_x, halfway, end_x, end_y)
    return path


class SceneNode(QAbstractButton):
    def __init__(self, parent: QWidget, id: str) -> None:
        super().__init__(parent)
        self.scene, self.name, self.remark, self.warning = id, "", "", ""
        self.brief_remark, self.risk = "", Risk.DEADLY
        self.is_open = self.was_played = False
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, holder = theme.now, self.parentWidget()
        ring = colours.text if self.is_open and holder and holder.hasFocus() else colours.accent
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(
                QPen(QColor(ring), 1.5) if self.is_open or self.property("target") else Qt.PenStyle.NoPen
            )
            painter.setBrush(QColor(colours.hover if self.underMouse() else colours.control))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), theme.RADIUS, theme.RADIUS)
            first, second = self.rect().adjusted(8, 3, -5, -21), self.rect().adjusted(8, 22, -5, -4)
            if self.was_played:
                first.setLeft(first.left() + draw_line(painter, first, "● ", colours.accent, theme.SMALL - 2))
            draw_line(painter, first, self.name, colours.text, theme.BODY - 1, bold=True)
            whole = " · ".join(filter(None, (self.remark, self.warning)))
            fits = QFontMetrics(theme.font(theme.SMALL)).horizontalAdvance(whole) <= second.width()
            remark = self.remark if fits or not self.warning else self.brief_remark
            remark += " · " if remark and self.warning else ""
            second.setLeft(second.left() + draw_line(painter, second, remark, colours.muted, theme.SMALL))
            inks = {Risk.HIGH: colours.accent, Risk.DEADLY: colours.alert}
            draw_line(painter, second, self.warning, inks.get(self.risk, colours.muted), theme.SMALL)


class SceneMap(QWidget):
    """The arrows walk it, and Enter goes into the scene."""

    opened = Signal(str)
    entered = Signal()
    dropped = Signal(str, str)  # a scene or a Test, and the scene that it was dropped on

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign, self._open = campaign, ""
        self.nodes: dict[str, SceneNode] = {}
        self.roads: dict[Link, _Road] = {}
        self._order, self._strays = list[str](), list[str]()
        self._layout, self._laid_out_for = MapLayout({}, [], {}, 0, 0), object()
        self.setAccessibleName(_("Map of the scenes"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setProperty("role", "contents")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)

    def _node(self, id: str) -> SceneNode:
        if (node := self.nodes.pop(id, None)) is None:
            node = SceneNode(self, id)
            node.clicked.connect(lambda: self.opened.emit(id))
            node.clicked.connect(self.entered)
            Dragging(node, lambda: id, lambda dragged: self.dropped.emit(dragged, id))
            node.show()
        return node

    def present(self, quest: Quest | None, open: str | None, answer: QuestAnswer | None) -> None:
        campaign = self._campaign
        scenes = prep.scenes_of(campaign, quest) if quest else []
        reached = [each.id for each in exits.reachable(campaign, quest)] if quest else []
        walked = exits.scenes_walked(campaign, quest)[1] if quest else []
        self._strays = [each.id for each in scenes if each.id not in reached]
        self._order, nodes = reached + self._strays, {each.id: self._node(each.id) for each in scenes}
        for gone in self.nodes.values():
            gone.hide()
            gone.deleteLater()
        self.nodes, self.roads, is_another, self._open = nodes, {}, open != self._open, open or ""
        for scene in scenes:
            self._describe(scene, answer, walked)
        self.place()
        if node := nodes.get(self._open):
            self.setAccessibleDescription(node.accessibleName())
            if is_another:
                scroll_to(node)

    def _describe(self, scene: Scene, answer: QuestAnswer | None, walked: list[str]) -> None:
        node, found = self.nodes[scene.id], exits.leading_from(self._campaign, scene)
        reached, danger = (
            forecasts.scene_figures(answer, scene.id) if answer and scene.id in answer.reached else ("", "")
        )
        kind = "↻" if any(way.to == scene.id for way in found) else ""
        kind = _("ending") if all(way.to is None for way in found) else kind
        contents = "" if reached or danger else words.scene_line(self._campaign, scene)
        node.name, node.is_open, node.was_played = scene.name, scene.id == self._open, scene.id in walked
        often = _("reached {chance}", chance=reached) if reached else ""
        node.remark, node.warning = " · ".join(filter(None, (kind, often, contents))), danger
        node.brief_remark, node.risk = (
            kind,
            answer.danger[scene.id].risk if answer and danger else Risk.DEADLY,
        )
        if scene.id in self._strays:
            node.remark, node.warning = "", _("nothing leads here")
        said = [
            scene.name,
            _("reached {chance}", chance=reached) if reached else "",
            node.warning,
            _("played") if node.was_played else "",
            *(words.way_line(self._campaign, way) for way in found),
        ]
        node.setAccessibleName(". ".join(filter(None, said)))
        node.setToolTip(plain_tip("\n".join(filter(None, said))))
        shares = answer.taken.get(scene.id, []) if answer else []
        for to in dict.fromkeys(way.to for way in found if way.to in self.nodes):
            places = [place for place, way in enumerate(found) if way.to == to]
            marks = {_MARKS.get(trigger, "") if (trigger := found[each].trigger) else "" for each in places}
            is_fork = len({way.to for way in found}) > 1 and len(shares) == len(found)
            share = sum((shares[each] for each in places), Fraction(0)) if is_fork else None
            self.roads[scene.id, to] = _Road(
                marks.pop() if len(marks) == 1 else "", share, (scene.id, to) in pairwise(walked)
            )

    def place(self) -> None:
        holder = self.parentWidget()
        width, height = (holder.width() - 2, holder.height()) if holder else (260, 0)
        if (wanted := (self._order, list(self.roads), self._strays, width, height)) != self._laid_out_for:
            self._layout, self._laid_out_for = lay_out(*wanted), wanted
        self.setMinimumSize(int(self._layout.width), int(self._layout.height))
        for id, box in self._layout.boxes.items():
            self.nodes[id].setGeometry(int(box.left), int(box.top), int(box.width), NODE_HEIGHT)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, boxes = theme.now, self._layout.boxes
        inks = {"✓": colours.success, "✗": colours.failure, "": colours.edge}
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            labels, ways_out, seen = (
                [],
                Counter(start for start, _end in self.roads),
                event.rect().adjusted(0, -80, 0, 80),
            )
            for link, route in sorted(
                self._layout.routes.items(), key=lambda each: self.roads[each[0]].was_taken
            ):
                if route[-1][1] < seen.top() or route[0][1] > seen.bottom():
                    continue
                road, leads_back = self.roads[link], boxes[link[1]].top < boxes[link[0]].top
                path = _curve(route, seen)
                tail, bend, head = (QPointF(*route[n]) for n in ((-1, -2, 0) if leads_back else (0, 1, -1)))
                ink = QColor(colours.accent if road.was_taken else inks[road.mark])
                style = Qt.PenStyle.DashLine if leads_back else Qt.PenStyle.SolidLine
                painter.strokePath(path, QPen(ink, 3.5 if road.was_taken else 1.6, style))
                back = 6 if leads_back else -6
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(ink)
                painter.drawPolygon([head + QPointF(*each) for each in ((0, 0), (-4, back), (4, back))])
                if road.share is not None or ways_out[link[0]] > 1:
                    text = f"{road.mark} {estimated(road.share) if road.share is not None else ''}".strip()
                    labels.append((tail * 0.55 + bend * 0.45, text))
            letters = Lettering(painter, theme.SMALL - 1)
            for at, text in filter(lambda each: each[1], labels):
                width = painter.fontMetrics().horizontalAdvance(text) + 4
                at.setX(max(width / 2, min(self.width() - width / 2, at.x())))
                painter.fillRect(QRectF(at.x() - width / 2, at.y() - 7, width, 14), QColor(colours.card))
                painter.setPen(QColor(colours.muted))
                letters.centred(at.x(), at.y(), text)

    def _neighbour(self, across: int, down: int) -> str | None:
        layers, boxes = self._layout.layers, self._layout.boxes
        depth = next((n for n, layer in enumerate(layers) if self._open in layer), None)
        if depth is None:
            return layers[0][0] if layers else None
        if across:
            every = [each for layer in layers for each in layer]
            return every[max(0, min(len(every) - 1, every.index(self._open) + across))]
        if not 0 <= depth + down < len(layers):
            return None
        return min(layers[depth + down], key=lambda each: abs(boxes[each].middle - boxes[self._open].middle))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = Qt.Key
        steps = {keys.Key_Left: (-1, 0), keys.Key_Right: (1, 0), keys.Key_Up: (0, -1), keys.Key_Down: (0, 1)}
        if step := next((each for key, each in steps.items() if event.key() == key), None):
            if scene := self._neighbour(*step):
                self.opened.emit(scene)
        elif event.key() in ENTER_KEYS:
            self.entered.emit()
        else:
            super().keyPressEvent(event)


class MapArea(QScrollArea):
    def __init__(self, scene_map: SceneMap) -> None:
        super().__init__(widgetResizable=True)
        self._map = scene_map
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(scene_map)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._map.place()
