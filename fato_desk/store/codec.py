"""Records and changes as JSON."""

from collections.abc import Iterable

import msgspec

from fato_desk.campaign.draft import Change
from fato_desk.campaign.records import KIND_NAMES, KINDS, Record

_DECODERS = {name: msgspec.json.Decoder(kind) for name, kind in KINDS.items()}
_CHANGES = msgspec.json.Decoder(list[tuple[str, str, msgspec.Raw, msgspec.Raw]])


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decode_record(kind: str, body: str | bytes) -> Record:
    if kind not in _DECODERS or not isinstance(body, str | bytes):
        raise msgspec.ValidationError(f"unknown record: {kind}")
    return _DECODERS[kind].decode(body)


def encode_changes(changes: Iterable[Change]) -> str:
    return encode([(KIND_NAMES[change.kind], change.id, change.before, change.after) for change in changes])


def decode_changes(text: str) -> tuple[Change, ...]:
    changes = []
    for kind, id, *sides in _CHANGES.decode(text):
        before, after = (
            None if bytes(side) == b"null" else decode_record(kind, bytes(side)) for side in sides
        )
        changes.append(Change(KINDS[kind], id, before, after))
    return tuple(changes)
