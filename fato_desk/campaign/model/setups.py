"""A setup is what the Fato chooses before a roll. A request keeps one until the dice arrive."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from fato_desk.rules.characteristics import Characteristic, Task
from fato_desk.rules.items import Location
from fato_desk.rules.melee import Move, OffHand
from fato_desk.rules.ranged import Hindrance
from fato_desk.rules.stored import Stored
from fato_desk.rules.treatment import Treatment


class AnyRoll(Stored, frozen=True, kw_only=True):
    purpose: str = ""  # a few words on what it is for
    secret: bool = False
    weapon: str | None = None  # the key of the attacker's, also when the roll is a defence
    location: Location = Location.TORSO
    # In an opposed roll, the roller's dice or how many of them succeeded, while the opponent's are awaited.
    held: tuple[int, ...] = ()
    held_count: int | None = None

    @property
    def is_half_rolled(self) -> bool:
        return bool(self.held) or self.held_count is not None


class CheckSetup(AnyRoll, frozen=True, tag="check", omit_defaults=True):
    characteristic: Characteristic
    cd: int = 0
    bonus: int = 0
    task: Task | None = None
    ability: str | None = None
    # A dodge is a Test too: it has an attacker, and may come with combat actions.
    opponent: str | None = None
    actions: tuple[str, ...] = ()
    prepared: str | None = None  # the scene's Test that it stands for
    opposed_by: Characteristic | None = None  # the opponent's, in an opposed Test
    opposing_cd: int = 0

    @property
    def move(self) -> Move | None:
        """Return None for a Test that has no blow at stake."""
        return Move.DODGE if self.task is Task.DODGING and not self.opposed_by and not self.prepared else None


class MeleeSetup(AnyRoll, frozen=True, tag="melee", omit_defaults=True):
    move: Move
    opponent: str | None = None
    need: int | None = None  # none for an opposed roll
    actions: tuple[str, ...] = ()
    off_hand: OffHand | None = None
    bonus: int = 0
    opposing_actions: tuple[str, ...] = ()
    opposing_bonus: int = 0
    ability: ClassVar[None] = None
    prepared: ClassVar[None] = None


class ShotSetup(AnyRoll, frozen=True, tag="shot", omit_defaults=True):
    opponent: str | None = None
    hindrances: tuple[Hindrance, ...] = ()
    metres: int = 0
    cover: int = 0
    cost_pm: int = 0
    distance: int = 0  # counts in place of `metres` past the range, for a weapon whose range is known
    move: ClassVar[Move] = Move.ATTACK
    actions: ClassVar[tuple[str, ...]] = ()
    ability: ClassVar[None] = None
    prepared: ClassVar[None] = None


class TreatmentSetup(CheckSetup, frozen=True, tag="treatment", omit_defaults=True):
    """A medical action is a Test whose `opponent` is the patient."""

    treatment: Treatment = Treatment()


Setup = CheckSetup | MeleeSetup | ShotSetup | TreatmentSetup


def afresh(setup: Setup) -> Setup:
    """Return the setup without what belonged to one roll alone."""
    setup = replace(setup, purpose="", secret=False, held=(), held_count=None, location=Location.TORSO)
    if isinstance(setup, MeleeSetup):
        return replace(setup, bonus=0, opposing_bonus=0, opposing_actions=())
    return replace(setup, bonus=0, prepared=None) if isinstance(setup, CheckSetup) else setup


class CheckToLoad(Struct, frozen=True):
    """This is a roll that another page sends to the table."""

    people: tuple[str, ...]
    setup: Setup
    score: int | None = None  # to roll on, if none of them is at the table
    least: int = 0  # how many of them should pass; 0 is all


STAYING_UP = CheckSetup(Characteristic.RESISTENZA, task=Task.STAYING_UP)


DODGING = CheckSetup(Task.DODGING.characteristic, task=Task.DODGING)
