"""A trama's file is compared with the campaign field by field, against the last handover that both know.

What only the other Fato changed is taken. Where both changed one thing, the Fato must choose.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from fato_desk.campaign.model import cleanup
from fato_desk.campaign.model.draft import Draft, without
from fato_desk.campaign.model.events import Entry, Noted, What, people_in
from fato_desk.campaign.model.ownership import Owned
from fato_desk.campaign.model.quest_records import Prepared, Quest, Scene
from fato_desk.campaign.model.records import KINDS, Giocata, PeEntry, Record, Status, new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import (
    Faction,
    FormerName,
    Handover,
    LastWound,
    Memo,
    Place,
    Trama,
)
from fato_desk.campaign.model.validation import checked_character, checked_entry, free_name
from fato_desk.campaign.quests.prep_validation import checked_part
from fato_desk.exchange.handover import deletions, trama_file
from fato_desk.exchange.handover.arrivals import DELETED_HERE, WHOLE, Arrival
from fato_desk.exchange.handover.trama_file import (
    Json,
    Records,
    TramaFile,
    as_json,
    as_record,
    checksum,
    fields_of,
)
from fato_desk.rules.abilities import Ability, Origine, PeSource
from fato_desk.rules.character import Character
from fato_desk.rules.melee import Action
from fato_desk.rules.names import clean_name, fold
from fato_desk.rules.refusal import Cause, Refusal

_KNOWN_BY_NAME: tuple[Any, ...] = (Character, Place, Faction, Ability, Origine, Action)
# These may have left the file only because the trama no longer names them, and others may depend on them.
_NEVER_REMOVED: tuple[Any, ...] = (*_KNOWN_BY_NAME, Trama, Giocata, Quest)


_UNLIKE_ANY = -1  # checksum


class Merge(NamedTuple):
    document: TramaFile
    records: Records  # under this campaign's ids
    own_ids: dict[str, str]
    arrivals: list[Arrival]
    is_known: bool  # this file has been taken in already, or a later one
    namesakes: dict[str, str]  # the file's ids by ours, of those that are first matched by name now
    balances: dict[str, tuple[int, int]]  # by the key of a correction of PE: ours, and theirs

    @property
    def conflicts(self) -> list[Arrival]:
        return [each for each in self.arrivals if each.contested and not each.follows]

    @property
    def name(self) -> str:
        return str(self.records[f"trama/{self.document.trama}"]["name"])


def _find(campaign: Campaign, key: str) -> Record | None:
    kind, _slash, id = key.partition("/")
    return campaign.find(KINDS[kind], id)


def _name_of(record: Any) -> object:
    return None if getattr(record, "copy_in", None) else (fold(record.name), getattr(record, "role", None))


def _matched(campaign: Campaign, document: TramaFile, apart: Collection[str]) -> dict[str, str]:
    """Two Fati often have the same PG already, each from a sheet. It is known by its name."""
    ids = trama_file.own_ids(campaign, document.trama)
    incoming = [as_record(key, body) for key, body in document.records.items()]
    for kind in _KNOWN_BY_NAME:
        theirs = [each for each in incoming if type(each) is kind]
        taken = {ids.get(each.id, each.id) for each in theirs}
        free = {_name_of(each): each.id for each in campaign.all(kind) if each.id not in taken}
        for record in (each for each in theirs if not campaign.find(kind, ids.get(each.id, each.id))):
            if record.id not in apart and _name_of(record) and (own := free.pop(_name_of(record), None)):
                ids[record.id] = own
    return ids


def _whole(key: str, fields: Json, model: Json) -> Record:
    """This undoes `fields_of`. What that leaves out comes from the `model`."""
    knowers = {
        name.removeprefix("knows "): when for name, when in fields.items() if name.startswith("knows ")
    }
    compared = fields_of(key, model)
    body = {name: value for name, value in model.items() if name not in compared}
    body |= {name: value for name, value in fields.items() if not name.startswith("knows ")}
    if key.startswith(("memo/", "cover/")):
        body |= {"known_to": list(knowers), "learnt": {pg: when for pg, when in knowers.items() if when}}
    return as_record(key, body)


def _is_as(fields: Json, base: Mapping[str, int] | None, name: str) -> bool:
    return base is not None and base.get(name) == (checksum(fields[name]) if name in fields else None)


def _is_untouched(fields: Json, base: Mapping[str, int]) -> bool:
    return all(_is_as(fields, base, name) for name in {*fields, *base})


def _compared(key: str, mine: Record, body: Json, base: Mapping[str, int] | None) -> Arrival:
    own, theirs = fields_of(key, as_json(mine)), fields_of(key, body)
    differing = [
        name
        for name in {**own, **theirs}
        if own.get(name) != theirs.get(name) and not _is_as(theirs, base, name)
    ]
    both_knew = (name for name in differing if name.startswith("knows ") and name in own and name in theirs)
    differing = list(without(differing, *both_knew))
    contested = tuple(name for name in differing if not _is_as(own, base, name))

    def taking(names: Iterable[str]) -> Record:
        fields = own | {name: theirs.get(name) for name in names}
        return _whole(
            key, {name: value for name, value in fields.items() if value is not None}, as_json(mine)
        )

    follows = f"character/{mine.id}" if isinstance(mine, LastWound) else ""  # the date goes with the wound
    return Arrival(
        key,
        mine,
        taking(differing),
        taking(without(differing, *contested)),
        contested,
        follows,
        tuple(differing),
    )


def _arrivals(
    campaign: Campaign, records: Records, base: Mapping[str, Mapping[str, int]]
) -> Iterator[Arrival]:
    for key, body in records.items():
        if mine := _find(campaign, key):
            yield _compared(key, mine, body, base.get(key))
        elif isinstance(theirs := as_record(key, body), _NEVER_REMOVED) or key not in base:
            yield Arrival(key, None, theirs)
        else:  # it was deleted here
            is_untouched = _is_untouched(fields_of(key, body), base[key])
            yield Arrival(key, None, theirs, None, () if is_untouched else WHOLE, DELETED_HERE)
    ids = {body["id"] for body in records.values()} | {
        key.partition("/")[2] for key in base if key.startswith(("scene/", "prepared/"))
    }
    for key in (each for each in base if each not in records):
        mine = _find(campaign, key)
        has_lost_its_owner = isinstance(mine, Owned) and not ids.issuperset(mine.owners)
        if (
            mine
            and not isinstance(mine, _NEVER_REMOVED)
            and not has_lost_its_owner
            and not _is_elsewhere(mine, ids)
        ):
            yield Arrival(
                key,
                mine,
                None,
                mine,
                () if _is_untouched(fields_of(key, as_json(mine)), base[key]) else WHOLE,
            )


def _is_elsewhere(record: Record, ids: set[str]) -> bool:
    """What belongs to a giocata or a quest that the other Fato filed elsewhere is not deleted for that."""
    homes = (getattr(record, each, None) for each in ("giocata", "quest"))
    return isinstance(record, FormerName) or any(each and each not in ids for each in homes)


def _corrections_of_pe(campaign: Campaign, merge: Merge) -> Iterator[tuple[Arrival, tuple[int, int]]]:
    """Only this trama's PE travel, so the first time that a PG is matched its balances may differ."""
    for own, theirs in merge.namesakes.items():
        arriving = (each.now for each in merge.arrivals if isinstance(each.now, PeEntry) and not each.before)
        ours = campaign.balance(own) + sum(each.amount for each in arriving if each.character == own)
        if (wanted := merge.document.balances.get(theirs, ours)) != ours:
            day = merge.document.made.date()
            entry = PeEntry(f"{merge.document.id}-{own}", own, 0, day, wanted - ours, PeSource.CORRECTION)
            yield Arrival(trama_file.key_of(entry), None, entry, None, WHOLE), (ours, wanted)


