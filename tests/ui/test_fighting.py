"""Whole turni of a fight, with nothing kept on paper."""

import pytest

from fato_desk.campaign.roster import belongings, characters
from fato_desk.campaign.table import giocate, seating
from fato_desk.rules.character import Character
from fato_desk.wording.item_lines import parse_many
from tests.game import PGS


@pytest.fixture
def field(fato, game):
    """Four against four, with the Scontro about to begin."""
    game.do(characters.create, Character("maelis", "Maelis", damage="1d4"))
    game.do(belongings.give, ["dorrek"], parse_many("Spada 1d6+2, Pugnale 1d4, Cotta 2"))
    game.do(belongings.give, ["brigante"], parse_many("Corpetto 1, 7 monete"))
    game.do(giocate.start, "Guado", [*PGS, "maelis"])
    game.do(seating.add_copies, "brigante", 4)
    game.file.close()

    def begin(size=(1366, 680)):
        fato.launch(game.file.path, size=size)
        fato.start_scontro()

    return begin


def levels(fato):
    return [int(fato.vitalita(name).split()[0].replace("−", "-")) for name in fato.order]


def attack(fato, opponent, *, successes):
    fato.choose_opponent(opponent)
    fato.enter_successes(successes)


def play(fato, *inputs):
    """Press each key and type each list of dice, and return how many inputs that makes."""
    for each in inputs:
        fato.type(" ".join(map(str, each))) if isinstance(each, list) else fato.press(each)
    return len(inputs)


@pytest.mark.parametrize("selected", [["Ilvara"], ["Brigante 2"], ["Brigante 1", "Brigante 2"]])
def test_a_scontro_opens_on_whoever_has_the_turn_whatever_was_selected(fato, field, selected):
    field()
    fato.undo()
    fato.select(*selected)
    fato.start_scontro()
    assert (fato.turn, fato.roller) == (("Turno 1 · Scontro", "Dorrek"), "Dorrek")


@pytest.mark.parametrize(
    ("meanwhile", "left"),
    [
        (lambda fato: fato.start_scontro(), [18, 16, 8]),
        (lambda fato: fato.click("Next"), [18, 16, 8]),
        (lambda fato: fato.select("Ilvara"), [18, 9, 15]),
        (lambda fato: (fato.click("Next"), fato.select("Ilvara")), [18, 9, 15]),
    ],
)
def test_an_amount_being_typed_follows_the_fatos_pick_and_not_the_turn(fato, field, meanwhile, left):
    field()
    fato.undo()
    fato.select("Teodrin")
    fato.start_damage(7)
    meanwhile(fato)
    fato.confirm_amount_by_mouse()
    assert levels(fato)[:3] == left


def test_a_first_attack_takes_at_most_nine_inputs_and_the_next_four(fato, field):
    field()
    fato.will_roll(3, 4)
    first_row, opponents, third_opponent, second_action = "Home", "O", "3", "5"
    dice_field, next_turn = "I", "N"
    setting_up = first_row, opponents, third_opponent, second_action
    assert play(fato, *setting_up, dice_field, [7, 8, 1, 1, 1], "Return", next_turn) <= 9
    fato.end_turno()
    assert play(fato, dice_field, [2], "Return", next_turn) <= 4
    assert (
        (fato.vitalita("Brigante 3"), fato.status("Brigante 3")),
        (fato.pm("Dorrek"), fato.status("Dorrek")),
    ) == (
        ("5 / 14", "against Dorrek"),
        ("21 / 23", "against Brigante 3"),
    )


@pytest.mark.parametrize("size", [(1366, 680), (640, 680)])
def test_three_turni_of_four_against_four(fato, field, size):
    field(size)
    fato.will_roll(6, 5, 2, 6, 3)
    attack(fato, "Brigante 1", successes=3)
    fato.next_turn()
    fato.give_items("Arco 1d6+1 (30 m), Tonico (Des +1, 3 turni)")
    fato.switch_roll_to("ranged")
    fato.choose_opponent("Brigante 2")
    fato.enter_die(4)
    fato.next_turn()
    attack(fato, "Brigante 3", successes=2)
    assert "Damage to take" in fato.status("Brigante 3")  # Teodrin has no weapon
    fato.enter_amount(4)
    fato.next_turn()
    attack(fato, "Brigante 4", successes=0)
    fato.next_turn()
    assert (fato.roller, fato.chosen_move) == ("Dorrek", "parry")
    fato.enter_successes(1)
    fato.give_effect("Sangue", vitalita_per_turn=-1)
    fato.next_turn()
    fato.select("Ilvara")
    fato.choose_move("dodge")
    fato.enter_die(9)
    fato.next_turn()
    fato.enter_successes(2)
    fato.next_turn()
    fato.enter_successes(2)
    fato.next_turn()
    assert (fato.turn[0], levels(fato)) == (
        "Turno 2 · Scontro",
        [18, 10, 15, 15, 7, 9, 11, 14],
    )

    fato.next_weapon()
    fato.enter_successes(1)
    fato.correct_latest(2)  # it was two successes
    assert (fato.latest[:11], "Pugnale 1d4 = 3" in fato.latest) == ("Correction:", True)
    fato.next_turn()
    fato.use_first_consumable()
    fato.end_turno()
    assert "Tonico" in fato.status("Ilvara")

    fato.will_roll(6)
    fato.next_weapon()
    fato.next_weapon()
    fato.enter_successes(4)
    fato.select("Brigante 1")
    fato.open_items()
    fato.will_roll(1, 1, 1)  # the lots for the three spare coins
    fato.menu("Hand to", "Share it out")
    fato.escape()
    fato.end_turno()
    assert (fato.turn[0], levels(fato)[4]) == ("Turno 4 · Scontro", -4)
    assert [fato.sheet(name).character.items[-1].quantity for name in fato.order[:4]] == [2, 2, 2, 1]


