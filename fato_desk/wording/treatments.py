"""Medicare in words."""

from fato_desk.campaign.model.events import TreatmentRolled, Who
from fato_desk.campaign.rolls.treatment import PlannedTreatment
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.treatment import Treatment
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.terms import title


def name(treatment: Treatment, patient: Who | None) -> str:
    procedure = title(treatment.procedure)
    return _("{procedure} on {name}", procedure=procedure, name=patient.name) if patient else procedure


def progress(treatment: Treatment) -> str:
    return ngettext(
        "{n} action of {all} done", "{n} actions of {all} done", treatment.done, all=treatment.actions
    )


def after(roll: TreatmentRolled) -> str:
    if not roll.verdict.wins or roll.treatment.is_finished:
        return ""
    return _("The treatment is finished") if roll.reached.is_finished else progress(roll.reached)


def at_stake(planned: PlannedTreatment) -> str:
    """Say what a success and a failure would do, as far as the controls do not."""
    treatment, patient, harm = planned.treatment, planned.opponent, planned.campaign.house.failed_treatment
    is_down = patient and planned.campaign.sheet_of(patient).level(Gauge.VITALITA) <= 0
    parts = []
    if treatment.actions > 1:
        parts.append(_("Action {n} of {all}.", n=treatment.done + 1, all=treatment.actions))
    if patient and is_down and not treatment.heals and not planned.campaign.house.debilitato:
        parts.append(_("With no PV given back, {name} stays down.", name=patient.name))
    elif not (treatment.effect or treatment.heals or is_down):
        parts.append(_("A success would change nothing."))
    if harm:
        parts.append(_("A failure costs {n} PV.", n=harm))
    return " ".join(parts)
