"""Which roll to offer for the selected rows."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model import requests
from fato_desk.campaign.model.records import Request
from fato_desk.campaign.model.setups import DODGING, CheckSetup, MeleeSetup, Setup, ShotSetup, TreatmentSetup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls.last_moves import is_shooting, opponent_of, stands, turned_on
from fato_desk.campaign.rolls.treatment import has_tended
from fato_desk.campaign.table import sides
from fato_desk.rules.character import Character, Role
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.effects import Effect, EffectKind
from fato_desk.rules.gauges import Gauge, Health
from fato_desk.rules.melee import Action, Move, affordable
from fato_desk.rules.sheet import Sheet
from fato_desk.rules.treatment import Procedure, Treatment


class RollTab(Enum):
    TEST = auto()
    MELEE = auto()
    RANGED = auto()
    TREATMENT = auto()


TABS: dict[type, RollTab] = {
    CheckSetup: RollTab.TEST,
    MeleeSetup: RollTab.MELEE,
    ShotSetup: RollTab.RANGED,
    TreatmentSetup: RollTab.TREATMENT,
}


class SuggestedRoll(NamedTuple):
    roller: str
    setup: Setup


def foes_in_sight(campaign: Campaign, character: str) -> list[str]:
    foes = sides.foes_of(campaign, character)
    return [each for each in foes if stands(campaign, each) and not campaign.disguise(each).hidden]


def _likely_opponent(campaign: Campaign, character: str, *, proposes: bool = False) -> str | None:
    """Return its own opponent, or one who is after it, or the only one left on the other side.

    Where the Fato sees the name before rolling, it `proposes` the foe that the fewest are fighting.
    """
    if (opponent := opponent_of(campaign, character)) or not stands(campaign, character):
        return opponent
    foes = foes_in_sight(campaign, character)
    if after_it := [each for each in foes if campaign.last_moves(each).opponent == character]:
        return after_it[0]
    fought = [opponent_of(campaign, each) for each in campaign.at_table()]
    return min(foes, key=fought.count, default=None) if proposes or len(foes) == 1 else None


def _affordable(campaign: Campaign, character: str, ids: tuple[str, ...]) -> tuple[str, ...]:
    pm = campaign.sheet(character).level(Gauge.MOBILITA)
    return tuple(each.id for each in affordable(pm, campaign.existing(Action, ids)))


def as_last_made(campaign: Campaign, character: str, move: Move, opponent: str | None) -> Setup:
    remembered = campaign.last_moves(character)
    last = remembered.attack if move is Move.ATTACK else remembered.defence
    if isinstance(last, MeleeSetup | CheckSetup) and last.move is move:
        last = replace(last, actions=_affordable(campaign, character, last.actions))
        if last.opponent == opponent and isinstance(last, MeleeSetup) and last.need:  # the Fato's figure
            return replace(turned_on(campaign, character, last, opponent), need=last.need)
        return turned_on(campaign, character, last, opponent)
    fresh = DODGING if move is Move.DODGE else MeleeSetup(move, weapon=remembered.weapon)
    return turned_on(campaign, character, fresh, opponent)


def usual_shot(campaign: Campaign, character: str, *, proposes: bool = False) -> Setup:
    last = campaign.last_moves(character).shot
    shot = last if isinstance(last, ShotSetup) else ShotSetup()
    return turned_on(campaign, character, shot, _likely_opponent(campaign, character, proposes=proposes))


def as_rolled(campaign: Campaign, character: str, setup: Setup) -> SuggestedRoll:
    """In melee between a PNG and a PG it is the PG who rolls, so the PNG's attack is the PG's defence."""
    other, move = campaign.find(Character, setup.opponent), setup.move
    is_png = campaign.sheet(character).is_png
    if isinstance(setup, ShotSetup) or not (move and is_png and other and other.role is Role.PG):
        return SuggestedRoll(character, setup)
    if move is not Move.ATTACK:
        return SuggestedRoll(other.id, as_last_made(campaign, other.id, Move.ATTACK, character))
    last = campaign.last_moves(other.id).defence
    dodges = isinstance(last, CheckSetup) and not campaign.sheet_of(other).dodge_forbidden_by
    defence = as_last_made(campaign, other.id, Move.DODGE if dodges else Move.PARRY, character)
    return SuggestedRoll(
        other.id, replace(defence, weapon=setup.weapon or defence.weapon, location=setup.location)
    )


def attack_of(campaign: Campaign, attacker: str, target: str | None) -> SuggestedRoll:
    """Return the roll that settles that attack in melee, whichever of the two makes it."""
    return as_rolled(campaign, attacker, as_last_made(campaign, attacker, Move.ATTACK, target))


def own_attack(campaign: Campaign, character: str, target: str | None = None) -> Setup:
    """Return a PG's usual attack or shot, whoever has the turn."""
    target = target or _likely_opponent(campaign, character, proposes=True)
    if is_shooting(campaign, character):
        return turned_on(campaign, character, usual_shot(campaign, character), target)
    return attack_of(campaign, character, target).setup


