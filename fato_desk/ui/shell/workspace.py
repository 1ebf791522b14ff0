"""An open campaign on screen: its pages, its menu, the notice, and the banner of a failed save."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from fato_desk import paths
from fato_desk.campaign import events as e
from fato_desk.campaign.draft import Step
from fato_desk.campaign.events import What
from fato_desk.rules.refusal import Refusal
from fato_desk.ui.desk import Desk
from fato_desk.ui.look import theme
from fato_desk.ui.shell.top_bar import TopBar
from fato_desk.ui.widgets.buttons import Button, MenuItem, Run, command
from fato_desk.ui.widgets.layout import card, column, label, overflowing, row
from fato_desk.ui.widgets.overlays import Notice
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.tabbing import tab_within
from fato_desk.wording.journal import sentence, title_of
from fato_desk.wording.language import N_, _
from fato_desk.wording.refusals import explain

# Each is a package of `ui` whose `page` module has `build`. They are imported and built on first use.
PAGES = {
    "table": N_("Table"),
    "characters": N_("Characters"),
    "prep": N_("Prep"),
    "odds": N_("Odds"),
    "journal": N_("Journal"),
    "chat": N_("Chat"),
    "catalogues": N_("Catalogues"),
    "house": N_("Rules"),
}
_ON_THE_SHEET = {
    What.CREATED, What.DUPLICATED, What.ARCHIVED, What.UNARCHIVED, What.DELETED, What.NOTES_EDITED,
    What.ABILITY_GIVEN, What.ABILITY_TAKEN, What.PARTY_IMPORTED, What.OFFSET_DROPPED,
}  # fmt: skip
_ANNOUNCED = {What.EFFECT_EXPIRED, What.CONTROL_AT_RISK, What.COLLAPSED, What.MUST_STAY_UP}


def _home_of(event: e.Event) -> str:
    match event:
        case e.SheetEdited() | e.PeEntered() | e.Trained():
            return "characters"
        case e.Happened(what) if what in _ON_THE_SHEET:
            return "characters"
        case e.CatalogueEdited() | e.Happened(What.ACTIONS_RESTORED | What.ABILITIES_IMPORTED):
            return "catalogues"
        case e.Happened(what) if what in e.PREPARING:
            return "prep"
        case e.HouseRuleChanged():
            return "house"
    return "table"


class Workspace(QWidget):
    copy_asked = Signal()
    campaign_dropped = Signal(object)

    def __init__(self, desk: Desk, page: str, *, is_demo: bool) -> None:
        super().__init__()
        desk.setParent(self)
        self.desk = desk
        self.pages: dict[str, Page] = {}
        self.page_name = ""
        self.window_items: Callable[[], Sequence[MenuItem]] = list
        self._is_demo = is_demo
        self.notice = Notice(self)
        self._declare_commands()
        self.bar = TopBar(self.page_commands, self._undo, self._redo, self.menu)
        self.trouble = label(wrap=True)
        rescue = Button(_("Save a copy…"), self.copy_asked.emit, "primary")
        self.banner = card(row((self.trouble, 1), rescue), "alert", theme.GAP)
        self._stack = QStackedWidget()
        self.setLayout(column(self.bar, self.banner, (overflowing(self._stack), 1), gap=4))
        self.setContentsMargins(theme.GAP - 2, 4, theme.GAP - 2, theme.GAP - 2)
        self.setAcceptDrops(True)
        desk.job.busy_changed.connect(self.bar.show_progress)
        desk.changed.connect(self._changed)
        desk.travelled.connect(self._travelled)
        desk.refused.connect(self._refused)
        desk.unsaved.connect(self._unsaved)
        desk.said.connect(self.notice.say)
        self.show_saved()
        self.show_page(page if page in PAGES else "table")

    def _declare_commands(self) -> None:
        self.page_commands = {
            name: command(self, _(text), f"Ctrl+{place}", partial(self.show_page, name))
            for place, (name, text) in enumerate(PAGES.items(), 1)
        }
        self._undo = command(self, _("Undo"), "Ctrl+Z", lambda: self.desk.travel(back=True))
        self._redo = command(self, _("Redo"), "Ctrl+Y Ctrl+Shift+Z", lambda: self.desk.travel(back=False))
        self._find = command(self, _("Find anything…"), "Ctrl+K", self._open_palette)
        self._keys = command(self, _("Keys"), "F1", self._list_keys)
        self._open_menu = command(self, _("Menu"), "F10", lambda: self.bar.menu.open())

    def _everywhere(self) -> list[MenuItem]:
        return [
            (_("Go to"), [*self.page_commands.values()]),
            self._find,
            self._keys,
            None,
            *self.window_items(),
        ]

    def menu(self) -> list[MenuItem]:
        return [
            self._undo,
            self._redo,
            self.notice.go_ahead,
            None,
            *self.page.menus(),
            None,
            *self._everywhere(),
        ]

    def _open_palette(self) -> None:
        from fato_desk.ui.shell.palette import Palette

        self.desk.flush()
        Palette(self)

    def _list_keys(self) -> None:
        from fato_desk.ui.shell.help import KeysForm

        own = [self._undo, self._redo, self.notice.go_ahead, self._open_menu]
        here: MenuItem = None if self.page_name == "table" else (_(PAGES[self.page_name]), self.page.menus())
        everywhere: MenuItem = (_("Everywhere"), [*own, *self._everywhere()])
        table = self.built("table").menus()
        KeysForm(self.page, [here, everywhere, *table] if here else [*table, everywhere])

    def built(self, name: str) -> Page:
        if name not in self.pages:
            self.pages[name] = import_module(
                "fato_desk.ui.pages."
                + {"chat": "journal.chat_log", "house": "catalogues.house_rules"}.get(name, f"{name}.page")
            ).build(self.desk)
            self.pages[name].go_to.connect(self.show_page)
            self._stack.addWidget(self.pages[name])
        return self.pages[name]

    @property
    def page(self) -> Page:
        return self.pages[self.page_name]

    @property
    def in_trouble(self) -> bool:
        return not self.banner.isHidden()

    def show_page(self, name: str, subject: object = None) -> None:
        if name != self.page_name:
            self.notice.hide()
            self.desk.flush()
            self.built(name)
            self.page_name = name
            self.notice.span = self.page.notice_span
            self._stack.setMinimumSize(*self.page.SMALLEST)
            self.page.refresh()
            self._stack.setCurrentWidget(self.page)
            self.setFocusProxy(self.page)
            self.page.setFocus()
        self.bar.show_page(name)
        if isinstance(subject, partial):  # a form to open there
            subject(self.page)
        elif subject is not None:
            self.page.reveal(subject)

    def show_saved(self) -> None:
        self.banner.hide()
        if self._is_demo:
            throwaway = _(
                "Characters, abilities and effects here are invented examples. The demo is not kept."
            )
            self.bar.show_state(_("Demo"), "accent", throwaway)
        else:
            self.bar.show_state(_("Saved"), "muted", str(self.desk.file.path))
        undo, redo = self.desk.file.to_undo, self.desk.file.to_redo
        self._undo.setEnabled(undo is not None)
        self._redo.setEnabled(redo is not None)
        self.bar.show_history(title_of(undo) if undo else "", title_of(redo) if redo else "")

    def _changed(self, step: Step) -> None:
        self.notice.hide()  # an overruling must not outlive the moment that it was offered in
        self.show_saved()
        self.page.refresh()
        news = [
            each
            for each in step.entries
            if isinstance(each.event, e.Happened) and each.event.what in _ANNOUNCED
        ]
        if news and not news[0].undone:
            self.notice.warn(". ".join(map(sentence, news)))

    def _travelled(self, step: Step) -> None:
        entry = step.entries[step.headline]
        self.show_page(_home_of(entry.event), step)
        what = title_of(step)
        self.notice.say(_("Undone: {what}", what=what) if entry.undone else _("Redone: {what}", what=what))

    def _refused(self, refusal: Refusal, overrule: Run | None) -> None:
        self.notice.warn(explain(refusal), overrule)

    def _unsaved(self, refusal: Refusal) -> None:
        self.trouble.setText(
            _("The last change was not saved, and has not been applied. {cause}", cause=explain(refusal))
        )
        self.banner.show()
        self.bar.show_state(_("Not saved"), "bad")

    def event(self, event: QEvent) -> bool:
        # On release, because whoever has the focus takes the press.
        if (
            event.type() == QEvent.Type.KeyRelease
            and isinstance(event, QKeyEvent)
            and event.key() == Qt.Key.Key_Escape
        ):
            self.notice.hide()
        return super().event(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_within(self, forward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        from fato_desk.exchange import importing, quests
        from fato_desk.ui.forms import spreadsheets

        path = Path(next(url for url in event.mimeData().urls() if url.isLocalFile()).toLocalFile())
        suffix = path.suffix.lower()
        event.accept()
        if suffix == paths.SUFFIX:
            self.campaign_dropped.emit(path)
        elif suffix == quests.SUFFIX:
            self.show_page("prep", path)
        elif suffix in (".html", ".htm", ".log") or (
            suffix == ".txt" and not importing.looks_like_a_sheet(path)
        ):
            self.show_page("chat", path)
        else:
            spreadsheets.preview(self.page, path)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.notice.place()
