"""A draft or a snapshot shares its campaign's tables, but never its later changes."""

import pytest

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.state import Campaign
from fato_desk.rules.character import Character


@pytest.mark.parametrize("copy_of", [Draft, Campaign.snapshot])
def test_a_copy_does_not_see_a_later_step(game, copy_of):
    copy = copy_of(game.campaign)
    game.hurt("ilvara", 7)
    assert copy.get(Character, "ilvara").state.lost == {}
    assert game.level("ilvara") == 16 - 7


def test_a_change_to_a_draft_reaches_neither_its_campaign_nor_another_draft(game):
    first = Draft(game.campaign)
    first.edit(Character, "ilvara", name="Prima")
    second = Draft(first)
    first.edit(Character, "ilvara", name="Seconda")
    names = [each.get(Character, "ilvara").name for each in (game.campaign, first, second)]
    assert names == ["Ilvara", "Seconda", "Prima"]
