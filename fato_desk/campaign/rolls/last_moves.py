"""Who fights whom, and the roll that each is expected to make next."""

from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.setups import DODGING, CheckSetup, MeleeSetup, Setup, ShotSetup, afresh, move_of
from fato_desk.campaign.model.state import Campaign
from fato_desk.rules import blows
from fato_desk.rules.character import Character, Role
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.melee import Action, Move, affordable
from fato_desk.rules.ranged import Hindrance

USUAL_NEED = Character("", "").need_to_hit


class SuggestedRoll(NamedTuple):
    roller: str
    setup: Setup


def _stands(campaign: Campaign, character: str | None) -> bool:
    found = campaign.find(Character, character)
    return bool(found and campaign.sheet_of(found).health.can_act)


def opponent_of(campaign: Campaign, character: str) -> str | None:
    """While both stand."""
    opponent = campaign.last_moves(character).opponent
    return opponent if opponent and _stands(campaign, opponent) and _stands(campaign, character) else None


def is_shooting(campaign: Campaign, character: str) -> bool:
    if (known := campaign.last_moves(character).is_shooting) is not None:
        return known
    return blows.shoots_by_habit(campaign.get(Character, character))


def is_engaged(campaign: Campaign, target: str, shooter: str) -> bool:
    """In melee with someone other than the shooter."""
    pairs = (
        (each, opponent_of(campaign, each)) for each in campaign.at_table() if not is_shooting(campaign, each)
    )
    return any(target in pair and pair[1] and shooter not in pair for pair in pairs)


def remember(draft: Draft, character: str, setup: Setup) -> None:
    """Whoever is attacked in melee turns on the attacker, unless already busy."""
    if (move := move_of(setup)) is None or not draft.live:
        return
    own, other = draft.last_moves(character), setup.opponent
    if isinstance(setup, ShotSetup):
        draft.put(replace(own, opponent=other, shot=afresh(setup), is_shooting=True))
    elif move is Move.ATTACK:
        draft.put(replace(own, opponent=other, attack=afresh(setup), weapon=setup.weapon, is_shooting=False))
        if other and not opponent_of(draft, other):
            draft.put(replace(draft.last_moves(other), opponent=character))
    else:
        draft.put(replace(own, opponent=opponent_of(draft, character) or other, defence=afresh(setup)))
        if other:
            draft.put(
                replace(draft.last_moves(other), opponent=character, weapon=setup.weapon, is_shooting=False)
            )


def count_attack(draft: Draft, attacker: str) -> None:
    if giocata := draft.live:
        draft.put(replace(draft.last_moves(attacker), attacked_in=giocata.turno))


def follow_correction(
    draft: Draft, character: str, was: Setup | None, old: str | None, opponent: str | None, weapon: str | None
) -> None:
    """`was` is what is remembered of the kind of roll that was corrected. One about someone else stands."""
    if was is None or was.opponent != old:
        return
    if (
        old
        and old != opponent
        and (theirs := draft.last_moves(old)).opponent == character
        and theirs.is_shooting is None
    ):
        draft.put(replace(theirs, opponent=None))  # it had only turned on its supposed attacker
    turned = was if old == opponent else turned_on(draft, character, was, opponent)
    remember(draft, character, replace(turned, weapon=weapon))


def _likely_opponent(campaign: Campaign, character: str) -> str | None:
    """Its own, or else one who is after it, or else the only one left on the other side."""
    if (opponent := opponent_of(campaign, character)) or not _stands(campaign, character):
        return opponent
    role, seated = campaign.get(Character, character).role, campaign.existing(Character, campaign.at_table())
    foes = [each.id for each in seated if each.role is not role and _stands(campaign, each.id)]
    foes = [each for each in foes if not campaign.disguise(each).hidden]
    after_it = [each for each in foes if campaign.last_moves(each).opponent == character]
    return after_it[0] if after_it else foes[0] if len(foes) == 1 else None


def _affordable(campaign: Campaign, character: str, ids: tuple[str, ...]) -> tuple[str, ...]:
    pm = campaign.sheet(character).level(Gauge.MOBILITA)
    return tuple(each.id for each in affordable(pm, campaign.existing(Action, ids)))


