"""The scene being played: what can be done in it, and the ways out of it."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.quest_records import Prepared, Scene
from fato_desk.campaign.model.setups import CheckToLoad
from fato_desk.campaign.quests import exits, playing, prep
from fato_desk.campaign.quests.exits import ResolvedExit
from fato_desk.campaign.rolls import prepared_tests
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.destinations import ToPrep
from fato_desk.ui.widgets.buttons import MenuButton, MenuItem, Run, command, key_of, pop_menu, under
from fato_desk.ui.widgets.layout import boxed, column, row
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.language import _

if TYPE_CHECKING:
    from fato_desk.ui.pages.table.scene_shown import SceneShown


class SceneAtHand(QWidget):
    loaded = Signal(object)
    text_wanted = Signal(str)
    close_wanted = Signal()

    def __init__(self, page: Page, selection: Callable[[], list[str]]) -> None:
        super().__init__()
        self._selection = selection
        self._page, self._desk, self.campaign = page, page.desk, page.campaign
        self.next_check = command(page, _("Load the scene's next Test"), "J", self._load_next)
        self.use_text = command(page, _("Put the scene's text in the Esito"), "Shift+K", self._use_text)
        self.go_on = command(page, _("Take the exit that the dice chose"), "Shift+N", self._go_on)
        self._numbered = [
            command(page, _("Take exit {n}", n=number), f"Alt+{number}", partial(self._take_numbered, number))
            for number in range(1, 7)
        ]
        self.tools = boxed(row(None, MenuButton(_("Scenes"), self.menu, "quiet")))
        self._last: str | None = None
        self._offered: tuple[str, list[ResolvedExit]] = ("", [])

    @cached_property
    def shown(self) -> "SceneShown":
        from fato_desk.ui.pages.table.scene_shown import SceneCommands, SceneShown

        commands = SceneCommands(
            self.use_text,
            self.go_on,
            len(self._numbered),
            self.load,
            self._take,
            self._offer_loot,
            self.text_wanted.emit,
            self.close_wanted.emit,
        )
        self.setLayout(column(shown := SceneShown(self._page, commands, self._selection)))
        return shown

    def present(self, scene: Scene) -> None:
        self.shown.present(scene, self._last)

    def follow(self) -> None:
        """Say where the dice lead as soon as they have chosen, whichever tab is in view."""
        scene = playing.scene_at_table(self.campaign)
        before, self._offered = (
            self._offered,
            (scene.id, playing.open_exits(self.campaign, scene)) if scene else ("", []),
        )
        if scene and before == (scene.id, []) and len(found := self._offered[1]) == 1:
            self._desk.said.emit(f"{self._way_line(found[0])}  ({key_of(self.go_on)})")

    def load(self, id: str) -> None:
        """Set the Test up for those who have not rolled it yet."""
        if (prepared := self.campaign.find(Prepared, id)) is None:
            return
        self._last = id
        if self.layout():
            self.shown.steps.offer(self.shown.steps.lines, id)
        if people := tuple(prepared_tests.still_to_roll(self.campaign, prepared)):
            attempt = prepared_tests.attempt_of(self.campaign, id)
            passed = sum(attempt.results.values()) if attempt and attempt.verdict is None else 0
            least = max(1, prepared_tests.needed(self.campaign, prepared) - passed)
            self.loaded.emit(CheckToLoad(people, prepared_tests.setup_of(prepared), least=least))
        else:
            self._desk.refuse(Refusal(Cause.NOBODY_TAKES_IT))

    def _load_next(self) -> None:
        if (scene := playing.scene_at_table(self.campaign)) is None:
            return
        left = [each for each in scene.checks if prepared_tests.verdict_of(self.campaign, each) is None]
        place = scene.checks.index(self._last) if self._last in scene.checks else -1
        if later := [each for each in left if scene.checks.index(each) > place]:
            self.load(later[0])
        elif left:
            self.load(left[0])
            self._desk.said.emit(
                _("Back to “{name}”, which is still to roll.", name=self.campaign.get(Prepared, left[0]).name)
            )
        elif playing.is_fight_pending(self.campaign):
            self._desk.said.emit(_("No Test is left to roll in this scene, but the fight is."))
        else:
            self._desk.said.emit(
                _("No Test is left to roll in this scene. {key} goes on.", key=key_of(self.go_on))
            )

    def _use_text(self) -> None:
        scene = playing.scene_at_table(self.campaign)
        if scene and (text := prep.text_of(self.campaign, scene, "text").strip()):
            self.text_wanted.emit(text)
        else:
            self._desk.refuse(Refusal(Cause.NO_TEXT))

    def _offer_loot(self) -> None:
        pop_menu(self._page, self._loot_menu(), under(self.tools))

    def _loot_menu(self) -> list[MenuItem]:
        scene = playing.scene_at_table(self.campaign)
        if scene is None or not scene.loot:
            return []
        party = prepared_tests.party(self.campaign)

        def to(*people: str) -> Run:
            return partial(self._desk.run, partial(playing.hand_out_loot, id=scene.id, among=people))

        return [
            (_("Share it out"), to(*(each.id for each in party))),
            *((each.name, to(each.id)) for each in party),
        ]

    def _take(self, way: ResolvedExit) -> None:
        self._last = None
        if self._desk.run(partial(playing.take_exit, way=way), self._page.show_step) and (
            step := self._desk.to_undo
        ):
            self._page.announce(step)

    def _take_numbered(self, number: int) -> None:
        if scene := playing.scene_at_table(self.campaign):
            for way in exits.as_listed(self.campaign, scene)[number - 1 : number]:
                self._take(way)

    def _way_line(self, way: ResolvedExit) -> str:
        from fato_desk.wording.prep import way_line

        return way_line(self.campaign, way)

    def _way_items(self, found: list[ResolvedExit]) -> list[MenuItem]:
        return [(self._way_line(way), partial(self._take, way)) for way in found]

    def _go_on(self) -> None:
        if (scene := playing.scene_at_table(self.campaign)) is None:
            return
        if playing.is_quest_over(self.campaign):
            self.close_wanted.emit()
        elif len(found := playing.open_exits(self.campaign, scene)) == 1:
            self._take(found[0])
        elif found:
            pop_menu(self._page, self._way_items(found), self._page.mapToGlobal(self._page.rect().center()))
        else:
            self._desk.refuse(Refusal(Cause.NO_WAY_YET))

    def menu(self) -> list[MenuItem]:
        page, now = self._page, playing.scene_at_table(self.campaign)
        if now is None or (quest := playing.quest_at_table(self.campaign)) is None:
            return []
        scenes: list[MenuItem] = [
            (
                f"{number}. {scene.name}{'  ←' if scene == now else ''}",
                partial(page.desk.run, partial(playing.play, id=scene.id), page.show_step),
            )
            for number, scene in enumerate(prep.scenes_of(self.campaign, quest), 1)
        ]
        return [
            self.next_check,
            self.use_text,
            (_("Loot"), self._loot_menu()),
            self.go_on,
            (_("Exits"), self._way_items(exits.as_listed(self.campaign, now))),
            (_("Exits by number"), self._numbered),
            None,
            (_("Go to a scene"), scenes),
            (_("The quest's premise and secrets"), lambda: page.desk.go_to(ToPrep(quest.id))),
            (_("Edit this scene"), lambda: page.desk.go_to(ToPrep(now.id))),
        ]
