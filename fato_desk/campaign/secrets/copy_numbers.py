"""Numbering the copies of a PNG so that a gap never gives away one that the players cannot see.

Those in plain sight have numbers, and a lone one has none. Those hidden or under a cover name have letters.
A number that has reached the chat is kept and never used again, and so are those below it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, product
from string import ascii_uppercase

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft, without
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.secrets import cover_numbers
from fato_desk.rules.character import Character
from fato_desk.rules.names import fold

MARK = "[0-9]+|[A-Z]{1,2}"
_MARKED = re.compile(f"(.*) ({MARK})")


def _stem_and_mark(name: str, stems: Iterable[str]) -> tuple[str, str]:
    found = None if fold(name) in stems else _MARKED.fullmatch(name)
    return (found[1], found[2]) if found else (name, "")


def kind_of(character: Character, giocata: Giocata) -> str:
    """Return the character's name without a copy's number or letter."""
    return _stem_and_mark(character.name, giocata.copies)[0] if character.copy_in else character.name


def _letters() -> Iterator[str]:
    return ("".join(each) for size in count(1) for each in product(ascii_uppercase, repeat=size))


def _number_of(mark: str) -> int:
    """A lone copy counts as the first, and one with letters comes after all the others."""
    return int(mark or 1) if not mark.isalpha() else 10**9


def _new_names(draft: Draft, stem: str, family: list[tuple[Character, str]]) -> dict[str, str]:
    giocata = draft.require_live()
    last_told = giocata.copies[fold(stem)]
    told, masked, seen = dict[str, str](), dict[str, str](), list[str]()
    for copy, mark in sorted(family, key=lambda each: _number_of(each[1])):
        disguise = draft.disguise(copy.id)
        if _number_of(mark) <= last_told:
            told[copy.id] = mark
        elif disguise.hidden or disguise.cover:
            masked[copy.id] = mark
        else:
            seen.append(copy.id)
    others = draft.existing(Character, without(giocata.seats, *told, *masked, *seen))
    may_go_unmarked = not last_told and all(fold(each.name) != fold(stem) for each in others)
    if len(family) == 1 and may_go_unmarked:
        return {family[0][0].id: stem}
    taken = {
        fold(each.name)
        for each in draft.all(Character)
        if each.copy_in is None or masked.get(each.id, "").isalpha()
    }
    numbers = (name for number in count(last_told + 1) if fold(name := f"{stem} {number}") not in taken)
    letters = (name for mark in _letters() if fold(name := f"{stem} {mark}") not in taken)
    names = {id: next(letters) for id, mark in masked.items() if not mark.isalpha()}
    if len(seen) == 1 and may_go_unmarked:
        return names | {seen[0]: stem}
    names |= {id: f"{stem} 1" for id, mark in told.items() if not mark and seen}
    return names | {id: next(numbers) for id in seen}


def renumber(draft: Draft, people: Sequence[str], *, new: Iterable[str] = ()) -> None:
    """Renumber the covers, and all copies of the same PNGs as `people`. The `new` had no name to lose."""
    giocata, wanted = draft.require_live(), set(people)
    renamed = {id: change for id, change in cover_numbers.renumber(draft).items() if id not in wanted}
    families: dict[str, list[tuple[Character, str]]] = {}
    for copy in draft.existing(Character, dict.fromkeys((*giocata.seats, *giocata.departed))):
        stem, mark = _stem_and_mark(copy.name, giocata.copies)
        if copy.copy_in == giocata.id and fold(stem) in giocata.copies:
            families.setdefault(stem, []).append((copy, mark))
    for stem, family in families.items():
        if wanted & {copy.id for copy, _mark in family}:
            for id, name in _new_names(draft, stem, family).items():
                if (old := draft.get(Character, id).name) != name:
                    draft.edit(Character, id, name=name)
                    renamed[id] = f"{old} → {name}"
    if known := without(renamed, *new):
        draft.report(What.RENUMBERED, known, ", ".join(renamed[each] for each in known))


def announce(draft: Draft, people: Iterable[str]) -> None:
    """Note that their names are about to reach the chat, so that their numbers are kept."""
    if (giocata := draft.live) is None:
        return
    last_told = dict(giocata.copies)
    for copy in draft.existing(Character, people):
        (stem, mark), disguise = _stem_and_mark(copy.name, last_told), draft.disguise(copy.id)
        if disguise.cover and not (disguise.hidden or disguise.told):
            draft.put(replace(disguise, told=True))
        is_plain = not (disguise.hidden or disguise.cover or mark.isalpha())
        if copy.copy_in == giocata.id and fold(stem) in last_told and is_plain:
            last_told[fold(stem)] = max(last_told[fold(stem)], _number_of(mark))
    draft.edit_live(copies=last_told)
