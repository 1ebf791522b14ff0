"""Writing a quest, tuning it and playing it, in the window."""

from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from fato_desk.campaign.model.quest_records import Exit, Prepared, Quest, Scene, Takers, When
from fato_desk.campaign.model.records import Status
from fato_desk.campaign.quests import playing, prep
from fato_desk.campaign.roster import characters
from fato_desk.ui.destinations import ToPrep
from fato_desk.ui.widgets.dragging import mime_of
from fato_desk.wording.figures import estimated
from tests.ui.fato import LEFT, settle
from tests.ui.test_plain_table import controls_in_view


def scenes(fato):
    return prep.scenes_of(fato.campaign, prep.quests(fato.campaign)[-1])


def open_scene(fato, id):
    fato.open_page("prep")
    fato.click(fato.page.map.nodes[id])
    fato.wait_for_forecasts()
    return fato.page.scene


def open_test(fato, scene):
    fato.click((checks := open_scene(fato, scene).checks).rows[0])
    return checks.editor


@pytest.fixture
def desk(fato, game):
    for pg in ("ilvara", "teodrin"):
        game.do(characters.edit, pg, "damage", "1d6")
    game.file.close()
    fato.launch(game.file.path)
    fato.open_page("prep")
    return fato


def test_five_scenes_with_five_tests_take_at_most_forty_inputs_besides_the_text(desk):
    new_quest, new_scene, new_test = "Ctrl+Shift+N", "Ctrl+N", "Ctrl+T"
    inputs = []

    def write(key, text):
        inputs.append(key)
        desk.press(key)
        desk.type(text)

    write(new_quest, "Il mulino")
    for n in range(5):
        write(new_scene, f"Scena {n}")
        write("Return", f"Testo {n}")
        write("Tab", f"Note {n}")
        write(new_test, f"Prova {n}, Destrezza -{n}")
        write("Return", f"Bene {n}")
        write("Tab", f"Male {n}")
    desk.open_page("table")
    assert len(inputs) <= 40
    for n, scene in enumerate(scenes(desk)):
        (check,) = prep.checks_of(desk.campaign, scene)
        texts = [prep.text_of(desk.campaign, scene, which) for which in ("text", "notes")]
        assert (scene.name, *texts) == (f"Scena {n}", f"Testo {n}", f"Note {n}")
        assert (check.name, check.characteristic, check.cd) == (f"Prova {n}", "destrezza", -n)
        assert [check.outcome(each).text for each in (When.SUCCESS, When.FAILURE)] == [
            f"Bene {n}",
            f"Male {n}",
        ]
    assert n == 4


def write_the_mill(fato):
    """Write a quest of five scenes, by keys alone."""
    fato.new_quest("Il mulino", premise="Il mugnaio è sparito.")
    for name in ("Torrente", "Porta", "Imboscata", "Scala", "Cantina"):
        fato.new_scene(name, text=f"Ecco: {name}.")
    fato.previous_scene(2)
    fato.add_foes_to_scene("3 Lupi", damage="2d6")
    fato.add_loot("9 monete")
    fato.previous_scene()
    fato.add_prepared_test(
        "Di soppiatto, Destrezza -3, tutti, 1d4", success="Non un suono.", failure="Un'asse cede."
    )
    fato.add_exit(scenes_skipped=1)
    fato.add_exit()


def test_a_branching_quest_is_written_by_keys_tuned_and_played_both_ways(desk):
    write_the_mill(desk)
    page, (stream, door, ambush, stairs, cellar) = desk.page, scenes(desk)
    assert [(each.trigger, each.to) for each in door.exits] == [("passed", stairs.id), ("failed", ambush.id)]
    desk.wait_for_forecasts()
    assert page.outlook.answer.reached[ambush.id] == pytest.approx(0.834, abs=0.01)

    desk.tune_quest(chance=98)
    assert [line.name for line in desk.form.changes.lines] == ["Porta › Di soppiatto"]
    proposed = desk.form.figures.text().split(" → ")[1]
    desk.confirm()
    desk.wait_for_forecasts()
    assert (
        estimated(page.outlook.answer.through) == proposed and abs(page.outlook.answer.through - 0.98) < 0.02
    )
    (check,) = prep.checks_of(desk.campaign, door)
    assert check.cd > -3

    written = {kind: desk.snapshot()[kind] for kind in (Quest, Scene, Prepared)}
    desk.walk_map("Up")
    desk.play_scene()
    desk.take_exit()
    desk.use_scene_text()
    desk.escape()
    desk.take_exit()
    assert desk.notice.startswith("A Test or the fight is still")
    desk.load_next_test()
    desk.enter_dice(1, 1, 1)
    assert desk.notice == "If they pass “Di soppiatto” → Scala  (Shift+N)"
    desk.load_next_test()
    assert desk.notice.startswith("No Test is left")
    desk.undo()
    desk.load_next_test()
    desk.will_roll(3, 4)
    desk.enter_dice(10, 1, 10)
    assert [desk.vitalita(name) for name in desk.order] == ["15 / 18", "16 / 16", "11 / 15"]
    desk.send_esito()
    story = "Ecco: Porta. Per Ilvara: Non un suono. Per Dorrek e Teodrin: Un'asse cede. | "
    assert desk.clipboard.startswith(story)
    assert "il gruppo fallisce" in desk.clipboard
    desk.take_exit()
    desk.start_scontro()
    desk.select("Lupo 1", "Lupo 2", "Lupo 3")
    desk.damage(15)
    desk.menu("Scenes", "Loot", "Share")
    desk.take_exit()
    assert (desk.order, desk.sheet("Ilvara").character.items[0].quantity) == (
        ["Dorrek", "Ilvara", "Teodrin"],
        3,
    )
    desk.take_exit()
    desk.take_exit()
    assert desk.campaign.live.way == tuple(each.id for each in (stream, door, ambush, stairs, cellar))
    desk.take_exit()  # the last scene has none, so this offers to close the giocata
    desk.confirm()
    desk.open_page("prep")
    assert [link for link, road in page.map.roads.items() if not road.was_taken] == [(door.id, stairs.id)]

    desk.play_scene()
    desk.take_exit(1)
    desk.load_next_test()
    desk.enter_dice(1, 1, 1)
    desk.take_exit()
    assert desk.campaign.live.way == (stream.id, door.id, stairs.id)
    assert {kind: desk.snapshot()[kind] for kind in written} == written


