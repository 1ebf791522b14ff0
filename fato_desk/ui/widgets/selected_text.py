"""The words that are selected in any kind of text, and the menu that a right click opens on them."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QTextEdit, QWidget

from fato_desk.ui.widgets.buttons import pop_inside

NAMING_COMMAND = "make_a_name"  # the object name of the command that turns them into a PNG, place or faction


def selected_in(widget: QWidget | None) -> str:
    if isinstance(widget, QPlainTextEdit | QTextEdit):
        return widget.textCursor().selectedText()
    return widget.selectedText() if isinstance(widget, QLineEdit) else ""


def pop_text_menu(widget: QWidget, menu: QMenu, at: QPoint) -> None:
    naming = widget.window().findChild(QAction, NAMING_COMMAND)
    if naming and selected_in(widget).strip():
        menu.insertAction(menu.insertSeparator(menu.actions()[0]), naming)
    pop_inside(menu, widget.window(), at)
