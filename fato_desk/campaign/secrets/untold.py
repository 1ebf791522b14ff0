"""A change is untold if the players were not told of it, because it was secret or its line was unticked.

An effect that they were not told of is marked as secret, and items are left out of what they see. A change
to a gauge cannot be left out without lying, so it is remembered, and the Fato is warned before it shows.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import filterfalse
from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.records import Aspect, Disclosure, Untold, UntoldChange, Withheld
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.secrets import knowledge
from fato_desk.rules.character import Character
from fato_desk.rules.effects import Effect
from fato_desk.rules.names import fold
from fato_desk.rules.refusal import Cause, Refusal


class Giveaway(NamedTuple):
    """This is a secret that a text for the players cannot help showing."""

    who: e.Who
    aspect: Aspect | None  # none for a secret effect that shows in a roll
    changes: Sequence[UntoldChange] = ()


def showing(campaign: Campaign, character: str, aspect: Aspect, at: datetime | None) -> list[UntoldChange]:
    """Return the untold changes that could be seen on the character's sheet at that time, or now."""
    record = campaign.untold(character)
    found = [each for each in record.changes if each.aspect is aspect]
    if aspect is Aspect.ITEMS and min(record.surplus.values(), default=0) >= 0:
        return []  # what it has gained is simply left out
    if at is None:
        return [each for each in found if not each.refilled]
    return [each for each in found if each.when <= at <= (each.refilled or at)]


def _put(draft: Draft, character: str, changes: Iterable[UntoldChange]) -> None:
    if (record := Untold(character, tuple(changes))).changes and draft.find(Character, character):
        draft.put(record)
    else:
        draft.discard(Untold, character)


def _add(draft: Draft, character: str, change: UntoldChange) -> None:
    _put(draft, character, (*draft.untold(character).changes, change))


def _drop(draft: Draft, character: str, which: Callable[[UntoldChange], object]) -> None:
    _put(draft, character, filterfalse(which, draft.untold(character).changes))


def _revise(draft: Draft, character: str, which: Callable[[UntoldChange], object], **fields: object) -> None:
    changes = draft.untold(character).changes
    _put(draft, character, (replace(each, **fields) if which(each) else each for each in changes))


def note(draft: Draft, character: str, aspect: Aspect, item: str = "", quantity: int = 0) -> None:
    """Remember that change to the sheet, if it is being made in secret."""
    if draft.is_secret:
        _add(draft, character, UntoldChange(draft.now, aspect, item, quantity))


def note_refill(draft: Draft, character: str, gauge: Aspect) -> None:
    """A full gauge gives nothing away, though a line from before that is still to be posted may."""
    _revise(draft, character, lambda each: each.aspect is gauge and not each.refilled, refilled=draft.now)


def forget_refilled(draft: Draft) -> None:
    for record in draft.all(Untold):
        _drop(draft, record.id, lambda each: each.refilled)


def give_away(draft: Draft, giveaways: Iterable[Giveaway]) -> None:
    """Note that the players have seen those secrets, so that a resoconto can show them too."""
    for each in giveaways:
        was_untold = showing(draft, each.who.id, Aspect.VITALITA, None)
        _drop(draft, each.who.id, each.changes.__contains__)
        if was_untold and not showing(draft, each.who.id, Aspect.VITALITA, None):
            draft.report(e.What.VITALITA_SHOWN, [each.who.id])


def rename_item(draft: Draft, character: str, old: str, new: str) -> None:
    _revise(draft, character, lambda each: fold(each.item) == fold(old), item=new)


def changes_made_by(entry: e.Entry) -> Iterator[tuple[str, UntoldChange]]:
    event = entry.event
    for shift in e.shifts_of(event):
        if shift.before != shift.after or e.replaced_by(event):
            yield shift.who.id, UntoldChange(entry.time, Aspect(shift.gauge))
    if isinstance(event, e.ItemMoved):
        for who, quantity in event.gains:
            yield who.id, UntoldChange(entry.time, Aspect.ITEMS, event.name, quantity)
    elif isinstance(event, e.ShotRolled) and event.ammunition:
        yield event.who.id, UntoldChange(entry.time, Aspect.ITEMS, event.ammunition.name, -1)
    elif isinstance(event, e.Happened) and event.ends_an_effect:
        yield event.people[0].id, UntoldChange(entry.time, Aspect.EFFECTS)


def _mark_effect(draft: Draft, bearer: Character, effect: Effect, *, secret: bool) -> None:
    borne = bearer.state.effects
    copy = effect.latest_copy_in(tuple(each for each in borne if each.secret != secret))
    marked = (replace(each, secret=secret) if each is copy else each for each in borne)
    draft.edit_state(bearer.id, effects=tuple(marked))


