"""The whole quest's forecast: worked out once, and shown both under the map and in a pane of its own."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFrame, QWidget

from fato_desk.campaign.model.quest_records import Quest
from fato_desk.campaign.quests import casting
from fato_desk.forecast import lineup, quest
from fato_desk.forecast.answers import QuestAnswer
from fato_desk.forecast.quest import Goal
from fato_desk.forecast.walk import Itinerary
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Character
from fato_desk.rules.refusal import Refusal
from fato_desk.ui.background import Job
from fato_desk.ui.charts.party import FateBars
from fato_desk.ui.forms.forecast.conduct import ticked
from fato_desk.ui.forms.forecast.parts import Assumptions, Headline, Obstacle
from fato_desk.ui.forms.forecast.tactics import TacticsButton
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem
from fato_desk.ui.widgets.fields import NumberField
from fato_desk.ui.widgets.inline import InlineChoice
from fato_desk.ui.widgets.layout import ShortLabel, boxed, column, dress, label, row, scrolling
from fato_desk.ui.widgets.lists import CommandList, Listed
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import forecasts as words
from fato_desk.wording.figures import estimated
from fato_desk.wording.language import _


def _all_that_counts(itinerary: Itinerary) -> object:
    """So that typing a text does not start the work again."""
    stages = [
        (
            stage.scene.id,
            stage.scene.fight_damage,
            stage.fight,
            stage.ways,
            [
                replace(
                    each,
                    name="",
                    outcomes={
                        k: replace(v, text="") for k, v in each.outcomes.items() if v.bears_on_the_odds
                    },
                )
                for each in stage.checks
            ],
        )
        for stage in itinerary.stages
    ]
    return stages, itinerary.party, itinerary.campaign.tables[Ability]


class QuestOutlook(QObject):
    changed = Signal()

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._desk, self._asked = page.desk, object()
        self.quest: Quest | None = None
        self.answer: QuestAnswer | None = None
        self.obstacle: Refusal | None = None
        self.job = Job(self)
        self.job.refused.connect(self._obstruct)

    def itinerary(self, of: Quest) -> Itinerary:
        desk = self._desk
        return Itinerary(desk.campaign.snapshot(), of, desk.tactics["prep"], current=desk.weigh_current_state)

    def unarmed(self) -> list[Character]:
        desk = self._desk
        if self.quest is None:
            return []
        fights = lineup.in_quest(
            desk.campaign, self.quest, desk.tactics["prep"], current=desk.weigh_current_state
        )
        return lineup.unarmed(each for fight in fights.values() for each in fight.everyone)

    def follow(self, shown: Quest) -> None:
        """The last answer stays until the next comes, unless it is another quest's."""
        self.answer = self.answer if self.quest and self.quest.id == shown.id else None
        self.quest = shown
        try:
            itinerary = self.itinerary(shown)
        except Refusal as refusal:
            self._asked = None
            self.job.stop()
            self.answer, self.obstacle = None, refusal
            return
        if (asked := _all_that_counts(itinerary)) != self._asked:
            self._asked, self.obstacle = asked, None
            self.job.follow(quest.refine(itinerary), self._take)

    def _take(self, answer: QuestAnswer) -> None:
        self.answer = answer
        self.changed.emit()

    def _obstruct(self, refusal: Refusal) -> None:
        self.answer, self.obstacle = None, refusal
        self.changed.emit()


