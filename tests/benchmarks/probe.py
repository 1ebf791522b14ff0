"""One launch, in a process of its own: probe.py empty|chart|--demo|FILE.fato. It prints JSON."""

import gc
import json
import resource
import sys
import time

FLOORS = ("empty", "chart")
if (
    __name__ == "__main__" and sys.argv[1] not in FLOORS
):  # in the order of the real command, which loads Qt last
    from fato_desk import cli

    gc.disable()
    import fato_desk.ui  # noqa: F401

from PySide6.QtCore import QEvent, QObject, QTimer  # noqa: E402
from PySide6.QtWidgets import QApplication, QMainWindow  # noqa: E402

WATCHED_SECONDS, IDLE_SECONDS = 2.5, 1
found = {}


class FirstPaint(QObject):
    def __init__(self, widget, name, then=lambda: None):
        super().__init__(widget)
        self.name, self.then = name, then
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self.done)  # once the frame has gone to the screen
        return False

    def done(self):
        found[self.name] = time.time()
        self.then()


def watch_the_loop():
    """The longest gap between ticks is how long a key could have waited. Then the CPU used at rest."""
    from PySide6.QtCore import Qt  # slow to import, so it must not count towards the floor

    ticks = [time.perf_counter()]
    timer = QTimer(QApplication.instance(), interval=5, timerType=Qt.TimerType.PreciseTimer)

    def tick():
        ticks.append(time.perf_counter())
        found["stall"] = max(found.get("stall", 0), ticks[-1] - ticks[-2])
        if ticks[-1] - ticks[0] > WATCHED_SECONDS:
            timer.stop()
            QTimer.singleShot(1000, rest)

    def rest():
        used = time.process_time()
        QTimer.singleShot(IDLE_SECONDS * 1000, lambda: leave(idle=time.process_time() - used))

    timer.timeout.connect(tick)
    timer.start()


def peak_megabytes():
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    with open("/proc/self/status") as status:  # noqa: PTH123 - Linux's ru_maxrss starts from the parent's
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


def leave(**figures):
    found.update(figures, memory=peak_megabytes())
    QApplication.quit()


def bar_chart():
    import pyqtgraph as pg

    plot = pg.PlotWidget()
    plot.addItem(bars := pg.BarGraphItem(x=list(range(5)), height=[1, 1, 2, 5, 1], width=0.7))
    plot.setRange(xRange=(-1, 5), yRange=(0, 7))
    return plot, bars


def floor(with_chart):
    app, window = QApplication([]), QMainWindow()
    if with_chart:
        window.setCentralWidget(plot := bar_chart()[0])
        FirstPaint(plot.viewport(), "chart", lambda: QTimer.singleShot(200, leave))
    else:
        FirstPaint(window, "table", leave)
    window.resize(1366, 680)
    window.show()
    app.exec()


def desk(path):
    from fato_desk.ui.pages.table.view import TableView

    make_view = TableView.__init__

    def view(self, *arguments):
        make_view(self, *arguments)
        FirstPaint(self.viewport(), "table", watch_the_loop)

    TableView.__init__ = view
    cli.main([path, "--lang", "it"])


if __name__ == "__main__":
    floor(sys.argv[1] == "chart") if sys.argv[1] in FLOORS else desk(sys.argv[1])
    print(json.dumps(found))
