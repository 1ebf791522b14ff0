"""Where one page can send the Fato, and what is shown there."""

from pathlib import Path
from typing import ClassVar

from msgspec import Struct

from fato_desk.campaign.model.quest_records import Prepared, Quest, Scene
from fato_desk.campaign.model.records import CatalogueEntry, Giocata, PostDraft
from fato_desk.campaign.model.setups import CheckToLoad
from fato_desk.campaign.model.state import Campaign
from fato_desk.rules.character import Character, Role
from fato_desk.rules.characteristics import Task


class ToTable(Struct, frozen=True):
    PAGE: ClassVar[str] = "table"
    character: str | None = None
    check: CheckToLoad | Prepared | Task | None = None
    draft: PostDraft | None = None
    log: Path | None = None  # of the chat, to read


class ToCharacters(Struct, frozen=True):
    PAGE: ClassVar[str] = "characters"
    character: str | None = None
    new: Role | None = None


class ToTrame(Struct, frozen=True):
    PAGE: ClassVar[str] = "trame"
    topic: str | None = None  # a trama, a place or a faction
    pending: bool = False  # what is due in all of them, and the PE to report
    file: Path | None = None  # from another Fato


class ToPrep(Struct, frozen=True):
    PAGE: ClassVar[str] = "prep"
    part: str | None = None  # a quest, a scene or a Test
    file: Path | None = None  # to import
    forecast: bool = False  # where only one part of the page fits, that one


class ToOdds(Struct, frozen=True):
    PAGE: ClassVar[str] = "odds"


class ToJournal(Struct, frozen=True):
    PAGE: ClassVar[str] = "journal"
    character: str | None = None
    entry: int | None = None
    giocata: str | None = None


class ToCatalogues(Struct, frozen=True):
    PAGE: ClassVar[str] = "catalogues"
    kind: type[CatalogueEntry] | None = None
    house_rules: bool = False


Destination = ToTable | ToCharacters | ToTrame | ToPrep | ToOdds | ToJournal | ToCatalogues


def page_of(campaign: Campaign, id: str) -> Destination:
    """Return where a character, a quest, a scene, a giocata, a trama, a place or a faction is shown."""
    if campaign.find(Character, id):
        return ToCharacters(id)
    if campaign.find(Giocata, id):
        return ToJournal(giocata=id)
    return ToPrep(id) if campaign.find(Scene, id) or campaign.find(Quest, id) else ToTrame(id)
