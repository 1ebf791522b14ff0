"""Beside the sheet: the character's latest lines in the Diario."""

from functools import partial
from itertools import groupby

from fato_desk.rules.sheet import Sheet
from fato_desk.store.journal import Filter
from fato_desk.ui.destinations import ToJournal
from fato_desk.ui.forms.story_text import StoryText
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import days, diary
from fato_desk.wording.language import _

_MOST_LINES = 24


class LatelyTab(StoryText):
    def __init__(self, page: Page) -> None:
        super().__init__(page, _("Journal"))

    def present_sheet(self, sheet: Sheet) -> None:
        self.desk.attempt(partial(self._write, sheet.id))

    def _write(self, character: str) -> None:
        entries = self.desk.journal.page(Filter(character=character, routine=False), _MOST_LINES)
        lines = [line for each in entries if not (line := diary.line_of(self.campaign, each)).struck]
        with self.rewriting():
            for day, of_the_day in groupby(lines, lambda each: each.entry.time.astimezone().date()):
                self.heading(days.short(day))
                for line in of_the_day:
                    self.paragraph(above=6)
                    self.write(f"{line.chip}: " if line.chip else "")
                    self.prose(line.text, line.links)
            self.paragraph(above=10)
            self.command(_("Journal") + " ›", partial(self.desk.go_to, ToJournal(character)))
