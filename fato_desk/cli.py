"""The command line. Qt is loaded only to open the window."""

import argparse
import json
import sys
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import NoReturn

from fato_desk import APP_ID, __version__, odds
from fato_desk.odds import exact
from fato_desk.rules.check import Degree
from fato_desk.rules.melee import NEED_BOUNDS
from fato_desk.wording.figures import percent
from fato_desk.wording.language import LANGUAGES, _, ngettext, set_language, system_language
from fato_desk.wording.terms import title

Rows = list[tuple[str, Fraction]]
Answer = tuple[dict[str, object], Rows]  # as JSON, and as a table


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {' '.join(message.split())}\n")


def _window_parser() -> _Parser:
    parser = _Parser(
        prog=APP_ID,
        description="Open the Fato's desk.",
        epilog=f"For odds without the window, see: {APP_ID} odds --help",
        allow_abbrev=False,
    )
    start = parser.add_mutually_exclusive_group()
    start.add_argument("file", nargs="?", type=Path, metavar="FILE.fato", help="the campaign to open")
    start.add_argument("--demo", action="store_true", help="open a throwaway campaign in mid-fight")
    parser.add_argument("--lang", choices=LANGUAGES, help="default: the system's")
    parser.add_argument("--version", action="version", version=f"{APP_ID} {__version__}")
    return parser


def _odds_parser() -> _Parser:
    parser = _Parser(
        prog=f"{APP_ID} odds", description="Exact odds, under the default house rules.", allow_abbrev=False
    )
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
    parser.add_argument("--lang", choices=LANGUAGES, help="of the table; default: the system's")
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


def _print_odds(arguments: Sequence[str]) -> int:
    parser = _odds_parser()
    # The window and the docs print a true minus sign, and people paste it.
    given = parser.parse_args([argument.replace("−", "-") for argument in arguments])
    set_language(given.lang or system_language())
    try:
        document, rows = _answer(given)
    except ValueError as error:
        parser.error(str(error))
    if given.json:
        print(json.dumps(document, default=str))
    else:
        width = max(len(label) for label, _chance in rows)
        print("\n".join(f"{label:<{width}}  {percent(chance):>6}  {chance}" for label, chance in rows))
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments and arguments[0] == "odds":
        return _print_odds(arguments[1:])
    given = _window_parser().parse_args(arguments)
    from fato_desk.ui.app import run

    return run(given.file, demo=given.demo, language=given.lang)
