"""The form that files giocate and quests under a trama."""

from fato_desk.campaign.model.quest_records import Quest
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.story_records import Trama
from fato_desk.campaign.quests import prep
from fato_desk.campaign.story import trame
from fato_desk.ui.widgets.layout import column, label
from fato_desk.ui.widgets.lists import TickList
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import days
from fato_desk.wording.language import _


class FilingForm(Popover):
    def __init__(self, page: Page, id: str) -> None:
        campaign, title = page.campaign, _("What belongs to “{name}”", name=page.campaign.get(Trama, id).name)
        super().__init__(page, title, _("Apply"), about=lambda: campaign.get(Trama, id).id)
        self._owner, self._id = page, id
        self._parts: list[Quest | Giocata] = [*prep.quests(campaign), *reversed(campaign.giocate_by_day())]
        self.list = TickList(title)
        self.list.offer(
            [self._line(each) for each in self._parts], [each.trama == id for each in self._parts]
        )
        hint = (
            _("A giocata brings its notes, threads and meetings along.")
            if self._parts
            else _("There is no giocata or quest yet.")
        )
        self.open(column(label(hint, "muted", wrap=True), (self.list, 1)), self.list, height=440)

    def _line(self, part: Quest | Giocata) -> str:
        other = self._owner.campaign.find(Trama, part.trama) if part.trama != self._id else None
        kind = "Quest" if isinstance(part, Quest) else days.short(part.day)
        return f"{kind} · {part.name}" + (f"  ({other.name})" if other else "")

    def accept(self) -> None:
        chosen = {each.id for each, is_ticked in zip(self._parts, self.list.read(), strict=True) if is_ticked}
        self._owner.desk.run(lambda draft: trame.file_under(draft, self._id, chosen), self.dismiss)
