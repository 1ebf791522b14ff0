"""How a fight's risk moves with its foes, and the foes that give a wanted risk."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.forecast.answers import FIRST_RUNS, RUNS, FightAnswer
from fato_desk.forecast.fight import estimate
from fato_desk.forecast.fighter import Fighters
from fato_desk.forecast.lineup import MOST_COMBATANTS, Lineup, Squad, squads_of, with_squads
from fato_desk.rules.melee import NEED_BOUNDS

_NOTCHES = {"copies": 6, "need_to_hit": 6, "need_to_parry": 6}
_MOST_PROPOSED_COPIES, _MOST_SQUADS_TRIED, _PROPOSALS = 20, 4, 3


class Dial(StrEnum):
    """The dials for the successes needed have the names of a character's fields as their values."""

    COPIES = "copies"
    TO_HIT = "need_to_hit"
    TO_PARRY = "need_to_parry"


class Adjustment(NamedTuple):
    foe: str
    dial: Dial
    value: int


class Proposal(NamedTuple):
    adjustments: tuple[Adjustment, ...]
    answer: FightAnswer


def reading(squad: Squad, dial: Dial) -> int:
    value: int = squad.copies if dial is Dial.COPIES else getattr(squad.sheet.character, dial)
    return value


def adjusted(lineup: Lineup, adjustments: Sequence[Adjustment]) -> Lineup:
    squads = {squad.sheet.id: squad for squad in squads_of(lineup)}
    for foe, dial, value in adjustments:
        sheet, copies = squads[foe]
        if dial is Dial.COPIES:
            squads[foe] = Squad(sheet, value)
        else:
            squads[foe] = Squad(
                replace(sheet, character=replace(sheet.character, **{dial.value: value})), copies
            )
    return with_squads(lineup, squads.values())


def _most_copies(lineup: Lineup, squad: Squad) -> int:
    return min(50, squad.copies + MOST_COMBATANTS - lineup.party_size - len(lineup.foes))


def notches(lineup: Lineup, squad: Squad, dial: Dial) -> range:
    """Return the dial's values. They start from 1, unless that leaves no room above the present one."""
    top = max(_NOTCHES[dial], reading(squad, dial) + 1)
    top = min(top, _most_copies(lineup, squad) if dial is Dial.COPIES else NEED_BOUNDS[1])
    return range(max(1, top - _NOTCHES[dial] + 1), top + 1)


def compare(lineups: Sequence[Lineup]) -> Iterator[list[FightAnswer]]:
    """Yield the line-ups' answers twice: first roughly, and then in full."""
    known = Fighters()
    for runs in (FIRST_RUNS, RUNS):
        yield [estimate(each, runs, known=known) for each in lineups]


def _changes_of_needs(squad: Squad) -> Iterator[tuple[Adjustment, ...]]:
    yield ()
    for dial in (Dial.TO_HIT, Dial.TO_PARRY):
        for value in (reading(squad, dial) - 1, reading(squad, dial) + 1):
            if NEED_BOUNDS[0] <= value <= NEED_BOUNDS[1]:
                yield (Adjustment(squad.sheet.id, dial, value),)


def propose(lineup: Lineup, wanted: Fraction) -> list[Proposal]:
    """Propose the foes nearest to that chance of someone going down, preferring small changes."""
    known, tried = Fighters(), dict[tuple[Adjustment, ...], Fraction]()
    for squad in sorted(squads_of(lineup), key=lambda each: -each.copies)[:_MOST_SQUADS_TRIED]:
        for needs in _changes_of_needs(squad):
            low, high = 1, min(max(_MOST_PROPOSED_COPIES, squad.copies), _most_copies(lineup, squad))
            copies = squad.copies
            while low <= high:  # more copies are never safer
                count = () if copies == squad.copies else (Adjustment(squad.sheet.id, Dial.COPIES, copies),)
                if count + needs not in tried:
                    changed = adjusted(lineup, count + needs)
                    tried[count + needs] = estimate(changed, FIRST_RUNS, known=known).anyone_down
                low, high = (copies + 1, high) if tried[count + needs] < wanted else (low, copies - 1)
                copies = min((low + high) // 2, max(low, 2 * copies))

    def distance(adjustments: tuple[Adjustment, ...], risk: Fraction) -> Fraction:
        return abs(risk - wanted) + Fraction(sum(each.dial is not Dial.COPIES for each in adjustments), 20)

    nearest = sorted(tried, key=lambda each: distance(each, tried[each]))[: _PROPOSALS + 1]
    found = [Proposal(each, estimate(adjusted(lineup, each), known=known)) for each in nearest]
    return sorted(found, key=lambda each: distance(each.adjustments, each.answer.anyone_down))[:_PROPOSALS]
