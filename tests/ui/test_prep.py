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
from tests.ui.fato import LEFT, settle


def scenes(fato):
    return prep.scenes_of(fato.campaign, prep.quests(fato.campaign)[-1])


def open_scene(fato, id):
    fato.press("Ctrl+3")
    fato.click(fato.page.map.nodes[id])
    fato.wait_for_forecasts()
    return fato.page.scene


@pytest.fixture
def desk(fato, game):
    for pg in ("ilvara", "teodrin"):
        game.do(characters.edit, pg, "damage", "1d6")
    game.file.close()
    fato.launch(game.file.path)
    fato.press("Ctrl+3")
    return fato


def test_five_scenes_with_five_tests_take_at_most_forty_inputs_besides_the_text(desk):
    inputs = []

    def write(key, text):
        inputs.append(key)
        desk.press(key)
        desk.type(text)

    write("Ctrl+Shift+N", "Il mulino")
    for n in range(5):
        write("Ctrl+N", f"Scena {n}")
        write("Return", f"Testo {n}")
        write("Tab", f"Note {n}")
        write("Ctrl+T", f"Prova {n}, Destrezza -{n}")
        write("Return", f"Bene {n}")
        write("Tab", f"Male {n}")
    desk.press("Ctrl+1")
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
    """By keys alone."""
    fato.press("Ctrl+Shift+N")
    fato.type("Il mulino\nIl mugnaio è sparito.")
    for name in ("Torrente", "Porta", "Imboscata", "Scala", "Cantina"):
        fato.press("Ctrl+N")
        fato.type(f"{name}\nEcco: {name}.")
    fato.press("Ctrl+PgUp Ctrl+PgUp Ctrl+P")
    fato.type("3 Lupi\n2d6\n")
    fato.press("Ctrl+B")
    fato.type("9 monete\n")
    fato.press("Ctrl+PgUp Ctrl+T")
    fato.type("Di soppiatto, Destrezza -3, tutti, 1d4\nNon un suono.\tUn'asse cede.")
    fato.press("Ctrl+U Down Ctrl+U")


def test_a_branching_quest_is_written_by_keys_tuned_and_played_both_ways(desk):
    write_the_mill(desk)
    page, (stream, door, ambush, stairs, cellar) = desk.page, scenes(desk)
    assert [(each.trigger, each.to) for each in door.exits] == [("passed", stairs.id), ("failed", ambush.id)]
    desk.wait_for_forecasts()
    assert page.outlook.answer.reached[ambush.id] == pytest.approx(0.834, abs=0.01)

    desk.press("Ctrl+Shift+R")
    desk.type("98\n")
    desk.wait_for_forecasts()
    assert [line.name for line in desk.form.changes.lines] == ["Porta › Di soppiatto"]
    proposed = desk.form.figures.text().split(" → ")[1]
    desk.press("Return")
    desk.wait_for_forecasts()
    assert page.summary.figure.text() == proposed and abs(page.outlook.answer.through - 0.98) < 0.02
    (check,) = prep.checks_of(desk.campaign, door)
    assert check.cd > -3

    written = {kind: desk.snapshot()[kind] for kind in (Quest, Scene, Prepared)}
    desk.press("Ctrl+M Up F5 Shift+N Shift+K Esc Shift+N")
    assert desk.notice.startswith("A Test or the fight is still")
    desk.press("J")
    desk.type("i1 1 1\n")
    assert desk.notice == "If they pass “Di soppiatto” → Scala  (Shift+N)"
    desk.press("J")
    assert desk.notice.startswith("No Test is left")
    desk.press("Ctrl+Z J")
    desk.will_roll(3, 4)
    desk.type("i10 1 10\n")
    assert [desk.row(name)[0] for name in desk.order] == ["15 / 18", "16 / 16", "11 / 15"]
    desk.press("Ctrl+Return")
    story = "Ecco: Porta. Per Ilvara: Non un suono. Per Dorrek e Teodrin: Un'asse cede. | "
    assert desk.clipboard.startswith(story)
    assert "il gruppo fallisce" in desk.clipboard
    desk.press("Shift+N Ctrl+S")
    desk.select("Lupo 1", "Lupo 2", "Lupo 3")
    desk.type("d15\n")
    desk.menu("Scenes", "Loot", "Share")
    desk.press("Shift+N")
    assert (desk.order, desk.sheet("Ilvara").character.items[0].quantity) == (
        ["Dorrek", "Ilvara", "Teodrin"],
        3,
    )
    desk.press("Shift+N Shift+N")
    assert desk.campaign.live.way == tuple(each.id for each in (stream, door, ambush, stairs, cellar))
    desk.press("Shift+N Return Ctrl+3")
    assert [link for link, road in page.map.roads.items() if not road.was_taken] == [(door.id, stairs.id)]

    desk.press("F5 Alt+1 J")
    desk.type("i1 1 1\n")
    desk.press("Shift+N")
    assert desk.campaign.live.way == (stream.id, door.id, stairs.id)
    assert {kind: desk.snapshot()[kind] for kind in written} == written