def compare(campaign: Campaign, document: TramaFile, apart: Collection[str] = ()) -> Merge:
    """Those in `apart`, by the file's ids, are not ours of the same name."""
    ids = _matched(campaign, document, apart)
    records = trama_file.records_with_ids(document.records, ids)
    if document.id in trama_file.taken_into_account(campaign, document.trama):
        return Merge(document, records, ids, [], True, {}, {})
    common = [
        each for each in trama_file.handovers_of(campaign, document.trama) if each.id in document.earlier
    ]
    base = dict(common[-1].prints if common else {})
    for key, fields in ((trama_file.key_with_ids(key, ids), each) for key, each in document.disputed.items()):
        if key in base:
            base[key] = base[key] | dict.fromkeys(fields, _UNLIKE_ANY)
    found = deletions.grouped(
        campaign, [each for each in _arrivals(campaign, records, base) if each.now != each.before], base
    )
    known = trama_file.own_ids(campaign, document.trama)
    merge = Merge(
        document,
        records,
        ids,
        found,
        False,
        {own: theirs for theirs, own in ids.items() if theirs not in known},
        {},
    )
    for arrival, balances in list(_corrections_of_pe(campaign, merge)):
        merge.arrivals.append(arrival)
        merge.balances[arrival.key] = balances
    return merge


def _with_a_free_name(draft: Draft, record: Any) -> Any:
    if type(record) not in (*_KNOWN_BY_NAME, Trama) or getattr(record, "copy_in", None):
        return record
    others = [
        each.name
        for each in draft.all(type(record))
        if each.id != record.id and not getattr(each, "copy_in", None)
    ]
    return replace(record, name=free_name(clean_name(record.name), others))


def _keep_its_links(draft: Draft, merge: Merge, renamed: Any) -> list[Record]:
    """The file's texts must go on meaning it, and not ours of the name that it had."""
    if not isinstance(renamed, Character | Place | Faction):
        return []
    texts = tuple(body["id"] for key, body in merge.records.items() if key.startswith(("note/", "memo/")))
    return [draft.put(FormerName(new_id(), renamed.id, renamed.name, datetime.fromtimestamp(0, UTC), texts))]


