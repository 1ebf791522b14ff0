"""A document's title and scenes, and what each of its lines is for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fato_desk.exchange.quest_text import labels
from fato_desk.exchange.quest_text.labels import Label
from fato_desk.exchange.quest_text.lines import LONGEST_HEADING, DocumentLine, aside
from fato_desk.exchange.quest_text.statements import Statement, Statements, heading_label, is_in_quotes
from fato_desk.rules.names import LONGEST_NAME

_BY_LOOKS, _BY_LABEL = 8, 9  # the levels of headings that are not marked as such


@dataclass
class Section:
    name: str
    statements: list[Statement] = field(default_factory=list)
    pictures: int = 0


class Outline(NamedTuple):
    opening: Section  # its name is the title, if there is one
    scenes: list[Section]
    has_guessed_headings: bool


def _looks_like_a_heading(line: DocumentLine) -> bool:
    text = line.words.shape
    is_short = 0 < len(text) <= LONGEST_HEADING and text[-1] not in ".,;:" and not is_in_quotes(text)
    return (
        is_short and (line.is_bold or text.isupper()) and not line.is_quoted and not labels.read(line.words)
    )


def _as_heading(line: DocumentLine, *, by_looks: bool) -> DocumentLine:
    """`Scena 2: La torre` is always a heading. A short line in bold is one where there are no others."""
    labelled = None if line.is_quoted else labels.read(line.words)
    if labelled and labelled.label is Label.SCENE and (labelled.value.text or labelled.subject.text):
        return line._replace(
            level=line.level or _BY_LABEL, words=line.words if labelled.subject.text else labelled.value
        )
    if line.level and (
        line.is_blank or len(line.words.text) > LONGEST_NAME or (labelled and labelled.value.text)
    ):
        return line._replace(level=0)
    return line._replace(level=_BY_LOOKS) if by_looks and _looks_like_a_heading(line) else line


def _has_a_title(lines: Sequence[DocumentLine]) -> bool:
    """The first heading is the title if no other is as high, or if another follows it at once."""
    filled = [each for each in lines if not each.is_blank]
    if not (headings := [each for each in filled if each.level and not heading_label(each.words.shape)]):
        return False
    first, *others = headings
    is_followed = filled[0] is first and len(filled) > 1 and filled[1].level > 0
    return first.level < _BY_LABEL and (is_followed or all(each.level > first.level for each in others))


def has_marked_scenes(document: Sequence[DocumentLine]) -> bool:
    return sum(bool(_as_heading(each, by_looks=False).level) for each in document) > 1


def _with_a_title_by_looks(lines: list[DocumentLine]) -> list[DocumentLine]:
    """Above marked scenes, a short first line that is no sentence is the title."""
    place, first = next((place, each) for place, each in enumerate(lines) if not each.is_blank)
    if (
        first.level
        or first.is_aside
        or not _looks_like_a_heading(first._replace(is_bold=True))
        or (_has_a_title(lines) and any(each.level == 1 for each in lines))
    ):
        return lines
    lower = [
        each._replace(level=min(each.level + 1, _BY_LOOKS - 1)) if 0 < each.level < _BY_LOOKS else each
        for each in lines
    ]
    return [*lower[:place], first._replace(level=1), *lower[place + 1 :]]


class _Part(NamedTuple):
    name: str
    level: int
    lines: list[DocumentLine]


def _without_groupings(parts: list[_Part]) -> Iterator[_Part]:
    """A heading such as `Atto I`, over lower headings alone, is no scene. Its words go to the next."""
    carried: list[DocumentLine] = []
    for part, following in zip(parts, [*parts[1:], None], strict=True):
        if following and following.level > part.level and all(each.is_blank for each in part.lines):
            carried.append(aside(part.name))
        else:
            yield part._replace(lines=[*carried, *part.lines])
            carried = []


def of(document: Sequence[DocumentLine]) -> Outline:
    has_scenes = has_marked_scenes(document)
    lines = [_as_heading(each, by_looks=not has_scenes) for each in document]
    lines = _with_a_title_by_looks(lines) if has_scenes else lines
    is_title_next, parts, under_a_label = _has_a_title(lines), [_Part("", 0, [])], 0
    for line in lines:
        label = heading_label(line.words.shape) if line.level else None
        if 0 < line.level <= under_a_label or label:
            under_a_label = line.level if label in (Label.PNG, Label.CLUE, Label.LOOT) else 0
        if not line.level or label or 0 < under_a_label < line.level < _BY_LABEL:
            parts[-1].lines.append(line)
        elif is_title_next:
            is_title_next, parts[0] = False, parts[0]._replace(name=line.words.text)
        else:
            parts.append(_Part(line.words.text, line.level, []))
    parts[1:] = _without_groupings(parts[1:]) if parts[1:] else ()
    scene_level = min((each.level for each in parts[1:] if each.level < _BY_LOOKS), default=0)
    opening, *scenes = (
        Section(name, Statements(own, scene_level).found, sum(each.pictures for each in own))
        for name, _level, own in parts
    )
    return Outline(opening, scenes, any(each.level == _BY_LOOKS for each in lines))
