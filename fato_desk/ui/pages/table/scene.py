"""The scene being played: its text and notes at hand, and its Tests one click away."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from fato_desk.campaign import playing, prep
from fato_desk.campaign.quest_records import Prepared, Scene
from fato_desk.campaign.setups import CheckToLoad
from fato_desk.odds import exact
from fato_desk.rules.check import Check
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.destinations import ToPrep
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem, command
from fato_desk.ui.widgets.layout import boxed, column, label, row
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns
from fato_desk.wording import prep as words
from fato_desk.wording.language import _


class SceneAtHand(QWidget):
    loaded = Signal(object)
    text_wanted = Signal(str)

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self.campaign = page, page.campaign
        self.next_check = command(page, _("Load the scene's next Test"), "J", self._load_next)
        self.use_text = command(page, _("Put the scene's text in the Esito"), "Shift+K", self._use_text)
        self.tools = boxed(row(None, MenuButton(_("Scenes"), self.menu, "quiet")))
        self._last: str | None = None

    def _build(self) -> None:
        from fato_desk.ui.widgets.lists import NameList
        from fato_desk.ui.widgets.reading_pane import ReadingPane

        self.notes = ReadingPane(_("Private notes"))
        self.text = ReadingPane(_("For the players"))
        self._use_button = Button.of(self.use_text, _("Into the Esito"), "quiet")
        self.checks = NameList(_("Prepared Tests"))
        self.checks.setMinimumHeight(24)
        self.checks.itemClicked.connect(lambda: self.load(self.checks.read()))
        self.checks.itemActivated.connect(lambda: self.load(self.checks.read()))
        self._private = label(_("For you alone"), "secret")
        public = row(label(_("For the players"), "accent"), None, self._use_button)
        texts = column(public, (self.text, 1), self._private, (self.notes, 1), gap=0)
        self.setLayout(row((texts, 5), (self.checks, 4)))

    def _takers(self, prepared: Prepared) -> list[tuple[Sheet, Check]]:
        seated = playing.sheets_of(self.campaign, self.campaign.at_table(), current=True)
        return playing.takers(self.campaign, prepared, [sheet for sheet in seated if not sheet.is_png])

    def present(self, scene: Scene) -> None:
        from fato_desk.ui.widgets.lists import Listed

        if not self.layout():
            self._build()
        notes, text = (prep.text_of(self.campaign, scene, which) for which in prep.TEXTS)
        self.notes.fill(notes)
        self.text.fill(text or _("This scene has no text for the players."))
        for widget, shown in ((self.notes, notes), (self._private, notes), (self._use_button, text)):
            widget.setVisible(bool(shown))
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

    def _use_text(self) -> None:
        scene = playing.scene_at_table(self.campaign)
        if scene and (text := prep.text_of(self.campaign, scene, "text").strip()):
            self.text_wanted.emit(text)
        else:
            self._page.desk.refuse(Refusal(Cause.NO_TEXT))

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
            self.use_text,
            (_("Edit this scene"), lambda: page.desk.go_to(ToPrep(now.id))),
        ]