def turned_on(campaign: Campaign, character: str, setup: Setup, opponent: str | None) -> Setup:
    """With what that opponent brings: the successes that it asks for, its weapon, or a melee around it."""
    other = campaign.find(Character, opponent)
    if isinstance(setup, ShotSetup):
        in_melee = {Hindrance.INTO_MELEE} if other and is_engaged(campaign, other.id, character) else set()
        ticked = set(setup.hindrances) - {Hindrance.INTO_MELEE} | in_melee
        return replace(
            setup, opponent=opponent, hindrances=tuple(each for each in Hindrance if each in ticked)
        )
    attacker = character if move_of(setup) is Move.ATTACK else opponent
    weapon = setup.weapon if attacker == character else campaign.last_moves(attacker or "").weapon
    weapon = blows.wielded(campaign.find(Character, attacker), weapon).key or None
    if isinstance(setup, CheckSetup):
        return replace(setup, opponent=opponent, weapon=weapon)
    need: int | None = setup.need or USUAL_NEED
    if other:  # against a PG the roll is opposed
        need = campaign.sheet_of(other).need(setup.move) if other.role is Role.PNG else None
    return replace(setup, opponent=opponent, weapon=weapon, need=need, held=(), held_count=None)


def usual(campaign: Campaign, character: str, move: Move, opponent: str | None) -> Setup:
    """That move in melee, as the character last made it."""
    remembered = campaign.last_moves(character)
    last = remembered.attack if move is Move.ATTACK else remembered.defence
    if isinstance(last, MeleeSetup | CheckSetup) and move_of(last) is move:
        last = replace(last, actions=_affordable(campaign, character, last.actions))
        if (
            last.opponent == opponent and isinstance(last, MeleeSetup) and last.need
        ):  # the Fato's figure holds
            return replace(turned_on(campaign, character, last, opponent), need=last.need)
        return turned_on(campaign, character, last, opponent)
    fresh = DODGING if move is Move.DODGE else MeleeSetup(move, weapon=remembered.weapon)
    return turned_on(campaign, character, fresh, opponent)


def usual_shot(campaign: Campaign, character: str) -> Setup:
    last = campaign.last_moves(character).shot
    shot = last if isinstance(last, ShotSetup) else ShotSetup()
    return turned_on(campaign, character, shot, _likely_opponent(campaign, character))


def as_rolled(campaign: Campaign, character: str, setup: Setup) -> SuggestedRoll:
    """In melee between a PNG and a PG it is the PG who rolls, so the PNG's attack is the PG's defence."""
    other, move = campaign.find(Character, setup.opponent), move_of(setup)
    is_png = campaign.sheet(character).is_png
    if isinstance(setup, ShotSetup) or not (move and is_png and other and other.role is Role.PG):
        return SuggestedRoll(character, setup)
    if move is not Move.ATTACK:
        return SuggestedRoll(other.id, usual(campaign, other.id, Move.ATTACK, character))
    last = campaign.last_moves(other.id).defence
    dodges = isinstance(last, CheckSetup) and not campaign.sheet_of(other).dodge_forbidden_by
    defence = usual(campaign, other.id, Move.DODGE if dodges else Move.PARRY, character)
    return SuggestedRoll(
        other.id, replace(defence, weapon=setup.weapon or defence.weapon, location=setup.location)
    )


def opening(campaign: Campaign, selected: str, *, ranged: bool | None = None) -> SuggestedRoll:
    """For that row. With `ranged` unset, it shoots if that is its habit."""
    current = campaign.live.current if campaign.live and campaign.live.scontro else None
    is_pg = not campaign.sheet(selected).is_png
    if (
        not ranged
        and is_pg
        and current
        and campaign.sheet(current).is_png
        and not is_shooting(campaign, current)
    ):
        return as_rolled(campaign, current, usual(campaign, current, Move.ATTACK, selected))
    if is_shooting(campaign, selected) if ranged is None else ranged:
        return SuggestedRoll(selected, usual_shot(campaign, selected))
    return as_rolled(
        campaign, selected, usual(campaign, selected, Move.ATTACK, _likely_opponent(campaign, selected))
    )


def half_rolled_against(campaign: Campaign, character: str) -> SuggestedRoll | None:
    """An opposed roll that waits for this character's dice."""
    for roller in campaign.at_table():
        for request in campaign.requests(roller):
            if request.setup.is_half_rolled and request.setup.opponent == character:
                return SuggestedRoll(roller, request.setup)
    return None
