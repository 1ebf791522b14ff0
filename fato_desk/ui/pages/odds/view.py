from collections.abc import Sequence

from PySide6.QtWidgets import QLayout, QWidget

from fato_desk.campaign.quests import playing
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Scores
from fato_desk.rules.dice import parse_wholes
from fato_desk.rules.refusal import Cause, Refusal, require_range
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.charts.card import ChartCard
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.adaptive import Folding
from fato_desk.ui.widgets.compound import ManyChoice
from fato_desk.ui.widgets.fields import NumberField, TextField, with_steppers
from fato_desk.ui.widgets.form import F
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import Item, boxed, card, column, label, overflowing, row
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain
from fato_desk.wording.terms import field_name

LARGEST_PARTY = 60
WIDEST_CHOICE = 520
_EXAMPLE_SCORES = "7 5 4 8"


def captioned(text: str, control: QWidget) -> QWidget:
    if not control.accessibleName():
        control.setAccessibleName(text)
    shown = with_steppers(control) if isinstance(control, NumberField) else control
    return boxed(column(label(text, "small"), shown, gap=2))


class View(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page, self.desk, self.campaign = page, page.desk, page.campaign
        self.charts: list[ChartCard] = []

    def arrange(self, controls: Sequence[Item], results: QLayout) -> None:
        self.trouble, self._results = label(role="bad", wrap=True), overflowing(boxed(results))
        inputs = card(column(*controls, self.trouble, gap=6), pad=theme.GAP)
        self.setLayout(column(inputs, (self._results, 1)))
        # Keeps the controls in place while a refusal hides the charts.
        policy = self._results.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._results.setSizePolicy(policy)

    def chart(self) -> QWidget:
        self.charts.append(chart := ChartCard(self.desk))
        return card(column((chart, 99), None, gap=0), pad=theme.GAP)

    def pair(self, first: int, second: int) -> QLayout:
        """Lay out two charts in those shares of the width, or one above the other."""
        return column(Folding((self.chart(), first), (self.chart(), second), needs=900))

    def watch(self, control: F) -> F:
        control.edited.connect(self.redraw)  # type: ignore[attr-defined]
        return control

    def number(self, field: str, bounds: tuple[int, int], value: int) -> NumberField:
        control = self.watch(NumberField(field, bounds))
        control.fill(value)
        return control

    def offer(self) -> None:
        """Bring the controls' lists up to date with the campaign."""

    def draw(self) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        try:
            self.draw()
        except Refusal as refusal:
            self._complain(refusal)
        else:
            self._complain(None)

    def _complain(self, refusal: Refusal | None) -> None:
        """Figures that no longer answer the inputs must not stay on show."""
        self.trouble.setText(explain(refusal) if refusal else "")
        self.trouble.setVisible(refusal is not None)
        self._results.setVisible(refusal is None)
        for field in self.findChildren(NumberField):
            field.mark_invalid(field.peek() is None)


class PartyPicker(QWidget):
    """It picks characters of the campaign, and takes typed scores beside them."""

    def __init__(self, view: View) -> None:
        super().__init__()
        self._view = view
        self._untouched = True
        self.people = ManyChoice(_("Who"), _("Nobody"))
        self.people.edited.connect(self._touch)
        view.watch(self.people)
        self.scores = TextField(_("such as {example}", example=_EXAMPLE_SCORES))
        KeptFields(view.desk.typed, "odds", scores=self.scores).restore()
        view.watch(self.scores)
        self.scores.setFixedWidth(170)
        self.setMaximumWidth(WIDEST_CHOICE + self.scores.width())
        self.setLayout(
            row((captioned(_("Who"), self.people), 1), captioned(_("Or scores with no sheet"), self.scores))
        )

    def _touch(self) -> None:
        self._untouched = False

    def offer(self) -> None:
        campaign = self._view.campaign
        roster = sorted((each for each in campaign.roster() if not each.archived), key=lambda each: each.role)
        self.people.offer_many([(each.id, each.name, each.name) for each in roster])
        if self._untouched:
            self.people.fill(campaign.active_pgs()[:LARGEST_PARTY])
        if not self.people.read() and not self.scores.text():
            self.scores.fill(_EXAMPLE_SCORES)

    def read(self) -> list[Sheet]:
        campaign = self._view.campaign
        sheets = playing.sheets_of(campaign, self.people.read(), current=self._view.desk.weigh_current_state)
        for score in parse_wholes(self.scores.text()):
            require_range("score", score, (campaign.house.lowest_score, campaign.house.highest_score))
            stand_in = Character("", f"{field_name('score')} {score}", scores=Scores(*[score] * 6))
            sheets.append(campaign.sheet_of(stand_in))
        if not sheets:
            raise Refusal(Cause.NOBODY_TO_WEIGH)
        require_range("party", len(sheets), (1, LARGEST_PARTY))
        return sheets
