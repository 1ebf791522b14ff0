"""The roll panel: it follows the selection, shows the odds, and rolls or requests."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QWidget

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model import requests
from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.records import OwedBlow
from fato_desk.campaign.model.setups import (
    CheckSetup,
    CheckToLoad,
    MeleeSetup,
    Setup,
    TreatmentSetup,
)
from fato_desk.campaign.rolls import rolling, rulebook, suggestions, wounds
from fato_desk.campaign.rolls.suggestions import RollTab, SuggestedRoll
from fato_desk.campaign.story import chat_rolls
from fato_desk.campaign.story.addresses import Address
from fato_desk.campaign.story.chat_dice import PastedDice
from fato_desk.campaign.table import turns
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Task
from fato_desk.rules.dice import parse_faces
from fato_desk.rules.melee import Move
from fato_desk.ui.pages.table.panel import modes
from fato_desk.ui.pages.table.panel.check_mode import CheckMode
from fato_desk.ui.pages.table.panel.damage_question import DamageQuestion
from fato_desk.ui.pages.table.panel.details import Detail
from fato_desk.ui.pages.table.panel.display import PanelDisplay
from fato_desk.ui.pages.table.panel.mode import Mode
from fato_desk.ui.pages.table.panel.result import ResultBar
from fato_desk.ui.widgets.buttons import MenuItem
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import boxed
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import chat
from fato_desk.wording.audience import warning_of
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain
from fato_desk.wording.status import awaited_roll


class _Moment(NamedTuple):
    giocata: str | None = None
    scontro: bool = False
    turn: tuple[int, str | None] = (0, None)


class RollPanel(PanelDisplay):
    wanted = Signal()  # one of its commands is about to run
    done_typing = Signal()
    weapon_wanted = Signal(str)  # for that character
    chat_pasted = Signal()  # into the field for dice

    def __init__(self, page: Page, select: Callable[[list[str]], None]) -> None:
        super().__init__()
        self._desk, self._campaign, self._select = page.desk, page.campaign, select
        self._page = page
        self._selected: list[str] = []
        self._people: list[str] = []  # who roll: for a PNG in melee, the PG that it is fighting
        self._moment = self._now() if self._desk.is_throwaway else _Moment()  # the demo opens on its Test
        self._set_aside: Setup | None = None  # the Fato's own setup, while a request's is shown
        self._is_secret_for_a_test = False  # a prepared one, and not by the Fato's own toggle
        self._is_rolling = False
        self._was_edited = False  # since the selection moved or a roll was made
        self._takes_dice_as_set = False  # they came from the chat, and the Fato is choosing their roll
        self._details_close_again = False  # a key opened them, for one field
        self._left_unrolled: dict[str, SuggestedRoll] = {}  # by row: a move as the Fato had changed it
        self._put_off: set[str] = set()  # the owed blows that the Fato left for later, on this row
        self._mode_details: dict[Mode[Any], QWidget] = {}
        self.modes: dict[RollTab, Mode[Any]] = {}

    def set_up(self, roll: QAction, ask: QAction, secret: QAction, others: Sequence[MenuItem]) -> None:
        """Its buttons stand for commands, which are made once the panel exists."""
        self.result, self.question = ResultBar(self._page), DamageQuestion(self._desk)
        tabs = [(tab, _(name)) for tab, name in modes.NAMES.items()]
        self.build(tabs, roll, ask, secret, others, self.question, self.result)
        self.mode = self._mode(RollTab.TEST)
        if (step := self._desk.to_undo) and isinstance(last := step.events[0], e.CheckRolled):
            self.mode.load(CheckSetup(last.characteristic, last.check.cd))
        KeptFields(self._desk.typed, "roll", purpose=self.purpose, secret=self.secret).restore()
        self._connect()

    def _connect(self) -> None:
        self.tabs.chosen.connect(self.switch)
        self.chart.entered.connect(self.roll)
        self.awaited.chosen.connect(self._show_request)
        self.awaited.withdrawn.connect(
            lambda setup: self._desk.run(lambda draft: requests.withdraw(draft, self._people, setup))
        )
        self.secret.clicked.connect(self._edited)
        self.purpose.edited.connect(self._edited)
        self.purpose.returnPressed.connect(self.done_typing)
        self.purpose.finished.connect(self._present)
        self.purpose.picked.connect(lambda offered: self.testing().take_offer(offered))
        self.purpose.picked.connect(self.done_typing)
        self.purpose.emptied.connect(lambda: self.mode.drop_name())
        self.details_button.toggled.connect(self._unfold_details)
        self.done_typing.connect(self._fold_details_again)
        self.wanted.connect(self.question.dismiss)
        self.question.built.connect(self._place_target)
        self.question.closed.connect(self._question_closed)
        self.question.landed.connect(self._blow_landed)
        self.die.edited.connect(self._die_edited)
        self.die.returnPressed.connect(self._take_typed_dice)

    def arrange(self, small: bool) -> None:
        super().arrange(small)
        self.result.arrange(small)
        if self._shown:  # the first reading comes with the first selection
            self._present()

    def _setup(self) -> Setup:
        """Return the mode's setup, with what every kind of roll has."""
        setup: Setup = self.mode.setup
        return replace(setup, purpose=self.purpose.purpose(), secret=self.secret.isChecked())

    def _face_just_rolled(self) -> str | None:
        """Return the die of the last roll, while the panel still shows that very Test."""
        match self.result.rolls, self.mode.setup:
            case [e.CheckRolled() as roll], CheckSetup() as setup if self.result.shows_a_roll:
                is_same_test = (roll.characteristic, roll.check.cd) == (setup.characteristic, setup.cd)
                is_same_kind = isinstance(roll, e.TreatmentRolled) == isinstance(setup, TreatmentSetup)
                is_theirs = self._people == ([roll.who.id] if roll.who else [])
                return str(roll.outcome.die) if is_same_test and is_same_kind and is_theirs else None
        return None

    def _mode(self, tab: RollTab) -> Mode[Any]:
        if tab not in self.modes:
            mode = self.modes[tab] = modes.make(tab, self._desk)
            mode.edited.connect(self._edited)
            mode.done_typing.connect(self.done_typing)
            mode.handed_over.connect(self._hand_over)
            mode.weapon_wanted.connect(self.weapon_wanted)
            mode.setLayout(mode.arranged())
            self.controls.addWidget(mode)
            if mode.picker:
                self.title_line.insertWidget(1, mode.picker)
            if isinstance(mode, CheckMode):
                mode.offers_wanted.connect(lambda: self.purpose.open_list(self.purpose.offers, lit=True))
        return self.modes[tab]

    def _enter(self, tab: RollTab) -> None:
        if (mode := self._mode(tab)) is not self.mode:
            self.mode.hide()
            self.mode = mode
            mode.show()
        self.tabs.fill(tab)
        self.tabs.buttons[RollTab.TREATMENT].setVisible(tab is RollTab.TREATMENT)  # too seldom used to stay
        mode.selected = suggestions.foremost(self._campaign, self._selected)
        mode.follow([self._campaign.sheet(each) for each in self._people])

    def _unfold_details(self, is_open: bool) -> None:
        self._details_close_again = False
        self.details.setVisible(is_open)
        self._present()

    def open_details(self) -> None:
        """Open them for the one field that a key asks for."""
        if not self.details_button.isChecked():
            self.details_button.setChecked(True)
            self._details_close_again = True
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # so that a list opens under its field

    def _fold_details_again(self) -> None:
        if self._details_close_again:
            self.details_button.setChecked(False)

    def switch(self, tab: RollTab) -> None:
        self._put_back()
        self._people = self._selected
        self._enter(tab)
        if usual := suggestions.for_tab(self._campaign, self._selected, tab, self.mode.setup):
            self._take_up(usual)
        self._present()

    def _take_up(self, opening: SuggestedRoll) -> None:
        self._people = [opening.roller]
        self._enter(RollTab.MELEE if opening.setup.move is Move.DODGE else suggestions.tab_of(opening.setup))
        self.mode.repeat(opening.setup)

    def _hand_over(self, opening: SuggestedRoll) -> None:
        self._take_up(opening)
        self._edited()

    def _load(self, setup: Setup) -> None:
        self._enter(suggestions.tab_of(setup))
        self.mode.load(replace(setup, purpose="", secret=False))
        self.purpose.fill(setup.purpose)
        self.secret.setChecked(setup.secret)

    def load_check(self, loaded: CheckToLoad) -> None:
        seated = [each for each in loaded.people if each in self._campaign.at_table()]
        self._select(seated)
        self._put_back()
        self._people = self._selected
        is_secret_anyway = self.secret.isChecked() and not self._is_secret_for_a_test
        self._load(replace(loaded.setup, secret=loaded.setup.secret or is_secret_anyway))
        self._is_secret_for_a_test = loaded.setup.secret and not is_secret_anyway
        if isinstance(self.mode, CheckMode):
            self.mode.least_wanted = loaded.least
        if not seated and loaded.score is not None and isinstance(self.mode, CheckMode):
            house = self._campaign.house
            self.mode.score = max(house.lowest_score, min(house.highest_score, loaded.score))
            if loaded.people:
                self._desk.said.emit(_("That character is not at the table, so its score is typed in."))
        self._present()

    def take_over(self, old: "RollPanel") -> None:
        self._select(old._selected)
        self._people, self._set_aside = old._people, old._set_aside
        self._is_secret_for_a_test = old._is_secret_for_a_test
        self._load(old._setup())
        self.result.take_over(old.result)
        if isinstance(self.mode, CheckMode) and isinstance(old.mode, CheckMode):
            self.mode.score, self.mode.least_wanted = old.mode.score, old.mode.least_wanted
        self._present()

    def load_task(self, task: Task) -> None:
        self.switch(RollTab.TEST)
        self.testing().take_offer(task)

    def testing(self) -> CheckMode:
        if not isinstance(self.mode, CheckMode):
            self.switch(RollTab.TEST)
        assert isinstance(self.mode, CheckMode)
        return self.mode

    def _owed(self) -> list[tuple[Setup, str]]:
        owed = suggestions.awaited_of_all(self._campaign, self._people, self._selected)
        return [(each.setup, _("Waiting: {roll}", roll=awaited_roll(self._campaign, each))) for each in owed]

    def _show_request(self, setup: Setup) -> None:
        self._set_aside = self._set_aside or self._setup()
        self._load(setup)
        self._present()

    def _put_back(self) -> None:
        if own := self._set_aside:
            self._set_aside = None
            self.mode.after_roll()
            self._load(own)

    def _shows_a_request(self) -> bool:
        return any(setup == self._setup() for setup, _name in self._owed())

    def _turn_to_request(self) -> None:
        """A typed die answers the waiting request, whatever the slider has been doing meanwhile."""
        if (owed := self._owed()) and not self._shows_a_request() and not self._answers_a_request():
            self._show_request(owed[0][0])

    def _answers_a_request(self) -> bool:
        """A dodge that the Fato has chosen stays, though a parry was asked for."""
        is_chosen = self._set_aside is None and self._was_edited and len(self._people) == 1
        return self._takes_dice_as_set or (
            is_chosen and bool(requests.answered_by(self._campaign, self._people[0], self._setup()))
        )

    def _now(self) -> _Moment:
        live = self._campaign.live
        return _Moment(live.id, live.scontro, (live.turno, live.current)) if live else _Moment()

    def _open_for_the_selection(self, *, is_called: bool) -> None:
        offer = suggestions.for_selection(
            self._campaign, self._selected, self.tabs.read(), self.mode.setup, is_called=is_called
        )
        left = (
            self._left_unrolled.get(self._selected[0]) if offer.usual and len(self._selected) == 1 else None
        )
        is_resumed = (
            left
            and not offer.awaited
            and {left.roller, left.setup.opponent} <= {*self._campaign.at_table(), None}
        )
        if usual := left if is_resumed else offer.usual:
            self._take_up(usual)
        self._people = [left.roller] if left and is_resumed else offer.rollers
        self._enter(self.tabs.read())
        if offer.awaited:
            self.mode.present()  # settles its setup for these people before it is set aside
            self._turn_to_request()

    def follow(self, selected: list[str]) -> None:
        before, now = self._moment, self._now()
        is_called = now.scontro and before != now  # the Scontro has begun, or the turn has passed in it
        is_gone = not set(self._people) <= set(self._campaign.at_table())
        is_overtaken = not self._is_rolling and self.mode.catch_up()
        moved = selected != self._selected or before[:2] != now[:2] or is_called or is_gone or is_overtaken
        self._people = [each for each in self._people if self._campaign.find(Character, each)]
        if before != now:
            self._left_unrolled.clear()
        elif (
            moved
            and not self._is_rolling
            and self._was_edited
            and self.mode.picker
            and self.mode.setup.move
            and len(self._people) == len(self._selected) == 1
        ):
            self._left_unrolled[self._selected[0]] = SuggestedRoll(self._people[0], self.mode.setup)
        if moved:
            self.question.dismiss()
            self._put_off.clear()
            self._put_back()
            self.die.fill("")
            self._was_edited = self._takes_dice_as_set = False
            if self._selected and not set(self._selected) & set(selected):
                self.purpose.fill("")
            if before.giocata != now.giocata:  # a scene's Test would go on dealing its consequences
                tests = self.modes[RollTab.TEST]
                tests.load(replace(tests.setup, prepared=None))
            if before.scontro and not now.scontro:
                self.tabs.fill(RollTab.TEST)
            is_called = is_called or (
                selected != self._selected and suggestions.are_foes(self._campaign, selected)
            )
            self._selected, self._moment = selected, now
            self._open_for_the_selection(is_called=is_called)
        else:
            self._moment = now
            self._enter(self.tabs.read())
        if before.giocata and (before.giocata, before.turn[0]) != (now.giocata, now.turn[0]):
            self._begin_turno()
        if not self._is_rolling:  # or else it is about to be set up afresh, and shown then
            self.question.follow()
            self._ask_for_damage_due()
            self._present()

    def _begin_turno(self) -> None:
        tests = self.modes[RollTab.TEST]
        if isinstance(self._set_aside, CheckSetup) and self._set_aside.move is None:
            self._set_aside = replace(self._set_aside, cd=0)
        elif not self._set_aside:
            tests.begin_turno()

    def _ask_for_damage_due(self) -> None:
        due = wounds.to_settle_from(self._campaign, self._selected[0]) if len(self._selected) == 1 else None
        if due and due.id not in self._put_off and not self.question.owed:
            self.question.ask(due)

    def recall_damage_due(self) -> None:
        """A click on the row brings back a question that was left for later."""
        if self._put_off:
            self._put_off.clear()
            self._ask_for_damage_due()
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
        self._put_off |= {each.id for each in self._campaign.owed_blows()}
        if self.question.isAncestorOf(self.focusWidget()):
            self.done_typing.emit()
        self._present()

    def _blow_landed(self, step: Step) -> None:
        self.result.extend(step)
        settled = max(each.before.number for each in step.changes if isinstance(each.before, OwedBlow))
        if later := [each for each in self._campaign.owed_blows() if each.number > settled]:
            self.ask_for_damage(later[0])
        else:  # the target may have fallen
            self._open_for_the_selection(is_called=False)
            self._present()

    def _edited(self) -> None:
        self._set_aside, self._was_edited = None, True
        self._present()

    def _present(self) -> None:
        if self._is_secret_for_a_test and not self.mode.setup.prepared:
            self._is_secret_for_a_test = False
            self.secret.setChecked(False)
        mode, question, is_asking = self.mode, self.question, bool(self.question.owed)
        reading = mode.present()
        if self.details_button.isChecked():
            self._present_details()
        if mode.picker:
            self.purpose.offer((), "")
        sentence = mode.sentence(self.purpose)
        self.title.present(question.sentence() if is_asking else sentence)
        self._show_parts(is_asking)
        self.takes_counts = isinstance(mode.setup, MeleeSetup)
        objections = rolling.objections(self._campaign, self._people, setup := self._setup())
        self.show_reading(reading, " ".join(map(explain, objections)))
        self.show_what_rolls()
        self.awaited.present(self._owed(), setup)
        self.chips.present([] if self.details_button.isChecked() else self._details())
        asked_of = [each.attacker or each.target or "" for each in question.owed]
        self.result.follow(asked_of or mode.subjects(), gives_way=self.details_button.isChecked())
        self.chart.mark(self._face_just_rolled())

    def _present_details(self) -> None:
        if self.mode not in self._mode_details:
            self._mode_details[self.mode] = boxed(self.mode.arranged_details())
            self.mode_details.addWidget(self._mode_details[self.mode])
        self.mode.present_details()

    def _show_parts(self, is_asking: bool) -> None:
        """Those that go are hidden first, or the panel would swell for a moment and push its neighbours."""
        self.place_purpose(in_title=self.mode.picker is None)
        parts: dict[QWidget, bool] = {
            self.body: not is_asking,
            self.tabs: not is_asking,
            self.purpose: not is_asking,
            self.question: is_asking,
        }
        if self.question.layout():
            parts[self.question.target] = self.question.is_a_blow
        parts |= {details: mode is self.mode for mode, details in self._mode_details.items()}
        for mode in self.modes.values():
            if mode.picker:
                parts[mode.picker] = mode is self.mode and not is_asking
        for part, is_shown in sorted(parts.items(), key=lambda each: each[1]):
            part.setVisible(is_shown)

    def _details(self) -> list[Detail]:
        purpose = self.purpose.purpose() if self.mode.picker else ""
        return [*self.mode.details(), *([Detail(purpose, self._clear_purpose)] if purpose else ())]

    def _clear_purpose(self) -> None:
        self.purpose.fill("")
        self._edited()

    def cycle(self, by: int) -> None:
        tabs = [tab for tab, button in self.tabs.buttons.items() if not button.isHidden()]
        self.switch(tabs[(tabs.index(self.tabs.read()) + by) % len(tabs)])

    def nudge(self, by: int) -> None:
        self.mode.nudge(by)

    def next_waiting(self) -> None:
        seated = self._campaign.at_table()
        start = seated.index(self._selected[0]) + 1 if len(self._selected) == 1 else 0
        if found := next(
            (each for each in seated[start:] + seated[:start] if self._campaign.requests(each)), None
        ):
            self._select([found])
        else:
            self._desk.said.emit(_("Nobody owes a roll."))

    def start_typing(self) -> None:
        self._turn_to_request()
        self.die.take_focus()

    def _die_edited(self) -> None:
        from fato_desk.exchange.chat.chat_lines import read_dice

        if read_dice(text := self.die.text()) or len(text) > 120:
            self.die.fill("")
            self.chat_pasted.emit()
        else:
            self._turn_to_request()
        self.show_what_rolls()

    def take_dice(self, dice: PastedDice) -> None:
        """Type them in, for the Fato to set their roll up. A Test that nobody asked for starts from CD 0."""
        first = dice.posts[0]
        is_the_answer = self.mode.setup.is_half_rolled and self.mode.setup.opponent == first.character
        if not is_the_answer:
            self._select([first.character or ""])
        if dice.use and not dice.use.is_opponents:
            self._people = [dice.use.roller]
            self._load(dice.use.setup)
        elif len(dice.faces) == 1 and not self._shows_a_request() and not is_the_answer:
            tests = self.testing()
            if not tests.setup.prepared:
                tests.load(CheckSetup(dice.named_characteristic or tests.setup.characteristic))
        elif not self._owed() and not is_the_answer:
            self.switch(RollTab.MELEE)
        self._takes_dice_as_set = True
        self.die.fill(" ".join(map(str, dice.faces)))
        self._present()
        self.show_what_rolls()
        self.die.setFocus()
        self._desk.said.emit(_("Set the roll up, then click Enter it."))

    def _take_typed_dice(self) -> None:
        if self.die.text().strip():
            self._turn_to_request()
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
        people, mode, setup = self._people, self.mode, self._setup()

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
        self._was_edited = self._takes_dice_as_set = False
        self._left_unrolled.clear()
        self.die.fill("")
        self.done_typing.emit()
        if self._set_aside:  # the CD that was just rolled against stays in sight
            self.secret.setChecked(self._set_aside.secret)
        self._set_aside = None
        self.purpose.fill("")
        self.mode.after_roll()
        rollers = self._people
        self._open_for_the_selection(is_called=False)
        self._present()
        if isinstance(self.mode.setup, TreatmentSetup) and self._people and self._people != rollers:
            name = self._campaign.who(self._people[0]).name
            self._desk.said.emit(_("A medic has one action in a turno, so {name} is next.", name=name))
        owed = [each.after for each in step.changes if isinstance(each.after, OwedBlow)]
        if owed:
            self.ask_for_damage(min(owed, key=lambda each: each.number))

    def _copy_request(self, entry: e.Entry, address: Address) -> None:
        spoken = replace(entry, event=replace(entry.event, secret=False))
        text, giveaways = self._desk.for_chat(lambda: chat.line(self._campaign, [spoken]))
        self._desk.copy_for_chat(lambda: text, address)
        if giveaways:
            self._desk.warned.emit(f"{_('It is copied.')} {warning_of(giveaways)}")

    def request(self, *, for_esito: bool = False) -> None:
        people, setup = self._people, self._setup()

        def requested(step: Step) -> None:
            self.mode.after_roll()
            self.purpose.fill("")
            self._show_request(setup)
            if not for_esito:
                entry = next(each for each in step.entries if isinstance(each.event, e.Requested))
                address = Address(tuple(people) if setup.secret else ())
                self._desk.attempt(lambda: self._copy_request(entry, address))

        self._desk.run(lambda draft: rolling.request(draft, people, setup, for_esito=for_esito), requested)
