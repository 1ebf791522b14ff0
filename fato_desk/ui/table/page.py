"""The Tavolo: the rows and their commands, the latest entries, and the Test panel."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from fato_desk.campaign import playing, seating, turns
from fato_desk.campaign.draft import Step
from fato_desk.campaign.events import Happened, What, people_in
from fato_desk.campaign.records import Status
from fato_desk.campaign.setups import Loaded
from fato_desk.rules.character import Character
from fato_desk.ui import theme
from fato_desk.ui.catalogues.effect_form import EffectForm
from fato_desk.ui.desk import Desk
from fato_desk.ui.journal.view import JournalView
from fato_desk.ui.table.commands import TableCommands
from fato_desk.ui.table.panel.panel import RollPanel
from fato_desk.ui.table.prompt import AmountPrompt
from fato_desk.ui.table.scene import SceneAtHand
from fato_desk.ui.table.view import TableView
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem, Segments, command, literal, pop_menu
from fato_desk.ui.widgets.layout import ShortLabel, boxed, card, column, label, row
from fato_desk.ui.widgets.page import Page, empty_state
from fato_desk.wording.language import _

# What the rows cannot have of the page's height: their heading and buttons, and the least of a Diario.
_RESERVED_HEIGHT = 232


class TablePage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = TableView(self.campaign)
        self.prompt = AmountPrompt(desk, self.view.selection)
        self.journal = JournalView(desk, full=False)
        self.panel = RollPanel(self, self.view.select)
        self.commands = TableCommands(self)
        self._current: str | None = None
        self._first_showing = True
        self.scene = SceneAtHand(self)
        self._diary_title = label(_("Journal"), "heading")
        self.below = Segments([(self.journal, _("Journal")), (self.scene, "")])
        self.below.chosen.connect(self._show_lower)
        self._flip = command(self, _("Journal or scene"), "Shift+J", self._flip_lower)
        heading = row(
            self._diary_title, self.below, None, self.scene.tools, Button.of(self.commands.summary), gap=6
        )
        diary = card(column(heading, (self.journal, 1), (self.scene, 1), gap=4), pad=theme.GAP)
        left = boxed(column(self._table_card(), (diary, 1)))
        for side in (left, self.panel):
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        left.setMinimumWidth(640)
        self.panel.setMinimumWidth(500)
        self.setLayout(row((left, 770), (self.panel, 568)))
        self.setFocusProxy(self.view)
        self._connect()

    def _table_card(self) -> QWidget:
        do = self.commands
        self.title, self.turno = ShortLabel(role="heading"), label(role="accent")
        self._resume, self._paused = Button.of(do.resume), MenuButton(_("Paused"), do.paused)
        self._between = boxed(row(self._paused, self._resume, Button.of(do.start, role="primary")))
        self._during = boxed(
            row(
                MenuButton(_("Giocata"), do.giocata_menu, "quiet"),
                *map(Button.of, (do.join, do.end_turno, do.next)),
                gap=6,
            )
        )
        self._energia = Button.of(do.energia, _("Energia"))
        routine = [*map(Button.of, (do.damage, do.heal, do.spend, self.panel.pick_actions, do.effect))]
        self._buttons = boxed(row(*routine, self._energia, None, MenuButton(_("More"), do.more_menu), gap=6))
        self._nobody = empty_state(
            _("Nobody is at the table yet"),
            _("Here you follow everyone's Vitalità and Mobilità. The panel on the right works without them."),
            Button.of(do.new_pg, _("Enter the party"), "primary"),
        )
        self._nobody.setFixedHeight(190)
        heading = row(self.title, self.turno, None, self._between, self._during)
        return card(
            column(heading, self.view, self._nobody, self._buttons, self.prompt, gap=6), pad=theme.GAP + 2
        )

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
        self.scene.loaded.connect(self.reveal)
        self.panel.failure_called.connect(self.prompt.ask_for_failure)
        self.prompt.opened.connect(self._buttons.hide)
        self.prompt.closed.connect(self._buttons.show)
        self.prompt.blow_landed.connect(self.panel.result.extend)
        self.panel.blow_called.connect(self.prompt.ask_for_blow)
        for finished in (self.prompt.closed, self.journal.correction.closed, self.panel.done_typing):
            finished.connect(self.setFocus)
        command(self, _("Back to the rows"), "Esc", self._escape)

    def _show_lower(self) -> None:
        scene = playing.scene_at_table(self.campaign)
        if scene:
            name = self.fontMetrics().elidedText(scene.name, Qt.TextElideMode.ElideRight, 190)
            self.below.buttons[self.scene].setText(literal(name))
        else:
            self.below.fill(self.journal)
        at_hand = scene is not None and self.below.read() is self.scene
        for widget, shown in (
            (self.below, scene),
            (self.scene.tools, scene),
            (self._diary_title, not scene),
            (self.journal, not at_hand),
            (self.scene, at_hand),
        ):
            widget.setVisible(bool(shown))
        if scene and at_hand:
            self.scene.present(scene)
        else:
            self.journal.refresh()

    def _flip_lower(self) -> None:
        self.below.fill(self.journal if self.below.read() is self.scene else self.scene)
        self._show_lower()

    def pick_correctable(self) -> None:
        self.below.fill(self.journal)
        self._show_lower()
        self.journal.pick_correctable()

    def _escape(self) -> None:
        self.prompt.dismiss()
        self.journal.correction.dismiss()

    def menus(self) -> Sequence[MenuItem]:
        do = self.commands
        return [
            (_("Giocata"), do.giocata_menu()),
            (_("Selected rows"), do.row_menu()),
            ("Test", self.panel.menu()),
            (_("Scenes"), [*scenes, self._flip] if (scenes := self.scene.menu()) else []),
            do.summary,
        ]

    def has_psionico(self) -> bool:
        return any(each.psionico for each in self.campaign.existing(Character, self.view.selection()))

    def select_current(self, _step: Step | None = None) -> None:
        if self._current:
            self.view.select([self._current])

    def refresh(self) -> None:
        giocata = self.campaign.live
        self.view.refresh()
        self._show_lower()
        self.title.setText(giocata.name if giocata else _("The party"))
        turno = _("Turno {n}", n=giocata.turno) if giocata else ""
        self.turno.setText(f"{turno} · Scontro" if giocata and giocata.scontro else turno)
        self._during.setVisible(giocata is not None)
        self._between.setVisible(giocata is None)
        paused = self.campaign.giocate(Status.PAUSED)
        self._resume.setVisible(bool(paused))
        self._paused.setVisible(len(paused) > 1)
        if paused:
            name = self.fontMetrics().elidedText(paused[0].name, Qt.TextElideMode.ElideRight, 130)
            self._resume.setText(literal(_("Resume “{name}”", name=name)))
        seated = self.view.people.ids
        self.view.setVisible(bool(seated))
        self._nobody.setVisible(not seated)
        self._buttons.setEnabled(bool(seated))
        self.setFocusProxy(self.view if seated else self.panel)
        before, self._current = self._current, giocata.current if giocata else None
        if self._current and self._current != before:
            self.select_current()
        elif seated and self._first_showing:
            self.view.select(seated[:1])
        else:
            self._follow()
        self._first_showing = not seated

    def _follow(self) -> None:
        self._energia.setVisible(self.has_psionico())
        self.prompt.follow()
        self.panel.follow(self.view.selection())
        for form in self.findChildren(EffectForm):
            form.follow()

    def reveal(self, subject: object) -> None:
        if isinstance(subject, Loaded):
            self.panel.load_check(subject)
            self.setFocus()
        elif isinstance(subject, Step):
            if any(
                isinstance(event, Happened) and event.what is What.SCENE_PLAYED for event in subject.events
            ):
                self.below.fill(self.scene)
                self._show_lower()
            self.prompt.drop_blow()
            seated = self.view.people.ids
            if not self.view.selection():
                self.view.select([who.id for who in people_in(tuple(subject.events)) if who.id in seated])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.view.fit(self.height() - _RESERVED_HEIGHT)


build = TablePage
