"""What a trama's file would add or change, in words."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from fato_desk.campaign.model.draft import without
from fato_desk.campaign.model.quest_records import Prepared, Quest, Scene
from fato_desk.campaign.model.records import Giocata, Note, PeEntry, Record
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Cover, Faction, Meeting, Memo, Place, Trama
from fato_desk.campaign.story import appearances
from fato_desk.exchange.handover.arrivals import WHOLE, Arrival
from fato_desk.exchange.handover.merging import Merge
from fato_desk.exchange.handover.trama_file import as_json, as_record
from fato_desk.exchange.quest_text import writing
from fato_desk.rules.abilities import Ability, Origine, PeSource
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.melee import Action
from fato_desk.rules.names import one_line
from fato_desk.wording import breakdowns, days, item_lines, story
from fato_desk.wording.diary import memo_chip
from fato_desk.wording.figures import signed
from fato_desk.wording.journal import value_text
from fato_desk.wording.language import N_, _
from fato_desk.wording.terms import field_name, short, term

_KINDS: dict[type, str] = {
    Trama: N_("Trama"),
    Giocata: N_("Giocate"),
    Quest: N_("Quests"),
    Scene: N_("Scenes"),
    Prepared: N_("Prepared Tests"),
    Memo: N_("Notes, threads and clues"),
    Note: N_("Texts"),
    Character: N_("Characters"),
    Cover: N_("Cover names"),
    PeEntry: N_("PE"),
    Place: N_("Places"),
    Faction: N_("Factions"),
    Ability: N_("Abilities"),
    Origine: N_("Origini"),
    Action: N_("Actions"),
}
_LONGEST_NAME, _BEFORE_A_CHANGE, _OF_A_CHANGE = 60, 20, 140  # characters


def with_theirs(campaign: Campaign, merge: Merge) -> Campaign:
    """Return the campaign as the other Fato has it, as far as the file tells."""
    return Campaign([*campaign.records(), *(as_record(key, body) for key, body in merge.records.items())])


def name_of(campaign: Campaign, record: Any) -> str:
    if isinstance(record, Memo):
        return one_line(record.text[:_LONGEST_NAME]) + "…" * (len(record.text) > _LONGEST_NAME)
    if isinstance(record, Note):
        return owner.name if (owner := appearances.owner_of(campaign, record)) else "?"
    if isinstance(record, PeEntry):
        amount = "PE" if record.source is PeSource.CORRECTION else signed(record.amount)
        return f"{story.names(campaign, [record.character])} {amount}"
    if isinstance(record, Cover):
        return f"{story.names(campaign, [record.id])} «{record.name}»"
    ids = [*record.id.split(":"), getattr(record, "giocata", None) or ""]
    owners = (*campaign.existing(Character, ids), *campaign.existing(Giocata, ids))
    return str(getattr(record, "name", "") or breakdowns.commas(*dict.fromkeys(each.name for each in owners)))  # type: ignore[attr-defined]


def _of_character(campaign: Campaign, character: Character, fields: tuple[str, ...]) -> Iterator[str]:
    sheet = campaign.sheet_of(character)
    gauges = [
        f"{term(each)} {sheet.level(each)}/{sheet.maximum(each)}" for each in Gauge if sheet.maximum(each)
    ]
    said = {
        "state": breakdowns.commas(*gauges, *character.state.names),
        "scores": " ".join(f"{short(each)} {character.scores[each]}" for each in Characteristic),
        "items": item_lines.as_lines(character.items) or _("no items"),
        "abilities": breakdowns.commas(*(each.name for each in sheet.abilities)) or _("no abilities"),
        "factions": breakdowns.commas(*(each.name for each in campaign.existing(Faction, character.factions)))
        or "—",
        "origine": origine.name if (origine := campaign.find(Origine, character.origine)) else "—",
        "offsets": breakdowns.commas(*gauges, f"Maestria {sheet.maestria}"),
        "archived": _("Archive") if character.archived else "",
    }
    for field in without(fields, "copy_in", "copy_of"):
        yield (
            said[field] if field in said else f"{field_name(field)}: {value_text(getattr(character, field))}"
        )


def _of_part(campaign: Campaign, part: Quest | Scene | Prepared) -> Iterator[str]:
    if isinstance(part, Quest):
        yield " → ".join(each.name for each in campaign.existing(Scene, part.scenes))
    yield from writing.lines_about(campaign, part)


def _of_giocata(campaign: Campaign, giocata: Giocata) -> Iterator[str]:
    status = story.status_of(giocata) or _("closed")
    names = (
        each.name
        for each in (campaign.find(Place, giocata.place), campaign.find(Scene, giocata.scene))
        if each
    )
    yield breakdowns.commas(
        days.short(giocata.day), status, _("Turno {n}", n=giocata.turno), *names, giocata.fato
    )
    yield story.names(campaign, giocata.seats)


def _lines(campaign: Campaign, record: Record, fields: tuple[str, ...]) -> Iterator[str]:
    if isinstance(record, Character):
        yield from _of_character(campaign, record, ("scores", "state") if fields == WHOLE else fields)
        return
    yield getattr(record, "name", "") or getattr(record, "text", "")
    if isinstance(record, Quest | Scene | Prepared):
        yield from _of_part(campaign, record)
    elif isinstance(record, Giocata):
        yield from _of_giocata(campaign, record)
    elif isinstance(record, Memo):
        yield breakdowns.commas(
            memo_chip(campaign, record),
            days.deadline(record.due) if record.due else "",
            f"{record.ticks}/{record.clock}" if record.clock else "",
        )
    elif isinstance(record, Place | Faction):
        yield record.other_names
    elif isinstance(record, Ability):
        yield from (breakdowns.ability_does(record), f"{record.cost_pe} PE", record.description)
    elif isinstance(record, Meeting):
        yield story.names(campaign, record.pgs)
    elif not isinstance(record, Note):
        body = as_json(record)
        yield from (f"{field}: {body.get(field, '—')}" for field in fields if field not in ("name", "id"))


def version(campaign: Campaign, record: Record | None, fields: tuple[str, ...]) -> str:
    """Word one side of a conflict over those fields."""
    return "\n".join(filter(None, _lines(campaign, record, fields))) if record else _("deleted")


def by_kind(campaign: Campaign, records: list[Record]) -> list[tuple[str, list[str]]]:
    """Name the records under their kinds. The bookkeeping of a giocata goes without saying."""
    groups = defaultdict[type, list[str]](list)
    named = {each.id for each in records if not isinstance(each, Note)}
    for record in records:
        goes_with_its_owner = isinstance(record, Note) and record.owners[0] in named
        if not (getattr(record, "copy_in", None) or goes_with_its_owner):
            groups[type(record)].append(name_of(campaign, record))
    return [
        (_(heading), list(dict.fromkeys(groups[kind]))) for kind, heading in _KINDS.items() if groups[kind]
    ]


def sorted_out(arrivals: list[Arrival]) -> dict[str, list[Record]]:
    plain = [each for each in arrivals if not each.contested]
    return {
        _("Will be added"): [each.now for each in plain if each.now and not each.before],
        _("Will be removed"): [each.before for each in plain if each.before and not each.now],
    }


def sides(ours: Campaign, theirs: Campaign, merge: Merge, arrival: Arrival) -> tuple[str, str]:
    if balances := merge.balances.get(arrival.key):
        return f"{balances[0]} PE", f"{balances[1]} PE"
    return version(ours, arrival.before, arrival.contested), version(theirs, arrival.now, arrival.contested)


def _where_they_part(was: str, now: str) -> tuple[str, str]:
    alike = next(
        (place for place, (old, new) in enumerate(zip(was, now, strict=False)) if old != new),
        min(len(was), len(now)),
    )
    start = max(0, alike - _BEFORE_A_CHANGE) if max(len(was), len(now)) > _OF_A_CHANGE else 0
    was, now = (
        "…" * bool(start) + each[start : start + _OF_A_CHANGE] + "…" * (len(each) > start + _OF_A_CHANGE)
        for each in (was, now)
    )
    return one_line(was) or "—", one_line(now) or "—"


def changes(ours: Campaign, theirs: Campaign, arrivals: list[Arrival]) -> Iterator[str]:
    """Say what each uncontested change does, under the name that it has here."""
    for each in arrivals:
        before, after = each.before, each.if_own_is_kept if each.contested else each.now
        if (
            before
            and after
            and before != after
            and type(after) in _KINDS
            and not getattr(after, "copy_in", None)
        ):
            fields = without(each.changed, *each.contested)
            was, now = (
                version(side, record, fields).splitlines()
                for side, record in ((ours, before), (theirs, after))
            )
            differing = _where_they_part(" · ".join(without(was, *now)), " · ".join(without(now, *was)))
            name = name_of(ours, before)
            yield f"{name}: {' → '.join(differing)}" if was != now else name
