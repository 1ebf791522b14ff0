"""Every colour, size and spacing. Colours are read from `now` when they are used, since it can change."""

from functools import cache

from msgspec import Struct
from PySide6.QtGui import QColor, QFont

from fato_desk.rules.check import Degree


class Scheme(Struct, frozen=True, kw_only=True):
    # Surfaces
    window: str
    card: str
    block: str  # a part of a card
    control: str
    hover: str
    well: str
    selection: str
    gold: str
    gold_hover: str
    bars: tuple[str, str, str, str]  # Vitalità when sound, at half and at a third; and Mobilità
    waiting_fill: str
    secret_fill: str
    down_fill: str
    # Text
    text: str
    muted: str
    faint: str
    accent: str
    alert: str
    good: str
    secret: str  # what only the Fato knows
    # Lines and charts
    line: str
    edge: str  # of what takes input
    degrees: dict[Degree, str]

    @property
    def success(self) -> str:
        return self.degrees[Degree.FULL_SUCCESS]

    @property
    def failure(self) -> str:
        return self.degrees[Degree.FAILURE]


SCHEMES = {
    "dark": Scheme(
        window="#16171b",
        card="#21242b",
        block="#282c35",
        control="#2d323d",
        hover="#353b48",
        well="#16171b",
        selection="#33587f",
        gold="#e3b65a",
        gold_hover="#f0c873",
        bars=("#336ca3", "#8f6226", "#b3424c", "#227566"),
        waiting_fill="#463915",
        secret_fill="#372c55",
        down_fill="#4a2720",
        secret="#cdb9ff",
        text="#eceef2",
        muted="#b2b9c6",
        faint="#9da5b3",
        accent="#e3b65a",
        alert="#ff9470",
        good="#8fd0ff",
        line="#454c5b",
        edge="#6a7283",
        degrees=dict(zip(Degree, ("#8fd0ff", "#4ba3e8", "#3873ab", "#c98643", "#e8633f"), strict=True)),
    ),
    "light": Scheme(
        window="#e6e8ed",
        card="#ffffff",
        block="#f6f7f9",
        control="#eceef2",
        hover="#dfe4ec",
        well="#f3f4f7",
        selection="#bcd9f5",
        gold="#f0c05a",
        gold_hover="#f6d07e",
        bars=("#9cc6ef", "#f0c58a", "#ef9aa1", "#8fd6c6"),
        waiting_fill="#fbeecb",
        secret_fill="#ebe3ff",
        down_fill="#fde4db",
        secret="#5a38b0",
        text="#1b1e25",
        muted="#4a5261",
        faint="#5a6271",
        accent="#85560a",
        alert="#b03510",
        good="#125ca3",
        line="#c3c9d4",
        edge="#858d9c",
        degrees=dict(zip(Degree, ("#16497d", "#2673bd", "#5498d4", "#cc7f2c", "#b8401a"), strict=True)),
    ),
}
now = SCHEMES["dark"]
INK = "#17181c"  # on gold, and on a PG's badge
BADGES = ("#ebb78a", "#9fd8b4", "#cbbcff", "#8fd0ff", "#f2a9c4", "#e3d27f", "#8fdcd8", "#c2d194")
_HEAT_GREY, _HEAT_RAMP = "#30343f", ("#54250c", "#7d7f8a", "#bfe3ff")

GAP = 8
PAD = 12
RADIUS = 6
CONTROL_HEIGHT, TIGHT_CONTROL_HEIGHT = 30, 26
SMALL, BODY, HEADING, FIGURE, HEADLINE = 12, 14, 16, 18, 36
TALLEST_ROW, TIGHTEST_ROW = 31, 23
MARKER_WIDTH = 36  # of a row's badge, which a click gives the turn to
NARROW = 1130  # a page below this width stacks or folds its parts


@cache
def font(size: int = BODY, *, bold: bool = False, struck: bool = False) -> QFont:
    chosen = QFont("Inter")
    chosen.setPixelSize(size)
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    chosen.setStrikeOut(struck)
    chosen.setFeature(QFont.Tag("calt"), 0)  # or Inter would show a typed -> as an arrow, and 2x3 as 2×3
    return chosen


def contrast(first: str, second: str) -> float:
    """As WCAG defines it: from 1 to 21."""

    def luminance(colour: str) -> float:
        parts = (part / 255 for part in bytes.fromhex(colour[1:]))
        red, green, blue = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in parts)
        return float(0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)

    darker, lighter = sorted(map(luminance, (first, second)))
    return lighter / darker


@cache
def ink_on(fill: str) -> QColor:
    return QColor(max("#ffffff", "#000000", key=lambda ink: contrast(ink, fill)))


@cache
def _mixed(start: str, end: str, share: float) -> str:
    ends = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
    return "#" + bytes(round(low + (high - low) * share) for low, high in ends).hex()


def heat(fiftieths: int, hue: str | None) -> str:
    """Lightness rises with the chance: from dark to that hue or, with none, from dark orange to pale blue."""
    share = fiftieths / 50
    if hue:
        return _mixed(_HEAT_GREY, _mixed(hue, "#ffffff", 0.25), share)
    low, even, high = _HEAT_RAMP
    return _mixed(low, even, 2 * share) if share < 0.5 else _mixed(even, high, 2 * share - 1)
