"""Whole evenings, by keys and clicks."""

from datetime import UTC, datetime

import pytest
from PySide6.QtCore import qVersion
from PySide6.QtGui import QGuiApplication

from fato_desk.rules.gauges import Gauge
from fato_desk.ui.widgets.buttons import lines_of

PARTY = [
    "Dorrek\tAnna\t8\t5\t8\t4\t5\t4\t1d6+2\n",
    "Ilvara\t\t4\t7\t6\t9\t6\t5\n",
    "Maelis\t\t3\t6\t4\t5\t7\t9\n",
    "Niccolò D'Abà\t\t3\t6\t4\t5\t7\t9\n",
    "Teodrin\t\t6\t8\t5\t5\t6\t5\n",
]


@pytest.mark.parametrize(
    ("language", "start", "overruled"),
    [("en", "Enter the party", "overruled"), ("it", "Inserisci la compagnia", "in deroga")],
)
def test_a_fight_from_the_first_start_to_the_last_redo(fato, language, start, overruled):
    fato.launch(language=language)
    fato.type("Guado\n")
    empty = fato.snapshot()
    fato.click(start)
    fato.type("".join(PARTY))
    fato.press("Ctrl+Shift+N")
    fato.type("Brigante\t\t6\t5\t4\t5\t4\t3\t1d6\n")
    fato.press("Ctrl+1")
    assert fato.order == ["Dorrek", "Ilvara", "Maelis", "Niccolò D'Abà", "Teodrin"]

    fato.press("Ctrl+G")
    fato.type("Agguato\n+3 Briganti\n")
    assert fato.order[5:] == ["Brigante 1", "Brigante 2", "Brigante 3"]
    fato.press("Ctrl+S N Shift+S 2 Left Left")
    assert (fato.turn, fato.headline) == (("Turno 1 · Scontro", "Ilvara"), "40%")
    fato.will_roll(3)
    fato.press("T K")
    assert (
        fato.clipboard
        == "Esito: Ilvara, Destrezza 7, CD -2, riesce con 1-4, dado 3: successo moderato (scarto 2)."
    )

    fato.select("Teodrin")
    fato.press("4 Right B")
    fato.type("2\nq")
    assert fato.clipboard == "Richiesta: Teodrin, Test di Mira, CD -1, Bonus +2: tira 1d10."
    fato.select("Dorrek")
    fato.press("1 Right Right")
    assert fato.headline == "80%"  # the request's Bonus stays with the request
    fato.type("d7\nm2\nc1\n")
    assert fato.row("Dorrek")[:2] == ("12 / 18", "21 / 23")
    fato.type("wi5\nk")
    assert (
        fato.clipboard
        == "Esito: Teodrin, Mira 5, CD -1, Bonus +2, riesce con 1-5, dado 5: successo moderato (scarto 1)."
    )
    assert fato.row("Teodrin")[2] == ""

    fato.click_correct("Dorrek subisce" if language == "it" else "Dorrek takes")
    fato.type("4\n")
    assert fato.row("Dorrek")[:2] == ("15 / 18", "21 / 23")

    fato.select("Brigante 1", "Brigante 2")
    fato.type("d14\n")
    fato.select("Brigante 2")
    fato.click(fato.page.commands.damage.text())
    fato.click(fato.page.prompt.quick[9])
    assert fato.row("Brigante 1")[::2] == ("0 / 14", "Senza sensi" if language == "it" else "Svenuto")
    assert fato.row("Brigante 2")[::2] == ("−10 / 14", "Senza vita" if language == "it" else "Morto")

    fato.select("Teodrin")
    fato.type("gm20\n")
    assert fato.row("Teodrin")[1] == "1 / 20"
    before = fato.snapshot(), fato.latest
    fato.type("m2\n")
    assert "1 PM" in fato.notice
    assert (fato.snapshot(), fato.latest) == before
    fato.press("Ctrl+Return")
    assert overruled in fato.latest
    fato.press("N")
    assert fato.turn == ("Turno 1 · Scontro", "Brigante 3")

    end = fato.snapshot()
    fato.quit()
    fato.launch(language=language)
    assert (fato.turn, fato.snapshot()) == (("Turno 1 · Scontro", "Brigante 3"), end)
    steps = fato.undo_everything()
    assert fato.snapshot() == empty
    fato.press("Ctrl+Y " * steps)
    assert (fato.snapshot(), fato.turn[1]) == (end, "Brigante 3")


