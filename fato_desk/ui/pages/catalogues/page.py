from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QStackedWidget, QWidget

from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.validation import free_name
from fato_desk.campaign.roster import catalogue
from fato_desk.exchange.sheets.abilities import ability_rows
from fato_desk.rules.abilities import Ability
from fato_desk.rules.check import Degree
from fato_desk.rules.house import HouseRules
from fato_desk.rules.melee import Action
from fato_desk.rules.names import matches
from fato_desk.ui.desk import Desk
from fato_desk.ui.destinations import ToCatalogues
from fato_desk.ui.forms import spreadsheets
from fato_desk.ui.look import theme
from fato_desk.ui.pages.catalogues.editors import EDITORS
from fato_desk.ui.pages.catalogues.house_rules import HouseRulesView
from fato_desk.ui.widgets.adaptive import Panes, Part
from fato_desk.ui.widgets.buttons import Button, IconButton, MenuButton, MenuItem, Segments, command
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.layout import (
    ShortLabel,
    add_line,
    boxed,
    card,
    column,
    form_layout,
    label,
    row,
    scrolling,
)
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.page import Page, empty_state
from fato_desk.wording.language import _
from fato_desk.wording.roll_lines import names

_WIDEST_ENTRY = 900


def _value(entry: Any, field: str) -> Any:
    return entry.texts.get(field, "") if isinstance(field, Degree) else getattr(entry, field)


def _with(entry: Any, field: str, value: Any) -> Any:
    if isinstance(field, Degree):
        texts = entry.texts | {field: value.strip()}
        return replace(entry, texts={degree: text for degree, text in texts.items() if text})
    return replace(entry, **{field: value})


class EntryPane(QWidget):
    def __init__(self, page: "CataloguesPage", kind: Any) -> None:
        super().__init__()
        self._desk, self._kind, self._editor = page.desk, kind, EDITORS[kind]
        self.shown: str | None = None
        self.form = StoringForm(self, page.desk, kind.__name__, self._store)
        self._heading, self.holders = ShortLabel(role="heading"), label(role="accent", wrap=True)
        lines = form_layout()
        add_line(lines, _("Name"), self.form.add("name", TextField()))
        self._adapt = self._editor.build(self.form, lines)
        top = row((self._heading, 1), MenuButton(_("More"), page.entry_menu))
        self._body = boxed(column(top, self.holders, (scrolling(column(lines, None)), 1)))
        self._body.setMaximumWidth(_WIDEST_ENTRY)
        first = Button(_(self._editor.new), page.new.trigger, "primary")
        self._empty = empty_state(_(self._editor.name), _(self._editor.purpose), first)
        self.setLayout(column(self._body, self._empty))

    def present(self, entry: Any) -> None:
        self._body.setVisible(entry is not None)
        self._empty.setVisible(entry is None)
        self.shown = entry.id if entry else None
        if entry:
            if self._adapt:
                self._adapt(self._desk.campaign, entry)
            self._heading.setText(entry.name)
            touched = catalogue.touched_by(self._desk.campaign, entry)
            self.holders.setText(_(self._editor.holders, people=names(touched)))
            self.holders.setVisible(bool(touched))
        self.form.show(self.shown, lambda field: _value(entry or self._kind("", ""), field))

    def _store(self, draft: Draft, id: str, field: str, value: Any) -> None:
        catalogue.save_entry(draft, _with(draft.get(self._kind, id), field, value))


class CataloguesPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._editors: dict[Any, EntryPane] = {}
        self.new = command(self, _("New entry"), "Ctrl+N", self._add)
        self._duplicate = command(self, _("Duplicate"), "Ctrl+D", lambda: self._add(self._entry()))
        self._kind: Any = Ability
        self.kinds = Segments(
            [*((kind, _(editor.name)) for kind, editor in EDITORS.items()), (HouseRules, _("House rules"))]
        )
        self.kinds.chosen.connect(self._show_kind)
        self.back = command(self, _("Back"), "Esc", desk.back_asked.emit)
        self.search = TextField(_("Search"), _("Search"))
        self.search.edited.connect(self.refresh)
        self._find = command(self, _("Search"), "Ctrl+F", lambda: self.panes.focus(self.search))
        self.list = NameList(_("Catalogues"), _("Nothing here."))
        self.list.picked.connect(self._pick)
        self.list.steer_from(self.search)
        self._new_button = Button.of(self.new, role="primary")
        self._restore = Button(
            _("Restore the game's"), lambda: desk.run(catalogue.restore_known_actions, self.announce)
        )
        self._restore.setToolTip(_("Put back the five known actions as the game gives them. Yours are kept."))
        self._spreadsheet_menu = spreadsheets.menu(self, _("Abilities"), ability_rows)
        self._spreadsheet = MenuButton(_("Spreadsheet"), lambda: self._spreadsheet_menu)
        buttons = row(self._new_button, self._restore, self._spreadsheet)
        side = card(column(self.search, (self.list, 1), buttons))
        self._stack = QStackedWidget()
        self._main = card(column(self._stack), pad=theme.GAP + 2)
        parts = Part(side, _("List"), 420, 380), Part(self._main, _("Details"), 920, 600)
        self.panes = Panes(desk.settings, "catalogues", *parts)
        self.house = HouseRulesView(desk)
        back = IconButton("arrow-left", f"{self.back.iconText()} (Esc)", self.back.trigger)
        self.setLayout(column(row(back, self.kinds, None), (self.panes, 1), (self.house, 1), gap=4))
        for opening in (self.list.itemClicked, self.list.itemActivated):
            opening.connect(lambda: self.panes.bring(self._main))
        self.setFocusProxy(self.list)

    @property
    def pane(self) -> EntryPane:
        kind = self._kind
        if kind not in self._editors:
            self._editors[kind] = EntryPane(self, kind)
            self._stack.addWidget(self._editors[kind])
        return self._editors[kind]

    def _entry(self) -> Any:
        return self.campaign.find(self._kind, self.pane.shown)

    def entry_menu(self) -> list[MenuItem]:
        entry = self._entry()
        delete: MenuItem = (
            _("Delete"),
            lambda: self.desk.run(lambda draft: catalogue.delete_entry(draft, entry), self.announce),
        )
        return [self._duplicate, None, delete] if entry else []

    def menus(self) -> Sequence[MenuItem]:
        entry = (_("More"), self.entry_menu())
        return [self.back, self.new, self._find, entry, *self._general_commands()]

    def _general_commands(self) -> Sequence[MenuItem]:
        kinds: list[MenuItem] = [
            (_(editor.name), partial(self._show_kind, kind)) for kind, editor in EDITORS.items()
        ]
        kinds.append((_("House rules"), partial(self._show_kind, HouseRules)))
        return [(_("Show"), kinds), (_("Spreadsheet"), self._spreadsheet_menu)]

    def refresh(self, chosen: str | None = None) -> None:
        at_rules = self.kinds.read() is HouseRules
        self.house.setVisible(at_rules)
        self.panes.setVisible(not at_rules)
        self.setFocusProxy(self.house if at_rules else self.list)
        for each in (self.new, self._duplicate, self._find):
            each.setEnabled(not at_rules)
        if at_rules:
            self.house.refresh()
            return
        kind = self._kind
        editor = EDITORS[kind]
        found = [each for each in self.campaign.by_name(kind) if matches(self.search.text(), each.name)]
        entry = self.campaign.find(kind, chosen or self.pane.shown) or next(iter(found), None)
        lines = [Listed(each.id, each.name, *editor.summary(self.campaign, each)) for each in found]
        self.list.offer(lines, entry.id if entry else None)
        self.pane.present(entry)
        self._stack.setCurrentWidget(self.pane)
        self._new_button.setText(_(editor.new))
        self._restore.setVisible(kind is Action)
        self._spreadsheet.setVisible(kind is Ability)

    def _pick(self, id: str | None) -> None:
        self.refresh(id)

    def _add(self, model: Any = None) -> None:
        kind = self._kind
        model = model or kind("", _(EDITORS[kind].new))
        entry = replace(
            model, id=new_id(), name=free_name(model.name, [each.name for each in self.campaign.all(kind)])
        )
        if self.desk.run(lambda draft: catalogue.save_entry(draft, entry)):
            self.search.fill("")
            self.refresh(entry.id)
            self.panes.focus(self.pane.form.fields["name"])

    def _show_kind(self, kind: Any, chosen: str | None = None) -> None:
        self._kind = kind if kind in EDITORS else self._kind
        self.kinds.fill(kind)
        self.search.fill("")
        self.refresh(chosen)
        if not any(each.hasFocus() for each in self.kinds.buttons.values()):
            self.setFocus()

    def reveal(self, destination: ToCatalogues) -> None:
        if kind := HouseRules if destination.house_rules else destination.kind:
            self._show_kind(kind)

    def show_step(self, step: Step) -> None:
        for change in [each for each in step.changes if each.kind in EDITORS][:1]:
            self._show_kind(change.kind, change.id)
