"""How a typed list of characters is being read. A new PNG's name and strength are chosen here."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.roster.ready_pngs import Strength, at_strength
from fato_desk.campaign.table.newcomers import Newcomer
from fato_desk.rules.character import Character
from fato_desk.rules.dice import Amount
from fato_desk.ui.widgets.buttons import Segments
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.inline import inline
from fato_desk.ui.widgets.layout import ShortLabel, column, label, row
from fato_desk.wording import ready_pngs
from fato_desk.wording.language import _


class NewcomerLine(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._newcomer = Newcomer(None, Character("", ""))
        self._is_new = False
        self.count, self.known = label(role="strong"), ShortLabel().filling()
        self.name = inline(TextField(name=_("Name of the new PNG")), "value")
        self.name.setToolTip(_("Name of the new PNG"))
        self.name.setMinimumWidth(70)
        strengths = [(each, ready_pngs.name_of(each)) for each in Strength]
        self.strength = Segments([(None, _("Blank")), *strengths], "chip")
        self.strength.chosen.connect(self._describe)
        self.figures = ShortLabel(role="small").filling()
        line = row(self.count, (self.known, 1), (self.name, 1), self.strength, gap=4)
        self.setLayout(column(line, self.figures, gap=1))
        self._describe()

    def _describe(self) -> None:
        self.figures.setText(ready_pngs.figures_of(self.strength.read()))

    def present(self, newcomer: Newcomer, *, is_new: bool) -> None:
        copies, character = newcomer
        if character.name != self._newcomer.character.name:
            self.name.fill(character.name)
        self._newcomer, self._is_new = newcomer, is_new
        self.count.setText(f"{copies.text if isinstance(copies, Amount) else copies} ×" if copies else "")
        self.known.setText(_("{name}, whose sheet you have", name=character.name))
        for part, is_shown in (
            (self.count, bool(copies)),
            (self.known, not is_new),
            *((each, is_new) for each in (self.name, self.strength, self.figures)),
        ):
            part.setVisible(is_shown)

    def read(self) -> Newcomer:
        if not self._is_new:
            return self._newcomer
        png, strength = replace(self._newcomer.character, name=self.name.text()), self.strength.read()
        return self._newcomer._replace(character=at_strength(png, strength) if strength else png)


class NewcomersReading(QWidget):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self._pool: list[NewcomerLine] = []
        self.lines: list[NewcomerLine] = []
        self._column = column(gap=4)
        self.setLayout(self._column)
        self.hide()

    def present(self, listed: Sequence[Newcomer]) -> None:
        while len(self._pool) < len(listed):
            self._pool.append(NewcomerLine())
            self._column.addWidget(self._pool[-1])
        self.lines = self._pool[: len(listed)]
        for line, each in zip(self.lines, listed, strict=True):
            line.present(each, is_new=self._campaign.find(Character, each.character.id) is None)
        for line in self._pool:
            line.setVisible(line in self.lines)
        self.setVisible(bool(listed))

    def read(self) -> list[Newcomer]:
        return [line.read() for line in self.lines]
