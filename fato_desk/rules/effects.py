"""An effect changes a character, for good or for a while."""

from datetime import date, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.rules.characteristics import Scope, Scores
from fato_desk.rules.dice import parse_amount
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.names import fold
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.rules.stored import Stored

MODIFIER_BOUNDS = (-20, 20)
TURNI_BOUNDS = (1, 99)
DAYS_BOUNDS = (1, 999)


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
    DAYS = auto()


class TurnChange(NamedTuple):
    gain: bool
    formula: str


def parse_change(typed: str) -> TurnChange:
    """Read a change such as -1d4 or +2. The sign is for the whole amount."""
    text = typed.strip().replace("−", "-").replace("–", "-")
    if not text.startswith(("+", "-")):
        raise Refusal(Cause.NEEDS_SIGN, text=text[:40])
    return TurnChange(text[0] == "+", parse_amount(text[1:]).text)


class Effect(Stored, frozen=True, omit_defaults=True):
    """An effect is an entry of the reusable list, or a character's own copy of one."""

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
    vitalita_per_turn: str = ""
    mobilita_per_turn: str = ""
    dice: int = 0  # in the pool
    days: int = 1
    ends_on: date | None = None  # once someone bears it, the first day without it

    def given_on(self, day: date) -> "Effect":
        return replace(self, ends_on=day + timedelta(self.days)) if self.duration is Duration.DAYS else self

    def is_over_on(self, day: date) -> bool:
        return self.ends_on is not None and day >= self.ends_on

    @property
    def each_turn(self) -> dict[Gauge, TurnChange]:
        typed = {Gauge.VITALITA: self.vitalita_per_turn, Gauge.MOBILITA: self.mobilita_per_turn}
        return {gauge: parse_change(text) for gauge, text in typed.items() if text}

    @property
    def drains_vitalita(self) -> bool:
        return self.vitalita_per_turn.startswith("-")

    def after_turn(self, turno: str) -> "Effect | None":
        """Return what is left of the effect when its bearer's turn in that turno ends."""
        if self.counted_in == turno:
            return self
        if self.duration is not Duration.TURNI:
            return replace(self, counted_in=turno) if self.each_turn else self
        return replace(self, turni=self.turni - 1, counted_in=turno) if self.turni > 1 else None

    @property
    def essence(self) -> tuple[object, ...]:
        """Return what two copies of one effect have in common."""
        return fold(self.name), self.modifiers, self.bonus, self.dice, self.each_turn

    def latest_copy_in(self, borne: tuple["Effect", ...]) -> "Effect | None":
        return next((each for each in reversed(borne) if each.essence == self.essence), None)

    def added_to(self, borne: tuple["Effect", ...]) -> tuple["Effect", ...]:
        """Return `borne` with this effect. Giving it again renews one that runs out; lasting ones add up."""
        kept = (
            other
            for other in borne
            if other.duration is Duration.UNTIL_REMOVED
            or (other.essence, other.secret) != (self.essence, self.secret)
        )
        return (*kept, self)

    def ends_with(self, span: Duration, giocata: str) -> bool:
        """Say whether the end of that giocata, or of its Scontro, also ends this effect."""
        return self.duration in (span, Duration.SCONTRO) and self.giocata in (giocata, None)
