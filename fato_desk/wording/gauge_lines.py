"""Damage, healing and points spent, in words and with their sums."""

from collections.abc import Iterable

from fato_desk.campaign.model import events as e
from fato_desk.rules.dice import Rolled
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.items import Location
from fato_desk.wording import breakdowns
from fato_desk.wording.figures import number
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.terms import condition, term


def from_to(what: str, before: str, after: str) -> str:
    return _("{what} from {before} to {after}", what=what, before=before, after=after)


def shifted(shift: e.Shift, *, is_a_correction: bool = False) -> str:
    """A correction starts from a level that was wrong, so only its result is given."""
    if shift.before == shift.after:
        text = _("{what} stays at {level}", what=term(shift.gauge), level=number(shift.after))
    elif is_a_correction:
        text = _("{what} now {level}", what=term(shift.gauge), level=number(shift.after))
    else:
        text = from_to(term(shift.gauge), number(shift.before), number(shift.after))
    return breakdowns.commas(
        text, condition(shift.health, shift.who.gender) if shift.health and shift.after <= 0 else ""
    )


def joined_faces(rolled: tuple[int, ...]) -> str:
    return ", ".join(map(str, rolled))


def _formula(amount: Rolled) -> str:
    dice = ngettext("die {faces}", "dice {faces}", len(amount.faces), faces=joined_faces(amount.faces))
    scores = (
        _("{name}'s {score} {n}", name=amount.attacker, score=term(score), n=n) for score, n in amount.scores
    )
    parts = breakdowns.commas(dice if amount.faces else "", *scores)
    return f" ({amount.formula}: {parts})" if amount.formula else ""


def points(gauge: Gauge, count: int, *, gain: bool) -> str:
    if gauge is Gauge.VITALITA:
        return f"{count} PV" if gain else ngettext("{n} point of damage", "{n} damage", count)
    if gauge is Gauge.MOBILITA:
        return f"{count} PM"
    return ngettext("{n} Punto Psionico", "{n} Punti Psionici", count)


def moved(who: e.Who, gauge: Gauge, amount: int, *, gain: bool) -> str:
    facts = {"name": who.name, "points": points(gauge, amount, gain=gain)}
    if gain:
        return _("{name} regains {points}", **facts)
    if gauge is Gauge.VITALITA:
        return _("{name} takes {points}", **facts)
    return _("{name} spends {points}", **facts)


def movement(event: e.GaugeMoved) -> str:
    text = moved(event.shift.who, event.shift.gauge, event.amount.total, gain=event.gain)
    return f"{text} ({event.cause})" if event.cause else text


def _damage_sum(struck: e.Struck) -> str:
    blow, rolled = struck.blow, struck.rolled
    if not (blow.weapon or struck.protection or blow.location is not Location.TORSO):
        return _formula(rolled)
    dice = f"{rolled.formula} = {rolled.total}" if rolled.formula else str(rolled.total)
    parts = breakdowns.commas(
        " ".join(filter(None, (blow.weapon, dice, blow.damage_type))),
        "" if blow.location is Location.TORSO else term(blow.location),
        *(f"{each.name or _('protection')} −{each.amount}" for each in struck.protection),
    )
    return f" ({parts})"


def gauge_moved(event: e.GaugeMoved, *, is_a_correction: bool = False) -> str:
    how = _damage_sum(event.struck) if event.struck else _formula(event.amount)
    return f"{movement(event)}{how}: {shifted(event.shift, is_a_correction=is_a_correction)}"


def rested(events: Iterable[e.Event]) -> str:
    """Say who got what back from a rest."""
    regained: dict[e.Who, list[str]] = {}
    for shift in (each.shift for each in events if isinstance(each, e.GaugeSet)):
        regained.setdefault(shift.who, []).append(points(shift.gauge, shift.after - shift.before, gain=True))
    if not regained:
        return _("Nobody had Vitalità or PM to regain.")
    people = "; ".join(f"{who.name} +{', +'.join(gains)}" for who, gains in regained.items())
    return _("Regained by the rest: {people}.", people=people)


def wound_in_brief(wound: e.GaugeMoved, *, is_a_correction: bool = False) -> str:
    how, shift = _damage_sum(wound.struck).strip(" ()") if wound.struck else "", wound.shift
    name, before, after = shift.who.name, number(shift.before), number(shift.after)
    level = (
        _("{what} now {level}", what=name, level=after) if is_a_correction else from_to(name, before, after)
    )
    return ". ".join(filter(None, (how, level)))


def aftermath(roll: e.Roll) -> list[str]:
    """Word the damage with its sum, the PM, and what a correction gave back."""
    moves = sorted(roll.moves, key=lambda each: each.struck is None)
    return [
        *(
            gauge_moved(each, is_a_correction=bool(roll.replaces)) if each.struck else movement(each)
            for each in moves
        ),
        *(f"{each.who.name}: {shifted(each)}" for each in roll.taken_back),
    ]


def correction(event: e.Corrected) -> str:
    def amount_for(count: int, who: e.Who) -> str:
        return _("{points} for {name}", points=points(event.gauge, count, gain=event.gain), name=who.name)

    same_target = event.now_on and event.now_on.id == event.was_on.id
    was = str(event.was) if same_target else amount_for(event.was, event.was_on)
    if event.now_on:
        now = amount_for(event.now.total, event.now_on) + _formula(event.now)
        text = _("Correction: {now}, not {was}", now=now, was=was)
    else:
        text = _("Correction: {was}, cancelled", was=was)
    named = len(event.shifts) > 1
    return ". ".join(
        [text, *(f"{each.who.name}: {shifted(each)}" if named else shifted(each) for each in event.shifts)]
    )
