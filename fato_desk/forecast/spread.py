"""The range of a fight: what it comes to with each assumption changed, one at a time."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model.conduct import Aim, Conduct, Defence
from fato_desk.forecast.answers import FIRST_RUNS, RUNS, SEED, FightAnswer, extreme_parties
from fato_desk.forecast.assumption import PARTY, Assumption
from fato_desk.forecast.fight import estimate
from fato_desk.forecast.fighter import Fighters
from fato_desk.forecast.lineup import Lineup

_WORTH_AN_ACTION = 0.003  # of harm
_MOST_ACTIONS = 4


class Variant(NamedTuple):
    assumption: Assumption
    answer: FightAnswer


class Spread(NamedTuple):
    usual: FightAnswer
    variants: list[Variant]

    @property
    def bounds(self) -> tuple[Fraction, Fraction]:
        """Return the least and the most chance that someone goes down."""
        chances = [self.usual.anyone_down, *(each.answer.anyone_down for each in self.variants)]
        return min(chances), max(chances)

    def shifts(self, variant: Variant) -> tuple[Fraction, Fraction]:
        """Return how it moves the chances that someone goes down, and that someone dies."""
        answer = variant.answer
        return answer.anyone_down - self.usual.anyone_down, answer.anyone_dead - self.usual.anyone_dead

    def most_telling(self, count: int) -> list[Variant]:
        """Return both ends of the range and those that move it most, each way. The worst is first."""
        by_danger = sorted(self.variants, key=lambda each: -each.answer.anyone_down)
        by_shift = sorted(self.variants, key=lambda each: -max(map(abs, self.shifts(each))))
        found: dict[tuple[str, bool], Variant] = {}
        for each in (*by_danger[:1], *by_danger[-1:], *by_shift):
            if max(map(abs, self.shifts(each))) >= Fraction(1, 100):
                found.setdefault((each.assumption.field, sum(self.shifts(each)) > 0), each)
        return sorted(list(found.values())[:count], key=lambda each: -sum(self.shifts(each)))


def _with_actions(lineup: Lineup, actions: tuple[str, ...]) -> Lineup:
    return replace(lineup, conduct=replace(lineup.conduct, actions=actions, own=()))


def best_actions(lineup: Lineup, known: Fighters) -> list[tuple[str, ...]]:
    """Add the action that helps most, for as long as one does. Return each combination on the way."""

    def harm(actions: tuple[str, ...]) -> float:
        return estimate(_with_actions(lineup, actions), FIRST_RUNS, known=known).harm

    path, least, left = [tuple[str, ...]()], harm(()), lineup.useful_actions
    while left and len(path) <= _MOST_ACTIONS:
        harms = {each: harm((*path[-1], each)) for each in left}
        left = sorted(
            (each for each in left if harms[each] < least - _WORTH_AN_ACTION), key=harms.__getitem__
        )
        if left:
            least = harms[left[0]]
            path.append((*path[-1], left.pop(0)))
    return path


def _open_assumptions(lineup: Lineup, usual: FightAnswer, known: Fighters) -> Iterator[Assumption]:
    fixed, assumed, foes = lineup.conduct, lineup.assumed, len(lineup.foes)
    options: dict[str, Iterable[Any]] = {
        "foes_aim": (Aim.WEAKEST, Aim.RANDOM, Aim.ONE_AT_RANDOM) if lineup.party_size > 1 else (),
        "foes_first": () if lineup.in_progress else (True,),
        "flee_at": (-(-foes // 2),) if foes > 1 and lineup.leader is None else (),
        "finishes_off": (True,),
        "party_aim": (Aim.FIRST,) if foes > 1 else (),
        "actions": dict.fromkeys((best_actions(lineup, known)[-1], ()))
        if fixed.actions is None and not fixed.own
        else (),
    }
    for field, values in options.items():
        if getattr(fixed, field) is None:
            yield from (Assumption(field, each) for each in values if each != getattr(assumed, field))
    if lineup.draw:
        for party in extreme_parties(usual.fates[: lineup.pgs], lineup.draw.count):
            yield Assumption(PARTY, party)


def of(
    lineup: Lineup, usual: FightAnswer, sizes: Sequence[int] = (FIRST_RUNS, RUNS), seed: int = SEED
) -> Iterator[Spread]:
    """Yield it once for each of those numbers of runs."""
    known = Fighters()
    assumptions = list(_open_assumptions(lineup, usual, known))
    for runs in sizes:
        yield Spread(
            usual,
            [Variant(each, estimate(each.applied_to(lineup), runs, seed, known)) for each in assumptions],
        )


def tactics(lineup: Lineup) -> Iterator[list[tuple[Conduct, FightAnswer]]]:
    """Yield the party's tactics with their answers, the safest first: roughly, and then in full."""
    known = Fighters()
    combinations = best_actions(lineup, known)
    tried = (*combinations, *((each,) for each in lineup.useful_actions))
    conducts = [_with_actions(lineup, each).conduct for each in tried]
    conducts += [
        replace(conducts[len(combinations) - 1], defence=each)
        for each in Defence
        if each is not (lineup.assumed.defence or Defence.PARRY)
    ]
    for runs in (FIRST_RUNS, RUNS):
        found = [
            (each, estimate(replace(lineup, conduct=each), runs, known=known))
            for each in dict.fromkeys(conducts)
        ]
        yield sorted(found, key=lambda each: each[1].anyone_down)
