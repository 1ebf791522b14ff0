"""A campaign holds the current records, and answers the common questions about them."""

from collections.abc import Iterable
from typing import Any, TypeVar

from fato_desk.campaign.model.events import Who
from fato_desk.campaign.model.ownership import joined_id
from fato_desk.campaign.model.records import (
    KINDS,
    CatalogueEntry,
    Disguise,
    Giocata,
    LastMoves,
    Note,
    OwedBlow,
    PeEntry,
    Record,
    Request,
    Status,
    Untold,
)
from fato_desk.campaign.model.story_records import Absence, Cover, Faction, FormerName, Place, Trama
from fato_desk.rules.abilities import Ability, Use
from fato_desk.rules.character import Character, Role
from fato_desk.rules.house import DEFAULTS, HouseRules
from fato_desk.rules.names import sort_key
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.rules.sheet import Sheet

R = TypeVar("R", bound=Record)
Named = TypeVar("Named", bound=Character | CatalogueEntry | Trama | Place | Faction)
Tables = dict[Any, dict[str, Any]]  # by record type, then by id


def _names_in(record: Record | None) -> object:
    if isinstance(record, Character):
        return record.name, record.other_names, record.copy_in
    return record if isinstance(record, Place | Faction | FormerName | Cover | Disguise) else None


