"""The Tavolo: the rows, the Esito, the Test panel, and the scene and the Diario at hand."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Self

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.model.events import Happened, Roll, What, people_in
from fato_desk.campaign.model.quest_records import Prepared
from fato_desk.campaign.model.records import KINDS
from fato_desk.campaign.model.setups import CheckToLoad
from fato_desk.campaign.quests import playing
from fato_desk.campaign.story import posts
from fato_desk.campaign.story.addresses import EVERYONE, Address
from fato_desk.campaign.table import absences, seating, turns
from fato_desk.rules.characteristics import Task
from fato_desk.rules.gauges import Gauge
from fato_desk.store.journal import is_routine
from fato_desk.ui.desk import Desk
from fato_desk.ui.destinations import ToTable
from fato_desk.ui.forms.journal.view import JournalView
from fato_desk.ui.forms.note_line import NoteLine
from fato_desk.ui.pages.table.actions.pane import ActionsPane
from fato_desk.ui.pages.table.cards import TableCards, TableShape
from fato_desk.ui.pages.table.commands import TableCommands
from fato_desk.ui.pages.table.esito import EsitoPane
from fato_desk.ui.pages.table.model import TableModel
from fato_desk.ui.pages.table.outlook import OutlookLine
from fato_desk.ui.pages.table.panel.commands import PanelCommands
from fato_desk.ui.pages.table.panel.panel import RollPanel
from fato_desk.ui.pages.table.prompt import AmountPrompt
from fato_desk.ui.pages.table.rows_card import RowsCard
from fato_desk.ui.pages.table.scene import SceneAtHand
from fato_desk.ui.pages.table.standing import WhereThingsStand
from fato_desk.ui.pages.table.view import TableView
from fato_desk.ui.widgets.adaptive import Tab, TabbedCard
from fato_desk.ui.widgets.buttons import ENTER_KEYS, IconButton, MenuItem, command, key_of, pop_menu
from fato_desk.ui.widgets.layout import boxed, column, scroll_to
from fato_desk.ui.widgets.overlays import put_forms_aside
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.journal import sentence, title_of
from fato_desk.wording.language import _

if TYPE_CHECKING:
    from fato_desk.ui.pages.table.outlook_form import OutlookForm

_STILL_WRITING = timedelta(hours=6)


def _bears_on_the_diary(step: Step) -> bool:
    return step.touches(*KINDS.values()) or not all(map(is_routine, step.entries))


class TablePage(Page):
    IS_TABLE = True
    SMALLEST = (556, 0)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = TableView(TableModel(self.campaign, desk.settings, lambda: self.posts.open_posts))
        self.posts = ActionsPane(self, self.view.selection, lambda: self.commands.paste_party())
        self.panel = RollPanel(self, self.view.select)
        self._panel_commands = PanelCommands(self, self.panel, self.view.select)
        tend = self._panel_commands.tend
        self.prompt = AmountPrompt(desk, self.view.selection, tend.trigger)
        self.commands = TableCommands(self, self.view, self.prompt, self.pick_correctable, tend)
        self._forecast = command(
            self, _("Forecast the Scontro"), "Shift+F", lambda: desk.attempt(self._open_outlook)
        )
        self.outlook = OutlookLine(
            self, self._forecast, self.commands.start_scontro, self.commands.end_scontro
        )
        self._outlook_form: OutlookForm | None = None
        self.rows = RowsCard(self.campaign, self.view, self.prompt, self.commands, self.outlook)
        self.esito, self.scene = EsitoPane(self), SceneAtHand(self, self.view.selection)
        self.journal, self.note = JournalView(self, full=False), NoteLine(desk)
        self.diary = boxed(column(self.journal))
        self.standing = WhereThingsStand(
            self, lambda: self.side.bring(self.scene), self.view.selection, self.esito.add_text
        )
        self._current: str | None = None
        self._is_fighting = False
        self._first_showing, self._just_opened = True, True
        self._visiting = (
            False  # when stacked: another tab came up by itself, and gives way to the Esito again
        )
        self._declare_commands()
        writing = Tab(self.esito, _("Esito"), self.esito.tools)
        self.side = TabbedCard(
            writing,
            Tab(self.posts, _("Posts"), self.posts.tools),
            Tab(self.scene, _("Scene"), self.scene.tools),
            Tab(self.diary, _("Journal")),
            Tab(self.standing, _("Pending")),
        )
        self.side.lines.addWidget(self.note)
        self.room_button = IconButton(
            "chevrons-up-down",
            f"{self._more_room.iconText()}  ({key_of(self._more_room)})",
            self._more_room.trigger,
        )
        self.side.put_in_corner(self.room_button)
        self._was_writing = False
        self._cards = TableCards(self, self.rows, self.panel, writing, self.side, self._follow_shape)
        self.setFocusProxy(self.view)
        self._has_scene = False
        self.posts.follow(None)
        self._cards.arrange(TableShape(stacked=False, small=False))
        self._connect()

    def _declare_commands(self) -> None:
        self._write = command(self, _("Write the Esito"), "Return Enter", self._start_writing)
        # On the rows alone: anywhere else Enter belongs to what has the focus.
        self.removeAction(self._write)
        self._write.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        for part in (self.view, self.panel):
            part.addAction(self._write)
        self._write_note = command(self, _("Write a note"), "Y", self._start_note)
        self._flip = command(self, _("Next tab: posts, scene, journal, pending"), "Shift+J", self._next_tab)
        self._more_room = command(
            self,
            _("More room for text, or the Test panel again"),
            "Shift+E",
            lambda: self._fold_panel(not self.panel.isHidden()),
        )
        self._leave = command(self, _("Back to the rows"), "Esc", self._escape)

    def _hold_tabs(self) -> None:
        own = [self.esito] if self._cards.is_stacked else []
        if not own and self.side.current is self.esito:
            self.side.tabs.fill(self.posts if self.posts.unanswered() else self.diary)
        self.side.hold(
            *own, self.posts, *([self.scene] if self._has_scene else []), self.diary, self.standing
        )

    def _follow_shape(self) -> None:
        is_stacked = self._cards.is_stacked
        self.room_button.setVisible(is_stacked)
        self._more_room.setEnabled(is_stacked)
        self._hold_tabs()
        self.side.bring(self.esito if is_stacked else self.side.current)

    def _fold_panel(self, folded: bool) -> None:
        self._cards.fold_panel(folded and bool(self.view.people.ids))

    def _connect(self) -> None:
        view, run = self.view, self.desk.run
        view.selected.connect(self._follow)
        view.picked.connect(self.prompt.take_selection)
        view.turn_clicked.connect(lambda id: run(lambda draft: turns.give_turn(draft, [id])))
        view.acted_clicked.connect(self._end_of_row_clicked)
        view.dropped.connect(lambda place: run(lambda draft: seating.move(draft, view.selection(), place)))
        view.gauge_opened.connect(lambda gauge: self.desk.attempt(lambda: self.prompt.ask(gauge, None)))
        view.sheet_opened.connect(self.commands.sheet.trigger)
        view.nudged.connect(lambda by: self.panel.mode.nudge(by))
        view.customContextMenuRequested.connect(
            lambda at: pop_menu(self, self.commands.row_menu(), view.viewport().mapToGlobal(at))
        )
        self.scene.loaded.connect(lambda check: self.reveal(ToTable(check=check)))
        self.scene.close_wanted.connect(self.commands.close.trigger)
        self.scene.text_wanted.connect(self.esito.add_text)
        self.prompt.blow_due.connect(lambda owed: self.panel.ask_for_damage(owed, by_command=True))
        self.panel.question.other_damage_wanted.connect(self._ask_for_other_damage)
        self.panel.weapon_wanted.connect(self._open_items_of)
        view.clicked.connect(self.panel.recall_damage_due)
        self.panel.wanted.connect(self._end_visit)
        self.panel.wanted.connect(lambda: self._fold_panel(False))
        view.clicked.connect(lambda: self._fold_panel(False))
        self.prompt.opened.connect(lambda: self.rows.show_prompt(True))
        self.prompt.opened.connect(lambda: scroll_to(self.prompt))
        for finished in (self.prompt.closed, self.journal.correction.closed, self.panel.done_typing):
            finished.connect(self.setFocus)
        self.prompt.closed.connect(lambda: self.rows.show_prompt(False))
        self.panel.height_changed.connect(self._cards.share_height)
        self.panel.chat_pasted.connect(self.posts.paste.trigger)
        self.esito.editor.chat_pasted.connect(self.posts.paste.trigger)
        self.desk.outbox.changed.connect(self._count_in_tabs)
        self.desk.outbox.changed.connect(self._refresh_side)
        self.posts.arrived.connect(self._show_what_arrived)
        self.posts.rolled.connect(self._show_pasted_roll)
        self.posts.sent_to_panel.connect(lambda: self._fold_panel(False))
        self.posts.sent_to_panel.connect(self.panel.take_dice)
        self.posts.whisper_wanted.connect(self.esito.address)
        self.desk.outbox.copied.connect(self._show_parts_left)
        self.note.done.connect(self._back_to_the_rows)
        self.esito.wanted.connect(self._show_esito)
        self.esito.whisper_asked.connect(self._whisper)
        self.side.turned.connect(self._refresh_side)
        self.side.tabs.chosen.connect(self._stay)

    def _ask_for_other_damage(self) -> None:
        self.desk.attempt(lambda: self.prompt.ask_for_amount(Gauge.VITALITA, False))

    def _open_items_of(self, character: str) -> None:
        if self.view.selection() != [character]:
            self.view.select([character])
        self.commands.items.trigger()

    def _open_outlook(self) -> None:
        """No forecast can be made while damage is owed, so that is asked for instead."""
        from fato_desk.ui.pages.table.outlook_form import OutlookForm

        if owed := self.campaign.owed_blows():
            self.panel.ask_for_damage(owed[0])
        else:
            self._outlook_form = OutlookForm(self)

    def _start_writing(self) -> None:
        self._fold_panel(True)
        self.esito.enter()

    def _end_of_row_clicked(self, character: str) -> None:
        operation = absences.come_back if self.campaign.absence(character) else turns.toggle_acted
        self.desk.run(lambda draft: operation(draft, [character]))

    def _show_what_arrived(self) -> None:
        if self.esito.editor.hasFocus():  # the next letters are prose, and must not become commands
            if not self._cards.is_stacked:
                self._visit(self.posts)
            return
        put_forms_aside(self)
        self._visit(self.posts)
        self._fold_panel(bool(self.posts.count()))
        self.posts.take_keys()

    def _show_pasted_roll(self, step: Step) -> None:
        self.panel.follow_roll(step)
        if self.panel.question.owed:
            self._fold_panel(False)
            self.panel.question.amount.take_focus()
        rolls = [sentence(each) for each in step.entries if isinstance(each.event, Roll)]
        self.desk.said.emit(". ".join(rolls) or title_of(step))

    def _show_parts_left(self) -> None:
        if self.desk.outbox.waiting and self.isVisible():
            self._show_esito()

    def take_over(self, old: Self) -> None:
        old.refresh()  # it may have been hidden while its people were deleted
        self.esito.to = old.esito.to
        self.refresh()
        self.panel.take_over(old.panel)

    def leave(self) -> None:
        self._was_writing = self.esito.editor.hasFocus()

    def take_focus(self) -> None:
        """Leave the focus in prose, or the rest of a sentence would be taken for commands."""
        (self.esito if self._was_writing and self.esito.isVisible() else self).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # No shortcut, because that key overrules a rule whenever one has just been named.
        if (
            event.key() in ENTER_KEYS
            and event.modifiers() & Qt.KeyboardModifier.ControlModifier
            and self.view.hasFocus()
        ):
            if not event.isAutoRepeat():
                self.esito.copy.trigger()
        else:
            super().keyPressEvent(event)

    def _show_esito(self) -> None:
        self._visiting = False
        if self._cards.is_stacked:
            self.side.bring(self.esito)
        scroll_to(self.esito)

    def _visit(self, part: QWidget) -> None:
        self._visiting = self._visiting or self.side.current is self.esito
        self.side.bring(part)

    def _stay(self) -> None:
        self._visiting = False

    def _end_visit(self) -> None:
        if self._visiting:
            self._show_esito()

    def _next_tab(self) -> None:
        self._stay()
        self.side.bring_next()

    def _start_note(self) -> None:
        if self.note.isHidden():
            self._visit(self.diary)
        self.note.text.setFocus()

    def _whisper(self) -> None:
        pgs = [each for each in self.view.selection() if not self.campaign.sheet(each).is_png]
        if self.esito.to != EVERYONE or pgs:
            self.esito.address(Address(tuple(sorted(pgs))) if self.esito.to == EVERYONE else EVERYONE)
        else:
            self._show_esito()
            self.esito.addressee.open()

    def pick_correctable(self) -> None:
        self._visit(self.diary)
        self.journal.pick_correctable()

    def _escape(self) -> None:
        self.prompt.dismiss()
        self.panel.question.dismiss()
        self.journal.correction.dismiss()
        self._back_to_the_rows()

    def _back_to_the_rows(self) -> None:
        self._end_visit()
        self._fold_panel(False)
        self.setFocus()

    def menus(self) -> Sequence[MenuItem]:
        do = self.commands
        return [
            (_("Giocata"), [*do.giocata_menu(), None, self._forecast, do.summary, do.new_pg]),
            (_("The chat"), self.posts.menu()),
            (_("Esito and notes"), [self._write, *self.esito.menu(), None, self._write_note]),
            (_("Selected rows"), do.row_menu(whole=True)),
            ("Test", self._panel_commands.menu()),
            (_("Journal and scenes"), [self._flip, self._more_room, self._leave, None, *self.scene.menu()]),
        ]

    def _refresh_side(self) -> None:
        """Redraw only the tab in view."""
        shown, scene = self.side.current, playing.scene_at_table(self.campaign)
        self.note.setVisible(shown is self.diary or (shown is self.posts and not self._cards.shape.small))
        self.note.refresh()
        if shown is self.scene and scene:
            self.scene.present(scene)
        elif shown is self.posts:
            self.posts.refresh()
        elif shown is self.diary:
            self.journal.refresh()
        elif shown is self.standing:
            self.standing.refresh()

    def _show_where_things_stood(self) -> None:
        """Show the reminder, unless it would cover a post that the Fato has only just left."""
        draft = posts.draft_of(self.campaign, posts.draft_id(self.campaign))
        is_writing = draft.text and draft.written and datetime.now(UTC) - draft.written < _STILL_WRITING
        if self.standing.has_anything() and not (self._cards.is_stacked and is_writing):
            self._visit(self.standing)

    def _count_in_tabs(self) -> None:
        for part, name in ((self.posts, _("Posts")), (self.standing, _("Pending"))):
            self.side.rename(part, f"{name} {count}" if (count := part.count()) else name)

    def refresh(self) -> None:
        self.follow(None)

    def follow(self, step: Step | None) -> None:
        """With no step, everything is redrawn."""
        giocata, seated_before = self.campaign.live, len(self.view.people.ids)
        self.posts.follow(step)
        self.standing.follow(step)
        self.view.refresh(step)
        self.outlook.refresh()
        self.rows.refresh()
        self.esito.follow(step) if step else self.esito.refresh()
        if self._outlook_form and isValid(self._outlook_form):
            self._outlook_form.refresh()
        self.scene.follow()
        self._count_in_tabs()
        if len(seated := self.view.people.ids) != seated_before:
            self._fold_panel(self.panel.isHidden())
            self._cards.share_height()
        self.setFocusProxy(self.view if seated else self.panel)
        before, self._current = self._current, giocata.current if giocata else None
        was_fighting, self._is_fighting = self._is_fighting, bool(giocata and giocata.scontro)
        begins = self._is_fighting and not was_fighting
        if self._current and (self._current != before or begins):
            self.view.select([self._current])
        elif seated and self._first_showing:
            self.view.select(seated[:1])
        else:
            self._follow()
        self._first_showing = not seated
        if self._has_scene != bool(playing.scene_at_table(self.campaign)):
            self._has_scene = not self._has_scene
            self._hold_tabs()
        elif step is None or self.side.current is not self.diary or _bears_on_the_diary(step):
            self._refresh_side()

    def _follow(self) -> None:
        self.prompt.follow()
        if self.side.current is self.posts:
            self.posts.refresh()
        elif self.side.current is self.standing and len(self.view.selection()) > 1:
            self.standing.refresh()  # a clue can be whispered to them together
        self.panel.follow(self.view.selection())

    def reveal(self, destination: ToTable) -> None:
        if check := destination.check:
            put_forms_aside(self)
            self._fold_panel(False)
        if destination.draft:
            self._fold_panel(True)
            self.esito.address(Address.of(destination.draft.subject))
        if destination.log:
            self.posts.open_log(destination.log)
        if destination.character:
            self.view.select([destination.character])
            self.setFocus()
        if isinstance(check, CheckToLoad):
            self.panel.load_check(check)
            self.setFocus()
        elif isinstance(check, Task):
            self.panel.load_task(check)
        elif isinstance(check, Prepared):
            self.scene.load(check.id)

    def show_step(self, step: Step) -> None:
        happened = {
            each.event.what for each in step.entries if isinstance(each.event, Happened) and not each.undone
        }
        if What.GIOCATA_STARTED in happened and self.standing.has_a_briefing:
            self._visit(self.standing)
        elif What.SCENE_PLAYED in happened and self._has_scene:
            self._visit(self.scene)
        elif What.GIOCATA_RESUMED in happened:
            self._show_where_things_stood()

        if not self.view.selection():
            self.view.select([who.id for who in people_in(step.events)])

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._cards.follow_resize(event):
            QTimer.singleShot(0, self, self._settle)

    def _settle(self) -> None:
        """Heights are known for sure only once a new style has reached every control."""
        self._cards.share_height()
        self.view.scrollTo(self.view.currentIndex())
        if self._just_opened:
            self._just_opened = False
            if not self.desk.is_throwaway and not self.desk.is_closed:
                self._show_where_things_stood()
