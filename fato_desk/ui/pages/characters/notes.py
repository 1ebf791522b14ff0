"""Beside the sheet: the notes that name a character, and what a PG knows."""

from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.records import Memo
from fato_desk.campaign.story import memos
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.destinations import ToJournal
from fato_desk.ui.forms.memos import MemoForm
from fato_desk.ui.widgets.layout import column
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.passages import Passage, Passages
from fato_desk.wording import diary
from fato_desk.wording.language import _


class NotesTab(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self.passages = Passages(
            _("Notes"), _("No note names this character yet. At the table, Y writes one.")
        )
        self.setLayout(column(self.passages))

    def _of_memo(self, section: str, memo: Memo) -> Passage:
        caption = f"{memo.written:%d/%m/%Y} · {diary.memo_chip(self._page.campaign, memo)}"
        return Passage(section, caption, memo.text, ((_("Edit…"), lambda: MemoForm(self._page, memo.id)),))

    def _of_whisper(self, section: str, entry: e.Entry, text: str) -> Passage:
        show = (_("Show"), lambda: self._page.desk.go_to(ToJournal(entry=entry.id)))
        return Passage(section, f"{entry.time:%d/%m/%Y} · {_('Whisper')}", text, (show,))

    def present(self, sheet: Sheet) -> None:
        campaign, knows = self._page.campaign, _("What {name} knows", name=sheet.name)
        naming = _("Notes that name {name}", name=sheet.name)
        whispers = self._page.desk.journal.whispers_to(sheet.id)
        self.passages.present(
            [
                *(self._of_memo(naming, each) for each in memos.naming(campaign, sheet.character)),
                *(self._of_memo(knows, each) for each in memos.known_to(campaign, sheet.character)),
                *(
                    self._of_whisper(knows, each, each.event.text)
                    for each in whispers
                    if isinstance(each.event, e.Posted)
                ),
            ]
        )
