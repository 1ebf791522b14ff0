"""Make text into lines that the chat's engine will not misread."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import accumulate, pairwise

from fato_desk.wording.language import _

# The engine reads brackets as speech and deletes backslashes.
_PLAIN = str.maketrans("[]<>\\−–—‘’“”", "()()/---''\"\"")
_BEYOND_LATIN_1 = re.compile("[^ -~¡-¨ª-¬¯-ÿ]")
_EMOJI_AMONG_TEXT = re.compile("[©®ℹ\ufe00-\ufe0f\U00010000-\U0010ffff]")  # noqa: RUF001
_NO_LETTER = re.compile(r"[\W_]+")
_ARROW = re.compile(r"(?<!\S)(?:[-=]{1,3}>|<-{1,3}>?)(?![^\s\w])|(?<=\w)[-=]>(?=\w)")
# `<3 monete>` is speech, because something closes it that is no comparison itself.
_COMPARISON = re.compile(r"\s?(<=|>=|<(?![^<>]{0,400}>(?! ?[-+]?[0-9]))|(?<=\s)>)\s?(?=[-+]?[0-9])")
_LEAD = "Fato: "  # a sign at the start would be read as a command
SHORTEST_LIMIT = 300  # leaves room for the longest name in a whisper


def _if_it_is_text(found: re.Match[str]) -> str:
    char = found[0]
    is_text = char.isalnum() or unicodedata.category(char) in ("Mn", "Mc", "Sc")
    return char if is_text and not _EMOJI_AMONG_TEXT.match(char) else ""


def pasteable(line: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(line.translate(_PLAIN).replace("…", "...").split()))
    return " ".join(_BEYOND_LATIN_1.sub(_if_it_is_text, text).split())


def sayable(name: str) -> str:
    """Spell out a name in Unicode's words for its signs, if the chat would keep no letter of it."""
    if name.isascii() or any(map(str.isalpha, pasteable(name))):
        return name
    signs = (
        char if pasteable(char) or char == " " else f" {unicodedata.name(char, '?').title()} "
        for char in name
        if unicodedata.category(char) not in ("Mn", "Cf")
    )
    return " ".join("".join(signs).split()) or "?"


def bare_letters(text: str) -> str:
    """Return what is left of a text after any trip through the chat, to compare it by."""
    return _NO_LETTER.sub("", unicodedata.normalize("NFKD", text).casefold())


def _spell_out(found: re.Match[str]) -> str:
    words = {"<": _("less than"), ">": _("more than"), "<=": _("at most"), ">=": _("at least")}
    return f" {words[found[1]]} " if found[0][0].isspace() else f"{words[found[1]]} "


def with_speech(prose: str) -> str:
    """Speech is typed between angle or square brackets. Round ones would make it an aside.

    The chat would take any angle bracket for speech, so an arrow becomes a dash and a comparison words.
    """
    prose = _COMPARISON.sub(_spell_out, _ARROW.sub("-", prose))
    return re.sub(r"(?<!\s)\s*+[>\]]+", "»", re.sub(r"[<\[]+\s*", "«", prose))


def full_stop(text: str) -> str:
    return text if not text or text[-1] in ".!?…»" else text + "."


def _cut(text: str, room: int) -> int:
    """The cut falls after a sentence, outside speech if possible, or else after a word."""
    ends = [each.end() for each in re.finditer(r"[.!?][»\")]*(?= )| \|(?= )", text[: room + 1])]
    depths = accumulate(text.count("«", *span) - text.count("»", *span) for span in pairwise([0, *ends]))
    unquoted = [end for end, depth in zip(ends, depths, strict=True) if depth <= 0]
    return max(unquoted or ends or [text.rfind(" ", 1, room + 1)]) if " " in text[1 : room + 1] else room


def _parts(text: str, prefix: str, limit: int) -> Iterator[str]:
    while text:
        lead = prefix + ("" if text[0].isalpha() or (prefix and text[0] in '«"') else _LEAD)
        room = max(1, limit - len(lead))
        end = len(text) if not limit or len(text) <= room else _cut(text, room)
        yield lead + text[:end].removesuffix(" |")
        text = text[end:].lstrip()


def parts_of(line: str, prefix: str = "", whisper_to: str = "", limit: int = 0) -> list[str]:
    """A `limit` of 0 leaves the line in one part."""
    if whisper_to:  # it takes no master's prefix, and without the second sign it would go out in public
        prefix = f"@{pasteable(whisper_to).replace('@', '') or '?'}@"
    return list(_parts(pasteable(line), prefix, limit))


def png_prefix(name: str) -> str:
    return f"${pasteable(name).replace('$', '') or '?'}$"


def spoken_by(name: str, text: str) -> str:
    """Text that has no speech of its own is all speech."""
    return f"{name}: {text}" if "«" in text else f"{name}: «{text}»"
