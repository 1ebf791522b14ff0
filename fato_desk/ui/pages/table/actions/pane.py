"""The tab Azioni takes pastes, knows which posts are open, and enters their dice."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.model.events import Saying
from fato_desk.campaign.model.records import ChatPost, Giocata
from fato_desk.campaign.story import chat_dice, chat_posts, chat_rolls
from fato_desk.campaign.story.chat_dice import PastedDice
from fato_desk.ui.widgets.buttons import Button, MenuItem, Run, command
from fato_desk.ui.widgets.layout import boxed, column, row
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.language import _

if TYPE_CHECKING:
    from fato_desk.ui.pages.table.actions.posts_text import PostsText


class ActionsPane(QWidget):
    arrived = Signal()  # something was pasted
    rolled = Signal(object)  # the Step that entered dice
    sent_to_panel = Signal(object)  # PastedDice, whose roll the Fato is to set up
    whisper_wanted = Signal(object)  # an Address

    def __init__(self, page: Page, selection: Callable[[], list[str]], paste_party: Run) -> None:
        super().__init__()
        self._paste_party = paste_party
        self._page, self._desk, self._campaign, self._selection = page, page.desk, page.campaign, selection
        self._open: list[ChatPost] = []
        self._of_strangers: list[ChatPost] = []
        self.dice: list[PastedDice] = []
        self.paste = command(page, _("Paste the chat"), "Ctrl+V", self._paste)
        self._use_all = command(page, _("Use the pasted dice as proposed"), "Shift+U", self._enter_all)
        self._open_log = command(page, _("Open a saved log…"), "", self._ask_for_log)
        self._count = command(page, _("Count the actions, or record a training…"), "", self._show_counts)
        self.use_all = Button(_("Use the dice"), self._use_all.trigger, "primary", _("Enter"))
        self.use_all.setToolTip(self._use_all.text())
        self._paste_button = Button.of(self.paste)
        self.tools = boxed(row(None, self.use_all, self._paste_button, gap=4))
        self.use_all.hide()

    @cached_property
    def text(self) -> "PostsText":
        from fato_desk.ui.pages.table.actions.posts_text import PostsText

        text = PostsText(self._page, self._selection, self.paste, self._open_log, self._count)
        text.clicked.connect(self.take_keys)
        text.dice_taken.connect(self._take)
        text.sent_to_panel.connect(self.sent_to_panel)
        text.whisper_wanted.connect(self.whisper_wanted)
        self.setLayout(column(text))
        return text

    def take_keys(self) -> None:
        """Enter uses the lit dice, if there are any. Otherwise the keys are the table's."""
        (self.use_all if self.use_all.isVisibleTo(self._page) else self._page).setFocus()

    def menu(self) -> list[MenuItem]:
        return [self.paste, self._use_all, self._open_log, self._count]

    def _paste(self) -> None:
        from fato_desk.ui.pages.table.actions import reading

        if self._campaign.roster() or reading.is_chat_copied():
            reading.paste(self._desk, self.arrived.emit)
        else:
            self._paste_party()

    def _ask_for_log(self) -> None:
        from fato_desk.ui.widgets.files import ask_to_open

        if path := ask_to_open(self._page, _("Open a saved log…"), "*.html *.htm *.mhtml *.mht *.txt *.log"):
            self.open_log(path)

    def open_log(self, path: Path) -> None:
        from fato_desk.ui.pages.table.actions import reading

        reading.open_log(self._desk, path, self.arrived.emit)

    def _show_counts(self) -> None:
        from fato_desk.ui.pages.table.actions.counts import CountsForm

        CountsForm(self._page)

    def follow(self, step: Step | None) -> None:
        if step is None or step.touches(ChatPost, Giocata):
            self._open = chat_posts.still_open(self._campaign)
            self._of_strangers = chat_posts.of_strangers(self._campaign)

    @property
    def open_posts(self) -> Sequence[ChatPost]:
        return self._open

    def unanswered(self) -> list[ChatPost]:
        return [each for each in self._open if not chat_posts.is_answered(self._campaign, each)]

    def count(self) -> int:
        """Dice count only where their speaker has written nothing."""
        unanswered = self.unanswered()
        posters = {each.said.speaker for each in unanswered if each.said.kind is not Saying.DICE}
        rollers = {each.said.speaker for each in unanswered if each.has_unused_dice}
        return sum(each.said.kind is not Saying.DICE for each in unanswered) + len(rollers - posters)

    def _propose(self) -> None:
        rollers = dict.fromkeys(each.character for each in self._open if each.has_unused_dice)
        self.dice = [
            dice
            for each in filter(None, rollers)
            for dice in chat_dice.proposals(self._campaign, each, self._open)
        ]

    def _enter_all(self) -> None:
        self._propose()
        if sure := [each for each in self.dice if each.is_sure]:
            self._desk.run(partial(chat_rolls.enter_all, proposed=sure), self.rolled.emit)
        else:
            self._desk.said.emit(_("No pasted dice have a use to take as it is."))

    def _take(self, dice: PastedDice) -> None:
        if dice.fits:
            self._desk.run(partial(chat_rolls.enter, dice=dice), self.rolled.emit)
        else:
            self.sent_to_panel.emit(dice)

    def refresh(self) -> None:
        self._propose()
        sure = sum(each.is_sure for each in self.dice)
        self.use_all.setText(_("Use the {n} throws", n=sure) if sure > 1 else _("Use the dice"))
        self.use_all.setVisible(sure > 0)
        self._paste_button.setVisible(not sure)
        self.text.present(self._open, self._of_strangers, self.dice)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self.refresh()
