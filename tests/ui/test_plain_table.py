"""The table can be read, and used by mouse, with no manual."""

import pytest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QWidget,
)

from fato_desk.campaign.model.records import Status
from fato_desk.rules.characteristics import Characteristic

_CONTROLS = (QAbstractButton, QAbstractItemView, QAbstractSlider, QComboBox, QLineEdit, QPlainTextEdit)


def controls_in_view(fato):
    """A list counts as one, with its heading and its scroll bar. So does the chart of faces."""
    shown = [each for each in fato.window.findChildren(QWidget) if each.isVisible()]
    found = [each for each in shown if isinstance(each, _CONTROLS) and not isinstance(each, QScrollBar)]
    return [*(each for each in found if not isinstance(each.parent(), _CONTROLS)), fato.panel.chart]


def test_the_demo_is_calm_on_a_test_and_in_a_fight(fato):
    fato.launch(demo=True, language="it")
    fato.wait_for_forecasts()
    pages_to_come = 6 - len(fato.space.bar.tabs.buttons)
    assert len(controls_in_view(fato)) + pages_to_come <= 50
    for _turn in range(7):
        fato.click(fato.table.rows.next)
        fato.wait_for_forecasts()
        if fato.roll_kind != "Test":
            assert len(controls_in_view(fato)) + pages_to_come <= 46, fato.roll_title


def test_a_png_attacks_and_its_target_defends(demo):
    demo.select("Brigante 1")
    demo.switch_roll_to("Scontro")
    assert (demo.roll_title, demo.roller, demo.chosen_move) == (
        "Brigante 1 attacks Dorrek",
        "Dorrek",
        "parry",
    )
    demo.choose_opponent_by_mouse("Maelis")
    demo.click(demo.panel.mode.moves.buttons["dodge"])
    demo.will_roll(3)
    demo.click_die(10)
    assert (demo.latest.startswith("Maelis, "), demo.result_text.split(":")[0]) == (
        True,
        "Brigante 1 hits Maelis",
    )


def test_a_result_never_stays_under_another_name(demo):
    demo.click_die(2)
    assert demo.result_text == "Ilvara succeeds: full success"
    demo.select("Maelis")
    assert demo.result_text == ""
    demo.select("Ilvara")
    assert demo.result_text == "Ilvara succeeds: full success"


def test_a_cd_that_follows_the_selection_says_so_and_ends_with_the_turno(demo):
    demo.end_scontro()
    demo.select("Maelis")
    assert (demo.roll_setup.cd, demo.panel.mode.cd.field.property("carried")) == (-2, True)
    demo.end_turno()
    demo.select("Maelis")
    assert (demo.roll_kind, demo.roll_setup.cd) == ("Test", 0)


def test_an_action_that_is_repeated_from_the_last_turno_says_so(demo):
    demo.select("Dorrek")
    demo.switch_roll_to("Scontro")
    demo.tick_actions("Carica!")
    demo.click_die(0)
    demo.end_turno()
    taken = [each.text() for each in demo.panel.mode.chips.buttons if each.isChecked() and each.isVisible()]
    assert taken and all(each.startswith("again ") for each in taken)


def test_what_is_set_under_dettagli_shows_as_a_chip_that_clears_it(demo):
    demo.open_details()
    demo.fill(demo.panel.mode.bonus, "2")
    demo.open_details()
    assert (demo.details_set, demo.headline) == (["Bonus +2"], "60%")
    demo.click(demo.panel.chips.buttons[0])
    assert (demo.details_set, demo.headline) == ([], "40%")


def test_a_list_of_names_is_shown_as_it_is_read_and_a_guessed_singular_can_be_changed(demo):
    demo.ask_who_joins()
    demo.type("Orsolo, 2 Ratti giganti, 2 lupi")
    orsolo, rats, wolves = demo.form.reading.lines
    assert (rats.name.text(), wolves.known.text()) == ("Ratto giganti", "Lupo, whose sheet you have")
    demo.fill(rats.name, "Ratto gigante")
    demo.click(orsolo.strength.buttons["chief"])
    assert "not the game's" in orsolo.figures.text()
    demo.click("Add")
    assert demo.order[-5:] == ["Orsolo", "Ratto gigante 1", "Ratto gigante 2", "Lupo 1", "Lupo 2"]
    assert (demo.vitalita("Orsolo"), demo.roll_title.startswith("Orsolo attacks")) == ("26 / 26", True)


def test_a_list_of_names_is_read_in_prep_too(demo):
    demo.open_page("prep")
    fight = demo.page.scene.fight
    demo.menu("+ Add to the scene", "Add PNGs")
    demo.fill(fight.adding, "Capo, 2 Banditi")
    demo.click(fight.reading.lines[1].strength.buttons["weak"])
    demo.click("Add")
    assert [line.figures.name.text() for line in fight.lines.values()] == ["Capo", "Bandito"]
    assert demo.sheet("Bandito").character.damage == "1d4"


