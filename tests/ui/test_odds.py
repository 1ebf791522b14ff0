import pytest
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fato_desk.ui.look import theme
from tests.ui.fato import LEFT, settle


def show_odds(fato, name="A Test"):
    fato.open_page("odds")
    fato.click(name)
    view = fato.page.view
    fato.qtbot.waitUntil(lambda: all(each.plot for each in view.charts if each.isVisible()), timeout=60_000)
    settle()
    return view


@pytest.mark.parametrize("name", ["A Test", "Dice in melee"])
@pytest.mark.parametrize("campaign", ["demo", "empty"])
def test_every_view_has_figures_with_or_without_characters(fato, campaign, name):
    fato.launch(demo=campaign == "demo")
    if campaign == "empty":
        fato.create_campaign("Empty")
    view = show_odds(fato, name)
    assert not view.trouble.isVisible()
    for chart in view.charts:
        assert all((chart.figure.title, chart.figure.x_name, chart.figure.y_name, chart.figure.cells()))
    assert fato.window.size().toTuple() == (1366, 680)


def test_a_click_chooses_the_cd_and_the_test_is_loaded_at_the_table(demo):
    view = show_odds(demo)
    chart = view.charts[0]
    assert (chart.figure.columns[0], chart.figure.columns[-1]) == ("−6", "+5")  # nothing changes past these
    QTest.mouseClick(chart.plot.viewport(), LEFT, pos=chart.plot.point_of(2, 9))
    settle()
    assert (view.cd.value(), chart.figure.marked) == (3, 9)
    demo.click("Load it at the table")
    assert (demo.roll_setup.cd, len(demo.panel.mode.sheets)) == (3, 4)


def test_an_ability_is_for_its_owner_and_one_pg_gets_the_degrees(demo):
    view = show_odds(demo)
    demo.choose(view.subject, "Occhio di falco")
    assert view.because.text() == "Mira 9, CD 0, Occhio di falco (example) +2: only a natural 10 fails"
    assert (len(view.charts[0].figure.rows), view.charts[1].isVisible()) == (5, False)


def test_no_cd_gets_there(demo):
    view = show_odds(demo)
    demo.enter(view.wanted, 99)
    assert (view.cd.value(), view.because.text()) == (
        5,
        "No CD gets to 99%. The nearest is CD +5, where at least 3 of 4 pass with a chance of 94.8%.",
    )


@pytest.mark.parametrize("hue", [None, *(each.gold for each in theme.SCHEMES.values())])
def test_a_heat_map_reads_in_grey_because_lightness_rises_with_the_chance(hue):
    lightness = [theme.contrast(theme.heat(each, hue), "#000000") for each in range(0, 51, 5)]
    assert lightness == sorted(set(lightness))
    assert theme.contrast(theme.heat(5, hue), theme.heat(45, hue)) > 3


def test_a_chart_leaves_as_a_picture_and_as_figures(demo, tmp_path):
    chart = show_odds(demo).charts[0]
    demo.menu(chart.export, "Copy the picture")
    assert QApplication.clipboard().image().width() == chart.plot.width()
    with demo.choosing(tmp_path / "chart.png"):
        demo.menu(chart.export, "Save the picture")
    assert QImage(str(tmp_path / "chart.png")).width() == chart.plot.width()
    with demo.choosing(tmp_path / "chart.csv"):
        demo.menu(chart.export, "Save the figures")
    assert "Ilvara;-1;0,4;2;5" in (tmp_path / "chart.csv").read_text(encoding="utf-8-sig").splitlines()
