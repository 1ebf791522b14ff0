"""Each part of a scene is a line of text, but for the one that is being edited."""

from functools import partial

from PySide6.QtCore import QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from fato_desk.ui.look import theme
from fato_desk.ui.typed_text import finish_typing
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.layout import draw_focus, plain_tip
from fato_desk.ui.widgets.lettering import draw_line
from fato_desk.wording.language import _


class OpenPart(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.id: str | None = None  # of a Test, a PNG or an exit

    def set(self, id: str | None) -> None:
        finish_typing()
        self.id = id
        self.changed.emit()

    def closer(self) -> Button:
        return Button(_("Done"), partial(self.set, None), "link")


class SummaryRow(Button):
    def __init__(self) -> None:
        super().__init__("")
        self.subject, self.parts = "", ("", "", "")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def present(self, id: str, name: str, summary: str, chance: str = "") -> None:
        self.subject, self.parts = id, (name, summary, chance)
        self.setAccessibleName(" ".join(self.parts))
        self.setToolTip(plain_tip(f"{summary}\n{_('Click to edit')}".strip()))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, 30)

    def paintEvent(self, event: QPaintEvent) -> None:
        (name, summary, chance), colours = self.parts, theme.now
        room = QFontMetrics(theme.font(bold=True)).horizontalAdvance(chance) + 12
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.accent) if self.property("target") else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.hover if self.underMouse() else colours.block))
            painter.drawRoundedRect(self.rect(), theme.RADIUS + 2, theme.RADIUS + 2)
            area = self.rect().adjusted(10, 0, -room - 8, 0)
            used = draw_line(painter, area, name, colours.text, bold=True)
            draw_line(painter, area.adjusted(used + 8, 0, 0, 0), summary, colours.muted, theme.BODY - 1)
            draw_line(
                painter, QRect(self.width() - room, 0, room, self.height()), chance, colours.good, bold=True
            )
        if self.hasFocus():
            draw_focus(self, 2)
