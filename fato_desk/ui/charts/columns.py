"""The bars that both kinds of chart draw."""

from functools import cache

import pyqtgraph as pg
from PySide6.QtCore import QRectF


@cache
def brush(colour: str) -> object:
    return pg.mkBrush(colour)


class Columns(pg.BarGraphItem):
    def __init__(self, width: float) -> None:
        super().__init__(x=[0], height=[0], width=width, pen=pg.mkPen(None))

    def boundingRect(self) -> QRectF:
        # Room for any chart of ours. Working it out, seven times a frame, cost as much as drawing.
        return QRectF(-1, -1, 1000, 3)
