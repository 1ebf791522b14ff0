"""Typing a character is never a command, however the keyboard makes that character."""

import sys

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QWindow
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

_HELD = Qt.KeyboardModifier


def _is_part_of_an_alt_code(event: QKeyEvent) -> bool:
    """On Windows, È is Alt and 0200 on the keypad. The digits come with no text, and È comes after them.

    With Num Lock off they come as arrows. A Mac has no such codes, and counts all its arrows as keypad keys.
    """
    return _HELD.AltModifier | _HELD.KeypadModifier in event.modifiers() and sys.platform != "darwin"


def _types_a_character(event: QKeyEvent) -> bool:
    """A plain letter counts only in a field, since elsewhere it is one of our single keys."""
    held = event.modifiers()
    if not event.text() or not event.text().isprintable():
        return False
    is_altgr = _HELD.GroupSwitchModifier in held or _HELD.ControlModifier | _HELD.AltModifier in held
    is_composed = not event.key()
    focused = QGuiApplication.focusObject()
    is_in_a_field = isinstance(focused, QLineEdit | QPlainTextEdit) and not focused.isReadOnly()
    return is_altgr or is_composed or (is_in_a_field and _HELD.ControlModifier not in held)


class TypingKeys(QObject):
    """It sees each key before the commands do, and keeps typing away from them."""

    def __init__(self, window: QWindow) -> None:
        super().__init__(window)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        is_offered_to_commands = event.type() == QEvent.Type.ShortcutOverride
        if _is_part_of_an_alt_code(event) or (is_offered_to_commands and _types_a_character(event)):
            event.accept()
            return True
        return False
