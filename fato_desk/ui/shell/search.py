"""Ctrl+K opens one field that finds commands, and everything that has been written."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.records import Giocata, PostDraft
from fato_desk.campaign.model.story_records import Faction, Memo, Place, Trama
from fato_desk.campaign.quests import prep
from fato_desk.campaign.roster import pe_reports
from fato_desk.campaign.secrets import disguises
from fato_desk.campaign.story import memos, posts, trame
from fato_desk.campaign.story.world import Topic
from fato_desk.campaign.table import giocate
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Task
from fato_desk.rules.names import fold, one_line, whole_word
from fato_desk.ui.destinations import ToCharacters, ToJournal, ToPrep, ToTable, ToTrame
from fato_desk.ui.forms.reports import ResocontoForm
from fato_desk.ui.shell import guide, pages
from fato_desk.ui.widgets.buttons import MenuItem, Run, lines_of
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.layout import column
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns, diary, everyday_words, story
from fato_desk.wording.language import _
from fato_desk.wording.terms import term

_MOST_SHOWN, _MOST_ENTRIES = 60, 30
_JOURNAL_AFTER_MS = 150  # a large one takes too long to read at each key
_folded = lru_cache(8192)(fold)


class Findable(NamedTuple):
    """The line's value is what choosing it does."""

    line: Listed
    body: str = ""  # more text to look in
    is_text: bool = False  # the line's name is only the start of the body
    also_called: str = ""  # everyday words, which count as its name

    def rank(self, words: Sequence[str]) -> tuple[bool, ...] | None:
        """Whole words come first, and then names before other text."""
        name = "" if self.is_text else _folded(f"{self.line.name} {self.also_called}".strip())
        everything = (name, _folded(self.line.detail), _folded(self.body))
        if not all(any(word in each for each in everything) for word in words):
            return None
        query = " ".join(words)
        is_whole = all(any(whole_word(word).search(each) for each in everything) for word in words)
        begins = name.startswith(query)  # as a command does while it is being typed
        return (
            _folded(self.line.name) != query,
            not (is_whole or begins),
            not begins,
            not all(word in name for word in words),
        )

    def shown_for(self, words: Sequence[str]) -> Listed:
        """Return the line, with the stretch of its text where the words are."""
        body, word = _folded(self.body), max(words, key=len, default="")
        found = whole_word(word).search(body)
        at = found.start() if found else body.find(word)
        if not word or at < 0 or (not self.is_text and word in _folded(self.line.name)):
            return self.line
        start = self.body.rfind(" ", 0, at - 24) + 1 if at > 40 else 0
        start = start if at - start < 60 else at - 24
        stretch = "…" * bool(start) + one_line(self.body[start : start + 200])
        return self.line._replace(name=stretch) if self.is_text else self.line._replace(detail=stretch)


