"""Numbers, chances and lists in running text."""

from collections.abc import Iterable
from fractions import Fraction

from fato_desk.wording.language import _, current_language


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def percent(chance: Fraction, decimals: int = 1) -> str:
    """A chance that is neither 0 nor 1 never rounds to 0% or 100%."""
    step = Fraction(1, 10**decimals)
    shown = Fraction(int(chance * 100 / step + Fraction(1, 2))) * step
    sign = ""
    if shown == 0 and chance > 0:
        sign, shown = "<", step
    elif shown == 100 and chance < 1:
        sign, shown = ">", 100 - step
    whole = shown == chance * 100 and shown.denominator == 1
    return f"{sign}{decimal(shown, 0 if whole else decimals)}%"


def is_readable(chance: Fraction) -> bool:
    return chance.denominator < 10**10


def exact(chance: Fraction) -> str:
    return str(chance) if is_readable(chance) else percent(chance, 6)


def decimal(value: Fraction, decimals: int = 1) -> str:
    text = f"{float(value):.{decimals}f}"
    return text.replace(".", ",") if current_language() == "it" else text


def listed(names: Iterable[str]) -> str:
    *others, last = list(names) or [""]
    return _("{first} and {last}", first=", ".join(others), last=last) if others else last


def faces(highest: int) -> str:
    return "1" if highest == 1 else f"1–{highest}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def whole_percent(chance: Fraction) -> str:
    """Where there is room for two digits and no sign."""
    return percent(chance, 0).removesuffix("%")
