"""The one chain of upgrades. It works on plain JSON, so that it outlives the types that wrote it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import msgspec

from fato_desk.formats import to_format_2, to_format_3

Json = dict[str, Any]
Records = dict[tuple[str, str], Json]  # by kind and id
JsonChange = tuple[str, str, Json | None, Json | None]  # kind, id, before, after


class Upgrade(NamedTuple):
    """An upgrade leads from one format to the next. No function may change what it is given."""

    record: Callable[[str, Json], Json] = lambda _kind, body: body
    event: Callable[[Json], Json] = lambda body: body
    # Records of new kinds that the old ones imply, and the part of an old record that they depend on.
    implied: Callable[[Records], Records] = lambda _records: {}
    implies: Callable[[str, Json], object] = lambda _kind, _body: None


# The first leads from format 1.
UPGRADES = [
    Upgrade(to_format_2.record, implied=to_format_2.disguises, implies=to_format_2.bears_on_hiding),
    Upgrade(implied=to_format_3.implied, implies=to_format_3.implies),
]


@contextmanager
def _of_any_shape() -> Iterator[None]:
    """Old JSON is decoded only once it is upgraded, so an upgrade may be the first to meet its damage."""
    try:
        yield
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise msgspec.ValidationError(f"not of its format: {error!r}") from error


def upgrade_record(kind: str, body: Json, version: int) -> Json:
    """Upgrade a record that travels alone, as in a quest file."""
    with _of_any_shape():
        for upgrade in UPGRADES[version - 1 :]:
            body = upgrade.record(kind, body)
    return body


def upgrade_event(body: Json, version: int) -> Json:
    with _of_any_shape():
        for upgrade in UPGRADES[version - 1 :]:
            body = upgrade.event(body)
    return body


def _upgraded(records: Records, upgrade: Upgrade) -> Records:
    return {key: upgrade.record(key[0], body) for key, body in records.items()} | upgrade.implied(records)


def upgrade_records(records: Records, version: int) -> Records:
    with _of_any_shape():
        for upgrade in UPGRADES[version - 1 :]:
            records = _upgraded(records, upgrade)
    return records


class _Walk:
    """This takes one upgrade through the history, keeping the records as they stood at each step."""

    def __init__(self, records: Records, upgrade: Upgrade) -> None:
        self._records, self._upgrade = dict(records), upgrade
        self._implied = upgrade.implied(records)

    def step(self, changes: Sequence[JsonChange], *, back: bool) -> list[JsonChange]:
        upgrade, result, matters = self._upgrade, list[JsonChange](), False
        for kind, id, before, after in changes:
            if (reached := before if back else after) is None:
                self._records.pop((kind, id), None)
            else:
                self._records[kind, id] = reached
            first, second = (side and upgrade.implies(kind, side) for side in (before, after))
            matters = matters or first != second
            old, new = (side and upgrade.record(kind, side) for side in (before, after))
            if old != new:
                result.append((kind, id, old, new))
        if matters:
            left, self._implied = self._implied, upgrade.implied(self._records)
            earlier, later = (self._implied, left) if back else (left, self._implied)
            keys = (key for key in earlier | later if earlier.get(key) != later.get(key))
            result += [(*key, earlier.get(key), later.get(key)) for key in keys]
        return result


class HistoryUpgrade:
    """Feed this the steps to undo, the latest first, or else the steps to redo, the next first."""

    def __init__(self, records: Records, version: int, *, back: bool) -> None:
        self._back = back
        self._walks = []
        with _of_any_shape():
            for upgrade in UPGRADES[version - 1 :]:
                self._walks.append(_Walk(records, upgrade))
                records = _upgraded(records, upgrade)

    def step(self, changes: Sequence[JsonChange]) -> Sequence[JsonChange]:
        with _of_any_shape():
            for walk in self._walks:
                changes = walk.step(changes, back=self._back)
        return changes
