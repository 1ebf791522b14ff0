"""The tab In sospeso counts what is pending, and writes it out when it is shown."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.story_records import Memo, Trama
from fato_desk.campaign.quests import playing
from fato_desk.campaign.roster import pe_reports
from fato_desk.campaign.story import memos, posts, trame
from fato_desk.campaign.story.briefing import arrive_wounded
from fato_desk.rules.refusal import Refusal
from fato_desk.ui.widgets.layout import column
from fato_desk.ui.widgets.page import Page

if TYPE_CHECKING:
    from fato_desk.ui.pages.table.standing_text import StandingText


class WhereThingsStand(QWidget):
    def __init__(
        self,
        page: Page,
        show_scene: Callable[[], None],
        selection: Callable[[], list[str]],
        add_to_esito: Callable[[str], None],
    ) -> None:
        super().__init__()
        self._page, self.desk, self.campaign = page, page.desk, page.campaign
        self._show_scene, self._selection, self._add_to_esito = show_scene, selection, add_to_esito
        self._threads: list[Memo] = []

    @cached_property
    def text(self) -> "StandingText":
        from fato_desk.ui.pages.table.standing_text import StandingText

        text = StandingText(self._page, self._show_scene, self._selection, self._add_to_esito)
        self.setLayout(column(text))
        return text

    def follow(self, step: Step | None) -> None:
        """In a trama, the threads of the others are left out until they are due."""
        if step is None or step.touches(Memo, Giocata, Trama):
            campaign, here, today = self.campaign, trame.at_table(self.campaign), date.today()
            self._threads = [
                each
                for each in memos.open_threads(campaign)
                if not here or memos.is_due(each, today) or trame.of_memo(campaign, each) in (None, here)
            ]

    def count(self) -> int:
        campaign = self.campaign
        owed = sum(
            len(set(each.waiting).intersection(campaign.at_table())) for each in campaign.requests_here()
        )
        unsent = len(posts.unsent_whispers(campaign)) + len(self.desk.outbox.waiting)
        return owed + len(campaign.owed_blows()) + unsent + len(self._threads)

    @property
    def has_a_briefing(self) -> bool:
        so_far = trame.StorySoFar(self.campaign, trama) if (trama := trame.at_table(self.campaign)) else None
        return bool((so_far and (len(so_far.giocate) > 1 or so_far.memos)) or arrive_wounded(self.campaign))

    def has_anything(self) -> bool:
        campaign = self.campaign
        is_in_a_story = playing.scene_at_table(campaign) or trame.at_table(campaign)
        is_owed = self.count() or arrive_wounded(campaign) or pe_reports.waiting(campaign)
        with suppress(Refusal):  # a lost file is reported by whatever shows its journal
            return bool(is_in_a_story or is_owed or self.desk.journal.last_post(campaign.live_id))
        return False

    def refresh(self) -> None:
        self.text.present(self._threads)
