"""The text of In sospeso says what is still owed, where the story was, the open threads and the last post."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from itertools import groupby
from typing import NamedTuple

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.quests import playing
from fato_desk.campaign.roster import pe_reports
from fato_desk.campaign.story import memos, posts, trame
from fato_desk.campaign.story.addresses import Address
from fato_desk.campaign.story.briefing import arrive_wounded
from fato_desk.rules.character import Character
from fato_desk.ui.destinations import ToTable, ToTrame
from fato_desk.ui.forms import story_lines
from fato_desk.ui.forms.story_text import StoryText
from fato_desk.ui.pages.table import briefing
from fato_desk.ui.widgets.buttons import Run
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import story
from fato_desk.wording.language import _
from fato_desk.wording.status import awaited_roll

_END_OF_A_POST = 320  # characters
_MOST_THREADS, _MOST_REPORTS = 40, 3


class _Owed(NamedTuple):
    heading: str
    text: str
    command: str
    run: Run


class StandingText(StoryText):
    def __init__(
        self,
        page: Page,
        show_scene: Callable[[], None],
        selection: Callable[[], list[str]],
        add_to_esito: Callable[[str], None],
    ) -> None:
        super().__init__(page, _("Pending"))
        self._show_scene, self._selection, self._add_to_esito = show_scene, selection, add_to_esito
        self._threads: list[Memo] = []
        self._giocata: str | None = None

    def _owed(self) -> Iterator[_Owed]:
        campaign, desk, go = self.campaign, self.desk, _("Go")
        if scene := playing.scene_at_table(campaign):
            yield _Owed(_("Scene"), scene.name, _("Show"), self._show_scene)
        for character in campaign.at_table():
            for request in campaign.requests(character):
                text = f"{campaign.who(character).name}: {awaited_roll(campaign, request)}"
                yield _Owed(_("Rolls still owed"), text, go, partial(desk.go_to, ToTable(character)))
        for blow in campaign.owed_blows():
            for bearer in campaign.existing(Character, [blow.waits_on or ""]):
                text = f"{bearer.name} {blow.blow.formula}"
                yield _Owed(_("Damage owed"), text, go, partial(desk.go_to, ToTable(bearer.id)))
        for draft in posts.unsent_whispers(campaign):
            text = f"{story.names(campaign, Address.of(draft.subject).people)}: {draft.text[:_END_OF_A_POST]}"
            yield _Owed(_("Not yet sent"), text, go, partial(desk.go_to, ToTable(draft=draft)))
        for part in desk.outbox.waiting[:1]:
            copy = _("Copy part {n} of {count}", n=part.number, count=part.out_of)
            yield _Owed(_("Not yet sent"), part.text[:_END_OF_A_POST], copy, desk.outbox.copy_next)

    def _write_last_post(self) -> None:
        entry = self.desk.journal.last_post(self.campaign.live_id)
        if entry and isinstance(post := entry.event, e.Posted):
            told = post.story or post.text
            self.heading(_("Last post, {when}", when=f"{entry.time.astimezone():%d/%m %H:%M}"))
            self.paragraph(above=4)
            self.write(
                told if len(told) <= _END_OF_A_POST else "…" + told[-_END_OF_A_POST:].partition(" ")[2]
            )
            self.command(_("Copy"), partial(self.desk.copy_for_chat, lambda: post.text))

    def _write_the_rest(self, count: int) -> None:
        if count > 0:
            self.paragraph(above=4)
            self.command(_("and {n} more", n=count), partial(self.desk.go_to, ToTrame(pending=True)))

    def _write_threads(self, heading: str, threads: list[Memo]) -> None:
        if threads:
            self.heading(heading)
        for thread in threads[:_MOST_THREADS]:
            story_lines.write_thread(self, thread)
        self._write_the_rest(len(threads) - _MOST_THREADS)

    def _write(self) -> None:
        campaign = self.campaign
        for heading, lines in groupby(self._owed(), lambda each: each.heading):
            self.heading(heading)
            for line in lines:
                self.paragraph(above=4)
                self.write(line.text)
                self.command(line.command, line.run)
        due = [each for each in self._threads if memos.is_due(each, date.today())]
        self._write_threads(_("Due"), due)
        if wounds := arrive_wounded(campaign):
            briefing.write_wounded(self, wounds)
        if trama := trame.at_table(campaign):
            briefing.write(self, trame.StorySoFar(campaign, trama), self._selection(), self._add_to_esito)
        self._write_threads(_("Open threads"), [each for each in self._threads if each not in due])
        if reports := pe_reports.waiting(campaign):
            self.heading(_("PE to report"))
        for report in reports[-_MOST_REPORTS:]:
            story_lines.write_report(self, report)
        self._write_the_rest(len(reports) - _MOST_REPORTS)
        self.desk.attempt(self._write_last_post)

    def present(self, threads: list[Memo]) -> None:
        self._threads = threads
        if self._giocata != self.campaign.live_id:
            self._giocata = self.campaign.live_id
            self.verticalScrollBar().setValue(0)
        with self.rewriting():
            self._write()
            if not self.position:
                self.remark(
                    _("Nothing is pending. Open threads, rolls still owed and your last post are kept here.")
                )
