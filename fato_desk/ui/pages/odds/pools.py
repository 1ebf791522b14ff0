"""The Scontro's dice: by successes needed, and against other dice."""

from fato_desk.odds import exact
from fato_desk.rules.melee import Verdict, gather_pool
from fato_desk.ui.charts.figures import ChartData
from fato_desk.ui.look import theme
from fato_desk.ui.pages.odds.view import View, captioned
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.layout import row
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.language import _

_SPAN = 12


class PoolsView(View):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.first = self.number("dice", (1, 1), 1)
        verdicts = [(Verdict.WIN, _("Wins")), (Verdict.TIE, _("Ties")), (Verdict.LOSS, _("Loses"))]
        self.verdict = self.watch(Choice("", verdicts))
        controls = row(
            captioned(_("From this many dice"), self.first),
            captioned(_("In an opposed roll"), self.verdict),
            None,
            gap=theme.PAD * 2,
        )
        self.arrange([controls], self.pair(1, 1))

    def offer(self) -> None:
        self.first.bounds = (self.campaign.house.fewest_dice, self.campaign.house.most_dice)
        if self.first.peek() is None:
            self.first.fill(self.first.bounds[0])

    def draw(self) -> None:
        house, first = self.campaign.house, self.first.read()
        pools = [gather_pool(size, house) for size in range(first, min(first + _SPAN, house.most_dice + 1))]
        sizes = [str(pool.size) for pool in pools]
        needs = range(1, min(pools[-1].size, max(8, pools[-1].size * 2 // 3)) + 1)
        meeting = [[exact.meeting(pool, need) for need in needs] for pool in pools]
        title = _("Reaching the successes, in %")
        self.charts[0].present(
            ChartData(title, _("Successes needed"), _("Dice"), list(map(str, needs)), sizes, meeting)
        )
        verdict = self.verdict.read()
        opposed = [[exact.opposed(own, other)[verdict] for other in pools] for own in pools]
        title = _("Dice against dice: {verdict}, in %", verdict=self.verdict.currentText().lower())
        self.charts[1].present(
            ChartData(
                title,
                _("The opponent's dice"),
                _("Dice"),
                sizes,
                sizes,
                opposed,
                hue=None if verdict is Verdict.WIN else theme.now.gold,
            )
        )
