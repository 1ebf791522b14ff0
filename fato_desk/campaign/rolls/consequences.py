"""What a prepared Test does to those who take it, and taking that back when its roll is corrected."""

from collections.abc import Sequence

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.quest_records import PreparedOutcome
from fato_desk.campaign.roster import belongings, effects
from fato_desk.campaign.table import sides
from fato_desk.rules.character import Character
from fato_desk.rules.names import fold


def bestow(draft: Draft, people: Sequence[str], prepared_outcome: PreparedOutcome) -> None:
    """All but its damage. The items go to the first of them."""
    headline = draft.headline
    if people and prepared_outcome.effect:
        effects.give_effect(draft, people, prepared_outcome.effect)
    if people and prepared_outcome.items:
        belongings.hand_out(draft, people[:1], prepared_outcome.items)
    if prepared_outcome.foes_first and draft.live:
        sides.ambush(draft)
    draft.headline = headline


def take_back(draft: Draft, people: Sequence[str], prepared_outcome: PreparedOutcome) -> None:
    """As far as it is still there."""
    for character in draft.existing(Character, people) if prepared_outcome.effect else ():
        borne = [
            each
            for each in character.state.effects
            if prepared_outcome.effect and each.essence == prepared_outcome.effect.essence
        ]
        for effect in borne[-1:]:
            effects.remove_effect(draft, character.id, effect)
    for character in draft.existing(Character, people[:1]):
        given = {fold(each.name): each.quantity for each in prepared_outcome.items}
        for item in character.items:
            if quantity := given.pop(fold(item.name), 0):
                belongings.take(draft, character.id, item.id, min(quantity, item.quantity))
    if prepared_outcome.foes_first and (giocata := draft.live):
        draft.put(replace(giocata, ambushed=False))
