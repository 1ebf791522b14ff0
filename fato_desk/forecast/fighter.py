"""A fighter asks the rules about one combatant, in each condition that it may come to be in.

A condition is its effects and its leftovers, and goes by a number. The gauges are not part of it.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from fato_desk.campaign.model.setups import DODGING, STAYING_UP, MeleeSetup, ShotSetup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls.check import PlannedCheck
from fato_desk.campaign.rolls.melee import PlannedMelee
from fato_desk.campaign.rolls.rulebook import AnyPlannedRoll
from fato_desk.campaign.rolls.shot import PlannedShot
from fato_desk.forecast.lineup import THIS_TURNO, Combatant
from fato_desk.forecast.tactics import Defence, shoots, weapon_for
from fato_desk.odds import exact
from fato_desk.odds.damage import damage_of
from fato_desk.rules import blows
from fato_desk.rules.character import State
from fato_desk.rules.characteristics import Scores
from fato_desk.rules.check import total
from fato_desk.rules.effects import Duration, Effect
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.items import Location
from fato_desk.rules.melee import Leftover, Move, Pool, Verdict, affordable
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.rules.sheet import Sheet

P = TypeVar("P", bound=AnyPlannedRoll)
MOST_CONDITIONS = 4000
Weights = tuple[tuple[int, int], ...]  # of each amount
NOTHING: Weights = ((0, 1),)


class Attack(NamedTuple):
    """An attack has one of three: a shot's chance, a pool, or the successes that it asks of a parry."""

    damage: Weights
    blow: blows.Blow
    shot: Fraction | None = None
    pool: Pool | None = None
    need: int = 0


class Guard(NamedTuple):
    """A guard has the successes that it asks of an attack, or else a parry and perhaps a dodge."""

    fighter: "Fighter"
    need: int = 0
    parry: Pool | None = None
    dodge: Fraction | None = None


class Sequel(NamedTuple):
    condition: int
    cost_pm: int


class Moves(NamedTuple):
    attack: Attack
    guard: Guard
    sequels: dict[Move, Sequel]


class Toll(NamedTuple):
    gauge: Gauge
    change: Weights  # signed


class Clash(NamedTuple):
    lands: Fraction
    answer: Move | None  # the defender's
    damage: Weights  # that gets through


@lru_cache(1024)
def weights_of(formula: str, scores: Scores | None = None) -> Weights:
    return tuple(damage_of(formula, scores).weights.items())


@lru_cache(4096)
def _chance(attack: Attack, need: int, parry: Pool | None) -> Fraction:
    if attack.shot is not None:
        return attack.shot
    if attack.pool:
        return exact.opposed(attack.pool, parry)[Verdict.WIN] if parry else exact.meeting(attack.pool, need)
    assert parry
    return 1 - exact.meeting(parry, attack.need)


@lru_cache(1024)
def _less(damage: Weights, stopped: int) -> Weights:
    return tuple((blows.gets_through(points, stopped), weight) for points, weight in damage)


def clash(attack: Attack, guard: Guard) -> Clash:
    lands = _chance(attack, guard.need, guard.parry)
    answer = Move.PARRY if guard.parry and attack.shot is None else None
    insists = guard.fighter.tactic.defence is Defence.DODGE
    if attack.need and guard.dodge is not None and (insists or 1 - guard.dodge < lands):
        lands, answer = 1 - guard.dodge, Move.DODGE
    stopped = total(blows.protection(guard.fighter.sheet.character, attack.blow))
    return Clash(lands, answer, _less(attack.damage, stopped))


