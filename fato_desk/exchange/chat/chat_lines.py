"""These are the kinds of chat line, and the forms in which the engine writes dice."""

import re
import unicodedata
from enum import Enum, auto
from typing import NamedTuple

from fato_desk.rules.names import LONGEST_NAME, one_line

DAY = 24 * 60  # minutes
TIMED = re.compile(r"\s*[\[(]?([0-2]?[0-9])[:.]([0-5][0-9])(?::[0-5][0-9])?[\])]?\s*(?:[-–]\s+)?")
NAME = rf"(?P<name>[^\[\]:]{{1,{LONGEST_NAME}}}?)"
_NUMBER = "[0-9]{1,4}"
_DICE_FORMS = [
    re.compile(form + r"[ .!]*", re.IGNORECASE)
    for form in (
        rf"{NAME} lancia [0-9]{{0,3}} ?d(?P<sides>{_NUMBER}) ?: ?Risultat[oi] ?:? ?"
        rf"(?P<faces>{_NUMBER}(?:[, ]+{_NUMBER})*)",
        rf"Ad? {NAME} (?:esce|escono) "
        rf"(?P<faces>{_NUMBER} su (?P<sides>{_NUMBER})(?:,? {_NUMBER} su {_NUMBER})*)",
        # The engine adds where our rules roll under, so its total is of no use.
        rf"{NAME} usa (?P<used>[^\[\]:]{{1,60}}):.{{0,120}}?\bdado ?(?P<faces>{_NUMBER})(?:,.{{0,120}})?",
        rf"{NAME} usa (?P<used>[^\[\]:]{{1,60}}):.{{0,120}}?\bdado d(?P<sides>{_NUMBER}) "
        rf"(?P<faces>{_NUMBER}) totale.{{0,20}}",
        rf"{NAME} ha lanciato (?P<count>{_NUMBER}) ?d(?P<sides>{_NUMBER})(?P<formula>[^.]{{1,30}})?\. "
        rf"Somma: (?P<sum>-?{_NUMBER})\."
        rf"(?: Successi: {_NUMBER}\.| Modificatore: (?P<modifier>[-+]? ?{_NUMBER})\.)*"
        r" ?(?P<faces>[0-9 ]*)",
    )
]
_DICE_WORDS = re.compile("lancia|esc[eo]|dado", re.IGNORECASE)  # most lines need no closer look
_ALMOST_DICE = re.compile(
    rf"{NAME} (?:(?:ha lanciato|lancia) [0-9]+ ?d[0-9]|usa [^:.]{{1,60}}:.*\btotale ?-?[0-9])", re.IGNORECASE
)
_ENGINE_NOTICE = re.compile(
    rf"(?:{NAME} ha (?:invitato|cacciato|espulso|rimosso)|(?:Elenco (?:degli )?)?invitati) ?:", re.IGNORECASE
)


class Message(NamedTuple):
    """A message is a character's action."""

    speaker: str
    time: str
    text: str
    by_png: bool = False  # counts as a teacher's turn, and earns no PE
    place: str = ""


class Dice(NamedTuple):
    speaker: str
    faces: tuple[int, ...]
    sides: int | None  # one form does not say, and names what was used instead
    used: str = ""
    time: str = ""


class AsideKind(Enum):
    MASTER = auto()
    WHISPER = auto()
    ITEM = auto()
    NOTICE = auto()  # the engine's own
    UNKNOWN = auto()


class Aside(NamedTuple):
    """An aside counts for nothing."""

    kind: AsideKind
    time: str
    text: str


ChatLine = Message | Dice | Aside


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def time_of(found: re.Match[str] | None) -> str:
    return f"{int(found[1]):02}:{found[2]}" if found else ""


def minute_of(time: str) -> int:
    return int(time[:2]) * 60 + int(time[3:])


def _faces(said: dict[str, str]) -> tuple[int, ...]:
    if "sum" not in said:
        return tuple(map(int, re.findall("[0-9]+", re.sub("(?i) su [0-9]+", "", said["faces"]))))
    total = int(said["sum"]) - int((said["modifier"] or "0").replace(" ", ""))
    if said["count"] == "1" and not said["formula"]:
        return (total,) if said["faces"].strip() in ("", str(total)) else ()
    # They run together, and are trusted only if they make the count and the sum.
    faces = tuple(map(int, re.findall("10|[1-9]", said["faces"])))
    if len(faces) != int(said["count"]):
        return ()
    return faces if said["formula"] or sum(faces) == total else ()


def engines_own(text: str) -> AsideKind | None:
    """Tell a notice of the engine, and dice in a form that is not known, from what a player wrote."""
    if len(text) >= 1000:
        return None
    if _ENGINE_NOTICE.match(text):
        return AsideKind.NOTICE
    return AsideKind.UNKNOWN if len(text) < 250 and _ALMOST_DICE.match(text) else None


def read_dice(line: str) -> Dice | None:
    if len(line) >= 1000 or not _DICE_WORDS.search(line):
        return None
    timed = TIMED.match(line)
    text = tidy(line[timed.end() if timed else 0 :]).replace("−", "-")
    for form in _DICE_FORMS:
        if (found := form.fullmatch(text)) and (name := one_line(found["name"])):
            said = found.groupdict()
            # There may be other dice beside the d10s.
            if tens := re.findall(r"(?i)\b([0-9]+) su 10\b", said["faces"]):
                said |= {"faces": " ".join(tens), "sides": "10"}
            sides = int(said["sides"]) if "sides" in said else None
            return Dice(name, _faces(said), sides, said.get("used", ""), time_of(timed))
    return None
