"""Some of the roster are chosen by typing their names, or by ticks."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.table import newcomers
from fato_desk.rules.character import Character, Role
from fato_desk.rules.names import closest, fold
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.layout import ShortLabel, column, row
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
        self.people, self.cast = QListWidget(), ShortLabel(role="strong").filling()
        self.people.setAccessibleName(_("Who takes part"))
        self.people.setFixedHeight(theme.CONTROL_HEIGHT * min(_MOST_IN_VIEW, len(self._roster)) + 6)
        self.people.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.people.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for character in self._roster:
            item = QListWidgetItem(
                character.name + ("" if character.role is Role.PG else "  (PNG)"), self.people
            )
            item.setSizeHint(QSize(0, theme.CONTROL_HEIGHT))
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
        for place, each in enumerate(self._roster):
            self.people.item(place).setCheckState(
                Qt.CheckState.Checked if each.id in ids else Qt.CheckState.Unchecked
            )
        self._name_the_cast()

    def ticked(self) -> list[Character]:
        """Those whose names were typed come in that order, which is the order of play."""
        states = (self.people.item(place).checkState() for place in range(self.people.count()))
        ticked = [
            each for each, state in zip(self._roster, states, strict=True) if state is Qt.CheckState.Checked
        ]
        typed = [each for each in self._names_typed().values() if each in ticked]
        return sorted(ticked, key=lambda each: typed.index(each) if each in typed else len(typed))

    def _name_the_cast(self) -> None:
        self.cast.setText(listed(each.name for each in self.ticked()) or _("Nobody is ticked yet"))
        self.changed.emit()

    def read(self) -> list[str]:
        if unknown := [name for name, found in self._names_typed().items() if found is None]:
            raise Refusal(Cause.NOT_ON_THE_ROSTER, name=unknown[0])
        return [each.id for each in self.ticked()]
