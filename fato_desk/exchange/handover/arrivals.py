"""What a trama's file would do to one record."""

from typing import NamedTuple

from fato_desk.campaign.model.records import Record

WHOLE = ("id",)  # as what is contested: one Fato has deleted what the other has changed
DELETED_HERE = "deleted here"  # as what it follows, until its conflict is known


class Arrival(NamedTuple):
    """With no `now`, the record is removed."""

    key: str
    before: Record | None
    now: Record | None
    if_own_is_kept: Record | None = None
    contested: tuple[str, ...] = ()  # the fields that both have changed
    follows: str = ""  # the key of the conflict that decides for it, if not its own
    changed: tuple[str, ...] = ()  # the fields in which `now` differs
