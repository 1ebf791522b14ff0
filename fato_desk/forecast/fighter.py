"""A fighter asks the rulebook what one combatant does, in each condition that it may come to be in."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model.conduct import Defence
from fato_desk.campaign.model.setups import DODGING, STAYING_UP, MeleeSetup, ShotSetup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls.check import PlannedCheck
from fato_desk.campaign.rolls.melee import PlannedMelee
from fato_desk.campaign.rolls.rulebook import AnyPlannedRoll
from fato_desk.campaign.rolls.shot import PlannedShot
from fato_desk.forecast.conditions import Conditions, Weights, weights_of
from fato_desk.forecast.lineup import Combatant
from fato_desk.forecast.tactics import shoots, weapon_for
from fato_desk.odds import exact
from fato_desk.rules import blows
from fato_desk.rules.check import total
from fato_desk.rules.items import Location
from fato_desk.rules.melee import Action, Move, Pool, Verdict, affordable

Actions = tuple[Action, ...]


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


class Clash(NamedTuple):
    lands: Fraction
    answer: Move | None  # the defender's
    damage: Weights  # that gets through


@lru_cache(4096)
def _chance(pool: Pool | None, asked: int, need: int, parry: Pool | None) -> Fraction:
    if pool:
        return exact.opposed(pool, parry)[Verdict.WIN] if parry else exact.meeting(pool, need)
    assert parry
    return 1 - exact.meeting(parry, asked)


@lru_cache(1024)
def _less(damage: Weights, stopped: int) -> Weights:
    return tuple((blows.gets_through(points, stopped), weight) for points, weight in damage)


def clash(attack: Attack, guard: Guard) -> Clash:
    damage = _less(attack.damage, guard.fighter.stops(attack.blow))
    if attack.shot is not None:
        return Clash(attack.shot, None, damage)
    lands = _chance(attack.pool, attack.need, guard.need, guard.parry)
    insists = guard.fighter.tactic.defence is Defence.DODGE
    if attack.need and guard.dodge is not None and (insists or 1 - guard.dodge < lands):
        return Clash(1 - guard.dodge, Move.DODGE, damage)
    return Clash(lands, Move.PARRY if guard.parry else None, damage)


class Fighter:
    def __init__(self, combatant: Combatant, conditions: Conditions, *, is_foe: bool) -> None:
        self.sheet, self.tactic, self.is_foe = combatant.sheet, combatant.tactic, is_foe
        self.conditions = conditions
        self._rolls = not (is_foe and self.sheet.is_png)  # or else it asks for successes
        self._weapon = weapon_for(self.sheet.character, self.tactic) or blows.Weapon("", "")
        self._catalogue = Campaign([*self.tactic.with_attack, *self.tactic.with_defence])
        self._attacks: dict[tuple[int, Actions], tuple[Attack, dict[Move, Sequel]]] = {}
        self._guards: dict[tuple[int, Actions], tuple[Guard, dict[Move, Sequel]]] = {}
        self._stopped: dict[blows.Blow, int] = {}

    @property
    def dearest(self) -> int:
        """Return the cost of its dearer move: with more PM than this it can afford every action."""
        moves = self.tactic.with_attack, self.tactic.with_defence
        return max(sum(each.cost_pm for each in actions) for actions in moves)

    def means(self, pm: int) -> tuple[Actions, Actions]:
        """Return the actions of its attack and of its defence that so many PM allow."""
        return _means(pm, self.tactic.with_attack, self.tactic.with_defence) if self._rolls else ((), ())

    def stops(self, blow: blows.Blow) -> int:
        if blow not in self._stopped:
            self._stopped[blow] = total(blows.protection(self.sheet.character, blow))
        return self._stopped[blow]

    def moves(self, condition: int, pm: int) -> Moves:
        with_attack, with_defence = self.means(pm)
        if (condition, with_attack) not in self._attacks:
            self._attacks[condition, with_attack] = self._attack(condition, with_attack)
        if (condition, with_defence) not in self._guards:
            self._guards[condition, with_defence] = self._guard(condition, with_defence)
        attack, after_attack = self._attacks[condition, with_attack]
        guard, after_defence = self._guards[condition, with_defence]
        return Moves(attack, guard, after_attack | after_defence)

    def _sequels(self, condition: int, *made: AnyPlannedRoll) -> dict[Move, Sequel]:
        return {
            each.setup.move: Sequel(self.conditions.with_leftovers(condition, cost.leftovers), sum(cost.pm))
            for each in made
            for cost in each.costs()
        }

    def _attack(self, condition: int, actions: Actions) -> tuple[Attack, dict[Move, Sequel]]:
        sheet, tactic, weapon = self.conditions.sheets[condition], self.tactic, self._weapon
        attack = Attack(weights_of(weapon.formula, sheet.scores), weapon.aimed_at(Location.TORSO))
        if shoots(weapon):
            shot = PlannedShot(self._catalogue, sheet, replace(tactic.shot or ShotSetup(), weapon=weapon.key))
            return attack._replace(shot=exact.hit(shot.shot)), self._sequels(condition, shot)
        if not self._rolls:
            return attack._replace(need=sheet.need(Move.PARRY)), {}
        setup = MeleeSetup(
            Move.ATTACK, actions=tuple(each.id for each in actions), off_hand=tactic.attack_hand
        )
        planned = PlannedMelee(self._catalogue, sheet, setup)
        return attack._replace(pool=planned.pool), self._sequels(condition, planned)

    def _guard(self, condition: int, actions: Actions) -> tuple[Guard, dict[Move, Sequel]]:
        sheet, tactic, ids = (
            self.conditions.sheets[condition],
            self.tactic,
            tuple(each.id for each in actions),
        )
        if not self._rolls:
            return Guard(self, sheet.need(Move.ATTACK)), {}
        setup = MeleeSetup(Move.PARRY, actions=ids, off_hand=tactic.parry_hand)
        parry = PlannedMelee(self._catalogue, sheet, setup)
        if tactic.defence is not Defence.PARRY:
            dodge = PlannedCheck(self._catalogue, sheet, replace(DODGING, cd=tactic.dodge_cd, actions=ids))
            if not dodge.objections():
                guard = Guard(self, parry=parry.pool, dodge=exact.success(dodge.check))
                return guard, self._sequels(condition, parry, dodge)
        return Guard(self, parry=parry.pool), self._sequels(condition, parry)

    def stays_up(self, condition: int, vitalita: int, repeats: int) -> Fraction:
        sheet = self.conditions.sheet_in(condition, repeats, vitalita=vitalita)
        return exact.success(PlannedCheck(self._catalogue, sheet, STAYING_UP).check)


@lru_cache(1024)
def _means(pm: int, with_attack: Actions, with_defence: Actions) -> tuple[Actions, Actions]:
    return affordable(pm, with_attack), affordable(pm, with_defence)


class Fighters:
    """This caches fighters for the many similar fights of a chart or a quest. It is not thread-safe."""

    def __init__(self) -> None:
        self.conditions = Conditions()
        self._known: dict[object, Fighter] = {}

    def of(self, combatant: Combatant, *, is_foe: bool) -> Fighter:
        if (key := (self.conditions.of(combatant.sheet), combatant.tactic, is_foe)) not in self._known:
            self._known[key] = Fighter(combatant, self.conditions, is_foe=is_foe)
        return self._known[key]
