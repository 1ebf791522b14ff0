"""Medicare: one medical action on a patient."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from fato_desk.campaign.model.events import CheckRolled, Entry, TreatmentRolled, first_version
from fato_desk.campaign.model.setups import TreatmentSetup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import dice
from fato_desk.campaign.rolls.check import PlannedCheck
from fato_desk.campaign.rolls.consequences import Consequence, IsTreated
from fato_desk.campaign.rolls.planned import Cost
from fato_desk.campaign.rolls.wounds import Origin, VitalitaChange
from fato_desk.campaign.roster.gauge_corrections import History
from fato_desk.rules.abilities import Use
from fato_desk.rules.blows import Blow
from fato_desk.rules.dice import parse_amount
from fato_desk.rules.effects import Effect
from fato_desk.rules.gauges import Health
from fato_desk.rules.refusal import Cause, Refusal, Rule, require_range
from fato_desk.rules.treatment import ACTIONS_BOUNDS, Treatment

_MEDICAL_ACTION = "medical action"  # counted among a giocata's uses, in the place of an ability's id


def has_tended(uses: Sequence[Use], turno: int | None) -> bool:
    return any((use.ability, use.turno) == (_MEDICAL_ACTION, turno) for use in uses)


class PlannedTreatment(PlannedCheck):
    setup: TreatmentSetup

    @property
    def treatment(self) -> Treatment:
        """Return the setup's treatment, as far as it has got on this patient."""
        wanted, begun = self.setup.treatment, self.opponent.state.treatments if self.opponent else ()
        done = next((each.done for each in begun if each.is_same_as(wanted)), 0)
        return replace(wanted, done=min(done, wanted.actions - 1))

    @property
    def effect(self) -> Effect | None:
        borne = self.opponent.state.effects if self.opponent else ()
        return next((each for each in borne if each.id == self.setup.treatment.effect), None)

    def suits_a_group(self) -> bool:
        return False

    def costs(self) -> list[Cost]:
        (cost,) = super().costs()
        return [cost._replace(uses=(*cost.uses, Use(self.sheet.id, _MEDICAL_ACTION, self.turno or 0, False)))]

    def objections(self) -> list[Refusal]:
        treatment, found = self.setup.treatment, super().objections()
        if self.opponent is None:
            return [Refusal(Cause.NO_PATIENT)]
        if treatment.effect and not self.effect:
            return [Refusal(Cause.NOTHING_TO_TREAT, name=self.opponent.name)]
        try:
            require_range("actions", treatment.actions, ACTIONS_BOUNDS)
            parse_amount(treatment.heals or "0")
        except Refusal as refusal:
            return [refusal]
        if self.campaign.sheet_of(self.opponent).health is Health.MORTO:
            found.append(Refusal(Rule.HEALING_THE_DEAD, name=self.opponent.name))
        if has_tended(self.uses, self.turno):
            found.append(Refusal(Rule.ONE_TREATMENT_PER_TURNO, name=self.sheet.name))
        return found

    def _judge(self, sides: Sequence[dice.SideDice], typed: bool) -> TreatmentRolled:
        return TreatmentRolled(
            **asdict(super()._judge(sides, typed)),
            treatment=self.treatment,
            effect=self.effect and replace(self.effect, counted_in=None),
            harm=self.campaign.house.failed_treatment,
            was_collapsed=bool(self.opponent and self.opponent.state.collapsed),
        )

    @classmethod
    def consequences(cls, campaign: Campaign, roll: CheckRolled) -> list[Consequence]:
        assert isinstance(roll, TreatmentRolled) and roll.who and roll.opponent
        patient, before = roll.opponent.id, roll.treatment
        if not roll.verdict.wins:
            return [VitalitaChange(patient, Blow(str(roll.harm)), Origin.MISHAP)] if roll.harm else []
        if before.is_finished:
            return []  # a correction has made an earlier action the last one
        treated = IsTreated(patient, before, roll.effect, roll.was_collapsed)
        if before.heals and before.advanced().is_finished:
            return [VitalitaChange(patient, Blow(before.heals), Origin.CURE, roll.who.id), treated]
        return [treated]

    @classmethod
    def knock_on(cls, history: History, corrected: CheckRolled) -> list[tuple[Entry, CheckRolled]]:
        """Count the later actions of the same treatment again, starting from the corrected one."""
        assert isinstance(corrected, TreatmentRolled) and corrected.opponent
        changed, last = list[tuple[Entry, CheckRolled]](), corrected
        actions = {
            first_version(each): (each, each.event)
            for each in history(corrected.opponent.id)
            if isinstance(each.event, TreatmentRolled)
            and each.event.opponent
            and each.event.opponent.id == corrected.opponent.id
            and each.event.treatment.is_same_as(corrected.treatment)
        }
        for entry, roll in (actions[place] for place in sorted(actions) if place > (corrected.origin or 0)):
            starts_anew = last.reached.is_finished and not roll.effect
            last = replace(
                roll, treatment=replace(roll.treatment, done=0 if starts_anew else last.reached.done)
            )
            changed += [(entry, last)] if last != roll else []
        return changed
