"""Rolling, or asking the players to. A roll answers the waiting request that has the same setup."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from fato_desk.campaign.model import requests
from fato_desk.campaign.model.draft import Draft, require_someone
from fato_desk.campaign.model.events import (
    CheckRolled,
    GaugeMoved,
    MeleeRolled,
    Requested,
    RivalCheck,
    Roll,
    ShotRolled,
    What,
)
from fato_desk.campaign.model.quest_records import Prepared, PreparedOutcome
from fato_desk.campaign.model.records import Request
from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, Setup, ShotSetup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import consequences, costs, last_moves, prepared_tests, previews, throws, wounds
from fato_desk.campaign.rolls.throws import Faces, Side
from fato_desk.campaign.roster import vitals
from fato_desk.campaign.secrets import copy_numbers
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Role
from fato_desk.rules.characteristics import Task
from fato_desk.rules.check import Degree
from fato_desk.rules.gauges import Gauge, Health
from fato_desk.rules.melee import Move, Verdict, against_check, against_need, against_roll
from fato_desk.rules.refusal import Cause, Refusal, require_range


def _rollers(draft: Draft, people: Iterable[str], setup: Setup) -> list[str]:
    targets = require_someone(people)
    if len(targets) > 1 and (not isinstance(setup, CheckSetup) or setup.opposed_by):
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
    dice = tuple(throws.sizes(draft, targets[0], setup))
    for character in targets:
        last_moves.remember(draft, character, setup)
    ability = draft.find(Ability, setup.ability) if isinstance(setup, CheckSetup) else None
    requests.leave_waiting(draft, targets, setup)
    asked = tuple(map(draft.who, targets))
    actions = () if isinstance(setup, ShotSetup) else costs.action_names(draft, setup.actions)
    opponent, name = draft.opponent(setup.opponent), ability.name if ability else ""
    draft.tell(Requested(asked, setup, name, opponent, dice, actions, for_esito, secret=setup.secret))
    if not for_esito:
        copy_numbers.announce(draft, [*targets, *([opponent.id] if opponent else ())])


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
    own, opposing, *_rest = *throws.sizes(campaign, character, setup), 0
    return 0 if throws.held(setup, own) else own, opposing


def _sides(draft: Draft, character: str, setup: Setup, typed: Faces) -> list[Side] | None:
    """None while a PG's half of an opposed roll is still to come. A PNG's half is rolled here."""
    needed = throws.sizes(draft, character, setup)
    sides = throws.held(setup, needed[0])
    sides += throws.deal(draft, needed[len(sides) :], typed)
    if len(sides) == len(needed) or not needed[1] or draft.sheet(setup.opponent or "").is_png:
        return sides + throws.deal(draft, needed[len(sides) :], None)
    (own,) = sides
    holding = replace(setup, held_count=own) if isinstance(own, int) else replace(setup, held=own)
    if waiting := requests.awaited(draft, character, setup):
        draft.put(replace(waiting, setup=holding))
    else:
        requests.leave_waiting(draft, [character], holding)
    shown = f"{own} ✓" if isinstance(own, int) else ", ".join(map(str, own))
    draft.report(What.DICE_HELD, [character], shown)
    return None


def _follow_through(draft: Draft, character: str, setup: Setup, place: int) -> None:
    """The roll at that place among the entries deals its blow, and takes in all the gauges that it moved."""
    event = draft.entries[place].event
    assert isinstance(event, Roll)
    if stake := previews.stake_of(draft, character, setup):
        owed = wounds.land(draft, stake, secret=setup.secret) if lands(event) else ""
        event = replace(event, weapon=stake.weapon.key or None, blow=stake.blow)
        last_moves.remember(draft, character, setup)
        if stake.attacker:
            last_moves.count_attack(draft, stake.attacker.id)
    elif isinstance(event, CheckRolled) and event.damage:
        owed = wounds.suffer_hazard(draft, character, event.damage, secret=setup.secret)
    else:
        return
    later = draft.entries[place + 1 :]
    moves = tuple(replace(each.event, secret=False) for each in later if isinstance(each.event, GaugeMoved))
    draft.entries[place + 1 :] = [each for each in later if not isinstance(each.event, GaugeMoved)]
    draft.entries[place] = replace(draft.entries[place], event=replace(event, moves=moves, owed=owed))


def _roll(draft: Draft, people: Iterable[str], setup: Setup, typed: Faces) -> None:
    targets = _rollers(draft, people, setup)
    is_group = len(targets) > 1
    if is_group and isinstance(typed, Sequence):
        throws.deal(draft, [len(targets)], typed, Cause.GROUP_DICE_COUNT)
    results: dict[str, bool] = {}
    prepared = draft.find(Prepared, setup.prepared) if isinstance(setup, CheckSetup) else None
    answered = any(requests.awaited(draft, each, setup) for each in targets)
    for place, character in enumerate(targets):
        waiting, turno = _require_means(draft, character, setup)
        own = typed[place : place + 1] if is_group and isinstance(typed, Sequence) else typed
        if (sides := _sides(draft, character, setup, own)) is None:
            return
        first, is_typed = len(draft.entries), typed is not None
        if isinstance(setup, CheckSetup):
            passed = _roll_check(draft, character, setup, sides, is_typed, turno)
        elif isinstance(setup, MeleeSetup):
            passed = _roll_melee(draft, character, setup, sides, is_typed)
        else:
            passed = _roll_shot(draft, character, setup, throws.die_of(sides[0]), is_typed)
        _follow_through(draft, character, setup, first)
        results[character] = passed
        if prepared and isinstance(event := draft.entries[first].event, CheckRolled):
            consequences.bestow(draft, [character], prepared.of_die(event.outcome.degree))
            prepared_tests.count_die(draft, prepared, character, passed=passed)
        if waiting:
            requests.stop_waiting(draft, waiting, character, passed=passed)
    if prepared and not prepared_tests.still_to_roll(draft, prepared):
        prepared_tests.decide(draft, prepared, secret=setup.secret)
    # A request keeps its own tally, which it tells when its last die arrives.
    if not answered:
        requests.tally(draft, setup, results, headline=True)


def roll_on_score(draft: Draft, score: int, setup: CheckSetup, typed: Faces = None) -> None:
    require_range("score", score, (draft.house.lowest_score, draft.house.highest_score))
    costs.require_valid(draft, setup)
    check = previews.check_on_score(draft, score, setup)
    die = throws.die_of(throws.deal(draft, [1], typed)[0])
    event = CheckRolled(None, setup.characteristic, check, check.judge(die), typed is not None, setup.task)
    draft.tell(replace(event, purpose=setup.purpose, secret=setup.secret))


def outcome_of(campaign: Campaign, prepared: str | None, degree: Degree) -> PreparedOutcome:
    return found.of_die(degree) if (found := campaign.find(Prepared, prepared)) else PreparedOutcome()


def _roll_check(
    draft: Draft, character: str, setup: CheckSetup, sides: Sequence[Side], typed: bool, turno: int | None
) -> bool:
    check, rival = previews.check_for(draft, character, setup), None
    outcome = check.judge(throws.die_of(sides[0]))
    if (opposing := previews.opposing_check(draft, setup)) and setup.opponent and setup.opposed_by:
        theirs = opposing.judge(throws.die_of(sides[1]))
        rival = RivalCheck(
            draft.who(setup.opponent), setup.opposed_by, opposing, theirs, against_check(outcome, theirs)
        )
    ability, prepared_outcome = (
        draft.find(Ability, setup.ability),
        outcome_of(draft, setup.prepared, outcome.degree),
    )
    draft.tell(
        CheckRolled(
            draft.who(character),
            setup.characteristic,
            check,
            outcome,
            typed,
            setup.task,
            ability.name if ability else "",
            ability.texts.get(outcome.degree, "") if ability else "",
            draft.opponent(setup.opponent),
            costs.action_names(draft, setup.actions),
            prepared_outcome.text,
            prepared_outcome.damage,
            prepared=setup.prepared,
            rival=rival,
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


def _roll_melee(draft: Draft, character: str, setup: MeleeSetup, sides: Sequence[Side], typed: bool) -> bool:
    pool, other_pool = previews.pool_for(draft, character, setup), previews.opposing_pool(draft, setup)
    throw = throws.throw(draft.who(character), pool, sides[0], costs.action_names(draft, setup.actions))
    opponent, opposing = draft.opponent(setup.opponent), None
    if other_pool and opponent:
        opposing = throws.throw(
            opponent, other_pool, sides[1], costs.action_names(draft, setup.opposing_actions)
        )
        verdict = against_roll(throw.successes, opposing.successes)
    else:
        verdict = against_need(throw.successes, setup.need or 0)
    draft.tell(MeleeRolled(setup.move, throw, verdict, typed, opponent, setup.need, opposing))
    costs.pay_for_actions(draft, character, setup.move, setup.actions)
    if opposing:
        costs.pay_for_actions(draft, opposing.who.id, setup.move.answer, setup.opposing_actions)
    return verdict is Verdict.WIN


def _roll_shot(draft: Draft, character: str, setup: ShotSetup, die: int, typed: bool) -> bool:
    shot = previews.shot_for(draft, character, setup)
    hit = shot.hits(die)
    draft.tell(ShotRolled(draft.who(character), shot, die, hit, typed, draft.opponent(setup.opponent)))
    vitals.pay(draft, character, Gauge.MOBILITA, setup.cost_pm)
    return hit


def succeeded(event: Roll) -> bool:
    if isinstance(event, CheckRolled):
        return event.rival.verdict is Verdict.WIN if event.rival else event.outcome.degree.succeeds
    return event.verdict is Verdict.WIN if isinstance(event, MeleeRolled) else event.hit


def lands(event: Roll) -> bool:
    """Whether it was a hit or a failed defence. A tie is for the Fato to rule."""
    if isinstance(event, MeleeRolled):
        return event.verdict is (Verdict.WIN if event.move is Move.ATTACK else Verdict.LOSS)
    if isinstance(event, ShotRolled):
        return event.hit
    return (
        event.task is Task.DODGING
        and not (event.rival or event.prepared)
        and not event.outcome.degree.succeeds
    )
