"""The entries that the table shows at every step are kept in memory, and follow the steps."""

from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.model.events import (
    Entry,
    Event,
    Happened,
    LineCopied,
    Posted,
    Said,
    What,
    replaced_by,
)
from fato_desk.store.journal import MOST_UNTOLD, Filter, Journal, is_routine

MOST_LATEST = 32


def _changes_older_entries(event: Event) -> bool:
    is_discard = isinstance(event, Happened) and event.what is What.LINES_DISCARDED
    return is_discard or isinstance(event, Posted) or replaced_by(event) is not None


class LatestEntries:
    """This reads the journal again only after a step that does more than add entries or strike them."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._read: tuple[str, list[Entry], list[Entry]] | None = None  # a giocata's id, and its two lists

    def _lists(self, giocata: str | None) -> tuple[list[Entry], list[Entry]]:
        if self._read and self._read[0] == giocata:
            return self._read[1:]
        journal = self._journal
        lists = journal.page(Filter(giocata, routine=False), MOST_LATEST), journal.since_last_post(giocata)
        self._read = (giocata, *lists) if giocata else None
        return lists

    def newest_first(self, giocata: str | None) -> list[Entry]:
        """Return the last few entries that are not routine, including those that were undone."""
        return self._lists(giocata)[0]

    def since_last_post(self, giocata: str | None) -> list[Entry]:
        return self._lists(giocata)[1]

    def follow(self, step: Step) -> None:
        if self._read is None or step.field or any(map(_changes_older_entries, step.events)):
            self._read = None
            return
        giocata, newest, untold = self._read
        own = [each for each in step.entries if each.giocata == giocata]
        shown = {each.id: each for each in newest} | {each.id: each for each in own if not is_routine(each)}
        newest = [shown[id] for id in sorted(shown, reverse=True)[:MOST_LATEST]]
        struck = {each.id for each in own if each.undone}
        added = (each for each in own if not is_routine(each) or isinstance(each.event, LineCopied))
        standing = [
            each for each in (*untold, *added) if each.id not in struck and not isinstance(each.event, Said)
        ]
        self._read = (giocata, newest, standing) if len(untold) < MOST_UNTOLD > len(standing) else None
