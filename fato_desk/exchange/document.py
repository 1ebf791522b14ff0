"""A document as plain blocks, which can be written as HTML, plain text or BBCode. Users' text stays text."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    text: str
    lead: str = ""  # in bold, before it


class Markdown(NamedTuple):
    text: str


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


Block = Heading | Paragraph | Markdown | Table


def _html_row(cells: Sequence[str], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag} align='left'>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def as_html(block: Block) -> str:
    if isinstance(block, Heading):
        return f"<h{block.level}>{escape(block.text)}</h{block.level}>"
    if isinstance(block, Table):
        rows = f"<thead>{_html_row(block.header, 'th')}</thead>" + "".join(
            _html_row(row, "td") for row in block.rows
        )
        style = "border-collapse: collapse; border-color: #999"
        return f"<table border='0.5' cellpadding='4' style='{style}'>{rows}</table>"
    lead = f"<b>{escape(block.lead)}:</b> " if isinstance(block, Paragraph) and block.lead else ""
    return f"<p>{lead}{escape(block.text).replace(chr(10), '<br>')}</p>"
