import pytest

from fato_desk.campaign.roster import characters, gauge_corrections, vitals
from fato_desk.campaign.roster.catalogue import set_house_rule
from fato_desk.campaign.table import giocate
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import Cause, Rule

PV, PM, ENERGIA = Gauge


def correct(game, entry, target, amount="0"):
    (entry,) = game.file.journal.between(entry.id, entry.id)
    return game.do(gauge_corrections.correct, game.file.journal.gauge_history, entry, target, amount).entries[
        0
    ]


def test_the_figures_follow_resistenza(game):
    sheet = game.campaign.sheet("dorrek")
    assert (sheet.maximum(PV), sheet.maximum(PM), sheet.maestria) == (18, 23, 4)


def test_vitalita_stops_at_the_maximum_and_at_minus_10(game):
    game.hurt("ilvara", 3)
    game.heal("ilvara", 9)
    assert game.level("ilvara") == 16
    game.hurt("ilvara", 99)
    assert game.said() == ["Ilvara takes 99 damage: Vitalità from 16 to −10, morto"]


def test_healing_the_dead_takes_an_overruling_which_the_journal_marks(game):
    game.hurt("ilvara", 26)
    assert game.refused(vitals.change_gauge, ["ilvara"], PV, "11", gain=True) is Rule.HEALING_THE_DEAD
    game.heal("ilvara", 11, overrule=True)
    assert game.said() == ["Ilvara regains 11 PV: Vitalità from −10 to 1 · overruled: healing the dead"]
    assert game.campaign.sheet("ilvara").health.can_act


@pytest.mark.parametrize(("pm", "cost", "left"), [(5, 2, 3), (3, 3, 1), (1, 1, 1)])
def test_pm_never_fall_below_1(game, pm, cost, left):
    game.do(vitals.set_gauge, "ilvara", PM, pm)
    game.hurt("ilvara", cost, PM)
    assert game.level("ilvara", PM) == left


def test_an_action_that_costs_more_than_the_pm_takes_an_overruling(game):
    game.do(vitals.set_gauge, "ilvara", PM, 2)
    assert game.refused(vitals.change_gauge, ["dorrek", "ilvara"], PM, "3") is Rule.NOT_ENOUGH_PM
    step = game.do(vitals.change_gauge, ["dorrek", "ilvara"], PM, "3", overrule=True)
    assert [entry.overruled for entry in step.entries] == [(), (Rule.NOT_ENOUGH_PM,)]
    assert game.level("ilvara", PM) == 1


def test_dice_are_rolled_once_for_all_with_the_forza_of_whoever_has_the_turn(fight):
    fight.dice = [3]
    fight.do(vitals.change_gauge, ["ilvara", "teodrin"], PV, "1d6+FOR")
    assert (fight.level("ilvara"), fight.level("teodrin")) == (5, 4)
    assert fight.refused(vitals.change_gauge, ["dorrek"], PV, "1d6+FOR") is Cause.AMOUNT_NEEDS_ATTACKER


def test_a_change_of_maximum_keeps_what_was_lost(game):
    game.hurt("ilvara", 4)
    game.hurt("ilvara", 20, PM)
    game.do(characters.edit, "ilvara", "resistenza", 3)
    assert (game.level("ilvara"), game.level("ilvara", PM)) == (9, 1)
    assert game.said() == ["Correction for Ilvara: Resistenza from 6 to 3"]


def test_energia_is_overspent_with_a_warning_and_rest_does_not_bring_it_back(game):
    assert game.refused(vitals.change_gauge, ["dorrek"], ENERGIA, "1") is Cause.NOT_PSIONICO
    game.hurt("teodrin", 14, ENERGIA)
    assert "risks losing control" in game.said()[0]
    game.hurt("teodrin", 5)
    game.hurt("ilvara", 40)
    game.do(vitals.rest_party)
    assert (game.level("teodrin"), game.level("teodrin", ENERGIA), game.level("ilvara")) == (15, 0, -10)


@pytest.mark.parametrize(("refill", "pm"), [(True, 21), (False, 16)])
def test_the_end_of_a_scontro_refills_pm_but_heals_nobody(fight, refill, pm):
    fight.do(set_house_rule, "refill_pm", refill)
    fight.do(giocate.start_scontro)
    fight.hurt("ilvara", 5, PM)
    fight.hurt("ilvara", 5)
    fight.do(giocate.end_scontro)
    assert (fight.level("ilvara", PM), fight.level("ilvara")) == (pm, 11)


def test_a_correction_keeps_the_steps_after_it_and_is_undone_as_one(game):
    wrong = game.hurt("ilvara", 7)
    game.hurt("ilvara", 2)
    game.hurt("dorrek", 1)
    correct(game, wrong, "dorrek", "4")
    assert (game.level("ilvara"), game.level("dorrek")) == (14, 13)
    assert game.file.journal.between(wrong.id, wrong.id)[0].corrected
    game.file.undo()
    assert (game.level("ilvara"), game.level("dorrek")) == (7, 17)
    assert not game.file.journal.between(wrong.id, wrong.id)[0].corrected


@pytest.mark.parametrize(("amount", "level"), [("5", 16), ("12", 14), ("0", 16)])
def test_a_correction_counts_healing_that_overflowed(game, amount, level):
    wrong = game.hurt("ilvara", 7)
    game.heal("ilvara", 10)
    correct(game, wrong, "ilvara", amount)
    assert game.level("ilvara") == level


def test_correcting_a_killing_blow_gives_back_only_what_it_took(game):
    wrong = game.hurt("ilvara", 70)
    correct(game, wrong, "ilvara", "7")
    assert game.level("ilvara") == 9


def test_a_correction_does_not_reach_past_a_rest(game):
    wrong = game.hurt("ilvara", 7)
    game.do(vitals.rest_party)
    game.hurt("ilvara", 3)
    correct(game, wrong, None)
    assert game.level("ilvara") == 13


def test_a_correction_can_itself_be_corrected(game):
    wrong = game.hurt("ilvara", 20, PM)
    game.hurt("ilvara", 1, PM)
    moved = correct(game, wrong, "dorrek", "2")
    again = correct(game, moved, "teodrin", "3")
    correct(game, again, "ilvara", "4")
    assert [game.level(each, PM) for each in ("dorrek", "ilvara", "teodrin")] == [23, 16, 20]
    (entry,) = game.file.journal.between(wrong.id, wrong.id)
    assert (
        game.refused(gauge_corrections.correct, game.file.journal.gauge_history, entry, None)
        is Cause.NOT_CORRECTABLE
    )
