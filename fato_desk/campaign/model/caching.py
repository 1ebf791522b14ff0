"""A result that was worked out from a campaign is remembered until a step changes something that it read."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.state import Campaign, R
from fato_desk.campaign.model.story_records import Absence
from fato_desk.rules.sheet import Sheet

T = TypeVar("T")


class _Watched(Campaign):
    """This campaign notes which records are read. Every other query is built on the methods here."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self.tables, self.sheets_made = campaign, campaign.tables, {}
        self.from_names = {}
        self.read: set[object] = set()

    def find(self, kind: type[R], id: str | None) -> R | None:
        self.read.add((kind, id))
        return self._campaign.find(kind, id)

    def all(self, kind: type[R]) -> list[R]:
        self.read.add(kind)
        return self._campaign.all(kind)

    def sheet(self, id: str) -> Sheet:
        """Make one only to note what it rests on. The campaign's own has its figures worked out."""
        super().sheet(id)
        return self._campaign.sheet(id)

    @property
    def live(self) -> Giocata | None:  # type: ignore[override]
        self.read.add(Giocata)
        return self._campaign.live

    @property
    def moment(self) -> tuple[str | None, int | None]:
        """Reading the moment is not noted, since the giocata's record changes with every turn."""
        return self._campaign.moment

    @property
    def live_id(self) -> str | None:
        return self._campaign.live_id

    def absence(self, character: str) -> Absence | None:
        self.read.add(Absence)
        return self._campaign.absence(character)


def _absent(record: object) -> object:
    return (record.status, record.absent) if isinstance(record, Giocata) else None


class Remembered(Generic[T]):
    """This caches `work_out`, which may depend on which giocata is under way but not on its turno."""

    def __init__(self, campaign: Campaign, work_out: Callable[[Campaign, str], T]) -> None:
        self._campaign, self._work_out = campaign, work_out
        self._known: dict[str, tuple[set[Any], T]] = {}

    def forget(self, step: Step | None = None) -> None:
        """Forget the results that the step has outdated, or all of them if there is no step."""
        if step is None:
            self._known.clear()
        else:
            touched: set[object] = {key for each in step.changes for key in (each.kind, (each.kind, each.id))}
            touched |= {Absence for each in step.changes if _absent(each.before) != _absent(each.after)}
            self._known = {id: each for id, each in self._known.items() if touched.isdisjoint(each[0])}

    def of(self, id: str) -> T:
        if id not in self._known:
            watched = _Watched(self._campaign)
            self._known[id] = watched.read, self._work_out(watched, id)
        return self._known[id][1]
