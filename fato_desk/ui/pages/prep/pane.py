"""What the forms of a quest, a scene and a prepared Test share."""

from typing import Any

from PySide6.QtWidgets import QWidget

from fato_desk.campaign import playing, prep
from fato_desk.campaign.records import Quest
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.widgets.form import Form
from fato_desk.ui.widgets.page import Page


class Pane(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page, self.desk, self.campaign = page, page.desk, page.campaign
        self.part: Any = None
        self.form = Form(self, self.store)
        self.desk.flushing.connect(self.form.flush)

    def value(self, field: str) -> Any:
        return getattr(self.part, field)

    def changes(self, field: str) -> dict[str, Any]:
        return {field: self.form.read(field)}

    def store(self, field: str) -> bool:
        return self.desk.run(lambda draft: prep.edit(draft, self.part, **self.changes(field)))

    def show_part(self, part: Any) -> None:
        afresh, self.part = self.part is None or self.part.id != part.id, part
        self.form.fill(self.value, afresh=afresh)

    def party(self, quest: Quest) -> list[Sheet]:
        return playing.sheets_of(
            self.campaign, playing.party_of(self.campaign, quest), current=self.desk.weigh_current_state
        )
