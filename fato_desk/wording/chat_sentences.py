"""What the players are told of an event, as a sentence with any dice after it."""

from collections.abc import Sequence
from functools import lru_cache

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.setups import MeleeSetup
from fato_desk.rules.character import Role
from fato_desk.rules.check import Degree
from fato_desk.rules.gauges import Health, had_already_fallen
from fato_desk.rules.items import Location
from fato_desk.rules.melee import Move, Verdict
from fato_desk.wording import articles, breakdowns, gauge_lines, journal, roll_lines, roll_titles, treatments
from fato_desk.wording.audience import is_veiled
from fato_desk.wording.breakdowns import commas
from fato_desk.wording.figures import capital, faces
from fato_desk.wording.language import N_, _, current_language, ngettext
from fato_desk.wording.pasting import with_speech
from fato_desk.wording.terms import term

_STATES = {
    Health.ILLESO: N_("has no wounds"),
    Health.FERITO: N_("now has a few wounds"),
    Health.GRAVE: N_("is gravely wounded"),
    Health.DEBILITATO: N_("has no strength left"),
    Health.INERME: N_("lies helpless"),
    Health.SVENUTO: N_("lies senseless"),
    Health.MORTO: N_("lies dead"),
}
_FALLS = {Health.SVENUTO: N_("falls senseless"), Health.MORTO: N_("dies")}
_AIMS = {
    Location.TESTA: N_("in the head"),
    Location.BRACCIA: N_("in the arms"),
    Location.GAMBE: N_("in the legs"),
}


def _bracketed(text: str, *details: str) -> str:
    return f"{text} ({commas(*details)})" if any(details) else text


def _state(shift: e.Shift, *, is_a_fall: bool = False) -> str:
    """Say how someone stands, going on from the name. A PNG's figures are not for the players."""
    states = _STATES | _FALLS if is_a_fall else _STATES
    words = _(states[shift.health]) if shift.health else ""
    if shift.who.role is Role.PNG:
        return words
    facts = {"points": gauge_lines.points(shift.gauge, shift.after, gain=True), "most": shift.maximum}
    if words and shift.after <= 0:
        return _bracketed(words, _("{points} of {most}", **facts))
    return _("is now at {points} of {most}", **facts)


def _what_it_does(moved: e.GaugeMoved) -> str:
    """Say what happens to whoever the gauge is of, going on from the name."""
    shift, amount = moved.shift, moved.amount.total
    if moved.is_a_harmless_blow:
        return _("takes no harm")
    state = _state(shift, is_a_fall=not (moved.gain or had_already_fallen(shift.health, shift.before)))
    if shift.who.role is Role.PNG:
        is_again = shift.health is Health.FERITO and shift.before < shift.maximum and not moved.gain
        return _("takes another wound") if is_again else state
    change = gauge_lines.moved(e.Who("", ""), shift.gauge, amount, gain=moved.gain).strip()
    return _("{first} and {second}", first=_bracketed(change, moved.cause), second=state)


def _gauge(moved: e.GaugeMoved) -> str:
    does = _what_it_does(moved)
    return f"{moved.shift.who.name} {does}" if does else ""


def _levels(shifts: Sequence[e.Shift]) -> list[str]:
    return [f"{each.who.name} {state}" for each in shifts if (state := _state(each))]


def _with_figures(event: e.CheckRolled) -> list[str]:
    """A PNG's die with its degree would give its score away."""
    if event.who and event.who.role is Role.PNG:
        return []
    check, scarto = event.check, event.outcome.scarto
    is_plain = not is_veiled(check.modifiers)
    return [
        f"{term(event.characteristic)} {check.score}" if is_plain else "",
        breakdowns.cd(check.cd),
        breakdowns.bonus(check.bonus) if is_plain else "",
        _("succeeds on {faces}", faces=faces(check.highest_success)) if is_plain else "",
        roll_lines.die(event.outcome.die),
        "" if scarto is None else f"scarto {scarto}",
    ]


