"""Bringing a scene to the table, and leaving it by one of its exits. Nothing here changes a quest."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from fato_desk.campaign.model import cleanup, requests
from fato_desk.campaign.model.conduct import Allegiance
from fato_desk.campaign.model.draft import Draft, require_someone, without
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.quest_records import (
    Attempt,
    Ending,
    Prepared,
    PreparedOutcome,
    Quest,
    Scene,
    Trigger,
)
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.quests import exits, prep
from fato_desk.campaign.quests.exits import ResolvedExit
from fato_desk.campaign.rolls import consequences, prepared_tests
from fato_desk.campaign.roster import belongings, vitals
from fato_desk.campaign.secrets import knowledge
from fato_desk.campaign.table import giocate, meetings, seating, sides
from fato_desk.rules.character import Character
from fato_desk.rules.gauges import Health
from fato_desk.rules.refusal import Cause, Refusal, Rule
from fato_desk.rules.sheet import Sheet


def party_of(campaign: Campaign, quest: Quest) -> list[str]:
    """A quest that names nobody is for every active PG."""
    active = campaign.active_pgs()
    return [each for each in active if each in quest.party] or active


def sheets_of(campaign: Campaign, people: Iterable[str], *, current: bool) -> list[Sheet]:
    """Return their sheets as they are now if `current`, or else rested and with no passing effects."""
    found = campaign.existing(Character, people)
    return [
        campaign.sheet_of(each if current else replace(each, state=each.state.rested())) for each in found
    ]


def scene_at_table(campaign: Campaign) -> Scene | None:
    return campaign.find(Scene, giocata.scene) if (giocata := campaign.live) else None


def quest_at_table(campaign: Campaign) -> Quest | None:
    return campaign.find(Quest, scene.quest) if (scene := scene_at_table(campaign)) else None


def is_quest_over(campaign: Campaign) -> bool:
    return campaign.require_live().ending is not None


def is_quest_won(campaign: Campaign) -> bool:
    return campaign.require_live().ending is Ending.THROUGH


def _enter(draft: Draft, scene: Scene) -> None:
    giocata = draft.require_live()
    way = giocata.way or giocata.played
    meetings.note(draft)
    if scene.place and scene.place != giocata.place:
        meetings.move_to(draft, scene.place)
    if (trama := draft.get(Quest, scene.quest).trama) and not (way and giocata.trama):
        draft.edit_live(trama=trama)
    draft.edit_live(
        scene=scene.id,
        played=tuple(dict.fromkeys((*giocata.played, scene.id))),
        way=way if way[-1:] == (scene.id,) else (*way, scene.id),
        conduct=scene.conduct,
        ending=None,
        recovered_in=None,
    )
    giocate.file_its_quests(draft, draft.require_live())
    place = draft.report(What.SCENE_PLAYED, name=scene.name)
    # Going back to a scene brings its notes, not its PNGs all over again.
    for png, cast in prep.cast_of(draft, scene) if scene.id not in giocata.played else ():
        before = draft.at_table()
        if cast.copies:
            seating.add_copies(draft, png.id, cast.copies, hidden=cast.hidden, like=png)
        elif png.id not in giocata.seats:
            seating.join(draft, [png.id], hidden=cast.hidden)
        joined = without(draft.at_table(), *before) if cast.copies else (png.id,)
        sides.put_allegiances(draft, dict.fromkeys(joined, cast.allegiance))
    draft.headline = place


def play(draft: Draft, id: str) -> None:
    """Bring the scene into the giocata under way. With none, one starts for the quest's party."""
    scene = draft.get(Scene, id)
    quest = draft.get(Quest, scene.quest)
    if draft.live is None:
        giocate.start(draft, quest.name, party_of(draft, quest))
    elif is_quest_over(draft):  # and so played afresh
        cleanup.clear_table(draft, Attempt)
        draft.edit_live(way=(), played=(), fought=(), looted=(), ambushed=False)
    _enter(draft, scene)


def close_check(draft: Draft, id: str) -> None:
    """Decide the prepared Test without waiting for the dice that are missing."""
    prepared = draft.get(Prepared, id)
    draft.report(What.TEST_CLOSED, name=prepared.name)
    for character in prepared_tests.still_to_roll(draft, prepared):
        requests.drop_requests(draft, character, lambda each: each.setup.prepared == id)
    with draft.keeping_secret(prepared.secret):
        prepared_tests.decide(draft, prepared)


