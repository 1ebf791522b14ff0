"""Where a character, a place or a faction was present, and where it was only mentioned."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QTimer

from fato_desk.campaign.model import links
from fato_desk.campaign.model.events import Entry, Posted, Said
from fato_desk.campaign.model.quest_records import Quest, Scene
from fato_desk.campaign.model.records import Giocata, Note
from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.story import appearances
from fato_desk.campaign.story.appearances import Owner
from fato_desk.ui.destinations import ToJournal
from fato_desk.ui.forms.story_lines import editing
from fato_desk.ui.forms.story_text import StoryText
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import days, diary
from fato_desk.wording.language import _

T = TypeVar("T")
_AT_FIRST = 12  # lines under each heading
_MOST_POSTS = 300
_BEFORE_A_NAME, _AROUND_A_NAME = 50, 160  # characters


class AppearancesText(StoryText):
    """The posts of the chat are looked through just after the rest has shown, since they are many."""

    def __init__(self, page: Page, write_first: Callable[[], None] = lambda: None) -> None:
        super().__init__(page, _("Where it appears"))
        self._write_first, self._id = write_first, ""
        self._unfolded: set[str] = set()
        self._posts: list[Entry] = []
        self._later = QTimer(self, singleShot=True, interval=120)
        self._later.timeout.connect(lambda: self.desk.attempt(self.read_posts))

    def present(self, id: str) -> None:
        if id != self._id:
            self._id, self._unfolded, self._posts = id, set(), []
            self.verticalScrollBar().setValue(0)
        self._write()
        self._later.start()

    def read_posts(self) -> None:
        self._later.stop()
        if self.isVisible() and not self.desk.is_closed and self.campaign.subject(self._id):
            found = self.desk.journal.posts_with(links.key_words(self.campaign, self._id), _MOST_POSTS)
            present = appearances.where_present(self.campaign, self._id).giocate
            posts = appearances.posts_naming(self.campaign, self._id, found, present)
            if posts != self._posts:
                self._posts = posts
                self._write()

    def _unfold(self, heading: str) -> None:
        self._unfolded.add(heading)
        self._write()

    def section(self, heading: str, things: Sequence[T], write: Callable[[T], None]) -> None:
        if things:
            self.heading(heading)
        shown = things if heading in self._unfolded else things[:_AT_FIRST]
        for each in shown:
            self.paragraph(above=5)
            write(each)
        if len(shown) < len(things):
            self.paragraph(above=3)
            self.command(_("and {n} more", n=len(things) - len(shown)), partial(self._unfold, heading))

    def write_memo(self, memo: Memo) -> None:
        self.memo(memo)
        self.remark(f"  {days.short(memo.written.date())} · {diary.memo_chip(self.campaign, memo)}")
        self.command(_("Edit…"), editing(self, memo))

    def _write_giocata(self, giocata: Giocata) -> None:
        self.title(giocata.id, giocata.name)
        self.remark(f" · {days.short(giocata.day)} · ")
        self.people(self.campaign.pgs_of(giocata))

    def _write_scene(self, scene: Scene) -> None:
        self.title(scene.id, scene.name)
        self.remark(f" · {self.campaign.get(Quest, scene.quest).name}")

    def _write_around(self, text: str, giocata: str | None, source: links.Source) -> None:
        named = links.find(self.campaign, text, giocata, source)
        at = next((each.start for each in named if each.id == self._id), 0)
        self.remark(" · ")
        self.prose(text, named, text.rfind(" ", 0, max(0, at - _BEFORE_A_NAME)) + 1, _AROUND_A_NAME)

    def _write_long_text(self, found: tuple[Owner, Note]) -> None:
        owner, note = found
        self.title(owner.id, owner.name)
        self._write_around(note.text, None, note.id)

    def _write_post(self, entry: Entry) -> None:
        assert isinstance(entry.event, Posted | Said)
        giocata = self.campaign.find(Giocata, entry.giocata)
        self.write(
            giocata.name if giocata else "",
            bold=True,
            run=partial(self.desk.go_to, ToJournal(entry=entry.id)),
        )
        self._write_around(entry.event.text, entry.giocata, entry.time)

    def _write(self) -> None:
        campaign, id = self.campaign, self._id
        present, (memos, texts) = (
            appearances.where_present(campaign, id),
            appearances.texts_naming(campaign, id),
        )
        with self.rewriting():
            self._write_first()
            self.section(_("Present in these giocate"), present.giocate, self._write_giocata)
            self.section(_("Present in these scenes"), present.scenes, self._write_scene)
            self.section(_("Mentioned in notes"), memos, self.write_memo)
            self.section(_("Mentioned in your texts"), texts, self._write_long_text)
            self.section(_("Only mentioned in the chat"), self._posts, self._write_post)
            if not self.position:
                self.remark(
                    _("Nothing yet. Write this name in a note or a scene, and it shows here by itself.")
                )
