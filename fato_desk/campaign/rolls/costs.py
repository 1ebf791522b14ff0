"""What a roll asks of whoever makes it: checked when it is requested or rolled, paid when it is rolled."""

from collections.abc import Sequence

from fato_desk.campaign.model.draft import Draft, require_someone
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, Setup
from fato_desk.campaign.roster import vitals
from fato_desk.rules import abilities
from fato_desk.rules.abilities import Ability, Use
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Task
from fato_desk.rules.check import BONUS_BOUNDS
from fato_desk.rules.gauges import COST_BOUNDS, Gauge
from fato_desk.rules.melee import NEED_BOUNDS, Action, Move, settle
from fato_desk.rules.names import LONGEST_NAME
from fato_desk.rules.ranged import COVER_BOUNDS, METRES_BOUNDS
from fato_desk.rules.refusal import Cause, Refusal, Rule, require_range


def require_valid(draft: Draft, setup: Setup) -> None:
    if len(setup.purpose) > LONGEST_NAME:
        raise Refusal(Cause.TEXT_TOO_LONG, limit=LONGEST_NAME, length=len(setup.purpose))
    if isinstance(setup, CheckSetup):
        require_range("cd", setup.cd, (-draft.house.cd_typed, draft.house.cd_typed))
        require_range("cd", setup.opposing_cd, (-draft.house.cd_typed, draft.house.cd_typed))
        require_range("bonus", setup.bonus, BONUS_BOUNDS)
    elif isinstance(setup, MeleeSetup):
        require_range("bonus", setup.bonus, BONUS_BOUNDS)
        require_range("bonus", setup.opposing_bonus, BONUS_BOUNDS)
        if setup.need is not None:
            require_range("need", setup.need, NEED_BOUNDS)
        else:
            draft.get(Character, setup.opponent or "")
    else:
        require_range("metres", setup.metres, METRES_BOUNDS)
        require_range("distance", setup.distance, METRES_BOUNDS)
        require_range("cover", setup.cover, COVER_BOUNDS)
        require_range("cost_pm", setup.cost_pm, COST_BOUNDS)


def _action_costs(draft: Draft, actions: Sequence[str]) -> list[int]:
    return [action.cost_pm for action in draft.existing(Action, actions)]


def require_means(draft: Draft, character: str, setup: Setup, turno: int | None) -> None:
    if isinstance(setup, CheckSetup):
        ability = draft.find(Ability, setup.ability)
        costs = _action_costs(draft, setup.actions) + ([ability.cost_pm] if ability else [])
        vitals.require_able(draft, character, costs)
        sheet = draft.sheet(character)
        if setup.task is Task.DODGING and (action := sheet.dodge_forbidden_by):
            draft.forbid(Rule.NO_DODGING, name=sheet.name, action=action)
        if ability:
            _require_ability(draft, character, ability, turno)
    elif isinstance(setup, MeleeSetup):
        vitals.require_able(draft, character, _action_costs(draft, setup.actions))
        if setup.need is None and setup.opponent:
            vitals.require_able(draft, setup.opponent, _action_costs(draft, setup.opposing_actions))
    else:
        vitals.require_able(draft, character, [setup.cost_pm])


def _require_ability(draft: Draft, character: str, ability: Ability, turno: int | None) -> None:
    owner = draft.get(Character, character)

    if ability.cost_energia:
        vitals.require_gauge(draft, character, Gauge.ENERGIA)
    if ability.id not in owner.abilities:
        draft.forbid(Rule.ABILITY_NOT_OWNED, name=owner.name, ability=ability.name)
    if abilities.uses_left(ability, draft.uses(character)) == 0:
        draft.forbid(Rule.NO_USES_LEFT, name=owner.name, ability=ability.name, uses=ability.uses)
    elif turno is not None and abilities.turno_is_taken(ability, draft.uses(character), turno):
        draft.forbid(Rule.ONE_ABILITY_PER_TURNO, name=owner.name, ability=ability.name)


def pay_for_actions(draft: Draft, character: str, move: Move | None, ids: Sequence[str]) -> None:
    """Spend their PM, use up what waited for this move, and leave what they leave."""
    waiting = draft.get(Character, character).state.leftovers
    _, kept = settle(move, waiting, draft.existing(Action, ids))
    draft.edit_state(character, leftovers=kept)
    vitals.pay(draft, character, Gauge.MOBILITA, sum(_action_costs(draft, ids)))


def pay_for_ability(draft: Draft, character: str, ability: Ability, turno: int | None) -> None:
    vitals.pay(draft, character, Gauge.MOBILITA, ability.cost_pm)
    vitals.pay(draft, character, Gauge.ENERGIA, ability.cost_energia)
    if (giocata := draft.live) and turno is not None:
        draft.edit_live(uses=(*giocata.uses, Use(character, ability.id, turno, ability.takes_the_turno)))


def action_names(draft: Draft, ids: Sequence[str]) -> tuple[str, ...]:
    return tuple(action.name for action in draft.existing(Action, ids))


def take_actions(draft: Draft, people: Sequence[str], ids: Sequence[str]) -> None:
    """Actions with no roll: all that they give waits for the roll it bears on."""
    if not (names := action_names(draft, ids)):
        raise Refusal(Cause.NO_ACTIONS)
    for character in require_someone(people):
        vitals.require_able(draft, character, _action_costs(draft, ids))
        draft.report(What.ACTIONS_TAKEN, [character], " + ".join(names))
        pay_for_actions(draft, character, None, ids)
