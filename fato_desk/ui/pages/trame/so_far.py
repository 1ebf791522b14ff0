"""A trama's story so far, what is prepared for it, and its open threads."""

from collections import defaultdict
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QTimer

from fato_desk.campaign.model import links
from fato_desk.campaign.model.events import Posted
from fato_desk.campaign.model.quest_records import Quest
from fato_desk.campaign.model.records import Giocata, PeEntry
from fato_desk.campaign.model.story_records import Memo, Place
from fato_desk.campaign.roster import pe_reports
from fato_desk.campaign.story.trame import StorySoFar
from fato_desk.forecast.answers import QuestAnswer
from fato_desk.rules.refusal import Refusal
from fato_desk.ui.background import Job
from fato_desk.ui.forms import story_lines
from fato_desk.ui.forms.giocata import GiocataForm
from fato_desk.ui.forms.reports import ResocontoForm
from fato_desk.ui.forms.story_text import StoryText
from fato_desk.ui.look import theme
from fato_desk.ui.pages.trame.filing import FilingForm
from fato_desk.ui.widgets.buttons import MenuItem
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import days
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.story import progress_of, status_of

_GIOCATE_AT_FIRST, _THREADS_AT_FIRST, _MOST_NOTES = 6, 12, 4
_OF_A_POST = 160  # characters


