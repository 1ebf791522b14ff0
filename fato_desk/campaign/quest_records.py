"""What a campaign stores of its prepared quests."""

from enum import StrEnum, auto

from fato_desk.campaign.conduct import Allegiance, Conduct
from fato_desk.rules.characteristics import Characteristic, Task
from fato_desk.rules.stored import Stored


class Quest(Stored, frozen=True, omit_defaults=True):
    id: str
    name: str
    number: int = 0  # its place among the quests
    scenes: tuple[str, ...] = ()
    party: tuple[str, ...] = ()
    reward: int = 0


class Cast(Stored, frozen=True, omit_defaults=True):
    png: str
    copies: int = 1  # 0 is the PNG in person
    hidden: bool = False
    allegiance: Allegiance = Allegiance.FOE


class Scene(Stored, frozen=True, omit_defaults=True):
    """Its two long texts are Notes, under "ID:notes" and "ID:text"."""

    id: str
    name: str
    quest: str
    cast: tuple[Cast, ...] = ()
    checks: tuple[str, ...] = ()
    fight_damage: str = ""  # if stated, what its fight costs each PG in a forecast, instead of being played
    conduct: Conduct = Conduct()


class Takers(StrEnum):
    EVERYONE = auto()
    BEST = auto()
    NAMED = auto()


class Prepared(Stored, frozen=True, omit_defaults=True):
    """A scene's Test."""

    id: str
    name: str
    scene: str
    characteristic: Characteristic = Characteristic.FORZA
    cd: int = 0
    task: Task | None = None
    ability: str | None = None
    takers: Takers = Takers.EVERYONE
    named: tuple[str, ...] = ()
    least: int = 0  # how many should pass, for the odds; 0 is more than half
    on_success: str = ""
    on_failure: str = ""
    damage: str = ""
