"""Treating a wound takes a sequence of medical actions, each of them a Test."""

from enum import StrEnum, auto

from msgspec.structs import replace

from fato_desk.rules.house import HouseRules
from fato_desk.rules.stored import Stored

ACTIONS_BOUNDS = (1, 9)


class Procedure(StrEnum):
    STOP_BLEEDING = auto()
    SPLINT = auto()
    OTHER = auto()  # the game has more, whose figures are for the Fato to give

    def cd_and_actions(self, house: HouseRules) -> tuple[int, int]:
        return {
            Procedure.STOP_BLEEDING: (house.bleeding_cd, house.bleeding_actions),
            Procedure.SPLINT: (house.splint_cd, house.splint_actions),
            Procedure.OTHER: (0, 1),
        }[self]


class Treatment(Stored, frozen=True, omit_defaults=True):
    procedure: Procedure = Procedure.OTHER
    effect: str | None = None  # the id of the one that it ends
    actions: int = 1  # that must succeed
    heals: str = ""  # the Vitalità that it gives back once finished
    done: int = 0

    @property
    def is_finished(self) -> bool:
        return self.done >= self.actions

    def is_same_as(self, other: "Treatment") -> bool:
        """Say whether both count towards one treatment, whichever medics make them."""
        return (self.procedure, self.effect) == (other.procedure, other.effect)

    def advanced(self) -> "Treatment":
        return replace(self, done=self.done + 1)
