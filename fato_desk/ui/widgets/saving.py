"""Writing something to a file that the Fato chooses, and PDFs."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtWidgets import QWidget

from fato_desk import APP_NAME
from fato_desk.exchange.document import Block, as_html
from fato_desk.exchange.files import write_bytes
from fato_desk.ui.desk import Desk
from fato_desk.ui.widgets.files import ask_to_save
from fato_desk.wording.language import _

_DOTS_PER_INCH = 96
_MARGIN, _ROOM_UNDER_A_HEADING = 72, 110  # in those dots


def save_as(desk: Desk, parent: QWidget, name: str, suffix: str, contents: Callable[[], bytes]) -> None:

    if path := ask_to_save(parent, _("Save as {kind}", kind=suffix), name, suffix):

        def write() -> None:
            write_bytes(path, contents())
            desk.said.emit(_("Saved as {file}.", file=path))

        desk.attempt(write)


def _keep_headings_with_their_text(document: QTextDocument) -> None:
    """Qt knows no such rule, so a heading with too little room under it is sent to the next page."""
    layout, page, block = document.documentLayout(), document.pageSize().height(), document.begin()
    while block.isValid():
        look, follows_a_heading = block.blockFormat(), block.previous().blockFormat().headingLevel()
        room_under = page - _MARGIN - layout.blockBoundingRect(block).bottom() % page
        picture = max(
            (
                each.format.toImageFormat().height()
                for each in block.next().textFormats()
                if each.format.isImageFormat()
            ),
            default=0,
        )
        if (
            look.headingLevel()
            and not follows_a_heading
            and room_under < max(_ROOM_UNDER_A_HEADING, picture + _MARGIN / 2)
        ):
            look.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
            QTextCursor(block).setBlockFormat(look)
            document.markContentsDirty(0, document.characterCount())  # or Qt moves only the tables below
        block = block.next()


def laid_out(blocks: Iterable[Block], writer: QPdfWriter) -> QTextDocument:
    document = QTextDocument()
    document.documentLayout().setPaintDevice(writer)
    font = QFont("Inter", 10)
    font.setFeature(QFont.Tag("calt"), 0)  # its raised + − : would be lost from text copied out of the PDF
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    document.setDefaultFont(font)
    document.setUseDesignMetrics(True)
    document.setHtml("".join(as_html(block) for block in blocks))
    document.setDocumentMargin(_MARGIN)
    document.setPageSize(QSizeF(writer.width(), writer.height()))
    _keep_headings_with_their_text(document)
    return document


def as_pdf(title: str, blocks: Iterable[Block]) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator(APP_NAME)
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(), QPageLayout.Unit.Millimeter)
    document, context = laid_out(blocks, writer), QAbstractTextDocumentLayout.PaintContext()
    context.palette = QPalette(QColor("white"))  # whatever the window's theme
    width, height = writer.width(), writer.height()
    with QPainter(writer) as painter:
        for page in range(document.pageCount()):
            if page:
                writer.newPage()
            painter.resetTransform()
            painter.setFont(document.defaultFont())
            foot = QRectF(0, height - _MARGIN, width, _MARGIN)
            painter.drawText(foot, Qt.AlignmentFlag.AlignCenter, f"{page + 1} / {document.pageCount()}")
            painter.translate(0, -page * height)
            context.clip = QRectF(0, page * height, width, height)
            document.documentLayout().draw(painter, context)
    return bytes(buffer.data().data())
