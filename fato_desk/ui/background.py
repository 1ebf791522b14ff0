"""Work done off the window's thread, so that the window never freezes."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from fato_desk.rules.refusal import Refusal

_WORKERS = ThreadPoolExecutor(3, "background")
_unfinished: set[Future[Any]] = set()


def submit(work: Callable[[], Any]) -> Future[Any]:
    _unfinished.add(future := _WORKERS.submit(work))
    future.add_done_callback(_unfinished.discard)
    return future


def finish() -> None:
    """Before the process ends."""
    wait(list(_unfinished))


class Job(QObject):
    """One piece of work at a time: starting another drops the last one's result."""

    refused = Signal(object)
    busy_changed = Signal(bool)
    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pending: tuple[Future[Any], Callable[[Any], object]] | None = None
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._pending is not None

    def start(self, work: Callable[[], Any], then: Callable[[Any], object]) -> None:
        """`work` must not touch widgets or the live campaign, which may change meanwhile."""
        self.drop()
        self._pending = (future := submit(work)), then
        self.busy_changed.emit(True)
        future.add_done_callback(self._announce)

    def drop(self) -> None:
        if self._pending:
            (future, _then), self._pending = self._pending, None
            future.cancel()

    def _announce(self, future: Future[Any]) -> None:
        with suppress(RuntimeError):  # its owner was closed meanwhile
            self._finished.emit(future)

    def _deliver(self, future: Future[Any]) -> None:
        if self._pending and self._pending[0] is future:
            (_future, then), self._pending = self._pending, None
            self.busy_changed.emit(False)
            try:
                then(future.result())
            except Refusal as refusal:
                self.refused.emit(refusal)
