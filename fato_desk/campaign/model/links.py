"""The names of characters, places and factions link by themselves, wherever they are written.

No link is stored, so no text is ever rewritten. A name that could be two things links to neither.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.mentions import TITLES_AND_PARTICLES, WORD, Mention, Words
from fato_desk.campaign.model.records import Disguise, Note, new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Cover, Faction, FormerName, Memo, Place
from fato_desk.rules.character import Character
from fato_desk.rules.names import fold, split_list

Source = str | datetime | None  # the id of a Memo or a Note, or the time of a journal's entry

_ARTICLE = re.compile(r"il|lo|la|l|i|gli|le|the")
_WITH_AN_ARTICLE = re.compile(rf"{_ARTICLE.pattern}|(de|a|da|ne|su|co)(l|ll|llo|lla|lle|i|gli)")
_BETWEEN_WORDS = re.compile(r"[ \u00a0'’,&()-]+|(?<=\b\w)\. ")  # a full stop only after an initial
_SHORTEST_PART = 3  # letters


class Name(NamedTuple):
    id: str
    text: str
    is_of_a_person: bool = False  # whose first name or surname is enough


class _Meaning(NamedTuple):
    id: str | None  # none where it could be several
    needs_capital: bool = False
    needs_article: bool = False
    part: int | None = None  # its place in a longer name


@lru_cache(8192)
def _words_of(name: Name) -> list[tuple[Words, _Meaning]]:
    written = WORD.findall(name.text)
    has_article = len(written) > 1 and bool(_ARTICLE.fullmatch(fold(written[0])))
    words = written[has_article:]
    is_one_word = len(words) == 1
    needs_article = is_one_word and has_article
    # A lone word without its capital is a common one: "una rosa" is not Rosa.
    needs_capital = is_one_word and not (needs_article and words[0].islower())
    found = [
        (tuple(map(fold, words)), _Meaning(name.id, needs_capital, needs_article and words[0].islower()))
    ]
    for place, word in enumerate(words if name.is_of_a_person and not is_one_word else ()):
        if len(word) >= _SHORTEST_PART and word[0].isupper() and fold(word) not in TITLES_AND_PARTICLES:
            found.append(((fold(word),), _Meaning(name.id, needs_capital=True, part=place)))
    return found if words else []


class _Index:
    def __init__(self, names: Iterable[Name]) -> None:
        whole, parts = dict[Words, _Meaning](), dict[Words, _Meaning]()
        for words, meaning in (each for name in names for each in _words_of(name)):
            known = whole if meaning.part is None else parts
            if known.setdefault(words, meaning).id != meaning.id:
                known[words] = _Meaning(None, part=meaning.part)
        self.meanings = parts | whole
        self.longest = defaultdict[str, int](int)  # in words, by the first
        for words in self.meanings:
            self.longest[words[0]] = max(self.longest[words[0]], len(words))


class _Reading:
    """One text is read against some indexes. Where two have a name, the first one's holds."""

    def __init__(self, text: str, indexes: Sequence[_Index]) -> None:
        self._text, self._indexes, self._tokens = text, indexes, list(WORD.finditer(text))
        self._words = [fold(each[0]) for each in self._tokens]

    def _are_joined(self, first: int, last: int) -> bool:
        tokens = self._tokens
        if first < 0 or last >= len(tokens):
            return False
        gaps = ((tokens[at].end(), tokens[at + 1].start()) for at in range(first, last))
        return all(_BETWEEN_WORDS.fullmatch(self._text, *gap) for gap in gaps)

    def _is_someone_elses(self, at: int, part: int) -> bool:
        """Neither "Mara Ashe" nor "Corvin Blake" is Corvin Ashe."""
        other = at - 1 if part else at + 1
        if not 0 <= other < len(self._tokens):
            return False
        first, second = (self._tokens[each] for each in sorted((at, other)))
        is_a_name = self._tokens[other][0][0].isupper() and self._words[other] not in TITLES_AND_PARTICLES
        is_an_article = _WITH_AN_ARTICLE.fullmatch(self._words[other])
        return self._text[first.end() : second.start()] == " " and is_a_name and not is_an_article

    def _holds(self, meaning: _Meaning, at: int) -> bool:
        if meaning.needs_capital and self._tokens[at][0][0].islower():
            return False
        if meaning.needs_article:
            return self._are_joined(at - 1, at) and bool(_WITH_AN_ARTICLE.fullmatch(self._words[at - 1]))
        return meaning.part is None or not self._is_someone_elses(at, meaning.part)

    def _longest_at(self, at: int) -> tuple[int, _Meaning | None]:
        most = max(each.longest.get(self._words[at], 0) for each in self._indexes)
        for size in range(min(most, len(self._words) - at), 0, -1):
            words = tuple(self._words[at : at + size])
            meanings = [found for each in self._indexes if (found := each.meanings.get(words))]
            if meanings and self._are_joined(at, at + size - 1):
                meaning = min(meanings, key=lambda each: each.part is not None)
                return size, meaning if self._holds(meaning, at) else None
        return 1, None

    def mentions(self) -> Iterator[Mention]:
        free_from, starts = 0, [each.longest for each in self._indexes]
        for at, word in enumerate(self._words):
            if at >= free_from and any(word in each for each in starts):
                size, meaning = self._longest_at(at)
                free_from = at + size
                if meaning and meaning.id:
                    yield Mention(meaning.id, self._tokens[at].start(), self._tokens[free_from - 1].end())


