"""At the foot of a sheet: the character's latest lines in the Diario, as many as there is room for."""

from collections.abc import Iterable

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from fato_desk.ui.look import theme
from fato_desk.ui.widgets.layout import plain_tip
from fato_desk.ui.widgets.lettering import draw_line
from fato_desk.wording.diary import DiaryLine
from fato_desk.wording.language import _

MOST_LINES = 24
_LINE_HEIGHT, _DATE_WIDTH = 22, 48


class Lately(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[DiaryLine] = []
        self.setAccessibleName(_("Journal"))
        self.setMinimumHeight(_LINE_HEIGHT)

    def present(self, lines: Iterable[DiaryLine]) -> None:
        self.lines = [each for each in lines if not each.struck]
        text = "\n".join(each.text[:300] for each in self.lines[:8])
        self.setAccessibleDescription(text)
        self.setToolTip(plain_tip(text))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for place, line in enumerate(self.lines[: self.height() // _LINE_HEIGHT]):
                area = QRect(2, place * _LINE_HEIGHT, self.width() - 2, _LINE_HEIGHT)
                draw_line(painter, area, f"{line.entry.time:%d/%m}", theme.now.faint, theme.SMALL)
                text = " ".join((f"{line.chip}: {line.text}" if line.chip else line.text)[:300].split())
                colour = theme.now.secret if line.private else theme.now.muted
                draw_line(painter, area.adjusted(_DATE_WIDTH, 0, 0, 0), text, colour, theme.BODY - 1)
