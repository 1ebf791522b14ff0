"""The lines of a chat in plain text, where it takes some judgement to tell where a name ends."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from fato_desk.exchange.chat.chat_lines import (
    DAY,
    NAME,
    TIMED,
    Aside,
    AsideKind,
    ChatLine,
    Dice,
    Message,
    engines_own,
    minute_of,
    read_dice,
    tidy,
    time_of,
)
from fato_desk.rules.names import LONGEST_NAME, fold

_FACES_ON_THE_NEXT_LINE = re.compile(
    r"((?:Somma|Successi|Modificatore): [-+−]? ?[0-9]+\.)\s+([0-9]+(?: [0-9]+)*)[ \t]*(?=[\r\n]|$)"
)
_WHISPER = re.compile(
    r"(?:[^\[:]{1,200} (?:ti sussurra|sussurra ad? [^\[:]{1,200})|Sussurri ad? [^\[:]{1,200}):"
)
_ITEM = re.compile(rf"{NAME} utilizza(?: ?:| l['’]oggetto) ?[^.!?]{{1,100}}\.?$")
_STATED = re.compile(rf"{NAME} ?(?::|\[(?P<place>[^\]]{{0,200}})\])")
_AFTER_NAME = re.compile(r" ?(?:\[([^\]]{0,200})\])? ?:? ?")
_PARTICLES = re.compile(r"d[aei]|de[il]|de(?:ll[aeo]|gli)|il|l[aeo]|von|van|of|the|d(?:ell)?['’].+")
_NO_NAME = re.compile(
    r"[-+*@#§$%^=!_?,.;:<«\"(0-9]|(?:(?:il|l[aeo]|i|gli|un[ao]?|[aeè]|ad|in|d[ai]|con|su|per|tra|fra|si|ci|ma|non|"
    r"sono|ore|or[ae]|ecco|tutt[eio]|(?:a|ne|da|de|su)(?:i|l|ll[aeo]|gli)|the|it)(?:\W|$)|(?:l|un|c|(?:a|ne|da|su)ll)['’])",
    re.IGNORECASE,
)
_MOST_WORDS = 6
_FAR = 60  # minutes


class _Spoken(NamedTuple):
    time: str
    rest: str
    stated: str  # what stands before a [place] or a colon, if it looks like a name
    place: str | None


def _spoken(time: str, rest: str, known: set[str]) -> _Spoken:
    if not (found := _STATED.match(rest)):
        return _Spoken(time, rest, "", None)
    first, *others = words = found["name"].split() or [""]
    looks_right = len(words) <= _MOST_WORDS and all(
        not each[0].islower() or _PARTICLES.fullmatch(each) for each in others
    )
    is_name = first and (looks_right or fold(found["name"]) in known)
    return _Spoken(time, rest, found["name"] if is_name else "", found["place"])


def _starts(text: str) -> list[str]:
    """Return the text's first words: as many as a name could have, and then ever fewer."""
    words = re.split(r"[\[:]", text[:LONGEST_NAME])[0].split(" ", _MOST_WORDS)[:_MOST_WORDS]
    return [" ".join(words[:count]).rstrip(" ,.") for count in range(len(words), 0, -1)]


def _names(lines: list[_Spoken], certain: set[str]) -> set[str]:
    """Find the speakers. A name that only lengthens another is that one plus text, without more evidence."""
    times, places = (
        Counter(fold(each.stated) for each in lines if each.stated),
        defaultdict[str, set[str]](set),
    )
    for each in lines:
        if each.stated and each.place is not None:
            places[fold(each.stated)].add(each.place)
    users = Counter(place for own in places.values() for place in own)
    names = set(certain)
    for name in sorted(times, key=len):
        shorter = [each for each in _starts(name)[1:] if each in names]
        is_placed_alike = any(users[each] > 1 for each in places.get(name, ()))
        is_usual = times[name] > 1 and (name in places or not any(each in places for each in shorter))
        if not shorter or is_placed_alike or is_usual or name.split()[-1].isdigit():
            names.add(name)
    unnamed = defaultdict[str, list[list[str]]](list)
    for each in lines:
        if not each.stated and not any(fold(start) in names for start in _starts(each.rest)):
            unnamed[each.rest.split()[0]].append(each.rest.split(" ", _MOST_WORDS)[:_MOST_WORDS])
    for alike in unnamed.values():  # what all of someone's lines begin with
        by_place = zip(*alike, strict=False)
        shared = [
            each[0] for each in takewhile(lambda words: len(set(words)) == 1 and words[0].istitle(), by_place)
        ]
        if len({tuple(each) for each in alike}) > 1 and len(shared) > 1:
            names.add(fold(" ".join(shared)))
    return names


