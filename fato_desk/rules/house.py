"""The house rules hold every figure that the game's own page does not fix."""

from enum import StrEnum
from typing import NamedTuple

from fato_desk.rules.stored import Stored


class Source(StrEnum):
    COMBAT_PAGES = "C"
    HOUSE = "H"


class HouseRules(Stored, frozen=True):
    id: str = "house"
    lowest_score: int = 1
    highest_score: int = 20
    energia: int = 10
    full_success_scarto: int = 3
    cd_slider: int = 10
    cd_typed: int = 20
    grave_share: int = 3
    debilitato: bool = False
    repeat_malus: int = 1
    inerme_at: int = -5
    refill_pm: bool = True
    success_face: int = 7
    fewest_dice: int = 1
    most_dice: int = 30
    arma_manesca: int = -2
    arma_leggera: int = -1
    shield: int = 0
    range_step: int = 10
    range_penalty: int = -2
    moving: int = -4
    unaimed: int = -6
    mounted: int = -3
    into_melee: int = -4
    long_action_pe: int = 1
    ask_damage: bool = False
    bleeding_cd: int = -2
    bleeding_actions: int = 1
    splint_cd: int = -1
    splint_actions: int = 2
    failed_treatment: int = 1
    treatment_heals: int = 0
    untreated_turni: int = 3
    rest_per_day: int = 0

    def regained_by_rest(self, lost: int, days: int) -> int:
        """Return the Vitalità that a rest gives back, so many days after the wound."""
        return min(lost, self.rest_per_day * max(0, days)) if self.rest_per_day else lost


class Adjustable(NamedTuple):
    source: Source
    bounds: tuple[int, int] = (0, 1)


_PENALTY = Adjustable(Source.COMBAT_PAGES, (-20, 0))
_OFF_HAND = Adjustable(Source.COMBAT_PAGES, (-10, 10))

FIGURES = {
    "lowest_score": Adjustable(Source.HOUSE, (0, 5)),
    "highest_score": Adjustable(Source.HOUSE, (11, 99)),
    "energia": Adjustable(Source.HOUSE, (1, 999)),
    "full_success_scarto": Adjustable(Source.HOUSE, (3, 20)),
    "cd_slider": Adjustable(Source.HOUSE, (4, 12)),
    "cd_typed": Adjustable(Source.HOUSE, (12, 99)),
    "grave_share": Adjustable(Source.HOUSE, (2, 10)),
    "debilitato": Adjustable(Source.COMBAT_PAGES),
    "repeat_malus": Adjustable(Source.COMBAT_PAGES, (0, 10)),
    "inerme_at": Adjustable(Source.COMBAT_PAGES, (-9, -1)),
    "refill_pm": Adjustable(Source.HOUSE),
    "rest_per_day": Adjustable(Source.HOUSE, (0, 99)),
    "ask_damage": Adjustable(Source.HOUSE),
    "bleeding_cd": Adjustable(Source.COMBAT_PAGES, (-12, 12)),
    "bleeding_actions": Adjustable(Source.COMBAT_PAGES, (1, 9)),
    "splint_cd": Adjustable(Source.COMBAT_PAGES, (-12, 12)),
    "splint_actions": Adjustable(Source.COMBAT_PAGES, (1, 9)),
    "failed_treatment": Adjustable(Source.COMBAT_PAGES, (0, 20)),
    "treatment_heals": Adjustable(Source.HOUSE, (0, 99)),
    "untreated_turni": Adjustable(Source.HOUSE, (0, 99)),
    "success_face": Adjustable(Source.COMBAT_PAGES, (2, 10)),
    "fewest_dice": Adjustable(Source.HOUSE, (1, 4)),
    "most_dice": Adjustable(Source.HOUSE, (4, 60)),
    "arma_manesca": _OFF_HAND,
    "arma_leggera": _OFF_HAND,
    "shield": _OFF_HAND,
    "range_step": Adjustable(Source.COMBAT_PAGES, (1, 100)),
    "range_penalty": _PENALTY,
    "moving": _PENALTY,
    "unaimed": _PENALTY,
    "mounted": _PENALTY,
    "into_melee": _PENALTY,
    "long_action_pe": Adjustable(Source.HOUSE, (0, 99)),
}
DEFAULTS = HouseRules()
