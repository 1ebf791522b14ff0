"""The scene being played: its notes at hand, and its Tests one click away."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from fato_desk.campaign import playing, prep
from fato_desk.campaign.records import Prepared, Scene
from fato_desk.campaign.setups import CheckToLoad
from fato_desk.odds import exact
from fato_desk.rules.check import Check
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.destinations import ToPrep
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem, command
from fato_desk.ui.widgets.layout import boxed, row
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns, chat
from fato_desk.wording import prep as words
from fato_desk.wording.language import _


class SceneAtHand(QWidget):
    loaded = Signal(object)

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self.campaign = page, page.campaign
        self.next_check = command(page, _("Load the scene's next Test"), "J", self._load_next)
        self.copy_text = command(page, _("Copy the scene's text"), "Shift+K", self._copy_text)
        self.copy_button = Button(_("Copy its text"), self.copy_text.trigger)
        self.tools = boxed(
            row(
                MenuButton(_("Scenes"), self.menu, "quiet"),
                self.copy_button,
                gap=6,
            )
        )
        self._last: str | None = None

    def _build(self) -> None:
        from fato_desk.ui.widgets.lists import NameList
        from fato_desk.ui.widgets.reading_pane import ReadingPane

        self.notes = ReadingPane(_("Private notes"))
        self.checks = NameList(_("Prepared Tests"))
        self.checks.setMinimumHeight(24)
        self.checks.itemClicked.connect(lambda: self.load(self.checks.read()))
        self.checks.itemActivated.connect(lambda: self.load(self.checks.read()))
        self.setLayout(row((self.notes, 4), (self.checks, 5)))

    def _takers(self, prepared: Prepared) -> list[tuple[Sheet, Check]]:
        seated = playing.sheets_of(self.campaign, self.campaign.at_table(), current=True)
        return playing.takers(self.campaign, prepared, [sheet for sheet in seated if not sheet.is_png])

    def present(self, scene: Scene) -> None:
        from fato_desk.ui.widgets.lists import Listed

        if not self.layout():
            self._build()
        self.notes.fill(prep.text_of(self.campaign, scene, "notes") or _("This scene has no notes."))
        lines = [
            Listed(
                each.id,
                each.name,
                words.chances_line(
                    [(sheet.name, exact.success(check)) for sheet, check in self._takers(each)]
                ),
                breakdowns.cd(each.cd),
            )
            for each in prep.checks_of(self.campaign, scene)
        ]
        self.checks.offer(lines, self._last)
        self.checks.setVisible(bool(lines))

    def load(self, id: str | None) -> None:
        if prepared := self.campaign.find(Prepared, id):
            self._last = id
            if self.layout():
                self.checks.offer(self.checks.lines, id)
            if people := tuple(sheet.id for sheet, _check in self._takers(prepared)):
                self.loaded.emit(
                    CheckToLoad(
                        people, playing.setup_of(prepared), least=playing.should_pass(prepared, len(people))
                    )
                )
            else:
                self._page.desk.refuse(Refusal(Cause.NOBODY_TAKES_IT))

    def _load_next(self) -> None:
        if (scene := playing.scene_at_table(self.campaign)) and (ids := scene.checks):
            self.load(ids[(ids.index(self._last) + 1) % len(ids) if self._last in ids else 0])

    def _copy_text(self) -> None:
        if scene := playing.scene_at_table(self.campaign):
            self._page.desk.copy_for_chat(lambda: chat.narration(prep.text_of(self.campaign, scene, "text")))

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
            *scenes,
            None,
            self.next_check,
            self.copy_text,
            (_("Edit this scene"), lambda: page.desk.go_to(ToPrep(now.id))),
        ]
