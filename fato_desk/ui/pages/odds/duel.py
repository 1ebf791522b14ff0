"""The forecast of a duel."""

from fractions import Fraction
from functools import partial

from fato_desk.campaign import playing
from fato_desk.odds import exact
from fato_desk.odds.damage import MOST_VITALITA, damage_of
from fato_desk.odds.duel import HORIZON, Duel, duel
from fato_desk.rules import blows
from fato_desk.rules.character import Character, Role
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.melee import NEED_BOUNDS, gather_pool
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.charts.figures import ChartData, bars
from fato_desk.ui.look import theme
from fato_desk.ui.pages.odds.view import View, captioned
from fato_desk.ui.widgets.adaptive import Folding
from fato_desk.ui.widgets.fields import Choice
from fato_desk.ui.widgets.layout import card, column, label, plain_tip, row
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.figures import exact as fraction
from fato_desk.wording.figures import percent
from fato_desk.wording.language import _
from fato_desk.wording.terms import field_name


class DuelView(View):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.who = {role: self.watch(Choice(role.value)) for role in Role}
        self.vitalita = {
            role: self.number("vitalita", (1, MOST_VITALITA), level)
            for role, level in zip(Role, (16, 14), strict=True)
        }
        self.damage = {role: self.text(text, 96) for role, text in zip(Role, ("1d6+1", "1d6"), strict=True)}
        self.attack, self.parry = self.number("dice", (1, 1), 5), self.number("dice", (1, 1), 4)
        self.to_hit, self.to_parry = self.number("need", NEED_BOUNDS, 2), self.number("need", NEED_BOUNDS, 2)
        self._taken: dict[Role, tuple[object, ...]] = {}
        sides = []
        for role, dice in (
            (Role.PG, ((_("Attack dice"), self.attack), (_("Parry dice"), self.parry))),
            (Role.PNG, ((_("To hit it"), self.to_hit), (_("To parry it"), self.to_parry))),
        ):
            figures = ((field_name("vitalita"), self.vitalita[role]), (_("Damage"), self.damage[role]), *dice)
            sides.append(
                (row((captioned(role.value, self.who[role]), 1), *(captioned(*each) for each in figures)), 1)
            )
        self.answer = label(role="headline")
        assumptions = _(
            "Each turno the PG attacks, then parries or takes damage, until one is at 0 or below. "
            "PM, expiring effects and the debilitato variant are ignored."
        )
        verdict = card(
            column(
                None,
                self.answer,
                label(_("that the PG wins"), "strong"),
                label(assumptions, "small", wrap=True),
                None,
                gap=4,
            )
        )
        turni = self.chart()
        self.arrange(
            [Folding(*sides, gap=theme.PAD * 3)],
            column((Folding((verdict, 2), (self.chart(), 4), (self.chart(), 4), needs=900), 1), (turni, 1)),
        )

    def offer(self) -> None:
        for role, choice in self.who.items():
            people = [each for each in self.campaign.roster() if each.role is role and not each.archived]
            choice.offer([*((each.id, each.name) for each in people), (None, _("Typed figures"))])
        self.attack.bounds = self.parry.bounds = (
            self.campaign.house.fewest_dice,
            self.campaign.house.most_dice,
        )

    def _sheet(self, role: Role) -> Sheet | None:
        """Its figures go into the fields whenever it changes; in between they are the Fato's."""
        sheet = next(
            iter(
                playing.sheets_of(
                    self.campaign, [self.who[role].read()], current=self.desk.weigh_current_state
                )
            ),
            None,
        )
        if sheet:
            character: Character = sheet.character
            dice = (
                (sheet.maestria,) * 2 if role is Role.PG else (character.need_to_hit, character.need_to_parry)
            )
            damage = blows.main_damage(character)
            figures = (sheet.level(Gauge.VITALITA), damage or self.damage[role].text(), *dice)
            if (key := (sheet.id, figures[0], damage, *dice)) != self._taken.get(role):
                self._taken[role] = key
                pair = (self.attack, self.parry) if role is Role.PG else (self.to_hit, self.to_parry)
                for field, figure in zip(
                    (self.vitalita[role], self.damage[role], *pair), figures, strict=True
                ):
                    field.fill(figure)
        return sheet

    def draw(self) -> None:
        sheets, house = {role: self._sheet(role) for role in Role}, self.campaign.house
        pg_deals, png_deals = (
            damage_of(self.damage[role].text(), sheet.scores if sheet else None)
            for role, sheet in sheets.items()
        )
        hit, parry = (
            exact.meeting(gather_pool(dice.read(), house), need.read())
            for dice, need in ((self.attack, self.to_hit), (self.parry, self.to_parry))
        )
        vitalita = (self.vitalita[Role.PG].read(), self.vitalita[Role.PNG].read())
        self.in_background(partial(duel, vitalita, (pg_deals, png_deals), hit, parry), self.show_duel)

    def show_duel(self, result: Duel) -> None:
        self.answer.setText(percent(result.win))
        self.answer.setToolTip(plain_tip(fraction(result.win)))
        turni = [*map(str, range(1, HORIZON + 1)), f">{HORIZON}"]
        colours = [[colour] * len(turni) for colour in (theme.now.success, theme.now.failure)]
        winners = [_("The PG wins"), _("The PNG wins")]
        self.charts[0].present(
            ChartData(
                _("How many turni it takes, in %"),
                _("Turni"),
                _("Chance"),
                turni,
                winners,
                [result.won_in, result.lost_in],
                colours,
            )
        )
        for chart, role, left, colour in zip(
            self.charts[1:],
            Role,
            (result.pg_left, result.png_left),
            (theme.now.success, theme.now.failure),
            strict=True,
        ):
            levels = range(min(left, default=1), max(left, default=0) + 1)
            title = (
                _("Vitalità left if the {role} wins", role=role.value)
                if left
                else _("The {role} cannot win", role=role.value)
            )
            chances = [left.get(level, Fraction(0)) for level in levels]
            chart.present(
                bars(title, _("Vitalità left"), list(map(str, levels)), chances, [colour] * len(levels))
            )
