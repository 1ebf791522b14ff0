"""The journal's events hold names and figures as they were, and are worded only when shown."""

from collections.abc import Iterator
from datetime import datetime
from enum import StrEnum, auto
from functools import cache
from typing import ClassVar, Self, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from fato_desk.campaign.model.setups import Setup
from fato_desk.rules.abilities import LONG_ACTION, PeSource
from fato_desk.rules.blows import Blow
from fato_desk.rules.character import Gender, Role
from fato_desk.rules.characteristics import Characteristic, Task
from fato_desk.rules.check import Check, Outcome, Term
from fato_desk.rules.dice import D10, Rolled
from fato_desk.rules.effects import Effect
from fato_desk.rules.gauges import Gauge, Health
from fato_desk.rules.melee import Move, Pool, Verdict
from fato_desk.rules.ranged import Shot
from fato_desk.rules.refusal import Rule
from fato_desk.rules.stored import Stored
from fato_desk.rules.treatment import Treatment


class Who(Stored, frozen=True, omit_defaults=True):
    """This is a character as the Fato and the players knew it when the event happened."""

    id: str
    name: str
    role: Role = Role.PG
    hidden: bool = False
    cover: str = ""
    gender: Gender | None = None


class Fact(Stored, frozen=True, tag=True, omit_defaults=True, kw_only=True, cache_hash=True):
    """An event's class name is its tag in the file: never rename one."""

    secret: bool = False

    def amending(self, earlier: Self) -> Self:
        """Return the event that stands for both edits, when this one follows `earlier` on the same field."""
        return self


class What(StrEnum):
    CREATED = auto()
    DUPLICATED = auto()
    ARCHIVED = auto()
    UNARCHIVED = auto()
    DELETED = auto()
    NOTES_EDITED = auto()
    GIOCATA_STARTED = auto()
    GIOCATA_RENAMED = auto()
    GIOCATA_PAUSED = auto()
    GIOCATA_RESUMED = auto()
    GIOCATA_CLOSED = auto()
    AS_WHEN_PAUSED = auto()
    SCONTRO_STARTED = auto()
    SCONTRO_ENDED = auto()
    JOINED = auto()
    JOINED_HIDDEN = auto()
    LEFT = auto()
    MOVED = auto()
    HIDDEN = auto()
    REVEALED = auto()
    TURNO_BEGAN = auto()
    TURN_GIVEN = auto()
    ACTED = auto()
    NOT_ACTED = auto()
    PASSED_OVER = auto()
    RESTED = auto()
    CONTROL_AT_RISK = auto()
    COLLAPSED = auto()
    MUST_STAY_UP = auto()
    REQUEST_WITHDRAWN = auto()
    DICE_HELD = auto()
    ACTIONS_TAKEN = auto()
    EFFECT_REMOVED = auto()
    EFFECT_EXPIRED = auto()
    ABILITY_GIVEN = auto()
    ABILITY_TAKEN = auto()
    ACTIONS_RESTORED = auto()
    PREP_ADDED = auto()
    PREP_EDITED = auto()
    PREP_MOVED = auto()
    PREP_DELETED = auto()
    PREP_IMPORTED = auto()
    SCENE_PLAYED = auto()
    PARTY_IMPORTED = auto()
    ABILITIES_IMPORTED = auto()
    SUMMARY_EDITED = auto()
    OFFSET_DROPPED = auto()
    COVER_GIVEN = auto()
    COVER_DROPPED = auto()
    RENUMBERED = auto()
    LINES_DISCARDED = auto()
    MEMO_EDITED = auto()
    MEMO_DELETED = auto()
    THREAD_CLOSED = auto()
    RESOCONTO_EDITED = auto()
    BLOW_WAIVED = auto()
    ITEM_EDITED = auto()
    EQUIPPED = auto()
    STOWED = auto()
    COPIES_UPDATED = auto()
    SIDES_EDITED = auto()
    FIGHT_TUNED = auto()
    CDS_TUNED = auto()
    ARMED = auto()
    FOES_FIRST = auto()
    AMBUSHED = auto()
    PNG_TUNED = auto()
    PREP_DELETED_WITH_EXITS = auto()
    QUEST_ENDED = auto()
    TEST_CLOSED = auto()
    LINE_UNTICKED = auto()
    LINE_TICKED = auto()
    OLDER_SECRETS_KEPT = auto()
    CHAT_PASTED = auto()
    POSTS_SET_ASIDE = auto()
    SPEAKER_NAMED = auto()
    VITALITA_SHOWN = auto()
    WENT_AWAY = auto()
    FLED = auto()
    CAPTURED = auto()
    CAME_BACK = auto()
    STORY_ADDED = auto()
    STORY_EDITED = auto()
    STORY_DELETED = auto()
    FILED = auto()
    TRAMA_ENDED = auto()
    MADE_KNOWN = auto()
    MADE_UNKNOWN = auto()
    COVER_SET = auto()
    COVER_LIFTED = auto()
    CLOCK_MOVED = auto()
    GIOCATA_EDITED = auto()
    PE_REPORTED = auto()
    FACTIONS_SET = auto()
    TRAMA_SENT = auto()
    TRAMA_RECEIVED = auto()