def test_a_quest_is_printed_and_shared(desk, tmp_path):
    write_the_mill(desk)
    desk.click("Premise, secrets and reward ›")
    desk.fill(desk.page.quest.form.fields["prize"], "40 monete, Anello\n")
    with desk.choosing(tmp_path / "mill.fatoquest"):
        desk.menu("More", "Export the quest")
    with desk.choosing(tmp_path / "mill.pdf"):
        desk.menu("More", "Print")
    assert (tmp_path / "mill.pdf").read_bytes().startswith(b"%PDF")
    desk.menu(desk.space.bar.menu, "Campaign", "New campaign")
    desk.type("Empty\n")
    desk.press("Ctrl+3")
    with desk.choosing(tmp_path / "mill.fatoquest"):
        desk.click("Import a quest or scene")
    _stream, door, ambush, stairs, _cellar = scenes(desk)
    assert [each.to for each in door.exits] == [stairs.id, ambush.id]
    assert [each.name for each in prep.quests(desk.campaign)[0].prize] == ["monete", "Anello"]


def test_consequences_are_typed_where_they_stand_and_a_wrong_one_stays_to_be_mended(demo):
    outcomes = open_scene(demo, "rupe").checks.editor.outcomes
    demo.menu(outcomes.more, "Critical failure")
    demo.type("Precipita.\nA lungo.")
    demo.menu(outcomes._blocks[When.CRITICAL_FAILURE].findChildren(type(outcomes.more))[0], "Effect")
    demo.type("Zoppo (Des -2, forse)\n")
    assert "is no effect" in demo.notice
    demo.fill(outcomes.field(When.CRITICAL_FAILURE, "effect"), "Zoppo (Des -2, 2 turni)\n")
    outcome = demo.campaign.get(Prepared, "climb").outcome(When.CRITICAL_FAILURE)
    assert (outcome.text, outcome.effect.modifiers.destrezza, outcome.effect.turni) == (
        "Precipita.\nA lungo.",
        -2,
        2,
    )


def test_prepared_odds_follow_the_sheets_and_the_partys_state(demo):
    editor = open_scene(demo, "rupe").checks.editor
    assert "Ilvara 40%" in editor.members.text()
    demo.menu(demo.page.summary.state, "The party as it is now")
    assert "Ilvara 50%" in editor.members.text()  # the Tonico
    demo.fill(editor.wanted, "70\n")
    assert (editor.slider.value(), editor.chance.text()) == (1, "65%")


def test_dice_that_come_one_by_one_count_towards_the_verdict(demo):
    demo.press("Ctrl+P")
    open_scene(demo, "rupe")
    demo.press("F5 J")
    for name, die in (("Maelis", 10), ("Dorrek", 1), ("Teodrin", 1)):
        demo.select(name)
        demo.type(f"i{die}\n")
    assert demo.page.scene.steps.lines[0].detail == "Maelis ✗ · Dorrek ✓ · Teodrin ✓ · Ilvara …"
    demo.press("J")
    demo.type("i1\n")
    assert demo.panel.result.text.text().startswith("The group makes it, 3 of 4 pass")


def test_a_secret_test_is_secret_for_itself_alone(demo):
    demo.space.desk.run(
        lambda draft: prep.edit(draft, draft.get(Prepared, "climb"), secret=True, takers=Takers.BEST)
    )
    demo.press("Ctrl+P")
    open_scene(demo, "rupe")
    demo.press("F5 J")
    demo.type("i1\n")
    assert (demo.untold, demo.panel.secret.isChecked()) == ([], False)
    demo.pick(demo.page.scene.steps, "  Its text")
    assert demo.esito.editor.toPlainText() == "The last hold bears the weight."


def drop(id, widget):
    data, where = mime_of(id), (Qt.DropAction.MoveAction, LEFT, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(widget, QDragEnterEvent(QPoint(5, 5), where[0], data, *where[1:]))
    QApplication.sendEvent(widget, QDropEvent(QPointF(5, 5), where[0], data, *where[1:]))
    settle()


def test_scenes_and_tests_are_dragged(demo):
    scene, nodes = open_scene(demo, "rupe"), dict(demo.page.map.nodes)
    drop("swim", nodes["rupe"])
    assert demo.campaign.get(Scene, "rupe").checks == ("climb", "swim")
    drop("swim", scene.checks.editor)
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
    desk.press("Ctrl+M " + "Right " * 39)
    assert desk.page.scene.name.text() == "S39" and not nodes["39"].visibleRegion().isEmpty()


def test_a_half_typed_test_stays_with_its_scene_and_an_exit_is_typed_by_name(demo):
    scene = open_scene(demo, "rupe")
    demo.press("Ctrl+T")
    demo.type("Saltare, For")
    demo.press("Ctrl+PgDown")
    assert scene.checks.adding.text() == ""
    demo.press("Ctrl+PgUp")
    assert (scene.checks.adding.text(), scene.checks.adding.isVisible()) == ("Saltare, For", True)
    scene.exits.lines["top"].to.setFocus()
    demo.type("the r")
    assert (demo.campaign.get(Scene, "rupe").exits[0].to, QApplication.activePopupWidget()) == (
        "strada",
        None,
    )


@pytest.mark.parametrize(("keys", "giocate"), [("F5 Down Return", 2), ("F5 Down Down Return", 1)])
def test_a_scene_of_another_quest_is_played_apart_or_within_the_giocata(demo, keys, giocate):
    demo.press("Ctrl+3 Ctrl+Shift+N Ctrl+N")
    demo.type("La cripta\t")
    demo.press(keys)
    assert playing.scene_at_table(demo.campaign).name == "La cripta"
    assert len(demo.campaign.giocate(*Status)) == giocate
