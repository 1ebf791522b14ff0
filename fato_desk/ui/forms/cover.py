"""The form that gives PNGs a cover name, at the table or before they come to it."""

from fato_desk.campaign.model.draft import Draft, require_someone
from fato_desk.campaign.secrets import disguises
from fato_desk.rules.character import Character, Role
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import column, label
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import story
from fato_desk.wording.language import _


class CoverForm(Popover):
    def __init__(self, page: Page, people: list[str]) -> None:
        campaign, self._people = page.campaign, require_someone(people)
        targets = campaign.existing(Character, people)
        if pg := next((each for each in targets if each.role is Role.PG), None):
            raise Refusal(Cause.ONLY_PNG, name=pg.name)
        names, self._are_seated = story.names(campaign, people), page.IS_TABLE

        def subject() -> str:
            giocata = page.live_giocata() if self._are_seated else ""
            return giocata + "".join(campaign.who(each).id for each in people)

        super().__init__(page, _("The players know {name} as…", name=names), _("Apply"), about=subject)
        self._desk = page.desk
        self.name = TextField(names, _("Cover name"))
        covers = (
            campaign.disguise(each.id).cover_as_typed or disguises.lasting_cover(campaign, each)
            for each in targets
        )
        self.name.fill(next(filter(None, covers), ""))
        lasts = (
            _("It holds in this giocata.")
            if all(each.copy_in for each in targets)
            else _("It lasts from one giocata to the next.")
        )
        hint = label(f"{lasts} {_('Leave it empty for the true name.')}", "small", wrap=True)
        self.kept = KeptFields(page.desk.typed, "cover", cover=self.name)
        self.open(column(self.name, hint), self.name)

    def _give(self, draft: Draft) -> None:
        if self._are_seated:
            disguises.give_cover(draft, self._people, self.name.text())
        else:
            disguises.set_cover(draft, self._people[0], self.name.text())

    def accept(self) -> None:
        self._desk.run(self._give, self.dismiss)
