"""What one Fato deleted is one question, with all that belongs to it and all that leads to it."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from fato_desk.campaign.model.ownership import Owned
from fato_desk.campaign.model.records import Record
from fato_desk.campaign.model.state import Campaign
from fato_desk.exchange.handover.arrivals import DELETED_HERE, WHOLE, Arrival
from fato_desk.exchange.handover.trama_file import key_of


def _record(arrival: Arrival) -> Record:
    record = arrival.before or arrival.now
    assert record
    return record


def _root(record: Record, deleted: dict[str, Arrival]) -> Arrival | None:
    """Return the highest deleted record that this one belongs to, or is."""
    owners = (deleted[each] for each in record.owners if each in deleted) if isinstance(record, Owned) else ()
    above = next((each for each in owners if _record(each) is not record), None)
    own = deleted.get(record.id)
    return _root(_record(above), deleted) if above else own if own and _record(own) is record else None


def _keeping_the_way_to(arrival: Arrival, roots: list[Arrival]) -> Arrival:
    """If our scene stays, so do our exits to it and its place in the quest."""
    for root in roots if arrival.before and arrival.now and not arrival.contested else ():
        id, old, new = repr(_record(root).id), _record(arrival), arrival.now
        own = {
            field: getattr(old, field)
            for field in old.__struct_fields__
            if id in repr(getattr(old, field)) and id not in repr(getattr(new, field))
        }
        if own and new:
            return arrival._replace(
                if_own_is_kept=replace(new, **own), contested=tuple(own), follows=root.key
            )
    return arrival


def grouped(campaign: Campaign, arrivals: list[Arrival], base: Collection[str]) -> list[Arrival]:
    gone = (each for each in arrivals if each.now is None or each.follows == DELETED_HERE)
    # A text may have its owner's id, and the owner must win.
    deleted = {
        _record(each).id: each
        for each in sorted(
            gone, key=lambda each: _record(each).id not in getattr(_record(each), "owners", ())
        )
    }
    roots = {each.key: _root(_record(each), deleted) for each in arrivals}
    added_here = (
        each
        for each in campaign.records()
        if deleted and isinstance(each, Owned) and key_of(each) not in base
    )
    contested = {root.key for each in added_here if (root := _root(each, deleted))} | {
        root.key
        for each in arrivals
        if (root := roots[each.key]) and (each.contested or each.key not in base)
    }
    stay_if_kept = [each for each in deleted.values() if each.key in contested and each.before]

    def regrouped() -> Iterator[Arrival]:
        for arrival in arrivals:
            if (root := roots[arrival.key]) is None:
                yield _keeping_the_way_to(arrival, stay_if_kept)
            elif root.key in contested:
                follows = root.key if root is not arrival else ""
                yield arrival._replace(if_own_is_kept=arrival.before, contested=WHOLE, follows=follows)
            elif root.follows != DELETED_HERE:
                yield arrival

    return list(regrouped())
