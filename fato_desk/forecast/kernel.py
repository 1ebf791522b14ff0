"""Play many fights at once, one array element for each, drawing from the tables and keeping the gauges."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fato_desk.campaign.model.conduct import Aim
from fato_desk.forecast.bodies import Bodies
from fato_desk.forecast.tables import DRAWS, MOST_REPEATS, MOVES, Array, Tables
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.melee import Move
from fato_desk.stopping import raise_if_stopped

MOST_TURNI = 100
_ATTACK = MOVES.index(Move.ATTACK)
_LEAST_PM = Gauge.MOBILITA.floor


class Plan(NamedTuple):
    """Combatants go by their places: the party's come first."""

    party: int  # how many
    order: Sequence[int]
    aims: tuple[Aim, Aim]  # the party's, and the foes'
    opponents: Sequence[int | None]
    foes_stay_above: int  # with only so many standing, they are beaten
    leader: int | None
    # The first turno may have begun.
    to_act: Sequence[int]
    have_attacked: frozenset[int]
    must_stay_up: Sequence[int]


class Turno(NamedTuple):
    """These are sums for each of the party, over the fights that are still on as the turno begins."""

    fights: int
    vitalita: Array
    standing: Array
    pm: Array  # of those standing


class _Side:
    """This holds, for each run, how many of a side are standing and their places in order."""

    def __init__(self, places: slice, runs: int) -> None:
        self.places, self.size = places, places.stop - places.start
        self.count = np.zeros(runs, np.intp)
        self.line = np.zeros((runs, self.size), np.int8)

    def recount(self, up: Array, runs: Array) -> None:
        own = up[self.places].take(runs, axis=1)
        self.count[runs] = own.sum(axis=0)
        self.line[runs] = np.argsort(~own.T, axis=1, kind="stable") + self.places.start

    def at(self, runs: Array, ranks: Array | int) -> Array:
        places: Array = self.line.reshape(-1)[runs * self.size + ranks]
        return places.astype(np.intp)


