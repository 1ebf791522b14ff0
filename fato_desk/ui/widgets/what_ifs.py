"""Undo and redo for what a page changes that is no step of the campaign."""

from typing import Generic, TypeVar

State = TypeVar("State")


class WhatIfs(Generic[State]):
    def __init__(self) -> None:
        self._states: list[State] = []
        self._place = -1

    def start_from(self, state: State) -> None:
        self._states, self._place = [state], 0

    def note(self, state: State) -> None:
        if not self._states or state != self._states[self._place]:
            self._place += 1
            self._states[self._place :] = [state]

    def travel(self, *, back: bool) -> State | None:
        if not 0 <= (place := self._place + (-1 if back else 1)) < len(self._states):
            return None
        self._place = place
        return self._states[place]
