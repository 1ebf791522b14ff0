"""What the forms of a quest, a scene and a prepared Test share."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QFrame

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.ownership import joined_id
from fato_desk.campaign.model.quest_records import Prepared, Quest
from fato_desk.campaign.model.story_records import Place
from fato_desk.campaign.quests import expected_party, prep
from fato_desk.campaign.quests.expected_party import ExpectedParty
from fato_desk.campaign.quests.prep_validation import Part
from fato_desk.campaign.story import world
from fato_desk.ui.forms.mentions import NamesLit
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
        if field == "place":
            return place.name if (place := self.campaign.find(Place, value)) else ""
        return item_lines.as_lines(value) if field in _ITEM_FIELDS else value

    def store(self, draft: Draft, id: str, field: str, value: Any) -> None:
        part: Part = draft.get(self._kind, id)
        if field in prep.texts_of(part) and not isinstance(part, Prepared):
            prep.write(draft, part, field, value)
        elif field == "place":
            prep.edit(draft, part, place=world.named(draft, Place, value))
        else:
            parsed = tuple(item_lines.parse_many(value)) if field in _ITEM_FIELDS else value
            prep.edit(draft, part, **{field: parsed})

    def light_names(self, *which: str) -> None:
        for each in which:
            NamesLit(self.form.fields[each], self.desk, partial(self._note_id, each))

    def _note_id(self, which: str) -> str:
        return joined_id(self.form.subject, which)

    def show_part(self, part: Any) -> None:
        self.part = part
        self.form.show(part.id, self.value)

    def party(self, quest: Quest) -> ExpectedParty:
        return expected_party.of(self.campaign, quest, current=self.desk.weigh_current_state)
