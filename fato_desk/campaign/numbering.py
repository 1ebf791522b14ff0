"""Numbering the copies of a PNG so that a gap never gives away one that the players cannot see.

Those in plain sight have numbers, and a lone one has none. Those hidden or under a cover name have letters.
A name that has reached the chat is kept.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import count, product
from string import ascii_uppercase

from fato_desk.campaign.draft import Draft, without
from fato_desk.campaign.events import What
from fato_desk.rules.character import Character
from fato_desk.rules.names import fold

_MARK = re.compile(r"(.*) ([0-9]+|[A-Z]{1,2})")


def _stem_and_mark(name: str, stems: Iterable[str]) -> tuple[str, str]:
    found = None if fold(name) in stems else _MARK.fullmatch(name)
    return (found[1], found[2]) if found else (name, "")


def _letters() -> Iterator[str]:
    return ("".join(each) for size in count(1) for each in product(ascii_uppercase, repeat=size))


def _new_names(draft: Draft, stem: str, family: list[tuple[Character, str]]) -> dict[str, str]:
    giocata = draft.require_live()
    masked, seen, fixed = [], [], []
    for copy, mark in sorted(family, key=lambda each: (each[1].isalpha(), len(each[1]), each[1])):
        disguise = draft.disguise(copy.id)
        if copy.id in giocata.unannounced and (disguise.hidden or disguise.cover):
            masked.append((copy, mark))
        elif copy.id in giocata.unannounced and copy.id in giocata.seats:
            seen.append(copy)
        else:
            fixed.append((copy, mark))
    ours = {copy.id for copy, _mark in family}
    in_person = any(
        fold(each.name) == fold(stem) for each in draft.existing(Character, without(giocata.seats, *ours))
    )
    if len(family) == 1 and not in_person:
        return {copy.id: stem for copy in (*seen, *(copy for copy, _mark in masked))}
    taken = {fold(each.name) for each in draft.all(Character) if each.copy_in is None}
    taken |= {fold(copy.name) for copy, mark in (*fixed, *masked) if mark.isalpha() or (copy, mark) in fixed}
    numbers = (name for number in count(1) if fold(name := f"{stem} {number}") not in taken)
    letters = (name for mark in _letters() if fold(name := f"{stem} {mark}") not in taken)
    names = {copy.id: next(letters) for copy, mark in masked if not mark.isalpha()}
    if len(seen) == 1 and not fixed and not in_person:
        return names | {seen[0].id: stem}
    # One that the players know with no number becomes the first, once there is a second.
    unmarked = [copy for copy, mark in fixed if not mark and seen]
    return names | {copy.id: next(numbers) for copy in (*unmarked, *seen)}


def renumber(draft: Draft, people: Iterable[str], *, new: Iterable[str] = ()) -> None:
    """All the copies of the same PNGs as those people. The `new` have had no name to lose."""
    giocata, wanted = draft.require_live(), set(people)
    families: dict[str, list[tuple[Character, str]]] = {}
    for copy in draft.existing(Character, dict.fromkeys((*giocata.seats, *giocata.departed))):
        stem, mark = _stem_and_mark(copy.name, giocata.copies)
        if copy.copy_in == giocata.id and fold(stem) in giocata.copies:
            families.setdefault(stem, []).append((copy, mark))
    renamed = {}
    for stem, family in families.items():
        if wanted & {copy.id for copy, _mark in family}:
            for id, name in _new_names(draft, stem, family).items():
                if (old := draft.get(Character, id).name) != name:
                    draft.edit(Character, id, name=name)
                    renamed[id] = f"{old} → {name}"
    if known := without(renamed, *new):
        draft.report(What.RENUMBERED, known, ", ".join(renamed[each] for each in known))


def announce(draft: Draft, people: Iterable[str]) -> None:
    """Their names are about to reach the chat."""
    if giocata := draft.live:
        told = [each for each in people if not (draft.disguise(each).hidden or draft.disguise(each).cover)]
        draft.edit_live(unannounced=without(giocata.unannounced, *told))
