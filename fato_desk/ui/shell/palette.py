"""Ctrl+K: one field that finds commands, characters, scenes and Tests."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QTimer

from fato_desk.campaign import prep
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Task
from fato_desk.rules.names import fold
from fato_desk.ui.destinations import ToCharacters, ToPrep, ToTable
from fato_desk.ui.shell import pages
from fato_desk.ui.widgets.buttons import MenuItem, Run, lines_of
from fato_desk.ui.widgets.fields import PassingField
from fato_desk.ui.widgets.layout import column
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns
from fato_desk.wording.language import _
from fato_desk.wording.terms import term

_MOST_SHOWN = 60


class Palette(Popover):
    """Each line's value is what it does, and its detail says where it belongs."""

    def __init__(
        self,
        page: Page,
        page_name: str,
        menu: Sequence[MenuItem],
        others: Callable[[str], Sequence[MenuItem]],
    ) -> None:
        super().__init__(page, _("Search everywhere"), _("Go"), about=None)
        self._desk, self._page_name, self._commands_of = page.desk, page_name, others
        self._lines: dict[tuple[str, str], Listed] = {}
        self.search = PassingField(_("A command, a character, a scene or a Test"), _("Search everywhere"))
        self.found = NameList(_("What was found"), _("Nothing has that name."))
        self.found.steer_from(self.search)
        self.found.itemClicked.connect(self.accept)
        self.search.edited.connect(self._offer)
        self._add(self._commands(menu))
        self._add(self._people())
        self._add(self._tests())
        self._add(self._prepared())
        self.open(column(self.search, (self.found, 1)), self.search, height=480)
        # The other pages may have to be built first: one at a time, so that typing never waits long.
        self._other_pages = [name for name in pages.NAMES if name != page_name]
        self._later = QTimer(self, interval=10)
        self._later.timeout.connect(self._add_next_page)
        self._later.start()
        self._offer()

    def _add(self, lines: Iterable[Listed]) -> None:
        for line in lines:
            self._lines.setdefault((line.name, line.detail), line)

    def _commands(self, items: Iterable[MenuItem], page: str = "") -> Iterator[Listed]:
        def go_and(run: Run) -> None:
            self._desk.go_to(pages.FRONTS[page or self._page_name])
            run()

        for line in lines_of(items):
            if line.enabled:
                yield Listed(partial(go_and, line.run), line.text, " › ".join(line.path), line.key)

    def _add_next_page(self) -> None:
        name = self._other_pages.pop(0)
        self._add(self._commands(self._commands_of(name), name))
        if not self._other_pages:
            self._later.stop()
        self._offer(self.found.read() if self.found.currentRow() > 0 else None)

    def _people(self) -> Iterator[Listed]:
        campaign, show = self._desk.campaign, self._desk.go_to
        for each in campaign.existing(Character, campaign.at_table()):
            yield Listed(partial(show, ToTable(each.id)), each.name, _("Select at the table"), each.role)
        for each in campaign.roster():
            detail = " · ".join(filter(None, (_("Open the sheet"), each.player)))
            yield Listed(partial(show, ToCharacters(each.id)), each.name, detail, each.role)

    def _tests(self) -> Iterator[Listed]:
        for task in Task:
            if task is not Task.STAYING_UP:
                load = partial(self._desk.go_to, ToTable(check=task))
                yield Listed(load, term(task), breakdowns.check_name(task.characteristic))

    def _prepared(self) -> Iterator[Listed]:
        campaign, show = self._desk.campaign, self._desk.go_to
        for quest in prep.quests(campaign):
            yield Listed(partial(show, ToPrep(quest.id)), quest.name, "Quest")
            for scene in prep.scenes_of(campaign, quest):
                yield Listed(partial(show, ToPrep(scene.id)), scene.name, quest.name, _("Scene"))
                for check in prep.checks_of(campaign, scene):
                    here = ToTable(check=check) if self._page_name == ToTable.PAGE else ToPrep(check.id)
                    where = f"{quest.name} › {scene.name}"
                    yield Listed(partial(show, here), check.name, where, f"Test, {breakdowns.cd(check.cd)}")

    def _offer(self, chosen: Run | None = None) -> None:
        query = " ".join(words := fold(self.search.text()).split())
        ranked = []
        for line in self._lines.values():
            name = fold(line.name)
            if all(word in name or word in fold(line.detail) for word in words):
                in_name = sum(word in name for word in words)
                ranked.append(((name != query, not name.startswith(query), -in_name), line))
        lines = [line for _rank, line in sorted(ranked, key=lambda each: each[0])[:_MOST_SHOWN]]
        self.found.offer(lines, chosen or (lines[0].value if lines else None))

    def accept(self) -> None:
        if self._later.isActive() and self.found.currentRow() <= 0:
            while self._other_pages:  # a quick typist gets what a slow one would
                self._add_next_page()
        if run := self.found.read():
            self.dismiss()
            run()

    def put_aside(self) -> None:
        self._later.stop()
        super().put_aside()
