"""A giocata's resoconto and a character's sheet, for the players: corrected, and with nothing hidden."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.event_traits import Reach, traits_of
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.records import Giocata, Memo
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.roster import gauge_corrections
from fato_desk.exchange.document import Block, Heading, Items, Paragraph
from fato_desk.rules.abilities import Origine, PeSource
from fato_desk.rules.character import Character, Role
from fato_desk.rules.characteristics import Characteristic, band
from fato_desk.rules.dice import Rolled
from fato_desk.rules.effects import Duration
from fato_desk.rules.gauges import Gauge, health
from fato_desk.rules.items import MONEY
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.wording import breakdowns, chat
from fato_desk.wording.audience import Audience
from fato_desk.wording.figures import listed, number, signed
from fato_desk.wording.language import _
from fato_desk.wording.terms import condition, field_name, term

_LANDMARKS = (What.SCONTRO_STARTED, What.SCONTRO_ENDED)


def _section(heading: str, lines: Sequence[str]) -> list[Block]:
    return [Heading(heading), Items(lines)] if lines else []


def _last_public_names(entries: Sequence[e.Entry]) -> dict[str, str]:
    """One name for each PNG: the last that the players met, whatever its sheet has been called since."""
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
    """With each wound as it should have been entered, and with no other gauge."""
    wounds = gauge_corrections.as_corrected(entries, fixes)
    shifts = gauge_corrections.vitalita_after(
        [
            *entries,
            *(fix for fix in fixes if isinstance(fix.event, e.Corrected) and fix.event.entry in wounds),
        ],
        {id: each for id, each in wounds.items() if each.gauge is Gauge.VITALITA},
    )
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


def _story(campaign: Campaign, audience: Audience, entries: Sequence[e.Entry], *, dice: bool) -> list[Block]:
    blocks: list[Block] = []
    posts = (entry.event for entry in entries if isinstance(entry.event, e.Posted))
    withheld, turno = {id for post in posts for id in post.withheld}, None
    for entry in entries:
        event = audience.hears(entry.event)
        is_dice = isinstance(event, e.Roll | e.GroupTallied | e.GaugeMoved | e.EffectGiven) or (
            isinstance(event, e.Happened) and event.what in _LANDMARKS
        )
        if isinstance(entry.event, e.Noted) and (
            note := audience.reads(campaign.find(Memo, entry.event.memo))
        ):
            blocks.append(Paragraph(breakdowns.named(_("Note"), note)))
        elif isinstance(event, e.Posted) and event.story:
            blocks.append(Paragraph(event.story))
        elif dice and is_dice and entry.id not in withheld and (text := chat.in_words(event)):
            earlier = last.lines if blocks and isinstance(last := blocks[-1], Items) else ()
            blocks = blocks[:-1] if earlier else blocks
            lead, turno = _("Turno {n}", n=entry.turno) if entry.turno != turno else "", entry.turno
            blocks.append(Items([*earlier, f"{lead}: {text}" if lead else text]))
    return blocks


def _consequences(campaign: Campaign, heard: Sequence[e.Event]) -> list[str]:
    """How the wounded ended, and the effects that outlast the giocata."""
    changes = (each if isinstance(each, e.GaugeSet) else e.wound_of(each) for each in heard)
    last = {each.shift.who.id: each.shift for each in changes if each}
    lasting: list[tuple[e.Who, str]] = []
    for event in heard:
        if isinstance(event, e.EffectGiven) and event.effect.duration is Duration.UNTIL_REMOVED:
            lasting += [(who, event.effect.name) for who in event.people if who.role is Role.PG]
        elif isinstance(event, e.Happened) and event.what is What.EFFECT_REMOVED:
            lasting = [
                (who, name) for who, name in lasting if (who.id, name) != (event.people[0].id, event.name)
            ]
    ended = [
        breakdowns.named(shift.who.name, chat.level_after(shift))
        for shift in last.values()
        if shift.after < (shift.maximum if shift.who.role is Role.PG else 1)
    ]
    return [*ended, *(breakdowns.named(who.name, name) for who, name in lasting)]


def _loot(heard: Sequence[e.Event]) -> list[str]:
    """What each PG has more or less of."""
    gains: dict[str, Counter[str]] = {}
    for event in heard:
        if isinstance(event, e.ItemMoved):
            change = event.quantity if event.handling is e.Handling.GOT else -event.quantity
            for who, amount in ((event.who, change), (event.giver, -change)):
                if who and who.role is Role.PG:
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
) -> list[Block]:
    """`entries` are the giocata's; `fixes` are all the corrections, which may have come after it."""
    entries = [entry for entry in entries if not entry.undone]
    audience = Audience(campaign, giocata.id, _last_public_names(entries))
    entries = list(_as_corrected(campaign, entries, fixes))
    heard = list(filter(None, (audience.hears(entry.event) for entry in entries)))
    present = campaign.existing(Character, dict.fromkeys((*giocata.seats, *giocata.departed)))
    people = list(filter(None, (audience.knows(each.id) for each in present)))
    cast = ((role.value, listed(who.name for who in people if who.role is role)) for role in Role)
    summary = campaign.note(giocata.id).strip()  # format 1 had a field for it
    story = [*([Paragraph(summary)] if summary else ()), *_story(campaign, audience, entries, dice=dice)]
    return [
        Heading(giocata.name, 1),
        Paragraph(f"{giocata.started:%d/%m/%Y}", _("Date")),
        *(Paragraph(names, lead) for lead, names in cast if names),
        *([Heading(_("What happened")), *story] if story else ()),
        *_section(_("Consequences"), _consequences(campaign, heard)),
        *_section(_("Items"), _loot(heard)),
        *_section("PE", _pe(heard)),
    ]


def character_sheet(campaign: Campaign, id: str) -> list[Block]:
    sheet = campaign.sheet(id)
    character = sheet.character
    audience = Audience.at_table(campaign)
    if (who := audience.knows(id)) is None:
        raise Refusal(Cause.HIDDEN, name=character.name)
    if sheet.is_png:
        return [Heading(who.name, 1), Paragraph(condition(sheet.health, who.gender), "PNG")]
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
            [
                breakdowns.named(each.name, breakdowns.effect_does(each))
                for each in audience.notices(character.state.effects)
            ],
        ),
        *_section(
            _("Items"),
            [
                breakdowns.named(
                    breakdowns.counted(each.name, each.quantity),
                    breakdowns.item_does(each, with_secrets=False),
                )
                for each in sorted(character.items, key=lambda each: each.id != MONEY)
            ],
        ),
        *_section(f"PE: {number(campaign.balance(id))}", ledger),
    ]
