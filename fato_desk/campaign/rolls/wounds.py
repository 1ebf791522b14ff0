"""A blow that has landed: dealt at once where its damage is known, and otherwise owed."""

from collections.abc import Sequence

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import Struck, What
from fato_desk.campaign.model.records import OwedBlow, new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls.previews import Stake
from fato_desk.campaign.roster import vitals
from fato_desk.rules import blows
from fato_desk.rules.blows import Blow
from fato_desk.rules.character import Character
from fato_desk.rules.check import total
from fato_desk.rules.dice import Rolled
from fato_desk.rules.gauges import Gauge


def damage_after(struck: Struck) -> Rolled:
    return Rolled(blows.gets_through(struck.rolled.total, total(struck.protection)))


def owe(
    draft: Draft,
    blow: Blow,
    attacker: str | None,
    target: str | None,
    *,
    secret: bool,
    is_hazard: bool = False,
    id: str = "",
) -> str:
    number = 1 + max((each.number for each in draft.all(OwedBlow)), default=0)
    return draft.put(
        OwedBlow(id or new_id(), number, blow, attacker, target, draft.place[0], is_hazard, secret)
    ).id


def strike_or_owe(draft: Draft, stake: Stake, *, secret: bool, rolled: Rolled | None = None) -> Struck | str:
    """Its damage, which is still to be applied, or else the id of what is now owed."""
    attacker, target = (each.id if each else None for each in stake[:2])
    if stake.target and (rolled or (stake.blow.formula and not draft.house.ask_damage)):
        rolled = rolled or vitals.roll_amount(draft, stake.blow.formula, attacker)
        return Struck(stake.blow, rolled, blows.protection(stake.target, stake.blow))
    return owe(draft, stake.blow, attacker, target, secret=secret)


def land(draft: Draft, stake: Stake, *, secret: bool) -> str:
    """Returns the id of what is owed, if it could not be dealt."""
    if isinstance(struck := strike_or_owe(draft, stake, secret=secret), str):
        return struck
    assert stake.target
    vitals.move_gauge(draft, stake.target.id, Gauge.VITALITA, damage_after(struck), struck=struck)
    return ""


def hazard_or_owe(draft: Draft, character: str, damage: str, *, secret: bool, key: str = "") -> Struck | str:
    """A prepared Test's damage, against which armour is no help. Under `key` it can be found again."""
    if draft.house.ask_damage:
        return owe(draft, Blow(damage), None, character, secret=secret, is_hazard=True, id=key)
    return Struck(Blow(damage), vitals.roll_amount(draft, damage, None), owed=key)


def suffer_hazard(draft: Draft, character: str, damage: str, *, secret: bool, key: str = "") -> str:
    """Returns the id of what is owed, if the Fato wants to be asked."""
    if isinstance(struck := hazard_or_owe(draft, character, damage, secret=secret, key=key), str):
        return struck
    vitals.move_gauge(draft, character, Gauge.VITALITA, damage_after(struck), struck=struck)
    return ""


def concerning(campaign: Campaign, character: str) -> list[OwedBlow]:
    """They wait on their target's row or, with no target, on their attacker's."""
    return [each for each in campaign.owed_blows() if each.waits_on == character]


def to_settle_from(campaign: Campaign, character: str) -> OwedBlow | None:
    """One that waits on its row or else, as the attacker's row is often still selected, one that it dealt."""
    dealt = (each for each in campaign.owed_blows() if each.attacker == character)
    return next(iter([*concerning(campaign, character), *dealt]), None)


def together_with(campaign: Campaign, owed: OwedBlow) -> list[OwedBlow]:
    """All who failed the same Test are confirmed at once."""
    alike = [each for each in campaign.owed_blows() if each.is_hazard and each.blow == owed.blow]
    return alike if owed.is_hazard else [owed]


def settle(draft: Draft, ids: Sequence[str], typed: str, target: str | None = None) -> None:
    """Each has dice of its own, as the forecast assumes."""
    for owed in [draft.get(OwedBlow, id) for id in ids]:
        victim, attacker = (
            draft.get(Character, target or owed.target or ""),
            draft.find(Character, owed.attacker),
        )
        rolled = vitals.roll_amount(draft, typed, attacker.id if attacker else None)
        stopped = () if owed.is_hazard else blows.protection(victim, owed.blow)
        struck = Struck(replace(owed.blow, formula=rolled.formula), rolled, stopped, owed.id)
        draft.remove(owed)
        with draft.keeping_secret(owed.secret):
            vitals.move_gauge(draft, victim.id, Gauge.VITALITA, damage_after(struck), struck=struck)


def waive(draft: Draft, ids: Sequence[str]) -> None:
    owed = [draft.get(OwedBlow, id) for id in ids]
    for each in owed:
        draft.remove(each)
    people = draft.existing(Character, (each.waits_on or "" for each in owed))
    draft.report(What.BLOW_WAIVED, [each.id for each in people])
