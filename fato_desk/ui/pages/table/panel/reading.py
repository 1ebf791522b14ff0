"""What the panel shows for a roll before it is made."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls.planned import BlowAtStake
from fato_desk.odds import exact
from fato_desk.odds.blows import BlowOdds, blow_odds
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
from fato_desk.ui.charts.outcomes import ChartLine, Face
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.members import Member
from fato_desk.wording import breakdowns
from fato_desk.wording.figures import faces, percent
from fato_desk.wording.language import _, current_language
from fato_desk.wording.terms import title

_MOST_COUNTS = 14  # past this many dice, the successes are typed
_MOST_WOUNDS_LISTED = 20


class Reading(NamedTuple):
    chance: Fraction | None
    caption: str  # it goes on from the chance, as in "40% succeeds on 1–4"
    sum: str = ""
    outcomes: Sequence[ChartLine] = ()
    group_bars: Sequence[Bar] = ()
    members: Sequence[Member] = ()
    dice: tuple[int, ...] = (1,)  # to roll; in an opposed roll, each side's
    ties: Fraction = Fraction(0)


def _face(die: int, meaning: str, colour: str) -> Face:
    return Face(str(die), str(die), meaning, colour)


def of_check(check: Check, characteristic: Characteristic) -> Reading:
    return _of_check(check, characteristic, current_language(), theme.now.card)


@lru_cache(256)  # a wound, or a slider going to and fro, asks for the same again
def _of_check(check: Check, characteristic: Characteristic, *_language_and_theme: str) -> Reading:
    judged, colours = [check.judge(die) for die in D10], theme.now.degrees
    outcomes = [
        ChartLine(
            title(degree),
            chance,
            colours[degree],
            tuple(
                _face(each.die, breakdowns.outcome(each), colours[degree])
                for each in judged
                if each.degree is degree
            ),
        )
        for degree, chance in exact.degrees(check).items()
    ]
    caption = _("succeeds on {faces}", faces=faces(check.highest_success))
    return Reading(exact.success(check), caption, breakdowns.check_sum(check, characteristic), outcomes)


def _die_rolled(offered: Sequence[Face]) -> ChartLine:
    return ChartLine(_("Die rolled"), None, faces=tuple(sorted(offered, key=lambda each: int(each.typed))))


def of_dodge(check: Check, characteristic: Characteristic) -> Reading:
    found = of_check(check, characteristic)
    return found._replace(
        caption=_("dodges on {faces}", faces=faces(check.highest_success)),
        outcomes=[_die_rolled([face for each in found.outcomes for face in each.faces])],
    )


def of_opposed_check(check: Check, characteristic: Characteristic, opposing: Check, theirs: str) -> Reading:
    chances = exact.opposed_checks(check, opposing)
    looks = ((_("Wins"), theme.now.success), (_("Tie"), theme.now.muted), (_("Loses"), theme.now.failure))
    bars = (
        ChartLine(name, chances[each], colour) for each, (name, colour) in zip(Verdict, looks, strict=True)
    )
    return Reading(
        chances[Verdict.WIN],
        _("wins the opposed Test"),
        f"{breakdowns.check_sum(check, characteristic)}. {theirs}",
        [*bars, _die_rolled([_face(die, breakdowns.dice(1), theme.now.line) for die in D10])],
        dice=(1, 1),
    )


def of_group(members: Sequence[Member], least: int) -> Reading:
    passing = exact.passing(member.chance for member in members)
    size = len(members)
    return Reading(
        exact.at_least(least, passing),
        _("everyone passes") if least == size else _("at least {k} of {n} pass", k=least, n=size),
        _(
            "All: {all} · at least one: {one}",
            all=percent(passing[-1]),
            one=percent(exact.at_least(1, passing)),
        ),
        group_bars=[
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


def _counts(pool: Pool, wins: Callable[[int], bool]) -> list[ChartLine]:
    """Offer each count of successes to be clicked, as a die's faces are."""
    if not 0 < pool.rolled <= _MOST_COUNTS:
        return []
    scored = [(good, pool.successes(good)) for good in range(pool.rolled + 1)]
    offered = tuple(
        Face(
            str(good),
            f"{good} s",
            breakdowns.successes(count),
            theme.now.success if wins(count) else theme.now.failure,
        )
        for good, count in scored
    )
    return [ChartLine(_("Successes rolled"), None, faces=offered)]


