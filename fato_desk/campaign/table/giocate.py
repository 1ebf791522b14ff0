"""The life of a giocata, and of a Scontro within it."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model import cleanup
from fato_desk.campaign.model.conduct import Allegiance
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import Reason, What
from fato_desk.campaign.model.quest_records import Quest, Scene
from fato_desk.campaign.model.records import ChatPost, Giocata, LastMoves, PeEntry, Status, new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Trama
from fato_desk.campaign.roster import belongings, effects, experience, vitals
from fato_desk.campaign.secrets import disguises
from fato_desk.campaign.table import meetings, sides, turns
from fato_desk.rules.abilities import PeSource
from fato_desk.rules.character import Character, Role
from fato_desk.rules.effects import Duration
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.names import clean_name
from fato_desk.rules.sheet import Sheet

_JUST_NOW = timedelta(hours=2)
_ONE_TABLE = 6  # PGs


class Drift(NamedTuple):
    """This participant of a paused giocata has changed since the pause."""

    then: Sheet
    now: Sheet


class Reward(NamedTuple):
    amount: int
    reason: str


def likely_cast(campaign: Campaign, selected: Sequence[str] = ()) -> list[str]:
    """Return the selected rows if several, or those who have posted, or else a small party whole."""
    pgs = campaign.active_pgs()
    pasted = sorted(
        (each for each in campaign.all(ChatPost) if each.giocata is None), key=lambda each: each.number
    )
    posters = [each for each in dict.fromkeys(post.character for post in pasted) if each and each in pgs]
    chosen = [each for each in selected if each in pgs]
    return chosen if len(chosen) > 1 else posters or (pgs if len(pgs) <= _ONE_TABLE else [])


def as_the_last(campaign: Campaign) -> Giocata:
    """Return a blank giocata with the last one's Fato, and its trama and place unless that has ended."""
    blank = Giocata("", "", datetime.now().astimezone())
    for last in campaign.giocate(*Status)[:1]:
        trama = campaign.find(Trama, last.trama)
        goes_on = not (trama and trama.ended)
        return replace(
            blank,
            fato=last.fato,
            trama=last.trama if goes_on else None,
            place=last.place if goes_on else None,
        )
    return blank


def start(draft: Draft, name: str, people: Sequence[str]) -> None:
    """A giocata already under way is paused, never replaced. The cast's latest posts come along."""
    name = clean_name(name)
    owed = [] if draft.live else draft.owed_blows()
    pasted = [
        each
        for each in draft.all(ChatPost)
        if each.giocata is None and each.character in people and draft.now - each.written < _JUST_NOW
    ]
    if draft.live:
        pause(draft)
    seats = tuple(each.id for each in draft.existing(Character, dict.fromkeys(people)))
    giocata = draft.put(replace(as_the_last(draft), id=new_id(), name=name, started=draft.now, seats=seats))
    for png in (each for each in draft.existing(Character, seats) if each.role is Role.PNG):
        disguises.put_disguise(
            draft, replace(draft.disguise(png.id), cover=disguises.lasting_cover(draft, png))
        )
    for blow in (each for each in owed if each.waits_on in seats):
        draft.put(replace(blow, giocata=giocata.id))
    for post in pasted:
        draft.put(replace(post, giocata=giocata.id))
    draft.report(What.GIOCATA_STARTED, seats, name, headline=True)
    turns.open_turno(draft)


def file_its_quests(draft: Draft, giocata: Giocata) -> None:
    """A quest of no trama joins the one in which it is played."""
    for id in {each.quest for each in draft.existing(Scene, giocata.played)} if giocata.trama else ():
        if (quest := draft.get(Quest, id)).trama is None:
            draft.put(replace(quest, trama=giocata.trama))


def edit(draft: Draft, id: str, **fields: Any) -> None:
    """Change the name, trama, place, date or Fato of any giocata."""
    old = draft.get(Giocata, id)
    new = replace(old, **fields)
    fato = clean_name(new.fato) if new.fato.strip() else ""
    dated = None if new.dated == new.started.date() else new.dated
    if (new := replace(new, name=clean_name(new.name), fato=fato, dated=dated)) != old:
        draft.put(new)
        if new.trama != old.trama:
            file_its_quests(draft, new)
        is_renamed = new.name != old.name and new.status is Status.LIVE
        draft.report(
            What.GIOCATA_RENAMED if is_renamed else What.GIOCATA_EDITED, name=new.name, headline=True
        )


def resoconto_as_edited(campaign: Campaign, id: str) -> str:
    return campaign.note(id, "resoconto")


def write_resoconto(draft: Draft, id: str, text: str) -> None:
    """With no text, it goes back to the one written from the journal."""
    if text != resoconto_as_edited(draft, id):
        draft.put_note(id, text, "resoconto")
        draft.report(What.RESOCONTO_EDITED, name=draft.get(Giocata, id).name)
        draft.field = f"resoconto of {id}" if text else None


def pause(draft: Draft) -> None:
    giocata = draft.require_live()
    meetings.note(draft)
    draft.report(What.GIOCATA_PAUSED, name=giocata.name)
    left_as = {each.id: each.state for each in draft.existing(Character, giocata.seats)}
    draft.edit_live(status=Status.PAUSED, left_as=left_as)