def _dice_of(roll: e.Roll) -> list[str]:
    if isinstance(roll, e.CheckRolled):
        return _with_figures(roll)
    if roll.who.role is Role.PNG:
        return []
    if isinstance(roll, e.ShotRolled):
        hits = _("hits on {faces}", faces=faces(roll.shot.highest_hit))
        figures = () if is_veiled(roll.shot.modifiers) else (*breakdowns.shot_parts(roll.shot), hits)
        return [*figures, roll_lines.die(roll.die)]
    is_contested = roll.opposing or roll.need
    score = roll_lines.score_line(roll) if is_contested else breakdowns.successes(roll.throw.successes)
    own, *theirs = (gauge_lines.joined_faces(each.faces) for each in (roll.throw, roll.opposing) if each)
    thrown = _("{own} against {other}", own=own, other=theirs[0]) if own and any(theirs) else own
    return [breakdowns.named(score, thrown)]


def _for_purpose(text: str, purpose: str) -> str:
    if roll_titles.is_a_verb(purpose):
        return _("{text} to {purpose}", text=text, purpose=articles.as_common_noun(with_speech(purpose)))
    return _bracketed(text, with_speech(purpose))


def _test(roll: e.CheckRolled, dice: bool) -> str:
    name, degree = roll.who.name if roll.who else _("Someone"), roll.outcome.degree
    test = breakdowns.check_name(roll.characteristic, roll.task, roll.ability)
    if isinstance(roll, e.TreatmentRolled):
        test = _(
            "{test} for {treatment}", test=test, treatment=treatments.name(roll.treatment, roll.opponent)
        )
    went = N_("{name} passes the {test}") if degree.succeeds else N_("{name} does not pass the {test}")
    text = _for_purpose(_(went, name=name, test=test), roll.purpose)
    text = text if degree is Degree.FAILURE else f"{text}: {term(degree)}"
    return _bracketed(text, *(_dice_of(roll) if dice else ()))


def _doer(roll: e.Roll) -> str:
    """Return the sentence's subject, with what it does before the blow."""
    name = roll.who.name if roll.who else _("Someone")
    if roll.verdict is Verdict.TIE:
        return name
    if roll.actions:
        return _("{name} uses {actions} and", name=name, actions=" + ".join(roll.actions))
    return _("{name} shoots and", name=name) if isinstance(roll, e.ShotRolled) else name


def _blow(roll: e.Roll, move: Move) -> str:
    facts = {"name": _doer(roll), "other": roll.opponent.name if roll.opponent else ""}
    wins, has_other = roll.verdict.wins, roll.opponent is not None
    if roll.verdict is Verdict.TIE:
        return (
            _("{name} and {other} tie, for the Fato to rule", **facts)
            if has_other
            else _("{name} ties", **facts)
        )
    if move is Move.ATTACK:
        if has_other:
            return _("{name} hits {other}", **facts) if wins else _("{name} misses {other}", **facts)
        return _("{name} lands the blow", **facts) if wins else _("{name} misses the blow", **facts)
    blow = _("the blow of {other}", **facts) if has_other else _("the blow")
    sentences = {
        (Move.PARRY, True): N_("{name} parries {blow}"),
        (Move.PARRY, False): N_("{name} fails to parry {blow}"),
        (Move.DODGE, True): N_("{name} dodges {blow}"),
        (Move.DODGE, False): N_("{name} fails to dodge {blow}"),
    }
    return _(sentences[move, wins], **facts, blow=blow)


def _fighting(roll: e.Roll, move: Move, dice: bool) -> str:
    text, wound = _blow(roll, move), e.wound_of(roll)
    aim = _AIMS.get(wound.struck.blow.location) if wound and wound.struck else None
    text = f"{text} {_(aim)}" if aim else text
    does = _what_it_does(wound) if wound else ""
    is_on_the_last_named = wound and roll.opponent and text.endswith(wound.shift.who.name)
    is_on_the_roller = wound and roll.who and wound.shift.who.id == roll.who.id
    text = _bracketed(text, with_speech(roll.purpose))
    if does and is_on_the_roller:
        text = f"{text}: {does}"
    elif does and is_on_the_last_named and not roll.purpose:
        text = _("{text}, who {does}", text=text, does=does)
    elif does and wound:
        text = f"{text}: {_gauge(wound)}"
    return _bracketed(text, *(_dice_of(roll) if dice else ()))


