"""Any document is reduced to lines. Markdown and plain text are read here, and Markdown is written."""

import re
import string
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from fato_desk.exchange.files import front_matter

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

MASK = "\ue000"
LONGEST_HEADING = 80  # characters, of a line that is not marked as one
_UNDERLINE = re.compile(r" {0,3}(={3,}|-{3,})\s*")
_ASIDE = re.compile(r"(?<!\\)(?:<!--(.{1,2000}?)-->|~~(.{1,2000}?)~~)")
_RULE = re.compile(r"\s*([-*_=] ?){3,}\s*")


class Words(NamedTuple):
    """The `shape` is the text with a mask over each character that was escaped, and so means nothing."""

    text: str
    shape: str

    @classmethod
    def plain(cls, text: str) -> "Words":
        return cls(text, text)

    @classmethod
    def joined(cls, *parts: "Words | str") -> "Words":
        every = [cls.plain(each) if isinstance(each, str) else each for each in parts]
        return cls("".join(each.text for each in every), "".join(each.shape for each in every))

    def cut(self, start: int, end: int | None = None) -> "Words":
        return Words(self.text[start:end], self.shape[start:end])

    def stripped(self) -> "Words":
        return self.cut(len(self.shape) - len(self.shape.lstrip()), len(self.shape.rstrip()))

    def pieces(self) -> list["Words"]:
        """Split at the commas and semicolons that are outside brackets."""
        ends, depth = [-1], 0
        for mark in re.finditer(r"[(),;]", self.shape):
            depth = max(0, depth + (mark[0] == "(") - (mark[0] == ")"))
            ends += [mark.start()] if mark[0] in ",;" and not depth else []
        found = (self.cut(start + 1, end).stripped() for start, end in pairwise([*ends, len(self.shape)]))
        return [each for each in found if each.text]

    def head_and_details(self) -> tuple["Words", list["Words"]]:
        """Read `2 Lupi (Vitalità 9, danno 1d4)`."""
        if (start := self.shape.find("(")) < 0 or not self.shape.endswith(")"):
            return self, []
        return self.cut(0, start).stripped(), self.cut(start + 1, -1).pieces()


class DocumentLine(NamedTuple):
    words: Words
    level: int = 0  # of a heading
    is_quoted: bool = False
    is_bold: bool = False  # all of it
    pictures: int = 0
    is_aside: bool = False  # hidden, struck out or a comment: it is private, whatever it says

    @property
    def is_blank(self) -> bool:
        return not self.words.shape.strip()


def aside(text: str) -> DocumentLine:
    return DocumentLine(Words(text.strip(), MASK * len(text.strip())), is_aside=True)


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Lists would be numbered anew, so they stay as they were typed.
    rules = ["heading", "blockquote", "escape", "entity", "emphasis", "link", "image"]
    return MarkdownIt("zero").enable(rules).disable("text_join")


def _inline(tokens: "list[Token]") -> Iterator[Words]:
    stars, address, last = list[bool](), "", ""
    for token in tokens:
        text = token.content if token.type in ("text", "text_special", "image") else ""
        if token.type in ("em_open", "strong_open"):
            stars.append(last.isalnum())  # as in 1d6*2 o 1d8*2
            text = token.markup * stars[-1]
        elif token.type in ("em_close", "strong_close"):
            text = token.markup * stars.pop()
        elif token.type == "link_open":
            address = str(token.attrs["href"])
        elif token.type == "link_close":
            text = f" ({address})"
        last = text[-1:] or last
        yield Words(text, MASK * len(text) if token.type == "text_special" else text)


def _line_of(typed: str) -> DocumentLine:
    if not re.search(r"^\s*[#>]|[\\&*_\[]", typed):
        return DocumentLine(Words.plain(typed.strip()))
    tokens = _markdown().parse(re.sub(r"^(#+)\s", r"\1 ", typed.strip()))  # it may be a no-break space
    inside = [
        each for token in tokens for each in token.children or () if each.type != "text" or each.content
    ]
    parts, kinds = list(_inline(inside)), [each.type for each in inside]
    return DocumentLine(
        Words("".join(each.text for each in parts), "".join(each.shape for each in parts)),
        next((int(each.tag[1]) for each in tokens if each.type == "heading_open"), 0),
        any(each.type == "blockquote_open" for each in tokens),
        kinds[:1] + kinds[-1:] == ["strong_open", "strong_close"] and kinds.count("strong_open") == 1,
        kinds.count("image"),
    )


def from_markdown(text: str) -> list[DocumentLine]:
    """Each line is read by itself. Markdown would join it to the last, and a secret to a quotation."""
    lines: list[DocumentLine] = []
    properties = front_matter(text := text.removeprefix("\ufeff"))
    for typed in re.split(r"\r\n|[\r\n]", text)[len(properties) :]:
        last = lines[-1] if lines and not lines[-1].is_blank else None
        stands_alone = last and not (last.level or last.is_quoted) and (len(lines) == 1 or lines[-2].is_blank)
        if last and stands_alone and _UNDERLINE.fullmatch(typed) and len(last.words.text) <= LONGEST_HEADING:
            lines[-1] = last._replace(level=1 if "=" in typed else 2)
        else:
            lines.append(_line_of("" if _RULE.fullmatch(typed) else _ASIDE.sub("", typed)))
            lines += [aside(each[1] or each[2]) for each in _ASIDE.finditer(typed)]
    return [*(aside(each.strip()) for each in properties[1:-1]), *lines]


def _as_entities(text: str) -> str:
    return "".join(f"&#{ord(each)};" for each in text)


def escaped(text: str, also: str = "") -> str:
    """Return the text as one line that reads back the same. The signs in `also` are masked too."""
    start, end = len(text) - len(text.lstrip()), max(len(text.rstrip()), len(text) - len(text.lstrip()))
    inner = re.sub(
        rf"[\\*_\[{re.escape(also)}]|&(?=#?\w+;)|^[#>]|#$|<(?=!--)|~(?=~)|(?<=~)~",
        r"\\\g<0>",
        text[start:end],
    )
    inner = re.sub(r"[\r\n]", lambda found: _as_entities(found[0]), inner)
    return _as_entities(text[:start]) + inner + _as_entities(text[end:])


def with_start_masked(line: str) -> str:
    """Make an escaped line read as prose, whatever it begins with."""
    if line[0] in "\\&":
        return line
    return (f"\\{line[0]}" if line[0] in string.punctuation else _as_entities(line[0])) + line[1:]


def is_a_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line))
