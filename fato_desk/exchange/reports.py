"""A giocata's resoconto and a character's sheet, for the players: corrected, and with nothing hidden."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.event_traits import Reach, traits_of
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.records import Aspect, Disclosure, Giocata
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Absence, Memo
from fato_desk.campaign.roster import gauge_corrections
from fato_desk.campaign.secrets.untold import Giveaway
from fato_desk.campaign.story import posts, waiting
from fato_desk.campaign.table import absences
from fato_desk.exchange.document import Block, Heading, Items, Paragraph
from fato_desk.rules.abilities import Origine, PeSource
from fato_desk.rules.character import Role
from fato_desk.rules.characteristics import Characteristic, band
from fato_desk.rules.dice import Rolled
from fato_desk.rules.effects import Duration
from fato_desk.rules.gauges import Gauge, health
from fato_desk.rules.items import MONEY
from fato_desk.rules.names import sort_key
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.rules.sheet import Sheet
from fato_desk.wording import breakdowns, chat
from fato_desk.wording.audience import Audience
from fato_desk.wording.chat_sentences import in_words
from fato_desk.wording.figures import listed, number, signed
from fato_desk.wording.language import _
from fato_desk.wording.terms import condition, field_name, term

Told = Sequence[tuple[e.Entry, e.Event | None]]  # each entry, with what the players got of it
_LANDMARKS = (What.SCONTRO_STARTED, What.SCONTRO_ENDED)


class Report(NamedTuple):
    title: str  # also of its PDF, and of the file that is proposed
    blocks: list[Block]
    giveaways: Sequence[Giveaway]


def _section(heading: str, lines: Sequence[str]) -> list[Block]:
    return [Heading(heading), Items(lines)] if lines else []


def _last_public_names(entries: Sequence[e.Entry]) -> dict[str, str]:
    """Return the last name by which the players met each PNG, whatever its sheet has been called since."""
    names: dict[str, str] = {}
    for event in (entry.event for entry in entries):
        renumbered = isinstance(event, e.Happened) and event.what is What.RENUMBERED
        if renumbered or (traits_of(event).reach is not Reach.FATO and not event.secret):
            met = (who for who in e.people_in(event) if who.role is Role.PNG and not who.hidden)
            names |= {who.id: who.cover or who.name for who in met}
    return names


def _as_corrected(
    campaign: Campaign, entries: Sequence[e.Entry], fixes: Sequence[e.Entry]
) -> Iterator[e.Entry]:
    """Yield the entries with each wound as it should have been entered, and with no other gauge."""
    wounds = gauge_corrections.as_corrected(entries, fixes)
    own_fixes = [fix for fix in fixes if isinstance(fix.event, e.Corrected) and fix.event.entry in wounds]
    to_vitalita = {id: each for id, each in wounds.items() if each.gauge is Gauge.VITALITA}
    shifts = gauge_corrections.vitalita_after([*entries, *own_fixes], to_vitalita)
    for entry in entries:
        if entry.corrected and isinstance(entry.event, e.Roll | e.GroupTallied):
            continue
        if isinstance(entry.event, e.Roll):
            dealt, shift = e.wound_of(entry.event), shifts.get(entry.id)
            state = shift and health(shift.after, shift.maximum, campaign.house)
            moves = (replace(dealt, shift=replace(shift, health=state)),) if dealt and shift else ()
            yield replace(entry, event=replace(entry.event, moves=moves, replaces=None, taken_back=()))
        elif isinstance(entry.event, e.GroupTallied):
            yield replace(entry, event=replace(entry.event, replaces=None))
        elif not isinstance(entry.event, e.GaugeMoved | e.Corrected | e.GaugeSet):
            yield entry
        elif isinstance(entry.event, e.GaugeSet):
            yield from [entry] if entry.event.shift.gauge is Gauge.VITALITA else ()
        elif (shift := shifts.get(entry.id)) and (wound := wounds[entry.id]).amount:
            now = replace(shift, who=wound.who, health=health(shift.after, shift.maximum, campaign.house))
            yield replace(
                entry, event=e.GaugeMoved(now, Rolled(wound.amount), wound.gain, secret=entry.event.secret)
            )


def _people_of(event: e.Event, *whats: What) -> set[str]:
    """Return those to whom it happened, if it is one of those things."""
    return (
        {who.id for who in event.people} if isinstance(event, e.Happened) and event.what in whats else set()
    )


def _with_levels_shown(told: Told, audience: Audience) -> Iterator[tuple[e.Entry, e.Event | None]]:
    """Where the Fato let the players see a secret wound's result, they get that level."""
    true: dict[str, e.Shift] = {}
    for entry, event in told:
        true |= {each.who.id: each for each in e.shifts_of(entry.event)}
        shift = next((true[id] for id in _people_of(entry.event, What.VITALITA_SHOWN) if id in true), None)
        who = audience.sees(shift.who) if shift else None
        yield entry, e.GaugeSet(replace(shift, who=who), e.Reason.TYPED) if shift and who else event


