"""These are the records of a campaign's prepared quests."""

from enum import StrEnum, auto

from msgspec import field
from msgspec.structs import replace

from fato_desk.campaign.model.conduct import Allegiance, Conduct
from fato_desk.campaign.model.ownership import AtTable, OnePerGiocata, Owned
from fato_desk.rules.characteristics import Characteristic, Task
from fato_desk.rules.check import Degree
from fato_desk.rules.effects import Effect
from fato_desk.rules.items import Item
from fato_desk.rules.stored import Stored


class Quest(Stored, frozen=True, omit_defaults=True):
    """A quest's two long texts are Notes, under "ID:premise" and "ID:secrets"."""

    id: str
    name: str
    number: int = 0  # its place among the quests
    scenes: tuple[str, ...] = ()
    party: tuple[str, ...] = ()  # who may come; none is every active PG
    reward: int = 0  # PE each
    prize: tuple[Item, ...] = ()  # items and money, to share
    drawn: int = 0  # any so many of the party come; 0 is all of those named
    trama: str | None = None


class Cast(Stored, frozen=True, omit_defaults=True):
    png: str
    copies: int = 1  # 0 is the PNG in person
    hidden: bool = False
    allegiance: Allegiance = Allegiance.FOE
    figures: dict[str, int | str] = field(default_factory=dict)  # in this scene, in place of its sheet's


class Trigger(StrEnum):
    CHOICE = auto()  # the players'
    PASSED = auto()
    FAILED = auto()
    WON = auto()
    LOST = auto()


class Exit(Stored, frozen=True, omit_defaults=True):
    id: str
    trigger: Trigger = Trigger.CHOICE
    check: str | None = None  # whose verdict it follows
    to: str | None = None  # a scene, or else the quest ends
    label: str = ""  # a choice's
    weight: int = 1  # how likely a choice is, beside the others
    clue: str | None = None  # a Memo that one of those present must know


class Ending(StrEnum):
    THROUGH = auto()
    DEFEAT = auto()


class Scene(Owned, frozen=True, omit_defaults=True):
    """A scene's two long texts are Notes, under "ID:notes" and "ID:text"."""

    id: str
    name: str
    quest: str
    cast: tuple[Cast, ...] = ()
    checks: tuple[str, ...] = ()
    fight_damage: str = ""  # if stated, what its fight costs each PG in a forecast, instead of being played
    conduct: Conduct = Conduct()
    loot: tuple[Item, ...] = ()
    exits: tuple[Exit, ...] = ()
    ending: Ending | None = None  # when no exit is taken. With none, the next scene follows
    rest: bool = False
    healing: str = ""  # for each PG
    place: str | None = None
    clues: tuple[str, ...] = ()  # Memos that are found there with no Test

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.quest,)


class Takers(StrEnum):
    EVERYONE = auto()
    BEST = auto()
    NAMED = auto()


class When(StrEnum):
    """These are the outcomes of a Test that can be prepared for. The degrees have `Degree`'s values."""

    SUCCESS = auto()
    CRITICAL_SUCCESS = auto()
    FULL_SUCCESS = auto()
    MODERATE_SUCCESS = auto()
    FAILURE = auto()
    CRITICAL_FAILURE = auto()
    GROUP_SUCCESS = auto()
    GROUP_FAILURE = auto()

    @property
    def succeeds(self) -> bool:
        return self.endswith("success")


class PreparedOutcome(Stored, frozen=True, omit_defaults=True):
    """This holds the text and the consequences that the Fato has prepared for one outcome."""

    text: str = ""
    damage: str = ""
    effect: Effect | None = None
    items: tuple[Item, ...] = ()
    foes_first: bool = False  # in the next fight
    healing: str = ""
    clue: str | None = None  # a Memo

    @property
    def bears_on_the_odds(self) -> bool:
        heals = self.healing or any(each.heals for each in self.items)
        return bool(self.damage or self.effect or self.foes_first or heals or self.clue)


class Prepared(Owned, frozen=True, omit_defaults=True):
    """This is a Test that was prepared for a scene."""

    id: str
    name: str
    scene: str
    characteristic: Characteristic = Characteristic.FORZA
    cd: int = 0
    task: Task | None = None
    ability: str | None = None
    takers: Takers = Takers.EVERYONE
    named: tuple[str, ...] = ()
    least: int = 0  # how many must pass; 0 is more than half
    outcomes: dict[When, PreparedOutcome] = field(default_factory=dict, name="upshots")
    secret: bool = False
    locked: bool = False  # its CD is left alone when the quest is tuned

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.scene,)

    def outcome(self, when: When) -> PreparedOutcome:
        return self.outcomes.get(when, PreparedOutcome())

    def of_die(self, degree: Degree) -> PreparedOutcome:
        """Return the outcome for that degree, with its blanks filled from the plain success or failure."""
        own, usual = (
            self.outcome(When(degree)),
            self.outcome(When.SUCCESS if degree.succeeds else When.FAILURE),
        )
        whole = PreparedOutcome(
            *(getattr(own, name) or getattr(usual, name) for name in PreparedOutcome.__struct_fields__)
        )
        moves_vitalita = own if own.damage or own.healing else usual  # an outcome wounds or heals, never both
        return replace(
            whole,
            damage=moves_vitalita.damage,
            healing=moves_vitalita.healing,
            foes_first=own.foes_first and degree is not Degree.FAILURE,
        )

    def of_group(self, *, passed: bool) -> PreparedOutcome:
        """Return the group's outcome. Who strikes first concerns all, so the plain outcome may set it too."""
        own = self.outcome(When.GROUP_SUCCESS if passed else When.GROUP_FAILURE)
        usual = self.outcome(When.SUCCESS if passed else When.FAILURE)
        return replace(own, foes_first=own.foes_first or usual.foes_first)


class Attempt(OnePerGiocata, AtTable, frozen=True, omit_defaults=True):
    """This is one taking of the prepared Test that is its subject."""

    key: str  # new each time that it is taken again; its group's wounds are filed under it
    results: dict[str, bool] = field(default_factory=dict)
    needed: int = 1
    verdict: bool | None = None  # once everyone has rolled
    borne_by: tuple[str, ...] = ()  # who had the verdict's consequences; the first had its items
