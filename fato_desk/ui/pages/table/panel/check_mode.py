"""The Test: for one character, for several, or on a typed score."""

from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from fato_desk.campaign.model.quest_records import Prepared
from fato_desk.campaign.model.setups import CheckSetup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import prepared_tests
from fato_desk.campaign.rolls.check import PlannedCheck, on_typed_score
from fato_desk.odds import exact, reverse
from fato_desk.rules.abilities import Ability, uses_left
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import AVERAGE_SCORES, Characteristic, Task
from fato_desk.rules.check import BONUS_BOUNDS, Check
from fato_desk.rules.gauges import Health
from fato_desk.rules.melee import Verdict
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.desk import Desk
from fato_desk.ui.pages.table.panel import reading
from fato_desk.ui.pages.table.panel.cd_row import CdRow
from fato_desk.ui.pages.table.panel.details import Detail, captioned
from fato_desk.ui.pages.table.panel.mode import Mode, reflect
from fato_desk.ui.pages.table.panel.purpose import OfferedTest, PurposeField
from fato_desk.ui.pages.table.panel.reading import Reading
from fato_desk.ui.pages.table.panel.strips import Tile
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.fields import NumberField, with_steppers
from fato_desk.ui.widgets.layout import boxed, column, label, row
from fato_desk.ui.widgets.members import Member
from fato_desk.wording import breakdowns, roll_titles
from fato_desk.wording.figures import number
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.roll_titles import Sentence
from fato_desk.wording.terms import term

_UNOPPOSED = {"opponent": None, "opposed_by": None, "opposing_cd": 0, "held": ()}


def _bearing_on_a_test(campaign: Campaign, sheet: Sheet) -> object:
    return (
        sheet.character.scores,
        sheet.effects,
        sheet.abilities,
        sheet.health is Health.DEBILITATO,
        campaign.uses(sheet.id),
    )


