"""Correcting a roll: judged again as it should have been, with its blow moved and nothing paid twice."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.quest_records import Prepared
from fato_desk.campaign.model.records import Disclosure, OwedBlow, Request, new_id
from fato_desk.campaign.model.setups import CheckSetup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import consequences, last_moves, prepared_tests, rolling, throws, wounds
from fato_desk.campaign.rolls.previews import Stake
from fato_desk.campaign.roster import gauge_corrections, vitals
from fato_desk.campaign.roster.gauge_corrections import GaugeEntry, History
from fato_desk.rules import blows
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Task
from fato_desk.rules.dice import parse_faces, parse_pools
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.items import Location
from fato_desk.rules.melee import NEED_BOUNDS, Move, against_check, against_need, against_roll
from fato_desk.rules.ranged import COVER_BOUNDS
from fato_desk.rules.refusal import Cause, Refusal, require_range


class Amendment(NamedTuple):
    """All that can be put right. `as_entered` gives it as it stands."""

    dice: str
    figure: int | None  # the CD, the successes needed, or a shot's cover
    opponent: str | None
    weapon: str | None
    location: Location
    damage: str = ""  # before protection. Left empty, the weapon's stands


def _typed(throw: e.Throw) -> str:
    return " ".join(map(str, throw.faces)) if throw.counted is None else f"{throw.counted}s"


def as_entered(roll: e.Roll) -> Amendment:
    figure: int | None
    if isinstance(roll, e.MeleeRolled):
        dice, figure = " / ".join(_typed(each) for each in (roll.throw, roll.opposing) if each), roll.need
    elif isinstance(roll, e.CheckRolled):
        dice, figure = " ".join(str(each.outcome.die) for each in (roll, roll.rival) if each), roll.check.cd
    else:
        dice, figure = str(roll.die), roll.shot.cover
    location = roll.blow.location if roll.blow else Location.TORSO
    return Amendment(dice, figure, roll.opponent.id if roll.opponent else None, roll.weapon, location)


def roller_of(roll: e.Roll) -> e.Who | None:
    return roll.throw.who if isinstance(roll, e.MeleeRolled) else roll.who


def may_change_opponent(roll: e.Roll) -> bool:
    """Not one who rolled dice of its own."""
    return roll.blow is not None and not (isinstance(roll, e.MeleeRolled) and roll.opposing)


def stake_of(campaign: Campaign, roll: e.Roll, now: Amendment) -> Stake:
    roller, ranged = roller_of(roll), isinstance(roll, e.ShotRolled)
    own, other = (
        campaign.find(Character, roller.id if roller else None),
        campaign.find(Character, now.opponent),
    )
    attacks = ranged or (isinstance(roll, e.MeleeRolled) and roll.move is Move.ATTACK)
    attacker, target = (own, other) if attacks else (other, own)
    weapon = blows.wielded(attacker, now.weapon, ranged=ranged)
    is_as_it_was = now.weapon == roll.weapon and (attacks or now.opponent == as_entered(roll).opponent)
    # The weapon may have been dropped or changed since.
    blow = (
        replace(roll.blow, location=now.location)
        if roll.blow and is_as_it_was
        else weapon.aimed_at(now.location)
    )
    return Stake(attacker, target, weapon, blow)


def _melee_again(draft: Draft, roll: e.MeleeRolled, now: Amendment) -> e.Roll:
    thrown, parts = [each for each in (roll.throw, roll.opposing) if each], now.dice.split("/")
    needed = [each.pool.rolled for each in thrown]
    if len(parts) == len(thrown) == 2:
        sides = [
            throws.deal(draft, [size], parse_pools(text, [size]))[0]
            for text, size in zip(parts, needed, strict=True)
        ]
    else:
        sides = throws.deal(draft, needed, parse_pools(now.dice, needed) if any(needed) else ())
    if len(sides) < len(thrown):
        raise Refusal(Cause.DICE_COUNT, needed=sum(needed), given=needed[0])
    own, *other = (
        throws.throw(each.who, each.pool, side, each.actions)
        for each, side in zip(thrown, sides, strict=True)
    )
    if other:
        return replace(
            roll, throw=own, opposing=other[0], verdict=against_roll(own.successes, other[0].successes)
        )
    require_range("need", need := now.figure or 0, NEED_BOUNDS)
    return replace(roll, throw=own, need=need, verdict=against_need(own.successes, need))


def _check_again(draft: Draft, roll: e.CheckRolled, now: Amendment) -> e.Roll:
    require_range("cd", cd := now.figure or 0, (-draft.house.cd_typed, draft.house.cd_typed))
    dice, check, rival = parse_faces(now.dice), replace(roll.check, cd=cd), roll.rival
    throws.deal(draft, [2 if rival else 1], dice)
    outcome = check.judge(dice[0])
    if rival:
        theirs = rival.check.judge(dice[1])
        rival = replace(rival, outcome=theirs, verdict=against_check(outcome, theirs))
    owner = draft.find(Character, roll.who.id if roll.who else None)
    used = (each for each in (draft.sheet_of(owner).abilities if owner else ()) if each.name == roll.ability)
    text = next((each.texts.get(outcome.degree, "") for each in used), "")
    prepared_outcome = rolling.outcome_of(draft, roll.prepared, outcome.degree)
    return replace(
        roll,
        check=check,
        outcome=outcome,
        rival=rival,
        text=text,
        story=prepared_outcome.text,
        damage=prepared_outcome.damage,
    )


def _judged_again(draft: Draft, roll: e.Roll, now: Amendment) -> e.Roll:
    if may_change_opponent(roll):
        roll = replace(roll, opponent=draft.opponent(now.opponent))
    if isinstance(roll, e.MeleeRolled):
        return _melee_again(draft, roll, now)
    if isinstance(roll, e.CheckRolled):
        return _check_again(draft, roll, now)
    require_range("cover", cover := now.figure or 0, COVER_BOUNDS)
    die, shot = (
        throws.die_of(throws.deal(draft, [1], parse_faces(now.dice))[0]),
        replace(roll.shot, cover=cover),
    )
    return replace(roll, shot=shot, die=die, hit=shot.hits(die))


def _settlement(history: History, people: Sequence[str], owed: str) -> e.Entry | None:
    """The entry that dealt what a roll left owed, as last corrected."""
    entries = [each for character in people for each in history(character)] if owed else []
    dealt = (
        each
        for each in entries
        if isinstance(each.event, e.GaugeMoved) and each.event.struck and each.event.struck.owed == owed
    )
    if (first := next(dealt, None)) is None or not first.corrected:
        return first
    fixes = (each for each in entries if isinstance(each.event, e.Corrected) and each.event.entry == first.id)
    return next((each for each in fixes if not each.corrected), None)


def _move_blow(draft: Draft, history: History, was: e.Roll, roll: e.Roll, now: Amendment) -> e.Roll:
    """`roll` has been judged again, and still holds the old blow."""
    old, stake = e.wound_of(was), stake_of(draft, was, now)
    struck: e.Struck | str = ""
    victim = draft.who(stake.target.id) if stake.target else None
    if was.blow and rolling.lands(roll):
        is_same = (
            old
            and old.struck
            and (old.struck.blow.weapon, old.struck.blow.formula) == (stake.blow.weapon, stake.blow.formula)
        )
        rolled = old.struck.rolled if is_same and old and old.struck else None
        if now.damage.strip():
            rolled = vitals.roll_amount(draft, now.damage, stake.attacker.id if stake.attacker else None)
        struck = wounds.strike_or_owe(draft, stake, secret=roll.secret, rolled=rolled)
    elif isinstance(roll, e.CheckRolled) and roll.damage and roll.who:
        victim = roll.who
        if old and old.struck and old.struck.blow.formula == roll.damage:
            struck = old.struck
        else:
            struck = wounds.hazard_or_owe(draft, victim.id, roll.damage, secret=roll.secret)

    def deal(who: e.Who, amount: int) -> e.Shift:
        place = GaugeEntry(roll.origin or 0, Gauge.VITALITA, False, who, 0)
        return gauge_corrections.replay(draft, history, place, who.id, amount)

    moves, victim = [], victim if isinstance(struck, e.Struck) else None
    if victim and isinstance(struck, e.Struck):
        amount = wounds.damage_after(struck)
        moves.append(e.GaugeMoved(deal(victim, amount.total), amount, False, struck))
    spared = old.shift.who if old and draft.find(Character, old.shift.who.id) else None
    taken_back = (deal(spared, 0),) if spared and not (victim and victim.id == spared.id) else ()
    owed = struck if isinstance(struck, str) else ""
    return replace(
        roll,
        moves=tuple(moves),
        taken_back=taken_back,
        owed=owed,
        weapon=now.weapon,
        blow=was.blow and stake.blow,
    )


def _tally_again(
    draft: Draft, entry: e.Entry, later: Sequence[e.Entry], roll: e.CheckRolled, who: e.Who
) -> None:
    prepared = draft.find(Prepared, roll.prepared)
    passed = roll.outcome.degree.succeeds
    for request in draft.all(Request):
        is_its = isinstance(request.setup, CheckSetup) and request.setup.characteristic is roll.characteristic
        if is_its and who.id in request.results and request.giocata == entry.giocata:
            draft.put(replace(request, results=request.results | {who.id: passed}))
            return
    for each in later:
        tally = each.event
        if (
            isinstance(tally, e.CheckRolled)
            and not tally.origin
            and tally.who
            and tally.who.id == who.id
            and each.id > (roll.origin or 0)
        ):
            return  # any tally from here on is of that later roll
        if (
            isinstance(tally, e.GroupTallied)
            and not each.corrected
            and tally.characteristic is roll.characteristic
        ):
            good, bad = (
                tuple(one for one in side if one.id != who.id) for side in (tally.passed, tally.failed)
            )
            if len(good + bad) < len(tally.passed + tally.failed):
                good, bad = ((*good, who), bad) if passed else (good, (*bad, who))
                story = prepared.of_group(passed=len(good) >= tally.needed).text if prepared else ""
                draft.tell(replace(tally, passed=good, failed=bad, replaces=each.id, story=story))
                return


def _withdraw_blow(draft: Draft, history: History, owed: str) -> None:
    """Whether it is still owed or has been dealt."""
    if waiting := draft.find(OwedBlow, owed):
        draft.remove(waiting)
    elif settled := _settlement(history, draft.at_table(), owed):
        told = list(draft.entries)  # which the journal does not have yet

        def with_those_told(character: str) -> list[e.Entry]:
            own = (each for each in told if any(who.id == character for who in e.people_in(each.event)))
            return [*history(character), *own]

        gauge_corrections.correct(draft, with_those_told, settled, None)


def _follow_prepared(draft: Draft, history: History, was: e.Roll, roll: e.Roll) -> None:
    """The consequences of its die, and of the group's verdict, become those of the new die."""
    if not (isinstance(was, e.CheckRolled) and isinstance(roll, e.CheckRolled) and roll.who):
        return
    if not (prepared := draft.find(Prepared, roll.prepared)) or not draft.find(Character, roll.who.id):
        return
    old, new = (replace(prepared.of_die(each.outcome.degree), text="", damage="") for each in (was, roll))
    if old != new:
        consequences.take_back(draft, [roll.who.id], old)
        consequences.bestow(draft, [roll.who.id], new)
    if (attempt := prepared_tests.attempt_of(draft, prepared.id)) and roll.who.id in attempt.results:
        attempt = draft.put(
            replace(attempt, results=attempt.results | {roll.who.id: rolling.succeeded(roll)})
        )
        if attempt.verdict not in (None, verdict := sum(attempt.results.values()) >= attempt.needed):
            for character in attempt.borne_by:
                _withdraw_blow(draft, history, prepared_tests.wound_key(attempt, character))
            consequences.take_back(draft, attempt.borne_by, prepared.of_group(passed=not verdict))
            attempt = replace(attempt, key=new_id(), verdict=verdict)
            prepared_tests.suffer_verdict(draft, prepared, attempt, secret=roll.secret)


