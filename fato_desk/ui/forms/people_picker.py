"""Some of the roster are chosen by typing their names, or by ticks."""

from collections.abc import Sequence
from itertools import compress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.table import newcomers
from fato_desk.rules.character import Character, Role
from fato_desk.rules.names import closest, fold
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.layout import ShortLabel, column, row
from fato_desk.ui.widgets.lists import TickList
from fato_desk.wording.figures import listed
from fato_desk.wording.language import _

_MOST_IN_VIEW = 8


class PeoplePicker(QWidget):
    changed = Signal()

    def __init__(self, campaign: Campaign, among: Sequence[Character], proposed: Sequence[str]) -> None:
        super().__init__()
        self._campaign, self._proposed = campaign, proposed
        self._roster = sorted(among, key=lambda each: (each.id not in proposed, each.role))
        self.typed = TextField(_("Write who comes, with commas between, or tick them"), _("Who takes part"))
        self.typed.edited.connect(self._tick_the_typed)
        self.people, self.cast = TickList(_("Who takes part")), ShortLabel(role="strong").filling()
        self.people.setFixedHeight(theme.CONTROL_HEIGHT * min(_MOST_IN_VIEW, len(self._roster)) + 6)
        self.people.offer(
            [each.name + ("" if each.role is Role.PG else "  (PNG)") for each in self._roster], ()
        )
        self._tick(proposed)
        self.people.itemChanged.connect(self._name_the_cast)
        everyone = Button(_("Every PG"), lambda: self._tick(campaign.active_pgs()), "quiet")
        cast = row((self.cast, 1), everyone, Button(_("Nobody"), lambda: self._tick(()), "quiet"), gap=0)
        self.setLayout(column(self.typed, cast, self.people))

    def _find(self, name: str) -> Character | None:
        by_name = {each.name: each for each in self._roster}
        begun = [each for each in self._roster if fold(each.name).startswith(fold(name))]
        return by_name.get(closest(name, by_name) or "") or (begun[0] if len(begun) == 1 else None)

    def _names_typed(self) -> dict[str, Character | None]:
        pieces = newcomers.pieces_of(self._campaign, self.typed.text())
        known = {fold(each.name) for each in self._roster}
        names = (
            name for piece in pieces for name in ([piece] if fold(piece) in known else piece.split(" e "))
        )
        return {name: self._find(name) for name in names}

    def _tick_the_typed(self) -> None:
        typed = self._names_typed()
        self._tick([each.id for each in typed.values() if each] if typed else self._proposed)

    def _tick(self, ids: Sequence[str]) -> None:
        self.people.fill([each.id in ids for each in self._roster])
        self._name_the_cast()

    def ticked(self) -> list[Character]:
        """Those whose names were typed come in that order, which is the order of play."""
        ticked = list(compress(self._roster, self.people.read()))
        typed = [each for each in self._names_typed().values() if each in ticked]
        return sorted(ticked, key=lambda each: typed.index(each) if each in typed else len(typed))

    def _name_the_cast(self) -> None:
        self.cast.setText(listed(each.name for each in self.ticked()) or _("Nobody is ticked yet"))
        self.changed.emit()

    def read(self) -> list[str]:
        if unknown := [name for name, found in self._names_typed().items() if found is None]:
            raise Refusal(Cause.NOT_ON_THE_ROSTER, name=unknown[0])
        return [each.id for each in self.ticked()]