class SoFarText(StoryText):
    def __init__(self, page: Page) -> None:
        super().__init__(page, _("So far"))
        self.fit_height()
        self._unfolded = ""  # the trama whose every giocata and note is shown
        self._outlook: tuple[str, str] = "", ""  # the next quest, and how often they get through it
        self._forecast, self._later = Job(self), QTimer(self, singleShot=True, interval=300)
        self._later.timeout.connect(self._forecast_the_next_quest)
        self._next: str | None = None
        self._margin = 0  # for the dates
        self._route: object = None  # that the outlook is for
        self.sentence_tip = _("Click to edit")

    def _dated(self, when: str) -> None:
        self.paragraph(above=9, indent=self._margin, hanging=True)
        self.remark(f"{when}\t")

    def _unfold(self, trama: str) -> None:
        self._unfolded = trama
        self.page.refresh()

    def _write_notes(self, story: StorySoFar, notes: list[Memo]) -> None:
        shown = notes if self._unfolded == story.trama.id else notes[:_MOST_NOTES]
        for memo in shown:
            self.paragraph(indent=self._margin)
            with self.sentence(story_lines.editing(self, memo)):
                self.memo(memo)
        self._offer_the_rest(story, len(notes) - len(shown))

    def _offer_the_rest(self, story: StorySoFar, count: int) -> None:
        if count:
            self.command(_("and {n} more", n=count), partial(self._unfold, story.trama.id))

    def _write_last_post(self, giocata: Giocata) -> None:
        entry = self.desk.journal.last_post(giocata.id)
        if entry and isinstance(entry.event, Posted) and (told := entry.event.story):
            self.paragraph(indent=self._margin)
            self.prose(told, links.find(self.campaign, told, giocata.id, entry.time), longest=_OF_A_POST)

    def _write_giocata(
        self, story: StorySoFar, giocata: Giocata, notes: list[Memo], pe: list[PeEntry]
    ) -> None:
        page, reports = self.page, pe_reports.of_entries(self.campaign, pe)
        self._dated(days.short(giocata.day))
        self.title(giocata.id, giocata.name)
        if place := self.campaign.find(Place, giocata.place):
            self.remark(" · ")
            self.link(place.id, place.name)
        self.remark(" · ")
        self.people(self.campaign.pgs_of(giocata))
        self.remark(
            "".join(
                f" · {each}" for each in (giocata.fato and f"Fato {giocata.fato}", status_of(giocata)) if each
            )
        )
        more: list[MenuItem] = [
            (_("Name, trama, place and date…"), partial(GiocataForm, page, giocata.id)),
            (_("Resoconto…"), partial(ResocontoForm, page, giocata.id)),
            *(
                (_("Copy the note for the gestione"), partial(self.desk.copy_for_gestione, each.entries))
                for each in reports
            ),
        ]
        self.write("  ")
        self.write(_("more") + "\u00a0▾", theme.now.faint, size=theme.SMALL, run=self.offering(more))
        self.desk.attempt(partial(self._write_last_post, giocata))
        self._write_notes(story, notes)
        for report in (each for each in reports if each.is_waiting):
            self.paragraph(above=3, indent=self._margin)
            self.chip(_("PE to report"), theme.now.accent, theme.now.waiting_fill)
            story_lines.write_report_commands(self, report)

    def _write_quest(self, story: StorySoFar, quest: Quest) -> None:
        is_over = any(each.ending for each in story.giocate_of(quest))
        self._dated(progress_of(story, quest))
        self.title(quest.id, quest.name)
        self.remark(" · " + ngettext("a quest of {n} scene", "a quest of {n} scenes", len(quest.scenes)))
        if not is_over and quest.scenes and self._next is None:
            self._next = quest.id
        if not is_over and self._outlook[0] == quest.id:
            self.remark(f" · {self._outlook[1]}")

    def _forecast_the_next_quest(self) -> None:
        """It waits for the page to show, since it loads NumPy."""
        from fato_desk.forecast import quest as quests
        from fato_desk.forecast.itinerary import Itinerary
        from fato_desk.forecast.route import Route
        from fato_desk.wording import verdicts

        def take(id: str, answer: QuestAnswer) -> None:
            if (outlook := (id, verdicts.getting_through(answer))) != self._outlook and self.isVisible():
                self._outlook = outlook
                self.page.refresh()

        if self.isVisible() and (quest := self.campaign.find(Quest, self._next)):
            with suppress(Refusal):  # Preparazione says what is missing
                route = Route(self.campaign.snapshot(), quest, current=self.desk.weigh_current_state)
                if route != self._route:
                    self._route, self._outlook = route, ("", "")
                    self._forecast.start(partial(quests.estimate, Itinerary(route)), partial(take, quest.id))

    def present(self, story: StorySoFar) -> None:
        notes, pe = story.notes_by_giocata, defaultdict[str | None, list[PeEntry]](list)
        for entry in self.campaign.all(PeEntry):
            pe[entry.giocata].append(entry)
        shown = story.giocate if self._unfolded == story.trama.id else story.giocate[-_GIOCATE_AT_FIRST:]
        self._next, dates = (
            None,
            [
                "00 mmmm",
                *(progress_of(story, each) for each in story.quests),
                *(days.short(each.day) for each in shown),
            ],
        )
        self._margin = max(map(self.fontMetrics().horizontalAdvance, dates)) + theme.GAP
        with self.rewriting():
            self.heading(_("So far"))
            if earlier := len(story.giocate) - len(shown):
                self.command(
                    ngettext("{n} earlier giocata", "{n} earlier giocate", earlier),
                    partial(self._unfold, story.trama.id),
                )
            self.command(_("Choose its giocate and quests…"), partial(FilingForm, self.page, story.trama.id))
            if not story.giocate:
                self.paragraph(above=6)
                self.remark(
                    _("Nothing yet. Each giocata of this trama shows here by itself, with its notes.")
                )
            for giocata in shown:
                self._write_giocata(story, giocata, notes.get(giocata.id, []), pe[giocata.id])
            for quest in story.quests:
                self._write_quest(story, quest)
            if threads := story.threads:
                self.heading(_("Open threads"))
            first = threads if self._unfolded == story.trama.id else threads[:_THREADS_AT_FIRST]
            for thread in first:
                story_lines.write_thread(self, thread)
            self._offer_the_rest(story, len(threads) - len(first))
            if None in notes:
                self.heading(_("Notes"))
                self._write_notes(story, notes[None][::-1])
        if self._next:
            self._later.start()
