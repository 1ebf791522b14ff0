"""The sides of a fight, and how each behaves. Only forecasts use them."""

from enum import StrEnum, auto

from fato_desk.rules.stored import Stored


class Allegiance(StrEnum):
    FOE = auto()
    PARTY = auto()
    BYSTANDER = auto()


class Aim(StrEnum):
    """This is how a side chooses its target among the opponents who are standing."""

    FIRST = auto()
    SPREAD = auto()
    RANDOM = auto()
    WEAKEST = auto()


class Conduct(Stored, frozen=True, omit_defaults=True):
    party_aim: Aim = Aim.FIRST
    foes_aim: Aim = Aim.RANDOM
    keeps_opponents: bool = True  # at the table, while they stand
    foes_first: bool = False
    flee_at: int = 0  # foes down; 0 is never
    leader: str | None = None  # the PNG at whose fall they flee
