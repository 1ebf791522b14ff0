"""A Word file, or what Word or Google Docs puts on the clipboard, as lines."""

import io
import re
import zipfile
from pathlib import PurePath

from selectolax.lexbor import LexborHTMLParser, LexborNode

from fato_desk.exchange.files import require_size, to_text
from fato_desk.exchange.quest_text.lines import DocumentLine, Words, aside, from_markdown
from fato_desk.rules.names import one_line
from fato_desk.rules.refusal import Cause, Refusal

SUFFIXES = (".docx", ".md", ".markdown", ".txt")
OTHER_DOCUMENTS = (".doc", ".odt", ".rtf", ".pdf", ".pages")
MOST_LINES, MOST_CHARACTERS = 20_000, 2_000_000

_HEADINGS = {f"h{level}": level + 1 for level in range(1, 7)}  # 1 is for the title
_BLOCKS = {"body", "p", "div", "li", "tr", "blockquote", "ul", "ol", "table", "pre", "dt", "dd", *_HEADINGS}
_UNSEEN = {"head", "style", "script", "-comment", "title"}
_STYLES = "\n".join(
    (
        "p[style-name='Title'] => p.MsoTitle:fresh",
        "comment-reference => sup",
        *(
            f"p[style-name='{name}'] => blockquote:fresh"
            for name in ("Quote", "Intense Quote", "Quotations", "Block Quotation", "Block Text")
        ),
    )
)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class _Paragraphs:
    """This gathers the text of an HTML tree, a line for each block."""

    def __init__(self) -> None:
        self.lines: list[DocumentLine] = []
        self._parts: list[tuple[str, bool]] = []  # each with whether it is bold
        self._pictures = 0
        self._asides: list[str] = []

    def _end_line(self, level: int, is_quoted: bool, *, even_if_blank: bool = False) -> None:
        text = (
            re.sub(r"[ \t\r\n]+", " ", "".join(part for part, _is_bold in self._parts)).strip().rstrip("| ")
        )
        is_bold = all(is_bold for part, is_bold in self._parts if part.strip())
        if text or self._pictures or even_if_blank:
            self.lines.append(
                DocumentLine(Words.plain(text), level * bool(text), is_quoted, is_bold, self._pictures)
            )
        self.lines += [aside(one_line("".join(self._asides)))] if "".join(self._asides).strip() else []
        self._parts, self._pictures, self._asides = [], 0, []

    def read(self, node: LexborNode, level: int = 0, is_quoted: bool = False, is_bold: bool = False) -> None:
        tag = node.tag or ""
        if tag == "-text":
            self._parts.append((node.text(), is_bold))
            return
        if tag in _UNSEEN or (node.attributes.get("href") or "").startswith(
            ("#footnote-", "#endnote-", "#comment-")
        ):
            return
        kind, style = (node.attributes.get(each) or "" for each in ("class", "style"))
        if tag in ("s", "strike", "del") or re.search(r"line-through|display:\s*none|mso-hide:\s*all", style):
            self._asides.append(node.text())
            return
        in_a_cell = tag == "p" and node.parent is not None and node.parent.tag in ("td", "th", "li")
        is_block, before = tag in _BLOCKS and not in_a_cell, len(self.lines)
        if is_block or tag == "br":
            self._end_line(level, is_quoted)
        level = 1 if "MsoTitle" in kind else _HEADINGS.get(tag, level)
        weight = re.search(r"font-weight:\s*(\w+)", style)
        is_bold = weight[1] in ("bold", "700") if weight else is_bold or tag in ("b", "strong")
        is_quoted = is_quoted or tag == "blockquote" or "Quote" in kind
        self._pictures += tag == "img"
        number = int(start) if (start := node.attributes.get("start") or "").isdecimal() else 1
        for child in node.iter(include_text=True):
            if child.tag == "li":
                self._read_item(child, f"{number}. " if tag == "ol" else "- ", is_quoted)
                number += 1
            else:
                self.read(child, level, is_quoted, is_bold)
        if is_block:
            self._end_line(level, is_quoted, even_if_blank=tag == "p" and len(self.lines) == before)
        elif in_a_cell or tag in ("td", "th"):
            self._parts.append((" " if in_a_cell else " | ", True))

    def _read_item(self, item: LexborNode, mark: str, is_quoted: bool) -> None:
        self._end_line(0, is_quoted)
        first = len(self.lines)
        self.read(item, is_quoted=is_quoted)
        for line in self.lines[first : first + 1]:
            self.lines[first] = line._replace(words=Words.plain(mark + line.words.text), is_bold=False)


