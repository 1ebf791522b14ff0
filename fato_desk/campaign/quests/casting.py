"""A scene's PNGs: adding them by name, and changing their fighting figures."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from fato_desk.campaign.model import plurals
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import What, people_in
from fato_desk.campaign.model.quest_records import Cast, Scene
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.validation import checked_character
from fato_desk.campaign.quests import prep
from fato_desk.campaign.roster import characters
from fato_desk.campaign.table import seating
from fato_desk.rules import blows
from fato_desk.rules.character import Character, Role
from fato_desk.rules.dice import Amount
from fato_desk.rules.items import Profile
from fato_desk.rules.names import clean_name, fold
from fato_desk.rules.refusal import Cause, Refusal


def read_wanted(campaign: Campaign, typed: str) -> tuple[int | None, Character]:
    """Read "2 Lupi" as a count and a PNG, which has a new id if the campaign lacks it."""
    copies, name = seating.parse_wanted(typed)
    if isinstance(copies, Amount):
        raise Refusal(Cause.NOT_A_NUMBER, text=copies.text)
    name = clean_name(name)
    alike = [
        each for each in campaign.roster() if seating.is_called(each, name, in_plural=copies is not None)
    ]
    if found := min(alike, key=lambda each: (fold(each.name) != fold(name), each.archived), default=None):
        return copies, found
    own = plurals.singular(name) if copies and copies > 1 else name
    return copies, Character(new_id(), own[:1].upper() + own[1:], Role.PNG)


def add(draft: Draft, scene: Scene, typed: str) -> None:
    """A bare name is the PNG in person. One that is in the scene already gets that many more."""
    copies, png = read_wanted(draft, typed)
    if png.role is not Role.PNG:
        raise Refusal(Cause.ONLY_PNG, name=png.name)
    if not draft.find(Character, png.id):
        characters.create(draft, png)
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
