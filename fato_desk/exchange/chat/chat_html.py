"""The lines of a chat in HTML. Only text is ever taken from it."""

import re
from collections.abc import Iterator

from fato_desk.exchange.chat.chat_lines import (
    TIMED,
    Aside,
    AsideKind,
    ChatLine,
    Message,
    engines_own,
    read_dice,
    tidy,
    time_of,
)
from fato_desk.rules.names import LONGEST_NAME, one_line

_ROW = re.compile(r"""<div\b[^<>]{0,2000}?\bchat_row_([A-Z])\b[^<>]{0,2000}>""", re.IGNORECASE)
# Players put speech between < and >, which an unescaped log would turn into tags.
_NO_TAG = re.compile(
    r"<(?!/?(?:span|div|a|b|i|u|em|strong|font|img|br|p|body|html)(?:\s*/?>|\s+[\w-]+=|$)|!--(?:Start|End)Fragment)"
)
_ASIDES = {"M": AsideKind.MASTER, "I": AsideKind.MASTER, "S": AsideKind.WHISPER, "O": AsideKind.ITEM}


def is_html(text: str) -> bool:
    return "chat_row_" in text


def _line(kind: str, html: str) -> ChatLine:
    from selectolax.lexbor import LexborHTMLParser

    row = LexborHTMLParser(re.sub(r"<br\s*/?>", " ", _NO_TAG.sub("&lt;", html)))
    clock, message = row.css_first(".chat_time"), row.css_first(".chat_msg")
    time = time_of(TIMED.match(clock.text()) if clock else None)
    if clock:
        clock.decompose()
        message = row.css_first(".chat_msg")
    if kind in "DCF" and (dice := read_dice((message or row).text()) or read_dice(tidy(row.text()))):
        return dice._replace(time=time)
    if kind not in "APN" or message is None:
        text = tidy(row.text(separator=" " if kind == "S" else ""))
        is_notice = kind != "M" and engines_own(text) is AsideKind.NOTICE
        return Aside(AsideKind.NOTICE if is_notice else _ASIDES.get(kind, AsideKind.UNKNOWN), time, text)
    text = tidy(message.text())
    message.decompose()
    # A tag that the last speaker left open can push the name out of its place.
    holders = (row.css_first(".chat_name a"), row.css_first(".chat_name"), row)
    names = (one_line(each.text().partition("[")[0]).rstrip(": ") for each in holders if each)
    speaker = next(filter(None, names), "")[:LONGEST_NAME]
    place = tidy(tag.text()).strip("[]: ") if (tag := row.css_first(".chat_tag")) else ""
    return (
        Message(speaker, time, text, kind == "N", place) if speaker else Aside(AsideKind.UNKNOWN, time, text)
    )


def lines_of(text: str) -> Iterator[ChatLine]:
    """Read row by row: an unescaped message may open a tag or a comment and must not swallow the next."""
    parts = _ROW.split(text)
    return map(_line, map(str.upper, parts[1::2]), parts[2::2])
