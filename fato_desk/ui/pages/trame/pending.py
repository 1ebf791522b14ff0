"""What waits for the Fato in the whole campaign: the open threads, and the PE to report."""

from datetime import date
from itertools import groupby

from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.roster import pe_reports
from fato_desk.campaign.story import memos, trame
from fato_desk.ui.forms import story_lines
from fato_desk.ui.forms.story_text import StoryText
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.language import _

_AT_FIRST = 25  # lines of each kind


class PendingText(StoryText):
    def __init__(self, page: Page) -> None:
        super().__init__(page, _("Pending"))
        self._most = _AT_FIRST

    def _show_more(self) -> None:
        self._most *= 4
        self.present()

    def _offer_the_rest(self, count: int) -> None:
        if count > self._most:
            self.paragraph(above=4)
            self.command(_("and {n} more", n=count - self._most), self._show_more)

    def _home_of(self, thread: Memo) -> str:
        return trama.name if (trama := trame.of_memo(self.campaign, thread)) else _("In no trama")

    def present(self) -> None:
        threads, reports = memos.open_threads(self.campaign), pe_reports.waiting(self.campaign)
        due = [each for each in threads if memos.is_due(each, date.today())]
        others = sorted((each for each in threads if not memos.is_due(each, date.today())), key=self._home_of)
        with self.rewriting():
            self.heading(_("Due"))
            for thread in due[: self._most]:
                story_lines.write_thread(self, thread)
                self.remark(f"  {self._home_of(thread)}")
            self._offer_the_rest(len(due))
            if not due:
                self.paragraph(above=4)
                self.remark(_("No thread is due."))
            self.heading(_("PE to report"))
            for report in reports[: self._most]:
                story_lines.write_report(self, report)
            self._offer_the_rest(len(reports))
            if not reports:
                self.paragraph(above=4)
                self.remark(_("The gestione has been told of everything."))
            for home, own in groupby(others[: self._most], self._home_of):
                self.heading(f"{_('Open threads')} · {home}")
                for thread in own:
                    story_lines.write_thread(self, thread)
            self._offer_the_rest(len(others))
