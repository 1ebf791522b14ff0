"""What a chart shows, apart from how it is drawn."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from fato_desk.wording.figures import is_readable, percent, whole_percent
from fato_desk.wording.language import _

Cell = str | int | float


class Bar(NamedTuple):
    caption: str
    chance: Fraction
    colour: str
    brief: str  # the caption, where there is little room


class ChartData(NamedTuple):
    """A grid of chances. With `colours` each row is a layer of stacked bars; without, it is a heat map."""

    title: str
    x_name: str
    y_name: str
    columns: Sequence[str]
    rows: Sequence[str]
    chances: Sequence[Sequence[Fraction]]  # by row, then by column
    colours: Sequence[Sequence[str]] = ()  # likewise
    hue: str | None = None  # a heat map's, for chances that are not of success
    marked: int = -1  # the column that is chosen

    def cells(self) -> list[tuple[str, str, Fraction]]:
        lines = zip(self.rows, self.chances, strict=True)
        return [(row, *cell) for row, line in lines for cell in zip(self.columns, line, strict=True)]

    def table(self) -> list[list[Cell]]:
        """A spreadsheet would read 2/5 as a date, so the fraction comes in two columns."""
        rows: list[list[Cell]] = [[self.title, self.x_name, _("Chance"), _("Numerator"), _("Denominator")]]
        for row, column, chance in self.cells():
            plain = column.replace("−", "-")
            fraction = chance.as_integer_ratio() if is_readable(chance) else ("", "")
            rows.append(
                [row, int(plain) if plain.lstrip("+-").isdecimal() else column, float(chance), *fraction]
            )
        return rows


def chart_figure(chance: Fraction, room: float) -> str:
    """Every chart writes whole points, with the sign wherever that many pixels hold it."""
    return percent(chance, 0) if room >= 36 else whole_percent(chance)
