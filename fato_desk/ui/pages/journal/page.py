"""Every event, filtered by giocata, character and text."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from fato_desk.campaign.records import Giocata, Status
from fato_desk.rules.character import Character
from fato_desk.store.journal import Filter
from fato_desk.ui.desk import Desk
from fato_desk.ui.destinations import ToJournal, ToTable
from fato_desk.ui.forms import reports
from fato_desk.ui.forms.journal.view import JournalView
from fato_desk.ui.pages.journal.chat_log import ChatLogView
from fato_desk.ui.widgets.adaptive import Folding
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem, Segments, command
from fato_desk.ui.widgets.fields import Choice, PassingField
from fato_desk.ui.widgets.layout import card, column, row
from fato_desk.ui.widgets.page import Page, empty_state
from fato_desk.wording.language import _


class JournalPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.search = PassingField(_("Search the journal"), _("Search the journal"))
        self.giocata = Choice(_("Giocata"))
        self.character = Choice(_("Character"))
        self.view = JournalView(desk, full=True)
        self.view.correction.closed.connect(self.view.list.setFocus)
        self._blank = empty_state(
            _("Nothing has happened yet"),
            _("Every roll, wound and change is written here by itself, and can be corrected from here."),
            Button(_("Go to the table"), lambda: self.desk.go_to(ToTable()), "primary"),
        )
        self._no_match = empty_state(
            _("No entry matches"), "", Button(_("Show everything"), self._show_about)
        )
        for control in (self.search, self.giocata, self.character):
            control.edited.connect(self._filter)
        self._find = command(self, _("Search the journal"), "Ctrl+F", self.search.take_focus)
        choices = row((self.giocata, 1), (self.character, 1), MenuButton(_("Resoconto"), self._resoconti))
        filters = Folding((self.search, 2), (choices, 3), needs=900)
        self._story = card(column(filters, (self.view, 1), (self._blank, 1), (self._no_match, 1)))
        self.chat_log = ChatLogView(desk, self, lambda: self._bring(self.chat_log))
        self.tabs = Segments([(self._story, _("The story")), (self.chat_log, _("Read a chat log"))])
        self.tabs.chosen.connect(self.refresh)
        self.setLayout(column(row(self.tabs, None), (self._story, 1), (self.chat_log, 1), gap=4))
        self.setFocusProxy(self.view.list)

    def menus(self) -> Sequence[MenuItem]:
        return [self._find, (_("Resoconto"), self._resoconti()), *self.chat_log.menus()]

    def _bring(self, part: QWidget) -> None:
        self.tabs.fill(part)
        self.refresh()

    commands_from_elsewhere = menus

    def _resoconti(self) -> list[MenuItem]:
        """The giocata in the filter, or the latest ones."""
        giocate = (
            self.campaign.existing(Giocata, [self.giocata.read()]) or self.campaign.giocate(*Status)[:15]
        )
        items: list[MenuItem] = [
            (f"{each.started:%d/%m/%Y}  {each.name}", partial(reports.show_resoconto, self, each.id))
            for each in giocate
        ]
        return items or [(_("New giocata…"), lambda: self.desk.go_to(ToTable()))]

    def _name(self, character: Character) -> str:
        giocata = self.campaign.find(Giocata, character.copy_in)
        return f"{character.name} ({giocata.name})" if giocata else character.name

    def refresh(self) -> None:
        for part in self.tabs.buttons:
            part.setVisible(part is self.tabs.read())
        self.chat_log.refresh()
        giocate = [
            (each.id, f"{each.started:%d/%m/%Y}  {each.name}") for each in self.campaign.giocate(*Status)
        ]
        self.giocata.offer([(None, _("Every giocata")), *giocate])
        people = sorted(self.campaign.by_name(Character), key=lambda each: each.copy_in is not None)
        self.character.offer(
            [(None, _("Every character")), *((each.id, self._name(each)) for each in people)]
        )
        self._filter()

    def reveal(self, destination: ToJournal) -> None:
        if destination.log:
            self.chat_log.read_file(destination.log)
        elif destination.character:
            self._bring(self._story)
            self._show_about(destination.character)

    def _show_about(self, subject: str | None = None) -> None:
        """Everything, or everything about one character."""
        self.search.fill("")
        self.giocata.fill(None)
        self.character.fill(subject)
        self._filter()

    def _filter(self) -> None:
        wanted = Filter(self.giocata.read(), self.character.read(), self.search.text())
        same, self.view.model.wanted = wanted == self.view.model.wanted, wanted
        self.view.refresh(keep_place=same)
        found = bool(self.view.model.lines)
        self.view.setVisible(found)
        self._blank.setVisible(not found and wanted == Filter())
        self._no_match.setVisible(not found and wanted != Filter())
