"""The whole forecast of the Scontro under way. It follows the table while it is open."""

from functools import partial

from fato_desk.campaign.quests import casting
from fato_desk.campaign.table import sides
from fato_desk.forecast import lineup
from fato_desk.rules.character import Character, Role
from fato_desk.ui.forms.forecast.pane import FightPane
from fato_desk.ui.pages.table.sides_menu import sides_menu
from fato_desk.ui.widgets.buttons import MenuButton, MenuItem
from fato_desk.ui.widgets.layout import column
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.language import _


class OutlookForm(Popover):
    def __init__(self, page: Page) -> None:
        super().__init__(page, _("The Scontro, from here"), _("Close"), about=page.live_giocata)
        self._desk, self._campaign, run = page.desk, page.campaign, page.desk.run
        self.sides = MenuButton(_("Who is on which side"), self._sides_menu, "link")
        self.pane = FightPane(
            page, self._arm, lambda conduct: run(partial(sides.set_conduct, conduct=conduct)), at_table=True
        )
        self.open(column((self.pane, 1)), self.accept_button, self.sides, height=540)
        self.refresh()

    def _arm(self, id: str, formula: str) -> None:
        self._desk.run(lambda draft: casting.arm(draft, id, formula))

    def _sides_menu(self) -> list[MenuItem]:
        seated = self._campaign.existing(Character, self._campaign.at_table())
        return [(each.name, sides_menu(self._desk, [each.id])) for each in seated if each.role is Role.PNG]

    def refresh(self) -> None:
        if not self.isHidden() and self._campaign.live:
            self.pane.present(partial(lineup.at_table, self._campaign))

    def accept(self) -> None:
        self.dismiss()
