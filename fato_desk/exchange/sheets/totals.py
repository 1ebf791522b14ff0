"""Rows that sum up the others. Their figures tell; a name such as Somma only says what to look for."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from statistics import fmean, median

from fato_desk.exchange.sheets import cells
from fato_desk.exchange.sheets.columns import PRIMARIES
from fato_desk.exchange.sheets.grid import GridRow, Omission
from fato_desk.rules.names import fold

Figures = list[float | None]
Way = Callable[[Sequence[float]], float]

_WAYS: dict[str, Way] = {
    "tot|totale?|totali|totals|subtotale?|somma|somme|sum": sum,
    "medi[aeo]|average|avg|mean": fmean,
    "mediana|median": median,
    "massim[oi]|max|maximum|(il )?(migliore|piu alto)": max,
    "minim[oi]|min|minimum|(il )?(peggiore|piu basso)": min,
}
_OF_THE_ROWS = r"\W*((del|dei|della|di|of the) )?(gruppo|party|compagnia|pg|png|generale|total[ei])?\W*"
_HIGHEST_SCORE = 20
_MOST_COMPARED = 150  # rows. Among more, only a row whose name hints at a total is tried


def scores_of(row: GridRow) -> Figures:
    return [cells.number(each.text) for each in row.cells.values() if each.field in PRIMARIES]


def _figures(row: GridRow) -> Figures:
    """A table that only updates, such as names and PE, has no scores to go by."""
    return scores_of(row) or [
        cells.number(each.text) for each in row.cells.values() if each.field not in (None, "name")
    ]


def _comes_to(way: Way, own: Figures, others: Sequence[Figures]) -> bool:
    alike = [each for each in others if len(each) == len(own)]
    pairs = [
        (mine, [each[place] or 0 for each in alike]) for place, mine in enumerate(own) if mine is not None
    ]
    return bool(alike and pairs) and all(abs(way(column) - mine) < 1 for mine, column in pairs)


def _could_be_nobodys(row: GridRow) -> bool:
    scores = [each for each in scores_of(row) if each is not None]
    return (
        2 * sum(each > _HIGHEST_SCORE for each in scores) > len(scores)
        or sum(bool(each % 1) for each in scores) > 1
    )


def _groups(rows: Sequence[GridRow], figures: Sequence[Figures], place: int) -> Iterator[list[Figures]]:
    """Yield those above, those since the last heading or total, those below, and a formula's stale range."""
    read = [each for each in range(len(rows)) if not rows[each].omission]
    above = [each for each in read if each < place]
    breaks = [each for each in range(above[-1]) if rows[each].omission] if above else []
    yield [figures[each] for each in above]
    yield [figures[each] for each in above if not breaks or each > breaks[-1]]
    yield [figures[each] for each in read if each > place]
    yield from ([figures[each] for each in above[:-missed]] for missed in (1, 2) if len(above) - missed > 1)


def _stands_apart(rows: Sequence[GridRow], place: int) -> bool:
    """Say whether it has no scores, one score throughout, or a gap above it where the others have none."""
    gaps = [after.place - before.place > 1 for before, after in pairwise(rows[: place + 1])]
    is_after_a_gap = len(gaps) > 1 and gaps[-1] and not any(gaps[:-1])
    return len(set(scores_of(rows[place]))) == 1 or is_after_a_gap


def marked(rows: list[GridRow]) -> list[GridRow]:
    rows, figures = list(rows), [_figures(each) for each in rows]
    hints_left = _MOST_COMPARED
    for place, row in enumerate(rows):
        name, own = fold(row.text_of("name")[:60]).strip("*_ "), figures[place]
        hinted = [way for words, way in _WAYS.items() if re.match(rf"(valore )?({words})\b", name)]
        is_only_that = (
            any(re.fullmatch(rf"(valore )?({words}){_OF_THE_ROWS}", name) for words in _WAYS)
            if hinted
            else False
        )
        hints_left -= bool(hinted)
        if row.omission or not (place <= _MOST_COMPARED or (hinted and hints_left > 0)):
            continue
        groups = list(_groups(rows, figures, place))
        if is_only_that:
            enough = [each for each in groups if len(each) > 1 or hinted[0] in (sum, fmean)]
            may_be_a_name = name in ("massimo", "max")
            is_total = (
                _could_be_nobodys(row)
                or any(_comes_to(hinted[0], own, each) for each in enough)
                or (not may_be_a_name and _stands_apart(rows, place))
            )
        elif hinted:
            is_total = _could_be_nobodys(row) or any(_comes_to(sum, own, each) for each in groups)
        else:
            ways = (sum, fmean) if not name or _could_be_nobodys(row) else (sum,)
            has_scores = len(scores_of(row)) >= len(PRIMARIES) and None not in own
            is_total = (
                has_scores and len(groups[0]) > 1 and any(_comes_to(way, own, groups[0]) for way in ways)
            )
        rows[place] = row._replace(omission=Omission.TOTAL) if is_total else row
    return rows
