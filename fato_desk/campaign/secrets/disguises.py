"""Hiding a PNG from the players, or giving it a cover name.

A `Disguise` says how a PNG is seen in one giocata. Its `Cover` lasts, and gives each new disguise its name.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from fato_desk.campaign.model import links
from fato_desk.campaign.model.draft import Draft, require_someone
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.records import Disguise, Status
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Cover
from fato_desk.campaign.secrets import copy_numbers, cover_numbers
from fato_desk.rules.character import Character, Role
from fato_desk.rules.names import clean_name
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


def lasting_cover(campaign: Campaign, character: Character) -> str:
    """A copy has that of the PNG that it was made from."""
    return cover.name if (cover := campaign.find(Cover, character.copy_of or character.id)) else ""


def _keep_cover(draft: Draft, png: str, name: str) -> None:
    """The paused giocate follow, since they are still to be played."""
    if old := draft.find(Cover, png):
        links.keep_through_renaming(draft, png, old.name, name, is_a_cover=True)
    if name:
        draft.put(replace(old, name=name) if old else Cover(png, name))
    else:
        draft.discard(Cover, png)
    for giocata in (each for each in draft.giocate(Status.PAUSED) if png in each.everyone):
        put_disguise(draft, cover_numbers.named(draft.disguise(png, giocata.id), name))


def wear(draft: Draft, disguise: Disguise) -> None:
    """Put the disguise on. The cover name of a PNG in person lasts beyond the giocata."""
    put_disguise(draft, disguise)
    if draft.get(Character, disguise.character).copy_in is None:
        _keep_cover(draft, disguise.character, disguise.cover_as_typed)


def set_cover(draft: Draft, png: str, typed: str) -> None:
    """Give the PNG a cover name or lift it, whether it is at the table or not."""
    character, name = draft.get(Character, png), clean_name(typed) if typed.strip() else ""
    if draft.live and png in draft.live.everyone:
        give_cover(draft, [png], name)
    elif character.role is Role.PG and name:
        raise Refusal(Cause.ONLY_PNG, name=character.name)
    elif name != lasting_cover(draft, character):
        _keep_cover(draft, png, name)
        draft.report(What.COVER_SET if name else What.COVER_LIFTED, [png], name)


def give_cover(draft: Draft, people: Iterable[str], name: str) -> None:
    """Give them a cover name. If it is empty, the players know them by their own."""
    changed = []
    for character in _pngs(draft, people):
        if (new := cover_numbers.named(old := draft.disguise(character), name)) != old:
            wear(draft, new)
            changed.append(character)
    if changed:
        copy_numbers.renumber(draft, changed)
        given = ", ".join(filter(None, (draft.disguise(each).cover for each in changed)))
        draft.report(What.COVER_GIVEN if given else What.COVER_DROPPED, changed, given, headline=True)
