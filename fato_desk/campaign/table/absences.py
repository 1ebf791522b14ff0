"""A character may be away, have fled or be captured. It keeps its seat, and is out of play meanwhile."""

from collections.abc import Iterable

from fato_desk.campaign.model import requests
from fato_desk.campaign.model.draft import Draft, require_someone
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.story_records import Absence
from fato_desk.campaign.roster.vitals import require_able
from fato_desk.campaign.table import meetings, turns

HAPPENINGS = {Absence.AWAY: What.WENT_AWAY, Absence.FLED: What.FLED, Absence.CAPTURED: What.CAPTURED}


def go(draft: Draft, people: Iterable[str], absence: Absence) -> None:
    giocata = draft.require_live()
    going = require_someone(each for each in people if each in giocata.seats)
    for character in going if absence is Absence.FLED else ():
        require_able(draft, character)
    meetings.note(draft)
    draft.edit_live(absent=giocata.absent | dict.fromkeys(going, absence))
    meetings.note_absences(draft)
    draft.report(HAPPENINGS[absence], going, headline=True)
    if absence is not Absence.AWAY:  # one who has lost the connection still owes its rolls
        for request in draft.requests_here():
            for character in request.waiting:
                if character in going or request.setup.opponent in going:
                    requests.stop_waiting(draft, request, character)
    if giocata.current in going:
        turns.hand_on(draft, draft.require_live().still_to_act)


def come_back(draft: Draft, people: Iterable[str]) -> None:
    giocata = draft.require_live()
    back = require_someone(each for each in people if each in giocata.absent)
    draft.edit_live(absent={each: why for each, why in giocata.absent.items() if each not in back})
    draft.report(What.CAME_BACK, back, headline=True)
    if giocata.current is None:
        turns.hand_on(draft, draft.require_live().still_to_act)
