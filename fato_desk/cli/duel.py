"""fato-desk duel."""

import json
import sys
from collections.abc import Sequence
from fractions import Fraction

from fato_desk.cli.common import Parser, table
from fato_desk.odds import exact
from fato_desk.odds.damage import damage_of
from fato_desk.odds.duel import HORIZON, duel
from fato_desk.odds.public import checked_pool
from fato_desk.rules.melee import NEED_BOUNDS
from fato_desk.rules.refusal import Cause, Refusal, require_range
from fato_desk.wording.figures import percent
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain


def _chance(dice: int, need: int) -> Fraction:
    require_range("need", need, NEED_BOUNDS)
    return exact.meeting(checked_pool("dice", dice), need)


def main(arguments: Sequence[str]) -> int:
    parser = Parser("duel", "A PG against a PNG, until one is down. PM and effects are ignored.")
    parser.add_argument("--vitalita", type=int, nargs=2, required=True, metavar=("PG", "PNG"))
    parser.add_argument(
        "--damage", nargs=2, required=True, metavar=("PG", "PNG"), help="what each deals, as 1d6+1"
    )
    for roll in ("--attack", "--parry"):
        parser.add_argument(
            roll, type=int, nargs=2, required=True, metavar=("DICE", "NEED"), help="the PG's roll"
        )
    parser.add_argument("--json", action="store_true", help="print the chance to win as a reduced fraction")
    given = parser.read(arguments)
    try:
        pg_deals, png_deals = map(damage_of, given.damage)
        result = duel(
            tuple(given.vitalita), (pg_deals, png_deals), _chance(*given.attack), _chance(*given.parry)
        )
    except ValueError as error:
        parser.error(str(error))
    except Refusal as refusal:
        if refusal.code is not Cause.ENDLESS_DUEL:
            parser.error(explain(refusal))
        print(explain(refusal), file=sys.stderr if given.json else sys.stdout)
        if given.json:
            print(json.dumps({"win": "0"}))
        return 0
    if given.json:
        sys.set_int_max_str_digits(0)  # a long duel's fraction runs past Python's guard
        print(json.dumps({"win": str(result.win)}))
        return 0
    ends = [won + lost for won, lost in zip(result.won_in, result.lost_in, strict=True)]
    labels = [
        *(_("Ends in turno {n}", n=n) for n in range(1, HORIZON + 1)),
        _("More than {n} turni", n=HORIZON),
    ]
    print(_("The PG wins {chance}", chance=percent(result.win, 3)))
    print(table([(label, chance) for label, chance in zip(labels, ends, strict=True) if chance * 200 >= 1]))
    return 0
