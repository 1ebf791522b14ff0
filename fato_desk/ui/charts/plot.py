"""A ChartData as a pyqtgraph plot, with title, axes and values. Its items are updated in place."""

from fractions import Fraction
from functools import cache
from html import escape

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QHelpEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QToolTip

from fato_desk.ui.charts.figures import ChartData, chart_figure
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.layout import plain_tip
from fato_desk.ui.widgets.lettering import Lettering
from fato_desk.wording.figures import exact, percent

_NOTHING = ChartData("", "", "", (), (), ())


@cache
def _brush(colour: str) -> object:
    return pg.mkBrush(colour)


class _Columns(pg.BarGraphItem):
    def __init__(self) -> None:
        super().__init__(x=[0], height=[0], width=0.8, pen=pg.mkPen(None))

    def boundingRect(self) -> QRectF:
        # Room for any chart of ours. Working it out, seven times a frame, cost as much as drawing.
        return QRectF(-1, -1, 1000, 3)


class _Values(pg.GraphicsObject):
    """Every value, and a heat map's cells, drawn by one item: one item each is seven times slower."""

    def __init__(self) -> None:
        super().__init__()
        self.figure = _NOTHING

    def boundingRect(self) -> QRectF:
        return QRectF(-1, -1, len(self.figure.columns) + 2, len(self.figure.rows) + 3)

    def paint(self, painter: QPainter, *_rest: object) -> None:
        to_pixels = painter.transform()
        painter.resetTransform()
        origin, across, up = to_pixels.map(QPointF()), to_pixels.m11(), to_pixels.m22()
        letters = Lettering(painter, theme.SMALL if across >= 30 else theme.SMALL - 2, bold=across >= 46)
        draw = self._draw_stacks if self.figure.colours else self._draw_cells
        draw(painter, letters, origin.x(), origin.y(), across, up)
        if self.figure.marked >= 0:
            rows = (0, 1) if self.figure.colours else (-0.5, len(self.figure.rows) - 0.5)
            left = origin.x() + (self.figure.marked - 0.5) * across
            painter.setPen(QPen(QColor(theme.now.accent), 2))
            top, foot = sorted(origin.y() + each * up for each in rows)
            painter.drawRect(QRectF(left, top + 1, across - 1, foot - top - 2))

    def _draw_cells(
        self, painter: QPainter, letters: Lettering, x: float, y: float, across: float, up: float
    ) -> None:
        figure = self.figure
        shares = [[chance.numerator / chance.denominator for chance in line] for line in figure.chances]
        most = max([0.01, *map(max, shares)]) if figure.hue else 1.0
        # By colour, since changing the pen or naming a colour costs as much as drawing a cell.
        by_fill: dict[str, list[tuple[float, float, Fraction]]] = {}
        for row, line in enumerate(figure.chances):
            for column, chance in enumerate(line):
                fill = theme.heat(round(shares[row][column] / most * 50), figure.hue)
                by_fill.setdefault(fill, []).append((x + column * across, y + row * up, chance))
        for fill, cells in by_fill.items():
            colour = QColor(fill)
            painter.setPen(theme.ink_on(fill))
            for left, top, chance in cells:
                painter.fillRect(QRectF(left - across / 2, top - up / 2, across - 1, up - 1), colour)
                if across >= 17 and up >= 12 and (chance or not figure.hue):
                    letters.centred(left, top, chart_figure(chance, across))

    def _draw_stacks(
        self, painter: QPainter, letters: Lettering, x: float, y: float, across: float, up: float
    ) -> None:

        for column, layers in enumerate(zip(*self.figure.chances, strict=True)):
            middle, top, shares = x + column * across, y, list(map(float, layers))

            for chance, share, colours in zip(layers, shares, self.figure.colours, strict=True):
                top += (height := share * up)
                if -height >= 13 and across >= 20:
                    painter.setPen(theme.ink_on(colours[column]))
                    letters.centred(middle, top - height / 2, chart_figure(chance, across * 0.8))


