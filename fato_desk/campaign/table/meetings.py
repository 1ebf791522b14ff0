"""Which PGs have met a PNG, where, under which name, and how it left.

They have met if they were in sight together as the Fato posted, as one of them went, or at the end.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft, without
from fato_desk.campaign.model.ownership import joined_id
from fato_desk.campaign.model.records import Giocata, Status
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Meeting
from fato_desk.rules.character import Character, Role


def _in_sight(campaign: Campaign, giocata: Giocata) -> Iterator[Meeting]:
    """Yield the meetings that are going on, with all that was noted of them before."""
    here = [each for each in campaign.existing(Character, giocata.seats) if each.id not in giocata.absent]
    pgs = [each.id for each in here if each.role is Role.PG]
    for png in (each for each in here if pgs and each.role is Role.PNG and each.copy_in is None):
        disguise, id = campaign.disguise(png.id, giocata.id), joined_id(giocata.id, png.id)
        if not disguise.hidden:
            earlier = campaign.find(Meeting, id) or Meeting(id)
            everyone, health = tuple(dict.fromkeys((*earlier.pgs, *pgs))), campaign.sheet_of(png).health
            yield Meeting(id, everyone, disguise.cover_as_typed, health=health)


def note(draft: Draft) -> None:
    for meeting in list(_in_sight(draft, giocata)) if (giocata := draft.live) else ():
        draft.put(meeting)


def note_absences(draft: Draft) -> None:
    giocata = draft.require_live()
    for character, absence in giocata.absent.items():
        if meeting := draft.find(Meeting, joined_id(giocata.id, character)):
            draft.put(replace(meeting, absence=absence))


def move_to(draft: Draft, place: str) -> None:
    """The giocata goes on elsewhere, and those who were met so far were met where it was."""
    giocata = draft.require_live()
    for meeting in draft.existing(Meeting, (joined_id(giocata.id, each) for each in giocata.everyone)):
        draft.put(replace(meeting, place=meeting.place or giocata.place))
    draft.edit_live(place=place)


def _from_seats(campaign: Campaign, giocata: Giocata) -> Iterator[Meeting]:
    """A giocata of an older file says only who had a seat."""
    for png in campaign.existing(Character, giocata.everyone):
        disguise = campaign.disguise(png.id, giocata.id)
        if png.role is Role.PNG and png.copy_in is None and not disguise.hidden:
            yield Meeting(disguise.id, tuple(campaign.pgs_of(giocata)), disguise.cover_as_typed)


def in_giocata(campaign: Campaign, giocata: Giocata) -> list[Meeting]:
    """Each has its place filled in, and none of the PGs who never played."""
    noted = campaign.existing(Meeting, (joined_id(giocata.id, each) for each in giocata.everyone))
    if giocata.status is not Status.CLOSED:
        noted = list({each.id: each for each in (*noted, *_in_sight(campaign, giocata))}.values())
    elif not noted:
        noted = list(_from_seats(campaign, giocata))
    found = (
        replace(each, pgs=without(each.pgs, *giocata.idle), place=each.place or giocata.place)
        for each in noted
    )
    return [each for each in found if each.pgs]


def with_png(campaign: Campaign, png: str) -> list[tuple[Giocata, Meeting]]:
    """The latest comes first."""
    giocate = (each for each in campaign.giocate_by_day() if png in each.seats or png in each.departed)
    return [
        (giocata, each)
        for giocata in giocate
        for each in in_giocata(campaign, giocata)
        if each.subject == png
    ][::-1]
