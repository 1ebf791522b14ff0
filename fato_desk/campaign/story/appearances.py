"""Where a character, a place or a faction was present, and where it was only mentioned."""

from collections.abc import Iterable
from typing import NamedTuple

from fato_desk.campaign.model import links
from fato_desk.campaign.model.events import Entry, Posted, Said
from fato_desk.campaign.model.quest_records import Quest, Scene
from fato_desk.campaign.model.records import Giocata, Note
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Faction, Memo, Place, Trama
from fato_desk.campaign.quests import prep
from fato_desk.campaign.story import world
from fato_desk.rules.character import Character

Owner = Character | Scene | Quest | Giocata | Trama | Place | Faction


class Appearances(NamedTuple):
    giocate: list[Giocata]  # the latest first
    scenes: list[Scene]


def _in_person(campaign: Campaign, id: str) -> set[str]:
    """A faction is wherever one of its members is, and a PNG wherever one of its copies is."""
    own = {id, *(each.id for each in world.members(campaign, id))} if campaign.find(Faction, id) else {id}
    return own | {each.id for each in campaign.all(Character) if each.copy_of in own}


def where_present(campaign: Campaign, id: str) -> Appearances:
    people = _in_person(campaign, id)
    every = (each for quest in prep.quests(campaign) for each in prep.scenes_of(campaign, quest))
    scenes = [each for each in every if each.place == id or any(cast.png in people for cast in each.cast)]
    set_there = {each.id for each in scenes if each.place == id}
    giocate = [
        each
        for each in reversed(campaign.giocate_by_day())
        if each.place == id
        or set_there.intersection(each.played)
        or people.intersection(each.everyone).difference(each.idle)
    ]
    return Appearances(giocate, scenes)


def owner_of(campaign: Campaign, note: Note) -> Owner | None:
    (id,) = note.owners
    prepared = campaign.find(Scene, id) or campaign.find(Quest, id)
    return prepared or campaign.subject(id) or campaign.find(Trama, id) or campaign.find(Giocata, id)


def texts_naming(campaign: Campaign, id: str) -> tuple[list[Memo], list[tuple[Owner, Note]]]:
    """Return the notes that name it, the newest first, and the long texts of anything else that do."""
    found = links.texts_naming(campaign, id)
    memos = (each for each in found if isinstance(each, Memo))
    notes = ((owner_of(campaign, each), each) for each in found if isinstance(each, Note))
    others = [
        (owner, note)
        for owner, note in notes
        if owner and owner.id != id and not getattr(owner, "copy_in", None)
    ]
    return (
        sorted(memos, key=lambda each: (each.written, each.id), reverse=True),
        sorted(others, key=lambda each: each[0].name),
    )


def posts_naming(
    campaign: Campaign, id: str, entries: Iterable[Entry], but: Iterable[Giocata]
) -> list[Entry]:
    """Return the first of the entries of each other giocata whose text names it."""
    seen, found = {each.id for each in but}, []
    for entry in entries:
        if isinstance(entry.event, Posted | Said) and entry.giocata and entry.giocata not in seen:
            named = links.find(campaign, entry.event.text, entry.giocata, entry.time)
            if any(each.id == id for each in named):
                seen.add(entry.giocata)
                found.append(entry)
    return found
