"""Who takes a prepared Test, and bringing a scene to the table. Nothing here changes a quest."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from fato_desk.campaign import giocate, prep, seating, sides
from fato_desk.campaign.draft import Draft, without
from fato_desk.campaign.events import What
from fato_desk.campaign.quest_records import Prepared, Quest, Scene, Takers
from fato_desk.campaign.setups import CheckSetup
from fato_desk.campaign.state import Campaign
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Character
from fato_desk.rules.check import Check
from fato_desk.rules.sheet import Sheet


def party_of(campaign: Campaign, quest: Quest) -> list[str]:
    """A quest that names nobody is for every active PG."""
    active = campaign.active_pgs()
    return [each for each in active if each in quest.party] or active


def sheets_of(campaign: Campaign, people: Iterable[str], *, current: bool) -> list[Sheet]:
    """As they are now, or rested and with no passing effects."""
    found = campaign.existing(Character, people)
    return [
        campaign.sheet_of(each if current else replace(each, state=each.state.rested())) for each in found
    ]


def takers(campaign: Campaign, prepared: Prepared, party: Sequence[Sheet]) -> list[tuple[Sheet, Check]]:
    """Those who are down take no Test, and an ability's is for those who have it."""
    ability = campaign.find(Ability, prepared.ability)
    able = [
        (sheet, sheet.check(prepared.characteristic, prepared.cd, task=prepared.task, ability=ability))
        for sheet in party
        if sheet.health.can_act
        and (ability is None or ability in sheet.abilities)
        and (prepared.takers is not Takers.NAMED or sheet.id in prepared.named)
    ]
    return sorted(able, key=lambda each: -each[1].target)[:1] if prepared.takers is Takers.BEST else able


def should_pass(prepared: Prepared, takers: int) -> int:
    return max(1, min(takers, prepared.least or takers // 2 + 1))


def setup_of(prepared: Prepared) -> CheckSetup:
    return CheckSetup(
        prepared.characteristic, prepared.cd, 0, prepared.task, prepared.ability, prepared=prepared.id
    )


def scene_at_table(campaign: Campaign) -> Scene | None:
    return campaign.find(Scene, giocata.scene) if (giocata := campaign.live) else None


def quest_at_table(campaign: Campaign) -> Quest | None:
    return campaign.find(Quest, scene.quest) if (scene := scene_at_table(campaign)) else None


def play(draft: Draft, id: str, *, apart: bool = False) -> None:
    """Into the giocata under way or, if there is none or it is played `apart`, into a new one."""
    scene = draft.get(Scene, id)
    quest = draft.get(Quest, scene.quest)
    if apart or draft.live is None:
        giocate.start(draft, quest.name, party_of(draft, quest))
    giocata = draft.require_live()
    draft.edit_live(scene=id, played=tuple(dict.fromkeys((*giocata.played, id))), conduct=scene.conduct)
    place = draft.report(What.SCENE_PLAYED, name=scene.name)
    # Going back to a scene brings its notes, not its PNGs all over again.
    for png, cast in prep.cast_of(draft, scene) if id not in giocata.played else ():
        before = draft.at_table()
        if cast.copies:
            seating.add_copies(draft, png.id, cast.copies, hidden=cast.hidden)
        elif png.id not in giocata.seats:
            seating.join(draft, [png.id], hidden=cast.hidden)
        joined = without(draft.at_table(), *before) if cast.copies else (png.id,)
        sides.put_allegiances(draft, dict.fromkeys(joined, cast.allegiance))
    draft.headline = place
