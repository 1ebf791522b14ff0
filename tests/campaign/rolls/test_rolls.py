import pytest

from fato_desk.campaign.model import requests
from fato_desk.campaign.model.setups import STAYING_UP, CheckSetup, MeleeSetup, ShotSetup
from fato_desk.campaign.rolls import rolling, rulebook
from fato_desk.campaign.roster import catalogue, effects, experience, vitals
from fato_desk.campaign.table import giocate, turns
from fato_desk.rules.abilities import Ability
from fato_desk.rules.characteristics import Characteristic, Scope, Task
from fato_desk.rules.check import Degree
from fato_desk.rules.effects import Effect
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.melee import Move
from fato_desk.rules.refusal import Cause, Rule
from tests.game import PGS

DESTREZZA = Characteristic.DESTREZZA
DODGE = CheckSetup(DESTREZZA, task=Task.DODGING, opponent="brigante")


def attack(*actions):
    return MeleeSetup(Move.ATTACK, "brigante", 2, actions)


def parry(*actions):
    return MeleeSetup(Move.PARRY, "brigante", 2, actions)


def learn(game, character, id, **fields):
    game.do(catalogue.save_entry, Ability(id, id, **fields))
    game.do(experience.give_ability, character, id)
    return CheckSetup(DESTREZZA, ability=id)


def test_a_request_waits_with_its_cd_and_bonus_through_a_restart(fight):
    setup = CheckSetup(DESTREZZA, -2, 1)
    fight.do(rolling.request, ["ilvara", "dorrek"], setup)
    fight.do(rolling.request, ["ilvara"], setup)  # a reminder
    fight.reopen()
    assert [each.setup for each in fight.campaign.requests("ilvara")] == [setup]
    fight.do(rolling.roll, ["ilvara"], setup, [5])
    assert fight.said() == [
        "Ilvara, Destrezza Test on 7, CD −2, Bonus +1: die 5, moderate success (scarto 1)"
    ]
    fight.do(rolling.roll, ["dorrek"], setup, [5])
    assert fight.said() == ["Group Destrezza Test: 1 of 2 passes (Ilvara)"]
    assert not fight.campaign.requests("dorrek")


def test_a_request_can_be_withdrawn(game):
    game.do(rolling.request, ["ilvara"], CheckSetup(DESTREZZA))
    game.do(requests.withdraw, ["ilvara"], CheckSetup(DESTREZZA))
    assert not game.campaign.requests("ilvara")


def test_a_group_rolls_as_one_step_and_redo_brings_the_same_dice(game):
    game.dice = [4, 7, 10]
    game.do(rolling.roll, PGS, CheckSetup(DESTREZZA))
    said = game.said(4)
    assert said[0] == "Group Destrezza Test: 1 of 3 passes (Dorrek)"
    assert all(entry.undone for entry in game.file.undo().entries)
    game.file.redo()
    assert game.said(4) == said
    assert game.refused(rolling.roll, PGS, CheckSetup(DESTREZZA), [4]) is Cause.GROUP_DICE_COUNT


def test_a_house_rule_never_rewrites_a_past_result(game):
    game.do(rolling.roll, ["ilvara"], CheckSetup(DESTREZZA), [4])
    game.do(catalogue.set_house_rule, "full_success_scarto", 5)
    game.do(rolling.roll, ["ilvara"], CheckSetup(DESTREZZA), [4])
    assert [line.split(", ")[-1] for line in game.said(9, text="die 4")] == [
        "moderate success (scarto 3)",
        "full success (scarto 3)",
    ]


def test_passives_and_objects_help_only_the_tests_they_name(game):
    climbing = Scope(tasks=(Task.CLIMBING,))
    learn(game, "ilvara", "Scalatore", bonus=1, scope=climbing)
    learn(game, "ilvara", "Balzo", bonus=4, active=True)
    game.do(effects.give_effect, ["ilvara"], Effect("", "Corda", bonus=2, scope=climbing))
    setups = [
        CheckSetup(DESTREZZA, task=Task.CLIMBING),
        CheckSetup(DESTREZZA, task=Task.HIDING),
        CheckSetup(DESTREZZA, ability="Balzo"),
    ]
    assert [rulebook.plan(game.campaign, "ilvara", setup).check.bonus for setup in setups] == [3, 0, 4]


def test_one_ability_a_turno_except_combat_and_free_ones(fight):
    plain = learn(fight, "ilvara", "plain", active=True)
    exempt = [
        learn(fight, "ilvara", "combat", active=True, combat=True),
        learn(fight, "ilvara", "free", active=True, free=True),
    ]
    for setup in (*exempt, plain, *exempt):
        fight.do(rolling.roll, ["ilvara"], setup, [5])
    assert fight.refused(rolling.roll, ["ilvara"], plain, [5]) is Rule.ONE_ABILITY_PER_TURNO
    fight.do(turns.end_turno)
    fight.do(rolling.request, ["ilvara"], plain)
    fight.do(turns.end_turno)
    fight.do(rolling.roll, ["ilvara"], plain, [5])  # a late die does not use up the new turno
    assert fight.do(rolling.roll, ["ilvara"], plain, [5]).entries[0].overruled == ()


