"""Reading a chat log, saved or pasted, as HTML or as plain lines. Only text is ever taken from it."""

import codecs
import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from fato_desk.exchange.files import require_size, to_text
from fato_desk.rules.abilities import LONG_ACTION
from fato_desk.rules.names import LONGEST_NAME, fold, one_line
from fato_desk.rules.refusal import Cause, Refusal

DAY = 24 * 60  # minutes
_DOWNLOAD_CUT = 65_536
_TIMED = re.compile(r"\s*[\[(]?([0-2]?[0-9])[:.]([0-5][0-9])(?::[0-5][0-9])?[\])]?\s*(?:[-–]\s+)?")
_NAME = rf"(?P<name>[^\[\]:]{{1,{LONGEST_NAME}}}?)"
_NUMBER = "[0-9]{1,4}"
_DICE_FORMS = [
    re.compile(form + r"[ .!]*", re.IGNORECASE)
    for form in (
        rf"{_NAME} lancia [0-9]{{0,3}} ?d(?P<sides>{_NUMBER}) ?: ?Risultat[oi] ?:? ?"
        rf"(?P<faces>{_NUMBER}(?:[, ]+{_NUMBER})*)",
        rf"Ad? {_NAME} (?:esce|escono) "
        rf"(?P<faces>{_NUMBER} su (?P<sides>{_NUMBER})(?:,? {_NUMBER} su {_NUMBER})*)",
        # The engine adds where our rules roll under, so its total is of no use.
        rf"{_NAME} usa (?P<used>[^\[\]:]{{1,60}}):.{{0,120}}?\bdado ?(?P<faces>{_NUMBER})(?:,.{{0,120}})?",
        rf"{_NAME} usa (?P<used>[^\[\]:]{{1,60}}):.{{0,120}}?\bdado d(?P<sides>{_NUMBER}) "
        rf"(?P<faces>{_NUMBER}) totale.{{0,20}}",
        rf"{_NAME} ha lanciato (?P<count>{_NUMBER}) ?d(?P<sides>{_NUMBER})\. Somma: (?P<sum>{_NUMBER})\."
        rf"(?: Successi: {_NUMBER}\.)? ?(?P<faces>[0-9 ]*)",
    )
]
_FACES_ON_THE_NEXT_LINE = re.compile(r"((?:Somma|Successi): [0-9]+\.)\s+([0-9]+)[ \t]*(?=[\r\n]|$)")
_DICE_WORDS = re.compile("lancia|esc[eo]|dado", re.IGNORECASE)  # most lines need no closer look
_WHISPER = re.compile(
    r"(?:[^\[:]{1,200} (?:ti sussurra|sussurra ad? [^\[:]{1,200})|Sussurri ad? [^\[:]{1,200}):"
)
_STATED = re.compile(rf"{_NAME} ?[\[:]")
_AFTER_NAME = re.compile(r" ?(?:\[[^\]]{0,200}\])? ?:? ?")
_PARTICLES = re.compile(r"d[aei]|de[il]|de(?:ll[aeo]|gli)|il|l[aeo]|von|van|of|the|d(?:ell)?['’].+")


class Message(NamedTuple):
    speaker: str
    time: str
    text: str
    by_png: bool = False  # counts as a teacher's turn, and earns no PE

    @property
    def key(self) -> str:
        """The same in the HTML and the text of a log, and in one cut short."""
        return hashlib.sha256(
            f"{fold(self.speaker)}|{self.time}|{self.text[:LONG_ACTION]}".encode()
        ).hexdigest()[:16]


class Dice(NamedTuple):
    speaker: str
    faces: tuple[int, ...]
    sides: int | None  # one form does not say, and names what was used instead
    used: str = ""
    time: str = ""


@dataclass
class Speaker:
    name: str
    actions: int = 0
    long_actions: list[str] = field(default_factory=list)  # their keys
    near_misses: int = 0  # too short in characters, but long enough in the bytes that the site counts
    dice: list[int] = field(default_factory=list)
    training: str = ""  # a key for these actions as one training


class Log(NamedTuple):
    speakers: list[Speaker]
    truncated: bool


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _time(found: re.Match[str] | None) -> str:
    return f"{int(found[1]):02}:{found[2]}" if found else ""


def _faces(said: dict[str, str]) -> tuple[int, ...]:
    if "sum" not in said:
        return tuple(
            map(int, re.findall("[0-9]+", re.sub(" su [0-9]+", "", said["faces"], flags=re.IGNORECASE)))
        )
    if said["count"] == "1":
        return (int(said["sum"]),)
    # They run together, and are trusted only if they make the count and the sum.
    faces = tuple(map(int, re.findall("10|[1-9]", said["faces"])))
    return faces if (len(faces), sum(faces)) == (int(said["count"]), int(said["sum"])) else ()


def read_dice(line: str) -> Dice | None:
    if len(line) >= 1000 or not _DICE_WORDS.search(line):
        return None
    timed = _TIMED.match(line)
    text = _tidy(line[timed.end() if timed else 0 :])
    for form in _DICE_FORMS:
        if (found := form.fullmatch(text)) and (name := one_line(found["name"])):
            said = found.groupdict()
            return Dice(
                name,
                _faces(said),
                int(said["sides"]) if "sides" in said else None,
                said.get("used", ""),
                _time(timed),
            )
    return None


