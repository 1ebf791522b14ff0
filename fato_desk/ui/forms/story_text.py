"""A page of text about the campaign, in which every name is a link."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor, QMouseEvent

from fato_desk.campaign.model import links
from fato_desk.campaign.model.mentions import Mention
from fato_desk.campaign.model.story_records import Memo
from fato_desk.rules.character import Character
from fato_desk.ui.desk import Operation
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import MenuItem, Run, pop_menu
from fato_desk.ui.widgets.linked_text import LinkedText
from fato_desk.ui.widgets.page import Page

LONGEST_PASSAGE = 600  # characters


class StoryText(LinkedText):
    def __init__(self, page: Page, name: str) -> None:
        super().__init__(name)
        self.page, self.desk, self.campaign = page, page.desk, page.campaign

    def fit_height(self) -> None:
        """From now on it is as tall as its text, and leaves the scrolling to what holds it."""
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        layout = self.document().documentLayout()
        layout.documentSizeChanged.connect(lambda size: self.setFixedHeight(int(size.height()) + 4))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """As with a button, a click on a link leaves the keys to the page."""
        super().mouseReleaseEvent(event)
        if self.hasFocus() and not self.textCursor().hasSelection():
            self.hand_keys_back()

    def hand_keys_back(self) -> None:
        self.page.setFocus()

    def doing(self, operation: Operation) -> Run:
        return partial(self.desk.run, operation, self.page.announce)

    def offer(self, items: Sequence[MenuItem]) -> None:
        at = QCursor.pos() if self.underMouse() else self.mapToGlobal(self.cursorRect().bottomLeft())
        pop_menu(self, items, at, lit=not self.underMouse())

    def offering(self, items: Sequence[MenuItem]) -> Run:
        return partial(self.offer, items)

    def heading(self, text: str) -> None:
        self.paragraph(above=14)
        self.write(text.upper(), theme.now.muted, size=theme.SMALL)

    def remark(self, text: str, ink: str = "") -> None:
        self.write(text, ink or theme.now.muted, size=theme.BODY - 1)

    def command(self, text: str, run: Run, ink: str = "") -> None:
        self.write("  ")
        self.write(text.replace(" ", "\u00a0"), ink or theme.now.accent, size=theme.SMALL, run=run)

    def chip(self, text: str, ink: str, fill: str, run: Run | None = None) -> None:
        self.write(" ")
        self.write(f" {text} ".replace(" ", "\u00a0"), ink, size=theme.SMALL, fill=fill, run=run)

    def link(self, id: str, name: str, *, size: int = theme.BODY) -> None:
        self.write(name, theme.now.accent, size=size, run=partial(self.desk.show, id))

    def title(self, id: str, name: str) -> None:
        self.write(name, bold=True, run=partial(self.desk.show, id))

    def people(self, ids: Sequence[str]) -> None:
        for place, each in enumerate(self.campaign.existing(Character, ids)):
            self.remark(", " * bool(place))
            self.write(each.name, theme.now.muted, size=theme.BODY - 1, run=partial(self.desk.show, each.id))

    def prose(
        self, text: str, named: Sequence[Mention], start: int = 0, longest: int = LONGEST_PASSAGE
    ) -> None:
        written, end = start, start + longest
        self.write("…" * bool(start))
        for each in (each for each in named if start <= each.start and each.end <= end):
            self.write(text[written : each.start].replace("\n", " "))
            self.link(each.id, text[each.start : each.end])
            written = each.end
        self.write(text[written:end].replace("\n", " ") + "…" * (len(text) > end))

    def memo(self, memo: Memo) -> None:
        self.prose(memo.text, links.in_record(self.campaign, memo))
