"""Damage, healing, PM, Energia Psionica and rest."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft, require_someone
from fato_desk.campaign.model.events import GaugeMoved, GaugeSet, Reason, Shift, Struck, What
from fato_desk.campaign.model.records import Aspect, Status
from fato_desk.campaign.model.requests import drop_requests
from fato_desk.campaign.model.setups import STAYING_UP
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import LastWound
from fato_desk.campaign.secrets import untold
from fato_desk.rules import gauges
from fato_desk.rules.dice import Rolled, parse_amount, parse_whole
from fato_desk.rules.gauges import Gauge, Health
from fato_desk.rules.refusal import Cause, Refusal, Rule, require_range
from fato_desk.rules.sheet import Sheet


def put_level(draft: Draft, character: str, gauge: Gauge, level: int) -> Shift:
    """Set a gauge's level. This is the one place where a gauge changes."""
    sheet = draft.sheet(character)
    before, maximum = sheet.level(gauge), sheet.maximum(gauge)
    after = gauge.clamp(level, maximum)
    lost = sheet.character.state.lost | {gauge: maximum - after}
    draft.edit_state(character, lost={each: points for each, points in lost.items() if points})
    if after != before:
        untold.note(draft, character, Aspect(gauge))
    if gauge is not Gauge.VITALITA:
        return Shift(draft.who(character), gauge, before, after, maximum)
    if after == maximum:
        draft.discard(LastWound, character)
    elif after < before and sheet.character.copy_in is None:
        draft.put(LastWound(character, draft.now))
    if after > before:  # treated
        draft.edit_state(character, collapsed=False)
    if after > 0:
        draft.edit_state(character, stayed_up=0)
    health = draft.sheet(character).health
    if health is not Health.DEBILITATO:
        drop_requests(draft, character, lambda request: request.setup == STAYING_UP)
    return Shift(draft.who(character), gauge, before, after, maximum, health)


def move_gauge(
    draft: Draft,
    character: str,
    gauge: Gauge,
    amount: Rolled,
    *,
    gain: bool = False,
    struck: Struck | None = None,
    cause: str = "",
) -> None:
    before = draft.sheet(character).level(gauge)
    shift = put_level(draft, character, gauge, before + (amount.total if gain else -amount.total))
    draft.tell(GaugeMoved(shift, amount, gain, struck, cause))
    if gauge is Gauge.ENERGIA and not gain and gauges.risks_control(before, amount.total):
        draft.report(What.CONTROL_AT_RISK, [character])


def objections_to_acting(sheet: Sheet, pm_costs: Sequence[int]) -> list[Refusal]:
    found, gender = [], sheet.character.gender or ""
    if not sheet.health.can_act:
        found.append(Refusal(Rule.CANNOT_ACT, name=sheet.name, health=sheet.health, gender=gender))
    if short := gauges.unaffordable(sheet.level(Gauge.MOBILITA), pm_costs):
        found.append(Refusal(Rule.NOT_ENOUGH_PM, name=sheet.name, cost=short[0], pm=short[1]))
    return found


def require_able(draft: Draft, character: str, pm_costs: Sequence[int] = ()) -> None:
    draft.heed(objections_to_acting(draft.sheet(character), pm_costs))


def pay(draft: Draft, character: str, gauge: Gauge, cost: int) -> None:
    if cost:
        move_gauge(draft, character, gauge, Rolled(cost))


def require_gauge(campaign: Campaign, character: str, gauge: Gauge) -> None:
    sheet = campaign.sheet(character)
    if gauge is Gauge.ENERGIA and not sheet.character.psionico:
        raise Refusal(Cause.NOT_PSIONICO, name=sheet.name)


def presumed_attacker(campaign: Campaign, targets: Sequence[str]) -> str | None:
    """Return whose FOR is meant in 1d6+FOR: whoever has the turn, unless the blow falls on them."""
    giocata = campaign.live
    return giocata.current if giocata and giocata.current not in targets else None


def roll_amount(draft: Draft, typed: str, attacker: str | None) -> Rolled:
    sheet = draft.sheet(attacker) if attacker else None
    rolled = parse_amount(typed).roll(draft.roller, sheet.scores if sheet else None)
    return replace(rolled, attacker=sheet.name) if sheet and rolled.scores else rolled


