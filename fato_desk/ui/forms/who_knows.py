"""This list says who knows a note."""

from typing import Any

from fato_desk.campaign.model.state import Campaign
from fato_desk.rules.character import Character
from fato_desk.ui.widgets.compound import ManyChoice
from fato_desk.wording.language import _

EVERYONE_KNOWS = "*"


class WhoKnows(ManyChoice):
    """A note is known to nobody, to some PGs, or to everyone."""

    def __init__(self) -> None:
        super().__init__(_("Who knows it"), _("for you alone"))

    def offer_pgs(self, campaign: Campaign, also: tuple[str, ...] = ()) -> None:
        pgs = campaign.existing(Character, dict.fromkeys((*campaign.active_pgs(), *also)))
        seated = set(campaign.at_table())
        pgs.sort(key=lambda each: each.id not in seated)
        everyone = (EVERYONE_KNOWS, _("public"), _("Everyone: it goes into the resoconto"))
        self.offer_many([everyone, *((each.id, each.name, each.name) for each in pgs)])

    def toggle(self, value: Any) -> None:
        self.fill([each for each in self.read() if (each == EVERYONE_KNOWS) == (value == EVERYONE_KNOWS)])
        super().toggle(value)

    def audience(self) -> dict[str, Any]:
        return audience_of(self.read())


def audience_of(ticked: tuple[str, ...]) -> dict[str, Any]:
    return {
        "public": EVERYONE_KNOWS in ticked,
        "known_to": tuple(each for each in ticked if each != EVERYONE_KNOWS),
    }
