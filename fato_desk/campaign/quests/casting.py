"""A scene's PNGs: adding them by name, and changing their fighting figures."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.quest_records import Cast, Scene
from fato_desk.campaign.model.validation import checked_character
from fato_desk.campaign.quests import prep
from fato_desk.campaign.table import newcomers, scene_figures
from fato_desk.campaign.table.newcomers import Newcomer
from fato_desk.rules import blows
from fato_desk.rules.character import Character, Role
from fato_desk.rules.dice import Amount, parse_amount
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.rules.sheet import Sheet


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


def _edit_sheet(draft: Draft, scene: Scene, png: Character, figures: Mapping[str, Any]) -> None:
    """The step belongs to the scene, so that undoing it leads back there."""
    if (new := checked_character(draft, scene_figures.with_figures(png, figures))) != png:
        draft.put(new)
        draft.report(What.PNG_TUNED, [png.id], draft.get(Scene, scene.id).name)


def _line_of(draft: Draft, scene: Scene, png: str) -> Cast:
    if (cast := next((each for each in draft.get(Scene, scene.id).cast if each.png == png), None)) is None:
        raise Refusal(Cause.GONE)
    return cast


def edit_figure(draft: Draft, scene: Scene, png: str, field: str, value: Any) -> None:
    """Change it for this scene alone, unless it is a first damage or a figure that goes with the person."""
    own, cast = draft.get(Character, png), _line_of(draft, scene, png)
    is_first_damage = field == "damage" and not blows.all_weapons(own)
    if is_first_damage or not (cast.copies or field in scene_figures.OF_ONE_IN_PERSON):
        _edit_sheet(draft, scene, own, {field: value})
    else:
        value = parse_amount(value).text if field == "damage" and value.strip() else value
        figures = {name: each for name, each in cast.figures.items() if name != field}
        is_its_own = value in ("", figure_of(draft.sheet_of(own), field))
        edit_line(draft, scene, png, figures=figures if is_its_own else figures | {field: value})
    draft.field = f"{field} of {png} in {scene.id}"


def put_figures_on_sheet(draft: Draft, scene: Scene, png: str) -> None:
    _edit_sheet(draft, scene, draft.get(Character, png), scene_figures.in_force(_line_of(draft, scene, png)))
    edit_line(draft, scene, png, figures={})
    draft.headline, draft.field = 0, None


def figure_of(sheet: Sheet, field: str) -> Any:
    if field == "damage":
        return blows.main_damage(sheet.character)
    return sheet.figure(field) if field in ("vitalita", "maestria") else getattr(sheet.character, field)


def tune(draft: Draft, scene: Scene, adjustments: Iterable[tuple[str, str, int]]) -> None:
    """Each names a PNG, "copies" or one of its figures, and the new figure. All are one step."""
    for png, field, value in adjustments:
        if field == "copies":
            edit_line(draft, scene, png, copies=value)
        else:
            edit_figure(draft, scene, png, str(field), value)
    if draft.entries:
        draft.entries.clear()
        draft.report(What.FIGHT_TUNED, name=draft.get(Scene, scene.id).name)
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