class Happened(Fact, frozen=True):
    """This serves for any event that needs no more facts than some people and one name."""

    what: What
    people: tuple[Who, ...] = ()
    name: str = ""

    @property
    def ends_an_effect(self) -> bool:
        return self.what in (What.EFFECT_REMOVED, What.EFFECT_EXPIRED)


Value = str | int | bool | None


class SheetEdited(Fact, frozen=True):
    who: Who
    field: str
    before: Value
    after: Value

    def amending(self, earlier: Self) -> Self:
        return replace(self, before=earlier.before)


class HouseRuleChanged(Fact, frozen=True):
    field: str
    before: int | bool
    after: int | bool

    def amending(self, earlier: Self) -> Self:
        return replace(self, before=earlier.before)


class Edit(StrEnum):
    ADDED = auto()
    CHANGED = auto()
    DELETED = auto()


class CatalogueEdited(Fact, frozen=True):
    kind: str
    name: str
    edit: Edit
    touched: tuple[Who, ...] = ()


class Shift(Stored, frozen=True, omit_defaults=True):
    who: Who
    gauge: Gauge
    before: int
    after: int
    maximum: int
    health: Health | None = None  # after it, for Vitalità


class Struck(Stored, frozen=True, omit_defaults=True):
    """This records how a blow's damage was worked out."""

    blow: Blow
    rolled: Rolled
    protection: tuple[Term, ...] = ()
    owed: str = ""  # the OwedBlow that it settles


class GaugeMoved(Fact, frozen=True):
    """Points were lost or gained. This is either an entry of its own or part of an attack's."""

    shift: Shift
    amount: Rolled
    gain: bool
    struck: Struck | None = None
    cause: str = ""  # an effect or an item

    @property
    def is_a_harmless_blow(self) -> bool:
        return bool(self.struck) and not (self.amount.total or self.gain)


class Reason(StrEnum):
    TYPED = auto()
    REFILLED = auto()
    AS_WHEN_PAUSED = auto()


class GaugeSet(Fact, frozen=True):
    shift: Shift
    reason: Reason


class Corrected(Fact, frozen=True):
    entry: int  # the damage, healing or spending itself
    gauge: Gauge
    gain: bool
    was_on: Who
    was: int
    now_on: Who | None  # none when it is cancelled
    now: Rolled
    shifts: tuple[Shift, ...]
    replaces: int  # that entry, or its last correction


class EffectGiven(Fact, frozen=True):
    people: tuple[Who, ...]
    effect: Effect


class AnyRolled(Fact, frozen=True, kw_only=True):
    """This holds a roll and all that it led to. A correction is another such entry, which replaces it."""

    moves: tuple[GaugeMoved, ...] = ()  # of an attack or a defence: the PM spent and the damage
    weapon: str | None = None  # as in its setup
    blow: Blow | None = None  # that was at stake
    owed: str = ""  # the OwedBlow that it left
    replaces: int | None = None
    origin: int | None = None  # the first of the entries that it replaces
    taken_back: tuple[Shift, ...] = ()  # from whoever it no longer wounds
    purpose: str = ""
    chat_lines: tuple[str, ...] = ()  # the lines of the chat that its dice were taken from


class RivalCheck(Stored, frozen=True):
    """This is the opponent's half of an opposed Test. The verdict is the first roller's."""

    who: Who
    characteristic: Characteristic
    check: Check
    outcome: Outcome
    verdict: Verdict

    def as_roll(self) -> "CheckRolled":
        return CheckRolled(self.who, self.characteristic, self.check, self.outcome, typed=False)


class CheckRolled(AnyRolled, frozen=True):
    who: Who | None  # none for a typed score
    characteristic: Characteristic
    check: Check
    outcome: Outcome
    typed: bool
    task: Task | None = None
    ability: str = ""
    text: str = ""  # the ability's, for this degree
    opponent: Who | None = None
    actions: tuple[str, ...] = ()
    story: str = ""  # what a prepared Test says of this outcome
    damage: str = ""  # and what it costs
    prepared: str | None = None
    rival: RivalCheck | None = None

    @property
    def move(self) -> Move | None:
        return Move.DODGE if self.blow else None

    @property
    def verdict(self) -> Verdict:
        return self.rival.verdict if self.rival else Verdict.of(self.outcome.degree.succeeds)

    @property
    def faces(self) -> tuple[int, ...]:
        return (self.outcome.die,)


