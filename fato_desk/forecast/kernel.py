"""Play many fights at once, one array element for each, drawing from the tables and keeping the gauges."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from fato_desk.campaign.model.conduct import Aim
from fato_desk.forecast import targets
from fato_desk.forecast.bodies import Bodies, distinct
from fato_desk.forecast.draws import DRAWS, Array, Deck, Luck
from fato_desk.forecast.fighter import Fighter
from fato_desk.forecast.lineup import MOST_COMBATANTS
from fato_desk.forecast.tables import MOST_REPEATS, MOVES, Tables
from fato_desk.rules.gauges import LAST_PM, Gauge
from fato_desk.rules.melee import Move
from fato_desk.stopping import raise_if_stopped

MOST_TURNI = 100
_ATTACK = MOVES.index(Move.ATTACK)
_BLOW, _TARGET, _OTHER_TARGET = range(3)  # what a card is drawn for
_CHOSEN_AFRESH = (Aim.WEAKEST, Aim.SPREAD)
_WORTH_DROPPING = 0.6  # once only this share of the fights is still on, the others' columns go


class Plan(NamedTuple):
    """Combatants go by their seats: the party's come first."""

    seats: Sequence[Sequence[Fighter]]  # who may be in each
    party: int  # how many seats
    order: Sequence[int]
    aims: tuple[Aim, Aim]  # the party's, and the foes'
    opponents: dict[int, int]  # those who are paired already
    foes_stay_above: int  # with only so many standing, they are beaten
    leader: int | None
    finishes_off: bool
    # The first turno may have begun.
    to_act: Sequence[int]
    have_attacked: frozenset[int]
    must_stay_up: Sequence[int]


class Endings(NamedTuple):
    won: Array
    lost: Array
    turni: Array

    @classmethod
    def undecided(cls, runs: int) -> "Endings":
        return cls(np.zeros(runs, np.bool_), np.zeros(runs, np.bool_), np.full(runs, MOST_TURNI, np.int16))


Watcher = Callable[[int, Bodies, Array], None]  # it gets each turno, the party, and which fights are on


