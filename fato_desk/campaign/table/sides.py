"""The two sides at the table."""

from collections.abc import Mapping

from fato_desk.campaign.model.conduct import Allegiance, Conduct
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.table import turns
from fato_desk.rules.character import Character, Role


def allegiance_of(campaign: Campaign, character: Character) -> Allegiance:
    if character.role is Role.PG:
        return Allegiance.PARTY
    return (campaign.live.allegiances if campaign.live else {}).get(character.id, Allegiance.FOE)


def seated(campaign: Campaign, allegiance: Allegiance) -> list[Character]:
    """Return those of that side who are not absent."""
    people = campaign.existing(Character, campaign.require_live().seats)
    return [
        each
        for each in people
        if allegiance_of(campaign, each) is allegiance and not campaign.absence(each.id)
    ]


def foes_of(campaign: Campaign, character: str) -> list[str]:
    """Return those at the table who are on the other side. One who stays out of it is nobody's foe."""
    is_a_foe = allegiance_of(campaign, campaign.get(Character, character)) is Allegiance.FOE
    other = Allegiance.PARTY if is_a_foe else Allegiance.FOE
    people = campaign.existing(Character, campaign.at_table())
    return [each.id for each in people if allegiance_of(campaign, each) is other]


def put_allegiances(draft: Draft, changed: Mapping[str, Allegiance]) -> None:
    every = draft.require_live().allegiances | dict(changed)
    draft.edit_live(allegiances={id: each for id, each in every.items() if each is not Allegiance.FOE})


def set_allegiances(draft: Draft, changed: Mapping[str, Allegiance]) -> None:
    put_allegiances(draft, changed)
    draft.report(What.SIDES_EDITED)


def put_foes_first(draft: Draft) -> None:
    """Move the foes to the top, and give the turn to the first of them who has not acted."""
    giocata = draft.require_live()
    if foes := [each.id for each in seated(draft, Allegiance.FOE)]:
        seats = (*foes, *(each for each in giocata.seats if each not in foes))
        draft.edit_live(seats=seats, ambushed=False)
        draft.report(What.FOES_FIRST)
        if turns.anyone_can_act(draft, waiting := [each for each in seats if each not in giocata.acted]):
            turns.hand_on(draft, waiting)


def ambush(draft: Draft) -> None:
    was_known = draft.require_live().ambushed
    if draft.edit_live(ambushed=True).scontro:
        put_foes_first(draft)
    elif not was_known:
        draft.report(What.AMBUSHED)


def set_conduct(draft: Draft, conduct: Conduct) -> None:
    if conduct != draft.require_live().conduct:
        draft.edit_live(conduct=conduct)
        draft.report(What.SIDES_EDITED)
