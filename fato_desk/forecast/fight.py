"""The forecast of a fight."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from fato_desk.forecast.answers import FIRST_RUNS, RUNS, RUNS_BOUNDS, SEED, Course, Fate, FightAnswer
from fato_desk.forecast.bodies import Bodies
from fato_desk.forecast.fighter import Fighter, Fighters, Weights, clash
from fato_desk.forecast.kernel import MOST_TURNI, Fights, Plan
from fato_desk.forecast.lineup import Lineup, names_of, require_complete
from fato_desk.forecast.tables import Array, Tables
from fato_desk.odds.damage import MOST_VITALITA, Damage
from fato_desk.odds.duel import duel
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import require_range
from fato_desk.rules.sheet import Sheet

_CHARTED_SHARE = 0.03  # a turno that fewer fights reach is left off the course


def batches(runs: int) -> list[int]:
    """Split the runs: a small batch for a first figure, then batches that fit the processor's cache."""
    require_range("runs", runs, RUNS_BOUNDS)
    whole, rest = divmod(max(0, runs - FIRST_RUNS), RUNS)
    return [size for size in (min(runs, FIRST_RUNS), rest, *[RUNS] * whole) if size]


def plan_of(lineup: Lineup, *, foes_first: bool = False) -> Plan:
    conduct, size, party = lineup.conduct, len(lineup.everyone), len(lineup.party)
    places = {each.sheet.id: place for place, each in enumerate(lineup.everyone)}
    opponents = [places.get(each.opponent or "") for each in lineup.everyone]
    order = [*range(party, size), *range(party)] if foes_first or conduct.foes_first else list(range(size))
    plan = Plan(
        party,
        order,
        (conduct.party_aim, conduct.foes_aim),
        [
            None if other is None or (other < party) == (n < party) else other
            for n, other in enumerate(opponents)
        ],
        max(0, len(lineup.foes) - conduct.flee_at) if conduct.flee_at else 0,
        lineup.leader,
        order,
        frozenset(),
        order,
    )
    if (begun := lineup.in_progress) is None:
        return plan
    return plan._replace(
        order=[places[each] for each in begun.seats],
        to_act=[places[each] for each in begun.to_act],
        have_attacked=frozenset(places[each] for each in begun.have_attacked),
        must_stay_up=[places[each] for each in begun.seats if each in begun.must_stay_up],
    )


def fighters_of(lineup: Lineup, known: Fighters) -> list[Fighter]:
    return [known.of(each, is_foe=place >= len(lineup.party)) for place, each in enumerate(lineup.everyone)]


class Casualties:
    """This counts the party's casualties, batch after batch."""

    def __init__(self, names: Sequence[str], sheets: Sequence[Sheet]) -> None:
        self._names, self._sheets = names, sheets
        self._was_alive = np.array([[each.level(Gauge.VITALITA) > Gauge.VITALITA.floor] for each in sheets])
        self._down, self._dead, self._left = np.zeros((3, len(sheets)), np.int64)
        self.runs = self._anyone_down = self._anyone_dead = 0

    def add(self, bodies: Bodies) -> None:
        party = slice(len(self._sheets))
        fell, vitalita = bodies.fell[party], bodies.vitalita[party]
        died = (vitalita <= bodies.levels.dead_at) & self._was_alive
        self.runs += bodies.runs
        self._anyone_down += int(fell.any(axis=0).sum())
        self._anyone_dead += int(died.any(axis=0).sum())
        self._down += fell.sum(axis=1)
        self._dead += died.sum(axis=1)
        self._left += np.maximum(vitalita, 0).sum(axis=1)

    def share(self, count: int | np.integer) -> Fraction:
        return Fraction(int(count), self.runs)

    @property
    def anyone(self) -> tuple[Fraction, Fraction]:
        """Return the chances that anyone goes down, and that anyone dies."""
        return self.share(self._anyone_down), self.share(self._anyone_dead)

    @property
    def fates(self) -> list[Fate]:
        counts = zip(self._names, self._sheets, self._down, self._dead, self._left, strict=True)
        return [
            Fate(
                name,
                self.share(down),
                self.share(dead),
                int(left) / self.runs,
                sheet.maximum(Gauge.VITALITA),
                not sheet.health.can_act,
            )
            for name, sheet, down, dead, left in counts
        ]


