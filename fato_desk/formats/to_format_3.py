"""In format 2 the Esito's draft listed the unticked lines, and a cover name ended with its giocata.

In format 3 each of those has a record of its own.
"""

from datetime import datetime
from typing import Any

Json = dict[str, Any]
Records = dict[tuple[str, str], Json]


def _unticked_in(kind: str, body: Json) -> set[str]:
    keys = set(body.get("flipped", ())) - set(body.get("moved", ())) if kind == "post_draft" else set()
    return {key for key in keys if key.isdigit()}


def _took_part(giocata: Json) -> set[str]:
    return {*giocata.get("seats", ()), *giocata.get("departed", ())}


def _is_a_png_in_person(character: Json) -> bool:
    return character.get("role") == "PNG" and not character.get("copy_in")


def _covers(records: Records) -> Records:
    """A PNG in person keeps the cover name that it wore at the end of its last giocata."""
    covered = {
        body["character"] for (kind, _id), body in records.items() if kind == "disguise" and body.get("cover")
    }
    giocate = [body for (kind, _id), body in records.items() if covered and kind == "giocata"]
    giocate.sort(
        key=lambda each: (each.get("status", "live") == "live", datetime.fromisoformat(each["started"]))
    )
    last = {png: each["id"] for each in giocate for png in covered & _took_part(each)}
    found = {}
    for png, giocata in last.items():
        disguise = records.get(("disguise", f"{giocata}:{png}"), {})
        if disguise.get("cover") and _is_a_png_in_person(records.get(("character", png), {})):
            found["cover", png] = {"id": png, "name": disguise.get("shared") or disguise["cover"]}
    return found


def implies(kind: str, body: Json) -> object:
    if kind == "giocata":
        return _took_part(body), body.get("status")
    if kind == "disguise":
        return body.get("cover")
    return _is_a_png_in_person(body) if kind == "character" else _unticked_in(kind, body)


def implied(records: Records) -> Records:
    ids = (id for (kind, _id), body in records.items() for id in _unticked_in(kind, body))
    return {("withheld", id): {"id": id} for id in ids} | _covers(records)
