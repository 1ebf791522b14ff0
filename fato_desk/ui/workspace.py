"""An open campaign on screen: the page tabs, undo, the notice, and the banner of a failed save."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QProgressBar, QStackedLayout, QWidget

from fato_desk import paths
from fato_desk.campaign import events as e
from fato_desk.campaign.draft import Step
from fato_desk.campaign.events import What
from fato_desk.rules.refusal import Refusal
from fato_desk.ui import theme
from fato_desk.ui.desk import Desk
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem, Run, Segments, command, key_of, literal
from fato_desk.ui.widgets.layout import card, column, label, plain_tip, row, set_role
from fato_desk.ui.widgets.overlays import Notice
from fato_desk.ui.widgets.page import Page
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
        self._stack = QStackedLayout()
        self.trouble = label(wrap=True)
        rescue = Button(_("Save a copy…"), self.copy_asked.emit, "primary")
        self.banner = card(row((self.trouble, 1), rescue), "alert", theme.GAP)
        layout = column(self._top_bar(), self.banner, (self._stack, 1), gap=theme.GAP - 2)
        layout.setContentsMargins(theme.GAP, theme.GAP - 2, theme.GAP, theme.GAP)
        self.setLayout(layout)
        self.notice = Notice(self)
        self.setAcceptDrops(True)
        desk.job.busy_changed.connect(self._show_progress)
        desk.changed.connect(self._changed)
        desk.travelled.connect(self._travelled)
        desk.refused.connect(self._refused)
        desk.unsaved.connect(self._unsaved)
        desk.said.connect(self.notice.say)
        self.show_saved()
        self.show_page(page if page in PAGES else "table")

    def _top_bar(self) -> QWidget:
        self.tabs = Segments([(name, _(text)) for name, text in PAGES.items()], "tab")
        self.tabs.chosen.connect(self.show_page)
        self._page_commands = [
            command(self, _(text), f"Ctrl+{place}", partial(self.show_page, name))
            for place, (name, text) in enumerate(PAGES.items(), 1)
        ]
        for button, action in zip(self.tabs.buttons.values(), self._page_commands, strict=True):
            button.setToolTip(key_of(action))
        self._undo = command(self, _("Undo"), "Ctrl+Z", lambda: self.desk.travel(back=True))
        self._redo = command(self, _("Redo"), "Ctrl+Y Ctrl+Shift+Z", lambda: self.desk.travel(back=False))
        self.undo_button = Button.of(self._undo, role="quiet")
        self._redo_button = Button.of(self._redo, role="quiet")
        self.saved = label(role="muted")
        self.saved.setContentsMargins(theme.GAP, 0, 0, 2)
        self.progress = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self.progress.hide()
        self.progress.setFixedSize(64, 10)
        self.progress.setAccessibleName(_("Working…"))
        menu = MenuButton(_("Menu"), self._menu, "quiet")
        command(self, _("Menu"), "F10", menu.open)
        bar = QWidget()
        bar.setLayout(
            row(self.tabs, None, self._redo_button, self.undo_button, self.progress, self.saved, menu, gap=4)
        )
        bar.setMinimumWidth(1)
        return bar

    def _menu(self) -> list[MenuItem]:
        pages: MenuItem = (_("Go to"), self._page_commands)
        return [self._undo, self._redo, None, *self.page.menus(), pages, None, *self.window_items()]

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
            if name not in self.pages:
                self.pages[name] = import_module(f"fato_desk.ui.{name}.page").build(self.desk)
                self.pages[name].go_to.connect(self.show_page)
                self._stack.addWidget(self.pages[name])
            self.page_name = name
            self.notice.inset = self.page.NOTICE_INSET
            self.page.refresh()
            self._stack.setCurrentWidget(self.page)
            self.setFocusProxy(self.page)
            self.page.setFocus()
        self.tabs.fill(name)
        if isinstance(subject, partial):  # a form to open there
            subject(self.page)
        elif subject is not None:
            self.page.reveal(subject)

    def show_saved(self) -> None:
        self.banner.hide()
        set_role(self.saved, "accent" if self._is_demo else "muted")
        self.saved.setText(_("Demo") if self._is_demo else _("Saved"))
        throwaway = _("Characters, abilities and effects here are invented examples. The demo is not kept.")
        self.saved.setToolTip(plain_tip(throwaway if self._is_demo else str(self.desk.file.path)))
        self._show_history()

    def _show_history(self) -> None:
        undo, redo = self.desk.file.to_undo, self.desk.file.to_redo
        self._undo.setEnabled(undo is not None)
        self._redo.setEnabled(redo is not None)
        self._redo_button.setVisible(redo is not None)
        self._redo_button.setToolTip(plain_tip(title_of(redo) if redo else ""))
        text = _("Undo: {what}", what=title_of(undo)) if undo else _("Undo")
        self.undo_button.setToolTip(plain_tip(text))
        room = self.width() - self.tabs.sizeHint().width() - (400 if redo else 280)
        short = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, min(400, room))
        self.undo_button.setText(literal(short if room > 110 else _("Undo")))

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
        set_role(self.saved, "bad")
        self.saved.setText(_("Not saved"))

    def event(self, event: QEvent) -> bool:
        # On release, because whoever has the focus takes the press.
        if (
            event.type() == QEvent.Type.KeyRelease
            and isinstance(event, QKeyEvent)
            and event.key() == Qt.Key.Key_Escape
        ):
            self.notice.hide()
        return super().event(event)

    def _show_progress(self, busy: bool) -> None:
        self.progress.setVisible(busy)
        self.saved.setVisible(not busy)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        from fato_desk.exchange import importing, quests
        from fato_desk.ui import spreadsheets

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
        self._show_history()