@lru_cache(4096)  # the Diario asks again about the same texts at every step
def _mentions(text: str, indexes: tuple[_Index, ...]) -> list[Mention]:
    return list(_Reading(text, indexes).mentions())


def _own_names(subject: Character | Place | Faction) -> list[Name]:
    is_a_person = isinstance(subject, Character)
    others = split_list(subject.other_names) if subject.other_names else ()
    return [Name(subject.id, subject.name, is_a_person), *(Name(subject.id, each) for each in others)]


class _Names:
    """These are all the names in use. It holds nothing else of the campaign, so a draft may share it."""

    def __init__(self, campaign: Campaign) -> None:
        by_giocata = defaultdict[str | None, list[Name]](list)
        for character in campaign.all(Character):
            by_giocata[character.copy_in] += _own_names(character)[: 1 if character.copy_in else None]
        others: list[Place | Faction] = [*campaign.all(Place), *campaign.all(Faction)]
        by_giocata[None] += [name for each in others for name in _own_names(each)]
        by_giocata[None] += [Name(each.id, each.name) for each in campaign.all(Cover)]
        for disguise in (each for each in campaign.all(Disguise) if each.cover):
            by_giocata[disguise.giocata].append(Name(disguise.character, disguise.cover))
        self._by_giocata, self._everywhere = by_giocata, _Index(by_giocata.pop(None, ()))
        self._former = [
            (
                each,
                frozenset(each.texts),
                Name(each.subject, each.name, bool(campaign.find(Character, each.subject))),
            )
            for each in campaign.all(FormerName)
        ]
        self._indexes: dict[tuple[Name, ...], _Index] = {}

    def _index(self, names: tuple[Name, ...]) -> _Index:
        if names not in self._indexes:
            self._indexes[names] = _Index(names)
        return self._indexes[names]

    def indexes(self, giocata: str | None, source: Source) -> tuple[_Index, ...]:
        former = tuple(
            name
            for each, texts, name in self._former
            if (source < each.until if isinstance(source, datetime) else source in texts)
        )
        layers = former, tuple(self._by_giocata.get(giocata, ()))
        return *(self._index(each) for each in layers if each), self._everywhere


def find(campaign: Campaign, text: str, giocata: str | None = None, source: Source = None) -> list[Mention]:
    """That giocata's copies and cover names link too."""
    if "links" not in campaign.from_names:
        campaign.from_names["links"] = _Names(campaign)
    return _mentions(text, campaign.from_names["links"].indexes(giocata, source))


def in_record(campaign: Campaign, record: Memo | Note) -> list[Mention]:
    return find(campaign, record.text, record.giocata if isinstance(record, Memo) else None, record.id)


def key_words(campaign: Campaign, id: str) -> list[str]:
    """Return folded words of which a text must hold one, if it is to name that subject."""
    subject = campaign.subject(id)
    covers: list[Cover | FormerName] = [
        *campaign.existing(Cover, [id]),
        *(each for each in campaign.all(FormerName) if each.subject == id),
    ]
    names = [
        *(_own_names(subject) if subject else ()),
        *(Name(id, each.name, is_of_a_person=True) for each in covers),
        *(Name(id, each.cover) for each in campaign.all(Disguise) if each.character == id),
    ]
    return sorted({max(words, key=len) for name in names for words, _meaning in _words_of(name)})


_folded = lru_cache(16384)(fold)


def texts_naming(campaign: Campaign, id: str) -> list[Memo | Note]:
    words = key_words(campaign, id)
    every: list[Memo | Note] = [*campaign.all(Memo), *campaign.all(Note)]
    holds_one = re.compile("|".join(map(re.escape, words)) or "(?!)").search
    return [
        record
        for record in every
        if (isinstance(record, Memo) and id in record.named)
        or (holds_one(_folded(record.text)) and any(each.id == id for each in in_record(campaign, record)))
    ]


def keep_through_renaming(draft: Draft, id: str, old: str, new: str, *, is_a_cover: bool = False) -> None:
    """Call this just before one of the subject's names changes from `old` to `new`."""
    if fold(old) == fold(new):
        return
    words = [max(words, key=len) for words, _meaning in _words_of(Name(id, old, is_of_a_person=True))]
    having_it = (
        each for each in texts_naming(draft, id) if any(word in _folded(each.text) for word in words)
    )
    texts = tuple(sorted(each.id for each in having_it))
    taken_back = [each for each in draft.all(FormerName) if (each.subject, each.name) == (id, new)]
    for former in taken_back:
        draft.remove(former)
    if texts or not taken_back:
        draft.put(FormerName(new_id(), id, old, draft.now, texts, is_a_cover))
