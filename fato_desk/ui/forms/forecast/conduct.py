"""One menu fixes any assumption about a fight, or lets it go as usual again."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt

from fato_desk.campaign.model.conduct import Aim, Conduct, Defence
from fato_desk.forecast.assumption import Assumption
from fato_desk.forecast.lineup import Lineup
from fato_desk.ui.forms.forecast.tactics import TacticsForm
from fato_desk.ui.widgets.buttons import MenuButton, MenuItem, literal, ticked
from fato_desk.ui.widgets.layout import plain_tip
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import assumptions as words
from fato_desk.wording.figures import capital
from fato_desk.wording.language import _

_MOST_LISTED = 12


class ConductMenu(MenuButton):
    def __init__(self, page: Page, assume: Callable[[Conduct], object]) -> None:
        """`assume` is no signal, since the form for tactics may outlive this menu."""
        super().__init__("", self._menu, "link")
        self._page, self._assume, self._lineup = page, assume, Lineup((), ())
        self.setAccessibleName(_("How it is fought"))

    def present(self, lineup: Lineup) -> None:
        self._lineup, clauses = lineup, "; ".join(words.fixed(lineup.conduct, lineup))
        text = _("You have set: {what}", what=clauses) if clauses else _("Fought as usual")
        self.setText(literal(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 290)))
        self.setToolTip(plain_tip(text))

    def _choice(
        self, field: str, values: Iterable[Any], *others: Assumption, **cleared: Any
    ) -> list[MenuItem]:
        """Choosing one also sets the `cleared` fields, so that it stands alone."""
        lineup, now = self._lineup, self._lineup.conduct
        usual = replace(now, **cleared | {field: None})
        options = [Assumption(field, each) for each in values] + list(others)
        named = [
            (_("As usual"), usual),
            *((capital(words.clause(each, lineup)), each.fixed_in(usual)) for each in options),
        ]
        return [(ticked(text, each == now), partial(self._assume, each)) for text, each in named]

    def _menu(self) -> list[MenuItem]:
        lineup, now = self._lineup, self._lineup.conduct
        ids = [each.sheet.id for each in lineup.foes]
        leaders = [Assumption("leader", each) for each in dict.fromkeys(ids) if len(ids) > 1][:_MOST_LISTED]
        actions = [(), *((each,) for each in lineup.useful_actions)]
        pairs = partial(self._assume, replace(now, keeps_opponents=not now.keeps_opponents))
        first: MenuItem = (_("Who strikes first"), self._choice("foes_first", (False, True)))
        return [
            (
                _("Whom the foes strike"),
                self._choice("foes_aim", (Aim.PAIRED, Aim.WEAKEST, Aim.RANDOM, Aim.ONE_AT_RANDOM)),
            ),
            (ticked(_("Each keeps its opponent"), now.keeps_opponents), pairs)
            if lineup.in_progress
            else first,
            (
                _("When they flee"),
                self._choice("flee_at", range(min(_MOST_LISTED, len(ids))), *leaders, leader=None),
            ),
            (_("What they do to the fallen"), self._choice("finishes_off", (False, True))),
            None,
            (_("Whom the party strikes"), self._choice("party_aim", (Aim.PAIRED, Aim.FIRST, Aim.SPREAD))),
            (_("Its actions"), self._choice("actions", dict.fromkeys((*actions, now.actions or ())), own=())),
            (_("Its defence"), self._choice("defence", Defence, own=())),
            (
                ticked(_("Each its own…"), bool(now.own)),
                partial(TacticsForm, self._page, lineup, self._assume),
            ),
            None,
            (_("Everything as usual"), partial(self._assume, Conduct())),
        ]
