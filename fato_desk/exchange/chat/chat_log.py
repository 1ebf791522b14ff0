"""Reading a chat log, saved or pasted."""

import codecs
import email
import email.policy
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from fato_desk.campaign.model.events import Said, Saying
from fato_desk.campaign.story import chat_counts
from fato_desk.campaign.story.chat_counts import Speaker
from fato_desk.exchange.chat import chat_html, chat_text
from fato_desk.exchange.chat.chat_html import is_html
from fato_desk.exchange.chat.chat_lines import DAY, NAME, Aside, AsideKind, ChatLine, Dice, Message, minute_of
from fato_desk.exchange.files import require_size, to_text
from fato_desk.rules.refusal import Cause, Refusal

_DOWNLOAD_CUT = 65_536
TO_THE_FATO = re.compile(rf"{NAME} ti sussurra ?: ?(?P<text>.*)")


def as_said(line: ChatLine) -> Said | None:
    """Return None for the master's lines, the engine's own, and whispers that are not to the Fato."""
    if isinstance(line, Message):
        kind = Saying.PNG_ACTION if line.by_png else Saying.ACTION
        return Said(kind, line.speaker, line.time, line.text, line.place)
    if isinstance(line, Dice):
        return Said(Saying.DICE, line.speaker, line.time, line.used, faces=line.faces, sides=line.sides)
    if line.kind is AsideKind.WHISPER and (whisper := TO_THE_FATO.fullmatch(line.text)):
        return Said(Saying.WHISPER, whisper["name"].strip(), line.time, whisper["text"])
    return Said(Saying.UNCLEAR, "", line.time, line.text) if line.kind is AsideKind.UNKNOWN else None


class Log(NamedTuple):
    lines: list[ChatLine]  # the oldest first
    truncated: bool = False

    @property
    def said(self) -> list[Said]:
        return list(filter(None, map(as_said, self.lines)))

    @property
    def speakers(self) -> list[Speaker]:
        return chat_counts.by_speaker((each, None) for each in self.said)

    @property
    def not_understood(self) -> int:
        return sum(isinstance(each, Aside) and each.kind is AsideKind.UNKNOWN for each in self.lines)


def _oldest_first(lines: Sequence[ChatLine]) -> list[ChatLine]:
    """Times can pass midnight, so the order is told by the way that most of the steps between them go."""
    minutes = [minute_of(each.time) for each in lines if each.time]
    steps = [(later - earlier) % DAY for earlier, later in pairwise(minutes) if later != earlier]
    return list(reversed(lines) if 2 * sum(step > DAY // 2 for step in steps) > len(steps) else lines)


def read_text(
    text: str, name: str, roster: Iterable[str] = (), *, truncated: bool = False, is_pasted: bool = False
) -> Log:
    """In what `is_pasted`, a dice line counts even without its time, as when it alone was selected."""
    require_size(len(text), name)
    lines = list(
        chat_html.lines_of(text) if is_html(text) else chat_text.lines_of(text, roster, untimed=is_pasted)
    )
    if truncated and lines and isinstance(lines[-1], Dice) and text[-1].isdigit():
        lines.pop()  # its 1 may have been a 10
    # In plain text, any line at all could be the master's.
    vague = (AsideKind.UNKNOWN,) if is_html(text) else (AsideKind.UNKNOWN, AsideKind.MASTER)
    if all(isinstance(each, Aside) and each.kind in vague for each in lines):
        raise Refusal(Cause.NOT_A_LOG, file=name)
    return Log(_oldest_first(lines), truncated)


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
