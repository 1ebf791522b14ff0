"""Every kind of roll says, with no side effect, what forbids it, what it costs and what it does.

The table applies these answers, a correction takes one back and applies another, and a forecast
tabulates them. None of the three works anything out for itself, so they cannot drift apart.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.setups import Setup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls.consequences import Consequence
from fato_desk.campaign.rolls.dice import SideDice, TypedDice
from fato_desk.campaign.rolls.wounds import VitalitaChange
from fato_desk.campaign.roster import vitals
from fato_desk.campaign.roster.gauge_corrections import History
from fato_desk.rules import blows
from fato_desk.rules.abilities import Use
from fato_desk.rules.character import Character
from fato_desk.rules.dice import parse_faces
from fato_desk.rules.items import Item, Location
from fato_desk.rules.melee import Action, Leftover, Move, Pool, blow_lands, settle
from fato_desk.rules.refusal import Refusal
from fato_desk.rules.sheet import Sheet

S = TypeVar("S", bound=Setup)
E = TypeVar("E", bound=e.Roll)


class Cost(NamedTuple):
    payer: Sheet
    pm: tuple[int, ...]  # each part must be affordable in its turn
    leftovers: tuple[Leftover, ...]  # what waits on the payer afterwards
    energia: int = 0
    uses: tuple[Use, ...] = ()
    shot_from: Item | None = None  # the weapon that spends one of its ammunition

    @classmethod
    def of_actions(cls, payer: Sheet, move: Move | None, actions: Sequence[Action]) -> "Cost":
        _used, kept = settle(move, payer.character.state.leftovers, actions)
        return cls(payer, tuple(each.cost_pm for each in actions), kept)


class Resolution(NamedTuple):
    roll: e.Roll
    costs: list[Cost]
    consequences: list[Consequence]


class BlowAtStake(NamedTuple):
    attacker: Character | None
    target: Character | None
    weapon: blows.Weapon
    blow: blows.Blow


class AsEntered(NamedTuple):
    """These are the parts of a roll that a correction can change."""

    dice: str
    figure: int | None  # the kind's `FIGURE`
    opponent: str | None = None
    weapon: str | None = None
    location: Location = Location.TORSO
    damage: str = ""  # before protection; left empty, the weapon's stands


class PlannedRoll(ABC, Generic[S, E]):
    """This roll is set up and not yet made. The class methods deal with one that has been made."""

    FIGURE: ClassVar[str]  # the name of the field that holds its difficulty
    IS_RANGED = False

    def __init__(
        self, campaign: Campaign, sheet: Sheet, setup: S, turno: int | None = None, uses: Sequence[Use] = ()
    ) -> None:
        """`uses` are the roller's ability uses in this giocata. With no `turno`, no per-turno limit holds."""
        self.campaign, self.sheet, self.setup, self.turno, self.uses = campaign, sheet, setup, turno, uses
        self.opponent = campaign.find(Character, setup.opponent)
        self.actions = campaign.existing(Action, setup.actions)

    @classmethod
    @abstractmethod
    def bounds(cls, campaign: Campaign) -> dict[str, tuple[int, int]]:
        """Return the limits of its setup's figures, by field."""

    @abstractmethod
    def costs(self) -> list[Cost]: ...

    @abstractmethod
    def _judge(self, sides: Sequence[SideDice], typed: bool) -> E: ...

    @classmethod
    @abstractmethod
    def dice_and_figure(cls, roll: E) -> tuple[str, int | None]: ...

    @classmethod
    @abstractmethod
    def judged_again(cls, campaign: Campaign, roll: E, typed: str, figure: int) -> E:
        """Return the roll with other dice and difficulty, on the scores that it had."""

    def suits_a_group(self) -> bool:
        return False

    def pools(self) -> list[Pool]:
        """Return the roller's pool and, in an opposed roll, the opponent's, if the roll uses pools."""
        return []

    def dice_wanted(self) -> list[int]:
        """Return how many dice the roller throws and, in an opposed roll, how many the opponent does."""
        return [each.rolled for each in self.pools()] or [1]

    def read_dice(self, text: str) -> TypedDice:
        return parse_faces(text)

    def objections(self) -> list[Refusal]:
        return [each for cost in self.costs() for each in vitals.objections_to_acting(cost.payer, cost.pm)]

    def blow_at_stake(self) -> BlowAtStake | None:
        setup = self.setup
        if setup.move is None:
            return None
        return self.aim(self.sheet.character, setup.move, self.opponent, setup.weapon, setup.location)

    @classmethod
    def aim(
        cls, roller: Character | None, move: Move, other: Character | None, key: str | None, at: Location
    ) -> BlowAtStake:
        attacker, target = (roller, other) if move is Move.ATTACK else (other, roller)
        weapon = blows.wielded(attacker, key, ranged=cls.IS_RANGED)
        return BlowAtStake(attacker, target, weapon, weapon.aimed_at(at))

    def resolve(self, sides: Sequence[SideDice], *, typed: bool = False) -> Resolution:
        opponent = self.campaign.opponent(self.setup.opponent)
        roll = replace(self._judge(sides, typed), opponent=opponent, purpose=self.setup.purpose)
        if stake := self.blow_at_stake():
            roll = replace(roll, weapon=stake.weapon.key or None, blow=stake.blow)
        return Resolution(roll, self.costs(), self.consequences(self.campaign, roll))

    @classmethod
    def consequences(cls, campaign: Campaign, roll: E) -> list[Consequence]:
        if not (roll.blow and roll.move and blow_lands(roll.move, roll.verdict)):
            return []
        own, other = (each.id if each else None for each in (roll.who, roll.opponent))
        attacker, target = (own, other) if roll.move is Move.ATTACK else (other, own)
        return [VitalitaChange(target, roll.blow, attacker=attacker)]

    @classmethod
    def knock_on(cls, history: History, corrected: E) -> list[tuple[e.Entry, E]]:
        """Return the later entries that this correction changes, each with its roll as it now stands."""
        return []
