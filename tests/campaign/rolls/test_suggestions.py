"""Which roll the panel offers, worked out with no window."""

import pytest

from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, ShotSetup
from fato_desk.campaign.rolls import rolling
from fato_desk.campaign.rolls.suggestions import PanelOffer, RollTab, for_selection
from fato_desk.campaign.roster import belongings
from fato_desk.campaign.table import giocate, seating, turns
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.melee import Move
from fato_desk.wording.item_lines import parse_many

LOOK = CheckSetup(Characteristic.MIRA, cd=-1)


@pytest.fixture
def brawl(fight):
    fight.do(seating.join, ["brigante"])
    fight.do(giocate.start_scontro)
    return fight


def test_a_test_stays_as_it_was_left_until_the_turn_passes_in_a_scontro(brawl):
    assert for_selection(brawl.campaign, ["dorrek"], RollTab.TEST) == PanelOffer(["dorrek"])
    called = for_selection(brawl.campaign, ["dorrek"], RollTab.TEST, is_called=True)
    assert called.usual == ("dorrek", MeleeSetup(Move.ATTACK, "brigante", 2, weapon="usual"))


def test_a_pngs_attack_is_its_opponents_defence(brawl):
    brawl.do(rolling.roll, ["ilvara"], MeleeSetup(Move.ATTACK, "brigante", 2), [1] * 4)
    brawl.do(turns.give_turn, ["brigante"])
    offer = for_selection(brawl.campaign, ["brigante"], RollTab.MELEE)
    assert (offer.rollers, offer.usual.setup) == (
        ["ilvara"],
        MeleeSetup(Move.PARRY, "brigante", 2, weapon="usual"),
    )


def test_in_a_scontro_habit_decides_between_bow_and_blade_and_outside_one_the_tab_does(brawl):
    brawl.do(belongings.give, ["ilvara"], parse_many("Arco 1d6 (30 m)"))
    assert for_selection(brawl.campaign, ["ilvara"], RollTab.MELEE).usual.setup == ShotSetup("brigante")
    brawl.do(giocate.end_scontro)
    assert isinstance(for_selection(brawl.campaign, ["ilvara"], RollTab.MELEE).usual.setup, MeleeSetup)


def test_a_roll_that_is_owed_comes_first_if_all_the_selected_owe_it(brawl):
    brawl.do(rolling.request, ["dorrek", "ilvara"], LOOK)
    selections = (["ilvara"], ["dorrek", "ilvara"], ["ilvara", "teodrin"], [])
    assert [for_selection(brawl.campaign, each, RollTab.MELEE).awaited for each in selections] == [
        LOOK,
        LOOK,
        None,
        None,
    ]


def test_the_other_half_of_an_opposed_roll_is_offered_on_the_opponents_row(brawl):
    brawl.do(rolling.roll, ["dorrek"], MeleeSetup(Move.ATTACK, "ilvara"), [9, 9, 1, 1])
    offer = for_selection(brawl.campaign, ["ilvara"], RollTab.TEST)
    assert (offer.rollers, offer.awaited.held) == (["dorrek"], (9, 9, 1, 1))
