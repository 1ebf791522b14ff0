"""Preparazione: quests and scenes on the left, the chosen one on the right."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget, QWidget

from fato_desk.campaign import playing, prep
from fato_desk.campaign.draft import Step
from fato_desk.campaign.quest_records import Prepared, Quest, Scene
from fato_desk.campaign.records import new_id
from fato_desk.campaign.validation import free_name
from fato_desk.exchange import quests
from fato_desk.exchange.files import read_bytes
from fato_desk.exchange.quest_print import quest_document
from fato_desk.rules.names import matches
from fato_desk.ui.desk import Desk
from fato_desk.ui.destinations import ToOdds, ToPrep, ToTable
from fato_desk.ui.look import theme
from fato_desk.ui.pages.prep.library import Library
from fato_desk.ui.pages.prep.quest import QuestPane
from fato_desk.ui.pages.prep.scene import ScenePane
from fato_desk.ui.widgets.adaptive import Folding, Panes, Part
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem, Segments, command, pop_menu, under
from fato_desk.ui.widgets.fields import PassingField, TextField
from fato_desk.ui.widgets.files import ask_to_open
from fato_desk.ui.widgets.layout import ShortLabel, boxed, card, column, row
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.page import Page, StateSwitch, empty_state
from fato_desk.ui.widgets.saving import as_pdf, save_as
from fato_desk.wording import prep as words
from fato_desk.wording.language import _, ngettext


class PrepPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._chosen: str | None = None
        self._quest_id: str | None = None  # to fall back on when the scene goes
        self.new_quest = command(self, _("New quest"), "Ctrl+Shift+N", self._add_quest)
        self.new_scene = command(self, _("New scene"), "Ctrl+N", self._add_scene)
        self.play = command(self, _("Play"), "F5", self._play)
        self._import = command(self, _("Import a quest or scene…"), "", self._ask_to_import)
        self._edits = [
            command(self, _("Move up"), "Alt+Up", partial(self._move, -1), moves=True),
            command(self, _("Move down"), "Alt+Down", partial(self._move, 1), moves=True),
            command(self, _("Duplicate"), "Ctrl+D", self._duplicate),
        ]
        self._find = command(self, _("Search"), "Ctrl+F", self._start_search)
        parts = Part(self._side(), _("Quests and scenes"), 284, 260), Part(self._main(), _("Edit"), 1060, 600)
        self.panes = Panes(desk.settings, "prep", *parts)
        self.setLayout(column(self.panes))
        for opening in (self.list.itemClicked, self.list.itemActivated):
            opening.connect(lambda: self.panes.bring(self.scene))
        self.setFocusProxy(self.list)

    def _side(self) -> QWidget:
        self.search = PassingField(_("Search quests, scenes and notes"), _("Search"))
        self.search.edited.connect(self.refresh)
        self.list = NameList(_("Quests and scenes"), _("Nothing here."))
        self.list.picked.connect(lambda id: self._choose([id]))
        self.list.steer_from(self.search)
        new = row(
            Button(_("New quest"), self.new_quest.trigger),
            Button(_("New scene"), self.new_scene.trigger),
            gap=6,
        )
        outline = boxed(column(self.search, (self.list, 1), new, gap=6))
        self.library = Library(self, lambda: self.campaign.find(Scene, self._chosen))
        self.sides = Segments([(outline, _("Quests")), (self.library, _("Library of PNGs"))])
        self.sides.chosen.connect(self.refresh)
        self._sides = QStackedWidget()
        for each in self.sides.buttons:
            self._sides.addWidget(each)
        return card(column(self.sides, (self._sides, 1), gap=6), pad=theme.GAP + 2)

    def _main(self) -> QWidget:
        self.quest, self.scene = QuestPane(self, self.new_scene), ScenePane(self)
        self.quest.opened.connect(self._open)
        self._blank = empty_state(
            _("Prepare the evening"),
            _(
                "A quest is a row of scenes, each with your notes, its PNGs and its Tests. "
                "Play brings one to the table."
            ),
            Button(_("New quest"), self.new_quest.trigger, "primary"),
            Button.of(self._import),
        )
        self._panes = QStackedWidget()
        for each in (self._blank, self.quest, self.scene):
            self._panes.addWidget(each)
        self._heading, self.switch = ShortLabel(role="heading"), StateSwitch(self)
        forecast = Button(_("Forecast"), lambda: self.desk.go_to(ToOdds(self._chosen)))
        self.more = MenuButton(_("More"), self._part_menu)
        buttons = row(self.switch, None, forecast, self.more, Button.of(self.play, role="primary"))
        self._top = Folding((self._heading, 1), buttons, needs=800)
        return card(column(self._top, (self._panes, 1)), pad=theme.GAP + 2)

    def _part(self) -> Quest | Scene | None:
        return self.campaign.find(Scene, self._chosen) or self.campaign.find(Quest, self._chosen)

    def _part_menu(self) -> list[MenuItem]:
        if (part := self._part()) is None:
            return [self._import]
        desk, quest = self.desk, self.campaign.get(Quest, self._quest_id or "")

        def pdf() -> bytes:
            return as_pdf(quest.name, quest_document(self.campaign, quest, current=desk.weigh_current_state))

        export = _("Export the quest…") if part is quest else _("Export the scene…")
        return [
            *self._edits,
            None,
            (
                export,
                lambda: save_as(
                    desk, self, part.name, quests.SUFFIX, lambda: quests.export(self.campaign, part)
                ),
            ),
            self._import,
            (_("Print the quest to PDF…"), lambda: save_as(desk, self, quest.name, ".pdf", pdf)),
            None,
            (_("Delete"), partial(desk.run, partial(prep.delete, part=part), self.announce)),
        ]

    def menus(self) -> Sequence[MenuItem]:
        return [
            self.new_quest,
            self.new_scene,
            self.scene.new_check,
            self.play,
            self._find,
            (_("Quest or scene"), self._part_menu()),
        ]

    def commands_from_elsewhere(self) -> Sequence[MenuItem]:
        return [self.new_quest, self._import]

    def _lines(self) -> list[Listed]:
        campaign, query, lines = self.campaign, self.search.text(), []
        for quest in prep.quests(campaign):
            whole = matches(query, quest.name)
            scenes = [
                each
                for each in prep.scenes_of(campaign, quest)
                if whole or prep.scene_matches(campaign, each, query)
            ]
            if whole or scenes:
                lines.append(
                    Listed(quest.id, quest.name, tag=ngettext("{n} scene", "{n} scenes", len(quest.scenes)))
                )
                lines += [
                    Listed(each.id, each.name, words.scene_line(campaign, each), indent=16) for each in scenes
                ]
        return lines

    def refresh(self) -> None:
        part = (
            self._part()
            or self.campaign.find(Quest, self._quest_id)
            or next(iter(prep.quests(self.campaign)), None)
        )
        self._chosen = part.id if part else None
        self._quest_id = part.quest if isinstance(part, Scene) else self._chosen
        self.list.offer(self._lines(), self._chosen)
        self._sides.setCurrentWidget(self.sides.read())
        if self.sides.read() is self.library:
            self.library.present()
        self.switch.fill(self.desk.weigh_current_state)
        self._top.setVisible(part is not None)
        if part is None:
            self.panes.bring(self._blank)
        self.scene.new_check.setEnabled(isinstance(part, Scene))
        self.play.setEnabled(isinstance(part, Scene) or bool(part and part.scenes))
        if isinstance(part, Scene):
            self._heading.setText(f"{self.campaign.get(Quest, part.quest).name}  /  {part.name}")
            self.scene.present(part)
        elif part:
            self._heading.setText(part.name)
            self.quest.present(part)
        self._panes.setCurrentWidget(
            self.scene if isinstance(part, Scene) else self.quest if part else self._blank
        )

    def reveal(self, destination: ToPrep) -> None:
        if destination.file:
            self._bring_in(destination.file)
        elif destination.part:
            self._open(destination.part)

    def show_step(self, step: Step) -> None:
        self._open(*(each.id.partition(":")[0] for each in step.changes))

    def _open(self, *ids: str) -> None:
        self._choose(ids)
        self.panes.bring(self.scene)

    def _choose(self, ids: Sequence[str]) -> None:
        """The innermost of those quests, scenes and Tests."""
        check = next(iter(self.campaign.existing(Prepared, ids)), None)
        found: list[Scene | Quest] = [
            *self.campaign.existing(Scene, [check.scene] if check else ids),
            *self.campaign.existing(Quest, ids),
        ]
        self._chosen = found[0].id if found else self._chosen
        self.refresh()
        if check:
            self.scene.choose_check(check.id)

    def _start_search(self) -> None:
        self.panes.focus(self.library.search if self.sides.read() is self.library else self.search)

    def _add(self, part: Quest | Scene, after: str | None = None) -> None:
        if self.desk.run(lambda draft: prep.add(draft, part, after)):
            self.search.fill("")
            self._open(part.id)
            self.scene.panes.bring(self.scene.name)
            self.panes.focus((self.scene if isinstance(part, Scene) else self.quest).name)

    def _add_quest(self) -> None:
        self._add(
            Quest(new_id(), free_name(_("New quest"), [each.name for each in self.campaign.all(Quest)]))
        )

    def _add_scene(self) -> None:
        if quest := self.campaign.find(Quest, self._quest_id):
            self._add(Scene(new_id(), _("Scene {n}", n=len(quest.scenes) + 1), quest.id), self._chosen)
        else:
            self._add_quest()

    def _move(self, by: int) -> None:
        if part := self._part():
            self.desk.run(lambda draft: prep.move(draft, part, by))

    def _duplicate(self) -> None:
        if part := self._part():
            copy = new_id()
            self.desk.run(lambda draft: prep.duplicate(draft, part, copy), lambda _step: self._open(copy))

    def _play(self) -> None:
        refused = (
            each for each in self.findChildren(TextField) if each.isVisible() and each.property("invalid")
        )
        if field := next(refused, None):  # the scene would start with the figure from before
            field.take_focus()
            field.finished.emit()
        if field or (part := self._part()) is None:
            return

        def play(apart: bool) -> None:
            scene = part.id if isinstance(part, Scene) else part.scenes[0]
            self.desk.run(
                lambda draft: playing.play(draft, scene, apart=apart),
                lambda step: self.desk.go_to(ToTable(), step),
            )

        live, quest = self.campaign.live, playing.quest_at_table(self.campaign)
        if live is None or (quest and quest.id == self._quest_id):
            play(False)
        else:
            choices: list[MenuItem] = [
                (_("In a new giocata, pausing “{name}”", name=live.name[:40]), partial(play, True)),
                (_("Within “{name}”", name=live.name[:40]), partial(play, False)),
            ]
            pop_menu(self, choices, under(self.more))

    def _ask_to_import(self) -> None:
        if path := ask_to_open(self, _("Import a quest or scene…"), f"*{quests.SUFFIX}"):
            self._bring_in(path)

    def _bring_in(self, path: Path) -> None:
        def imported(step: Step) -> None:
            self.show_step(step)
            self.announce(step)

        self.desk.run(
            lambda draft: quests.bring_in(draft, quests.read(read_bytes(path), path.name), self._quest_id),
            imported,
        )
