"""An event's traits tell the rest of the app who may hear of it, and where and how it shows.

Whom an event names is worked out from its type, in `events.people_in`.
"""

from enum import Enum, auto
from typing import NamedTuple

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.events import What


class Home(Enum):
    """This is where an event's effect is seen, and so where undoing it leads."""

    TABLE = auto()
    SHEET = auto()
    PREP = auto()
    TRAME = auto()
    CATALOGUES = auto()
    HOUSE_RULES = auto()
    ANYWHERE = auto()

    @property
    def is_apart_from_play(self) -> bool:
        """Say whether it is no part of the giocata that happens to be under way."""
        return self in (Home.PREP, Home.TRAME)


class Showing(Enum):
    BOOKKEEPING = auto()  # left out at the table, and folded away in the Diario
    LINE = auto()
    NEWS = auto()  # happens by itself, so a notice points it out


class Reach(Enum):
    """This is how far an event may be told, unless it is secret or concerns someone hidden."""

    FATO = auto()
    PUBLIC = auto()
    ESITO = auto()  # public, and gathers under the Esito until the players are told


class Traits(NamedTuple):
    home: Home
    showing: Showing = Showing.LINE
    reach: Reach = Reach.FATO


def _all(traits: Traits, *kinds: What | type[e.Fact]) -> dict[What | type[e.Fact], Traits]:
    return dict.fromkeys(kinds, traits)


TRAITS = {
    **_all(
        Traits(Home.TABLE, Showing.LINE, Reach.ESITO),
        e.CheckRolled, e.MeleeRolled, e.ShotRolled, e.TreatmentRolled, e.GroupTallied, e.Requested,
        e.GaugeMoved, e.Corrected, e.EffectGiven, e.Disclosed, What.EFFECT_REMOVED, What.FLED,
    ),
    **_all(
        Traits(Home.TABLE, Showing.NEWS, Reach.ESITO),
        What.EFFECT_EXPIRED, What.CONTROL_AT_RISK, What.COLLAPSED, What.MUST_STAY_UP,
    ),
    **_all(
        Traits(Home.TABLE, Showing.LINE, Reach.PUBLIC),
        What.SCONTRO_STARTED, What.SCONTRO_ENDED, What.REVEALED, What.COVER_DROPPED, What.TURNO_BEGAN,
        What.RESTED, e.Posted, e.GaugeSet, What.WENT_AWAY, What.CAPTURED, What.CAME_BACK,
    ),
    **_all(Traits(Home.TABLE, Showing.BOOKKEEPING, Reach.PUBLIC), e.LineCopied),
    **_all(
        Traits(Home.TABLE),
        What.GIOCATA_STARTED, What.GIOCATA_RENAMED, What.GIOCATA_PAUSED, What.GIOCATA_RESUMED,
        What.GIOCATA_CLOSED, What.AS_WHEN_PAUSED, What.JOINED, What.JOINED_HIDDEN, What.LEFT, What.HIDDEN,
        What.PASSED_OVER, What.REQUEST_WITHDRAWN, What.DICE_HELD, What.ACTIONS_TAKEN,
        What.SCENE_PLAYED, What.COVER_GIVEN, What.BLOW_WAIVED, What.QUEST_ENDED, What.TEST_CLOSED,
        What.FOES_FIRST, e.Said, What.SPEAKER_NAMED,
    ),
    **_all(Traits(Home.TABLE, Showing.NEWS), What.RENUMBERED, What.AMBUSHED),
    **_all(Traits(Home.ANYWHERE, Showing.LINE, Reach.ESITO), e.ItemMoved),
    **_all(Traits(Home.ANYWHERE), What.EQUIPPED, What.STOWED, What.COPIES_UPDATED, What.ARMED),
    **_all(Traits(Home.ANYWHERE, Showing.BOOKKEEPING), What.ITEM_EDITED),
    **_all(Traits(Home.TABLE, Showing.BOOKKEEPING), What.LINES_DISCARDED, What.SIDES_EDITED),
    **_all(Traits(Home.TABLE, Showing.BOOKKEEPING), What.LINE_UNTICKED, What.LINE_TICKED),
    **_all(Traits(Home.TABLE, Showing.BOOKKEEPING), What.OLDER_SECRETS_KEPT, What.VITALITA_SHOWN),
    **_all(Traits(Home.TABLE, Showing.BOOKKEEPING), What.CHAT_PASTED, What.POSTS_SET_ASIDE),
    **_all(Traits(Home.ANYWHERE), e.Noted, What.THREAD_CLOSED),
    **_all(Traits(Home.TABLE, Showing.BOOKKEEPING), What.TURN_GIVEN, What.ACTED, What.NOT_ACTED, What.MOVED),
    **_all(
        Traits(Home.ANYWHERE, Showing.BOOKKEEPING),
        What.SUMMARY_EDITED, What.RESOCONTO_EDITED, What.MEMO_EDITED, What.MEMO_DELETED,
    ),
    **_all(Traits(Home.SHEET, Showing.LINE, Reach.PUBLIC), e.PeEntered, e.Trained),
    **_all(
        Traits(Home.SHEET),
        e.SheetEdited, What.CREATED, What.DUPLICATED, What.ARCHIVED, What.UNARCHIVED, What.DELETED,
        What.ABILITY_GIVEN, What.ABILITY_TAKEN, What.PARTY_IMPORTED, What.OFFSET_DROPPED,
    ),
    **_all(Traits(Home.SHEET, Showing.BOOKKEEPING), What.NOTES_EDITED),
    **_all(
        Traits(Home.PREP, Showing.BOOKKEEPING),
        What.PREP_ADDED, What.PREP_EDITED, What.PREP_MOVED, What.PREP_DELETED, What.PREP_IMPORTED,
        What.FIGHT_TUNED, What.CDS_TUNED, What.PNG_TUNED, What.PREP_DELETED_WITH_EXITS,
    ),
    **_all(
        Traits(Home.CATALOGUES, Showing.BOOKKEEPING),
        e.CatalogueEdited, What.ACTIONS_RESTORED, What.ABILITIES_IMPORTED,
    ),
    **_all(
        Traits(Home.TRAME, Showing.BOOKKEEPING),
        What.STORY_ADDED, What.STORY_EDITED, What.STORY_DELETED, What.FILED, What.TRAMA_ENDED,
    ),
    **_all(Traits(Home.ANYWHERE, Showing.LINE, Reach.ESITO), e.Learnt),
    **_all(Traits(Home.ANYWHERE), What.MADE_KNOWN, What.MADE_UNKNOWN, What.COVER_SET, What.COVER_LIFTED),
    **_all(Traits(Home.ANYWHERE), What.CLOCK_MOVED),
    **_all(Traits(Home.ANYWHERE, Showing.BOOKKEEPING), What.GIOCATA_EDITED, What.PE_REPORTED),
    **_all(Traits(Home.SHEET, Showing.BOOKKEEPING), What.FACTIONS_SET),
    **_all(Traits(Home.TRAME), What.TRAMA_SENT, What.TRAMA_RECEIVED),
    **_all(Traits(Home.HOUSE_RULES), e.HouseRuleChanged),
}  # fmt: skip


def traits_of(event: e.Event) -> Traits:
    return TRAITS[event.what if isinstance(event, e.Happened) else type(event)]
