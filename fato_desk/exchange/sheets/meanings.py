"""What a header's label may mean, and how likely it is beside others that may mean the same."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from fato_desk.exchange.sheets.columns import ABILITIES, CHARACTERS, MAXIMA, PRIMARIES, by_header, header_key
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.names import fold

PLAINLY_AHEAD = 2  # ranks. Between columns that are closer than this, the Fato is asked


class Claim(NamedTuple):
    field: str
    rank: int = 1  # the lowest is the likeliest
    is_read_alone: bool = True  # or else it only casts doubt on another column, as "PE spesi" does


_NAMES = {
    0: r"p[gc]s?|png|npcs?|personaggi\w*|pers|characters?|charactername|nome(del)?(pg|png|personaggio)"
    r"|nome(in|nel|di)gioco",
    1: r"nome|name|nomi\w*|nomeecognome",
    2: r"nick(name)?|eroe|hero",
    4: r"nomedel\w+|eroi|chi|membr[oi]|nemic[oi]|mostr[oi]|creatura|avventurier[eoi]|who",
}
_QUALIFIERS = {
    "plain": r"valore|punteggio|value|score",
    "total": r"total[ei]?|tot|final[ei]?|effettiv[aeio]",
    "most": r"massim[aeio]|max(?:imum)?",
    "now": r"attual[ei]|corrent[ei]|current|ora|now|att",
    "left": r"rimast[aeio]|rimanent[ei]|residu[aeio]|restant[ei]|disponibili|liberi|daspendere|"
    r"saldo|left|remaining|unspent|available",
    "base": r"base|inizial[ei]|natural[ei]?|guadagnati|ottenuti|earned",
    "part": r"bonus|malus|mod|modificatore|modifier|spesi|usati|persi|spent|used|lost",
}
_GAUGES = ("vitalita", "mobilita")
_FIGURES = (*PRIMARIES, "maestria", *_GAUGES, "pe")
_PLAIN_PE, _SHORTENED, _INITIAL, _UNKNOWN = 2, 3, 3, 5  # ranks


def _qualified(field: str, qualifier: str) -> Claim:
    if qualifier == "plain":
        return Claim(field)
    if field in _GAUGES:
        known = {
            **dict.fromkeys(("total", "most"), Claim(f"{field} max")),
            **dict.fromkeys(("now", "left"), Claim(field, 0)),
        }
    elif field == "pe":
        known = {
            **dict.fromkeys(("now", "left"), Claim(field, 0)),
            "part": Claim(field, 3, is_read_alone=False),
            "total": Claim(field, 4),
            "base": Claim(field, 4, is_read_alone=False),
        }
    else:
        known = {"total": Claim(field, 0), **dict.fromkeys(("now", "base"), Claim(field, 4))}
    return known.get(qualifier, Claim(field, _UNKNOWN, is_read_alone=False))


def qualifier_of(label: str) -> str | None:
    key = header_key(label)
    return next((each for each, words in _QUALIFIERS.items() if re.fullmatch(words, key)), None)


@cache
def _plain_words() -> dict[str, str]:
    return by_header({**CHARACTERS, **MAXIMA})


def _shortens(key: str, word: str) -> bool:
    """Say whether the key abbreviates the word, as Destr and Frz do."""
    is_consonants = len(key) >= 3 and not re.search("[aeiou]", key[1:])
    return word.startswith(key) or (is_consonants and bool(re.match(".*".join(key), word)))


def _shortened(key: str) -> str | None:
    """One or two letters can only be the initials of a primary."""
    words = (
        {field: names[:1] for field, names in PRIMARIES.items()}
        if len(key) < 3
        else {field: CHARACTERS[field] for field in _FIGURES if field != "pe"}
    )
    found = [
        field for field, names in words.items() if any(_shortens(key, header_key(each)) for each in names)
    ]
    return found[0] if len(found) == 1 else None


def _figure_called(key: str) -> str | None:
    field = _plain_words().get(key) or (_shortened(key) if len(key) >= 3 else None)
    return field if field in _FIGURES else None


@lru_cache(8192)
def _claim(label: str) -> Claim | None:
    if not (key := header_key(label)) or key[0].isdigit() or len(label) > 60:
        return None
    field = _plain_words().get(key)
    for rank, words in _NAMES.items() if field in (None, "name") else ():
        if re.fullmatch(words, key):
            return Claim("name", rank)
    if field:
        return Claim(field, _PLAIN_PE if field == "pe" else 1)
    for qualifier, words in _QUALIFIERS.items():
        found = re.fullmatch(f"(.+?)(?:{words})", key) or re.fullmatch(f"(?:{words})(.+)", key)
        if found and (field := _figure_called(found[1])):
            return _qualified(field, qualifier)
    if (bare := re.sub(r"\(.*?\)", "", label)) != label and (claim := _claim(bare)):
        return claim
    return Claim(field, _SHORTENED) if len(key) >= 3 and (field := _shortened(key)) else None


def claim_of(label: str) -> Claim | None:
    """This is for a label that stands by itself."""
    return _claim(label[:61])


def field_of(label: str) -> str | None:
    return claim.field if (claim := claim_of(label)) else None


def _mention(label: str) -> Claim | None:
    """Read `Forza con Origine`, which begins with a figure's name and goes on in words unknown here."""
    first, *rest = re.findall("[a-z]+", fold(label[:60])) or [""]
    field = _plain_words().get(first) if rest and first != "per" else None
    return Claim(field, _UNKNOWN, is_read_alone=False) if field in _FIGURES and field else None


