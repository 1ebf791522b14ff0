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
# In a title these count only by themselves, since a party may be called "Nemici della Corona".
_COMMON_WORDS = {
    Role.PNG: "nemic[oi]|mostr[oi]|avversari|antagonisti|comparse",
    Role.PG: "party|compagnia|gruppo|eroi|protagonisti|nostri",
}
_BEFORE = (
    r"((elenco|lista|sched[ae]|tabella|nome|list of)( dei| degli| di)? )?"
    r"((i|gli|l[ae]|il|the|altri|miei|nostri|nuovi|vecchi|principali|tutti) )*"
)
_OF_A_NOTE = re.compile(
    r"^[*(][^*]|, |\b(esclusi|a parte|vedi|sono|senza|niente|nessun\w*|da \w+re|see|are)\b"
)
_MOST_WORDS = 6
_NAME_AND_ROLE = re.compile(r"(.*?\w.*?)\s*(?:[(\[,]|\s[-–—])\s*(PN?G|N?PC)[)\]]?\s*", re.IGNORECASE)


def of_heading(heading: str, *, is_a_title: bool = False) -> Role | None:
    """A heading names a role only if that is what it is about. One word of a title or a note never does."""
    text = fold(heading[:200]).replace(".", "").strip(" :")
    if len(text.split()) > _MOST_WORDS or _OF_A_NOTE.search(text):
        return None
    phrases = re.split(r" [-–—e] | and |[(/&]", text.rpartition(":")[2])
    phrases = [one_line(re.sub(r"[\W_]", " ", each)) for each in phrases]

    def is_about(role: Role, phrase: str) -> bool:
        if re.match(rf"{_BEFORE}({_TERMS[role]})\b", phrase):
            return True
        found = re.match(rf"{_BEFORE}({_COMMON_WORDS[role]})\b", phrase)
        return bool(found and (not is_a_title or [found[0]] == phrases))

    named = [role for role in Role if any(is_about(role, each) for each in phrases)]
    return named[0] if len(named) == 1 else None


def name_and_role(text: str) -> tuple[str, str] | None:
    """Read `Lupo (PNG)`."""
    return (found[1], found[2]) if (found := _NAME_AND_ROLE.fullmatch(text[:300])) else None


def share_of_roles(texts: Sequence[str]) -> float:
    filled = [each for each in texts if not cells.is_blank(each)]
    return sum(header_key(each) in WORDS for each in filled) / len(filled) if filled else 0


def from_words(texts: Sequence[str]) -> list[str] | None:
    """Read a column such as Giocatore and Nemico, or PG ladra and PNG ostile, if it tells both roles."""
    found = [Role.PG if header_key(each) == "giocatore" else of_heading(each) for each in texts]
    return [each.value for each in found if each] if set(found) == set(Role) else None


def of_player(player: str) -> Role | None:
    """Whoever the master plays is a PNG."""
    key = header_key(player)
    return Role.PNG if key in ("master", "fato", "gm", "dm") else WORDS.get(key)


def from_ticks(label: str, texts: Sequence[str]) -> list[str] | None:
    """Read a column that is headed PG or PNG, and holds yes and no."""
    ticked, keys = WORDS.get(header_key(label)), [header_key(each) for each in texts]
    if ticked is None or not any(keys) or not set(keys) <= {"", *cells.YES_OR_NO}:
        return None
    other = Role.PG if ticked is Role.PNG else Role.PNG
    return [(ticked if cells.YES_OR_NO.get(each) else other).value for each in keys]
