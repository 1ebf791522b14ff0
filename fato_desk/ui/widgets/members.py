"""The members of a group, each with its own chance."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from fato_desk.ui.look import theme
from fato_desk.ui.widgets.layout import plain_tip
from fato_desk.ui.widgets.lettering import draw_line
from fato_desk.wording.figures import percent


class Member(NamedTuple):
    name: str
    chance: Fraction
    sum: str


class Members(QWidget):
    """Each one's own chance, five to a line."""

    def __init__(self) -> None:
        super().__init__()
        self.members: Sequence[Member] = ()
        self.across, self.most, self.line_height = 5, 10, 24

    def present(self, members: Sequence[Member]) -> None:
        self.members = members
        self.setVisible(bool(members))
        if members:
            self.setFixedHeight(-(-min(len(members), self.most) // self.across) * self.line_height)
            text = "\n".join(f"{member.name} {percent(member.chance)} · {member.sum}" for member in members)
            self.setToolTip(plain_tip(text))
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width = self.width() // min(self.across, max(1, len(self.members)))
        metrics = QFontMetrics(theme.font(theme.SMALL + 1))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, member in enumerate(self.members[: self.most]):
                line, across = divmod(place, self.across)
                cell = QRect(across * width, line * self.line_height, width - 3, self.line_height - 3)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.now.control))
                painter.drawRoundedRect(cell, 4, 4)
                room = cell.adjusted(6, 0, -40, 0)  # copies of a PNG differ only in how their names end
                name = metrics.elidedText(member.name, Qt.TextElideMode.ElideMiddle, room.width())
                draw_line(painter, room, name, theme.now.text, theme.SMALL + 1)
                figure = cell.adjusted(cell.width() - 38, 0, 0, 0)
                draw_line(painter, figure, percent(member.chance), theme.now.good, theme.SMALL + 1, bold=True)
