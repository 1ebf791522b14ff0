"""Names as people type them."""

import re
import unicodedata

from fato_desk.rules.refusal import Cause, Refusal

LONGEST_NAME = 200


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
    letters = unicodedata.normalize("NFKD", text.casefold().replace("−", "-").replace("’", "'"))
    return "".join(char for char in letters if not unicodedata.combining(char))


def sort_key(name: str) -> str:
    """Goblin 2 comes before Goblin 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(9), fold(name))


def matches(query: str, *texts: str) -> bool:
    haystack = fold(" ".join(texts))
    return all(word in haystack for word in fold(query).split())
