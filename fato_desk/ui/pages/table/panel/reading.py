"""What the panel shows for a roll before it is made."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from fato_desk.odds import exact
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.check import Check, Degree
from fato_desk.rules.dice import D10
from fato_desk.rules.melee import Move, Pool, Verdict, against_need, against_roll
from fato_desk.rules.ranged import Shot
from fato_desk.ui.charts.figures import Bar
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.members import Member
from fato_desk.wording import breakdowns
from fato_desk.wording.figures import faces, percent
from fato_desk.wording.language import N_, _, current_language
from fato_desk.wording.terms import title

_BRIEF = dict(
    zip(Degree, (N_("Crit. succ."), N_("Full"), N_("Moderate"), N_("Failed"), N_("Crit. fail.")), strict=True)
)


class Face(NamedTuple):
    meaning: str
    colour: str


class Reading(NamedTuple):
    chance: Fraction | None
    title: str
    sum: str = ""
    bars: Sequence[Bar] = ()
    faces: Sequence[Face] = ()
    members: Sequence[Member] = ()
    dice: tuple[int, ...] = (1,)  # to roll; in an opposed roll, each side's


def of_check(check: Check, characteristic: Characteristic) -> Reading:
    return _of_check(check, characteristic, current_language(), theme.now.card)


@lru_cache(256)  # a wound, or a slider going to and fro, asks for the same again
def _of_check(check: Check, characteristic: Characteristic, *_language_and_theme: str) -> Reading:
    outcomes = [check.judge(die) for die in D10]
    return Reading(
        exact.success(check),
        _("Succeeds on {faces}", faces=faces(check.highest_success)),
        breakdowns.check_sum(check, characteristic),
        [
            Bar(title(degree), chance, theme.now.degrees[degree], _(_BRIEF[degree]))
            for degree, chance in exact.degrees(check).items()
        ],
        [Face(breakdowns.outcome(outcome), theme.now.degrees[outcome.degree]) for outcome in outcomes],
    )


def of_group(members: Sequence[Member], least: int) -> Reading:
    passing = exact.passing(member.chance for member in members)
    size = len(members)
    return Reading(
        exact.at_least(least, passing),
        _("Everyone passes") if least == size else _("At least {k} of {n} pass", k=least, n=size),
        _(
            "All: {all} · at least one: {one}",
            all=percent(passing[-1]),
            one=percent(exact.at_least(1, passing)),
        ),
        [
            Bar(
                _("{n} of {size}", n=count, size=size),
                chance,
                theme.now.success if count >= least else theme.now.failure,
                str(count),
            )
            for count, chance in enumerate(passing)
        ],
        members=members,
        dice=(size,),
    )


def of_pool(pool: Pool, move: Move, need: int) -> Reading:
    needed = breakdowns.successes(need)
    bars = [
        Bar(
            breakdowns.successes(count),
            chance,
            theme.now.success if against_need(count, need) is Verdict.WIN else theme.now.failure,
            str(count),
        )
        for count, chance in enumerate(exact.successes(pool))
    ]
    heading = (
        _("Hits with {successes} or more", successes=needed)
        if move is Move.ATTACK
        else _("Parries with {successes} or more", successes=needed)
    )
    return Reading(exact.meeting(pool, need), heading, breakdowns.pool_sum(pool), bars, dice=(pool.rolled,))


def of_opposed(pool: Pool, opposing: Pool, opponent: str) -> Reading:
    chances, theirs = exact.opposed(pool, opposing), exact.successes(opposing)
    verdicts = {verdict: percent(chance) for verdict, chance in chances.items()}

    def colour(count: int) -> str:
        """Blue where that many successes win more often than they lose."""
        return (
            theme.now.success
            if sum(theirs[:count]) > exact.at_least(count + 1, theirs)
            else theme.now.failure
        )

    return Reading(
        chances[Verdict.WIN],
        _("Wins {win} · ties {tie} · loses {loss}", **verdicts),
        f"{breakdowns.pool_sum(pool)}. {opponent}: {breakdowns.dice(opposing.size)}",
        [
            Bar(breakdowns.successes(count), chance, colour(count), str(count))
            for count, chance in enumerate(exact.successes(pool))
        ],
        dice=(pool.rolled, opposing.rolled),
    )


def of_answer(scored: int, opposing: Pool, opponent: str) -> Reading:
    """The roller's dice are in, and the opponent's are still to come."""
    theirs = exact.successes(opposing)
    wins = [against_roll(scored, count) is Verdict.WIN for count in range(len(theirs))]
    return Reading(
        sum((chance for chance, won in zip(theirs, wins, strict=True) if won), Fraction(0)),
        _(
            "{successes} rolled: now the dice of {name}",
            successes=breakdowns.successes(scored),
            name=opponent,
        ),
        f"{opponent}: {breakdowns.pool_sum(opposing)}",
        [
            Bar(breakdowns.successes(n), chance, theme.now.success if wins[n] else theme.now.failure, str(n))
            for n, chance in enumerate(theirs)
        ],
        dice=(opposing.rolled,),
    )


def of_shot(shot: Shot) -> Reading:
    hit, miss = Face(_("Hits"), theme.now.success), Face(_("Misses"), theme.now.failure)
    always = {
        D10[0]: Face(_("Always hits"), theme.now.degrees[Degree.CRITICAL_SUCCESS]),
        D10[-1]: Face(_("Always misses"), theme.now.degrees[Degree.CRITICAL_FAILURE]),
    }
    chance = exact.hit(shot)
    return Reading(
        chance,
        _("Hits on {faces}", faces=faces(shot.highest_hit)),
        breakdowns.shot_sum(shot),
        [
            Bar(face.meaning, share, face.colour, face.meaning)
            for face, share in ((hit, chance), (miss, 1 - chance))
        ],
        [always.get(die) or (hit if shot.hits(die) else miss) for die in D10],
    )
