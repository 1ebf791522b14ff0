"""Reading a chat log, saved or pasted, and counting each speaker's actions and dice."""

import codecs
import email
import email.policy
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from fato_desk.exchange import chat_html, chat_text
from fato_desk.exchange.chat_html import is_html
from fato_desk.exchange.chat_lines import DAY, Aside, AsideKind, ChatLine, Dice, Message, minute_of
from fato_desk.exchange.files import require_size, to_text
from fato_desk.rules.names import fold
from fato_desk.rules.refusal import Cause, Refusal

_DOWNLOAD_CUT = 65_536


@dataclass
class Speaker:
    name: str
    actions: int = 0
    long_actions: list[str] = field(default_factory=list)  # their keys
    near_misses: int = 0
    dice: list[int] = field(default_factory=list)  # the d10s, the oldest first
    training: str = ""  # a key for these actions as one training


class Log(NamedTuple):
    lines: list[ChatLine]  # the oldest first
    speakers: list[Speaker]
    truncated: bool

    @classmethod
    def of(cls, lines: list[ChatLine], *, truncated: bool) -> "Log":
        speakers: dict[str, Speaker] = {}
        for line in (each for each in lines if not isinstance(each, Aside)):
            speaker = speakers.setdefault(fold(line.speaker), Speaker(line.speaker))
            if isinstance(line, Dice):
                speaker.dice += line.faces if line.are_d10 else ()
                continue
            speaker.actions += 1
            speaker.training = speaker.training or f"training {line.key}"
            speaker.long_actions += [line.key] if line.is_long else []
            speaker.near_misses += line.is_near_miss
        return cls(lines, list(speakers.values()), truncated)

    @property
    def not_understood(self) -> int:
        return sum(isinstance(each, Aside) and each.kind is AsideKind.UNKNOWN for each in self.lines)

    @property
    def long_actions(self) -> set[str]:
        return {key for each in self.speakers for key in each.long_actions}

    def reattributed(self, places: Iterable[int], speaker: str | None) -> "Log":
        """Give those lines to that speaker or, if there is none, to the master."""
        lines = list(self.lines)
        for place in places:
            lines[place] = _as_said_by(lines[place], speaker)
        return Log.of(lines, truncated=self.truncated)


def _as_said_by(line: ChatLine, speaker: str | None) -> ChatLine:
    if isinstance(line, Dice):
        return line._replace(speaker=speaker) if speaker else line
    whole = (line.raw if isinstance(line, Message) else "") or line.text
    if speaker is None:
        return Aside(AsideKind.MASTER, line.time, whole)
    if isinstance(line, Message) and not fold(line.raw).startswith(fold(speaker)):
        return line._replace(speaker=speaker)
    return chat_text.said_by(speaker, line.time, whole)


def _oldest_first(lines: Sequence[ChatLine]) -> list[ChatLine]:
    """Times can pass midnight, so the order is told by the way that most of the steps between them go."""
    minutes = [minute_of(each.time) for each in lines if each.time]
    steps = [(later - earlier) % DAY for earlier, later in pairwise(minutes) if later != earlier]
    return list(reversed(lines) if 2 * sum(step > DAY // 2 for step in steps) > len(steps) else lines)


def _lines(text: str, roster: Iterable[str], *, untimed: bool = False) -> list[ChatLine]:
    return list(
        chat_html.lines_of(text) if is_html(text) else chat_text.lines_of(text, roster, untimed=untimed)
    )


def read_text(text: str, name: str, roster: Iterable[str] = (), *, truncated: bool = False) -> Log:
    require_size(len(text), name)
    lines = _lines(text, roster)
    if truncated and lines and isinstance(lines[-1], Dice) and text[-1].isdigit():
        lines.pop()  # its 1 may have been a 10
    # In plain text, any line at all could be the master's.
    vague = (AsideKind.UNKNOWN,) if is_html(text) else (AsideKind.UNKNOWN, AsideKind.MASTER)
    if all(isinstance(each, Aside) and each.kind in vague for each in lines):
        raise Refusal(Cause.NOT_A_LOG, file=name)
    return Log.of(_oldest_first(lines), truncated=truncated)


def _pages_in(archive: bytes) -> bytes:
    """A browser's "single file" is an email, with a part for each frame."""
    parts = email.message_from_bytes(archive, policy=email.policy.compat32).walk()
    pages = (each.get_payload(decode=True) for each in parts if each.get_content_type() == "text/html")
    return b"".join(each for each in pages if isinstance(each, bytes))


def read_file(data: bytes, name: str, roster: Iterable[str] = ()) -> Log:
    data = _pages_in(data) if b"multipart/related" in data[:2000] else data
    # A download can stop inside a character, whose stump would make the rest look like another encoding.
    decoder, dangling = codecs.getincrementaldecoder("utf-8")(), 0
    with suppress(UnicodeDecodeError):
        decoder.decode(data)
        dangling = len(decoder.getstate()[0])
    text = to_text(data[: len(data) - dangling], name)
    cut = "</html>" not in text.lower() if is_html(text) else bool(dangling) or len(data) == _DOWNLOAD_CUT
    return read_text(text, name, roster, truncated=cut)


def read_stretch(text: str, roster: Iterable[str]) -> list[Message | Dice]:
    """Read part of the chat as copied from the browser. The oldest line comes first, whichever way it ran."""
    return [each for each in _oldest_first(_lines(text, roster, untimed=True)) if not isinstance(each, Aside)]