def _checked(draft: Draft, record: Record) -> Record:
    if isinstance(record, Character):
        # A lone copy has its model's name.
        checked_character(draft, replace(record, name=record.id) if record.copy_in else record)
    elif isinstance(record, Quest | Scene | Prepared):
        checked_part(draft, record)
    elif isinstance(record, Ability | Origine | Action):
        checked_entry(draft, record)
    elif isinstance(record, PeEntry) and not draft.find(PeEntry, record.id):
        return replace(record, number=len(draft.ledger(record.character)) + 1)
    if isinstance(record, Quest) and not draft.find(Quest, record.id):
        return replace(record, number=1 + max((each.number for each in draft.all(Quest)), default=-1))
    return record


def _in_the_order_of(listed: Iterable[str], ids: list[str]) -> tuple[str, ...]:
    """Those that were not listed come last."""
    return tuple(each for each in dict.fromkeys((*listed, *ids)) if each in ids)


def _mend(draft: Draft, touched: list[Record]) -> None:
    """A choice for one record may leave another listing what is gone, or not listing what is new."""
    every = {each.id for each in draft.records()}
    for record in touched:
        if (
            isinstance(record, Owned)
            and not every.issuperset(record.owners)
            and draft.find(type(record), record.id)
        ):
            cleanup.delete(draft, record)
    for quest in draft.all(Quest):
        own = [each.id for each in draft.all(Scene) if each.quest == quest.id]
        draft.put(replace(quest, scenes=_in_the_order_of(quest.scenes, own)))
    for scene in draft.all(Scene):
        own = [each.id for each in draft.all(Prepared) if each.scene == scene.id]
        draft.put(replace(scene, checks=_in_the_order_of(scene.checks, own)))
    for giocata in (
        each for each in touched if isinstance(each, Giocata) and each.status is not Status.CLOSED
    ):
        if len(draft.existing(Character, set(giocata.seats))) != len(giocata.seats):
            raise Refusal(Cause.NOT_A_TRAMA, file=giocata.name, detail="seats")


def _open_ledgers(draft: Draft, merge: Merge, new: set[str]) -> None:
    """A PG who is new here gets one line for all the PE that it had from elsewhere."""
    for theirs, balance in merge.document.balances.items():
        if theirs in new and (rest := balance - draft.balance(theirs)):
            draft.put(PeEntry(new_id(), theirs, 0, draft.now.date(), rest, PeSource.OPENING))


def _add_entries(draft: Draft, merge: Merge, entries_of: Callable[[str], Iterable[Entry]]) -> None:
    def told(entry: Entry) -> object:
        event = entry.event
        return (
            event.memo
            if isinstance(event, Noted)
            else (entry.time, type(event), *[who.id for who in people_in(event)][:1])
        )

    incoming = [
        msgspec.convert(trama_file.with_ids(each, merge.own_ids), Entry) for each in merge.document.journal
    ]
    known = {
        told(each)
        for giocata in {each.giocata or "" for each in incoming}
        for each in entries_of(giocata)
        if not each.undone
    }
    for entry in sorted(incoming, key=lambda each: each.time):
        is_gone = isinstance(entry.event, Noted) and not draft.find(Memo, entry.event.memo)
        if told(entry) not in known and not is_gone:
            draft.entries.append(Entry(entry.event, entry.time, entry.giocata, entry.turno))


def take(
    draft: Draft, merge: Merge, takes_theirs: Mapping[str, bool], entries_of: Callable[[str], Iterable[Entry]]
) -> None:
    """`takes_theirs` has the Fato's choice for each conflict, by its key."""
    if merge.is_known:
        return
    for arrival in (each for each in merge.conflicts if each.key not in takes_theirs):
        raise Refusal(Cause.CHOICE_MISSING, name=getattr(arrival.before or arrival.now, "name", merge.name))
    touched, removed, kept = list[Record](), list[Record](), dict[str, tuple[str, ...]]()
    for arrival in merge.arrivals:
        keeps_own = arrival.contested and not takes_theirs.get(arrival.follows or arrival.key, True)
        chosen = arrival.if_own_is_kept if keeps_own else arrival.now
        if keeps_own and arrival.before and arrival.now and not arrival.follows:
            kept[arrival.key] = arrival.contested
        if chosen and chosen != arrival.before:
            if (named := _with_a_free_name(draft, chosen)) != chosen:
                kept[arrival.key] = ("name",)
                touched += _keep_its_links(draft, merge, chosen)
            touched.append(draft.put(_checked(draft, named)))
        elif not chosen and arrival.before:
            removed.append(arrival.before)
    for record in removed:
        if draft.find(type(record), record.id):  # or it went with its owner
            cleanup.delete(draft, record)
    _mend(draft, touched)
    _open_ledgers(
        draft,
        merge,
        {each.now.id for each in merge.arrivals if isinstance(each.now, Character) and not each.before},
    )
    _add_entries(draft, merge, entries_of)
    document = merge.document
    prints = trama_file.prints_of(merge.records)
    draft.put(
        Handover(
            document.id, document.trama, document.made, tuple(document.earlier), prints, merge.own_ids, kept
        )
    )
    draft.report(What.TRAMA_RECEIVED, name=merge.name, headline=True)
