"""A Test, for one or for many: its odds at each CD, and the CD for the odds that are wanted."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QResizeEvent

from fato_desk.campaign.model.setups import CheckSetup, CheckToLoad
from fato_desk.odds import exact, reverse
from fato_desk.rules.abilities import Ability
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.check import BONUS_BOUNDS, Check, Degree
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.charts.figures import ChartData
from fato_desk.ui.destinations import ToTable
from fato_desk.ui.look import theme
from fato_desk.ui.pages.odds.view import WIDEST_CHOICE, PartyPicker, View, captioned
from fato_desk.ui.widgets.adaptive import Folding
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.fields import NumberField
from fato_desk.ui.widgets.inline import InlineChoice
from fato_desk.ui.widgets.layout import card, column, label, plain_tip, row
from fato_desk.ui.widgets.odds_slider import OddsSlider
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns, check_lines
from fato_desk.wording.figures import capital, percent, signed
from fato_desk.wording.figures import exact as fraction
from fato_desk.wording.language import _
from fato_desk.wording.terms import field_name, short, title

_LINES_FOR_A_THIRD_CHART = 46


class CheckView(View):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._sheets: list[Sheet] = []
        self._checks: list[Check] = []
        self._charted = range(0)
        self.party, self.subject = PartyPicker(self), self.watch(Choice(_("Characteristic or ability")))
        self.subject.setMinimumWidth(190)
        subject = captioned(_("Rolled on"), self.subject)
        subject.setMaximumWidth(WIDEST_CHOICE)
        self.bonus, self.least = self.number("bonus", BONUS_BOUNDS, 0), self.number("least", (1, 1), 1)
        self._least_box = captioned(_("How many must pass"), self.least)
        rolled = row((subject, 99), captioned(field_name("bonus"), self.bonus), self._least_box, None)
        each_one, self._together = self.pair(2, 1), self.chart()
        results = column(self._verdict(), (each_one, 1), (self._together, 1))
        self.arrange([Folding((self.party, 1), (rolled, 1))], results)
        by_cd, by_characteristic, together = (chart.cell_clicked for chart in self.charts)
        for clicked in (by_cd, together):
            clicked.connect(lambda _row, column: self.cd.setValue(self._charted[column]))
        by_characteristic.connect(self._choose_characteristic)

    def _verdict(self) -> Folding:
        self.answer, self.because = label(role="headline"), label(role="muted", wrap=True)
        self.cd = OddsSlider(_("Classe di Difficoltà"))
        self.cd.setRange(-1, 1)
        self.cd.valueChanged.connect(self.redraw)
        self.manner = InlineChoice(
            _("How near"), [(False, _("For a chance of about")), (True, _("For a chance of at least"))]
        )
        self.wanted = NumberField("percent", (1, 100))
        self.wanted.fill(60)
        self.wanted.stride = 5
        find = partial(self.desk.attempt, self._find_cd)
        self.wanted.returnPressed.connect(find)
        wish = row(self.manner, self.wanted, label("%", "muted"), Button(_("Find the CD"), find), None, gap=6)
        wish.addWidget(Button(_("Load it at the table"), self._load_at_table, "primary"))
        figure = card(column(self.answer, self.because, None, gap=0), pad=theme.GAP)
        choosing = card(column(row(label("CD", "muted"), (self.cd, 1)), wish), pad=theme.GAP)
        return Folding((figure, 1), (choosing, 2), needs=900)

    def offer(self) -> None:
        self.party.offer()
        is_first = not self.subject.count()
        self.subject.offer(check_lines.choices(self.campaign))
        if is_first:
            self.subject.fill(Characteristic.DESTREZZA)

    def _setup(self) -> CheckSetup:
        fields = check_lines.fields_of(self.subject.read(), Characteristic.INTUIZIONE)
        return CheckSetup(cd=self.cd.value(), bonus=self.bonus.read(), **fields)

    def draw(self) -> None:
        setup, reach = self._setup(), self.campaign.house.cd_slider
        ability = self.campaign.find(Ability, setup.ability)
        sheets = [
            each for each in self.party.read() if not (ability and each.id) or ability in each.abilities
        ]
        if not sheets:
            raise Refusal(Cause.NOBODY_TAKES_IT)
        self._sheets = sheets
        self._checks = checks = [
            each.check(setup.characteristic, setup.cd, setup.bonus, setup.task, ability) for each in sheets
        ]
        if len(sheets) != self.least.bounds[1]:
            self.least.bounds = (1, len(sheets))
            self.least.fill(len(sheets) // 2 + 1)
        self._least_box.setVisible(len(sheets) > 1)
        self.cd.present(setup.cd, (-reach, reach), partial(reverse.chance_at, checks, self.least.read()))
        self.answer.setText(percent(chance := self.cd.chances[setup.cd]))
        self.answer.setToolTip(plain_tip(fraction(chance)))
        alone = breakdowns.check_sum(checks[0], setup.characteristic) if len(checks) == 1 else ""
        self.because.setText(alone or f"{capital(self._goal())}, {breakdowns.cd(setup.cd)}")
        if not self.campaign.roster():
            hint = _("Try any scores here. The characters that you enter will be under Who.")
            self.because.setText(f"{self.because.text()}\n{hint}")
        self._draw_charts(
            setup, breakdowns.check_name(setup.characteristic, setup.task, ability.name if ability else "")
        )

    def _goal(self) -> str:
        return breakdowns.group_goal([each.name for each in self._sheets], self.least.read())

    def _draw_charts(self, setup: CheckSetup, name: str) -> None:
        """They leave out the CDs past which nothing changes."""
        checks, names = self._checks, [each.name for each in self._sheets]
        ends = [setup.cd, *reverse.useful_cds(checks, self.campaign.house.cd_slider)]
        self._charted = cds = range(min(ends), max(ends) + 1)
        columns, marked = [signed(cd) for cd in cds], cds.index(setup.cd)
        if second := self.charts[1].parentWidget():
            second.setVisible(len(checks) > 1 and any(each.id for each in self._sheets))
        self._together.setVisible(len(checks) > 1 and self._is_tall())
        if len(checks) == 1:
            by_cd = [exact.degrees(replace(checks[0], cd=cd)) for cd in cds]
            heading = _("{subject}: the five degrees", subject=f"{names[0]}, {name}")
            layers = [[each[degree] for each in by_cd] for degree in Degree]
            colours = [[theme.now.degrees[degree]] * len(cds) for degree in Degree]
            degrees = [title(each) for each in Degree]
            self.charts[0].present(
                ChartData(heading, "CD", _("Chance"), columns, degrees, layers, colours, marked=marked)
            )
            return
        chances = [[exact.success_at(check, cd) for cd in cds] for check in checks]
        self._draw_together(columns, chances, marked)
        self.charts[0].present(ChartData(name, "CD", _("Character"), columns, names, chances, marked=marked))
        self.charts[1].present(
            ChartData(
                _("Every Test at {cd}", cd=breakdowns.cd(setup.cd)),
                _("Characteristic"),
                _("Character"),
                [short(each) for each in Characteristic],
                names,
                [
                    [exact.success(sheet.check(each, setup.cd, setup.bonus)) for each in Characteristic]
                    for sheet in self._sheets
                ],
                marked=list(Characteristic).index(setup.characteristic),
            )
        )

    def _is_tall(self) -> bool:
        return self.height() >= _LINES_FOR_A_THIRD_CHART * self.fontMetrics().height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._together.setVisible(len(self._checks) > 1 and self._is_tall())

    def _draw_together(self, columns: list[str], chances: list[list[Fraction]], marked: int) -> None:
        least, colours = self.least.read(), theme.now.degrees
        by_cd = [exact.passing(each) for each in zip(*chances, strict=True)]
        bands = {
            _("everyone passes"): (slice(-1, None), Degree.CRITICAL_SUCCESS),
            _("enough pass"): (slice(least, -1), Degree.FULL_SUCCESS),
            _("too few pass"): (slice(1, least), Degree.FAILURE),
            _("nobody passes"): (slice(1), Degree.CRITICAL_FAILURE),
        }
        layers = [[sum(each[counts], Fraction(0)) for each in by_cd] for counts, _degree in bands.values()]
        fills = [[colours[degree]] * len(columns) for _counts, degree in bands.values()]
        self.charts[2].present(
            ChartData(
                _("The group as a whole"),
                "CD",
                _("Chance"),
                columns,
                list(bands),
                layers,
                fills,
                marked=marked,
            )
        )

    def _choose_characteristic(self, _row: int, column: int) -> None:
        self.subject.fill(list(Characteristic)[column])
        self.redraw()

    def _find_cd(self) -> None:
        wanted, reach = Fraction(self.wanted.read(), 100), self.campaign.house.cd_typed
        found = reverse.which_cd(self._checks, self.least.read(), wanted, reach, or_more=self.manner.read())
        self.cd.present(found.cd, (self.cd.minimum(), self.cd.maximum()), None)
        self.redraw()
        self.because.setText(breakdowns.reversed_answer(self._goal(), wanted, *found))

    def _load_at_table(self) -> None:
        setup, people = self._setup(), tuple(each.id for each in self._sheets if each.id)
        score = self._sheets[0].score(setup.characteristic)
        self.desk.go_to(ToTable(check=CheckToLoad(people, setup, score, self.least.read())))
