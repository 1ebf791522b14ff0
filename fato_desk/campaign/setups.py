"""What the Fato chooses before a roll. A request keeps one until the dice arrive."""

from msgspec import Struct

from fato_desk.rules.characteristics import Characteristic, Task
from fato_desk.rules.melee import Move, OffHand
from fato_desk.rules.ranged import Hindrance
from fato_desk.rules.stored import Stored


class AnyRoll(Stored, frozen=True, kw_only=True):
    purpose: str = ""  # a few words on what it is for
    secret: bool = False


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


class MeleeSetup(AnyRoll, frozen=True, tag="melee", omit_defaults=True):
    move: Move
    opponent: str | None = None
    need: int | None = None  # none for an opposed roll
    actions: tuple[str, ...] = ()
    off_hand: OffHand | None = None
    bonus: int = 0
    opposing_actions: tuple[str, ...] = ()
    opposing_bonus: int = 0
    held: tuple[int, ...] = ()  # the roller's dice, while the opponent's are awaited


class ShotSetup(AnyRoll, frozen=True, tag="shot", omit_defaults=True):
    opponent: str | None = None
    hindrances: tuple[Hindrance, ...] = ()
    metres: int = 0
    cover: int = 0
    cost_pm: int = 0


Setup = CheckSetup | MeleeSetup | ShotSetup


class CheckToLoad(Struct, frozen=True):
    """A Test that another page sends to the table."""

    people: tuple[str, ...]
    setup: CheckSetup
    score: int | None = None  # to roll on, if none of them is at the table
    least: int = 0  # how many of them should pass; 0 is all


STAYING_UP = CheckSetup(Characteristic.RESISTENZA, task=Task.STAYING_UP)