def _from_html(text: str) -> Iterator[Message | Dice]:
    from selectolax.lexbor import LexborHTMLParser

    # Row by row: a message that is not escaped may open a tag or a comment, and must not swallow the next.
    parts = re.split(r"""<div\b[^<>]{0,2000}?\bchat_row_([A-Z])\b[^<>]{0,2000}>""", text, flags=re.IGNORECASE)
    for kind, html in zip(map(str.upper, parts[1::2]), parts[2::2], strict=True):
        if kind not in "APNDC":
            continue
        # Players put speech between < and >, which an unescaped log would turn into tags.
        html = re.sub(
            r"<(?!/?(?:span|div|a|b|i|u|em|strong|font|img|br|p|body|html)(?:\s*/?>|\s+[\w-]+=|$)|!--(?:Start|End)Fragment)",
            "&lt;",
            html,
        )
        row = LexborHTMLParser(re.sub(r"<br\s*/?>", " ", html))
        message, time = row.css_first(".chat_msg"), row.css_first(".chat_time")
        name = row.css_first(".chat_name a") or row.css_first(".chat_name")
        if kind in "DC":
            if dice := read_dice(message.text() if message else row.text()):
                yield dice._replace(time=_time(_TIMED.match(time.text()) if time else None))
        elif message and name and (speaker := one_line(name.text().partition("[")[0]).rstrip(": ")):
            yield Message(
                speaker[:LONGEST_NAME],
                _time(_TIMED.match(time.text()) if time else None),
                _tidy(message.text()),
                kind == "N",
            )


def _stated_name(text: str, known: set[str]) -> str | None:
    """What stands before a [place] or a colon, if it looks like a name."""
    if not (found := _STATED.match(text)):
        return None
    first, *others = words = found["name"].split() or [""]
    looks_right = len(words) <= 6 and all(
        not word[0].islower() or _PARTICLES.fullmatch(word) for word in others
    )
    return found["name"] if first and (looks_right or fold(found["name"]) in known) else None


def _from_lines(text: str, roster: Iterable[str], *, untimed: bool = False) -> Iterator[Message | Dice]:
    """With `untimed`, a dice line counts even without its time, as when it alone was selected."""
    known = set(map(fold, roster))
    items: list[Dice | tuple[str, str]] = []
    for line in re.split("[\r\n]+", _FACES_ON_THE_NEXT_LINE.sub(r"\1 \2", text)):
        if timed := _TIMED.match(line):
            rest = _tidy(line[timed.end() :])
            if dice := read_dice(rest):
                items.append(dice._replace(time=_time(timed)))
            elif rest and not _WHISPER.match(rest):
                items.append((_time(timed), rest))
        elif untimed and (dice := read_dice(line)):
            items.append(dice)
    known |= {
        fold(name) for item in items if not isinstance(item, Dice) and (name := _stated_name(item[1], known))
    }
    for item in items:
        if isinstance(item, Dice):
            yield item
            continue
        time, rest = item
        if not (name := _stated_name(rest, known)):
            words = rest[:LONGEST_NAME].split(" ", 6)[:6]
            starts = (" ".join(words[:count]) for count in range(len(words), 0, -1))
            name = next((each for each in starts if fold(each) in known), words[0])
        after = _AFTER_NAME.match(rest, len(name))
        if message := rest[after.end() if after else len(name) :]:
            yield Message(name, time, message)


def is_html(text: str) -> bool:
    return "chat_row_" in text


def read_text(text: str, name: str, roster: Iterable[str] = (), *, truncated: bool = False) -> Log:
    require_size(len(text), name)
    items = list(_from_html(text) if is_html(text) else _from_lines(text, roster))
    if truncated and items and isinstance(items[-1], Dice) and text[-1].isdigit():
        items.pop()  # its 1 may have been a 10
    speakers: dict[str, Speaker] = {}
    for item in items:
        speaker = speakers.setdefault(fold(item.speaker), Speaker(item.speaker))
        if isinstance(item, Dice):
            speaker.dice += item.faces
            continue
        speaker.actions += 1
        speaker.training = speaker.training or f"training {item.key}"
        if not item.by_png and len(item.text) >= LONG_ACTION:
            speaker.long_actions.append(item.key)
        elif not item.by_png and len(item.text.encode(errors="replace")) >= LONG_ACTION:
            speaker.near_misses += 1
    if not speakers and not truncated and not is_html(text):
        raise Refusal(Cause.NOT_A_LOG, file=name)
    return Log(list(speakers.values()), truncated)


def read_file(data: bytes, name: str, roster: Iterable[str] = ()) -> Log:
    # A download can stop inside a character, whose stump would make the rest look like another encoding.
    decoder, dangling = codecs.getincrementaldecoder("utf-8")(), 0
    with suppress(UnicodeDecodeError):
        decoder.decode(data)
        dangling = len(decoder.getstate()[0])
    text = to_text(data[: len(data) - dangling], name)
    is_page = is_html(text) or text.lstrip()[:5].lower() in ("<html", "<!doc")
    cut = "</html>" not in text.lower() if is_page else bool(dangling) or len(data) == _DOWNLOAD_CUT
    return read_text(text, name, roster, truncated=cut)


def minute_of(time: str) -> int:
    return int(time[:2]) * 60 + int(time[3:])


def read_stretch(text: str, roster: Iterable[str]) -> list[Message | Dice]:
    """Part of the chat, as copied from the browser. The oldest comes first, whichever way it runs."""
    items = list(_from_html(text) if is_html(text) else _from_lines(text, roster, untimed=True))
    minutes = [minute_of(each.time) for each in items if each.time]
    steps = [(later - earlier) % DAY for earlier, later in pairwise(minutes) if later != earlier]
    return items[::-1] if 2 * sum(step > DAY // 2 for step in steps) > len(steps) else items
