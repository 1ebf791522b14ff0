"""Putting effects on characters, and taking them off."""

from collections.abc import Iterable

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft, require_someone
from fato_desk.campaign.model.events import EffectGiven, What
from fato_desk.campaign.model.records import Aspect, new_id
from fato_desk.campaign.model.validation import checked_effect
from fato_desk.campaign.roster import vitals
from fato_desk.campaign.secrets import untold
from fato_desk.rules.character import Character
from fato_desk.rules.effects import Duration, Effect
from fato_desk.rules.gauges import Health


def give_effect(draft: Draft, people: Iterable[str], effect: Effect) -> None:
    targets = require_someone(people)
    effect = checked_effect(effect)
    effect = replace(effect, secret=effect.secret or draft.is_secret)
    giocata = draft.live
    for character in targets:
        borne = replace(
            effect.given_on(draft.now.date()), id=new_id(), giocata=giocata.id if giocata else None
        )
        if giocata and (character == giocata.current or character in giocata.acted):
            borne = replace(borne, counted_in=giocata.turno_key)
        draft.edit_state(character, effects=borne.added_to(draft.get(Character, character).state.effects))
    draft.tell(EffectGiven(tuple(map(draft.who, targets)), effect, secret=effect.secret), headline=True)


def put_back(draft: Draft, character: str, effect: Effect) -> None:
    """Return an effect that was taken off by mistake, as the same copy."""
    draft.edit_state(character, effects=(*draft.get(Character, character).state.effects, effect))
    draft.tell(EffectGiven((draft.who(character),), effect, secret=effect.secret))


def _take_off(draft: Draft, character: str, effect: Effect, what: What) -> None:
    effects = draft.get(Character, character).state.effects
    draft.edit_state(character, effects=tuple(other for other in effects if other.id != effect.id))
    if not (was_secret := any(each.id == effect.id and each.secret for each in effects)):
        untold.note(draft, character, Aspect.EFFECTS)
    with draft.keeping_secret(was_secret):
        draft.report(what, [character], effect.name)


def remove_effect(draft: Draft, character: str, effect: Effect) -> None:
    _take_off(draft, character, effect, What.EFFECT_REMOVED)


def remove_leftovers(draft: Draft, character: str, name: str) -> None:
    leftovers = draft.get(Character, character).state.leftovers
    draft.edit_state(character, leftovers=tuple(part for part in leftovers if part.name != name))
    draft.report(What.EFFECT_REMOVED, [character], name)


def _take_toll(draft: Draft, character: str, effect: Effect) -> None:
    for gauge, (gain, formula) in effect.each_turn.items():
        sheet = draft.sheet(character)
        limit = sheet.maximum(gauge) if gain else gauge.floor
        if sheet.health is not Health.MORTO and sheet.level(gauge) != limit:
            with draft.keeping_secret(effect.secret):
                amount = vitals.roll_amount(draft, formula, character)
                vitals.move_gauge(draft, character, gauge, amount, gain=gain, cause=effect.name)


def count_down(draft: Draft, character: str) -> None:
    """Let the character's effects act and run down, as its turn ends."""
    turno = draft.require_live().turno_key
    for effect in draft.sheet(character).effects:
        if effect.counted_in != turno:
            _take_toll(draft, character, effect)
    effects = draft.get(Character, character).state.effects
    later = [effect.after_turn(turno) for effect in effects]
    draft.edit_state(character, effects=tuple(effect for effect in later if effect))
    for effect, left in zip(effects, later, strict=True):
        if left is None:
            with draft.keeping_secret(effect.secret):
                draft.report(What.EFFECT_EXPIRED, [character], effect.name)


def expire(draft: Draft, people: Iterable[str], span: Duration) -> None:
    giocata = draft.require_live()
    for character in people:
        for effect in draft.get(Character, character).state.effects:
            if effect.ends_with(span, giocata.id):
                _take_off(draft, character, effect, What.EFFECT_EXPIRED)


def expire_by_date(draft: Draft, people: Iterable[str]) -> None:
    today = draft.now.date()
    for character in draft.existing(Character, people):
        for effect in (each for each in character.state.effects if each.is_over_on(today)):
            _take_off(draft, character.id, effect, What.EFFECT_EXPIRED)
