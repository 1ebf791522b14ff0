from fractions import Fraction

import pytest
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fato_desk.campaign import prep
from fato_desk.campaign.quest_records import Prepared, Quest, Scene
from tests.ui.fato import LEFT, settle


def test_a_quest_is_prepared_played_and_shared_while_another_giocata_waits(fato, game, tmp_path):
    game.start("Paused", ["dorrek"])
    game.hurt("dorrek", 9)
    game.file.close()
    fato.launch(game.file.path)
    fato.press("F Ctrl+P Ctrl+3 Ctrl+Shift+N")
    fato.type("Il passo\n")
    fato.fill(fato.page.quest.form.fields["reward"], "4\n")
    for name in ("Guado", "Tana", "Rupe"):
        fato.press("Ctrl+N")
        fato.type(f"{name}\n")
    fato.press("Alt+Up")
    assert [line.name for line in fato.page.list.lines] == ["Il passo", "Guado", "Rupe", "Tana"]

    fato.pick(fato.page.list, "Guado")
    scene = fato.page.scene
    fato.fill(scene.form.fields["notes"], "Vogliono un **pedaggio**")
    fato.fill(scene.form.fields["text"], "Il fiume [ruggisce]")
    fato.click("Library of PNGs")
    fato.fill(fato.page.library.tags, "banditi, umani\n")
    fato.fill(fato.page.library.search, "umani")
    fato.click("Add to the scene")
    fato.click("Add to the scene")
    fato.press("Ctrl+T")
    fato.type("Nuotare\n")
    check = scene.check
    fato.choose(check.roll, "Swimming")
    for field, text in (("on_success", "A riva."), ("on_failure", "Sulle rocce."), ("damage", "1d6")):
        fato.fill(check.form.fields[field], text + "\n")
    fato.fill(check.wanted, "70\n")
    assert fato.notice == "At CD +1, at least 2 of 3 pass with a chance of 65.6%."
    assert (check.slider.value(), [each.chance * 100 for each in check.members.members]) == (1, [80, 40, 60])

    prepared = {kind: fato.snapshot()[kind] for kind in (Quest, Scene, Prepared)}
    fato.press("F5")
    assert fato.order == ["Dorrek", "Ilvara", "Teodrin", "Brigante 1", "Brigante 2"]
    assert fato.page.scene.notes.toPlainText() == "Vogliono un **pedaggio**"
    assert fato.page.scene.text.toPlainText() == "Il fiume [ruggisce]"
    fato.press("Shift+K Ctrl+Return")
    assert fato.clipboard == "Il fiume «ruggisce»"
    fato.pick(fato.page.scene.checks, "Nuotare")
    fato.will_roll(10, 9, 2, 3, 5)
    fato.press("T")
    assert (
        fato.panel.result.detail.text()
        == "Dorrek and Ilvara: Sulle rocce. Teodrin: A riva. Dorrek 10 ✗ · Ilvara 9 ✗ · Teodrin 2 ✓"
    )
    fato.press("Return K")
    assert [fato.row(name)[0] for name in fato.order[:3]] == ["6 / 18", "11 / 16", "15 / 15"]
    assert fato.clipboard.endswith("Dorrek e Ilvara: Sulle rocce. | Teodrin: A riva.")
    fato.menu("Scenes", "2. Rupe")
    fato.menu("Giocata", "Close the giocata")
    fato.press("Return")
    assert fato.campaign.balance("ilvara") == 4
    assert {kind: fato.snapshot()[kind] for kind in prepared} == prepared

    fato.press("Ctrl+3")
    fato.click("Quests")
    fato.pick(fato.page.list, "Il passo")
    with fato.choosing(tmp_path / "passo.fatoquest"):
        fato.menu("More", "Export the quest")
    with fato.choosing(tmp_path / "passo.pdf"):
        fato.menu("More", "Print")
    assert (tmp_path / "passo.pdf").read_bytes().startswith(b"%PDF")
    fato.menu(fato.space.bar.menu, "Campaign", "New campaign")
    fato.type("Empty\n")
    fato.press("Ctrl+3")
    with fato.choosing(tmp_path / "passo.fatoquest"):
        fato.click("Import a quest or scene")
    (quest,) = prep.quests(fato.campaign)
    assert [each.name for each in prep.scenes_of(fato.campaign, quest)] == ["Guado", "Rupe", "Tana"]
    assert fato.sheet("Brigante").character.tags == "banditi, umani"

    fato.menu(fato.space.bar.menu, "Campaign", "Switch to", "game")
    fato.press("Ctrl+R")
    fato.click("Everyone as then")
    fato.press("Return")
    assert (fato.order, fato.turn, fato.row("Dorrek")[0]) == (["Dorrek"], ("Turno 2", "Dorrek"), "9 / 18")


