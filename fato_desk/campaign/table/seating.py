"""Who takes part in the giocata, and in what order."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model import cleanup, plurals
from fato_desk.campaign.model.draft import Draft, require_someone, without
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.secrets import copy_numbers, cover_numbers, disguises
from fato_desk.campaign.table import giocate, meetings, turns
from fato_desk.rules.character import Character, Role
from fato_desk.rules.dice import Amount, parse_amount
from fato_desk.rules.names import LONGEST_NAME, fold, one_line
from fato_desk.rules.refusal import Cause, Refusal, require_range

COPIES_BOUNDS = (1, 50)


class Wanted(NamedTuple):
    copies: int | Amount | None
    name: str


_COUNT = r"([0-9]{1,6}|[0-9]{0,3}d[0-9]{1,4}(?: ?[-+−] ?[0-9]{1,4})?)"


def _count(text: str) -> int | Amount:
    return int(text) if text.isdigit() else parse_amount(text)


def parse_wanted(typed: str) -> Wanted:
    """Read "3 Briganti", "1d6 Lupi" or "Brigante x3"; with no count, the character in person."""
    text = one_line(typed)
    if found := re.fullmatch(rf"{_COUNT}(?: ?[x×])?(?: (.*))?", text, re.IGNORECASE):
        return Wanted(_count(found[1]), found[2] or "")
    if found := re.fullmatch(rf"(.*) [x×] ?{_COUNT}", text, re.IGNORECASE):
        return Wanted(_count(found[2]), found[1])
    return Wanted(None, text)


def is_called(character: Character, name: str, *, in_plural: bool) -> bool:
    """Without a count, Lupa is not Lupo."""
    return fold(character.name) == fold(name) or (
        in_plural and plurals.stems(character.name) == plurals.stems(name)
    )


def candidates(campaign: Campaign, wanted: Wanted) -> list[Character]:
    """List who could join under that name, the closest first."""
    here, seated = (
        (None, campaign.live_id),
        campaign.live.seats if campaign.live else giocate.likely_cast(campaign),
    )
    stems = plurals.stems(wanted.name)
    found = [
        each
        for each in campaign.by_name(Character)
        if not each.archived
        and all(stem in fold(each.name) for stem in stems)
        and (
            each.role is Role.PNG and each.copy_in is None
            if wanted.copies is not None
            else each.id not in seated and each.copy_in in here
        )
    ]
    return sorted(
        found, key=lambda each: (fold(each.name) != fold(wanted.name), plurals.stems(each.name) != stems)
    )


def join(draft: Draft, people: Iterable[str], *, hidden: bool = False, cover: str = "") -> None:
    """One who comes back keeps the cover name that it had."""
    targets = require_someone(people)
    giocata = draft.require_live()
    for character in draft.existing(Character, targets):
        if character.id in giocata.seats:
            raise Refusal(Cause.ALREADY_SEATED, name=character.name)
        if character.role is Role.PNG:
            old = draft.disguise(character.id)
            name = cover.strip() or old.cover or disguises.lasting_cover(draft, character)
            disguises.wear(draft, replace(cover_numbers.named(old, name), hidden=hidden))
    draft.edit_live(seats=(*giocata.seats, *targets), departed=without(giocata.departed, *targets))
    copy_numbers.renumber(draft, targets, new=without(targets, *giocata.departed))
    concealed = all(draft.who(each).hidden for each in targets)
    draft.report(What.JOINED_HIDDEN if concealed else What.JOINED, targets, headline=True)
    fresh = without(targets, *giocata.acted)
    if giocata.current is None and turns.anyone_can_act(draft, fresh):
        turns.hand_on(draft, fresh)


def add_copies(
    draft: Draft,
    template: str,
    count: int | Amount,
    *,
    hidden: bool = False,
    cover: str = "",
    like: Character | None = None,
) -> None:
    """The copies are made `like` that version of the template, if one is given."""
    if isinstance(count, Amount):
        count = max(1, count.roll(draft.roller).total)
    require_range("copies", count, COPIES_BOUNDS)
    giocata = draft.require_live()
    original = like or draft.get(Character, template)
    if original.role is not Role.PNG:
        raise Refusal(Cause.ONLY_PNG, name=original.name)
    stem = original.name[: LONGEST_NAME - 7]
    copies = [new_id() for _copy in range(count)]
    for place, id in enumerate(copies):
        name = f"{stem} {10**5 + place}"  # last in the order, until `join` numbers it
        draft.put(
            replace(
                original,
                id=id,
                name=name,
                copy_in=giocata.id,
                copy_of=template,
                state=original.state.rested(),
            )
        )
        draft.put_note(id, draft.note(template))
    draft.edit_live(copies={fold(stem): 0} | giocata.copies)
    join(draft, copies, hidden=hidden, cover=cover)


def leave(draft: Draft, people: Iterable[str]) -> None:
    giocata = draft.require_live()
    targets = require_someone(each for each in people if each in giocata.seats)
    meetings.note(draft)
    draft.report(What.LEFT, targets)
    cleanup.leave_table(draft, giocata.id, *targets)


def move(draft: Draft, people: Iterable[str], row: int) -> None:
    """Put them, in their present order, just above what is now that row."""
    seats = draft.require_live().seats
    wanted = set(people)
    moving = require_someone(each for each in seats if each in wanted)
    row = max(0, row)
    order = (*without(seats[:row], *moving), *moving, *without(seats[row:], *moving))
    if order != seats:
        draft.edit_live(seats=order)
        draft.report(What.MOVED, moving)
        draft.field = f"order of {moving}"


def nudge(draft: Draft, people: Sequence[str], by: int) -> None:
    seats = draft.require_live().seats
    places = [seats.index(each) for each in require_someone(each for each in people if each in seats)]
    move(draft, people, min(places) - 1 if by < 0 else max(places) + 2)
