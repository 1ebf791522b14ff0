"""Where the Fato's own text uses a true name that the players are not meant to know."""

import re
from typing import NamedTuple

from fato_desk.campaign.model import mentions, plurals
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.secrets import copy_numbers
from fato_desk.rules.character import Character

_MARK_AFTER = re.compile(rf" +({copy_numbers.MARK})\b")  # in capitals, or "a terra" would name copy A


class NameLeak(NamedTuple):
    name: str
    people: list[str]  # several, when it names only their kind
    start: int
    end: int


def find(campaign: Campaign, giocata: Giocata, text: str) -> list[NameLeak]:
    covers = {each.character: each.cover for each in campaign.disguises(giocata.id)}
    families: dict[str, list[Character]] = {}
    for character in campaign.existing(Character, covers):
        families.setdefault(copy_numbers.kind_of(character, giocata), []).append(character)
    if not (families and text):
        return []
    others = campaign.existing(Character, {*giocata.seats, *giocata.departed} - set(covers))
    in_sight = {copy_numbers.kind_of(each, giocata) for each in others}
    copied = [kind for kind, family in families.items() if any(each.copy_in for each in family)]
    harmless = sorted({*filter(None, covers.values()), *(in_sight - set(families))})
    names = [
        *((kind, plural) for kind in copied for plural in plurals.of(kind)),
        *((kind, kind) for kind in families),
        *(("", name) for name in harmless),
    ]
    slips = []
    for kind, start, end in mentions.find(text, names):
        family, mark = families.get(kind, []), _MARK_AFTER.match(text, end)
        # A copy's kind is a secret only when a cover hides it and none is in plain sight.
        secret = [
            each.id for each in family if not each.copy_in or (covers[each.id] and kind not in in_sight)
        ]
        marked = [each for each in family if mark and each.name == f"{kind} {mark[1]}"]
        if mark and marked and (secret or mark[1].isalpha()):  # a letter tells of one that is disguised
            slips.append(NameLeak(kind if secret else marked[0].name, [marked[0].id], start, mark.end()))
        elif secret:
            slips.append(NameLeak(kind, secret, start, end))
    return slips
