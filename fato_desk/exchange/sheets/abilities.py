"""The ability catalogue to and from rows."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import CatalogueEdited, Edit
from fato_desk.campaign.model.records import KIND_NAMES, new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.validation import BOUNDS, require_figures
from fato_desk.exchange.sheets import cells
from fato_desk.exchange.sheets.columns import ABILITIES, PRIMARIES, by_header, header_key, headers
from fato_desk.exchange.sheets.tables import Cell
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Role
from fato_desk.rules.characteristics import Characteristic, Scope, Task
from fato_desk.rules.check import Degree
from fato_desk.rules.names import clean_name, fold, one_line
from fato_desk.wording.language import LANGUAGES, speaking
from fato_desk.wording.terms import term

_KINDS = {
    "attiva": True,
    "attivo": True,
    "active": True,
    "passiva": False,
    "passivo": False,
    "passive": False,
}
_CHARACTERISTICS = by_header(PRIMARIES)


@cache
def _tests() -> dict[str, str]:
    words = dict(_CHARACTERISTICS)
    for language in LANGUAGES:
        with speaking(language):
            words |= {header_key(term(task)): task for task in Task}
    return words


def _scope(text: str) -> Scope:
    named = [cells.one_of(each, _tests(), "Forza, Osservare, Arrampicarsi…") for each in cells.names(text)]
    return Scope(
        tuple(each for each in named if isinstance(each, Characteristic)),
        tuple(each for each in named if isinstance(each, Task)),
    )


READERS: Mapping[str, Callable[[str], Any]] = {
    **dict.fromkeys(BOUNDS[Ability], cells.whole),
    **dict.fromkeys(("combat", "free"), cells.yes_or_no),
    **dict.fromkeys(Degree, one_line),
    "name": clean_name,
    "description": cells.long_text,
    "active": lambda text: cells.one_of(text, _KINDS, "attiva, passiva"),
    "characteristic": lambda text: cells.one_of(text, _CHARACTERISTICS, ", ".join(headers(PRIMARIES))),
    "scope": _scope,
}


class AbilityImport:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._known = {fold(each.name): each for each in draft.all(Ability)}

    def required_for(self, _name: str, *, needs_its_role: bool) -> tuple[str, ...]:
        return ("name",)

    def take(self, values: Mapping[str, Any], _role: Role | None) -> tuple[bool, Role | None]:
        old = self._known.get(fold(values["name"]))
        ability = old or Ability(new_id(), values["name"])
        texts = ability.texts | {degree: values[degree] for degree in Degree if degree in values}
        plain = {
            field: value
            for field, value in values.items()
            if field != "name" and not isinstance(field, Degree)
        }
        require_figures(ability := replace(ability, texts=texts, **plain))
        if ability != old:
            self._draft.put(ability)
            self._draft.tell(
                CatalogueEdited(KIND_NAMES[Ability], ability.name, Edit.CHANGED if old else Edit.ADDED)
            )
        return old is None, None


def _cell(ability: Ability, field: str) -> Cell:
    if isinstance(field, Degree):
        return ability.texts.get(field, "")
    value = getattr(ability, field)
    if field == "active":
        return "attiva" if value else "passiva"
    if isinstance(value, bool):
        return "sì" if value else "no"
    if isinstance(value, Scope):
        return cells.joined([term(each) for each in (*value.characteristics, *value.tasks)])
    return term(value) if isinstance(value, Characteristic) else "" if value is None else value


def ability_rows(campaign: Campaign) -> list[list[Cell]]:
    with speaking("it"):
        return [
            [*headers(ABILITIES)],
            *([_cell(each, field) for field in ABILITIES] for each in campaign.by_name(Ability)),
        ]
