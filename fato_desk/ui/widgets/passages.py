"""Short texts under headings, each with what can be done about it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from fato_desk.ui.widgets.buttons import Button, Run
from fato_desk.ui.widgets.layout import boxed, clear, column, label, row, scrolling

_MOST_SHOWN, _LONGEST = 60, 600


class Passage(NamedTuple):
    section: str
    caption: str
    text: str
    commands: Sequence[tuple[str, Run]] = ()


class Passages(QWidget):
    def __init__(self, name: str, when_empty: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.shown: list[Passage] = []
        self._empty, self._lines = label(when_empty, "muted", wrap=True), column(gap=6)
        self.setLayout(column(scrolling(column(self._empty, self._lines, None, gap=0))))

    def _line(self, place: int, passage: Passage) -> QWidget:
        text = passage.text if len(passage.text) <= _LONGEST else passage.text[:_LONGEST] + "…"
        words = column(label(text, wrap=True), gap=0)
        if passage.caption:
            words.addWidget(label(passage.caption, "small", wrap=True))
        names = (name for name, _run in passage.commands)
        buttons = (Button(name, partial(self._run, place, n), "quiet") for n, name in enumerate(names))
        return boxed(row((words, 1), *buttons, gap=0))

    def _run(self, place: int, command: int) -> None:
        """A line whose words stand is not made again, but its commands may be new."""
        self.shown[place].commands[command][1]()

    def present(self, passages: Sequence[Passage]) -> None:
        before, self.shown = self.shown, list(passages[:_MOST_SHOWN])
        if [each[:3] for each in before] == [each[:3] for each in self.shown]:
            return
        clear(self._lines)
        self._empty.setVisible(not passages)
        for place, passage in enumerate(self.shown):
            if not place or passage.section != self.shown[place - 1].section:
                self._lines.addWidget(label(passage.section, "accent", wrap=True))
            self._lines.addWidget(self._line(place, passage))
