"""Everything that a campaign stores, besides its journal."""

import os
from collections import Counter
from datetime import date, datetime
from enum import StrEnum, auto
from typing import ClassVar, Self

from msgspec import field
from msgspec.structs import replace

from fato_desk.campaign.model.conduct import Allegiance, Conduct
from fato_desk.campaign.model.events import Entry, Said
from fato_desk.campaign.model.ownership import AtTable, OnePerGiocata, Owned
from fato_desk.campaign.model.quest_records import Attempt, Ending, Prepared, Quest, Scene
from fato_desk.campaign.model.setups import Setup
from fato_desk.campaign.model.story_records import (
    Absence,
    Cover,
    Faction,
    FormerName,
    Handover,
    LastWound,
    Meeting,
    Memo,
    Place,
    Trama,
)
from fato_desk.rules.abilities import Ability, Origine, PeSource, Use
from fato_desk.rules.blows import Blow
from fato_desk.rules.character import Character, State
from fato_desk.rules.effects import Effect
from fato_desk.rules.house import HouseRules
from fato_desk.rules.items import Item
from fato_desk.rules.melee import Action
from fato_desk.rules.names import fold
from fato_desk.rules.refusal import Rule
from fato_desk.rules.stored import Stored


def new_id() -> str:
    return os.urandom(6).hex()


class Note(Owned, frozen=True):
    """A long text is kept apart from its owner, or every wound would copy it into a step."""

    id: str  # the owner's, joined with the text's name where it has several
    text: str

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.id.partition(":")[0],)


class Status(StrEnum):
    LIVE = auto()
    PAUSED = auto()
    CLOSED = auto()


class Giocata(Stored, frozen=True, omit_defaults=True):
    id: str
    name: str
    started: datetime
    status: Status = Status.LIVE
    seats: tuple[str, ...] = ()
    departed: tuple[str, ...] = ()
    turno: int = 1
    current: str | None = None
    acted: tuple[str, ...] = ()  # outlasts leaving, so that rejoining gives no second turn
    scontro: bool = False
    copies: dict[str, int] = field(default_factory=dict)  # the last number that each name is known by
    uses: tuple[Use, ...] = ()
    left_as: dict[str, State] = field(default_factory=dict)  # everyone's state when it was paused
    scene: str | None = None  # the prepared one at hand
    played: tuple[str, ...] = ()  # scenes whose PNGs have joined
    allegiances: dict[str, Allegiance] = field(default_factory=dict)  # of the PNGs that are not foes
    conduct: Conduct = Conduct()
    way: tuple[str, ...] = ()  # the scenes as they were walked
    ending: Ending | None = None  # once its quest is over
    fought: tuple[str, ...] = ()  # scenes in which a Scontro has ended
    looted: tuple[str, ...] = ()
    recovered_in: str | None = None  # the scene at hand, once its rest or healing has been given
    ambushed: bool = False  # the foes strike first in the next Scontro
    absent: dict[str, Absence] = field(default_factory=dict)  # they keep their seats, and take no turn
    answered: int = 0  # the number of the last `ChatPost` that an Esito has answered
    players_awaited_since: datetime | None = None  # the last Esito, or else its resuming
    passed_over: tuple[str, ...] = ()  # folded names of speakers who are in the chat, and not in the giocata
    trama: str | None = None
    place: str | None = None
    dated: date | None = None  # if not the day on which it started
    fato: str = ""
    idle: tuple[str, ...] = ()  # the PGs who had a seat and never played
    prize_to: tuple[str, ...] = ()  # who shared its quest's items and money

    @property
    def day(self) -> date:
        return self.dated or self.started.date()

    @property
    def everyone(self) -> tuple[str, ...]:
        """Return those who have had a seat, including those who have left."""
        return tuple(dict.fromkeys((*self.seats, *self.departed)))

    @property
    def turno_key(self) -> str:
        return f"{self.id}:{self.turno}"

    @property
    def still_to_act(self) -> list[str]:
        """Return those who have not acted, from the row after the current one and round again."""
        start = self.seats.index(self.current) + 1 if self.current in self.seats else 0
        return [each for each in self.seats[start:] + self.seats[:start] if each not in self.acted]


