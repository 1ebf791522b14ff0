"""Chances as bars. Its items are made once and updated in place, which is ten times quicker."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter
from PySide6.QtWidgets import QToolTip

from fato_desk.ui import theme
from fato_desk.ui.charts.host import Bar
from fato_desk.ui.widgets.layout import plain_tip
from fato_desk.wording.figures import exact, percent, whole_percent

_ABOVE, _CAPTION_LINE = 18, 16  # pixels kept for the figures and the captions


class _Labels(pg.GraphicsObject):
    """Every figure and caption, drawn by one item and in pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = ()
        self.caption_lines = 2

    def boundingRect(self) -> QRectF:
        return QRectF(-1, -10, len(self.bars) + 2, 20)

    def paint(self, painter: QPainter, *_rest: object) -> None:
        to_pixels = painter.transform()
        painter.resetTransform()
        pitch = to_pixels.m11()
        roomy = pitch >= 46
        figures, captions = theme.font(theme.BODY - 1 if roomy else 10, bold=True), theme.font(theme.SMALL)
        below = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
        for place, bar in enumerate(self.bars):
            top, foot = (to_pixels.map(QPointF(place, height)) for height in (float(bar.chance), 0))
            if roomy or bar.chance * 200 >= 1:
                painter.setFont(figures)
                painter.setPen(QColor(theme.now.text if bar.chance else theme.now.faint))
                text = percent(bar.chance) if roomy else whole_percent(bar.chance)
                painter.drawText(
                    QRectF(top.x() - 40, top.y() - 18, 80, 16), Qt.AlignmentFlag.AlignCenter, text
                )
            if pitch >= 16 or place % 5 == 0:
                painter.setFont(captions)
                painter.setPen(QColor(theme.now.muted))
                width = max(24, min(84, pitch)) if self.caption_lines > 1 else 120
                caption = bar.caption if pitch >= 72 and self.caption_lines > 1 else bar.brief
                painter.drawText(QRectF(foot.x() - width / 2, foot.y() + 2, width, 32), below, caption)


class BarChart(pg.GraphicsView):
    def __init__(self) -> None:
        super().__init__(background=theme.now.card)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self._box.disableAutoRange()
        self.setCentralItem(self._box)
        self.columns = pg.BarGraphItem(x=[0], height=[0], width=0.72, pen=pg.mkPen(None))
        self._labels = _Labels()
        self._box.addItem(self.columns)
        self._box.addItem(self._labels)
        self._box.sigResized.connect(self._fit)

    def present(self, bars: Sequence[Bar]) -> None:
        self._labels.prepareGeometryChange()
        self._labels.bars = bars
        self.columns.setVisible(bool(bars))
        if bars:
            heights, colours = [float(bar.chance) for bar in bars], [bar.colour for bar in bars]
            self.columns.setOpts(x=list(range(len(bars))), height=heights, brushes=colours)
        self._fit()

    def _fit(self) -> None:
        bars = self._labels.bars
        tallest = max((float(bar.chance) for bar in bars), default=1)
        self._labels.caption_lines = 2 if self._box.height() >= 104 else 1
        below = 2 + _CAPTION_LINE * self._labels.caption_lines
        per_pixel = tallest / max(10, self._box.height() - _ABOVE - below)
        heights = (-below * per_pixel, tallest + _ABOVE * per_pixel)
        self._box.setRange(xRange=(-0.5, max(1, len(bars)) - 0.5), yRange=heights, padding=0)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            place = round(self._box.mapSceneToView(self.mapToScene(event.pos())).x())
            if 0 <= place < len(self._labels.bars):
                bar = self._labels.bars[place]
                QToolTip.showText(event.globalPos(), plain_tip(f"{bar.caption}: {exact(bar.chance)}"), self)
            return True
        return bool(super().viewportEvent(event))
