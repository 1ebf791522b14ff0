"""Correcting a roll: it is judged again, what it did is exchanged for what it does, and nothing is repaid."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.quest_records import Prepared
from fato_desk.campaign.model.records import OwedBlow, Request, new_id
from fato_desk.campaign.model.setups import CheckSetup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import consequences, last_moves, prepared_tests, rulebook, wounds
from fato_desk.campaign.rolls.consequences import Consequence
from fato_desk.campaign.rolls.planned import AsEntered, BlowAtStake
from fato_desk.campaign.rolls.wounds import VitalitaChange
from fato_desk.campaign.roster import gauge_corrections, vitals
from fato_desk.campaign.roster.gauge_corrections import GaugeEntry, History
from fato_desk.campaign.secrets import untold
from fato_desk.rules.character import Character
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.items import Location
from fato_desk.rules.melee import Move
from fato_desk.rules.refusal import Cause, Refusal, require_range


def as_entered(roll: e.Roll) -> AsEntered:
    opponent = roll.opponent.id if roll.opponent else None
    location = roll.blow.location if roll.blow else Location.TORSO
    return AsEntered(*rulebook.kind_of(roll).dice_and_figure(roll), opponent, roll.weapon, location)


def may_change_opponent(roll: e.Roll) -> bool:
    """An opponent who rolled dice of its own cannot be changed."""
    return roll.blow is not None and as_entered(roll).figure is not None


def blow_at_stake(campaign: Campaign, roll: e.Roll, now: AsEntered) -> BlowAtStake:
    own, other = (campaign.find(Character, id) for id in (roll.who.id if roll.who else None, now.opponent))
    stake = rulebook.kind_of(roll).aim(own, roll.move or Move.DODGE, other, now.weapon, now.location)
    has_same_attacker = roll.move is Move.ATTACK or now.opponent == as_entered(roll).opponent
    if roll.blow and has_same_attacker and now.weapon == roll.weapon:  # it may have been dropped since
        return stake._replace(blow=replace(roll.blow, location=now.location))
    return stake


def _judged_again(draft: Draft, was: e.Roll, now: AsEntered) -> e.Roll:
    kind = rulebook.kind_of(was)
    if as_entered(was).figure is not None:
        require_range(kind.FIGURE, now.figure or 0, kind.bounds(draft)[kind.FIGURE])
    roll: e.Roll = kind.judged_again(draft, was, now.dice, now.figure or 0)
    if may_change_opponent(was):
        roll = replace(roll, opponent=draft.opponent(now.opponent))
    return replace(roll, weapon=now.weapon, blow=blow_at_stake(draft, was, now).blow) if was.blow else roll


def _does(campaign: Campaign, roll: e.Roll) -> tuple[VitalitaChange | None, list[Consequence]]:
    """Return the roll's wound, which is part of its own entry, and its other consequences."""
    found = rulebook.kind_of(roll).consequences(campaign, roll)
    wound = next((each for each in found if isinstance(each, VitalitaChange)), None)
    is_gone = any(not campaign.find(Character, who.id) for who in (roll.who, roll.opponent) if who)
    return wound, [] if is_gone else [each for each in found if each is not wound]


def _withdraw_blow(draft: Draft, history: History, owed: str) -> None:
    """Cancel a blow that has an entry of its own, whether it is still owed or has been dealt."""
    if not owed or draft.find(OwedBlow, owed):
        draft.discard(OwedBlow, owed)
        return
    entries = [each for character in draft.at_table() for each in history(character)]
    moves = ((each.id, each.event) for each in entries if isinstance(each.event, e.GaugeMoved))
    dealt = next((id for id, move in moves if move.struck and move.struck.owed == owed), None)
    for each in entries:
        is_its = each.id == dealt or (isinstance(each.event, e.Corrected) and each.event.entry == dealt)
        if is_its and not each.corrected:
            gauge_corrections.correct(draft, history, each, None)
            return


def _with_wound_moved(draft: Draft, history: History, was: e.Roll, roll: e.Roll, damage: str) -> e.Roll:
    """Deal the new wound, and take back the old, as if that had happened when the roll was first made."""

    def replay(who: e.Who, amount: int, *, gain: bool = False) -> e.Shift:
        place = GaugeEntry(roll.origin or 0, Gauge.VITALITA, gain, who, 0)
        return gauge_corrections.replay(draft, history, place, who.id, amount)

    old, (wound, _others) = e.wound_of(was), _does(draft, roll)
    spared = draft.opponent(old.shift.who.id) if old else None
    moves, owed, rolled = list[e.GaugeMoved](), "", None
    if wound and damage.strip():
        attacker = draft.opponent(wound.attacker)
        rolled = vitals.roll_amount(draft, damage, attacker.id if attacker else None)
    elif wound and old and old.struck and wound.has_dice_of(old):
        rolled = old.struck.rolled
    if wound and (struck := wound.work_out(draft, rolled)) and (victim := draft.opponent(wound.target)):
        amount = wounds.damage_after(struck)
        moves.append(
            e.GaugeMoved(replay(victim, amount.total, gain=wound.heals), amount, wound.heals, struck)
        )
        spared = None if spared == victim else spared
    elif wound:
        owed = wounds.last_owed(draft)
    return replace(roll, moves=tuple(moves), taken_back=(replay(spared, 0),) if spared else (), owed=owed)