class FigurePlot(pg.PlotWidget):
    cell_clicked = Signal(int, int)  # row and column

    def __init__(self) -> None:
        super().__init__(background=theme.now.card, enableMenu=False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        plot = self.getPlotItem()
        plot.hideButtons()
        plot.setMouseEnabled(False, False)
        plot.disableAutoRange()
        self._metrics = QFontMetrics(theme.font(theme.SMALL))
        for side in ("left", "bottom"):
            axis = plot.getAxis(side)
            axis.setPen(theme.now.line)
            axis.setTextPen(theme.now.muted)
            axis.setStyle(tickFont=theme.font(theme.SMALL), tickLength=0, hideOverlappingLabels=False)
            axis.enableAutoSIPrefix(False)
        plot.getAxis("bottom").setHeight(42)
        self._legend = pg.LabelItem(color=theme.now.muted, size=f"{theme.SMALL - 1}px")
        plot.layout.addItem(self._legend, 4, 0, 1, 3)
        self.columns = _Columns()
        self._values = _Values()
        plot.addItem(self.columns)
        plot.addItem(self._values)
        self._frame: tuple[object, ...] = ()
        self._title = ""
        plot.vb.sigResized.connect(self._frame_it)

    def present(self, figure: ChartData) -> None:
        if figure[3:5] != self._values.figure[3:5]:
            self._values.prepareGeometryChange()
        self._values.figure = figure
        self.columns.setVisible(bool(figure.colours and figure.columns))
        if figure.colours and figure.columns:
            floors, heights = (
                [0.0] * len(figure.columns),
                [float(each) for line in figure.chances for each in line],
            )
            for place, height in enumerate(heights[: -len(figure.columns)]):
                floors.append(floors[place] + height)
            places = list(range(len(figure.columns))) * len(figure.rows)
            brushes = [_brush(colour) for line in figure.colours for colour in line]
            self.columns.setOpts(x=places, y0=floors, height=heights, brushes=brushes)
        self._frame_it()
        self._values.update()

    def _frame_it(self) -> None:
        """Title, axes and legend cost more than the bars, so each is redone only when it changes."""
        figure, plot = self._values.figure, self.getPlotItem()
        title = QFontMetrics(theme.font(bold=True)).elidedText(
            figure.title, Qt.TextElideMode.ElideRight, self.width() - 190
        )
        if title != self._title:
            self._title = title
            style = f"font-size: {theme.BODY}px; font-weight: 600"
            plot.setTitle(f"<span style='{style}'>{escape(title)}</span>", color=theme.now.text)
        frame = (*figure[1:5], bool(figure.colours), plot.vb.width(), plot.vb.height())
        if frame == self._frame:
            return
        self._frame = frame
        widest = max(map(self._metrics.horizontalAdvance, figure.columns), default=0) + 6
        every = int(widest * len(figure.columns) / max(1, plot.vb.width())) + 1
        last = len(figure.columns) - 1
        shown = [(place, text) for place, text in enumerate(figure.columns) if (last - place) % every == 0]
        plot.getAxis("bottom").setTicks([shown, []])
        plot.setLabel("bottom", escape(figure.x_name))
        plot.setLabel(
            "left", escape(figure.y_name) if figure.colours or "".join(figure.rows).isdigit() else ""
        )
        if figure.colours:
            ticks = [(level / 100, f"{level}%") for level in range(0, 101, 20)]
            heights = (0.0, 1 + 8 / max(40, plot.vb.height()))
        else:
            ticks = [
                (place, self._metrics.elidedText(text, Qt.TextElideMode.ElideRight, 110))
                for place, text in enumerate(figure.rows)
            ]
            heights = (-0.5, max(1, len(figure.rows)) - 0.5)
        plot.getAxis("left").setTicks([ticks, []])
        plot.getAxis("left").setWidth(
            30 + max((self._metrics.horizontalAdvance(text) for _at, text in ticks), default=0)
        )
        plot.vb.invertY(not figure.colours)
        plot.vb.setRange(xRange=(-0.5, max(0, last) + 0.5 + last // 40), yRange=heights, padding=0)
        plot.vb.updateMatrix()  # now, or the next paint would call for another
        layers = zip(figure.rows, figure.colours, strict=False) if len(figure.colours) > 1 else ()
        keys = (f"<span style='color: {colours[0]}'>■</span>&nbsp;{escape(name)}" for name, colours in layers)
        self._legend.setText("&nbsp; ".join(keys))
        self._legend.setMaximumHeight(24 if len(figure.colours) > 1 else 0)

    def point_of(self, row: int, column: int) -> QPoint:
        point: QPoint = self.mapFromScene(self.getPlotItem().vb.mapViewToScene(QPointF(column, row)))
        return point

    def _cells_at(self, point: QPoint) -> list[tuple[int, int]]:
        figure = self._values.figure
        place = self.getPlotItem().vb.mapSceneToView(self.mapToScene(point))
        rows = range(len(figure.rows)) if figure.colours else [round(place.y())]
        column = round(place.x())
        return [
            (row, column) for row in rows if 0 <= row < len(figure.rows) and 0 <= column < len(figure.columns)
        ]

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            for cell in self._cells_at(event.position().toPoint())[:1]:
                self.cell_clicked.emit(*cell)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return bool(super().viewportEvent(event))
        figure, cells = self._values.figure, self._cells_at(event.pos())
        lines = [f"{figure.x_name}: {figure.columns[column]}" for _row, column in cells[:1]]
        for row, column in cells:
            chance = figure.chances[row][column]
            lines.append(f"{figure.rows[row]}: {percent(chance)} = {exact(chance)}")
        QToolTip.showText(event.globalPos(), plain_tip("\n".join(lines)), self)
        return True
