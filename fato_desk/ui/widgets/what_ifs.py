"""Undo and redo for what a page changes that is no step of the campaign."""

from collections.abc import Callable
from typing import Generic, TypeVar

State = TypeVar("State")


class WhatIfs(Generic[State]):
    def __init__(self, name: str, restore: Callable[[State], None]) -> None:
        """`name` is what one change is called."""
        self.name, self._restore = name, restore
        self._states: list[State] = []
        self._place = -1

    def start_from(self, state: State) -> None:
        self._states, self._place = [state], 0

    def note(self, state: State) -> None:
        if not self._states or state != self._states[self._place]:
            self._place += 1
            self._states[self._place :] = [state]

    def can_travel(self, *, back: bool) -> bool:
        return self._place > 0 if back else self._place < len(self._states) - 1

    def travel(self, *, back: bool) -> None:
        self._place += -1 if back else 1
        self._restore(self._states[self._place])
