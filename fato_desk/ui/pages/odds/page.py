"""Probabilità: one view at a time, each built when it is first shown."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QStackedWidget

from fato_desk.ui.desk import Desk
from fato_desk.ui.pages.odds.check import CheckView
from fato_desk.ui.pages.odds.fight import FightView
from fato_desk.ui.pages.odds.pools import PoolsView
from fato_desk.ui.pages.odds.view import View
from fato_desk.ui.widgets.buttons import MenuItem, Segments, command
from fato_desk.ui.widgets.choices import Tick
from fato_desk.ui.widgets.layout import column, row
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.what_ifs import WhatIfs
from fato_desk.wording.language import N_, _

VIEWS: dict[type[View], str] = {
    CheckView: N_("A Test"),
    PoolsView: N_("Dice in melee"),
    FightView: N_("A fight"),
}


class StateSwitch(Tick):
    def __init__(self, page: Page) -> None:
        super().__init__(_("Use the party's current state"))
        self.setToolTip(_("Otherwise the odds assume that everyone is rested, with no passing effects"))
        self._page = page
        self.edited.connect(self._flip)

    def _flip(self) -> None:
        self._page.desk.weigh_current_state = self.isChecked()
        self._page.refresh()


class OddsPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._views: dict[type[View], View] = {}
        self.tabs = Segments([(kind, _(name)) for kind, name in VIEWS.items()])
        self.tabs.chosen.connect(self.refresh)
        self.switch = StateSwitch(self)
        self._stack = QStackedWidget()
        self._tune = command(self, _("Tune this fight to a risk"), "Ctrl+R", self._start_tuning)
        self.setLayout(column(row(self.tabs, None, self.switch), (self._stack, 1), gap=6))

    @property
    def view(self) -> View:
        kind = self.tabs.read()
        if kind not in self._views:
            self._views[kind] = kind(self)
            self._stack.addWidget(self._views[kind])
        return self._views[kind]

    def _start_tuning(self) -> None:
        self.tabs.buttons[FightView].click()
        if isinstance(view := self.view, FightView):
            view.panes.bring(view.pane)
            view.pane.choose_risk()

    def what_ifs(self) -> WhatIfs[Any] | None:
        return view.history if isinstance(view := self.view, FightView) else None

    def menus(self) -> Sequence[MenuItem]:
        charts: list[MenuItem] = [
            (each.figure.title, each.menu()) for each in self.view.charts if each.isVisible()
        ]
        return [
            *self._general_commands(),
            self._tune,
            (self.switch.text(), self.switch.click),
            (_("Export"), charts),
        ]

    def _general_commands(self) -> Sequence[MenuItem]:
        return [(_("Show"), [(_(name), self.tabs.buttons[kind].click) for kind, name in VIEWS.items()])]

    def refresh(self) -> None:
        self.switch.fill(self.desk.weigh_current_state)
        self.switch.setVisible(self.tabs.read() is not PoolsView)
        self.setFocusProxy(self.tabs.buttons[self.tabs.read()])
        self.view.offer()
        self.view.redraw()
        self._stack.setCurrentWidget(self.view)
        self.desk.what_ifs_changed.emit()
