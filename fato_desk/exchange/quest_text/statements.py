"""What each line of a section is for: its own label says, or one that an earlier line announced."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fato_desk.exchange.quest_text import labels
from fato_desk.exchange.quest_text.labels import OUTCOMES, Label, Labelled
from fato_desk.exchange.quest_text.lines import DocumentLine, Words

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
    Label.CHOICE,
)
_PRIVATE = (Label.NOTES, Label.SECRETS)
_IN_QUOTES = re.compile(r"«[^«»]*»\.?|“[^“”]*”\.?|\"[^\"]*\"\.?")
_NOTHING = Words.plain("")


class Statement(NamedTuple):
    """This is a line with its label. Prose has the label of the text that it belongs to."""

    label: Label
    value: Words
    subject: Words = _NOTHING
    whole: str = ""  # as it was written, in case it cannot be read
    blanks: int = 0  # lines before it
    is_prose: bool = False


def is_in_quotes(shape: str) -> bool:
    return bool(_IN_QUOTES.fullmatch(shape))


def heading_label(shape: str) -> Label | None:
    return label if (label := labels.named(shape)) in _AS_HEADINGS else None


def _label_of(line: DocumentLine) -> Labelled | None:
    """In a quotation, only a label that makes it private counts."""
    labelled = None if line.is_aside else labels.read(line.words)
    return None if line.is_quoted and labelled and labelled.label not in _PRIVATE else labelled


def _in_sentences(lines: Sequence[DocumentLine]) -> Iterator[DocumentLine]:
    for line in lines:
        may_hold_more = not line.level and (line.is_quoted or labels.read(line.words))
        parts = labels.sentences(line.words) if may_hold_more else [line.words]
        if line.is_quoted and not any(_label_of(line._replace(words=each)) for each in parts[1:]):
            parts = [line.words]
        yield from (line._replace(words=each) for each in parts)


class Statements:
    def __init__(self, lines: Sequence[DocumentLine], scene_level: int) -> None:
        self.found: list[Statement] = []
        self._blanks, self._scene_level = 0, scene_level
        self._announced: Label | None = None
        self._heading: Label | None = None  # that the lines stand under
        self._is_in_a_list = False
        for line in _in_sentences(lines):
            if line.is_blank:
                self._blanks += 1
            elif line.level:
                self._take_heading(line)
            else:
                self._take(line)

    def _add(self, labelled: Labelled, line: DocumentLine, *, is_prose: bool = False) -> None:
        self.found.append(Statement(*labelled, line.words.text, self._blanks, is_prose))
        self._blanks = 0

    def _take_heading(self, line: DocumentLine) -> None:
        """PNGs under a heading as high as the scenes' are the whole quest's, and of no scene."""
        if label := heading_label(line.words.shape):
            is_an_appendix = label is Label.PNG and line.level <= self._scene_level
            self._heading = self._announced = Label.SHEET if is_an_appendix else label
        elif self._heading in (Label.PNG, Label.SHEET):
            self._add(Labelled(self._heading, line.words, _NOTHING), line)
            self._announced = Label.SHEET_NOTES if self._heading is Label.SHEET else Label.NOTES
        else:
            self._take(line._replace(level=0))

    def _is_announced(self, line: DocumentLine) -> bool:
        """A label alone on its line has the next line, or the list that follows. A heading has all."""
        if self._announced is None or line.is_aside:
            return False
        return self._announced in TEXT_LABELS or not (line.is_quoted or line.words.shape.endswith(":"))

    def _is_wrapped(self, line: DocumentLine) -> bool:
        last = self.found[-1] if self.found and not self._blanks and not line.is_quoted else None
        takes_text = last and not last.is_prose and last.label in (*TEXT_LABELS, Label.CLUE)
        return bool(takes_text) and line.words.shape[0].islower()

    def _take(self, line: DocumentLine) -> None:
        words, labelled, last = line.words, _label_of(line), self.found[-1] if self.found else None
        is_listed = labels.without_bullet(words) != words
        if self._is_in_a_list and not is_listed and not self._heading:
            self._announced = None
        self._is_in_a_list = is_listed
        if labelled and labelled.label in (*TEXT_LABELS, *_AS_HEADINGS) and not labelled.value.text:
            self._announced, self._heading = labelled.label, None
            if labelled.label in OUTCOMES and not (last and last.label is labelled.label):
                self._add(labelled, line)
            else:
                self._blanks += 1
        elif labelled:
            self._announced = self._announced if is_listed and self._announced is Label.CHOICE else None
            self._add(labelled, line)
        elif self._announced and self._is_announced(line):
            value = words if self._announced in TEXT_LABELS else labels.without_bullet(words)
            self._add(Labelled(self._announced, value, _NOTHING), line)
            self._announced = self._announced if self._heading or is_listed else None
        elif last and self._is_wrapped(line) and last.label is Label.CLUE:
            self.found[-1] = last._replace(value=Words.plain(f"{last.value.text} {words.text}"))
        elif last and self._is_wrapped(line):
            self._add(Labelled(last.label, words, _NOTHING), line)
        else:
            is_for_players = not line.is_aside and (line.is_quoted or is_in_quotes(words.shape))
            self._add(
                Labelled(Label.FOR_PLAYERS if is_for_players else Label.NOTES, words, _NOTHING),
                line,
                is_prose=True,
            )