def _roll(roll: e.Roll, dice: bool) -> str:
    sentences = [_fighting(roll, roll.move, dice)] if roll.move else []
    if isinstance(roll, e.CheckRolled):
        sentences = sentences or [_test(roll, dice)]
        if rival := roll.rival:
            sentences += [_test(rival.as_roll(), dice), capital(roll_lines.winner(roll, rival))]
        wound = None if roll.move else e.wound_of(roll)
        progress = treatments.after(roll) if isinstance(roll, e.TreatmentRolled) else ""
        sentences += [progress, with_speech(roll.text).rstrip("."), _gauge(wound) if wound else ""]
    return roll_lines.as_correction(roll, ". ".join(filter(None, [*sentences, *_levels(roll.taken_back)])))


def _request(event: e.Requested) -> str:
    people, opponent, setup = event.people, event.opponent, event.setup
    own, *opposing = (f"{count}d10" for count in event.dice)
    orders = [ngettext("roll {dice}", "all roll {dice}", len(people), dice=own)]
    if isinstance(setup, MeleeSetup) and (need := setup.need):
        orders = [commas(*orders, ngettext("{n} success is needed", "{n} successes are needed", need))]
    if people[0].role is Role.PNG and isinstance(setup, MeleeSetup):
        orders = []  # its pool would give its Maestria away
    if opponent and opponent.role is Role.PG and opposing:
        orders.append(_("{name} rolls {dice}", name=opponent.name, dice=opposing[0]))
    roll = breakdowns.named(roll_lines.requested(event), "; ".join(orders))
    return _("Request: {people}, {roll}.", people=roll_lines.names(people), roll=roll)


def _item(event: e.ItemMoved) -> str:
    name = event.called or event.name
    if event.quantity > 1 or event.name == "monete":
        item = breakdowns.counted(articles.as_common_noun(name), event.quantity)
    elif event.handling is e.Handling.USED:
        item = articles.one_of(name) or articles.as_common_noun(name)
    else:
        item = articles.one_of(name) or _("an item ({name})", name=name)
    facts = {"name": event.who.name, "item": _bracketed(item, event.dice)}
    if event.giver:
        return _("{giver} hands {item} to {name}", **facts, giver=event.giver.name)
    if event.handling is e.Handling.USED:
        uses = _("{name} makes use of {item}", **facts)
        return _("{procedure} on {name}", procedure=uses, name=event.on.name) if event.on else uses
    return (
        _("{name} gets {item}", **facts)
        if event.handling is e.Handling.GOT
        else _("{name} loses {item}", **facts)
    )


def _effect(event: e.EffectGiven) -> str:
    text = ngettext(
        "{people} is under the effect {effect}",
        "{people} are under the effect {effect}",
        len(event.people),
        people=roll_lines.names(event.people),
        effect=event.effect.name,
    )
    has_a_png = any(who.role is Role.PNG for who in event.people)
    return text if has_a_png else _bracketed(text, breakdowns.effect_does(event.effect))


def _sentence(heard: e.Event | None, dice: bool) -> str:
    match heard:
        case e.CheckRolled() | e.MeleeRolled() | e.ShotRolled():
            return _roll(heard, dice)
        case e.ItemMoved():
            return _item(heard)
        case e.GaugeMoved():
            return _gauge(heard)
        case e.Corrected():
            levels = _levels(heard.shifts)
            return _("Correction: {levels}", levels="; ".join(levels)) if levels else ""
        case e.Requested():
            return _request(heard)
        case e.GroupTallied():
            return journal.describe(heard) if len(heard.passed + heard.failed) > 1 else ""
        case e.EffectGiven():
            return _effect(heard)
        case e.Happened(e.What.FLED, people):
            return ngettext(
                "{people} takes flight", "{people} take flight", len(people), people=roll_lines.names(people)
            )
        case e.Happened() | e.Learnt():
            return journal.describe(heard)
    return ""


def in_words(heard: e.Event | None, *, dice: bool = True) -> str:
    """Word an event that `Audience.hears` has let through."""
    return _in_words(heard, dice, current_language())


@lru_cache(1024)  # the lines under the Esito are gathered again at every step
def _in_words(heard: e.Event | None, dice: bool, _language: str) -> str:
    return articles.fitted(_sentence(heard, dice), (who.name for who in e.people_in(heard)))
