"""An operation edits a Draft; the difference it makes is a Step."""

import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fato_desk.campaign.model.event_traits import traits_of
from fato_desk.campaign.model.events import Entry, Event, Fact, Happened, What
from fato_desk.campaign.model.ownership import joined_id
from fato_desk.campaign.model.records import Giocata, Note, PostDraft, Record
from fato_desk.campaign.model.state import Campaign, R
from fato_desk.rules.character import Character
from fato_desk.rules.dice import Roller
from fato_desk.rules.names import require_length
from fato_desk.rules.refusal import Cause, Refusal, Rule

_SYSTEM_RANDOM = random.SystemRandom()


def fair_die(sides: int) -> int:
    return _SYSTEM_RANDOM.randint(1, sides)


class Change(Struct, frozen=True):
    kind: type[Record]
    id: str
    before: Record | None
    after: Record | None

    def reversed(self) -> "Change":
        return replace(self, before=self.after, after=self.before)

    @property
    def only_passes_the_turn(self) -> bool:
        before, after = self.before, self.after
        if not (isinstance(before, Giocata) and isinstance(after, Giocata)):
            return False
        return replace(before, turno=after.turno, current=after.current, acted=after.acted) == after

    def onto(self, campaign: Campaign) -> "Change":
        """Fit this change for undo or redo, keeping any text written since in a post's draft."""
        if self.kind is not PostDraft or (now := campaign.find(PostDraft, self.id)) == self.before:
            return self
        taken, given = (
            side.text if isinstance(side, PostDraft) else "" for side in (self.before, self.after)
        )
        text = "\n".join(filter(None, (given, now.text.removeprefix(taken).lstrip() if now else "")))
        kept = self.after if isinstance(self.after, PostDraft) else now
        return Change(PostDraft, self.id, now, replace(kept, text=text) if kept else None)


class Step(Struct, frozen=True):
    changes: tuple[Change, ...]
    entries: tuple[Entry, ...]
    headline: int = 0  # which entry names the step
    field: str | None = None  # successive steps on one field amend each other

    @property
    def events(self) -> list[Event]:
        return [entry.event for entry in self.entries]

    @property
    def is_only_writing(self) -> bool:
        """Say whether it changes nothing but the Esito's draft, and so is no part of the history."""
        return not self.entries and {each.kind for each in self.changes} == {PostDraft}

    def touches(self, *kinds: type[Record]) -> bool:
        """Say whether it changes a record of those kinds, apart from passing a giocata's turn."""
        return any(each.kind in kinds and not each.only_passes_the_turn for each in self.changes)

    def added(self, kind: type[R]) -> list[R]:
        return [each.after for each in self.changes if isinstance(each.after, kind) and each.before is None]

    def amended_by(self, later: "Step") -> "Step":
        """Return both as one step, from this one's before to the later one's after."""
        merged = {(change.kind, change.id): change for change in self.changes}
        for change in later.changes:
            first = merged.get((change.kind, change.id), change)
            merged[change.kind, change.id] = replace(change, before=first.before)
        changes = tuple(change for change in merged.values() if change.before != change.after)
        (earlier,), (entry,) = self.events, later.entries
        later_event: Fact = entry.event
        entry = replace(entry, event=later_event.amending(earlier))
        return Step(changes, (entry,) if changes else (), field=self.field)


def apply(campaign: Campaign, changes: Iterable[Change]) -> None:
    for change in changes:
        campaign.replace_record(change.kind, change.id, change.after)


class Draft(Campaign):
    """This is a working copy. A refused operation leaves nothing behind, because its draft is dropped."""

    def __init__(self, campaign: Campaign, roller: Roller = fair_die, now: datetime | None = None) -> None:
        self._base = campaign
        self.take_records_of(campaign)
        self.from_names, self.sheets_made = campaign.from_names, dict(campaign.sheets_made)
        self.roller = roller
        self.now = now or datetime.now().astimezone()
        self.field: str | None = None
        self.breaches: list[Refusal] = []
        self._touched: dict[tuple[Any, str], None] = {}
        self.entries: list[Entry] = []
        self.headline = 0
        self.is_secret = False
        self._overruled: list[Rule] = []

    def put(self, record: R) -> R:
        self._touched[type(record), record.id] = None
        self.replace_record(type(record), record.id, record)
        return record

    def remove(self, record: Record) -> None:
        self._touched[type(record), record.id] = None
        self.replace_record(type(record), record.id, None)

    def discard(self, kind: type[Record], id: str) -> None:
        if record := self.find(kind, id):
            self.remove(record)

    def edit(self, kind: type[R], id: str, /, **fields: Any) -> R:
        return self.put(replace(self.get(kind, id), **fields))

    def edit_state(self, character: str, **fields: Any) -> None:
        self.edit(Character, character, state=replace(self.get(Character, character).state, **fields))

    def put_note(self, owner: str, text: str, which: str = "") -> None:
        if len(text) > len(self.note(owner, which)):  # one from before the limit may still be shortened
            require_length(len(text))
        id = joined_id(owner, which) if which else owner
        if text:
            self.put(Note(id, text))
        else:
            self.discard(Note, id)

    def edit_live(self, **fields: Any) -> Giocata:
        return self.edit(Giocata, self.require_live().id, **fields)

    def forbid(self, rule: Rule, /, **facts: str | int) -> None:
        self.heed([Refusal(rule, **facts)])

    def heed(self, objections: Iterable[Refusal], already_overruled: Iterable[Rule] = ()) -> None:
        """Note each broken rule and go on, so that one refusal names all that an overruling would cover."""
        for objection in objections:
            if not isinstance(objection.code, Rule):
                raise objection
            self._overruled.append(objection.code)
            if objection.code not in already_overruled:
                self.breaches.append(objection)

    @contextmanager
    def keeping_secret(self, secret: bool) -> Iterator[None]:
        """Whatever follows from a secret is secret too."""
        before, self.is_secret = self.is_secret, self.is_secret or secret
        try:
            yield
        finally:
            self.is_secret = before

    def tell(self, event: Event, *, headline: bool = False) -> int:
        """Add the event to the step, and return its place among the step's entries."""
        if self.is_secret:
            event = replace(event, secret=True)
        if headline:
            self.headline = len(self.entries)
        moment = (None, None) if traits_of(event).home.is_apart_from_play else self.moment
        self.entries.append(Entry(event, self.now, *moment, tuple(dict.fromkeys(self._overruled))))
        self._overruled.clear()
        return len(self.entries) - 1

    def report(
        self, what: What, people: Iterable[str] = (), name: str = "", *, headline: bool = False
    ) -> int:
        return self.tell(Happened(what, tuple(map(self.who, people)), name), headline=headline)

    def step(self, *, overrule: bool = False) -> Step:
        if self.breaches and not overrule:
            raise Refusal.together(self.breaches)
        changes = (
            Change(kind, id, self._base.find(kind, id), self.find(kind, id)) for kind, id in self._touched
        )
        real = tuple(change for change in changes if change.before != change.after)
        return Step(real, tuple(self.entries), self.headline, self.field if len(self.entries) == 1 else None)


def require_someone(people: Iterable[str]) -> list[str]:
    if not (distinct := list(dict.fromkeys(people))):
        raise Refusal(Cause.NOBODY_SELECTED)
    return distinct


def without(ids: Iterable[str], *unwanted: str) -> tuple[str, ...]:
    return tuple(id for id in ids if id not in unwanted)