def said_by(name: str, time: str, rest: str) -> Message:
    """Make a message of `rest`, without the name and the place if it begins with them."""
    after = _AFTER_NAME.match(rest, len(name)) if fold(rest[: len(name)]) == fold(name) else None
    return (
        Message(name, time, rest[after.end() :], place=after[1] or "") if after else Message(name, time, rest)
    )


def _is_out_of_time(time: str, neighbours: list[str]) -> bool:
    gaps = [(minute_of(time) - minute_of(each)) % DAY for each in neighbours]
    return bool(gaps) and all(_FAR < each < DAY - _FAR for each in gaps)


def _attributed(line: _Spoken, names: set[str], neighbours: list[str]) -> Message | Aside:
    name = next((each for each in (line.stated, *_starts(line.rest)) if each and fold(each) in names), None)
    if name is None:
        if not line.rest[0].isalnum() and _NO_NAME.match(line.rest):
            return Aside(AsideKind.UNKNOWN, line.time, line.rest)
        if line.rest[0].islower() or _NO_NAME.match(line.rest) or _is_out_of_time(line.time, neighbours):
            return Aside(AsideKind.MASTER, line.time, line.rest)  # which may begin with a time
        name = line.rest[:LONGEST_NAME].split()[0]
    message = said_by(name, line.time, line.rest)
    return message if message.text else Aside(AsideKind.UNKNOWN, line.time, line.rest)


def _sorted_out(text: str, known: set[str], *, untimed: bool) -> Iterator[Dice | Aside | _Spoken]:
    """Classify each line, adding to `known` the names that the engine's own sentences give."""
    is_masters = False
    for line in filter(str.strip, re.split("[\r\n]+", _FACES_ON_THE_NEXT_LINE.sub(r"\1 \2", text))):
        timed = TIMED.match(line)
        time, rest = time_of(timed), tidy(line[timed.end() if timed else 0 :])
        follows_masters_heading, is_masters = is_masters, bool(timed) and rest == "Master Screen"
        if follows_masters_heading:
            yield Aside(AsideKind.MASTER, "", tidy(line))
        elif (timed or untimed) and (dice := read_dice(rest)):
            known.add(fold(dice.speaker))
            yield dice._replace(time=time)
        elif "ussurr" in rest[:220] and _WHISPER.match(rest):
            yield Aside(AsideKind.WHISPER, time, rest)
        elif not timed or is_masters or not rest:
            yield Aside(AsideKind.MASTER, time, rest)
        elif "utilizza" in rest[:220] and (item := _ITEM.match(rest)):
            known.add(fold(item["name"]))
            yield Aside(AsideKind.ITEM, time, rest)
        elif kind := engines_own(rest):
            yield Aside(kind, time, rest)
        else:
            yield _spoken(time, rest, known)


def lines_of(text: str, roster: Iterable[str], *, untimed: bool = False) -> Iterator[ChatLine]:
    """With `untimed`, a dice line counts even without its time, as when it alone was selected."""
    known = set(map(fold, roster))
    lines = list(_sorted_out(text, known, untimed=untimed))
    names = _names([each for each in lines if isinstance(each, _Spoken)], known)
    for place, line in enumerate(lines):
        if not isinstance(line, _Spoken):
            yield line
        elif (
            fold(line.stated) in names
            and line.stated
            and (message := said_by(line.stated, line.time, line.rest)).text
        ):
            yield message
        else:
            around = (*lines[max(0, place - 3) : place], *lines[place + 1 : place + 4])
            yield _attributed(line, names, [each.time for each in around if each.time])
