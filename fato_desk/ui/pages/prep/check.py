"""A prepared Test, with this party's chances beside its CD slider."""

from fractions import Fraction
from functools import partial
from typing import Any

from fato_desk.campaign import playing, prep
from fato_desk.campaign.draft import Draft, Step
from fato_desk.campaign.quest_records import Prepared, Quest, Takers
from fato_desk.odds import exact, reverse
from fato_desk.rules.abilities import Ability
from fato_desk.rules.characteristics import TASKS, Characteristic, Task
from fato_desk.rules.check import Check
from fato_desk.ui.pages.prep.pane import Pane
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.compound import ManyChoice
from fato_desk.ui.widgets.fields import Choice, NumberField, TextField
from fato_desk.ui.widgets.layout import ShortLabel, boxed, column, label, row
from fato_desk.ui.widgets.members import Member, Members
from fato_desk.ui.widgets.odds_slider import OddsSlider
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns
from fato_desk.wording import prep as words
from fato_desk.wording.figures import capital, percent
from fato_desk.wording.language import _
from fato_desk.wording.terms import term


class CheckPane(Pane):
    def __init__(self, page: Page) -> None:
        super().__init__(page, Prepared)
        self._checks: list[Check] = []
        self._names: list[str] = []
        add = self.form.add
        self.name = add("name", TextField(name=_("Name of the Test")))
        self.roll = add("roll", Choice(_("Characteristic or ability")))
        takers = add(
            "takers",
            Choice(_("Who takes it"), [(each, capital(_(text))) for each, text in words.TAKERS.items()]),
        )
        self.named = add("named", ManyChoice(_("Who takes it"), _("Choose who…")))
        self.cd = add("cd", NumberField("cd", (-1, 1)))
        damage = add("damage", TextField(_("none"), _("Damage on failure")))
        damage.setFixedWidth(84)
        self.slider = OddsSlider(_("Classe di Difficoltà"))
        self.slider.valueChanged.connect(
            lambda cd: self.desk.run(lambda draft: prep.edit(draft, self.part, cd=cd))
        )
        self.members, self.overall = Members(), ShortLabel(role="small")
        self.least, self.wanted = add("least", NumberField("least", (1, 1))), NumberField("percent", (1, 100))
        self.wanted.fill(60)
        self.wanted.stride = 5
        self.least.edited.connect(self._show_odds)
        self.wanted.returnPressed.connect(self._find_cd)
        self._of = label(role="muted")
        self._least_box = boxed(row(label(_("At least"), "muted"), self.least, self._of, gap=6))
        self._wish = boxed(
            row(
                self._least_box,
                label(_("I want about"), "muted"),
                self.wanted,
                label("%", "muted"),
                Button(_("Find the CD"), self._find_cd),
                None,
                gap=6,
            )
        )
        success = add("on_success", TextField(_("What to say on success"), _("What to say on success")))
        failure = add("on_failure", TextField(_("What to say on failure"), _("What to say on failure")))
        self.setLayout(
            column(
                row((self.name, 1), (self.roll, 1)),
                row(label(_("Who takes it"), "muted"), takers, (self.named, 1), None),
                row(label("CD", "muted"), self.cd, (self.slider, 1)),
                self.members,
                self.overall,
                self._wish,
                row(label("✓", "good"), success),
                row(label("✗", "bad"), (failure, 1), label(_("Damage"), "muted"), damage),
                gap=6,
            )
        )
        takers.setMinimumWidth(130)

    def value(self, field: str) -> Any:
        if field == "least":
            return playing.should_pass(self.part, len(self._checks))
        if field != "roll":
            return super().value(field)
        return self.campaign.find(Ability, self.part.ability) or self.part.task or self.part.characteristic

    def store(self, draft: Draft, id: str, field: str, value: Any) -> None:
        prepared, changes = draft.get(Prepared, id), {field: value}
        if isinstance(value, Ability):
            characteristic, task = value.usual_test(prepared.characteristic, None)
            changes = {"ability": value.id, "characteristic": characteristic, "task": task}
        elif isinstance(value, Task):
            changes = {"ability": None, "characteristic": value.characteristic, "task": value}
        elif isinstance(value, Characteristic):
            changes = {"ability": None, "characteristic": value, "task": None}
        prep.edit(draft, prepared, **changes)

    def present(self, prepared: Prepared, quest: Quest) -> None:
        campaign, party = self.campaign, self.party(quest)
        rolls: list[tuple[Any, str]] = [(each, term(each)) for each in Characteristic]
        rolls += [
            (task, f"{term(task)} · {term(each)}")
            for each, tasks in TASKS.items()
            for task in tasks
            if task is not Task.STAYING_UP
        ]
        self.roll.offer(
            rolls
            + [(each, f"{each.name} · {_('Ability')}") for each in campaign.by_name(Ability) if each.active]
        )
        self.named.offer_many([(sheet.id, sheet.name, sheet.name) for sheet in party])
        self.named.setVisible(prepared.takers is Takers.NAMED)
        self.cd.bounds = (-campaign.house.cd_typed, campaign.house.cd_typed)
        takers = playing.takers(campaign, prepared, party)
        self._names, self._checks = (
            [sheet.name for sheet, _check in takers],
            [check for _sheet, check in takers],
        )
        self.members.present(
            [
                Member(sheet.name, exact.success(check), breakdowns.check_sum(check, prepared.characteristic))
                for sheet, check in takers
            ]
        )
        self.least.bounds = (1, max(1, len(takers)))
        self.show_part(prepared)
        self._of.setText(_("of {n} pass.", n=len(takers)))
        self._least_box.setVisible(len(takers) > 1)
        self._wish.setVisible(bool(takers))
        self._show_odds()

    def _show_odds(self) -> None:
        reach, least = self.campaign.house.cd_slider, self.least.peek() or 1
        chance_at = partial(reverse.chance_at, self._checks, least)
        self.slider.present(self.part.cd, (-reach, reach), chance_at if self._checks else None)
        goal = breakdowns.group_goal(self._names, least)
        said = _(
            "At this CD, {goal} {chance} of the time.",
            goal=goal,
            chance=percent(chance_at(self.part.cd)),
        )
        self.overall.setText(said if self._checks else _("There is no PG who can take this Test."))

    def _find_cd(self) -> None:
        def find() -> None:
            least, wanted = self.least.read(), Fraction(self.wanted.read(), 100)
            answer = reverse.which_cd(self._checks, least, wanted, self.campaign.house.cd_typed)

            def tell(_step: Step | None = None) -> None:
                self.desk.said.emit(
                    breakdowns.reversed_answer(breakdowns.group_goal(self._names, least), wanted, *answer)
                )

            if answer.reached:
                self.desk.run(lambda draft: prep.edit(draft, self.part, cd=answer.cd), tell)
            else:
                tell()

        self.desk.attempt(find)