class QuestSummary(QFrame):
    tuning_asked = Signal(object, object)  # the Goal, and the chance that is wanted
    detail_asked = Signal()

    def __init__(self, page: Page, outlook: QuestOutlook) -> None:
        super().__init__()
        self._page, self._outlook = page, outlook
        self.state = MenuButton("", self._state_menu, "link")
        self.figure = label(role="figure")
        goals = [(Goal.THROUGH, _("that they get through")), (Goal.ANYONE_DOWN, _("that someone goes down"))]
        self.goal = InlineChoice(_("What to aim for"), goals)
        self.goal.edited.connect(self._change_goal)
        self.wanted = NumberField("percent", (1, 99))
        self.wanted.stride = 5
        self.wanted.fill(70)
        ask = partial(
            page.desk.attempt,
            lambda: self.tuning_asked.emit(self.goal.read(), Fraction(self.wanted.read(), 100)),
        )
        self.wanted.returnPressed.connect(ask)
        propose = Button(_("Propose CDs"), ask)
        wish = row(propose, label(_("to make it"), "small"), self.wanted, label("%", "small"), None, gap=4)
        self._answer = boxed(column(row(self.figure, self.goal, None, gap=2), wish, gap=2))
        self._why_not = Button(_("No forecast yet: see why") + " ›", self.detail_asked.emit, "link")
        dress(self, column(row(self.state, None), self._answer, self._why_not, gap=0), "block", 6, 8)

    def _state_menu(self) -> list[MenuItem]:
        desk = self._page.desk

        def choose(current: bool) -> None:
            desk.weigh_current_state = current
            self._page.refresh()

        options = (
            (False, _("The party rested, with no passing effects")),
            (True, _("The party as it is now")),
        )
        return [
            (ticked(text, each == desk.weigh_current_state), partial(choose, each)) for each, text in options
        ]

    def _change_goal(self) -> None:
        self.wanted.fill(70 if self.goal.read() is Goal.THROUGH else 30)
        self.present()

    def present(self) -> None:
        answer, obstacle = self._outlook.answer, self._outlook.obstacle
        is_current = self._page.desk.weigh_current_state
        self.state.setText(
            _("The whole quest, as they are now") if is_current else _("The whole quest, rested")
        )
        self.figure.setText(estimated(self.goal.read().chance_in(answer)) if answer else "…")
        self._answer.setVisible(obstacle is None)
        self._why_not.setVisible(obstacle is not None)


class QuestForecastPane(QWidget):
    opened = Signal(str)

    def __init__(self, page: Page, outlook: QuestOutlook) -> None:
        super().__init__()
        self._page, self._outlook = page, outlook
        self.tactics = TacticsButton(page, "prep", page.refresh)
        self.obstacle = Obstacle(lambda id, typed: page.desk.run(lambda draft: casting.arm(draft, id, typed)))
        self.headline = Headline("good", "bad", "bad")
        self.fates = FateBars()
        self.assumptions = Assumptions()
        self.finishes = CommandList(_("How it ends"))
        self.finishes.taken.connect(lambda finish: self.opened.emit(finish[0] or ""))
        self._answer = boxed(
            column(
                self.headline,
                label(_("How it ends"), "small"),
                self.finishes,
                label(_("How each one ends"), "small"),
                self.fates,
                self.assumptions,
                gap=6,
            )
        )
        heading = row((ShortLabel(_("The whole quest"), "heading"), 1), self.tactics)
        self.setLayout(
            column(heading, (scrolling(column(self.obstacle, self._answer, None, gap=0)), 1), gap=2)
        )

    def present(self) -> None:
        outlook, desk = self._outlook, self._page.desk
        if outlook.quest is None:
            return
        party = lineup.party_of_quest(
            desk.campaign, outlook.quest, desk.tactics["prep"], current=desk.weigh_current_state
        )
        self.tactics.present(party)
        self.obstacle.setVisible(outlook.obstacle is not None)
        if outlook.obstacle:
            self.obstacle.present(outlook.obstacle, outlook.unarmed())
        self._answer.setVisible(outlook.answer is not None)
        if answer := outlook.answer:
            self.headline.present(
                (estimated(answer.through), _("get through")),
                (estimated(answer.anyone_down), _("someone goes down")),
                (estimated(answer.anyone_dead), _("someone dies")),
            )
            self.finishes.offer(
                [
                    Listed(each[:2], words.finish_name(desk.campaign, each), tag=estimated(each.share))
                    for each in answer.finishes
                ]
            )
            self.finishes.setFixedHeight(30 * min(8, len(answer.finishes)) + 2)
            self.fates.present(answer.fates)
            self.assumptions.precision.setText(words.precision(answer.runs, of_quests=True))
            lines = (words.quest_model(), *words.party_assumptions(party), words.fight_model())
            self.assumptions.text.setText("\n".join(lines))
