"""Rolling, or asking the players to. A roll answers the waiting request that has the same setup."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.campaign import costs, numbering, previews, requests, vitals
from fato_desk.campaign.draft import Draft, require_someone
from fato_desk.campaign.events import (
    CheckRolled,
    Event,
    MeleeRolled,
    Requested,
    Roll,
    ShotRolled,
    Throw,
    What,
    Who,
)
from fato_desk.campaign.records import Prepared, Request
from fato_desk.campaign.setups import CheckSetup, MeleeSetup, Setup, ShotSetup
from fato_desk.campaign.state import Campaign
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Role
from fato_desk.rules.characteristics import Task
from fato_desk.rules.dice import D10, require_d10
from fato_desk.rules.gauges import Gauge, Health
from fato_desk.rules.melee import Move, Pool, Verdict, against_need, against_roll
from fato_desk.rules.refusal import Cause, Refusal, require_range

Faces = Sequence[int] | None  # what a player rolled; none to roll here


class Blow(NamedTuple):
    """Damage that a roll calls for."""

    attacker: Who | None
    target: Who | None


def _dice(draft: Draft, count: int, typed: Faces, cause: Cause = Cause.DICE_COUNT) -> tuple[int, ...]:
    if typed is None:
        return tuple(draft.roller(len(D10)) for _ in range(count))
    if len(typed) != count:
        raise Refusal(cause, needed=count, given=len(typed))
    return tuple(typed)


def _rollers(draft: Draft, people: Iterable[str], setup: Setup) -> list[str]:
    targets = require_someone(people)
    if len(targets) > 1 and not isinstance(setup, CheckSetup):
        raise Refusal(Cause.ONE_AT_A_TIME)
    costs.require_valid(draft, setup)
    return targets


def _require_means(draft: Draft, character: str, setup: Setup) -> tuple[Request | None, int | None]:
    """Returns the request that the roll answers, and the turno that it counts in: the request's."""
    waiting = requests.awaited(draft, character, setup)
    draft.allowed = set(waiting.overruled if waiting else ())
    turno = waiting.turno if waiting else draft.place[1]
    costs.require_means(draft, character, setup, turno)
    return waiting, turno


def objections(campaign: Campaign, people: Iterable[str], setup: Setup) -> list[Refusal]:
    """What rolling this would be refused for, so that it can be said beforehand."""
    draft = Draft(campaign)
    try:
        for character in people:
            _require_means(draft, character, setup)
    except Refusal as refusal:
        return [refusal]
    return draft.breaches


def request(draft: Draft, people: Iterable[str], setup: Setup, *, for_esito: bool = False) -> None:
    """A secret one is whispered, and so is for one PG and never for the Esito."""
    targets = _rollers(draft, people, setup)
    if setup.secret and (for_esito or [draft.who(each).role for each in targets] != [Role.PG]):
        raise Refusal(Cause.SECRET_GROUP)
    for character in targets:
        costs.require_means(draft, character, setup, draft.place[1])
    if all(draft.who(each).hidden for each in targets):
        raise Refusal(Cause.HIDDEN, name=draft.who(targets[0]).name)
    dice: tuple[int, ...] = (1,)
    if isinstance(setup, MeleeSetup):
        pools = (previews.pool_for(draft, targets[0], setup), previews.opposing_pool(draft, setup))
        dice = tuple(pool.rolled for pool in pools if pool)
    ability = draft.find(Ability, setup.ability) if isinstance(setup, CheckSetup) else None
    requests.leave_waiting(draft, targets, setup)
    asked = tuple(map(draft.who, targets))
    actions = () if isinstance(setup, ShotSetup) else costs.action_names(draft, setup.actions)
    opponent, name = draft.opponent(setup.opponent), ability.name if ability else ""
    draft.tell(Requested(asked, setup, name, opponent, dice, actions, for_esito, secret=setup.secret))
    if not for_esito:
        numbering.announce(draft, [*targets, *([opponent.id] if opponent else ())])


