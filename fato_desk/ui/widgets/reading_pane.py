"""Notes in Markdown. They may come from another Fato, so they load nothing and open nothing."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage, QTextCharFormat, QTextCursor, QTextDocument, QTextFormat
from PySide6.QtWidgets import QTextBrowser

_FEATURES = QTextDocument.MarkdownFeature


class SealedDocument(QTextDocument):
    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        # Not a null image: Qt would then go and read the file itself.
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        blank.fill(0)
        return blank

    def show_markdown(self, text: str, largest_heading: int = 1) -> None:
        self.setIndentWidth(18)
        self.setMarkdown(text, _FEATURES.MarkdownDialectGitHub | _FEATURES.MarkdownNoHTML)
        block = self.begin()
        while block.isValid():
            spacing, cursor = block.blockFormat(), QTextCursor(block)
            level = spacing.headingLevel()
            spacing.setTopMargin(12 if level and block.blockNumber() else 4)
            spacing.setBottomMargin(0)
            cursor.setBlockFormat(spacing)
            if 0 < level < largest_heading:
                smaller = QTextCharFormat()
                smaller.setProperty(QTextFormat.Property.FontSizeAdjustment, 4 - largest_heading)
                cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
                cursor.mergeCharFormat(smaller)
            block = block.next()


class MarkdownView(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._text: str | None = None
        self.notes = SealedDocument(self)
        self.setDocument(self.notes)
        self.setOpenLinks(False)
        self.setAccessibleName(name)
        self.setMinimumHeight(24)

    def fill(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.notes.show_markdown(text, largest_heading=3)