def usual_move(
    campaign: Campaign, selected: str, *, ranged: bool | None = None, proposes: bool = False
) -> SuggestedRoll:
    """Return that row's attack or, on a PNG's turn, its defence. With `ranged` unset, habit decides."""
    current = campaign.live.current if campaign.live and campaign.live.scontro else None
    is_pg = not campaign.sheet(selected).is_png
    if (
        not ranged
        and is_pg
        and current
        and current in sides.foes_of(campaign, selected)
        and not is_shooting(campaign, current)
    ):
        return attack_of(campaign, current, selected)
    if is_shooting(campaign, selected) if ranged is None else ranged:
        return SuggestedRoll(selected, usual_shot(campaign, selected, proposes=proposes))
    return attack_of(campaign, selected, _likely_opponent(campaign, selected, proposes=proposes))


def half_rolled_against(campaign: Campaign, character: str) -> SuggestedRoll | None:
    """Return an opposed roll that waits for this character's dice."""
    for request in campaign.requests_here():
        is_awaited = request.setup.is_half_rolled and request.setup.opponent == character
        if is_awaited and (rollers := [each for each in campaign.at_table() if each in request.waiting]):
            return SuggestedRoll(rollers[0], request.setup)
    return None


def wounds_of(character: Character, *, secret_too: bool = False) -> list[Effect]:
    """Return those that a medic would see, the ones that bleed first."""
    seen = (each for each in character.state.effects if secret_too or not each.secret)
    found = (each for each in seen if each.kind is EffectKind.WOUND or each.drains_vitalita)
    return sorted(found, key=lambda each: not each.drains_vitalita)


def effect_for(patient: Character, procedure: Procedure, chosen: str | None) -> str | None:
    """Return the effect that the procedure is likeliest to be for, so that a splint stops no bleeding."""
    if procedure is Procedure.OTHER:
        return chosen
    bleeds = procedure is Procedure.STOP_BLEEDING
    suited = [each.id for each in wounds_of(patient, secret_too=True) if each.drains_vitalita == bleeds]
    return chosen if chosen in suited else next(iter(suited), None)


def can_tend(campaign: Campaign, medic: Sheet) -> bool:
    return campaign.can_play(medic.id) and not has_tended(campaign.uses(medic.id), campaign.moment[1])


def treatment_of(campaign: Campaign, patient: str, last: Setup | None = None) -> TreatmentSetup:
    """Return the `last` one if it is unfinished, or one that was begun, or else the most urgent."""
    character, house = campaign.get(Character, patient), campaign.house
    wound = next(iter(wounds_of(character)), None)
    borne = {each.id for each in character.state.effects}
    still_open = borne if wound else {*borne, None}
    if isinstance(last, TreatmentSetup) and last.opponent == patient and last.treatment.effect in still_open:
        return last
    procedure = Procedure.STOP_BLEEDING if wound and wound.drains_vitalita else Procedure.OTHER
    heals = str(house.treatment_heals or "")
    fresh = Treatment(procedure, wound.id if wound else None, procedure.cd_and_actions(house)[1], heals)
    begun = (replace(each, done=0) for each in character.state.treatments if each.effect in (*borne, None))
    treatment = fresh if procedure is Procedure.STOP_BLEEDING else next(begun, fresh)
    cd = treatment.procedure.cd_and_actions(house)[0]
    return TreatmentSetup(Characteristic.DESTREZZA, cd, opponent=patient, treatment=treatment)


