"""The rest of a fight's forecast. It is worked out only while it shows."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from fato_desk.campaign.model.conduct import Conduct
from fato_desk.forecast import fight, spread
from fato_desk.forecast.answers import FightAnswer
from fato_desk.forecast.lineup import Lineup
from fato_desk.rules.gauges import Gauge
from fato_desk.ui.background import Job
from fato_desk.ui.charts.party import CourseChart, FateBars
from fato_desk.ui.widgets.buttons import Segments
from fato_desk.ui.widgets.layout import column, label
from fato_desk.ui.widgets.lists import CommandList, Listed
from fato_desk.wording import assumptions
from fato_desk.wording import forecasts as words
from fato_desk.wording.language import _


class FightDetails(QWidget):
    adopted = Signal(object)  # a Conduct

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Lineup, FightAnswer, int] | None = None
        self.job, self.figures, self.fates = Job(self), label(role="muted", wrap=True), FateBars()
        self.assumptions = label(role="small", wrap=True)
        views = [
            (Gauge.MOBILITA, _("Mobilità by turno")),
            (Gauge.VITALITA, "Vitalità"),
            (None, _("Tactics compared")),
        ]
        self.views = Segments(views, "tab")
        for button in self.views.buttons.values():
            button.setProperty("small", True)
        self.views.chosen.connect(self._work_out)
        self.course, self.compared = CourseChart(), CommandList(_("Tactics compared"), _("Looking…"))
        self.compared.taken.connect(self.adopted)
        self._stack = QStackedWidget()
        for each in (self.course, self.compared):
            self._stack.addWidget(each)
        self.setLayout(
            column(self.figures, self.fates, self.views, self._stack, self.assumptions, None, gap=6)
        )

    def present(self, lineup: Lineup, answer: FightAnswer, first_turno: int) -> None:
        if (lineup, answer, first_turno) == self._shown:
            return
        self._shown = lineup, answer, first_turno
        wins = _("They win {chance}", chance=words.share(answer, answer.win))
        self.figures.setText(f"{wins} · {words.lesser_risks(answer)}")
        self.fates.present(answer.fates)
        precision = (
            _("Who wins is exact; the rest is estimated.")
            if answer.is_exact
            else words.precision(answer.runs)
        )
        self.assumptions.setText("\n".join([*assumptions.of_fight(lineup), precision]))
        self._work_out()

    def rest(self) -> None:
        self.job.stop()
        self._shown = None

    def _work_out(self) -> None:
        if self._shown is None:
            return
        (lineup, answer, first_turno), gauge = self._shown, self.views.read()
        self._stack.setCurrentWidget(self.course if gauge else self.compared)
        if gauge:
            self._stack.setFixedHeight(150)
            trace = partial(fight.estimate, lineup, answer.runs // 4, traced=True)
            self.job.start(trace, partial(self._show_course, gauge, first_turno))
        else:
            self.compared.offer([])
            self.job.follow(spread.tactics(lineup), partial(self._show_compared, lineup))

    def _show_course(self, gauge: Gauge, first_turno: int, answer: FightAnswer) -> None:
        lines = [each.pm if gauge is Gauge.MOBILITA else each.vitalita for each in answer.courses]
        names = [each.name for each in answer.fates][: len(lines)]
        self.course.present(self.views.buttons[gauge].text(), names, lines, first_turno)

    def _show_compared(self, lineup: Lineup, found: list[tuple[Conduct, FightAnswer]]) -> None:
        lines = [
            Listed(
                conduct,
                assumptions.tactic_name(conduct, lineup),
                words.in_brief(answer.dangers),
                share=float(answer.anyone_down),
            )
            for conduct, answer in found
        ]
        self.compared.offer(lines, lineup.conduct)
        self._stack.setFixedHeight(self.compared.height_of_lines())
