"""The roll that the panel is set up for follows the selection, the requests and the Fato's own changes."""

from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QAbstractButton

from fato_desk.campaign.model import requests
from fato_desk.campaign.model.events import Roll
from fato_desk.campaign.model.setups import CheckSetup, CheckToLoad, Setup
from fato_desk.campaign.rolls import last_moves, suggestions
from fato_desk.campaign.rolls.suggestions import RollTab, SuggestedRoll
from fato_desk.campaign.story.chat_dice import PastedDice
from fato_desk.rules.character import Character
from fato_desk.rules.melee import Move
from fato_desk.ui.desk import Desk
from fato_desk.ui.pages.table.panel import modes
from fato_desk.ui.pages.table.panel.check_mode import CheckMode
from fato_desk.ui.pages.table.panel.mode import Mode
from fato_desk.ui.pages.table.panel.purpose import PurposeField
from fato_desk.wording.language import _
from fato_desk.wording.status import awaited_roll


class _Moment(NamedTuple):
    giocata: str | None = None
    scontro: bool = False
    turno: int = 0
    current: str | None = None


class ChosenRoll(QObject):
    changed = Signal()
    moving_on = Signal()  # to another row or turn, so what was begun for the last one is over
    mode_made = Signal(object)

    def __init__(self, desk: Desk, purpose: PurposeField, secret: QAbstractButton) -> None:
        super().__init__(purpose)
        self._desk, self._campaign, self._purpose, self._secret = desk, desk.campaign, purpose, secret
        self.selected: list[str] = []
        self.rollers: list[str] = []  # for a PNG in melee, the PG that it is fighting
        self.tab = RollTab.TEST
        self.modes: dict[RollTab, Mode[Any]] = {}
        self._moment = self._now() if desk.is_throwaway else _Moment()  # the demo opens on its Test
        self._set_aside: Setup | None = None  # the Fato's own setup, while a request's is shown
        self._is_secret_for_a_test = False  # a prepared one, and not by the Fato's own toggle
        self._was_edited = False  # since the selection moved or a roll was made
        self._takes_dice_as_set = False  # they came from the chat, and the Fato is choosing their roll
        self._left_unrolled: dict[str, SuggestedRoll] = {}  # by row: a move as the Fato had changed it
        self._purposes_left: dict[frozenset[str], str] = {}  # by selection, until the turno ends

    @property
    def mode(self) -> Mode[Any]:
        """Return the tab's mode, which is made on first use."""
        if self.tab not in self.modes:
            mode = self.modes[self.tab] = modes.make(self.tab, self._desk)
            mode.edited.connect(self.note_edit)
            mode.handed_over.connect(self._hand_over)
            self.mode_made.emit(mode)
        return self.modes[self.tab]

    def setup(self) -> Setup:
        """Return the mode's setup, with what every kind of roll has."""
        setup: Setup = self.mode.setup
        return replace(setup, purpose=self._purpose.purpose(), secret=self._secret.isChecked())

    def note_edit(self) -> None:
        self._set_aside, self._was_edited = None, True
        self.changed.emit()

    def end_borrowed_secrecy(self) -> None:
        """A prepared Test's secrecy lasts only while the panel holds that Test."""
        if self._is_secret_for_a_test and not self.mode.setup.prepared:
            self._is_secret_for_a_test = False
            self._secret.setChecked(False)

    def _enter(self, tab: RollTab) -> None:
        self.tab = tab
        self.mode.selected = suggestions.foremost(self._campaign, self.selected)
        self.mode.follow([self._campaign.sheet(each) for each in self.rollers])

    def _take_up(self, usual: SuggestedRoll) -> None:
        self.rollers = [usual.roller]
        self._enter(RollTab.MELEE if usual.setup.move is Move.DODGE else suggestions.tab_of(usual.setup))
        self.mode.repeat(usual.setup)

    def _hand_over(self, usual: SuggestedRoll) -> None:
        self._take_up(usual)
        self.note_edit()

    def _load(self, setup: Setup) -> None:
        self._enter(suggestions.tab_of(setup))
        self.mode.load(replace(setup, purpose="", secret=False))
        self._purpose.fill(setup.purpose)
        self._secret.setChecked(setup.secret)

    def switch(self, tab: RollTab) -> None:
        self._put_back()
        self.rollers = self.selected
        self._enter(tab)
        if usual := suggestions.for_tab(self._campaign, self.selected, tab, self.mode.setup):
            self._take_up(usual)
        self.changed.emit()

    def testing(self) -> CheckMode:
        if not isinstance(self.mode, CheckMode):
            self.switch(RollTab.TEST)
        assert isinstance(self.mode, CheckMode)
        return self.mode

    def load_check(self, loaded: CheckToLoad) -> None:
        """Load it for the selected rows. With none, its score is typed in."""
        self._put_back()
        self.rollers = self.selected
        is_secret_anyway = self._secret.isChecked() and not self._is_secret_for_a_test
        self._load(replace(loaded.setup, secret=loaded.setup.secret or is_secret_anyway))
        self._is_secret_for_a_test = loaded.setup.secret and not is_secret_anyway
        if isinstance(self.mode, CheckMode):
            self.mode.least_wanted = loaded.least
            if not self.selected and loaded.score is not None:
                house = self._campaign.house
                self.mode.score = max(house.lowest_score, min(house.highest_score, loaded.score))
                if loaded.people:
                    self._desk.said.emit(_("That character is not at the table, so its score is typed in."))
        self.changed.emit()

    def take_over(self, old: "ChosenRoll") -> None:
        self.rollers, self._set_aside = old.rollers, old._set_aside
        self._is_secret_for_a_test = old._is_secret_for_a_test
        self._load(old.setup())
        if isinstance(self.mode, CheckMode) and isinstance(old.mode, CheckMode):
            self.mode.score, self.mode.least_wanted = old.mode.score, old.mode.least_wanted
        self.changed.emit()

    def owed(self) -> list[tuple[Setup, str]]:
        """Return the requests that the rollers have still to answer, each with its name."""
        owed = suggestions.awaited_of_all(self._campaign, self.rollers, self.selected)
        return [(each.setup, _("Waiting: {roll}", roll=awaited_roll(self._campaign, each))) for each in owed]

    def show_request(self, setup: Setup) -> None:
        self._set_aside = self._set_aside or self.setup()
        self._load(setup)
        self.changed.emit()

    def _put_back(self) -> None:
        if own := self._set_aside:
            self._set_aside = None
            self.mode.after_roll()
            self._load(own)

    def _shows_a_request(self) -> bool:
        return any(setup == self.setup() for setup, _name in self.owed())

    def _answers_a_request(self) -> bool:
        """A dodge that the Fato has chosen stays, though a parry was asked for."""
        is_chosen = self._set_aside is None and self._was_edited and len(self.rollers) == 1
        return self._takes_dice_as_set or (
            is_chosen and bool(requests.answered_by(self._campaign, self.rollers[0], self.setup()))
        )

    def turn_to_request(self) -> None:
        """A typed die answers the waiting request, whatever the slider has been doing meanwhile."""
        if (owed := self.owed()) and not self._shows_a_request() and not self._answers_a_request():
            self.show_request(owed[0][0])

    def is_waiting_for(self, character: str | None) -> bool:
        """Say whether this is an opposed roll that lacks only that character's dice."""
        return bool(self.mode.setup.is_half_rolled and self.mode.setup.opponent == character)

    def set_up_for(self, dice: PastedDice, *, are_the_opponents: bool) -> None:
        """Set up the likeliest roll for pasted dice. A Test that nobody asked for starts from CD 0."""
        if dice.use and not dice.use.is_opponents:
            self.rollers = [dice.use.roller]
            self._load(dice.use.setup)
        elif len(dice.faces) == 1 and not self._shows_a_request() and not are_the_opponents:
            tests = self.testing()
            if not tests.setup.prepared:
                tests.load(CheckSetup(dice.named_characteristic or tests.setup.characteristic))
        elif not self.owed() and not are_the_opponents:
            self.switch(RollTab.MELEE)
        self._takes_dice_as_set = True

    def offer_the_usual(self, *, is_called: bool = False) -> None:
        """Set up what the selection would roll now. `is_called` asks for a move of the Scontro."""
        campaign, selected = self._campaign, self.selected
        offer = suggestions.for_selection(campaign, selected, self.tab, self.mode.setup, is_called=is_called)
        can_resume = offer.usual and not offer.awaited and len(selected) == 1
        left = self._left_unrolled.get(selected[0]) if can_resume else None
        if left and not {left.roller, left.setup.opponent} <= {*campaign.at_table(), None}:
            left = None
        if usual := left or offer.usual:
            self._take_up(usual)
        self.rollers = [left.roller] if left else offer.rollers
        self._enter(self.tab)
        if offer.awaited:
            self.mode.present()  # settles its setup for these people before it is set aside
            self.turn_to_request()

    def _now(self) -> _Moment:
        live = self._campaign.live
        return _Moment(live.id, live.scontro, live.turno, live.current) if live else _Moment()

    def follow(self, selected: list[str], *, is_rolling: bool) -> None:
        before, now = self._moment, self._now()
        is_called = now.scontro and before != now  # the Scontro has begun, or the turn has passed in it
        is_gone = not set(self.rollers) <= set(self._campaign.at_table())
        is_overtaken = not is_rolling and self.mode.catch_up()
        is_elsewhere = (before.giocata, before.scontro) != (now.giocata, now.scontro)
        moves_on = selected != self.selected or is_elsewhere or is_called or is_gone or is_overtaken
        self.rollers = [each for each in self.rollers if self._campaign.find(Character, each)]
        self._moment = now
        self._enter(self.tab)  # first, since what follows may redraw the mode, and its people may be gone
        if is_new_turno := (before.giocata, before.turno) != (now.giocata, now.turno):
            self._purposes_left.clear()
        if before != now:
            self._left_unrolled.clear()
        elif moves_on and not is_rolling:
            self._keep_unrolled_move()
        if moves_on:
            self.moving_on.emit()
            self._put_back()
            if self.selected and not set(self.selected) & set(selected) and not is_rolling:
                self._change_purpose(selected)
            self._move_on(selected, before, is_called=is_called)
        if before.giocata and is_new_turno:
            self._begin_turno()

    def _keep_unrolled_move(self) -> None:
        is_a_changed_move = self._was_edited and self.mode.picker and self.mode.setup.move
        if is_a_changed_move and len(self.rollers) == len(self.selected) == 1:
            self._left_unrolled[self.selected[0]] = SuggestedRoll(self.rollers[0], self.mode.setup)

    def _change_purpose(self, selected: list[str]) -> None:
        """A purpose stays with the rows that it was written for, and is back when they are selected again."""
        self._purposes_left[frozenset(self.selected)] = self._purpose.purpose()
        self._purpose.fill(left := self._purposes_left.pop(frozenset(selected), ""))
        if left:
            self._purpose.edited.emit()  # so that it outlasts a restart again

    def _move_on(self, selected: list[str], before: _Moment, *, is_called: bool) -> None:
        self._was_edited = self._takes_dice_as_set = False
        if before.giocata != self._moment.giocata:  # a scene's Test would go on dealing its consequences
            tests = self.modes[RollTab.TEST]
            tests.load(replace(tests.setup, prepared=None))
        if before.scontro and not self._moment.scontro:
            self.tab = RollTab.TEST
        are_foes_picked = selected != self.selected and suggestions.are_foes(self._campaign, selected)
        self.selected = selected
        self.offer_the_usual(is_called=is_called or are_foes_picked)

    def _begin_turno(self) -> None:
        if isinstance(self._set_aside, CheckSetup) and self._set_aside.move is None:
            self._set_aside = replace(self._set_aside, cd=0)
        elif not self._set_aside:
            self.modes[RollTab.TEST].begin_turno()

    def follow_roll(self) -> None:
        self._was_edited = self._takes_dice_as_set = False
        self._left_unrolled.clear()
        if self._set_aside:  # the CD that was just rolled against stays in sight
            self._secret.setChecked(self._set_aside.secret)
        self._set_aside = None
        self._purpose.fill("")
        self.mode.after_roll()
        self.offer_the_usual()

    def follow_target_of(self, roll: Roll) -> None:
        """Once an attack is undone, redone or corrected, aim at its target only if that stands."""
        campaign, setup = self._campaign, self.mode.setup
        is_an_attack = roll.move is setup.move is Move.ATTACK
        if self._was_edited or not (
            is_an_attack and roll.who and roll.opponent and self.rollers == [roll.who.id]
        ):
            return
        attacker, target = roll.who.id, roll.opponent.id
        stands = target in campaign.at_table() and last_moves.stands(campaign, target)
        if stands and target != setup.opponent:
            self._take_up(SuggestedRoll(attacker, last_moves.turned_on(campaign, attacker, setup, target)))
            self.changed.emit()
        elif not stands and target == setup.opponent:
            self.offer_the_usual()
            self.changed.emit()

    def follow_request(self, setup: Setup) -> None:
        self.mode.after_roll()
        self._purpose.fill("")
        self.show_request(setup)
