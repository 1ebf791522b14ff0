"""A ranged attack: tick the penalties that apply."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QLayout

from fato_desk.campaign.model.setups import ShotSetup, afresh
from fato_desk.campaign.rolls import last_moves
from fato_desk.campaign.rolls.shot import PlannedShot
from fato_desk.rules.gauges import COST_BOUNDS
from fato_desk.rules.melee import Move
from fato_desk.rules.ranged import COVER_BOUNDS, METRES_BOUNDS, Hindrance
from fato_desk.ui.desk import Desk
from fato_desk.ui.pages.table.panel import reading
from fato_desk.ui.pages.table.panel.blow_row import BlowControls
from fato_desk.ui.pages.table.panel.mode import Mode, reflect
from fato_desk.ui.pages.table.panel.reading import Reading
from fato_desk.ui.widgets.choices import Tick
from fato_desk.ui.widgets.fields import with_steppers
from fato_desk.ui.widgets.layout import boxed, column, label, row
from fato_desk.wording.figures import signed
from fato_desk.wording.language import _
from fato_desk.wording.terms import field_name, title


class ShotMode(Mode[ShotSetup]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, ShotSetup())
        self.target = self.chooser(_("Target"), self._choose_target, numbered=True)
        self.blow = BlowControls(self)
        self.ticks = {each: Tick() for each in Hindrance}
        grid = QGridLayout()
        grid.setSpacing(2)
        for place, (hindrance, tick) in enumerate(self.ticks.items()):
            tick.edited.connect(partial(self.toggle, hindrance))
            tick.setToolTip(_("{what} (key {key})", what=title(hindrance), key=place + 1))
            grid.addWidget(tick, *divmod(place, 2))
        bounds = {
            "metres": METRES_BOUNDS,
            "distance": METRES_BOUNDS,
            "cover": COVER_BOUNDS,
            "cost_pm": COST_BOUNDS,
        }
        self.numbers = {name: self.number(name, reach) for name, reach in bounds.items()}
        self._cells = {
            name: boxed(column(label(field_name(name), "small"), with_steppers(field), gap=1))
            for name, field in self.numbers.items()
        }
        self._ticks_box = boxed(grid)
        self._reach = "metres"  # or the distance, where the weapon's range is known

    def arranged(self) -> QLayout:
        what = row((self.target, 3), (self.blow.weapon, 3), (self.blow.location, 2), gap=4)
        return column(what, row(*self._cells.values(), None), self._ticks_box, gap=3)

    def _choose_target(self, id: str | None) -> None:
        if own := self.only_one():
            self.load(last_moves.turned_on(self.campaign, own.id, self.setup, id))
            self.edited.emit()

    def toggle(self, hindrance: Hindrance) -> None:
        ticked = set(self.setup.hindrances) ^ {hindrance}
        self.change(hindrances=tuple(each for each in Hindrance if each in ticked))

    def present(self) -> Reading:
        self.target.offer(self.opponents(_("Choose the target…") + "  (O)"))
        self.target.fill(self.setup.opponent)
        self.setup = replace(self.setup, opponent=self.target.read())
        self.setEnabled(bool(own := self.only_one()))
        stake = self.blow_at_stake()
        self.blow.present(stake, ranged=True)
        self._reach = "distance" if stake and stake.weapon.range else "metres"
        for name in ("metres", "distance"):
            self.numbers[name].stride = self.campaign.house.range_step
            self._cells[name].setVisible(name == self._reach)
        for hindrance, tick in self.ticks.items():
            tick.setText(f"{title(hindrance)}  {signed(hindrance.penalty(self.campaign.house))}")
            tick.fill(hindrance in self.setup.hindrances)
        for name, field in self.numbers.items():
            reflect(field, getattr(self.setup, name))
        if own is None or stake is None:
            return Reading(None, _("Select one row at the table"))
        found = reading.of_shot(PlannedShot(self.campaign, own, self.setup).shot)
        return reading.with_blow(found, self.campaign, stake, Move.ATTACK)

    def after_roll(self) -> None:
        self.load(afresh(self.setup))

    def nudge(self, by: int) -> None:
        self.numbers[self._reach].step(by)

    def pick(self) -> None:
        self.target.open()

    def type_bonus(self) -> None:
        self.numbers["cover"].take_focus()
