"""Tuning a fight: the risk against one figure of the foes, and line-ups for a wanted risk."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from fato_desk.forecast import tuning
from fato_desk.forecast.answers import FightAnswer
from fato_desk.forecast.lineup import Lineup, squads_of
from fato_desk.forecast.tuning import Adjustment, Dial, Proposal
from fato_desk.ui.background import Job
from fato_desk.ui.charts.risk import RiskSlider
from fato_desk.ui.desk import Desk
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.fields import NumberField
from fato_desk.ui.widgets.inline import InlineChoice
from fato_desk.ui.widgets.layout import ShortLabel, column, label, row
from fato_desk.ui.widgets.lists import CommandList, Listed
from fato_desk.wording import forecasts as words
from fato_desk.wording.language import N_, _

_DIALS = {
    Dial.COPIES: N_("how many: {name}"),
    Dial.TO_HIT: N_("successes to hit: {name}"),
    Dial.TO_PARRY: N_("successes to parry: {name}"),
}


class Tuner(QWidget):
    adjusted = Signal(object)  # the Adjustments, to be applied as one step

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._lineup: Lineup | None = None
        self._charted: list[Lineup] = []
        self.charting, self.proposing = Job(self), Job(self)
        self.proposing.refused.connect(desk.refuse)
        self.dial = InlineChoice(_("What the chart varies"))
        self.chart = RiskSlider(_("The chance that someone goes down"))
        self.chart.setToolTip(_("A click sets it. The successes are those on the PNG's sheet."))
        self.proposals = CommandList(_("Line-ups near the wanted risk"), _("Looking…"))
        self.wanted = NumberField("percent", (1, 99))
        self.wanted.fill(25)
        self.wanted.stride = 5
        self._propose = Button(_("Propose"), self._propose_or_go_back)
        self._stack = QStackedWidget()
        self._stack.setMinimumHeight(98)
        self._stack.setMaximumHeight(190)
        for each in (self.chart, self.proposals):
            self._stack.addWidget(each)
        wish = row(
            label(_("Risk to aim for"), "muted"), self.wanted, label("%", "muted"), self._propose, gap=6
        )
        self._hint = ShortLabel(_("or click a bar"), "small")
        wish.addWidget(self._hint, 1)
        heading = row(ShortLabel(_("Someone down, by"), "small"), self.dial, None, gap=0)
        self.setLayout(column(heading, (self._stack, 99), wish, None, gap=2))
        self.dial.edited.connect(self._draw)
        self.chart.chosen.connect(self._set_dial)
        self.wanted.returnPressed.connect(lambda: desk.attempt(self.propose))
        self.proposals.taken.connect(self._apply)

    def present(self, lineup: Lineup | None) -> None:
        self._lineup = lineup
        self._show_chart()
        if lineup is None:
            self.charting.stop()
            self._charted = []
            return
        squads = sorted(squads_of(lineup), key=lambda each: -each.copies)
        self.dial.offer(
            [
                ((squad.sheet.id, dial), _(text, name=squad.sheet.name))
                for squad in squads
                for dial, text in _DIALS.items()
                if squad.sheet.is_png or dial is Dial.COPIES
            ]
        )
        self._draw()

    def _draw(self) -> None:
        if (lineup := self._lineup) is None:
            return
        self._show_chart()
        foe, dial = self.dial.read()
        squad = next(each for each in squads_of(lineup) if each.sheet.id == foe)
        notches = tuning.notches(lineup, squad, dial)
        self.chart.present(notches, tuning.reading(squad, dial))
        lineups = [tuning.adjusted(lineup, [Adjustment(foe, dial, each)]) for each in notches]
        if lineups != self._charted:
            self._charted = lineups
            self.chart.show_risks({})
            self.charting.follow(tuning.compare(lineups), partial(self._show_risks, notches))

    def _set_dial(self, value: int) -> None:
        foe, dial = self.dial.read()
        self.adjusted.emit((Adjustment(foe, dial, value),))

    def _show_risks(self, notches: range, answers: list[FightAnswer]) -> None:
        self.chart.show_risks({n: each.anyone_down for n, each in zip(notches, answers, strict=True)})

    def _show_chart(self) -> None:
        self.proposing.stop()
        if self.proposals.hasFocus():
            self.wanted.setFocus()
        self._stack.setCurrentWidget(self.chart)
        self._propose.setText(_("Propose"))
        self._hint.setText(_("or click a bar"))

    def _propose_or_go_back(self) -> None:
        self._desk.attempt(self.propose if self._stack.currentWidget() is self.chart else self._show_chart)

    def propose(self) -> None:
        if lineup := self._lineup:
            wanted = Fraction(self.wanted.read(), 100)
            self.proposals.offer([])
            self._stack.setCurrentWidget(self.proposals)
            self._propose.setText(_("Back to the chart"))
            self._hint.setText("")
            self.proposing.start(
                partial(tuning.propose, lineup, wanted), partial(self._show_proposals, lineup)
            )

    def _show_proposals(self, lineup: Lineup, proposals: list[Proposal]) -> None:
        lines = [
            Listed(
                adjustments,
                words.line_up(tuning.adjusted(lineup, adjustments), lineup) if adjustments else _("As it is"),
                tag=words.in_brief(answer),
                share=float(answer.anyone_down),
            )
            for adjustments, answer in proposals
        ]
        self.proposals.offer(lines, lines[0].value)
        if self.wanted.hasFocus() or self._propose.hasFocus():
            self.proposals.setFocus()

    def _apply(self, adjustments: tuple[Adjustment, ...]) -> None:
        self._show_chart()
        self.adjusted.emit(adjustments)