def test_a_quest_is_printed_and_shared(desk, tmp_path):
    write_the_mill(desk)
    desk.click("Premise, secrets and reward ›")
    desk.enter(desk.page.quest.form.fields["prize"], "40 monete, Anello")
    with desk.choosing(tmp_path / "mill.fatoquest"):
        desk.menu("More", "Export the quest")
    with desk.choosing(tmp_path / "mill.pdf"):
        desk.menu("More", "Print")
    assert (tmp_path / "mill.pdf").read_bytes().startswith(b"%PDF")
    desk.menu(desk.space.bar.menu, "Campaign", "New campaign")
    desk.create_campaign("Empty")
    desk.open_page("prep")
    with desk.choosing(tmp_path / "mill.fatoquest"):
        desk.click("Import a document or a quest")
    _stream, door, ambush, stairs, _cellar = scenes(desk)
    assert [each.to for each in door.exits] == [stairs.id, ambush.id]
    assert [each.name for each in prep.quests(desk.campaign)[0].prize] == ["monete", "Anello"]


def test_consequences_are_typed_where_they_stand_and_a_wrong_one_stays_to_be_mended(demo):
    outcomes = open_test(demo, "rupe").outcomes
    demo.menu(outcomes.more, "Critical failure")
    demo.type("Precipita.\nA lungo.")
    demo.menu(outcomes._blocks[When.CRITICAL_FAILURE].findChildren(type(outcomes.more))[0], "Effect")
    demo.answer("Zoppo (Des -2, forse)")
    assert "is no effect" in demo.notice
    demo.enter(outcomes.field(When.CRITICAL_FAILURE, "effect"), "Zoppo (Des -2, 2 turni)")
    outcome = demo.campaign.get(Prepared, "climb").outcome(When.CRITICAL_FAILURE)
    assert (outcome.text, outcome.effect.modifiers.destrezza, outcome.effect.turni) == (
        "Precipita.\nA lungo.",
        -2,
        2,
    )


def test_prepared_odds_follow_the_sheets_and_the_partys_state(demo):
    editor = open_test(demo, "rupe")
    assert "Ilvara 40%" in editor.members.text()
    demo.click(demo.page.who_comes)
    demo.form.current.click()
    demo.click("Apply")
    assert "Ilvara 50%" in editor.members.text()  # the Tonico
    demo.enter(editor.wanted, 70)
    assert (editor.slider.value(), editor.chance.text()) == (1, "65%")


def test_dice_that_come_one_by_one_count_towards_the_verdict(demo):
    demo.pause_giocata()
    open_scene(demo, "rupe")
    demo.play_scene()
    demo.click("Scene")
    demo.load_next_test()
    for name, die in (("Maelis", 10), ("Dorrek", 1), ("Teodrin", 1)):
        demo.select(name)
        demo.enter_die(die)
    assert demo.page.scene.shown.steps.lines[0].detail == "Maelis ✗ · Dorrek ✓ · Teodrin ✓ · Ilvara …"
    demo.load_next_test()
    demo.enter_die(1)
    assert demo.result_text.startswith("The group makes it, 3 of 4 pass")


def test_a_secret_test_is_secret_for_itself_alone(demo):
    demo.space.desk.run(
        lambda draft: prep.edit(draft, draft.get(Prepared, "climb"), secret=True, takers=Takers.BEST)
    )
    demo.pause_giocata()
    open_scene(demo, "rupe")
    demo.play_scene()
    demo.load_next_test()
    demo.enter_die(1)
    assert (demo.untold, demo.is_roll_secret) == ([], False)
    demo.click("Scene")
    demo.pick(demo.page.scene.shown.steps, "  Its text")
    assert demo.esito_text == "The last hold bears the weight."


