"""The PE that the gestione must be told of. They wait until the Fato says that it has been."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.records import Giocata, PeEntry
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.roster.experience import REPORTED_SOURCES


class PeReport(NamedTuple):
    """These are the PE of one giocata, or those of one day that were given outside any."""

    day: date
    giocata: Giocata | None
    entries: list[PeEntry]

    @property
    def is_waiting(self) -> bool:
        return any(each.to_report for each in self.entries)


def of_entries(campaign: Campaign, entries: Iterable[PeEntry]) -> list[PeReport]:
    """The oldest comes first, and the PGs of a giocata in the order of their seats."""
    groups = defaultdict[str | date, list[PeEntry]](list)
    for entry in (each for each in entries if each.source in REPORTED_SOURCES):
        groups[entry.giocata or entry.day].append(entry)
    found = []
    for group in groups.values():
        giocata = campaign.find(Giocata, group[0].giocata)
        seats = {id: place for place, id in enumerate(giocata.everyone if giocata else ())}
        group.sort(key=lambda each, seats=seats: (seats.get(each.character, 0), each.number, each.id))  # type: ignore[misc]
        found.append(PeReport(giocata.day if giocata else group[0].day, giocata, group))
    return sorted(found, key=lambda each: (each.day, each.giocata.started.timestamp() if each.giocata else 0))


def waiting(campaign: Campaign) -> list[PeReport]:
    return of_entries(campaign, (each for each in campaign.all(PeEntry) if each.to_report))


def mark_reported(draft: Draft, report: PeReport) -> None:
    entries = draft.existing(PeEntry, (each.id for each in report.entries))
    for entry in entries:
        draft.put(replace(entry, to_report=False))
    draft.report(What.PE_REPORTED, dict.fromkeys(each.character for each in entries))
