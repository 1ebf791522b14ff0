"""The weapon and where it is aimed, which melee and shots both have."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.rolls.planned import BlowAtStake
from fato_desk.rules import blows
from fato_desk.rules.check import total
from fato_desk.rules.items import Location
from fato_desk.rules.melee import OffHand
from fato_desk.ui.pages.table.panel.details import Detail, captioned
from fato_desk.ui.pages.table.panel.mode import Mode
from fato_desk.ui.pages.table.panel.word_choices import WordChoice
from fato_desk.ui.widgets.buttons import key_name
from fato_desk.ui.widgets.choices import Choice
from fato_desk.wording import breakdowns
from fato_desk.wording.language import _
from fato_desk.wording.terms import term

_ANOTHER_WEAPON = "+"


class BlowControls:
    def __init__(self, mode: Mode[Any], *, ranged: bool) -> None:
        self._mode, self._is_ranged = mode, ranged
        self._stake: BlowAtStake | None = None
        self._weapons: list[blows.Weapon] = []
        self.weapon = self.weapon_list(word := WordChoice(_("Weapon")))
        word.as_word()

    def make_location_list(self) -> QWidget:
        mode, hint = self._mode, _("Where it is aimed, and the protection there")
        self.location = mode.chooser(Choice(_("Aimed at")), lambda location: mode.change(location=location))
        self.location.setToolTip(_("{what} (key {key})", what=hint, key=key_name("Shift+L")))
        return captioned(_("Aimed at"), self.location)

    def weapon_list(self, choice: Choice) -> Choice:
        choice.setToolTip(_("{what} (key {key})", what=_("The attacker's weapon"), key=key_name("Shift+A")))
        return self._mode.chooser(choice, self._choose_weapon)

    def _choose_weapon(self, key: str | None) -> None:
        if key != _ANOTHER_WEAPON:
            self._mode.change(weapon=key)
        elif self._stake and self._stake.attacker:
            self._mode.edited.emit()  # which shows the weapon again
            self._mode.weapon_wanted.emit(self._stake.attacker.id)

    def present(self, stake: BlowAtStake | None) -> None:
        attacker, self._stake = stake.attacker if stake else None, stake
        self._weapons = blows.weapons(attacker, ranged=self._is_ranged) if attacker else []
        self.offer_weapons(self.weapon)

    def offer_weapons(self, weapon_list: Choice) -> None:
        stake, attacker = self._stake, self._stake.attacker if self._stake else None
        options: list[tuple[str | None, str]] = [
            (each.key, breakdowns.weapon_name(each)) for each in self._weapons
        ]
        options = options or [(None, _("No weapon"))]
        if attacker:
            options.append((_ANOTHER_WEAPON, _("Give {name} a weapon…", name=attacker.name)))
        weapon_list.offer(options)
        weapon_list.fill(stake.weapon.key if stake else None)

    def present_locations(self) -> None:
        blow, target = (self._stake.blow, self._stake.target) if self._stake else (blows.Blow(), None)
        stopped = {
            each: total(blows.protection(target, replace(blow, location=each))) if target else 0
            for each in Location
        }
        self.location.offer([(each, breakdowns.location_name(each, stopped[each])) for each in Location])
        self.location.fill(blow.location)

    @property
    def off_hands(self) -> list[OffHand]:
        """Return the classes in which the weapon can be held in the other hand."""
        return self._stake.weapon.off_hands if self._stake else list(OffHand)

    def details(self, *, with_weapon: bool = False) -> list[Detail]:
        """A weapon that is out of sight has a chip, unless it is the attacker's first."""
        mode, stake = self._mode, self._stake
        aimed = _("Aimed at: {location}", location=term(mode.setup.location))
        found = mode.detail(aimed, location=Location.TORSO)
        if with_weapon and stake and stake.weapon in self._weapons[1:]:
            found += mode.detail(breakdowns.weapon_name(stake.weapon), weapon=self._weapons[0].key)
        return found

    def next_weapon(self) -> None:
        if self._stake and self._weapons:
            place = self._weapons.index(self._stake.weapon) + 1
            self._mode.change(weapon=self._weapons[place % len(self._weapons)].key)

    def next_location(self) -> None:
        locations = list(Location)
        place = locations.index(self._mode.setup.location) + 1
        self._mode.change(location=locations[place % len(locations)])
