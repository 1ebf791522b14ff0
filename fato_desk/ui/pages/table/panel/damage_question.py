"""After a hit whose damage is not known, the panel asks for it, and can remember the answer."""

import re
from functools import partial

from PySide6.QtCore import Qt, Signal

from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.records import OwedBlow
from fato_desk.campaign.rolls import usual_damage, wounds
from fato_desk.rules.character import Character
from fato_desk.ui.desk import Desk
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import Button, literal
from fato_desk.ui.widgets.choices import Tick
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import ShortLabel, boxed, column, dress, label, row
from fato_desk.ui.widgets.overlays import Entering
from fato_desk.wording import status
from fato_desk.wording.figures import listed
from fato_desk.wording.language import _
from fato_desk.wording.ready_weapons import examples_notice, ready_weapons
from fato_desk.wording.roll_titles import Sentence

_KEY_OR_DIE = re.compile(r"\s*[dD]\s*([0-9]+)\s*")  # by habit, D is pressed though the field is already open
_LONGEST_NAME = 150  # pixels


class DamageQuestion(Entering):
    built = Signal()  # at the first question. Its `target` is for the panel's title
    closed = Signal()
    landed = Signal(object)  # the Step that dealt the damage
    other_damage_wanted = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._campaign = desk, desk.campaign
        self.owed: list[OwedBlow] = []  # several, where they come from one failed Test
        self._took_focus_unasked = self._is_tick_set = False
        self._put_off: set[str] = set()  # the owed blows that the Fato left for later, on this row
        self.hide()

    def _build(self) -> None:
        from fato_desk.ui.pages.table.panel.word_choices import NameChoice

        self.target = NameChoice(_("Target"))
        self.amount = TextField(_("a number, or dice such as 1d6+2"), _("How much damage?"))
        self.amount.edited.connect(self._propose_to_remember)
        self._kept = KeptFields(self._desk.typed, "damage", amount=self.amount)
        self.confirm = Button(_("Deal it"), self.accept, "primary")
        self.examples = [
            Button(f"{each.name} {each.damage}", partial(self._take_example, each.damage), "chip")
            for each in ready_weapons()
        ]
        notice = ShortLabel(examples_notice(), "small").filling()
        self._examples = boxed(column(row(*self.examples, None, gap=4), notice, gap=2))
        self.remember = Tick()
        self.remember.edited.connect(self._leave_tick_alone)
        self.other_damage = Button(_("Other damage"), self._want_other_damage, "quiet")
        self.other_damage.setToolTip(_("Leave this blow for later, and wound the selected row instead"))
        ways_out = Button(_("No damage"), self._waive, "quiet"), Button(_("Later"), self.dismiss, "quiet")
        top = row(label(_("How much damage?"), "strong"), None, self.other_damage, *ways_out, gap=0)
        lines = column(top, row((self.amount, 1), self.confirm), self._examples, self.remember, gap=6)
        dress(self, lines, "block", theme.GAP - 2)
        self.built.emit()

    @property
    def is_a_blow(self) -> bool:
        return bool(self.owed) and not self.owed[0].is_hazard

    @property
    def lacks_a_target(self) -> bool:
        """A target that the roll named is changed by correcting it, so that hit and wound agree."""
        return self.is_a_blow and not self._campaign.find(Character, self.owed[0].target)

    def _victim(self) -> str | None:
        return self.target.read() if self.lacks_a_target else self.owed[0].target

    def _attacker(self) -> Character | None:
        return self._campaign.find(Character, self.owed[0].attacker)

    def ask(self, owed: OwedBlow, *, by_command: bool = False) -> None:
        """A formula that is known is ready to confirm. `by_command` says that the Fato asked for Danno."""
        if not self.layout():
            self._build()
        is_new = owed not in self.owed
        self.owed = wounds.together_with(self._campaign, owed)
        self.other_damage.setVisible(by_command)
        self._took_focus_unasked = not by_command
        self._offer_targets()
        if is_new:
            self._is_tick_set, self._kept.subject = False, None
            self.target.fill(owed.target)
            self.amount.restore_typed(owed.blow.formula)
            self.amount.setModified(False)
            self._kept.restore(self.owed[0].id)
            self._propose_to_remember()
        self.follow()

    def ask_if_due(self, selected: list[str]) -> None:
        due = wounds.to_settle_from(self._campaign, selected[0]) if len(selected) == 1 else None
        if due and due.id not in self._put_off and not self.owed:
            self.ask(due)

    def recall(self, selected: list[str]) -> bool:
        """Ask again what was left for later, and say whether there was any."""
        if was_put_off := bool(self._put_off):
            self._put_off.clear()
            self.ask_if_due(selected)
        return was_put_off

    def start_afresh(self) -> None:
        self.dismiss()
        self._put_off.clear()

    def _offer_targets(self) -> None:
        self.target.offer([(None, _("whom?")), *status.targets(self._campaign, [self.owed[0].attacker])])

    def follow(self) -> None:
        if not all(each in self._campaign.owed_blows() for each in self.owed):
            self.dismiss()
        elif self.owed:
            attacker = self._attacker()
            self._offer_targets()
            self._examples.setVisible(self.is_a_blow and not self.owed[0].blow.formula)
            self.remember.setVisible(can_remember := self._can_remember())
            if attacker and can_remember:
                self.remember.setText(literal(self._what_is_remembered(attacker)))

    def _can_remember(self) -> bool:
        return self.is_a_blow and not self.owed[0].blow.formula and self._attacker() is not None

    def _what_is_remembered(self, attacker: Character) -> str:
        def short(name: str) -> str:
            return self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _LONGEST_NAME)

        if weapon := usual_damage.weapon_in_use(self._campaign, attacker.id):
            return _("It is the damage of “{name}”: use it from now on", name=short(weapon.name))
        first, *copies = usual_damage.sharing_it(self._campaign, attacker.id)
        if copies:
            return _("Use it from now on for every {name}", name=short(first.name))
        return _("Use it from now on for {name}", name=short(attacker.name))

    def sentence(self) -> Sentence:
        if not self.is_a_blow:
            people = self._campaign.existing(Character, (each.target or "" for each in self.owed))
            return Sentence.of(_("Damage to {people}", people=listed(each.name for each in people)), "")
        attacker, target = self._attacker(), self._campaign.find(Character, self._victim())
        lead = _("{name} hits {other}", name=attacker.name if attacker else _("Someone"), other="").strip()
        whom = target.name if target else _("whom?")
        return Sentence.of(lead, whom) if self.lacks_a_target else Sentence.of(f"{lead} {whom}", "")

    def _take_example(self, formula: str) -> None:
        self.amount.restore_typed(formula)
        self.amount.edited.emit()
        self.amount.setFocus()

    def _leave_tick_alone(self) -> None:
        self._is_tick_set = True

    def _propose_to_remember(self) -> None:
        """Dice describe a weapon. A plain number is likelier to be this one blow's damage."""
        if not self._is_tick_set:
            self.remember.fill("d" in self.amount.text().lower())

    def _want_other_damage(self) -> None:
        self.dismiss()
        self.other_damage_wanted.emit()

    def _waive(self) -> None:
        ids = [each.id for each in self.owed]
        self._desk.run(lambda draft: wounds.waive(draft, ids))

    def accept(self) -> None:
        typed, owed = self.amount.text(), self.owed
        target = self._victim() if self.is_a_blow else None
        remembering = owed[0].attacker if self._can_remember() and self.remember.read() else None

        def deal(draft: Draft) -> None:
            wounds.settle(draft, [each.id for each in owed], typed, target)
            if remembering:
                usual_damage.remember(draft, remembering, typed)

        def dealt(step: Step) -> None:
            self._kept.drop(owed[0].id)
            self.landed.emit(step)

        if not typed.strip():
            self._desk.warned.emit(_("Type how much: a number, or dice such as 1d6+2."))
            self.amount.setFocus()
        elif self.is_a_blow and not target:
            self.target.open()
        elif self._took_focus_unasked and self.amount.isModified() and (die := _KEY_OR_DIE.fullmatch(typed)):
            self._desk.warned.emit(_("Is the D the key or a die? Type {n}, or 1d{n}.", n=die[1]))
            self.amount.selectAll()
        elif not self._desk.run(deal, dealt):
            self.amount.take_focus()

    def dismiss(self) -> None:
        """The blow stays owed on its row."""
        if self.owed:
            self.owed = []
            self._put_off |= {each.id for each in self._campaign.owed_blows()}
            self.closed.emit()
