"""How a combatant fights, turno after turno."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from fato_desk.campaign.model.conduct import Conduct, Defence
from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, ShotSetup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import last_moves
from fato_desk.rules import blows
from fato_desk.rules.character import Character
from fato_desk.rules.melee import Action, Move, OffHand

_USUAL_ACTION = "botta"


class Tactic(Struct, frozen=True):
    """The default is no tactic: the weapon at hand, no actions, and a parry."""

    weapon: str | None = None
    with_attack: tuple[Action, ...] = ()
    defence: Defence = Defence.PARRY
    with_defence: tuple[Action, ...] = ()
    shot: ShotSetup | None = None
    aims: bool = False  # for a turno before each shot
    # Only the table gives these.
    attack_hand: OffHand | None = None
    parry_hand: OffHand | None = None
    dodge_cd: int = 0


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


def usual(campaign: Campaign) -> Tactic:
    return Tactic(with_attack=tuple(campaign.existing(Action, [_USUAL_ACTION])))


def as_told(character: str, habit: Tactic, conduct: Conduct, catalogue: Sequence[Action]) -> Tactic:
    """Return how one of the party fights, once what the Fato has fixed is laid over its habit."""
    by_id = {each.id: each for each in catalogue}

    def actions(ids: Sequence[str]) -> tuple[Action, ...]:
        return tuple(by_id[each] for each in ids if each in by_id)

    if own := next((each for each in conduct.own if each.character == character), None):
        told = Tactic(None, actions(own.with_attack), own.defence, actions(own.with_defence))
        habit = replace(habit, weapon=own.weapon)
    elif conduct.actions is not None:
        told = taking(actions(conduct.actions), conduct.defence or habit.defence)
    else:
        return replace(habit, defence=conduct.defence or habit.defence)
    return replace(habit, with_attack=told.with_attack, defence=told.defence, with_defence=told.with_defence)
