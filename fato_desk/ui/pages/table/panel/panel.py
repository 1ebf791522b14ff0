"""The Test panel: it follows the selection, shows the odds, and rolls or requests."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QGuiApplication

from fato_desk.campaign import events as e
from fato_desk.campaign import requests, rolls
from fato_desk.campaign.draft import Draft, Step
from fato_desk.campaign.setups import CheckSetup, CheckToLoad, Setup, ShotSetup
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Characteristic, Task
from fato_desk.rules.dice import parse_faces
from fato_desk.rules.melee import Move
from fato_desk.rules.names import fold
from fato_desk.rules.ranged import Hindrance
from fato_desk.ui.pages.table.panel.check_mode import CheckMode
from fato_desk.ui.pages.table.panel.display import PanelDisplay
from fato_desk.ui.pages.table.panel.melee_mode import MeleeMode
from fato_desk.ui.pages.table.panel.mode import Mode
from fato_desk.ui.pages.table.panel.result import ResultBar
from fato_desk.ui.pages.table.panel.shot_mode import ShotMode
from fato_desk.ui.widgets.buttons import MenuItem, Run, command
from fato_desk.ui.widgets.layout import lay_out
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import chat
from fato_desk.wording.exchange import pasted_roll
from fato_desk.wording.figures import listed
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain
from fato_desk.wording.status import awaited_roll
from fato_desk.wording.terms import term

_KINDS: dict[str, Callable[..., Mode[Any]]] = {"Test": CheckMode, "Scontro": MeleeMode, "Tiro": ShotMode}


def _mode_for(setup: Setup) -> str:
    if isinstance(setup, ShotSetup):
        return "Tiro"
    return "Test" if isinstance(setup, CheckSetup) and not (setup.opponent or setup.actions) else "Scontro"


class RollPanel(PanelDisplay):
    wanted = Signal()  # one of its commands is about to run
    done_typing = Signal()
    blow_called = Signal(object)
    failure_called = Signal(list, str)  # who failed a prepared Test, and its damage

    def __init__(self, page: Page, select: Callable[[list[str]], None]) -> None:
        super().__init__()
        self._desk, self._campaign, self._select = page.desk, page.campaign, select
        self._people: list[str] = []
        self._set_aside: Setup | None = None  # the Fato's own setup, while a request's is shown
        self.modes: dict[str, Mode[Any]] = {}
        self._declare_commands(page)
        self.result = ResultBar(self._desk, self.copy)
        self.build(list(_KINDS), self.roll, self.ask, self._free_score, self.result)
        self._connect()
        self.mode = self._mode("Test")
        if (step := self._desk.to_undo) and isinstance(last := step.events[0], e.CheckRolled):
            self.mode.load(CheckSetup(last.characteristic, last.check.cd))

    def _declare_commands(self, page: Page) -> None:
        def act(text: str, keys: str, run: Run, *, moves: bool = False) -> QAction:
            def show_and_run() -> None:
                self.wanted.emit()
                run()

            return command(page, text, keys, show_and_run, moves=moves)

        self.roll = act(_("Roll"), "T", self._roll)
        self.ask = act(_("Ask in the chat"), "Q", self._request)
        self.copy = act(_("Copy for the chat"), "K", lambda: self.result.copy())
        self.pick_actions = act(_("Action"), "A", self._pick_actions)
        self._type_die = act(_("Type a player's die"), "I", self._start_typing)
        self._free_score = act(_("Typed score"), "L", self._use_typed_score)
        self._others = [
            act(
                _("Paste a dice line"),
                "Ctrl+V",
                lambda: self._desk.attempt(lambda: self._take_dice_line(QGuiApplication.clipboard().text())),
            ),
            act(_("Next row that is waiting"), "W", self._next_waiting),
            act(_("Next mode: Test, Scontro, Tiro"), "S", partial(self._cycle, 1)),
            act(_("Previous mode"), "Shift+S", partial(self._cycle, -1)),
            act(_("Common Test, opponent or target"), "O", lambda: self.mode.pick()),
            act(_("Use an ability"), "U", self._pick_ability),
            act(_("Bonus / Malus"), "B", lambda: self.mode.type_bonus()),
            act(_("Lower the CD"), "Left", partial(self.nudge, -1), moves=True),
            act(_("Raise the CD"), "Right", partial(self.nudge, 1), moves=True),
        ]
        self._numbered = [
            act(term(each), str(place + 1), partial(self._choose_by_number, place))
            for place, each in enumerate(Characteristic)
        ]

    def _connect(self) -> None:
        self.tabs.chosen.connect(self.switch)
        self.faces.rolled.connect(lambda face: self._roll(str(face)))
        self.awaited.chosen.connect(self._show_request)
        self.awaited.withdrawn.connect(
            lambda setup: self._desk.run(lambda draft: requests.withdraw(draft, self._people, setup))
        )
        self.die.edited.connect(self._die_edited)
        self.die.returnPressed.connect(self._take_typed_dice)

    def arrange(self, tight: bool, small: bool) -> None:
        for mode in self.modes.values() if tight != self._tight else ():
            lay_out(mode, mode.arranged(tight))
        super().arrange(tight, small)
        self._present()

    def menu(self) -> Sequence[MenuItem]:
        return [
            self.roll,
            self._type_die,
            self.ask,
            self.copy,
            None,
            self.pick_actions,
            self._free_score,
            *self._others,
            (_("Characteristic"), self._numbered),
        ]

    def _mode(self, name: str) -> Mode[Any]:
        if name not in self.modes:
            mode = self.modes[name] = _KINDS[name](self._desk)
            mode.edited.connect(self._edited)
            mode.done_typing.connect(self.done_typing)
            if isinstance(mode, MeleeMode):
                mode.swap_asked.connect(self.load_for)
            mode.setLayout(mode.arranged(self._tight))
            self.controls.addWidget(mode)
        return self.modes[name]

    def _enter(self, name: str) -> None:
        if (mode := self._mode(name)) is not self.mode:
            self.mode.hide()
            self.mode = mode
            mode.show()
        self.tabs.fill(name)
        mode.follow([self._campaign.sheet(each) for each in self._people])

    def switch(self, name: str) -> None:
        self._put_back()
        self._enter(name)
        self._present()

    def _load(self, setup: Setup) -> None:
        self._enter(_mode_for(setup))
        self.mode.load(setup)

    def load_for(self, character: str, setup: Setup) -> None:
        self._select([character])
        self._put_back()
        self._load(setup)
        self._present()

    def load_check(self, loaded: CheckToLoad) -> None:
        seated = [each for each in loaded.people if each in self._campaign.at_table()]
        self._select(seated)
        self._put_back()
        self._load(loaded.setup)
        if isinstance(self.mode, CheckMode):
            self.mode.least_wanted = loaded.least
        if not seated and loaded.score is not None and isinstance(self.mode, CheckMode):
            house = self._campaign.house
            self.mode.score = max(house.lowest_score, min(house.highest_score, loaded.score))
            if loaded.people:
                self._desk.said.emit(_("That character is not at the table, so its score is typed in."))
        self._present()

    def load_task(self, task: Task) -> None:
        self.switch("Test")
        if isinstance(self.mode, CheckMode):
            self.mode.choose_task(task)

    def _owed(self) -> list[tuple[Setup, str]]:
        """The rolls that everyone selected is waiting on."""
        first = self._campaign.requests(self._people[0]) if self._people else []
        return [
            (request.setup, awaited_roll(self._campaign, request))
            for request in first
            if all(requests.awaited(self._campaign, each, request.setup) for each in self._people)
        ]

    def _show_request(self, setup: Setup) -> None:
        self._set_aside = self._set_aside or self.mode.roll_setup()
        self._load(setup)
        self._present()

    def _put_back(self) -> None:
        if own := self._set_aside:
            self._set_aside = None
            self.mode.after_roll()
            self._load(own)

    def _shows_a_request(self) -> bool:
        return any(setup == self.mode.roll_setup() for setup, _name in self._owed())

    def _turn_to_request(self) -> None:
        """A typed die answers the waiting request, whatever the slider has been doing meanwhile."""
        if (owed := self._owed()) and not self._shows_a_request():
            self._show_request(owed[0][0])

    def follow(self, people: list[str]) -> None:
        moved = people != self._people
        self._people = [each for each in self._people if self._campaign.find(Character, each)]
        if moved:
            self._put_back()
            self.die.fill("")
        self._people = people
        self._enter(self.tabs.read())
        if moved and self._owed():
            self.mode.present()  # settles its setup for these people before it is set aside
            self._turn_to_request()
        self.name.setText(listed(sheet.name for sheet in self.mode.sheets) or _("Typed score"))
        self._present()

    def _edited(self) -> None:
        self._set_aside = None
        self._present()

    def _present(self) -> None:
        reading = self.mode.present()
        objections = rolls.objections(self._campaign, self._people, self.mode.roll_setup())
        self.show_reading(reading, " ".join(map(explain, objections)))
        self.awaited.present(owed := self._owed(), self.mode.roll_setup())
        crowded = bool(owed) and self._tight
        self.free_button.setVisible(bool(self._people) and not crowded)
        self.name.setMaximumWidth(110 if crowded else 9999)

    def nudge(self, by: int) -> None:
        self.mode.nudge(by)

    def _cycle(self, by: int) -> None:
        names = list(_KINDS)
        self.switch(names[(names.index(self.tabs.read()) + by) % len(names)])

    def _choose_by_number(self, place: int) -> None:
        if isinstance(self.mode, CheckMode):
            self.mode.choose(list(Characteristic)[place])
        elif isinstance(self.mode, MeleeMode) and place < len(Move):
            self.mode.choose_move(list(Move)[place])
        elif isinstance(self.mode, ShotMode) and place < len(Hindrance):
            self.mode.toggle(list(Hindrance)[place])

    def _pick_actions(self) -> None:
        if not isinstance(self.mode, MeleeMode):
            self.switch("Scontro")
        if isinstance(self.mode, MeleeMode) and (layout := self.layout()):
            layout.activate()  # so that the list opens under its field
            self.mode.actions_field.open()

    def _pick_ability(self) -> None:
        if not isinstance(self.mode, CheckMode):
            self.switch("Test")
        if isinstance(self.mode, CheckMode):
            self.mode.ability.open()

    def _use_typed_score(self) -> None:
        self._select([])
        self.switch("Test")
        if isinstance(self.mode, CheckMode):
            self.mode.score_field.take_focus()

    def _next_waiting(self) -> None:
        seated = self._campaign.at_table()
        start = seated.index(self._people[0]) + 1 if len(self._people) == 1 else 0
        if found := next(
            (each for each in seated[start:] + seated[:start] if self._campaign.requests(each)), None
        ):
            self._select([found])
        else:
            self._desk.said.emit(_("Nobody owes a roll."))

    def _start_typing(self) -> None:
        self._turn_to_request()
        self.die.take_focus()

    def _die_edited(self) -> None:
        from fato_desk.exchange import chat_log

        if chat_log.latest_dice(self.die.text()):
            self._desk.attempt(lambda: self._take_dice_line(self.die.text()))
        else:
            self._turn_to_request()

    def _take_dice_line(self, text: str) -> None:
        """It only fills in who and what: the chat can show a die that nobody chose."""
        from fato_desk.exchange import chat_log

        character, dice, others = chat_log.roll_at_table(self._campaign, text)
        self._select([character])
        named = next((each for each in Characteristic if fold(term(each)) == fold(dice.used)), None)
        if named and not self._owed():
            self.switch("Test")
            self._choose_by_number(list(Characteristic).index(named))
        self._turn_to_request()
        self.die.fill(" ".join(map(str, dice.faces)))
        self._present()
        self.die.take_focus()
        doubtful = bool(dice.used) and dice.faces == (1,)
        rest = [(other.speaker, other.faces) for other in others]
        self._desk.said.emit(pasted_roll(self.name.text(), dice.faces, rest, doubtful=doubtful))

    def _take_typed_dice(self) -> None:
        if self.die.text().strip():
            self._turn_to_request()
            self._roll(self.die.text())
            self.die.selectAll()
        else:
            self.done_typing.emit()

    def _roll(self, typed: str | None = None) -> None:
        people, mode, setup = self._people, self.mode, self.mode.roll_setup()

        def roll(draft: Draft) -> None:
            faces = None if typed is None else parse_faces(typed)
            if not people and isinstance(mode, CheckMode):
                rolls.roll_on_score(draft, mode.score, mode.setup, faces)
            else:
                rolls.roll(draft, people, setup, faces)

        self._desk.run(roll, self._rolled)

    def _rolled(self, step: Step) -> None:
        self.die.fill("")
        self.done_typing.emit()
        self._set_aside = None  # the CD that was just rolled against stays in sight
        self.mode.after_roll()
        self.follow(self._people)
        self._turn_to_request()
        made = [event for event in step.events if isinstance(event, e.Roll)]
        if failed := [event for event in made if isinstance(event, e.CheckRolled) and event.damage]:
            self.failure_called.emit([event.who.id for event in failed if event.who], failed[0].damage)
        elif len(made) == 1 and (blow := rolls.blow_after(made[0])):
            self.blow_called.emit(blow)

    def _request(self) -> None:
        people, setup = self._people, self.mode.roll_setup()

        def requested(step: Step) -> None:
            self.mode.after_roll()
            self._show_request(setup)
            self._desk.copy_for_chat(lambda: chat.line(self._campaign, step.events))

        self._desk.run(lambda draft: rolls.request(draft, people, setup), requested)
