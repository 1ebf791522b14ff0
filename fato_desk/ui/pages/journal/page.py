"""The Diario tells the story of each evening."""

from collections.abc import Sequence
from functools import partial

from fato_desk.campaign.model.records import Giocata, Status
from fato_desk.rules.character import Character
from fato_desk.store.journal import Filter
from fato_desk.ui.desk import Desk
from fato_desk.ui.destinations import ToJournal, ToTable
from fato_desk.ui.forms import reports
from fato_desk.ui.forms.giocata import GiocataForm
from fato_desk.ui.forms.journal.view import JournalView
from fato_desk.ui.forms.note_line import NoteLine
from fato_desk.ui.widgets.adaptive import Folding
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem, command
from fato_desk.ui.widgets.choices import Choice, Tick
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.layout import card, column, row
from fato_desk.ui.widgets.page import Page, empty_state
from fato_desk.ui.widgets.saving import save_as
from fato_desk.wording import diary
from fato_desk.wording.diary import DiaryLine
from fato_desk.wording.language import _

_AFTER_A_FOUND_ENTRY = 40


class JournalPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.search = TextField(_("Search the journal"), _("Search the journal"))
        self.giocata, self.character = Choice(_("Giocata")), Choice(_("Character"))
        self.everything = Tick(_("Every detail"))
        self.everything.setToolTip(_("Also whose turn it was, and every edit"))
        self._up_to: int | None = None  # set to show an old entry without loading all that followed
        self._to_the_latest = Button(_("Go to the latest entries"), self._filter_anew, "quiet")
        self.view = JournalView(self, full=True)
        self.view.correction.closed.connect(self.view.list.setFocus)
        self.note = NoteLine(desk, "journal")
        self.note.text.setObjectName("")  # automation knows the table's by that name
        self.note.done.connect(self.setFocus)
        self._blank = empty_state(
            _("Nothing has happened yet"),
            _("Every roll, wound and change is written here by itself, and can be corrected from here."),
            Button(_("Go to the table"), lambda: desk.go_to(ToTable()), "primary"),
        )
        self._no_match = empty_state(
            _("No entry matches"), "", Button(_("Show everything"), self._show_about)
        )
        for control in (self.search, self.giocata, self.character, self.everything):
            control.edited.connect(self._filter_anew)
        self._find = command(self, _("Search the journal"), "Ctrl+F", self.search.take_focus)
        self._write = command(self, _("Write a note"), "Y", self.note.text.take_focus)
        self._back = command(self, _("Back to the story"), "Esc", self._leave_field)
        filters = Folding(
            (self.search, 2), (row((self.giocata, 1), (self.character, 1), self.everything), 3), needs=900
        )
        parts = ((self.view, 1), (self._blank, 1), (self._no_match, 1), self._to_the_latest, self.note)
        self._as_text = MenuButton(_("As text"), self._text_menu)
        self._details = Button(
            _("Name, trama, place and date…"), lambda: GiocataForm(self, self.giocata.read())
        )
        tools = row(None, self._details, self._as_text, MenuButton(_("Resoconto"), self._resoconti))
        self.setLayout(column(tools, (card(column(filters, *parts)), 1), gap=4))

    def menus(self) -> Sequence[MenuItem]:
        return [
            self._write,
            self._back,
            (_("As text"), self._text_menu()),
            self._find,
            (_("Resoconto"), self._resoconti()),
        ]

    def _leave_field(self) -> None:
        self.view.correction.dismiss()
        self.setFocus()

    def _stretch(self) -> list[DiaryLine]:
        """Return the lines that are selected, or else all that the filters let through."""
        if len(selected := self.view.selected()) > 1:
            return selected
        model, journal = self.view.model, self.desk.journal
        entries = journal.page(model.wanted._replace(up_to=None), journal.last_id())
        return diary.story(self.campaign, reversed(entries), whole=model.whole or bool(model.wanted.text))

    def _text_menu(self) -> list[MenuItem]:
        def save() -> None:
            save_as(self.desk, self, _("Journal"), ".txt", lambda: diary.as_text(self._stretch()).encode())

        some = len(self.view.selected()) > 1
        return [
            (
                _("Copy the selected lines") if some else _("Copy all that is listed"),
                lambda: self.view.copy(self._stretch()),
            ),
            (_("Save the selected lines…") if some else _("Save all that is listed…"), save),
        ]

    def _resoconti(self) -> list[MenuItem]:
        """Offer the resoconto of the giocata in the filter, or those of the latest ones."""
        giocate = (
            self.campaign.existing(Giocata, [self.giocata.read()]) or self.campaign.giocate(*Status)[:15]
        )
        items: list[MenuItem] = [
            (f"{each.day:%d/%m/%Y}  {each.name}", partial(reports.ResocontoForm, self, each.id))
            for each in giocate
        ]
        return items or [(_("New giocata…"), lambda: self.desk.go_to(ToTable()))]

    def _name(self, character: Character) -> str:
        giocata = self.campaign.find(Giocata, character.copy_in)
        return f"{character.name} ({giocata.name})" if giocata else character.name

    def refresh(self) -> None:
        self.note.refresh()
        giocate = [(each.id, f"{each.day:%d/%m/%Y}  {each.name}") for each in self.campaign.giocate(*Status)]
        self.giocata.offer([(None, _("Every giocata")), *giocate])
        people = sorted(self.campaign.by_name(Character), key=lambda each: each.copy_in is not None)
        self.character.offer(
            [(None, _("Every character")), *((each.id, self._name(each)) for each in people)]
        )
        self._filter()

    def leave(self) -> None:
        self._up_to = None

    def reveal(self, destination: ToJournal) -> None:
        if destination.character or destination.entry or destination.giocata:
            self._show_about(destination.character, destination.giocata)
        if entry := destination.entry:
            last = entry + _AFTER_A_FOUND_ENTRY
            self._up_to = last if last < self.desk.journal.last_id() else None
            self._filter()
            self.view.show_entry(entry)

    def _show_about(self, character: str | None = None, giocata: str | None = None) -> None:
        """Show everything, or everything about one character or giocata."""
        self.search.fill("")
        self.giocata.fill(giocata)
        self.character.fill(character)
        self._filter_anew()

    def _filter_anew(self) -> None:
        self._up_to = None
        self._filter()

    def _filter(self) -> None:
        model = self.view.model
        wanted = Filter(self.giocata.read(), self.character.read(), self.search.text(), up_to=self._up_to)
        same, model.wanted, model.whole = wanted == model.wanted, wanted, self.everything.read()
        self.view.refresh(keep_place=same)
        self.view.setVisible(found := bool(model.lines))
        self._blank.setVisible(not found and wanted == Filter())
        self._no_match.setVisible(not found and wanted != Filter())
        self._details.setVisible(wanted.giocata is not None)
        self._to_the_latest.setVisible(self._up_to is not None)
        self.setFocusProxy(self.view.list if self.view.isVisibleTo(self) else self._as_text)
