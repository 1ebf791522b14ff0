"""Abilities, Origini, combat actions, reusable effects, and the house rules."""

from msgspec.structs import asdict, replace

from fato_desk.campaign.model import cleanup
from fato_desk.campaign.model.draft import Draft, without
from fato_desk.campaign.model.events import CatalogueEdited, Edit, HouseRuleChanged, What, Who
from fato_desk.campaign.model.records import KIND_NAMES, CatalogueEntry, Training
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.validation import checked_entry
from fato_desk.rules.abilities import Ability, Origine
from fato_desk.rules.character import Character
from fato_desk.rules.house import FIGURES
from fato_desk.rules.melee import KNOWN_ACTIONS, Action
from fato_desk.rules.names import fold
from fato_desk.rules.refusal import require_range


def _bears(character: Character, entry: CatalogueEntry) -> bool:
    if isinstance(entry, Ability):
        return entry.id in character.abilities
    if isinstance(entry, Origine):
        return entry.id == character.origine
    borne = character.state.leftovers if isinstance(entry, Action) else character.state.effects
    return any(fold(each.name) == fold(entry.name) for each in borne)


def touched_by(campaign: Campaign, entry: CatalogueEntry) -> tuple[Who, ...]:
    """Return who has the entry. Only abilities follow their entry; the rest were copied when given."""
    return tuple(campaign.who(each.id) for each in campaign.present() if _bears(each, entry))


def save_entry(draft: Draft, entry: CatalogueEntry) -> None:
    entry = checked_entry(draft, entry)
    old = draft.find(type(entry), entry.id)
    if old == entry:
        return
    touched = touched_by(draft, old) if old else ()
    draft.put(entry)
    draft.tell(
        CatalogueEdited(KIND_NAMES[type(entry)], entry.name, Edit.CHANGED if old else Edit.ADDED, touched)
    )
    if old:
        fields = [field for field, value in asdict(entry).items() if getattr(old, field) != value]
        draft.field = f"{fields} of {entry.id}"


def delete_entry(draft: Draft, entry: CatalogueEntry) -> None:
    entry = draft.get(type(entry), entry.id)
    pupils = (draft.who(each.pupil) for each in draft.all(Training) if each.ability == entry.id)
    touched = tuple(dict.fromkeys((*touched_by(draft, entry), *pupils)))
    draft.tell(CatalogueEdited(KIND_NAMES[type(entry)], entry.name, Edit.DELETED, touched))
    cleanup.delete(draft, entry)
    for character in draft.all(Character):
        if entry.id in (*character.abilities, character.origine):
            origine = None if character.origine == entry.id else character.origine
            draft.put(replace(character, abilities=without(character.abilities, entry.id), origine=origine))
    for each in draft.all(Origine):
        if entry.id in each.abilities:
            draft.put(replace(each, abilities=without(each.abilities, entry.id)))


def restore_known_actions(draft: Draft) -> None:
    """Put back the game's own actions as they are known, and leave the Fato's others alone."""
    if changed := [action for action in KNOWN_ACTIONS if draft.find(Action, action.id) != action]:
        for action in changed:
            draft.put(checked_entry(draft, action))
        draft.report(What.ACTIONS_RESTORED, name=", ".join(action.name for action in changed))


def set_house_rule(draft: Draft, field: str, value: int | bool) -> None:
    require_range(field, value, FIGURES[field].bounds)
    if (before := getattr(draft.house, field)) != value:
        draft.put(replace(draft.house, **{field: value}))
        draft.tell(HouseRuleChanged(field, before, value))
        draft.field = f"house rule {field}"
