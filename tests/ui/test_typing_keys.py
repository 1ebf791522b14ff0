"""Keys enter by the system's window here, as real ones do, and in the form that Qt gives them on Windows."""

import sys

import pytest
from PySide6 import __version_info__
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fato_desk.ui.widgets.buttons import command
from tests.ui.fato import settle

HELD, KEY = Qt.KeyboardModifier, Qt.Key
ALT_AND_KEYPAD = HELD.AltModifier | HELD.KeypadModifier
WITHOUT_NUM_LOCK = {"0": KEY.Key_Insert, "2": KEY.Key_Down}
pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="A Mac has neither Alt codes nor AltGr")
types_accents = pytest.mark.skipif(
    __version_info__ < (6, 10), reason="this QTest sends only a text's first byte"
)


def strike(fato, key, held, text=""):
    QTest.sendKeyEvent(QTest.KeyAction.Click, fato.window.windowHandle(), key, text, held)
    settle()


def type_alt_code(fato, digits, character, num_lock=True):
    for digit in digits:
        strike(fato, KEY(ord(digit)) if num_lock else WITHOUT_NUM_LOCK[digit], ALT_AND_KEYPAD)
    strike(fato, KEY(0), HELD.NoModifier, character)


@pytest.fixture
def fired(demo):
    """The Diario shows, with a command on each key that typing could be taken for."""
    demo.space.show_page("journal")
    fired = []
    for keys in (*(f"Alt+{n}" for n in range(10)), "Alt+Down", "È", "<", "Ctrl+Alt+E"):
        command(demo.page, keys, keys, lambda keys=keys: fired.append(keys))
    return fired


@pytest.mark.parametrize("in_a_field", [True, False])
@types_accents
def test_an_alt_code_types_its_character_and_fires_nothing(demo, fired, in_a_field):
    (demo.page.note.text if in_a_field else demo.page.view.list).setFocus()
    type_alt_code(demo, "0200", "È")
    type_alt_code(demo, "174", "«")
    type_alt_code(demo, "0200", "È", num_lock=False)
    assert (fired, demo.page.note.text.text()) == ([], "È«È" * in_a_field)


@pytest.mark.parametrize("in_a_field", [True, False])
@types_accents
def test_a_sign_typed_with_altgr_fires_nothing(demo, fired, in_a_field):
    (demo.page.note.text if in_a_field else demo.page.view.list).setFocus()
    strike(demo, KEY.Key_E, HELD.ControlModifier | HELD.AltModifier, "€")
    strike(demo, KEY.Key_Less, HELD.GroupSwitchModifier, "<")
    assert (fired, demo.page.note.text.text()) == ([], "€<" * in_a_field)


def test_the_same_keys_are_still_commands_from_the_main_keyboard(demo, fired):
    demo.page.view.list.setFocus()
    strike(demo, KEY.Key_2, HELD.AltModifier)
    strike(demo, KEY.Key_Down, HELD.AltModifier)
    strike(demo, KEY.Key_Less, HELD.NoModifier, "<")
    assert fired == ["Alt+2", "Alt+Down", "<"]


@types_accents
def test_an_alt_code_in_the_esito_leaves_the_quest_where_it_is(fato):
    fato.launch(demo=True)
    fato.open_page("prep")
    fato.play_scene(giocata="new")
    fato.write_esito()
    last_step, written = fato.space.desk.to_undo, fato.esito_text
    type_alt_code(fato, "174", "«")
    assert (fato.space.desk.to_undo, fato.esito_text) == (last_step, written + "«")


def test_the_character_that_comes_as_alt_is_released_is_not_taken_for_a_held_key(demo):
    """Windows gives it the scan code of Alt, and the same time."""
    demo.write_esito()
    for kind, key, text in ((QEvent.Type.KeyRelease, KEY.Key_Alt, ""), (QEvent.Type.KeyPress, 0, "È")):
        event = QKeyEvent(kind, key, HELD.NoModifier, 56, 0, 0, text)
        event.setTimestamp(100)
        QApplication.sendEvent(demo.window.windowHandle(), event)
    assert demo.esito_text.endswith("È")
