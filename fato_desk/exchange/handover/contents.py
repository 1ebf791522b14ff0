"""Which records travel with a trama. Nothing of another trama does."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from fato_desk.campaign.model import links
from fato_desk.campaign.model.events import Entry, Noted, PeEntered, Posted, Trained
from fato_desk.campaign.model.ownership import AtTable
from fato_desk.campaign.model.quest_records import Prepared, Scene
from fato_desk.campaign.model.records import (
    KINDS,
    ChatPost,
    Disguise,
    Note,
    PeEntry,
    Record,
    Training,
    Untold,
)
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Cover, Faction, FormerName, LastWound, Meeting, Place
from fato_desk.campaign.quests import prep
from fato_desk.campaign.story.trame import StorySoFar
from fato_desk.rules.abilities import Ability, Origine
from fato_desk.rules.character import Character
from fato_desk.rules.melee import Action

# A paused giocata needs these in order to go on. The players' lines stay with the Fato who pasted them.
OF_A_GIOCATA: tuple[Any, ...] = (
    Disguise,
    Meeting,
    *(each for each in KINDS.values() if issubclass(each, AtTable) and each is not ChatPost),
)
TOLD = Posted | Noted | PeEntered | Trained  # the entries that the Diario and the resoconto are written from


def _texts_of(campaign: Campaign, owners: Iterable[Record]) -> list[Note]:
    ids = {each.id for each in owners}
    return [each for each in campaign.all(Note) if each.owners[0] in ids]


def _characters(
    story: StorySoFar, scenes: list[Scene], checks: list[Prepared], named: list[str]
) -> list[Character]:
    ids = [
        *(each.id for each in (*story.pgs, *story.pngs)),
        *(each for giocata in story.giocate for each in giocata.everyone),
        *(each for quest in story.quests for each in quest.party),
        *(each.png for scene in scenes for each in scene.cast),
        *(each for check in checks for each in check.named),
        *(each for memo in story.memos for each in memo.known_to),
        *named,
    ]
    found = story.campaign.existing(Character, dict.fromkeys(ids))
    templates = (each.copy_of for each in found if each.copy_of)
    return story.campaign.existing(Character, dict.fromkeys((*(each.id for each in found), *templates)))


def _catalogues(
    story: StorySoFar, people: list[Character], needed: list[str | None], scenes: list[Scene]
) -> Iterator[Record]:
    campaign = story.campaign
    origini = campaign.existing(Origine, dict.fromkeys(each.origine or "" for each in people))
    owned = [id for each in people for id in each.abilities] + [
        id for each in origini for id in each.abilities
    ]
    yield from origini
    yield from campaign.existing(Ability, dict.fromkeys(filter(None, (*owned, *needed))))
    for conduct in (each.conduct for each in scenes):
        own = (id for each in conduct.own for id in (*each.with_attack, *each.with_defence))
        yield from campaign.existing(Action, (*(conduct.actions or ()), *own))


def records_of(story: StorySoFar) -> list[Record]:
    campaign, giocate = story.campaign, {each.id for each in story.giocate}
    scenes = [each for quest in story.quests for each in prep.scenes_of(campaign, quest)]
    checks = [each for scene in scenes for each in prep.checks_of(campaign, scene)]
    own: list[Record] = [story.trama, *story.giocate, *story.quests, *scenes, *checks, *story.memos]
    texts = _texts_of(campaign, own)
    named = [each.id for text in texts for each in links.in_record(campaign, text)]
    named += [each.id for memo in story.memos for each in links.in_record(campaign, memo)]
    people = _characters(story, scenes, checks, named)
    ids = {each.id for each in people}
    at_table = [each for kind in OF_A_GIOCATA for each in campaign.all(kind) if each.giocata in giocate]
    places = (getattr(each, "place", None) or "" for each in (*story.giocate, *scenes, *at_table))
    world: list[Record] = [
        *campaign.existing(Place, dict.fromkeys((*places, *named))),
        *campaign.existing(
            Faction, dict.fromkeys((*(id for each in people for id in each.factions), *named))
        ),
    ]
    pe = [each for each in campaign.all(PeEntry) if each.giocata in giocate and each.character in ids]
    trainings = campaign.existing(Training, (each.training or "" for each in pe))
    abilities = [*(each.ability for each in checks), *(each.ability for each in trainings)]
    subjects = ids | {each.id for each in world}
    text_ids = {each.id for each in texts} | {each.id for each in story.memos}
    every: list[Record] = [
        *own,
        *people,
        *world,
        *texts,
        *_texts_of(campaign, (*people, *world)),
        *at_table,
        *pe,
        *trainings,
        *_catalogues(story, people, abilities, scenes),
        *(each for kind in (Cover, Untold, LastWound) for each in campaign.existing(kind, sorted(ids))),
        *(
            each
            for each in campaign.all(FormerName)
            if each.subject in subjects and text_ids.intersection(each.texts)
        ),
    ]
    return list({(type(each), each.id): each for each in every}.values())


def entries_of(story: StorySoFar, entries: Iterable[Entry]) -> list[Entry]:
    """A note travels as it now reads, and not as it was first written."""
    memos, found = {each.id: each for each in story.memos}, []
    for entry in (each for each in entries if not each.undone and isinstance(each.event, TOLD)):
        event = entry.event
        if isinstance(event, Noted) and event.memo in memos:
            found.append(
                Entry(Noted(event.memo, memos[event.memo].text), entry.time, entry.giocata, entry.turno)
            )
        elif not isinstance(event, Noted) and entry.giocata:
            event = replace(event, withheld=()) if isinstance(event, Posted) else event
            found.append(Entry(event, entry.time, entry.giocata, entry.turno))
    return found
