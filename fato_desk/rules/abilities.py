"""Abilities, Origini, and what it takes to learn."""

from collections.abc import Sequence
from enum import StrEnum, auto

from msgspec import Struct, field

from fato_desk.rules.characteristics import Characteristic, Scope, Scores, Task
from fato_desk.rules.check import Degree
from fato_desk.rules.stored import Stored

TRAINING_TURNI = 6
LONG_ACTION = 1000  # characters


class Ability(Stored, frozen=True, omit_defaults=True):
    id: str
    name: str
    description: str = ""
    cost_pe: int = 0
    active: bool = False
    characteristic: Characteristic | None = None
    bonus: int = 0
    scope: Scope = Scope()
    maestria: int = 0
    vitalita: int = 0
    mobilita: int = 0
    cost_pm: int = 0
    cost_energia: int = 0
    combat: bool = False
    uses: int = 0  # per giocata; 0 is without limit
    free: bool = False  # of the one-per-turno rule
    texts: dict[Degree, str] = field(default_factory=dict)

    @property
    def takes_the_turno(self) -> bool:
        return not (self.combat or self.free)

    def usual_test(
        self, characteristic: Characteristic, task: Task | None
    ) -> tuple[Characteristic, Task | None]:
        """Return the Test through which the ability is used, keeping the chosen one if that suits it."""
        if self.characteristic in (None, characteristic) and self.helps(characteristic, task):
            return characteristic, task
        own = self.characteristic or next(iter(self.scope.characteristics), None)
        task = next((each for each in self.scope.tasks if own in (None, each.characteristic)), None)
        return (task.characteristic if task else own or characteristic), task

    def helps(self, characteristic: Characteristic, task: Task | None) -> bool:
        """The Bonus applies to the Tests that the ability names, or else to those of its characteristic."""
        if self.scope == Scope():
            return self.characteristic in (characteristic, None)
        return self.scope.covers(characteristic, task)


class Origine(Stored, frozen=True, omit_defaults=True):
    id: str
    name: str
    modifiers: Scores = Scores()
    abilities: tuple[str, ...] = ()


class Use(Stored, frozen=True):
    character: str
    ability: str
    turno: int
    took_the_turno: bool


def uses_left(ability: Ability, own_uses: Sequence[Use]) -> int | None:
    if not ability.uses:
        return None
    return max(0, ability.uses - sum(use.ability == ability.id for use in own_uses))


def turno_is_taken(ability: Ability, own_uses: Sequence[Use], turno: int) -> bool:
    return ability.takes_the_turno and any(use.turno == turno and use.took_the_turno for use in own_uses)


class PeSource(StrEnum):
    LONG_ACTION = auto()
    QUEST = auto()
    FREE_PLAY = auto()
    FAIR_PLAY = auto()
    TRAINING = auto()
    OPENING = auto()
    CORRECTION = auto()
    PURCHASE = auto()


class Shortfall(Struct, frozen=True):
    pe: int
    untrained: bool
    pe_after_training: int  # still missing once the required training has paid
    trainings: int | None  # that would do by themselves; none if they pay nothing

    def __bool__(self) -> bool:
        return self.pe > 0 or self.untrained


def shortfall(cost: int, balance: int, *, trained: bool, intuizione: int) -> Shortfall:
    missing = max(0, cost - balance)
    pay = training_pay(intuizione)
    required = 0 if trained else 1
    trainings = max(required, -(-missing // pay)) if pay else None
    return Shortfall(missing, not trained, max(0, missing - required * pay), trainings)


def training_turni(pupil_actions: int, teacher_actions: int) -> int:
    """A turno of training takes one action from the pupil and one from the teacher."""
    return min(pupil_actions, teacher_actions)


def training_pay(intuizione: int) -> int:
    return max(0, intuizione)
