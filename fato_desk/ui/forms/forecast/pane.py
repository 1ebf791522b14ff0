"""The answer about a fight: a verdict, its range, and what moves it. It is refined in the background."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.conduct import Conduct
from fato_desk.forecast import fight, left_out, spread, tuning
from fato_desk.forecast.answers import FightAnswer
from fato_desk.forecast.assumption import PARTY, Assumption
from fato_desk.forecast.lineup import Lineup, require_complete, unarmed_on
from fato_desk.forecast.spread import Spread, Variant
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.background import Job
from fato_desk.ui.charts.range_bar import RangeBar
from fato_desk.ui.forms.forecast.conduct import ConductMenu
from fato_desk.ui.forms.forecast.details import FightDetails
from fato_desk.ui.forms.forecast.parts import Obstacle, VerdictBlock
from fato_desk.ui.forms.forecast.tuner import DialChart, RiskChooser
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.adaptive import Folding
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.layout import ShortLabel, boxed, card, column, label, row, scrolling
from fato_desk.ui.widgets.lists import CommandList, Listed
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import assumptions, verdicts
from fato_desk.wording import forecasts as words
from fato_desk.wording.figures import estimated
from fato_desk.wording.language import _

_MOST_TELLING, _LEAST_HEIGHT = 4, 136
_WIDE, _TALL = 760, 900  # from either on, the details show without being asked for


def _results(lineup: Lineup, charted: Sequence[Lineup]) -> Iterator[FightAnswer | Spread | list[FightAnswer]]:
    """One thread does it all in turn, so that the verdict waits for nothing."""
    answers, bars = fight.answers(lineup), tuning.compare(charted)
    yield next(answers)
    yield next(bars)
    yield (usual := next(answers))
    yield from spread.of(lineup, usual)
    yield from bars


class FightPane(QWidget):
    party_chosen = Signal(object)  # their ids
    adjusted = Signal(object)  # the Adjustments to the foes

    def __init__(
        self,
        page: Page,
        arm: Callable[[str, str], object],
        assume: Callable[[Conduct], object],
        *,
        at_table: bool = False,
    ) -> None:
        """`arm` is given a character's id and the damage that was typed for it."""
        super().__init__()
        self._campaign, self._at_table = page.campaign, at_table
        self.lineup: Lineup | None = None
        self.answer: FightAnswer | None = None
        self._asked: QWidget | None = None  # what shows in place of the range
        self.job = Job(self)
        self.job.refused.connect(lambda refusal: self._obstruct(refusal, self.lineup))
        self.caption, self.obstacle, self.verdict = ShortLabel(role="small"), Obstacle(arm), VerdictBlock()
        self.conduct, self.chooser, self.details = (
            ConductMenu(page, assume),
            RiskChooser(page.desk),
            FightDetails(),
        )
        self._overview = self._build_overview()
        self._choose = Button(_("Choose the risk…"), self.choose_risk)
        self._more = Button("", lambda: self.rewind() if self._asked else self.show_details(), "quiet")
        first = column(self.verdict, row(self.conduct, None), (self._overview, 9), self.chooser, None, gap=4)
        self._answer = Folding((first, 1), (self.details, 1), needs=_WIDE - 20, gap=theme.PAD * 2)
        self._body = scrolling(column(self.obstacle, (self._answer, 99), None, gap=0))
        self._foot = boxed(row(self._choose, self._more, None, gap=4))
        self.setLayout(column(self.caption, (self._body, 1), self._foot, gap=4))
        self._assume = assume
        self.details.adopted.connect(assume)
        for each in (self.dials.adjusted, self.chooser.adjusted):
            each.connect(self.adjusted)
        self.chooser.adjusted.connect(lambda: self._ask_for(None))
        self.dials.dial.edited.connect(self._work_out)
        self.telling.taken.connect(self._adopt)
        self._arrange()

    def _build_overview(self) -> QWidget:
        self.range, self.dials, self.course = RangeBar(), DialChart(), label(role="muted", wrap=True)
        self.telling = CommandList(_("What changes it most"), _("Looking…"))
        self.telling.setFixedHeight(_LEAST_HEIGHT)
        telling = card(
            column(
                ShortLabel("  " + _("What changes it most. A click takes it as given"), "small"),
                self.telling,
                gap=0,
            ),
            "block",
            4,
        )
        if lines := telling.layout():
            lines.setContentsMargins(2, 6, 2, 2)
        overview = boxed(
            column(
                ShortLabel(_("Someone down, by how it goes"), "small"),
                self.range,
                telling,
                (self.dials, 99),
                self.course,
                None,
                gap=4,
            )
        )
        self.dials.setVisible(not self._at_table)
        return overview

    @property
    def is_busy(self) -> bool:
        return any(each.busy for each in (self.job, self.details.job, self.chooser.job))

    def present(self, lineup_of: Callable[[], Lineup]) -> None:
        lineup = None
        try:
            require_complete(lineup := lineup_of())
        except Refusal as refusal:
            self._obstruct(refusal, lineup)
            return
        if lineup != self.lineup:
            self.lineup = lineup
            self.conduct.present(lineup)
            self._work_out()

    def _work_out(self) -> None:
        if lineup := self.lineup:
            charted = [] if self._at_table else self.dials.present(lineup)
            self.telling.offer([])
            self.chooser.job.stop()
            self.job.follow(_results(lineup, charted), partial(self._show, lineup))

    def rest(self) -> None:
        """It is out of sight."""
        for job in (self.job, self.chooser.job):
            job.stop()
        self.lineup, self.answer = None, None
        self.caption.setText("")
        self._arrange()

    def rewind(self) -> None:
        self._ask_for(None)

    def show_details(self) -> None:
        self._ask_for(self.details)

    def choose_risk(self) -> None:
        self._ask_for(self.chooser)
        self.chooser.wanted.take_focus()
        self.chooser.propose()

    def _ask_for(self, part: QWidget | None) -> None:
        self._asked = part
        self._arrange()
        self._body.verticalScrollBar().setValue(0)

    def _arrange(self) -> None:
        is_roomy = self.width() >= _WIDE or self.height() >= _TALL
        asked = None if is_roomy and self._asked is self.details else self._asked
        for whole in (self._answer, self._foot):
            whole.setVisible(self.answer is not None)
        self._overview.setVisible(asked is None)
        self.chooser.setVisible(asked is self.chooser)
        self.details.setVisible(is_roomy or asked is self.details)
        self._choose.setVisible(not self._at_table and asked is not self.chooser)
        self._more.setText(_("Back to the range") if asked else _("All the details") + " ›")
        self._more.setVisible(asked is not None or not is_roomy)
        if self.lineup and self.answer and not self.details.isHidden():
            self.details.present(self.lineup, self.answer, self._first_turno)
        else:
            self.details.rest()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    @property
    def _first_turno(self) -> int:
        return (self._campaign.moment[1] or 1) if self._at_table else 1

    def _obstruct(self, refusal: Refusal, lineup: Lineup | None = None) -> None:
        self.rest()
        self.obstacle.present(refusal, unarmed_on(lineup.approach, lineup) if lineup else ())
        self.obstacle.show()

    def _show(self, lineup: Lineup, result: FightAnswer | Spread | list[FightAnswer]) -> None:
        if isinstance(result, Spread):
            self.range.present(self.range.chance, self.range.figure, result.bounds)
            lines = [self._line(lineup, result, each) for each in result.most_telling(_MOST_TELLING)]
            self.telling.offer(lines or [Listed(None, _("Nothing that is open moves it."), is_faded=True)])
            self.telling.setFixedHeight(max(_LEAST_HEIGHT, self.telling.height_of_lines()))
        elif isinstance(result, list):
            self.dials.show_answers(result)
        elif result.turni:
            self._show_answer(lineup, result)
        else:
            self._obstruct(Refusal(Cause.FIGHT_IS_OVER))

    def _show_answer(self, lineup: Lineup, answer: FightAnswer) -> None:
        self.answer = answer
        self.caption.setText(verdicts.caption(lineup, answer))
        self.verdict.present(answer.dangers, verdicts.of_fight(answer, lineup), left_out.of_fight(lineup))
        self.range.present(answer.anyone_down, words.share(answer, answer.anyone_down), None)
        self.dials.show_present(answer)
        self.course.setText(verdicts.course_of(answer, self._first_turno))
        had_the_focus = self.obstacle.isAncestorOf(self.window().focusWidget())
        self._arrange()
        if had_the_focus:
            self.conduct.setFocus()
        self.obstacle.hide()
        self.chooser.present(lineup, answer)

    def _line(self, lineup: Lineup, found: Spread, variant: Variant) -> Listed:
        (down, dead), answer = found.shifts(variant), variant.answer
        is_of_deaths = abs(dead) > abs(down)
        figure = (
            _("a death {chance}", chance=estimated(answer.anyone_dead))
            if is_of_deaths
            else _("down {chance}", chance=estimated(answer.anyone_down))
            if lineup.conduct.finishes_off  # most of the other lines are then of deaths
            else estimated(answer.anyone_down)
        )
        text, detail = assumptions.supposing(variant.assumption, lineup, is_worse=down + dead > 0)
        return Listed(
            variant.assumption, text, detail, figure, tag_ink="alert" if down + dead > 0 else "good"
        )

    def _adopt(self, assumption: Assumption | None) -> None:
        if assumption and (lineup := self.lineup):
            if assumption.field == PARTY:
                self.party_chosen.emit(tuple(lineup.party[each].sheet.id for each in assumption.value))
            else:
                self._assume(assumption.fixed_in(lineup.conduct))
