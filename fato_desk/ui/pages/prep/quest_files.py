"""A quest comes in from a file or the clipboard, and goes out as a file or on paper."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.model.quest_records import Quest, Scene
from fato_desk.exchange import quests
from fato_desk.exchange.files import read_bytes
from fato_desk.exchange.quest_print import quest_document
from fato_desk.exchange.quest_text import outline, rich_text, writing
from fato_desk.exchange.quest_text.lines import DocumentLine
from fato_desk.rules.refusal import Refusal
from fato_desk.ui.pages.prep.document_preview import DocumentPreview
from fato_desk.ui.pages.prep.printed_map import picture_of
from fato_desk.ui.widgets.buttons import MenuItem, command
from fato_desk.ui.widgets.files import ask_to_open
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.saving import as_pdf, save_as
from fato_desk.wording.language import _


class QuestFiles:
    def __init__(
        self, page: Page, open_quest: Callable[[], str | None], show_quest: Callable[[str], None]
    ) -> None:
        self._page, self._desk, self._campaign = page, page.desk, page.campaign
        self._open_quest, self._show_quest = open_quest, show_quest
        self.open = command(page, _("Import a document or a quest…"), "", self._ask)
        self.paste = command(page, _("Paste a quest"), "Ctrl+V", self._paste)

    def _ask(self) -> None:
        patterns = " ".join(f"*{each}" for each in (*rich_text.SUFFIXES, quests.SUFFIX))
        if path := ask_to_open(self._page, self.open.iconText(), patterns):
            self.bring_in(path)

    def _preview(self, name: str, read: Callable[[], list[DocumentLine]]) -> None:
        self._desk.job.start(
            lambda: outline.of(read()), partial(DocumentPreview, self._page, name, self._show_quest)
        )

    def _paste(self) -> None:
        copied = QGuiApplication.clipboard().mimeData()
        text, html = (copied.text(), copied.html()) if copied else ("", "")
        self._preview(_("New quest"), partial(rich_text.from_clipboard, text, html, _("the clipboard")))

    def takes_the_paste(self, text: str, html: str) -> bool:
        """Say whether what is being pasted into a field has scenes, and if so show it as a quest."""
        try:
            is_a_quest = len(text) > 0 and outline.has_marked_scenes(rich_text.from_clipboard(text, html, ""))
        except Refusal:
            return False
        if is_a_quest:
            self._paste()
        return is_a_quest

    def bring_in(self, path: Path) -> None:
        def imported(step: Step) -> None:
            self._page.show_step(step)
            self._page.announce(step)

        if path.suffix.lower() != quests.SUFFIX:
            self._preview(path.stem, lambda: rich_text.from_file(read_bytes(path), path.name))
        else:
            self._desk.run(
                lambda draft: quests.bring_in(
                    draft, quests.read(read_bytes(path), path.name), self._open_quest()
                ),
                imported,
            )

    def _as_pdf(self, quest: Quest) -> bytes:
        with self._page.working():
            scene_map = picture_of(self._campaign, quest)
            return as_pdf(
                quest.name,
                quest_document(self._campaign, quest, scene_map, current=self._desk.weigh_current_state),
            )

    def menu(self, quest: Quest, part: Quest | Scene) -> list[MenuItem]:
        campaign, save = self._campaign, partial(save_as, self._desk, self._page)
        return [
            (
                _("Save the quest as text…"),
                partial(
                    save, quest.name, writing.SUFFIX, lambda: writing.as_markdown(campaign, quest).encode()
                ),
            ),
            (_("Print the quest to PDF…"), partial(save, quest.name, ".pdf", partial(self._as_pdf, quest))),
            (
                _("Export the quest…") if part is quest else _("Export the scene…"),
                partial(save, part.name, quests.SUFFIX, partial(quests.export, campaign, part)),
            ),
            self.open,
            self.paste,
        ]
