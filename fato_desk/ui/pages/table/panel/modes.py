"""Each tab of the panel has a mode, which is imported on first use to keep the launch short."""

from typing import Any, assert_never

from fato_desk.campaign.rolls.suggestions import RollTab
from fato_desk.ui.desk import Desk
from fato_desk.ui.pages.table.panel.check_mode import CheckMode
from fato_desk.ui.pages.table.panel.mode import Mode
from fato_desk.wording.language import N_

NAMES = {
    RollTab.TEST: N_("Test"),
    RollTab.MELEE: N_("Scontro"),
    RollTab.RANGED: N_("Ranged"),
    RollTab.TREATMENT: N_("Medicare"),
}


def make(tab: RollTab, desk: Desk) -> Mode[Any]:
    match tab:
        case RollTab.TEST:
            return CheckMode(desk)
        case RollTab.MELEE:
            from fato_desk.ui.pages.table.panel.melee_mode import MeleeMode

            return MeleeMode(desk)
        case RollTab.RANGED:
            from fato_desk.ui.pages.table.panel.shot_mode import ShotMode

            return ShotMode(desk)
        case RollTab.TREATMENT:
            from fato_desk.ui.pages.table.panel.treatment_mode import TreatmentMode

            return TreatmentMode(desk)
        case _:
            assert_never(tab)
