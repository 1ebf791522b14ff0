"""The weapon and where it is aimed, which melee and shots both have."""

from typing import Any

from msgspec.structs import replace

from fato_desk.campaign.rolls.planned import BlowAtStake
from fato_desk.rules import blows
from fato_desk.rules.check import total
from fato_desk.rules.items import Location
from fato_desk.ui.pages.table.panel.mode import Mode
from fato_desk.ui.widgets.buttons import key_name
from fato_desk.ui.widgets.choices import Choice
from fato_desk.wording import breakdowns
from fato_desk.wording.language import _


def _step(choice: Choice) -> None:
    choice.setCurrentIndex((choice.currentIndex() + 1) % choice.count())
    choice.edited.emit()


class BlowControls:
    def __init__(self, mode: Mode[Any]) -> None:
        self.weapon = mode.chooser(_("Weapon"), lambda key: mode.change(weapon=key))
        self.weapon.setToolTip(
            _("{what} (key {key})", what=_("The attacker's weapon"), key=key_name("Shift+A"))
        )
        self.location = mode.chooser(_("Aimed at"), lambda location: mode.change(location=location))
        self.location.setToolTip(
            _(
                "{what} (key {key})",
                what=_("Where it is aimed, and the protection there"),
                key=key_name("Shift+L"),
            )
        )

    def present(self, stake: BlowAtStake | None, *, ranged: bool, is_theirs: bool = False) -> None:
        """The location is out of sight until it makes a difference, or its key is pressed."""
        own = blows.weapons(stake.attacker, ranged=ranged) if stake and stake.attacker else []
        lead = _("against") + " " if is_theirs else ""
        self.weapon.offer(
            [(each.key, lead + breakdowns.weapon_name(each)) for each in own] or [(None, _("No weapon"))]
        )
        self.weapon.fill(stake.weapon.key if stake else None)
        self.weapon.setEnabled(bool(own))
        blow, target = (stake.blow, stake.target) if stake else (blows.Blow(), None)
        stopped = {
            each: total(blows.protection(target, replace(blow, location=each))) if target else 0
            for each in Location
        }
        self.location.offer([(each, breakdowns.location_name(each, stopped[each])) for each in Location])
        self.location.fill(blow.location)
        self.location.setVisible(len(set(stopped.values())) > 1 or blow.location is not Location.TORSO)

    def next_weapon(self) -> None:
        _step(self.weapon)

    def next_location(self) -> None:
        _step(self.location)
