"""A giocata's resoconto and a character's sheet, for the players: corrected, and with nothing hidden."""

from collections import Counter
from collections.abc import Iterator, Sequence

from fato_desk.campaign import corrections
from fato_desk.campaign import events as e
from fato_desk.campaign.events import What
from fato_desk.campaign.records import Giocata
from fato_desk.campaign.state import Campaign
from fato_desk.exchange.document import Block, Heading, Items, Paragraph
from fato_desk.rules.abilities import Origine, PeSource
from fato_desk.rules.character import Character, Role
from fato_desk.rules.characteristics import Characteristic, band
from fato_desk.rules.effects import EffectKind
from fato_desk.rules.gauges import Gauge, health
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.wording import breakdowns, chat, journal
from fato_desk.wording.figures import listed, number, signed
from fato_desk.wording.language import _
from fato_desk.wording.terms import field_name, term

_LANDMARKS = {What.SCONTRO_STARTED, What.SCONTRO_ENDED, What.REVEALED, What.CONTROL_AT_RISK, What.COLLAPSED}


def _section(heading: str, lines: Sequence[str]) -> list[Block]:
    return [Heading(heading), Items(lines)] if lines else []


def _fall(campaign: Campaign, shift: e.Shift | None) -> str:
    """The state that a blow brought someone down to, if it did."""
    if shift is None or shift.after > 0 or shift.after >= shift.before:
        return ""
    before, after = (health(level, shift.maximum, campaign.house) for level in (shift.before, shift.after))
    return "" if before is after else term(after)


def _key_events(
    campaign: Campaign, entries: Sequence[e.Entry], wounds: dict[int, corrections.GaugeEntry]
) -> Iterator[str]:
    audience, shifts = (
        chat.Audience(campaign, entries[0].giocata if entries else None),
        corrections.vitalita_after(entries, wounds),
    )
    for entry in entries:
        event, text = entry.event, ""
        people = list(e.people_in(event))
        public = all(audience.sees(who) for who in people)
        if wound := wounds.get(entry.id):
            fall = _fall(campaign, shifts.get(entry.id))
            if wound.amount and wound.who.role is Role.PG:
                text = breakdowns.commas(
                    journal.moved(wound.who, wound.gauge, wound.amount, gain=wound.gain), fall
                )
            elif fall and not wound.who.hidden and audience.sees(wound.who):
                text = breakdowns.commas(wound.who.name, fall)
        elif isinstance(event, e.Roll) and people and not people[0].hidden and audience.sees(people[0]):
            text = chat.outcome(event, audience)
        elif (isinstance(event, e.Happened) and event.what in _LANDMARKS and public) or (
            isinstance(event, e.EffectGiven) and all(who.role is Role.PG for who in people)
        ):
            text = journal.describe(event)
        if text:
            yield breakdowns.named(_("Turno {n}", n=entry.turno), text)


def _is_bookkeeping(event: e.PeEntered) -> bool:
    return event.source is PeSource.OPENING or (event.source is PeSource.CORRECTION and not event.reason)


def resoconto(
    campaign: Campaign, giocata: Giocata, entries: Sequence[e.Entry], fixes: Sequence[e.Entry]
) -> list[Block]:
    """`entries` are the giocata's; `fixes` are all the corrections, which may have come after it."""
    entries = [entry for entry in entries if not entry.undone]
    wounds = {
        id: each
        for id, each in corrections.as_corrected(entries, fixes).items()
        if each.gauge is Gauge.VITALITA
    }
    people = [
        each
        for each in campaign.existing(Character, (*giocata.seats, *giocata.departed))
        if not campaign.disguise(each.id, giocata.id).hidden
    ]
    pgs = [each for each in people if each.role is Role.PG]
    # A copy's state is this giocata's for good; anyone else may have changed since.
    pngs = [
        f"{each.name} ({term(campaign.sheet_of(each).health)})" if each.copy_in else each.name
        for each in people
        if each not in pgs
    ]
    totals = Counter[tuple[str, bool]]()
    for wound in wounds.values():
        totals[wound.who.id, wound.gain] += wound.amount
    hurt = [
        _(
            "{name}: {damage} damage taken, {healing} PV healed",
            name=each.name,
            damage=totals[each.id, False],
            healing=totals[each.id, True],
        )
        for each in pgs
        if totals[each.id, False] or totals[each.id, True]
    ]
    hurt += [
        breakdowns.named(who.name, event.effect.name)
        for event in (entry.event for entry in entries)
        if isinstance(event, e.EffectGiven) and event.effect.kind is EffectKind.WOUND
        for who in event.people
        if who.role is Role.PG
    ]
    pe = [
        f"{event.who.name}: {signed(event.amount)} PE ({breakdowns.named(term(event.source), event.reason)})"
        if isinstance(event, e.PeEntered)
        else chat.training_note(event)
        for event in (entry.event for entry in entries)
        if isinstance(event, e.Trained) or (isinstance(event, e.PeEntered) and not _is_bookkeeping(event))
    ]
    written = campaign.note(giocata.id).strip()
    summary: list[Block] = [Heading(_("The Fato's summary")), Paragraph(written)] if written else []
    return [
        Heading(giocata.name, 1),
        Paragraph(f"{giocata.started:%d/%m/%Y}", _("Date")),
        *(
            Paragraph(names, lead)
            for lead, names in (("PG", listed(each.name for each in pgs)), ("PNG", listed(pngs)))
            if names
        ),
        *summary,
        *_section(_("Key events"), list(_key_events(campaign, entries, wounds))),
        *_section(_("Wounds"), hurt),
        *_section("PE", pe),
    ]


def character_sheet(campaign: Campaign, id: str) -> list[Block]:
    sheet = campaign.sheet(id)
    character = sheet.character
    if campaign.disguise(id).hidden:
        raise Refusal(Cause.HIDDEN, name=character.name)
    if sheet.is_png:
        return [Heading(character.name, 1), Paragraph(term(sheet.health), "PNG")]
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
    return [
        Heading(character.name, 1),
        *(Paragraph(value, field_name(field)) for field, value in facts.items() if value),
        *_section(
            _("Characteristics"),
            [
                *(f"{term(each)} {score} ({term(band(score))})" for each, score in scores),
                f"Maestria {sheet.maestria}",
                *gauges,
            ],
        ),
        *_section(
            _("Abilities"),
            [breakdowns.named(each.name, breakdowns.ability_does(each)) for each in sheet.abilities],
        ),
        *_section(
            _("Effects"),
            [breakdowns.named(each.name, breakdowns.effect_does(each)) for each in character.state.effects],
        ),
        *_section(f"PE: {number(campaign.balance(id))}", ledger),
    ]
