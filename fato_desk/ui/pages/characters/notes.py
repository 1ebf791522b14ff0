"""Beside the sheet: what a PG knows, and where a character was present or mentioned."""

from functools import partial

from fato_desk.campaign.model.events import Entry, Posted
from fato_desk.campaign.model.story_records import Cover, Memo
from fato_desk.campaign.secrets.knowledge import Knowable
from fato_desk.campaign.story import memos
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.destinations import ToJournal
from fato_desk.ui.forms.appearances import AppearancesText
from fato_desk.ui.forms.story_lines import editing
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import days, story
from fato_desk.wording.language import _


class NotesTab(AppearancesText):
    def __init__(self, page: Page) -> None:
        super().__init__(page, self._write_what_it_knows)

    def present_sheet(self, sheet: Sheet) -> None:
        self._character = sheet.character
        self.present(sheet.id)

    def _write_fact(self, fact: Knowable) -> None:
        self.memo(fact) if isinstance(fact, Memo) else self.write(story.fact_text(self.campaign, fact))
        self.remark("  " + story.learning(self.campaign, fact, self._character))
        if isinstance(fact, Memo):
            self.command(_("Edit…"), editing(self, fact))

    def _write_whisper(self, entry: Entry) -> None:
        assert isinstance(entry.event, Posted)
        self.prose(entry.event.text, ())
        self.command(days.short(entry.time.date()), partial(self.desk.go_to, ToJournal(entry=entry.id)))

    def _write_what_it_knows(self) -> None:
        character = self._character
        truths = [each for each in self.campaign.all(Cover) if character.id in each.known_to]
        facts: list[Knowable] = [*truths, *memos.known_to(self.campaign, character)]
        self.section(_("What {name} knows", name=character.name), facts, self._write_fact)
        whispers = self.desk.journal.whispers_to(character.id)
        self.section(_("Whispers to {name}", name=character.name), whispers, self._write_whisper)
