"""All fields have one manner: `fill` shows a value silently, `read` gives it back or refuses.

`edited` follows every change by the user, and `finished` says that it is time to store it.
"""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QFontMetrics,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QTextDocument,
    QWheelEvent,
)
from PySide6.QtWidgets import QCompleter, QLineEdit, QPlainTextEdit, QToolTip, QWidget

from fato_desk.rules.dice import parse_whole
from fato_desk.rules.names import LONGEST_NOTES, require_length
from fato_desk.rules.refusal import Refusal, require_range
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import ENTER_KEYS, IconButton
from fato_desk.ui.widgets.layout import plain_tip, row, set_role
from fato_desk.ui.widgets.selected_text import pop_text_menu
from fato_desk.wording.figures import number, signed
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain
from fato_desk.wording.terms import field_name

STORED_AFTER_MS = 700


def _may_be_a_command(event: QKeyEvent) -> bool:
    """Say whether Qt is asking if the field wants this key, which is held with Ctrl, Alt or Shift."""
    return event.type() == QEvent.Type.ShortcutOverride and bool(event.modifiers())


def _belongs_to_the_campaign(event: QKeyEvent, *, can_undo: bool, can_redo: bool) -> bool:
    """Ctrl+Z in a field takes back typing while there is some, and the campaign's last step otherwise."""
    keys = QKeySequence.StandardKey
    redo = event.matches(keys.Redo) or event.keyCombination() == QKeySequence("Ctrl+Y")[0]  # type: ignore[index]
    # Once the typing is all undone, one press too many must not reach a roll.
    return (event.matches(keys.Undo) and not can_undo and not can_redo) or (redo and not can_redo)


def _wipes_the_line(event: QKeyEvent) -> bool:
    """On Linux Ctrl+U would wipe the line, but it is one of our commands."""
    return event.matches(QKeySequence.StandardKey.DeleteCompleteLine)


def _pastes_cells(event: QKeyEvent) -> bool:
    """Rows of cells cannot be meant for one line, so they go to the page."""
    pasting = event.matches(QKeySequence.StandardKey.Paste)
    text = QGuiApplication.clipboard().text().strip() if pasting else ""
    return "\n" in text and ("\t" in text or text.count(":") >= 6)  # or a sheet from the game's site


class _IgnoresHeldKey:
    _last_pressed: int | None = None

    def _was_held_before(self, event: QKeyEvent) -> bool:
        """Return whether the key that opened this field is still down."""
        if not event.isAutoRepeat():
            self._last_pressed = event.key()
        return event.key() != self._last_pressed


