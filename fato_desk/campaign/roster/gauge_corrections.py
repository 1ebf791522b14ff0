"""Correct an old entry without undoing what came after it.

Adding the difference would be wrong whenever a limit or a rest came in between: 12 damage in place of 7
costs less than 5 if the healing that followed overflowed. So the character's entries are played again,
as they stood and as corrected, and the gauge moves by the difference between the two endings.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, get_args

from msgspec.structs import replace

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.roster.vitals import put_level, require_gauge, roll_amount
from fato_desk.campaign.secrets import untold
from fato_desk.rules.character import Character
from fato_desk.rules.dice import Rolled
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import Cause, Refusal

# A character's standing entries of the kinds below, oldest first.
History = Callable[[str], Sequence[e.Entry]]
REPLAYED = (e.GaugeMoved, e.GaugeSet, e.Corrected, e.GroupTallied, e.ItemMoved, *get_args(e.Roll))


class GaugeEntry(NamedTuple):
    """This is what an entry says once its latest correction is counted."""

    entry: int
    gauge: Gauge
    gain: bool
    who: e.Who
    amount: int  # 0 once cancelled


class _Move(NamedTuple):
    points: int  # signed; the level itself when `absolute`
    maximum: int
    absolute: bool = False


def is_correctable(entry: e.Entry) -> bool:
    stands = not entry.undone and not entry.corrected
    return stands and isinstance(entry.event, e.GaugeMoved | e.Corrected | e.AnyRolled)


def as_it_stands(entry: e.Entry) -> GaugeEntry:
    event = entry.event
    if is_correctable(entry):
        if isinstance(event, e.GaugeMoved):
            return GaugeEntry(entry.id, event.shift.gauge, event.gain, event.shift.who, event.amount.total)
        if isinstance(event, e.Corrected):
            return GaugeEntry(
                event.entry, event.gauge, event.gain, event.now_on or event.was_on, event.now.total
            )
    raise Refusal(Cause.NOT_CORRECTABLE)


def as_corrected(entries: Iterable[e.Entry], fixes: Iterable[e.Entry]) -> dict[int, GaugeEntry]:
    """Return the entries that moved a gauge, each as its latest correction left it."""
    found = {}
    for each in entries:
        if isinstance(each.event, e.GaugeMoved):
            found[each.id] = as_it_stands(replace(each, corrected=False))
        elif not each.corrected and (wound := e.wound_of(each.event)):
            found[each.id] = as_it_stands(replace(each, event=wound))
    latest = (
        as_it_stands(fix) for fix in fixes if isinstance(fix.event, e.Corrected) and is_correctable(fix)
    )
    return found | {fix.entry: fix for fix in latest if fix.entry in found}


def _timeline(character: str, gauge: Gauge, entries: Iterable[e.Entry]) -> dict[int, _Move]:
    moves: dict[int, _Move] = {}
    for entry in entries:
        match entry.event:
            case e.GaugeMoved() | e.AnyRolled():
                place = e.first_version(entry)
                if place in moves and gauge is Gauge.VITALITA:  # a corrected roll keeps the PM that it cost
                    _revise(moves, place, 0, 0)
                for move in e.gauge_moves(entry.event):
                    if (move.shift.who.id, move.shift.gauge) == (character, gauge):
                        _revise(
                            moves, place, move.amount.total * (1 if move.gain else -1), move.shift.maximum
                        )
            case e.GaugeSet(shift) if shift.gauge is gauge:
                moves[entry.id] = _Move(shift.after, shift.maximum, absolute=True)
            case e.Corrected() as fix if fix.gauge is gauge:
                maximum = next(shift.maximum for shift in fix.shifts if shift.who.id == character)
                points = fix.now.total if fix.now_on and fix.now_on.id == character else 0
                _revise(moves, fix.entry, points if fix.gain else -points, maximum)
    return moves


def _revise(moves: dict[int, _Move], entry: int, points: int, maximum: int) -> None:
    moves[entry] = _Move(points, moves[entry].maximum if entry in moves else maximum)


def _lost_after(moves: dict[int, _Move], gauge: Gauge) -> int:
    lost = 0
    for _, move in sorted(moves.items()):
        if move.absolute:
            lost = move.maximum - move.points
        elif move.points:
            level = gauge.clamp(move.maximum - lost, move.maximum)
            lost = move.maximum - gauge.clamp(level + move.points, move.maximum)
    return lost


def replay(draft: Draft, history: History, was: GaugeEntry, character: str, amount: int) -> e.Shift:
    """Bring the character's gauge to where it would be, had that entry dealt it that amount."""
    sheet = draft.sheet(character)
    moves = _timeline(character, was.gauge, history(character))
    lost = _lost_after(moves, was.gauge)
    _revise(moves, was.entry, amount if was.gain else -amount, sheet.maximum(was.gauge))
    return put_level(
        draft, character, was.gauge, sheet.level(was.gauge) + lost - _lost_after(moves, was.gauge)
    )


def correct(draft: Draft, history: History, entry: e.Entry, target: str | None, typed: str = "0") -> None:
    """Give the entry another amount or target; with no target, cancel it."""
    was = as_it_stands(entry)
    now = roll_amount(draft, typed, None) if target else Rolled(0)
    if (target or was.who.id, now.total) == (was.who.id, was.amount):
        return
    amounts = {was.who.id: 0} if draft.find(Character, was.who.id) else {}
    if target:
        require_gauge(draft, target, was.gauge)
        amounts[target] = now.total
    now_on = draft.who(target) if target else None
    with untold.correcting(draft, entry):
        shifts = tuple(
            replay(draft, history, was, character, amount) for character, amount in amounts.items()
        )
        draft.tell(
            e.Corrected(was.entry, was.gauge, was.gain, was.who, was.amount, now_on, now, shifts, entry.id)
        )


def vitalita_after(entries: Sequence[e.Entry], wounds: Mapping[int, GaugeEntry]) -> dict[int, e.Shift]:
    """Return what each of those wounds would have done to its bearer, had it been entered as corrected."""
    last: dict[str, e.Shift] = {}
    for entry in reversed(entries):
        for shift in _vitalita_shifts(entry):
            last[shift.who.id] = replace(shift, after=shift.before)  # how things stood before the first
    found = {}
    for entry in entries:
        if isinstance(entry.event, e.GaugeSet):
            last |= {shift.who.id: shift for shift in _vitalita_shifts(entry)}
        elif (wound := wounds.get(entry.id)) and (old := last.get(wound.who.id)):
            after = wound.gauge.clamp(
                old.after + (wound.amount if wound.gain else -wound.amount), old.maximum
            )
            found[entry.id] = last[wound.who.id] = replace(old, before=old.after, after=after)
    return found


def _vitalita_shifts(entry: e.Entry) -> list[e.Shift]:
    return [shift for shift in e.shifts_of(entry.event) if shift.gauge is Gauge.VITALITA]