def test_the_other_half_of_an_opposed_roll_can_be_typed_on_its_own_row(fato, field):
    field()
    attack(fato, "Ilvara", successes=3)
    fato.select("Ilvara")
    fato.enter_successes(1)
    assert fato.latest.startswith(
        "Dorrek, attack against Ilvara, 4 dice against 4 dice: 3 successes against 1, hits"
    )


def test_a_pgs_maestria_is_typed_and_a_pngs_copies_are_updated_by_one_click(fato, field):
    field()
    fato.open_sheet()
    fato.fill(fato.page.sheet.form.fields["maestria"], "6")
    fato.pick(fato.page.list, "Brigante")
    fato.fill(fato.page.sheet.form.fields["need_to_hit"], "3")
    fato.confirm()
    fato.click("Update its 4 copies")
    fato.open_page("table")
    fato.choose_opponent("Brigante 1")
    assert (fato.roll_label, fato.roll_setup.need) == ("Roll 6d10", 3)


def test_an_attack_by_mouse_alone(fato, field):
    field()
    fato.will_roll(3)
    fato.choose_opponent_by_mouse("Brigante 2")
    fato.take_suggested_action_by_mouse("Botta")
    fato.click_die(2)
    fato.click("Next")
    assert (fato.vitalita("Brigante 2"), fato.pm("Dorrek"), fato.turn[1]) == (
        "10 / 14",
        "22 / 23",
        "Ilvara",
    )


def test_the_items_form_follows_the_selection_and_a_fallen_png_calls_for_no_defence(demo):
    demo.switch_roll_to("Scontro")
    demo.open_items()
    demo.select("Brigante 2")
    assert (demo.form.title.text(), demo.roller) == ("Items of Brigante 2", "Brigante 2")


def test_the_two_halves_of_an_opposed_roll_are_taken_from_the_chat_in_either_order(fato, field):
    field()
    fato.choose_opponent("Ilvara")
    fato.ask_for_roll()
    fato.paste("A Ilvara esce 1 su 10, 2 su 10, 3 su 10, 7 su 10")
    fato.use_pasted_dice()
    assert fato.notice.endswith("Enter the dice of Dorrek first.")
    fato.escape()
    fato.will_roll(1)
    fato.paste("A Dorrek esce 8 su 10, 8 su 10, 8 su 10, 1 su 10")
    fato.use_pasted_dice()
    assert (fato.vitalita("Ilvara"), fato.pasted_dice) == ("13 / 16", [])


def test_several_rows_take_one_cover_and_the_opponents_list_shows_what_the_players_see(fato, field):
    field()
    fato.select("Brigante 4")
    fato.damage(14)
    fato.select("Brigante 1", "Brigante 2", "Brigante 3")
    fato.give_cover("Ombra")
    fato.select("Brigante A")
    fato.toggle_hidden()
    fato.select_first_row()
    assert fato.list_opponents()[:4] == [
        "Brigante A · «Ombra» · Unseen",
        "Brigante B · «Ombra 1»",
        "Brigante C · «Ombra 2»",
        "Brigante · svenuto",
    ]
    fato.escape()


def test_once_the_foes_are_beaten_the_line_under_the_rows_ends_the_scontro(fato, field):
    field()
    fato.select(*(name for name in fato.order if name.startswith("Brigante")))
    fato.damage(14)
    assert fato.outlook_text.startswith("The foes are beaten.  End the Scontro")
    fato.click(fato.table.outlook)
    assert (fato.campaign.live.scontro, fato.table.outlook.isVisible()) == (False, False)
