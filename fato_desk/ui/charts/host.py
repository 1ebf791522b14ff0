"""A chart's place on a page. pyqtgraph is slow to import, so a thread does it after the first paint."""

import importlib
import threading
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from fato_desk.ui.charts.figures import Bar
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.layout import clear, column, draw_focus
from fato_desk.wording.figures import percent

if TYPE_CHECKING:
    from fato_desk.ui.charts.bars import BarChart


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


class LateChart(QWidget):
    """Holds a chart's place, and makes the chart once pyqtgraph is loaded, and again for a new theme.

    Tab stops on it, so that a screen reader can speak its figures.
    """

    def __init__(self) -> None:
        super().__init__()
        self._made_in: theme.Scheme | None = None
        self._box = column()
        self._box.setContentsMargins(2, 2, 2, 2)
        self.setLayout(self._box)
        self.setMinimumHeight(64)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        loader().loaded.connect(self._wake, Qt.ConnectionType.QueuedConnection)

    def make(self) -> QWidget:
        raise NotImplementedError

    def _wake(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._made_in is not theme.now:
            QTimer.singleShot(0, self, self._build)
        if self.hasFocus():
            draw_focus(self)

    def _build(self) -> None:
        if not loader().done:
            loader().start()
        elif self._made_in is not theme.now:
            self._made_in = theme.now
            clear(self._box)
            self._box.addWidget(chart := self.make())
            chart.lower()


class BarChartHost(LateChart):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = ()
        self.chart: BarChart | None = None
        self.setAccessibleName(name)

    def make(self) -> QWidget:
        from fato_desk.ui.charts.bars import BarChart

        self.chart = BarChart()
        self.chart.present(self.bars)
        return self.chart

    def present(self, bars: Sequence[Bar]) -> None:
        if bars != self.bars:
            self.bars = bars
            self.setAccessibleDescription(", ".join(f"{bar.caption} {percent(bar.chance)}" for bar in bars))
            if self.chart:
                self.chart.present(bars)
