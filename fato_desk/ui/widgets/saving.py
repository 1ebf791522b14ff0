"""Writing something to a file that the Fato chooses, and PDFs."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPdfWriter, QTextDocument
from PySide6.QtWidgets import QWidget

from fato_desk import APP_NAME
from fato_desk.exchange.document import Block, as_html
from fato_desk.exchange.files import write_bytes
from fato_desk.ui.desk import Desk
from fato_desk.ui.widgets.files import ask_to_save
from fato_desk.wording.language import _


def save_as(desk: Desk, parent: QWidget, name: str, suffix: str, contents: Callable[[], bytes]) -> None:

    if path := ask_to_save(parent, _("Save as {kind}", kind=suffix), name, suffix):

        def write() -> None:
            write_bytes(path, contents())
            desk.said.emit(_("Saved as {file}.", file=path))

        desk.attempt(write)


def as_pdf(title: str, blocks: Iterable[Block]) -> bytes:
    document = QTextDocument()
    font = QFont("Inter", 10)
    font.setFeature(QFont.Tag("calt"), 0)  # its raised + − : would be lost from text copied out of the PDF
    document.setDefaultFont(font)
    document.setHtml("".join(as_html(block) for block in blocks))
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator(APP_NAME)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(), QPageLayout.Unit.Millimeter)  # printing adds 2 cm of its own
    document.print_(writer)
    return bytes(buffer.data().data())
