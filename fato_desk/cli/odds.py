"""fato-desk odds."""

import argparse
import json
from collections.abc import Sequence
from fractions import Fraction

from fato_desk import odds
from fato_desk.cli.common import Parser, Rows, table
from fato_desk.odds import exact
from fato_desk.rules.check import Degree
from fato_desk.rules.melee import NEED_BOUNDS
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.terms import title

Answer = tuple[dict[str, object], Rows]  # as JSON, and as a table


def _parser() -> Parser:
    parser = Parser("odds", "Exact odds, under the default house rules.")
    roll = parser.add_mutually_exclusive_group(required=True)
    roll.add_argument(
        "--score", type=int, action="append", help="a Test on this score; repeat it for a group"
    )
    roll.add_argument("--dice", type=int, help="a Scontro roll with this many dice")
    parser.add_argument("--cd", type=int, help="added to the score: negative is harder (default 0)")
    parser.add_argument("--bonus", type=int, help="taken off the die: negative is a Malus (default 0)")
    goal = parser.add_mutually_exclusive_group()
    goal.add_argument("--need", type=int, help="the successes that --dice must reach")
    goal.add_argument("--against", type=int, help="the opponent's dice")
    parser.add_argument("--json", action="store_true", help="print reduced fractions as JSON")
    return parser


def _check(score: int, cd: int, bonus: int) -> Answer:
    outcomes = odds.check_odds(score, cd, bonus)
    success = sum((chance for key, chance in outcomes.items() if Degree(key).succeeds), Fraction(0))
    rows = [(title(Degree(key)), chance) for key, chance in outcomes.items()]
    return {"success": success, "outcomes": outcomes}, [*rows, (_("Succeeds"), success)]


def _group(scores: list[int], cd: int, bonus: int) -> Answer:
    passing = odds.group_odds(scores, cd, bonus)
    labels = (
        ngettext("{n} of {size} passes", "{n} of {size} pass", n, size=len(scores))
        for n in range(len(passing))
    )
    return {"passing": passing}, list(zip(labels, passing, strict=True))


def _pool(dice: int, need: int) -> Answer:
    if not NEED_BOUNDS[0] <= need <= NEED_BOUNDS[1]:
        raise ValueError("need must be a whole number from {} to {}, not {}".format(*NEED_BOUNDS, need))
    successes = odds.pool_odds(dice)
    success = exact.at_least(need, successes)
    rows = [(ngettext("{n} success", "{n} successes", n), chance) for n, chance in enumerate(successes)]
    return {"success": success, "successes": successes}, [*rows, (_("At least {n}", n=need), success)]


def _opposed(dice: int, against: int) -> Answer:
    verdicts = odds.opposed_odds(dice, against)
    return dict(verdicts), list(zip((_("Wins"), _("Ties"), _("Loses")), verdicts.values(), strict=True))


def _answer(given: argparse.Namespace) -> Answer:
    if given.score:
        if given.need is not None or given.against is not None:
            raise ValueError("--need and --against go with --dice, not --score")
        cd, bonus = given.cd or 0, given.bonus or 0
        return _group(given.score, cd, bonus) if len(given.score) > 1 else _check(given.score[0], cd, bonus)
    if given.cd is not None or given.bonus is not None:
        raise ValueError("--cd and --bonus go with --score, not --dice")
    if given.need is not None:
        return _pool(given.dice, given.need)
    if given.against is not None:
        return _opposed(given.dice, given.against)
    raise ValueError("--dice needs --need or --against")


def main(arguments: Sequence[str]) -> int:
    parser = _parser()
    given = parser.read(arguments)
    try:
        document, rows = _answer(given)
    except ValueError as error:
        parser.error(str(error))
    print(json.dumps(document, default=str) if given.json else table(rows))
    return 0
