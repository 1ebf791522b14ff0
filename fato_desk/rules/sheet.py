"""A sheet works out a character's figures from its abilities and the house rules."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from fato_desk.rules import gauges
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Character, Role
from fato_desk.rules.characteristics import Characteristic, Scores, Task
from fato_desk.rules.check import Check, Term, total
from fato_desk.rules.effects import Effect
from fato_desk.rules.gauges import Gauge, Health
from fato_desk.rules.house import HouseRules
from fato_desk.rules.melee import Action, Move, OffHand, Pool, gather_pool, settle

STARTING_MAESTRIA = 4
OVER_RESISTENZA = {Gauge.VITALITA: 10, Gauge.MOBILITA: 15}


class Sheet(Struct, frozen=True, dict=True):
    character: Character
    abilities: tuple[Ability, ...]
    house: HouseRules
    secret_items: frozenset[str] = frozenset()  # the ids of those that the players do not know it has

    @property
    def id(self) -> str:
        return self.character.id

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def is_png(self) -> bool:
        return self.character.role is Role.PNG

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        """Return the effects that the character bears, and those of what it wears."""
        worn = (
            replace(effect, secret=True) if item.id in self.secret_items else effect
            for item in self.character.items
            if (effect := item.worn_effect)
        )
        return (*self.character.state.effects, *worn)

    @property
    def pool_changes(self) -> tuple[Term, ...]:
        return tuple(Term(each.name, each.dice, each.secret) for each in self.effects if each.dice)

    def modifiers(self, characteristic: Characteristic, *, innate_only: bool = False) -> tuple[Term, ...]:
        return tuple(
            Term(effect.name, effect.modifiers[characteristic], effect.secret)
            for effect in self.effects
            if effect.modifiers[characteristic] and (effect.kind.innate or not innate_only)
        )

    def score(self, characteristic: Characteristic, *, innate_only: bool = False) -> int:
        modifiers = self.modifiers(characteristic, innate_only=innate_only)
        return self.character.scores[characteristic] + total(modifiers)

    @property
    def scores(self) -> Scores:
        return Scores(*(self.score(characteristic) for characteristic in Characteristic))

    def increases(self, figure: str) -> tuple[Term, ...]:
        """Return what abilities add to "maestria", "vitalita" or "mobilita"."""
        terms = (Term(ability.name, getattr(ability, figure)) for ability in self.abilities)
        return tuple(term for term in terms if term.amount)

    def _raised(self, figure: str) -> int:
        return sum(int(getattr(each, figure)) for each in self.abilities) + self.character.offsets.get(
            figure, 0
        )

    def set_freely(self, figure: str) -> int | None:
        return getattr(self.character, figure) if self.is_png else None

    @property
    def maestria(self) -> int:
        return self.set_freely("maestria") or STARTING_MAESTRIA + self._raised("maestria")

    def figure(self, name: str) -> int:
        return self.maestria if name == "maestria" else self.maximum(Gauge(name))

    @cached_property
    def _maxima(self) -> dict[Gauge, int]:
        return {gauge: self._work_out_maximum(gauge) for gauge in Gauge}

    def maximum(self, gauge: Gauge) -> int:
        return self._maxima[gauge]

    def _work_out_maximum(self, gauge: Gauge) -> int:
        if gauge is Gauge.ENERGIA:
            return (self.character.energia or self.house.energia) if self.character.psionico else 0
        innate = (each.modifiers.resistenza for each in self.character.state.effects if each.kind.innate)
        resistenza = self.character.scores.resistenza + sum(innate)
        derived = resistenza + OVER_RESISTENZA[gauge] + self._raised(gauge)
        return self.set_freely(gauge) or max(1, derived)

    def level(self, gauge: Gauge) -> int:
        maximum = self.maximum(gauge)
        return gauge.clamp(maximum - self.character.state.lost.get(gauge, 0), maximum)

    @cached_property
    def health(self) -> Health:
        vitalita, maximum = self.level(Gauge.VITALITA), self.maximum(Gauge.VITALITA)
        return gauges.health(vitalita, maximum, self.house, collapsed=self.character.state.collapsed)

    @property
    def on_last_pm(self) -> bool:
        return self.level(Gauge.MOBILITA) == gauges.LAST_PM

    @property
    def dodge_forbidden_by(self) -> str | None:
        return next((part.name for part in self.character.state.leftovers if part.no_dodge), None)

    def need(self, move: Move) -> int:
        """Return the successes that this PNG asks of whoever makes that move against it."""
        return self.character.need_to_hit if move is Move.ATTACK else self.character.need_to_parry

    def pool(
        self, move: Move, actions: Sequence[Action] = (), off_hand: OffHand | None = None, bonus: int = 0
    ) -> Pool:
        parts, _ = settle(move, self.character.state.leftovers, actions)
        return gather_pool(self.maestria, self.house, parts, off_hand, bonus, self.pool_changes)

    def check(
        self,
        characteristic: Characteristic,
        cd: int = 0,
        situation: int = 0,
        task: Task | None = None,
        ability: Ability | None = None,
        actions: Sequence[Action] = (),
    ) -> Check:
        """Return the Test with everything that bears on it. `ability` is the active one being used."""
        state = self.character.state
        modifiers = self.modifiers(characteristic)
        abilities = [each for each in self.abilities if not each.active] + ([ability] if ability else [])
        bonuses = [
            Term(each.name, each.bonus)
            for each in abilities
            if each.bonus and each.helps(characteristic, task)
        ]
        bonuses += [
            Term(effect.name, effect.bonus, effect.secret)
            for effect in self.effects
            if effect.bonus and effect.scope.covers(characteristic, task)
        ]
        if task is Task.DODGING:
            parts, _ = settle(Move.DODGE, state.leftovers, actions)
            modifiers += tuple(Term(part.name, part.dodge, part.secret) for part in parts if part.dodge)
        if task is Task.STAYING_UP and (
            malus := gauges.staying_up_malus(self.level(Gauge.VITALITA), state.stayed_up, self.house)
        ):
            bonuses.append(Term(Health.DEBILITATO.capitalize(), malus))
        base = self.character.scores[characteristic]
        return Check(base, cd, situation, modifiers, tuple(bonuses), self.house.full_success_scarto)
