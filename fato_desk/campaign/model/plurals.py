"""Guess a name's singular and plural from its endings."""

import re

from fato_desk.rules.names import fold


def stems(name: str) -> list[str]:
    # Without their endings Briganti meets Brigante, Orchi meets Orco and Guards meets Guard.
    return [re.sub(r"(?<=\w\w)((h|(?<!\w\w[aeio]))[aeio]++s?|s)$", "", word) for word in fold(name).split()]


_TO_SINGULAR = (
    (r"(ant|ent|or|on|ier|al|an)i$", r"\1e"),
    (r"([cg])hi$", r"\1o"),
    (r"i$", "o"),
    (r"([cg])he$", r"\1a"),
    (r"e$", "a"),
    (r"(?<!s)s$", ""),
)


def singular(name: str) -> str:
    """Guess Brigante from Briganti, for the Fato to accept or not."""
    first, space, rest = name.partition(" ")
    rule = next((each for each in _TO_SINGULAR if re.search(each[0], first)), None)
    return (re.sub(*rule, first) if rule else first) + space + rest


# The more usual first, where an ending has two.
_TO_PLURAL = (
    (r"(?<=[Uu]om)o$", ("ini",)),
    (r"(?<=[cg])o$", ("hi", "i")),
    (r"(?<=[cg])a$", ("he", "hi")),
    (r"(?<=[cg])ia$", ("e", "ie")),
    (r"io$|o$|e$", ("i", "es")),
    (r"a$", ("e", "i")),
    (r"(?<=[^\W\diu])$", ("s",)),
)


def _plurals_of_word(word: str) -> list[str]:
    rule = next((each for each in _TO_PLURAL if re.search(each[0], word)), None)
    return [re.sub(rule[0], ending, word) for ending in rule[1]] if rule else [word]


def of(name: str) -> list[str]:
    """Guess the plurals of a name: Lupi Grigi, but Uomini lucertola."""
    first, *rest = name.split()
    endings = (rest, [_plurals_of_word(word)[0] for word in rest])
    return list(
        dict.fromkeys(" ".join((head, *tail)) for head in _plurals_of_word(first) for tail in endings)
    )
