"""Outcomes, requests and the summary as lines for the chat. `Audience` decides what they may hold."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.records import Aspect
from fato_desk.campaign.model.setups import MeleeSetup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.secrets.untold import Giveaway
from fato_desk.campaign.story import posts
from fato_desk.campaign.table.giocate import Reward
from fato_desk.rules.character import Character, Role
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.items import Location
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.rules.sheet import Sheet
from fato_desk.wording import breakdowns, gauge_lines, journal, roll_lines
from fato_desk.wording.audience import Audience, is_veiled
from fato_desk.wording.breakdowns import commas
from fato_desk.wording.figures import capital, faces, listed, signed
from fato_desk.wording.language import _, current_language, ngettext
from fato_desk.wording.pasting import full_stop, sayable, with_speech
from fato_desk.wording.terms import condition, term


class ChatText(NamedTuple):
    text: str
    giveaways: Sequence[Giveaway] = ()


def _check(event: e.CheckRolled) -> str:
    who, check = event.who, event.check
    if who and who.role is Role.PNG:
        # The die with its degree would give the score away.
        what = roll_lines.attempted(
            event, breakdowns.check_name(event.characteristic, event.task, event.ability)
        )
        text = f"{commas(who.name, event.purpose, what)}: {term(event.outcome.degree)}"
    else:
        detail = event.ability or (term(event.task) if event.task else "")
        plain = not is_veiled(check.modifiers)
        setting = commas(
            who.name if who else "",
            event.purpose,
            roll_lines.attempted(event, detail),
            f"{term(event.characteristic)} {check.score}" if plain else term(event.characteristic),
            breakdowns.cd(check.cd),
            breakdowns.bonus(check.bonus) if plain else "",
            _("succeeds on {faces}", faces=faces(check.highest_success)) if plain else "",
            roll_lines.die(event.outcome.die),
        )
        text = f"{setting}: {breakdowns.outcome(event.outcome)}"
    if rival := event.rival:
        text += f". {_check(rival.as_roll())}. {capital(roll_lines.winner(event, rival))}"
    return roll_lines.with_remarks(event, text)


def _with_wound(event: e.Roll, text: str) -> str:
    wound = e.wound_of(event)
    spared = (f"{each.who.name} {level_after(each)}" for each in event.taken_back)
    return roll_lines.as_correction(
        event, ". ".join(filter(None, [text, _gauge(wound) if wound else "", *spared]))
    )


def _melee(event: e.MeleeRolled) -> str:
    throw, verdict = event.throw, roll_lines.verdict(event.move, event.verdict)
    what = commas(
        throw.who.name, event.purpose, roll_lines.against(term(event.move), event.opponent, throw.actions)
    )
    if throw.who.role is Role.PNG:
        return f"{what}: {verdict}"
    is_contested = event.opposing or event.need
    score = roll_lines.score_line(event) if is_contested else breakdowns.successes(throw.successes)
    dice = roll_lines.thrown(throw)
    if event.opposing:
        dice = _("{own} against {other}", own=dice, other=roll_lines.thrown(event.opposing))
    return f"{what}, {dice}: {score}, {verdict}"


def _shot(event: e.ShotRolled) -> str:
    what = commas(event.who.name, event.purpose, roll_lines.against(_("ranged attack"), event.opponent))
    if event.who.role is Role.PG:
        hits = _("hits on {faces}", faces=faces(event.shot.highest_hit))
        figures = () if is_veiled(event.shot.modifiers) else (*breakdowns.shot_parts(event.shot), hits)
        what = commas(what, *figures, roll_lines.die(event.die))
    return f"{what}: {roll_lines.shot_verdict(event)}"


def level_after(shift: e.Shift) -> str:
    state = condition(shift.health, shift.who.gender) if shift.health else ""
    if shift.who.role is Role.PNG:
        return state
    return commas(f"{term(shift.gauge)} {shift.after}/{shift.maximum}", state if shift.after <= 0 else "")


def _gauge(event: e.GaugeMoved) -> str:
    aimed = event.struck and event.struck.blow.location
    where = f" ({term(aimed)})" if aimed and aimed is not Location.TORSO else ""
    if event.shift.who.role is Role.PNG:
        unhurt = _("the blow does no harm") if event.struck and not (event.amount.total or event.gain) else ""
        if not event.shift.health:
            return ""
        return commas(f"{event.shift.who.name} {level_after(event.shift)}{where}", unhurt)
    return f"{gauge_lines.movement(event)}{where}: {level_after(event.shift)}"


def _correction(event: e.Corrected) -> str:
    levels = [f"{each.who.name} {level}" for each in event.shifts if (level := level_after(each))]
    return _("Correction: {levels}", levels="; ".join(levels)) if levels else ""


def _request(event: e.Requested) -> str:
    people, opponent = event.people, event.opponent
    own, *opposing = (f"{count}d10" for count in event.dice)
    orders = [ngettext("roll {dice}", "all roll {dice}", len(people), dice=own)]
    if isinstance(event.setup, MeleeSetup) and (need := event.setup.need):
        orders = [commas(*orders, ngettext("{n} success is needed", "{n} successes are needed", need))]
    if people[0].role is Role.PNG and isinstance(event.setup, MeleeSetup):
        orders = []  # its pool would give its Maestria away
    if opponent and opponent.role is Role.PG and opposing:
        orders.append(_("{name} rolls {dice}", name=opponent.name, dice=opposing[0]))
    roll = breakdowns.named(roll_lines.requested(event), "; ".join(orders))
    return _("Request: {people}, {roll}.", people=roll_lines.names(people), roll=roll)


def in_words(heard: e.Event | None) -> str:
    """Word an event that `Audience.hears` has let through."""
    return _in_words(heard, current_language())


@lru_cache(1024)  # the lines under the Esito are gathered again at every step
def _in_words(heard: e.Event | None, _language: str) -> str:
    match heard:
        case e.CheckRolled():
            spoken = replace(heard, purpose=with_speech(heard.purpose), text=with_speech(heard.text))
            return _with_wound(heard, _check(spoken))
        case e.ItemMoved():
            return journal.item_moved(heard)
        case e.MeleeRolled():
            return _with_wound(heard, _melee(heard))
        case e.ShotRolled():
            return _with_wound(heard, _shot(heard))
        case e.GaugeMoved():
            return _gauge(heard)
        case e.Corrected():
            return _correction(heard)
        case e.Requested():
            return _request(heard)
        case e.GroupTallied():
            return journal.describe(heard) if len(heard.passed + heard.failed) > 1 else ""
        case e.EffectGiven(people, effect) if any(who.role is Role.PNG for who in people):
            return _("{people} gets {effect}", effect=effect.name, people=roll_lines.names(people))
        case e.EffectGiven() | e.Happened():
            return journal.describe(heard)
    return ""


def line(campaign: Campaign, entries: Sequence[e.Entry]) -> ChatText:
    """Word a request, or the outcome of one or more rolls or wounds."""
    audience, events = Audience.at_table(campaign), tuple(each.event for each in entries)
    told = [(event, each.time) for each in entries if (event := audience.hears(each.event))]
    heard, giveaways = (
        [event for event, _when in told],
        [one for each in told for one in audience.line_gives_away(*each)],
    )
    if request := next((each for each in heard if isinstance(each, e.Requested)), None):
        return ChatText(_request(request), giveaways)
    stories = (with_speech(story) for _place, story in roll_lines.stories(heard))
    if text := " | ".join(filter(None, [*map(in_words, heard), *stories])):
        return ChatText(_("Outcome: {text}", text=full_stop(text)), giveaways)
    if any(event.secret for event in events):
        raise Refusal(Cause.SECRET)
    unseen = [who.name for who in e.people_in(events) if not audience.sees(who)]
    raise Refusal(Cause.HIDDEN, name=unseen[0]) if unseen else Refusal(Cause.NOTHING_TO_COPY)


def _standing(sheet: Sheet) -> str:
    state = condition(sheet.health, sheet.character.gender)
    if not sheet.is_png:
        pv, pm = (
            f"{sheet.level(gauge)}/{sheet.maximum(gauge)}" for gauge in (Gauge.VITALITA, Gauge.MOBILITA)
        )
        state = f"PV {pv} PM {pm}" + (f" {state}" if sheet.level(Gauge.VITALITA) <= 0 else "")
    effects = dict.fromkeys(each.name for each in sheet.character.state.effects if not each.kind.innate)
    return f"{sheet.name} {state}" + (f" ({commas(*effects)})" if effects else "")


def summary(campaign: Campaign, latest: Iterable[e.Entry]) -> ChatText:
    """`latest` are the giocata's last entries, newest first."""
    heading, audience = _("Summary"), Audience.at_table(campaign)
    if campaign.live:
        turno, is_over = posts.turno_to_sum_up(campaign, filter(audience.was_told, latest))
        heading = _("End of turno {n}", n=turno) if is_over else _("Turno {n}", n=turno)
    seated = sorted(campaign.existing(Character, campaign.at_table()), key=lambda each: each.role)
    shown = list(filter(None, (audience.sheet(each.id) for each in seated)))
    aspects = (Aspect.VITALITA, Aspect.MOBILITA, Aspect.EFFECTS)
    text = " | ".join([heading, *map(_standing, shown)])
    return ChatText(text, [each for sheet in shown for each in audience.sheet_gives_away(sheet.id, *aspects)])


def note_for_gestione(campaign: Campaign, giocata: str, rewards: Mapping[str, Reward]) -> str:
    lines = [
        breakdowns.named(
            f"{sayable(campaign.get(Character, character).name)} {signed(reward.amount)} PE", reward.reason
        )
        for character, reward in rewards.items()
        if reward.amount
    ]
    people = listed(sayable(campaign.get(Character, character).name) for character in rewards)
    name = giocata if giocata.lower().startswith("giocata") else _("Giocata “{name}”", name=giocata)
    return " | ".join([_("{giocata}, with {people}", giocata=name, people=people), *lines])


def training_note(event: e.Trained) -> str:
    facts = {"name": sayable(event.who.name), "ability": event.ability, "teacher": sayable(event.teacher)}
    return _(
        "Training: {name} in {ability} with {teacher}, {turni} turni, +{pe} PE.",
        **facts,
        turni=event.turni,
        pe=event.pay,
    )