class TextField(QLineEdit, _IgnoresHeldKey):
    given_up = Signal()  # Esc, on text that was refused
    filled = Signal()
    edited = Signal()
    finished = Signal()

    def __init__(self, hint: str = "", name: str = "") -> None:
        super().__init__()
        self.setPlaceholderText(hint)
        self.setAccessibleName(name)
        self.setAcceptDrops(False)  # a dropped file is for the window
        self.setMaxLength(10 * LONGEST_NOTES)  # Qt would cut a long paste short, and say nothing
        self.textEdited.connect(self._typed)
        self.editingFinished.connect(self.finished)

    def _typed(self) -> None:
        self.mark_invalid(False)
        self.edited.emit()

    def typed_text(self) -> str:
        return self.text()

    def restore_typed(self, text: str) -> None:
        self.setText(text)
        self.setModified(True)

    def forget_history(self) -> None:
        self.setText(self.text())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._last_pressed = None
        super().focusOutEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_text_menu(self, self.createStandardContextMenu(), event.globalPos())

    def mark_invalid(self, invalid: bool) -> None:
        set_role(self, invalid, "invalid")

    def read(self) -> Any:
        return self.text()

    def fill(self, value: Any) -> None:
        self.mark_invalid(False)
        self.filled.emit()
        if value != self.text():
            self.setText(value)
            if not self.hasFocus():
                self.setCursorPosition(0)
        self.setModified(False)

    def take_focus(self) -> None:
        self.setFocus()
        self.selectAll()

    def fit_to(self, widest: str) -> None:
        """Be as wide as that text needs."""
        self.setFixedWidth(QFontMetrics(theme.font(bold=True)).horizontalAdvance(widest) + theme.PAD)

    def suggest(self, names: Sequence[str]) -> None:
        """Complete in place, since a list would swallow the Enter that accepts the form."""
        completer = QCompleter(list(names), self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.setCompleter(completer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._was_held_before(event) or (event.isAutoRepeat() and event.key() in ENTER_KEYS):
            return
        if event.key() == Qt.Key.Key_Escape and self.property("invalid"):
            self.given_up.emit()
        super().keyPressEvent(event)
        if event.key() in ENTER_KEYS:
            event.ignore()  # also after taking a completion, so that one Enter accepts the form

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and _may_be_a_command(event):
            if _pastes_cells(event) or _wipes_the_line(event):
                return False
            can_undo = self.isModified() and self.isUndoAvailable()
            if _belongs_to_the_campaign(event, can_undo=can_undo, can_redo=self.isRedoAvailable()):
                return False
        return super().event(event)


class NumberField(TextField):
    """Unlike a spin box it lets 25 be typed and then refuses it, rather than quietly keeping the 2."""

    def __init__(self, field: str, bounds: tuple[int, int], *, optional: bool = False) -> None:
        super().__init__(name=field_name(field))
        self.bounds = bounds
        self.stride = 1
        self.when_empty = 0  # where the arrows start from
        self._field = field
        self._last_filled: int | None = None
        self._optional = optional
        self.setProperty("role", "number")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.fit_to("+000" if bounds[1] < 1000 else "+00000")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.fill(None if optional else max(bounds[0], min(0, bounds[1])))

    def read(self) -> Any:
        if not self.text().strip() and (self._optional or self.bounds[0] <= 0 <= self.bounds[1]):
            return None if self._optional else 0
        value = parse_whole(self.text())
        require_range(self._field, value, self.bounds)
        return value

    def peek(self) -> int | None:
        try:
            value: int | None = self.read()
        except Refusal:
            return None
        return value

    def restore(self) -> None:
        self.fill(self._last_filled)

    def fill(self, value: Any) -> None:
        self._last_filled = value
        super().fill("" if value is None else signed(value) if self.bounds[0] < 0 else number(value))

    def step(self, by: int) -> None:
        start = self.peek()
        if start is None:
            start = int(self.placeholderText()) if self.placeholderText().isdigit() else self.when_empty
        self.fill(max(self.bounds[0], min(self.bounds[1], start + by * self.stride)))
        self.edited.emit()
        self.finished.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.step(1 if event.key() == Qt.Key.Key_Up else -1)
        else:
            if event.key() in ENTER_KEYS and self.peek() is not None:
                self.setModified(False)  # it has been put to use, so Ctrl+Z is for what it did
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus() and event.angleDelta().y():
            self.step(1 if event.angleDelta().y() > 0 else -1)
        else:
            event.ignore()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """What is typed after a click replaces the figure, or a 3 beside a 0 would make 30."""
        super().mouseReleaseEvent(event)
        if not self.hasSelectedText():
            self.selectAll()


def with_steppers(field: NumberField) -> QWidget:
    less = IconButton("minus", _("One less"), lambda: field.step(-1), boxed=True)
    more = IconButton("plus", _("One more"), lambda: field.step(1), boxed=True)
    for button in (less, more):
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    holder = QWidget()
    holder.setLayout(row(less, field, more, gap=2))
    holder.setFixedWidth(holder.sizeHint().width())
    return holder


class LongText(QPlainTextEdit, _IgnoresHeldKey):
    edited = Signal()
    finished = Signal()

    def __init__(self, hint: str = "", name: str = "") -> None:
        super().__init__()
        self.setPlaceholderText(hint)
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self._filling = self._is_changed = False
        self.takes_the_paste: Callable[[str, str], bool] | None = None  # given its text and its HTML
        self._pause = QTimer(self, singleShot=True, interval=STORED_AFTER_MS)
        self._pause.timeout.connect(self.finished)
        self.document().contentsChange.connect(self._note_change)
        self.textChanged.connect(self._typed)

    def _note_change(self) -> None:
        self._is_changed = True  # Qt's textChanged also follows a mere colouring

    def _typed(self) -> None:
        is_changed, self._is_changed = self._is_changed, False
        if is_changed and not self._filling:
            if not self._pause.isActive():  # also while the typing never pauses
                self._pause.start()
            self.edited.emit()

    def typed_text(self) -> str:
        # Qt's plain text would turn a no-break space into an ordinary one.
        return self.document().toRawText().replace("\u2029", "\n")

    def read(self) -> Any:
        return self.typed_text()

    def restore_typed(self, text: str) -> None:
        self._filling = True
        self.setPlainText(text)
        self._filling = False

    def fill(self, value: Any) -> None:
        if value != self.typed_text():
            self.restore_typed(value)

    def forget_history(self) -> None:
        self.document().clearUndoRedoStacks()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_text_menu(self, self.createStandardContextMenu(), event.globalPos())

    def insertFromMimeData(self, source: QMimeData) -> None:
        if self.takes_the_paste and self.takes_the_paste(source.text(), source.html()):
            return
        replaced = len(self.textCursor().selectedText())
        try:
            require_length(len(self.typed_text()) - replaced + len(source.text()))
        except Refusal as refusal:
            QToolTip.showText(
                self.mapToGlobal(self.cursorRect().bottomLeft()), plain_tip(explain(refusal)), self
            )
        else:
            super().insertFromMimeData(source)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._was_held_before(event):
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._last_pressed = None
        self.document().clearUndoRedoStacks(QTextDocument.Stacks.RedoStack)
        super().focusOutEvent(event)
        self.finished.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and _may_be_a_command(event):
            text = self.document()
            if _belongs_to_the_campaign(
                event, can_undo=text.isUndoAvailable(), can_redo=text.isRedoAvailable()
            ):
                return False
        return super().event(event)
