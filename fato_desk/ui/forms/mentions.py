"""Characters' names in a text: they stand out, and Ctrl+click leads to their sheets."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QMouseEvent, QSyntaxHighlighter
from PySide6.QtWidgets import QPlainTextEdit

from fato_desk.campaign.model import mentions
from fato_desk.ui.desk import Desk
from fato_desk.ui.destinations import ToCharacters
from fato_desk.ui.look import theme

_LONGEST_PARAGRAPH = 5000  # a longer one would be searched again at every key


class NamesLit(QSyntaxHighlighter):
    def __init__(self, editor: QPlainTextEdit, desk: Desk) -> None:
        super().__init__(editor.document())
        self._editor, self._desk = editor, desk
        editor.viewport().installEventFilter(self)

    def _found(self, text: str) -> list[tuple[range, str]]:
        """Qt counts an emoji as two."""
        found = mentions.in_text(self._desk.campaign, text) if 0 < len(text) <= _LONGEST_PARAGRAPH else []

        def place(index: int) -> int:
            return len(text[:index].encode("utf-16-le", "replace")) // 2

        return [(range(place(each.start), place(each.end)), each.character) for each in found]

    def highlightBlock(self, text: str) -> None:
        for span, _character in self._found(text):
            self.setFormat(span.start, len(span), QColor(theme.now.accent))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_click = event.type() == QEvent.Type.MouseButtonRelease
        if (
            is_click
            and isinstance(event, QMouseEvent)
            and event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            cursor = self._editor.cursorForPosition(event.position().toPoint())
            for span, character in self._found(cursor.block().text()):
                if cursor.positionInBlock() in span:
                    self._desk.go_to(ToCharacters(character))
        return False
