"""A document is plain blocks, written as HTML, plain text or BBCode. Users' text stays text."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import NamedTuple


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    text: str
    lead: str = ""  # in bold, before it
    is_secret: bool = False  # on paper it is boxed, and shaded
    is_read_aloud: bool = False


class Items(NamedTuple):
    lines: Sequence[str]


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    widths: Sequence[int] = ()  # percent of the page, where Qt's own choice would break words


class Picture(NamedTuple):
    png: bytes
    width: int  # as it is printed, in points of the page's layout
    height: int


Block = Heading | Paragraph | Items | Table | Picture


def _html_row(cells: Sequence[str], tag: str, widths: Sequence[int] = ()) -> str:
    sizes = [f" width='{each}%'" for each in widths] or [""] * len(cells)
    written = (
        f"<{tag} align='left'{size}>{escape(cell)}</{tag}>" for cell, size in zip(cells, sizes, strict=True)
    )
    return f"<tr>{''.join(written)}</tr>"


def as_html(block: Block) -> str:
    if isinstance(block, Heading):
        return f"<h{block.level}>{escape(block.text)}</h{block.level}>"
    if isinstance(block, Items):
        return "<ul>" + "".join(f"<li>{escape(line)}</li>" for line in block.lines) + "</ul>"
    if isinstance(block, Table):
        rows = f"<thead>{_html_row(block.header, 'th', block.widths)}</thead>" + "".join(
            _html_row(row, "td") for row in block.rows
        )
        style = "border-collapse: collapse; border-color: #999; border-style: solid; margin: 8px 0"
        return f"<table border='1' cellpadding='5' style='{style}'>{rows}</table>"
    if isinstance(block, Picture):
        source = f"data:image/png;base64,{b64encode(block.png).decode()}"
        return f"<p align='center'><img src='{source}' width='{block.width}' height='{block.height}'></p>"
    lead, text = (
        f"<b>{escape(block.lead)}:</b> " if block.lead else "",
        escape(block.text).replace("\n", "<br>"),
    )
    if block.is_secret:
        style = "border-collapse: collapse; border-color: #5a38b0; border-style: dashed; margin: 6px 0"
        cell = f"<td bgcolor='#ebe3ff' style='white-space: pre-wrap'>{lead}{text}</td>"
        return f"<table width='100%' border='1' cellpadding='6' style='{style}'><tr>{cell}</tr></table>"
    look = "; margin-left: 24px; margin-right: 24px; font-size: large" * block.is_read_aloud
    return f"<p style='white-space: pre-wrap{look}'>{lead}{text}</p>"


def _lines(block: Block, safe: Callable[[str], str], bold: Callable[[str], str], bullet: str) -> str:
    if isinstance(block, Picture):
        return ""
    if isinstance(block, Heading):
        return "\n" + bold(safe(block.text))
    if isinstance(block, Items):
        return "\n".join(bullet + safe(line) for line in block.lines)
    if isinstance(block, Table):
        return "\n".join(safe(" | ".join(row)) for row in (block.header, *block.rows))
    return (bold(f"{safe(block.lead)}:") + " " if isinstance(block, Paragraph) and block.lead else "") + safe(
        block.text
    )


def _spaced(blocks: Sequence[Block], parts: Iterable[str]) -> str:
    """A blank line separates paragraphs of prose from each other, and from lists."""
    lines = []
    for before, block, part in zip([None, *blocks], blocks, parts, strict=False):
        is_prose = [
            isinstance(each, Items) or (isinstance(each, Paragraph) and not each.lead)
            for each in (before, block)
        ]
        lines.append("\n" + part if all(is_prose) else part)
    return "\n".join(lines).strip() + "\n"


def as_plain(blocks: Sequence[Block]) -> str:
    return _spaced(blocks, (_lines(block, str, str, "- ") for block in blocks))


def from_plain(text: str, model: Sequence[Block]) -> list[Block]:
    """Edited text keeps the headings that it still shares with its model."""
    headings = {block.text: block for block in model if isinstance(block, Heading)}
    leads = [block.lead for block in model if isinstance(block, Paragraph) and block.lead]
    blocks: list[Block] = []
    for line in filter(str.strip, text.splitlines()):
        lead, _colon, rest = line.partition(": ")
        if line.startswith("- "):
            if not blocks or not isinstance(blocks[-1], Items):
                blocks.append(Items(items := list[str]()))
            items.append(line[2:])
        else:
            blocks.append(
                headings.get(line.strip()) or (Paragraph(rest, lead) if lead in leads else Paragraph(line))
            )
    return blocks


def as_bbcode(blocks: Sequence[Block]) -> str:
    def safe(text: str) -> str:
        """BBCode has no escape that every forum knows. A space of no width keeps [b] from being a tag."""
        return text.replace("[", "[\u200b")

    parts = [_lines(block, safe, "[b]{}[/b]".format, "[*]") for block in blocks]
    lists = (
        f"[list]\n{part}\n[/list]" if isinstance(block, Items) else part
        for block, part in zip(blocks, parts, strict=True)
    )
    return _spaced(blocks, lists)