def mark(draft: Draft, entry: e.Entry, *, secret: bool) -> None:
    """Make what the entry did to the sheets secret, or known."""
    for character, made in changes_made_by(entry):
        if secret:
            _add(draft, character, made)
        else:
            alike = (each for each in draft.untold(character).changes if each.is_of(entry))
            told = [each for each in alike if (each.aspect, each.item) == (made.aspect, made.item)]
            _drop(draft, character, told.__contains__)
    event = entry.event
    if isinstance(event, e.EffectGiven):
        for bearer in draft.existing(Character, (who.id for who in event.people)):
            _mark_effect(draft, bearer, event.effect, secret=secret)
    elif isinstance(event, e.Learnt) and draft.find(Memo, event.memo):
        (knowledge.forget if secret else knowledge.learn)(draft, event.memo, [who.id for who in event.people])
    elif isinstance(event, e.Roll) and event.who and (roller := draft.find(Character, event.who.id)):
        left = roller.state.leftovers
        marked = (replace(each, secret=secret) if each.name in event.actions else each for each in left)
        draft.edit_state(roller.id, leftovers=tuple(marked))


def is_withheld(campaign: Campaign, entry: e.Entry) -> bool:
    return campaign.find(Withheld, str(e.first_version(entry))) is not None


def withhold(draft: Draft, entry: e.Entry, withheld: bool = True) -> None:
    """Untick the entry's line, or tick it again."""
    if withheld != is_withheld(draft, entry):
        record = Withheld(str(e.first_version(entry)))
        draft.put(record) if withheld else draft.remove(record)
        mark(draft, entry, secret=withheld)


def is_secret(campaign: Campaign, entry: e.Entry) -> bool:
    was_kept_back = entry.event.secret or is_withheld(campaign, entry)
    return was_kept_back and not campaign.find(Disclosure, str(entry.id))


@contextmanager
def correcting(draft: Draft, entry: e.Entry) -> Iterator[None]:
    """The first entry told within this block replaces `entry`, and is as secret as it was."""
    first, was_secret, is_within_a_secret = len(draft.entries), is_secret(draft, entry), draft.is_secret
    for character in {who.id for who in e.people_in(entry.event)} if was_secret else ():
        _revise(draft, character, lambda each: each.is_of(entry), corrected=draft.now)
    if not was_secret:
        draft.discard(Withheld, str(e.first_version(entry)))
    with draft.keeping_secret(was_secret):
        yield
    if was_secret and not (entry.event.secret or is_within_a_secret):  # its line stays in sight, unticked
        told = draft.entries[first]
        draft.entries[first] = replace(told, event=replace(told.event, secret=False))


def can_disclose(campaign: Campaign, entry: e.Entry) -> bool:
    """Say whether the entry can be revealed. Effects and items are revealed from their owner's row."""
    is_its_kind = isinstance(entry.event, e.Roll | e.GroupTallied | e.GaugeMoved)
    return is_its_kind and not (entry.undone or entry.corrected) and is_secret(campaign, entry)


def disclose(draft: Draft, entries: Iterable[e.Entry]) -> None:
    for entry in entries:
        if can_disclose(draft, entry) and isinstance(entry.event, e.Roll | e.GroupTallied | e.GaugeMoved):
            draft.put(Disclosure(str(entry.id)))
            mark(draft, entry, secret=False)
            draft.tell(e.Disclosed(replace(entry.event, secret=False)))
    if not draft.entries:
        raise Refusal(Cause.NOT_SECRET)


def disclose_effect(draft: Draft, character: str, effect: Effect) -> None:
    bearer = draft.get(Character, character)
    if not any(each.id == effect.id and each.secret for each in bearer.state.effects):
        raise Refusal(Cause.NOT_SECRET)
    _mark_effect(draft, bearer, effect, secret=False)
    draft.tell(e.Disclosed(e.EffectGiven((draft.who(character),), replace(effect, secret=False))))


def disclose_item(draft: Draft, character: str, name: str) -> None:
    if not (surplus := draft.untold(character).surplus[fold(name)]):
        raise Refusal(Cause.NOT_SECRET)
    _drop(draft, character, lambda each: fold(each.item) == fold(name))
    handling = e.Handling.GOT if surplus > 0 else e.Handling.LOST
    draft.tell(e.Disclosed(e.ItemMoved(handling, draft.who(character), name, abs(surplus))))
