"""A giocata's name, trama, place, date and Fato, which can be changed at any time."""

from PySide6.QtWidgets import QFormLayout

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Place, Trama
from fato_desk.campaign.story import world
from fato_desk.campaign.table import giocate
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.day_field import DayField
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import add_line, form_layout, row
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.language import _


def trame_on_offer(campaign: Campaign) -> list[tuple[str | None, str]]:
    every = sorted(campaign.by_name(Trama), key=lambda each: each.ended)
    return [(None, _("No trama")), *((each.id, each.name) for each in every)]


def trama_choice(campaign: Campaign) -> Choice:
    return Choice(_("Trama"), trame_on_offer(campaign))


class TramaAndPlace:
    """These are two lines of a form. A place that is new is created."""

    def __init__(self, campaign: Campaign, lines: QFormLayout, trama: str | None, place: str | None) -> None:
        self.trama, self.place = (
            trama_choice(campaign),
            TextField(_("A known place, or a new name"), _("Place")),
        )
        self.trama.fill(trama)
        self.place.fill(found.name if (found := campaign.find(Place, place)) else "")
        self.place.suggest([each.name for each in campaign.by_name(Place)])
        add_line(lines, _("Trama"), self.trama)
        add_line(lines, _("Place"), self.place)

    def read(self, draft: Draft) -> dict[str, str | None]:
        return {"trama": self.trama.read(), "place": world.named(draft, Place, self.place.text())}


class GiocataForm(Popover):
    def __init__(self, page: Page, id: str) -> None:
        campaign, lines = page.campaign, form_layout()
        super().__init__(page, _("Giocata"), _("Apply"), about=lambda: campaign.get(Giocata, id).id)
        self._desk, self._id, giocata = page.desk, id, campaign.get(Giocata, id)
        self.name, self.day = TextField(name=_("Name of the giocata")), DayField()
        self.fato = TextField(_("who runs it"), "Fato")
        for field, value in ((self.name, giocata.name), (self.fato, giocata.fato)):
            field.fill(value)
        self.day.fill(giocata.day)
        self.fato.suggest(sorted({each.fato for each in campaign.all(Giocata)}))
        add_line(lines, _("Name"), self.name)
        self.where = TramaAndPlace(campaign, lines, giocata.trama, giocata.place)
        add_line(lines, _("Date"), row(self.day, None))
        add_line(lines, "Fato", self.fato)
        fields = {"name": self.name, "trama": self.where.trama, "place": self.where.place, "fato": self.fato}
        self.kept = KeptFields(page.desk.typed, "rename", **fields)
        self.open(lines, self.name)

    def accept(self) -> None:
        def change(draft: Draft) -> None:
            typed = {"name": self.name.text(), "dated": self.day.read(), "fato": self.fato.text()}
            giocate.edit(draft, self._id, **typed, **self.where.read(draft))

        self._desk.run(change, self.dismiss)
