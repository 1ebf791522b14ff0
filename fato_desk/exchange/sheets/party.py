"""Characters to and from rows. A sheet's scores are final: Origine and abilities never raise them again."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import PeEntered, SheetEdited, What
from fato_desk.campaign.model.records import PeEntry, new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.validation import PE_BOUNDS, checked_items, require_figures
from fato_desk.campaign.roster import belongings, characters, vitals
from fato_desk.exchange.sheets import cells, roles
from fato_desk.exchange.sheets.columns import CHARACTERS, MAXIMA, header_key, headers
from fato_desk.exchange.sheets.tables import Cell
from fato_desk.rules.abilities import Ability, Origine, PeSource
from fato_desk.rules.character import FIGURE_BOUNDS, Character, Gender, Role
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.check import total
from fato_desk.rules.dice import parse_amount
from fato_desk.rules.effects import EffectKind
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.items import MONEY, Item, money
from fato_desk.rules.names import clean_name, fold, one_line
from fato_desk.rules.refusal import Cause, Refusal, require_range
from fato_desk.rules.sheet import OVER_RESISTENZA, Sheet
from fato_desk.wording import item_lines

_GENDERS = dict.fromkeys(("m", "maschile", "maschio", "uomo", "male", "masculine"), Gender.MASCULINE)
_GENDERS |= dict.fromkeys(("f", "femminile", "femmina", "donna", "female", "feminine"), Gender.FEMININE)
_PLAIN_FIELDS = (
    "role",
    "player",
    "damage",
    "psionico",
    "gender",
    "protection",
    "need_to_hit",
    "need_to_parry",
)
READERS: Mapping[str, Callable[[str], Any]] = {
    "name": lambda text: clean_name(re.sub(r"^\s*\*\*(.+)\*\*\s*$", r"\1", text)),
    **dict.fromkeys(("player", "origine"), clean_name),
    **dict.fromkeys(
        (*Characteristic, "maestria", "pe", "protection", "need_to_hit", "need_to_parry", "money"),
        cells.whole,
    ),
    **dict.fromkeys(MAXIMA, cells.whole),
    "items": lambda text: [] if cells.says_none(text) else item_lines.parse_checked(text),
    **dict.fromkeys(Gauge, cells.level),
    "role": lambda text: cells.one_of(text, roles.WORDS, "PG, PNG"),
    "psionico": cells.yes_or_no,
    "gender": lambda text: _GENDERS.get(header_key(text)),  # any other is worded to need none
    "damage": lambda text: parse_amount(text).text,
    "abilities": lambda text: [] if cells.says_none(text) else list(map(clean_name, cells.names(text))),
    "notes": cells.long_text,
}


def _things(character: Character) -> str:
    return "; ".join(item_lines.as_line(each) for each in character.items if each.id != MONEY)


def _money(character: Character) -> int:
    return sum(each.quantity for each in character.items if each.id == MONEY)


class PartyImport:
    """Indexes are built once, so that the time grows with the rows and not with their square."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._roster = {fold(each.name): each.id for each in draft.roster()}
        self._known = {
            kind: {fold(each.name): each.id for each in draft.by_name(kind)} for kind in (Ability, Origine)
        }
        self._balances, self._lines = Counter[str](), Counter[str]()
        for entry in draft.all(PeEntry):
            self._balances[entry.character] += entry.amount
            self._lines[entry.character] += 1

    def _entry(self, kind: type[Ability] | type[Origine], name: str) -> str:
        if fold(name) not in self._known[kind]:
            self._known[kind][fold(name)] = self._draft.put(kind(new_id(), name)).id
        return self._known[kind][fold(name)]

    def _identity(self, character: Character, values: Mapping[str, Any]) -> Character:
        plain = {field: values[field] for field in _PLAIN_FIELDS if field in values}
        if "psionico" not in values and any(values.get("energia", ())):
            plain["psionico"] = True
        require_figures(character := self._belongings(replace(character, **plain), values))
        if "abilities" in values:
            owned = tuple(dict.fromkeys(self._entry(Ability, name) for name in values["abilities"]))
            character = (
                character if set(owned) == set(character.abilities) else replace(character, abilities=owned)
            )
        if "origine" in values and (origine := self._entry(Origine, values["origine"])) != character.origine:
            effects = tuple(each for each in character.state.effects if each.kind is not EffectKind.ORIGINE)
            character = replace(character, origine=origine, state=replace(character.state, effects=effects))
        return character

    def _belongings(self, character: Character, values: Mapping[str, Any]) -> Character:
        """The cell is the whole list of items. An item whose description has not changed is kept as it is."""
        listed: list[Item] = values.get("items", character.items)
        unchanged, things = {item_lines.as_line(each): each for each in character.items}, []
        for item in (each for each in listed if each.id != MONEY):
            things.append(unchanged.pop(item_lines.as_line(item), replace(item, id=new_id())))
            if things[-1] not in character.items:
                belongings.remember(self._draft, item)
        coins = values.get(
            "money", sum(each.quantity for each in listed if each.id == MONEY) or _money(character)
        )
        new = replace(character, items=checked_items((*things, *([money(coins)] if coins else ()))))
        return character if (_things(new), _money(new)) == (_things(character), _money(character)) else new

    def _scores(self, character: Character, values: Mapping[str, Any]) -> Character:
        sheet, house = self._draft.sheet_of(character), self._draft.house
        for each in (each for each in Characteristic if each in values):
            innate = total(sheet.modifiers(each, innate_only=True))
            require_range(each, values[each], (house.lowest_score + innate, house.highest_score + innate))
            character = characters.with_field(character, each, values[each] - innate)
        return character

    def _figure(self, character: Character, field: str, wanted: int | None) -> Character:
        """Make a maximum what the sheet says, where the rules alone do not come to it."""
        sheet = self._draft.sheet_of(character)
        if wanted is None or wanted == sheet.figure(field):
            return character
        require_range(field, wanted, FIGURE_BOUNDS)
        if field == Gauge.ENERGIA:
            return characters.with_field(character, field, wanted)
        return characters.with_figure(self._draft, character, field, wanted)

    def _figures(self, character: Character, values: Mapping[str, Any]) -> Character:
        character = self._figure(character, "maestria", values.get("maestria"))
        for gauge in Gauge:
            now, most = values.get(gauge, (None, None))
            most = values.get(f"{gauge} max", most)
            if gauge is Gauge.ENERGIA and not character.psionico:
                if now:
                    raise Refusal(Cause.NOT_PSIONICO, name=character.name, field=gauge)
            elif now is None:
                character = self._figure(character, gauge, most)
            else:
                free = character.role is Role.PNG or gauge is Gauge.ENERGIA
                above = free and most is None and now > self._draft.sheet_of(character).maximum(gauge)
                character = self._figure(character, gauge, now if above else most)
        return character

    def _pe(self, character: Character, balance: int) -> None:
        draft, before = self._draft, self._balances[character.id]
        require_range("pe", balance, PE_BOUNDS)
        if balance != before and character.role is Role.PG:
            number = self._lines[character.id] + 1
            source = PeSource.OPENING if number == 1 else PeSource.CORRECTION
            draft.put(PeEntry(new_id(), character.id, number, draft.now.date(), balance - before, source))
            draft.tell(PeEntered(draft.who(character.id), balance - before, source, "", before))

    def _shown(self, sheet: Sheet) -> dict[str, Any]:
        character, origine = sheet.character, self._draft.find(Origine, sheet.character.origine)
        return {
            **{field: getattr(character, field) for field in _PLAIN_FIELDS},
            **{each.value: sheet.score(each, innate_only=True) for each in Characteristic},
            **{gauge.value: sheet.maximum(gauge) for gauge in Gauge},
            "maestria": sheet.maestria,
            "items": _things(character),
            "money": _money(character),
            "origine": origine.name if origine else None,
            "abilities": ", ".join(sorted(each.name for each in sheet.abilities)),
        }

    def required_for(self, name: str, *, needs_its_role: bool) -> tuple[str, ...]:
        if fold(one_line(name[:400])) in self._roster:
            return ("name",)
        return ("name", *Characteristic, *["role"] * needs_its_role)

    def take(self, values: Mapping[str, Any], role: Role | None) -> tuple[bool, Role | None]:
        """Return whether it is new, and its role. A heading's `role` is only for a character that is new."""
        draft = self._draft
        old = draft.find(Character, self._roster.get(fold(values["name"])))
        character = self._identity(old or Character(new_id(), values["name"], role or Role.PG), values)
        id = draft.put(character := self._figures(self._scores(character, values), values)).id
        if old is None:
            draft.report(What.CREATED, [id])
            draft.put_note(id, values.get("notes", ""))
        else:
            if old.role is not character.role:
                characters.drop_disguises(draft, id)
            before, after = self._shown(draft.sheet_of(old)), self._shown(draft.sheet(id))
            for field in before:
                if before[field] != after[field]:
                    draft.tell(SheetEdited(draft.who(id), field, before[field], after[field]))
            if "notes" in values and values["notes"].strip() != draft.note(id).strip():
                characters.write_notes(draft, id, values["notes"])
        for gauge in Gauge:
            if gauge in values and (gauge is not Gauge.ENERGIA or character.psionico):
                vitals.set_gauge(draft, id, gauge, values[gauge][0])
        if "pe" in values:
            self._pe(character, values["pe"])
        return old is None, character.role


