"""The views of a Test: one characteristic, the whole party, and the question reversed."""

from collections import Counter
from fractions import Fraction

from fato_desk.campaign import playing
from fato_desk.campaign.setups import CheckSetup, CheckToLoad
from fato_desk.odds import exact, reverse
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.check import BONUS_BOUNDS, Check, Degree
from fato_desk.rules.dice import D10
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.charts.figures import ChartData, bars
from fato_desk.ui.destinations import ToTable
from fato_desk.ui.look import theme
from fato_desk.ui.pages.odds.view import PartyPicker, View, captioned
from fato_desk.ui.widgets.adaptive import Folding
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.fields import Choice
from fato_desk.ui.widgets.layout import card, column, label, plain_tip, row
from fato_desk.ui.widgets.odds_slider import OddsSlider
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns
from fato_desk.wording.figures import exact as fraction
from fato_desk.wording.figures import number, signed
from fato_desk.wording.language import _
from fato_desk.wording.terms import field_name, term, title


class _CheckView(View):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.primary = self.characteristic()
        self.bonus = self.number("bonus", BONUS_BOUNDS, 0)
        self.common = (
            captioned(_("Characteristic"), self.primary),
            captioned(field_name("bonus"), self.bonus),
        )

    @property
    def cds(self) -> range:
        return range(-self.campaign.house.cd_slider, self.campaign.house.cd_slider + 1)

    def cd_slider(self) -> OddsSlider:
        slider = OddsSlider(_("Classe di Difficoltà"))
        slider.setRange(self.cds[0], self.cds[-1])
        slider.setMinimumWidth(420)
        slider.valueChanged.connect(self.redraw)
        return slider

    def load_at_table(
        self, sheets: list[Sheet], characteristic: Characteristic, cd: int, least: int = 0
    ) -> None:
        setup = CheckSetup(characteristic, cd, self.bonus.peek() or 0)
        people = tuple(sheet.id for sheet in sheets if sheet.id)
        self.desk.go_to(ToTable(check=CheckToLoad(people, setup, sheets[0].score(characteristic), least)))


class OneView(_CheckView):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.who = self.watch(Choice(_("Who")))
        self.who.setMinimumWidth(170)
        self.score = self.number("score", (1, 20), 7)
        self.running = self.watch(Choice("", [(False, _("Exactly")), (True, _("That or better"))]))
        self.running.setMinimumWidth(130)
        self._score_box = captioned(field_name("score"), self.score)
        self.cd = self.cd_slider()
        controls = Folding(
            row((captioned(_("Who"), self.who), 1), self._score_box, *self.common),
            (row(captioned("Scarto", self.running), label("  CD", "muted"), (self.cd, 1)), 1),
        )
        self.arrange([controls], self.pair(3, 2))
        self.charts[0].cell_clicked.connect(lambda _row, column: self.cd.setValue(self.cds[column]))

    def offer(self) -> None:
        roster = sorted(
            (each for each in self.campaign.roster() if not each.archived), key=lambda each: each.role
        )
        self.who.offer([*((each.id, each.name) for each in roster), (None, _("Typed score"))])
        self.score.bounds = (self.campaign.house.lowest_score, self.campaign.house.highest_score)

    def _check(self, cd: int) -> Check:
        for sheet in playing.sheets_of(
            self.campaign, [self.who.read()], current=self.desk.weigh_current_state
        ):
            return sheet.check(self.primary.read(), cd, self.bonus.read())
        return Check(
            self.score.read(),
            cd,
            self.bonus.read(),
            full_success_scarto=self.campaign.house.full_success_scarto,
        )

    def draw(self) -> None:
        self._score_box.setVisible(self.who.read() is None)
        checks = {cd: self._check(cd) for cd in self.cds}
        cd = max(self.cds[0], min(self.cds[-1], self.cd.value()))
        self.cd.present(cd, (self.cds[0], self.cds[-1]), lambda notch: exact.success(checks[notch]))
        check = checks[cd]
        subject = breakdowns.commas(
            self.who.currentText() if self.who.read() else "",
            f"{term(self.primary.read())} {check.score}",
            breakdowns.bonus(check.bonus),
        )
        by_cd = [exact.degrees(each) for each in checks.values()]
        self.charts[0].present(
            ChartData(
                _("{subject}: the five degrees", subject=subject),
                "CD",
                _("Chance"),
                [signed(each) for each in self.cds],
                [title(degree) for degree in Degree],
                [[degrees[degree] for degrees in by_cd] for degree in Degree],
                [[theme.now.degrees[degree]] * len(by_cd) for degree in Degree],
            )
        )
        outcomes = Counter(
            (f"[{each.die}]" if each.scarto is None else number(each.scarto), each.degree)
            for each in map(check.judge, reversed(D10))
        )
        chances = [Fraction(count, len(D10)) for count in outcomes.values()]
        self.charts[1].present(
            bars(
                _("The scarto at {cd}", cd=breakdowns.cd(cd)),
                _("Scarto; [1] and [10] are the natural rolls"),
                [text for text, _degree in outcomes],
                [exact.at_least(place, chances) for place in range(len(chances))]
                if self.running.read()
                else chances,
                [theme.now.degrees[degree] for _text, degree in outcomes],
            )
        )