class SearchForm(Popover):
    WIDTH = 680

    def __init__(
        self,
        page: Page,
        page_name: str,
        menu: Sequence[MenuItem],
        others: Callable[[str], Sequence[MenuItem]],
    ) -> None:
        super().__init__(page, _("Search everywhere"), _("Go"), about=None)
        self._desk, self._page_name, self._commands_of = page.desk, page_name, others
        self.search = TextField(
            _("A name, a word of a note or a post, a scene, a command"), _("Search everywhere")
        )
        self.found = NameList(_("What was found"), _("Nothing was found."))
        self.found.steer_from(self.search)
        self.found.itemClicked.connect(self.accept)
        self.search.edited.connect(self._typed)
        self._all = [
            *self._commands(menu),
            *self._people(),
            *self._story(),
            *self._memos(),
            *self._drafts(),
            *self._tests(),
            *self._prepared(),
            *self._topics(),
        ]
        self._entries: list[Findable] = []
        self._matching: list[tuple[tuple[bool, ...], Findable]] = []  # of all those, with their ranks
        self.open(column(self.search, (self.found, 1)), self.search, height=520)
        # The other pages may have to be built first: one at a time, so that typing never waits long.
        self._other_pages = [name for name in pages.NAMES if name != page_name]
        self._next_page = QTimer(self, interval=10)
        self._next_page.timeout.connect(self._add_next_page)
        self._next_page.start()
        self._pause = QTimer(self, singleShot=True, interval=_JOURNAL_AFTER_MS)
        self._pause.timeout.connect(self.search_journal)
        self._rank_all()
        self._offer()

    def _commands(self, items: Iterable[MenuItem], page: str = "") -> Iterator[Findable]:
        def go_and(run: Run) -> None:
            self._desk.go_to(pages.FRONTS[page or self._page_name])
            run()

        other_names = everyday_words.by_command()
        for line in lines_of(items):
            if line.enabled:
                listed = Listed(partial(go_and, line.run), line.text, " › ".join(line.path), line.key)
                yield Findable(listed, also_called=other_names.get(line.text, ""))

    def _topics(self) -> Iterator[Findable]:
        for topic, text in guide.topics().items():
            line = Listed(partial(guide.GuideForm, self._page, topic), topic, tag=_("Guide"))
            yield Findable(line, re.sub(r"[*`|]|---", "", text))

    def _add_next_page(self) -> None:
        name = self._other_pages.pop(0)
        self._all += self._commands(self._commands_of(name), name)
        if not self._other_pages:
            self._next_page.stop()
        self._rank_all()
        self._offer(keep=True)

    def _people(self) -> Iterator[Findable]:
        campaign, show = self._desk.campaign, self._desk.go_to
        for each in campaign.existing(Character, campaign.at_table()):
            line = Listed(partial(show, ToTable(each.id)), each.name, _("Select at the table"), each.role)
            yield Findable(line, campaign.disguise(each.id).cover)
        for each in campaign.roster():
            cover = disguises.lasting_cover(campaign, each)
            detail = " · ".join(
                filter(None, (_("Open the sheet"), each.player, cover and f"«{cover}»", each.other_names))
            )
            line = Listed(partial(show, ToCharacters(each.id)), each.name, detail, each.role)
            names = f"{each.other_names} {cover}"
            yield Findable(line, f"{each.tags} {campaign.note(each.id)}", also_called=names)

    def _story(self) -> Iterator[Findable]:
        campaign, desk = self._desk.campaign, self._desk
        topics: list[Topic] = [*campaign.all(Trama), *campaign.all(Place), *campaign.all(Faction)]
        for topic in topics:
            line = Listed(partial(desk.show, topic.id), topic.name, tag=_(story.KINDS[type(topic)]))
            yield Findable(line, campaign.note(topic.id), also_called=getattr(topic, "other_names", ""))
        for giocata in reversed(campaign.giocate_by_day()):
            place = campaign.find(Place, giocata.place)
            where = breakdowns.commas(f"{giocata.day:%d/%m/%Y}", place.name if place else "", giocata.fato)
            yield Findable(Listed(partial(desk.show, giocata.id), giocata.name, where, _("Giocata")))
            if text := giocate.resoconto_as_edited(campaign, giocata.id):
                line = Listed(
                    partial(self._show_resoconto, giocata.id),
                    one_line(text[:200]),
                    giocata.name,
                    _("Resoconto"),
                )
                yield Findable(line, text, is_text=True)
        for report in pe_reports.waiting(campaign):
            who = story.names(campaign, dict.fromkeys(each.character for each in report.entries))
            show = partial(desk.go_to, ToTrame(pending=True))
            yield Findable(Listed(show, _("PE to report"), f"{report.day:%d/%m/%Y} · {who}"))

    def _show_resoconto(self, giocata: str) -> None:
        assert isinstance(self._page, Page)
        ResocontoForm(self._page, giocata)

    def _show_memo(self, id: str) -> None:
        """A note of a trama is shown there if it is a thread or a clue. A quest's clue is in no Diario."""
        desk, memo = self._desk, self._desk.campaign.get(Memo, id)
        if (trama := trame.of_memo(desk.campaign, memo)) and (memo.is_thread or memo.is_clue):
            desk.show(trama.id)
        elif entry := desk.journal.noting(id):
            desk.go_to(ToJournal(entry=entry))
        else:
            desk.go_to(ToPrep(memo.quest, forecast=True))

    def _memos(self) -> Iterator[Findable]:
        campaign = self._desk.campaign
        for memo in memos.newest_first(campaign):
            where = self._where(memo.giocata, f"{memo.written:%d/%m/%Y}")
            line = Listed(
                partial(self._show_memo, memo.id),
                one_line(memo.text[:200]),
                where,
                diary.memo_chip(campaign, memo),
            )
            yield Findable(line, memo.text, is_text=True)

    def _show_draft(self, draft: PostDraft) -> None:
        if posts.is_at_hand(self._desk.campaign, draft):
            self._desk.go_to(ToTable(draft=draft))
        else:
            QGuiApplication.clipboard().setText(draft.text)
            self._desk.said.emit(_("It was written in another giocata, and has been copied as it stands."))

    def _drafts(self) -> Iterator[Findable]:
        for draft in self._desk.campaign.all(PostDraft):
            if draft.text:
                where = self._where(draft.giocata, _("Esito"))
                line = Listed(
                    partial(self._show_draft, draft), one_line(draft.text[:200]), where, _("Not sent")
                )
                yield Findable(line, draft.text, is_text=True)

    def _where(self, giocata: str | None, when: str) -> str:
        found = self._desk.campaign.find(Giocata, giocata)
        return f"{found.name} · {when}" if found else when

    def _tests(self) -> Iterator[Findable]:
        for task in Task:
            if task is not Task.STAYING_UP:
                load = partial(self._desk.go_to, ToTable(check=task))
                yield Findable(Listed(load, term(task), breakdowns.check_name(task.characteristic)))

    def _prepared(self) -> Iterator[Findable]:
        campaign, show = self._desk.campaign, self._desk.go_to
        for quest in prep.quests(campaign):
            yield Findable(
                Listed(partial(show, ToPrep(quest.id)), quest.name, "Quest"),
                "\n".join(prep.text_of(campaign, quest, which) for which in prep.QUEST_TEXTS),
            )
            for scene in prep.scenes_of(campaign, quest):
                texts = "\n".join(prep.text_of(campaign, scene, which) for which in prep.TEXTS)
                yield Findable(
                    Listed(partial(show, ToPrep(scene.id)), scene.name, quest.name, _("Scene")), texts
                )
                for check in prep.checks_of(campaign, scene):
                    here = ToTable(check=check) if self._page_name == ToTable.PAGE else ToPrep(check.id)
                    where, tag = f"{quest.name} › {scene.name}", f"Test, {breakdowns.cd(check.cd)}"
                    yield Findable(
                        Listed(partial(show, here), check.name, where, tag),
                        "\n".join(each.text for each in check.outcomes.values()),
                    )

    def _typed(self) -> None:
        self._entries = []
        self._pause.start()
        self._rank_all()
        self._offer()

    def search_journal(self) -> None:
        self._pause.stop()
        desk, entries = self._desk, list[e.Entry]()
        desk.attempt(lambda: entries.extend(desk.journal.search(self.search.text(), _MOST_ENTRIES)))
        self._entries = []
        for entry in entries:
            if not isinstance(entry.event, e.Noted):  # a note is found as it now stands
                said = diary.line_of(desk.campaign, entry)
                where = self._where(entry.giocata, f"{entry.time.astimezone():%d/%m/%Y %H:%M}")
                show = partial(desk.go_to, ToJournal(entry=entry.id))
                line = Listed(show, said.text[:200], where, said.chip or _("Journal"))
                self._entries.append(Findable(line, said.text, is_text=True))
        self._offer(keep=True)

    def _ranked(self, things: Iterable[Findable]) -> list[tuple[tuple[bool, ...], Findable]]:
        words, distinct = fold(self.search.text()).split(), dict[tuple[str, str], Findable]()
        for each in things:
            distinct.setdefault((each.line.name, each.line.detail), each)
        return [(rank, each) for each in distinct.values() if (rank := each.rank(words)) is not None]

    def _rank_all(self) -> None:
        self._matching = self._ranked(self._all)

    def _offer(self, *, keep: bool = False) -> None:
        words = fold(self.search.text()).split()
        chosen = self.found.read() if self.found.currentRow() > 0 else None
        ranked = self._matching + self._ranked(self._entries)
        best = sorted(ranked, key=lambda each: each[0])[:_MOST_SHOWN]
        lines = [each.shown_for(words) for _rank, each in best]
        self.found.offer(lines, chosen if keep and chosen else lines[0].value if lines else None)

    def accept(self) -> None:
        if self.found.currentRow() <= 0:  # a quick typist gets what a slow one would
            while self._other_pages:
                self._add_next_page()
            if self._pause.isActive():
                self.search_journal()
        if run := self.found.read():
            self.dismiss()
            self._desk.attempt(run)  # what it was found for may have gone since

    def put_aside(self) -> None:
        self._next_page.stop()
        self._pause.stop()
        super().put_aside()
