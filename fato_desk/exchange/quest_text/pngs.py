"""The lines of a quest's document about its PNGs, such as `2 Lupi (Vitalità 9, danno 1d4)`."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model.conduct import Allegiance
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.quest_records import Cast
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Cover
from fato_desk.campaign.model.validation import checked_character
from fato_desk.campaign.quests import casting
from fato_desk.campaign.roster import characters
from fato_desk.campaign.secrets import disguises
from fato_desk.campaign.table import newcomers, scene_figures
from fato_desk.exchange.quest_text.lines import Words, escaped, from_markdown, with_start_masked
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Character, Gender, Role
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.dice import parse_amount
from fato_desk.rules.names import clean_name, fold, one_line
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.wording.language import N_, _, current_language
from fato_desk.wording.terms import by_name, short

_SCENE_FIGURES = ("vitalita", "maestria", "need_to_hit", "need_to_parry", "damage")
# As for a label: the Italian, the English, and any others.
_FIELDS = {
    "vitalita": ("Vitalità", "Vitalità", "Vit", "PV", "HP"),
    "mobilita": ("Mobilità", "Mobilità", "PM"),
    "maestria": ("Maestria", "Maestria"),
    "energia": ("Energia Psionica", "Energia Psionica", "Energia"),
    "need_to_hit": ("per colpirlo", "to hit", "colpirlo"),
    "need_to_parry": ("per pararlo", "to parry", "pararlo"),
    "protection": ("protezione", "protection", "armatura", "armour"),
    "damage": ("danno", "damage", "danni"),
    "cover": ("copertura", "cover"),
    "other_names": ("altri nomi", "other names"),
    "tags": ("etichette", "tags"),
    "ability": ("abilità", "ability"),
}
_TEXTS = ("damage", "cover", "other_names", "tags", "ability")
_REMARKS: dict[tuple[str, Any], tuple[str, ...]] = {
    ("allegiance", Allegiance.BYSTANDER): (
        "non combatte",
        "does not fight",
        "non combattono",
        "testimone",
        "bystander",
        "stays out of it",
        "doesn't fight",
    ),
    ("allegiance", Allegiance.PARTY): (
        "alleato",
        "ally",
        "alleata",
        "alleati",
        "alleate",
        "allies",
        "with the party",
    ),
    ("hidden", True): ("nascosto", "hidden", "nascosta", "nascosti", "nascoste"),
    ("psionico", True): ("psionico", "psionico"),
    ("gender", Gender.MASCULINE): ("maschile", "masculine"),
    ("gender", Gender.FEMININE): ("femminile", "feminine"),
}
_FIELD_CALLED = {fold(name): field for field, names in _FIELDS.items() for name in names}
_REMARK_CALLED = {fold(name): meaning for meaning, names in _REMARKS.items() for name in names}
NOBODY = ("nessuno", "nessun", "none", "nobody", "no")
_COUNT = re.compile(r"([0-9]{1,6}) ?× ")


class PngRead(NamedTuple):
    cast: Cast
    remarks: list[str]
    unread: list[str]  # details that are none of a sheet's


def _detail(words: Words) -> tuple[str, Any] | None:
    text = one_line(words.text)
    if meaning := _REMARK_CALLED.get(fold(text)):
        return meaning
    known = _FIELD_CALLED | by_name(Characteristic)
    parts = text.split(" ")
    splits = [(" ".join(parts[:size]), " ".join(parts[size:])) for size in (2, 1)]
    for name, value in (*splits, (" ".join(parts[1:]), parts[0])):
        if (field := known.get(fold(name).rstrip(":"))) and value:
            if field == "damage":
                return field, parse_amount(value).text
            return (
                (field, value)
                if field in _TEXTS
                else (field, int(value))
                if re.fullmatch("[0-9]{1,4}", value)
                else None
            )
    return ("damage", parse_amount(text).text) if re.match("[0-9]*d[0-9]", text) else None


def _details(campaign: Campaign, pieces: list[Words]) -> tuple[dict[str, Any], list[str]]:
    fields, unread = dict[str, Any](), []
    abilities = {fold(each.name): each.id for each in campaign.all(Ability)}
    for piece in pieces:
        field, value = _detail(piece) or ("", "")
        if field == "ability" and fold(value) in abilities:
            fields["abilities"] = (*fields.get("abilities", ()), abilities[fold(value)])
        elif field in ("", "ability"):
            unread.append(piece.text)
        else:
            fields[field] = value
    return fields, unread


def _create(draft: Draft, png: Character, fields: dict[str, Any]) -> None:
    for field in fields.keys() - {"cover", "hidden", "allegiance"}:
        png = characters.with_field(png, field, fields[field])
    cover = clean_name(fields["cover"]) if "cover" in fields else ""
    draft.put(checked_character(draft, png))
    if cover:
        draft.put(Cover(png.id, cover))


def _called(campaign: Campaign, name: str) -> Character | None:
    return next(
        (each for each in campaign.all(Character) if not each.copy_in and fold(each.name) == fold(name)), None
    )


def is_known(campaign: Campaign, words: Words) -> bool:
    head = words.head_and_details()[0]
    return bool(
        _called(campaign, one_line(head.text[count.end() if (count := _COUNT.match(head.shape)) else 0 :]))
    )


def is_a_detail(words: Words) -> bool:
    return _detail(words) is not None


def _differs(campaign: Campaign, png: Character, fields: dict[str, Any]) -> bool:
    own = {"cover": disguises.lasting_cover(campaign, png), "hidden": None, "allegiance": None}
    return any(
        value != (own[field] if field in own else characters.field_of(png, field))
        for field, value in fields.items()
    )


def read_sheet(draft: Draft, words: Words) -> tuple[Character, bool, list[str]]:
    """Return the PNG, whether it is new, and the details not understood. One that is here stays as it is."""
    head, pieces = words.head_and_details()
    fields, unread = _details(draft, pieces)
    if known := _called(draft, name := clean_name(head.text)):
        return known, False, []
    _create(draft, png := Character(new_id(), name, Role.PNG), fields)
    return draft.get(Character, png.id), True, unread


def read_cast(draft: Draft, words: Words, have_sheets: set[str]) -> PngRead:
    """A new PNG gets the figures on its sheet, and one that is known gets them in this scene alone."""
    head, pieces = words.head_and_details()
    (fields, unread), count = _details(draft, pieces), _COUNT.match(head.shape)
    if known := _called(draft, one_line(head.text[count.end() if count else 0 :])):
        copies, png = int(count[1]) if count else None, known
    else:
        copies, png = (
            casting.fixed_count(newcomer := newcomers.read_one(draft, head.text)),
            newcomer.character,
        )
    if png.role is not Role.PNG or png.copy_in:
        raise Refusal(Cause.ONLY_PNG, name=png.name)
    cast = Cast(png.id, copies or 0, fields.pop("hidden", False), fields.pop("allegiance", Allegiance.FOE))
    if draft.find(Character, png.id) is None:
        _create(draft, png, fields)
        has_scores = any(each in fields for each in Characteristic)
        line = sheet_line(draft, draft.get(Character, png.id))
        new = N_("New PNG: {sheet}") if has_scores else N_("New PNG, with its scores assumed: {sheet}")
        return PngRead(cast, [_(new, sheet=from_markdown(line)[0].words.text)], unread)
    sheet, is_exact = draft.sheet_of(png), png.id in have_sheets
    figures = {field: fields.pop(field) for field in _SCENE_FIGURES if field in fields}
    cast = replace(
        cast,
        figures={
            field: value
            for field, value in figures.items()
            if is_exact or value != casting.figure_of(sheet, field)
        },
    )
    is_overruled = _differs(draft, png, fields) or (
        not is_exact and scene_figures.in_force(cast) != cast.figures
    )
    return PngRead(cast, [sheet_stays(png)] * is_overruled, unread)


def has_this_sheet(campaign: Campaign, png: Character, words: Words) -> bool:
    return not _differs(campaign, png, _details(campaign, words.head_and_details()[1])[0])


def sheet_stays(png: Character) -> str:
    return _("{name} is in the campaign already, and keeps its own sheet, which differs.", name=png.name)


def _name(png: Character) -> str:
    name = escaped(png.name, "(),;.|")
    return with_start_masked(name) if _COUNT.match(name) or fold(name) in NOBODY else name


def _written(field: str, value: object) -> str:
    return f"{_FIELDS[field][current_language() != 'it']} {escaped(str(value), '(),;')}"


def _remarks_of(record: Cast | Character) -> Iterator[str]:
    for (field, value), names in _REMARKS.items():
        if getattr(record, field, None) == value:
            yield names[current_language() != "it"]


def _with_details(head: str, details: list[str]) -> str:
    return f"{head} ({', '.join(details)})" if details else head


def cast_line(png: Character, cast: Cast) -> str:
    figures = (_written(field, cast.figures[field]) for field in _SCENE_FIGURES if field in cast.figures)
    return _with_details(
        f"{cast.copies} × {_name(png)}" if cast.copies else _name(png), [*figures, *_remarks_of(cast)]
    )


def sheet_line(campaign: Campaign, png: Character) -> str:
    blank, cover = Character("", ""), disguises.lasting_cover(campaign, png)
    own = (field for field in _FIELDS if getattr(png, field, None) != getattr(blank, field, None))
    details = [
        *(f"{short(each)} {png.scores[each]}" for each in Characteristic),
        *(_written(field, getattr(png, field)) for field in own),
        *(_written("ability", each.name) for each in campaign.existing(Ability, png.abilities)),
        *([_written("cover", cover)] if cover else ()),
        *_remarks_of(png),
    ]
    return _with_details(_name(png), details)
