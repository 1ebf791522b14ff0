import pytest
from msgspec.structs import replace

from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, ShotSetup
from fato_desk.campaign.rolls import rolling
from fato_desk.campaign.roster import catalogue, characters, experience
from fato_desk.campaign.table import seating
from fato_desk.rules.abilities import Ability
from fato_desk.rules.characteristics import Characteristic, Task
from fato_desk.rules.melee import Move

ATTACK = MeleeSetup(Move.ATTACK, "brigante", 2)
PARRY = MeleeSetup(Move.PARRY, "brigante", 2)
DODGE = CheckSetup(Characteristic.DESTREZZA, task=Task.DODGING, opponent="brigante")


@pytest.fixture
def brawl(fight):
    """Both strike for 1d6+FOR, Ilvara with 4 and the Brigante with 6. The turn is Dorrek's, who has 8."""
    fight.do(seating.join, ["brigante"])
    for each in ("ilvara", "brigante"):
        fight.do(characters.edit, each, "damage", "1d6+FOR")
    return fight


def sit_down(fato, game):
    game.file.close()
    fato.launch(game.file.path)


def enter_dice_of(fato, name, dice):
    fato.select(name)
    fato.enter_dice(*dice)


@pytest.mark.parametrize(
    ("setup", "dice", "target", "left"),
    [
        (ATTACK, [7, 8, 1, 1], "Brigante", "9 / 14"),
        (ShotSetup("brigante"), [2], "Brigante", "9 / 14"),
        (PARRY, [1, 1, 1, 1], "Ilvara", "9 / 16"),
        (DODGE, [9], "Ilvara", "9 / 16"),
    ],
    ids=["attack", "shot", "parry", "dodge"],
)
def test_a_blow_has_its_attackers_forza_whoever_has_the_turn(fato, brawl, setup, dice, target, left):
    brawl.do(rolling.request, ["ilvara"], setup)
    sit_down(fato, brawl)
    fato.will_roll(1)
    enter_dice_of(fato, "Ilvara", dice)
    assert (fato.vitalita(target), fato.is_asking_amount) == (left, False)


@pytest.fixture
def two_blows(fato, brawl):
    """The Fato is asked for each. Ilvara's at the Brigante is not confirmed when Dorrek fails a parry."""
    brawl.do(catalogue.set_house_rule, "ask_damage", True)
    brawl.do(rolling.request, ["ilvara"], ATTACK)
    brawl.do(rolling.request, ["dorrek"], PARRY)
    sit_down(fato, brawl)
    enter_dice_of(fato, "Ilvara", [7, 8, 1, 1])
    enter_dice_of(fato, "Dorrek", [1, 1, 1, 1])
    return fato


def test_a_blow_stays_owed_on_its_row_through_undo_redo_and_a_restart(two_blows):
    fato = two_blows
    fato.will_roll(1)
    fato.confirm()
    assert (fato.vitalita("Dorrek"), fato.vitalita("Brigante")) == ("11 / 18", "14 / 14")
    fato.undo(2)
    fato.redo()
    fato.restart()
    assert all("Damage to take" in fato.status(name) for name in ("Dorrek", "Brigante"))
    fato.select("Brigante")
    fato.start_damage()
    assert (fato.roll_title, fato.panel.question.amount.text()) == ("Ilvara hits Brigante", "1d6+FOR")
    fato.enter_amount(5)
    fato.click("No damage")
    assert (fato.vitalita("Dorrek"), fato.vitalita("Brigante")) == ("18 / 18", "9 / 14")
    assert (fato.campaign.owed_blows(), fato.is_asking_damage) == ([], False)


def test_a_row_follows_an_edit_of_its_characters_ability(fato, game):
    game.do(catalogue.save_entry, Ability("tempra", "Tempra", vitalita=3))
    game.do(experience.give_ability, "ilvara", "tempra")
    sit_down(fato, game)
    assert fato.vitalita("Ilvara") == "19 / 19"
    fato.space.desk.run(lambda draft: catalogue.save_entry(draft, Ability("tempra", "Tempra", vitalita=5)))
    assert fato.vitalita("Ilvara") == "21 / 21"


def test_damage_on_the_attackers_row_settles_the_blow_that_it_dealt(two_blows):
    fato = two_blows
    fato.escape()
    fato.select("Ilvara")
    fato.damage(5)
    assert (fato.vitalita("Ilvara"), len(fato.campaign.owed_blows())) == ("16 / 16", 1)


def test_someone_who_owes_a_blow_can_still_take_other_damage(two_blows):
    fato = two_blows
    fato.escape()
    fato.select("Ilvara")
    fato.start_damage()
    fato.click("Other damage")
    fato.enter_amount(5)
    assert (fato.vitalita("Ilvara"), len(fato.campaign.owed_blows())) == ("11 / 16", 2)


def test_a_d_typed_into_the_prompt_that_opened_by_itself_is_not_taken_for_a_die(two_blows):
    fato = two_blows
    fato.enter_amount("d8")  # by habit: D is the key that would have opened the prompt
    assert (fato.notice, fato.vitalita("Dorrek")) == (
        "Is the D the key or a die? Type 8, or 1d8.",
        "18 / 18",
    )
    fato.enter_amount(8)
    assert fato.vitalita("Dorrek") == "10 / 18"


def test_a_hit_keeps_its_target_while_its_damage_is_asked_for(fato, brawl):
    brawl.do(catalogue.set_house_rule, "ask_damage", True)
    sit_down(fato, brawl)
    fato.start_scontro()
    enter_dice_of(fato, "Dorrek", [3])
    assert (fato.roll_title, fato.panel.title.lead, fato.blow_targets) == (*["Dorrek hits Brigante"] * 2, [])


def test_a_blow_with_no_target_offers_the_foes_and_then_the_allies(fato, brawl):
    brawl.do(rolling.roll, ["dorrek"], replace(ATTACK, opponent=None), [7, 8, 1, 1])
    sit_down(fato, brawl)
    fato.select("Dorrek")
    assert fato.blow_targets[:3] == ["whom?", "Brigante", "Ilvara"]


def test_the_ringed_face_follows_a_correction_and_its_undoing(demo):
    demo.select("Maelis")
    demo.switch_roll_to("Test")
    demo.click_die(2)
    demo.click("Correct")
    demo.answer(1)
    assert demo.panel.chart.marked == "1"
    demo.undo()
    assert demo.panel.chart.marked == "2"


@pytest.mark.parametrize("by_correcting", [False, True])
def test_a_foe_that_stands_again_is_the_target_again(demo, by_correcting):
    demo.select("Brigante 1")
    demo.damage(5)
    demo.select("Dorrek")
    demo.switch_roll_to("Scontro")
    demo.choose_opponent("Brigante 1")
    demo.will_roll(6)
    demo.enter_successes(4)
    assert demo.roll_title == "Dorrek attacks Capobanda"
    if by_correcting:
        demo.click("Correct")
        demo.answer("0s")
    else:
        demo.undo()
    assert demo.roll_title == "Dorrek attacks Brigante 1"
    demo.undo() if by_correcting else demo.redo()
    assert demo.roll_title == "Dorrek attacks Capobanda"
