"""A character's sheet. A stored one saves each field as it is left; a new one waits for Create."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.validation import BOUNDS
from fato_desk.campaign.roster import characters
from fato_desk.campaign.roster.characters import FIGURES
from fato_desk.campaign.roster.ready_pngs import ReadyFigures, Strength, at_strength, give_strength
from fato_desk.rules.abilities import Origine
from fato_desk.rules.character import Character, Gender, Role
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.dice import parse_amount
from fato_desk.rules.refusal import Refusal
from fato_desk.ui.destinations import ToCatalogues
from fato_desk.ui.forms.mentions import NamesLit
from fato_desk.ui.look import theme
from fato_desk.ui.pages.characters.holdings import Holdings
from fato_desk.ui.pages.characters.identity import StoryPart
from fato_desk.ui.pages.characters.tiles import FigureTile, ScoreTile
from fato_desk.ui.widgets.buttons import ENTER_KEYS, Button, IconButton, MenuButton, MenuItem
from fato_desk.ui.widgets.choices import Tick
from fato_desk.ui.widgets.fields import NumberField, TextField
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.inline import InlineChoice, Prose, inline, with_caption
from fato_desk.ui.widgets.layout import boxed, card, column, dress, label, row, scrolling, set_role
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.tabbing import OWN_ORDER
from fato_desk.wording import breakdowns, ready_pngs
from fato_desk.wording.journal import title_of
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.terms import field_name, title


def _captioned(field: str, control: QWidget, stretch: int = 0) -> QWidget:
    control.setAccessibleName(field_name(field))
    return with_caption(field_name(field), control, stretch)


def _store(draft: Draft, id: str, field: str, value: Any) -> None:
    if field == "notes":
        characters.write_notes(draft, id, value)
    else:
        characters.edit(draft, id, field, value)


class SheetForm(QFrame):
    abandoned = Signal()

    def __init__(self, page: Page, menu: QWidget) -> None:
        super().__init__()
        desk = page.desk
        self._desk, self._campaign, self._menu = desk, desk.campaign, menu
        self.shown: str | None = None  # none for a new one
        self._blank = Character("", "")
        self.form = StoringForm(self, desk, "sheet", _store)
        self._is_begun = False  # a new sheet has been typed in, and not closed since
        self.form.edited.connect(self._edited)

        self.create_button = Button(_("Create"), self.create_character, "primary", _("Enter"))
        self.close_button = IconButton("x", _("Close without creating it (Esc)"), self._put_aside)
        self.update_copies = Button("", self._update_copies)
        self.update_copies.setToolTip(_("Its copies at the table take this sheet, and keep their wounds"))
        add = self.form.add
        self.name = add("name", inline(TextField("", field_name("name")), "title"))
        genders = [(None, "—"), *((each, title(each)) for each in Gender)]

        identity = row(
            add("role", InlineChoice(field_name("role"), [(each, each.value) for each in Role])),
            _captioned("gender", add("gender", InlineChoice("", genders))),
            (_captioned("player", add("player", inline(TextField(_("who plays it")))), 1), 1),
            gap=6,
        )
        origine = row(
            _captioned("origine", add("origine", InlineChoice("", widest=400))),
            IconButton("book-open", _("Open the catalogue"), partial(desk.go_to, ToCatalogues(Origine))),
            None,
            gap=6,
        )
        self.scores = {each: ScoreTile(each, add(each, NumberField(each, (1, 1)))) for each in Characteristic}
        self.figures = {
            name: FigureTile(name, add(name, self._number(name, optional=True))) for name in FIGURES
        }
        energia = add("energia", self._number("energia", optional=True))
        self._energia_box = boxed(row(label(_("Most Energia"), "small"), energia))
        fighting = row(
            (_captioned("damage", add("damage", TextField(_("such as 1d6+FOR"))), 1), 1),
            with_caption(_("Own protection"), add("protection", self._number("protection"))),
            add("psionico", Tick(field_name("psionico"))),
            self._energia_box,
            gap=theme.PAD,
        )
        needs = [
            (label(caption, "small"), add(name, self._number(name)))
            for name, caption in (("need_to_hit", _("to hit")), ("need_to_parry", _("to parry")))
        ]
        tags = add("tags", TextField(_("Its tags, with commas between"), _("Tags")))
        self.ready = MenuButton(_("Ready figures"), self._ready_figures, "quiet")
        needs_line = row(label(_("Successes that a PG needs"), "small"), *needs[0], *needs[1], None, gap=6)
        self._png_box = boxed(column(needs_line, row((with_caption(_("Tags"), tags, 1), 1), self.ready)))
        notes = add("notes", Prose(_("Private notes: they never reach the chat"), _("Notes")))
        NamesLit(notes, desk, lambda: self.shown)
        self.holdings, self.story = Holdings(page), StoryPart(page)
        parts = (
            column(self.story, identity, origine, gap=0),
            row(*((tile, 1) for tile in self.scores.values()), gap=4),
            row(*((tile, 1) for tile in self.figures.values()), gap=4),
            fighting,
            self._png_box,
            self.holdings,
            card(column(label(_("Notes"), "small"), notes, gap=0), "well", 6),
        )
        heading = row((self.name, 1), self.update_copies, self.create_button, self.close_button, menu)
        dress(
            self,
            column(heading, (scrolling(column(*parts, None, gap=10)), 1), gap=2),
            pad=theme.GAP + 2,
        )
        order = [
            "name",
            "player",
            *Characteristic,
            "damage",
            "protection",
            "origine",
            "role",
            "psionico",
            "energia",
            *FIGURES,
            "need_to_hit",
            "need_to_parry",
            "tags",
            "gender",
            "notes",
        ]
        self.setProperty(
            OWN_ORDER,
            [
                self.update_copies,
                self.close_button,
                self.create_button,
                menu,
                *(self.form.fields[name] for name in order),
                self.story,
            ],
        )

    def _number(self, field: str, *, optional: bool = False) -> NumberField:
        return NumberField(field, BOUNDS[Character][field], optional=optional)

    def _ready_figures(self) -> list[MenuItem]:
        return [
            (f"{ready_pngs.name_of(each)}. {ready_pngs.figures_of(each)}", partial(self._take_figures, each))
            for each in Strength
        ]

    def _take_figures(self, strength: Strength) -> None:
        if id := self.shown:
            self._desk.run(lambda draft: give_strength(draft, id, strength))
            return
        ready = at_strength(self._blank, strength)
        for field in (*Characteristic, *ReadyFigures._fields[1:]):
            self.form.fields[field].fill(characters.field_of(ready, field))
            self.form.fields[field].edited.emit()

    def has_unfinished(self) -> bool:
        """Return whether a new sheet was typed in and never created."""
        return self.form.has_kept(None)

    def show_new(self, role: Role) -> None:
        self.shown, self._blank, self._is_begun = None, Character("", "", role), False
        self._fill(self._blank, "")
        self.name.setFocus()

    def show_character(self, id: str) -> None:
        self.shown = id
        self._fill(self._campaign.get(Character, id), self._campaign.note(id))
        self.holdings.present(self._campaign.sheet(id))
        self.story.present(self._campaign.get(Character, id))

    def offer_choices(self) -> None:
        house = self._campaign.house
        for characteristic in Characteristic:
            self.form.fields[characteristic].bounds = (house.lowest_score, house.highest_score)
        origini = [
            (each.id, breakdowns.named(each.name, breakdowns.modifiers(each.modifiers)))
            for each in self._campaign.by_name(Origine)
        ]
        self.form.fields["origine"].offer([(None, "—" if origini else _("None yet")), *origini])

    def _fill(self, character: Character, notes: str) -> None:
        self.offer_choices()
        sheet = self._campaign.sheet_of(character)
        own = {"notes": notes, **{name: characters.typed_figure(sheet, name) for name in FIGURES}}
        self.form.show(
            self.shown, lambda name: own[name] if name in own else characters.field_of(character, name)
        )
        outdated = len(characters.outdated_copies(self._campaign, self.shown)) if self.shown else 0
        self.update_copies.setText(ngettext("Update its copy", "Update its {n} copies", outdated))
        self.update_copies.setVisible(bool(outdated))
        is_new = self.shown is None
        for part in (self.create_button, self.close_button):
            part.setVisible(is_new)
        for each in (self._menu, self.holdings, self.story):
            each.setVisible(not is_new)
        for name in ("name", "player", *Characteristic):  # on a blank sheet they must look like fields
            set_role(self.form.fields[name], not is_new, "inline")
        self._derive()

    def _as_typed(self) -> tuple[Character, dict[str, Refusal]]:
        """The sheet with every field that can be read, and what is wrong with the others."""
        character = self._campaign.find(Character, self.shown) or self._blank
        faults = {}
        for field in self.form.fields:
            try:
                value = self.form.read(field)
                if field == "damage" and value.strip():
                    parse_amount(value)
                character = character if field == "notes" else characters.with_field(character, field, value)
            except Refusal as refusal:
                faults[field] = refusal
        return character, faults

    def _edited(self) -> None:
        self._is_begun = self.shown is None
        self._derive()

    def _derive(self) -> None:
        character = self._as_typed()[0]
        if self.shown is None:
            character = characters.with_origine(character, self._campaign.find(Origine, character.origine))
        sheet = self._campaign.sheet_of(characters.with_typed_figures(self._campaign, character))
        self.name.setPlaceholderText(_("Name of the new {role}", role=character.role.value))
        for score in self.scores.values():
            score.present(sheet)
        for figure in self.figures.values():
            figure.present(sheet)
        self._energia_box.setVisible(character.psionico)
        self.form.fields["energia"].setPlaceholderText(str(sheet.house.energia))
        self._png_box.setVisible(sheet.is_png)

    def _update_copies(self) -> None:
        self._desk.run(
            lambda draft: characters.update_copies(draft, self.shown or ""),
            lambda step: self._desk.said.emit(title_of(step)),
        )

    def create_character(self) -> bool:
        """Return whether it was created. If not, the field at fault has the focus."""
        character, faults = self._as_typed()
        for field in reversed(faults):
            self.form.fields[field].mark_invalid(True)
            self.form.fields[field].take_focus()
        if faults:
            self._desk.refuse(next(iter(faults.values())))
            return False
        character, notes = replace(character, id=new_id()), self.form.read("notes")
        if not self._desk.run(lambda draft: characters.create(draft, character, notes)):
            self.name.take_focus()
            return False
        self.form.discard_typing()
        self.show_new(character.role)
        self._desk.said.emit(_("New character: {people}", people=character.name))
        return True

    @property
    def is_being_written(self) -> bool:
        return self.shown is None and self._is_begun and bool(self.name.text().strip())

    def leave(self) -> None:
        """A new sheet that was just given a name is created. One that cannot be stays as it was typed."""
        if self.is_being_written and not self.create_character():
            self._desk.warned.emit(self._not_created())
        self._is_begun = False

    def _not_created(self) -> str:
        return _("The sheet is not created. What you typed is kept: Characters › New PG brings it back.")

    def _put_aside(self) -> None:
        self._is_begun = False
        if self.shown is None and self.has_unfinished():
            self._desk.said.emit(self._not_created())
        self.abandoned.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.shown is None and event.key() in ENTER_KEYS:
            self.create_character()
        elif event.key() == Qt.Key.Key_Escape:
            self._put_aside()
        else:
            super().keyPressEvent(event)
