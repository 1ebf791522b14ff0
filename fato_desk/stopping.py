"""How long work learns that nobody waits for it any more."""

from collections.abc import Callable
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

T = TypeVar("T")
_stop: ContextVar[Event | None] = ContextVar("stop", default=None)


class Stopped(Exception):
    pass


def run_until(stop: Event, work: Callable[[], T]) -> T:
    token = _stop.set(stop)
    try:
        raise_if_stopped()
        return work()
    finally:
        _stop.reset(token)


def raise_if_stopped() -> None:
    """For the loops of long work. Outside `run_until` it does nothing."""
    if (stop := _stop.get()) and stop.is_set():
        raise Stopped
