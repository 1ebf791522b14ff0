"""What an item's name suggests that it is, in Italian or English. The Fato may always say otherwise."""

import re
from functools import lru_cache

from fato_desk.rules.names import fold

_AMMUNITION_FOR = {
    r"arc(o|hi)|(long|short)?bows?": r"frecc(ia|e)|arrows?",
    r"balestr[ae]|crossbows?": r"dard[oi]|quadrell[oi]|verretton[ei]|frecc(ia|e)|bolts?",
    r"fiond[ae]|slings?": r"sass[oi]|proiettil[ei]|pallottol[ae]|bullets?",
    r"cerbottan[ae]|blowguns?": r"dard[oi]|darts?",
}
_BOWS = "|".join(_AMMUNITION_FOR)
_HAND_WEAPONS = (
    r"spad(a|e|on[ei]|in[oi])|pugnal[ei]|coltell(o|i|acci?o?)|stilett[oi]|dag(a|he)|sciabol[ae]|scimitarr[ae]"
    r"|stocc(o|hi)|fiorett[oi]|lam[ae]|asc(ia|e)|accett[ae]|scur[ei]|mannai[ae]|mazz[ae]|mazzafrust[oi]"
    r"|martell[oi]|maglio|clav[ae]|randell[oi]|baston[ei]|lanc(ia|e)|picc(a|he)|alabard[ae]|giavellott[oi]"
    r"|trident[ei]|falc(e|i|ion[ei]|ett[oi])|frust[ae]|arm[ai]"
    r"|((long|short|great|broad)?sword|dagger|sabre|rapier|(battle|great)?axe|mace|(war)?hammer|club"
    r"|spear|pike|halberd|javelin|flail|whip|weapon)s?|kni(fe|ves)|(quarter)?staff"
)
_HEAD_ARMOUR = r"elm(ett)?[oi]|celat[ae]|camagli[oi]?|helm(et)?s?"
_ARM_ARMOUR = r"braccial[ei]|bracers?|gauntlets?"
_LEG_ARMOUR = r"gambal[ei]|schinier[ei]|greaves?"
_BODY_ARMOUR = (
    r"corpett[oi]|armatur[ae]|corazz(in)?[ae]|cott[ae]|usberg(o|hi)|brigantin[ae]|gambeson|pettoral[ei]"
    r"|scud[oi]|brocchier[ei]|armou?r|(chain)?mail|breastplates?|cuirass|shields?"
)
_DRINKS = r"pozion[ei]|elisir|tonic[oi]?|filtr[oi]|infus[oi]|decott[oi]|fial[ae]|(potion|elixir)s?"
_DRESSINGS = (
    r"bend(a|e|aggio?)|garz[ae]|unguent[oi]|pomat[ae]|balsam[oi]|impacc(o|hi)|cataplasm[ai]"
    r"|(bandage|salve|ointment)s?"
)
_SUPPLIES = r"torc(ia|e)|candel[ae]|razion[ei]|antidot[oi]|torch(es)?|(candle|ration|antidote)s?"
_AFTER_THE_NOUN = re.compile(r" (?:d[ai]|de[il]\w*|dal\w*|degli|per|con|in|of|for)\b| d'")


@lru_cache(4096)
def _is_a(words: str, name: str) -> bool:
    """Say whether the name's noun is one of those words: "Punta di lancia" is no spear.

    An Italian noun comes first, as in "Spada lunga", or after an adjective, as in "Vecchia spada".
    An English one comes last. So either end counts, except for words that are also common adjectives.
    """
    first, *others = _AFTER_THE_NOUN.split(fold(name))[0].split() or [""]
    nouns = (
        first,
        *(each for each in others if not re.fullmatch(r"scur[ei]|cott[ae]|celat[ae]|frust[ae]", each)),
    )
    return any(re.fullmatch(words, each) for each in nouns)


def is_bow(name: str) -> bool:
    return _is_a(_BOWS, name)


def is_weapon(name: str) -> bool:
    return is_bow(name) or _is_a(_HAND_WEAPONS, name)


def is_ammunition_for(bow: str, name: str) -> bool:
    return any(_is_a(bows, bow) and _is_a(shot, name) for bows, shot in _AMMUNITION_FOR.items())


def is_armour(name: str) -> bool:
    return _is_a(f"{_HEAD_ARMOUR}|{_ARM_ARMOUR}|{_LEG_ARMOUR}|{_BODY_ARMOUR}", name)


def part_covered(name: str) -> str | None:
    """Return the location that it is worn on, or None if it may cover any."""
    parts = {
        "testa": _HEAD_ARMOUR,
        "braccia": f"{_ARM_ARMOUR}|guant[oi]",
        "gambe": f"{_LEG_ARMOUR}|stival[ei]|boots?",
    }
    return next((part for part, words in parts.items() if _is_a(words, name)), None)


def is_dressing(name: str) -> bool:
    """A dressing is put on someone, who need not be its owner."""
    return _is_a(_DRESSINGS, name)


def is_remedy(name: str) -> bool:
    return is_dressing(name) or _is_a(_DRINKS, name)


def promises_healing(name: str) -> bool:
    return is_dressing(name) or bool(re.search(r"\b(cura|guarig|heal)", fold(name)))


def gets_used_up(name: str) -> bool:
    return is_remedy(name) or _is_a("|".join((_SUPPLIES, *_AMMUNITION_FOR.values())), name)