class Campaign:
    """Readers never change a campaign in place. The order of `all` means nothing: undo shuffles it."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.tables: Tables = {kind: {} for kind in KINDS.values()}
        self._shared: set[type] = set()  # the tables that another campaign reads too
        self.sheets_made: dict[str, Sheet] = {}  # by character, until a record that they rest on changes
        self.from_names: dict[str, Any] = {}  # what is worked out from the names in use, until one changes
        for record in records:
            self.tables[type(record)][record.id] = record
        self.live = self._look_for_live()  # the giocata under way

    def _look_for_live(self) -> Giocata | None:
        return next((each for each in self.all(Giocata) if each.status is Status.LIVE), None)

    def replace_record(self, kind: type, id: str, record: Record | None) -> None:
        """Put the record in, or take it out, and forget what was worked out from the one before."""
        if kind in self._shared:
            self._shared.remove(kind)
            self.tables[kind] = dict(self.tables[kind])
        table = self.tables[kind]
        if _names_in(table.get(id)) != _names_in(record):
            self.from_names = {}
        if kind in (Character, Untold):
            self.sheets_made.pop(id, None)
        elif kind in (Ability, HouseRules):
            self.sheets_made.clear()
        if record is None:
            table.pop(id, None)
        else:
            table[id] = record
        if kind is Giocata:
            same = table.get(self.live.id) if self.live else None
            self.live = same if same and same.status is Status.LIVE else self._look_for_live()

    def snapshot(self) -> "Campaign":
        """Return a copy for another thread to read."""
        (copy := Campaign()).take_records_of(self)
        return copy

    def take_records_of(self, other: "Campaign") -> None:
        """The two share each table until either of them changes it."""
        self.tables, self.live, self.sheets_made, self.from_names = dict(other.tables), other.live, {}, {}
        self._shared, other._shared = set(self.tables), set(self.tables)

    def find(self, kind: type[R], id: str | None) -> R | None:
        return None if id is None else self.tables[kind].get(id)

    def get(self, kind: type[R], id: str) -> R:
        if (record := self.find(kind, id)) is None:
            raise Refusal(Cause.GONE)
        return record

    def all(self, kind: type[R]) -> list[R]:
        return list(self.tables[kind].values())

    def records(self) -> list[Record]:
        return [record for table in self.tables.values() for record in table.values()]

    def existing(self, kind: type[R], ids: Iterable[str]) -> list[R]:
        return [record for id in ids if (record := self.find(kind, id))]

    def by_name(self, kind: type[Named]) -> list[Named]:
        return sorted(self.all(kind), key=lambda record: (sort_key(record.name), record.id))

    @property
    def house(self) -> HouseRules:
        return self.find(HouseRules, DEFAULTS.id) or DEFAULTS

    @property
    def live_id(self) -> str | None:
        return self.live.id if self.live else None

    @property
    def moment(self) -> tuple[str | None, int | None]:
        """Return the id of the giocata under way and its turno, or two Nones."""
        return (giocata.id, giocata.turno) if (giocata := self.live) else (None, None)

    def require_live(self) -> Giocata:
        if (giocata := self.live) is None:
            raise Refusal(Cause.NO_GIOCATA)
        return giocata

    def giocate(self, *statuses: Status) -> list[Giocata]:
        """Return the giocate with those statuses, newest first."""
        found = (each for each in self.all(Giocata) if each.status in statuses)
        return sorted(found, key=lambda each: (each.started, each.id), reverse=True)

    def giocate_by_day(self) -> list[Giocata]:
        """Return all the giocate in the order of their dates, which the Fato may have changed."""
        return sorted(self.all(Giocata), key=lambda each: (each.day, each.started, each.id))

    def disguise(self, character: str, giocata: str | None = None) -> Disguise:
        """Return the character's disguise in that giocata, which by default is the one under way."""
        giocata = giocata or self.live_id
        id = joined_id(giocata, character)
        return self.find(Disguise, id) or Disguise(id, giocata or "", character)

    def disguises(self, giocata: str | None) -> list[Disguise]:
        return [each for each in self.all(Disguise) if each.giocata == giocata]

    def who(self, id: str) -> Who:
        character = self.get(Character, id)
        disguise = self.disguise(id)
        return Who(id, character.name, character.role, disguise.hidden, disguise.cover, character.gender)

    def opponent(self, character: str | None) -> Who | None:
        """Return None for a missing opponent, who may have been deleted while the roll was awaited."""
        return self.who(found.id) if (found := self.find(Character, character)) else None

    def sheet(self, id: str) -> Sheet:
        if id not in self.sheets_made:
            self.sheets_made[id] = self.sheet_of(self.get(Character, id))
        return self.sheets_made[id]

    def sheet_of(self, character: Character) -> Sheet:
        """Return its sheet. The character may differ from the stored one."""
        if (made := self.sheets_made.get(character.id)) and made.character is character:
            return made
        untold = self.find(Untold, character.id)
        secret_items = untold.wholly_unknown(character.items) if untold else frozenset()
        return Sheet(character, tuple(self.existing(Ability, character.abilities)), self.house, secret_items)

    def untold(self, character: str) -> Untold:
        return self.find(Untold, character) or Untold(character)

    def subject(self, id: str | None) -> Character | Place | Faction | None:
        """Return what a name in a text may stand for."""
        return self.find(Character, id) or self.find(Place, id) or self.find(Faction, id)

    def pgs_of(self, giocata: Giocata) -> list[str]:
        """Return the PGs who have played in it."""
        people = self.existing(Character, giocata.everyone)
        return [each.id for each in people if each.role is Role.PG and each.id not in giocata.idle]

    def roster(self) -> list[Character]:
        """Return everyone but the numbered copies, which belong to their giocata."""
        return [each for each in self.by_name(Character) if each.copy_in is None]

    def present(self) -> list[Character]:
        """Return the roster, and the copies of the giocata under way."""
        here = (None, self.live_id)
        return [each for each in self.by_name(Character) if each.copy_in in here]

    def active_pgs(self) -> list[str]:
        return [each.id for each in self.roster() if each.role is Role.PG and not each.archived]

    def at_table(self) -> list[str]:
        return list(giocata.seats) if (giocata := self.live) else self.active_pgs()

    def absence(self, character: str) -> Absence | None:
        return giocata.absent.get(character) if (giocata := self.live) else None

    def can_play(self, character: str) -> bool:
        """Say whether the character is able to act, and is there to do it."""
        return self.sheet(character).health.can_act and not self.absence(character)

    def opponents(self, attackers: Iterable[str | None]) -> list[Character]:
        """Return everyone else at the table: the other side first, and on each side those standing first."""
        own = list(attackers)
        side = next((each.role for each in self.existing(Character, filter(None, own))), None)
        others = self.existing(Character, (each for each in self.at_table() if each not in own))
        return sorted(others, key=lambda each: (each.role is side, not self.can_play(each.id)))

    def note(self, owner: str, which: str = "") -> str:
        note = self.find(Note, joined_id(owner, which) if which else owner)
        return note.text if note else ""

    def requests_here(self) -> list[Request]:
        """Return the rolls that are owed at this table, oldest first."""
        here = (None, self.live_id)
        return sorted(
            (each for each in self.all(Request) if each.giocata in here), key=lambda each: each.number
        )

    def requests(self, character: str) -> list[Request]:
        return [each for each in self.requests_here() if character in each.waiting]

    def last_moves(self, character: str) -> LastMoves:
        id = joined_id(self.live_id, character)
        return self.find(LastMoves, id) or LastMoves(id)

    def owed_blows(self) -> list[OwedBlow]:
        """Return the blows that are owed at this table, oldest first."""
        owed = [each for each in self.all(OwedBlow) if each.giocata == self.live_id]
        return sorted(owed, key=lambda each: each.number)

    def uses(self, character: str) -> list[Use]:
        return [use for use in giocata.uses if use.character == character] if (giocata := self.live) else []

    def ledger(self, character: str) -> list[PeEntry]:
        return sorted(
            (each for each in self.all(PeEntry) if each.character == character), key=lambda each: each.number
        )

    def balance(self, character: str) -> int:
        return sum(entry.amount for entry in self.ledger(character))