class _Tally:
    def __init__(self, lineup: Lineup) -> None:
        self._party = len(lineup.party)
        self._casualties = Casualties(names_of(lineup.party), [each.sheet for each in lineup.party])
        self._won = self._lost = 0
        self._lengths = np.zeros(MOST_TURNI + 1, np.int64)
        self._reaching = np.zeros(MOST_TURNI, np.int64)
        self._sums = np.zeros((MOST_TURNI, 3, self._party), np.int64)

    def add(self, fights: Fights, bodies: Bodies) -> None:
        self._casualties.add(bodies)
        self._won += int(fights.won.sum())
        self._lost += int(fights.lost.sum())
        self._lengths += np.bincount(fights.turni, minlength=MOST_TURNI + 1)
        for number, turno in enumerate(fights.course):
            self._reaching[number] += turno.fights
            self._sums[number] += turno[1:]

    def _course(self, member: int) -> Course:
        charted = int((self._reaching >= _CHARTED_SHARE * self._casualties.runs).sum())
        vitalita, standing, pm = self._sums[:charted, :, member].T
        stands = int(np.cumprod(standing > 0).sum())
        return Course(
            (vitalita / self._reaching[:charted]).tolist(), (pm[:stands] / standing[:stands]).tolist()
        )

    def answer(self) -> FightAnswer:
        counted = self._casualties
        shortest, longest = np.searchsorted(self._lengths.cumsum(), (0.1 * counted.runs, 0.9 * counted.runs))
        return FightAnswer(
            counted.runs,
            counted.share(self._won),
            counted.share(self._lost),
            *counted.anyone,
            int(self._lengths @ np.arange(MOST_TURNI + 1)) / counted.runs,
            (int(shortest), int(longest)),
            counted.fates,
            [self._course(member) for member in range(self._party)],
        )


def conditions_in(row: Array) -> list[int]:
    found: list[int] = np.bincount(row).nonzero()[0].tolist()
    return found


def tables_for(bodies: Bodies) -> Tables:
    return Tables(list(zip(bodies.fighters, map(conditions_in, bodies.condition), strict=True)))


def refine(
    lineup: Lineup, runs: int = RUNS, seed: int = SEED, known: Fighters | None = None, *, traced: bool = True
) -> Iterator[FightAnswer]:
    """Yield ever better answers, the last of them from all the runs."""
    require_complete(lineup)
    sheets, fighters = [each.sheet for each in lineup.everyone], fighters_of(lineup, known or Fighters())
    sizes, plan, tally, luck = batches(runs), plan_of(lineup), _Tally(lineup), np.random.default_rng(seed)
    tables = tables_for(Bodies(sheets, fighters, 1))
    for size in sizes:
        bodies = Bodies(sheets, fighters, size)
        tally.add(Fights(tables, plan, bodies, luck).play(traced=traced), bodies)
        yield tally.answer()


def estimate(
    lineup: Lineup, runs: int = RUNS, seed: int = SEED, known: Fighters | None = None
) -> FightAnswer:
    *_rough, last = refine(lineup, runs, seed, known, traced=False)
    return last


def _as_damage(weights: Weights) -> Damage:
    merged = dict.fromkeys((points for points, _weight in weights), 0)
    for points, weight in weights:
        merged[points] += weight
    return Damage(merged)


def made_exact(lineup: Lineup, answer: FightAnswer) -> FightAnswer:
    """Return the exact answer for a duel: one a side, with nothing changing but their Vitalità."""
    if len(lineup.everyone) != 2 or lineup.in_progress or answer.undecided or not answer.turni:
        return answer
    sheets, fighters = [each.sheet for each in lineup.everyone], fighters_of(lineup, Fighters())
    tables, levels = tables_for(Bodies(sheets, fighters, 1)), [each.level(Gauge.VITALITA) for each in sheets]
    changes = tables.timed or any(tables.changed_by.values()) or any(tables.tolls.values())
    if changes or tables.levels.down_at or max(levels) > MOST_VITALITA:
        return answer
    first, second = plan_of(lineup).order
    moves = [
        fighter.moves(0, sheet.level(Gauge.MOBILITA)) for fighter, sheet in zip(fighters, sheets, strict=True)
    ]
    opening, reply = (
        clash(moves[first].attack, moves[second].guard),
        clash(moves[second].attack, moves[first].guard),
    )
    damage = _as_damage(opening.damage), _as_damage(reply.damage)
    opener_wins = duel((levels[first], levels[second]), damage, opening.lands, 1 - reply.lands).win
    loss = opener_wins if first else 1 - opener_wins
    fates = [answer.fates[0]._replace(down=loss)]
    return answer._replace(win=1 - loss, loss=loss, anyone_down=loss, fates=fates, is_exact=True)


def answers(lineup: Lineup) -> Iterator[FightAnswer]:
    """Yield the answers of `refine`, and then the exact one if there is one."""
    for answer in refine(lineup):
        yield answer
    if (exact := made_exact(lineup, answer)).is_exact:
        yield exact
