"""One and many of a name, guessed from its endings."""

import re

from fato_desk.rules.names import fold


def stems(name: str) -> list[str]:
    # Without their endings Briganti meets Brigante, Orchi meets Orco and Guards meets Guard.
    return [re.sub(r"(?<=\w\w)(h?[aeio]+s?|s)$", "", word) for word in fold(name).split()]


_TO_SINGULAR = (
    (r"(ant|ent|or|on|ier|al|an)i$", r"\1e"),
    (r"([cg])hi$", r"\1o"),
    (r"i$", "o"),
    (r"([cg])he$", r"\1a"),
    (r"e$", "a"),
    (r"(?<!s)s$", ""),
)


def singular(name: str) -> str:
    """A guess at the name of one of them, for the Fato to accept or not: Briganti, Brigante."""
    first, space, rest = name.partition(" ")
    rule = next((each for each in _TO_SINGULAR if re.search(each[0], first)), None)
    return (re.sub(*rule, first) if rule else first) + space + rest