class PartyView(_CheckView):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.party = PartyPicker(self)
        self.cd = self.cd_slider()
        self._sheets: list[Sheet] = []
        controls = Folding(
            (row((self.party, 1), *self.common), 1), (row(label("CD", "muted"), (self.cd, 1)), 1)
        )
        hint = label(_("Click a cell to load that Test at the table."), "small")
        self.arrange([controls, hint], self.pair(3, 2))
        by_cd, by_characteristic = (chart.cell_clicked for chart in self.charts)
        by_cd.connect(
            lambda line, column: self.load_at_table(
                [self._sheets[line]], self.primary.read(), self.cds[column]
            )
        )
        by_characteristic.connect(
            lambda line, column: self.load_at_table(
                [self._sheets[line]], list(Characteristic)[column], self.cd.value()
            )
        )

    def offer(self) -> None:
        self.party.offer()

    def draw(self) -> None:
        sheets = self._sheets = self.party.read()
        primary, bonus, cd = self.primary.read(), self.bonus.read(), self.cd.value()
        self.cd.present(cd, (self.cds[0], self.cds[-1]), None)
        names = [sheet.name for sheet in sheets]
        checks = [sheet.check(primary, 0, bonus) for sheet in sheets]
        by_cd = [[exact.success_at(check, each) for each in self.cds] for check in checks]
        by_primary = [
            [exact.success(sheet.check(each, cd, bonus)) for each in Characteristic] for sheet in sheets
        ]
        first = _("{test}: chance of success in %", test=breakdowns.check_name(primary))
        self.charts[0].present(
            ChartData(first, "CD", _("Character"), [signed(each) for each in self.cds], names, by_cd)
        )
        columns = [term(each)[:3] for each in Characteristic]
        self.charts[1].present(
            ChartData(
                _("Every Test at {cd}", cd=breakdowns.cd(cd)),
                _("Characteristic"),
                _("Character"),
                columns,
                names,
                by_primary,
            )
        )


class ReverseView(_CheckView):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.party = PartyPicker(self)
        self.least = self.number("least", (1, 1), 1)
        self.manner = self.watch(Choice(_("How near"), [(False, _("about")), (True, _("at least"))]))
        self.manner.setMinimumWidth(110)
        self.wanted = self.number("percent", (1, 100), 60)
        self.wanted.stride = 5
        self._least_box = captioned(_("How many must pass"), self.least)
        self.answer, self.because = label(role="headline"), label(wrap=True)
        self._found: tuple[list[Sheet], Characteristic, int, int]
        use = Button(_("Load it at the table"), lambda: self.load_at_table(*self._found), "primary")
        wish = (
            self._least_box,
            captioned(_("I want"), self.manner),
            captioned(_("% of the time"), self.wanted),
        )
        verdict = card(row(self.answer, (self.because, 1), use, gap=theme.PAD), pad=theme.GAP)
        self.arrange(
            [Folding((row((self.party, 1), *self.common), 1), row(*wish, None))],
            column(verdict, (self.chart(), 1)),
        )

    def offer(self) -> None:
        self.party.offer()

    def draw(self) -> None:
        sheets, primary = self.party.read(), self.primary.read()
        if len(sheets) != self.least.bounds[1]:
            self.least.bounds = (1, len(sheets))
            self.least.fill(len(sheets) // 2 + 1)
        self._least_box.setVisible(len(sheets) > 1)
        least, checks = self.least.read(), [sheet.check(primary, 0, self.bonus.read()) for sheet in sheets]
        wanted = Fraction(self.wanted.read(), 100)
        answer = reverse.which_cd(
            checks, least, wanted, self.campaign.house.cd_typed, or_more=self.manner.read()
        )
        self._found = sheets, primary, answer.cd, least
        goal = breakdowns.group_goal([sheet.name for sheet in sheets], least)
        self.answer.setText(breakdowns.cd(answer.cd) if answer.reached else _("No CD"))
        self.because.setText(breakdowns.reversed_answer(goal, wanted, *answer))
        self.because.setToolTip(plain_tip(fraction(answer.chance)))
        cds = range(min(self.cds[0], answer.cd), max(self.cds[-1], answer.cd) + 1)
        self.charts[0].present(
            bars(
                f"{breakdowns.check_name(primary)}: {goal}",
                "CD",
                [signed(cd) for cd in cds],
                [reverse.chance_at(checks, least, cd) for cd in cds],
                [theme.now.gold if cd == answer.cd else theme.now.success for cd in cds],
            )
        )
