"""A scene may give a PNG other figures than its sheet has."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from fato_desk.campaign.model.quest_records import Cast, Scene
from fato_desk.campaign.model.state import Campaign
from fato_desk.rules import blows
from fato_desk.rules.character import Character
from fato_desk.rules.items import Profile
from fato_desk.rules.refusal import Cause, Refusal

OF_ONE_IN_PERSON = ("need_to_hit", "need_to_parry")  # its other figures go with its wounds and its gear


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


def with_figures(png: Character, figures: Mapping[str, Any]) -> Character:
    for field, value in figures.items():
        png = with_damage(png, value) if field == "damage" else replace(png, **{field: value})
    return png


def in_force(cast: Cast) -> dict[str, int | str]:
    return {field: value for field, value in cast.figures.items() if cast.copies or field in OF_ONE_IN_PERSON}


def at_table(campaign: Campaign, character: Character) -> Character:
    """Copies get the scene's figures as they join. A PNG in person has them while the scene is at hand."""
    scene = campaign.find(Scene, giocata.scene) if (giocata := campaign.live) else None
    lines = (each for each in (scene.cast if scene else ()) if each.png == character.id and not each.copies)
    return with_figures(character, in_force(cast)) if (cast := next(lines, None)) else character
