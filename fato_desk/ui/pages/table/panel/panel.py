"""The roll panel shows the chosen roll with its odds, and then rolls it or asks the players to."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QAction

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model import requests
from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.records import OwedBlow
from fato_desk.campaign.model.setups import CheckSetup, CheckToLoad, MeleeSetup, TreatmentSetup
from fato_desk.campaign.rolls import rolling, rulebook
from fato_desk.campaign.rolls.suggestions import RollTab
from fato_desk.campaign.story import chat_rolls
from fato_desk.campaign.story.addresses import Address
from fato_desk.campaign.story.chat_dice import PastedDice
from fato_desk.campaign.table import turns
from fato_desk.rules.characteristics import Task
from fato_desk.rules.dice import parse_faces
from fato_desk.ui.pages.table.panel.check_mode import CheckMode
from fato_desk.ui.pages.table.panel.chosen_roll import ChosenRoll
from fato_desk.ui.pages.table.panel.damage_question import DamageQuestion
from fato_desk.ui.pages.table.panel.details import Detail
from fato_desk.ui.pages.table.panel.display import PanelDisplay
from fato_desk.ui.pages.table.panel.mode import Mode
from fato_desk.ui.pages.table.panel.result import ResultBar
from fato_desk.ui.widgets.buttons import MenuItem
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import chat
from fato_desk.wording.audience import warning_of
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain


class RollPanel(PanelDisplay):
    wanted = Signal()  # one of its commands is about to run
    weapon_wanted = Signal(str)  # for that character
    chat_pasted = Signal()  # into the field for dice

    def __init__(self, page: Page, select: Callable[[list[str]], None]) -> None:
        super().__init__()
        self._page, self._desk, self._campaign, self._select = page, page.desk, page.campaign, select
        self._is_rolling = False

    def set_up(self, roll: QAction, ask: QAction, secret: QAction, others: Sequence[MenuItem]) -> None:
        """Its buttons stand for commands, which are made once the panel exists."""
        self.build(roll, ask, secret, others, DamageQuestion(self._desk), ResultBar(self._page))
        self.chosen = ChosenRoll(self._desk, self.purpose, self.secret)
        KeptFields(self._desk.typed, "roll", purpose=self.purpose, secret=self.secret).restore()
        self._connect()
        if (step := self._desk.to_undo) and isinstance(last := step.events[0], e.CheckRolled):
            self.mode.load(CheckSetup(last.characteristic, last.check.cd))

    def _connect(self) -> None:
        chosen, desk = self.chosen, self._desk
        chosen.changed.connect(self._present)
        chosen.mode_made.connect(self._take_mode)
        chosen.moving_on.connect(self.question.start_afresh)
        chosen.moving_on.connect(lambda: self.die.fill(""))
        desk.changed.connect(self._follow_result)
        self.tabs.chosen.connect(chosen.switch)
        self.chart.entered.connect(self.roll)
        self.awaited.chosen.connect(chosen.show_request)
        self.awaited.withdrawn.connect(
            lambda setup: desk.run(lambda draft: requests.withdraw(draft, chosen.rollers, setup))
        )
        self.secret.clicked.connect(chosen.note_edit)
        self.purpose.edited.connect(chosen.note_edit)
        self.purpose.returnPressed.connect(self.done_typing)
        self.purpose.finished.connect(self._present)
        self.purpose.picked.connect(lambda offered: chosen.testing().take_offer(offered))
        self.purpose.picked.connect(self.done_typing)
        self.purpose.emptied.connect(lambda: self.mode.drop_name())
        self.details_button.toggled.connect(self._present)
        self.wanted.connect(self.question.dismiss)
        self.question.built.connect(self._place_target)
        self.question.closed.connect(self._question_closed)
        self.question.landed.connect(self._blow_landed)
        self.die.edited.connect(self._die_edited)
        self.die.returnPressed.connect(self._take_typed_dice)

    @property
    def mode(self) -> Mode[Any]:
        return self.chosen.mode

    def _take_mode(self, mode: Mode[Any]) -> None:
        mode.done_typing.connect(self.done_typing)
        mode.weapon_wanted.connect(self.weapon_wanted)
        if isinstance(mode, CheckMode):
            mode.offers_wanted.connect(lambda: self.purpose.open_list(self.purpose.offers, lit=True))
        self.place_mode(mode)

    def arrange(self, small: bool) -> None:
        super().arrange(small)
        if self._shown:  # the first reading comes with the first selection
            self._present()

    def follow(self, selected: list[str]) -> None:
        self.chosen.follow(selected, is_rolling=self._is_rolling)
        if not self._is_rolling:  # or else it is about to be set up afresh, and shown then
            self.question.follow()
            self.question.ask_if_due(selected)
            self._present()

    def _follow_result(self, step: Step) -> None:
        self.result.take(step)
        if not self._is_rolling:
            for event in step.events:
                if isinstance(event, e.Roll):
                    self.chosen.follow_target_of(event)
            self.result.refresh()
            self._ring_the_face_rolled()

    def _ring_the_face_rolled(self) -> None:
        self.chart.mark(self.result.face_rolled_for(self.chosen.rollers, self.mode.setup))

    def _present(self) -> None:
        chosen, mode, question = self.chosen, self.mode, self.question
        chosen.end_borrowed_secrecy()
        are_details_open = self.details_button.isChecked()
        self.show_mode(chosen.tab, mode)
        reading = mode.present()
        if are_details_open:
            self.show_details(mode)
        if mode.picker:
            self.purpose.offer((), "")
        sentence = mode.sentence(self.purpose)
        self.title.present(question.sentence() if question.owed else sentence)
        self.show_parts(mode)
        self.takes_counts = isinstance(mode.setup, MeleeSetup)
        objections = rolling.objections(self._campaign, chosen.rollers, setup := chosen.setup())
        self.show_reading(reading, " ".join(map(explain, objections)))
        self.show_what_rolls()
        self.awaited.present(chosen.owed(), setup)
        self.chips.present([] if are_details_open else self._details())
        asked_of = [each.attacker or each.target or "" for each in question.owed]
        self.result.follow(asked_of or mode.subjects(), gives_way=are_details_open)
        self._ring_the_face_rolled()

    def _details(self) -> list[Detail]:
        purpose = self.purpose.purpose() if self.mode.picker else ""
        return [*self.mode.details(), *([Detail(purpose, self._clear_purpose)] if purpose else ())]

    def _clear_purpose(self) -> None:
        self.purpose.fill("")
        self.chosen.note_edit()

    def load_check(self, loaded: CheckToLoad) -> None:
        self._select([each for each in loaded.people if each in self._campaign.at_table()])
        self.chosen.load_check(loaded)

    def load_task(self, task: Task) -> None:
        self.chosen.switch(RollTab.TEST)
        self.chosen.testing().take_offer(task)

    def take_over(self, old: "RollPanel") -> None:
        self._select(old.chosen.selected)
        self.result.take_over(old.result)
        self.chosen.take_over(old.chosen)

    def recall_damage_due(self) -> None:
        """A click on the row brings back a question that was left for later."""
        if self.question.recall(self.chosen.selected):
            self._present()

    def ask_for_damage(self, owed: OwedBlow, *, by_command: bool = False) -> None:
        self.wanted.emit()
        self.question.ask(owed, by_command=by_command)
        self._present()
        self.question.amount.take_focus()

    def _place_target(self) -> None:
        self.title_line.insertWidget(1, self.question.target)
        self.question.target.edited.connect(self._present)

    def _question_closed(self) -> None:
        if self.question.isAncestorOf(self.focusWidget()) or self.question.target.hasFocus():
            self.done_typing.emit()
        self._present()

    def _blow_landed(self, step: Step) -> None:
        self.result.extend(step)
        settled = max(each.before.number for each in step.changes if isinstance(each.before, OwedBlow))
        if later := [each for each in self._campaign.owed_blows() if each.number > settled]:
            self.ask_for_damage(later[0])
        else:  # the target may have fallen
            self.chosen.offer_the_usual()
            self._present()

    def start_typing(self) -> None:
        self.chosen.turn_to_request()
        self.die.take_focus()

    def _die_edited(self) -> None:
        from fato_desk.exchange.chat.chat_lines import read_dice

        if read_dice(text := self.die.text()) or len(text) > 120:
            self.die.fill("")
            self.chat_pasted.emit()
        else:
            self.chosen.turn_to_request()
        self.show_what_rolls()

    def take_dice(self, dice: PastedDice) -> None:
        """Type them in, for the Fato to set their roll up."""
        roller = dice.posts[0].character
        if not (are_the_opponents := self.chosen.is_waiting_for(roller)):
            self._select([roller or ""])
        self.chosen.set_up_for(dice, are_the_opponents=are_the_opponents)
        self.die.fill(" ".join(map(str, dice.faces)))
        self._present()
        self.die.setFocus()
        self._desk.said.emit(_("Set the roll up, then click Enter it."))

    def _take_typed_dice(self) -> None:
        if self.die.text().strip():
            self.chosen.turn_to_request()
            self.roll(self.die.text())
            self.die.selectAll()
        else:
            self.done_typing.emit()

    def roll_or_enter(self) -> None:
        if self.die.text().strip():
            self._take_typed_dice()
        else:
            self.roll()

    def roll(self, typed: str | None = None) -> None:
        people, mode, setup = self.chosen.rollers, self.mode, self.chosen.setup()

        def roll(draft: Draft) -> None:
            read = rulebook.plan(draft, people[0], setup).read_dice if people else parse_faces
            faces = None if typed is None else read(typed)
            if not people and isinstance(mode, CheckMode) and isinstance(setup, CheckSetup):
                rolling.roll_on_score(draft, mode.score, setup, faces)
            else:
                rolling.roll(draft, people, setup, faces)
                chat_rolls.notice_typed(draft)
                turns.follow_attacks(draft)

        self._is_rolling = True
        try:
            has_rolled = self._desk.run(roll, self.follow_roll)
        finally:
            self._is_rolling = False
        if not has_rolled:
            self._present()

    def follow_roll(self, step: Step) -> None:
        self.die.fill("")
        self.done_typing.emit()
        chosen, rollers = self.chosen, self.chosen.rollers
        chosen.follow_roll()
        self._present()
        if isinstance(self.mode.setup, TreatmentSetup) and chosen.rollers and chosen.rollers != rollers:
            name = self._campaign.who(chosen.rollers[0]).name
            self._desk.said.emit(_("A medic has one action in a turno, so {name} is next.", name=name))
        if owed := [each.after for each in step.changes if isinstance(each.after, OwedBlow)]:
            self.ask_for_damage(min(owed, key=lambda each: each.number))

    def _copy_request(self, entry: e.Entry, address: Address) -> None:
        spoken = replace(entry, event=replace(entry.event, secret=False))
        text, giveaways = self._desk.for_chat(lambda: chat.line(self._campaign, [spoken]))
        self._desk.copy_for_chat(lambda: text, address)
        if giveaways:
            self._desk.warned.emit(f"{_('It is copied.')} {warning_of(giveaways)}")

    def request(self, *, for_esito: bool = False) -> None:
        people, setup = self.chosen.rollers, self.chosen.setup()

        def requested(step: Step) -> None:
            self.chosen.follow_request(setup)
            if not for_esito:
                entry = next(each for each in step.entries if isinstance(each.event, e.Requested))
                address = Address(tuple(people) if setup.secret else ())
                self._desk.attempt(lambda: self._copy_request(entry, address))

        self._desk.run(lambda draft: rolling.request(draft, people, setup, for_esito=for_esito), requested)
