"""What the panel shows for a roll before it is made."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls.planned import BlowAtStake
from fato_desk.odds import exact
from fato_desk.odds.blows import blow_odds
from fato_desk.odds.damage import damage_of
from fato_desk.rules import blows
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.check import Check, Degree, total
from fato_desk.rules.dice import D10
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.melee import Move, Pool, Verdict, against_need, against_roll
from fato_desk.rules.ranged import Shot
from fato_desk.rules.refusal import Refusal
from fato_desk.ui.charts.figures import Bar
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.members import Member
from fato_desk.wording import breakdowns
from fato_desk.wording.figures import faces, percent
from fato_desk.wording.language import N_, _, current_language, ngettext
from fato_desk.wording.terms import title

_BRIEF = dict(
    zip(Degree, (N_("Crit. succ."), N_("Full"), N_("Moderate"), N_("Failed"), N_("Crit. fail.")), strict=True)
)


_MOST_BARS = 8  # of damage


class Face(NamedTuple):
    meaning: str
    colour: str
    good_dice: int | None = None  # of a pool, for which it stands instead


class Reading(NamedTuple):
    chance: Fraction | None
    title: str
    sum: str = ""
    bars: Sequence[Bar] = ()
    faces: Sequence[Face] = ()
    members: Sequence[Member] = ()
    dice: tuple[int, ...] = (1,)  # to roll; in an opposed roll, each side's
    ties: Fraction = Fraction(0)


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


def _counts(pool: Pool, colour: Callable[[int], str]) -> list[Face]:
    """Offer each count of successes to be clicked, as a die's faces are."""
    scored = [pool.successes(good) for good in range(pool.rolled + 1)] if 0 < pool.rolled < len(D10) else []
    return [Face(breakdowns.successes(each), colour(each), good) for good, each in enumerate(scored)]


def of_pool(pool: Pool, move: Move, need: int) -> Reading:
    return _of_pool(pool, move, need, current_language(), theme.now.card)


@lru_cache(256)
def _of_pool(pool: Pool, move: Move, need: int, *_language_and_theme: str) -> Reading:
    bars = [
        Bar(
            breakdowns.successes(count),
            chance,
            theme.now.success if against_need(count, need) is Verdict.WIN else theme.now.failure,
            str(count),
        )
        for count, chance in enumerate(exact.successes(pool))
    ]
    heading = _("Hits on {n} or more", n=need) if move is Move.ATTACK else _("Parries on {n} or more", n=need)
    counts = _counts(pool, lambda scored: bars[scored].colour)
    return Reading(
        exact.meeting(pool, need), heading, breakdowns.pool_sum(pool), bars, counts, dice=(pool.rolled,)
    )


def of_opposed(pool: Pool, opposing: Pool, opponent: str) -> Reading:
    chances, theirs = exact.opposed(pool, opposing), exact.successes(opposing)
    verdicts = {verdict: percent(chance) for verdict, chance in chances.items()}

    def colour(count: int) -> str:
        """A count is blue if it wins more often than it loses."""
        return (
            theme.now.success
            if sum(theirs[:count]) > exact.at_least(count + 1, theirs)
            else theme.now.failure
        )

    return Reading(
        chances[Verdict.WIN],
        _("Ties {tie} · loses {loss}", **verdicts),
        f"{breakdowns.pool_sum(pool)}. {opponent}: {breakdowns.dice(opposing.size)}",
        [
            Bar(breakdowns.successes(count), chance, colour(count), str(count))
            for count, chance in enumerate(exact.successes(pool))
        ],
        _counts(pool, colour),
        dice=(pool.rolled, opposing.rolled),
        ties=chances[Verdict.TIE],
    )


def of_answer(scored: int, opposing: Pool, opponent: str) -> Reading:
    """The roller's dice are in, and the opponent's are still to come."""
    theirs = exact.successes(opposing)
    wins = [against_roll(scored, count) is Verdict.WIN for count in range(len(theirs))]
    return Reading(
        sum((chance for chance, won in zip(theirs, wins, strict=True) if won), Fraction(0)),
        _("Now the dice of {name}", name=opponent),
        _("Against {successes}", successes=breakdowns.successes(scored))
        + f". {breakdowns.pool_sum(opposing)}",
        [
            Bar(breakdowns.successes(n), chance, theme.now.success if wins[n] else theme.now.failure, str(n))
            for n, chance in enumerate(theirs)
        ],
        _counts(opposing, lambda count: theme.now.success if wins[count] else theme.now.failure),
        dice=(opposing.rolled,),
        ties=sum(theirs[scored : scored + 1], Fraction(0)),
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


def of_opposed_check(check: Check, characteristic: Characteristic, opposing: Check, theirs: str) -> Reading:
    chances = exact.opposed_checks(check, opposing)
    looks = ((_("Wins"), theme.now.success), (_("Tie"), theme.now.muted), (_("Loses"), theme.now.failure))
    return of_check(check, characteristic)._replace(
        chance=chances[Verdict.WIN],
        title=_("Wins the opposed Test"),
        sum=f"{breakdowns.check_sum(check, characteristic)}. {theirs}",
        bars=[
            Bar(name, chances[each], colour, name)
            for each, (name, colour) in zip(Verdict, looks, strict=True)
        ],
        faces=(),
        dice=(1, 1),
    )


def _wound_bars(wounds: dict[int, Fraction], colour: str) -> list[Bar]:
    lowest, width = min(wounds, default=0), -(-len(wounds) // _MOST_BARS)
    bars = []
    for _band, group in groupby(wounds, lambda points: (points - lowest) // width):
        band = list(group)
        brief = "–".join(map(str, dict.fromkeys((band[0], band[-1]))))
        caption = ngettext("{points} point of damage", "{points} damage", band[-1], points=brief)
        brief += " PV" if len(band) == 1 else ""  # or it would read as a count of successes
        bars.append(Bar(caption, sum((wounds[each] for each in band), Fraction(0)), colour, brief))
    return bars


def with_blow(found: Reading, campaign: Campaign, stake: BlowAtStake, move: Move) -> Reading:
    """Its chart becomes what the blow would do, where that is known."""
    if found.chance is None or not (stake.attacker and stake.target and stake.blow.formula):
        return found
    try:
        damage = damage_of(stake.blow.formula, campaign.sheet_of(stake.attacker).scores)
    except Refusal:  # too many dice to chart
        return found
    attacks, colours = move is Move.ATTACK, theme.now
    stopped, vitalita = (
        total(blows.protection(stake.target, stake.blow)),
        campaign.sheet_of(stake.target).level(Gauge.VITALITA),
    )
    odds = blow_odds(found.chance if attacks else 1 - found.chance - found.ties, damage, stopped, vitalita)
    no_blow, wound = (colours.failure, colours.success) if attacks else (colours.success, colours.failure)
    fall = colours.degrees[Degree.CRITICAL_SUCCESS if attacks else Degree.CRITICAL_FAILURE]
    missed = _("misses") if attacks else _("parries") if move is Move.PARRY else _("dodges")
    bars = [Bar(missed, odds.misses - found.ties, no_blow, missed)]
    bars += [Bar(_("Tie"), found.ties, colours.muted, "=")] if found.ties else []
    bars += _wound_bars(odds.wounds, wound)
    if not odds.fells:
        return found._replace(bars=bars)
    fells = _("{name} goes down: {chance}", name=stake.target.name, chance=percent(odds.fells))
    return found._replace(bars=[*bars, Bar(fells, odds.fells, fall, _("down"))], sum=f"{fells}. {found.sum}")