class Fighter:
    """The copies of a PNG share one fighter."""

    def __init__(self, combatant: Combatant, *, is_foe: bool) -> None:
        self.sheet, self.tactic, self.is_foe = combatant.sheet, combatant.tactic, is_foe
        self._rolls = not (is_foe and self.sheet.is_png)  # or else it asks for successes
        self._weapon = weapon_for(self.sheet.character, self.tactic) or blows.Weapon("", "")
        self._shot = None
        if shoots(self._weapon):
            self._shot = replace(self.tactic.shot or ShotSetup(), weapon=self._weapon.key)
        self._actions = Campaign([*self.tactic.with_attack, *self.tactic.with_defence])  # to look them up in
        self.conditions: list[State] = []
        self._numbers: dict[tuple[tuple[Effect, ...], tuple[Leftover, ...]], int] = {}
        self._moves: dict[tuple[int, object], Moves] = {}

    def number(self, effects: Iterable[Effect], leftovers: tuple[Leftover, ...]) -> int:
        key = tuple(replace(each, id="", giocata=None) for each in effects), leftovers
        if key not in self._numbers:
            if len(self.conditions) == MOST_CONDITIONS:
                raise Refusal(Cause.TOO_MANY_CONDITIONS, name=self.sheet.name)
            self._numbers[key] = len(self.conditions)
            self.conditions.append(State(effects=key[0], leftovers=leftovers))
        return self._numbers[key]

    def condition_of(self, sheet: Sheet) -> int:
        state = sheet.character.state
        effects = (
            each if each.counted_in == THIS_TURNO else replace(each, counted_in=None)
            for each in state.effects
        )
        return self.number(effects, state.leftovers)

    def sheet_in(self, condition: int, stayed_up: int = 0, **levels: int) -> Sheet:
        """The gauges that are not named among `levels` are full."""
        lost = {Gauge(name): self.sheet.maximum(Gauge(name)) - level for name, level in levels.items()}
        state = replace(self.conditions[condition], lost=lost, stayed_up=stayed_up)
        return replace(self.sheet, character=replace(self.sheet.character, state=state))

    @property
    def dearest(self) -> int:
        """Return the cost of all its actions: with more PM than this it can afford every one."""
        return sum(each.cost_pm for each in (*self.tactic.with_attack, *self.tactic.with_defence))

    def means(self, pm: int) -> tuple[tuple[str, ...], ...]:
        """Return the actions of its attack and of its defence that so many PM allow."""
        wanted = (self.tactic.with_attack, self.tactic.with_defence) if self._rolls else ((), ())
        return tuple(tuple(each.id for each in affordable(pm, actions)) for actions in wanted)

    def moves(self, condition: int, pm: int) -> Moves:
        if (key := (condition, means := self.means(pm))) not in self._moves:
            self._moves[key] = self._work_out(condition, *means)
        return self._moves[key]

    def _work_out(self, condition: int, with_attack: tuple[str, ...], with_defence: tuple[str, ...]) -> Moves:
        sheet, tactic, actions = self.sheet_in(condition), self.tactic, self._actions
        sequels = dict.fromkeys(Move, Sequel(condition, 0))

        def make(planned: P) -> P:
            (cost,) = planned.costs()
            later = self.number(self.conditions[condition].effects, cost.leftovers)
            sequels[planned.setup.move] = Sequel(later, sum(cost.pm))
            return planned

        attack = Attack(weights_of(self._weapon.formula, sheet.scores), self._weapon.aimed_at(Location.TORSO))
        if self._shot:
            attack = attack._replace(shot=exact.hit(make(PlannedShot(actions, sheet, self._shot)).shot))
        elif self._rolls:
            setup = MeleeSetup(Move.ATTACK, actions=with_attack, off_hand=tactic.attack_hand)
            attack = attack._replace(pool=make(PlannedMelee(actions, sheet, setup)).pool)
        else:
            attack = attack._replace(need=sheet.need(Move.PARRY))
        if not self._rolls:
            return Moves(attack, Guard(self, sheet.need(Move.ATTACK)), sequels)
        setup = MeleeSetup(Move.PARRY, actions=with_defence, off_hand=tactic.parry_hand)
        guard = Guard(self, parry=make(PlannedMelee(actions, sheet, setup)).pool)
        dodge = PlannedCheck(actions, sheet, replace(DODGING, cd=tactic.dodge_cd, actions=with_defence))
        if tactic.defence is not Defence.PARRY and not dodge.objections():
            guard = guard._replace(dodge=exact.success(make(dodge).check))
        return Moves(attack, guard, sequels)

    def tolls(self, condition: int) -> list[Toll]:
        """Return what its effects take or give as its turn ends."""
        sheet = self.sheet_in(condition)
        return [
            Toll(gauge, tuple((n if gain else -n, weight) for n, weight in weights_of(formula, sheet.scores)))
            for effect in sheet.effects
            if effect.counted_in != THIS_TURNO
            for gauge, (gain, formula) in effect.each_turn.items()
        ]

    def after_turn(self, condition: int) -> int:
        state = self.conditions[condition]
        later = filter(None, (each.after_turn(THIS_TURNO) for each in state.effects))
        return self.number((replace(each, counted_in=None) for each in later), state.leftovers)

    def after_scontro(self, condition: int) -> int:
        effects = self.conditions[condition].effects
        return self.number((each for each in effects if not each.ends_with(Duration.SCONTRO, "")), ())

    def given(self, condition: int, effect: Effect) -> int:
        state = self.conditions[condition]
        return self.number(effect.added_to(state.effects), state.leftovers)

    def stays_up(self, condition: int, vitalita: int, repeats: int) -> Fraction:
        sheet = self.sheet_in(condition, repeats, vitalita=vitalita)
        return exact.success(PlannedCheck(self._actions, sheet, STAYING_UP).check)


class Fighters:
    """This caches fighters for the many similar fights of a chart or a quest. It is not thread-safe."""

    def __init__(self) -> None:
        self._known: dict[bytes, Fighter] = {}

    def of(self, combatant: Combatant, *, is_foe: bool) -> Fighter:
        character = combatant.sheet.character
        innate = tuple(replace(each, id="") for each in character.state.rested().effects)
        alike = replace(character, id="", name="", state=State(effects=innate))
        key = msgspec.json.encode((alike, combatant.tactic, is_foe))
        if key not in self._known:
            self._known[key] = Fighter(combatant, is_foe=is_foe)
        return self._known[key]
