"""The pages of an open campaign. Each is imported and built on first use, to keep the launch short."""

from typing import TYPE_CHECKING, assert_never

from fato_desk.campaign.model.event_traits import Home
from fato_desk.ui import destinations as to
from fato_desk.ui.desk import Desk
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.language import N_

if TYPE_CHECKING:
    from collections.abc import Callable

NAMES = {
    to.ToTable.PAGE: N_("Table"),
    to.ToCharacters.PAGE: N_("Characters"),
    to.ToTrame.PAGE: N_("Trame"),
    to.ToPrep.PAGE: N_("Prep"),
    to.ToOdds.PAGE: N_("Odds"),
    to.ToJournal.PAGE: N_("Journal"),
    to.ToCatalogues.PAGE: N_("Catalogues and rules"),
}
TABS = list(NAMES)[:-1]  # the catalogues are under the menu
HOMES: dict[Home, to.Destination | None] = {
    Home.TABLE: to.ToTable(),
    Home.SHEET: to.ToCharacters(),
    Home.PREP: to.ToPrep(),
    Home.TRAME: to.ToTrame(),
    Home.CATALOGUES: to.ToCatalogues(),
    Home.HOUSE_RULES: to.ToCatalogues(house_rules=True),
    Home.ANYWHERE: None,
}
FRONTS: dict[str, to.Destination] = {
    each.PAGE: each
    for each in (
        to.ToTable(),
        to.ToCharacters(),
        to.ToTrame(),
        to.ToPrep(),
        to.ToOdds(),
        to.ToJournal(),
        to.ToCatalogues(),
    )
}


def reach(destination: to.Destination, desk: Desk, built: Page | None) -> tuple[Page, "Callable[[], None]"]:
    """Its page, built if need be, and what shows the destination there."""
    match destination:
        case to.ToTable():
            from fato_desk.ui.pages.table.page import TablePage

            table = built if isinstance(built, TablePage) else TablePage(desk)
            return table, lambda: table.reveal(destination)
        case to.ToCharacters():
            from fato_desk.ui.pages.characters.page import CharactersPage

            characters = built if isinstance(built, CharactersPage) else CharactersPage(desk)
            return characters, lambda: characters.reveal(destination)
        case to.ToTrame():
            from fato_desk.ui.pages.trame.page import TramePage

            trame = built if isinstance(built, TramePage) else TramePage(desk)
            return trame, lambda: trame.reveal(destination)
        case to.ToPrep():
            from fato_desk.ui.pages.prep.page import PrepPage

            prep = built if isinstance(built, PrepPage) else PrepPage(desk)
            return prep, lambda: prep.reveal(destination)
        case to.ToOdds():
            from fato_desk.ui.pages.odds.page import OddsPage

            odds = built if isinstance(built, OddsPage) else OddsPage(desk)
            return odds, odds.refresh
        case to.ToJournal():
            from fato_desk.ui.pages.journal.page import JournalPage

            journal = built if isinstance(built, JournalPage) else JournalPage(desk)
            return journal, lambda: journal.reveal(destination)
        case to.ToCatalogues():
            from fato_desk.ui.pages.catalogues.page import CataloguesPage

            catalogues = built if isinstance(built, CataloguesPage) else CataloguesPage(desk)
            return catalogues, lambda: catalogues.reveal(destination)
        case _:
            assert_never(destination)
