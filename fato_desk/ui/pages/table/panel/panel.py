"""The Test panel: it follows the selection, shows the odds, and rolls or requests."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QAction

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model import requests
from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.records import OwedBlow
from fato_desk.campaign.model.setups import (
    CheckSetup,
    CheckToLoad,
    MeleeSetup,
    Setup,
    ShotSetup,
    TreatmentSetup,
)
from fato_desk.campaign.rolls import rolling, rulebook, suggestions
from fato_desk.campaign.rolls.suggestions import RollTab, SuggestedRoll
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Task
from fato_desk.rules.dice import parse_faces
from fato_desk.rules.melee import Move
from fato_desk.rules.names import one_line
from fato_desk.ui.pages.table.panel.check_mode import CheckMode
from fato_desk.ui.pages.table.panel.display import PanelDisplay
from fato_desk.ui.pages.table.panel.melee_mode import MeleeMode
from fato_desk.ui.pages.table.panel.mode import Mode
from fato_desk.ui.pages.table.panel.result import ResultBar
from fato_desk.ui.pages.table.panel.shot_mode import ShotMode
from fato_desk.ui.pages.table.panel.treatment_mode import TreatmentMode
from fato_desk.ui.widgets.buttons import MenuItem
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import chat
from fato_desk.wording.audience import warning_of
from fato_desk.wording.figures import listed
from fato_desk.wording.language import N_, _
from fato_desk.wording.refusals import explain
from fato_desk.wording.status import awaited_roll

MODES: dict[RollTab, tuple[str, Callable[..., Mode[Any]]]] = {
    RollTab.TEST: (N_("Test"), CheckMode),
    RollTab.MELEE: (N_("Scontro"), MeleeMode),
    RollTab.RANGED: (N_("Ranged"), ShotMode),
    RollTab.TREATMENT: (N_("Medicare"), TreatmentMode),
}


class _Moment(NamedTuple):
    giocata: str | None = None
    scontro: bool = False
    turn: tuple[int, str | None] = (0, None)


class RollPanel(PanelDisplay):
    wanted = Signal()  # one of its commands is about to run
    done_typing = Signal()
    damage_owed = Signal(object)  # the OwedBlow

    def __init__(self, page: Page, select: Callable[[list[str]], None]) -> None:
        super().__init__()
        self._desk, self._campaign, self._select = page.desk, page.campaign, select
        self._page = page
        self._selected: list[str] = []
        self._people: list[str] = []  # who roll: for a PNG in melee, the PG that it is fighting
        self._moment = self._now() if self._desk.is_throwaway else _Moment()  # the demo opens on its Test
        self._set_aside: Setup | None = None  # the Fato's own setup, while a request's is shown
        self._is_secret_for_a_test = False  # a prepared one, and not by the Fato's own toggle
        self._has_said_who_rolls = self._is_rolling = False
        self.modes: dict[RollTab, Mode[Any]] = {}

    def set_up(
        self, roll: QAction, ask: QAction, secret: QAction, copy: QAction, others: Sequence[MenuItem]
    ) -> None:
        """Its buttons stand for commands, which are made once the panel exists."""
        self.result = ResultBar(self._page, copy)
        modes = [(tab, _(name)) for tab, (name, _mode) in MODES.items()]
        self.build(modes, roll, ask, secret, others, self.result)
        self.mode = self._mode(RollTab.TEST)
        if (step := self._desk.to_undo) and isinstance(last := step.events[0], e.CheckRolled):
            self.mode.load(CheckSetup(last.characteristic, last.check.cd))
        KeptFields(self._desk.typed, "roll", purpose=self.purpose, secret=self.secret).restore()
        self._connect()

    def _connect(self) -> None:
        self.tabs.chosen.connect(self.switch)
        self.faces.rolled.connect(self.roll)
        self.awaited.chosen.connect(self._show_request)
        self.awaited.withdrawn.connect(
            lambda setup: self._desk.run(lambda draft: requests.withdraw(draft, self._people, setup))
        )
        self.secret.clicked.connect(self._edited)
        self.purpose.edited.connect(self._edited)
        self.purpose.returnPressed.connect(self.done_typing)
        self.die.edited.connect(self._die_edited)
        self.die.returnPressed.connect(self._take_typed_dice)

    def arrange(self, small: bool) -> None:
        super().arrange(small)
        self._present()

    def _setup(self) -> Setup:
        """Return the mode's setup, with what every kind of roll has."""
        setup: Setup = self.mode.setup
        return replace(setup, purpose=one_line(self.purpose.text()), secret=self.secret.isChecked())

    def _mark_face(self) -> None:
        """Mark the die of the last roll, while the panel still shows that roll."""
        die = None
        match self.result.rolls, self.mode.setup:
            case [e.CheckRolled() as roll], CheckSetup() as setup if (roll.characteristic, roll.check.cd) == (
                setup.characteristic,
                setup.cd,
            ):
                is_same_kind = isinstance(roll, e.TreatmentRolled) == isinstance(setup, TreatmentSetup)
                is_theirs = self._people == ([roll.who.id] if roll.who else [])
                die = roll.outcome.die if is_same_kind and is_theirs else None
            case [e.ShotRolled() as shot], ShotSetup():
                die = shot.die if self._people == [shot.who.id] else None
        self.faces.mark(die)

    def _mode(self, tab: RollTab) -> Mode[Any]:
        if tab not in self.modes:
            mode = self.modes[tab] = MODES[tab][1](self._desk)
            mode.edited.connect(self._edited)
            mode.done_typing.connect(self.done_typing)
            mode.handed_over.connect(self._hand_over)
            mode.setLayout(mode.arranged())
            self.controls.addWidget(mode)
        return self.modes[tab]

    def _enter(self, tab: RollTab) -> None:
        if (mode := self._mode(tab)) is not self.mode:
            self.mode.hide()
            self.mode = mode
            mode.show()
        self.tabs.fill(tab)
        self.tabs.buttons[RollTab.TREATMENT].setVisible(tab is RollTab.TREATMENT)  # too seldom used to stay
        mode.follow([self._campaign.sheet(each) for each in self._people])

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
        self.mode.load(opening.setup)

    def _hand_over(self, opening: SuggestedRoll) -> None:
        self._take_up(opening)
        self._edited()
        if opening.setup.move and not self._has_said_who_rolls:
            self._has_said_who_rolls, name = True, self._campaign.who(opening.roller).name
            self._desk.said.emit(
                _("Between a PG and a PNG the player rolls, so these are the dice of {name}.", name=name)
            )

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
        self.testing().choose_task(task)

    def testing(self) -> CheckMode:
        if not isinstance(self.mode, CheckMode):
            self.switch(RollTab.TEST)
        assert isinstance(self.mode, CheckMode)
        return self.mode

    def _owed(self) -> list[tuple[Setup, str]]:
        owed = suggestions.awaited_of_all(self._campaign, self._people, self._selected)
        return [(request.setup, awaited_roll(self._campaign, request)) for request in owed]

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
        if (owed := self._owed()) and not self._shows_a_request():
            self._show_request(owed[0][0])

    def _now(self) -> _Moment:
        live = self._campaign.live
        return _Moment(live.id, live.scontro, (live.turno, live.current)) if live else _Moment()

    def _open_for_the_selection(self, *, is_called: bool) -> None:
        offer = suggestions.for_selection(
            self._campaign, self._selected, self.tabs.read(), self.mode.setup, is_called=is_called
        )
        if offer.usual:
            self._take_up(offer.usual)
        self._people = offer.rollers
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
        if moved:
            self._put_back()
            self.die.fill("")
            if self._selected and not set(self._selected) & set(selected):
                self.purpose.fill("")
            if before.giocata != now.giocata:  # a scene's Test would go on dealing its consequences
                tests = self.modes[RollTab.TEST]
                tests.load(replace(tests.setup, prepared=None))
            if before.scontro and not now.scontro:
                self.tabs.fill(RollTab.TEST)
            self._selected, self._moment = selected, now
            self._open_for_the_selection(is_called=is_called)
        else:
            self._moment = now
            self._enter(self.tabs.read())
        if not self._is_rolling:  # or else it is about to be set up afresh, and shown then
            self._present()

    def _edited(self) -> None:
        self._set_aside = None
        self._present()

    def _present(self) -> None:
        if self._is_secret_for_a_test and not self.mode.setup.prepared:
            self._is_secret_for_a_test = False
            self.secret.setChecked(False)
        reading = self.mode.present()
        self.name.setText(listed(sheet.name for sheet in self.mode.sheets) or _("Typed score"))
        self.takes_counts = isinstance(self.mode.setup, MeleeSetup)
        objections = rolling.objections(self._campaign, self._people, setup := self._setup())
        self.show_reading(reading, " ".join(map(explain, objections)))
        self.awaited.present(owed := self._owed(), setup)
        self.purpose.setVisible(self.purpose.hasFocus() or all(setup != each for each, _name in owed))
        self._mark_face()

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
        from fato_desk.exchange.chat_lines import read_dice

        if read_dice(text := self.die.text()) or len(text) > 120:
            self.die.fill("")
            self.take_from_chat()
        else:
            self._turn_to_request()

    def take_from_chat(self) -> None:
        """Nothing is entered unseen: the chat can show a die that nobody chose."""
        from fato_desk.exchange.table_paste import Panel
        from fato_desk.ui.pages.table.pasted_dice import PastedDiceForm
        from fato_desk.ui.widgets.copied import copied_chat

        own = Panel(self._set_aside or self._setup(), self._people)
        self._desk.attempt(lambda: PastedDiceForm(self._page, copied_chat(), own, self._rolled))

    def _take_typed_dice(self) -> None:
        if self.die.text().strip():
            self._turn_to_request()
            self.roll(self.die.text())
            self.die.selectAll()
        else:
            self.done_typing.emit()

    def roll(self, typed: str | None = None) -> None:
        people, mode, setup = self._people, self.mode, self._setup()

        def roll(draft: Draft) -> None:
            read = rulebook.plan(draft, people[0], setup).read_dice if people else parse_faces
            faces = None if typed is None else read(typed)
            if not people and isinstance(mode, CheckMode) and isinstance(setup, CheckSetup):
                rolling.roll_on_score(draft, mode.score, setup, faces)
            else:
                rolling.roll(draft, people, setup, faces)

        self._is_rolling = True
        try:
            has_rolled = self._desk.run(roll, self._rolled)
        finally:
            self._is_rolling = False
        if not has_rolled:
            self._present()

    def _rolled(self, step: Step) -> None:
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
        if isinstance(self.mode, TreatmentMode) and self._people and self._people != rollers:
            name = self._campaign.who(self._people[0]).name
            self._desk.said.emit(_("A medic has one action in a turno, so {name} is next.", name=name))
        owed = [each.after for each in step.changes if isinstance(each.after, OwedBlow)]
        if owed:
            self.damage_owed.emit(min(owed, key=lambda each: each.number))

    def _copy_request(self, entry: e.Entry, whisper_to: str) -> None:
        spoken = replace(entry, event=replace(entry.event, secret=False))
        text, giveaways = self._desk.for_chat(lambda: chat.line(self._campaign, [spoken]))
        self._desk.copy_for_chat(lambda: text, whisper_to)
        if giveaways:
            self._desk.warned.emit(f"{_('It is copied.')} {warning_of(giveaways)}")

    def request(self, *, for_esito: bool = False) -> None:
        people, setup, campaign = self._people, self._setup(), self._campaign

        def requested(step: Step) -> None:
            self.mode.after_roll()
            self.purpose.fill("")
            self._show_request(setup)
            if not for_esito:
                entry = next(each for each in step.entries if isinstance(each.event, e.Requested))
                whisper_to = campaign.who(people[0]).name if setup.secret else ""
                self._desk.attempt(lambda: self._copy_request(entry, whisper_to))

        self._desk.run(lambda draft: rolling.request(draft, people, setup, for_esito=for_esito), requested)
