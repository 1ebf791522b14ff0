"""Whole evenings, by keys and clicks."""

from datetime import UTC, datetime

import pytest
from PySide6.QtCore import qVersion
from PySide6.QtGui import QGuiApplication

from fato_desk.rules.characteristics import Scores
from fato_desk.rules.gauges import Gauge
from fato_desk.ui.widgets.buttons import lines_of


def enter_the_party(fato):
    fato.enter_sheet("Dorrek", Scores(8, 5, 8, 4, 5, 4), player="Anna", damage="1d6+2")
    fato.enter_sheet("Ilvara", Scores(4, 7, 6, 9, 6, 5))
    fato.enter_sheet("Maelis", Scores(3, 6, 4, 5, 7, 9))
    fato.enter_sheet("Niccolò D'Abà", Scores(3, 6, 4, 5, 7, 9))
    fato.enter_sheet("Teodrin", Scores(6, 8, 5, 5, 6, 5))


@pytest.mark.parametrize(
    ("language", "start", "overruled"),
    [("en", "Enter the party", "overruled"), ("it", "Inserisci la compagnia", "in deroga")],
)
def test_a_fight_from_the_first_start_to_the_last_redo(fato, language, start, overruled):
    fato.launch(language=language)
    fato.create_campaign("Guado")
    empty = fato.snapshot()
    fato.click(start)
    enter_the_party(fato)
    fato.new_png()
    fato.enter_sheet("Brigante", Scores(6, 5, 4, 5, 4, 3), damage="1d6")
    fato.open_page("table")
    assert fato.order == ["Dorrek", "Ilvara", "Maelis", "Niccolò D'Abà", "Teodrin"]

    fato.start_giocata("Agguato")
    fato.add_foes("3 Briganti")
    assert fato.order[5:] == ["Brigante 1", "Brigante 2", "Brigante 3"]
    fato.start_scontro()
    fato.next_turn()
    fato.switch_roll_to("Test")
    fato.choose_characteristic("destrezza")
    fato.lower_cd(2)
    assert (fato.turn, fato.headline) == (("Turno 1 · Scontro", "Ilvara"), "40%")
    fato.will_roll(3)
    fato.roll()
    fato.copy_roll()
    assert (
        fato.clipboard == "Esito: Ilvara supera il Test di Destrezza: successo moderato "
        "(Destrezza 7, CD -2, riesce con 1-4, dado 3, scarto 2)."
    )

    fato.select("Teodrin")
    fato.choose_characteristic("mira")
    fato.raise_cd(1)
    fato.enter_bonus(2)
    fato.ask_for_roll()
    assert fato.clipboard == "Richiesta: Teodrin, Test di Mira, CD -1, Bonus +2: tira 1d10."
    fato.select("Dorrek")
    fato.choose_characteristic("forza")
    fato.raise_cd(2)
    assert fato.headline == "80%"  # the request's Bonus stays with the request
    fato.damage(7)
    fato.spend_pm(2)
    fato.heal(1)
    assert (fato.vitalita("Dorrek"), fato.pm("Dorrek")) == ("12 / 18", "21 / 23")
    fato.select_next_waiting()
    fato.enter_die(5)
    fato.copy_roll()
    assert (
        fato.clipboard == "Esito: Teodrin supera il Test di Mira: successo moderato "
        "(Mira 5, CD -1, Bonus +2, riesce con 1-5, dado 5, scarto 1)."
    )
    assert fato.status("Teodrin") == ""

    fato.click_correct("Dorrek subisce" if language == "it" else "Dorrek takes")
    fato.enter_amount(4)
    assert (fato.vitalita("Dorrek"), fato.pm("Dorrek")) == ("15 / 18", "21 / 23")

    fato.select("Brigante 1", "Brigante 2")
    fato.damage(14)
    fato.select("Brigante 2")
    fato.damage_by_mouse(10)
    assert (fato.vitalita("Brigante 1"), fato.status("Brigante 1")) == (
        "0 / 14",
        "Senza sensi" if language == "it" else "Svenuto",
    )
    assert (fato.vitalita("Brigante 2"), fato.status("Brigante 2")) == (
        "−10 / 14",
        "Senza vita" if language == "it" else "Morto",
    )

    fato.select("Teodrin")
    fato.give_turn()
    fato.spend_pm(20)
    assert fato.pm("Teodrin") == "1 / 20"
    before = fato.snapshot(), fato.latest
    fato.spend_pm(2)
    assert "1 PM" in fato.notice
    assert (fato.snapshot(), fato.latest) == before
    fato.overrule()
    assert overruled in fato.latest
    fato.next_turn()
    assert fato.turn == ("Turno 1 · Scontro", "Brigante 3")

    end = fato.snapshot()
    fato.restart(language=language)
    assert (fato.turn, fato.snapshot()) == (("Turno 1 · Scontro", "Brigante 3"), end)
    steps = fato.undo_everything()
    assert fato.snapshot() == empty
    fato.redo(steps)
    assert (fato.snapshot(), fato.turn[1]) == (end, "Brigante 3")


