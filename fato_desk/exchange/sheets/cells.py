"""One cell's text as a value. What could mean two things is refused."""

import re
from collections.abc import Mapping
from typing import TypeVar

from fato_desk.exchange.sheets.columns import header_key
from fato_desk.exchange.sheets.worksheets import DateCell
from fato_desk.rules.names import one_line
from fato_desk.rules.refusal import Cause, Refusal

T = TypeVar("T")

YES_OR_NO = dict.fromkeys(("si", "s", "yes", "y", "x", "vero", "true", "1"), True) | dict.fromkeys(
    ("no", "n", "falso", "false", "0"), False
)


def is_blank(text: str) -> bool:
    return text.strip() in ("", "-", "–", "—")


_NUMBER = re.compile(r"\s*'?([+-]?[0-9]+(?:[.,][0-9]+)?)\s*(?:(?:/|su|of)\s*[0-9]+\s*)?")
_ERROR = re.compile(r"#[A-Z][A-Z/0_]{1,15}[!?]|#N/[AD]|Err:[0-9]{3}", re.IGNORECASE)


def number(text: str) -> float | None:
    """Read a number loosely, to tell figures from words. Use `whole` to read a value."""
    return float(found[1].replace(",", ".")) if (found := _NUMBER.fullmatch(text)) else None


def is_number(text: str) -> bool:
    return text.isdigit() or bool(_NUMBER.fullmatch(text))


def is_error(text: str) -> bool:
    return bool(_ERROR.fullmatch(text.strip()))


def whole(text: str) -> int:
    if isinstance(text, DateCell):
        raise Refusal(Cause.DATE_IN_CELL, text=text)
    # Not three zeros: 1.000 is a thousand to some and one to others.
    if found := re.fullmatch(r"'?([+-]?[0-9]{1,9})(?:[.,]0{1,2})?", one_line(text).replace("−", "-")):
        return int(found[1])
    raise Refusal(Cause.NOT_A_NUMBER, text=one_line(text)[:40])


def level(text: str) -> tuple[int, int | None]:
    """Read a current value, with its maximum if the cell has one: 12, 12/16 or 12 su 16."""
    now, *most = (
        [text]
        if isinstance(text, DateCell)
        else re.split(r"/|\bsu\b|\bof\b", text, maxsplit=1, flags=re.IGNORECASE)
    )
    return whole(now), whole(most[0]) if most else None


def one_of(text: str, words: Mapping[str, T], expected: str) -> T:
    if (key := header_key(text)) not in words:
        raise Refusal(Cause.NOT_ONE_OF, text=one_line(text)[:40], expected=expected)
    return words[key]


def says_none(text: str) -> bool:
    return header_key(text) in ("nessuno", "nessuna", "niente", "nulla", "none")


def yes_or_no(text: str) -> bool:
    return one_of(text, YES_OR_NO, "sì, no")


def names(text: str) -> list[str]:
    """Split a list of names. Commas separate them only if nothing else does, so a name may hold one."""
    parts = re.split("[;\n]" if re.search("[;\n]", text.strip()) else ",", text)
    return list(dict.fromkeys(filter(None, map(one_line, parts))))


def joined(items: list[str]) -> str:
    return "; ".join(items) + (";" if len(items) == 1 and "," in items[0] else "")


def long_text(text: str) -> str:
    return text.replace("\r\n", "\n")


def unmarked(text: str) -> str:
    """Drop the marks with which Markdown and forums make a heading, a link or a bold word."""
    return (
        re.sub(r"\*\*|__|`|\[\[|\]\]|\[/?[biu]\]|^\s*#+ ", "", text) if re.search(r"[*_`#\[]", text) else text
    )
