"""Outcomes, requests and the summary as lines for the chat. `Audience` decides what they may hold."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.records import Aspect, Giocata, PeEntry, Training
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Absence
from fato_desk.campaign.roster.pe_reports import PeReport
from fato_desk.campaign.secrets.untold import Giveaway
from fato_desk.campaign.story import posts
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Character, Role
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.rules.sheet import Sheet
from fato_desk.wording import articles, breakdowns, roll_lines
from fato_desk.wording.audience import Audience
from fato_desk.wording.breakdowns import commas
from fato_desk.wording.chat_sentences import in_words
from fato_desk.wording.figures import listed, signed
from fato_desk.wording.language import _
from fato_desk.wording.pasting import full_stop, sayable, with_speech
from fato_desk.wording.terms import condition, term


class ChatText(NamedTuple):
    text: str
    giveaways: Sequence[Giveaway] = ()


def level_after(shift: e.Shift) -> str:
    state = condition(shift.health, shift.who.gender) if shift.health else ""
    if shift.who.role is Role.PNG:
        return state
    return commas(f"{term(shift.gauge)} {shift.after}/{shift.maximum}", state if shift.after <= 0 else "")


def line(campaign: Campaign, entries: Sequence[e.Entry], *, dice: bool = True) -> ChatText:
    """Word a request, or the outcome of one or more rolls or wounds."""
    audience, events = Audience.at_table(campaign), tuple(each.event for each in entries)
    told = [(event, each.time) for each in entries if (event := audience.hears(each.event))]
    heard, giveaways = (
        [event for event, _when in told],
        [one for each in told for one in audience.line_gives_away(*each)],
    )
    if request := next((each for each in heard if isinstance(each, e.Requested)), None):
        return ChatText(in_words(request), giveaways)
    stories = (with_speech(story) for _place, story in roll_lines.stories(heard))
    if text := " | ".join(filter(None, [*(in_words(each, dice=dice) for each in heard), *stories])):
        return ChatText(_("Outcome: {text}", text=full_stop(text)), giveaways)
    if any(event.secret for event in events):
        raise Refusal(Cause.SECRET)
    unseen = [who.name for who in e.people_in(events) if not audience.sees(who)]
    raise Refusal(Cause.HIDDEN, name=unseen[0]) if unseen else Refusal(Cause.NOTHING_TO_COPY)


def _standing(sheet: Sheet, absence: Absence | None) -> str:
    state = condition(sheet.health, sheet.character.gender)
    if not sheet.is_png:
        pv, pm = (
            f"{sheet.level(gauge)}/{sheet.maximum(gauge)}" for gauge in (Gauge.VITALITA, Gauge.MOBILITA)
        )
        state = f"PV {pv} PM {pm}" + (f" {state}" if sheet.level(Gauge.VITALITA) <= 0 else "")
    state = commas(state, term(absence) if absence else "")
    name = f"{sheet.name}:" if sheet.is_png else sheet.name
    effects = dict.fromkeys(each.name for each in sheet.character.state.effects if not each.kind.innate)
    return f"{name} {state}" + (f" ({commas(*effects)})" if effects else "")


def summary(campaign: Campaign, latest: Iterable[e.Entry]) -> ChatText:
    """`latest` are the giocata's last entries, newest first."""
    heading, audience = _("Summary"), Audience.at_table(campaign)
    if campaign.live:
        turno, is_over = posts.turno_to_sum_up(campaign, filter(audience.was_told, latest))
        heading = _("End of turno {n}", n=turno) if is_over else _("Turno {n}", n=turno)
    seated = sorted(campaign.existing(Character, campaign.at_table()), key=lambda each: each.role)
    shown = list(filter(None, (audience.sheet(each.id) for each in seated)))
    aspects = (Aspect.VITALITA, Aspect.MOBILITA, Aspect.EFFECTS)
    parts = [heading, *(_standing(each, campaign.absence(each.id)) for each in shown)]
    if campaign.live and (following := posts.next_to_act(campaign)) and (who := audience.knows(following)):
        parts.append(articles.fitted(_("{name} acts next", name=who.name), [who.name]))
    text = " | ".join(parts)
    return ChatText(text, [each for sheet in shown for each in audience.sheet_gives_away(sheet.id, *aspects)])


def _pe_line(campaign: Campaign, entry: PeEntry, giocata: Giocata | None) -> str:
    name, training = (
        sayable(campaign.get(Character, entry.character).name),
        campaign.find(Training, entry.training),
    )
    if training:
        ability = campaign.get(Ability, training.ability).name
        who = e.Who(entry.character, name)
        return training_note(e.Trained(who, training.teacher, ability, training.turni, entry.amount, 0))
    reason = f"{entry.reason}, ".removeprefix(f"{giocata.name}, " if giocata else "").removesuffix(", ")
    return breakdowns.named(f"{name} {signed(entry.amount)} PE", reason)


def note_for_gestione(campaign: Campaign, report: PeReport) -> str:
    day = f"{report.day:%d/%m/%Y}"
    heading = _("PE of {day}", day=day)
    if giocata := report.giocata:
        people = listed(sayable(each.name) for each in campaign.existing(Character, campaign.pgs_of(giocata)))
        is_called_so = giocata.name.lower().startswith("giocata")
        name = giocata.name if is_called_so else _("Giocata “{name}”", name=giocata.name)
        cast = _("{giocata}, with {people}", giocata=commas(name, "" if day in name else day), people=people)
        heading = commas(cast, f"Fato {sayable(giocata.fato)}" if giocata.fato else "")
    return " | ".join([heading, *(_pe_line(campaign, each, giocata) for each in report.entries)])


def training_note(event: e.Trained) -> str:
    facts = {"name": sayable(event.who.name), "ability": event.ability, "teacher": sayable(event.teacher)}
    return _(
        "Training: {name} in {ability} with {teacher}, {turni} turni, +{pe} PE.",
        **facts,
        turni=event.turni,
        pe=event.pay,
    )