def drift(campaign: Campaign, giocata: Giocata) -> list[Drift]:
    found = []
    for character in campaign.existing(Character, giocata.seats):
        state = giocata.left_as.get(character.id, character.state)
        # What is innate belongs to the sheet, not to the evening: it is never taken back.
        passing = (effect for effect in state.effects if not effect.kind.innate)
        state = replace(state, effects=(*character.state.rested().effects, *passing))
        if replace(state, effects=()) != replace(character.state, effects=()) or set(state.effects) != set(
            character.state.effects
        ):
            found.append(
                Drift(campaign.sheet_of(replace(character, state=state)), campaign.sheet_of(character))
            )
    return found


def resume(draft: Draft, id: str, as_they_were: Collection[str] = ()) -> None:
    if draft.live:
        pause(draft)
    changed = drift(draft, draft.get(Giocata, id))
    giocata = draft.edit(Giocata, id, status=Status.LIVE, left_as={}, players_awaited_since=draft.now)
    draft.report(What.GIOCATA_RESUMED, name=giocata.name, headline=True)
    for then, now in changed:
        if now.id in as_they_were:
            draft.report(What.AS_WHEN_PAUSED, [now.id])
            for gauge in Gauge:
                if then.level(gauge) != now.level(gauge):
                    vitals.set_gauge(draft, now.id, gauge, then.level(gauge), Reason.AS_WHEN_PAUSED)
            draft.put(then.character)
    effects.expire_by_date(draft, giocata.seats)


def took_part(campaign: Campaign) -> list[str]:
    giocata = campaign.require_live()
    return [each.id for each in campaign.existing(Character, (*giocata.seats, *giocata.departed))]


def _has_someone_able(campaign: Campaign, side: Allegiance) -> bool:
    return any(campaign.sheet_of(each).health.can_act for each in sides.seated(campaign, side))


def could_start_scontro(campaign: Campaign) -> bool:
    """Say whether no Scontro is under way and both sides have someone able."""
    if not campaign.live or campaign.live.scontro:
        return False
    return _has_someone_able(campaign, Allegiance.FOE) and _has_someone_able(campaign, Allegiance.PARTY)


def are_foes_beaten(campaign: Campaign) -> bool:
    """Say whether a Scontro against PNGs is under way, with no foe left to fight."""
    if not campaign.live or not campaign.live.scontro or _has_someone_able(campaign, Allegiance.FOE):
        return False
    return any(campaign.sheet(each).is_png and not campaign.can_play(each) for each in campaign.live.seats)


def start_scontro(draft: Draft) -> None:
    if not draft.require_live().scontro:
        draft.edit_live(scontro=True)
        draft.report(What.SCONTRO_STARTED)
        if (giocata := draft.require_live()).ambushed or giocata.conduct.foes_first:
            sides.put_foes_first(draft)


def end_scontro(draft: Draft) -> None:
    if not (giocata := draft.require_live()).scontro:
        return
    fought = (*giocata.fought, giocata.scene) if giocata.scene else giocata.fought
    draft.edit_live(scontro=False, fought=tuple(dict.fromkeys(fought)))
    draft.report(What.SCONTRO_ENDED)
    cleanup.clear_table(draft, LastMoves)
    fighters = took_part(draft)
    effects.expire(draft, fighters, Duration.SCONTRO)
    for character in fighters:
        draft.edit_state(character, leftovers=())
    if draft.house.refill_pm:
        vitals.refill(draft, fighters, Gauge.MOBILITA)


def have_shared_the_prize(campaign: Campaign, quest: Quest) -> set[str]:
    return {pg for each in campaign.all(Giocata) if each.scene in quest.scenes for pg in each.prize_to}


def close(
    draft: Draft,
    rewards: Mapping[str, Reward] | None = None,
    prize_to: Sequence[str] = (),
    idle: Sequence[str] = (),
) -> None:
    """`prize_to` share the items and money of the quest being played. The `idle` PGs never played."""
    giocata = draft.require_live()
    meetings.note(draft)
    end_scontro(draft)
    for character in took_part(draft):
        effects.expire(draft, [character], Duration.GIOCATA)
        draft.edit_state(character, leftovers=())
    scene = draft.find(Scene, giocata.scene)
    title = draft.get(Quest, scene.quest).name if scene else giocata.name
    for character, reward in (rewards or {}).items():
        if reward.amount:
            reason = ", ".join(filter(None, (title, reward.reason)))
            experience.enter_pe(draft, character, reward.amount, PeSource.QUEST, reason)
            draft.edit(PeEntry, draft.ledger(character)[-1].id, quest=scene.quest if scene else None)
    if scene and prize_to:
        belongings.hand_out(draft, prize_to, draft.get(Quest, scene.quest).prize)
    cleanup.clear_table(draft)
    draft.report(What.GIOCATA_CLOSED, name=giocata.name, headline=True)
    draft.edit_live(status=Status.CLOSED, current=None, idle=tuple(idle), prize_to=tuple(prize_to))
