"""The CD's field and slider, which a Test and a dodge both have."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from fato_desk.ui.pages.table.panel.mode import Mode, reflect
from fato_desk.ui.widgets.odds_slider import OddsSlider
from fato_desk.wording.language import _


class CdControls:
    def __init__(self, mode: Mode[Any], take: Callable[[int], None]) -> None:
        self._campaign = mode.campaign
        self.field = mode.number("cd", (-1, 1), take)
        self.slider = OddsSlider(_("Classe di Difficoltà"))
        self.slider.valueChanged.connect(take)

    def nudge(self, by: int) -> None:
        self.slider.setValue(self.slider.value() + by)

    def present(self, cd: int, chance_at: Callable[[int], Fraction] | None) -> None:
        house = self._campaign.house
        self.field.bounds = (-house.cd_typed, house.cd_typed)
        reflect(self.field, cd)
        self.slider.present(cd, (-house.cd_slider, house.cd_slider), chance_at)
