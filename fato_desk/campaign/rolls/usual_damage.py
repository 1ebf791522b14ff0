"""A damage that the Fato gave for one blow can be kept for the attacker's next ones."""

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls.last_moves import is_shooting
from fato_desk.campaign.roster import belongings, characters
from fato_desk.rules import item_names
from fato_desk.rules.character import Character
from fato_desk.rules.items import Item


def weapon_in_use(campaign: Campaign, attacker: str) -> Item | None:
    """Return the carried weapon with no damage that suits how the attacker last fought."""
    shoots = is_shooting(campaign, attacker)
    carried = belongings.weapons_without_damage(campaign, attacker)
    return next((each for each in carried if item_names.is_bow(each.name) == shoots), None)


def sharing_it(campaign: Campaign, attacker: str) -> list[Character]:
    """Return the attacker or, for a copy, its original and then its fellows, if they have no damage."""
    own = campaign.get(Character, attacker)
    original = campaign.find(Character, own.copy_of)
    if original is None or original.damage:
        return [own]
    seated = campaign.existing(Character, campaign.at_table())
    return [original, *(each for each in seated if each.copy_of == original.id and not each.damage)]


def remember(draft: Draft, attacker: str, formula: str) -> None:
    if weapon := weapon_in_use(draft, attacker):
        belongings.remember_damage(draft, attacker, weapon.id, weapon.name, formula)
        return
    for each in sharing_it(draft, attacker):
        characters.edit(draft, each.id, "damage", formula)