def tending(campaign: Campaign, selected: str, last: Setup | None = None) -> SuggestedRoll:
    """The selected row is the patient, unless it is unhurt and one of its side is not."""

    def urgency(each: Sheet) -> tuple[bool, bool, int]:
        lost = each.maximum(Gauge.VITALITA) - each.level(Gauge.VITALITA)
        return not each.health.can_act, bool(wounds_of(each.character, secret_too=each.id == selected)), lost

    def fitness(each: Sheet) -> tuple[bool | int, ...]:
        awaited = (request.setup for request in campaign.requests(each.id))
        was_asked = any(
            isinstance(setup, TreatmentSetup) and setup.opponent == patient.id for setup in awaited
        )
        has_turn = bool(campaign.live and campaign.live.current == each.id)
        return (
            was_asked,
            can_tend(campaign, each),
            each.id != patient.id,
            each.id == selected,
            has_turn,
            each.score(Characteristic.DESTREZZA),
        )

    own, seated = campaign.sheet(selected), map(campaign.sheet, campaign.at_table())
    side = [own, *(each for each in seated if each.is_png == own.is_png and each.health is not Health.MORTO)]
    patient = own if any(urgency(own)) else max(side, key=urgency)
    return SuggestedRoll(max(side, key=fitness).id, treatment_of(campaign, patient.id, last))


def tab_of(setup: Setup) -> RollTab:
    is_a_defence = setup.move is Move.DODGE and (setup.opponent or setup.actions)
    return RollTab.MELEE if is_a_defence else TABS[type(setup)]


def foremost(campaign: Campaign, selected: Sequence[str]) -> str | None:
    """Return the one row that a move is offered for: the one with the turn, unless it is left out."""
    current = campaign.live.current if campaign.live else None
    return current if current in selected or not selected else selected[0]


def are_foes(campaign: Campaign, selected: Sequence[str]) -> bool:
    """Say whether those are all PNGs in a Scontro, so that picking them asks for their attack."""
    is_on = bool(campaign.live and campaign.live.scontro and selected)
    return is_on and all(campaign.sheet(each).is_png for each in selected)


def for_tab(
    campaign: Campaign, selected: Sequence[str], tab: RollTab, last: Setup | None = None
) -> SuggestedRoll | None:
    """Return what that tab opens on when the Fato chooses it. A Test stays as the Fato left it."""
    if tab is RollTab.TEST or (one := foremost(campaign, selected)) is None:
        return None
    if tab is RollTab.TREATMENT:
        return tending(campaign, one, last)
    return usual_move(campaign, one, ranged=tab is RollTab.RANGED, proposes=True)


def awaited_of_all(campaign: Campaign, rollers: Sequence[str], selected: Sequence[str]) -> list[Request]:
    """Return the rolls that all the rollers owe, as far as they concern the selected rows."""
    return [
        request
        for request in (campaign.requests(rollers[0]) if rollers else ())
        if all(requests.awaited(campaign, each, request.setup) for each in rollers)
        and (rollers == selected or request.setup.opponent in selected)
    ]


class PanelOffer(NamedTuple):
    """A roll that is awaited comes first, and the usual one is what the panel goes back to after it."""

    rollers: list[str]
    usual: SuggestedRoll | None = None
    awaited: Setup | None = None


def for_selection(
    campaign: Campaign,
    selected: Sequence[str],
    tab: RollTab,
    last: Setup | None = None,
    *,
    is_called: bool = False,
) -> PanelOffer:
    """`last` is the tab's setup. `is_called` asks for a move of the Scontro, whatever the tab."""
    one = selected[0] if len(selected) == 1 else None
    is_fighting = bool(campaign.live and campaign.live.scontro) and tab in (RollTab.MELEE, RollTab.RANGED)
    usual = (
        usual_move(campaign, mover, proposes=True)
        if (mover := foremost(campaign, selected)) and (is_called or is_fighting)
        else for_tab(campaign, selected, tab, last)
    )
    rollers = [usual.roller] if usual else list(selected)
    if selected and campaign.requests(selected[0]):
        rollers = list(selected)
    elif one and (half := half_rolled_against(campaign, one)):
        rollers = [half.roller]
    owed = awaited_of_all(campaign, rollers, selected)
    return PanelOffer(rollers, usual, owed[0].setup if owed else None)