def drop(id, widget):
    data, where = mime_of(id), (Qt.DropAction.MoveAction, LEFT, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(widget, QDragEnterEvent(QPoint(5, 5), where[0], data, *where[1:]))
    QApplication.sendEvent(widget, QDropEvent(QPointF(5, 5), where[0], data, *where[1:]))
    settle()


def test_scenes_and_tests_are_dragged(demo):
    scene, nodes = open_scene(demo, "rupe"), dict(demo.page.map.nodes)
    drop("swim", nodes["rupe"])
    assert demo.campaign.get(Scene, "rupe").checks == ("climb", "swim")
    drop("swim", scene.checks.rows[0])
    assert demo.campaign.get(Scene, "rupe").checks == ("swim", "climb")
    drop("strada", nodes["guado"])
    assert (scenes(demo)[0].id, demo.page.map.nodes["guado"].warning) == ("strada", "nothing leads here")


def test_the_map_of_forty_scenes_with_loops_has_no_overlap_and_is_walked_by_keys(desk):
    def write(draft):
        prep.add(draft, Quest("q", "Q"))
        for n in range(40):
            exits = tuple(Exit(str(k), to=str(to % 40)) for k, to in enumerate((n + 1, n + 3, n // 2, 39)))
            prep.add(draft, Scene(str(n), f"S{n}", "q", exits=exits if n < 39 else ()))

    desk.space.desk.run(write)
    desk.page.reveal(ToPrep("0"))
    desk.wait_for_forecasts()
    nodes = dict(desk.page.map.nodes)
    assert not any(a.geometry().intersects(b.geometry()) for a, b in combinations(nodes.values(), 2))
    desk.walk_map("Right", times=39)
    assert desk.page.scene.name.text() == "S39" and not nodes["39"].visibleRegion().isEmpty()


def test_a_half_typed_test_stays_with_its_scene_and_an_exit_is_typed_by_name(demo):
    scene = open_scene(demo, "rupe")
    demo.start_prepared_test("Saltare, For")
    demo.next_scene()
    assert scene.checks.adding.text() == ""
    demo.previous_scene()
    assert (scene.checks.adding.text(), scene.checks.adding.isVisible()) == ("Saltare, For", True)
    demo.click(scene.exits.lines["top"].summary)
    demo.type("the r")  # the start of a scene's name
    assert (demo.campaign.get(Scene, "rupe").exits[0].to, QApplication.activePopupWidget()) == (
        "strada",
        None,
    )


@pytest.mark.parametrize(("giocata", "giocate"), [("new", 2), ("current", 1)])
def test_a_scene_of_another_quest_is_played_apart_or_within_the_giocata(demo, giocata, giocate):
    demo.open_page("prep")
    demo.new_quest()
    demo.new_scene("La cripta")
    demo.leave_field()
    demo.play_scene(giocata=giocata)
    assert playing.scene_at_table(demo.campaign).name == "La cripta"
    assert len(demo.campaign.giocate(Status.LIVE, Status.PAUSED)) == giocate


def test_every_scene_of_the_demo_is_calm_and_only_one_part_is_edited_at_a_time(demo):
    demo.open_page("prep")
    pages_to_come = 6 - len(demo.space.bar.tabs.buttons)
    for id in demo.page.map.nodes.copy():
        open_scene(demo, id)
        assert len(controls_in_view(demo)) - 1 + pages_to_come <= 42  # the table's chart is not here
    editor = open_test(demo, "agguato")
    demo.click(demo.page.scene.loot_summary)
    assert (editor.isVisible(), demo.page.scene.loot.isVisible()) == (False, True)


def test_who_comes_is_chosen_at_the_top_and_the_tests_and_the_fight_follow(demo):
    checks = open_scene(demo, "agguato").checks
    whole_party = checks.rows[0].parts[2], demo.page.fight.answer.anyone_down
    demo.click(demo.page.who_comes)
    demo.choose(demo.form.coming, "any 2")
    demo.click("Apply")
    demo.wait_for_forecasts()
    assert "any 2 of the 4 PGs" in demo.page.who_comes.text() and checks.rows[0].parts[2] != whole_party[0]
    assert demo.page.fight.answer.anyone_down > whole_party[1]
    demo.click("The whole quest ›")
    assert "The party most at risk: " in demo.page.whole_quest.verdict.sentence.text()


def test_a_witness_blanks_no_forecast_and_a_scenes_rest_is_given_at_the_table(demo):
    scene = open_scene(demo, "guado")
    demo.menu(scene.add, "Add PNGs")
    demo.answer("Oste")
    demo.menu(scene.add, "A rest")
    demo.wait_for_forecasts()
    assert "Oste, who has no damage" in demo.page.whole_quest.verdict.left_out.text()
    demo.play_scene()
    demo.pick(demo.page.scene.shown.steps, "A rest")
    assert demo.vitalita("Dorrek") == "18 / 18"


def test_the_search_for_cds_can_be_stopped(demo):
    open_scene(demo, "guado")
    demo.click("Tune the CDs ›")
    for text in ("Propose CDs", "Stop"):
        assert demo.form.propose.text() == text
        demo.form.propose.click()
    assert not (demo.form.job.busy or demo.form.accept_button.isEnabled())
