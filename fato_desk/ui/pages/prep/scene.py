"""A scene, read from top to bottom and edited where it stands."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.quest_records import Scene
from fato_desk.campaign.model.story_records import Place
from fato_desk.campaign.quests import prep
from fato_desk.ui.forms.items_reading import ItemsReading
from fato_desk.ui.pages.prep.checks import ChecksBlock
from fato_desk.ui.pages.prep.clues import CluesBlock
from fato_desk.ui.pages.prep.exits import ExitsBlock
from fato_desk.ui.pages.prep.fight import FightBlock
from fato_desk.ui.pages.prep.lines import OpenPart, SummaryRow
from fato_desk.ui.pages.prep.pane import Pane
from fato_desk.ui.widgets.buttons import MenuButton, command
from fato_desk.ui.widgets.choices import Tick
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.inline import Prose, inline, with_caption
from fato_desk.ui.widgets.layout import ShortLabel, boxed, column, label, row, scroll_soon, scrolling
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.tabbing import OWN_ORDER
from fato_desk.wording import prep as words
from fato_desk.wording.language import _
from fato_desk.wording.pasting import with_speech

_LINES_OF_A_LAPTOP = 36
_LOOT = "loot"


class ScenePane(Pane):
    def __init__(self, page: Page, tools: QWidget) -> None:
        super().__init__(page, Scene)
        add = self.form.add
        self.name = add("name", inline(TextField(name=_("Name of the scene")), "title"))
        self.text = add("text", Prose(_("What you will post in the chat"), _("For the players")))
        self.notes = add("notes", Prose(_("Your own notes: the players never see them"), _("Private notes")))
        self.light_names(*prep.TEXTS)
        self.place = add("place", inline(TextField(_("A known place, or a new name"), _("Place")), "value"))
        self._place_line = with_caption(" " + _("Place"), self.place, 1)
        self.clues = CluesBlock(page)
        self.name.returnPressed.connect(self.text.setFocus)
        self.opened = opened = OpenPart(self)
        opened.changed.connect(lambda: self.present(self.campaign.get(Scene, self.part.id)))
        self.checks, self.fight, self.exits = (
            ChecksBlock(page, opened),
            FightBlock(page, opened),
            ExitsBlock(page, opened),
        )
        self.rest = add("rest", Tick(_("A rest: full Vitalità and PM. Poison goes on")))
        self.healing = add("healing", inline(TextField("1d6", _("Healing")), "value"))
        self.healing.setFixedWidth(70)
        self._healing_line = boxed(row(label(" " + _("Each PG is healed by")), self.healing, None))
        self.loot = add("loot", TextField(_("12 coins, Dagger 1d4, Potion (heals 1d6)"), _("Loot")))
        self.loot_reading = ItemsReading(self.loot, page.campaign)
        self._loot_line = boxed(
            column(
                row(label(" " + _("Loot"), "strong"), (self.loot, 1), opened.closer()),
                self.loot_reading,
                gap=2,
            )
        )
        self.loot_summary = SummaryRow()
        self.loot_summary.clicked.connect(self._open_loot)
        self.commands = [
            command(
                page, _("New Test"), "Ctrl+T", lambda: self._go_to(self.checks.adding, self.checks.adding)
            ),
            command(
                page, _("Add PNGs"), "Ctrl+P", lambda: self._go_to(self.fight.adding, self.fight.adding_line)
            ),
            command(page, _("Loot"), "Ctrl+B", self._open_loot),
            command(
                page, _("A clue"), "Ctrl+I", lambda: self._go_to(self.clues.adding, self.clues.adding_line)
            ),
            command(page, _("Its place"), "", lambda: self._go_to(self.place, self._place_line)),
            command(page, _("A rest"), "", self._add_rest),
            command(page, _("A healing"), "", lambda: self._go_to(self.healing, self._healing_line)),
            command(page, _("New exit"), "Ctrl+U", self._add_exit),
        ]
        self.add = MenuButton("+ " + _("Add to the scene"), lambda: self.commands)
        foot = row(self.add, (ShortLabel(_("a Test, PNGs, a clue, loot, an exit…"), "small"), 1))
        texts = column(
            label(" " + _("For the players"), "public"),
            self.text,
            label(" " + _("For you alone"), "secret"),
            self.notes,
            gap=1,
        )
        self.body = scrolling(
            column(
                self._place_line,
                texts,
                self.checks,
                self.fight,
                self.clues,
                self.loot_summary,
                self._loot_line,
                self._healing_line,
                self.rest,
                self.exits,
                foot,
                None,
                gap=6,
            )
        )
        if contents := self.body.widget():
            contents.setProperty(OWN_ORDER, [self.text, self.notes])
        self.setLayout(column(row((self.name, 1), tools), (self.body, 1), gap=4))
        self.setProperty(OWN_ORDER, [self.name, self.body])

    def copy_text(self) -> None:
        self.desk.copy_for_chat(lambda: with_speech(self.text.read()))

    def _go_to(self, field: TextField, line: QWidget) -> None:
        self.page.bring(self)
        line.show()
        field.take_focus()
        scroll_soon(field)

    def _open_loot(self) -> None:
        self.opened.set(_LOOT)
        self._go_to(self.loot, self._loot_line)

    def _add_rest(self) -> None:
        self.page.bring(self)
        self.desk.run(lambda draft: prep.edit(draft, self.part, rest=True))

    def _add_exit(self) -> None:
        self.page.bring(self)
        self.exits.add()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A tall window gives its spare height to the texts."""
        spare = self.height() // self.fontMetrics().lineSpacing() - _LINES_OF_A_LAPTOP
        for each in (self.text, self.notes):
            each.keep_room_for(max(1, spare * 2 // 5))

    def present(self, scene: Scene) -> None:
        is_another = scene.id != self.form.subject
        if is_another:
            self.opened.id = None
            self.place.suggest([each.name for each in self.campaign.all(Place)])
        self.show_part(scene)
        for block in (self.checks, self.fight, self.clues, self.exits):
            block.present(scene)
        is_loot_open = self.opened.id == _LOOT or self.form.has_kept(scene.id, "loot")
        self._loot_line.setVisible(is_loot_open)
        self.loot_summary.present(_LOOT, _("Loot"), words.items_line(scene.loot))
        self.loot_summary.setVisible(bool(scene.loot) and not is_loot_open)
        for line, is_used in (
            (self._healing_line, self.healing.text()),
            (self.rest, scene.rest),
            (self._place_line, self.place.text()),
        ):
            line.setVisible(bool(is_used) or (not is_another and not line.isHidden()))
        if is_another:
            self.body.verticalScrollBar().setValue(0)