class Disguise(Stored, frozen=True, omit_defaults=True):
    """This is how the players see a PNG in one giocata, where it is hidden or has a cover name."""

    id: str
    giocata: str
    character: str
    hidden: bool = False
    cover: str = ""  # the name that they know it by
    shared: str = ""  # that name without the number that it got, where several have it
    told: bool = False  # whether the cover has reached the chat

    @property
    def cover_as_typed(self) -> str:
        return self.shared or self.cover


class Disclosure(Stored, frozen=True):
    """A secret entry of the journal has been revealed."""

    id: str  # the entry's


class Withheld(Stored, frozen=True):
    """The Fato has unticked an entry's line, which makes it a secret."""

    id: str  # the entry's or, if it has been corrected, that of its first version


class Aspect(StrEnum):
    """These are the parts of a sheet that play changes. The gauges have `Gauge`'s values."""

    VITALITA = auto()
    MOBILITA = auto()
    ENERGIA = auto()
    EFFECTS = auto()  # one that the players knew of has ended
    ITEMS = auto()


class UntoldChange(Stored, frozen=True, omit_defaults=True):
    when: datetime  # the time of its entry
    aspect: Aspect
    item: str = ""
    quantity: int = 0  # negative for a loss
    corrected: datetime | None = None  # the time of the entry that has replaced its own
    refilled: datetime | None = None  # since when it no longer shows in the gauge

    def is_of(self, entry: Entry) -> bool:
        return entry.time in (self.when, self.corrected)


class Untold(Owned, frozen=True):
    """These changes to a character's sheet have not been told to the players."""

    id: str  # the character's
    changes: tuple[UntoldChange, ...] = ()

    @property
    def surplus(self) -> Counter[str]:
        """Return, by folded name, how many more of each item the character has than the players think."""
        found = Counter[str]()
        for change in self.changes:
            found[fold(change.item)] += change.quantity
        return found

    def known_quantities(self, items: tuple[Item, ...]) -> dict[str, int]:
        """Return, by item id, the quantity that the players know of."""
        surplus, known = self.surplus, {}
        for item in reversed(items):
            unknown = max(0, min(item.quantity, surplus[fold(item.name)]))
            surplus[fold(item.name)] -= unknown
            known[item.id] = item.quantity - unknown
        return known

    def wholly_unknown(self, items: tuple[Item, ...]) -> frozenset[str]:
        return frozenset(id for id, quantity in self.known_quantities(items).items() if not quantity)

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.id,)


class PostDraft(OnePerGiocata, frozen=True, omit_defaults=True):
    """This is an Esito being written or, with an `Address` as its subject, a whisper or a PNG's line."""

    # Or undoing a wrong roll would first undo the paragraph written since, and the next roll would lose it.
    OUTSIDE_UNDO: ClassVar[bool] = True

    text: str = ""
    flipped: tuple[str, ...] = ()  # the summary if ticked, and the prepared texts that are unticked
    moved: tuple[str, ...] = ()  # those moved into the text
    written: datetime | None = None  # when its text last changed
    paused: tuple[str, ...] = ()  # the giocate that were paused then: it was not meant for those


class DiceFate(StrEnum):
    ENTERED = auto()
    IGNORED = auto()


class ChatPost(AtTable, frozen=True, omit_defaults=True):
    """A line of the chat is kept at hand until its giocata closes. The journal keeps it for good."""

    id: str
    number: int  # its place among the table's
    said: Said
    written: datetime  # its time of day, on the last day that it could have been
    giocata: str | None = None
    character: str | None = None
    is_settled: bool = False  # it needs no answer, whatever the Esiti have answered
    fate: DiceFate | None = None

    @property
    def has_unused_dice(self) -> bool:
        return self.said.are_d10 and self.fate is None


class ChatName(Owned, frozen=True):
    """The Fato has said whom a name in the chat stands for."""

    id: str  # that name, folded
    character: str

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.character,)