def fight_verdict(campaign: Campaign, scene: Scene) -> Trigger | None:
    """A Scontro that the Fato has ended counts as won, as long as one of the party stands."""
    party, foes = (
        any(campaign.sheet_of(each).health.can_act for each in sides.seated(campaign, side))
        for side in (Allegiance.PARTY, Allegiance.FOE)
    )
    giocata = campaign.require_live()
    if not party:
        return Trigger.LOST
    is_over = not giocata.scontro and scene.id in giocata.fought
    return Trigger.WON if is_over or not foes else None


def is_fight_pending(campaign: Campaign) -> bool:
    scene = scene_at_table(campaign)
    return bool(scene and exits.has_fight(campaign, scene) and fight_verdict(campaign, scene) is None)


def open_exits(campaign: Campaign, scene: Scene) -> list[ResolvedExit]:
    """Return the exit that the dice chose, or those left to the players, or none while dice are awaited."""
    every = [
        each for each in exits.leading_from(campaign, scene) if knowledge.is_known_here(campaign, each.clue)
    ]
    fight = fight_verdict(campaign, scene) if exits.has_fight(campaign, scene) else Trigger.WON
    for way in every if fight else ():
        if way.trigger in (Trigger.PASSED, Trigger.FAILED):
            if (verdict := prepared_tests.verdict_of(campaign, way.exit.check if way.exit else None)) is None:
                return []
            if verdict == (way.trigger is Trigger.PASSED):
                return [way]
        elif way.trigger is Trigger.CHOICE:
            return [each for each in every if each.trigger is Trigger.CHOICE]
        elif way.trigger in (fight, None):
            return [way]
    return []


def _clear_the_field(draft: Draft, scene: Scene) -> None:
    """Leave the scene's beaten foes behind. Any others come along, for the Fato to deal with."""
    own = {png.id for png, _cast in prep.cast_of(draft, scene)}
    seated = draft.existing(Character, draft.at_table())
    hostile = (each for each in seated if sides.allegiance_of(draft, each) is Allegiance.FOE)
    foes = [each.id for each in hostile if (each.copy_of or each.id) in own]
    is_won = fight_verdict(draft, scene) is Trigger.WON
    giocate.end_scontro(draft)
    if foes and is_won:
        seating.leave(draft, foes)


def take_exit(draft: Draft, way: ResolvedExit) -> None:
    """Leave the scene by that exit. If it leads to one already played, its Tests are taken again."""
    if (scene := scene_at_table(draft)) is None:
        raise Refusal(Cause.GONE)
    if way.clue and not knowledge.is_known_here(draft, way.clue):
        draft.forbid(Rule.CLUE_UNKNOWN, text=draft.get(Memo, way.clue).text[:120])
    _clear_the_field(draft, scene)
    if way.to:
        prepared_tests.start_afresh(draft, draft.get(Scene, way.to).checks)
        _enter(draft, draft.get(Scene, way.to))
    elif draft.require_live().ending is not way.ending:
        draft.edit_live(ending=way.ending)
        draft.report(What.QUEST_ENDED, name=draft.get(Quest, scene.quest).name, headline=True)


def looted_in(campaign: Campaign, id: str) -> Giocata | None:
    """Return the giocata in which that scene's loot was handed out. A quest may take several evenings."""
    every = (campaign.require_live(), *campaign.all(Giocata))
    return next((each for each in every if id in each.looted), None)


def hand_out_loot(draft: Draft, id: str, among: Sequence[str]) -> None:
    if giocata := looted_in(draft, id):
        draft.forbid(Rule.LOOT_ALREADY_GIVEN, name=giocata.name)
    belongings.hand_out(draft, among, draft.get(Scene, id).loot)
    draft.edit_live(looted=(*without(draft.require_live().looted, id), id))


def recover(draft: Draft, id: str) -> None:
    """Give the PGs who are there the scene's rest, or else its healing."""
    scene = draft.get(Scene, id)
    living = [each.id for each in prepared_tests.party(draft) if each.health is not Health.MORTO]
    if scene.rest:
        vitals.rest(draft, living, in_full=True)
    else:
        healing = PreparedOutcome(healing=scene.healing)
        consequences.apply_all(draft, consequences.of_prepared(healing, require_someone(living)))
    draft.edit_live(recovered_in=id)