def _level(sheet: Sheet, gauge: Gauge) -> Cell:
    """Write "12 su 16", as Excel would make a date of 12/16. Omit the maximum where the rules give it."""
    resistenza = sheet.score(Characteristic.RESISTENZA, innate_only=True)
    usual = sheet.house.energia if gauge is Gauge.ENERGIA else resistenza + OVER_RESISTENZA[gauge]
    now, most = sheet.level(gauge), sheet.maximum(gauge)
    return "" if not most else now if most == usual else f"{now} su {most}"


def party_rows(campaign: Campaign) -> list[list[Cell]]:
    balances = Counter[str]()
    for entry in campaign.all(PeEntry):
        balances[entry.character] += entry.amount
    rows: list[list[Cell]] = [[*headers(CHARACTERS)]]
    for character in sorted(campaign.roster(), key=lambda each: each.role):
        sheet, origine = campaign.sheet_of(character), campaign.find(Origine, character.origine)
        values: dict[str, Cell] = {
            "name": character.name,
            **{each: sheet.score(each, innate_only=True) for each in Characteristic},
            **{gauge: _level(sheet, gauge) for gauge in Gauge},
            "role": character.role.value,
            "player": character.player,
            "origine": origine.name if origine else "",
            "maestria": sheet.maestria,
            "psionico": "sì" if character.psionico else "no",
            "damage": character.damage,
            "pe": "" if sheet.is_png else balances[character.id],
            "abilities": cells.joined([each.name for each in sheet.abilities]),
            "notes": campaign.note(character.id),
            "gender": (character.gender or "").upper(),
            "protection": character.protection,
            "need_to_hit": character.need_to_hit if sheet.is_png else "",
            "need_to_parry": character.need_to_parry if sheet.is_png else "",
            "items": _things(character),
            "money": _money(character),
        }
        rows.append([values[field] for field in CHARACTERS])
    return rows
