"""The journal's table: appended to by steps, and read a page at a time."""

import sqlite3
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple, get_args

import msgspec

from fato_desk import formats
from fato_desk.campaign.model.event_traits import Showing, traits_of
from fato_desk.campaign.model.events import Entry, Event, people_in, replaced_by
from fato_desk.campaign.roster.gauge_corrections import REPLAYED
from fato_desk.formats.upgrades import upgrade_event
from fato_desk.rules.names import fold, whole_word
from fato_desk.rules.refusal import Refusal, Rule
from fato_desk.store.codec import encode
from fato_desk.store.database import named_failures

# The words by which an entry is found. They are stored: wording 100,000 events for each search is too slow.
SearchWords = Callable[[Entry], str]

_EVENT: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)
_RULES = msgspec.json.Decoder(tuple[Rule, ...])
_SELECT = """
SELECT event, time, giocata, turno, overruled, id, undone,
    EXISTS (SELECT 1 FROM entries later WHERE later.replaces = entries.id AND NOT later.undone)
FROM entries WHERE """
MOST_UNTOLD = 300
_NO_END = 2**62  # past any entry's id
_RECENT = 400  # entries
_SOON_AFTER = timedelta(hours=1)
_MOST_WEIGHED = 1000  # entries that hold a search's words, whole or not
_MENTIONS = "id IN (SELECT entry FROM mentions WHERE character = ?)"


class Filter(NamedTuple):
    giocata: str | None = None
    character: str | None = None
    text: str = ""
    routine: bool = True
    up_to: int | None = None  # the last entry


def is_routine(entry: Entry) -> bool:
    return traits_of(entry.event).showing is Showing.BOOKKEEPING and not entry.overruled