class TreatmentRolled(CheckRolled, frozen=True):
    """A medical action is a Test whose `opponent` is the patient."""

    treatment: Treatment = Treatment()  # as far as it had got before this roll
    effect: Effect | None = None  # that it is for
    harm: int = 0  # the Vitalità that a failure costs
    was_collapsed: bool = False

    @property
    def reached(self) -> Treatment:
        return self.treatment.advanced() if self.verdict.wins else self.treatment


class GroupTallied(Fact, frozen=True):
    characteristic: Characteristic
    passed: tuple[Who, ...]
    failed: tuple[Who, ...]
    purpose: str = ""
    replaces: int | None = None  # after one of its rolls was corrected
    needed: int = 0  # for a prepared Test to be passed
    story: str = ""  # what that says of its verdict


class Throw(Stored, frozen=True):
    who: Who
    pool: Pool
    faces: tuple[int, ...]
    successes: int
    actions: tuple[str, ...]
    counted: int | None = None  # the good dice, where the player gave that and no faces


class MeleeRolled(AnyRolled, frozen=True):
    move: Move
    throw: Throw
    verdict: Verdict
    typed: bool
    opponent: Who | None = None
    need: int | None = None
    opposing: Throw | None = None

    @property
    def who(self) -> Who:
        return self.throw.who

    @property
    def faces(self) -> tuple[int, ...]:
        return self.throw.faces

    @property
    def actions(self) -> tuple[str, ...]:
        return self.throw.actions


class Ammunition(Stored, frozen=True):
    """A shot took one from this pile."""

    name: str
    left: int


class ShotRolled(AnyRolled, frozen=True):
    who: Who
    shot: Shot
    die: int
    hit: bool
    typed: bool
    opponent: Who | None = None
    ammunition: Ammunition | None = None
    move: ClassVar[Move] = Move.ATTACK
    actions: ClassVar[tuple[str, ...]] = ()

    @property
    def verdict(self) -> Verdict:
        return Verdict.of(self.hit)

    @property
    def faces(self) -> tuple[int, ...]:
        return (self.die,)


class Requested(Fact, frozen=True):
    people: tuple[Who, ...]
    setup: Setup
    ability: str = ""
    opponent: Who | None = None
    dice: tuple[int, ...] = (1,)  # to roll; in an opposed roll, the opponent's too
    actions: tuple[str, ...] = ()
    for_esito: bool = False  # or else it was copied for the chat at once
    pools: tuple[Pool, ...] = ()  # that those dice come from


class PeEntered(Fact, frozen=True):
    who: Who
    amount: int
    source: PeSource
    reason: str
    before: int


class Trained(Fact, frozen=True):
    who: Who
    teacher: str
    ability: str
    turni: int
    pay: int
    before: int


Roll = CheckRolled | MeleeRolled | ShotRolled | TreatmentRolled


class Handling(StrEnum):
    GOT = auto()
    LOST = auto()
    USED = auto()


class ItemMoved(Fact, frozen=True):
    handling: Handling
    who: Who
    name: str
    quantity: int = 1
    giver: Who | None = None
    called: str = ""  # its name as it goes with that quantity, where that is not the pile's
    dice: str = ""  # that decided the quantity
    on: Who | None = None  # whom it was used on, if not its owner

    @property
    def gains(self) -> list[tuple[Who, int]]:
        """Return each character involved, with how many of the item it gained."""
        change = self.quantity if self.handling is Handling.GOT else -self.quantity
        return [(self.who, change), *([(self.giver, -change)] if self.giver else [])]


class Disclosed(Fact, frozen=True):
    """A secret event has been made public."""

    event: Roll | GroupTallied | EffectGiven | GaugeMoved | ItemMoved


class Posted(Fact, frozen=True):
    """The Fato has posted an Esito or a whisper."""

    text: str
    to: Who | None = None  # for a whisper
    people: tuple[Who, ...] = ()  # those that it names
    story: str = ""  # the part of it that is prose
    withheld: tuple[int, ...] = ()  # format 2 listed here the entries whose lines were unticked
    voice: Who | None = None  # the PNG that it was spoken as


class LineCopied(Fact, frozen=True):
    """A result or the summary was copied to the chat on its own, outside an Esito."""

    text: str
    people: tuple[Who, ...] = ()
    tells: tuple[int, ...] = ()  # entries


