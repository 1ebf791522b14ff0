"""A scene's PNGs: adding them by name, and changing their fighting figures."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import What, people_in
from fato_desk.campaign.model.quest_records import Cast, Scene
from fato_desk.campaign.model.validation import checked_character
from fato_desk.campaign.quests import prep
from fato_desk.campaign.table import newcomers
from fato_desk.campaign.table.newcomers import Newcomer
from fato_desk.rules import blows
from fato_desk.rules.character import Character, Role
from fato_desk.rules.dice import Amount
from fato_desk.rules.items import Profile
from fato_desk.rules.refusal import Cause, Refusal


def fixed_count(newcomer: Newcomer) -> int | None:
    """Nothing is rolled in preparation, so dice are refused."""
    if isinstance(newcomer.copies, Amount):
        raise Refusal(Cause.NOT_A_NUMBER, text=newcomer.copies.text)
    return newcomer.copies


def add(draft: Draft, scene: Scene, listed: Sequence[Newcomer]) -> None:
    """A bare name is the PNG in person. One that is in the scene already gets that many more."""
    for newcomer in newcomers.on_roster(draft, listed):
        copies, png = fixed_count(newcomer), newcomer.character
        if png.role is not Role.PNG or png.copy_in:
            raise Refusal(Cause.ONLY_PNG, name=png.name)
        old = next((each for each in draft.get(Scene, scene.id).cast if each.png == png.id), None)
        cast = replace(old, copies=max(1, old.copies) + (copies or 1)) if old else Cast(png.id, copies or 0)
        draft.headline = len(draft.entries)
        prep.set_cast(draft, scene, png.id, cast)
    draft.field = None


def edit_line(draft: Draft, scene: Scene, png: str, **fields: Any) -> None:
    for old in draft.get(Scene, scene.id).cast:
        if old.png == png:
            prep.set_cast(draft, scene, png, replace(old, **fields))


def with_damage(character: Character, formula: str) -> Character:
    """Replace the formula that it would strike with: its weapon's, or else its usual damage."""
    weapon = next(iter(blows.all_weapons(character)), None)
    if weapon is None or weapon.item is None:
        return replace(character, damage=formula)
    if not formula.strip():
        raise Refusal(Cause.WEAPON_NEEDS_DAMAGE, item=weapon.name, name=character.name)
    first, *others = weapon.item.profiles
    item = replace(weapon.item, profiles=(Profile(formula, first.damage_type), *others))
    return replace(character, items=tuple(item if each.id == item.id else each for each in character.items))


def edit_figure(draft: Draft, scene: Scene, png: str, field: str, value: Any) -> None:
    """Change its sheet, in a step that belongs to the scene so that undoing it leads back there."""
    old = draft.get(Character, png)
    new = with_damage(old, value) if field == "damage" else replace(old, **{field: value})
    if (new := checked_character(draft, new)) != old:
        draft.put(new)
        draft.report(What.PNG_TUNED, [png], draft.get(Scene, scene.id).name)
        draft.field = f"{field} of {png} in {scene.id}"


def tune(draft: Draft, scene: Scene, adjustments: Iterable[tuple[str, str, int]]) -> None:
    """Each names a PNG, "copies" or a field of its sheet, and the new figure. All are one step."""
    for png, field, value in adjustments:
        if field == "copies":
            edit_line(draft, scene, png, copies=value)
        else:
            edit_figure(draft, scene, png, str(field), value)
    if draft.entries:
        changed = [who.id for entry in draft.entries for who in people_in(entry.event)]
        draft.entries.clear()
        draft.report(
            What.PNG_TUNED if changed else What.FIGHT_TUNED, changed, draft.get(Scene, scene.id).name
        )
    draft.field = None


def arm(draft: Draft, id: str, formula: str) -> None:
    """Give damage to one that had none, and to its PNG and the other copies too."""
    if not formula.strip():
        raise Refusal(Cause.BAD_AMOUNT, text="")
    kind = draft.get(Character, id).copy_of or id
    for each in draft.present():
        if kind in (each.id, each.copy_of) and not blows.all_weapons(each):
            draft.put(checked_character(draft, replace(each, damage=formula)))
    draft.report(What.ARMED, [id], draft.get(Character, id).damage)
