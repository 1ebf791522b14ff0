"""A document's title and scenes, and what each of its lines is for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fato_desk.exchange.quest_text import labels
from fato_desk.exchange.quest_text.labels import OUTCOMES, Label, Labelled
from fato_desk.exchange.quest_text.lines import LONGEST_HEADING, DocumentLine, Words
from fato_desk.rules.names import LONGEST_NAME

TEXT_LABELS = (Label.PREMISE, Label.SECRETS, Label.FOR_PLAYERS, Label.NOTES, Label.SHEET_NOTES, *OUTCOMES)
_AS_HEADINGS = (
    Label.PREMISE,
    Label.SECRETS,
    Label.FOR_PLAYERS,
    Label.NOTES,
    Label.REWARD,
    Label.PNG,
    Label.LOOT,
    Label.CLUE,
    Label.TEST,
)
_IN_QUOTES = re.compile(r"«[^«»]*»\.?|“[^“”]*”\.?|\"[^\"]*\"\.?")
_BY_LOOKS, _BY_LABEL = 8, 9  # the levels of headings that are not marked as such
_NOTHING = Words.plain("")


class Statement(NamedTuple):
    """This is a line with its label. Prose has the label of the text that it belongs to."""

    label: Label
    value: Words
    subject: Words = _NOTHING
    whole: str = ""  # as it was written, in case it cannot be read
    blanks: int = 0  # lines before it
    is_prose: bool = False


@dataclass
class Section:
    name: str
    statements: list[Statement] = field(default_factory=list)
    pictures: int = 0


class Outline(NamedTuple):
    opening: Section  # its name is the title, if there is one
    scenes: list[Section]
    has_guessed_headings: bool


def is_in_quotes(shape: str) -> bool:
    return bool(_IN_QUOTES.fullmatch(shape))


def heading_label(shape: str) -> Label | None:
    return label if (label := labels.named(shape)) in _AS_HEADINGS else None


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


def _statements(lines: Sequence[DocumentLine]) -> Iterator[Statement]:
    blanks, open_label, lasts, last = 0, None, False, None
    for line in lines:
        words, labelled = line.words, None if line.is_quoted else labels.read(line.words)
        is_in_a_list = labels.without_bullet(words) != words
        if line.is_blank:
            blanks += 1
            continue
        if line.level:
            open_label, lasts = heading_label(words.shape), True
            continue
        if labelled and labelled.label in (*TEXT_LABELS, *_AS_HEADINGS) and not labelled.value.text:
            open_label, lasts = labelled.label, False  # the next line has what it announces
            if labelled.label not in OUTCOMES or (last and last.label is labelled.label):
                blanks += 1
                continue
        elif labelled:
            open_label = None
        elif open_label and not (line.is_quoted and open_label not in TEXT_LABELS):
            value = words if open_label in TEXT_LABELS else labels.without_bullet(words)
            labelled, open_label = (
                Labelled(open_label, value, _NOTHING),
                open_label if lasts or is_in_a_list else None,
            )
        elif (
            last
            and not last.is_prose
            and last.label in TEXT_LABELS
            and not blanks
            and words.shape[0].islower()
        ):
            labelled = Labelled(last.label, words, _NOTHING)  # a line that was wrapped
        if labelled:
            last = Statement(*labelled, words.text, blanks)
        else:
            is_for_players = line.is_quoted or is_in_quotes(words.shape)
            last = Statement(
                Label.FOR_PLAYERS if is_for_players else Label.NOTES,
                words,
                _NOTHING,
                words.text,
                blanks,
                True,
            )
        blanks = 0
        yield last


def has_marked_scenes(document: Sequence[DocumentLine]) -> bool:
    return sum(bool(_as_heading(each, by_looks=False).level) for each in document) > 1


def of(document: Sequence[DocumentLine]) -> Outline:
    has_scenes = has_marked_scenes(document)
    lines = [_as_heading(each, by_looks=not has_scenes) for each in document]
    is_title_next, sections = _has_a_title(lines), [("", list[DocumentLine]())]
    for line in lines:
        if not line.level or heading_label(line.words.shape):
            sections[-1][1].append(line)
        elif is_title_next:
            is_title_next, sections[0] = False, (line.words.text, sections[0][1])
        else:
            sections.append((line.words.text, []))
    opening, *scenes = (
        Section(name, list(_statements(own)), sum(each.pictures for each in own)) for name, own in sections
    )
    return Outline(opening, scenes, any(each.level == _BY_LOOKS for each in lines))
