"""How a combatant fights, turno after turno."""

from collections.abc import Sequence
from enum import StrEnum, auto

from msgspec import Struct
from msgspec.structs import replace

from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, ShotSetup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import last_moves
from fato_desk.rules import blows
from fato_desk.rules.character import Character
from fato_desk.rules.melee import Action, Move, OffHand

_USUAL_ACTION = "botta"


class Defence(StrEnum):
    PARRY = auto()
    DODGE = auto()
    BETTER = auto()


class Tactic(Struct, frozen=True):
    """The default is no tactic: the weapon at hand, no actions, and a parry."""

    weapon: str | None = None
    with_attack: tuple[Action, ...] = ()
    defence: Defence = Defence.PARRY
    with_defence: tuple[Action, ...] = ()
    # Only the table gives these.
    shot: ShotSetup | None = None
    attack_hand: OffHand | None = None
    parry_hand: OffHand | None = None
    dodge_cd: int = 0


class Tactics(Struct, frozen=True):
    """These are the party's tactics. Actions go by their ids, so that they follow the catalogue."""

    actions: tuple[str, ...] = (_USUAL_ACTION,)
    defence: Defence = Defence.PARRY
    as_at_table: bool = False  # for those who have fought there
    own: dict[str, Tactic] = {}  # by character


def weapon_for(character: Character, tactic: Tactic) -> blows.Weapon | None:
    weapons = blows.all_weapons(character)
    return next((each for each in weapons if each.key == tactic.weapon), next(iter(weapons), None))


def shoots(weapon: blows.Weapon) -> bool:
    return weapon.item is not None and weapon.item.range is not None


def taking(actions: Sequence[Action], defence: Defence) -> Tactic:
    """Return a tactic that takes each action with the move that it helps."""
    guarding = tuple(
        each for each in actions if each.suits(Move.PARRY) and (each.parry_dice or each.sure_parries)
    )
    return Tactic(None, tuple(each for each in actions if each not in guarding), defence, guarding)


def as_last_fought(campaign: Campaign, character: str, otherwise: Tactic) -> Tactic:
    """Return how the character last fought at the table. `otherwise` fills in what it has not done yet."""
    last, tactic = campaign.last_moves(character), otherwise
    if isinstance(shot := last.shot, ShotSetup) and last_moves.is_shooting(campaign, character):
        weapon = blows.wielded(campaign.get(Character, character), shot.weapon, ranged=True)
        tactic = replace(tactic, weapon=weapon.key, shot=shot)
    elif last.is_shooting is False:
        tactic = replace(tactic, weapon=blows.wielded(campaign.get(Character, character), last.weapon).key)
    if isinstance(attack := last.attack, MeleeSetup):
        actions = tuple(campaign.existing(Action, attack.actions))
        tactic = replace(tactic, with_attack=actions, attack_hand=attack.off_hand)
    if isinstance(defence := last.defence, MeleeSetup | CheckSetup):
        tactic = replace(tactic, with_defence=tuple(campaign.existing(Action, defence.actions)))
        if isinstance(defence, MeleeSetup):
            return replace(tactic, defence=Defence.PARRY, parry_hand=defence.off_hand)
        return replace(tactic, defence=Defence.DODGE, dodge_cd=defence.cd)
    return tactic


def tactic_of(campaign: Campaign, character: str, tactics: Tactics) -> Tactic:
    if own := tactics.own.get(character):
        with_attack, with_defence = (
            tuple(campaign.existing(Action, (each.id for each in actions)))
            for actions in (own.with_attack, own.with_defence)
        )
        return replace(own, with_attack=with_attack, with_defence=with_defence)
    common = taking(campaign.existing(Action, tactics.actions), tactics.defence)
    return as_last_fought(campaign, character, common) if tactics.as_at_table else common
