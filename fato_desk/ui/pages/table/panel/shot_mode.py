"""A ranged attack: tick the penalties that apply, and slide to the distance."""

from fractions import Fraction
from functools import partial
from math import ceil

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QLayout

from fato_desk.campaign.model.setups import ShotSetup, afresh
from fato_desk.campaign.rolls import last_moves
from fato_desk.campaign.rolls.shot import PlannedShot
from fato_desk.odds import exact
from fato_desk.rules.gauges import COST_BOUNDS
from fato_desk.rules.melee import Move
from fato_desk.rules.ranged import COVER_BOUNDS, METRES_BOUNDS, Hindrance
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.desk import Desk
from fato_desk.ui.pages.table.panel import reading
from fato_desk.ui.pages.table.panel.blow_row import BlowControls
from fato_desk.ui.pages.table.panel.details import Detail, captioned
from fato_desk.ui.pages.table.panel.mode import Mode, reflect
from fato_desk.ui.pages.table.panel.purpose import PurposeField
from fato_desk.ui.pages.table.panel.reading import Reading
from fato_desk.ui.pages.table.panel.word_choices import NameChoice
from fato_desk.ui.widgets.choices import Tick
from fato_desk.ui.widgets.fields import with_steppers
from fato_desk.ui.widgets.layout import column, label, row
from fato_desk.ui.widgets.odds_slider import OddsSlider
from fato_desk.wording.figures import signed
from fato_desk.wording.language import _
from fato_desk.wording.roll_titles import Sentence
from fato_desk.wording.terms import field_name, title

_NOTCHES_PAST_THE_RANGE = 8


class ShotMode(Mode[ShotSetup]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, ShotSetup())
        self.picker = self.target = self.chooser(NameChoice(_("Target")), self._choose_target)
        self.blow = BlowControls(self, ranged=True)
        self.ticks = {each: Tick() for each in Hindrance}
        for key, (hindrance, tick) in enumerate(self.ticks.items(), 1):
            tick.edited.connect(partial(self.toggle, hindrance))
            tick.setToolTip(_("{what} (key {key})", what=title(hindrance), key=key))
        bounds = {
            "metres": METRES_BOUNDS,
            "distance": METRES_BOUNDS,
            "cover": COVER_BOUNDS,
            "cost_pm": COST_BOUNDS,
        }
        self.numbers = {name: self.number(name, reach) for name, reach in bounds.items()}
        self._reach = "metres"  # or the distance, where the weapon's range is known
        self.how_far = label(role="muted")
        self.slider = OddsSlider(field_name("distance"), lambda notch: str(self._metres_at(notch)))
        self.slider.valueChanged.connect(lambda notch: self.change(**{self._reach: self._metres_at(notch)}))

    def arranged(self) -> QLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        for place, tick in enumerate(self.ticks.values()):
            grid.addWidget(tick, *divmod(place, 2))
        return column(row(self.blow.weapon, None, grid), row(self.how_far, (self.slider, 1)), gap=2)

    def arranged_details(self) -> QLayout:
        self._cells = {
            name: captioned(field_name(name), with_steppers(field)) for name, field in self.numbers.items()
        }
        return row((self.blow.make_location_list(), 1), *self._cells.values(), gap=6)

    def present_details(self) -> None:
        self.blow.present_locations()
        for name in ("metres", "distance"):
            self._cells[name].setVisible(name == self._reach)

    def _metres_at(self, notch: int) -> int:
        return min(METRES_BOUNDS[1], notch * self.campaign.house.range_step)

    def _choose_target(self, id: str | None) -> None:
        if own := self.only_one():
            self.load(last_moves.turned_on(self.campaign, own.id, self.setup, id))
            self.edited.emit()

    def toggle(self, hindrance: Hindrance) -> None:
        ticked = set(self.setup.hindrances) ^ {hindrance}
        self.change(hindrances=tuple(each for each in Hindrance if each in ticked))

    def _chance_at(self, own: Sheet, notch: int) -> Fraction:
        setup = replace(self.setup, **{self._reach: self._metres_at(notch)})
        return exact.hit(PlannedShot(self.campaign, own, setup).shot)

    def _present_distance(self, own: Sheet | None, weapon_range: int) -> None:
        self._reach, step = "distance" if weapon_range else "metres", self.campaign.house.range_step
        metres = getattr(self.setup, self._reach)
        self.numbers[self._reach].stride = step
        self.how_far.setText(f"{_('Distance') if weapon_range else _('Past the range')}\n{metres} m")
        notches = (0, weapon_range // step + _NOTCHES_PAST_THE_RANGE)
        self.slider.present(ceil(metres / step), notches, partial(self._chance_at, own) if own else None)

    def present(self) -> Reading:
        self.setEnabled(bool(own := self.only_one()))
        self.target.setEnabled(bool(own))
        self.target.offer(self.opponents_of(own.id if own else None, _("whom?")))
        self.target.fill(self.setup.opponent if own else None)
        self.setup = replace(self.setup, opponent=self.target.read())
        stake = self.blow_at_stake()
        self.blow.present(stake)
        self._present_distance(own, stake.weapon.range if stake else 0)
        for hindrance, tick in self.ticks.items():
            tick.setText(f"{title(hindrance)} {signed(hindrance.penalty(self.campaign.house))}")
            tick.fill(hindrance in self.setup.hindrances)
        for name, field in self.numbers.items():
            reflect(field, getattr(self.setup, name))
        if own is None or stake is None:
            return Reading(None, _("Select one row at the table"))
        found = reading.of_shot(PlannedShot(self.campaign, own, self.setup).shot)
        return reading.with_blow(found, self.campaign, stake, Move.ATTACK)

    def sentence(self, purpose: PurposeField) -> Sentence:
        own = self.only_one()
        lead = _("{name} takes aim at", name=own.name if own else _("Someone"))
        return Sentence.of(lead, self.name_of(self.setup.opponent) or _("whom?"))

    def details(self) -> list[Detail]:
        return [
            *self.blow.details(),
            *self.detail(_("cover {n}", n=signed(self.setup.cover)), cover=0),
            *self.detail(_("It costs {cost}", cost=f"{self.setup.cost_pm} PM"), cost_pm=0),
        ]

    def after_roll(self) -> None:
        self.load(afresh(self.setup))

    def nudge(self, by: int) -> None:
        self.numbers[self._reach].step(by)

    def pick(self) -> None:
        self.target.open()

    def type_bonus(self) -> None:
        self.numbers["cover"].take_focus()

    def choose_by_number(self, place: int) -> None:
        if place < len(Hindrance):
            self.toggle(list(Hindrance)[place])

    def next_weapon(self) -> None:
        self.blow.next_weapon()

    def next_location(self) -> None:
        self.blow.next_location()