def test_the_whole_rulebook_and_back(fato):
    fato.launch()
    fato.type("Monti\n")
    empty = fato.snapshot()

    fato.press("Ctrl+6 Ctrl+N")
    fato.type("Scherma\t")
    fields = fato.page.pane.form.fields
    fato.fill(fields["cost_pe"], "5\t")
    fato.fill(fields["maestria"], "1\t")
    fato.press("Ctrl+N")
    fato.type("Falco\t")
    fato.choose(fields["active"], "Active")
    fato.choose(fields["characteristic"], "Mira")
    fato.fill(fields["bonus"], "2\t")
    fato.fill(fields["uses"], "1\t")
    fato.click("Origini")
    fato.press("Ctrl+N")
    fato.type("Monti\t")
    fields = fato.page.pane.form.fields
    fato.fill(fields["modifiers"].parts["resistenza"], "1\t")
    fato.click(fields["abilities"])
    fato.press("1 Return")

    fato.press("Ctrl+2")
    fato.type("Orsola\t\t5\t6\t6\t5\t5\t5\t1d6+FOR")
    fato.choose(fato.page.sheet.form.fields["origine"], "Monti")
    assert fato.page.sheet.figures["vitalita"].text() == "17"
    fato.click("Create")
    fato.press("Ctrl+Shift+N")
    fato.type("Brigante\t\t6\t5\t4\t5\t4\t3\t1d6\n")
    fato.press("Ctrl+1 Ctrl+G Return")
    fato.type("+1 Brigante\n")

    fato.select("Orsola")
    fato.type("2eTonico\t0\t1")
    fato.choose(fato.form.form.fields["duration"], "For some turni")
    fato.fill(fato.form.form.fields["turni"], "1\n")
    assert (fato.row("Orsola")[2], fato.headline) == ("Tonico: Des +1, 1 turno", "60%")
    assert fato.panel.sum.text() == "Destrezza 6, Tonico +1, CD 0: needs less than 7"
    fato.press("F F")
    assert (fato.notice, fato.row("Orsola")[2], fato.headline) == ("Tonico wears off for Orsola", "", "50%")

    fato.press("U Down Return")
    assert fato.panel.sum.text() == "Mira 5, CD 0, Falco +2: needs less than 7"
    fato.type("i6\nf")
    fato.press("U Down Return")
    fato.type("i6\n")
    assert fato.notice == "Orsola has no use of Falco left: it allows 1 per giocata."
    fato.menu("Giocata", "Close the giocata")
    fato.type("0\n")
    fato.press("Ctrl+G Return")
    fato.type("+1 Brigante\n")
    fato.select("Orsola")
    assert fato.panel.mode.ability.itemText(1) == "1 use left · Falco"

    fato.press("A 2 3 Return O Down Return")
    assert fato.panel.roll_button.text() == "Roll 7d10"
    fato.will_roll(7, 8, 1, 1, 1, 1, 1, 3)
    fato.press("T")
    fato.press("K")
    assert (fato.row("Brigante")[0], fato.row("Orsola")[1:]) == (
        "6 / 14",
        ("21 / 22", "→ Brigante · Carica!: no dodging"),
    )
    assert fato.clipboard.endswith(
        "(7, 8, 1, 1, 1, 1, 1): 2 successi (soglia 2), colpisce. Brigante con qualche ferita."
    )
    fato.will_roll(4)
    fato.type("2i7 1 2 3\n")
    assert fato.row("Orsola")[::2] == ("13 / 17", "→ Brigante")

    fato.press("F2")
    fato.pick(fato.page.abilities.list, "Scherma")
    assert fato.page.abilities.list.lines[1].detail == "Missing: one training"
    fato.click("Training…")
    fato.type("Un eremita\t5\n")
    assert fato.notice == "A training takes at least 6 turni, and this one had 5."
    fato.fill(fato.form.turni, "6")
    fato.fill(fato.form.teacher, "Brigante")
    fato.press("Return")
    assert fato.notice == "Brigante does not have Scherma, and so cannot teach it."
    fato.fill(fato.form.teacher, "Un eremita\n")
    fato.click("Buy")
    orsola = fato.sheet("Orsola")
    assert (orsola.maestria, fato.campaign.balance(orsola.id), orsola.level(Gauge.VITALITA)) == (5, 0, 13)
    assert fato.page.sheet.figures["maestria"].text() == "5"

    fato.undo_everything()
    assert fato.snapshot() == empty


def test_from_an_empty_campaign_each_next_step_is_on_the_screen(fato):
    fato.launch()
    fato.press("F1")
    assert "Ctrl+O" in fato.form.text.toPlainText()
    fato.press("Esc Return")
    QGuiApplication.clipboard().setText("Nome\tFOR\tDES\tRES\tMIR\tPER\tINT\nZoe\t4\t7\t5\t8\t6\t5")
    fato.click("Paste cells")
    fato.wait_for_forecasts()
    fato.press("Return")
    fato.click("New giocata…")
    fato.type("\n+2 Lupi\n")
    fato.press("Ctrl+S")
    assert (fato.panel.name.text(), fato.panel.tabs.read().name != "TEST") == ("Zoe", True)


def test_about_names_qt_and_shows_each_licence(demo):
    next(line for line in lines_of(demo.space.menu()) if line.text.startswith("About")).run()
    assert f"Qt {qVersion()}" in demo.form.credit.text()
    for name, words in (("LGPL-3.0", "LESSER GENERAL"), ("Lexbor", "Apache"), ("Code inside Qt", "harfbuzz")):
        demo.choose(demo.form.subject, name)
        assert words in demo.form.text.toPlainText()


def test_a_sheet_lists_what_is_carried_and_leads_to_it(demo):
    demo.press("Ctrl+2")
    summary = demo.page.sheet.summary
    assert summary.texts["Items"].text().splitlines()[0] == "Spada (example): 1d6+2"
    demo.click(summary.headings["Items"])
    assert demo.page.items.isVisible()


def test_the_demos_evening_has_ended_when_it_opens(demo):
    assert demo.space.desk.to_undo.entries[-1].time <= datetime.now(UTC)
