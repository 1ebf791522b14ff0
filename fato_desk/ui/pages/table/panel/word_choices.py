"""These lists stand inside a sentence."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy

from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.compound import ManyChoice, NumberedChoice


class WordChoice(Choice):
    """This list reads as a word of a sentence: it has no box, and is as wide as what is chosen."""

    ARROW_ROOM = 24

    def as_word(self, role: str = "word") -> None:
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.currentTextChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.currentText()) + self.ARROW_ROOM + 2, metrics.height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(4 * self.fontMetrics().height(), 99))


class NameChoice(NumberedChoice, WordChoice):
    """This is the list of opponents in the title."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.as_word("title")


class MoreChoice(ManyChoice, WordChoice):
    """This list of ticks always shows its own name, since what is ticked shows elsewhere."""

    def __init__(self, name: str, word: str) -> None:
        super().__init__(name, word, " + ")
        self.as_word()
        self.names_the_ticked = False
