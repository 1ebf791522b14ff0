"""The panel's title is a sentence."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from fato_desk.wording.roll_titles import Sentence


class RollTitle(QLabel):
    """Its text is the whole sentence. It draws only the lead, since the next control shows the rest."""

    def __init__(self) -> None:
        super().__init__()
        self.lead = ""
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", "heading")
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def present(self, sentence: Sentence) -> None:
        if sentence != (self.lead, self.text()):
            self.lead = sentence.lead
            self.setText(sentence.whole)
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self.lead) + 2, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(8 * self.fontMetrics().height(), 99))

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.lead, Qt.TextElideMode.ElideMiddle, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)
