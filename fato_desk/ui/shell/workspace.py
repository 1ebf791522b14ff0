"""An open campaign on screen: its pages, its menu, the notice and the banner."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from fato_desk import paths
from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.model.event_traits import Showing, traits_of
from fato_desk.rules.refusal import Refusal
from fato_desk.ui.desk import Desk
from fato_desk.ui.destinations import Destination, ToCatalogues, ToPrep, ToTable, ToTrame
from fato_desk.ui.look import theme
from fato_desk.ui.shell import pages
from fato_desk.ui.shell.banner import Banner
from fato_desk.ui.shell.top_bar import TopBar
from fato_desk.ui.typed_text import finish_typing
from fato_desk.ui.widgets.buttons import MenuItem, Run, command
from fato_desk.ui.widgets.layout import column, overflowing
from fato_desk.ui.widgets.overlays import Notice
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.selected_text import NAMING_COMMAND
from fato_desk.ui.widgets.tabbing import tab_within
from fato_desk.ui.widgets.what_ifs import WhatIfs
from fato_desk.wording.journal import sentence, title_of
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain


class Workspace(QWidget):
    campaign_dropped = Signal(object)

    def __init__(self, desk: Desk, page: str) -> None:
        super().__init__()
        desk.setParent(self)
        self.desk = desk
        self.pages: dict[str, Page] = {}
        self.page_name, self.last_tab = "", ToTable.PAGE
        self.window_items: Callable[[], Sequence[MenuItem]] = list

        self.notice = Notice(self)
        self._declare_commands()
        tabs = {name: self.page_commands[name] for name in pages.TABS}
        self.bar = TopBar(tabs, self._find, self._undo, self._redo, self.menu)
        if desk.is_throwaway:
            self.bar.offer_demo(self._things_to_try)
        self.banner = Banner()
        self._stack = QStackedWidget()
        self.setLayout(column(self.bar, self.banner, (self._stack, 1), self.notice, gap=4))
        self.setContentsMargins(theme.GAP - 2, 4, theme.GAP - 2, theme.GAP - 2)
        self.setAcceptDrops(True)
        desk.job.busy_changed.connect(self._show_progress)
        desk.changed.connect(self._changed)
        desk.travelled.connect(self._travelled)
        desk.refused.connect(self._refused)
        desk.question_dropped.connect(self.notice.drop_warning)
        self.notice.gone.connect(desk.forget_question)
        desk.sent.connect(self.go_to)
        desk.back_asked.connect(lambda: self.show_page(self.last_tab))
        desk.said.connect(self.notice.say)
        desk.informed.connect(self.notice.inform)
        desk.warned.connect(self.notice.warn)
        desk.what_ifs_changed.connect(self._show_history)
        self._show_state()
        self.show_page(page if page in pages.TABS else ToTable.PAGE)

    def _declare_commands(self) -> None:
        self.page_commands = {
            name: command(self, _(text), f"Ctrl+{place}", partial(self.show_page, name))
            for place, (name, text) in enumerate(pages.NAMES.items(), 1)
        }
        self._undo = command(self, _("Undo"), "Ctrl+Z", partial(self._travel, back=True))
        self._redo = command(self, _("Redo"), "Ctrl+Y Ctrl+Shift+Z", partial(self._travel, back=False))
        self._find = command(self, _("Search, or ask for help…"), "Ctrl+K", self._open_search)
        self._keys = command(self, _("Keys"), "F1", self._list_keys)
        self._guide = command(self, _("Guide"), "Shift+F1", self._open_guide)
        self._naming = command(
            self, _("Make the selected name a PNG, place or faction…"), "Ctrl+L", self._name_selection
        )
        self._naming.setObjectName(NAMING_COMMAND)
        self._open_menu = command(self, _("Menu"), "F10", lambda: self.bar.open_menu())

    def _what_ifs_ahead(self, *, back: bool) -> WhatIfs[Any] | None:
        what_ifs = self.page.what_ifs()
        return what_ifs if what_ifs and what_ifs.can_travel(back=back) else None

    def _travel(self, *, back: bool) -> None:
        if what_ifs := self._what_ifs_ahead(back=back):
            what_ifs.travel(back=back)
            self._show_history()
            self._say_travelled(what_ifs.name, back=back)
        else:
            self.desk.travel(back=back)

    def _next_to_travel(self, *, back: bool) -> str:
        if what_ifs := self._what_ifs_ahead(back=back):
            return what_ifs.name
        step = self.desk.to_undo if back else self.desk.to_redo
        return title_of(step) if step else ""

    def _show_history(self) -> None:
        self.bar.show_history(self._next_to_travel(back=True), self._next_to_travel(back=False))

    def _say_travelled(self, what: str, *, back: bool) -> None:
        self.notice.say(_("Undone: {what}", what=what) if back else _("Redone: {what}", what=what))

    def _everywhere(self) -> list[MenuItem]:
        return [
            (_("Go to"), [self.page_commands[name] for name in pages.TABS]),
            self.page_commands[ToCatalogues.PAGE],
            self._naming,
            (_("Help"), [self._guide, self._keys, self._find]),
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

    def _open_search(self) -> None:
        from fato_desk.ui.shell.search import SearchForm

        def others(name: str) -> Sequence[MenuItem]:
            return [(self.page_commands[name].iconText(), self.built(name).menus())]

        SearchForm(self.page, self.page_name, self.menu(), others)

    def _name_selection(self) -> None:
        from fato_desk.ui.shell import naming

        self.desk.attempt(partial(naming.offer, self.desk))

    def _open_guide(self) -> None:
        from fato_desk.ui.shell.guide import GuideForm

        GuideForm(self.page)

    def _list_keys(self) -> None:
        from fato_desk.ui.shell.help import KeysForm

        own = [self._undo, self._redo, self.notice.go_ahead, self._open_menu]
        here: MenuItem = (
            None if self.page_name == "table" else (_(pages.NAMES[self.page_name]), self.page.menus())
        )
        everywhere: MenuItem = (_("Everywhere"), [*own, *self._everywhere()])
        table = self.built("table").menus()
        KeysForm(self.page, [here, everywhere, *table] if here else [*table, everywhere])

    def built(self, name: str) -> Page:
        if name not in self.pages:
            self.pages[name] = pages.reach(pages.FRONTS[name], self.desk, None)[0]
            self._stack.addWidget(overflowing(self.pages[name]))
        return self.pages[name]

    @property
    def page(self) -> Page:
        return self.pages[self.page_name]

    def show_page(self, name: str) -> None:
        if name != self.page_name:
            self.notice.hide()
            if self.page_name:
                self.leave()
            self.built(name)
            self.page_name = name
            self.last_tab = name if name in pages.TABS else self.last_tab
            self.page.refresh()
            self._stack.setCurrentIndex(list(self.pages).index(name))
            self.setFocusProxy(self.page)
            self.page.take_focus()
            self._show_history()
        self.bar.show_page(name)

    def leave(self) -> None:
        finish_typing()
        self.page.leave()

    def go_to(self, destination: Destination, step: Step | None = None) -> None:
        if self.page_name != destination.PAGE:
            self.built(destination.PAGE).expect(destination)
        self.show_page(destination.PAGE)
        _page, reveal = pages.reach(destination, self.desk, self.page)
        reveal()
        if step:
            self.page.show_step(step)

    def _show_progress(self, busy: bool) -> None:
        self.bar.show_progress(busy)
        if busy:  # what was wrong with the last file is not wrong with this one
            self.notice.drop_warning()

    def _show_state(self) -> None:
        self.bar.show_state("" if self.desk.is_throwaway else _("Saved"), "small", str(self.desk.path))

    def _things_to_try(self) -> list[MenuItem]:
        from fato_desk.ui.shell.demo_tour import things_to_try

        return things_to_try(self.desk)

    def show_saved(self) -> None:
        self._show_state()
        self._show_history()

    def _changed(self, step: Step) -> None:
        if step.is_only_writing:  # the Esito redraws itself
            self._show_state()
            return
        self.notice.drop_warning()  # an overruling must not outlive the moment that it was offered in
        self.show_saved()
        if step.changes or step.entries:
            self.page.follow(step)
        else:  # the campaign was loaded again, so anything may have changed
            self.page.refresh()
        news = [each for each in step.entries if traits_of(each.event).showing is Showing.NEWS]
        if news and not news[0].undone:
            self.notice.inform(". ".join(map(sentence, news)))

    def _travelled(self, step: Step) -> None:
        entry = step.entries[step.headline]
        if home := pages.HOMES[traits_of(entry.event).home]:
            self.go_to(home, step)
        self._say_travelled(title_of(step), back=entry.undone)

    def _refused(self, refusal: Refusal, overrule: Run | None) -> None:
        self.notice.warn(explain(refusal), overrule)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        # On release, because whoever has the focus takes the press.
        if event.key() == Qt.Key.Key_Escape:
            self.notice.hide()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_within(self, forward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        from fato_desk.exchange import quests
        from fato_desk.exchange.handover import trama_file
        from fato_desk.exchange.quest_text import rich_text
        from fato_desk.exchange.sheets import importing
        from fato_desk.ui.forms import spreadsheets

        path = Path(next(url for url in event.mimeData().urls() if url.isLocalFile()).toLocalFile())
        suffix, documents = (
            path.suffix.lower(),
            (quests.SUFFIX, *rich_text.SUFFIXES, *rich_text.OTHER_DOCUMENTS),
        )
        event.accept()
        if suffix == paths.SUFFIX:
            self.campaign_dropped.emit(path)
        elif suffix == trama_file.SUFFIX:
            self.go_to(ToTrame(file=path))
        elif importing.is_a_roster_in_markdown(path):
            spreadsheets.preview(self.page, path)
        elif suffix in documents and (suffix != ".txt" or self.page_name == ToPrep.PAGE):
            self.go_to(ToPrep(file=path))
        elif suffix in (".html", ".htm", ".mhtml", ".mht", ".log") or (
            suffix == ".txt" and not importing.looks_like_a_sheet(path)
        ):
            self.go_to(ToTable(log=path))
        else:
            spreadsheets.preview(self.page, path)
