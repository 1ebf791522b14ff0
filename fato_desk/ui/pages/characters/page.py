from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.model.events import people_in
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.roster import characters
from fato_desk.exchange.sheets.party import party_rows
from fato_desk.rules.character import Character, Role
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.names import matches
from fato_desk.ui.desk import Desk
from fato_desk.ui.destinations import ToCharacters, ToTable
from fato_desk.ui.forms import reports, spreadsheets
from fato_desk.ui.forms.training import TrainingForm
from fato_desk.ui.look import theme
from fato_desk.ui.pages.characters.lately import LatelyTab
from fato_desk.ui.pages.characters.ledger import LedgerTab
from fato_desk.ui.pages.characters.notes import NotesTab
from fato_desk.ui.pages.characters.sheet import SheetForm
from fato_desk.ui.widgets.adaptive import Folding, Panes, Part
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem, Segments, command
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.layout import ShortLabel, boxed, card, column, row
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.overlays import put_forms_aside
from fato_desk.ui.widgets.page import Page, empty_state
from fato_desk.wording.figures import number
from fato_desk.wording.language import _
from fato_desk.wording.terms import short

_ARCHIVE = "archive"


class CharactersPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._creating, self._first_showing = False, True
        self._detailed: str | None = None  # whose details are shown
        self._new_pg = command(self, _("New PG"), "Ctrl+N", partial(self._start_new, Role.PG))
        self._new_png = command(self, _("New PNG"), "Ctrl+Shift+N", partial(self._start_new, Role.PNG))
        self._duplicate = command(self, _("Duplicate"), "Ctrl+D", self._make_duplicate)
        self._find = command(self, _("Search"), "Ctrl+F", lambda: self.panes.focus(self.search))
        self.sheet = SheetForm(self, MenuButton(_("Sheet"), self._sheet_menu))
        self.sheet.abandoned.connect(self._back_to_list)
        self._spreadsheet_menu = spreadsheets.menu(self, _("Characters"), party_rows)
        self.panes = Panes(
            desk.settings,
            "characters",
            Part(self._roster_card(), _("List"), 290, 270),
            Part(self.sheet, _("Sheet"), 660, 520),
            Part(self._details_card(), _("Journal, PE and notes"), 400, 380),
        )
        self.setLayout(column(self.panes))
        for opening in (self.list.itemClicked, self.list.itemActivated, self.search.returnPressed):
            opening.connect(lambda: self.panes.bring(self.sheet))

    def _roster_card(self) -> QWidget:
        self.search = TextField(_("Search names, players and notes"), _("Search"))
        self.search.edited.connect(self._list_people)
        self.kinds = Segments(
            [(None, _("All")), *((each, each.value) for each in Role), (_ARCHIVE, _("Archive"))]
        )
        self.kinds.chosen.connect(self._list_people)
        self.list = NameList(_("Characters"), _("Nobody here."))
        self.list.picked.connect(self._pick)
        self.list.steer_from(self.search)
        self.search.returnPressed.connect(
            lambda: self._pick(self.list.lines[0].value if self.list.lines else None)
        )
        new = row(Button.of(self._new_pg, role="primary"), Button(_("New PNG"), self._new_png.trigger), gap=6)
        spreadsheet = MenuButton(_("Spreadsheet"), lambda: self._spreadsheet_menu)
        return card(
            column(
                Folding((self.search, 1), self.kinds, needs=520),
                (self.list, 1),
                Folding((spreadsheet, 1), (new, 2), needs=520),
            )
        )

    def _details_card(self) -> QWidget:
        self.lately, self.ledger, self.notes = LatelyTab(self), LedgerTab(self), NotesTab(self)
        self.tabs = Segments(
            [(self.lately, _("Lately")), (self.ledger, "PE"), (self.notes, _("In the story"))]
        )
        self.tabs.chosen.connect(self._show_details)
        self._stack = QStackedWidget()
        for tab in self.tabs.buttons:
            self._stack.addWidget(tab)
        self._owner = ShortLabel(role="muted")  # the sheet itself may be behind another tab
        self._details = boxed(column(row(self.tabs, None, self._owner), (self._stack, 1)))
        self._advice = empty_state(
            _("One after the other"),
            _(
                "Type the name and the six scores, then press Create: a blank sheet opens for the next. "
                "Abilities, items and effects are added afterwards, by picking the character from the list."
            ),
            Button(_("Go to the table"), lambda: self.desk.go_to(ToTable())),
        )
        return card(column(self._details, self._advice), pad=theme.GAP + 2)

    def _sheet_menu(self) -> list[MenuItem]:
        if not (character := self.campaign.find(Character, self.sheet.shown)):
            return []
        id = character.id
        archive = partial(characters.set_archived, id=id, archived=not character.archived)
        return [
            self._duplicate,
            (_("Add an ability…"), self.sheet.holdings.abilities.add.click),
            (
                _("Export for the players…"),
                lambda: self.desk.attempt(lambda: reports.SheetReportForm(self, id)),
            ),
            None,
            (
                _("Bring back from the archive") if character.archived else _("Move to the archive"),
                partial(self.desk.run, archive, self.announce),
            ),
            None,
            (_("Delete"), partial(self.desk.run, partial(characters.delete, id=id), self.announce)),
        ]

    def menus(self) -> Sequence[MenuItem]:
        return [self._find, *self._general_commands(), (_("Sheet"), self._sheet_menu())]

    def _general_commands(self) -> Sequence[MenuItem]:
        pupils: list[MenuItem] = [
            (_("Training for {name}", name=each.name), partial(self._train, each.id))
            for each in self.campaign.existing(Character, self.campaign.active_pgs())
        ]
        spreadsheet = (_("Spreadsheet"), self._spreadsheet_menu)
        return [self._new_pg, self._new_png, (_("Learn an ability"), pupils), spreadsheet]

    def _train(self, pupil: str) -> None:
        self._show([pupil])
        TrainingForm(self, pupil)

    def _people(self) -> list[Character]:
        kind = self.kinds.read()
        found = [
            each
            for each in self.campaign.present()
            if each.archived == (kind == _ARCHIVE)
            and kind in (None, _ARCHIVE, each.role)
            and matches(
                self.search.text(),
                each.name,
                each.other_names,
                each.player,
                each.tags,
                self.campaign.note(each.id),
            )
        ]
        return sorted(found, key=lambda each: (each.copy_in is not None, each.role))

    def _line(self, character: Character) -> Listed:
        sheet = self.campaign.sheet_of(character)
        scores = " ".join(
            f"{short(each)}\u202f{number(sheet.score(each, innate_only=True))}" for each in Characteristic
        )
        return Listed(
            character.id, character.name, scores, _("copy") if character.copy_in else character.role.value
        )

    def _list_people(self) -> None:
        self.list.offer([self._line(each) for each in self._people()], self.sheet.shown)

    def refresh(self) -> None:
        if self._first_showing and self.sheet.has_unfinished():
            self._creating = True
            self.sheet.show_new(Role.PG)
        self._first_showing = False
        if self._creating:
            self.sheet.offer_choices()
        elif shown := self.campaign.find(Character, self.sheet.shown) or next(iter(self._people()), None):
            self.sheet.show_character(shown.id)
        else:
            self._creating = True
            self.panes.bring(self.sheet)
            self.sheet.show_new(Role.PG)
        self.setFocusProxy(self.sheet.name if self._creating else self.list)
        self._list_people()
        self._show_details()

    def _show_details(self) -> None:
        self._details.setVisible(not self._creating)
        self._advice.setVisible(self._creating)
        if self.sheet.shown:
            sheet = self.campaign.sheet(self.sheet.shown)
            self._owner.setText(sheet.name)
            self.tabs.buttons[self.ledger].setText(f"{number(self.campaign.balance(sheet.id))} PE")
            self.tabs.buttons[self.ledger].setVisible(not sheet.is_png)
            if sheet.is_png and sheet.id != self._detailed:  # its story matters more than its dice
                self.tabs.fill(self.notes)
            elif sheet.is_png and self.tabs.read() is self.ledger:
                self.tabs.fill(self.lately)
            self._detailed = sheet.id
            self._stack.setCurrentWidget(self.tabs.read())
            self.tabs.read().present_sheet(sheet)

    def _pick(self, id: str | None) -> None:
        if id:
            self.sheet.leave()
            if id != self.sheet.shown:
                put_forms_aside(self)
            self._creating = False
            self.sheet.show_character(id)
        self.refresh()

    def _start_new(self, role: Role) -> None:
        """Pressed on a new sheet that has a name, it means "and now the next"."""
        if not self.sheet.is_being_written or self.sheet.create_character():
            put_forms_aside(self)
            self.panes.bring(self.sheet)
            self._creating = True
            self.sheet.show_new(role)
            self.refresh()
        else:
            self.panes.bring(self.sheet)

    def _back_to_list(self) -> None:
        self._creating = False
        self.panes.bring(self.list)
        self.refresh()
        self.setFocus()

    def _make_duplicate(self) -> None:
        if original := self.sheet.shown:
            copy = new_id()
            if self.desk.run(lambda draft: characters.duplicate(draft, original, copy)):
                self._show([copy])
                self.sheet.name.take_focus()

    def leave(self) -> None:
        self.sheet.leave()

    def reveal(self, destination: ToCharacters) -> None:
        if destination.new:
            self._start_new(destination.new)
        elif destination.character:
            self._show([destination.character])

    def show_step(self, step: Step) -> None:
        self._show([who.id for who in people_in(step.events)])

    def _show(self, ids: Sequence[str]) -> None:
        for character in self.campaign.existing(Character, ids[:1]):
            if character not in self._people():
                self.search.fill("")
                self.kinds.fill(_ARCHIVE if character.archived else None)
            self._pick(character.id)
            self.panes.bring(self.list if len(set(ids)) > 1 else self.sheet)
            if len(set(ids)) > 1:  # a blank sheet's name may have had the focus, and is now someone's
                self.list.setFocus()
