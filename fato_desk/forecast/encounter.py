"""One line-up made ready to be played, for a fight's forecast or within a quest."""

import numpy as np

from fato_desk.campaign.model.conduct import Aim
from fato_desk.forecast import shooters
from fato_desk.forecast.bodies import Bodies, distinct
from fato_desk.forecast.draws import Array, Luck
from fato_desk.forecast.fighter import Fighters
from fato_desk.forecast.kernel import Endings, Fights, Plan, Watcher
from fato_desk.forecast.lineup import Lineup
from fato_desk.forecast.tables import Tables


class Encounter:
    """The PGs' bodies are given for each batch. Allies and foes always start as their sheets are."""

    def __init__(self, lineup: Lineup, known: Fighters) -> None:
        self.lineup = lineup = shooters.as_played(lineup, known)
        everyone, self._conditions = lineup.everyone, known.conditions
        self.fighters = [known.of(each, is_foe=who >= len(lineup.party)) for who, each in enumerate(everyone)]
        self._others = Bodies.of(
            [each.sheet for each in everyone[lineup.pgs :]], known.conditions, lineup.pgs
        )
        self._starts: set[tuple[int, int]] = set()
        self._tables: Tables | None = None

    def plan(self, *, is_ambush: bool = False) -> Plan:
        lineup, conduct = self.lineup, self.lineup.assumed
        draw, pgs = lineup.draw, self.fighters[: lineup.pgs]
        seats = [[pgs[each] for each in draw.among]] * draw.count if draw else [[each] for each in pgs]
        seats = [*seats, *([each] for each in self.fighters[lineup.pgs :])]
        party, size = lineup.party_size, len(seats)
        order = [*range(party, size), *range(party)] if is_ambush or conduct.foes_first else list(range(size))
        aims = conduct.party_aim or Aim.PAIRED, conduct.foes_aim or Aim.PAIRED
        stay_above = max(0, len(lineup.foes) - conduct.flee_at) if conduct.flee_at else 0
        leader = None if lineup.leader is None else party + lineup.leader
        plan = Plan(
            seats,
            party,
            order,
            aims,
            {},
            stay_above,
            leader,
            bool(conduct.finishes_off),
            order,
            frozenset(),
            order,
        )
        if (begun := lineup.in_progress) is None:
            return plan
        places = {each.sheet.id: place for place, each in enumerate(lineup.everyone)}
        pairs = [(places[one], places[other]) for one, other in begun.opponents if conduct.keeps_opponents]
        return plan._replace(
            order=[places[each] for each in begun.seats],
            opponents={
                one: other
                for one, other in (*((other, one) for one, other in pairs), *pairs)
                if (one < party) != (other < party) and aims[one >= party] is Aim.PAIRED
            },
            to_act=[places[each] for each in begun.to_act],
            have_attacked=frozenset(places[each] for each in begun.have_attacked),
            must_stay_up=[places[each] for each in begun.seats if each in begun.must_stay_up],
        )

    def tables(self, pgs: Bodies) -> Tables:
        count = len(self._conditions.sheets)
        numbers = (
            distinct(each.who.astype(np.intp) * count + each.condition) for each in (pgs, self._others)
        )
        starts = {divmod(number, count) for each in numbers for number in each}
        if self._tables is None or not starts <= self._starts:
            self._tables = Tables(self.fighters, self._starts | starts)
            self._starts |= starts
        return self._tables

    def play(
        self, pgs: Bodies, ambushed: Array, luck: Luck, watch: Watcher | None = None
    ) -> tuple[Bodies, Endings]:
        """Return the party with its allies as the fights leave them, and how each fight ended."""
        tables, bodies, size = self.tables(pgs), pgs.with_others(self._others), self.lineup.party_size
        if ambushed.all() or not ambushed.any():
            plan = self.plan(is_ambush=bool(ambushed.any()))
            return bodies.first(size), Fights(tables, plan, bodies, luck).play(watch)
        endings = Endings.undecided(pgs.runs)
        for is_ambush in (False, True):
            alike = bodies.in_runs(runs := np.flatnonzero(ambushed == is_ambush))
            ended = Fights(tables, self.plan(is_ambush=is_ambush), alike, luck).play(watch)
            bodies.first(size).put(runs, alike)
            for whole, part in zip(endings, ended, strict=True):
                whole[runs] = part
        return bodies.first(size), endings