def _is_dice(event: e.Event | None) -> bool:
    is_landmark = isinstance(event, e.Happened) and event.what in _LANDMARKS
    return is_landmark or isinstance(event, e.Roll | e.GroupTallied | e.GaugeMoved | e.EffectGiven)


def _story(campaign: Campaign, audience: Audience, told: Told, *, dice: bool) -> list[Block]:
    blocks, turno = list[Block](), None
    for entry, event in told:
        if isinstance(entry.event, e.Noted) and (
            note := audience.reads(campaign.find(Memo, entry.event.memo))
        ):
            blocks.append(Paragraph(breakdowns.named(_("Note"), note)))
        elif isinstance(event, e.Learnt):
            blocks.append(Paragraph(in_words(event)))
        elif isinstance(event, e.Posted) and event.story:
            blocks.append(Paragraph(event.story))
        elif dice and _is_dice(event) and (text := in_words(event)):
            earlier = last.lines if blocks and isinstance(last := blocks[-1], Items) else ()
            blocks = blocks[:-1] if earlier else blocks
            lead, turno = _("Turno {n}", n=entry.turno) if entry.turno != turno else "", entry.turno
            blocks.append(Items([*earlier, f"{lead}: {text}" if lead else text]))
    return blocks


def _is_worth_listing(last: e.Shift) -> bool:
    return last.after < (last.maximum if last.who.role is Role.PG else 1)


def _consequences(heard: Sequence[e.Event]) -> list[str]:
    """Say how the wounded ended, and which effects outlast the giocata."""
    last: dict[str, e.Shift] = {}
    lasting: list[tuple[e.Who, str]] = []
    for event in heard:
        last = {id: shift for id, shift in last.items() if id not in _people_of(event, What.RESTED)}
        last |= {each.who.id: each for each in e.shifts_of(event) if each.gauge is Gauge.VITALITA}
        if isinstance(event, e.EffectGiven) and event.effect.duration in (
            Duration.UNTIL_REMOVED,
            Duration.DAYS,
        ):
            lasting += [(who, event.effect.name) for who in event.people if who.role is Role.PG]
        elif isinstance(event, e.Happened) and event.ends_an_effect:
            lasting = [
                (who, name) for who, name in lasting if (who.id, name) != (event.people[0].id, event.name)
            ]
    ended = [
        breakdowns.named(shift.who.name, chat.level_after(shift))
        for shift in sorted(last.values(), key=lambda each: (each.who.role, sort_key(each.who.name)))
        if _is_worth_listing(shift)
    ]
    return [*ended, *(breakdowns.named(who.name, name) for who, name in lasting)]


def _absences(heard: Sequence[e.Event], people: Sequence[e.Who]) -> list[str]:
    """Say who was away, had fled or was captive at the end."""
    reasons: dict[What, Absence | None] = {what: each for each, what in absences.HAPPENINGS.items()}
    reasons[What.CAME_BACK] = None
    changes = (each for each in heard if isinstance(each, e.Happened) and each.what in reasons)
    last = {who.id: reasons[event.what] for event in changes for who in event.people}
    return [breakdowns.named(who.name, term(why)) for who in people if (why := last.get(who.id))]


def _giveaways(campaign: Campaign, audience: Audience, told: Told, *, dice: bool) -> list[Giveaway]:
    """A level of Vitalità gives away any change to it since the last rest that was kept secret."""
    changed_in_secret, every, last = set[str](), list[Giveaway](), dict[str, list[Giveaway]]()
    for entry, event in told:
        moved = {each.who.id for each in e.shifts_of(entry.event) if not each.who.hidden}
        changed_in_secret -= _people_of(entry.event, What.RESTED, What.VITALITA_SHOWN)
        if event is None and not campaign.find(Disclosure, str(entry.id)):
            changed_in_secret |= moved
        found = audience.line_gives_away(event, entry.time) if event and _is_dice(event) else []
        for shift in e.shifts_of(event) if event else ():
            who = shift.who
            shows = who.role is Role.PG or _is_worth_listing(shift)  # a PG who is left out is unhurt
            found += [Giveaway(who, Aspect.VITALITA)] if who.id in changed_in_secret else []
            last[who.id] = [each for each in found if each.aspect and each.who == who and shows]
        every += found
    return every if dice else [each for found in last.values() for each in found]


def _loot(heard: Sequence[e.Event]) -> list[str]:
    """Say what each PG has more or less of."""
    gains: dict[str, Counter[str]] = {}
    for event in heard:
        if isinstance(event, e.ItemMoved):
            for who, amount in event.gains:
                if who.role is Role.PG:
                    gains.setdefault(who.name, Counter())[event.name] += amount
    lines = {
        name: [f"{signed(amount)} {item}" for item, amount in items.items() if amount]
        for name, items in gains.items()
    }
    return [f"{name}: {', '.join(parts)}" for name, parts in lines.items() if parts]