def test_uses_come_back_in_the_next_giocata_and_each_pays_its_costs(fight):
    texts = {Degree.FULL_SUCCESS: "Sente tutto."}
    once = learn(
        fight, "teodrin", "once", active=True, uses=1, free=True, cost_pm=2, cost_energia=3, texts=texts
    )
    assert fight.do(rolling.roll, ["teodrin"], once, [2]).events[0].text == "Sente tutto."
    assert fight.refused(rolling.roll, ["teodrin"], once, [2]) is Rule.NO_USES_LEFT
    fight.do(giocate.close)
    fight.start("Next")
    fight.do(rolling.roll, ["teodrin"], once, [2])
    assert (fight.level("teodrin", Gauge.MOBILITA), fight.level("teodrin", Gauge.ENERGIA)) == (16, 4)


def test_a_request_that_was_overruled_is_not_refused_again(game):
    game.hurt("ilvara", 16)
    game.do(rolling.request, ["ilvara"], CheckSetup(DESTREZZA), overrule=True)
    assert game.do(rolling.roll, ["ilvara"], CheckSetup(DESTREZZA), [3]).entries[0].overruled == (
        Rule.CANNOT_ACT,
    )


def test_carica_adds_two_dice_and_forbids_the_next_dodge(fight):
    assert fight.refused(rolling.roll, ["ilvara"], attack("botta", "carica"), [7] * 4) is Cause.DICE_COUNT
    hit = fight.do(rolling.roll, ["ilvara"], attack("botta", "carica"), [7, 10, 1, 1, 1, 1, 6]).events[0]
    assert [(each.id, each.attacker, each.target) for each in fight.campaign.owed_blows()] == [
        (hit.owed, "ilvara", "brigante")
    ]
    assert (fight.level("ilvara", Gauge.MOBILITA), fight.effects("ilvara")) == (20, ["Carica!"])
    assert fight.refused(rolling.roll, ["ilvara"], DODGE, [3]) is Rule.NO_DODGING
    failed = fight.do(rolling.roll, ["ilvara"], parry(), [7, 1, 1, 1]).events[0]
    assert [each.shift.who.id for each in failed.moves] == ["ilvara"]
    assert fight.effects("ilvara") == []


def test_guardingo_makes_one_parry_die_sure_and_costs_the_next_attack_a_success(fight):
    assert fight.do(rolling.roll, ["ilvara"], parry("guardingo"), [7, 1, 1]).events[0].verdict == "win"
    verdicts = [
        fight.do(rolling.roll, ["ilvara"], attack(), [7, 7, 1, 1]).events[0].verdict for _ in range(2)
    ]
    assert (verdicts, fight.level("ilvara", Gauge.MOBILITA)) == (["loss", "win"], 20)


def test_guardingo_taken_without_a_roll_waits_for_the_parry(fight):
    fight.do(rolling.take_actions, ["ilvara"], ["guardingo", "posta-di-grazia"])
    assert (
        rulebook.plan(fight.campaign, "ilvara", parry()).pool.rolled,
        fight.level("ilvara", Gauge.MOBILITA),
    ) == (3, 20)


def test_affondo_costs_one_destrezza_on_the_next_dodge_only(fight):
    fight.do(rolling.roll, ["ilvara"], attack("affondo"), [1] * 5)
    assert rulebook.plan(fight.campaign, "ilvara", CheckSetup(DESTREZZA)).check.score == 7
    assert [
        fight.do(rolling.roll, ["ilvara"], DODGE, [6]).events[0].outcome.degree.succeeds for _ in range(2)
    ] == [False, True]


@pytest.mark.parametrize(
    ("theirs", "verdict"), [([7, 1, 1, 1, 1], "win"), ([7, 7, 1, 1, 1], "tie"), ([7, 7, 7, 1, 1], "loss")]
)
def test_between_pgs_more_successes_win(fight, theirs, verdict):
    setup = MeleeSetup(Move.PARRY, "dorrek", opposing_actions=("botta",))
    event = fight.do(rolling.roll, ["ilvara"], setup, [8, 9, 2, 3, *theirs]).events[0]
    assert (event.verdict, fight.level("ilvara") < 16, fight.level("dorrek", Gauge.MOBILITA)) == (
        verdict,
        verdict == "loss",
        22,
    )


def test_a_shot_costs_pm_in_the_same_step(fight):
    fight.do(vitals.set_gauge, "ilvara", Gauge.MOBILITA, 3)
    assert fight.do(rolling.roll, ["ilvara"], ShotSetup("brigante", cost_pm=2), [9]).events[0].hit
    assert (
        fight.refused(rolling.roll, ["ilvara"], ShotSetup("brigante", cost_pm=2), [9]) is Rule.NOT_ENOUGH_PM
    )


def test_a_debilitato_owes_a_harder_test_each_turno_and_is_inerme_until_treated(fight):
    fight.do(catalogue.set_house_rule, "debilitato", True)
    fight.hurt("dorrek", 20)
    maluses = []
    for die in (2, 2, 9):
        fight.do(turns.end_turno)
        assert [each.setup for each in fight.campaign.requests("dorrek")] == [STAYING_UP]
        maluses.append(fight.do(rolling.roll, ["dorrek"], STAYING_UP, [die]).events[0].check.bonus)
    assert (maluses, fight.campaign.sheet("dorrek").health) == ([-2, -3, -4], "inerme")
    fight.heal("dorrek", 1)
    assert fight.campaign.sheet("dorrek").health == "debilitato"
