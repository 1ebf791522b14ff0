"""The Scontro: combat actions, what they leave behind, and pools of d10."""

from collections.abc import Sequence
from enum import StrEnum, auto

from msgspec.structs import replace

from fato_desk.rules.check import Degree, Outcome, Term, total
from fato_desk.rules.dice import require_d10
from fato_desk.rules.gauges import unaffordable
from fato_desk.rules.house import HouseRules
from fato_desk.rules.stored import Stored

NEED_BOUNDS = (1, 60)


class Move(StrEnum):
    ATTACK = auto()
    PARRY = auto()
    DODGE = auto()

    @property
    def answer(self) -> "Move":
        return Move.PARRY if self is Move.ATTACK else Move.ATTACK


class OffHand(StrEnum):
    ARMA_MANESCA = auto()
    ARMA_LEGGERA = auto()
    SHIELD = auto()

    def dice(self, house: HouseRules) -> int:
        dice: int = getattr(house, self)
        return dice


class ActionKind(StrEnum):
    POSTA = auto()
    SUPPORTO = auto()
    OFFENSIVA = auto()
    DIFENSIVA = auto()


class Leftover(Stored, frozen=True, omit_defaults=True):
    """A leftover is an action's effect on one roll. It waits on the character until that roll is made."""

    name: str
    on_attack: bool  # otherwise on a defence
    dice: int = 0
    sure: int = 0  # dice that succeed without being rolled
    lost: int = 0  # successes taken off
    dodge: int = 0  # added to Destrezza
    no_dodge: bool = False
    secret: bool = False

    def is_among(self, others: Sequence["Leftover"]) -> bool:
        return any(replace(each, secret=self.secret) == self for each in others)

    def bears_on(self, move: Move) -> bool:
        return self.on_attack == (move is Move.ATTACK)


class Action(Stored, frozen=True, omit_defaults=True):
    id: str
    name: str
    kind: ActionKind = ActionKind.SUPPORTO
    cost_pm: int = 1
    attack_dice: int = 0
    parry_dice: int = 0
    sure_parries: int = 0
    next_attack_loss: int = 0
    next_dodge: int = 0
    no_dodge: bool = False

    def suits(self, move: Move) -> bool:
        if move is Move.ATTACK:
            return self.kind is not ActionKind.DIFENSIVA
        return self.kind is not ActionKind.OFFENSIVA and not self.attack_dice

    def helps(self, move: Move) -> bool:
        """A dodge is one die, so more dice do nothing for it."""
        return move is not Move.DODGE and bool(self.split(move)[0])

    def split(self, move: Move | None) -> tuple[list[Leftover], list[Leftover]]:
        """Return what the action gives its own roll (nothing without a `move`), and what it leaves behind."""
        gains = [
            Leftover(self.name, True, dice=self.attack_dice),
            Leftover(self.name, False, dice=self.parry_dice, sure=self.sure_parries),
        ]
        prices = [
            Leftover(self.name, True, lost=self.next_attack_loss),
            Leftover(self.name, False, dodge=self.next_dodge, no_dodge=self.no_dodge),
        ]
        empty = (Leftover(self.name, True), Leftover(self.name, False))
        now = [part for part in gains if part not in empty and move and part.bears_on(move)]
        return now, [part for part in gains + prices if part not in empty and part not in now]


KNOWN_ACTIONS = (
    Action("posta-di-grazia", "Posta di Grazia di Jeddah", ActionKind.POSTA, 0),
    Action("carica", "Carica!", ActionKind.SUPPORTO, 0, attack_dice=2, no_dodge=True),
    Action("guardingo", "Guardingo", ActionKind.SUPPORTO, 1, sure_parries=1, next_attack_loss=1),
    Action("botta", "Botta", ActionKind.OFFENSIVA, 1, attack_dice=1),
    Action("affondo", "Affondo", ActionKind.OFFENSIVA, 1, attack_dice=1, next_dodge=-1),
)


def settle(
    move: Move | None, waiting: Sequence[Leftover], actions: Sequence[Action]
) -> tuple[list[Leftover], tuple[Leftover, ...]]:
    """Return the leftovers that bear on this roll, and those that wait on the character after it."""
    used = [part for part in waiting if move and part.bears_on(move)]
    kept = [part for part in waiting if part not in used]
    for action in actions:
        now, later = action.split(move)
        # An action taken again before its leftover is used renews it: it does not pile up.
        used += [part for part in now if not part.is_among(used)]
        kept += [part for part in later if not part.is_among(kept)]
    return used, tuple(kept)


def affordable(pm: int, actions: Sequence[Action]) -> tuple[Action, ...]:
    """Take the actions in order, leaving out each that the PM no longer allow."""
    kept: list[Action] = []
    for action in actions:
        if not unaffordable(pm, [each.cost_pm for each in (*kept, action)]):
            kept.append(action)
    return tuple(kept)


class Pool(Stored, frozen=True):
    maestria: int
    size: int
    success_face: int
    extras: tuple[Term, ...] = ()
    off_hand: int = 0
    situation: int = 0
    sure: tuple[Term, ...] = ()
    lost: tuple[Term, ...] = ()

    @property
    def rolled(self) -> int:
        return max(0, self.size - total(self.sure))

    @property
    def terms(self) -> tuple[Term, ...]:
        return (*self.extras, *self.sure, *self.lost)

    def succeeds(self, face: int) -> bool:
        require_d10(face)
        return face >= self.success_face

    def successes(self, good_dice: int) -> int:
        return max(0, good_dice + self.size - self.rolled - total(self.lost))

    def count(self, faces: Sequence[int]) -> int:
        return self.successes(sum(map(self.succeeds, faces)))


def gather_pool(
    maestria: int,
    house: HouseRules,
    parts: Sequence[Leftover] = (),
    off_hand: OffHand | None = None,
    situation: int = 0,
    effects: tuple[Term, ...] = (),
) -> Pool:
    extras = (*effects, *(Term(part.name, part.dice, part.secret) for part in parts if part.dice))
    hand = off_hand.dice(house) if off_hand else 0
    size = max(house.fewest_dice, min(house.most_dice, maestria + total(extras) + hand + situation))
    sure = tuple(Term(part.name, part.sure, part.secret) for part in parts if part.sure)
    lost = tuple(Term(part.name, part.lost, part.secret) for part in parts if part.lost)
    return Pool(maestria, size, house.success_face, extras, hand, situation, sure, lost)


class Verdict(StrEnum):
    WIN = auto()
    TIE = auto()
    LOSS = auto()

    @staticmethod
    def of(succeeded: bool) -> "Verdict":
        return Verdict.WIN if succeeded else Verdict.LOSS

    @property
    def wins(self) -> bool:
        return self is Verdict.WIN


def blow_lands(move: Move, verdict: Verdict) -> bool:
    """A blow lands on a hit or on a failed defence. A tie is for the Fato to rule."""
    return verdict is Verdict.of(move is Move.ATTACK)


def against_need(successes: int, need: int) -> Verdict:
    return Verdict.of(successes >= need)


def against_roll(successes: int, opposing: int) -> Verdict:
    if successes == opposing:
        return Verdict.TIE
    return Verdict.of(successes > opposing)


def against_check(own: Outcome, other: Outcome) -> Verdict:
    """Judge an opposed Test. All failures are equal, and a natural 1 beats any scarto."""
    first, second = (
        (each.degree is Degree.CRITICAL_SUCCESS, each.scarto or 0) if each.degree.succeeds else (False, 0)
        for each in (own, other)
    )
    return Verdict.TIE if first == second else Verdict.of(first > second)
