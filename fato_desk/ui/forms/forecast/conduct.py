"""How the two sides behave, as a row of choices."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.conduct import Aim, Conduct
from fato_desk.rules.character import Character
from fato_desk.ui.widgets.buttons import MenuButton, MenuItem, literal
from fato_desk.ui.widgets.layout import row
from fato_desk.wording import forecasts as words
from fato_desk.wording.language import _

_MOST_LISTED = 12


def ticked(text: str, is_chosen: bool) -> str:
    return f"{text}  ✓" if is_chosen else text


class ConductRow(QWidget):
    changed = Signal(object)

    def __init__(self, *, at_table: bool = False) -> None:
        super().__init__()
        self._at_table, self._conduct, self._foes = at_table, Conduct(), list[Character]()
        self.fleeing = MenuButton("", self._fleeing_menu, "link")
        self.striking = MenuButton("", self._striking_menu, "link")
        self.setLayout(row(self.fleeing, self.striking))

    def present(self, conduct: Conduct, foes: Sequence[Character]) -> None:
        """Each copy is one of the foes."""
        self._conduct, self._foes = conduct, list(foes)
        leader = next((each.name for each in foes if conduct.leader in (each.id, each.copy_of or "")), "")
        self._has_leader = bool(leader)
        self.fleeing.setText(literal(_("they flee: {when}", when=words.fleeing(conduct, leader[:16]))))
        aim = _(words.AIMS[conduct.foes_aim])
        if self._at_table and conduct.keeps_opponents:
            aim = _("their opponents")
        first = _("they strike first: {whom}", whom=aim) if conduct.foes_first and not self._at_table else ""
        self.striking.setText(first or _("they strike: {whom}", whom=aim))

    def _option(self, text: str, **fields: object) -> MenuItem:
        changed = replace(self._conduct, **fields)
        return ticked(text, changed == self._conduct), lambda: self.changed.emit(changed)

    def _switch(self, text: str, field: str) -> MenuItem:
        is_on = getattr(self._conduct, field)
        return ticked(text, is_on), lambda: self.changed.emit(replace(self._conduct, **{field: not is_on}))

    def _fleeing_menu(self) -> list[MenuItem]:
        leaders = {each.id: each.name for each in self._foes if len(self._foes) > 1}
        return [
            self._option(_("never"), flee_at=0, leader=None if self._has_leader else self._conduct.leader),
            *(
                self._option(words.fleeing(Conduct(flee_at=count), ""), flee_at=count, leader=None)
                for count in range(1, min(_MOST_LISTED, len(self._foes)))
            ),
            *(
                self._option(words.fleeing(Conduct(), name), flee_at=0, leader=id)
                for id, name in list(leaders.items())[:_MOST_LISTED]
            ),
        ]

    def _striking_menu(self) -> list[MenuItem]:
        def aims(field: str, text: str, *options: Aim) -> list[MenuItem]:
            return [self._option(f"{text}: {_(words.AIMS[each])}", **{field: each}) for each in options]

        return [
            self._switch(_("Each keeps its opponent"), "keeps_opponents")
            if self._at_table
            else self._switch(_("The foes act first"), "foes_first"),
            None,
            *aims("foes_aim", _("The foes strike"), Aim.RANDOM, Aim.WEAKEST),
            None,
            *aims("party_aim", _("The party strikes"), Aim.FIRST, Aim.SPREAD),
        ]
