"""A setup as the rules see it. The odds and the roll both start here, so they cannot differ."""

from collections.abc import Sequence
from typing import NamedTuple

from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, Setup, ShotSetup, move_of
from fato_desk.campaign.model.state import Campaign
from fato_desk.rules import blows
from fato_desk.rules.abilities import Ability
from fato_desk.rules.blows import Weapon
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.check import Check
from fato_desk.rules.melee import Action, Move, OffHand, Pool
from fato_desk.rules.ranged import Shot, aim
from fato_desk.rules.sheet import Sheet


def check_for(campaign: Campaign, character: str, setup: CheckSetup) -> Check:
    ability = campaign.find(Ability, setup.ability)
    actions = campaign.existing(Action, setup.actions)
    return campaign.sheet(character).check(
        setup.characteristic, setup.cd, setup.bonus, setup.task, ability, actions
    )


def check_on_score(campaign: Campaign, score: int, setup: CheckSetup) -> Check:
    return Check(score, setup.cd, setup.bonus, full_success_scarto=campaign.house.full_success_scarto)


def _pool(
    campaign: Campaign, character: str, move: Move, actions: Sequence[str], hand: OffHand | None, bonus: int
) -> Pool:
    return campaign.sheet(character).pool(move, campaign.existing(Action, actions), hand, bonus)


def pool_for(campaign: Campaign, character: str, setup: MeleeSetup) -> Pool:
    return _pool(campaign, character, setup.move, setup.actions, setup.off_hand, setup.bonus)


def opposing_pool(campaign: Campaign, setup: MeleeSetup) -> Pool | None:
    if setup.need is not None or (opponent := campaign.find(Character, setup.opponent)) is None:
        return None
    return _pool(campaign, opponent.id, setup.move.answer, setup.opposing_actions, None, setup.opposing_bonus)


def shot_for(campaign: Campaign, character: str, setup: ShotSetup) -> Shot:
    return shot_by(campaign.sheet(character), setup)


def shot_by(sheet: Sheet, setup: ShotSetup) -> Shot:
    mira = Characteristic.MIRA
    base, modifiers = sheet.character.scores[mira], sheet.modifiers(mira)
    reach = blows.wielded(sheet.character, setup.weapon, ranged=True).range
    past_range = max(0, setup.distance - reach) if reach else setup.metres
    return aim(base, sheet.house, setup.hindrances, past_range, setup.cover, modifiers)


def opposing_check(campaign: Campaign, setup: CheckSetup) -> Check | None:
    if setup.opposed_by and (opponent := campaign.find(Character, setup.opponent)):
        return campaign.sheet_of(opponent).check(setup.opposed_by, setup.opposing_cd)
    return None


class Stake(NamedTuple):
    """Who would strike whom, and with what."""

    attacker: Character | None
    target: Character | None
    weapon: Weapon
    blow: blows.Blow


def stake_of(campaign: Campaign, character: str, setup: Setup) -> Stake | None:
    if (move := move_of(setup)) is None:
        return None
    own, other = campaign.find(Character, character), campaign.find(Character, setup.opponent)
    attacker, target = (own, other) if move is Move.ATTACK else (other, own)
    weapon = blows.wielded(attacker, setup.weapon, ranged=isinstance(setup, ShotSetup))
    return Stake(attacker, target, weapon, weapon.aimed_at(setup.location))
