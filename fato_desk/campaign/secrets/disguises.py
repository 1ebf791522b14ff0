"""Hiding a PNG from the players, or giving it a cover name."""

from collections.abc import Iterable

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft, require_someone
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.records import Disguise
from fato_desk.campaign.secrets import copy_numbers, cover_numbers
from fato_desk.rules.character import Character, Role
from fato_desk.rules.refusal import Cause, Refusal


def put_disguise(draft: Draft, disguise: Disguise) -> None:
    if disguise.hidden or disguise.cover:
        draft.put(disguise)
    else:
        draft.discard(Disguise, disguise.id)


def _pngs(draft: Draft, people: Iterable[str]) -> list[str]:
    targets = draft.existing(Character, require_someone(people))
    if pg := next((each for each in targets if each.role is Role.PG), None):
        raise Refusal(Cause.ONLY_PNG, name=pg.name)
    draft.require_live()
    return require_someone(each.id for each in targets)


def toggle_hidden(draft: Draft, people: Iterable[str]) -> None:
    targets = _pngs(draft, people)
    hide = not all(draft.disguise(each).hidden for each in targets)
    for character in targets:
        put_disguise(draft, replace(draft.disguise(character), hidden=hide))
    copy_numbers.renumber(draft, targets)
    draft.report(What.HIDDEN if hide else What.REVEALED, targets, headline=True)


def give_cover(draft: Draft, people: Iterable[str], name: str) -> None:
    """Give them a cover name. If it is empty, the players know them by their own."""
    changed = []
    for character in _pngs(draft, people):
        if (new := cover_numbers.named(old := draft.disguise(character), name)) != old:
            put_disguise(draft, new)
            changed.append(character)
    if changed:
        copy_numbers.renumber(draft, changed)
        given = ", ".join(filter(None, (draft.disguise(each).cover for each in changed)))
        draft.report(What.COVER_GIVEN if given else What.COVER_DROPPED, changed, given, headline=True)
