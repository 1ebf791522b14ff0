"""The columns of the two spreadsheets, and the words for them. The first name of each is the one exported."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from fato_desk.rules.character import Role
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.check import Degree
from fato_desk.rules.names import fold

Columns = Mapping[str, tuple[str, ...]]

PRIMARIES: Columns = {
    Characteristic.FORZA: ("Forza", "FOR", "Strength", "STR"),
    Characteristic.DESTREZZA: ("Destrezza", "DES", "Dexterity", "DEX"),
    Characteristic.RESISTENZA: ("Resistenza", "RES", "Resistance", "Endurance", "Constitution", "Stamina"),
    Characteristic.MIRA: ("Mira", "MIR", "Aim", "Accuracy"),
    Characteristic.PERCEZIONE: ("Percezione", "PER", "Perception"),
    Characteristic.INTUIZIONE: ("Intuizione", "INT", "Intuition", "Insight"),
}
_FIGURES: Columns = {
    "maestria": ("Maestria", "Mastery"),
    "vitalita": ("Vitalità", "Vitality", "PV", "Punti Vita", "HP"),
    "mobilita": ("Mobilità", "Mobility", "PM", "Punti Mobilità"),
}
CHARACTERS: Columns = {
    "name": (
        "Nome",
        "Name",
        "Personaggio",
        "Nome PG",
        "Character",
        "Nome PNG",
        "Nome personaggio",
        "Character name",
    ),
    **PRIMARIES,
    "role": ("Tipo", "Type", "Kind", "PG/PNG", "PC/NPC"),
    "player": ("Giocatore", "Player"),
    "origine": ("Origine", "Origin"),
    **_FIGURES,
    "psionico": ("Psionico", "Psionic"),
    "energia": ("Energia Psionica", "Energia", "Psionic Energy"),
    "damage": ("Danno", "Danno abituale", "Danni", "Damage"),
    "pe": ("PE", "Punti Esperienza", "Esperienza", "XP", "Experience"),
    "abilities": ("Abilità", "Abilities", "Skills"),
    "notes": ("Note", "Notes"),
    "gender": ("Genere", "Sesso", "Gender", "Sex"),
    "protection": ("Protezione", "Protection"),
    "need_to_hit": ("Per colpirlo", "To hit"),
    "need_to_parry": ("Per pararlo", "To parry"),
    "items": ("Oggetti", "Equipaggiamento", "Inventario", "Items", "Equipment", "Inventory"),
    "money": ("Denaro", "Monete", "Soldi", "Money", "Coins"),
}
ABILITIES: Columns = {
    "name": ("Nome", "Name", "Abilità", "Ability"),
    "description": ("Descrizione", "Description"),
    "cost_pe": ("Costo PE", "Costo in PE", "Costo", "PE", "Cost", "PE cost"),
    "active": ("Tipo", "Type", "Kind"),
    "characteristic": ("Caratteristica", "Characteristic"),
    "bonus": ("Bonus", "Bonus / Malus"),
    "scope": ("Test", "Si applica a", "Tests", "Applies to"),
    "maestria": _FIGURES["maestria"],
    "vitalita": _FIGURES["vitalita"],
    "mobilita": ("Mobilità", "Mobility"),
    "cost_pm": ("Costo PM", "Costo in PM", "PM", "PM cost"),
    "cost_energia": ("Costo Energia", "Energia Psionica", "Energia", "Energy cost"),
    "combat": ("Combattimento", "Da combattimento", "Combat"),
    "uses": ("Usi per giocata", "Usi", "Uses"),
    "free": ("Libera", "Free"),
    Degree.CRITICAL_SUCCESS: ("Successo critico", "Critical success"),
    Degree.FULL_SUCCESS: ("Successo pieno", "Full success"),
    Degree.MODERATE_SUCCESS: ("Successo moderato", "Moderate success"),
    Degree.FAILURE: ("Fallimento", "Failure"),
    Degree.CRITICAL_FAILURE: ("Fallimento critico", "Critical failure"),
}


MAXIMA: Columns = {"vitalita max": ("Vitalità massima",), "mobilita max": ("Mobilità massima",)}
# They count only in a header that has no plainer word for it.
_OTHER_NAMES = re.compile(
    r"p[gc]s?|png|npcs?|personaggi\w*|pers|characters|nomi\w*|nomedel\w+|nomeecognome|nick(name)?|eroe|eroi|chi|"
    r"membr[oi]|nemic[oi]|mostr[oi]|creatura|avventurier[eoi]|who|hero"
)
_OF_NOW, _OF_MOST = (
    r"(?:attual[ei]|corrent[ei]|current|ora|now|att)",
    r"(?:massim[aio]|max\w*|total[ei]?|tot)",
)
_SHORTENED = {**PRIMARIES, **_FIGURES}
_ROLE_WORDS = {
    Role.PNG: re.compile(
        r"\b(pngs?|npcs?|non giocant[ei]|non giocator[ei]|nemici|mostri|avversari|bestiario)\b"
    ),
    Role.PG: re.compile(r"\b(pgs?|pcs?|(?<!non )giocant[ei]|(?<!non )giocatori|party|compagnia)\b"),
}


def header_key(cell: str) -> str:
    return re.sub("[^a-z0-9]", "", fold(cell[:60]))


def role_named(heading: str) -> Role | None:
    found = [
        role for role, words in _ROLE_WORDS.items() if words.search(fold(heading[:200]).replace(".", ""))
    ]
    return found[0] if len(found) == 1 else None


@cache
def _plain_words() -> dict[str, str]:
    return by_header({**CHARACTERS, **MAXIMA})


def _shortens(key: str, word: str) -> bool:
    """Say whether the key abbreviates the word, as Destr and Frz do."""
    is_consonants = len(key) >= 3 and not re.search("[aeiou]", key[1:])
    return word.startswith(key) or (is_consonants and bool(re.match(".*".join(key), word)))


@lru_cache(8192)
def _meaning(label: str) -> tuple[int, str] | None:
    """Return how doubtful the label's meaning is, from 0 (certain) to 2, and the field that it means."""
    if not (key := header_key(label)) or key[0].isdigit() or len(label) > 60:
        return None
    if key in (known := _plain_words()):
        return 0, known[key]
    if _OTHER_NAMES.fullmatch(key):
        return 1, "name"
    if (found := re.fullmatch(rf"(.+?)(?:{_OF_NOW}|({_OF_MOST}))", key)) and (meant := _meaning(found[1])):
        if meant[1] in ("vitalita", "mobilita"):
            return 1, f"{meant[1]} max" if found[2] else meant[1]
        return (1, meant[1]) if meant[1] in (*PRIMARIES, "pe") and not key.endswith("max") else None
    if (bare := re.sub(r"\(.*?\)", "", label)) != label and (meant := _meaning(bare)):
        return max(1, meant[0]), meant[1]
    words = {field: names[:1] if len(key) < 3 else names for field, names in _SHORTENED.items()}
    fields = [
        field for field, names in words.items() if any(_shortens(key, header_key(each)) for each in names)
    ]
    fields = [each for each in fields if each in PRIMARIES] if len(key) < 3 else fields
    return (1 if len(key) >= 3 else 2, fields[0]) if len(fields) == 1 else None