def roll(
    draft: Draft, people: Iterable[str], setup: Setup, typed: Faces = None, chat_lines: tuple[str, ...] = ()
) -> None:
    """`chat_lines` are the keys of those that the dice were pasted from."""
    first = len(draft.entries)
    with draft.keeping_secret(setup.secret):
        _roll(draft, people, setup, typed)
    for place, entry in enumerate(draft.entries[first:], first):
        if isinstance(entry.event, Roll):
            event = replace(entry.event, purpose=setup.purpose, chat_lines=chat_lines)
            draft.entries[place] = replace(entry, event=event)


def dice_needed(campaign: Campaign, character: str, setup: Setup) -> tuple[int, int]:
    """From whoever rolls, and from the opponent in an opposed roll."""
    if not isinstance(setup, MeleeSetup):
        return 1, 0
    pool, opposing = previews.pool_for(campaign, character, setup), previews.opposing_pool(campaign, setup)
    return 0 if setup.held else pool.rolled, opposing.rolled if opposing else 0


def _roll(draft: Draft, people: Iterable[str], setup: Setup, typed: Faces) -> None:
    targets = _rollers(draft, people, setup)
    if len(targets) > 1 and typed is not None:
        _dice(draft, len(targets), typed, Cause.GROUP_DICE_COUNT)
    results: dict[str, bool] = {}
    answered = any(requests.awaited(draft, each, setup) for each in targets)
    for place, character in enumerate(targets):
        waiting, turno = _require_means(draft, character, setup)
        own = typed if typed is None or len(targets) == 1 else typed[place : place + 1]
        if isinstance(setup, CheckSetup):
            passed = _roll_check(draft, character, setup, own, turno)
        elif isinstance(setup, MeleeSetup) and _hold_dice(draft, character, setup, own):
            return
        elif isinstance(setup, MeleeSetup):
            passed = _roll_melee(draft, character, setup, own)
        else:
            passed = _roll_shot(draft, character, setup, own)
        results[character] = passed
        if waiting:
            requests.stop_waiting(draft, waiting, character, passed=passed)
    # A request keeps its own tally, which it tells when its last die arrives.
    if not answered:
        requests.tally(draft, setup, results, headline=True)


def roll_on_score(draft: Draft, score: int, setup: CheckSetup, typed: Faces = None) -> None:
    require_range("score", score, (draft.house.lowest_score, draft.house.highest_score))
    costs.require_valid(draft, setup)
    check = previews.check_on_score(draft, score, setup)
    (die,) = _dice(draft, 1, typed)
    event = CheckRolled(None, setup.characteristic, check, check.judge(die), typed is not None, setup.task)
    draft.tell(replace(event, purpose=setup.purpose, secret=setup.secret))


def _consequences(draft: Draft, setup: CheckSetup, *, passed: bool) -> tuple[str, str]:
    if (prepared := draft.find(Prepared, setup.prepared)) is None:
        return "", ""
    return (prepared.on_success, "") if passed else (prepared.on_failure, prepared.damage)


def _roll_check(draft: Draft, character: str, setup: CheckSetup, typed: Faces, turno: int | None) -> bool:
    check = previews.check_for(draft, character, setup)
    (die,) = _dice(draft, 1, typed)
    outcome = check.judge(die)
    ability = draft.find(Ability, setup.ability)
    draft.tell(
        CheckRolled(
            draft.who(character),
            setup.characteristic,
            check,
            outcome,
            typed is not None,
            setup.task,
            ability.name if ability else "",
            ability.texts.get(outcome.degree, "") if ability else "",
            draft.opponent(setup.opponent),
            costs.action_names(draft, setup.actions),
            *_consequences(draft, setup, passed=outcome.degree.succeeds),
        )
    )
    if setup.task is Task.DODGING:
        costs.pay_for_actions(draft, character, Move.DODGE, setup.actions)
    if ability:
        costs.pay_for_ability(draft, character, ability, turno)
    sheet = draft.sheet(character)
    if setup.task is Task.STAYING_UP and sheet.health is Health.DEBILITATO:
        if outcome.degree.succeeds:
            draft.edit_state(character, stayed_up=sheet.character.state.stayed_up + 1)
        else:
            draft.edit_state(character, collapsed=True)
            draft.report(What.COLLAPSED, [character])
    return outcome.degree.succeeds


