"""A character's sheet. A stored one saves each field as it is left; a new one is created by Enter."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.validation import BOUNDS, free_name
from fato_desk.campaign.roster import characters
from fato_desk.campaign.roster.characters import FIGURES
from fato_desk.rules.abilities import Origine
from fato_desk.rules.character import Character, Gender, Role
from fato_desk.rules.characteristics import Characteristic, band
from fato_desk.rules.dice import parse_amount
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.names import LONGEST_NAME, one_line
from fato_desk.rules.refusal import Refusal
from fato_desk.rules.sheet import Sheet
from fato_desk.store.journal import Filter
from fato_desk.ui.desk import Desk
from fato_desk.ui.destinations import ToCatalogues, ToJournal
from fato_desk.ui.look import theme
from fato_desk.ui.pages.characters.lately import MOST_LINES, Lately
from fato_desk.ui.pages.characters.summary import Summary
from fato_desk.ui.widgets.buttons import ENTER_KEYS, Button, IconButton, key_name
from fato_desk.ui.widgets.choices import Tick
from fato_desk.ui.widgets.fields import NumberField, TextField
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.inline import InlineChoice, Prose, inline, with_caption
from fato_desk.ui.widgets.layout import boxed, card, column, dress, label, plain_tip, row, scrolling
from fato_desk.ui.widgets.tabbing import OWN_ORDER
from fato_desk.wording import breakdowns, diary
from fato_desk.wording.figures import number
from fato_desk.wording.journal import title_of
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.terms import field_name, term, title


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

    def __init__(self, desk: Desk, menu: QWidget) -> None:
        super().__init__()
        self._desk, self._campaign, self._menu = desk, desk.campaign, menu
        self.shown: str | None = None  # none for a new one
        self._blank = Character("", "")
        self.form = StoringForm(self, desk, "sheet", _store)
        self.form.edited.connect(self._derive)

        self.create_button = Button(_("Create"), self.create_character, "primary", _("Enter"))
        self.update_copies = Button("", self._update_copies)
        self.update_copies.setToolTip(_("Its copies at the table take this sheet, and keep their wounds"))
        add = self.form.add
        self.name = add("name", inline(TextField("", field_name("name")), "title"))
        genders = [(None, "—"), *((each, title(each)) for each in Gender)]

        identity = row(
            add("role", InlineChoice(field_name("role"), [(each, each.value) for each in Role])),
            _captioned("gender", add("gender", InlineChoice("", genders))),
            (_captioned("player", add("player", inline(TextField("—"))), 1), 1),
            gap=6,
        )
        origine = row(
            _captioned("origine", add("origine", InlineChoice("", widest=400))),
            IconButton("book-open", _("Open the catalogue"), partial(desk.go_to, ToCatalogues(Origine))),
            None,
            gap=6,
        )
        scores = self._score_cards()
        figures = self._figure_cards()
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
            (label(field_name(name), "small"), add(name, self._number(name)))
            for name in ("need_to_hit", "need_to_parry")
        ]
        tags = add("tags", TextField(_("Its tags, with commas between"), _("Tags")))
        self._png_box = boxed(column(row(*needs[0], *needs[1], None), with_caption(_("Tags"), tags, 1)))
        notes = add("notes", Prose(_("Private notes: they never reach the chat"), _("Notes")))
        self.summary, self.lately = Summary(), Lately()
        to_journal = Button(_("Journal") + " ›", lambda: desk.go_to(ToJournal(self.shown)), "link")
        self._story = boxed(column(row(to_journal, None), (self.lately, 1), gap=0))
        parts = (
            column(identity, origine, gap=0),
            scores,
            figures,
            fighting,
            self._png_box,
            self.summary,
            card(column(label(_("Notes"), "small"), notes, gap=0), "well", 6),
        )
        heading = row((self.name, 1), self.update_copies, self.create_button, menu)
        dress(
            self,
            column(heading, (scrolling(column(*parts, (self._story, 999), None, gap=10)), 1), gap=2),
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
                self.create_button,
                menu,
                *(self.form.fields[name] for name in order),
                *self.summary.headings.values(),
                to_journal,
            ],
        )

    def _number(self, field: str, *, optional: bool = False) -> NumberField:
        return NumberField(field, BOUNDS[Character][field], optional=optional)

    def _score_cards(self) -> QBoxLayout:
        self.bands = {each: label(role="small", wrap=True) for each in Characteristic}
        cards = []
        for characteristic, below in self.bands.items():
            field = self.form.add(characteristic, inline(NumberField(characteristic, (1, 1)), "score"))
            field.setFixedWidth(52)
            caption = label(term(characteristic), "small")
            for each in (caption, below):
                each.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
            lines = column(caption, row(None, field, None, gap=0), (below, 1), gap=0)
            dress(tile := QFrame(), lines, "well", pad=4, sides=4)
            cards.append((tile, 1))
        return row(*cards, gap=4)

    def _figure_cards(self) -> QBoxLayout:
        self.figures = {name: label(role="heading") for name in FIGURES}
        self._sums = {name: label(role="small", wrap=True) for name in FIGURES}

        cards = []
        for name in FIGURES:
            free = self.form.add(name, self._number(name, optional=True))
            free.setToolTip(_("Type it as the site shows it, or leave it empty to go by the rules"))
            typed = column(label(_("set") if name == "maestria" else _("max."), "small"), free, gap=0)
            shown = column(label(field_name(name), "small"), self.figures[name], gap=0)
            cards.append((card(column(row((shown, 1), typed), self._sums[name], None, gap=0), "well", 6), 1))
        return row(*cards, gap=4)

    def has_unfinished(self) -> bool:
        """A new sheet that a kill cut short."""
        return self.form.has_kept(None)

    def show_new(self, role: Role) -> None:
        self.shown, self._blank = None, Character("", "", role)
        self._fill(self._blank, "")
        self.name.setFocus()

    def show_character(self, id: str) -> None:
        self.shown = id
        self._fill(self._campaign.get(Character, id), self._campaign.note(id))
        self._desk.attempt(self._show_story)

    def _show_story(self) -> None:
        entries = self._desk.journal.page(Filter(character=self.shown, routine=False), MOST_LINES)
        self.lately.present(diary.line_of(self._campaign, each) for each in entries)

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
        self.create_button.setVisible(self.shown is None)
        for part in (self._menu, self._story):
            part.setVisible(self.shown is not None)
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

    def _derive(self) -> None:
        character = self._as_typed()[0]
        if self.shown is None:
            character = characters.with_origine(character, self._campaign.find(Origine, character.origine))
        sheet = self._campaign.sheet_of(characters.with_typed_figures(self._campaign, character))
        self.name.setPlaceholderText(_("New {role}", role=character.role.value))
        self.summary.setVisible(self.shown is not None)
        self.summary.present(sheet)
        for characteristic, below in self.bands.items():
            modifiers, score = sheet.modifiers(characteristic), sheet.score(characteristic)
            words = (_("now {score}", score=number(score)) + "\n" if modifiers else "") + term(band(score))
            below.setText("?" if self.form.fields[characteristic].peek() is None else words)
            below.setToolTip(plain_tip(breakdowns.commas(*breakdowns.terms(modifiers))))
        for name in FIGURES:
            self._show_figure(sheet, name)
        self._energia_box.setVisible(character.psionico)
        self.form.fields["energia"].setPlaceholderText(str(sheet.house.energia))
        self._png_box.setVisible(sheet.is_png)

    def _show_figure(self, sheet: Sheet, name: str) -> None:
        if name == "maestria":
            full = now = sheet.maestria
        else:
            full, now = sheet.maximum(Gauge(name)), sheet.level(Gauge(name))
        self.figures[name].setText(str(full) if now == full else f"{number(now)} / {full}")
        self._sums[name].setText(breakdowns.figure_sum(sheet, name))

        self.form.fields[name].setPlaceholderText(str(full))

    def _update_copies(self) -> None:
        self._desk.run(
            lambda draft: characters.update_copies(draft, self.shown or ""),
            lambda step: self._desk.said.emit(title_of(step)),
        )

    def create_character(self) -> None:
        character, faults = self._as_typed()
        for field in reversed(faults):
            self.form.fields[field].mark_invalid(True)
            self.form.fields[field].take_focus()
        if faults:
            self._desk.refuse(next(iter(faults.values())))
        elif not self._create(character, self.form.read("notes")):
            self.name.take_focus()

    def _create(self, character: Character, notes: str) -> bool:
        def created(_step: object) -> None:
            self.form.discard_typing()
            self.show_new(character.role)
            self._desk.said.emit(_("New character: {people}", people=character.name))

        character = replace(character, id=new_id())
        return self._desk.run(lambda draft: characters.create(draft, character, notes), created)

    def leave(self) -> bool:
        """A new sheet with anything typed in it is created rather than lost; its notes say what was wrong."""
        typed = (field for field in self.form.fields.values() if isinstance(field, TextField))
        begun = self.form.read("notes").strip() or any(
            each.isModified() and each.text().strip() for each in typed
        )
        if self.shown is not None or not begun:
            return True
        character, faults = self._as_typed()
        wanted = one_line(character.name)[:LONGEST_NAME] or self.name.placeholderText()
        name = free_name(wanted, [each.name for each in self._campaign.roster()])
        to_check = [f"{field_name(field)}: {self.form.fields[field].text()}" for field in faults]
        warning = _("{name} was created without these: {fields}", name=name, fields="; ".join(to_check))
        notes = "\n".join(filter(None, (self.form.read("notes"), warning if faults else "")))
        done = self._create(replace(character, name=name), notes)
        if done:
            kept = _("The sheet was kept as {name}. {key} takes it back.", name=name, key=key_name("Ctrl+Z"))
            self._desk.warned.emit(warning if faults else kept)
        return done

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.shown is None and event.key() in ENTER_KEYS:
            self.create_character()
        elif event.key() == Qt.Key.Key_Escape:
            if self.leave():
                self.abandoned.emit()
        else:
            super().keyPressEvent(event)
