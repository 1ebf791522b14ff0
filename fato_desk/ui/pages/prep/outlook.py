"""The whole quest's forecast: worked out once, and shown both under the map and in a pane of its own."""

from collections.abc import Iterator
from time import sleep

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFrame, QWidget

from fato_desk.campaign.model.quest_records import Quest
from fato_desk.campaign.quests import casting, clues
from fato_desk.forecast import left_out, lineup, quest
from fato_desk.forecast.answers import QuestAnswer
from fato_desk.forecast.itinerary import Itinerary
from fato_desk.forecast.route import Route
from fato_desk.rules.refusal import Refusal
from fato_desk.ui.background import Job
from fato_desk.ui.charts.party import FateBars
from fato_desk.ui.forms.forecast.parts import Assumptions, Obstacle, VerdictBlock
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.layout import ShortLabel, boxed, column, dress, label, row, scrolling
from fato_desk.ui.widgets.lists import CommandList, Listed, NameList
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import assumptions, story, verdicts
from fato_desk.wording import forecasts as words
from fato_desk.wording.figures import estimated
from fato_desk.wording.language import _

_FIGHTS_HEAD_START = 0.08  # seconds


def _answers(itinerary: Itinerary, *, is_behind_a_fight: bool) -> Iterator[QuestAnswer]:
    if is_behind_a_fight:
        sleep(_FIGHTS_HEAD_START)  # threads share one interpreter, and the fight's verdict is the one in view
    yield from quest.answers(itinerary)


def _fragile_clues(route: Route) -> list[clues.FragileClue]:
    unknown = [clue for clue, is_known in zip(route.clues, route.known_before, strict=True) if not is_known]
    found = (
        clues.fragile(route.campaign, route.quest, route.party.sheets[: route.party.size]) if unknown else []
    )
    return [each for each in found if each.clue in unknown]


class QuestOutlook(QObject):
    changed = Signal()

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._desk = page.desk
        self.route: Route | None = None
        self.answer: QuestAnswer | None = None
        self.obstacle: Refusal | None = None
        self.job = Job(self)
        self.job.refused.connect(self._obstruct)

    def route_of(self, shown: Quest) -> Route:
        return Route(self._desk.campaign.snapshot(), shown, current=self._desk.weigh_current_state)

    def follow(self, shown: Quest, *, is_behind_a_fight: bool) -> None:
        """The last answer stays until the next comes, unless it is another quest's."""
        before, self.route = self.route, self.route_of(shown)
        self.answer = self.answer if before and before.quest.id == shown.id else None
        if self.route == before and (self.answer or self.job.busy):
            return
        try:
            self.job.follow(_answers(Itinerary(self.route), is_behind_a_fight=is_behind_a_fight), self._take)
            self.obstacle = None
        except Refusal as refusal:
            self.job.stop()
            self.answer, self.obstacle = None, refusal

    def _take(self, answer: QuestAnswer) -> None:
        self.answer = answer
        self.changed.emit()

    def _obstruct(self, refusal: Refusal) -> None:
        self.answer, self.obstacle = None, refusal
        self.changed.emit()


class QuestSummary(QFrame):
    tuning_asked = Signal()
    detail_asked = Signal()

    def __init__(self, outlook: QuestOutlook) -> None:
        super().__init__()
        self._outlook = outlook
        self.through, self.deaths = label(role="strong", wrap=True), label(role="small", wrap=True)
        self.tune = Button(_("Tune the CDs") + " ›", self.tuning_asked.emit, "link")
        self._more = Button("", self.detail_asked.emit, "link")
        dress(self, column(self.through, self.deaths, row(self.tune, self._more, None), gap=2), "block", 6, 8)

    def present(self) -> None:
        answer, obstacle = self._outlook.answer, self._outlook.obstacle
        self.through.setText(
            verdicts.getting_through(answer) if answer else _("No forecast") if obstacle else "…"
        )
        route = self._outlook.route
        self.deaths.setText(verdicts.dying(answer.dangers, route.conducts) if answer and route else "")
        if answer and route and _fragile_clues(route):
            self.deaths.setText(f"{self.deaths.text()} {_('One die can lose a clue that the ending needs.')}")
        self._more.setText((_("See why") if obstacle else _("The whole quest")) + " ›")
        self.tune.setVisible(obstacle is None)


class QuestForecastPane(QWidget):
    opened = Signal(str)

    def __init__(self, page: Page, outlook: QuestOutlook) -> None:
        super().__init__()
        self._page, self._outlook = page, outlook
        self.obstacle = Obstacle(lambda id, typed: page.desk.run(lambda draft: casting.arm(draft, id, typed)))
        self.verdict, self.fates, self.assumptions = VerdictBlock(), FateBars(), Assumptions()
        self.finishes = CommandList(_("How it ends"))
        self.finishes.taken.connect(lambda finish: self.opened.emit(finish[0] or ""))
        self.clues, self.fragile = NameList(_("Clues")), label(role="accent", wrap=True)
        self.clues.setSelectionMode(NameList.SelectionMode.NoSelection)
        self._clues_box = boxed(
            column(label(_("How often each clue is found"), "small"), self.clues, self.fragile, gap=4)
        )
        ends = column(
            label(_("How it ends"), "small"),
            self.finishes,
            self._clues_box,
            label(_("How each one ends"), "small"),
            self.fates,
            gap=4,
        )
        self._answer = boxed(column(self.verdict, ends, self.assumptions, gap=10))
        body = scrolling(column(self.obstacle, self._answer, None, gap=0))
        self.setLayout(
            column(ShortLabel(_("The whole quest, from its first scene"), "small"), (body, 1), gap=4)
        )

    def _show_clues(self, route: Route, answer: QuestAnswer) -> None:
        lines = [
            Listed(
                clue.id, clue.text, tag=_("known already") if is_known else estimated(answer.found[clue.id])
            )
            for clue, is_known in zip(route.clues, route.known_before, strict=True)
            if clue.id in answer.found
        ]
        self.clues.offer(lines)
        self.clues.setFixedHeight(30 * min(8, len(lines)) + 2)
        self._clues_box.setVisible(bool(lines))
        self.fragile.setText(" ".join(map(story.fragility, _fragile_clues(route))))
        self.fragile.setVisible(bool(self.fragile.text()))

    def present(self) -> None:
        outlook, campaign = self._outlook, self._page.campaign
        if (route := outlook.route) is None:
            return
        self.obstacle.setVisible(outlook.obstacle is not None)
        if outlook.obstacle:
            self.obstacle.present(outlook.obstacle, lineup.unarmed_on(route))
        self._answer.setVisible(outlook.answer is not None)
        if answer := outlook.answer:
            sentences = (
                f"{verdicts.getting_through(answer)}.",
                verdicts.going_down(answer.anyone_down),
                verdicts.dying(answer.dangers, route.conducts),
                words.party_most_at_risk(answer, route.party.size),
            )
            self.verdict.present(answer.dangers, " ".join(sentences).strip(), left_out.of_quest(route))
            self.finishes.offer(
                [
                    Listed(each[:2], words.finish_name(campaign, each), tag=estimated(each.share))
                    for each in answer.finishes
                ]
            )
            self.finishes.setFixedHeight(30 * min(8, len(answer.finishes)) + 2)
            self._show_clues(route, answer)
            self.fates.present(answer.fates)
            self.assumptions.precision.setText(words.precision(answer.runs, of_quests=True))
            self.assumptions.text.setText(f"{assumptions.quest_model()}\n{assumptions.fight_model()}")
