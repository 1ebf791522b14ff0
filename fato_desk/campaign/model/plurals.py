"""Guess a name's singular and plural from its endings."""

import re

from fato_desk.rules.names import fold


def stems(name: str) -> list[str]:
    # Without their endings Briganti meets Brigante, Orchi meets Orco and Guards meets Guard.
    return [re.sub(r"(?<=\w\w)((h|(?<!\w\w[aeio]))[aeio]++s?|s)$", "", word) for word in fold(name).split()]


_TO_SINGULAR = (
    (r"(?<=[Uu]om)ini$", "o"),
    (r"(ant|ent|or|on|ier|al|\b[Cc]an)i$", r"\1e"),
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
    (r"(?<=[cs]h)$|(?<=x)$", ("es",)),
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


def is_plural_of(one: str, several: str) -> bool:
    """Say so of "pozione curativa" and "pozioni curative", but not of "palo" and "pala"."""
    ones, manies = fold(one).split(), fold(several).split()
    if ones == manies or len(ones) != len(manies):
        return False
    pairs = zip(ones, manies, strict=True)
    return all(many in (word, f"{word}s", *_plurals_of_word(word)) for word, many in pairs)


def alike(name: str, other: str) -> bool:
    return fold(name) == fold(other) or is_plural_of(name, other) or is_plural_of(other, name)


# The endings alone would take these for plurals, and make their plurals end in -o.
_SINGULAR_IN_E = re.compile(
    r"\w+(on|al|or|ent|ant|il|ier)e|chiave|scure|falce|pane|carne|pelle|rete|fune|pesce|noce|radice|botte|veste"
    r"|croce|polvere|otre|grande|verde|forte|axe|rope|knife|mace|bandage|candle|stone|bottle|apple"
)
_PLURAL_IN_E = ("pale", "ale", "scale", "fiale", "corone", "piante", "anfore", "pile", "bandiere", "teiere")
_THING_ENDINGS = ((r"([cg])e$", r"\1ia"), (r"(?<=[cs]h)es$", ""), (r"(cch|gl|a|gg|cc)i$", r"\1io"))


def _singular_of_word(word: str) -> str:
    folded = fold(word)
    if _SINGULAR_IN_E.fullmatch(folded) and folded not in _PLURAL_IN_E:
        return word
    if folded.endswith("i") and _SINGULAR_IN_E.fullmatch(folded[:-1] + "e") and folded != "fili":
        return word[:-1] + "e"
    rule = next((each for each in _THING_ENDINGS if re.search(each[0], word)), None)
    return re.sub(*rule, word) if rule and not folded.endswith("sacchi") else singular(word)


def singular_of_thing(name: str) -> str:
    """Guess "pozione curativa" from "pozioni curative", and "freccia di ferro" from "frecce di ferro"."""
    head, *tail = re.split(r"(?= (?:d[aei']|per |con |in |a[il ]|of |for |[(0-9]))", name, maxsplit=1)
    return "".join((" ".join(map(_singular_of_word, head.split(" "))), *tail))
