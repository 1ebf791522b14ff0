"""What the forms of a quest, a scene and a prepared Test share."""

from typing import Any

from PySide6.QtWidgets import QFrame

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.quest_records import Prepared, Quest
from fato_desk.campaign.quests import expected_party, prep
from fato_desk.campaign.quests.expected_party import ExpectedParty
from fato_desk.campaign.quests.prep_validation import Part
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import item_lines

_ITEM_FIELDS = ("loot", "prize")


class Pane(QFrame):
    """Its fields are named as the part's own, or as its long texts."""

    def __init__(self, page: Page, kind: type[Part], name: str = "") -> None:
        super().__init__()
        self.page, self.desk, self.campaign = page, page.desk, page.campaign
        self.part: Any = None
        self._kind = kind
        self.form = StoringForm(self, page.desk, name or kind.__name__, self.store)

    def value(self, field: str) -> Any:
        if field in prep.texts_of(self.part):
            return prep.text_of(self.campaign, self.part, field)
        value = getattr(self.part, field)
        return item_lines.as_lines(value) if field in _ITEM_FIELDS else value

    def store(self, draft: Draft, id: str, field: str, value: Any) -> None:
        part: Part = draft.get(self._kind, id)
        if field in prep.texts_of(part) and not isinstance(part, Prepared):
            prep.write(draft, part, field, value)
        else:
            parsed = tuple(item_lines.parse_many(value)) if field in _ITEM_FIELDS else value
            prep.edit(draft, part, **{field: parsed})

    def show_part(self, part: Any) -> None:
        self.part = part
        self.form.show(part.id, self.value)

    def party(self, quest: Quest) -> ExpectedParty:
        return expected_party.of(self.campaign, quest, current=self.desk.weigh_current_state)
