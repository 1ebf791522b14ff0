"""Whether a row is a PG's or a PNG's, as a heading or a column says."""

import re
from collections.abc import Sequence

from fato_desk.exchange.sheets import cells
from fato_desk.exchange.sheets.columns import header_key
from fato_desk.rules.character import Role
from fato_desk.rules.names import fold, one_line

WORDS = {
    **dict.fromkeys(("pg", "pc", "personaggiogiocante"), Role.PG),
    **dict.fromkeys(("png", "npc", "personaggionongiocante"), Role.PNG),
}
_TERMS = {
    Role.PNG: r"pngs?|npcs?|(personaggi )?non (giocanti|giocatori)|bestiario",
    Role.PG: r"pgs?|pcs?|(personaggi )?(giocanti|giocatori)",
}
# These may just as well begin the name of a party, as in "Nemici della Corona".
_COMMON_WORDS = {Role.PNG: "nemici|mostri|avversari", Role.PG: "party|compagnia"}
_BEFORE = r"((elenco|lista|sched[ae]|tabella|nome|list of) (dei |degli |di )?|(i|gli|la|il|the|altri) )?"
_AFTER = (
    r"( (di|del\w*|dei|degli|of|in|nel\w*|e|and|principali|secondari|importanti|minori|ricorrenti|ostili|"
    r"alleati|amici|nemici|attivi|quest|capitolo|cap|[0-9]+)\b.*)?"
)


def of_heading(heading: str, *, is_a_title: bool = False) -> Role | None:
    """A heading names a role only if it is about nothing else. One word of a title or a note never does."""
    text = one_line(re.sub(r"\(\d+\)|[^\w:,]|_", " ", fold(heading[:200]).replace(".", ""))).strip(": ")
    named = [role for role, words in _TERMS.items() if re.search(rf"\b(?<!non )({words})\b", text)]
    for role in Role if len(named) < 2 and not re.search("^[*(][^*]|[:,] ", heading.strip()) else ():
        common = f"({_COMMON_WORDS[role]})" + _AFTER * (not is_a_title)
        if re.fullmatch(f"{_BEFORE}(({_TERMS[role]}){_AFTER}|{common})", text):
            return role
    return None


def share_of_roles(texts: Sequence[str]) -> float:
    filled = [each for each in texts if not cells.is_blank(each)]
    return sum(header_key(each) in WORDS for each in filled) / len(filled) if filled else 0


def from_ticks(label: str, texts: Sequence[str]) -> list[str] | None:
    """Read a column that is headed PG or PNG, and holds yes and no."""
    ticked, keys = WORDS.get(header_key(label)), [header_key(each) for each in texts]
    if ticked is None or not any(keys) or not set(keys) <= {"", *cells.YES_OR_NO}:
        return None
    other = Role.PG if ticked is Role.PNG else Role.PNG
    return [(ticked if cells.YES_OR_NO.get(each) else other).value for each in keys]
