"""The catalogues: a list of entries, and the form of the chosen one."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QStackedWidget, QWidget

from fato_desk.campaign import catalogue
from fato_desk.campaign.draft import Draft, Step
from fato_desk.campaign.records import new_id
from fato_desk.campaign.validation import free_name
from fato_desk.exchange.abilities import ability_rows
from fato_desk.rules.abilities import Ability
from fato_desk.rules.check import Degree
from fato_desk.rules.melee import Action
from fato_desk.rules.names import matches
from fato_desk.ui.desk import Desk
from fato_desk.ui.forms import spreadsheets
from fato_desk.ui.look import theme
from fato_desk.ui.pages.catalogues.editors import EDITORS
from fato_desk.ui.widgets.adaptive import Panes, Part
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem, Segments, command
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.form import Form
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
from fato_desk.wording.journal import names
from fato_desk.wording.language import _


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
        self.form = Form(self, self._store)
        self._heading, self.holders = ShortLabel(role="heading"), label(role="accent", wrap=True)
        lines = form_layout()
        add_line(lines, _("Name"), self.form.add("name", TextField()))
        self._adapt = self._editor.build(self.form, lines)
        top = row((self._heading, 1), MenuButton(_("Entry"), page.entry_menu))
        self._body = boxed(column(top, self.holders, (scrolling(column(lines, None)), 1)))
        first = Button(_(self._editor.new), page.new.trigger, "primary")
        self._empty = empty_state(_(self._editor.name), _(self._editor.purpose), first)
        self.setLayout(column(self._body, self._empty))
        page.desk.flushing.connect(self.form.flush)

    def present(self, entry: Any) -> None:
        self._body.setVisible(entry is not None)
        self._empty.setVisible(entry is None)
        afresh, self.shown = entry is None or entry.id != self.shown, entry.id if entry else None
        if entry:
            if self._adapt:
                self._adapt(self._desk.campaign, entry)
            self._heading.setText(entry.name)
            touched = catalogue.touched_by(self._desk.campaign, entry)
            self.holders.setText(_(self._editor.holders, people=names(touched)))
            self.holders.setVisible(bool(touched))
        self.form.fill(lambda field: _value(entry or self._kind("", ""), field), afresh=afresh)

    def _store(self, field: str) -> bool:
        def save(draft: Draft) -> None:
            catalogue.save_entry(
                draft, _with(draft.get(self._kind, self.shown or ""), field, self.form.read(field))
            )

        return self._desk.run(save)


class CataloguesPage(Page):
    NOTICE_INSET = 428

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._editors: dict[Any, EntryPane] = {}
        self.new = command(self, _("New entry"), "Ctrl+N", self._add)
        self._duplicate = command(self, _("Duplicate"), "Ctrl+D", lambda: self._add(self._entry()))
        self.kinds = Segments([(kind, _(editor.name)) for kind, editor in EDITORS.items()])
        self.kinds.chosen.connect(self.reveal)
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
        side = card(column(self.kinds, self.search, (self.list, 1), buttons))
        self._stack = QStackedWidget()
        self._main = card(column(self._stack), pad=theme.GAP + 2)
        self.panes = Panes(
            desk.settings,
            "catalogues",
            Part(side, _("List"), 420, 380),
            Part(self._main, _("Entry"), 920, 600),
        )
        self.setLayout(column(self.panes))
        for opening in (self.list.itemClicked, self.list.itemActivated):
            opening.connect(lambda: self.panes.bring(self._main))
        self.setFocusProxy(self.list)

    @property
    def pane(self) -> EntryPane:
        kind = self.kinds.read()
        if kind not in self._editors:
            self._editors[kind] = EntryPane(self, kind)
            self._stack.addWidget(self._editors[kind])
        return self._editors[kind]

    def _entry(self) -> Any:
        return self.campaign.find(self.kinds.read(), self.pane.shown)

    def entry_menu(self) -> list[MenuItem]:
        entry = self._entry()
        delete: MenuItem = (
            _("Delete"),
            lambda: self.desk.run(lambda draft: catalogue.delete_entry(draft, entry), self.announce),
        )
        return [self._duplicate, None, delete] if entry else []

    def menus(self) -> Sequence[MenuItem]:
        return [self.new, self._find, (_("Entry"), self.entry_menu()), *self.commands_from_elsewhere()]

    def commands_from_elsewhere(self) -> Sequence[MenuItem]:
        kinds: list[MenuItem] = [
            (_(editor.name), partial(self.reveal, kind)) for kind, editor in EDITORS.items()
        ]
        return [(_("Show"), kinds), (_("Spreadsheet"), self._spreadsheet_menu)]

    def refresh(self, chosen: str | None = None) -> None:
        kind = self.kinds.read()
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
        self.desk.flush()
        self.refresh(id)

    def _add(self, model: Any = None) -> None:
        self.desk.flush()
        kind = self.kinds.read()
        model = model or kind("", _(EDITORS[kind].new))
        entry = replace(
            model, id=new_id(), name=free_name(model.name, [each.name for each in self.campaign.all(kind)])
        )
        if self.desk.run(lambda draft: catalogue.save_entry(draft, entry)):
            self.search.fill("")
            self.refresh(entry.id)
            self.panes.focus(self.pane.form.fields["name"])

    def reveal(self, subject: object) -> None:
        """One catalogue, or the entry that a step touched."""
        changes = (
            [each for each in subject.changes if each.kind in EDITORS] if isinstance(subject, Step) else []
        )
        self.desk.flush()
        self.kinds.fill(changes[0].kind if changes else subject if subject in list(EDITORS) else Ability)
        self.search.fill("")
        self.refresh(changes[0].id if changes else None)


build = CataloguesPage
