"""A fight's forecast beside a scene, at the table and on the odds page."""

import time
from fractions import Fraction
from threading import Event

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from fato_desk.campaign.model.quest_records import Scene
from fato_desk.campaign.roster import characters
from fato_desk.forecast import fight
from fato_desk.odds.damage import damage_of
from fato_desk.odds.duel import duel
from fato_desk.stopping import Stopped, raise_if_stopped
from fato_desk.ui import background
from fato_desk.ui.background import Job
from fato_desk.ui.widgets.buttons import Button
from tests.ui.fato import LEFT
from tests.ui.test_prep import open_scene


def copies(fato):
    return fato.campaign.get(Scene, "agguato").cast[0].copies


def test_the_ambush_is_tuned_in_a_few_inputs_and_the_line_at_the_table_moves_with_each_blow(demo):
    demo.pause_giocata()
    open_scene(demo, "agguato")
    pane, before = demo.page.fight, demo.snapshot()
    demo.tune_fight(risk=25)
    promised = pane.chooser.proposals.lines[0].detail
    demo.confirm()
    demo.wait_for_forecasts()
    assert promised.startswith(f"down {pane.range.figure} ") and abs(pane.answer.anyone_down - 0.25) < 0.08
    demo.undo()
    assert demo.snapshot() == before
    demo.redo()
    demo.play_scene()
    demo.rest_party()
    demo.start_scontro()
    line, seen = demo.page.outlook, []
    for blow in (None, 9, 4):
        demo.select("Maelis")
        if blow:
            demo.damage(blow)
        demo.wait_for_forecasts()
        seen.append(int(demo.outlook_text.split()[-1].strip("<>%")))
    assert line.isVisible() and seen[0] < seen[1] < seen[2]
    demo.copy_summary()
    assert "%" not in demo.clipboard
    demo.forecast_scontro()
    demo.wait_for_forecasts()
    assert demo.form.pane.range.figure.strip("<>%") == str(seen[2])
    assert demo.form.pane.verdict.word.text() in demo.outlook_text
    demo.menu(demo.form.sides, demo.order[-1], "with the party")
    demo.wait_for_forecasts()
    assert len(demo.form.pane.answer.fates) == 5
    demo.escape()
    demo.end_scontro()
    assert demo.outlook_text.startswith("Start the Scontro")


def test_a_click_on_the_chart_sets_the_copies_and_gives_the_risk_that_it_showed(demo):
    open_scene(demo, "agguato")
    pane = demo.page.fight
    chart, risks = pane.dials.chart, dict(pane.dials.chart.risks)
    assert list(risks) == list(range(1, 7)) and sorted(risks.values()) == list(risks.values())
    QTest.mouseClick(chart, LEFT, pos=QPoint(round(chart.x_of(2)), 40))
    demo.wait_for_forecasts()
    assert (copies(demo), pane.answer.anyone_down) == (2, risks[2])
    demo.choose(pane.dials.dial, "successes to hit")
    QTest.mouseClick(chart, LEFT, pos=QPoint(round(chart.x_of(4)), 40))
    assert demo.campaign.get(Scene, "agguato").cast[0].figures == {"need_to_hit": 4}
    assert demo.sheet("Brigante").character.need_to_hit == 2


def test_tactics_are_compared_and_chosen(demo):
    open_scene(demo, "agguato")
    pane = demo.page.fight
    with_botta = pane.answer.anyone_down
    demo.click("All the details ›")
    demo.click("Tactics compared")
    demo.wait_for_forecasts()
    shares = {line.name: line.share for line in pane.details.compared.lines}
    assert shares["Carica!"] < shares["Botta"] == float(with_botta) < shares["No action"]
    assert " + " in min(shares, key=shares.get)
    demo.pick(pane.details.compared, "Guardingo")
    demo.wait_for_forecasts()
    assert float(pane.answer.anyone_down) == shares["Guardingo"]
    demo.menu(pane.conduct, "Each its own")
    demo.choose(demo.form.lines["ilvara"][0], "Arco")
    demo.confirm()
    demo.wait_for_forecasts()
    assert "shoots with Arco" in pane.details.assumptions.text()


def test_a_click_adopts_an_assumption_and_stores_it_with_the_scene(demo):
    open_scene(demo, "agguato")
    pane, before = demo.page.fight, demo.snapshot()
    worst = pane.range.bounds[1]
    assert pane.verdict.word.text() == "Risky" and "Maelis" in pane.verdict.left_out.text()
    demo.pick(pane.telling, "If the foes strike the weakest")
    demo.wait_for_forecasts()
    assert (demo.campaign.get(Scene, "agguato").conduct.foes_aim, pane.answer.anyone_down) == (
        "weakest",
        worst,
    )
    assert pane.conduct.text() == "You have set: the foes strike the weakest"
    demo.menu(pane.conduct, "Whom the foes strike", "As usual")
    assert demo.snapshot() == before


