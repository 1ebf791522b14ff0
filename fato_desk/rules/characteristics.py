"""The six primaries, their bands, and the Tests that need no ability."""

from enum import StrEnum, auto

from fato_desk.rules.stored import Stored


class Characteristic(StrEnum):
    FORZA = auto()
    DESTREZZA = auto()
    RESISTENZA = auto()
    MIRA = auto()
    PERCEZIONE = auto()
    INTUIZIONE = auto()


class Scores(Stored, frozen=True, omit_defaults=True):
    """This holds a figure for each primary: a sheet's scores, or what an effect adds to them."""

    forza: int = 0
    destrezza: int = 0
    resistenza: int = 0
    mira: int = 0
    percezione: int = 0
    intuizione: int = 0

    def __getitem__(self, characteristic: Characteristic) -> int:
        score: int = getattr(self, characteristic)
        return score


AVERAGE_SCORES = Scores(5, 5, 5, 5, 5, 5)


class Band(StrEnum):
    IMPAIRED = auto()
    AVERAGE = auto()
    TRAINED = auto()
    EXCEPTIONAL = auto()
    SUPERHUMAN = auto()


def band(score: int) -> Band:
    tops = ((3, Band.IMPAIRED), (6, Band.AVERAGE), (8, Band.TRAINED), (10, Band.EXCEPTIONAL))
    return next((name for top, name in tops if score <= top), Band.SUPERHUMAN)


class Task(StrEnum):
    LIFTING = auto()
    SWIMMING = auto()
    VAULTING = auto()
    BALANCE = auto()
    SNEAKING = auto()
    HIDING = auto()
    RUNNING = auto()
    CLIMBING = auto()
    DODGING = auto()
    RESISTING = auto()
    HOLDING_BREATH = auto()
    STAYING_UP = auto()  # the Test of a debilitato
    OBSERVING = auto()
    LISTENING = auto()
    SMELLING = auto()
    TASTING = auto()
    TOUCHING = auto()
    KNOWLEDGE = auto()
    ACCENTS = auto()

    @property
    def characteristic(self) -> Characteristic:
        return next(characteristic for characteristic, tasks in TASKS.items() if self in tasks)


TASKS = {
    Characteristic.FORZA: (Task.LIFTING, Task.SWIMMING),
    Characteristic.DESTREZZA: (
        Task.VAULTING, Task.BALANCE, Task.SNEAKING, Task.HIDING, Task.RUNNING, Task.CLIMBING, Task.DODGING,
    ),
    Characteristic.RESISTENZA: (Task.RESISTING, Task.HOLDING_BREATH, Task.STAYING_UP),
    Characteristic.MIRA: (Task.OBSERVING,),
    Characteristic.PERCEZIONE: (Task.LISTENING, Task.SMELLING, Task.TASTING, Task.TOUCHING),
    Characteristic.INTUIZIONE: (Task.KNOWLEDGE, Task.ACCENTS),
}  # fmt: skip


class Scope(Stored, frozen=True, omit_defaults=True):
    """These are the Tests that a Bonus or Malus applies to. Naming none means all."""

    characteristics: tuple[Characteristic, ...] = ()
    tasks: tuple[Task, ...] = ()

    def covers(self, characteristic: Characteristic, task: Task | None) -> bool:
        return self == Scope() or characteristic in self.characteristics or task in self.tasks
