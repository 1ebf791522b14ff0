"""What changes a character for good or for a while."""

from enum import StrEnum, auto

from msgspec.structs import replace

from fato_desk.rules.characteristics import Scope, Scores
from fato_desk.rules.stored import Stored

MODIFIER_BOUNDS = (-20, 20)
TURNI_BOUNDS = (1, 99)


class EffectKind(StrEnum):
    CONDITION = auto()
    WOUND = auto()
    POTION = auto()
    DRUG = auto()
    EQUIPMENT = auto()
    PSIONIC_TRAIT = auto()
    ORIGINE = auto()

    @property
    def innate(self) -> bool:
        return self in (EffectKind.PSIONIC_TRAIT, EffectKind.ORIGINE)


class Duration(StrEnum):
    UNTIL_REMOVED = auto()
    TURNI = auto()
    SCONTRO = auto()
    GIOCATA = auto()


class Effect(Stored, frozen=True, omit_defaults=True):
    """An entry of the reusable list, or a copy of one that a character bears."""

    id: str
    name: str
    kind: EffectKind = EffectKind.CONDITION
    modifiers: Scores = Scores()
    bonus: int = 0
    scope: Scope = Scope()
    duration: Duration = Duration.UNTIL_REMOVED
    turni: int = 1
    giocata: str | None = None  # the one it was given in
    counted_in: str | None = None  # a turno that must not count it down (again)
    secret: bool = False

    def after_turn(self, turno: str) -> "Effect | None":
        """What is left of it when its bearer's turn in that turno ends."""
        if self.duration is not Duration.TURNI or self.counted_in == turno:
            return self
        return replace(self, turni=self.turni - 1, counted_in=turno) if self.turni > 1 else None

    def ends_with(self, span: Duration, giocata: str) -> bool:
        """Whether the end of that giocata, or of its Scontro, is also this effect's end."""
        return self.duration in (span, Duration.SCONTRO) and self.giocata in (giocata, None)
