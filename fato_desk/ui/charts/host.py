"""A chart's place on a page. pyqtgraph is slow to import, so a thread does it after the first paint."""

import importlib
import threading
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from fato_desk.ui.widgets.layout import column
from fato_desk.wording.figures import percent

if TYPE_CHECKING:
    from fato_desk.ui.charts.bars import BarChart


class Bar(NamedTuple):
    caption: str
    chance: Fraction
    colour: str


class _Loader(QObject):
    loaded = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.done = False
        self._thread = threading.Thread(target=self._load, name="pyqtgraph")

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def _load(self) -> None:
        try:
            importlib.import_module("pyqtgraph")
        finally:  # a failure shows itself when the main thread imports it in turn
            self.done = True
            self.loaded.emit()

    def wait(self) -> None:
        if self._thread.is_alive():
            self._thread.join()


@cache
def loader() -> _Loader:
    return _Loader()


class BarChartHost(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = ()
        self.chart: BarChart | None = None
        self._painted = False
        self._box = column()
        self.setLayout(self._box)
        self.setAccessibleName(name)
        self.setMinimumHeight(90)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def present(self, bars: Sequence[Bar]) -> None:
        if bars != self.bars:
            self.bars = bars
            self.setAccessibleDescription(", ".join(f"{bar.caption} {percent(bar.chance)}" for bar in bars))
            if self.chart:
                self.chart.present(bars)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            loader().loaded.connect(self._build, Qt.ConnectionType.QueuedConnection)
            QTimer.singleShot(0, self, self._build_when_loaded)

    def _build_when_loaded(self) -> None:
        if loader().done:
            self._build()
        else:
            loader().start()

    def _build(self) -> None:
        from fato_desk.ui.charts.bars import BarChart

        if self.chart is None:
            self.chart = BarChart()
            self.chart.present(self.bars)
            self._box.addWidget(self.chart)
