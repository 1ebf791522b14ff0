"""Beside the sheet: the character's latest lines in the Diario."""

from PySide6.QtWidgets import QWidget

from fato_desk.rules.sheet import Sheet
from fato_desk.store.journal import Filter
from fato_desk.ui.destinations import ToJournal
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.layout import column, row
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.passages import Passage, Passages
from fato_desk.wording import diary
from fato_desk.wording.language import _

_MOST_LINES = 24


class LatelyTab(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._character = page, ""
        self.passages = Passages(_("Journal"), _("Nothing yet."))
        rest = Button(_("Journal") + " ›", lambda: page.desk.go_to(ToJournal(self._character)), "link")
        self.setLayout(column((self.passages, 1), row(rest, None), gap=2))

    def present(self, sheet: Sheet) -> None:
        self._character = sheet.id
        self._page.desk.attempt(self._read_journal)

    def _read_journal(self) -> None:
        entries = self._page.desk.journal.page(Filter(character=self._character, routine=False), _MOST_LINES)
        lines = (diary.line_of(self._page.campaign, each) for each in entries)
        self.passages.present(
            [
                Passage(
                    f"{line.entry.time.astimezone():%d/%m/%Y}",
                    "",
                    f"{line.chip}: {line.text}" if line.chip else line.text,
                )
                for line in lines
                if not line.struck
            ]
        )
