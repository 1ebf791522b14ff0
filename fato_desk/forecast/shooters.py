"""How those who have a bow use it: with the table's penalties, and only while it does more than a blade."""

from collections.abc import Sequence

from msgspec.structs import replace

from fato_desk.campaign.model.setups import ShotSetup
from fato_desk.forecast.conditions import mean_of
from fato_desk.forecast.fighter import Fighters, Moves, clash
from fato_desk.forecast.lineup import Combatant, Lineup
from fato_desk.forecast.tactics import Tactic, shoots, weapon_for
from fato_desk.rules import blows
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.ranged import Hindrance

_DECIDED_HERE = (Hindrance.INTO_MELEE, Hindrance.UNAIMED)


def is_shooter(combatant: Combatant) -> bool:
    weapon = weapon_for(combatant.sheet.character, combatant.tactic)
    return weapon is not None and shoots(weapon)


def _ways_to_fight(shooter: Combatant, *, is_into_melee: bool) -> list[Tactic]:
    """One whose weapon was chosen, at the table or by the Fato, keeps it."""
    tactic, last = shooter.tactic, shooter.tactic.shot or ShotSetup()
    hindrances = [each for each in last.hindrances if each not in _DECIDED_HERE]
    hindrances += [Hindrance.INTO_MELEE] if is_into_melee else []
    blades = [] if tactic.weapon else blows.weapons(shooter.sheet.character, ranged=False)
    return [
        replace(tactic, shot=replace(last, hindrances=tuple(hindrances)), aims=True),
        replace(tactic, shot=replace(last, hindrances=(*hindrances, Hindrance.UNAIMED))),
        *(replace(tactic, weapon=each.key) for each in blades),
    ]


def _side(
    own: Sequence[Combatant], others: Sequence[Combatant], count: int, known: Fighters, *, is_foe: bool
) -> tuple[Combatant, ...]:
    """As at the table, a target is in a melee if it is in one with someone other than the shooter."""

    def moves(combatant: Combatant, *, is_foe: bool) -> Moves:
        sheet = combatant.sheet
        return known.of(combatant, is_foe=is_foe).moves(
            known.conditions.of(sheet), sheet.level(Gauge.MOBILITA)
        )

    def damage_a_turno(combatant: Combatant) -> float:
        met = (clash(moves(combatant, is_foe=is_foe).attack, guard) for guard in guards)
        return sum(each.lands * mean_of(each.damage) for each in met) / (2 if combatant.tactic.aims else 1)

    def at_its_best(shooter: Combatant) -> Combatant:
        ways = _ways_to_fight(shooter, is_into_melee=is_into_melee)
        return max((replace(shooter, tactic=each) for each in ways), key=damage_a_turno)

    if not any(map(is_shooter, own)):
        return tuple(own)
    guards = [moves(each, is_foe=not is_foe).guard for each in others]
    is_into_melee = count > 1 and not all(map(is_shooter, (*own, *others)))
    return tuple(at_its_best(each) if is_shooter(each) else each for each in own)


def as_played(lineup: Lineup, known: Fighters) -> Lineup:
    """Return the line-up with the tactic that each one will follow."""
    party = lineup.party_as_told
    return replace(
        lineup,
        party=_side(party, lineup.foes, lineup.party_size, known, is_foe=False),
        foes=_side(lineup.foes, party, len(lineup.foes), known, is_foe=True),
    )