def _after_a_changed_verdict(draft: Draft, history: History, entry: e.Entry, roll: e.Roll) -> None:
    if not isinstance(roll, e.CheckRolled) or not roll.who or not draft.find(Character, roll.who.id):
        return
    later = [each for each in history(roll.who.id) if each.id > (roll.origin or 0)]
    _tally_again(draft, entry, later, roll, roll.who)
    if roll.task is Task.STAYING_UP and (sheet := draft.sheet(roll.who.id)).level(Gauge.VITALITA) <= 0:
        passed, times = roll.outcome.degree.succeeds, sheet.character.state.stayed_up
        draft.edit_state(sheet.id, collapsed=not passed, stayed_up=max(0, times + (1 if passed else -1)))


def correct(draft: Draft, history: History, entry: e.Entry, now: Amendment) -> None:
    was = entry.event
    if not isinstance(was, e.Roll) or not gauge_corrections.is_correctable(entry):
        raise Refusal(Cause.NOT_CORRECTABLE)
    if entry.giocata != draft.place[0]:
        raise Refusal(Cause.ROLL_OF_ANOTHER_GIOCATA)
    if now == as_entered(was):
        return
    secret = was.secret and not draft.find(Disclosure, str(entry.id))
    roll = replace(
        _judged_again(draft, was, now), replaces=entry.id, origin=was.origin or entry.id, secret=secret
    )
    is_flipped = (rolling.succeeded(roll), rolling.lands(roll)) != (
        rolling.succeeded(was),
        rolling.lands(was),
    )
    is_as_costly = getattr(roll, "damage", "") == getattr(was, "damage", "")
    withdrawn = ""
    if was.owed and not is_flipped and is_as_costly and now[2:] == as_entered(was)[2:]:
        roll = replace(roll, moves=(), taken_back=())  # the same blow is owed, or has been dealt since
    else:
        withdrawn = was.owed
        roll = _move_blow(draft, history, was, roll, now)
    draft.tell(roll)
    if (
        was.blow
        and (roller := roller_of(was))
        and roller.id in draft.at_table()
        and now[2:4] != as_entered(was)[2:4]
    ):
        remembered, attacks = (
            draft.last_moves(roller.id),
            isinstance(was, e.MeleeRolled) and was.move is Move.ATTACK,
        )
        last = (
            remembered.shot
            if isinstance(was, e.ShotRolled)
            else remembered.attack
            if attacks
            else remembered.defence
        )
        last_moves.follow_correction(
            draft, roller.id, last, as_entered(was).opponent, now.opponent, now.weapon
        )
    with draft.keeping_secret(secret):
        _withdraw_blow(draft, history, withdrawn)
        if is_flipped:
            _after_a_changed_verdict(draft, history, entry, roll)
        _follow_prepared(draft, history, was, roll)
        draft.headline = 0
