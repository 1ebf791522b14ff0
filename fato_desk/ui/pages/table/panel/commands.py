"""The roll panel's commands with their keys, and what each key means in each mode."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtGui import QAction

from fato_desk.campaign.rolls.suggestions import RollTab
from fato_desk.rules.abilities import Ability
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.melee import Action
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.destinations import ToCatalogues
from fato_desk.ui.pages.table.panel.mode import Mode
from fato_desk.ui.pages.table.panel.panel import RollPanel
from fato_desk.ui.widgets.buttons import MenuItem, Run, command
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.language import _
from fato_desk.wording.terms import term


class PanelCommands:
    def __init__(self, page: Page, panel: RollPanel, select: Callable[[list[str]], None]) -> None:
        self._desk, self._panel, self._select = page.desk, panel, select

        def act(text: str, keys: str, run: Run, *, moves: bool = False) -> QAction:
            def show_and_run() -> None:
                panel.wanted.emit()
                run()

            return command(page, text, keys, show_and_run, moves=moves)

        self.roll = act(_("Roll"), "T", panel.roll_or_enter)
        self.ask = act(_("Ask in the chat"), "Q", panel.request)
        self._ask_later = act(_("Ask in the next Esito"), "Shift+Q", partial(panel.request, for_esito=True))
        self.flip_secret = act(_("Secret"), "Shift+H", lambda: panel.secret.click())
        self.copy = act(_("Copy for the chat"), "K", lambda: panel.result.copy())
        self._actions = act(_("Action"), "A", self._pick_actions)
        self._type_die = act(_("Type a player's die"), "I", panel.start_typing)
        self._free_score = act(_("Test with no sheet: type the score"), "L", self._use_typed_score)
        self._opposed = act(_("Opposed Test"), "Shift+O", self._toggle_opposed)
        self.tend = act(
            _("Medicare: tend a wound…"), "Shift+D", lambda: panel.chosen.switch(RollTab.TREATMENT)
        )
        self._others = [
            act(_("Next weapon"), "Shift+A", lambda: self._fighting().next_weapon()),
            act(_("Aim somewhere else"), "Shift+L", lambda: self._fighting().next_location()),
            act(_("Say what the roll is for"), "Shift+T", self._type_purpose),
            act(_("Next row that is waiting"), "W", self._select_next_waiting),
            act(_("Next kind of roll"), "S", partial(self._cycle, 1)),
            act(_("Previous kind of roll"), "Shift+S", partial(self._cycle, -1)),
            act(_("Common Test, opponent or target"), "O", lambda: panel.mode.pick()),
            act(_("Use an ability"), "U", self._pick_ability),
            act(_("Bonus / Malus"), "B", self._type_bonus),
            act(_("Lower the CD"), "Left", lambda: panel.mode.nudge(-1), moves=True),
            act(_("Raise the CD"), "Right", lambda: panel.mode.nudge(1), moves=True),
        ]
        self._numbered = [
            act(term(each), str(place + 1), partial(self._choose_by_number, place))
            for place, each in enumerate(Characteristic)
        ]
        panel.set_up(self.roll, self.ask, self.flip_secret, self._other_ways())

    def menu(self) -> Sequence[MenuItem]:
        return [
            self.roll,
            self._type_die,
            self.ask,
            self._ask_later,
            self.flip_secret,
            self.copy,
            None,
            self._actions,
            self._opposed,
            self.tend,
            self._free_score,
            *self._others,
            (_("Characteristic"), self._numbered),
        ]

    def _other_ways(self) -> list[MenuItem]:
        go_to = self._desk.go_to
        return [
            self._ask_later,
            self._opposed,
            self.tend,
            self.copy,
            self._free_score,
            None,
            (_("Edit the abilities"), partial(go_to, ToCatalogues(Ability))),
            (_("Edit the combat actions"), partial(go_to, ToCatalogues(Action))),
            (_("House rules"), partial(go_to, ToCatalogues(house_rules=True))),
        ]

    def _cycle(self, by: int) -> None:
        chosen = self._panel.chosen
        tabs = [tab for tab, button in self._panel.tabs.buttons.items() if not button.isHidden()]
        chosen.switch(tabs[(tabs.index(chosen.tab) + by) % len(tabs)])

    def _select_next_waiting(self) -> None:
        campaign, selected = self._desk.campaign, self._panel.chosen.selected
        seated = campaign.at_table()
        start = seated.index(selected[0]) + 1 if len(selected) == 1 else 0
        if found := next(filter(campaign.requests, seated[start:] + seated[:start]), None):
            self._select([found])
        else:
            self._desk.said.emit(_("Nobody owes a roll."))

    def _fighting(self) -> Mode[Any]:
        if self._panel.chosen.tab not in (RollTab.MELEE, RollTab.RANGED):
            self._panel.chosen.switch(RollTab.MELEE)
        return self._panel.mode

    def _type_purpose(self) -> None:
        if self._panel.mode.picker:
            self._panel.open_details()
        self._panel.purpose.take_focus()

    def _type_bonus(self) -> None:
        self._panel.open_details()
        self._panel.mode.type_bonus()

    def _pick_ability(self) -> None:
        abilities = [each for each in self._panel.chosen.testing().offers if isinstance(each.value, Ability)]
        if abilities:
            self._panel.purpose.open_list(abilities, lit=True)
        else:
            self._desk.said.emit(_("No active ability"))

    def _toggle_opposed(self) -> None:
        tests = self._panel.chosen.testing()
        if tests.setup.opposed_by:
            tests.unoppose()
        elif tests.only_one():
            self._panel.open_details()
            tests.rival.open()
        else:
            self._desk.refuse(Refusal(Cause.ONE_AT_A_TIME))

    def _choose_by_number(self, place: int) -> None:
        self._panel.mode.choose_by_number(place)

    def _pick_actions(self) -> None:
        panel = self._panel
        if panel.chosen.tab is not RollTab.MELEE:
            panel.chosen.switch(RollTab.MELEE)
        if layout := panel.layout():
            layout.activate()  # so that the list opens under its field
        panel.mode.pick_actions()

    def _use_typed_score(self) -> None:
        self._select([])
        self._panel.chosen.switch(RollTab.TEST)
        self._panel.chosen.testing().score_field.take_focus()
