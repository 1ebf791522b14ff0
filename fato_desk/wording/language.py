"""The source is in English, and Italian is a gettext catalogue."""

import gettext
import locale
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from fato_desk import paths

LANGUAGES = {"it": "Italiano", "en": "English"}
DOMAIN = "fato_desk"

_BEFORE_A_FACT = re.compile(r"\b([aAeE]) \{(\w+)\}")

_language = "en"
_spoken_here: ContextVar[str | None] = ContextVar("spoken_here", default=None)  # for one thread, for a while


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.translation(DOMAIN, paths.resource("locale"), [language])


def system_language() -> str:
    names = (os.environ.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return "it" if name.lower().startswith("it") else "en"


def current_language() -> str:
    return _spoken_here.get() or _language


def set_language(language: str) -> None:
    global _language
    _language = language if language in LANGUAGES else "en"


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _spoken_here.set(language if language in LANGUAGES else "en")
    try:
        yield
    finally:
        _spoken_here.reset(token)


@cache
def _vowels_before_facts(sentence: str) -> list[tuple[str, str]]:
    return _BEFORE_A_FACT.findall(sentence)


def _filled(sentence: str, facts: dict[str, object]) -> str:
    """Italian puts a d between a word of one vowel and the same vowel: ad Aldo, Ivo ed Elena."""
    for vowel, fact in _vowels_before_facts(sentence) if facts else ():
        if str(facts[fact])[:1].lower() == vowel.lower() and current_language() == "it":
            sentence = sentence.replace(f"{vowel} {{{fact}}}", f"{vowel}d {{{fact}}}")
    return sentence.format(**facts)


def _(message: str, /, **facts: object) -> str:
    return _filled(_catalogue(current_language()).gettext(message), facts)


def ngettext(one: str, many: str, n: int, /, **facts: object) -> str:
    return _filled(_catalogue(current_language()).ngettext(one, many, n), {"n": n, **facts})


def N_(message: str) -> str:
    """Mark a table's text for the catalogue; `_` translates it when it is shown."""
    return message
