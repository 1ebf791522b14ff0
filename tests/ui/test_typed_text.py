"""Typed text is never lost or changed, and inputs do what they say."""

import os
import signal
import subprocess
import sys
from contextlib import closing
from threading import Event

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QTextDocument
from PySide6.QtWidgets import QApplication
from shiboken6 import delete

from fato_desk import demo as demo_campaign
from fato_desk.campaign.model.quest_records import Quest
from fato_desk.campaign.table import seating
from fato_desk.exchange.document import Paragraph, as_html
from fato_desk.rules.names import LONGEST_NOTES
from fato_desk.stopping import raise_if_stopped
from fato_desk.ui import background
from fato_desk.ui.destinations import ToPrep
from fato_desk.ui.pages.characters.ledger import LedgerTab
from fato_desk.ui.shell.held_keys import HeldKeys
from fato_desk.ui.widgets.overlays import Popover
from tests.game import Game
from tests.ui.fato import settle

ODD_NOTES = "1d6*2 o 1d8*2\nriga\n1. uno\n4. quattro\n6. sei\n# <b>x</b>  10\u00a0m"


@pytest.fixture
def played(fato, tmp_path):
    """The demo, as a campaign that is kept."""
    demo_campaign.build(path := tmp_path / "played.fato")
    fato.launch(path)
    return fato


def open_scene(fato, id):
    fato.space.go_to(ToPrep(id))
    settle()
    return fato.page.scene


def bandits(fato):
    line = open_scene(fato, "agguato").fight.lines["brigante", True]
    fato.click(line.summary)
    return line.form.fields["copies"]


SHORTCUTS = {"play": "F5", "new scene": "Ctrl+N", "table": "Ctrl+1", "duplicate": "Ctrl+D", "quit": "Ctrl+Q"}


@pytest.mark.parametrize("command", SHORTCUTS)
def test_a_field_still_being_typed_in_counts_whatever_comes_next(played, command):
    played.pause_giocata()
    played.fill(bandits(played), "7")
    played.press(SHORTCUTS[command])
    if command == "play":
        played.confirm()
        assert sum(name.startswith("Brigante") for name in played.order) == 7
    played.restart()
    assert bandits(played).text() == "7"


def test_on_a_full_disk_notes_wait_for_room_while_another_sheet_is_shown(played):
    played.open_sheet()
    notes, database = played.page.sheet.form.fields["notes"], played.window.opened.file._connection
    database.execute("PRAGMA max_page_count = 1")
    played.fill(notes, "")
    played.paste(text := "x" * 50_000)
    played.pick(played.page.list, "Dorrek")
    assert "is full" in played.space.banner.text.text()
    played.pick(played.page.list, "Ilvara")
    assert notes.read() == text
    played.pick(played.page.list, "Dorrek")
    database.execute("PRAGMA max_page_count = 1000000")
    played.open_page("table")
    assert (played.campaign.note("ilvara") == text, played.space.banner.isVisible()) == (True, False)


def test_text_that_is_refused_is_still_there_after_a_restart_until_esc_gives_it_up(played):
    played.open_sheet()
    played.fill(played.page.sheet.form.fields["damage"], "1d6 + fuoco")
    played.pick(played.page.list, "Dorrek")
    played.restart()
    played.pick(played.page.list, "Ilvara")
    damage = played.page.sheet.form.fields["damage"]
    assert (damage.text(), damage.property("invalid")) == ("1d6 + fuoco", True)
    damage.setFocus()
    played.press("Esc")
    assert (damage.text(), damage.property("invalid")) == ("", False)


def test_a_form_that_is_closed_unfinished_has_its_text_when_it_opens_again(played):
    played.start_effect("Morso del lupo")
    played.escape()
    played.restart()
    played.start_effect()
    played.confirm()
    assert "Morso del lupo" in played.status("Ilvara")
    played.start_effect()
    assert played.form.name.text() == ""


def test_undo_in_a_field_never_brings_another_scenes_text(played):
    played.open_page("prep")
    played.new_scene()
    played.new_scene()
    first, second = played.campaign.get(Quest, "passo").scenes[1:3]
    notes = open_scene(played, first).form.fields["notes"]
    played.fill(notes, "segreto")
    played.press("Ctrl+A Backspace")  # empties the field
    open_scene(played, second)
    played.fill(notes, "")
    played.undo()
    played.open_page("table")
    assert played.campaign.note(f"{second}:notes") == ""


def test_notes_are_stored_shown_and_printed_as_typed(played):
    played.fill(open_scene(played, "rupe").form.fields["notes"], "")
    played.paste(ODD_NOTES)
    played.play_scene(giocata="new")
    assert played.campaign.note("rupe:notes") == ODD_NOTES
    assert played.page.scene.shown.notes.document().toRawText().replace("\u2029", "\n") == ODD_NOTES
    (printed := QTextDocument()).setHtml(as_html(Paragraph(ODD_NOTES)))
    assert printed.toRawText().replace("\u2028", "\n") == ODD_NOTES


def test_notes_past_the_limit_are_refused_and_the_rest_stays(played):
    notes = open_scene(played, "rupe").form.fields["notes"]
    played.fill(notes, "prima")
    played.paste("x" * LONGEST_NOTES)
    assert notes.read() == "prima"


CHILD = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from fato_desk import cli
from fato_desk.rules.character import Role
from fato_desk.ui.destinations import ToCharacters
from fato_desk.ui.shell.window import Window

def type_a_sheet(window):
    window.workspace.show_page("characters")
    window.workspace.page.reveal(ToCharacters(new=Role.PG))
    QTest.keyClicks(window.workspace.page.sheet.name, "Orsola")
    print("typed", flush=True)

