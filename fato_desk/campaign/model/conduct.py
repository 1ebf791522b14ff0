"""The sides of a fight, and how each behaves."""

from enum import StrEnum, auto

from msgspec.structs import asdict, replace

from fato_desk.rules.stored import Stored


class Allegiance(StrEnum):
    FOE = auto()
    PARTY = auto()
    BYSTANDER = auto()


class Aim(StrEnum):
    """This is how a side chooses its targets among the opponents who are standing."""

    PAIRED = auto()  # each keeps its opponent, and whoever is free joins the most wounded
    FIRST = auto()
    ONE_AT_RANDOM = auto()  # the whole side, until that one falls
    SPREAD = auto()
    RANDOM = auto()
    WEAKEST = auto()


class Defence(StrEnum):
    PARRY = auto()
    DODGE = auto()
    BETTER = auto()


class OwnTactic(Stored, frozen=True, omit_defaults=True):
    """Its actions go by their ids, so that they follow the catalogue."""

    character: str
    weapon: str | None = None
    with_attack: tuple[str, ...] = ()
    defence: Defence = Defence.PARRY
    with_defence: tuple[str, ...] = ()


class Conduct(Stored, frozen=True, omit_defaults=True):
    """These are the assumptions that the Fato has fixed about a fight. Any that is None goes as usual."""

    party_aim: Aim | None = None
    foes_aim: Aim | None = None
    keeps_opponents: bool = True  # those who are paired at the table
    foes_first: bool | None = None
    flee_at: int | None = None  # foes down; 0 is never
    leader: str | None = None  # the PNG at whose fall they flee
    finishes_off: bool | None = None  # a foe goes on striking one whom it has felled
    actions: tuple[str, ...] | None = None  # the party's
    defence: Defence | None = None
    own: tuple[OwnTactic, ...] = ()

    def over(self, usual: "Conduct") -> "Conduct":
        return replace(usual, **{name: value for name, value in asdict(self).items() if value is not None})
