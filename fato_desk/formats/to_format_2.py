"""In format 1 a character was hidden everywhere at once, and a prepared Test had two texts and a damage.

In format 2 a character is hidden in a giocata, and a Test lists its outcomes under "upshots".
"""

from typing import Any

Json = dict[str, Any]


# Each old key of a prepared Test, and where it is among the upshots.
MOVED_TO_UPSHOTS = {
    "on_success": ("success", "text"),
    "on_failure": ("failure", "text"),
    "damage": ("failure", "damage"),
}


def _prepared(body: Json) -> Json:
    upshots: Json = {}
    for key, (when, part) in MOVED_TO_UPSHOTS.items():
        if body.get(key, "") != "":
            upshots.setdefault(when, {})[part] = body[key]
    kept = {key: value for key, value in body.items() if key not in MOVED_TO_UPSHOTS}
    return kept | {"upshots": upshots} if upshots else kept


def record(kind: str, body: Json) -> Json:
    if kind == "prepared":
        return _prepared(body)
    return {key: value for key, value in body.items() if key != "hidden"} if kind == "character" else body


def _took_part(giocata: Json) -> set[str]:
    return {*giocata.get("seats", ()), *giocata.get("departed", ())}


def bears_on_hiding(kind: str, body: Json) -> object:
    return _took_part(body) if kind == "giocata" else kind == "character" and body.get("hidden", False)


def disguises(records: dict[tuple[str, str], Json]) -> dict[tuple[str, str], Json]:
    hidden = [id for (kind, id), body in records.items() if kind == "character" and body.get("hidden")]
    giocate = {id: _took_part(body) for (kind, id), body in records.items() if hidden and kind == "giocata"}
    found = {}
    for character in hidden:
        for giocata in [id for id, people in giocate.items() if character in people] or [""]:
            id = f"{giocata}:{character}"
            found["disguise", id] = {"id": id, "giocata": giocata, "character": character, "hidden": True}
    return found
