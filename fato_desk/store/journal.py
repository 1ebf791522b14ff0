"""The journal's table: appended to by steps, and read a page at a time."""

import sqlite3
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from fato_desk.campaign.corrections import REPLAYED
from fato_desk.campaign.events import Corrected, Entry, Event, is_routine, people_in
from fato_desk.rules.names import fold
from fato_desk.rules.refusal import Rule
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
_MENTIONS = "id IN (SELECT entry FROM mentions WHERE character = ?)"


class Filter(NamedTuple):
    giocata: str | None = None
    character: str | None = None
    text: str = ""
    routine: bool = True


class Journal:
    def __init__(self, database: sqlite3.Connection, path: Path, search_words: SearchWords) -> None:
        self._database = database
        self._path = path
        self._search_words = search_words

    def _select(self, condition: str, values: Sequence[object]) -> list[Entry]:
        with named_failures(self._path):
            rows = self._database.execute(_SELECT + condition, values).fetchall()
            return [
                Entry(
                    _EVENT.decode(event),
                    msgspec.convert(time, datetime),
                    giocata,
                    turno,
                    _RULES.decode(overruled),
                    id,
                    bool(undone),
                    bool(corrected),
                )
                for event, time, giocata, turno, overruled, id, undone, corrected in rows
            ]

    def page(self, wanted: Filter, size: int, before: int | None = None) -> list[Entry]:
        """Newest first, starting below the entry `before`."""
        tests: list[tuple[str, object]] = [
            ("id < ?", before),
            ("giocata = ?", wanted.giocata),
            (_MENTIONS, wanted.character),
            ("routine <= ?", wanted.routine),
            *(("instr(search, ?)", word) for word in fold(wanted.text).split()[:20]),
        ]
        conditions, values = zip(*(test for test in tests if test[1] is not None), strict=True)
        return self._select(" AND ".join(conditions) + " ORDER BY id DESC LIMIT ?", (*values, size))

    def between(self, first: int, last: int) -> list[Entry]:
        return self._select("id BETWEEN ? AND ? ORDER BY id", (first, last))

    def gauge_history(self, character: str) -> list[Entry]:
        types = [kind.__name__ for kind in REPLAYED]
        condition = f"{_MENTIONS} AND NOT undone AND type IN ({', '.join('?' * len(types))}) ORDER BY id"
        return self._select(condition, (character, *types))

    def everything(self) -> list[Entry]:
        return self._select("1 ORDER BY id", ())

    def of_giocata(self, giocata: str) -> list[Entry]:
        return self._select("giocata = ? ORDER BY id", (giocata,))

    def corrections(self) -> list[Entry]:
        return self._select("replaces IS NOT NULL ORDER BY id", ())

    def append(self, entry: Entry, *, keep_id: bool = False) -> int:
        event = entry.event
        (id,) = self._database.execute(
            "INSERT INTO entries (id, undone, time, giocata, turno, type, routine, replaces,"
            " overruled, search, event)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            (
                entry.id if keep_id else None,
                entry.undone,
                entry.time.isoformat(),
                entry.giocata,
                entry.turno,
                type(event).__name__,
                is_routine(event) and not entry.overruled,
                event.replaces if isinstance(event, Corrected) else None,
                encode(entry.overruled),
                fold(self._search_words(entry)),
                encode(event),
            ),
        ).fetchall()[0]
        people = {(who.id, id) for who in people_in(event)}
        self._database.executemany("INSERT INTO mentions VALUES (?, ?)", people)
        return int(id)

    def erase(self, entry: Entry) -> None:
        """Only for an edit that a later edit of the same field amends."""
        self._database.execute("DELETE FROM entries WHERE id = ?", (entry.id,))
        people = {(who.id, entry.id) for who in people_in(entry.event)}
        self._database.executemany("DELETE FROM mentions WHERE character = ? AND entry = ?", people)

    def strike(self, first: int, last: int, *, undone: bool) -> None:
        self._database.execute(
            "UPDATE entries SET undone = ? WHERE id BETWEEN ? AND ?", (undone, first, last)
        )
