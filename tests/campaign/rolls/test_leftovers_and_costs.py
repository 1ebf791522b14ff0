import pytest

from fato_desk.campaign.model.setups import MeleeSetup
from fato_desk.campaign.rolls import rolling
from fato_desk.campaign.roster import catalogue, vitals
from fato_desk.campaign.table import giocate, seating
from fato_desk.rules.gauges import Gauge, unaffordable
from fato_desk.rules.melee import Action, Move
from fato_desk.rules.refusal import Rule


def throw(game, move, *actions):
    """Ilvara has Maestria 4, and every die succeeds."""
    game.dice = [10] * 20
    return game.do(rolling.roll, ["ilvara"], MeleeSetup(move, "brigante", 2, actions)).events[0].throw


def test_an_action_that_waits_and_is_taken_again_with_the_roll_counts_once(fight):
    fight.do(rolling.take_actions, ["ilvara"], ["carica"])
    assert len(throw(fight, Move.ATTACK, "carica").faces) == 4 + 2


def test_an_action_taken_twice_before_its_roll_leaves_its_gain_and_its_price_once(fight):
    for _ in range(2):
        fight.do(rolling.take_actions, ["ilvara"], ["guardingo"])
    assert len(throw(fight, Move.PARRY).faces) == 4 - 1
    assert throw(fight, Move.ATTACK).successes == 4 - 1


def test_different_actions_do_add_up(fight):
    fight.do(rolling.take_actions, ["ilvara"], ["botta"])
    assert len(throw(fight, Move.ATTACK, "affondo").faces) == 4 + 1 + 1


@pytest.mark.parametrize("actions", [("botta", "fendente"), ("fendente", "botta")])
def test_the_dearest_action_is_paid_first_so_the_last_pm_still_buys_a_cheap_one(fight, actions):
    fight.do(catalogue.save_entry, Action("fendente", "Fendente", cost_pm=3))
    fight.do(vitals.set_gauge, "ilvara", Gauge.MOBILITA, 3)
    fight.do(rolling.take_actions, ["ilvara"], actions)
    assert fight.level("ilvara", Gauge.MOBILITA) == 1
    assert fight.refused(rolling.take_actions, ["ilvara"], actions) is Rule.NOT_ENOUGH_PM


@pytest.mark.parametrize("prices", [(2, 3), (3, 2)])
def test_the_cost_that_cannot_be_paid_is_named_with_the_pm_left_after_the_dearer_ones(prices):
    assert unaffordable(4, prices) == (2, 1)


def test_leftovers_end_with_the_scontro_also_for_whoever_left_it(fight):
    fight.do(giocate.start_scontro)
    fight.do(rolling.take_actions, ["ilvara", "dorrek"], ["carica"])
    fight.do(seating.leave, ["dorrek"])
    assert set(fight.effects("ilvara")) == set(fight.effects("dorrek")) == {"Carica!"}
    fight.do(giocate.end_scontro)
    assert (fight.effects("ilvara"), fight.effects("dorrek")) == ([], [])
    assert len(throw(fight, Move.ATTACK).faces) == 4


def test_leftovers_end_with_a_giocata_that_had_no_scontro(fight):
    fight.do(rolling.take_actions, ["ilvara"], ["carica"])
    fight.do(giocate.close)
    assert fight.effects("ilvara") == []