def test_the_whole_rulebook_and_back(fato):
    fato.launch()
    fato.create_campaign("Monti")
    empty = fato.snapshot()

    fato.open_page("catalogues")
    fato.new_entry("Scherma")
    fato.leave_field()
    fields = fato.page.pane.form.fields
    fato.fill_and_leave(fields["cost_pe"], 5)
    fato.fill_and_leave(fields["maestria"], 1)
    fato.new_entry("Falco")
    fato.leave_field()
    fato.choose(fields["active"], "Active")
    fato.choose(fields["characteristic"], "Mira")
    fato.fill_and_leave(fields["bonus"], 2)
    fato.fill_and_leave(fields["uses"], 1)
    fato.click("Origini")
    fato.new_entry("Monti")
    fato.leave_field()
    fields = fato.page.pane.form.fields
    fato.fill_and_leave(fields["modifiers"].parts["resistenza"], 1)
    fato.click(fields["abilities"])
    fato.tick_in_list("Falco")

    fato.open_page("characters")
    fato.type_sheet(
        "Orsola", forza=5, destrezza=6, resistenza=6, mira=5, percezione=5, intuizione=5, damage="1d6+FOR"
    )
    fato.choose(fato.page.sheet.form.fields["origine"], "Monti")
    assert fato.page.sheet.figures["vitalita"].figure.text() == "17"
    fato.click("Create")
    fato.new_png()
    fato.enter_sheet("Brigante", Scores(6, 5, 4, 5, 4, 3), damage="1d6")
    fato.open_page("table")
    fato.start_giocata()
    fato.add_foes("1 Brigante")

    fato.select("Orsola")
    fato.choose_characteristic("destrezza")
    fato.give_effect("Tonico", destrezza=1, turni=1)
    assert (fato.status("Orsola"), fato.headline) == ("Tonico: Des +1, 1 turno", "60%")
    assert fato.odds_sum == "Destrezza 6, Tonico +1, CD 0: needs less than 7"
    fato.end_turno()
    fato.end_turno()
    assert fato.notice.startswith("Tonico wears off for Orsola. Turno 3 begins.")
    assert (fato.status("Orsola"), fato.headline) == ("", "50%")

    fato.use_first_ability()
    assert fato.odds_sum == "Mira 5, CD 0, Falco +2: needs less than 7"
    fato.enter_die(6)
    fato.end_turno()
    fato.use_first_ability()
    fato.enter_die(6)
    assert fato.notice == "Orsola has no use of Falco left: it allows 1 per giocata."
    fato.menu("Giocata", "Close the giocata")
    fato.award_pe(0)
    fato.start_giocata()
    fato.add_foes("1 Brigante")
    fato.select("Orsola")
    assert fato.abilities_on_offer[0] == "Falco · ability, 1 use left"

    fato.tick_actions("Botta", "Carica!")
    fato.choose_opponent_by_arrows("Brigante")
    assert fato.roll_label == "Roll 7d10"
    fato.will_roll(7, 8, 1, 1, 1, 1, 1, 3)
    fato.roll()
    fato.copy_roll()
    assert (fato.vitalita("Brigante"), (fato.pm("Orsola"), fato.status("Orsola"))) == (
        "6 / 14",
        ("21 / 22", "against Brigante · Carica!: no dodging"),
    )
    assert fato.clipboard.endswith(
        "colpisce Brigante, che ora ha qualche ferita (2 successi, ne servivano 2: 7, 8, 1, 1, 1, 1, 1)."
    )
    fato.will_roll(4)
    fato.choose_move("parry")
    fato.enter_dice(7, 1, 2, 3)
    assert (fato.vitalita("Orsola"), fato.status("Orsola")) == ("13 / 17", "against Brigante")

    fato.select("Orsola")
    fato.open_sheet()
    fato.click(fato.page.sheet.holdings.abilities.add)
    fato.pick(fato.form.list, "Scherma")
    assert fato.form.list.lines[0].detail == "Missing: one training"
    fato.click("Training…")
    fato.record_training(teacher="Un eremita", turni=5)
    assert fato.notice == "A training takes at least 6 turni, and this one had 5."
    fato.fill(fato.form.turni, "6")
    fato.fill(fato.form.teacher, "Brigante")
    fato.confirm()
    assert fato.notice == "Brigante does not have Scherma, and so cannot teach it."
    fato.enter(fato.form.teacher, "Un eremita")
    fato.click("Buy")
    orsola = fato.sheet("Orsola")
    assert (orsola.maestria, fato.campaign.balance(orsola.id), orsola.level(Gauge.VITALITA)) == (5, 0, 13)
    assert fato.page.sheet.figures["maestria"].figure.text() == "5"

    fato.undo_everything()
    assert fato.snapshot() == empty


def test_from_an_empty_campaign_each_next_step_is_on_the_screen(fato):
    fato.launch()
    fato.show_keys()
    assert "Ctrl+O" in fato.form.text.toPlainText()
    fato.escape()
    fato.create_campaign()
    QGuiApplication.clipboard().setText("Nome\tFOR\tDES\tRES\tMIR\tPER\tINT\nZoe\t4\t7\t5\t8\t6\t5")
    fato.menu("From a spreadsheet", "Paste")
    fato.wait_for_forecasts()
    fato.confirm()
    fato.click("New giocata…")
    fato.confirm()
    fato.add_foes("2 Lupi")
    fato.start_scontro()
    assert (fato.roller, fato.roll_kind != "Test") == ("Zoe", True)


def test_about_names_qt_and_shows_each_licence(demo):
    next(line for line in lines_of(demo.space.menu()) if line.text.startswith("About")).run()
    assert f"Qt {qVersion()}" in demo.form.credit.text()
    for name, words in (("LGPL-3.0", "LESSER GENERAL"), ("Lexbor", "Apache"), ("Code inside Qt", "harfbuzz")):
        demo.choose(demo.form.subject, name)
        assert words in demo.form.text.toPlainText()


def test_the_demos_evening_has_ended_when_it_opens(demo):
    assert demo.space.desk.to_undo.entries[-1].time <= datetime.now(UTC)
