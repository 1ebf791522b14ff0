from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.records import PeEntry
from fato_desk.campaign.model.validation import BOUNDS
from fato_desk.campaign.roster import experience
from fato_desk.rules.abilities import TRAINING_TURNI, Ability
from fato_desk.rules.character import Character
from fato_desk.rules.names import fold
from fato_desk.rules.refusal import Refusal, Rule
from fato_desk.ui.widgets.day_field import DayField
from fato_desk.ui.widgets.fields import NumberField, TextField, with_steppers
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import add_line, boxed, column, form_layout, label, row
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.figures import listed
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain
from fato_desk.wording.terms import field_name


class TrainingForm(Popover):
    def __init__(self, page: Page, pupil: str, ability: str = "", from_log: str = "") -> None:
        campaign = page.campaign
        title = _("Training for {name}", name=campaign.get(Character, pupil).name)
        super().__init__(page, title, _("Record"), about=lambda: campaign.get(Character, pupil).id)
        self._desk, self._pupil, self._from_log = page.desk, pupil, from_log
        self.ability = TextField(_("From the catalogue, or a new name"), _("Ability"))
        self.ability.fill(ability)
        self.ability.suggest([each.name for each in campaign.by_name(Ability)])
        self.teacher = TextField(_("From the roster, or a name that you vouch for"))
        self.teacher.suggest([each.name for each in campaign.roster() if each.id != pupil])
        self.turni = NumberField("turni", experience.TURNI_BOUNDS)
        self.turni.fill(TRAINING_TURNI)
        self.day = DayField()
        self._hint = label(role="muted", wrap=True)
        lines = form_layout()
        self.cost = NumberField("cost_pe", BOUNDS[Ability]["cost_pe"])
        self._cost_box = boxed(row(label(field_name("cost_pe"), "muted"), self.cost))
        add_line(lines, _("Ability"), row((self.ability, 1), self._cost_box))
        add_line(lines, _("Teacher"), self.teacher)
        add_line(lines, _("Turni"), row(with_steppers(self.turni), None, self.day))
        for field in (self.ability, self.teacher, self.turni):
            field.textChanged.connect(self._explain)
        self._explain()
        fields = {"ability": self.ability, "teacher": self.teacher, "cost": self.cost, "turni": self.turni}
        self.kept = KeptFields(page.desk.typed, "training", **fields)
        self.open(column(lines, self._hint), self.teacher if ability else self.ability)

    def _explain(self) -> None:
        campaign, typed = self._desk.campaign, fold(self.ability.text().strip())
        lines = [
            _("It pays {pe} PE, the pupil's Intuizione.", pe=experience.training_pay(campaign, self._pupil))
        ]
        if known := next((each for each in campaign.all(Ability) if fold(each.name) == typed), None):
            if teachers := [each.name for each in campaign.roster() if known.id in each.abilities]:
                lines.append(_("On the roster it is known to {people}.", people=listed(teachers)))
        elif typed:
            lines.append(_("The ability is new, and goes into the catalogue."))
        elif teacher := next((each for each in campaign.roster() if each.name == self.teacher.text()), None):
            known_to = listed(each.name for each in campaign.sheet_of(teacher).abilities) or "—"
            lines.append(_("The abilities of {name}: {abilities}.", name=teacher.name, abilities=known_to))
        if (turni := self.turni.peek()) and turni < TRAINING_TURNI:
            lines.append(explain(Refusal(Rule.TRAINING_TOO_SHORT, turni=turni, least=TRAINING_TURNI)))
        self._cost_box.setVisible(bool(typed) and not known)
        self._hint.setText(" ".join(lines))

    def accept(self) -> None:
        def record(draft: Draft) -> None:
            experience.record_training(
                draft,
                self._pupil,
                self.teacher.text(),
                self.ability.text(),
                self.turni.read(),
                self.day.read(),
                self.cost.read(),
                self._from_log,
            )

        def recorded(step: Step) -> None:
            self.dismiss()
            self._desk.copy_for_gestione(step.added(PeEntry))

        self._desk.run(record, recorded)
