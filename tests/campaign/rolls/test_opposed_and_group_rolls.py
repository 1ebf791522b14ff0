"""Each side of a roll keeps its own figures, and each member of a group its own lot."""

import pytest

from fato_desk.campaign.model.quest_records import Prepared, PreparedOutcome, Quest, Scene, When
from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, ShotSetup
from fato_desk.campaign.quests import prep
from fato_desk.campaign.rolls import correcting, prepared_tests, rolling, rulebook, wounds
from fato_desk.campaign.roster import belongings, catalogue
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.items import Item
from fato_desk.rules.melee import Move, Verdict
from tests.game import PGS

FORZA = Characteristic.FORZA


def correct(game, entry, **fields):
    now = correcting.as_entered(entry.event)._replace(**fields)
    return game.do(correcting.correct, game.file.journal.gauge_history, entry, now).events[0]


def prepare(game, outcomes):
    test = Prepared("p", "P", "s", outcomes=outcomes)
    for part in (Quest("q", "Q"), Scene("s", "S", "q"), test):
        game.do(prep.add, part)
    return prepared_tests.setup_of(test)


def carried(game, who):
    return [(each.name, each.quantity) for each in game.campaign.sheet(who).character.items]


def test_each_side_of_an_opposed_test_has_its_own_cd(fight):
    setup = CheckSetup(FORZA, -1, opponent="ilvara", opposed_by=FORZA, opposing_cd=2)
    planned = rulebook.plan(fight.campaign, "dorrek", setup)
    assert (planned.check.target, planned.opposing.target) == (8 - 1, 4 + 2)


def test_each_side_of_an_opposed_attack_has_its_own_bonus(fight):
    setup = MeleeSetup(Move.ATTACK, "ilvara", bonus=2, opposing_bonus=-1)
    assert rulebook.plan(fight.campaign, "dorrek", setup).dice_wanted() == [4 + 2, 4 - 1]


def test_a_corrected_opposed_test_goes_to_the_better_die(fight):
    setup = CheckSetup(FORZA, opponent="ilvara", opposed_by=FORZA)
    entry = fight.do(rolling.roll, ["dorrek"], setup, [9, 2]).entries[0]
    assert entry.event.rival.verdict is Verdict.LOSS
    assert correct(fight, entry, dice="2 9").rival.verdict is Verdict.WIN


def test_correcting_the_cover_can_turn_a_hit_into_a_miss(fight):
    entry = fight.do(rolling.roll, ["ilvara"], ShotSetup(), [8]).entries[0]
    assert (entry.event.hit, correct(fight, entry, figure=-2).hit) == (True, False)


def test_a_die_corrected_while_the_others_are_awaited_counts_as_corrected(fight):
    fight.do(rolling.request, ["dorrek", "ilvara"], CheckSetup(FORZA))
    correct(fight, fight.do(rolling.roll, ["dorrek"], CheckSetup(FORZA), [9]).entries[0], dice="2")
    tally = fight.do(rolling.roll, ["ilvara"], CheckSetup(FORZA), [9]).events[-1]
    assert ([who.id for who in tally.passed], [who.id for who in tally.failed]) == (["dorrek"], ["ilvara"])


@pytest.mark.parametrize(("group", "needed"), [(1, 1), (2, 2), (3, 2), (4, 3)])
def test_more_than_half_must_pass_unless_the_test_says_otherwise(group, needed):
    assert prepared_tests.should_pass(Prepared("p", "P", "s"), group) == needed


def test_what_the_group_finds_goes_to_one_who_passed(fight):
    setup = prepare(fight, {When.GROUP_SUCCESS: PreparedOutcome(items=(Item("", "Chiave"),))})
    fight.do(rolling.roll, PGS, setup, [10, 1, 1])
    assert [carried(fight, each) for each in PGS] == [[], [("Chiave", 1)], []]


def test_a_correction_takes_back_only_as_many_as_the_test_gave(fight):
    fight.do(belongings.give, ["ilvara"], [Item("", "Freccia", 10)])
    setup = prepare(fight, {When.SUCCESS: PreparedOutcome(items=(Item("", "Freccia", 2),))})
    entry = fight.do(rolling.roll, ["ilvara"], setup, [1]).entries[0]
    assert carried(fight, "ilvara") == [("Freccia", 12)]
    correct(fight, entry, dice="10")
    assert carried(fight, "ilvara") == [("Freccia", 10)]


def test_only_those_who_owe_the_same_damage_are_settled_together(fight):
    fight.do(catalogue.set_house_rule, "ask_damage", True)
    falls = {When.FAILURE: PreparedOutcome(damage="2"), When.CRITICAL_FAILURE: PreparedOutcome(damage="5")}
    fight.do(rolling.roll, PGS, prepare(fight, falls), [9, 10, 9])
    together = wounds.together_with(fight.campaign, wounds.to_settle_from(fight.campaign, "dorrek"))
    assert [each.target for each in together] == ["dorrek", "teodrin"]