show = Window.show
Window.show = lambda window: (show(window), QTimer.singleShot(0, lambda: type_a_sheet(window)))
sys.exit(cli.main(sys.argv[1:]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
def test_sigterm_is_a_quit_like_any_other(game, tmp_path):
    game.file.close()
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"), str(tmp_path))
    command = [sys.executable, "-c", CHILD, str(game.file.path)]
    with subprocess.Popen(command, env=os.environ | homes, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout.readline() == "typed\n"
        child.send_signal(signal.SIGTERM)
    with closing((reopened := Game(game.file.path)).file):
        assert (child.returncode, bool(reopened.named("Orsola"))) == (0, True)


def test_of_all_the_commands_only_movement_repeats(demo):
    for name in demo.space.page_commands:
        demo.space.built(name)
    keyed = [each for each in demo.window.findChildren(QAction) if not each.shortcut().isEmpty()]
    assert {each.shortcut().toString() for each in keyed if each.autoRepeat()} == {
        "Left",
        "Right",
        "Alt+Up",
        "Alt+Down",
        "Ctrl+PgUp",
        "Ctrl+PgDown",
    }


def test_the_key_that_opened_a_field_types_nothing_while_it_is_held(demo):
    demo.press("D")  # opens the prompt for damage
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_D, Qt.KeyboardModifier.NoModifier, "d", True)
    QApplication.sendEvent(demo.prompt.amount, held)
    assert demo.amount_typed == ""


@pytest.mark.parametrize(
    ("gauge", "typed", "after"),
    [
        ("vitalita", "+3", "15 / 16"),
        ("vitalita", "+9", "16 / 16"),
        ("vitalita", "3", "3 / 16"),
        ("pm", "-2", "15 / 21"),
    ],
)
def test_a_sign_typed_over_a_gauge_is_a_change(demo, gauge, typed, after):
    {"vitalita": demo.type_over_vitalita, "pm": demo.type_over_pm}[gauge](typed)
    assert {"vitalita": demo.vitalita, "pm": demo.pm}[gauge]("Ilvara") == after


def test_a_count_typed_as_dice_is_rolled(demo):
    demo.will_roll(3)
    demo.add_foes("1d6 Lupi")
    assert demo.order[8:] == ["Lupo 1", "Lupo 2", "Lupo 3"]


def open_forms(fato):
    return [each for each in fato.window.findChildren(Popover) if not each.isHidden()]


def test_deleting_the_selected_character_who_owes_a_roll_leaves_the_table_working(demo):
    demo.select("Teodrin")
    demo.open_sheet()
    demo.menu("Sheet", "Delete")
    demo.open_page("table")
    assert "Teodrin" not in demo.order


def test_a_form_closes_with_its_subject(demo):
    demo.ask_who_joins()
    demo.pause_giocata()
    assert open_forms(demo) == []
    demo.open_page("characters")
    demo.menu("Sheet", "Add an ability")
    demo.click("Training…")
    demo.menu("Sheet", "Delete")
    assert open_forms(demo) == []


@pytest.mark.parametrize("end", [lambda job, _owner: job.stop(), lambda _job, owner: delete(owner)])
def test_a_job_stops_when_it_is_told_to_and_when_its_owner_goes(qapp, end):
    owner, begun, delivered = QObject(), Event(), []

    def for_ever():
        while True:
            begun.set()
            raise_if_stopped()

    (job := background.Job(owner)).start(for_ever, delivered.append)
    begun.wait()
    end(job, owner)
    background.finish()
    settle()
    assert delivered == []


def test_a_form_put_aside_comes_back_with_its_figures_and_ticks(demo):
    demo.select("Dorrek")
    demo.start_effect("Maledizione", bonus=-2, secret=True)
    demo.escape()
    demo.start_effect()
    demo.confirm()
    demo.start_effect()
    effect = demo.sheet("Dorrek").character.state.effects[-1]
    assert (effect.name, effect.bonus, effect.secret) == ("Maledizione", -2, True)
    assert (demo.form.form.read("bonus"), demo.form.form.read("secret")) == (0, False)


def test_a_half_typed_pe_line_stays_with_its_character(demo):
    def ledger_of(name):
        demo.open_page("table")
        demo.select(name)
        demo.open_sheet()
        demo.click(demo.page.tabs.buttons[demo.page.ledger])
        return demo.page.findChild(LedgerTab)

    ledger = ledger_of("Dorrek")
    demo.fill(ledger.amount, "5")
    demo.fill(ledger.reason, "per Dorrek")
    assert (ledger_of("Ilvara").amount.text(), ledger.reason.text()) == ("", "")
    assert (ledger_of("Dorrek").amount.read(), ledger.reason.text()) == (5, "per Dorrek")


def test_an_amount_does_not_pass_to_another_when_its_character_goes(demo):
    demo.select("Ilvara")
    demo.start_damage(7)
    demo.space.desk.run(lambda draft: seating.leave(draft, [demo.sheet("Ilvara").id]))
    assert not demo.is_asking_amount


def test_a_release_and_a_press_at_one_instant_are_a_held_key(demo):
    def is_taken(kind, time):
        event = QKeyEvent(kind, Qt.Key.Key_T, Qt.KeyboardModifier.NoModifier, 28, 0, 0, "t")
        event.setTimestamp(time)
        return demo.window.windowHandle().findChild(HeldKeys).eventFilter(demo.window, event)

    is_taken(QEvent.Type.KeyRelease, 100)
    assert [is_taken(QEvent.Type.ShortcutOverride, time) for time in (100, 160)] == [True, False]


def test_a_half_written_note_is_back_in_the_other_language_too(played):
    played.start_note("La chiave è")
    played.restart(language="it")
    played.start_note()
    assert played.page.note.text.text() == "La chiave è"
