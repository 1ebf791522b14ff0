"""Find where the Fato's own text uses a true name that the players are not meant to know."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from fato_desk.campaign.model import mentions, plurals
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Cover, FormerName
from fato_desk.campaign.secrets import copy_numbers
from fato_desk.rules.character import Character
from fato_desk.rules.names import fold, split_list

_MARK_AFTER = re.compile(rf" +({copy_numbers.MARK})(?![^\W_])")  # in capitals, or "a terra" would name copy A


_NO_GIOCATA = Giocata("none", "", datetime.min)


class NameLeak(NamedTuple):
    name: str
    people: list[str]  # several, when it names only their kind
    start: int
    end: int


def _own_words(name: str, public: set[str]) -> list[str]:
    """Return the words that would each give the name away, however they are written: Ugo, for Ser Ugo."""
    words = (each for each in mentions.WORD.findall(name) if len(each) > 2 and not each.islower())
    return [
        each for each in words if fold(each) not in public and fold(each) not in mentions.TITLES_AND_PARTICLES
    ]


def find(
    campaign: Campaign, giocata: Giocata | None, text: str, readers: Sequence[str] = ()
) -> list[NameLeak]:
    """A cover that lasts counts also where its PNG is not, unless all the `readers` know the truth."""
    giocata = giocata or _NO_GIOCATA
    covers = {each.id: each.name for each in campaign.all(Cover) if each.id not in giocata.everyone}
    covers |= {each.character: each.cover for each in campaign.disguises(giocata.id)}
    for cover in campaign.existing(Cover, list(covers)) if readers else ():
        if set(readers) <= set(cover.known_to):
            del covers[cover.id]
    families: dict[str, list[Character]] = {}
    for character in campaign.existing(Character, covers):
        families.setdefault(copy_numbers.kind_of(character, giocata), []).append(character)
    if not (families and text):
        return []
    others = campaign.existing(Character, {*giocata.seats, *giocata.departed} - set(covers))
    in_sight = {copy_numbers.kind_of(each, giocata) for each in others}
    copied = [kind for kind, family in families.items() if any(each.copy_in for each in family)]
    harmless = sorted({*filter(None, covers.values()), *(in_sight - set(families))})
    public = set(mentions.WORD.findall(fold(" ".join(harmless))))
    kinds = {each.id: kind for kind, family in families.items() for each in family}
    former = [each for each in campaign.all(FormerName) if each.subject in kinds and not each.was_a_cover]
    names = [
        *(
            (kinds[each.subject], word)
            for each in former
            for word in (*_own_words(each.name, public), each.name)
        ),
        *((kind, word) for kind in families if kind not in copied for word in _own_words(kind, public)),
        *((kind, plural) for kind in copied for plural in plurals.of(kind)),
        *((kind, name) for kind in families for name in split_list(families[kind][0].other_names)),
        *((kind, kind) for kind in families),
        *(("", name) for name in harmless),
    ]
    leaks: list[NameLeak] = []
    for kind, start, end in mentions.find(text, names):
        family, mark = families.get(kind, []), _MARK_AFTER.match(text, end)
        # A copy's kind is a secret only when a cover hides it and none is in plain sight.
        secret = [
            each.id for each in family if not each.copy_in or (covers[each.id] and kind not in in_sight)
        ]
        marked = [each for each in family if mark and each.name == f"{kind} {mark[1]}"]
        if mark and marked and (secret or mark[1].isalpha()):  # a letter tells of one that is disguised
            leaks.append(NameLeak(kind if secret else marked[0].name, [marked[0].id], start, mark.end()))
        elif secret:
            leaks.append(NameLeak(kind, secret, start, end))
    return leaks