class Fights:
    def __init__(self, tables: Tables, plan: Plan, bodies: Bodies, luck: Luck) -> None:
        self._tables, self._plan, self._levels, self._luck = tables, plan, tables.levels, luck
        self._deck = Deck(luck, (MOST_TURNI + 1, MOST_COMBATANTS, 3))
        self._sides = slice(0, plan.party), slice(plan.party, len(plan.seats))
        self._party, self._endings = bodies.first(plan.party), Endings.undecided(bodies.runs)
        self._turno = 0
        # These have a column for each fight that is on, or has only just ended. `_runs` says which it is.
        self._bodies, self._runs = bodies, np.arange(bodies.runs)
        self._columns, self._going = self._runs, np.ones(bodies.runs, np.bool_)
        self._footing = tables.footings(bodies.who, bodies.condition, bodies.pm)
        self._up, self._has_aimed = bodies.standing(tables.levels), np.zeros(bodies.who.shape, np.bool_)
        self._facing = self._at(self._first_opponents())  # where each one's target is, in the flat arrays
        changed = [set().union(*(tables.changed_by.get(each, ()) for each in seat)) for seat in plan.seats]
        self._attack_tells = [Move.ATTACK in each for each in changed]
        self._defence_tells = [any(each - {Move.ATTACK} for each in changed[side]) for side in self._sides]
        blows = [set().union(*(tables.blows_of.get(each, ()) for each in seat)) for seat in plan.seats]
        self._only_blow = [min(each) if len(each) == 1 and not plan.finishes_off else None for each in blows]
        self._has_supplies = bodies.supplies[: plan.party].any()

    def play(self, watch: Watcher | None = None) -> Endings:
        """Play them to the end. The party's rows of the bodies are left as the fights leave them."""
        plan, was_spent = self._plan, self._party.pm <= LAST_PM
        self._party.spent_in[:] = was_spent * np.int8(-1)
        for is_foe in (False, True):
            self._see_who_is_beaten(is_foe, self._columns)
        while self._turno < MOST_TURNI and self._going.any():
            self._turno += 1
            is_first = self._turno == 1
            if watch:
                watch(self._turno, self._bodies.first(plan.party), self._going)
            if self._levels.shaky_at > self._levels.down_at:
                for seat in plan.must_stay_up if is_first else plan.order:
                    self._stay_up(seat)
            for seat in plan.to_act if is_first else plan.order:
                raise_if_stopped()
                if not (is_first and seat in plan.have_attacked):
                    self._act(seat)
                self._end_turn(seat)
            self._end_turno()
        self._store(self._columns)
        if plan.finishes_off:
            self._party.vitalita[:, self._endings.lost] = self._levels.dead_at
        return self._endings

    def _end_turno(self) -> None:
        party = self._bodies.first(self._plan.party)
        party.spent_in[(party.pm <= LAST_PM) & (party.spent_in == 0)] = self._turno
        if 100 < self._going.size * _WORTH_DROPPING > np.count_nonzero(self._going):
            self._store(np.flatnonzero(~self._going))
            kept = np.flatnonzero(self._going)
            self._bodies, self._runs, self._going = (
                self._bodies.in_runs(kept),
                self._runs[kept],
                self._going[kept],
            )
            self._footing, self._up, self._has_aimed, facing = (
                each.take(kept, axis=1) for each in (self._footing, self._up, self._has_aimed, self._facing)
            )
            seats, self._columns = facing // self._columns.size, np.arange(kept.size)
            self._facing = self._at(seats)

    def _store(self, columns: Array) -> None:
        party = self._bodies.first(self._plan.party).in_runs(columns)
        party.condition[:] = self._tables.condition_of.take(
            self._footing[self._sides[0]].take(columns, axis=1)
        )
        self._party.put(self._runs[columns], party)

    def _see_who_is_beaten(self, is_foe: bool, columns: Array) -> None:
        standing = targets.count(self._up[self._sides[is_foe]].take(columns, axis=1))
        beaten = standing <= (self._plan.foes_stay_above if is_foe else 0)
        if is_foe and self._plan.leader is not None:
            beaten |= ~self._up[self._plan.leader][columns]
        if (over := columns[beaten & self._going[columns]]).size:
            runs = self._runs[over]
            (self._endings.won if is_foe else self._endings.lost)[runs] = True
            self._endings.turni[runs], self._going[over] = self._turno, False

    def _fall(self, is_foe: bool, at: Array, columns: Array) -> None:
        if at.size:
            self._up.ravel()[at], self._bodies.fell.ravel()[at] = False, True
            self._see_who_is_beaten(is_foe, columns)

    def _cards(self, seat: int, purpose: int, columns: Array | None = None) -> Array:
        """A foe's cards are the same whatever the size of the party."""
        own = seat if seat < self._plan.party else self._plan.party - 1 - seat
        return self._deck.draw(
            (self._turno, own, purpose), self._runs if columns is None else self._runs[columns]
        )

    def _choose(self, seat: int, columns: Array) -> Array:
        is_foe, bodies = seat >= self._plan.party, self._bodies
        others = self._sides[not is_foe]
        aim, up = self._plan.aims[is_foe], self._up[others].take(columns, axis=1)
        if aim in (Aim.WEAKEST, Aim.PAIRED):
            vitalita, most = (
                each[others].take(columns, axis=1) for each in (bodies.vitalita, bodies.most_vitalita)
            )
            rows = targets.least(
                up, vitalita if aim is Aim.WEAKEST else vitalita.astype(np.int32) * 1000 // most
            )
        elif aim is Aim.FIRST:
            rows = targets.by_rank(up, 0)
        elif aim is Aim.SPREAD:
            rows = targets.by_rank(up, (seat - self._sides[is_foe].start) % np.maximum(targets.count(up), 1))
        else:
            rows = targets.by_rank(
                up, (self._cards(seat, _OTHER_TARGET, columns) * targets.count(up) // DRAWS).astype(np.int8)
            )
        seats: Array = rows + others.start
        return seats

    def _first_opponents(self) -> Array:
        plan, (party, foes) = self._plan, self._sides
        facing = np.zeros(self._up.shape, np.int8)
        if Aim.PAIRED in plan.aims:
            facing[party], facing[foes] = targets.pair_off(self._up[party], self._up[foes], self._luck)
        facing[party] += foes.start
        for aim, side in zip(plan.aims, self._sides, strict=True):
            if aim in (Aim.FIRST, Aim.ONE_AT_RANDOM):
                facing[side] = self._choose(side.start, self._columns)
        for seat, opponent in plan.opponents.items():
            facing[seat] = opponent
        return facing

    def _at(self, seats: Array) -> Array:
        at: Array = np.multiply(seats, self._columns.size, dtype=np.intp) + self._columns
        return at

    def _target(self, seat: int, acts: Array) -> Array:
        """Return where its target is in each fight."""
        is_foe = seat >= self._plan.party
        aim, others = self._plan.aims[is_foe], self._sides[not is_foe]
        at: Array = self._facing[self._sides[is_foe].start if aim is Aim.ONE_AT_RANDOM else seat]
        if is_foe and self._plan.finishes_off:
            is_dying = self._bodies.fell.take(at) & (self._bodies.vitalita.take(at) > self._levels.dead_at)
            acts = acts & ~(is_dying & ~self._up.take(at))
        if aim is Aim.RANDOM:  # those who draw one of the fallen draw again below, among the others
            anyone = self._at(
                self._cards(seat, _TARGET) * (others.stop - others.start) // DRAWS + others.start
            )
            at[:] = np.where(acts, anyone, at) if self._plan.finishes_off else anyone
        if (free := np.flatnonzero(acts if aim in _CHOSEN_AFRESH else acts > self._up.take(at))).size:
            at[free] = np.multiply(self._choose(seat, free), acts.size, dtype=np.intp) + free
        return at

    def _act(self, seat: int) -> None:
        bodies, acts = self._bodies, self._up[seat] & self._going
        if (
            self._has_supplies
            and seat < self._plan.party
            and (heals := acts & bodies.wants_healing(seat)).any()
        ):
            at = np.flatnonzero(heals) + seat * heals.size
            bodies.use_healing(at, self._tables.conditions, self._levels, self._luck)
            acts &= ~heals
        if any(each.tactic.aims for each in self._plan.seats[seat]):
            aims = acts & self._tables.aims.take(self._footing[seat]) & ~self._has_aimed[seat]
            np.copyto(self._has_aimed[seat], aims, where=acts)
            acts &= ~aims
        if acts.any():
            self._strike(seat, acts)

    def _make_move(self, at: Array, made: Array) -> None:
        """`made` has each one's footing and move in one number."""
        tables = self._tables
        pm = np.maximum(self._bodies.pm.take(at) - tables.cost.take(made), LAST_PM)
        self._bodies.pm.ravel()[at] = pm
        self._footing.ravel()[at] = tables.after_move.take(made) + tables.stretch_of_pm.take(pm)

    def _clash(self, seat: int, target: Array, acts: Array) -> tuple[Array, Array]:
        """Make the defence. Return where each blow's draws begin, and whether it meets one who stands."""
        tables, hits_a_foe = self._tables, seat < self._plan.party
        own, theirs = self._footing[seat], self._footing.take(target)
        clash = tables.attack_of.take(own) + tables.guard_of.take(theirs)
        blow, is_met = tables.blow.take(clash), acts
        if self._plan.finishes_off and not hits_a_foe:
            is_met = acts & self._up.take(target)
            blow = np.where(is_met, blow, tables.sure_blow.take(clash))
        if self._defence_tells[hits_a_foe]:
            self._make_move(target, theirs * len(MOVES) + tables.answer.take(clash) * is_met)
        return blow, is_met

    def _strike(self, seat: int, acts: Array) -> None:
        tables, hits_a_foe, target = self._tables, seat < self._plan.party, self._target(seat, acts)
        cards, only_blow = self._cards(seat, _BLOW), self._only_blow[seat]
        if only_blow is None or self._defence_tells[hits_a_foe]:
            blow, is_met = self._clash(seat, target, acts)
            amounts = tables.amounts.take(blow + cards)
        else:
            amounts, is_met = tables.amounts[only_blow:].take(cards), acts
        if self._attack_tells[seat]:
            self._make_move(
                self._columns + seat * acts.size, self._footing[seat] * len(MOVES) + _ATTACK * acts
            )
        vitalita = self._bodies.vitalita.ravel()
        vitalita[target] = left = vitalita.take(target) - amounts * acts
        low = np.flatnonzero((left <= self._levels.down_at) & acts)
        vitalita[target[low]] = np.maximum(left[low], self._levels.dead_at)
        felled = low if is_met is acts else low[is_met[low]]
        self._fall(hits_a_foe, target[felled], felled)

    def _end_turn(self, seat: int) -> None:
        tables, bodies, footing = self._tables, self._bodies, self._footing[seat]
        is_tolled, is_timed = (
            not each.isdisjoint(self._plan.seats[seat]) for each in (tables.tolled, tables.timed)
        )
        if not (is_tolled or is_timed):
            return
        was_going = self._going.copy()
        for (gauge, _nth), rows in tables.tolls.items() if is_tolled else ():
            columns = np.flatnonzero((starts := rows.take(footing)) * was_going)
            amounts = tables.amounts.take(starts[columns] + self._luck.integers(DRAWS, size=columns.size))
            bodies.shift(gauge, columns + seat * footing.size, amounts, self._levels)
            if gauge is Gauge.VITALITA:
                self._up[seat] = self._levels.stands(bodies.vitalita[seat], bodies.collapsed[seat])
                self._see_who_is_beaten(seat >= self._plan.party, columns)
        later = tables.after_turn.take(footing) + tables.stretch_of_pm.take(bodies.pm[seat])
        np.copyto(footing, later, where=was_going)

    def _stay_up(self, seat: int) -> None:
        bodies, shaky_at = self._bodies, self._levels.shaky_at
        columns = np.flatnonzero(self._up[seat] & self._going & (bodies.vitalita[seat] <= shaky_at))
        footings, holds = self._footing[seat][columns], np.zeros(columns.size)
        below, repeats = shaky_at - bodies.vitalita[seat][columns], bodies.repeats[seat][columns]
        for footing in distinct(footings):
            alike = footings == footing
            holds[alike] = self._tables.staying_up(footing)[
                below[alike], repeats[alike].clip(0, MOST_REPEATS)
            ]
        passed = self._luck.random(columns.size) < holds
        bodies.repeats[seat][columns[passed]] += 1
        bodies.collapsed[seat][failed := columns[~passed]] = True
        self._fall(seat >= self._plan.party, failed + seat * self._columns.size, failed)