def test_a_missing_formula_is_asked_for_and_no_figure_shows_until_it_is_given(demo):
    demo.space.desk.run(lambda draft: characters.edit(draft, "maelis", "damage", ""))
    open_scene(demo, "agguato")
    pane = demo.page.fight
    assert (pane.verdict.isVisible(), demo.page.summary.through.text()) == (False, "No forecast")
    demo.enter(pane.obstacle.fields["maelis"], "1d4+1")
    demo.wait_for_forecasts()
    assert pane.verdict.isVisible() and demo.sheet("Maelis").character.damage == "1d4+1"


def test_a_newer_change_stops_the_older_work(demo):
    line = next(iter(open_scene(demo, "agguato").fight.lines.values()))
    demo.click(line.summary)
    demo.enter(line.form.fields["copies"], 40)
    demo.enter(line.form.fields["copies"], 2)
    demo.wait_for_forecasts()
    pane = demo.page.fight
    assert (len(pane.lineup.foes), pane.answer.win) == (2, fight.estimate(pane.lineup).win)


def test_any_line_up_is_a_what_if_and_a_duel_is_exact(fato):
    fato.launch()
    fato.create_campaign("Empty")
    fato.open_page("odds")
    fato.click("A fight")
    view, before = fato.page.view, fato.snapshot()
    fato.wait_for_forecasts()
    fato.menu(view.pane.conduct, "Its actions", "Nobody uses")
    for side, vitalita in ((view.party, "16"), (view.foes, "14")):
        ((_line, form),) = side.lines.values()
        fato.fill(form.fields["vitalita"], vitalita)
    fato.wait_for_forecasts()
    chance = Fraction(328, 625)
    assert view.pane.answer.win == duel((16, 14), (damage_of("1d6+1"), damage_of("1d6")), chance, chance).win
    fato.enter(view.foes.adding, "2 Lupi")
    assert view.pane.obstacle.text.text().endswith("for Lupo.")
    fato.enter(*view.pane.obstacle.fields.values(), "11d6")
    fato.wait_for_forecasts()
    assert view.pane.obstacle.text.text().startswith("11d6 is too much") and not view.pane.verdict.isVisible()
    assert fato.snapshot() == before


def test_undo_takes_back_a_what_if_before_it_reaches_the_campaign(demo):
    demo.open_page("odds")
    demo.click("A fight")
    party, before = demo.page.view.party, demo.snapshot()
    demo.click(next(each for each in party.findChildren(Button) if each.accessibleName() == "Take it out"))
    assert len(party.entrants) == 3
    demo.undo()
    assert (len(party.entrants), demo.snapshot()) == (4, before)
    assert demo.notice == "Undone: a change to this fight"
    demo.click(demo.space.bar.redo_button)
    assert (len(party.entrants), demo.space.bar.redo_button.isEnabled()) == (3, False)
    demo.undo()
    demo.redo()
    assert (len(party.entrants), demo.snapshot()) == (3, before)


@pytest.mark.parametrize("field", ["copies", "need_to_hit"])
def test_a_figure_that_returns_to_where_it_began_brings_its_forecast_back(demo, field):
    line, pane = next(iter(open_scene(demo, "agguato").fight.lines.values())), demo.page.fight
    first = pane.answer.anyone_down
    risks = []
    for by in (-1, 1):
        line.form.fields[field].step(by)
        demo.wait_for_forecasts()
        risks.append(pane.answer.anyone_down)
    assert risks[0] < first == risks[1]


def test_quitting_stops_work_whose_page_still_exists(demo):
    started, outcome = Event(), []

    def endless():
        started.set()
        try:
            for _moment in range(20_000):
                time.sleep(0.001)
                raise_if_stopped()
        except Stopped:
            outcome.append("stopped")

    Job(demo.page).start(endless, outcome.append)
    assert started.wait(20)
    background.stop_all()
    assert outcome == ["stopped"]


def test_each_pgs_own_tactic_can_be_set_from_the_table(demo):
    demo.forecast_scontro()
    demo.wait_for_forecasts()
    demo.menu(demo.form.pane.conduct, "Each its own")
    demo.confirm()
    assert {each.character for each in demo.campaign.live.conduct.own} >= {"dorrek", "ilvara"}
