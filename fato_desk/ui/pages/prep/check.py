"""A prepared Test, open for editing, with this party's chances on its CD slider."""

from fractions import Fraction
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.quest_records import Prepared, Quest, Takers
from fato_desk.campaign.quests import prep
from fato_desk.forecast.prepared_odds import PreparedOdds
from fato_desk.odds import exact, reverse
from fato_desk.rules.abilities import Ability
from fato_desk.ui.look import theme
from fato_desk.ui.look.icons import icon
from fato_desk.ui.pages.prep.outcomes import OutcomesPane
from fato_desk.ui.pages.prep.pane import Pane
from fato_desk.ui.widgets.adaptive import Folding
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.choices import Tick
from fato_desk.ui.widgets.compound import ManyChoice
from fato_desk.ui.widgets.fields import NumberField, TextField
from fato_desk.ui.widgets.inline import InlineChoice, inline, with_caption
from fato_desk.ui.widgets.layout import ShortLabel, column, dress, label, plain_tip, row
from fato_desk.ui.widgets.odds_slider import OddsSlider
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns, check_lines
from fato_desk.wording import prep as words
from fato_desk.wording.figures import percent
from fato_desk.wording.language import _


class CheckPane(Pane):
    def __init__(self, page: Page, menu: QWidget) -> None:
        super().__init__(page, Prepared)
        self._odds: PreparedOdds
        add = self.form.add
        self.name = add("name", inline(TextField(name=_("Name of the Test")), "strong"))
        self.roll = add("roll", InlineChoice(_("Characteristic or ability"), widest=190))
        who = add(
            "takers", InlineChoice(_("Who takes it"), [(key, _(text)) for key, text in words.TAKERS.items()])
        )
        self.named = add("named", ManyChoice(_("Who takes it"), _("Choose who…")))
        self.least = add("least", InlineChoice(_("How many must pass")))
        self.cd = add("cd", inline(NumberField("cd", (-1, 1))))
        self.slider = OddsSlider(_("Classe di Difficoltà"))
        self.slider.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.slider.valueChanged.connect(
            lambda cd: self.desk.run(lambda draft: prep.edit(draft, self.part, cd=cd))
        )
        self.chance, self.members = label(role="good"), ShortLabel(role="small")
        self.wanted = inline(NumberField("percent", (1, 100)))
        self.wanted.fill(60)
        self.wanted.stride = 5
        self.wanted.returnPressed.connect(self._find_cd)
        secret, locked = add("secret", Tick(_("secret"))), add("locked", Tick(_("CD locked")))
        locked.setToolTip(_("Proposing CDs for the whole quest leaves this one alone"))
        self.outcomes = OutcomesPane(page)
        grip = label()
        grip.setPixmap(icon("grip-vertical", theme.now.faint, theme.now.faint).pixmap(14))
        grip.setToolTip(_("Drag it to another place, or onto another scene"))
        grip.setCursor(Qt.CursorShape.OpenHandCursor)
        wish = row(
            Button(_("Find the CD to pass"), self._find_cd, "link"),
            self.wanted,
            label(_("times in 100"), "small"),
            gap=2,
        )
        lines = column(
            row(grip, (self.name, 1), self.chance, menu, gap=2),
            Folding(row(self.roll, who, self.least, None, gap=0), row(secret, locked, None)),
            self.named,
            row(with_caption("CD", self.cd), (self.slider, 1), gap=0),
            row((self.members, 1), wish),
            self.outcomes,
            gap=2,
        )
        dress(self, lines, "block", 4, 8)

    def value(self, field: str) -> Any:
        if field == "least":
            return self._odds.least
        if field == "roll":
            return (
                self.campaign.find(Ability, self.part.ability) or self.part.task or self.part.characteristic
            )
        return super().value(field)

    def store(self, draft: Draft, id: str, field: str, value: Any) -> None:
        prepared = draft.get(Prepared, id)
        changes = check_lines.fields_of(value, prepared.characteristic) if field == "roll" else {field: value}
        prep.edit(draft, prepared, **changes)

    def present(self, prepared: Prepared, quest: Quest) -> None:
        campaign, party = self.campaign, self.party(quest)
        self._odds = odds = PreparedOdds(campaign, prepared, party)
        able, group = odds.takers, odds.group
        self._is_drawn = party.is_drawn
        self.roll.offer(check_lines.choices(campaign))
        self.named.offer_many([(sheet.id, sheet.name, sheet.name) for sheet in party.sheets])
        self.named.setVisible(prepared.takers is Takers.NAMED)
        self.least.offer([(count, words.enough(count, group)) for count in range(1, group + 1)])
        self.least.setVisible(group > 1)
        self.cd.bounds = (-campaign.house.cd_typed, campaign.house.cd_typed)
        self.show_part(prepared)
        self.outcomes.present(prepared)
        reach, chance_at = campaign.house.cd_slider, odds.at
        moving = reverse.useful_cds(odds.checks, reach) or range(-reach, reach + 1)
        self.slider.present(prepared.cd, (moving[0], moving[-1]), chance_at if able else None)
        self.chance.setText(percent(chance_at(prepared.cd), 0) if able else "")
        self.chance.setToolTip(plain_tip(self._goal()))
        self.members.setText(
            words.chances_line([(sheet.name, exact.success(check)) for sheet, check in able])
        )
        sums = (
            f"{sheet.name}: {breakdowns.check_sum(check, prepared.characteristic)}" for sheet, check in able
        )
        self.members.setToolTip(plain_tip("\n".join(sums)))

    def _goal(self) -> str:
        names = [sheet.name for sheet, _check in self._odds.takers]
        return breakdowns.group_goal(
            [_("the group")] if self._is_drawn else names, 1 if self._is_drawn else self._odds.least
        )

    def _find_cd(self) -> None:
        def find() -> None:
            wanted = Fraction(self.wanted.read(), 100)
            answer = reverse.nearest_cd(self._odds.at, wanted, self.campaign.house.cd_typed)

            def tell(_step: Step | None = None) -> None:
                self.desk.said.emit(breakdowns.reversed_answer(self._goal(), wanted, *answer))

            if answer.reached:
                self.desk.run(lambda draft: prep.edit(draft, self.part, cd=answer.cd), tell)
            else:
                tell()

        self.desk.attempt(find)
