"""The fighters' answers, laid out as arrays for the kernel to draw from."""

from collections.abc import Collection, Hashable, Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np

from fato_desk.forecast.bodies import Levels
from fato_desk.forecast.conditions import NOTHING, Weights
from fato_desk.forecast.draws import DRAWS, LARGEST, Array, row_of
from fato_desk.forecast.fighter import Attack, Fighter, Guard, Moves, clash
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.melee import Move
from fato_desk.stopping import raise_if_stopped

T = TypeVar("T", bound=Hashable)
MOVES = (None, *Move)
MOST_REPEATS = 20  # of the Test to stay up. By then its Malus has made any chance the least there is


def _numbered(numbers: dict[T, int], thing: T) -> int:
    return numbers.setdefault(thing, len(numbers))


class Tables:
    """A *state* is one condition of one fighter. A *footing* is a state with so many PM to spend."""

    def __init__(self, fighters: Sequence[Fighter], starts: Collection[tuple[int, int]]) -> None:
        """`starts` has each place in the line-up, with each condition that it may start in."""
        self.conditions, self.levels = fighters[0].conditions, Levels.under(fighters[0].sheet.house)
        pms = self._lay_out_pm(list(dict.fromkeys(fighters)))
        self._states = {(fighters[who], condition): 0 for who, condition in sorted(starts)}
        footings = self._reach(pms)
        self._by_number = list(self._states)
        self.condition_of = np.repeat([condition for _fighter, condition in self._states], self.stretches)
        self._first_footings = np.zeros((len(fighters), len(self.conditions.sheets)), np.intp)
        for who, condition in starts:
            self._first_footings[who, condition] = self._first_footing(fighters[who], condition)
        self._rows: dict[tuple[Weights, float], int] = {(NOTHING, 1): 0}
        self._lay_out_clashes(footings)
        self._lay_out_sequels(footings)
        self._lay_out_ends_of_turns()
        self.amounts = np.concatenate([row_of(*each) for each in self._rows])
        self.aims = np.array([fighter.tactic.aims for fighter, _moves in footings])
        self._staying_up: dict[int, Array] = {}

    def footings(self, who: Array, condition: Array, pm: Array) -> Array:
        places = np.multiply(who, self._first_footings.shape[1], dtype=np.intp) + condition
        found: Array = self._first_footings.take(places) + self.stretch_of_pm.take(pm)
        return found

    def _first_footing(self, fighter: Fighter, condition: int) -> int:
        return self._states[fighter, condition] * self.stretches

    def _row(self, weights: Weights, chance: float = 1) -> int:
        """Return where the draws for those weights begin in `amounts`."""
        return _numbered(self._rows, (weights, chance)) * DRAWS

    def _lay_out_pm(self, fighters: Sequence[Fighter]) -> list[int]:
        """Return the least PM of each stretch in which everyone can afford the same."""
        every = range(Gauge.MOBILITA.floor, max(each.dearest for each in fighters) + 2)
        means = [[each.means(pm) for each in fighters] for pm in every]
        pms = [every[0], *(pm for pm, (a, b) in zip(every[1:], pairwise(means), strict=True) if a != b)]
        self.stretches = len(pms)
        self.stretch_of_pm = np.searchsorted(pms, np.arange(LARGEST), side="right") - 1
        return pms

    def _reach(self, pms: Sequence[int]) -> list[tuple[Fighter, Moves]]:
        """Number every state that the first ones lead to, and return the moves from each footing."""
        found, footings = list(self._states), list[tuple[Fighter, Moves]]()
        for number, (fighter, condition) in enumerate(found):
            raise_if_stopped()
            self._states[fighter, condition] = number
            own = [fighter.moves(condition, pm) for pm in pms]
            footings += [(fighter, each) for each in own]
            later = {each.condition for moves in own for each in moves.sequels.values()}
            for each in sorted(later | {self.conditions.after_turn(condition)}):
                if (fighter, each) not in self._states:
                    self._states[fighter, each] = 0
                    found.append((fighter, each))
        return footings

    def _lay_out_clashes(self, footings: Sequence[tuple[Fighter, Moves]]) -> None:
        attacks: dict[tuple[bool, Attack], int] = {}
        guards: dict[Guard, int] = {}
        self.guard_of = np.array([_numbered(guards, moves.guard) for _fighter, moves in footings])
        numbers = [_numbered(attacks, (fighter.is_foe, moves.attack)) for fighter, moves in footings]
        self.attack_of = np.array(numbers) * len(guards)  # with a guard's number added, it is a clash's
        self.answer, self.blow, self.sure_blow = np.zeros((3, len(attacks) * len(guards)), np.intp)
        for (is_foe, attack), row in attacks.items():
            raise_if_stopped()
            for guard, column in guards.items():
                if guard.fighter.is_foe != is_foe:
                    met, place = clash(attack, guard), row * len(guards) + column
                    self.answer[place] = MOVES.index(met.answer)
                    self.blow[place] = self._row(met.damage, float(met.lands))
                    self.sure_blow[place] = self._row(met.damage) if is_foe else 0
        self.blows_of: dict[Fighter, set[int]] = {fighter: set() for fighter, _moves in footings}
        for (fighter, _moves), row in zip(footings, self.attack_of.tolist(), strict=True):
            facing = (column for guard, column in guards.items() if guard.fighter.is_foe != fighter.is_foe)
            self.blows_of[fighter].update(int(self.blow[row + column]) for column in facing)

    def _lay_out_sequels(self, footings: Sequence[tuple[Fighter, Moves]]) -> None:
        """The sequels are indexed by footing, and then by move."""
        later, costs = [], []
        self.changed_by: dict[Fighter, set[Move]] = {fighter: set() for fighter, _moves in footings}
        for footing, (fighter, moves) in enumerate(footings):
            first = footing - footing % self.stretches
            for move in MOVES:
                sequel = moves.sequels.get(move) if move else None
                later.append(self._first_footing(fighter, sequel.condition) if sequel else first)
                costs.append(sequel.cost_pm if sequel else 0)
                if move and (later[-1] != first or costs[-1]):
                    self.changed_by[fighter].add(move)
        self.after_move, self.cost = np.array(later), np.array(costs, np.int16)

    def _lay_out_ends_of_turns(self) -> None:
        states = self._by_number
        later = [self._first_footing(each, self.conditions.after_turn(n)) for each, n in states]
        self.after_turn = np.repeat(later, self.stretches)
        self.timed = {
            each for (each, n), new in zip(states, later, strict=True) if new != self._first_footing(each, n)
        }
        self.tolled: set[Fighter] = set()
        self.tolls: dict[tuple[Gauge, int], Array] = {}  # each footing's first on a gauge, its second…
        for fighter, condition in states:
            taken, first = list[Gauge](), self._first_footing(fighter, condition)
            for gauge, change, _turni in self.conditions.tolls(condition):
                rows = self.tolls.setdefault((gauge, taken.count(gauge)), np.zeros_like(self.after_turn))
                rows[first : first + self.stretches] = self._row(change)
                self.tolled.add(fighter)
                taken.append(gauge)

    @property
    def is_static(self) -> bool:
        """Say whether nothing but Vitalità can change."""
        return not (self.timed or self.tolled or any(self.changed_by.values()) or self.aims.any())

    def staying_up(self, footing: int) -> Array:
        """Return the chances by points below `shaky_at`, then by repeats. They are worked out on demand."""
        if (state := footing // self.stretches) not in self._staying_up:
            fighter, condition = self._by_number[state]
            levels = range(self.levels.shaky_at, self.levels.down_at, -1)
            repeats = range(MOST_REPEATS + 1)
            chances = [[float(fighter.stays_up(condition, level, n)) for n in repeats] for level in levels]
            self._staying_up[state] = np.array(chances)
        return self._staying_up[state]
