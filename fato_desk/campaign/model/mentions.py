"""Find any way in which a text may mean one of a few names, as for a warning or a proposal.

A link must never be wrong, so `links` is stricter.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from fato_desk.campaign.model.state import Campaign
from fato_desk.rules.character import Character
from fato_desk.rules.names import fold

WORD = re.compile(r"[^\W_]+")  # underscores around a name are emphasis
TITLES_AND_PARTICLES = frozenset(
    "ser sir don donna fra dama lady lord suor conte contessa mastro messer madonna padre madre frate "  # noqa: SIM905
    "capitano the del dei della von van".split()
)

Words = tuple[str, ...]


class Mention(NamedTuple):
    id: str
    start: int
    end: int


class _Known(NamedTuple):
    ids: dict[Words, str]
    capitalised: set[Words]  # "Grigio" is Lupo Grigio, and "grigio" only a colour
    longest: int  # words


@lru_cache(8)
def _by_words(names: tuple[tuple[str, str], ...]) -> _Known:
    """Index each whole name, and each long word that is in no other name. Of two alike, the later wins."""
    whole = {tuple(WORD.findall(fold(name))): id for id, name in names}
    owners: dict[Words, set[str]] = {}
    for id, name in names:
        for place, word in enumerate(WORD.findall(name)):
            if len(word) > 3 and (place == 0 or word[0].isupper()):
                owners.setdefault((fold(word),), set()).add(id)
    single = {word: ids.pop() for word, ids in owners.items() if len(ids) == 1}
    return _Known(
        single | whole, set(single) - {words[:1] for words in whole}, max(map(len, whole), default=0)
    )


def find(text: str, names: Iterable[tuple[str, str]]) -> list[Mention]:
    """Find the `names`, given as (id, name), in the text. At each place the longest name wins."""
    return _find(text, tuple(names))


@lru_cache(512)
def _find(text: str, names: tuple[tuple[str, str], ...]) -> list[Mention]:
    (known, capitalised, longest), tokens = _by_words(names), list(WORD.finditer(text))
    words = [fold(each[0]) for each in tokens]
    found, place = [], 0
    while place < len(words):
        sizes = range(min(longest, len(words) - place), 0, -1)
        size = next((each for each in sizes if tuple(words[place : place + each]) in known), 0)
        name = tuple(words[place : place + size])
        if name and (name not in capitalised or tokens[place][0][0].isupper()):
            found.append(Mention(known[name], tokens[place].start(), tokens[place + size - 1].end()))
        place += size or 1
    return found


def at_table(campaign: Campaign, text: str) -> list[Mention]:
    """Find those who have a seat, by their own names or their cover names."""
    people = campaign.existing(Character, campaign.at_table())
    covers = [(each.character, each.cover) for each in campaign.disguises(campaign.live_id) if each.cover]
    return find(text, [*((each.id, each.name) for each in people), *covers])
