"""A sheet is kept between steps, and follows each kind of record that it rests on."""

from datetime import UTC, datetime

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.records import Aspect, Untold, UntoldChange
from fato_desk.campaign.model.state import Campaign
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Character
from fato_desk.rules.items import Item


def with_aldo():
    aldo = Character("aldo", "Aldo", abilities=("scherma",), items=(Item("anello", "Anello"),))
    campaign = Campaign([aldo, Ability("scherma", "Scherma", maestria=1)])
    assert (campaign.sheet("aldo").maestria, campaign.sheet("aldo").secret_items) == (5, frozenset())
    return campaign, Draft(campaign)


def test_an_edited_ability_shows_in_the_draft_and_not_before_it_is_stored():
    campaign, draft = with_aldo()
    draft.edit(Ability, "scherma", maestria=2)
    assert (draft.sheet("aldo").maestria, campaign.sheet("aldo").maestria) == (6, 5)


def test_an_item_that_becomes_untold_is_secret_on_the_sheet():
    _campaign, draft = with_aldo()
    draft.put(Untold("aldo", (UntoldChange(datetime.now(UTC), Aspect.ITEMS, "anello", 1),)))
    assert draft.sheet("aldo").secret_items == {"anello"}
