"""The field in which the Fato writes the next post."""

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent

from fato_desk.ui.look import theme
from fato_desk.ui.widgets.fields import LongText
from fato_desk.ui.widgets.layout import give_viewport
from fato_desk.wording.language import _


class PostEditor(LongText):
    """It gives up height to the lines under it at each roll, without painting its text again."""

    chat_pasted = Signal()

    def __init__(self) -> None:
        super().__init__(name=_("Esito"))
        give_viewport(self, paints_all=True)
        self.document().documentLayout().setPaintDevice(self.viewport())  # Qt's own viewport is gone
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_StaticContents)
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)

    def insertFromMimeData(self, source: QMimeData) -> None:
        """The players' lines belong among their posts, and must not go back out in the Fato's."""
        from fato_desk.ui.pages.table.actions import reading

        if reading.are_players_lines_copied():
            self.chat_pasted.emit()
        else:
            super().insertFromMimeData(source)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.now.well)
        super().paintEvent(event)
