"""A PG against a PNG, until one is down: each turno the PG attacks, then parries or takes damage.

Each side is worked out alone, by how many wounds it has taken. What joins them is the race between the
two counts of wounds, in which turni where both miss change nothing: so the chance to win needs no horizon.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

from fato_desk.odds.damage import MOST_VITALITA, Damage
from fato_desk.rules.refusal import Cause, Refusal, require_range
from fato_desk.stopping import raise_if_stopped

HORIZON = 50


class Duel(NamedTuple):
    win: Fraction
    won_in: list[Fraction]  # turno 1, 2… HORIZON, and then all the later ones together
    lost_in: list[Fraction]
    pg_left: dict[int, Fraction]  # given that it wins; empty if it cannot
    png_left: dict[int, Fraction]


class _Victim:
    def __init__(self, vitalita: int, struck: Fraction, damage: Damage) -> None:
        require_range("vitalita", vitalita, (1, MOST_VITALITA))
        wounds = {points: ways for points, ways in damage.capped(vitalita).items() if points}
        self.wounded = struck * Fraction(sum(wounds.values()), damage.whole)  # in any one turno
        self.ways = sum(wounds.values()) or 1
        # The weights of the Vitalità left after n wounds, out of ways**n.
        self.left = [Counter({vitalita: 1})]
        while self.wounded:
            raise_if_stopped()
            later: Counter[int] = Counter()
            for level, weight in self.left[-1].items():
                for points, ways in wounds.items():
                    if points < level:
                        later[level - points] += weight * ways
            if not later:
                break
            self.left.append(later)
        self.up = [levels.total() for levels in self.left]

    def falls(self) -> list[int]:
        """Return the weight of going down at wound 1, 2…, out of ways**len(up)."""
        steps = enumerate(zip(self.up, [*self.up[1:], 0], strict=True), 1)
        return [
            (before * self.ways - after) * self.ways ** (len(self.up) - n) for n, (before, after) in steps
        ]

    def standing(self, turni: int) -> Fraction:
        hit, whole = self.wounded.numerator, self.wounded.denominator
        miss = (whole - hit) * self.ways
        ways = sum(
            comb(turni, n) * hit**n * miss ** (turni - n) * up for n, up in enumerate(self.up[: turni + 1])
        )
        return Fraction(ways, (whole * self.ways) ** turni)


def _victory(
    blows: Sequence[Sequence[int]], scale: int, winner: _Victim, loser: _Victim
) -> tuple[Fraction, dict[int, Fraction]]:
    """`blows[own][theirs]` weighs landing a wound after that many, out of scale**(own + theirs + 1)."""
    falls, levels = loser.falls(), Counter[int]()
    for own, row in enumerate(blows):
        raise_if_stopped()
        decisive = 0
        for fall, blow in zip(falls, row, strict=True):
            decisive = decisive * scale + fall * blow
        decisive *= (scale * winner.ways) ** (len(blows) - 1 - own)
        for level, weight in winner.left[own].items():
            levels[level] += decisive * weight
    whole = (scale * loser.ways) ** len(falls) * (scale * winner.ways) ** (len(blows) - 1)
    wins = levels.total()
    return Fraction(wins, whole), {level: Fraction(levels[level], wins) for level in sorted(+levels)}


def duel(vitalita: tuple[int, int], damage: tuple[Damage, Damage], hit: Fraction, parry: Fraction) -> Duel:
    """Each pair has the PG's figure first: its own Vitalità, and the damage that it deals."""
    pg, png = _Victim(vitalita[0], 1 - parry, damage[1]), _Victim(vitalita[1], hit, damage[0])
    (p, p_whole), (q, q_whole) = png.wounded.as_integer_ratio(), pg.wounded.as_integer_ratio()
    gives, takes, both = p * (q_whole - q), (p_whole - p) * q, p * q
    if not (scale := gives + takes + both):
        raise Refusal(Cause.ENDLESS_DUEL)
    # reached[i][j], out of scale**(i + j): a turno begins with i wounds on the PNG and j on the PG.
    reached: list[list[int]] = []
    png_blows: list[list[int]] = []
    above = [0] * len(pg.up)
    for i in range(len(png.up)):
        row: list[int] = []
        blows: list[int] = []
        for j in range(len(pg.up)):
            row.append(gives * above[j] + (blows[j - 1] if j else 0) if i or j else 1)
            blows.append(takes * row[j] + both * scale * above[j])
        reached.append(above := row)
        png_blows.append(blows)
    pg_blows = [[(gives + both) * weight for weight in column] for column in zip(*reached, strict=True)]
    win, pg_left = _victory(pg_blows, scale, pg, png)
    loss, png_left = _victory(png_blows, scale, png, pg)
    pg_up, png_up = ([side.standing(turni) for turni in range(HORIZON + 1)] for side in (pg, png))
    won_in = [(png_up[n] - png_up[n + 1]) * pg_up[n] for n in range(HORIZON)]
    lost_in = [(pg_up[n] - pg_up[n + 1]) * png_up[n + 1] for n in range(HORIZON)]
    return Duel(win, [*won_in, win - sum(won_in)], [*lost_in, loss - sum(lost_in)], pg_left, png_left)
