"""A consequence is what a roll does to someone. The table applies it, and a correction takes it back."""

from collections.abc import Sequence

from msgspec import Struct

from fato_desk.campaign.model import requests
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import ItemMoved, What
from fato_desk.campaign.model.ownership import joined_id
from fato_desk.campaign.model.quest_records import PreparedOutcome
from fato_desk.campaign.model.setups import TreatmentSetup
from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.rolls.wounds import Origin, VitalitaChange
from fato_desk.campaign.roster import belongings, effects, piles
from fato_desk.campaign.secrets import knowledge
from fato_desk.campaign.table import sides
from fato_desk.rules.blows import Blow
from fato_desk.rules.character import Character
from fato_desk.rules.effects import Effect
from fato_desk.rules.gauges import Health
from fato_desk.rules.items import Item
from fato_desk.rules.treatment import Treatment


class GetsEffect(Struct, frozen=True):
    people: tuple[str, ...]
    effect: Effect

    def apply(self, draft: Draft) -> None:
        effects.give_effect(draft, self.people, self.effect)

    def take_back(self, draft: Draft) -> None:
        for character in draft.existing(Character, self.people):
            if borne := self.effect.latest_copy_in(character.state.effects):
                effects.remove_effect(draft, character.id, borne)


class GetsItems(Struct, frozen=True):
    character: str
    items: tuple[Item, ...]

    def apply(self, draft: Draft) -> None:
        belongings.hand_out(draft, [self.character], self.items)

    def take_back(self, draft: Draft, handed_out: Sequence[ItemMoved] = ()) -> None:
        """`handed_out` tells what dice such as those of `2d6 monete` gave. The likeliest comes last."""
        rolled = {(each.name, each.dice): each.quantity for each in handed_out}
        for item in self.items if draft.find(Character, self.character) else ():
            for pile in piles.like(draft.get(Character, self.character), item)[-1:]:
                if (
                    given := rolled.get((pile.name, item.quantity_dice))
                    if item.quantity_dice
                    else item.quantity
                ):
                    belongings.take(draft, self.character, pile.id, min(given, pile.quantity))


class FindsClue(Struct, frozen=True):
    people: tuple[str, ...]
    clue: str

    def apply(self, draft: Draft) -> None:
        """After a secret Test they are told nothing, so they know nothing until the Fato gives it."""
        clue = None if draft.is_secret else draft.find(Memo, self.clue)
        pgs = [each for each in self.people if not draft.sheet(each).is_png]
        if clue and not all(knowledge.knows(clue, each) for each in pgs):
            knowledge.give_in_esito(draft, clue.id, pgs)

    def take_back(self, draft: Draft) -> None:
        """Those who knew it from another evening go on knowing it."""
        if clue := draft.find(Memo, self.clue):
            learners = [each for each, when in clue.learnt.items() if when.giocata == draft.live_id]
            if mistaken := [each for each in self.people if each in learners]:
                knowledge.forget(draft, clue.id, mistaken)
                draft.report(What.MADE_UNKNOWN, mistaken, clue.text)


class FoesStrikeFirst(Struct, frozen=True):
    def apply(self, draft: Draft) -> None:
        if draft.live:
            sides.ambush(draft)

    def take_back(self, draft: Draft) -> None:
        if draft.live:
            draft.edit_live(ambushed=False)


class StaysUp(Struct, frozen=True):
    """A debilitato has passed its Test, and the next will be harder."""

    character: str

    def apply(self, draft: Draft) -> None:
        if (sheet := draft.sheet(self.character)).health is Health.DEBILITATO:
            draft.edit_state(sheet.id, stayed_up=sheet.character.state.stayed_up + 1)

    def take_back(self, draft: Draft) -> None:
        times = draft.get(Character, self.character).state.stayed_up
        draft.edit_state(self.character, stayed_up=max(0, times - 1))


class Collapses(Struct, frozen=True):
    character: str

    def apply(self, draft: Draft) -> None:
        if draft.sheet(self.character).health is Health.DEBILITATO:
            draft.edit_state(self.character, collapsed=True)
            draft.report(What.COLLAPSED, [self.character])

    def take_back(self, draft: Draft) -> None:
        draft.edit_state(self.character, collapsed=False)


class IsTreated(Struct, frozen=True):
    """A medical action has succeeded. The last one ends the effect, and a collapse too."""

    patient: str
    before: Treatment
    effect: Effect | None
    was_collapsed: bool

    def _count(self, draft: Draft, now: Treatment) -> None:
        others = (
            each for each in draft.get(Character, self.patient).state.treatments if not each.is_same_as(now)
        )
        draft.edit_state(self.patient, treatments=(*others, *([now] if 0 < now.done < now.actions else [])))

    def apply(self, draft: Draft) -> None:
        self._count(draft, now := self.before.advanced())
        if not now.is_finished:
            return
        draft.edit_state(self.patient, collapsed=False)
        for effect in draft.get(Character, self.patient).state.effects:
            if effect.id == now.effect:
                effects.remove_effect(draft, self.patient, effect)
        for request in draft.requests_here():  # other medics need not roll for it any more
            if (
                isinstance(request.setup, TreatmentSetup)
                and now.effect
                and request.setup.treatment.is_same_as(now)
            ):
                requests.stop_waiting(draft, request, request.waiting[0])

    def take_back(self, draft: Draft) -> None:
        self._count(draft, self.before)
        if self.before.advanced().is_finished:
            if self.was_collapsed:
                draft.edit_state(self.patient, collapsed=True)
            if self.effect:
                effects.put_back(draft, self.patient, self.effect)


Consequence = (
    VitalitaChange | GetsEffect | GetsItems | FindsClue | FoesStrikeFirst | StaysUp | Collapses | IsTreated
)


def of_prepared(outcome: PreparedOutcome, people: Sequence[str], key: str = "") -> list[Consequence]:
    """Return what the outcome does to them. The first gets its items, and `key` marks their wounds."""
    found: list[Consequence] = [
        VitalitaChange(each, Blow(formula), origin, key=key and joined_id(key, each))
        for formula, origin in ((outcome.damage, Origin.HAZARD), (outcome.healing, Origin.CURE))
        for each in people
        if formula
    ]
    found += [GetsEffect(tuple(people), outcome.effect)] if people and outcome.effect else []
    found += [GetsItems(people[0], outcome.items)] if people and outcome.items else []
    found += [FindsClue(tuple(people), outcome.clue)] if people and outcome.clue else []
    return [*found, FoesStrikeFirst()] if outcome.foes_first else found


def apply_all(draft: Draft, consequences: Sequence[Consequence]) -> None:
    """Apply the consequences without letting any of them become the step's headline."""
    headline = draft.headline
    for each in consequences:
        each.apply(draft)
    draft.headline = headline
