"""A page of text with links in it. Everything is inserted as text, so nothing that was pasted is markup."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QMouseEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextOption,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from fato_desk.ui.look import theme
from fato_desk.ui.typed_text import finish_typing
from fato_desk.ui.widgets.buttons import Run
from fato_desk.ui.widgets.layout import plain_tip
from fato_desk.ui.widgets.selected_text import pop_text_menu

_SENTENCE = re.compile(r"\S.*?(?:[.!?…]+[»>\]\"”]*(?= |$)|$)")


class Link(NamedTuple):
    text: str
    run: Run
    start: int


class _Sentence(NamedTuple):
    start: int
    end: int
    run: Run


def sentences_of(text: str) -> list[re.Match[str]]:
    return list(_SENTENCE.finditer(text))


@cache
def _look(ink: str, size: int, bold: bool, fill: str) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setFont(theme.font(size, bold=bold))
    look.setForeground(QColor(ink))
    if fill:
        look.setBackground(QColor(fill))
    return look


class LinkedText(QTextBrowser):
    """Tab goes from link to link. A sentence is no link, but it lights up and takes a click."""

    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.setMinimumHeight(2 * self.fontMetrics().height())
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setUndoRedoEnabled(False)
        self.document().setDocumentMargin(3)
        self.links: list[Link] = []
        self.sentence_tip = ""
        self._sentences: list[_Sentence] = []
        self._cursor = QTextCursor(self.document())
        self._is_double_click = False
        self.anchorClicked.connect(self._follow_link)

    @contextmanager
    def rewriting(self) -> Iterator[None]:
        place = self.verticalScrollBar().value()
        self.setExtraSelections([])
        self.document().clear()
        self.links, self._sentences, self._cursor = [], [], QTextCursor(self.document())
        self._cursor.beginEditBlock()
        yield
        self._cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.verticalScrollBar().setValue(place)

    def paragraph(self, above: int = 1, indent: int = 0, *, hanging: bool = False) -> None:
        """One that is `hanging` starts in the margin, and a tab leads from there to the indent."""
        look = QTextBlockFormat()
        if hanging:
            look.setTextIndent(-indent)
            look.setTabPositions([QTextOption.Tab(indent, QTextOption.TabType.LeftTab)])
        look.setTopMargin(above if self._cursor.position() else 0)
        look.setLeftMargin(indent)
        if self._cursor.position():
            self._cursor.insertBlock(look)
        else:
            self._cursor.setBlockFormat(look)

    def write(
        self,
        text: str,
        ink: str = "",
        *,
        size: int = theme.BODY,
        bold: bool = False,
        fill: str = "",
        run: Run | None = None,
        tip: str = "",
    ) -> None:
        look = _look(ink or theme.now.text, size, bold, fill)
        if run:
            look = QTextCharFormat(look)
            look.setAnchor(True)
            look.setAnchorHref(str(len(self.links)))
            look.setToolTip(plain_tip(tip))
            self.links.append(Link(text.replace("\u00a0", " ").strip(), run, self._cursor.position()))
        self._cursor.insertText(text, look)

    def button(self, text: str, run: Run, *, is_proposed: bool = False, tip: str = "") -> None:
        colours = theme.now
        ink, fill = (colours.accent, colours.waiting_fill) if is_proposed else (colours.text, colours.hover)
        padded = f"\u00a0\u00a0{text}\u00a0\u00a0"
        self.write(padded, ink, size=theme.BODY - 1, bold=is_proposed, fill=fill, run=run, tip=tip)
        self.write(" ")

    @contextmanager
    def sentence(self, run: Run) -> Iterator[None]:
        start = self._cursor.position()
        yield
        self._sentences.append(_Sentence(start, self._cursor.position(), run))

    @property
    def position(self) -> int:
        """This is where the next text will be written."""
        return self._cursor.position()

    def scroll_to(self, position: int) -> None:
        """Bring the paragraph that follows that position to the top."""
        area = self.document().documentLayout().blockBoundingRect(self.document().findBlock(position + 1))
        self.verticalScrollBar().setValue(int(area.top()) if position else 0)

    def point_of(self, position: int) -> QPoint:
        """Return a point on the character at that position, once it is in view."""
        cursor = QTextCursor(self.document())
        cursor.setPosition(position)
        self.setTextCursor(cursor)
        self.ensureCursorVisible()
        return self.cursorRect(cursor).center() + QPoint(2, 0)

    def _follow_link(self, address: QUrl) -> None:
        if not self._is_double_click:  # the first click may have put another link under the pointer
            link = self.links[int(address.toString())]
            finish_typing()
            link.run()

    def _sentence_at(self, point: QPoint) -> _Sentence | None:
        cursor = self.cursorForPosition(point)
        is_on_text = self.cursorRect(cursor).adjusted(-theme.PAD, 0, theme.PAD, 0).contains(point)
        found = (each for each in self._sentences if each.start <= cursor.position() < each.end)
        return next(found, None) if is_on_text and not self.anchorAt(point) else None

    def _light(self, sentence: _Sentence | None) -> None:
        lit = []
        if sentence:
            cursor, look = QTextCursor(self.document()), QTextCharFormat()
            cursor.setPosition(sentence.start)
            cursor.setPosition(sentence.end, QTextCursor.MoveMode.KeepAnchor)
            look.setBackground(QColor(theme.now.secret_fill))
            lit.append(selection := QTextEdit.ExtraSelection())
            selection.cursor, selection.format = cursor, look
        self.setExtraSelections(lit)
        self.setToolTip(self.sentence_tip if sentence else "")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._light(None if event.buttons() else self._sentence_at(event.position().toPoint()))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_text_menu(self, self.createStandardContextMenu(), event.globalPos())

    def leaveEvent(self, event: QEvent) -> None:
        self._light(None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._is_double_click = True

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        sentence = self._sentence_at(event.position().toPoint())
        is_a_click = event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection()
        super().mouseReleaseEvent(event)
        if sentence and is_a_click and not self._is_double_click:
            sentence.run()
        self._is_double_click = False
