"""Remembering what was worked out from a campaign, until anything that it read changes."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from fato_desk.campaign.model.state import Campaign, R

T = TypeVar("T")


class _Watched(Campaign):
    """It notes each question with its answer. Every other question is built on these."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self.tables = campaign, campaign.tables
        self._found: dict[tuple[Any, str | None], object] = {}
        self._listed: dict[Any, list[Any]] = {}
        self._place: tuple[str | None, int | None] | None = None

    def find(self, kind: type[R], id: str | None) -> R | None:
        found = self._found[kind, id] = self._campaign.find(kind, id)
        return found

    def all(self, kind: type[R]) -> list[R]:
        found = self._listed[kind] = self._campaign.all(kind)
        return list(found)

    @property
    def place(self) -> tuple[str | None, int | None]:
        """Noted by itself, since the rest of a giocata changes with every turn."""
        self._place = self._campaign.place
        return self._place

    def still_stands(self, place: tuple[str | None, int | None]) -> bool:
        campaign = self._campaign
        return (
            self._place in (None, place)
            and all(campaign.find(*key) is found for key, found in self._found.items())
            and all(campaign.all(kind) == found for kind, found in self._listed.items())
        )


class Remembered(Generic[T]):
    def __init__(self, campaign: Campaign, work_out: Callable[[Campaign, str], T]) -> None:
        self._campaign, self._work_out = campaign, work_out
        self._known: dict[str, tuple[_Watched, T]] = {}

    def of(self, ids: list[str]) -> list[T]:
        """It forgets all the others."""
        old, self._known, place = self._known, {}, self._campaign.place
        for id in ids:
            if id in old and old[id][0].still_stands(place):
                self._known[id] = old[id]
            else:
                watched = _Watched(self._campaign)
                self._known[id] = watched, self._work_out(watched, id)
        return [self._known[id][1] for id in ids]
