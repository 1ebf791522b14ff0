"""A ranged attack: tick the penalties that apply."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QLayout

from fato_desk.campaign import previews
from fato_desk.campaign.setups import ShotSetup
from fato_desk.rules.gauges import COST_BOUNDS
from fato_desk.rules.ranged import COVER_BOUNDS, METRES_BOUNDS, Hindrance
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.desk import Desk
from fato_desk.ui.pages.table.panel import reading
from fato_desk.ui.pages.table.panel.mode import Mode, reflect
from fato_desk.ui.pages.table.panel.reading import Reading
from fato_desk.ui.widgets.fields import Tick, with_steppers
from fato_desk.ui.widgets.layout import boxed, column, label, row
from fato_desk.wording.figures import signed
from fato_desk.wording.language import _
from fato_desk.wording.terms import field_name, title


class ShotMode(Mode[ShotSetup]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, ShotSetup())
        self.target = self.chooser(_("Target"), lambda id: self.change(opponent=id))
        self.ticks = {each: Tick() for each in Hindrance}
        grid = QGridLayout()
        grid.setSpacing(2)
        for place, (hindrance, tick) in enumerate(self.ticks.items()):
            tick.edited.connect(partial(self.toggle, hindrance))
            tick.setToolTip(_("{what} (key {key})", what=title(hindrance), key=place + 1))
            grid.addWidget(tick, *divmod(place, 2))
        bounds = {"metres": METRES_BOUNDS, "cover": COVER_BOUNDS, "cost_pm": COST_BOUNDS}
        self.numbers = {name: self.number(name, reach) for name, reach in bounds.items()}
        self._cells = [
            boxed(column(label(field_name(name), "small"), with_steppers(field), gap=1))
            for name, field in self.numbers.items()
        ]
        self._target_box = boxed(column(label(_("Target"), "small"), self.target, gap=1))
        self._ticks_box = boxed(grid)

    def arranged(self) -> QLayout:
        return column(row((self._target_box, 1), *self._cells), self._ticks_box, gap=4)

    def toggle(self, hindrance: Hindrance) -> None:
        ticked = set(self.setup.hindrances) ^ {hindrance}
        self.change(hindrances=tuple(each for each in Hindrance if each in ticked))

    def follow(self, sheets: list[Sheet]) -> None:
        if [sheet.id for sheet in sheets] != [sheet.id for sheet in self.sheets]:
            self.setup = ShotSetup(self.setup.opponent)
        super().follow(sheets)
        self.target.offer(self.opponents(_("Choose the target…") + "  (O)"))

    def present(self) -> Reading:
        self.target.fill(self.setup.opponent)
        self.setup = replace(self.setup, opponent=self.target.read())
        self.setEnabled(len(self.sheets) == 1)
        self.numbers["metres"].stride = self.campaign.house.range_step
        for hindrance, tick in self.ticks.items():
            tick.setText(f"{title(hindrance)}  {signed(hindrance.penalty(self.campaign.house))}")
            tick.fill(hindrance in self.setup.hindrances)
        for name, field in self.numbers.items():
            reflect(field, getattr(self.setup, name))
        return self.needs_one() or reading.of_shot(
            previews.shot_for(self.campaign, self.sheets[0].id, self.setup)
        )

    def after_roll(self) -> None:
        self.setup = ShotSetup(self.setup.opponent, cost_pm=self.setup.cost_pm)

    def nudge(self, by: int) -> None:
        self.numbers["metres"].step(by)

    def pick(self) -> None:
        self.target.open()

    def type_bonus(self) -> None:
        self.numbers["cover"].take_focus()
