"""In format 2 the Esito's draft listed the unticked lines. In format 3 each has a record of its own."""

from typing import Any

Json = dict[str, Any]


def unticked_in(kind: str, body: Json) -> set[str]:
    keys = set(body.get("flipped", ())) - set(body.get("moved", ())) if kind == "post_draft" else set()
    return {key for key in keys if key.isdigit()}


def withheld(records: dict[tuple[str, str], Json]) -> dict[tuple[str, str], Json]:
    ids = (id for (kind, _id), body in records.items() for id in unticked_in(kind, body))
    return {("withheld", id): {"id": id} for id in ids}
