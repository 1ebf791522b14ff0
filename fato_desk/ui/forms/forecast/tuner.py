"""Tuning a fight: the risk against one figure of the foes, and line-ups for a wanted risk."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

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
from fato_desk.wording import verdicts
from fato_desk.wording.language import N_, _

_DIALS = {
    Dial.COPIES: N_("how many: {name}"),
    Dial.TO_HIT: N_("successes to hit: {name}"),
    Dial.TO_PARRY: N_("successes to parry: {name}"),
}


class DialChart(QWidget):
    adjusted = Signal(object)  # the Adjustments, to be applied as one step

    def __init__(self) -> None:
        super().__init__()
        self._notches, self._lineups = range(0), list[Lineup]()
        self.dial = InlineChoice(_("What the chart varies"))
        self.chart = RiskSlider(_("The chance that someone goes down"))
        self.setMaximumHeight(200)
        self.chart.chosen.connect(self._set_dial)
        heading = row(ShortLabel(_("A click sets"), "small"), self.dial, None, gap=0)
        self.setLayout(column(heading, (self.chart, 1), gap=0))

    def present(self, lineup: Lineup) -> list[Lineup]:
        """Return the line-ups whose answers it wants, one for each bar."""
        squads = {each.sheet.id: each for each in sorted(squads_of(lineup), key=lambda each: -each.copies)}
        self.dial.offer(
            [
                ((id, dial), _(text, name=squad.sheet.name))
                for id, squad in squads.items()
                for dial, text in _DIALS.items()
                if squad.sheet.is_png or dial is Dial.COPIES
            ]
        )
        foe, dial = self.dial.read()
        self._notches = tuning.notches(lineup, squads[foe], dial)
        self.chart.present(self._notches, tuning.reading(squads[foe], dial))
        lineups = [tuning.adjusted(lineup, [Adjustment(foe, dial, each)]) for each in self._notches]
        if lineups != self._lineups:
            self._lineups = lineups
            self.chart.show_risks({})
        return lineups

    def show_answers(self, answers: Sequence[FightAnswer]) -> None:
        self.chart.show_risks({n: each.anyone_down for n, each in zip(self._notches, answers, strict=True)})

    def show_present(self, answer: FightAnswer) -> None:
        """The chosen bar is the fight itself, whose answer is refined before the others."""
        if self.chart.risks:
            self.chart.show_risks({**self.chart.risks, self.chart.value(): answer.anyone_down})

    def _set_dial(self, value: int) -> None:
        foe, dial = self.dial.read()
        self.adjusted.emit((Adjustment(foe, dial, value),))


class RiskChooser(QWidget):
    adjusted = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._shown: tuple[Lineup, FightAnswer] | None = None
        self.job = Job(self)
        self.job.refused.connect(desk.refuse)
        self.wanted = NumberField("percent", (1, 99))
        self.wanted.fill(25)
        self.wanted.stride = 5
        self.wanted.returnPressed.connect(self.propose)
        self.proposals = CommandList(_("Line-ups near the wanted risk"), _("Looking…"))
        self.proposals.setFixedHeight(3 * 44 + 4)
        self.proposals.taken.connect(self.adjusted)
        self._propose = Button(_("Propose"), self.propose)
        wish = row(
            ShortLabel(_("Someone down"), "muted"),
            self.wanted,
            label("%", "muted"),
            self._propose,
            None,
            gap=6,
        )
        self.now = label(role="small", wrap=True)
        hint = label(_("Click one to take it. It changes this fight alone."), "small", wrap=True)
        self.setLayout(column(wish, self.now, self.proposals, hint, gap=4))

    def present(self, lineup: Lineup, answer: FightAnswer) -> None:
        was_another, self._shown = self._shown is None or self._shown[0] != lineup, (lineup, answer)
        self.now.setText(_("Now: {figures}", figures=words.in_brief(answer.dangers)))
        if was_another and self.isVisible():
            self.propose(is_asked=False)

    def propose(self, *, is_asked: bool = True) -> None:
        def start(lineup: Lineup) -> None:
            wanted = Fraction(self.wanted.read(), 100)
            self.proposals.offer([])
            self.job.start(
                partial(tuning.propose, lineup, wanted), partial(self._show_proposals, is_asked=is_asked)
            )

        if self._shown:
            self._desk.attempt(partial(start, self._shown[0]))

    def _show_proposals(self, proposals: list[Proposal], *, is_asked: bool) -> None:
        assert self._shown
        lineup = self._shown[0]
        lines = [
            Listed(
                adjustments,
                words.line_up(tuning.adjusted(lineup, adjustments), lineup) if adjustments else _("As it is"),
                words.in_brief(answer.dangers),
                verdicts.verdict(answer.dangers),
            )
            for adjustments, answer in proposals
        ]
        self.proposals.offer(lines, lines[0].value)
        if is_asked and (self.wanted.hasFocus() or self._propose.hasFocus()):
            self.proposals.setFocus()
