from fato_desk.campaign.model.setups import ShotSetup
from fato_desk.campaign.rolls import rolling
from fato_desk.rules.refusal import Rule
from tests.campaign.rolls.test_attacks import correct, give
from tests.campaign.roster.test_belongings import carried


def shoot(game, die=10, **options):
    return game.do(rolling.roll, ["ilvara"], ShotSetup(opponent="dorrek"), [die], **options)


def test_a_shot_spends_an_arrow_which_undo_gives_back_and_a_correction_does_not_spend_again(fight):
    give(fight, "ilvara", "Arco 1d6, 3 dardi, 3 frecce")
    fight.post()
    entry = shoot(fight).entries[0]
    assert fight.said()[0].endswith("Frecce left: 2")
    assert ["frecce" in each.lower() for each in fight.untold()] == [False]
    correct(fight, entry, dice="1")
    assert carried(fight, "ilvara")[1:] == ["3 dardi", "2 frecce"]
    fight.file.undo()
    fight.file.undo()
    assert carried(fight, "ilvara")[1:] == ["3 dardi", "3 frecce"]


def test_the_fato_is_told_once_the_arrows_have_run_out_and_may_shoot_anyway(fight):
    give(fight, "ilvara", "Arco 1d6, freccia")
    shoot(fight)
    assert fight.refused(rolling.roll, ["ilvara"], ShotSetup(), [5]) is Rule.NO_AMMUNITION
    assert shoot(fight, overrule=True).entries[0].overruled == (Rule.NO_AMMUNITION,)
    give(fight, "ilvara", "5 frecce")
    shoot(fight)
    assert carried(fight, "ilvara")[1] == "4 frecce"


def test_nothing_is_counted_for_one_who_never_carried_arrows(fight):
    give(fight, "ilvara", "Arco 1d6")
    assert shoot(fight).events[0].ammunition is None


def test_any_weapon_may_name_its_ammunition(fight):
    give(fight, "ilvara", "Archibugio 2d6 (40 m, munizioni cariche), 2 cariche")
    shoot(fight)
    assert carried(fight, "ilvara")[1] == "carica"


def test_a_secret_shot_leaves_the_arrows_among_what_the_players_were_not_told(fight):
    give(fight, "ilvara", "Arco 1d6, 3 frecce")
    fight.do(rolling.roll, ["ilvara"], ShotSetup(secret=True), [10])
    shoot(fight)
    fight.flip("shoots and")
    assert fight.campaign.untold("ilvara").surplus["frecce"] == -2
