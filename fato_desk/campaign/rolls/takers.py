"""Who takes a prepared Test, and how many must pass."""

from collections.abc import Sequence

from fato_desk.campaign.model.quest_records import Prepared, Takers
from fato_desk.campaign.model.state import Campaign
from fato_desk.rules.abilities import Ability
from fato_desk.rules.check import Check
from fato_desk.rules.sheet import Sheet


def is_for(campaign: Campaign, prepared: Prepared, sheet: Sheet) -> bool:
    """An ability's is for those who have it."""
    ability = campaign.find(Ability, prepared.ability)
    is_named = prepared.takers is not Takers.NAMED or sheet.id in prepared.named
    return is_named and (ability is None or ability in sheet.abilities)


def check_of(campaign: Campaign, prepared: Prepared, sheet: Sheet) -> Check:
    ability = campaign.find(Ability, prepared.ability)
    return sheet.check(prepared.characteristic, prepared.cd, task=prepared.task, ability=ability)


def takers(campaign: Campaign, prepared: Prepared, party: Sequence[Sheet]) -> list[tuple[Sheet, Check]]:
    """Those who are down take no Test."""
    able = [
        (sheet, check_of(campaign, prepared, sheet))
        for sheet in party
        if sheet.health.can_act and is_for(campaign, prepared, sheet)
    ]
    return sorted(able, key=lambda each: -each[1].target)[:1] if prepared.takers is Takers.BEST else able


def group_size(campaign: Campaign, prepared: Prepared, party: Sequence[Sheet]) -> int:
    """Those who are down count, as failing."""
    size = sum(is_for(campaign, prepared, sheet) for sheet in party)
    return min(1, size) if prepared.takers is Takers.BEST else size


def should_pass(prepared: Prepared, group: int) -> int:
    return max(1, min(group, prepared.least or group // 2 + 1))
