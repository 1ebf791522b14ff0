"""The game's figures for foes are not known, so these are our own examples to start from."""

from enum import StrEnum, auto
from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.roster import characters
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Characteristic, Scores


class Strength(StrEnum):
    WEAK = auto()
    ORDINARY = auto()
    TOUGH = auto()
    CHIEF = auto()


class ReadyFigures(NamedTuple):
    score: int  # of every characteristic
    vitalita: int
    damage: str
    need_to_hit: int
    need_to_parry: int


READY_FIGURES = {
    Strength.WEAK: ReadyFigures(4, 7, "1d4", 1, 1),
    Strength.ORDINARY: ReadyFigures(5, 12, "1d6", 2, 2),
    Strength.TOUGH: ReadyFigures(6, 18, "1d6+2", 2, 2),
    Strength.CHIEF: ReadyFigures(7, 26, "1d8+2", 3, 3),
}


def at_strength(png: Character, strength: Strength) -> Character:
    figures = READY_FIGURES[strength]._asdict()
    return replace(png, scores=Scores(*[figures.pop("score")] * 6), **figures)


def give_strength(draft: Draft, png: str, strength: Strength) -> None:
    ready = at_strength(draft.get(Character, png), strength)
    for field in (*Characteristic, *ReadyFigures._fields[1:]):
        characters.edit(draft, png, field, characters.field_of(ready, field))
    draft.field = None
