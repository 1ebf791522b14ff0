"""Which roll the panel offers, worked out with no window."""

import pytest

from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, ShotSetup
from fato_desk.campaign.rolls import rolling
from fato_desk.campaign.rolls.suggestions import PanelOffer, RollTab, for_selection, for_tab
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


def test_with_several_rows_selected_the_first_is_offered_its_move(brawl):
    brawl.do(seating.add_copies, "brigante", 2)
    copies = brawl.campaign.at_table()[-2:]
    roller, defence = for_selection(brawl.campaign, copies, RollTab.MELEE).usual
    assert (roller, defence.move, defence.opponent) == ("dorrek", Move.PARRY, copies[0])


def test_the_foe_proposed_is_one_that_nobody_is_fighting_yet(brawl):
    brawl.do(seating.add_copies, "brigante", 1)
    brawl.do(rolling.roll, ["dorrek"], MeleeSetup(Move.ATTACK, "brigante", 2), [1, 1, 1, 1])
    offered = for_selection(brawl.campaign, ["ilvara"], RollTab.MELEE).usual
    assert offered.setup.opponent == brawl.campaign.at_table()[-1]


def test_two_combatants_are_always_at_one_distance_from_each_other(brawl):
    def offered_to(character):
        return for_tab(brawl.campaign, [character], RollTab.RANGED).setup.distance

    brawl.do(belongings.give, ["ilvara", "brigante"], parse_many("Arco 1d4 (20 m)"))
    brawl.do(rolling.roll, ["ilvara"], ShotSetup("brigante", distance=40), [10])
    assert offered_to("brigante") == 40
    brawl.do(rolling.roll, ["brigante"], ShotSetup("ilvara", distance=25), [10])
    assert (offered_to("ilvara"), brawl.campaign.last_moves("ilvara").shot.distance) == (25, 25)
    brawl.do(rolling.roll, ["ilvara"], MeleeSetup(Move.ATTACK, "brigante", 2), [1, 1, 1, 1])
    assert offered_to("brigante") == 0
    brawl.do(seating.leave, ["brigante"])
    assert brawl.campaign.last_moves("ilvara").metres_to == {}