def _throw(draft: Draft, character: str, pool: Pool, faces: tuple[int, ...], actions: Sequence[str]) -> Throw:
    return Throw(draft.who(character), pool, faces, pool.count(faces), costs.action_names(draft, actions))


def _hold_dice(draft: Draft, character: str, setup: MeleeSetup, typed: Faces) -> bool:
    """In an opposed roll, the roller's dice alone are kept until the opponent's arrive."""
    pool, other_pool = previews.pool_for(draft, character, setup), previews.opposing_pool(draft, setup)
    if setup.held or not typed or len(typed) != pool.rolled or not other_pool or not other_pool.rolled:
        return False
    for face in typed:
        require_d10(face)
    holding = replace(setup, held=tuple(typed))
    if waiting := requests.awaited(draft, character, setup):
        draft.put(replace(waiting, setup=holding))
    else:
        requests.leave_waiting(draft, [character], holding)
    draft.report(What.DICE_HELD, [character], ", ".join(map(str, typed)))
    return True


def _roll_melee(draft: Draft, character: str, setup: MeleeSetup, typed: Faces) -> bool:
    pool, other_pool = previews.pool_for(draft, character, setup), previews.opposing_pool(draft, setup)
    held = setup.held if len(setup.held) == pool.rolled else ()
    faces = held + _dice(draft, pool.rolled + (other_pool.rolled if other_pool else 0) - len(held), typed)
    throw = _throw(draft, character, pool, faces[: pool.rolled], setup.actions)
    opposing = None
    if other_pool and setup.opponent:
        opposing = _throw(draft, setup.opponent, other_pool, faces[pool.rolled :], setup.opposing_actions)
        verdict = against_roll(throw.successes, opposing.successes)
    else:
        verdict = against_need(throw.successes, setup.need or 0)
    opponent = draft.opponent(setup.opponent)
    draft.tell(MeleeRolled(setup.move, throw, verdict, typed is not None, opponent, setup.need, opposing))
    costs.pay_for_actions(draft, character, setup.move, setup.actions)
    if opposing:
        costs.pay_for_actions(draft, opposing.who.id, setup.move.answer, setup.opposing_actions)
    return verdict is Verdict.WIN


def _roll_shot(draft: Draft, character: str, setup: ShotSetup, typed: Faces) -> bool:
    shot = previews.shot_for(draft, character, setup)
    (die,) = _dice(draft, 1, typed)
    hit = shot.hits(die)
    draft.tell(
        ShotRolled(draft.who(character), shot, die, hit, typed is not None, draft.opponent(setup.opponent))
    )
    vitals.pay(draft, character, Gauge.MOBILITA, setup.cost_pm)
    return hit


def succeeded(event: Roll) -> bool:
    if isinstance(event, CheckRolled):
        return event.outcome.degree.succeeds
    return event.verdict is Verdict.WIN if isinstance(event, MeleeRolled) else event.hit


def blow_after(event: Event) -> Blow | None:
    """Who strikes whom, if this roll was a hit or a failed defence."""
    match event:
        case MeleeRolled(Move.ATTACK, throw, Verdict.WIN):
            return Blow(throw.who, event.opponent)
        case MeleeRolled(Move.PARRY, throw, Verdict.LOSS):
            return Blow(event.opponent, throw.who)
        case ShotRolled(hit=True):
            return Blow(event.who, event.opponent)
        case CheckRolled(task=Task.DODGING) if event.who and not event.outcome.degree.succeeds:
            return Blow(event.opponent, event.who)
    return None