class Fights:
    """This plays the fights on the bodies that it is given, and changes them."""

    def __init__(self, tables: Tables, plan: Plan, bodies: Bodies, luck: np.random.Generator) -> None:
        self._tables, self._plan, self._bodies, self._luck = tables, plan, bodies, luck
        self._runs, size = bodies.runs, len(bodies.fighters)
        conditions = zip(bodies.fighters, bodies.condition, strict=True)
        self._state = np.stack([tables.states_of(fighter)[row] for fighter, row in conditions])
        self._up = bodies.standing()
        # The same arrays as one row each, in which a combatant in a run is at place * runs + run.
        self._states, self._ups, self._vitalita, self._pm = (
            each.reshape(-1) for each in (self._state, self._up, bodies.vitalita, bodies.pm)
        )
        self._sides = _Side(slice(0, plan.party), self._runs), _Side(slice(plan.party, size), self._runs)
        changed = [tables.changed_by[fighter] for fighter in bodies.fighters]
        self._attack_tells = [Move.ATTACK in each for each in changed]
        self._defence_tells = [any(each - {Move.ATTACK} for each in changed[s.places]) for s in self._sides]
        self._going = np.ones(self._runs, np.bool_)
        self._turno = 0
        self.won, self.lost = np.zeros(self._runs, np.bool_), np.zeros(self._runs, np.bool_)
        self.turni = np.full(self._runs, MOST_TURNI, np.int16)
        self.course: list[Turno] = []

    def play(self, *, traced: bool = False) -> "Fights":
        plan = self._plan
        for is_foe in (False, True):
            self._recount(is_foe, np.arange(self._runs))
        while self._turno < MOST_TURNI and self._going.any():
            self._turno += 1
            is_first = self._turno == 1
            if traced:
                self._trace()
            if self._tables.levels.shaky_at > self._tables.levels.down_at:
                for place in plan.must_stay_up if is_first else plan.order:
                    self._stay_up(place)
            for place in plan.to_act if is_first else plan.order:
                raise_if_stopped()
                if not (is_first and place in plan.have_attacked):
                    self._strike(place)
                self._end_turn(place)
        self._bodies.condition[:] = self._tables.condition_of[self._state]
        return self

    def _trace(self) -> None:
        party, going = self._sides[0].places, self._going
        up = self._up[party] & going
        vitalita = (np.maximum(self._bodies.vitalita[party], 0) * going).sum(axis=1)
        pm = (self._bodies.pm[party] * up).sum(axis=1)
        self.course.append(Turno(int(np.count_nonzero(going)), vitalita, up.sum(axis=1), pm))

    def _recount(self, is_foe: bool, runs: Array) -> None:
        side = self._sides[is_foe]
        side.recount(self._up, runs)
        beaten = side.count[runs] <= (self._plan.foes_stay_above if is_foe else 0)
        if is_foe and self._plan.leader is not None:
            beaten |= ~self._up[self._plan.leader][runs]
        over = runs[beaten & self._going[runs]]
        (self.won if is_foe else self.lost)[over] = True
        self._going[over] = False
        self.turni[over] = self._turno

    def _fall(self, is_foe: bool, at: Array) -> None:
        if at.size:
            self._ups[at] = False
            self._bodies.fell.reshape(-1)[at] = True
            self._recount(is_foe, at % self._runs)

    def _targets(self, place: int, runs: Array) -> Array:
        is_foe = place >= self._plan.party
        others, aim = self._sides[not is_foe], self._plan.aims[is_foe]
        if aim is Aim.WEAKEST:
            vitalita, up = (
                each[others.places].take(runs, axis=1) for each in (self._bodies.vitalita, self._up)
            )
            targets: Array = np.where(up, vitalita, np.int16(32000)).argmin(axis=0) + others.places.start
        elif aim is Aim.RANDOM:
            targets = others.at(runs, (self._luck.random(runs.size) * others.count[runs]).astype(np.intp))
        elif aim is Aim.SPREAD:
            targets = others.at(runs, (place - self._sides[is_foe].places.start) % others.count[runs])
        else:
            targets = others.at(runs, 0)
        if (opponent := self._plan.opponents[place]) is not None:
            targets[self._up[opponent][runs]] = opponent
        return targets

    def _footing(self, at: Array) -> Array:
        tables, states = self._tables, self._states[at]
        footing: Array = (
            states
            if tables.stretches == 1
            else states * tables.stretches + tables.stretch_of_pm.take(self._pm[at])
        )
        return footing

    def _make_move(self, at: Array, footing: Array, move: Array | int) -> None:
        made = footing * len(MOVES) + move
        self._states[at] = self._tables.after_move[made]
        self._pm[at] = np.maximum(self._pm[at] - self._tables.cost[made], _LEAST_PM)

    def _draw(self, starts: Array) -> Array:
        amounts: Array = self._tables.amounts[starts + self._luck.integers(DRAWS, size=starts.size)]
        return amounts

    def _strike(self, place: int) -> None:
        if not (runs := (self._up[place] & self._going).nonzero()[0]).size:
            return
        tables, hits_a_foe = self._tables, place < self._plan.party
        attacker, target = runs + place * self._runs, runs + self._targets(place, runs) * self._runs
        own, theirs = self._footing(attacker), self._footing(target)
        clash = tables.attack_of[own] + tables.guard_of[theirs]
        if self._attack_tells[place]:
            self._make_move(attacker, own, _ATTACK)
        if self._defence_tells[hits_a_foe]:
            self._make_move(target, theirs, tables.answer[clash])
        landed = (self._luck.random(runs.size, np.float32) < tables.lands[clash]).nonzero()[0]
        target = target[landed]
        left = self._vitalita[target] - self._draw(tables.damage[clash[landed]])
        self._vitalita[target] = np.maximum(left, tables.levels.dead_at)
        self._fall(hits_a_foe, target[left <= tables.levels.down_at])

    def _end_turn(self, place: int) -> None:
        tables, bodies = self._tables, self._bodies
        fighter = bodies.fighters[place]
        if tables.tolls[fighter]:
            before, was_up = self._going.nonzero()[0], self._up[place].copy()
            for (gauge, _nth), starts in tables.tolls[fighter].items():
                runs = before[bodies.vitalita[place][before] > tables.levels.dead_at]
                self._take_toll(place, runs, gauge, self._draw(starts[self._state[place][runs]]))
            vitalita = bodies.vitalita[place]
            self._up[place] = (vitalita > tables.levels.down_at) & ~(
                bodies.collapsed[place] & (vitalita <= tables.levels.shaky_at)
            )
            bodies.fell[place] |= was_up & ~self._up[place]
            self._recount(place >= self._plan.party, (was_up != self._up[place]).nonzero()[0])
        if fighter in tables.timed:
            np.copyto(self._state[place], tables.after_turn[self._state[place]], where=self._going)

    def _take_toll(self, place: int, runs: Array, gauge: Gauge, change: Array) -> None:
        bodies = self._bodies
        levels = (bodies.vitalita if gauge is Gauge.VITALITA else bodies.pm)[place]
        levels[runs] = after = np.clip(levels[runs] + change, gauge.floor, bodies.most[gauge][place])
        if gauge is Gauge.VITALITA:
            bodies.collapsed[place][runs[change > 0]] = False
            bodies.repeats[place][runs[after > self._tables.levels.shaky_at]] = 0

    def _stay_up(self, place: int) -> None:
        bodies, shaky_at = self._bodies, self._tables.levels.shaky_at
        runs = (self._up[place] & self._going & (bodies.vitalita[place] <= shaky_at)).nonzero()[0]
        states, holds = self._state[place][runs], np.zeros(runs.size)
        below, repeats = shaky_at - bodies.vitalita[place][runs], bodies.repeats[place][runs]
        for state in np.unique(states).tolist():
            alike = states == state
            holds[alike] = self._tables.staying_up(state)[below[alike], repeats[alike].clip(0, MOST_REPEATS)]
        passed = self._luck.random(runs.size) < holds
        bodies.repeats[place][runs[passed]] += 1
        bodies.collapsed[place][runs[~passed]] = True
        self._fall(place >= self._plan.party, runs[~passed] + place * self._runs)
