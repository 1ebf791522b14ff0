"""The forecast of a scene, a quest or a typed row of Tests."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from fato_desk.campaign import playing, prep
from fato_desk.campaign.quest_records import Quest, Scene
from fato_desk.forecast import legs as forecast
from fato_desk.odds import exact, route
from fato_desk.odds.damage import MOST_VITALITA, damage_of
from fato_desk.odds.route import Journey, Leg
from fato_desk.rules.check import Check
from fato_desk.rules.dice import parse_wholes
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import Cause, Refusal, require_range
from fato_desk.ui.charts.figures import ChartData
from fato_desk.ui.look import theme
from fato_desk.ui.pages.odds.view import View, captioned
from fato_desk.ui.widgets.adaptive import Folding
from fato_desk.ui.widgets.fields import Choice, TextField
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.layout import boxed, card, column, label, plain_tip, row
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import prep as words
from fato_desk.wording.figures import decimal, percent
from fato_desk.wording.figures import exact as fraction
from fato_desk.wording.language import _
from fato_desk.wording.terms import field_name


class RouteView(View):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.source = self.watch(Choice(_("Route")))
        self.source.setMinimumWidth(300)
        self.score, self.vitalita = (
            self.number("score", (1, 20), 6),
            self.number("vitalita", (1, MOST_VITALITA), 10),
        )
        self.cds, self.damage = self.text("0 -2 -2", 180), self.text("1d6", 130)
        typed = (
            (field_name("score"), self.score),
            (field_name("vitalita"), self.vitalita),
            (_("The CDs, in order"), self.cds),
            (_("Damage on failure"), self.damage),
        )
        self._typed = boxed(row(*(captioned(*each) for each in typed)))
        self.fight = self.watch(Choice(_("Fight")))
        self.fight.setMinimumWidth(260)
        self._assumed = StoringForm(
            self,
            self.desk,
            "route",
            lambda draft, id, _field, text: prep.edit(draft, draft.get(Scene, id), fight_damage=text),
        )
        self.fight_damage = self._assumed.add("fight_damage", TextField("0"))
        self._fights = boxed(
            row(
                captioned(_("Fight"), self.fight),
                captioned(_("Assumed damage to each PG"), self.fight_damage),
            )
        )
        self.answer, self.assumptions = label(role="headline"), label(role="muted", wrap=True)
        verdict = card(
            row(
                self.answer,
                label(_("that someone\ngoes down"), "strong"),
                (self.assumptions, 1),
                gap=theme.PAD * 2,
            ),
            pad=theme.GAP,
        )
        controls = Folding(captioned(_("Route"), self.source), row(self._typed, self._fights, None))
        self.arrange([controls], column(verdict, (self.pair(2, 3), 1)))

    def offer(self) -> None:
        options: list[tuple[str | None, str]] = []
        for quest in prep.quests(self.campaign):
            options += [
                (quest.id, quest.name),
                *((scene.id, f"    {scene.name}") for scene in prep.scenes_of(self.campaign, quest)),
            ]
        self.source.offer([*options, (None, _("A typed route"))])
        self.score.bounds = (self.campaign.house.lowest_score, self.campaign.house.highest_score)

    def _typed_route(self) -> tuple[list[str], list[tuple[int, list[Leg]]], str]:
        score, damage, reach = self.score.read(), damage_of(self.damage.text()), self.campaign.house.cd_typed
        legs = []
        for cd in parse_wholes(self.cds.text()):
            require_range("cd", cd, (-reach, reach))
            legs.append(Leg(exact.success(Check(score, cd)), damage))
        return [f"{field_name('score')} {score}"], [(self.vitalita.read(), legs)], words.route_assumptions([])

    def _prepared_route(
        self, quest: Quest, scenes: list[Scene]
    ) -> tuple[list[str], list[tuple[int, list[Leg]]], str]:
        fights = forecast.fights(self.campaign, scenes)
        self._fights.setVisible(bool(fights))
        self.fight.offer([(scene.id, scene.name) for scene in fights])
        if scene := self.campaign.find(Scene, self.fight.read()):
            self._assumed.show(scene.id, partial(getattr, scene))
        party = playing.sheets_of(
            self.campaign, playing.party_of(self.campaign, quest), current=self.desk.weigh_current_state
        )
        if not party:
            raise Refusal(Cause.NOBODY_TO_WEIGH)
        starts = (sheet.level(Gauge.VITALITA) for sheet in party)
        routes = list(zip(starts, forecast.legs(self.campaign, scenes, party), strict=True))
        return [sheet.name for sheet in party], routes, words.route_assumptions(fights)

    def draw(self) -> None:
        scene = self.campaign.find(Scene, self.source.read())
        quest = self.campaign.find(Quest, scene.quest if scene else self.source.read())
        self._typed.setVisible(quest is None)
        if quest:
            names, routes, assumed = self._prepared_route(
                quest, [scene] if scene else prep.scenes_of(self.campaign, quest)
            )
        else:
            self._fights.hide()
            names, routes, assumed = self._typed_route()
        self.in_background(
            lambda: [route.journey(*each) for each in routes], partial(self.show_journeys, names, assumed)
        )

    def show_journeys(self, names: list[str], assumed: str, journeys: Sequence[Journey]) -> None:
        anyone = route.anyone_down(journeys)
        self.answer.setText(percent(anyone))
        self.answer.setToolTip(plain_tip(fraction(anyone)))
        self.assumptions.setText(assumed)
        ends = [_("Passes everything"), _("Goes down")]
        levels = range(max(max(each.left) for each in journeys) + 1)
        steps = [str(level or "≤0") for level in levels]
        means = [
            f"{name if len(name) <= 10 else name[:9] + '…'} ({decimal(each.mean_left)})"
            for name, each in zip(names, journeys, strict=True)
        ]
        left = [[each.left.get(level, Fraction(0)) for level in levels] for each in journeys]
        figures = (
            ChartData(
                _("How it ends"),
                _("Outcome"),
                "PG",
                ends,
                names,
                [[each.passes_all, each.down] for each in journeys],
            ),
            ChartData(
                _("Vitalità left, in %"), _("Vitalità at the end"), _("PG (its average)"), steps, means, left
            ),
        )
        colours = (
            [theme.now.success, theme.now.failure],
            [theme.now.success if level else theme.now.failure for level in levels],
        )
        for chart, figure, shades in zip(self.charts, figures, colours, strict=True):
            # One PG reads better as bars than as a map of one row.
            alone = figure._replace(y_name=_("Chance"), colours=[shades])
            chart.present(alone if len(names) == 1 else figure._replace(hues=shades))
