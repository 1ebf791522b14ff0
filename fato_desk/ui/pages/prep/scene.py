"""A scene, read from top to bottom and edited where it stands."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.quest_records import Scene
from fato_desk.ui.forms.items_reading import ItemsReading
from fato_desk.ui.forms.mentions import NamesLit
from fato_desk.ui.pages.prep.checks import ChecksBlock
from fato_desk.ui.pages.prep.exits import ExitsBlock
from fato_desk.ui.pages.prep.fight import FightBlock
from fato_desk.ui.pages.prep.pane import Pane
from fato_desk.ui.widgets.buttons import Button, command
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.inline import Prose, inline
from fato_desk.ui.widgets.layout import boxed, column, label, row, scroll_soon, scrolling
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.tabbing import OWN_ORDER
from fato_desk.wording.language import _
from fato_desk.wording.pasting import with_speech

_LINES_OF_A_LAPTOP = 36


class ScenePane(Pane):
    def __init__(self, page: Page, tools: QWidget) -> None:
        super().__init__(page, Scene)
        add = self.form.add
        self.name = add("name", inline(TextField(name=_("Name of the scene")), "title"))
        self.text = add("text", Prose(_("What you will post in the chat"), _("For the players")))
        self.notes = add("notes", Prose(_("Your own notes: the players never see them"), _("Private notes")))
        for each in (self.text, self.notes):
            NamesLit(each, page.desk)
        self.name.returnPressed.connect(self.text.setFocus)
        self.checks, self.fight, self.exits = ChecksBlock(page), FightBlock(page), ExitsBlock(page)
        self.loot = add("loot", TextField(_("12 coins, Dagger 1d4, Potion (heals 1d6)"), _("Loot")))
        self.loot_reading = ItemsReading(self.loot, page.campaign)
        self._loot_line = boxed(
            column(row(label(" " + _("Loot"), "strong"), (self.loot, 1)), self.loot_reading, gap=2)
        )
        self.commands = [
            command(page, _("New Test"), "Ctrl+T", lambda: self._go_to(self.checks.adding)),
            command(page, _("Add PNGs"), "Ctrl+P", lambda: self._go_to(self.fight.adding)),
            command(page, _("New exit"), "Ctrl+U", self._add_exit),
            command(page, _("Loot"), "Ctrl+B", lambda: self._go_to(self.loot)),
        ]
        names = ("Test", "PNG", _("Exit"), _("Loot"))
        foot = row(
            *(Button.of(each, name) for each, name in zip(self.commands, names, strict=True)), None, gap=4
        )
        copy = Button(
            _("Copy for the chat"),
            lambda: self.desk.copy_for_chat(lambda: with_speech(self.text.read())),
            "link",
        )
        texts = column(
            row(label(" " + _("For the players"), "public"), None, copy),
            self.text,
            label(" " + _("For you alone"), "secret"),
            self.notes,
            gap=1,
        )
        self.body = scrolling(column(texts, self.checks, self.fight, self._loot_line, self.exits, None))
        if contents := self.body.widget():
            contents.setProperty(OWN_ORDER, [self.text, self.notes])
        self.setLayout(column(row((self.name, 1), tools), (self.body, 1), foot, gap=4))
        self.setProperty(OWN_ORDER, [self.name, self.body])

    def _go_to(self, field: TextField) -> None:
        self.page.bring(self)
        (self._loot_line if field is self.loot else field).show()
        field.take_focus()
        scroll_soon(field)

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
        self.show_part(scene)
        for block in (self.checks, self.fight, self.exits):
            block.present(scene)
        self._loot_line.setVisible(
            bool(self.loot.text()) or (not is_another and not self._loot_line.isHidden())
        )
        if is_another:
            self.body.verticalScrollBar().setValue(0)
