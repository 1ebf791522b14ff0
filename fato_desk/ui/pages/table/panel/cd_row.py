"""The CD's field and slider, which a Test, a dodge and a treatment all have."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from PySide6.QtWidgets import QWidget

from fato_desk.ui.pages.table.panel.mode import Mode, reflect
from fato_desk.ui.widgets.layout import label, row, set_role
from fato_desk.ui.widgets.odds_slider import OddsSlider
from fato_desk.wording.language import _


class CdRow(QWidget):
    def __init__(self, mode: Mode[Any]) -> None:
        super().__init__()
        self._mode = mode
        self.caption = label("CD", "strong")
        self.field = mode.number("cd", (-1, 1))
        self.field.setToolTip(_("The Classe di Difficoltà is added to the score: a lower one is harder"))
        self.slider = OddsSlider(_("Classe di Difficoltà"), ends=(_("harder"), _("easier")))
        self.slider.valueChanged.connect(lambda cd: mode.change(cd=cd))
        self.setLayout(row(self.caption, self.field, (self.slider, 1), gap=6))

    def nudge(self, by: int) -> None:
        self.slider.setValue(self.slider.value() + by)

    def present(self, chance_at: Callable[[int], Fraction] | None) -> None:
        house, cd = self._mode.campaign.house, self._mode.setup.cd
        is_carried = bool(cd) and "cd" in self._mode.carried
        self.field.bounds = (-house.cd_typed, house.cd_typed)
        reflect(self.field, cd)
        set_role(self.field, is_carried, "carried")
        self.slider.present(cd, (-house.cd_slider, house.cd_slider), chance_at)
        self.slider.remark(_("as last time") if is_carried else "")
