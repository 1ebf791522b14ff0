"""What the forms of a quest, a scene and a prepared Test share."""

from typing import Any

from PySide6.QtWidgets import QWidget

from fato_desk.campaign import playing, prep
from fato_desk.campaign.draft import Draft
from fato_desk.campaign.quest_records import Quest
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.page import Page


class Pane(QWidget):
    def __init__(self, page: Page, kind: type[prep.Part]) -> None:
        super().__init__()
        self.page, self.desk, self.campaign = page, page.desk, page.campaign
        self.part: Any = None
        self._kind = kind
        self.form = StoringForm(self, page.desk, kind.__name__, self.store)

    def value(self, field: str) -> Any:
        return getattr(self.part, field)

    def store(self, draft: Draft, id: str, field: str, value: Any) -> None:
        prep.edit(draft, draft.get(self._kind, id), **{field: value})

    def show_part(self, part: Any) -> None:
        self.part = part
        self.form.show(part.id, self.value)

    def party(self, quest: Quest) -> list[Sheet]:
        return playing.sheets_of(
            self.campaign, playing.party_of(self.campaign, quest), current=self.desk.weigh_current_state
        )
