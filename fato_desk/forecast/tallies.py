"""What befell the party is counted here, batch after batch."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from fato_desk.forecast.answers import Course, Exhaustion, Fate, FightAnswer
from fato_desk.forecast.bodies import Bodies, Levels
from fato_desk.forecast.draws import Array
from fato_desk.forecast.kernel import MOST_TURNI, Endings
from fato_desk.forecast.lineup import Combatant, names_of
from fato_desk.rules.gauges import Gauge

_CHARTED_SHARE = 0.03  # a turno that fewer fights reach is left off the course


class Casualties:
    def __init__(self, party: Sequence[Combatant]) -> None:
        self.names, self._sheets = names_of(party), [each.sheet for each in party]
        self.levels = Levels.under(party[0].sheet.house)
        self.came, self._down, self._dead, self._left, self._harm = np.zeros((5, len(party)))
        self.runs = self._anyone_down = self._anyone_dead = 0
        self._all_harm = 0.0

    def by_member(self, party: Bodies, figures: Array) -> Array:
        """Add up a figure for each member, whichever seats it had."""
        if (party.who == party.who[:, :1]).all():
            return np.bincount(party.who[:, 0], figures.sum(axis=1), len(self.names))
        return np.bincount(party.who.ravel(), figures.ravel(), len(self.names))

    def add(self, party: Bodies, were_alive: Array) -> None:
        """`were_alive` is for the first seats. Any others began alive, as allies do."""
        died, left = party.vitalita <= self.levels.dead_at, np.maximum(party.vitalita, 0)
        died[: len(were_alive)] &= were_alive
        anyone_down, anyone_dead = party.fell.any(axis=0), died.any(axis=0)
        wounds = 1 - left.sum(axis=0, dtype=np.float32) / party.most_vitalita.sum(axis=0, dtype=np.float32)
        harm = wounds + anyone_down + anyone_dead
        self.runs += party.runs
        self._anyone_down += int(np.count_nonzero(anyone_down))
        self._anyone_dead += int(np.count_nonzero(anyone_dead))
        self._all_harm += float(harm.sum())
        sums = self.came, self._down, self._dead, self._left, self._harm
        for total, figures in zip(sums, (np.ones_like(died), party.fell, died, left, harm), strict=True):
            total += self.by_member(party, np.broadcast_to(figures, left.shape))

    def share(self, count: float) -> Fraction:
        return Fraction(int(count), self.runs)

    @property
    def harm(self) -> float:
        return self._all_harm / self.runs

    @property
    def anyone(self) -> tuple[Fraction, Fraction]:
        """Return the chances that anyone goes down, and that anyone dies."""
        return self.share(self._anyone_down), self.share(self._anyone_dead)

    @property
    def fates(self) -> list[Fate]:
        came = [max(1, int(each)) for each in self.came]
        return [
            Fate(
                name,
                Fraction(int(self._down[who]), came[who]),
                Fraction(int(self._dead[who]), came[who]),
                float(self._left[who] / came[who]),
                sheet.maximum(Gauge.VITALITA),
                not sheet.health.can_act,
                float(self._harm[who] / came[who]),
            )
            for who, (name, sheet) in enumerate(zip(self.names, self._sheets, strict=True))
        ]


class FightTally:
    def __init__(self, party: Sequence[Combatant]) -> None:
        self._casualties = Casualties(party)
        self._won = self._lost = 0
        self._lengths = np.zeros(MOST_TURNI + 1, np.int64)
        self._spent = np.zeros((len(party), MOST_TURNI + 1), np.int64)
        self._sums = np.zeros((MOST_TURNI, 4, len(party)))

    def add(self, party: Bodies, were_alive: Array, endings: Endings) -> None:
        self._casualties.add(party, were_alive)
        self._won += int(np.count_nonzero(endings.won))
        self._lost += int(np.count_nonzero(endings.lost))
        self._lengths += np.bincount(endings.turni, minlength=MOST_TURNI + 1)
        spent = party.spent_in > 0
        np.add.at(self._spent, (party.who[spent], party.spent_in[spent]), 1)

    def watch(self, turno: int, party: Bodies, going: Array) -> None:
        up = party.standing(self._casualties.levels) & going
        parts = np.broadcast_to(going, up.shape), np.maximum(party.vitalita, 0) * going, up, party.pm * up
        self._sums[turno - 1] += [self._casualties.by_member(party, each) for each in parts]

    def _course(self, member: int) -> Course:
        fights, vitalita, standing, pm = self._sums[:, :, member].T
        charted = int((fights > _CHARTED_SHARE * fights[0]).sum())
        stands = int(np.cumprod(standing[:charted] > 0).sum())
        return Course(
            (vitalita[:charted] / fights[:charted]).tolist(), (pm[:stands] / standing[:stands]).tolist()
        )

    def _exhaustion(self) -> Exhaustion | None:
        times, came = self._spent.sum(axis=1), np.maximum(self._casualties.came, 1)
        if not times[who := int((times / came).argmax())]:
            return None
        usually = int(np.searchsorted(self._spent[who].cumsum(), times[who] / 2))
        return Exhaustion(self._casualties.names[who], Fraction(int(times[who]), int(came[who])), usually)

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
            counted.harm,
            self._exhaustion(),
            [self._course(member) for member in range(len(counted.names))] if self._sums.any() else [],
        )
