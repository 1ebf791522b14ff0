"""Italian articles, where a name or an item stands inside a sentence."""

import re
from collections.abc import Iterable

from fato_desk.wording.language import current_language

_ARTICLE = re.compile(r"(il |lo |la |i |gli |le |l['’]|un |uno |una |un['’])(?=\w)", re.IGNORECASE)
_IN_MA = ("lama", "arma", "gemma", "piuma", "crema", "fiamma")  # the others are mostly masculine
_STEMS = {"di": "de", "a": "a", "da": "da", "in": "ne", "su": "su"}


def _joined(preposition: str | None, article: str) -> str:
    if not preposition or article.startswith("un"):
        return f"{preposition} {article}" if preposition else article
    ending = "l " if article == "il " else "l" + article if article.startswith("l") else article
    return _STEMS[preposition] + ending


def fitted(text: str, names: Iterable[str]) -> str:
    """Turn "il colpo di Il mercante" into "il colpo del mercante". A sentence's first word is left alone."""
    for name in set(names) if current_language() == "it" else ():
        if found := _ARTICLE.match(name):
            article, rest = found[1].lower(), name[found.end() :]
            inside = re.compile(rf"(?<=[\w,] )(?:(di|a|da|in|su) )?{re.escape(name)}")
            for each in reversed(list(inside.finditer(text))):
                text = text[: each.start()] + _joined(each[1], article) + rest + text[each.end() :]
    return text


def as_common_noun(name: str) -> str:
    """Lower a capital that is there only because the name was typed alone."""
    return name[:1].lower() + name[1:] if name[1:] == name[1:].lower() else name


def one_of(name: str) -> str | None:
    """Return "una spada" for "Spada", or None where the ending does not tell the gender."""
    if current_language() != "it":
        return name
    noun = as_common_noun(name)
    first = noun.partition(" ")[0].lower()
    is_misleading = first.endswith(("ma", "mano")) and first not in _IN_MA
    if not first.isalpha() or is_misleading:
        return None
    if first.endswith("a"):
        return ("un'" if first[0] in "aeiou" else "una ") + noun
    if first.endswith("o"):
        return ("uno " if re.match("s[^aeiou]|z|gn|ps|x", first) else "un ") + noun
    return None
