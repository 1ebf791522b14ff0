"""What may change about a character in a forecast, apart from its gauges. Each state goes by a number."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from fato_desk.forecast.lineup import THIS_TURNO
from fato_desk.odds.damage import damage_of
from fato_desk.rules.character import State
from fato_desk.rules.characteristics import Scores
from fato_desk.rules.effects import Duration, Effect
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.items import Item
from fato_desk.rules.melee import Leftover
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.rules.sheet import Sheet

MOST_CONDITIONS = 4000  # of one character
MOST_DOSES = 30
Weights = tuple[tuple[int, int], ...]  # of each amount
Doses = tuple[Weights, ...]  # of healing, the best first
NOTHING: Weights = ((0, 1),)
_AVERAGE = Scores(5, 5, 5, 5, 5, 5)  # for loot, whose user is not known


class Toll(NamedTuple):
    gauge: Gauge
    change: Weights  # signed
    turni: int  # for which it goes on once the scene is over


@lru_cache(1024)
def weights_of(formula: str, scores: Scores | None = None) -> Weights:
    return tuple(damage_of(formula, scores).weights.items())


def mean_of(weights: Weights) -> float:
    return sum(amount * weight for amount, weight in weights) / sum(weight for _amount, weight in weights)


def doses_in(items: Iterable[Item], scores: Scores = _AVERAGE) -> list[Weights]:
    """A quantity that is still to be rolled counts as its average."""

    def count(item: Item) -> int:
        return round(mean_of(weights_of(item.quantity_dice))) if item.quantity_dice else item.quantity

    healing = (each for each in items if each.heals)
    return [
        weights_of(each.heals, scores) for each in healing for _dose in range(min(count(each), MOST_DOSES))
    ]


def _kind_of(sheet: Sheet) -> bytes:
    """The copies of a PNG are of one kind, whatever their names and wounds."""
    own = sheet.character
    innate = tuple(replace(each, id="") for each in own.state.rested().effects)
    alike = replace(own, id="" if sheet.is_png else own.id, name="", state=State(effects=innate))
    return msgspec.json.encode(alike)


class Conditions:
    """A *condition* is one character with certain effects and leftovers. It is not thread-safe."""

    def __init__(self) -> None:
        self.sheets: list[Sheet] = []  # by condition, with full gauges
        self.stocks: list[Doses] = [()]  # by the number of a character's supplies
        self._kinds: list[bytes] = []
        self._numbers: dict[bytes, dict[object, int]] = {}
        self._tolls: dict[int, list[Toll]] = {}

    def _number(
        self, kind: bytes, sheet: Sheet, effects: Iterable[Effect], left: tuple[Leftover, ...]
    ) -> int:
        known = self._numbers.setdefault(kind, {})
        key = tuple(replace(each, id="", giocata=None) for each in effects), left
        if key not in known:
            if len(known) == MOST_CONDITIONS:
                raise Refusal(Cause.TOO_MANY_CONDITIONS, name=sheet.name)
            known[key] = len(self.sheets)
            character = replace(sheet.character, state=State(effects=key[0], leftovers=left))
            self.sheets.append(replace(sheet, character=character))
            self._kinds.append(kind)
        return known[key]

    def of(self, sheet: Sheet) -> int:
        state = sheet.character.state
        effects = (
            each if each.counted_in == THIS_TURNO else replace(each, counted_in=None)
            for each in state.effects
        )
        return self._number(_kind_of(sheet), sheet, effects, state.leftovers)

    def _state(self, condition: int) -> State:
        return self.sheets[condition].character.state

    def _with_effects(self, condition: int, effects: Iterable[Effect]) -> int:
        leftovers = self._state(condition).leftovers
        return self._number(self._kinds[condition], self.sheets[condition], effects, leftovers)

    def with_leftovers(self, condition: int, leftovers: tuple[Leftover, ...]) -> int:
        if leftovers == (state := self._state(condition)).leftovers:
            return condition
        return self._number(self._kinds[condition], self.sheets[condition], state.effects, leftovers)

    def sheet_in(self, condition: int, stayed_up: int = 0, **levels: int) -> Sheet:
        """The gauges that are not named among `levels` are full."""
        sheet = self.sheets[condition]
        lost = {Gauge(name): sheet.maximum(Gauge(name)) - level for name, level in levels.items()}
        state = replace(sheet.character.state, lost=lost, stayed_up=stayed_up)
        return replace(sheet, character=replace(sheet.character, state=state))

    def tolls(self, condition: int) -> list[Toll]:
        """Return what its effects take or give as its turn ends."""
        if condition not in self._tolls:
            self._tolls[condition] = self._work_out_tolls(self.sheets[condition])
        return self._tolls[condition]

    def _work_out_tolls(self, sheet: Sheet) -> list[Toll]:
        return [
            Toll(
                gauge,
                tuple((n if gain else -n, weight) for n, weight in weights_of(formula, sheet.scores)),
                effect.turni if effect.duration is Duration.TURNI else sheet.house.untreated_turni,
            )
            for effect in sheet.effects
            if effect.counted_in != THIS_TURNO
            for gauge, (gain, formula) in effect.each_turn.items()
        ]

    def after_turn(self, condition: int) -> int:
        if not (effects := self._state(condition).effects):
            return condition
        later = filter(None, (each.after_turn(THIS_TURNO) for each in effects))
        return self._with_effects(condition, (replace(each, counted_in=None) for each in later))

    def after_scontro(self, condition: int) -> int:
        effects = (
            each for each in self._state(condition).effects if not each.ends_with(Duration.SCONTRO, "")
        )
        lasting = self._with_effects(condition, (replace(each, counted_in=None) for each in effects))
        return self.with_leftovers(lasting, ())

    def after_scene(self, condition: int) -> int:
        """Whatever took a toll has run its course, or has been treated."""
        effects = self._state(condition).effects
        return self._with_effects(
            condition, (each for each in effects if each.kind.innate or not each.each_turn)
        )

    def given(self, condition: int, effect: Effect) -> int:
        return self._with_effects(condition, effect.added_to(self._state(condition).effects))

    def stock(self, doses: Iterable[Weights]) -> int:
        ordered = tuple(sorted(doses, key=mean_of, reverse=True))[:MOST_DOSES]
        if ordered not in self.stocks:
            self.stocks.append(ordered)
        return self.stocks.index(ordered)