def _within_limits(lines: list[DocumentLine], name: str) -> list[DocumentLine]:
    if len(lines) > MOST_LINES:
        raise Refusal(Cause.TOO_MANY_ROWS, file=name, limit=MOST_LINES)
    if not any(each.words.text.strip() for each in lines):
        raise Refusal(Cause.EMPTY_DOCUMENT, file=name)
    return lines


def from_html(html: str, name: str) -> list[DocumentLine]:
    paragraphs = _Paragraphs()
    try:
        if root := LexborHTMLParser(html).root:
            paragraphs.read(root)
    except RecursionError as error:
        raise Refusal(Cause.NOT_A_DOCUMENT, file=name) from error
    return _within_limits(paragraphs.lines, name)


def from_text(text: str, name: str) -> list[DocumentLine]:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(Cause.TEXT_TOO_LONG, limit=MOST_CHARACTERS, length=len(text))
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise Refusal(Cause.TOO_MANY_ROWS, file=name, limit=MOST_LINES)
    if "\0" in text:
        raise Refusal(Cause.NOT_TEXT, file=name)
    return _within_limits(from_markdown(text), name)


def from_clipboard(text: str, html: str, name: str) -> list[DocumentLine]:
    """An editor of plain text may offer HTML too, which only colours the Markdown."""
    require_size(len(html), name)
    has_structure = re.search(r"<(h[1-6]|blockquote|li|b|strong)\b|class=\"?Mso", html, re.IGNORECASE)
    is_markdown = re.search(r"^#{1,6} ", text, re.MULTILINE)
    return from_html(html, name) if has_structure and not is_markdown else from_text(text, name)


def _with_hidden_text_struck_out(data: bytes, name: str) -> io.BytesIO:
    """The library would pass hidden text on as plain. Pictures are not read, so they are not copied."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(ready := io.BytesIO(), "w") as copy:
        parts = {
            each.filename: each for each in archive.infolist() if each.filename.endswith((".xml", ".rels"))
        }
        require_size(sum(each.file_size for each in parts.values()), name)
        if "mimetype" in archive.namelist():
            raise Refusal(Cause.OTHER_DOCUMENT, file=name)
        for path in parts:
            copy.writestr(path, re.sub(rb"<w:(?:vanish|dstrike)(?=[ />])", b"<w:strike", archive.read(path)))
    return ready


def _from_word(data: bytes, name: str) -> list[DocumentLine]:
    import mammoth

    if data.startswith(_OLD_OFFICE):
        is_locked = "EncryptedPackage".encode("utf-16-le") in data
        raise Refusal(Cause.HAS_PASSWORD if is_locked else Cause.OTHER_DOCUMENT, file=name)
    try:
        ready = _with_hidden_text_struck_out(data, name)
        unread_picture = mammoth.images.img_element(lambda _image: {"src": ""})
        html = mammoth.convert_to_html(
            ready,
            style_map=_STYLES,
            convert_image=unread_picture,
            ignore_empty_paragraphs=False,
            include_embedded_style_map=False,
        ).value
    except Refusal:
        raise
    except Exception as error:  # the library passes on whatever its zip and XML readers raise
        raise Refusal(Cause.NOT_A_DOCUMENT, file=name) from error
    return from_html(html, name)


def from_file(data: bytes, name: str) -> list[DocumentLine]:
    suffix = PurePath(name).suffix.lower()
    if suffix in OTHER_DOCUMENTS:
        raise Refusal(Cause.OTHER_DOCUMENT, file=name)
    if not data:
        raise Refusal(Cause.EMPTY_DOCUMENT, file=name)
    return _from_word(data, name) if suffix == ".docx" else from_text(to_text(data, name), name)
