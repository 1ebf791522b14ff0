"""A pane for our own pages of Markdown. It is never given a user's text."""

from PySide6.QtGui import QColor, QFont, QTextCursor, QTextDocument, QTextLayout
from PySide6.QtWidgets import QTextBrowser

from fato_desk.ui.look import theme


def _restyle(cursor: QTextCursor, start: int, run: QTextLayout.FormatRange) -> None:
    cursor.setPosition(start)
    cursor.setPosition(start + run.length, QTextCursor.MoveMode.KeepAnchor)
    cursor.setCharFormat(run.format)


def _set_in_our_type(document: QTextDocument) -> None:
    """Markdown's bold is heavier than any weight that we ship, and its paragraphs have no room above."""
    block = document.begin()
    while block.isValid():
        cursor = QTextCursor(block)
        paragraph = block.blockFormat()
        paragraph.setTopMargin(theme.PAD if paragraph.headingLevel() else theme.GAP - 2)
        cursor.setBlockFormat(paragraph)
        for run in block.textFormats():
            if run.format.fontFixedPitch():
                run.format.setFont(theme.font(bold=True))
                run.format.setForeground(QColor(theme.now.accent))
                _restyle(cursor, block.position() + run.start, run)
            if run.format.fontWeight() > QFont.Weight.DemiBold:
                run.format.setFontWeight(QFont.Weight.DemiBold)
                _restyle(cursor, block.position() + run.start, run)
        block = block.next()


class MarkdownPane(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.document().setIndentWidth(18)

    def present(self, text: str) -> None:
        self.setMarkdown(text)
        _set_in_our_type(self.document())
