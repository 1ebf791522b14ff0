"""The columns of the two spreadsheets, and the words for them. The first name of each is the one exported."""

import re
from collections.abc import Mapping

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
    "player": ("Giocatore", "Player", "Nome giocatore", "Nome del giocatore", "Player name"),
    "origine": ("Origine", "Origin"),
    **_FIGURES,
    "psionico": ("Psionico", "Psionic"),
    "energia": ("Energia Psionica", "Energia", "Psionic Energy"),
    "damage": ("Danno", "Danno abituale", "Danni", "Damage"),
    "pe": ("PE", "Punti Esperienza", "Esperienza", "XP", "PX", "Experience"),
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


def header_key(cell: str) -> str:
    return re.sub("[^a-z0-9]", "", fold(cell[:60]))


def by_header(columns: Columns) -> dict[str, str]:
    return {header_key(name): field for field, names in columns.items() for name in names}


def headers(columns: Columns) -> list[str]:
    return [names[0] for names in columns.values()]
