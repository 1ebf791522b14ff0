"""This is the one place that clears up after a deletion, a departure or the end of a giocata."""

from typing import Any

from fato_desk.campaign.model import requests
from fato_desk.campaign.model.draft import Draft, without
from fato_desk.campaign.model.ownership import AtTable, Owned
from fato_desk.campaign.model.records import KINDS, Giocata, Record, Status


def _all_that_are(draft: Draft, base: type) -> list[Any]:
    return [record for kind in KINDS.values() if issubclass(kind, base) for record in draft.all(kind)]


def delete(draft: Draft, record: Record) -> None:
    """Remove the record with all that it owns, and all that those own in turn."""
    draft.remove(record)
    gone = {record.id}
    while owned := [each for each in _all_that_are(draft, Owned) if gone.intersection(each.owners)]:
        for each in owned:
            draft.remove(each)
        gone = {each.id for each in owned}


def clear_table(draft: Draft, kind: type = AtTable) -> None:
    """Remove the records of that kind that belong to the giocata under way."""
    for record in _all_that_are(draft, kind):
        if record.giocata == draft.live_id:
            draft.remove(record)


def leave_table(draft: Draft, id: str | None, *people: str) -> None:
    """Take those people out of the giocata. If one had the turn, it goes to the next still to act."""
    for character in people:
        requests.drop_requests(draft, character, lambda request: request.giocata == id)
        for record in _all_that_are(draft, AtTable):
            if record.giocata == id and (left := record.without(character)) is not record:
                draft.put(left) if left else draft.remove(record)
    if giocata := draft.find(Giocata, id):
        able = (each for each in without(giocata.still_to_act, *people) if draft.can_play(each))
        draft.edit(
            Giocata,
            giocata.id,
            seats=without(giocata.seats, *people),
            departed=(*giocata.departed, *(each for each in people if each in giocata.seats)),
            left_as={each: state for each, state in giocata.left_as.items() if each not in people},
            absent={each: why for each, why in giocata.absent.items() if each not in people},
            current=next(able, None) if giocata.current in people else giocata.current,
        )


def leave_every_table(draft: Draft, character: str) -> None:
    for id in (None, *(each.id for each in draft.giocate(Status.LIVE, Status.PAUSED))):
        leave_table(draft, id, character)
