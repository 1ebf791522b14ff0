"""The forecast of a fight."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from fato_desk.forecast.answers import FIRST_RUNS, RUNS, RUNS_BOUNDS, SEED, FightAnswer
from fato_desk.forecast.arrivals import by_way_of
from fato_desk.forecast.between_scenes import Aftermath
from fato_desk.forecast.bodies import Bodies
from fato_desk.forecast.conditions import Weights
from fato_desk.forecast.encounter import Encounter
from fato_desk.forecast.fighter import Fighters, clash
from fato_desk.forecast.lineup import Lineup, require_complete
from fato_desk.forecast.tallies import FightTally
from fato_desk.odds.damage import MOST_VITALITA, Damage
from fato_desk.odds.duel import duel
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import require_range


def batches(runs: int) -> list[int]:
    require_range("runs", runs, RUNS_BOUNDS)
    whole, rest = divmod(runs, RUNS)
    return [size for size in (*[RUNS] * whole, rest) if size]


def estimate(
    lineup: Lineup, runs: int = RUNS, seed: int = SEED, known: Fighters | None = None, *, traced: bool = False
) -> FightAnswer:
    """Only an answer that is `traced` has the party's courses."""
    require_complete(lineup)
    known, sizes, tally = known or Fighters(), batches(runs), FightTally(lineup.party)
    encounter, pgs = Encounter(lineup, known), [each.sheet for each in lineup.party[: lineup.pgs]]
    coming, luck = np.random.default_rng(seed).spawn(2)
    aftermath = Aftermath(known.conditions, lineup.house, luck)
    arrivals = lineup.approach and by_way_of(lineup.approach, lineup.usual, lineup.draw, sizes[0])
    arrived_down = 0
    for size in sizes:
        if arrivals:
            bodies, ambushed = arrivals.sample(size, known.conditions, coming)
            arrived_down += int(np.count_nonzero(~bodies.standing(aftermath.levels).all(axis=0)))
        else:
            bodies = Bodies.of(pgs, known.conditions).drawn(lineup.draw, size, coming)
            ambushed = np.zeros(size, np.bool_)
        party, endings = encounter.play(bodies, ambushed, luck, tally.watch if traced else None)
        aftermath.end_scontro(party)
        aftermath.end_scene(party)
        tally.add(party, bodies.vitalita > Gauge.VITALITA.floor, endings)
    return tally.answer()._replace(
        is_along_the_quest=bool(arrivals), arrives_down=Fraction(arrived_down, runs)
    )


def _as_damage(weights: Weights) -> Damage:
    merged = dict.fromkeys((points for points, _weight in weights), 0)
    for points, weight in weights:
        merged[points] += weight
    return Damage(merged)


def made_exact(lineup: Lineup, answer: FightAnswer) -> FightAnswer:
    """Return the exact answer for a duel: one a side, with nothing changing but their Vitalità."""
    if (
        len(lineup.everyone) != 2
        or lineup.in_progress
        or lineup.approach
        or answer.undecided
        or not answer.turni
    ):
        return answer
    sheets, known = [each.sheet for each in lineup.everyone], Fighters()
    encounter, pg = Encounter(lineup, known), Bodies.of(sheets[: lineup.pgs], known.conditions)
    tables, levels = encounter.tables(pg), [each.level(Gauge.VITALITA) for each in sheets]
    heals = any(each.heals for each in sheets[0].character.items)
    if heals or not tables.is_static or tables.levels.down_at or max(levels) > MOST_VITALITA:
        return answer
    first, second = encounter.plan().order
    moves = [
        fighter.moves(known.conditions.of(sheet), sheet.level(Gauge.MOBILITA))
        for fighter, sheet in zip(encounter.fighters, sheets, strict=True)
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


def answers(lineup: Lineup, known: Fighters | None = None) -> Iterator[FightAnswer]:
    """Yield a first answer quickly, and then the whole one."""
    known = known or Fighters()
    yield estimate(lineup, FIRST_RUNS, known=known)
    yield made_exact(lineup, estimate(lineup, known=known))
