"""Work done off the window's thread, so that the window never freezes."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from threading import Event
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from fato_desk.rules.refusal import Refusal
from fato_desk.stopping import run_until

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor


@cache
def _workers() -> "ThreadPoolExecutor":
    from concurrent.futures import ThreadPoolExecutor  # the launch has no work for it

    return ThreadPoolExecutor(3, "background")


class _Running(NamedTuple):
    job: "Job"
    work: Callable[[], Any]  # held here, so that what it refers to is freed on the window's thread
    then: Callable[[Any], object]
    stop: Event


class _Relay(QObject):
    """The only object that a worker touches. It is never destroyed, as a Job may be at any moment."""

    finished = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.running: dict[Future[Any], _Running] = {}
        self.finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, future: "Future[Any]") -> None:
        running = self.running.pop(future)
        if isValid(running.job) and not running.stop.is_set():
            running.job.deliver(future, running.then)


@cache
def _relay() -> _Relay:
    return _Relay()


def finish() -> None:
    """Wait for whatever is still running."""
    from concurrent.futures import wait

    wait([future for future in _relay().running if not future.done()])


def stop_all() -> None:
    """Stop the work of every window, for a quit. Its owners may not have been destroyed yet."""
    for running in _relay().running.values():
        running.stop.set()
    finish()


def _set_all(stops: list[Event], *_destroyed: object) -> None:
    for stop in stops:
        stop.set()


class Job(QObject):
    """One piece of work at a time. Starting another stops the last, and so does its owner's end."""

    refused = Signal(object)
    busy_changed = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._stops: list[Event] = []  # the running work's, if there is any
        self.destroyed.connect(partial(_set_all, self._stops))

    @property
    def busy(self) -> bool:
        return bool(self._stops)

    def start(self, work: Callable[[], Any], then: Callable[[Any], object]) -> None:
        """`work` must not touch widgets or the live campaign. If long, it calls `raise_if_stopped`."""
        self.stop()
        self._stops.append(stop := Event())
        future = _workers().submit(run_until, stop, work)
        _relay().running[future] = _Running(self, work, then, stop)
        self.busy_changed.emit(True)
        future.add_done_callback(_relay().finished.emit)

    def follow(self, results: Iterator[Any], then: Callable[[Any], object]) -> None:
        """For work that refines its answer: `then` gets each in turn. None of them may be None."""

        def take(result: Any) -> None:
            if result is not None:
                self.follow(results, then)
                then(result)

        self.start(partial(next, results, None), take)

    def stop(self) -> None:
        if self._stops:
            self._stops.pop().set()
            self.busy_changed.emit(False)

    def deliver(self, future: "Future[Any]", then: Callable[[Any], object]) -> None:
        self._stops.clear()
        self.busy_changed.emit(False)
        try:
            then(future.result())
        except Refusal as refusal:
            self.refused.emit(refusal)
