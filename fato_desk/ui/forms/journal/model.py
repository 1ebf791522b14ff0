"""The Diario's lines, loaded a page at a time."""

from typing import Any

from PySide6.QtCore import QStringListModel, Qt

from fato_desk.campaign.model.events import Entry
from fato_desk.store.journal import Filter
from fato_desk.store.latest import MOST_LATEST
from fato_desk.ui.desk import Desk
from fato_desk.ui.widgets.layout import plain_tip
from fato_desk.ui.widgets.models import Index
from fato_desk.wording import diary
from fato_desk.wording.diary import DiaryLine, Shape

FEWEST_AT_TABLE = 8  # entries. A taller view asks for more


class DiaryModel(QStringListModel):
    """In full it reads from the oldest down. At the table the latest is on top."""

    def __init__(self, desk: Desk, *, full: bool) -> None:
        super().__init__()
        self._desk, self.full = desk, full
        self.page_size = 150 if full else FEWEST_AT_TABLE
        self.wanted = Filter(routine=full)
        self.whole = False  # with the bookkeeping too
        self.unfolded: set[int] = set()
        self.entries: list[Entry] = []  # newest first
        self.exhausted = True
        self.lines: list[DiaryLine] = []

    def _fetch(self, size: int, before: int | None) -> list[Entry]:
        desk, entries = self._desk, list[Entry]()
        is_at_hand = not self.full and before is None and size <= MOST_LATEST
        if not desk.is_closed:
            desk.attempt(
                lambda: entries.extend(
                    desk.latest()[:size] if is_at_hand else desk.journal.page(self.wanted, size, before)
                )
            )
        self.exhausted = len(entries) < size
        return entries

    def reload(self, at_least: int = 0) -> None:
        self.entries = self._fetch(max(self.page_size, at_least), None)
        self.arrange()

    def load_older(self) -> None:
        self.entries += self._fetch(max(self.page_size, 60), self.entries[-1].id)
        self.arrange()

    def arrange(self) -> None:
        campaign = self._desk.campaign
        if self.full:
            whole = self.whole or bool(self.wanted.text)
            lines = diary.story(campaign, reversed(self.entries), whole=whole, unfolded=self.unfolded)
        else:
            lines = diary.story(campaign, self.entries, under_way=campaign.moment)
        if lines != self.lines:
            self.lines = lines
            self.setStringList([line.text for line in lines])

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        line = self.lines[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return line.text
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{line.clock} {line.chip} {line.text} {line.struck}"
        if role == Qt.ItemDataRole.ToolTipRole and line.shape is Shape.PROSE and not self.full:
            return plain_tip(line.text[:2000])
        return None
