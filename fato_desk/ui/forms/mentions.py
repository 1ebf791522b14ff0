"""The names in a text that is being edited: they stand out, and lead to their pages."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QMouseEvent, QSyntaxHighlighter
from PySide6.QtWidgets import QPlainTextEdit

from fato_desk.campaign.model import links
from fato_desk.ui.desk import Desk
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import literal
from fato_desk.ui.widgets.selected_text import pop_text_menu
from fato_desk.wording.language import _

_LONGEST_PARAGRAPH = 5000  # a longer one would be searched again at every key


class NamesLit(QSyntaxHighlighter):
    """Ctrl+click follows a name, and so does the menu of a right click on it."""

    def __init__(self, editor: QPlainTextEdit, desk: Desk, source: Callable[[], str | None]) -> None:
        """`source` gives the id of the Note that is shown, in which a former name may still link."""
        super().__init__(editor.document())
        self._editor, self._desk, self._source = editor, desk, source
        self._lit_for: object = None
        editor.viewport().installEventFilter(self)
        editor.installEventFilter(self)
        desk.changed.connect(self._follow_names)

    def _follow_names(self) -> None:
        if self._editor.isVisible() and self._lit_for is not self._desk.campaign.from_names:
            self._lit_for = self._desk.campaign.from_names
            self.rehighlight()

    def _found(self, text: str) -> list[tuple[range, str]]:
        """Qt counts an emoji as two."""
        campaign, is_short = self._desk.campaign, 0 < len(text) <= _LONGEST_PARAGRAPH
        found = links.find(campaign, text, source=self._source()) if is_short else []

        def place(index: int) -> int:
            return len(text[:index].encode("utf-16-le", "replace")) // 2

        return [(range(place(each.start), place(each.end)), each.id) for each in found]

    def highlightBlock(self, text: str) -> None:
        for span, _id in self._found(text):
            self.setFormat(span.start, len(span), QColor(theme.now.accent))

    def _named_at(self, point: QPoint) -> str | None:
        cursor = self._editor.cursorForPosition(point)
        return next(
            (id for span, id in self._found(cursor.block().text()) if cursor.positionInBlock() in span), None
        )

    def _offer(self, id: str, at: QPoint) -> None:
        menu, subject = self._editor.createStandardContextMenu(), self._desk.campaign.subject(id)
        go = menu.addAction(literal(_("Go to {name}", name=subject.name if subject else "")))
        go.triggered.connect(lambda: self._desk.show(id))
        menu.insertAction(menu.insertSeparator(menu.actions()[0]), go)
        pop_text_menu(self._editor, menu, at)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._follow_names()
        elif isinstance(event, QContextMenuEvent) and (id := self._named_at(event.pos())):
            self._offer(id, event.globalPos())
            return True
        elif isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonRelease:
            is_held = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if is_held and (id := self._named_at(event.position().toPoint())):
                self._desk.show(id)
        return False
