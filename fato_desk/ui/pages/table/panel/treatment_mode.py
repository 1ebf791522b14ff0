"""Medicare's controls: who tends whom, for what, and how hard it is."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout

from fato_desk.campaign.model.setups import TreatmentSetup, afresh
from fato_desk.campaign.rolls import suggestions
from fato_desk.campaign.rolls.suggestions import SuggestedRoll
from fato_desk.campaign.rolls.treatment import PlannedTreatment
from fato_desk.odds import exact
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.check import BONUS_BOUNDS
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.treatment import ACTIONS_BOUNDS, Procedure
from fato_desk.ui.desk import Desk
from fato_desk.ui.pages.table.panel import reading
from fato_desk.ui.pages.table.panel.cd_row import CdRow
from fato_desk.ui.pages.table.panel.details import Detail, captioned
from fato_desk.ui.pages.table.panel.mode import Mode, reflect
from fato_desk.ui.pages.table.panel.purpose import PurposeField
from fato_desk.ui.pages.table.panel.reading import Reading
from fato_desk.ui.pages.table.panel.word_choices import WordChoice
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.few_lines import FewLines
from fato_desk.ui.widgets.fields import TextField, with_steppers
from fato_desk.ui.widgets.layout import column, label, row
from fato_desk.wording import breakdowns, treatments
from fato_desk.wording.figures import number
from fato_desk.wording.language import _
from fato_desk.wording.roll_titles import Sentence
from fato_desk.wording.terms import term, title


class TreatmentMode(Mode[TreatmentSetup]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, TreatmentSetup(Characteristic.DESTREZZA))
        self.picker = self.medic = self.chooser(WordChoice(_("Medic")), self._choose_medic)
        self.medic.as_word("title")
        self.patient = self.chooser(Choice(_("Patient")), self._choose_patient)
        self.procedure = self.chooser(Choice(_("Treatment")), self._choose_procedure)
        self.procedure.offer([(each, title(each)) for each in Procedure])
        self.effect = self.chooser(
            Choice(_("The effect that it ends")), lambda id: self._change_treatment(effect=id)
        )
        self.heals = TextField(_("none"), _("Vitalità given back when it is finished"))
        self.heals.setToolTip(_("A number or dice, such as 1d4, given back when the treatment is finished"))
        self.heals.setFixedWidth(76)
        self.heals.edited.connect(lambda: self._change_treatment(heals=self.heals.text().strip()))
        self.heals.returnPressed.connect(self.done_typing)
        self.at_stake = FewLines("small")
        self._wounds, self._medics = set[str](), set[str]()  # as they stood when last shown
        self.cd = CdRow(self)

    def arranged(self) -> QLayout:
        return column(
            row((self.patient, 1), (self.procedure, 1), (self.effect, 1), gap=6),
            row(label(_("Gives back PV"), "muted"), self.heals, (self.at_stake, 1), gap=6),
            self.cd,
            gap=4,
        )

    def arranged_details(self) -> QLayout:
        self.skill = self.chooser(Choice(_("Characteristic or ability")), self._choose_skill)
        self.needed = self.number(
            "actions", ACTIONS_BOUNDS, lambda count: self._change_treatment(actions=count)
        )
        self._needed_box = captioned(_("Actions needed"), with_steppers(self.needed))
        self.bonus = self.number("bonus", BONUS_BOUNDS)
        skill = captioned(_("Characteristic or ability"), self.skill)
        return row(
            (skill, 1), captioned(_("Bonus / Malus"), with_steppers(self.bonus)), self._needed_box, gap=6
        )

    def _choose_medic(self, id: str) -> None:
        self.handed_over.emit(SuggestedRoll(id, self.setup))

    def repeat(self, setup: Any) -> None:
        self.load(setup)  # its CD is the procedure's, and not left over from another roll

    def subjects(self) -> list[str]:
        return [self.setup.opponent] if self.setup.opponent else []

    def sentence(self, purpose: PurposeField) -> Sentence:
        lead = _("{name} is tended by", name=self.name_of(self.setup.opponent) or _("Someone"))
        return Sentence.of(lead, self.medic.currentText())

    def details(self) -> list[Detail]:
        setup, ability = self.setup, self.campaign.find(Ability, self.setup.ability)
        skill = ability.name if ability else term(setup.characteristic)
        return [
            *self.detail(skill, ability=None, characteristic=Characteristic.DESTREZZA),
            *self.detail(breakdowns.bonus(setup.bonus), bonus=0),
        ]

    def _patient(self) -> Character | None:
        return self.campaign.find(Character, self.setup.opponent)

    def _wounds_and_free_medics(self) -> tuple[set[str], set[str]]:
        campaign, patient = self.campaign, self._patient()
        wounds = {each.id for each in suggestions.wounds_of(patient)} if patient else set()
        return wounds, {
            each for each in campaign.at_table() if suggestions.can_tend(campaign, campaign.sheet(each))
        }

    def catch_up(self) -> bool:
        wounds, medics = self._wounds_and_free_medics()
        if wounds - self._wounds:
            self.load(suggestions.treatment_of(self.campaign, str(self.setup.opponent)))
        return (wounds, medics) != (self._wounds, self._medics)

    def _change_treatment(self, **fields: Any) -> None:
        self.change(treatment=replace(self.setup.treatment, **fields))

    def _choose_patient(self, id: str) -> None:
        self.load(suggestions.treatment_of(self.campaign, id))
        self.edited.emit()

    def _choose_procedure(self, procedure: Procedure) -> None:
        cd, actions = procedure.cd_and_actions(self.campaign.house)
        patient, before = self._patient(), self.setup.treatment
        effect = suggestions.effect_for(patient, procedure, before.effect) if patient else None
        self.change(cd=cd, treatment=replace(before, procedure=procedure, actions=actions, effect=effect))

    def _choose_skill(self, skill: Characteristic | Ability) -> None:
        if isinstance(skill, Ability):
            self.change(ability=skill.id, characteristic=skill.usual_test(Characteristic.DESTREZZA, None)[0])
        else:
            self.change(ability=None, characteristic=skill)

    def load(self, setup: Any) -> None:
        super().load(setup)
        self.heals.fill(setup.treatment.heals)

    def present_details(self) -> None:
        if medic := self.only_one():
            scores = ((each, f"{term(each)} {number(medic.score(each))}") for each in Characteristic)
            self.skill.offer([*scores, *((each, each.name) for each in medic.abilities if each.active)])
            self.skill.fill(self.campaign.find(Ability, self.setup.ability) or self.setup.characteristic)
        reflect(self.needed, self.setup.treatment.actions)
        reflect(self.bonus, self.setup.bonus)
        self._needed_box.setVisible(self.setup.treatment.procedure is Procedure.OTHER)

    def present(self) -> Reading:
        self._wounds, self._medics = self._wounds_and_free_medics()
        self.setEnabled(bool(medic := self.only_one()))
        if medic is None:
            return Reading(None, _("Select one row at the table"))
        seated = [self.campaign.sheet(each) for each in self.campaign.at_table()]
        patient, treatment = self._patient(), self.setup.treatment
        if not any(each.active and each.id == self.setup.ability for each in medic.abilities):
            self.setup = replace(self.setup, ability=None)
        self.medic.offer([(each.id, each.name) for each in seated])
        if patient and patient.id not in self.campaign.at_table():  # it left after the roll was asked for
            seated.append(self.campaign.sheet_of(patient))
        self.patient.offer(
            [(each.id, f"{each.name} · {number(each.level(Gauge.VITALITA))} PV") for each in seated]
        )
        borne = (each for each in (patient.state.effects if patient else ()) if not each.kind.innate)
        ends = ((each.id, _("Ends: {effect}", effect=each.name)) for each in borne)
        self.effect.offer([(None, _("Ends no effect")), *ends])
        for choice, value in (
            (self.medic, medic.id),
            (self.patient, self.setup.opponent),
            (self.procedure, treatment.procedure),
            (self.effect, treatment.effect),
        ):
            choice.fill(value)
        planned = PlannedTreatment(self.campaign, medic, self.setup)
        self.cd.present(partial(exact.success_at, planned.check))
        self.at_stake.setText(treatments.at_stake(planned))
        return reading.of_check(planned.check, self.setup.characteristic)

    def after_roll(self) -> None:
        self.load(afresh(self.setup))

    def nudge(self, by: int) -> None:
        self.cd.nudge(by)

    def pick(self) -> None:
        self.patient.open()

    def type_bonus(self) -> None:
        self.bonus.take_focus()
