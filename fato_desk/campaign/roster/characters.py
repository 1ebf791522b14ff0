"""The roster: creating, editing, archiving and deleting characters."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from fato_desk.campaign.model import cleanup, links
from fato_desk.campaign.model.draft import Draft, without
from fato_desk.campaign.model.events import SheetEdited, Value, What
from fato_desk.campaign.model.records import Disguise, LastMoves, new_id
from fato_desk.campaign.model.setups import MeleeSetup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Cover, Faction
from fato_desk.campaign.model.validation import checked_character, free_name
from fato_desk.rules.abilities import Origine
from fato_desk.rules.character import FIGURE_BOUNDS, Character, Role
from fato_desk.rules.characteristics import Characteristic, Scores
from fato_desk.rules.effects import Effect, EffectKind
from fato_desk.rules.refusal import Cause, Refusal, require_range
from fato_desk.rules.sheet import Sheet

SCORE_FIELDS = frozenset(Characteristic)


def with_origine(character: Character, origine: Origine | None, old: Origine | None = None) -> Character:
    """Return the character with that Origine's bonus and starting abilities, in place of the old one's."""
    effects = tuple(effect for effect in character.state.effects if effect.kind is not EffectKind.ORIGINE)
    abilities = without(character.abilities, *(old.abilities if old else ()))
    if origine:
        abilities += without(origine.abilities, *abilities)
        if origine.modifiers != Scores():
            effects = (Effect(new_id(), origine.name, EffectKind.ORIGINE, origine.modifiers), *effects)
    state = replace(character.state, effects=effects)
    return replace(character, origine=origine.id if origine else None, abilities=abilities, state=state)


def with_field(character: Character, field: str, value: Any) -> Character:
    if field in SCORE_FIELDS:
        return replace(character, scores=replace(character.scores, **{field: value}))
    return replace(character, **{field: value})


def field_of(character: Character, field: str) -> Any:
    return getattr(character.scores if field in SCORE_FIELDS else character, field)


FIGURES = ("vitalita", "mobilita", "maestria")


def with_figure(campaign: Campaign, character: Character, field: str, wanted: int | None) -> Character:
    """Set a figure: a PNG's freely, and a PG's as a difference, so that it still follows its abilities."""
    if character.role is Role.PNG:
        return with_field(character, field, wanted)
    others = {name: amount for name, amount in character.offsets.items() if name != field}
    by_the_rules = replace(character, offsets=others)
    if wanted is None:
        return by_the_rules
    require_range(field, wanted, FIGURE_BOUNDS)
    offset = wanted - campaign.sheet_of(by_the_rules).figure(field)
    return replace(character, offsets=others | {str(field): offset}) if offset else by_the_rules


def typed_figure(sheet: Sheet, field: str) -> int | None:
    """Return the figure that the Fato typed, or None while the rules give it."""
    return sheet.set_freely(field) or (sheet.figure(field) if field in sheet.character.offsets else None)


def with_typed_figures(campaign: Campaign, character: Character) -> Character:
    """Turn a new PG's typed figures into differences. Every new sheet holds them in a PNG's fields."""
    for field in FIGURES if character.role is Role.PG else ():
        if wanted := getattr(character, field):
            character = with_figure(campaign, with_field(character, field, None), field, wanted)
    return character


def drop_disguises(draft: Draft, id: str) -> None:
    draft.discard(Cover, id)
    for disguise in draft.all(Disguise):
        if disguise.character == id:
            draft.remove(disguise)


def create(draft: Draft, character: Character, notes: str = "") -> None:
    if character.origine:
        character = with_origine(character, draft.get(Origine, character.origine))
    draft.put(checked_character(draft, with_typed_figures(draft, character)))
    draft.put_note(character.id, notes)
    draft.report(What.CREATED, [character.id])


def _follow_new_needs(draft: Draft, png: str) -> None:
    """Give the PNG's new figures to the remembered moves of those who are fighting it."""
    for remembered in draft.all(LastMoves):
        attack, defence = (
            replace(setup, need=draft.sheet(png).need(setup.move))
            if isinstance(setup, MeleeSetup) and setup.opponent == png and setup.need
            else setup
            for setup in (remembered.attack, remembered.defence)
        )
        draft.put(replace(remembered, attack=attack, defence=defence))


