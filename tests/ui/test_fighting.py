"""Whole turni of a fight, with nothing kept on paper."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fato_desk.campaign.roster import belongings, characters
from fato_desk.campaign.table import giocate, seating
from fato_desk.rules.character import Character
from fato_desk.wording.item_lines import parse_many
from tests.game import PGS
from tests.ui.fato import LEFT


@pytest.fixture
def field(fato, game):
    """Four against four, with the Scontro about to begin."""
    game.do(characters.create, Character("maelis", "Maelis", damage="1d4"))
    game.do(belongings.give, ["dorrek"], parse_many("Spada 1d6+2, Pugnale 1d4, Cotta 2"))
    game.do(belongings.give, ["brigante"], parse_many("Corpetto 1, 7 monete"))
    game.do(giocate.start, "Guado", [*PGS, "maelis"])
    game.do(seating.add_copies, "brigante", 4)
    game.file.close()
    return lambda size=(1366, 680): fato.launch(game.file.path, size=size) or fato.press("Ctrl+S")


def levels(fato):
    return [int(fato.row(name)[0].split()[0].replace("−", "-")) for name in fato.order]


def play(fato, *inputs):
    """Dice count as one input, and so does each key."""
    for each in inputs:
        fato.type(each[1:]) if each.startswith("=") else fato.press(each)
    return len(inputs)


@pytest.mark.parametrize("selected", [["Ilvara"], ["Brigante 2"], ["Brigante 1", "Brigante 2"]])
def test_a_scontro_opens_on_whoever_has_the_turn_whatever_was_selected(fato, field, selected):
    field()
    fato.press("Ctrl+Z")
    fato.select(*selected)
    fato.press("Ctrl+S")
    assert (fato.turn, fato.panel.name.text()) == (("Turno 1 · Scontro", "Dorrek"), "Dorrek")


@pytest.mark.parametrize(
    ("meanwhile", "left"),
    [
        (lambda fato: fato.press("Ctrl+S"), [18, 16, 8]),
        (lambda fato: fato.click("Next"), [18, 16, 8]),
        (lambda fato: fato.select("Ilvara"), [18, 9, 15]),
        (lambda fato: (fato.click("Next"), fato.select("Ilvara")), [18, 9, 15]),
    ],
)
def test_an_amount_being_typed_follows_the_fatos_pick_and_not_the_turn(fato, field, meanwhile, left):
    field()
    fato.press("Ctrl+Z")
    fato.select("Teodrin")
    fato.type("d7")
    meanwhile(fato)
    fato.click(fato.page.prompt.confirm)
    assert levels(fato)[:3] == left


def test_a_first_attack_takes_at_most_nine_inputs_and_the_next_four(fato, field):
    field()
    fato.will_roll(3, 4)
    assert play(fato, "Home", "O", "3", "5", "I", "=7 8 1 1 1", "Return", "N") <= 9
    fato.press("F")
    assert play(fato, "I", "=2", "Return", "N") <= 4
    assert (fato.row("Brigante 3")[::2], fato.row("Dorrek")[1:]) == (
        ("5 / 14", "→ Dorrek"),
        ("21 / 23", "→ Brigante 3"),
    )


@pytest.mark.parametrize("size", [(1366, 680), (640, 680)])
def test_three_turni_of_four_against_four(fato, field, size):
    field(size)
    fato.will_roll(6, 5, 2, 6, 3)
    fato.type("o1i3\nn")
    fato.press("Shift+I")
    fato.type("Arco 1d6+1 (30 m), Tonico (Des +1, 3 turni)\n")
    fato.press("Esc S O 2")
    fato.type("i4\nno3i2\n")
    assert "Damage to take" in fato.row("Brigante 3")[2]  # Teodrin has no weapon
    fato.type("4\nno4i0\nn")
    assert (fato.panel.name.text(), fato.panel.mode.moves.read()) == ("Dorrek", "parry")
    fato.type("i1\neSangue")
    fato.fill(fato.form.form.fields["vitalita_per_turn"], "-1")
    fato.type("\nn")
    fato.select("Ilvara")
    fato.type("3i9\nni2\nni2\nn")
    assert (fato.turn[0], levels(fato)) == (
        "Turno 2" + " · Scontro" * (size[0] > 640),
        [18, 10, 15, 15, 7, 9, 11, 14],
    )

    fato.press("Shift+A")
    fato.type("i1\nz\n")
    fato.type("2\n")  # it was two successes
    assert (fato.latest[:11], "Pugnale 1d4 = 3" in fato.latest) == ("Correction:", True)
    fato.press("N Shift+I Return Esc F")
    assert "Tonico" in fato.row("Ilvara")[2]

    fato.will_roll(6)
    fato.press("Shift+A Shift+A")
    fato.type("i4\n")
    fato.select("Brigante 1")
    fato.press("Shift+I")
    fato.menu("Hand to", "Share it out")
    fato.press("Esc F")
    assert (fato.turn[0], levels(fato)[4]) == ("Turno 4" + " · Scontro" * (size[0] > 640), -4)
    assert [fato.sheet(name).character.items[-1].quantity for name in fato.order[:4]] == [2, 2, 2, 1]


def test_an_invalid_item_stays_in_its_field_and_its_details_have_a_form(demo):
    demo.press("Shift+I")
    demo.type("Ascia 1d\n")
    assert ("is not an amount" in demo.notice, demo.form.pane.entry.text()) == (True, "Ascia 1d")
    demo.type("8\n")
    demo.click(demo.form.pane.more)
    demo.press("Down Return")
    demo.fill(demo.form.form.fields["against"], "taglio 3")
    demo.fill(demo.form.form.fields["range"], "10")
    demo.press("Return")
    axe = demo.sheet("Ilvara").character.items[-1]
    assert (axe.profiles[0].formula, axe.against, axe.range, demo.form.pane.isVisible()) == (
        "1d8",
        {"taglio": 3},
        10,
        True,
    )


def test_the_other_half_of_an_opposed_roll_can_be_typed_on_its_own_row(fato, field):
    field()
    fato.type("o5i3\n")
    fato.select("Ilvara")
    fato.type("i1\n")
    assert fato.latest.startswith(
        "Dorrek, attack against Ilvara, 4 dice against 4 dice: 3 successes against 1, hits"
    )


def test_a_pgs_maestria_is_typed_and_a_pngs_copies_are_updated_by_one_click(fato, field):
    field()
    fato.press("F2")
    fato.fill(fato.page.sheet.form.fields["maestria"], "6")
    fato.pick(fato.page.list, "Brigante")
    fato.fill(fato.page.sheet.form.fields["need_to_hit"], "3")
    fato.press("Return")
    fato.click("Update its 4 copies")
    fato.press("Ctrl+1 O 1")
    assert (fato.panel.roll_button.text(), fato.panel.mode.setup.need) == ("Roll 6d10", 3)


def test_an_attack_by_mouse_alone(fato, field):
    field()
    fato.will_roll(3)
    fato.click(fato.panel.mode.opponent)
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[1]).center())
    fato.click(fato.panel.mode.chips.buttons[1])
    fato.click("2 succ.")
    fato.click("Next")
    assert (fato.row("Brigante 2")[0], fato.row("Dorrek")[1], fato.turn[1]) == (
        "10 / 14",
        "22 / 23",
        "Ilvara",
    )


def test_the_items_form_follows_the_selection_and_a_fallen_png_calls_for_no_defence(demo):
    demo.press("S Shift+I")
    demo.select("Brigante 2")
    assert (demo.form.title.text(), demo.panel.name.text()) == ("Items of Brigante 2", "Brigante 2")


def test_pasted_dice_that_nobody_asked_for_are_the_other_half_or_each_ones_own_move(fato, field):
    field()
    fato.press("O 5")
    hers = "A Ilvara esce 1 su 10, 2 su 10, 3 su 10, 7 su 10"
    fato.paste(hers)
    fato.press("Return")
    assert fato.notice.endswith("Enter the dice of Dorrek first.")
    fato.press("Esc")
    fato.will_roll(1)
    others = (f"A {name} esce 8 su 10, 8 su 10, 8 su 10, 1 su 10" for name in ("Dorrek", "Maelis"))
    fato.paste("\n".join([hers, *others]))
    fato.press("Return")
    assert (fato.row("Ilvara")[0], [each.attacker for each in fato.campaign.owed_blows()]) == (
        "13 / 16",
        ["maelis"],
    )


def test_several_rows_take_one_cover_and_the_opponents_list_shows_what_the_players_see(fato, field):
    field()
    fato.select("Brigante 4")
    fato.type("d14\n")
    fato.select("Brigante 1", "Brigante 2", "Brigante 3")
    fato.press("Shift+C")
    fato.type("Ombra\n")
    fato.select("Brigante A")
    fato.press("H Home O")
    assert [each.text().split("\t")[0] for each in QApplication.activePopupWidget().actions()[:4]] == [
        "Brigante A · «Ombra» · Unseen",
        "Brigante B · «Ombra 1»",
        "Brigante C · «Ombra 2»",
        "Brigante · svenuto",
    ]
    fato.press("Esc")
