"""A roll's damage is dealt at once where it is known, and is otherwise owed until the Fato names it."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import GaugeMoved, Struck, What
from fato_desk.campaign.model.records import OwedBlow, new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.roster import vitals
from fato_desk.rules import blows
from fato_desk.rules.blows import Blow
from fato_desk.rules.character import Character
from fato_desk.rules.check import total
from fato_desk.rules.dice import Rolled
from fato_desk.rules.gauges import Gauge


def damage_after(struck: Struck) -> Rolled:
    return Rolled(blows.gets_through(struck.rolled.total, total(struck.protection)))


class Origin(Enum):
    WEAPON = auto()  # armour helps against this alone
    HAZARD = auto()
    MISHAP = auto()  # a failed medical action
    CURE = auto()  # a finished treatment or a prepared healing, which gives Vitalità back


class VitalitaChange(Struct, frozen=True):
    target: str | None
    blow: Blow
    origin: Origin = Origin.WEAPON
    attacker: str | None = None
    key: str = ""  # by which a correction finds it, if it is in no roll's own entry

    @property
    def heals(self) -> bool:
        return self.origin is Origin.CURE

    def has_dice_of(self, dealt: GaugeMoved) -> bool:
        """Say whether the damage that was rolled for that wound would also be this one's."""
        blow = dealt.struck.blow if dealt.struck and dealt.gain == self.heals else None
        return blow is not None and (blow.weapon, blow.formula) == (self.blow.weapon, self.blow.formula)

    def work_out(self, draft: Draft, rolled: Rolled | None = None) -> Struck | None:
        """Return the wound's damage if it is known, or else leave it owed."""
        target, attacker = (draft.find(Character, each) for each in (self.target, self.attacker))
        victim, striker = (each.id if each else None for each in (target, attacker))
        is_asked = draft.house.ask_damage and self.origin in (Origin.WEAPON, Origin.HAZARD)
        if target and (rolled or (self.blow.formula and not is_asked)):
            stopped = blows.protection(target, self.blow) if self.origin is Origin.WEAPON else ()
            rolled = rolled or vitals.roll_amount(draft, self.blow.formula, striker)
            return Struck(self.blow, rolled, stopped, self.key)
        number = 1 + max((each.number for each in draft.all(OwedBlow)), default=0)
        owed = OwedBlow(self.key or new_id(), number, self.blow, striker, victim, draft.live_id)
        draft.put(replace(owed, is_hazard=self.origin is Origin.HAZARD, secret=draft.is_secret))
        return None

    def apply(self, draft: Draft, rolled: Rolled | None = None) -> None:
        if (struck := self.work_out(draft, rolled)) and self.target:
            vitals.move_gauge(
                draft, self.target, Gauge.VITALITA, damage_after(struck), gain=self.heals, struck=struck
            )


def last_owed(draft: Draft) -> str:
    return max(draft.all(OwedBlow), key=lambda each: each.number).id


def concerning(campaign: Campaign, character: str) -> list[OwedBlow]:
    return [each for each in campaign.owed_blows() if each.waits_on == character]


def to_settle_from(campaign: Campaign, character: str) -> OwedBlow | None:
    """Return a blow waiting on the character's row, or else one it dealt: attackers often stay selected."""
    dealt = (each for each in campaign.owed_blows() if each.attacker == character)
    return next(iter([*concerning(campaign, character), *dealt]), None)


def together_with(campaign: Campaign, owed: OwedBlow) -> list[OwedBlow]:
    """Return the blows to confirm at once with this one: those of all who failed the same Test."""
    alike = [each for each in campaign.owed_blows() if each.is_hazard and each.blow == owed.blow]
    return alike if owed.is_hazard else [owed]


def settle(draft: Draft, ids: Sequence[str], typed: str, target: str | None = None) -> None:
    """Deal the owed blows. Each has dice of its own, as the forecast assumes."""
    for owed in [draft.get(OwedBlow, id) for id in ids]:
        victim, attacker = draft.get(Character, target or owed.target or ""), draft.opponent(owed.attacker)
        rolled = vitals.roll_amount(draft, typed, attacker.id if attacker else None)
        blow = replace(owed.blow, formula=rolled.formula)
        wound = VitalitaChange(
            victim.id, blow, Origin.HAZARD if owed.is_hazard else Origin.WEAPON, key=owed.id
        )
        draft.remove(owed)
        with draft.keeping_secret(owed.secret):
            wound.apply(draft, rolled)


def waive(draft: Draft, ids: Sequence[str]) -> None:
    owed = [draft.get(OwedBlow, id) for id in ids]
    for each in owed:
        draft.remove(each)
    people = draft.existing(Character, (each.waits_on or "" for each in owed))
    draft.report(What.BLOW_WAIVED, [each.id for each in people])