def _is_bookkeeping(event: e.PeEntered) -> bool:
    return event.source is PeSource.OPENING or (event.source is PeSource.CORRECTION and not event.reason)


def _pe(heard: Sequence[e.Event]) -> list[str]:
    return [
        f"{event.who.name}: {signed(event.amount)} PE ({breakdowns.named(term(event.source), event.reason)})"
        if isinstance(event, e.PeEntered)
        else chat.training_note(event)
        for event in heard
        if isinstance(event, e.Trained) or (isinstance(event, e.PeEntered) and not _is_bookkeeping(event))
    ]


def resoconto(
    campaign: Campaign,
    giocata: Giocata,
    entries: Sequence[e.Entry],
    fixes: Sequence[e.Entry],
    *,
    dice: bool = False,
) -> Report:
    """`entries` are the giocata's; `fixes` are all the corrections, which may have come after it."""
    entries = posts.without_taken_back([entry for entry in entries if not entry.undone])
    audience = Audience(campaign, giocata.id, entries, _last_public_names(entries))
    unticked = {id for each in entries if isinstance(each.event, e.Posted) for id in each.event.withheld}
    told = [
        (entry, None if e.first_version(entry) in unticked else audience.was_told(entry))
        for entry in _as_corrected(campaign, entries, fixes)
    ]
    told = list(_with_levels_shown(told, audience))
    heard = [event for _entry, event in told if event]
    in_the_chat = [each.event for each in entries if waiting.is_seen_in_the_chat(each.event)]
    played = waiting.who_took_part(campaign, giocata, [*heard, *in_the_chat])
    people = list(filter(None, map(audience.knows, played)))
    cast = ((role.value, listed(who.name for who in people if who.role is role)) for role in Role)
    summary = campaign.note(giocata.id).strip()  # format 1 had a field for it
    story = [*([Paragraph(summary)] if summary else ()), *_story(campaign, audience, told, dice=dice)]
    blocks = [
        Heading(giocata.name, 1),
        Paragraph(f"{giocata.day:%d/%m/%Y}", _("Date")),
        *(Paragraph(names, lead) for lead, names in cast if names),
        *([Heading(_("What happened")), *story] if story else ()),
        *_section(_("Consequences"), [*_consequences(heard), *_absences(heard, people)]),
        *_section(_("Items"), _loot(heard)),
        *_section("PE", _pe(heard)),
    ]
    return Report(giocata.name, blocks, _giveaways(campaign, audience, told, dice=dice))


def character_sheet(campaign: Campaign, id: str) -> Report:
    audience = Audience.at_table(campaign)
    if (sheet := audience.sheet(id)) is None:
        raise Refusal(Cause.HIDDEN, name=campaign.who(id).name)
    if sheet.is_png:
        state = Paragraph(condition(sheet.health, sheet.character.gender), "PNG")
        return Report(
            sheet.name, [Heading(sheet.name, 1), state], audience.sheet_gives_away(id, Aspect.VITALITA)
        )
    return Report(sheet.name, _pg_sheet(campaign, sheet), audience.sheet_gives_away(id, *Aspect))


def _pg_sheet(campaign: Campaign, sheet: Sheet) -> list[Block]:
    character, id = sheet.character, sheet.id
    origine = campaign.find(Origine, character.origine)
    facts = {
        "player": character.player,
        "origine": origine.name if origine else "",
        "damage": character.damage,
    }
    scores = ((each, sheet.score(each, innate_only=True)) for each in Characteristic)
    gauges = [
        f"{term(each)} {number(sheet.level(each))}/{sheet.maximum(each)}"
        for each in Gauge
        if sheet.maximum(each)
    ]
    ledger = [
        f"{each.day:%d/%m/%Y}: {signed(each.amount)} ({breakdowns.named(term(each.source), each.reason)})"
        for each in campaign.ledger(id)
    ]
    primaries = [f"{term(each)} {score} ({term(band(score))})" for each, score in scores]
    abilities = [breakdowns.named(each.name, breakdowns.ability_does(each)) for each in sheet.abilities]
    effects = [breakdowns.named(each.name, breakdowns.effect_does(each)) for each in character.state.effects]
    items = [
        breakdowns.named(breakdowns.counted(each.label, each.quantity), breakdowns.item_does(each))
        for each in sorted(character.items, key=lambda each: each.id != MONEY)
    ]
    return [
        Heading(character.name, 1),
        *(Paragraph(value, field_name(field)) for field, value in facts.items() if value),
        *_section(_("Characteristics"), [*primaries, f"Maestria {sheet.maestria}", *gauges]),
        *_section(_("Abilities"), abilities),
        *_section(_("Effects"), effects),
        *_section(_("Items"), items),
        *_section(f"PE: {number(campaign.balance(id))}", ledger),
    ]