class CheckMode(Mode[CheckSetup]):
    offers_wanted = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, CheckSetup(Characteristic.FORZA))
        self.score = AVERAGE_SCORES.forza
        self.least_wanted = 0  # of a group; 0 is everyone
        self.offers: list[OfferedTest] = []
        self._tasks = [
            OfferedTest(each, term(each), f"{term(each)} · {term(each.characteristic)}")
            for each in sorted(Task, key=term)
        ]
        self._offered_for: object = None
        self._stands_in = False  # the title shows the Test's own name
        self._cd_for_one = 0  # while a group has a CD of its own
        self.tiles = {each: Tile(each, key) for key, each in enumerate(Characteristic, 1)}
        for characteristic, tile in self.tiles.items():
            tile.clicked.connect(partial(self.choose, characteristic))
        self._score_box, self._least_box = QWidget(), QWidget()
        self.cd = CdRow(self)
        self.cd.slider.setObjectName("cd_slider")

    @cached_property
    def score_field(self) -> NumberField:
        field = self.number("score", (1, 1), self._type_score)
        no_row = label(_("No row is selected, so type the score"), "muted")
        self._score_box.setLayout(row(no_row, with_steppers(field), None))
        return field

    @cached_property
    def least(self) -> NumberField:
        field = self.number("least", (1, 1), self._type_least)
        self._least_box.setLayout(row(label(_("How many must pass"), "muted"), with_steppers(field), None))
        return field

    def arranged(self) -> QLayout:
        return column(row(*self.tiles.values(), gap=4), self._score_box, self._least_box, self.cd, gap=4)

    def arranged_details(self) -> QLayout:
        from fato_desk.ui.widgets.compound import NumberedChoice

        self.bonus = self.number("bonus", BONUS_BOUNDS)
        self.rival = self.chooser(NumberedChoice(_("Opponent")), self._choose_rival)
        self.rival_score = self.chooser(
            Choice(_("The opponent's characteristic")), lambda each: self.change(opposed_by=each)
        )
        self.rival_cd = self.number("cd", (-1, 1), lambda cd: self.change(opposing_cd=cd))
        rivals_score = captioned(_("Who rolls on"), self.rival_score)
        self._opposed_box = boxed(
            row((rivals_score, 1), captioned("CD", with_steppers(self.rival_cd)), gap=6)
        )
        bonus = captioned(_("Bonus / Malus"), with_steppers(self.bonus))
        return row(bonus, (captioned(_("Against someone"), self.rival), 1), (self._opposed_box, 2), gap=6)

    def _leave_behind(self, before: set[str], now: set[str]) -> None:
        """The Bonus is for those whom it was set for, and a group's CD for that group."""
        if len(before) <= 1 < len(now):
            self._cd_for_one = self.setup.cd
        self.setup, self.carried = replace(self.setup, bonus=0, **_UNOPPOSED), {"cd"} if before else set()
        if (
            (prepared := self._prepared())
            and now
            and now <= set(prepared_tests.still_to_roll(self.campaign, prepared))
        ):
            return  # its dice come one by one
        if len(now) <= 1 < len(before) or self._is_half_rolled():
            self.setup, self.least_wanted = replace(self.setup, cd=self._cd_for_one, prepared=None), 0

    def begin_turno(self) -> None:
        if not self._prepared():
            self.setup, self._cd_for_one = replace(self.setup, cd=0), 0

    def _prepared(self) -> Prepared | None:
        return self.campaign.find(Prepared, self.setup.prepared)

    def _is_half_rolled(self) -> bool:
        attempt = prepared_tests.attempt_of(self.campaign, self.setup.prepared or "")
        return attempt is not None and attempt.verdict is None

    def choose(self, characteristic: Characteristic, *_checked: bool) -> None:
        ability = self.campaign.find(Ability, self.setup.ability)
        kept = ability.id if ability and ability.characteristic in (None, characteristic) else None
        self.change(characteristic=characteristic, task=None, ability=kept, prepared=None)

    def change(self, **fields: Any) -> None:
        super().change(**{"held": (), **fields})

    def unoppose(self) -> None:
        self.change(**_UNOPPOSED)

    def _choose_rival(self, id: str | None) -> None:
        opposed_by = self.setup.opposed_by or self.setup.characteristic
        self.change(**({"opponent": id, "opposed_by": opposed_by} if id else _UNOPPOSED))

    def present_details(self) -> None:
        setup, reach, own = self.setup, self.campaign.house.cd_typed, self.only_one()
        reflect(self.bonus, setup.bonus)
        self.rival.setEnabled(bool(own))
        self.rival.offer(self.opponents_of(own.id if own else None, _("Nobody")))
        self.rival.fill(setup.opponent if setup.opposed_by else None)
        self._opposed_box.setVisible(bool(setup.opposed_by))
        rival = self.campaign.find(Character, setup.opponent)
        scores = self.campaign.sheet_of(rival).scores if rival else None
        self.rival_score.offer(
            [(each, f"{term(each)} {scores[each] if scores else ''}") for each in Characteristic]
        )
        self.rival_score.fill(setup.opposed_by)
        self.rival_cd.bounds = (-reach, reach)
        reflect(self.rival_cd, setup.opposing_cd)

    def _read_opposed(self, check: Check) -> Reading | None:
        setup, rival = self.setup, self.campaign.find(Character, self.setup.opponent)
        if not (
            rival
            and setup.opposed_by
            and (opposing := PlannedCheck(self.campaign, self.sheets[0], setup).opposing)
        ):
            return None
        self.cd.present(lambda cd: exact.opposed_checks(replace(check, cd=cd), opposing)[Verdict.WIN])
        theirs = f"{rival.name}: {breakdowns.check_sum(opposing, setup.opposed_by)}"
        found = reading.of_opposed_check(check, setup.characteristic, opposing, theirs)
        if not setup.held:
            return found
        waiting = _("Rolled {die}: now the die of {name}", die=setup.held[0], name=rival.name)
        return found._replace(caption=waiting, dice=(1,))

    def take_offer(self, offered: Task | Ability) -> None:
        if isinstance(offered, Task):
            self.choose(offered.characteristic)
            self.change(task=offered)
        else:
            characteristic, task = offered.usual_test(self.setup.characteristic, self.setup.task)
            self.change(ability=offered.id, characteristic=characteristic, task=task)

    def _named(self) -> list[Detail]:
        """Return what gives the Test a name. The first stands in the title, unless the Fato wrote one."""
        setup, prepared = self.setup, self._prepared()
        ability = self.campaign.find(Ability, setup.ability)
        return [
            *(self.detail(prepared.name, prepared=None) if prepared else ()),
            *(self.detail(ability.name, ability=None) if ability else ()),
            *(self.detail(term(setup.task), task=None) if setup.task else ()),
        ]

    def drop_name(self) -> None:
        if self._stands_in:
            self._named()[0].clear()

    def _type_score(self, score: int) -> None:
        self.score = score
        self.edited.emit()

    def _type_least(self, least: int) -> None:
        self.least_wanted = 0 if least == len(self.sheets) else least
        self.edited.emit()

    def follow(self, sheets: list[Sheet]) -> None:
        before, now = ({sheet.id for sheet in each} for each in (self.sheets, sheets))
        if before != now:
            self._leave_behind(before, now)
        super().follow(sheets)
        if (offered_for := [_bearing_on_a_test(self.campaign, each) for each in sheets]) != self._offered_for:
            self._offered_for = offered_for
            self._offer(sheets)
        offered = [each.value for each in self.offers]
        if self.campaign.find(Ability, self.setup.ability) not in offered:
            self.setup = replace(self.setup, ability=None)
        if self.setup.task not in offered:
            self.setup = replace(self.setup, task=None)

    def _offer(self, sheets: list[Sheet]) -> None:
        debilitato = any(sheet.health is Health.DEBILITATO for sheet in sheets)
        self.offers = [
            self._offer_of(ability)
            for ability in (sheets[0].abilities if sheets else ())
            if ability.active and all(ability in sheet.abilities for sheet in sheets)
        ]
        self.offers += [each for each in self._tasks if debilitato or each.value is not Task.STAYING_UP]
        self._score_box.setVisible(not sheets)
        self._least_box.setVisible(len(sheets) > 1)
        for characteristic, tile in self.tiles.items():
            tile.present(*self._tile_texts(characteristic), of_group=len(sheets) > 1)

    def _offer_of(self, ability: Ability) -> OfferedTest:
        counts = [uses_left(ability, self.campaign.uses(sheet.id)) for sheet in self.sheets]
        left = min((count for count in counts if count is not None), default=None)
        uses = "" if left is None else ngettext("{n} use left", "{n} uses left", left)
        line = f"{ability.name} · {breakdowns.commas(_('ability'), *breakdowns.ability_costs(ability), uses)}"
        tip = f"{breakdowns.ability_does(ability)}\n{ability.description}".strip()
        return OfferedTest(ability, ability.name, line, tip)

    def _tile_texts(self, characteristic: Characteristic) -> tuple[str, str]:
        scores = sorted({sheet.score(characteristic) for sheet in self.sheets})
        shown = "–".join(map(number, dict.fromkeys(scores[:1] + scores[-1:])))
        parts = [term(characteristic)]
        if len(self.sheets) == 1:
            sheet = self.sheets[0]
            modifiers = sheet.modifiers(characteristic)
            parts = [f"{parts[0]} {sheet.character.scores[characteristic]}", *breakdowns.terms(modifiers)]
        return shown, breakdowns.commas(*parts)

    def _checks(self) -> list[Check]:
        if not self.sheets:
            return [on_typed_score(self.campaign, self.score, self.setup)]
        return [PlannedCheck(self.campaign, sheet, self.setup).check for sheet in self.sheets]

    def sentence(self, purpose: PurposeField) -> Sentence:
        named, names = self._named(), [sheet.name for sheet in self.sheets]
        purpose.offer(self.offers, named[0].text if named else "")
        self._stands_in = bool(named) and not purpose.purpose()
        if self._stands_in and self.setup.ability and not self._prepared():
            return roll_titles.using(names, purpose.text())
        return roll_titles.trying(names, self.setup.characteristic, purpose.text(), purpose.is_being_typed())

    def details(self) -> list[Detail]:
        setup, found = self.setup, self._named()[self._stands_in :]
        found += self.detail(breakdowns.bonus(setup.bonus), bonus=0)
        if setup.opposed_by and setup.opponent:
            against = _("Against {name}", name=self.name_of(setup.opponent))
            theirs = breakdowns.commas(against, term(setup.opposed_by), breakdowns.cd(setup.opposing_cd))
            found.append(Detail(theirs, self.unoppose))
        return found

    def present(self) -> Reading:
        found, ability = self._read(), self.campaign.find(Ability, self.setup.ability)
        self._least_box.setEnabled(self._prepared() is None)  # its verdict goes by what was prepared
        if ability and (costs := breakdowns.ability_costs(ability)):
            return found._replace(sum=f"{_('It costs {cost}', cost=breakdowns.commas(*costs))}. {found.sum}")
        return found

    def _read(self) -> Reading:
        setup, house, checks = self.setup, self.campaign.house, self._checks()
        least = min(self.least_wanted or len(checks), len(checks))

        self.tiles[setup.characteristic].setChecked(True)
        if not self.sheets:
            self.score_field.bounds = (house.lowest_score, house.highest_score)
            reflect(self.score_field, self.score)
        elif len(checks) > 1:
            self.least.bounds = (1, len(checks))
            reflect(self.least, least)
        if setup.opposed_by and self.sheets and (opposed := self._read_opposed(checks[0])):
            return opposed
        self.cd.present(partial(reverse.chance_at, checks, least))
        if len(checks) == 1:
            return reading.of_check(checks[0], setup.characteristic)
        members = [
            Member(sheet.name, exact.success(check), breakdowns.check_sum(check, setup.characteristic))
            for sheet, check in zip(self.sheets, checks, strict=True)
        ]
        return reading.of_group(members, least)

    def after_roll(self) -> None:
        if self._is_half_rolled():
            self.setup = replace(self.setup, bonus=0)
            return
        once = self.setup.task is Task.STAYING_UP
        self.setup = replace(
            self.setup,
            bonus=0,
            ability=None,
            prepared=None,
            task=None if once else self.setup.task,
            **_UNOPPOSED,
        )

    def nudge(self, by: int) -> None:
        self.cd.nudge(by)

    def pick(self) -> None:
        self.offers_wanted.emit()

    def type_bonus(self) -> None:
        self.bonus.take_focus()

    def choose_by_number(self, place: int) -> None:
        self.choose(list(Characteristic)[place])
