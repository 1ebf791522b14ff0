"""A table typed as text: in Markdown, or with its columns lined up by spaces."""

import re

from fato_desk.exchange.sheets import cells, meanings
from fato_desk.exchange.sheets.worksheets import MOST_ROWS, Lines, Worksheet
from fato_desk.rules.refusal import Cause, Refusal

_RULE = re.compile(r"[\s|+:=_─━│┼├┤┌┐└┘┬┴–—-]*")
_WORDS_CLOSE_TOGETHER = re.compile(r"\S+(?: \S+)*")
_ALONE = r"(?:[+-]?[0-9][0-9/d+,.-]*|PN?G|N?PC|[-–—])(?!\S)"
_FIGURE_OR_WORDS = re.compile(rf"{_ALONE}|\S+(?: (?!{_ALONE})\S+)*")
_WORD = re.compile(r"\S+")
_LONGEST_LINE = 2000

Spans = list[re.Match[str]]


def without_markdown(sheet: Worksheet) -> Worksheet:
    lines = {
        number: {place: cells.unmarked(text).strip() for place, text in line.items()}
        for number, line in sheet.lines.items()
        if not _RULE.fullmatch("".join(line.values()))
    }
    return sheet._replace(lines=lines)


def _as_header(line: str) -> Spans:
    """Return the labels, if the line is a header."""

    def weight(spans: Spans) -> int:
        return len(
            {each.field for each in meanings.claims_of(dict(enumerate(each[0] for each in spans))).values()}
        )

    if re.search(r"[0-9:]", line):
        return []
    best = max((list(each.finditer(line)) for each in (_WORDS_CLOSE_TOGETHER, _WORD)), key=weight)
    return best if weight(best) >= 2 and 2 * weight(best) > len(best) else []


def _under(header: Spans, spans: Spans) -> dict[int, str]:
    """Put each text under the label that it overlaps. Return nothing unless each has one to itself."""
    placed = {}
    for span in spans:
        over = [
            place
            for place, each in enumerate(header, 1)
            if each.start() < span.end() and span.start() < each.end()
        ]
        place = over[0] if len(over) == 1 else 0 if span.end() <= header[0].start() else None
        if place is None or place in placed:
            return {}
        placed[place] = span[0]
    return placed


def _row(header: Spans, line: str) -> dict[int, str]:
    """Column 0 is for names under a blank corner. A row that fits nowhere is made too long, to be refused."""
    coarse, fine = (list(each.finditer(line)) for each in (_WORDS_CLOSE_TOGETHER, _FIGURE_OR_WORDS))
    first = int(any(meanings.field_of(each[0]) == "name" for each in header))
    if sum(cells.is_number(each[0]) for each in fine) < min(2, len(header) - first):
        return {first: line.strip()}

    def in_order(spans: Spans) -> dict[int, str]:
        return (
            dict(enumerate((each[0] for each in spans), first))
            if len(spans) == len(header) + 1 - first
            else {}
        )

    name_apart = [coarse[0], *_FIGURE_OR_WORDS.finditer(line, coarse[0].end())]  # as in `Lupo 2  5 7 4`
    is_name_apart = len(coarse) > 1 and sum(map(cells.is_number, coarse[0][0].split())) < 2
    spans = name_apart if is_name_apart else fine
    placed = in_order(coarse) or in_order(spans) or _under(header, coarse) or _under(header, spans)
    return placed or {first: line.strip(), len(header): "0", len(header) + 1: "0"}


def lined_up(text: str, name: str) -> Worksheet:
    """A name may also stand on a line of its own, over its figures."""
    if text.count("\n") > 2 * MOST_ROWS:
        raise Refusal(Cause.TOO_MANY_ROWS, file=name, limit=MOST_ROWS)
    lines: Lines = {}
    header: Spans = []
    widths = {}
    for number, typed in enumerate(text.splitlines()):
        line = cells.unmarked(typed[:_LONGEST_LINE]).expandtabs().replace("\N{NO-BREAK SPACE}", " ")
        if _RULE.fullmatch(line):
            continue
        if labels := _as_header(line):
            header, widths[number] = labels, len(labels) + 1
            lines[number] = dict(enumerate((each[0] for each in labels), 1))
            continue
        if header and len(lines.get(number - 1, ())) == 1 and all(map(cells.is_number, line.split())):
            line = f"{lines.pop(number - 1).popitem()[1]}  {line}"
        lines[number] = _row(header, line) if header else {0: line.strip()}
    return Worksheet("", lines if widths else {}, widths=widths)
