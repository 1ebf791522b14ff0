"""The whole answer about a fight. It is worked out in the background, and refined in place."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from fato_desk.forecast import fight, tuning
from fato_desk.forecast.answers import FightAnswer
from fato_desk.forecast.lineup import Lineup, require_complete, unarmed
from fato_desk.forecast.tactics import Tactics
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.background import Job
from fato_desk.ui.charts.party import CourseChart, FateBars
from fato_desk.ui.forms.forecast.parts import Assumptions, Headline, Obstacle
from fato_desk.ui.forms.forecast.tactics import TacticsButton, alternatives
from fato_desk.ui.forms.forecast.tuner import Tuner
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.adaptive import Folding
from fato_desk.ui.widgets.buttons import Segments
from fato_desk.ui.widgets.layout import ShortLabel, boxed, column, row, scroll_soon, scrolling
from fato_desk.ui.widgets.lists import CommandList, Listed
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import forecasts as words
from fato_desk.wording.figures import capital, estimated
from fato_desk.wording.language import _

LineupFor = Callable[[Tactics], Lineup]


class FightPane(QWidget):
    def __init__(self, page: Page, heading: QWidget, arm: Callable[[str, str], object], use: str) -> None:
        """`arm` is given a character's id and the damage that was typed for it. `use` names the tactics."""
        at_table = use == "table"
        super().__init__()
        self._campaign, self._at_table = page.campaign, at_table
        self._lineup_for: LineupFor | None = None
        self._compared: list[Lineup] = []
        self.lineup: Lineup | None = None
        self.answer: FightAnswer | None = None
        self.job, self.comparing = Job(self), Job(self)
        self.job.refused.connect(self._obstruct)
        self.tactics = TacticsButton(page, use, page.refresh)
        self.obstacle, self.headline = Obstacle(arm), Headline("bad", "good", "")
        self.lesser, self.tuner, self.fates = ShortLabel(role="small"), Tuner(page.desk), FateBars()
        self.assumptions, self.in_context = Assumptions(), ShortLabel(role="small")
        if at_table:
            self.tuner.hide()
        self.in_context.hide()
        figures = column(self.headline, column(self.lesser, self.in_context, gap=0), (self.tuner, 9), gap=2)
        figures.addStretch(0)
        detail = column(self.fates, self._detail(), self.assumptions, gap=2)
        detail.addStretch(0)
        self._answer = Folding((figures, 1), (detail, 1), needs=760, gap=theme.PAD * 2)
        self._body = body = scrolling(
            column(self.obstacle, (self._answer, 0 if at_table else 9), None, gap=0)
        )
        self.setLayout(column(row((heading, 1), self.tactics), (body, 1), gap=2))

    def _detail(self) -> QWidget:
        views = [
            (Gauge.MOBILITA, _("Mobilità by turno")),
            (Gauge.VITALITA, "Vitalità"),
            (None, _("Tactics compared")),
        ]
        self.views = Segments(views, "tab")
        for button in self.views.buttons.values():
            button.setProperty("small", True)
        self.views.chosen.connect(self._show_detail)
        self.course, self.compared = CourseChart(), CommandList(_("Tactics compared"), _("Looking…"))
        self.compared.taken.connect(self.tactics.choose)
        self._stack = QStackedWidget()
        for each in (self.course, self.compared):
            self._stack.addWidget(each)
        return boxed(column(self.views, self._stack, gap=2))

    @property
    def is_busy(self) -> bool:
        return any(
            each.busy for each in (self.job, self.comparing, self.tuner.charting, self.tuner.proposing)
        )

    def present(self, lineup_for: LineupFor) -> None:
        self._lineup_for, lineup = lineup_for, None
        try:
            lineup = lineup_for(self.tactics.tactics)
            self.tactics.present(lineup.party)
            require_complete(lineup)
        except Refusal as refusal:
            self._obstruct(refusal, lineup)
            return
        if lineup != self.lineup:
            self.lineup = lineup
            self.job.follow(fight.answers(lineup), self._show)
            self.assumptions.text.setText("\n".join(words.fight_assumptions(lineup)))
            self.tuner.present(None if self._at_table else lineup)

    def rest(self) -> None:
        """It is out of sight."""
        for job in (self.job, self.comparing):
            job.stop()
        self.tuner.present(None)
        self.lineup, self.answer, self._compared = None, None, []
        self._answer.hide()

    def rewind(self) -> None:
        self.assumptions.text.hide()
        self._body.verticalScrollBar().setValue(0)

    def _obstruct(self, refusal: Refusal, lineup: Lineup | None = None) -> None:
        self.rest()
        self.obstacle.present(refusal, unarmed(lineup.everyone) if lineup else ())
        self.obstacle.show()

    def _show(self, answer: FightAnswer) -> None:
        if not answer.turni:
            self._obstruct(Refusal(Cause.FIGHT_IS_OVER))
            return
        self.answer = answer
        self.headline.present(
            (words.share(answer, answer.anyone_down), words.down_caption(self.lineup)),
            (words.share(answer, answer.win), _("they win")),
            (f"{answer.turni:.0f}", words.length(answer)),
        )
        self.lesser.setText(words.lesser_risks(answer))
        self.fates.present(answer.fates)
        exact = _("Who wins is exact; the rest is estimated.")
        self.assumptions.precision.setText(exact if answer.is_exact else words.precision(answer.runs))
        if self.obstacle.isAncestorOf(self.window().focusWidget()):
            self.tactics.setFocus()
        self.obstacle.hide()
        self._answer.show()
        self._show_detail()

    def _show_detail(self) -> None:
        gauge = self.views.read()
        self._stack.setCurrentWidget(self.course if gauge else self.compared)
        if gauge and (answer := self.answer):
            lines = [each.pm if gauge is Gauge.MOBILITA else each.vitalita for each in answer.courses]
            first = self._campaign.place[1] if self._at_table else 1
            title = self.views.buttons[gauge].text()
            self.course.present(title, [each.name for each in answer.fates], lines, first or 1)
            self._stack.setFixedHeight(100 if self.width() < 760 else 220)
        elif self.answer and self._lineup_for:
            self._compare(self._lineup_for)

    def _compare(self, lineup_for: LineupFor) -> None:
        now = self.tactics.tactics
        named = {
            words.tactics_name(self._campaign, each): each
            for each in (*alternatives(self._campaign, now), now)
        }
        lineups = [lineup_for(each) for each in named.values()]
        self._stack.setFixedHeight(30 * len(named) + 4)
        if lineups != self._compared:
            self._compared = lineups
            self.compared.offer([])
            if any(each.hasFocus() or each.underMouse() for each in self.views.buttons.values()):
                scroll_soon(self._stack)
            self.comparing.follow(tuning.compare(lineups), partial(self._show_compared, named))
        else:
            self.compared.offer(self.compared.lines, now)

    def _show_compared(self, named: dict[str, Tactics], answers: list[FightAnswer]) -> None:
        lines = [
            Listed(
                tactics,
                capital(name),
                tag=f"{words.in_brief(answer)} · {_('they win')} {estimated(answer.win)}",
                share=float(answer.anyone_down),
            )
            for (name, tactics), answer in zip(named.items(), answers, strict=True)
        ]
        self.compared.offer(lines, self.tactics.tactics)
