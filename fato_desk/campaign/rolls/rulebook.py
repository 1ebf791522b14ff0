"""This lists the kinds of roll. An unlisted setup or event is an error, and never taken for another kind."""

from typing import Any

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model import requests, setups
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls.check import PlannedCheck
from fato_desk.campaign.rolls.melee import PlannedMelee
from fato_desk.campaign.rolls.planned import PlannedRoll
from fato_desk.campaign.rolls.shot import PlannedShot
from fato_desk.campaign.rolls.treatment import PlannedTreatment

AnyPlannedRoll = PlannedRoll[Any, Any]
ROLL_KINDS: dict[type, type[AnyPlannedRoll]] = {
    **dict.fromkeys((setups.CheckSetup, e.CheckRolled), PlannedCheck),
    **dict.fromkeys((setups.MeleeSetup, e.MeleeRolled), PlannedMelee),
    **dict.fromkeys((setups.ShotSetup, e.ShotRolled), PlannedShot),
    **dict.fromkeys((setups.TreatmentSetup, e.TreatmentRolled), PlannedTreatment),
}


def kind_of(roll: setups.Setup | e.Roll) -> type[AnyPlannedRoll]:
    return ROLL_KINDS[type(roll)]


def plan(campaign: Campaign, character: str, setup: setups.Setup) -> AnyPlannedRoll:
    """Return the roll as it would be made at the table now. One that was requested counts in that turno."""
    waiting = requests.awaited(campaign, character, setup)
    turno = waiting.turno if waiting else campaign.moment[1]
    return kind_of(setup)(campaign, campaign.sheet(character), setup, turno, campaign.uses(character))
