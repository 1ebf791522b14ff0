"""The roster: creating, editing, archiving and deleting characters."""

from typing import Any

from msgspec.structs import replace

from fato_desk.campaign import seating
from fato_desk.campaign.draft import Draft, without
from fato_desk.campaign.events import SheetEdited, Value, What
from fato_desk.campaign.records import Disguise, Note, PeEntry, Status, Training, new_id
from fato_desk.campaign.requests import drop_requests
from fato_desk.campaign.validation import checked_character, free_name
from fato_desk.rules.abilities import Origine
from fato_desk.rules.character import Character, Role
from fato_desk.rules.characteristics import Characteristic, Scores
from fato_desk.rules.effects import Effect, EffectKind
from fato_desk.rules.names import require_length
from fato_desk.rules.refusal import Cause, Refusal

SCORE_FIELDS = frozenset(Characteristic)


def with_origine(character: Character, origine: Origine | None, old: Origine | None = None) -> Character:
    """The character with that Origine's bonus and starting abilities, in place of the old one's."""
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


def put_note(draft: Draft, owner: str, text: str) -> None:
    if len(text) > len(draft.note(owner)):  # one from before the limit may still be shortened
        require_length(len(text))
    if text:
        draft.put(Note(owner, text))
    elif note := draft.find(Note, owner):
        draft.remove(note)


def drop_disguises(draft: Draft, id: str) -> None:
    for disguise in draft.all(Disguise):
        if disguise.character == id:
            draft.remove(disguise)


def create(draft: Draft, character: Character, notes: str = "") -> None:
    if character.origine:
        character = with_origine(character, draft.get(Origine, character.origine))
    draft.put(checked_character(draft, character))
    put_note(draft, character.id, notes)
    draft.report(What.CREATED, [character.id])


def edit(draft: Draft, id: str, field: str, value: Value) -> None:
    old = draft.get(Character, id)
    if field == "origine":
        _change_origine(draft, old, None if value is None else draft.get(Origine, str(value)))
        return
    if field == "role" and old.copy_in and value != Role.PNG:
        raise Refusal(Cause.COPY_STAYS_PNG, name=old.name)
    new = checked_character(draft, with_field(old, field, value))
    if new != old:
        draft.put(new)
        if new.role is Role.PG:
            drop_disguises(draft, id)
        draft.tell(SheetEdited(draft.who(id), str(field), field_of(old, field), field_of(new, field)))
        draft.field = f"{field} of {id}"


def _change_origine(draft: Draft, character: Character, origine: Origine | None) -> None:
    old = draft.find(Origine, character.origine)
    if origine != old:
        draft.put(with_origine(character, origine, old))
        names = (each.name if each else None for each in (old, origine))
        draft.tell(SheetEdited(draft.who(character.id), "origine", *names))
        draft.field = f"origine of {character.id}"


def write_notes(draft: Draft, id: str, text: str) -> None:
    if text != draft.note(id):
        put_note(draft, id, text)
        draft.report(What.NOTES_EDITED, [id])
        draft.field = f"notes of {id}"


def drop_offset(draft: Draft, id: str, figure: str) -> None:
    offsets = draft.get(Character, id).offsets
    draft.edit(Character, id, offsets={name: amount for name, amount in offsets.items() if name != figure})
    draft.report(What.OFFSET_DROPPED, [id])


def duplicate(draft: Draft, id: str, copy: str) -> None:
    """The sheet and its notes, unhurt and with no PE."""
    original = draft.get(Character, id)
    name = free_name(original.name, [each.name for each in draft.all(Character)])
    state = original.state.rested()
    draft.put(replace(original, id=copy, name=name, archived=False, copy_in=None, state=state))
    put_note(draft, copy, draft.note(id))
    draft.report(What.DUPLICATED, [copy], original.name)


def _leave_every_table(draft: Draft, id: str) -> None:
    for giocata in draft.giocate(Status.LIVE, Status.PAUSED):
        seating.unseat(draft, giocata, [id])
    drop_requests(draft, id, lambda request: True)


def set_archived(draft: Draft, id: str, archived: bool) -> None:
    if draft.get(Character, id).archived != archived:
        draft.edit(Character, id, archived=archived)
        draft.report(What.ARCHIVED if archived else What.UNARCHIVED, [id])
        if archived:
            _leave_every_table(draft, id)


def delete(draft: Draft, id: str) -> None:
    draft.report(What.DELETED, [id])
    _leave_every_table(draft, id)
    put_note(draft, id, "")  # its disguises stay, since the journal still names it
    for entry in draft.all(PeEntry):
        if entry.character == id:
            draft.remove(entry)
    for training in draft.all(Training):
        if training.pupil == id:
            draft.remove(training)
    draft.remove(draft.get(Character, id))
