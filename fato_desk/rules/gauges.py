"""Vitalità, Mobilità and Energia Psionica: their limits and what their levels mean."""

from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cached_property

from fato_desk.rules.house import HouseRules

MORTO_AT = -10
LAST_PM = 1
COST_BOUNDS = (0, 99)


class Gauge(StrEnum):
    VITALITA = auto()
    MOBILITA = auto()
    ENERGIA = auto()

    @property
    def floor(self) -> int:
        return _FLOORS[self]

    def clamp(self, level: int, maximum: int) -> int:
        return max(self.floor, min(maximum, level))


_FLOORS = {Gauge.VITALITA: MORTO_AT, Gauge.MOBILITA: LAST_PM, Gauge.ENERGIA: 0}


class Health(StrEnum):
    ILLESO = auto()
    FERITO = auto()
    GRAVE = auto()
    DEBILITATO = auto()
    INERME = auto()
    SVENUTO = auto()
    MORTO = auto()

    @cached_property
    def can_act(self) -> bool:
        return self not in (Health.INERME, Health.SVENUTO, Health.MORTO)


def health(vitalita: int, maximum: int, house: HouseRules, *, collapsed: bool = False) -> Health:
    if vitalita <= MORTO_AT:
        return Health.MORTO
    if vitalita <= 0:
        if not house.debilitato:
            return Health.SVENUTO
        return Health.INERME if collapsed or vitalita <= house.inerme_at else Health.DEBILITATO
    if vitalita >= maximum:
        return Health.ILLESO
    return Health.GRAVE if vitalita * house.grave_share <= maximum else Health.FERITO


def had_already_fallen(health: Health | None, before: int) -> bool:
    """Say whether one who is now senseless or dead was so at the Vitalità that it had before."""
    return before <= (MORTO_AT if health is Health.MORTO else 0)


def staying_up_malus(vitalita: int, repeats: int, house: HouseRules) -> int:
    return min(0, vitalita) - repeats * house.repeat_malus


def unaffordable(pm: int, costs: Iterable[int]) -> tuple[int, int] | None:
    """Return the first (cost, PM left for it) that cannot be paid. Dearest first is the kindest order."""
    for cost in sorted(costs, reverse=True):
        if cost > pm:
            return cost, pm
        pm = max(LAST_PM, pm - cost)
    return None


def risks_control(energia: int, cost: int) -> bool:
    return cost > 0 and cost >= energia
