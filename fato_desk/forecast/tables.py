"""The fighters' answers, laid out as arrays for the kernel to draw from."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from fato_desk.forecast.fighter import NOTHING, Attack, Fighter, Guard, Moves, Weights, clash
from fato_desk.rules import gauges
from fato_desk.rules.gauges import Gauge, Health
from fato_desk.rules.house import HouseRules
from fato_desk.rules.melee import Move
from fato_desk.stopping import raise_if_stopped

Array = NDArray[Any]
T = TypeVar("T", bound=Hashable)

# An amount is drawn from this many equally likely ones, which is exact for one or two of the usual dice.
DRAWS = 7200
MOVES = (None, *Move)
MOST_REPEATS = 20  # of the Test to stay up. By then its Malus has made any chance the least there is
_LARGEST = 2000  # more than the span of any gauge


@lru_cache(256)
def draws_of(weights: Weights) -> Array:
    ordered = sorted(weights)
    whole = sum(weight for _amount, weight in ordered)
    ends = [(2 * DRAWS * each + whole) // (2 * whole) for each in accumulate(w for _amount, w in ordered)]
    amounts = np.clip([amount for amount, _weight in ordered], -_LARGEST, _LARGEST).astype(np.int16)
    return np.repeat(amounts, np.diff([0, *ends]))


class Levels(NamedTuple):
    """These are the levels of Vitalità at which a combatant's health changes."""

    dead_at: int
    down_at: int  # and below
    shaky_at: int  # and below, while standing, it takes a Test each turno

    @classmethod
    def under(cls, house: HouseRules) -> "Levels":
        health = {level: gauges.health(level, 2, house) for level in range(Gauge.VITALITA.floor, 2)}
        return cls(
            max(level for level, each in health.items() if each is Health.MORTO),
            max(level for level, each in health.items() if not each.can_act),
            max(level for level, each in health.items() if not each.can_act or each is Health.DEBILITATO),
        )


def _numbered(numbers: dict[T, int], thing: T) -> int:
    return numbers.setdefault(thing, len(numbers))


def _reachable(fighter: Fighter, starts: Iterable[int], pms: Sequence[int]) -> list[int]:
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for condition in found:
        raise_if_stopped()
        later = {each.condition for pm in pms for each in fighter.moves(condition, pm).sequels.values()}
        fresh = sorted((later | {fighter.after_turn(condition)}) - seen)
        found += fresh
        seen.update(fresh)
    return found


