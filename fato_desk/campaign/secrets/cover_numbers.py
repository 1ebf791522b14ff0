"""Numbering those in sight under one cover name, so that the players can name a target.

As with copies, the numbers show no gap for one who is hidden, and those that have reached the chat stay.
"""

from itertools import count

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.records import Disguise
from fato_desk.rules.names import LONGEST_NAME, clean_name, fold


def named(disguise: Disguise, typed: str) -> Disguise:
    """Return the disguise under that cover name, or none. An unchanged cover keeps its number."""
    name = clean_name(typed) if typed.strip() else ""
    if name in (disguise.cover, disguise.cover_as_typed):
        return disguise
    return replace(disguise, cover=name, shared="", told=False)


def _number_of(disguise: Disguise) -> int:
    return int(disguise.cover.rpartition(" ")[2]) if disguise.shared else 0


def _new_numbers(family: list[Disguise], seats: tuple[str, ...], taken: set[str]) -> dict[str, int]:
    in_sight = [each for each in family if each.character in seats and not each.hidden]
    last_told = max((_number_of(each) for each in family if each.told), default=0)
    kept = {each.id: _number_of(each) for each in family if 0 < _number_of(each) <= last_told}
    if len(in_sight) < 2 and not kept:
        return {}
    if not kept and (first := next((each for each in family if each.told), None)):
        # They met it alone, so it counts as the first.
        kept, last_told = {first.id: 1}, 1
    stem = family[0].cover_as_typed[: LONGEST_NAME - 4]
    free = (number for number in count(last_told + 1) if fold(f"{stem} {number}") not in taken)
    waiting = sorted(
        (each for each in in_sight if each.id not in kept), key=lambda each: _number_of(each) or 10**9
    )
    return kept | {each.id: next(free) for each in waiting}


def renumber(draft: Draft) -> dict[str, str]:
    """Renumber the cover names, and return each change in words, by character."""
    giocata = draft.require_live()
    families: dict[str, list[Disguise]] = {}
    for character in dict.fromkeys((*giocata.seats, *giocata.departed)):
        if (disguise := draft.disguise(character)).cover:
            families.setdefault(fold(disguise.cover_as_typed), []).append(disguise)
    changes = {}
    for family in families.values():
        numbers = _new_numbers(family, giocata.seats, taken=set(families))
        spelling = family[0].cover_as_typed
        for old in family:
            if (number := numbers.get(old.id, 0)) != _number_of(old):
                cover = f"{spelling[: LONGEST_NAME - 4]} {number}" if number else old.cover_as_typed
                draft.put(replace(old, cover=cover, shared=spelling if number else ""))
                changes[old.character] = f"{old.cover} → {cover}"
    return changes
