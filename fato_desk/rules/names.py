"""Clean and compare names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from fato_desk.rules.refusal import Cause, Refusal

LONGEST_NAME = 200
LONGEST_NOTES = 200_000
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")


def require_length(length: int) -> None:
    if length > LONGEST_NOTES:
        raise Refusal(Cause.TEXT_TOO_LONG, limit=LONGEST_NOTES, length=length)


def one_line(text: str) -> str:
    printable = "".join(" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in text)
    return " ".join(unicodedata.normalize("NFC", printable).split())


def clean_name(text: str) -> str:
    if len(text.strip()) > LONGEST_NAME:
        raise Refusal(Cause.NAME_TOO_LONG, limit=LONGEST_NAME)
    if not (name := one_line(text)):
        raise Refusal(Cause.NAME_EMPTY)
    return name


def fold(text: str) -> str:
    """Drop case, accents and typographic signs, to compare or search."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().replace("−", "-").replace("’", "'"))
    return _BEYOND_ASCII.sub(lambda found: "" if unicodedata.combining(found[0]) else found[0], letters)


@lru_cache(4096)
def sort_key(name: str) -> str:
    """Goblin 2 comes before Goblin 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(9), fold(name))


def closest(name: str, known: Iterable[str]) -> str | None:
    """Find the same name, or else the only one that begins with it or that it begins with, word for word."""
    words = {each: fold(each).split() for each in known}
    wanted = fold(name).split()
    same = [each for each, own in words.items() if own == wanted]
    alike = same or [each for each, own in words.items() if own[: len(wanted)] == wanted[: len(own)]]
    return alike[0] if len(alike) == 1 else None


@lru_cache(64)
def whole_word(word: str) -> re.Pattern[str]:
    # The word comes before the look behind it, which makes a search ten times quicker.
    return re.compile(rf"{re.escape(word)}(?!\w)(?<!\w{re.escape(word)})")


def matches(query: str, *texts: str) -> bool:
    haystack = fold(" ".join(texts))
    return all(word in haystack for word in fold(query).split())


def split_list(text: str) -> list[str]:
    """Return the distinct names of a list with commas between."""
    return list(dict.fromkeys(filter(None, map(one_line, text.split(",")))))