def test_a_pngs_sheet_takes_ready_figures_in_one_step(demo):
    demo.select("Capobanda")
    demo.open_sheet()
    before = demo.snapshot()
    demo.menu(demo.page.sheet.ready, "Weak")
    weak = demo.sheet("Capobanda").character
    assert (weak.scores.forza, weak.vitalita, weak.damage, weak.need_to_hit) == (4, 7, "1d4", 1)
    demo.undo()
    assert demo.snapshot() == before


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("aiuto", "Guida"),
        ("addestramento", "Addestramento di Dorrek"),
        ("nemici", "Aggiungi nemici o altri personaggi…"),
        ("inventario", "Oggetti…"),
    ],
)
@pytest.mark.parametrize("page", ["table", "odds"])
def test_the_search_knows_everyday_words_from_any_page(fato, qtbot, page, typed, first):
    fato.launch(demo=True, language="it")
    fato.open_page(page)
    fato.open_search()
    fato.type(typed)
    qtbot.waitUntil(lambda: first in [line.name for line in fato.form.found.lines[:3]], timeout=60_000)


@pytest.mark.parametrize(("language", "path"), [("it", ("Aiuto", "Guida")), ("en", ("Help", "Guide"))])
def test_the_menu_opens_the_guide(fato, language, path):
    fato.launch(demo=True, language=language)
    fato.menu(fato.space.bar.menu, *path)
    fato.pick(fato.form.topics, "Medicare")
    text = fato.form.text.toPlainText()
    assert ("Steccatura" in text, "](" in text) == (True, False)


def test_a_first_evening_by_mouse_from_an_empty_campaign(fato):
    fato.launch(language="it")
    fato.click("Nuova campagna")
    fato.click("Inserisci la compagnia")
    for name in ("Aldo", "Bea", "Carlo"):
        fato.fill(fato.page.sheet.name, name)
        fato.fill(fato.page.sheet.form.fields[Characteristic.FORZA], "7")
        fato.click("Crea")
    fato.click("Tavolo")

    fato.select("Aldo")
    fato.click_die(2)
    assert fato.result_text == "Aldo riesce: successo pieno"

    fato.menu("Altro", "Oggetti")
    fato.type("spada")
    fato.click("Fatto")
    assert fato.form.pane.question.text().startswith("Quanto danno fa «spada»?")
    fato.menu("esempi", "Spada")
    fato.click("Fatto")

    untold = fato.untold
    fato.click("Aggiungi")
    fato.type("2 lupi")
    fato.click("Aggiungi")
    assert (fato.order, fato.untold[: len(untold)], len(untold)) == (
        ["Aldo", "Bea", "Carlo", "Lupo 1", "Lupo 2"],
        untold,
        2,
    )

    fato.click(fato.table.outlook)
    fato.space.desk.roller = lambda sides: 1
    titles = []
    for _turn in range(10):
        titles.append(fato.roll_title)
        is_wolf = fato.roll_title.startswith("Lupo")
        fato.click_die(0 if is_wolf else 2)
        if fato.is_asking_damage:
            fato.click("Pugnale 1d4")
            fato.click(fato.panel.question.confirm)
        fato.click("Prossimo")
    assert titles[:5] == titles[5:]
    assert [each.split(" attacca ")[0] for each in titles[:5]] == fato.order
    assert (fato.turn[0], fato.campaign.owed_blows()) == ("Turno 3 · Scontro", [])
    lost = [15 - int(fato.vitalita(name).split()[0]) for name in fato.order]
    assert (sum(lost[:3]), sum(lost[3:])) == (4, 8)

    fato.fill(fato.esito.editor, "I lupi fuggono.")
    fato.click("Copia e registra")
    assert "I lupi fuggono." in fato.clipboard

    fato.menu(fato.table.rows.title, "Chiudi la giocata")
    for amount, _reason in fato.form.rewards.values():
        fato.fill(amount, "5")
    fato.click("Chiudi la giocata")
    assert len(fato.campaign.giocate(Status.CLOSED)) == 1
    assert [fato.campaign.balance(fato.sheet(name).id) for name in fato.order] == [5, 5, 5]


def test_a_result_that_comes_or_goes_moves_no_card(fato):
    fato.launch(demo=True, size=(1366, 680))
    fato.select("Maelis")
    before = fato.table.side.geometry()
    assert fato.panel.result.text.text() == "Not rolled yet"
    fato.roll()
    assert fato.panel.result.text.text().startswith("Maelis")
    assert fato.table.side.geometry() == before


def test_what_is_folded_away_is_not_built(fato, game):
    game.start()
    game.file.close()
    fato.launch(game.file.path)
    assert fato.window.findChildren(QComboBox) == []  # every drawer and question has a list
    assert len(fato.window.findChildren(QWidget)) < 220
    fato.click(fato.panel.details_button)
    assert [each.isVisible() for each in fato.window.findChildren(QComboBox)] == [True, False]