def test_prepared_odds_follow_the_sheets_and_the_switch(demo):
    demo.press("F2")
    demo.fill(demo.page.sheet.form.fields["destrezza"], "8\n")
    demo.press("Ctrl+3")
    demo.pick(demo.page.list, "The cliff")
    members = demo.page.scene.check.members
    assert members.members[1][:2] == ("Ilvara", Fraction(6, 10))
    demo.click(demo.page.switch)
    assert members.members[1][:2] == ("Ilvara", Fraction(7, 10))  # the Tonico


def show_odds(fato, name):
    fato.press("Ctrl+4")
    fato.click(name)
    view = fato.page.view
    fato.qtbot.waitUntil(
        lambda: not view.job.busy and all(chart.plot for chart in view.charts), timeout=60_000
    )
    settle()
    return view


@pytest.mark.parametrize("name", ["One characteristic", "The party", "Which CD?", "Scontro", "Route", "Duel"])
@pytest.mark.parametrize("campaign", ["demo", "empty"])
def test_every_view_has_figures_with_or_without_characters(fato, campaign, name):
    fato.launch(demo=campaign == "demo")
    if campaign == "empty":
        fato.type("Empty\n")
    view = show_odds(fato, name)
    assert not view.trouble.isVisible()
    for chart in view.charts:
        assert all((chart.figure.title, chart.figure.x_name, chart.figure.y_name, chart.figure.cells()))
    assert fato.window.size().toTuple() == (1366, 680)


def test_clicking_a_cell_loads_that_test_at_the_table(demo):
    plot = show_odds(demo, "The party").charts[0].plot
    QTest.mouseClick(plot.viewport(), LEFT, pos=plot.point_of(2, 13))
    settle()
    assert (demo.panel.name.text(), demo.panel.sum.text()) == (
        "Maelis",
        "Destrezza 6, CD +3: needs less than 9",
    )


def test_no_cd_gets_there(demo):
    view = show_odds(demo, "Which CD?")
    demo.fill(view.wanted, "99")
    assert (
        view.because.text()
        == "No CD gets to 99%. The nearest is CD +5, where at least 3 of 4 pass with a chance of 94.8%."
    )


def test_a_duel_starts_from_the_sheets_and_refuses_too_many_dice(demo):
    view = show_odds(demo, "Duel")
    assert [view.vitalita["PG"].text(), view.attack.text(), view.damage["PNG"].text()] == ["18", "5", "1d6"]
    for field, text in ((view.vitalita["PG"], "16"), (view.damage["PG"], "1d6+1"), (view.parry, "4")):
        demo.fill(field, text)
    demo.qtbot.waitUntil(lambda: not view.job.busy)
    assert view.answer.text() == "91.6%"
    demo.fill(view.damage["PG"], "1000d1000")
    assert (view.trouble.text().startswith("1000d1000 is too much"), view.answer.isVisible()) == (True, False)


def test_the_route_takes_an_assumed_damage_for_each_fight(demo):
    view = show_odds(demo, "Route")
    demo.fill(view.fight_damage, "40\n")
    demo.qtbot.waitUntil(lambda: not view.job.busy)
    assert view.answer.text() == "100%"
    assert view.assumptions.text().endswith("an assumed damage to everyone: The ford 40, The den 1d4.")


def test_a_chart_leaves_as_a_picture_and_as_figures(demo, tmp_path):
    chart = show_odds(demo, "The party").charts[0]
    demo.menu(chart.export, "Copy the picture")
    assert QApplication.clipboard().image().width() == chart.plot.width()
    with demo.choosing(tmp_path / "chart.png"):
        demo.menu(chart.export, "Save the picture")
    assert QImage(str(tmp_path / "chart.png")).width() == chart.plot.width()
    with demo.choosing(tmp_path / "chart.csv"):
        demo.menu(chart.export, "Save the figures")
    assert "Ilvara;-1;0,4;2;5" in (tmp_path / "chart.csv").read_text(encoding="utf-8-sig").splitlines()


def test_late_failures_add_up_in_the_damage_on_offer(demo):
    demo.press("Ctrl+3")
    demo.pick(demo.page.list, "The cliff")
    demo.press("F5 Down Return J")
    assert (demo.turn[0], demo.panel.title.text()) == ("Turno 1", "Climb the wall · At least 3 of 4 pass")
    demo.press("Q")
    for name in ("Maelis", "Dorrek"):
        demo.select(name)
        demo.type("i10\n")
    assert demo.page.prompt.title.text() == "Damage to Maelis and Dorrek"
