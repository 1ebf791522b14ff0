"""Reads a typed list of who joins, such as `Capo, 2 Banditi`, and seats them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fato_desk.campaign.model import plurals
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.roster import characters
from fato_desk.campaign.table import seating
from fato_desk.rules.character import Character, Role
from fato_desk.rules.dice import Amount
from fato_desk.rules.names import clean_name, fold, one_line
from fato_desk.rules.refusal import Cause, Refusal, require_range

MOST_NAMES = 30


class Newcomer(NamedTuple):
    copies: int | Amount | None  # none is the character in person
    character: Character  # with a new id, if the campaign lacks it


def pieces_of(campaign: Campaign, typed: str) -> list[str]:
    """Split at commas, and at an "e" before a count. A name that the campaign has stays whole."""
    text = one_line(typed)
    if any(fold(each.name) == fold(text) for each in campaign.all(Character)):
        return [text]
    return [piece for each in re.split(r"[,;]| (?:e|and) (?=[0-9])", text) if (piece := each.strip())]


def new_png(name: str, copies: int | Amount | None) -> Character:
    own = plurals.singular(name) if copies and copies != 1 else name
    return Character(new_id(), own[:1].upper() + own[1:], Role.PNG)


def read_one(campaign: Campaign, typed: str) -> Newcomer:
    copies, name = seating.parse_wanted(typed)
    name = clean_name(name)
    known = campaign.roster() if copies else campaign.present()
    alike = [each for each in known if seating.is_called(each, name, in_plural=copies is not None)]
    found = min(alike, key=lambda each: (fold(each.name) != fold(name), each.archived), default=None)
    return Newcomer(copies, found or new_png(name, copies))


def read(campaign: Campaign, pieces: Sequence[str]) -> list[Newcomer]:
    require_range("party", len(pieces), (0, MOST_NAMES))
    return [read_one(campaign, each) for each in pieces]


def on_roster(draft: Draft, listed: Sequence[Newcomer]) -> list[Newcomer]:
    """Create those whom the campaign lacks. A new name that is listed twice is created once."""
    if not listed:
        raise Refusal(Cause.NOBODY_TO_ADD)
    created: dict[str, Character] = {}
    found = []
    for copies, character in listed:
        is_new = draft.find(Character, character.id) is None
        if is_new and created.setdefault(fold(character.name), character) is character:
            characters.create(draft, character)
        found.append(Newcomer(copies, created[fold(character.name)] if is_new else character))
    return found


def seat(draft: Draft, listed: Sequence[Newcomer], *, hidden: bool = False, cover: str = "") -> None:
    for copies, character in on_roster(draft, listed):
        if copies:
            seating.add_copies(draft, character.id, copies, hidden=hidden, cover=cover)
        else:
            seating.join(draft, [character.id], hidden=hidden, cover=cover)
