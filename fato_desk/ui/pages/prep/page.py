"""Preparazione: a quest's map, the scene that is open, and the forecast."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.quest_records import Prepared, Quest, Scene
from fato_desk.campaign.model.records import Note, new_id
from fato_desk.campaign.model.validation import free_name
from fato_desk.campaign.quests import casting, exits, expected_party, playing, prep
from fato_desk.campaign.table import giocate
from fato_desk.forecast import lineup
from fato_desk.forecast.tuning import Adjustment, Dial
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.desk import Desk
from fato_desk.ui.destinations import ToPrep, ToTable
from fato_desk.ui.forms.cast import StartForm
from fato_desk.ui.forms.forecast.pane import FightPane
from fato_desk.ui.look import theme
from fato_desk.ui.pages.prep.outlook import QuestForecastPane, QuestOutlook, QuestSummary
from fato_desk.ui.pages.prep.quest import QuestPane
from fato_desk.ui.pages.prep.quest_files import QuestFiles
from fato_desk.ui.pages.prep.retuning import RetuningForm
from fato_desk.ui.pages.prep.scene import ScenePane
from fato_desk.ui.pages.prep.scene_map import MapArea, SceneMap
from fato_desk.ui.pages.prep.who_comes import WhoComesForm
from fato_desk.ui.typed_text import finish_typing
from fato_desk.ui.widgets.adaptive import Panes, Part
from fato_desk.ui.widgets.buttons import (
    Button,
    MenuButton,
    MenuItem,
    command,
    literal,
    pop_menu,
    ticked,
    under,
)
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.layout import boxed, card, column, plain_tip, row
from fato_desk.ui.widgets.page import Page, empty_state
from fato_desk.wording import assumptions
from fato_desk.wording.language import _


class PrepPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._chosen: str | None = None
        self._quest_id: str | None = None  # to fall back on when the scene goes
        self.outlook = QuestOutlook(self)
        self.outlook.changed.connect(self._show_outlook)
        self._declare_commands()
        self.panes = Panes(
            desk.settings,
            "quest",
            Part(self._side(), _("Map"), 300, 250),
            Part(self._main(), _("Edit"), 650, 480),
            Part(self._forecasts(), _("Forecast"), 390, 350),
        )
        self._blank = empty_state(
            _("Prepare the evening"),
            _("Write a quest scene by scene, see how deadly it is, and bring it to the table with Play."),
            Button(_("New quest"), self.new_quest.trigger, "primary"),
            Button.of(self.files.open),
            Button.of(self.files.paste),
        )
        self._whole = QStackedWidget()
        for each in (self.panes, card(column(self._blank))):
            self._whole.addWidget(each)
        self.setLayout(column(self._whole))

    def _declare_commands(self) -> None:
        self.new_quest = command(self, _("New quest"), "Ctrl+Shift+N", self._add_quest)
        self.new_scene = command(self, _("New scene"), "Ctrl+N", self._add_scene)
        self.play = command(self, _("Play"), "F5", self._play)
        self.files = QuestFiles(self, lambda: self._quest_id, self._open_first_scene)
        self._edits = [
            command(self, _("Move up"), "Alt+Up", partial(self._move, -1), moves=True),
            command(self, _("Move down"), "Alt+Down", partial(self._move, 1), moves=True),
            command(self, _("Duplicate"), "Ctrl+D", self._duplicate),
        ]
        self._jumps = [
            command(self, _("Go to the map"), "Ctrl+M", lambda: self._focus(self.map)),
            command(self, _("Previous scene"), "Ctrl+PgUp", partial(self._turn, -1), moves=True),
            command(self, _("Next scene"), "Ctrl+PgDown", partial(self._turn, 1), moves=True),
            command(self, _("Tune this fight to a risk"), "Ctrl+R", self._choose_risk),
            command(self, _("Tune the quest's CDs"), "Ctrl+Shift+R", self._propose_cds),
            command(self, _("Who will come"), "", self._ask_who_comes),
        ]

    def _side(self) -> QWidget:
        self.quests = MenuButton("", self._quests_menu, "title")
        self.quests.setAccessibleName(_("Quests"))
        self._premise = Button(_("Premise, secrets and reward") + " ›", self._open_quest, "link")
        self.map, self.summary = SceneMap(self.campaign), QuestSummary(self.outlook)
        self.who_comes = Button("", self._ask_who_comes, "link")
        self.map.opened.connect(lambda id: self._choose([id]))
        self.map.entered.connect(self._enter)
        self.map.dropped.connect(lambda id, onto: self.desk.run(partial(self._drop, id=id, onto=onto)))
        self.summary.tuning_asked.connect(self._propose_cds)
        self.summary.detail_asked.connect(self._show_quest_forecast)
        top = column(row(self.quests, None), row(self._premise, None), row(self.who_comes, None), gap=0)
        foot = row(Button.of(self.new_scene), None)
        return card(column(top, (MapArea(self.map), 1), self.summary, foot, gap=6), pad=theme.GAP)

    def _tools(self) -> QWidget:
        return boxed(
            row(MenuButton(_("More"), self._part_menu, "quiet"), Button.of(self.play, role="primary"), gap=4)
        )

    def _main(self) -> QWidget:
        self.quest = QuestPane(self, self._tools(), Button.of(self.new_scene, role="primary"))
        self.scene = ScenePane(self, self._tools())
        for text in (
            self.quest.premise,
            self.quest.form.fields["secrets"],
            self.scene.text,
            self.scene.notes,
        ):
            text.takes_the_paste = self.files.takes_the_paste
        self._editors = QStackedWidget()
        for each in (self.quest, self.scene):
            self._editors.addWidget(each)
        return card(column(self._editors), pad=theme.GAP)

    def _forecasts(self) -> QWidget:
        def arm(id: str, typed: str) -> None:
            self.desk.run(lambda draft: casting.arm(draft, id, typed))

        self.fight = FightPane(self, arm, lambda conduct: self._edit(Scene, self._chosen, conduct=conduct))
        self.fight.adjusted.connect(self._adjust)
        self.fight.party_chosen.connect(lambda ids: self._edit(Quest, self._quest_id, party=ids, drawn=0))
        self.whole_quest = QuestForecastPane(self, self.outlook)
        self.whole_quest.opened.connect(self._open)
        self._forecast = QStackedWidget()
        for each in (self.whole_quest, self.fight):
            self._forecast.addWidget(each)
        return card(column(self._forecast), pad=theme.GAP)

    def _part(self) -> Quest | Scene | None:
        return self.campaign.find(Scene, self._chosen) or self.campaign.find(Quest, self._chosen)

    def _quests_menu(self) -> list[MenuItem]:
        every: list[MenuItem] = [
            (ticked(each.name, each.id == self._quest_id), partial(self._choose, [*each.scenes[:1], each.id]))
            for each in prep.quests(self.campaign)
        ]
        return [*every, None, self.new_quest, self.files.open, self.files.paste]

    def _part_menu(self) -> list[MenuItem]:
        if (part := self._part()) is None:
            return [self.files.open, self.files.paste]
        desk, quest = self.desk, self.campaign.get(Quest, self._quest_id or "")

        of_a_scene: list[MenuItem] = [
            (_("Copy for the chat"), self.scene.copy_text),
            (_("State a flat damage for its fight"), self.scene.fight.ask_for_flat_damage),
        ]
        return [
            *self._edits,
            *(of_a_scene if part is not quest else ()),
            None,
            *self.files.menu(quest, part),
            None,
            (
                _("Delete the quest") if part is quest else _("Delete the scene"),
                partial(desk.run, partial(prep.delete, part=part), self.announce),
            ),
        ]

    def menus(self) -> Sequence[MenuItem]:
        making = [self.new_quest, self.new_scene, *self.scene.commands]
        return [*making, self.play, *self._jumps, (_("Quest or scene"), self._part_menu())]

    def _fallback(self) -> Quest | Scene | None:
        """The quest that was open, or else the scene being played, or the first of all."""
        first = next(iter(prep.quests(self.campaign)), None)
        opening = self.campaign.find(Scene, first.scenes[0]) if first and first.scenes else first
        return self.campaign.find(Quest, self._quest_id) or playing.scene_at_table(self.campaign) or opening

    def refresh(self) -> None:
        campaign, part = self.campaign, self._part() or self._fallback()
        self._chosen = part.id if part else None
        self._quest_id = part.quest if isinstance(part, Scene) else self._chosen
        scene = part if isinstance(part, Scene) else None
        for each in (*self.scene.commands, *self._jumps[3:4]):
            each.setEnabled(scene is not None)
        self.play.setEnabled(bool(scene or (isinstance(part, Quest) and part.scenes)))
        self._whole.setCurrentIndex(part is None)
        self.setFocusProxy(self.map if part else self._blank.findChildren(Button)[0])
        if part is None:
            self.outlook.job.stop()
            return
        quest = campaign.get(Quest, self._quest_id or "")
        self.quests.setText(
            literal(self.quests.fontMetrics().elidedText(quest.name, Qt.TextElideMode.ElideRight, 220))
        )
        party = expected_party.of(campaign, quest, current=False)
        who = _("Who comes: {party}", party=assumptions.who_comes(party))
        who = _("{who}, as they are now", who=who) if self.desk.weigh_current_state else who
        self.who_comes.setText(
            literal(self.who_comes.fontMetrics().elidedText(who, Qt.TextElideMode.ElideMiddle, 250)) + " ›"
        )
        self.who_comes.setToolTip(plain_tip(who))
        if scene:
            if scene.id != self.scene.form.subject:
                self.fight.rewind()
            self.scene.present(scene)
        else:
            self.quest.present(quest)
        self._editors.setCurrentWidget(self.scene if scene else self.quest)
        if scene and exits.has_fight(campaign, scene) and not scene.fight_damage:
            self.fight.present(
                partial(
                    lineup.along_the_quest, campaign.snapshot(), scene, current=self.desk.weigh_current_state
                )
            )
            self._forecast.setCurrentWidget(self.fight)
        else:
            self.fight.rest()
            self._forecast.setCurrentWidget(self.whole_quest)
        self.outlook.follow(quest, is_behind_a_fight=self.fight.job.busy)
        self._show_outlook()

    def _show_outlook(self) -> None:
        answer, scene = self.outlook.answer, self.campaign.find(Scene, self._chosen)
        if (
            (quest := self.campaign.find(Quest, self._quest_id)) is None
            or not self.outlook.route
            or self.outlook.route.quest != quest
        ):
            return  # it has changed while the page was out of sight
        self.map.present(quest, self._chosen, answer)
        self.summary.present()
        if self._forecast.currentWidget() is self.whole_quest:
            self.whole_quest.present()
        if scene:
            taken = answer.taken.get(scene.id, ()) if answer else ()
            pairs = zip(exits.leading_from(self.campaign, scene), taken, strict=False)
            self.scene.exits.show_shares({way.exit.id: share for way, share in pairs if way.exit})

    def bring(self, widget: QWidget) -> None:
        self.panes.bring(widget)

    def _focus(self, widget: QWidget) -> None:
        self.bring(widget)
        if isinstance(widget, TextField):
            widget.take_focus()
        else:
            widget.setFocus()

    def _enter(self) -> None:
        """By a click, the focus stays on the map wherever that stays in sight."""
        editor = self.scene.text if self.campaign.find(Scene, self._chosen) else self.quest.premise
        if self.panes.folded or not self.map.underMouse():
            self._focus(editor)
        else:
            self.map.setFocus()

    def _open_first_scene(self, quest: str) -> None:
        self._open(*self.campaign.get(Quest, quest).scenes[:1], quest)

    def _open_quest(self) -> None:
        self._open(self._quest_id or "")

    def _show_quest_forecast(self) -> None:
        self._open_quest()
        self.bring(self.whole_quest)

    def _turn(self, by: int) -> None:
        if quest := self.campaign.find(Quest, self._quest_id):
            pages = (quest.id, *quest.scenes)
            self._choose([pages[max(0, min(len(pages) - 1, pages.index(self._chosen or "") + by))]])

    def _drop(self, draft: Draft, id: str, onto: str) -> None:
        if scene := draft.find(Scene, id):
            prep.move_to(draft, scene, draft.get(Quest, scene.quest).scenes.index(onto))
        else:
            prep.move_to_scene(draft, id, onto)

    def _adjust(self, adjustments: Sequence[Adjustment]) -> None:
        told = None if all(each.dial is Dial.COPIES for each in adjustments) else self.announce
        self.desk.run(
            lambda draft: casting.tune(draft, draft.get(Scene, self._chosen or ""), adjustments), told
        )

    def _edit(self, kind: type[Quest | Scene], id: str | None, **fields: object) -> None:
        def edit(draft: Draft) -> None:
            prep.edit(draft, draft.get(kind, id or ""), **fields)
            draft.field = None  # each is a step of its own to undo

        self.desk.run(edit)

    def _choose_risk(self) -> None:
        if self.fight.lineup:
            self.bring(self.fight)
            self.fight.choose_risk()
        else:
            self.desk.refuse(Refusal(Cause.NO_FOES))

    def _propose_cds(self) -> None:
        if self._quest_id:
            RetuningForm(self, self.outlook, self._quest_id)

    def _ask_who_comes(self) -> None:
        if self._quest_id:
            WhoComesForm(self, self._quest_id)

    def reveal(self, destination: ToPrep) -> None:
        if destination.file:
            self.files.bring_in(destination.file)
        elif destination.part:
            self._open(destination.part)
            if destination.forecast:
                self.bring(self._forecast)

    def show_step(self, step: Step) -> None:
        sides = [side for each in step.changes for side in (each.before, each.after)]
        if len(sides) == 2 and len({side.scenes for side in sides if isinstance(side, Quest)}) == 2:
            return  # the scenes have only changed places
        self._open(*(Note(each.id, "").owners[0] if each.kind is Note else each.id for each in step.changes))

    def _open(self, *ids: str) -> None:
        self._choose(ids)
        self.bring(self.scene)

    def _choose(self, ids: Sequence[str]) -> None:
        """The innermost of those quests, scenes and Tests."""
        check = next(iter(self.campaign.existing(Prepared, ids)), None)
        found: list[Scene | Quest] = [
            *self.campaign.existing(Scene, [check.scene] if check else ids),
            *self.campaign.existing(Quest, ids),
        ]
        finish_typing()
        self._chosen = found[0].id if found else self._chosen
        self.refresh()
        if check:
            self.scene.checks.open(check.id)

    def _add(self, part: Quest | Scene, after: str | None = None) -> None:
        if self.desk.run(lambda draft: prep.add(draft, part, after)):
            self._open(part.id)
            self._focus((self.scene if isinstance(part, Scene) else self.quest).name)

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
        """The Test that is being edited, or else the scene or the quest."""
        editor = self.scene.checks.editor
        is_in_a_test = editor.isVisible() and editor.isAncestorOf(self.focusWidget())
        if part := editor.part if is_in_a_test else self._part():
            self.desk.run(lambda draft: prep.move(draft, part, by))
            self._choose([part.id])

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

        scene = part if isinstance(part, Scene) else self.campaign.get(Scene, part.scenes[0])

        def play() -> None:
            self.desk.run(partial(playing.play, id=scene.id), lambda step: self.desk.go_to(ToTable(), step))

        def start() -> None:
            party = [
                each
                for each in self.campaign.get(Quest, scene.quest).party
                if each in self.campaign.active_pgs()
            ]
            StartForm(self, party or giocate.likely_cast(self.campaign), scene)

        live, quest = self.campaign.live, playing.quest_at_table(self.campaign)
        if live is None:
            start()
        elif quest and quest.id == self._quest_id and not playing.is_quest_over(self.campaign):
            play()
        else:
            choices: list[MenuItem] = [
                (_("In a new giocata, pausing “{name}”", name=live.name[:40]), start),
                (_("Within “{name}”", name=live.name[:40]), play),
            ]
            pop_menu(self, choices, under((self.scene if isinstance(part, Scene) else self.quest).name))
