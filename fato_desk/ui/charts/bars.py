"""Chances as bars. Its items are made once and updated in place, which is ten times quicker."""

import textwrap
from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter
from PySide6.QtWidgets import QToolTip

from fato_desk.ui.charts.columns import Columns, brush
from fato_desk.ui.charts.figures import Bar, chart_figure
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.layout import plain_tip
from fato_desk.ui.widgets.lettering import Lettering
from fato_desk.wording.figures import exact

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
        left, foot, up = to_pixels.dx(), to_pixels.dy(), to_pixels.m22()
        figures = Lettering(painter, theme.BODY - 1 if roomy else 10, bold=True)
        for place, bar in enumerate(self.bars):
            if roomy or bar.chance * 200 >= 1:
                painter.setPen(QColor(theme.now.text if bar.chance else theme.now.faint))
                text = chart_figure(bar.chance, pitch)
                figures.centred(left + place * pitch, foot + float(bar.chance) * up - 10, text)
        captions = Lettering(painter, theme.SMALL)
        painter.setPen(QColor(theme.now.muted))
        for place, bar in enumerate(self.bars):
            if pitch >= 16 or place % 5 == 0:
                whole = pitch >= 72 and self.caption_lines > 1
                lines = (
                    textwrap.wrap(bar.caption, int(pitch / 7), break_long_words=False)
                    if whole
                    else [bar.brief]
                )
                for number, line in enumerate(lines):
                    captions.centred(left + place * pitch, foot + 10 + 15 * number, line)


class BarChart(pg.GraphicsView):
    def __init__(self) -> None:
        super().__init__(background=theme.now.card)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self._box.disableAutoRange()
        self.setCentralItem(self._box)
        self.columns = Columns(0.72)
        self._labels = _Labels()
        self._box.addItem(self.columns, ignoreBounds=True)
        self._box.addItem(self._labels, ignoreBounds=True)
        self._box.sigResized.connect(self._fit)

    def present(self, bars: Sequence[Bar]) -> None:
        if len(bars) != len(self._labels.bars):
            self._labels.prepareGeometryChange()
        self._labels.bars = bars
        self.columns.setVisible(bool(bars))
        if bars:
            heights, brushes = [float(bar.chance) for bar in bars], [brush(bar.colour) for bar in bars]
            self.columns.setOpts(x=list(range(len(bars))), height=heights, brushes=brushes)
        self._fit()
        self._labels.update()

    def _fit(self) -> None:
        bars, height = self._labels.bars, self._box.height()
        self._labels.caption_lines = 2 if height >= 104 else 1
        below = 2 + _CAPTION_LINE * self._labels.caption_lines
        tallest = max((float(bar.chance) for bar in bars), default=1)
        per_pixel = tallest / max(10, height - _ABOVE - below)
        heights = (-below * per_pixel, tallest + _ABOVE * per_pixel)
        self._box.setRange(xRange=(-0.5, max(1, len(bars)) - 0.5), yRange=heights, padding=0)
        self._box.updateMatrix()  # now, or the next paint would call for another

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            place = round(self._box.mapSceneToView(self.mapToScene(event.pos())).x())
            if 0 <= place < len(self._labels.bars):
                bar = self._labels.bars[place]
                QToolTip.showText(event.globalPos(), plain_tip(f"{bar.caption}: {exact(bar.chance)}"), self)
            return True
        return bool(super().viewportEvent(event))
