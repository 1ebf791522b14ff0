"""The Tavolo: the rows and their commands, the latest entries, and the Test panel."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent

from fato_desk.campaign import seating, turns
from fato_desk.campaign.draft import Step
from fato_desk.campaign.events import Happened, What, people_in
from fato_desk.campaign.records import Prepared
from fato_desk.campaign.setups import CheckToLoad
from fato_desk.rules.characteristics import Task
from fato_desk.ui.desk import Desk
from fato_desk.ui.destinations import ToTable
from fato_desk.ui.forms.journal.view import JournalView
from fato_desk.ui.look import style, theme
from fato_desk.ui.pages.table.commands import TableCommands
from fato_desk.ui.pages.table.diary import DiaryCard
from fato_desk.ui.pages.table.panel.panel import RollPanel
from fato_desk.ui.pages.table.prompt import AmountPrompt
from fato_desk.ui.pages.table.rows_card import RowsCard
from fato_desk.ui.pages.table.scene import SceneAtHand
from fato_desk.ui.pages.table.view import TableView
from fato_desk.ui.widgets.adaptive import Divided, Part
from fato_desk.ui.widgets.buttons import (
    Button,
    MenuItem,
    command,
    key_of,
    pop_menu,
)
from fato_desk.ui.widgets.layout import boxed, column, scroll_to
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.language import _

_TIGHT_PANEL = 346  # its height
_LEAST_DIARY = 104
_LEAST_PANEL = 450  # its width


class Shape(NamedTuple):
    stacked: bool  # the panel goes under the rows
    small: bool  # controls are lower, and margins thinner
    flat: bool  # the panel has its wide and low arrangement

    @classmethod
    def of(cls, width: int, height: int) -> "Shape":
        narrow = width < theme.NARROW
        stacked = width < 890 or (narrow and height >= 760)
        return cls(stacked, narrow or height < 590, stacked or (height < 470 and not narrow))


class TablePage(Page):
    """The panel stands beside the rows, or else goes under them and takes turns with the Diario."""

    SMALLEST = (556, 440)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = TableView(self.campaign)
        self.prompt = AmountPrompt(desk, self.view.selection)
        self.journal = JournalView(desk, full=False)
        self.panel = RollPanel(self, self.view.select)
        self.commands = TableCommands(self, self.view, self.prompt, self.pick_correctable)
        self._current: str | None = None
        self._first_showing = True
        self._diary_asked = False
        self.scene = SceneAtHand(self)
        self._flip = command(self, _("Journal or scene"), "Shift+J", self._flip_diary)
        self._leave = command(self, _("Back to the rows"), "Esc", self._escape)
        self._to_panel = Button("Test", self._leave.trigger, key="Esc")
        self._to_diary = Button(_("Journal"), self._flip.trigger)
        self._to_diary.setToolTip(key_of(self._flip))
        self.diary = DiaryCard(
            self.journal, self.scene, Button.of(self.commands.summary, _("Summary")), self._to_panel
        )
        self._summary = Button.of(self.commands.summary, _("Summary"))
        for button in (self._summary, self._to_diary):
            self.panel.extras.addWidget(button)
        self.rows = RowsCard(self.campaign, self.view, self.prompt, self.commands, self.panel.pick_actions)
        self._left = boxed(column(self.rows, (self.diary, 1), gap=theme.GAP - 2))
        self._divided = Divided(
            desk.settings, "table", [Part(self._left, "", 770, 420), Part(self.panel, "", 568, _LEAST_PANEL)]
        )
        self.setLayout(column(self._divided))
        self.setFocusProxy(self.view)
        self._arrange(Shape(stacked=False, small=False, flat=False))
        self._connect()

    def _arrange(self, shape: Shape) -> None:
        stacked, small, flat = self._shape = shape
        self.setStyleSheet(style.TIGHT if small else "")
        self._divided.setOrientation(Qt.Orientation.Vertical if stacked else Qt.Orientation.Horizontal)
        self._divided.setHandleWidth(4 if stacked else theme.GAP)
        self._divided.handle(1).setEnabled(not stacked)
        self.panel.setMinimumWidth(540 if flat else _LEAST_PANEL)
        self._divided.restore()
        self.panel.arrange(flat, small)
        self.rows.arrange(small)

    def _share_height(self) -> None:
        """Rows come first, then the panel's chart. The Diario has what is left."""
        stacked = self._shape.stacked
        top = self.rows.fit(self.height() - (_TIGHT_PANEL + 4 if stacked else _LEAST_DIARY))
        spare = self.height() - top - _TIGHT_PANEL
        both = not stacked or spare >= _LEAST_DIARY + 40
        self.diary.setVisible(both or self._diary_asked)
        self.panel.setVisible(both or not self._diary_asked)
        self._to_panel.setVisible(self.panel.isHidden())
        for button in (self._summary, self._to_diary):
            button.setVisible(not both)
        if stacked:
            top += spare - min(spare // 4, 70) if both else 0
            self._divided.setSizes([top, self.height() - top - 4])

    def _show_panel(self) -> None:
        self._show_diary(False)
        scroll_to(self.panel.result)

    def _show_diary(self, asked: bool) -> None:
        if asked != self._diary_asked:
            self._diary_asked = asked
            self._share_height()

    def _connect(self) -> None:
        view, run = self.view, self.desk.run
        view.selected.connect(self._follow)
        view.turn_clicked.connect(lambda id: run(lambda draft: turns.give_turn(draft, [id])))
        view.acted_clicked.connect(lambda id: run(lambda draft: turns.toggle_acted(draft, [id])))
        view.dropped.connect(lambda place: run(lambda draft: seating.move(draft, view.selection(), place)))
        view.gauge_opened.connect(lambda gauge: self.desk.attempt(lambda: self.prompt.ask(gauge, None)))
        view.sheet_opened.connect(self.commands.sheet.trigger)
        view.nudged.connect(self.panel.nudge)
        view.customContextMenuRequested.connect(
            lambda at: pop_menu(self, self.commands.row_menu(), view.viewport().mapToGlobal(at))
        )
        self.scene.loaded.connect(lambda check: self.reveal(ToTable(check=check)))
        self.panel.failure_called.connect(self.prompt.ask_for_failure)
        self.prompt.opened.connect(lambda: self.rows.show_prompt(True))
        self.prompt.blow_landed.connect(self.panel.result.extend)
        self.panel.blow_called.connect(self.prompt.ask_for_blow)
        for finished in (self.prompt.closed, self.journal.correction.closed, self.panel.done_typing):
            finished.connect(self.setFocus)
        self.prompt.closed.connect(lambda: self.rows.show_prompt(False))
        self.panel.wanted.connect(self._show_panel)
        self.prompt.opened.connect(lambda: scroll_to(self.prompt))

    def _flip_diary(self) -> None:
        """Through whichever of the Diario, the scene and the panel are not all in view."""
        at_scene = self.diary.tabs.read() is self.scene
        if self.diary.isHidden():
            self._show_diary(True)
        elif self.diary.tabs.isHidden():
            self._show_diary(False)
        else:
            self.diary.bring(self.journal if at_scene else self.scene)

    def pick_correctable(self) -> None:
        self._show_diary(True)
        self.diary.bring(self.journal)
        self.journal.pick_correctable()

    def _escape(self) -> None:
        self.prompt.dismiss()
        self.journal.correction.dismiss()
        self._show_diary(False)

    def menus(self) -> Sequence[MenuItem]:
        do = self.commands
        return [
            (_("Giocata"), [*do.giocata_menu(), None, do.summary, do.new_pg]),
            (_("Selected rows"), do.row_menu(whole=True)),
            ("Test", self.panel.menu()),
            (_("Journal and scenes"), [self._flip, self._leave, None, *self.scene.menu()]),
        ]

    def commands_from_elsewhere(self) -> Sequence[MenuItem]:
        return self.commands.giocata_menu()

    def refresh(self) -> None:
        giocata, seated_before = self.campaign.live, len(self.view.people.ids)
        for part in (self.view, self.rows, self.diary):
            part.refresh()
        if len(seated := self.view.people.ids) != seated_before:
            self._share_height()
        self.setFocusProxy(self.view if seated else self.panel)
        before, self._current = self._current, giocata.current if giocata else None
        if self._current and self._current != before:
            self.view.select([self._current])
        elif seated and self._first_showing:
            self.view.select(seated[:1])
        else:
            self._follow()
        self._first_showing = not seated

    def _follow(self) -> None:
        self.rows.choose_buttons()
        self.prompt.follow()
        self.panel.follow(self.view.selection())

    def reveal(self, destination: ToTable) -> None:
        check = destination.check
        if destination.character:
            self.view.select([destination.character])
        if isinstance(check, CheckToLoad):
            self._show_diary(False)
            self.panel.load_check(check)
            self.setFocus()
        elif isinstance(check, Task):
            self._show_diary(False)
            self.panel.load_task(check)
        elif isinstance(check, Prepared):
            self.scene.load(check.id)

    def show_step(self, step: Step) -> None:
        if any(isinstance(event, Happened) and event.what is What.SCENE_PLAYED for event in step.events):
            self._show_diary(True)
            self.diary.bring(self.scene)
        self.prompt.drop_blow()
        if not self.view.selection():
            self.view.select([who.id for who in people_in(step.events)])

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (shape := Shape.of(self.width(), self.height())) != self._shape:
            self._arrange(shape)
        self._share_height()
        QTimer.singleShot(0, self, self._settle)

    def _settle(self) -> None:
        """Heights are known for sure only once a new style has reached every control."""
        self._share_height()
        self.view.scrollTo(self.view.currentIndex())