def _primaries(claims: Mapping[int, Claim]) -> set[str]:
    return {each.field for each in claims.values()} & PRIMARIES.keys()


def _with_initials(claims: dict[int, Claim], labels: Mapping[int, str]) -> dict[int, Claim]:
    """Initials count only among others of their kind, as in F D R M P I, or Fo De Re Mi Pe In."""
    keys = {place: key for place, label in labels.items() if 0 < len(key := header_key(label)) < 3}
    fields = {place: _shortened(key) for place, key in keys.items() if place not in claims}
    initials = {
        place: Claim(field, _INITIAL)
        for place, field in fields.items()
        if field and field not in _primaries(claims)
    }
    if len(initials) >= 4 and Characteristic.PERCEZIONE not in _primaries(claims | initials):
        for place in [each for each, key in keys.items() if key == "pe"][:1]:
            initials[place] = Claim(Characteristic.PERCEZIONE, _INITIAL)
    return claims | initials if len(_primaries(claims | initials)) >= 5 else claims


def spelt_out(labels: Mapping[int, str]) -> dict[int, str]:
    """In `Forza, Bonus, Tot, Destrezza, Bonus, Tot`, each Tot is its neighbour's. A lone one is the row's."""
    counts, whole, subject = Counter(map(qualifier_of, labels.values())), {}, ""
    for place, label in labels.items():
        qualifier, field = qualifier_of(label), field_of(subject)
        if qualifier and field and field in _FIGURES and (counts[qualifier] > 1 or field not in PRIMARIES):
            is_the_rows = counts[qualifier] == 1 and qualifier == "total"
            whole[place] = label if is_the_rows else f"{CHARACTERS[field][0]} {label}"
        else:
            whole[place] = subject = label
    return whole


def claims_of(labels: Mapping[int, str]) -> dict[int, Claim]:
    """Return what each label of a header claims to be. Several may claim one field."""
    claims = {place: claim for place, label in labels.items() if (claim := claim_of(label))}
    if len(labels) >= 5:
        claims = _with_initials(claims, labels)
        mentions = {place: claim for place, label in labels.items() if (claim := _mention(label))}
        claims = mentions | claims if len(_primaries(mentions | claims)) >= 5 else claims
    return dict(sorted(claims.items()))


@cache
def _ability_words() -> dict[str, str]:
    return by_header(ABILITIES)


def ability_claims_of(labels: Mapping[int, str]) -> dict[int, Claim]:
    """Return nothing unless the header is one that nothing but abilities could have."""
    known, keys = _ability_words(), {place: header_key(label) for place, label in labels.items()}
    claims = {place: Claim(known[key]) for place, key in keys.items() if key in known}
    is_theirs = any(keys[place] not in _plain_words() for place in claims)
    return (
        claims
        if is_theirs and not any(field_of(each) in (*PRIMARIES, "player") for each in labels.values())
        else {}
    )
