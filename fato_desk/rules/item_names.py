"""What an item's name suggests that it is, in Italian or English."""

import re

from fato_desk.rules.names import fold

_BOWS = r"arc(o|hi)|balestr[ae]|fiond[ae]|cerbottan[ae]|(long|short|cross)?bows?|slings?"
_HAND_WEAPONS = (
    r"spad(a|e|on[ei]|in[oi])|pugnal[ei]|coltell(o|i|acci?o?)|stilett[oi]|dag(a|he)|sciabol[ae]|scimitarr[ae]"
    r"|stocc(o|hi)|fiorett[oi]|lam[ae]|asc(ia|e)|accett[ae]|scur[ei]|mannai[ae]|mazz[ae]|mazzafrust[oi]"
    r"|martell[oi]|maglio|clav[ae]|randell[oi]|baston[ei]|lanc(ia|e)|picc(a|he)|alabard[ae]|giavellott[oi]"
    r"|trident[ei]|falc(e|i|ion[ei]|ett[oi])|frust[ae]|arm[ai]"
    r"|((long|short|great|broad)?sword|dagger|sabre|rapier|(battle|great)?axe|mace|(war)?hammer|club"
    r"|spear|pike|halberd|javelin|flail|whip|weapon)s?|kni(fe|ves)|(quarter)?staff"
)


def _is_a(words: str, name: str) -> bool:
    """The noun comes first in "Spada lunga" and last in "Long sword", but "Punta di lancia" is no spear."""
    phrase = re.split(r" (?:d[aeiu]\w*|per|con|of|for)\b| d'", fold(name))[0].split()
    return any(re.fullmatch(words, word) for word in phrase)


def is_bow(name: str) -> bool:
    return _is_a(_BOWS, name)


def is_weapon(name: str) -> bool:
    return is_bow(name) or _is_a(_HAND_WEAPONS, name)
