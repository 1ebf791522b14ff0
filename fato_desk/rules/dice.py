"""Read amounts such as 7 or 1d6+FOR, and dice that a player rolled."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from fato_desk.rules.characteristics import Characteristic, Scores
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.rules.stored import Stored

Roller = Callable[[int], int]  # from a die's sides to the face it shows

D10 = range(1, 11)
MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_AMOUNT = 9999
LONGEST_TEXT = 100

_TERM = re.compile(r"\s*([+-]?)\s*(?:([0-9]*)\s*d\s*([0-9]+)|([0-9]+)|([a-z]+))\s*")
_SCORE_NAMES = {name: each for each in Characteristic for name in (each.value, each.value[:3])}


class Rolled(Stored, frozen=True):
    total: int
    formula: str = ""  # empty for a plain number
    faces: tuple[int, ...] = ()
    scores: tuple[tuple[Characteristic, int], ...] = ()  # those that the formula names
    attacker: str = ""  # whose they are


class Amount(Struct, frozen=True):
    text: str
    constant: int
    dice: tuple[int, ...]  # each die's sides, negative when it is taken off
    scores: tuple[tuple[int, Characteristic], ...]  # with their signs

    @property
    def is_never_positive(self) -> bool:
        highest = self.constant + sum(max(sides, -1) for sides in self.dice)
        return not self.scores and self.text.startswith("-") and highest <= 0

    def fixed_part(self, attacker: Scores | None) -> int:
        if attacker is not None:
            return self.constant + sum(sign * attacker[score] for sign, score in self.scores)
        if self.scores:
            raise Refusal(Cause.AMOUNT_NEEDS_ATTACKER, text=self.text)
        return self.constant

    def roll(self, roller: Roller, attacker: Scores | None = None) -> Rolled:
        total = self.fixed_part(attacker)
        faces = tuple(roller(abs(sides)) for sides in self.dice)
        total += sum(face if sides > 0 else -face for face, sides in zip(faces, self.dice, strict=True))
        used = tuple((score, attacker[score]) for _sign, score in self.scores) if attacker else ()
        return Rolled(max(0, total), self.text if self.dice or self.scores else "", faces, used)


def parse_amount(typed: str) -> Amount:
    too_big = Refusal(Cause.AMOUNT_TOO_BIG, dice=MOST_DICE, sides=MOST_SIDES, largest=LARGEST_AMOUNT)
    unreadable = Refusal(Cause.BAD_AMOUNT, text=typed.strip())
    text = typed.strip().lower().replace("−", "-").replace("–", "-")
    if len(text) > LONGEST_TEXT:
        raise too_big
    constant, position = 0, 0
    dice: list[int] = []
    scores: list[tuple[int, Characteristic]] = []
    while position < len(text):
        term = _TERM.match(text, position)
        if term is None or (position and not term[1]):
            raise unreadable
        sign = -1 if term[1] == "-" else 1
        if term[3]:
            count, sides = int(term[2] or 1), int(term[3])
            if not count or not sides:
                raise unreadable
            if len(dice) + count > MOST_DICE or sides > MOST_SIDES:
                raise too_big
            dice += [sign * sides] * count
        elif term[4]:
            constant += sign * int(term[4])
        elif term[5] in _SCORE_NAMES:
            scores.append((sign, _SCORE_NAMES[term[5]]))
        else:
            raise unreadable
        position = term.end()
    if abs(constant) > LARGEST_AMOUNT:
        raise too_big
    if not text or (constant < 0 and not dice and not scores):
        raise unreadable
    tidy = re.sub(r"D(?=[0-9])", "d", "".join(text.split()).upper())
    return Amount(tidy, constant, tuple(dice), tuple(scores))


def parse_faces(typed: str) -> tuple[int, ...]:
    """Read d10 faces, such as "8, 2, 7" or "8 2 / 7 10"."""
    words = re.findall(r"[^\s,;/()]+", typed) or [""]
    for word in words:
        if not re.fullmatch(r"0?[1-9]|10", word):
            raise Refusal(Cause.BAD_DIE, text=word[:LONGEST_TEXT])
    return tuple(map(int, words))


_COUNTS = re.compile(r"(?:[0-9]{1,2} ?s[a-z]*|[0-9]{1,2}\b|[\s,;/])++", re.IGNORECASE)


class Successes(Struct, frozen=True):
    """These counts of successes stand in for faces: the roller's, and then perhaps the opponent's."""

    counts: tuple[int, ...]


def parse_pools(typed: str, pools: Sequence[int]) -> tuple[int, ...] | Successes:
    """`pools` are the sizes awaited. Figures too few to be faces, or with an "s" after them, are counts."""
    counts = re.findall(r"[0-9]+", typed)
    could_be_faces = "0" not in counts and len(counts) in (*pools[:1], sum(pools))
    is_meant_so = "s" in typed.lower() or not could_be_faces
    if 0 < len(counts) <= len(pools) and is_meant_so and _COUNTS.fullmatch(typed):
        return Successes(tuple(map(int, counts)))
    return parse_faces(typed)


def parse_whole(typed: str) -> int:
    text = typed.strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text):
        raise Refusal(Cause.NOT_A_NUMBER, text=typed.strip()[:LONGEST_TEXT])
    return int(text)


def parse_wholes(typed: str) -> list[int]:
    """Read "0 -2 -2" or "7, 5, 4"."""
    return [parse_whole(word) for word in re.findall(r"[^\s,;]+", typed)]


def require_d10(face: int) -> None:
    if face not in D10:
        raise Refusal(Cause.BAD_DIE, text=str(face))