def _replace_entry(draft: Draft, history: History, entry: e.Entry, roll: e.Roll, damage: str) -> e.Roll:
    was = entry.event
    assert isinstance(was, e.Roll)
    roll = replace(roll, replaces=entry.id, origin=e.first_version(entry), secret=draft.is_secret)
    if was.owed and not damage.strip() and _does(draft, was)[0] == _does(draft, roll)[0]:
        draft.tell(replace(roll, moves=(), taken_back=()))  # the same blow is owed, or has been dealt since
    else:
        draft.tell(_with_wound_moved(draft, history, was, roll, damage))
        _withdraw_blow(draft, history, was.owed)
    return roll


def _handed_out(history: History, character: str, when: datetime | None) -> list[e.ItemMoved]:
    """Return what the character was given, oldest first, but with what it got at that time last."""
    entries = sorted(history(character), key=lambda each: each.time == when)
    return [each.event for each in entries if isinstance(each.event, e.ItemMoved) and each.event.dice]


def _exchange(
    draft: Draft,
    history: History,
    old: Sequence[Consequence],
    new: Sequence[Consequence],
    when: datetime | None = None,
) -> None:
    """Take back the old consequences and apply the new, leaving alone those that are in both."""
    fresh = list(new)
    for each in reversed(old):
        if each in fresh:
            fresh.remove(each)
        elif isinstance(each, VitalitaChange):
            _withdraw_blow(draft, history, each.key)
        elif isinstance(each, consequences.GetsItems):
            each.take_back(draft, _handed_out(history, each.character, when))
        else:
            each.take_back(draft)
    consequences.apply_all(draft, fresh)


def _tally_again(draft: Draft, history: History, roll: e.CheckRolled, who: e.Who) -> None:
    for request in draft.requests_here():
        is_its = isinstance(request.setup, CheckSetup) and request.setup.characteristic is roll.characteristic
        if is_its and who.id in request.results:
            draft.edit(Request, request.id, results=request.results | {who.id: roll.verdict.wins})
            return
    for entry in (each for each in history(who.id) if each.id > (roll.origin or 0)):
        later = entry.event
        if isinstance(later, e.CheckRolled) and not later.origin and later.who and later.who.id == who.id:
            return  # any tally from here on is of that later roll
        if (
            isinstance(later, e.GroupTallied)
            and not entry.corrected
            and later.characteristic is roll.characteristic
        ):
            good, bad = (
                tuple(one for one in side if one.id != who.id) for side in (later.passed, later.failed)
            )
            good, bad = ((*good, who), bad) if roll.verdict.wins else (good, (*bad, who))
            prepared = draft.find(Prepared, roll.prepared)
            story = prepared.of_group(passed=len(good) >= later.needed).text if prepared else ""
            secret = untold.is_secret(draft, entry)
            draft.tell(replace(later, passed=good, failed=bad, replaces=entry.id, story=story, secret=secret))
            return


def _decide_again(draft: Draft, history: History, roll: e.CheckRolled, who: e.Who) -> None:
    prepared, attempt = draft.find(Prepared, roll.prepared), prepared_tests.attempt_of(draft, roll.prepared)
    if prepared and attempt and who.id in attempt.results:
        attempt = draft.put(replace(attempt, results=attempt.results | {who.id: roll.verdict.wins}))
        if attempt.verdict not in (None, verdict := sum(attempt.results.values()) >= attempt.needed):
            _exchange(draft, history, prepared_tests.consequences_of(prepared, attempt), ())
            prepared_tests.suffer_verdict(draft, prepared, replace(attempt, key=new_id(), verdict=verdict))


def correct(draft: Draft, stored: History, entry: e.Entry, now: AsEntered) -> None:
    def history(character: str) -> list[e.Entry]:
        """Add the entries that this step has told, which the journal does not have yet."""
        told = (each for each in draft.entries if any(who.id == character for who in e.people_in(each.event)))
        return [*stored(character), *told]

    was = entry.event
    if not isinstance(was, e.Roll) or not gauge_corrections.is_correctable(entry):
        raise Refusal(Cause.NOT_CORRECTABLE)
    if entry.giocata != draft.live_id:
        raise Refusal(Cause.ROLL_OF_ANOTHER_GIOCATA)
    if now == as_entered(was):
        return
    with untold.correcting(draft, entry):
        roll = _replace_entry(draft, history, entry, _judged_again(draft, was, now), now.damage)
        old, new = _does(draft, was)[1], _does(draft, roll)[1]
        for later, changed in rulebook.kind_of(roll).knock_on(stored, roll):
            assert isinstance(later.event, e.Roll)
            old += _does(draft, later.event)[1]
            with untold.correcting(draft, later):
                new += _does(draft, _replace_entry(draft, history, later, changed, ""))[1]
        _exchange(draft, history, old, new, entry.time)
        last_moves.follow_correction(draft, was, roll)
        if isinstance(roll, e.CheckRolled) and roll.verdict.wins != was.verdict.wins and roll.who:
            _tally_again(draft, history, roll, roll.who)
            _decide_again(draft, history, roll, roll.who)
    draft.headline = 0
