"""Numbers, chances and lists in running text."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from fato_desk.wording.language import _, current_language


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def percent(chance: Fraction, decimals: int = 1) -> str:
    """A chance that is neither 0 nor 1 never rounds to 0% or 100%."""
    return _local_point(_percent(*chance.as_integer_ratio(), decimals))


@lru_cache(4096)  # a chart asks for hundreds at each step, mostly the same
def _percent(good: int, whole: int, decimals: int) -> str:
    full = 100 * 10**decimals
    steps, sign = (2 * good * full + whole) // (2 * whole), ""
    if steps == 0 and good > 0:
        steps, sign = 1, "<"
    elif steps == full and good < whole:
        steps, sign = full - 1, ">"
    return f"{sign}{steps * 100 / full:.{decimals if good * 100 % whole else 0}f}%"


def is_readable(chance: Fraction) -> bool:
    return chance.denominator < 10**10


def exact(chance: Fraction) -> str:
    return str(chance) if is_readable(chance) else percent(chance, 6)


def decimal(value: Fraction | float) -> str:
    return _local_point(f"{float(value):.1f}")


def _local_point(text: str) -> str:
    return text.replace(".", ",") if current_language() == "it" else text


def listed(names: Iterable[str]) -> str:
    *others, last = list(names) or [""]
    return _("{first} and {last}", first=", ".join(others), last=last) if others else last


def faces(highest: int) -> str:
    return "1" if highest == 1 else f"1–{highest}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def whole_percent(chance: Fraction) -> str:
    """Write a chance for a place with room for two digits and no percent sign."""
    return percent(chance, 0).removesuffix("%")


def estimated(chance: Fraction) -> str:
    """Never having seen a thing happen does not make it impossible."""
    return percent(min(max(chance, Fraction(1, 1000)), Fraction(999, 1000)), 0)


def thousands(count: int) -> str:
    return f"{count:,}".replace(",", ".") if current_language() == "it" else f"{count:,}"