class Noted(Fact, frozen=True):
    memo: str
    text: str  # as first written
    people: tuple[Who, ...] = ()


class Learnt(Fact, frozen=True):
    """These PGs have found a clue, and the Esito is to say so."""

    people: tuple[Who, ...]
    memo: str
    text: str


class Saying(StrEnum):
    ACTION = auto()
    PNG_ACTION = auto()  # counts as a teacher's turn, and earns no PE
    WHISPER = auto()  # to the Fato
    DICE = auto()
    UNCLEAR = auto()


class Said(Fact, frozen=True):
    """A line of the chat, pasted or read from a log. It is for the Fato's eyes alone."""

    kind: Saying
    speaker: str  # as the chat has it
    clock: str = ""  # the chat's time of day
    text: str = ""  # of dice, the characteristic or ability that the chat names
    place: str = ""
    faces: tuple[int, ...] = ()
    sides: int | None = None  # one form of dice does not say
    who: Who | None = None

    @property
    def is_action(self) -> bool:
        return self.kind in (Saying.ACTION, Saying.PNG_ACTION)

    @property
    def are_d10(self) -> bool:
        return bool(self.faces) and self.sides in (None, len(D10)) and set(self.faces) <= set(D10)

    @property
    def is_doubtful(self) -> bool:
        """Say whether it may be no die at all: in that form the chat shows a 1 when none was chosen."""
        return self.sides is None and self.faces == (1,)

    @property
    def is_long(self) -> bool:
        return self.kind is Saying.ACTION and len(self.text) >= LONG_ACTION

    @property
    def is_near_miss(self) -> bool:
        """Say whether it is too short in characters, but long enough in the bytes that the site counts."""
        is_short = self.kind is Saying.ACTION and len(self.text) < LONG_ACTION
        return is_short and len(self.text.encode(errors="replace")) >= LONG_ACTION


Event = (
    Happened | SheetEdited | HouseRuleChanged | CatalogueEdited | GaugeMoved | GaugeSet | Corrected
    | EffectGiven | Roll | GroupTallied | Requested | PeEntered | Trained | Disclosed | Posted
    | LineCopied | Noted | ItemMoved | Said | Learnt
)  # fmt: skip


class Entry(Stored, frozen=True):
    event: Event
    time: datetime
    giocata: str | None = None
    turno: int | None = None
    overruled: tuple[Rule, ...] = ()
    id: int = 0  # given by the store
    undone: bool = False
    corrected: bool = False


def gauge_moves(event: Event) -> tuple[GaugeMoved, ...]:
    return (event,) if isinstance(event, GaugeMoved) else event.moves if isinstance(event, AnyRolled) else ()


def wound_of(event: Event) -> GaugeMoved | None:
    return next((each for each in gauge_moves(event) if each.shift.gauge is Gauge.VITALITA), None)


def shifts_of(event: Event) -> tuple[Shift, ...]:
    if isinstance(event, Corrected | GaugeSet):
        return event.shifts if isinstance(event, Corrected) else (event.shift,)
    return (
        *(each.shift for each in gauge_moves(event)),
        *(event.taken_back if isinstance(event, AnyRolled) else ()),
    )


def first_version(entry: Entry) -> int:
    """Return the id of the entry that this one corrects, however many times over, or else its own."""
    event = entry.event
    if isinstance(event, Corrected):
        return event.entry
    return (isinstance(event, AnyRolled) and event.origin) or entry.id


def replaced_by(event: Event) -> int | None:
    return event.replaces if isinstance(event, Corrected | AnyRolled | GroupTallied) else None


def _may_name_people(hint: object, within: tuple[object, ...] = ()) -> bool:
    if hint is Who:
        return True
    is_struct = isinstance(hint, type) and issubclass(hint, Struct)
    parts = get_type_hints(hint).values() if is_struct else get_args(hint)
    return hint not in within and any(_may_name_people(part, (*within, hint)) for part in parts)


@cache
def fields_with_people(kind: type[Struct]) -> tuple[str, ...]:
    return tuple(name for name, hint in get_type_hints(kind).items() if _may_name_people(hint))


def people_in(value: object) -> Iterator[Who]:
    """Yield everyone that an event names, at any depth. The first is the one whom it is about."""
    if isinstance(value, Who):
        yield value
    elif isinstance(value, Struct):
        for name in fields_with_people(type(value)):
            yield from people_in(getattr(value, name))
    elif isinstance(value, tuple | list | dict):
        for part in value.items() if isinstance(value, dict) else value:
            yield from people_in(part)