class Tables:
    """A *state* is one condition of one fighter. A *footing* is a state with so many PM to spend."""

    def __init__(self, starts: Sequence[tuple[Fighter, Iterable[int]]]) -> None:
        """`starts` has each combatant's fighter, and the conditions that it may start in."""
        self.levels = Levels.under(starts[0][0].sheet.house)
        merged: dict[Fighter, list[int]] = {}
        for fighter, conditions in starts:
            merged.setdefault(fighter, []).extend(conditions)
        pms = self._lay_out_pm(list(merged))
        states = [(each, n) for each, first in merged.items() for n in _reachable(each, first, pms)]
        self._states = {state: number for number, state in enumerate(states)}
        self.condition_of = np.array([condition for _fighter, condition in states])
        self._amounts: dict[Weights, int] = {NOTHING: 0}
        footings = [(fighter, fighter.moves(condition, pm)) for fighter, condition in states for pm in pms]
        self._lay_out_clashes(footings)
        self._lay_out_sequels(footings)
        self._lay_out_ends_of_turns(states)
        self.amounts = np.concatenate([draws_of(each) for each in self._amounts])
        self._staying_up: dict[int, Array] = {}
        self._by_number = states

    def states_of(self, fighter: Fighter) -> Array:
        """Return the fighter's states, indexed by condition."""
        return np.array([self._states.get((fighter, each), -1) for each in range(len(fighter.conditions))])

    def _amount(self, weights: Weights) -> int:
        """Return where the draws for those weights begin in `amounts`."""
        return _numbered(self._amounts, weights) * DRAWS

    def _lay_out_pm(self, fighters: Sequence[Fighter]) -> list[int]:
        """Return the least PM of each stretch in which everyone can afford the same."""
        every = range(Gauge.MOBILITA.floor, max(each.dearest for each in fighters) + 2)
        means = [[each.means(pm) for each in fighters] for pm in every]
        pms = [every[0], *(pm for pm, (a, b) in zip(every[1:], pairwise(means), strict=True) if a != b)]
        self.stretches = len(pms)
        self.stretch_of_pm = np.searchsorted(pms, np.arange(_LARGEST), side="right") - 1
        return pms

    def _lay_out_clashes(self, footings: Sequence[tuple[Fighter, Moves]]) -> None:
        attacks: dict[tuple[bool, Attack], int] = {}
        guards: dict[Guard, int] = {}
        self.guard_of = np.array([_numbered(guards, moves.guard) for _fighter, moves in footings])
        numbers = [_numbered(attacks, (fighter.is_foe, moves.attack)) for fighter, moves in footings]
        self.attack_of = np.array(numbers) * len(guards)  # with a guard's number added, it is a clash's
        size = len(attacks) * len(guards)
        self.lands = np.zeros(size, np.float32)
        self.answer, self.damage = np.zeros(size, np.intp), np.zeros(size, np.intp)
        for (is_foe, attack), row in attacks.items():
            raise_if_stopped()
            for guard, column in guards.items():
                if guard.fighter.is_foe != is_foe:
                    met, place = clash(attack, guard), row * len(guards) + column
                    self.lands[place], self.answer[place] = float(met.lands), MOVES.index(met.answer)
                    self.damage[place] = self._amount(met.damage)

    def _lay_out_sequels(self, footings: Sequence[tuple[Fighter, Moves]]) -> None:
        """The sequels are indexed by footing, and then by move."""
        later, costs = [], []
        self.changed_by: dict[Fighter, set[Move]] = {fighter: set() for fighter, _moves in footings}
        for footing, (fighter, moves) in enumerate(footings):
            later.append(state := footing // self.stretches)
            costs.append(0)
            for move in Move:
                later.append(self._states[fighter, moves.sequels[move].condition])
                costs.append(moves.sequels[move].cost_pm)
                if later[-1] != state or costs[-1]:
                    self.changed_by[fighter].add(move)
        self.after_move, self.cost = np.array(later), np.array(costs, np.int16)

    def _lay_out_ends_of_turns(self, states: Sequence[tuple[Fighter, int]]) -> None:
        self.after_turn = np.array([self._states[each, each.after_turn(n)] for each, n in states])
        self.timed = {each for number, (each, _n) in enumerate(states) if self.after_turn[number] != number}
        # For each fighter: the first toll of each of its states on a gauge, then the second, and so on.
        self.tolls: dict[Fighter, dict[tuple[Gauge, int], Array]] = {each: {} for each, _n in states}
        for number, (fighter, condition) in enumerate(states):
            taken: list[Gauge] = []
            for gauge, change in fighter.tolls(condition):
                key = gauge, taken.count(gauge)
                if key not in self.tolls[fighter]:
                    self.tolls[fighter][key] = np.zeros(len(states), np.intp)
                self.tolls[fighter][key][number] = self._amount(change)
                taken.append(gauge)

    def staying_up(self, state: int) -> Array:
        """Return the chances by points below `shaky_at`, then by repeats. They are worked out on demand."""
        if state not in self._staying_up:
            fighter, condition = self._by_number[state]
            levels = range(self.levels.shaky_at, self.levels.down_at, -1)
            repeats = range(MOST_REPEATS + 1)
            chances = [[float(fighter.stays_up(condition, level, n)) for n in repeats] for level in levels]
            self._staying_up[state] = np.array(chances)
        return self._staying_up[state]
