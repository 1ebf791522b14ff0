"""Whose turn it is. The giocata remembers who has acted, not a position, so reordering skips nobody."""

from collections.abc import Iterable

from fato_desk.campaign.model.draft import Draft, require_someone, without
from fato_desk.campaign.model.events import Roll, What
from fato_desk.campaign.model.requests import leave_waiting
from fato_desk.campaign.model.setups import STAYING_UP
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.roster.effects import count_down, expire_by_date
from fato_desk.campaign.roster.vitals import require_able
from fato_desk.rules.gauges import Health
from fato_desk.rules.melee import Move
from fato_desk.rules.refusal import Cause, Refusal


def _finish_turn(draft: Draft, character: str) -> None:
    giocata = draft.require_live()
    if character not in giocata.acted:
        draft.edit_live(acted=(*giocata.acted, character))
        if character not in giocata.absent:
            count_down(draft, character)


def hand_on(draft: Draft, queue: Iterable[str], *, headline: bool = False) -> bool:
    """Give the turn to the first in the queue who can act, passing over the others."""
    for character in queue:
        if draft.can_play(character):
            draft.edit_live(current=character)
            draft.report(What.TURN_GIVEN, [character], headline=headline)
            return True
        if not draft.absence(character):  # one who comes back in time still has a turn
            draft.report(What.PASSED_OVER, [character])
            _finish_turn(draft, character)
    draft.edit_live(current=None)
    return False


def anyone_can_act(draft: Draft, people: Iterable[str]) -> bool:
    return any(map(draft.can_play, people))


def yet_to_act(campaign: Campaign) -> list[str]:
    """Return those who can act and have not, in the order that they will. Whoever has the turn is last."""
    return [each for each in campaign.require_live().still_to_act if campaign.can_play(each)]


def up_next(campaign: Campaign) -> str | None:
    """Return to whom `next_turn` would pass the turn, or None if it would begin a new turno."""
    giocata = campaign.require_live()
    return next(filter(campaign.can_play, without(giocata.still_to_act, giocata.current or "")), None)


def open_turno(draft: Draft, *, headline: bool = False) -> None:
    giocata = draft.require_live()
    draft.report(What.TURNO_BEGAN, name=str(giocata.turno), headline=headline)
    expire_by_date(draft, giocata.seats)
    for character in giocata.seats:
        if draft.sheet(character).health is Health.DEBILITATO and character not in giocata.absent:
            leave_waiting(draft, [character], STAYING_UP)
            draft.report(What.MUST_STAY_UP, [character])
    if anyone_can_act(draft, giocata.seats):
        hand_on(draft, giocata.seats)


def end_turno(draft: Draft) -> None:
    giocata = draft.require_live()
    for character in giocata.seats:
        _finish_turn(draft, character)
    draft.edit_live(turno=giocata.turno + 1, acted=(), current=None)
    open_turno(draft, headline=True)


def next_turn(draft: Draft) -> None:
    giocata = draft.require_live()
    if not anyone_can_act(draft, giocata.seats):
        raise Refusal(Cause.NOBODY_CAN_ACT)
    if giocata.current:
        _finish_turn(draft, giocata.current)
    if not hand_on(draft, draft.require_live().still_to_act, headline=True):
        end_turno(draft)


def _seated(draft: Draft, people: Iterable[str]) -> list[str]:
    seats = draft.require_live().seats
    return require_someone(each for each in people if each in seats)


def give_turn(draft: Draft, people: Iterable[str]) -> None:
    """Give someone the turn. Whoever had it has not lost it, and is still to act."""
    character, *others = _seated(draft, people)
    if others:
        raise Refusal(Cause.ONE_AT_A_TIME)
    giocata = draft.require_live()
    if character != giocata.current:
        if character in giocata.absent:
            raise Refusal(Cause.ABSENT, name=draft.who(character).name)
        require_able(draft, character)
        draft.edit_live(current=character, acted=without(giocata.acted, character))
        draft.report(What.TURN_GIVEN, [character])


def toggle_acted(draft: Draft, people: Iterable[str]) -> None:
    """Mark them as having acted or, if they all have, as still to act."""
    targets = _seated(draft, people)
    giocata = draft.require_live()
    if not (fresh := without(targets, *giocata.acted)):
        draft.edit_live(acted=without(giocata.acted, *targets))
        draft.report(What.NOT_ACTED, targets)
        return
    draft.report(What.ACTED, fresh)
    for character in fresh:
        _finish_turn(draft, character)
    if giocata.current in fresh:
        # The turno stays open even if all have acted: ending it is the Fato's call.
        hand_on(draft, draft.require_live().still_to_act)


def follow_attacks(draft: Draft) -> None:
    """Players post in any order, so whoever has just attacked out of turn takes the turn.

    Whoever had it is done if it has attacked too, and is otherwise still to act.
    """
    rolls = [each.event for each in draft.entries if isinstance(each.event, Roll) and each.event.move]
    for roll in rolls[-1:] if draft.live else ():
        giocata, attacker = draft.require_live(), roll.who if roll.move is Move.ATTACK else roll.opponent
        is_this_turnos = attacker and has_attacked(draft, attacker.id)  # not a blow left from the last one
        if attacker and is_this_turnos and attacker.id in without(yet_to_act(draft), giocata.current or ""):
            if giocata.current and has_attacked(draft, giocata.current):
                _finish_turn(draft, giocata.current)
            draft.edit_live(current=attacker.id)
            draft.report(What.TURN_GIVEN, [attacker.id])


def has_attacked(campaign: Campaign, character: str) -> bool:
    return campaign.last_moves(character).attacked_in == campaign.moment[1]
