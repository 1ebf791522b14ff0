"""The labels that a line of a quest's document may start with, in either language."""

import re
from enum import Enum
from typing import NamedTuple

from fato_desk.campaign.model.quest_records import Trigger, When
from fato_desk.exchange.quest_text.lines import Words
from fato_desk.rules.names import fold
from fato_desk.wording.language import current_language


class Label(Enum):
    """Each has its Italian, its English, and then any other ways of saying it."""

    PREMISE = "Premessa", "Premise", "Hook"
    SECRETS = "Segreti", "Secrets", "Retroscena", "Antefatto", "Background"
    REWARD = "Ricompensa", "Reward", "Ricompense", "Rewards"
    PARTY = "Chi verrà", "Who comes"
    PARTY_SIZE = "Quanti vengono", "How many come"
    SCENE = "Scena", "Scene"
    PLACE = "Luogo", "Place", "Location"
    FOR_PLAYERS = (
        *("Per i giocatori", "For the players", "For players", "Ai giocatori", "Testo per i giocatori"),
        *("Da leggere", "Da leggere ai giocatori", "Leggi", "Leggere", "Read aloud", "Boxed text"),
    )
    NOTES = (
        *("Note", "Notes", "Nota", "Note private", "Private notes", "Solo per te", "For you alone"),
        *(
            "Segreto",
            "Secret",
            "Solo per me",
            "Per il Fato",
            "Solo per il Fato",
            "Nota per il Fato",
            "Note per il Fato",
        ),
        *("Nota del Fato", "Note del Fato", "GM", "GM note", "GM notes", "DM", "Tattiche", "Tactics"),
    )
    TEST = "Test", "Test", "Prova", "Check", "Skill check", "Tiro"
    ABILITY = "Abilità", "Ability"
    TAKERS = "Chi tira", "Who rolls"
    LOCKED = "CD bloccata", "Locked CD"
    SUCCESS = "Successo", "Success", "On success", "On a success", "In caso di successo", "Se riesce"
    CRITICAL_SUCCESS = "Successo critico", "Critical success"
    FULL_SUCCESS = "Successo pieno", "Full success"
    MODERATE_SUCCESS = "Successo moderato", "Moderate success"
    FAILURE = (
        "Fallimento",
        "Failure",
        "On failure",
        "On a failure",
        "In caso di fallimento",
        "Insuccesso",
        "Se fallisce",
    )
    CRITICAL_FAILURE = "Fallimento critico", "Critical failure"
    GROUP_SUCCESS = "Successo del gruppo", "Group success", "Se il gruppo ce la fa", "If the group makes it"
    GROUP_FAILURE = "Fallimento del gruppo", "Group failure", "Se il gruppo fallisce", "If the group fails"
    DAMAGE = "Danno", "Damage", "Danni"
    HEALING = "Cura", "Healing"
    EFFECT = "Effetto", "Effect"
    EFFECT_KIND = "Tipo di effetto", "Kind of effect"
    ITEMS = "Oggetti", "Items", "Oggetto", "Item"
    FOES_FIRST = "I nemici colpiscono per primi", "The foes strike first"
    CLUE = "Indizio", "Clue", "Indizi", "Clues"
    CLUE_OF_A_FAILURE = "Indizio a chi fallisce", "Clue for those who fail"
    PNG = "PNG", "PNG", "PNGs", "NPC", "NPCs", "Nemici", "Nemico", "Foes", "Enemies"
    LOOT = "Bottino", "Loot", "Tesoro", "Treasure"
    REST = "Riposo", "Rest"
    FLAT_DAMAGE = "Danno dello Scontro", "Damage of the fight"
    ASSUMPTION = "Ipotesi", "Assumed"
    PASSED = "Se riescono", "If they pass", "If they succeed", "Se superano", "Se ce la fanno"
    FAILED = "Se falliscono", "If they fail"
    WON = "Se vincono", "If they win"
    LOST = "Se perdono", "If they lose"
    CHOICE = (
        "Se scelgono",
        "If they choose",
        "Scelta",
        "Choice",
        "Uscita",
        "Uscite",
        "Exit",
        "Exits",
        "Poi",
        "Then",
        "Next",
    )
    WEIGHT = "Peso della scelta", "Weight of the choice"
    NEEDS = "Serve l'indizio", "Needs the clue"
    END = "Fine", "The end", "End"
    DEFEAT = "Sconfitta", "Defeat"
    SHEET = "Scheda", "Sheet"
    GEAR = "Equipaggiamento del PNG", "Gear of the PNG"
    SHEET_NOTES = "Note del PNG", "Notes on the PNG"

    @property
    def written(self) -> str:
        return str(self.value[current_language() != "it"])


OUTCOMES = {Label[each.name]: each for each in When}
TRIGGERS = {Label[each.name]: each for each in Trigger}
STAND_ALONE = (
    Label.END,
    Label.DEFEAT,
    Label.REST,
    Label.FOES_FIRST,
    Label.LOCKED,
)  # with no colon after them

_BY_NAME = {fold(name): label for label in Label for name in label.value}
_BULLET = re.compile(r"\s*(?:[-–—*+•·▪◦§]|[0-9]{1,3}[.)]|o(?=\s\s))\s+")
_AFTER_A_LABEL = re.compile(r"\s*(?::|\||→|-+>|=>|\s[-–—]\s)[\s|]*")
_SUBJECT = re.compile(r"(.*?)\s*(?:\((.*)\)|[“«\"](.*)[”»\"]|\s([0-9]{1,3}))")
_NEXT_SENTENCE = re.compile(r"(?:(?<=[.;!?»”])\s++|\s?[(\[])(?=([^\W\d][\w ]{1,30}):)")
_LONGEST_START = 500  # characters up to the colon


class Labelled(NamedTuple):
    label: Label
    value: Words
    subject: Words  # in brackets before the colon: `Se riescono (Saltare): La torre`


def without_bullet(words: Words) -> Words:
    return words.cut(found.end()) if (found := _BULLET.match(words.shape)) else words


def named(shape: str) -> Label | None:
    return _BY_NAME.get(" ".join(fold(shape).split()).rstrip(".:!")) if len(shape) < _LONGEST_START else None


def read(line: Words) -> Labelled | None:
    words, nothing = without_bullet(line), Words.plain("")
    if (alone := named(words.shape)) in STAND_ALONE:
        return Labelled(alone, nothing, nothing)
    for mark in _AFTER_A_LABEL.finditer(words.shape[:_LONGEST_START]):
        start, value = words.shape[: mark.start()], words.cut(mark.end()).stripped()
        if label := named(start):
            return Labelled(label, value, nothing)
        found = _SUBJECT.fullmatch(start)
        label = named(found[1]) if found else None
        if (
            found
            and label
            and (label in TRIGGERS or (found[4] and label in (Label.SCENE, Label.TEST, Label.CLUE)))
        ):
            return Labelled(label, value, words.cut(*found.span(found.lastindex or 0)))
    return None


def sentences(line: Words) -> list[Words]:
    """Split a line before each further label, as in `Successo: Si apre. Segreto: dietro c'è il ladro.`"""
    first = len(line.shape) - len(without_bullet(line).shape)
    marks = [
        each
        for each in _NEXT_SENTENCE.finditer(line.shape, first + 1)
        if named(each[1]) and (each[0].isspace() or named(each[1]) in (Label.NOTES, Label.SECRETS))
    ]
    starts, ends = [0, *(each.end() for each in marks)], [*(each.start() for each in marks), len(line.shape)]
    return list(map(line.cut, starts, ends))