class Journal:
    def __init__(
        self, database: sqlite3.Connection, path: Path, search_words: SearchWords, version: int | None = None
    ) -> None:
        """The events of an older `version` are upgraded as they are read."""
        self._database = database
        self._path = path
        self._search_words = search_words
        self._older = version if version != formats.FORMAT else None

    def _entry(self, row: Sequence[Any]) -> Entry:
        event, time, giocata, turno, overruled, id, undone, corrected = row
        if not isinstance(event, str) or not isinstance(overruled, str):
            raise msgspec.ValidationError(f"not an entry: {id}")
        if self._older:
            event = encode(upgrade_event(msgspec.json.decode(event, type=dict), self._older))
        when, rules = msgspec.convert(time, datetime), _RULES.decode(overruled)
        return Entry(_EVENT.decode(event), when, giocata, turno, rules, id, bool(undone), bool(corrected))

    def _select(self, condition: str, values: Sequence[object]) -> list[Entry]:
        with named_failures(self._path):
            return list(map(self._entry, self._database.execute(_SELECT + condition, values).fetchall()))

    def last_id(self) -> int:
        with named_failures(self._path):
            return int(self._database.execute("SELECT coalesce(max(id), 0) FROM entries").fetchone()[0])

    def last_giocata(self) -> str | None:
        latest = self._select("giocata IS NOT NULL AND NOT undone ORDER BY id DESC LIMIT 1", ())
        return latest[0].giocata if latest else None

    def require_known_events(self) -> None:
        known = {kind.__name__ for kind in get_args(Event)}
        for (name,) in self._database.execute("SELECT DISTINCT type FROM entries").fetchall():
            if name not in known:
                raise msgspec.ValidationError(f"unknown event: {name}")

    def readable(self, first: int, last: int) -> Iterator[Entry]:
        """Yield the entries that a damaged file still gives, by halving each stretch that cannot be read."""
        try:
            yield from self.between(first, last)
        except Refusal:
            if first < last:
                yield from self.readable(first, middle := (first + last) // 2)
                yield from self.readable(middle + 1, last)

    def page(self, wanted: Filter, size: int, before: int | None = None) -> list[Entry]:
        """Return a page of entries, newest first, starting below the entry `before`."""
        tests: list[tuple[str, object]] = [
            ("id < ?", before),
            ("id <= ?", wanted.up_to),
            ("giocata = ?", wanted.giocata),
            (_MENTIONS, wanted.character),
            ("routine <= ?", wanted.routine),
            *(("instr(search, ?)", word) for word in fold(wanted.text).split()[:20]),
        ]
        conditions, values = zip(*(test for test in tests if test[1] is not None), strict=True)
        return self._select(" AND ".join(conditions) + " ORDER BY id DESC LIMIT ?", (*values, size))

    def search(self, text: str, size: int) -> list[Entry]:
        """Find the latest entries with all the words, whole words first. The table is read only once."""
        if not (words := fold(text).split()[:20]):
            return []
        found: tuple[list[int], list[int]] = [], []
        query = f"SELECT id, search FROM entries WHERE {' AND '.join(['instr(search, ?)'] * len(words))}"
        with named_failures(self._path):
            rows = self._database.execute(f"{query} AND NOT undone AND NOT routine ORDER BY id DESC", words)
            for place, (id, said) in enumerate(rows):
                found[not all(whole_word(word).search(said) for word in words)].append(id)
                if len(found[0]) == size or place == _MOST_WEIGHED:
                    break
            rows.close()
        return [entry for id in [*found[0], *found[1]][:size] for entry in self.between(id, id)]

    def _last_post(self, giocata: str | None, *, or_discard: bool, before: int = _NO_END) -> list[Entry]:
        addressed = "coalesce(json_type(event, '$.to'), json_type(event, '$.voice'))"
        posted = f"type = 'Posted' AND {addressed} IS NULL"
        discarded = (
            "type = 'Happened' AND instr(event, '\"what\":\"lines_discarded\"')" if or_discard else "0"
        )
        return self._select(
            f"giocata IS ? AND id < ? AND NOT undone AND (({posted}) OR ({discarded})) "
            "ORDER BY id DESC LIMIT 1",
            (giocata, before),
        )

    def whispers_to(self, character: str) -> list[Entry]:
        addressed = "type = 'Posted' AND NOT undone AND json_extract(event, '$.to.id') = ?"
        return self._select(f"{_MENTIONS} AND {addressed} ORDER BY id DESC", (character, character))

    def posts_with(self, words: Sequence[str], size: int) -> list[Entry]:
        """Return the latest posts of the Fato's or of the players' that hold any of those folded words."""
        holds_one = " OR ".join(["instr(search, ?)"] * len(words)) or "0"
        condition = f"type IN ('Posted', 'Said') AND NOT undone AND ({holds_one}) ORDER BY id DESC LIMIT ?"
        return self._select(condition, (*words, size))

    def around_a_paste(self, clocks: Collection[str], *, of_any_day: bool) -> list[Entry]:
        """Return what a paste may repeat: the latest rolls and posts, and the lines of those times."""
        recent = self.last_id() - _RECENT
        latest = self._select("id > ? AND type != 'Said' AND NOT undone ORDER BY id", (recent,))
        at_those_times = "json_extract(event, '$.clock') IN (SELECT value FROM json_each(?))"
        values = (0 if of_any_day else recent, encode(sorted(clocks)))
        return latest + self._select(
            f"id > ? AND type = 'Said' AND NOT undone AND {at_those_times} ORDER BY id", values
        )

    def noting(self, memo: str) -> int | None:
        """Return the id of the entry that made that memo."""
        found = self._select(
            "type = 'Noted' AND json_extract(event, '$.memo') = ? ORDER BY id DESC LIMIT 1", (memo,)
        )
        return found[0].id if found else None

    def last_post(self, giocata: str | None) -> Entry | None:
        """Return the latest whole Esito that was posted to everyone."""
        return next(iter(self._last_post(giocata, or_discard=False)), None)

    def since_last_post(self, giocata: str | None) -> list[Entry]:
        """Return the standing entries that the next Esito may have to tell, oldest first.

        A giocata's first Esito takes over those that were left untold just before it started.
        """
        posted = [each.id for each in self._last_post(giocata, or_discard=True)] if giocata else []
        own = self._untold(giocata, posted[0] if posted else 0) if giocata else []
        if posted:
            return own
        first = self._select("giocata = ? AND NOT undone ORDER BY id LIMIT 1", (giocata,))
        end = first[0].id if first else _NO_END
        # What came before the last giocata is long past.
        played = self._select(
            "giocata IS NOT NULL AND NOT undone AND id < ? ORDER BY id DESC LIMIT 1", (end,)
        )
        told = self._last_post(None, or_discard=True, before=end)
        return [*self._untold(None, max((each.id for each in (*played, *told)), default=0), end), *own]

    def _untold(self, giocata: str | None, start: int, end: int = _NO_END) -> list[Entry]:
        standing = "NOT undone AND type != 'Said' AND (NOT routine OR type = 'LineCopied')"
        condition = f"giocata IS ? AND id > ? AND id < ? AND {standing} ORDER BY id DESC LIMIT ?"
        return self._select(condition, (giocata, start, end, MOST_UNTOLD))[::-1]

    def between(self, first: int, last: int) -> list[Entry]:
        return self._select("id BETWEEN ? AND ? ORDER BY id", (first, last))

    def gauge_history(self, character: str) -> list[Entry]:
        types = [kind.__name__ for kind in REPLAYED]
        condition = f"{_MENTIONS} AND NOT undone AND type IN ({', '.join('?' * len(types))}) ORDER BY id"
        return self._select(condition, (character, *types))

    def everything(self) -> list[Entry]:
        return self._select("1 ORDER BY id", ())

    def of_giocata(self, giocata: str) -> list[Entry]:
        """Return its entries and what was told soon after its end, as the last post often gives the PE."""
        if not (own := self._select("giocata = ? ORDER BY id", (giocata,))):
            return []
        last = own[-1]
        others = self._select("id > ? AND giocata IS NOT NULL AND NOT undone ORDER BY id LIMIT 1", (last.id,))
        shown = "type = 'Happened' AND json_extract(event, '$.what') = 'vitalita_shown'"
        posts = self._select(
            f"id > ? AND id < ? AND giocata IS NULL AND (type = 'Posted' OR ({shown})) ORDER BY id",
            (last.id, others[0].id if others else self.last_id() + 1),
        )
        return [*own, *(each for each in posts if each.time - last.time <= _SOON_AFTER)]

    def corrections(self) -> list[Entry]:
        return self._select("replaces IS NOT NULL ORDER BY id", ())

    def append(self, entry: Entry, *, keep_id: bool = False) -> int:
        event = entry.event
        id = self._database.execute(
            "INSERT INTO entries (id, undone, time, giocata, turno, type, routine, replaces,"
            " overruled, search, event)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                entry.id if keep_id else None,
                entry.undone,
                entry.time.isoformat(),
                entry.giocata,
                entry.turno,
                type(event).__name__,
                is_routine(entry),
                replaced_by(event),
                encode(entry.overruled),
                fold(self._search_words(entry)),
                encode(event),
            ),
        ).lastrowid
        assert id is not None
        people = {(who.id, id) for who in people_in(event)}
        self._database.executemany("INSERT INTO mentions VALUES (?, ?)", people)
        return id

    def rewrite(self, entry: Entry) -> None:
        """Store a migrated entry. Its search words and the characters that it names stay as they were."""
        row = (type(entry.event).__name__, is_routine(entry), encode(entry.event), entry.id)
        self._database.execute(
            "UPDATE entries SET type = ?1, routine = ?2, event = ?3"
            " WHERE id = ?4 AND (routine != ?2 OR event != ?3)",
            row,
        )

    def erase(self, entry: Entry) -> None:
        """Delete an entry. This is only for an edit that a later edit of the same field amends."""
        self._database.execute("DELETE FROM entries WHERE id = ?", (entry.id,))
        people = {(who.id, entry.id) for who in people_in(entry.event)}
        self._database.executemany("DELETE FROM mentions WHERE character = ? AND entry = ?", people)

    def strike(self, first: int, last: int, *, undone: bool) -> None:
        self._database.execute(
            "UPDATE entries SET undone = ? WHERE id BETWEEN ? AND ?", (undone, first, last)
        )