def field_of(label: str) -> str | None:
    """Return the field meant by a label that stands by itself."""
    meant = _meaning(label[:61])
    return meant[1] if meant and meant[0] < 2 else None


def fields_of(labels: Mapping[int, str]) -> dict[int, str]:
    """Return a header's fields. Initials count only among others of their kind, as in F D R M P I."""
    meant = {place: found for place, label in labels.items() if (found := _meaning(label[:61]))}
    primaries = {field for _doubt, field in meant.values() if field in PRIMARIES}
    if len(primaries) == 5 and sum(doubt == 2 for doubt, _field in meant.values()) >= 4:
        pe = next((place for place, (_doubt, field) in meant.items() if field == "pe"), None)
        if pe is not None and Characteristic.PERCEZIONE not in primaries:
            meant[pe] = (2, Characteristic.PERCEZIONE)
    plainest: dict[str, int] = {}
    for doubt, field in meant.values():
        plainest[field] = min(doubt, plainest.get(field, 2 if len(primaries) >= 5 else 1))
    return {place: field for place, (doubt, field) in meant.items() if doubt == plainest[field]}


@cache
def _ability_words() -> dict[str, str]:
    return by_header(ABILITIES)


def ability_fields_of(labels: Mapping[int, str]) -> dict[int, str]:
    """Return a header's fields, but only if it is one that nothing but abilities could have."""
    known, keys = _ability_words(), {place: header_key(label) for place, label in labels.items()}
    fields = {place: known[key] for place, key in keys.items() if key in known}
    is_theirs = any(keys[place] not in _plain_words() for place in fields)
    return fields if is_theirs and not any(field_of(each) in PRIMARIES for each in labels.values()) else {}


def is_gauge_detail(label: str) -> bool:
    """Say whether the label is like the Max under a Vitalità that spans two columns."""
    return bool(re.fullmatch(f"{_OF_NOW}|{_OF_MOST}", header_key(label)))


def by_header(columns: Columns) -> dict[str, str]:
    return {header_key(name): field for field, names in columns.items() for name in names}


def headers(columns: Columns) -> list[str]:
    return [names[0] for names in columns.values()]