class Request(AtTable, frozen=True, omit_defaults=True):
    """This is a roll that was asked for in the chat. Nothing is spent until its dice arrive."""

    id: str
    number: int  # older requests are answered first
    setup: Setup
    waiting: tuple[str, ...]
    giocata: str | None = None
    turno: int | None = None
    overruled: tuple[Rule, ...] = ()
    results: dict[str, bool] = field(default_factory=dict)  # whether each who has rolled passed
    asked: datetime | None = None


class LastMoves(OnePerGiocata, AtTable, frozen=True, omit_defaults=True):
    """This is how a character last fought in a giocata, which is how it is expected to go on."""

    opponent: str | None = None
    attack: Setup | None = None
    defence: Setup | None = None
    shot: Setup | None = None
    is_shooting: bool | None = None  # unknown until it has attacked
    weapon: str | None = None  # its key, in melee
    attacked_in: int = 0  # the turno of its last attack
    metres_to: dict[str, int] = field(default_factory=dict)  # by character, whose own record says the same

    def without(self, character: str) -> Self | None:
        if character == self.subject:
            return None
        if character != self.opponent and character not in self.metres_to:
            return self
        metres_to = {each: metres for each, metres in self.metres_to.items() if each != character}
        return replace(
            self, opponent=None if character == self.opponent else self.opponent, metres_to=metres_to
        )


class OwedBlow(AtTable, frozen=True, omit_defaults=True):
    """This damage is due, and the Fato has still to name or confirm it."""

    id: str
    number: int
    blow: Blow
    attacker: str | None = None
    target: str | None = None
    giocata: str | None = None
    is_hazard: bool = False  # a prepared Test's, against which armour is no help
    secret: bool = False

    @property
    def waits_on(self) -> str | None:
        """Return the character on whose row it shows."""
        return self.target or self.attacker

    def without(self, character: str) -> Self | None:
        return None if character == self.waits_on else self


class PeEntry(Owned, frozen=True):
    id: str
    character: str
    number: int  # its place in the character's ledger
    day: date
    amount: int
    source: PeSource
    reason: str = ""
    messages: tuple[str, ...] = ()  # what it pays of a chat log, so that nothing is paid twice
    to_report: bool = False  # to the gestione
    giocata: str | None = None
    quest: str | None = None  # whose reward it is
    training: str | None = None

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.character,)


class Training(Owned, frozen=True):
    id: str
    pupil: str
    ability: str
    teacher: str  # a name: the teacher need not be on the roster
    turni: int
    day: date

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.pupil, self.ability)


CatalogueEntry = Ability | Origine | Action | Effect
Record = (
    Character
    | Note
    | Giocata
    | Disguise
    | Disclosure
    | Withheld
    | Untold
    | PostDraft
    | Memo
    | ChatPost
    | ChatName
    | Request
    | LastMoves
    | OwedBlow
    | Item
    | PeEntry
    | Training
    | HouseRules
    | CatalogueEntry
    | Quest
    | Scene
    | Prepared
    | Attempt
    | Trama
    | Place
    | Faction
    | FormerName
    | Cover
    | Meeting
    | LastWound
    | Handover
)

# The keys are part of the file format.
KINDS: dict[str, type[Record]] = {
    "character": Character,
    "note": Note,
    "giocata": Giocata,
    "disguise": Disguise,
    "disclosure": Disclosure,
    "withheld": Withheld,
    "untold": Untold,
    "post_draft": PostDraft,
    "memo": Memo,
    "chat_post": ChatPost,
    "chat_name": ChatName,
    "request": Request,
    "stance": LastMoves,
    "owed_blow": OwedBlow,
    "item": Item,
    "pe": PeEntry,
    "training": Training,
    "house": HouseRules,
    "ability": Ability,
    "origine": Origine,
    "action": Action,
    "effect": Effect,
    "quest": Quest,
    "scene": Scene,
    "prepared": Prepared,
    "attempt": Attempt,
    "trama": Trama,
    "place": Place,
    "faction": Faction,
    "former_name": FormerName,
    "cover": Cover,
    "meeting": Meeting,
    "last_wound": LastWound,
    "handover": Handover,
}
KIND_NAMES = {kind: name for name, kind in KINDS.items()}
