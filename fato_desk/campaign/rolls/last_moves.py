"""Who fights whom, and how each last attacked and defended."""

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import Roll, ShotRolled
from fato_desk.campaign.model.setups import CheckSetup, Setup, ShotSetup, afresh
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.table import scene_figures
from fato_desk.rules import blows
from fato_desk.rules.character import Character, Role
from fato_desk.rules.melee import Move
from fato_desk.rules.ranged import Hindrance

USUAL_NEED = Character("", "").need_to_hit


def stands(campaign: Campaign, character: str | None) -> bool:
    found = campaign.find(Character, character)
    return bool(found and campaign.can_play(found.id))


def opponent_of(campaign: Campaign, character: str) -> str | None:
    """Return the opponent that it last fought, if both are still standing."""
    opponent = campaign.last_moves(character).opponent
    return opponent if opponent and stands(campaign, opponent) and stands(campaign, character) else None


def is_shooting(campaign: Campaign, character: str) -> bool:
    if (known := campaign.last_moves(character).is_shooting) is not None:
        return known
    return blows.shoots_by_habit(campaign.get(Character, character))


def is_engaged(campaign: Campaign, target: str, shooter: str) -> bool:
    """Say whether the target is in melee with someone other than the shooter."""
    pairs = (
        (each, opponent_of(campaign, each)) for each in campaign.at_table() if not is_shooting(campaign, each)
    )
    return any(target in pair and pair[1] and shooter not in pair for pair in pairs)


def _has_a_range(campaign: Campaign, shooter: str, setup: ShotSetup) -> bool:
    """Without one, the Fato gives only the metres past the range, and the distance stays unknown."""
    return bool(blows.wielded(campaign.get(Character, shooter), setup.weapon, ranged=True).range)


def _note_distance(draft: Draft, pair: tuple[str, str], metres: int) -> None:
    """Two combatants have one distance, whichever of them last shot or struck at the other."""
    for one, other in (pair, pair[::-1]):
        last = draft.last_moves(one)
        shot = last.shot
        if isinstance(shot, ShotSetup) and shot.opponent == other:
            shot = replace(shot, distance=metres)
        draft.put(replace(last, metres_to={**last.metres_to, other: metres}, shot=shot))


def remember(draft: Draft, character: str, setup: Setup, *, rolled_for: int | None = None) -> None:
    """Remember the move, and the turno that it was `rolled_for`.

    Whoever is attacked in melee turns on the attacker, unless already busy.
    """
    if setup.move is None or draft.live is None:
        return

    def note(about: str, **fields: object) -> None:
        draft.put(replace(draft.last_moves(about), **fields))

    other = setup.opponent
    if isinstance(setup, ShotSetup):
        note(character, opponent=other, shot=afresh(setup), is_shooting=True)
    elif setup.move is Move.ATTACK:
        note(character, opponent=other, attack=afresh(setup), weapon=setup.weapon, is_shooting=False)
        if other and not opponent_of(draft, other):
            note(other, opponent=character)
    else:
        note(character, opponent=opponent_of(draft, character) or other, defence=afresh(setup))
        if other:
            note(other, opponent=character, weapon=setup.weapon, is_shooting=False)
    if other and not isinstance(setup, ShotSetup):
        _note_distance(draft, (character, other), 0)
    elif other and isinstance(setup, ShotSetup) and _has_a_range(draft, character, setup):
        _note_distance(draft, (character, other), setup.distance)
    if rolled_for and (attacker := character if setup.move is Move.ATTACK else other):
        note(attacker, attacked_in=max(rolled_for, draft.last_moves(attacker).attacked_in))


def follow_correction(draft: Draft, was: Roll, now: Roll) -> None:
    """Remember the corrected opponent and weapon, unless a roll against someone else has been made since."""
    old, new = (each.opponent.id if each.opponent else None for each in (was, now))
    if not (was.blow and was.who and was.who.id in draft.at_table()) or (old, was.weapon) == (
        new,
        now.weapon,
    ):
        return
    character, last = was.who.id, draft.last_moves(was.who.id)
    setup = (
        last.shot if isinstance(was, ShotRolled) else last.attack if was.move is Move.ATTACK else last.defence
    )
    if setup is None or setup.opponent != old:
        return
    theirs = draft.last_moves(old or "")
    if old != new and theirs.opponent == character and theirs.is_shooting is None:
        draft.put(replace(theirs, opponent=None))  # it had only turned on its supposed attacker
    turned = setup if old == new else turned_on(draft, character, setup, new)
    remember(draft, character, replace(turned, weapon=now.weapon))


def turned_on(campaign: Campaign, character: str, setup: Setup, opponent: str | None) -> Setup:
    """Aim the setup at that opponent, adding the successes it asks for, its weapon, or a melee around it."""
    other = campaign.find(Character, opponent)
    if isinstance(setup, ShotSetup):
        in_melee = {Hindrance.INTO_MELEE} if other and is_engaged(campaign, other.id, character) else set()
        ticked = set(setup.hindrances) - {Hindrance.INTO_MELEE} | in_melee
        hindrances = tuple(each for each in Hindrance if each in ticked)
        distance = campaign.last_moves(character).metres_to.get(opponent or "", setup.distance)
        return replace(setup, opponent=opponent, hindrances=hindrances, distance=distance)
    attacker = character if setup.move is Move.ATTACK else opponent
    weapon = setup.weapon if attacker == character else campaign.last_moves(attacker or "").weapon
    weapon = blows.wielded(campaign.find(Character, attacker), weapon).key or None
    if isinstance(setup, CheckSetup):
        return replace(setup, opponent=opponent, weapon=weapon)
    need: int | None = setup.need or USUAL_NEED
    if other:  # against a PG the roll is opposed
        need = (
            campaign.sheet_of(scene_figures.at_table(campaign, other)).need(setup.move)
            if other.role is Role.PNG
            else None
        )
    return replace(setup, opponent=opponent, weapon=weapon, need=need, held=(), held_count=None)
