"""This is a character as it is stored. `sheet` derives everything else."""

from enum import StrEnum

from msgspec import field

from fato_desk.rules.characteristics import AVERAGE_SCORES, Scores
from fato_desk.rules.effects import Effect
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.items import Item
from fato_desk.rules.melee import Leftover
from fato_desk.rules.stored import Stored
from fato_desk.rules.treatment import Treatment

FIGURE_BOUNDS = (1, 999)


class Role(StrEnum):
    PG = "PG"
    PNG = "PNG"


class Gender(StrEnum):
    """A gender is stored only so that Italian can agree with it."""

    MASCULINE = "m"
    FEMININE = "f"


class State(Stored, frozen=True, omit_defaults=True):
    """This is what play does to a character. Losses are stored, so they outlast a change of maximum."""

    lost: dict[Gauge, int] = field(default_factory=dict)
    effects: tuple[Effect, ...] = ()
    leftovers: tuple[Leftover, ...] = ()
    collapsed: bool = False  # failed the Test of a debilitato
    stayed_up: int = 0  # times that Test was passed
    treatments: tuple[Treatment, ...] = ()  # begun and not finished

    @property
    def names(self) -> list[str]:
        return [effect.name for effect in self.effects] + [part.name for part in self.leftovers]

    def rested(self) -> "State":
        """Return an unhurt state that has only the innate effects."""
        return State(effects=tuple(effect for effect in self.effects if effect.kind.innate))


class Character(Stored, frozen=True, omit_defaults=True):
    id: str
    name: str
    role: Role = Role.PG
    player: str = ""
    scores: Scores = AVERAGE_SCORES
    damage: str = ""
    origine: str | None = None
    abilities: tuple[str, ...] = ()
    tags: str = ""  # separated by commas
    psionico: bool = False
    energia: int | None = None
    # A PNG's figures, where they are set freely rather than derived.
    vitalita: int | None = None
    mobilita: int | None = None
    maestria: int | None = None
    offsets: dict[str, int] = field(default_factory=dict)  # what the site has over a PG's derived figures
    need_to_hit: int = 2
    need_to_parry: int = 2

    archived: bool = False
    copy_in: str | None = None  # the giocata that a numbered copy was made for
    state: State = State()
    gender: Gender | None = None
    items: tuple[Item, ...] = ()
    protection: int = 0  # on every location, besides its armour
    copy_of: str | None = None
    other_names: str = ""  # separated by commas
    factions: tuple[str, ...] = ()