def edit(draft: Draft, id: str, field: str, value: Value) -> None:
    old = draft.get(Character, id)
    if field == "origine":
        _change_origine(draft, old, None if value is None else draft.get(Origine, str(value)))
        return
    if field == "role" and old.copy_in and value != Role.PNG:
        raise Refusal(Cause.COPY_STAYS_PNG, name=old.name)
    if field in FIGURES and not isinstance(value, str):
        new = checked_character(draft, with_figure(draft, old, field, value))
        before, after = (typed_figure(draft.sheet_of(each), field) for each in (old, new))
    else:
        new = checked_character(draft, with_field(old, field, value))
        before, after = field_of(old, field), field_of(new, field)
    if new != old:
        links.keep_through_renaming(draft, id, old.name, new.name)
        draft.put(new)
        if new.role is Role.PG:
            drop_disguises(draft, id)
        elif field in ("need_to_hit", "need_to_parry"):
            _follow_new_needs(draft, id)
        draft.tell(SheetEdited(draft.who(id), str(field), before, after))
        draft.field = f"{field} of {id}"


def _change_origine(draft: Draft, character: Character, origine: Origine | None) -> None:
    old = draft.find(Origine, character.origine)
    if origine != old:
        draft.put(with_origine(character, origine, old))
        names = (each.name if each else None for each in (old, origine))
        draft.tell(SheetEdited(draft.who(character.id), "origine", *names))
        draft.field = f"origine of {character.id}"


def set_factions(draft: Draft, id: str, factions: Sequence[str]) -> None:
    if tuple(factions) != draft.get(Character, id).factions:
        draft.edit(Character, id, factions=tuple(factions))
        draft.report(
            What.FACTIONS_SET, [id], ", ".join(each.name for each in draft.existing(Faction, factions)) or "—"
        )
        draft.field = f"factions of {id}"


def write_notes(draft: Draft, id: str, text: str) -> None:
    if text != draft.note(id):
        draft.put_note(id, text)
        draft.report(What.NOTES_EDITED, [id])
        draft.field = f"notes of {id}"


def _as_its_original(campaign: Campaign, copy: Character, original: Character) -> Character:
    """Update a copy, keeping its wounds, what it put away or used up, and what was taken from its body."""
    passing = tuple(each for each in copy.state.effects if not each.kind.innate)
    state = replace(copy.state, effects=original.state.rested().effects + passing)
    own = {each.id: each for each in copy.items}
    items = tuple(
        replace(each, quantity=own[each.id].quantity, equipped=own[each.id].equipped)
        if each.id in own
        else each
        for each in original.items
    )
    items = items if campaign.sheet_of(copy).health.can_act else copy.items
    kept = {name: getattr(copy, name) for name in ("id", "name", "copy_in", "copy_of", "archived")}
    return replace(original, **kept, state=state, items=items)


def outdated_copies(campaign: Campaign, id: str) -> list[Character]:
    """Return the copies at the table that differ from that PNG, as they would be if updated."""
    original = campaign.get(Character, id)
    numbered = re.compile(re.escape(original.name) + r"( [0-9A-Z]+)?")  # format 1 kept no link
    copies = (
        each
        for each in campaign.existing(Character, campaign.at_table())
        if each.copy_in and (each.copy_of == id if each.copy_of else numbered.fullmatch(each.name))
    )
    if original.role is not Role.PNG or original.copy_in:
        return []
    return [new for each in copies if (new := _as_its_original(campaign, each, original)) != each]


def update_copies(draft: Draft, id: str) -> None:
    if copies := outdated_copies(draft, id):
        for copy in copies:
            old = draft.get(Character, copy.id)
            draft.put(copy)
            if (old.need_to_hit, old.need_to_parry) != (copy.need_to_hit, copy.need_to_parry):
                _follow_new_needs(draft, copy.id)
        draft.report(What.COPIES_UPDATED, [each.id for each in copies], draft.who(id).name)


def duplicate(draft: Draft, id: str, copy: str) -> None:
    """Copy the sheet and its notes. The copy is unhurt and has no PE."""
    original = draft.get(Character, id)
    name = free_name(original.name, [each.name for each in draft.all(Character)])
    state = original.state.rested()
    draft.put(
        replace(
            original,
            id=copy,
            name=name,
            other_names="",
            archived=False,
            copy_in=None,
            copy_of=None,
            state=state,
        )
    )
    draft.put_note(copy, draft.note(id))
    draft.report(What.DUPLICATED, [copy], original.name)


def set_archived(draft: Draft, id: str, archived: bool) -> None:
    if draft.get(Character, id).archived != archived:
        draft.edit(Character, id, archived=archived)
        draft.report(What.ARCHIVED if archived else What.UNARCHIVED, [id])
        if archived:
            cleanup.leave_every_table(draft, id)


def delete(draft: Draft, id: str) -> None:
    draft.report(What.DELETED, [id])
    cleanup.leave_every_table(draft, id)
    cleanup.delete(draft, draft.get(Character, id))  # its disguises stay, since the journal still names it
