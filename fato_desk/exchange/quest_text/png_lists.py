"""A line of PNGs as people write it, with details and descriptions after commas or a dash."""

import re

from fato_desk.campaign.model.state import Campaign
from fato_desk.exchange.quest_text import pngs
from fato_desk.exchange.quest_text.lines import Words
from fato_desk.exchange.quest_text.offers import NUMBER_WORDS

_BEFORE_A_COUNT = re.compile(rf" (?:e|and) (?=[0-9]|(?:{'|'.join(NUMBER_WORDS)}) )", re.IGNORECASE)
_BEFORE_DETAILS = re.compile(r"\s[-–—]\s|:\s")
_AN_AGE = re.compile(r"[0-9]+ (anni|years)\b", re.IGNORECASE)


def _split(words: Words, mark: re.Pattern[str]) -> list[Words]:
    """Nothing is split inside brackets."""
    outside = re.sub(r"\([^()]*\)", lambda found: "_" * len(found[0]), words.shape)
    marks = list(mark.finditer(outside))
    starts, ends = [0, *(each.end() for each in marks)], [*(each.start() for each in marks), len(outside)]
    return list(map(words.cut, starts, ends))


def _with_figures(words: Words) -> Words:
    first = words.shape.partition(" ")[0]
    count = NUMBER_WORDS.get(first.lower())
    return Words.joined(str(count), words.cut(len(first))) if count and first != words.shape else words


def _with_detail(png: Words, detail: Words) -> Words:
    is_open = png.shape.endswith(")") and "(" in png.shape
    return (
        Words.joined(png.cut(0, -1), ", ", detail, ")") if is_open else Words.joined(png, " (", detail, ")")
    )


def _describes(piece: Words, png: Words) -> bool:
    """In `Marta, l'ostessa, 45 anni` there is one PNG, and in `lupo, orso` there are two."""
    is_lower = piece.shape[0].islower() and any(each.isupper() for each in png.shape.partition("(")[0])
    return is_lower or bool(_AN_AGE.match(piece.shape)) or pngs.is_a_detail(piece)


def one_by_one(campaign: Campaign, words: Words) -> list[Words]:
    """Return each PNG as `2 Lupi (Vitalità 9, danno 1d4)`."""
    if pngs.is_known(campaign, words):
        return [words]
    found: list[Words] = []
    for piece in (part for each in words.pieces() for part in _split(each, _BEFORE_A_COUNT)):
        piece = _with_figures(piece)
        if found and not pngs.is_known(campaign, piece) and _describes(piece, found[-1]):
            head, own = piece.head_and_details()
            details = [head, *own]
        else:
            name, *details = _split(piece, _BEFORE_DETAILS)
            found.append(name)
        for detail in details:
            found[-1] = _with_detail(found[-1], detail)
    return found


def as_one(words: Words) -> Words:
    """Whatever follows a comma or a dash is a detail of the first name."""
    if words.shape.endswith(")"):
        return words
    png, *details = (part for each in words.pieces() or [words] for part in _split(each, _BEFORE_DETAILS))
    for detail in details:
        png = _with_detail(png, detail)
    return png
