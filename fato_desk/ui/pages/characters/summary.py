"""On the sheet: what a character can do, carries and is under. Each heading leads to where it is changed."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from fato_desk.rules.sheet import Sheet
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.layout import label
from fato_desk.wording import breakdowns
from fato_desk.wording.language import N_, _
from fato_desk.wording.status import marked

ABILITIES, ITEMS, EFFECTS = N_("Abilities"), N_("Items"), N_("Effects")
_MOST_SHOWN = 12


def _listed(things: Iterable[tuple[str, str]]) -> str:
    lines = [f"{name}: {does}" if does else name for name, does in things]
    return "\n".join(lines[:_MOST_SHOWN] + ["…"] * (len(lines) > _MOST_SHOWN)) or "—"


class Summary(QWidget):
    asked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.texts = {part: label(wrap=True) for part in (ABILITIES, ITEMS, EFFECTS)}
        self.headings = {
            part: Button(_(part) + " ›", partial(self.asked.emit, part), "link") for part in self.texts
        }
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(theme.GAP)
        grid.setColumnStretch(1, 1)
        for place, part in enumerate(self.texts):
            grid.addWidget(self.headings[part], place, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(self.texts[part], place, 1)

    def present(self, sheet: Sheet) -> None:
        things = {
            ABILITIES: ((each.name, breakdowns.ability_does(each)) for each in sheet.abilities),
            ITEMS: (
                (
                    marked(breakdowns.counted(each.name, each.quantity), each.id in sheet.secret_items),
                    breakdowns.item_does(each),
                )
                for each in sheet.character.items
            ),
            EFFECTS: (
                (marked(each.name, each.secret), breakdowns.effect_does(each))
                for each in sheet.character.state.effects
            ),
        }
        for part, text in self.texts.items():
            text.setText(_listed(things[part]))
