"""These are the records of what a campaign remembers from one evening to the next."""

from datetime import date, datetime
from enum import StrEnum, auto

from msgspec import field

from fato_desk.campaign.model.ownership import OnePerGiocata, Owned
from fato_desk.rules.gauges import Health
from fato_desk.rules.stored import Stored

CLOCK_SIZES = (4, 6, 8)


class Absence(StrEnum):
    AWAY = auto()
    FLED = auto()
    CAPTURED = auto()


class Trama(Stored, frozen=True, omit_defaults=True):
    """A story that runs over many giocate. Its private text is the Note with its id."""

    id: str
    name: str
    begun: date
    ended: bool = False


class Place(Stored, frozen=True, omit_defaults=True):
    """Its text is the Note with its id."""

    id: str
    name: str
    other_names: str = ""  # separated by commas


class Faction(Stored, frozen=True, omit_defaults=True):
    """Its text is the Note with its id. Its members say so on their sheets."""

    id: str
    name: str
    other_names: str = ""


class FormerName(Owned, frozen=True, omit_defaults=True):
    """A name that has been given up still links, in what was written while it was in use."""

    id: str
    subject: str  # a character, a place or a faction
    name: str
    until: datetime
    texts: tuple[str, ...] = ()  # the ids of the Memos and Notes that had it
    was_a_cover: bool = False

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.subject,)


class Learning(Stored, frozen=True, omit_defaults=True):
    """This says when a PG came to know something."""

    day: date
    giocata: str | None = None


class Memo(Stored, frozen=True, omit_defaults=True):
    """This is one of the Fato's notes, which may also be an open thread or a clue."""

    id: str
    text: str
    written: datetime
    giocata: str | None = None
    public: bool = False
    known_to: tuple[str, ...] = ()  # PGs
    is_thread: bool = False  # and still open
    named: tuple[str, ...] = ()  # whom it named when it was written, whatever they are called now
    trama: str | None = None  # with none, it goes with its quest or its giocata
    is_clue: bool = False
    quest: str | None = None  # for which it was prepared
    learnt: dict[str, Learning] = field(default_factory=dict)  # by PG, unless it knew from the start
    due: date | None = None
    clock: int = 0  # how many steps it has
    ticks: int = 0  # how many of them have passed


class Cover(Owned, frozen=True, omit_defaults=True):
    """The players know this PNG by another name, until the Fato lifts it."""

    id: str  # the PNG's
    name: str
    known_to: tuple[str, ...] = ()  # the PGs who have learnt the truth
    learnt: dict[str, Learning] = field(default_factory=dict)

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.id,)


class Meeting(OnePerGiocata, Owned, frozen=True, omit_defaults=True):
    """The PNG that is its subject was seen by these PGs."""

    pgs: tuple[str, ...] = ()
    cover: str = ""
    place: str | None = None  # with none, the giocata's
    health: Health | None = None  # as it was last seen
    absence: Absence | None = None

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.subject or "",)


class Handover(Owned, frozen=True, omit_defaults=True):
    """A trama was sent or received like this. It tells afterwards which Fato has changed what."""

    id: str
    trama: str
    made: datetime
    earlier: tuple[str, ...] = ()  # the handovers that it takes into account
    prints: dict[str, dict[str, int]] = field(default_factory=dict)  # by record, a checksum of each field
    own_ids: dict[str, str] = field(default_factory=dict)  # by the file's id, for what both Fati had already
    kept: dict[str, tuple[str, ...]] | None = None  # on receiving: by record, the fields in which ours stayed

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.trama,)


class LastWound(Owned, frozen=True, omit_defaults=True):
    """This dates the wounds of a character who is not at full Vitalità."""

    id: str  # the character's
    when: datetime
    rested_until: date | None = None  # the days up to this one have given their Vitalità back

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.id,)