def of_pool(pool: Pool, move: Move, need: int) -> Reading:
    return _of_pool(pool, move, need, current_language(), theme.now.card)


@lru_cache(256)
def _of_pool(pool: Pool, move: Move, need: int, *_language_and_theme: str) -> Reading:
    needed = breakdowns.successes(need)
    return Reading(
        exact.meeting(pool, need),
        _("hits with {n}", n=needed) if move is Move.ATTACK else _("parries with {n}", n=needed),
        breakdowns.pool_sum(pool),
        _counts(pool, lambda count: against_need(count, need) is Verdict.WIN),
        dice=(pool.rolled,),
    )


def of_opposed(pool: Pool, opposing: Pool, opponent: str) -> Reading:
    chances, theirs = exact.opposed(pool, opposing), exact.successes(opposing)
    return Reading(
        chances[Verdict.WIN],
        _("has more successes"),
        f"{breakdowns.pool_sum(pool)}. {opponent}: {breakdowns.dice(opposing.size)}",
        _counts(pool, lambda count: sum(theirs[:count]) > exact.at_least(count + 1, theirs)),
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
        _counts(opposing, wins.__getitem__),
        dice=(opposing.rolled,),
        ties=sum(theirs[scored : scored + 1], Fraction(0)),
    )


def of_shot(shot: Shot) -> Reading:
    colours = theme.now
    hit, miss = (_("Hits"), colours.success), (_("Misses"), colours.failure)
    always = {
        D10[0]: (_("Always hits"), colours.degrees[Degree.CRITICAL_SUCCESS]),
        D10[-1]: (_("Always misses"), colours.degrees[Degree.CRITICAL_FAILURE]),
    }
    return Reading(
        exact.hit(shot),
        _("hits on {faces}", faces=faces(shot.highest_hit)),
        breakdowns.shot_sum(shot),
        [_die_rolled([_face(die, *always.get(die, hit if shot.hits(die) else miss)) for die in D10])],
    )


def _odds_of(campaign: Campaign, stake: BlowAtStake, lands: Fraction) -> BlowOdds | None:
    """Return None where the damage is not known, or has too many dice to chart."""
    if not (stake.attacker and stake.target and stake.blow.formula):
        return None
    try:
        damage = damage_of(stake.blow.formula, campaign.sheet_of(stake.attacker).scores)
    except Refusal:
        return None
    stopped = total(blows.protection(stake.target, stake.blow))
    return blow_odds(lands, damage, stopped, campaign.sheet_of(stake.target).level(Gauge.VITALITA))


def _wounding(odds: BlowOdds, attacks: bool) -> list[ChartLine]:
    colours, found = theme.now, []
    if wounds := odds.wounds:
        points = "–".join(map(str, dict.fromkeys((min(wounds), max(wounds)))))
        each_wound = (f"{each} PV: {percent(chance)}" for each, chance in wounds.items())
        found.append(
            ChartLine(
                _("Wounds, {n} PV", n=points) if attacks else _("Takes {n} PV", n=points),
                1 - odds.misses - odds.fells,
                colours.success if attacks else colours.failure,
                detail="\n".join(each_wound) if len(wounds) <= _MOST_WOUNDS_LISTED else "",
            )
        )
    fall = colours.degrees[Degree.CRITICAL_SUCCESS if attacks else Degree.CRITICAL_FAILURE]
    return [*found, ChartLine(_("Knocks down") if attacks else _("Goes down"), odds.fells, fall)]


def with_blow(found: Reading, campaign: Campaign, stake: BlowAtStake, move: Move) -> Reading:
    """Put what the blow would do above the dice that can be entered."""
    if found.chance is None:
        return found
    attacks, colours = move is Move.ATTACK, theme.now
    lands = found.chance if attacks else 1 - found.chance - found.ties
    avoided = {Move.ATTACK: _("Misses"), Move.PARRY: _("Parries"), Move.DODGE: _("Dodges")}[move]
    outcomes = [ChartLine(avoided, 1 - lands - found.ties, colours.failure if attacks else colours.success)]
    if found.ties:
        outcomes.append(ChartLine(_("Tie"), found.ties, colours.muted))
    if odds := _odds_of(campaign, stake, lands):
        outcomes += _wounding(odds, attacks)
    else:
        hit = (_("Hits"), colours.success) if attacks else (_("Takes the hit"), colours.failure)
        outcomes.append(ChartLine(hit[0], lands, hit[1]))
    return found._replace(outcomes=[*outcomes, *found.outcomes])
