import logging
import sys

from PySide6.QtWidgets import QAbstractButton, QLabel

from fato_desk import paths
from fato_desk.ui.shell import crash, crash_dialog
from tests.ui.fato import settle


def open_sheet(fato, game):
    game.file.close()
    fato.launch(game.file.path)
    fato.open_sheet()
    return fato.page.sheet.form.fields


def test_typed_notes_are_stored_on_a_pause_on_leaving_and_on_quitting(fato, game, qtbot):
    notes = open_sheet(fato, game)["notes"]
    fato.fill(notes, "uno")
    qtbot.waitUntil(lambda: fato.campaign.note("dorrek") == "uno")
    fato.type(" due")
    fato.open_page("table")
    assert fato.campaign.note("dorrek") == "uno due"
    fato.open_page("characters")
    fato.fill(notes, "tre")
    fato.restart()
    assert (fato.space.page_name, fato.campaign.note("dorrek")) == ("characters", "tre")


def test_a_half_typed_new_character_is_kept_on_leaving(fato, game):
    open_sheet(fato, game)
    fato.new_pg()
    fato.type_sheet("Orsola", forza=7)
    fato.open_page("table")
    assert fato.sheet("Orsola").scores.forza == 7


def test_figures_follow_the_typing_and_a_bad_score_stays_in_its_field(fato, game):
    fields = open_sheet(fato, game)
    fato.fill(fields["resistenza"], "11")
    sheet = fato.page.sheet
    assert sheet.figures["mobilita"].figure.text() == "26"
    assert sheet.scores["resistenza"].band.text() == "near superhuman"
    fato.type("1")
    fato.leave_field()
    assert fato.notice == "Resistenza runs from 1 to 20: 111 is outside that."
    assert (fields["resistenza"].text(), fato.sheet("Dorrek").scores.resistenza) == ("111", 8)


def test_duplicate_archive_delete_and_search(fato, game):
    open_sheet(fato, game)
    fato.duplicate()
    fato.answer("Niccolò")
    fato.fill(fato.page.search, "niccolo")
    assert [line.name for line in fato.page.list.lines] == ["Niccolò"]
    fato.menu("Sheet", "Move to the archive")
    assert fato.page.list.lines == []
    fato.click("Archive")
    assert [line.name for line in fato.page.list.lines] == ["Niccolò"]
    fato.menu("Sheet", "Delete")
    fato.open_page("table")
    fato.undo()
    assert (fato.space.page_name, fato.notice) == ("characters", "Undone: Character deleted: Niccolò")
    assert fato.page.sheet.name.text() == "Niccolò"


def test_a_file_in_use_is_named_on_the_welcome_page(fato, game):
    fato.launch(game.file.path)
    assert "game.fato is in use" in fato.window.centralWidget().trouble.text()


def test_a_new_campaign_never_replaces_an_old_one(fato):
    fato.launch()
    fato.create_campaign("A/B: 1")
    fato.menu(fato.space.bar.menu, "Campaign", "New campaign")
    fato.create_campaign("A/B: 1")
    assert fato.window.centralWidget().trouble.text() == "A-B- 1.fato already exists. Choose another name."


def test_names_show_as_typed(fato, game):
    name = "<b>R&D</b>"
    fato.enter(open_sheet(fato, game)["name"], name)
    fato.open_page("table")
    showing = [each for each in fato.window.findChildren(QLabel) if name in each.text()]
    assert {each.textFormat().name for each in showing} == {"PlainText"}
    assert fato.roll_title.startswith(name)
    assert "&lt;b&gt;R&amp;D" in fato.space.bar.undo_button.toolTip()


def test_the_journal_page_filters(demo):
    demo.open_page("journal")
    demo.choose(demo.page.character, "Ilvara")
    demo.fill(demo.page.search, "vitalita")
    assert [line.text for line in demo.page.view.model.lines][1:] == [
        "Turno 2",
        "Ilvara takes 4 damage: Vitalità from 16 to 12",
    ]


def test_a_house_rule_changes_the_odds_and_has_a_way_back(demo):
    demo.open_page("catalogues")
    demo.click("House rules")
    demo.enter(demo.page.house.form.fields["success_face"], 6)
    demo.open_page("table")
    demo.switch_roll_to("Scontro")
    assert demo.headline == "68.8%"
    demo.open_page("catalogues")
    demo.click("House rules")
    demo.click("Back to 7")
    demo.open_page("table")
    assert demo.headline == "52.5%"


def test_the_language_changes_without_a_restart(demo):
    demo.switch_to_italian()
    assert "Danno" in [each.text() for each in demo.window.findChildren(QAbstractButton)]
    assert demo.turn[1] == "Ilvara"


def test_an_unexpected_error_is_logged_and_shown_with_details_to_copy(demo, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(logging.getLogger("fato_desk"), "handlers", [])
    crash.install()
    demo.space.desk.roller = lambda sides: 1 // 0
    demo.roll()
    (dialog,) = crash_dialog.showing
    demo.click(dialog.copy)
    assert "ZeroDivisionError" in demo.clipboard
    assert "ZeroDivisionError" in paths.log_file().read_text()
    dialog.close()
    settle()
    for handler in crash.log.handlers:
        handler.close()


def test_a_new_sheet_points_at_its_bad_score_and_waits_even_over_a_restart(fato, game):
    fields = open_sheet(fato, game)
    fato.new_pg()
    fato.type_sheet("Orsola", forza=25, destrezza=8)
    fato.confirm()
    assert (fields["forza"].hasFocus(), fato.page.sheet.scores["forza"].band.text()) == (True, "?")
    fato.restart()
    fields = fato.page.sheet.form.fields
    assert [fields[each].text() for each in ("name", "forza", "destrezza")] == ["Orsola", "25", "8"]
    assert "Orsola" not in [each.name for each in fato.campaign.roster()]