def change_gauge(
    draft: Draft, people: Iterable[str], gauge: Gauge, typed: str, *, gain: bool = False
) -> None:
    """Deal damage, heal, spend or give back. Dice are rolled once, for everyone."""
    targets = require_someone(people)
    amount = roll_amount(draft, typed, presumed_attacker(draft, targets))
    for character in targets:
        require_gauge(draft, character, gauge)
        sheet = draft.sheet(character)
        if gauge is Gauge.VITALITA and gain and sheet.health is Health.MORTO:
            draft.forbid(Rule.HEALING_THE_DEAD, name=sheet.name)
        if gauge is not Gauge.VITALITA and not gain:
            require_able(draft, character, [amount.total] if gauge is Gauge.MOBILITA else [])
        move_gauge(draft, character, gauge, amount, gain=gain)


def set_gauge(draft: Draft, character: str, gauge: Gauge, level: int, reason: Reason = Reason.TYPED) -> None:
    require_gauge(draft, character, gauge)
    sheet = draft.sheet(character)
    require_range(gauge, level, (gauge.floor, sheet.maximum(gauge)))
    if level != sheet.level(gauge):
        draft.tell(GaugeSet(put_level(draft, character, gauge, level), reason))


def correct_gauge(draft: Draft, people: Iterable[str], gauge: Gauge, typed: str) -> None:
    """A number sets the level. A signed one changes it, except that a negative Vitalità is a level."""
    figure = parse_whole(typed)
    relative = typed.strip().startswith("+") or (figure < 0 and gauge.floor >= 0)
    for character in require_someone(people):
        sheet = draft.sheet(character)
        moved = gauge.clamp(sheet.level(gauge) + figure, sheet.maximum(gauge))
        set_gauge(draft, character, gauge, moved if relative else figure)


def refill(draft: Draft, people: Iterable[str], gauge: Gauge) -> None:
    for character in people:
        set_gauge(draft, character, gauge, draft.sheet(character).maximum(gauge), Reason.REFILLED)
        untold.note_refill(draft, character, Aspect(gauge))


def last_wound(campaign: Campaign, character: str) -> LastWound | None:
    """A wound that has no date of its own, as in an older file, has that of the last giocata closed."""
    sheet = campaign.sheet(character)
    if sheet.level(Gauge.VITALITA) == sheet.maximum(Gauge.VITALITA):
        return None
    played = (each for each in campaign.giocate(Status.CLOSED) if character in each.everyone)
    return campaign.find(LastWound, character) or next(
        (LastWound(character, each.started) for each in played), None
    )


def _rest_since_the_wound(draft: Draft, character: str) -> None:
    sheet, wound, today = draft.sheet(character), last_wound(draft, character), draft.now.date()
    level, most = sheet.level(Gauge.VITALITA), sheet.maximum(Gauge.VITALITA)
    days = (today - (wound.rested_until or wound.when.date())).days if wound else 0
    if (level := level + draft.house.regained_by_rest(most - level, days)) == most:
        refill(draft, [character], Gauge.VITALITA)
    elif wound:
        set_gauge(draft, character, Gauge.VITALITA, level, Reason.REFILLED)
        draft.put(replace(wound, rested_until=today))


def rest(draft: Draft, people: Iterable[str], *, in_full: bool = False) -> None:
    """Give the living their PM, and the Vitalità that the house rules allow. Energia Psionica is apart."""
    living = require_someone(each for each in people if draft.sheet(each).health is not Health.MORTO)
    draft.report(What.RESTED, living)
    for character in living:
        draft.edit_state(character, leftovers=())
        if in_full:
            refill(draft, [character], Gauge.VITALITA)
        else:
            _rest_since_the_wound(draft, character)
        refill(draft, [character], Gauge.MOBILITA)


def party(campaign: Campaign) -> list[str]:
    """Return the PGs at the table."""
    return [each for each in campaign.at_table() if not campaign.sheet(each).is_png]


def rest_party(draft: Draft) -> None:
    rest(draft, party(draft))
