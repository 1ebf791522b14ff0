"""The names of things. Game terms stay Italian in both languages."""

from enum import StrEnum
from functools import cache
from typing import Any

from fato_desk.campaign.model.story_records import Absence
from fato_desk.rules.abilities import PeSource
from fato_desk.rules.character import Gender
from fato_desk.rules.characteristics import Band, Characteristic, Task
from fato_desk.rules.check import Degree
from fato_desk.rules.effects import Duration, EffectKind
from fato_desk.rules.gauges import Gauge, Health
from fato_desk.rules.items import Location
from fato_desk.rules.melee import Move, OffHand
from fato_desk.rules.names import fold
from fato_desk.rules.ranged import Hindrance
from fato_desk.rules.treatment import Procedure
from fato_desk.wording.figures import capital
from fato_desk.wording.language import LANGUAGES, N_, _, current_language, speaking

_GAUGES = {Gauge.VITALITA: "Vitalità", Gauge.MOBILITA: "Mobilità", Gauge.ENERGIA: "Energia Psionica"}

_NAMES: dict[type, dict[Any, str]] = {
    Absence: {Absence.AWAY: N_("away"), Absence.FLED: N_("fled"), Absence.CAPTURED: N_("captive")},
    Band: {
        Band.IMPAIRED: N_("impaired"),
        Band.AVERAGE: N_("average"),
        Band.TRAINED: N_("trained"),
        Band.EXCEPTIONAL: N_("exceptional"),
        Band.SUPERHUMAN: N_("near superhuman"),
    },
    Degree: {
        Degree.CRITICAL_SUCCESS: N_("critical success"),
        Degree.FULL_SUCCESS: N_("full success"),
        Degree.MODERATE_SUCCESS: N_("moderate success"),
        Degree.FAILURE: N_("failure"),
        Degree.CRITICAL_FAILURE: N_("critical failure"),
    },
    Task: {
        Task.LIFTING: N_("Lifting"),
        Task.SWIMMING: N_("Swimming"),
        Task.VAULTING: N_("Vaulting"),
        Task.BALANCE: N_("Balance"),
        Task.SNEAKING: N_("Sneaking"),
        Task.HIDING: N_("Hiding"),
        Task.RUNNING: N_("Running"),
        Task.CLIMBING: N_("Climbing"),
        Task.DODGING: N_("Dodging"),
        Task.RESISTING: N_("Resisting harm"),
        Task.HOLDING_BREATH: N_("Holding breath"),
        Task.STAYING_UP: N_("Staying up"),
        Task.OBSERVING: N_("Osservare"),
        Task.LISTENING: N_("Ascoltare"),
        Task.SMELLING: N_("Fiutare"),
        Task.TASTING: N_("Tasting"),
        Task.TOUCHING: N_("Touching"),
        Task.KNOWLEDGE: N_("Knowledge"),
        Task.ACCENTS: N_("Recognising accents"),
    },
    EffectKind: {
        EffectKind.CONDITION: N_("condition"),
        EffectKind.WOUND: N_("wound"),
        EffectKind.POTION: N_("potion"),
        EffectKind.DRUG: N_("drug"),
        EffectKind.EQUIPMENT: N_("equipment"),
        EffectKind.PSIONIC_TRAIT: N_("psionic trait"),
        EffectKind.ORIGINE: N_("Origine"),
    },
    Duration: {
        Duration.UNTIL_REMOVED: N_("until removed"),
        Duration.TURNI: N_("for some turni"),
        Duration.SCONTRO: N_("for the Scontro"),
        Duration.GIOCATA: N_("for the giocata"),
        Duration.DAYS: N_("for some days"),
    },
    Gender: {Gender.MASCULINE: N_("masculine"), Gender.FEMININE: N_("feminine")},
    Move: {Move.ATTACK: N_("attack"), Move.PARRY: N_("parry"), Move.DODGE: N_("dodge")},
    OffHand: {
        OffHand.ARMA_MANESCA: N_("arma manesca"),
        OffHand.ARMA_LEGGERA: N_("arma leggera"),
        OffHand.SHIELD: N_("shield"),
    },
    Hindrance: {
        Hindrance.MOVING: N_("moving"),
        Hindrance.UNAIMED: N_("no aiming turno"),
        Hindrance.MOUNTED: N_("mounted"),
        Hindrance.INTO_MELEE: N_("target in a melee"),
    },
    Procedure: {
        Procedure.STOP_BLEEDING: N_("Bloccare Emorragia"),
        Procedure.SPLINT: N_("Steccatura"),
        Procedure.OTHER: N_("Medicazione"),
    },
    PeSource: {
        PeSource.LONG_ACTION: N_("long action"),
        PeSource.QUEST: N_("Quest"),
        PeSource.FREE_PLAY: N_("free play"),
        PeSource.FAIR_PLAY: N_("fair play"),
        PeSource.TRAINING: N_("training"),
        PeSource.OPENING: N_("opening balance"),
        PeSource.CORRECTION: N_("correction"),
        PeSource.PURCHASE: N_("purchase"),
    },
}

_FIELDS = {
    "name": N_("Name"),
    "role": N_("Type"),
    "player": N_("Player"),
    "longest_wait": N_("Minutes before a player is late"),
    "gender": N_("Gender"),
    "longest_post": N_("Longest post, in characters"),
    "damage": N_("Usual damage"),
    "origine": N_("Origine"),
    "psionico": N_("Psionico"),
    "maestria": N_("Maestria"),
    "need_to_hit": N_("Successes to hit it"),
    "need_to_parry": N_("Successes to parry it"),
    "score": N_("Score"),
    "least": N_("At least"),
    "tags": N_("Tags"),
    "other_names": N_("Other names"),
    "factions": N_("Factions"),
    "days": N_("Days"),
    "rest_per_day": N_("Vitalità that a rest gives for each day since the wound (0 is all of it)"),
    "weight": N_("Weight of the choice"),
    "flee_at": N_("Foes down before they flee"),
    "exits": N_("The number of exits"),
    "parts": N_("Scenes, Tests, PNGs and abilities in a file"),
    "runs": N_("The number of trials"),
    "seed": N_("The seed"),
    "percent": N_("Chance in percent"),
    "dice": N_("Dice"),
    "drawn": N_("How many of them come"),
    "party": N_("Scores in a group"),
    "abilities": N_("Abilities"),
    "items": N_("Items"),
    "money": N_("Money"),
    "quantity": N_("Quantity"),
    "protection": N_("Protection"),
    "range": N_("Useful range, in metres"),
    "distance": N_("Distance, in metres"),
    "ask_damage": N_("Ask for the damage at each hit"),
    "cd": N_("CD"),
    "bonus": N_("Bonus / Malus"),
    "need": N_("Successes needed"),
    "copies": N_("Copies"),
    "turni": N_("Turni"),
    "metres": N_("Metres past range"),
    "cover": N_("Cover, as a malus"),
    "pe": N_("PE"),
    "cost_pe": N_("Cost in PE"),
    "cost_pm": N_("Cost in PM"),
    "cost_energia": N_("Cost in Energia Psionica"),
    "uses": N_("Uses per giocata"),
    "attack_dice": N_("Dice on the attack"),
    "parry_dice": N_("Dice on the parry"),
    "sure_parries": N_("Parry dice that succeed unrolled"),
    "next_attack_loss": N_("Successes the next attack loses"),
    "next_dodge": N_("Destrezza on the next dodge"),
    "lowest_score": N_("Lowest score of a primary"),
    "highest_score": N_("Highest score of a primary"),
    "full_success_scarto": N_("Scarto for a full success"),
    "cd_slider": N_("Reach of the CD slider (±)"),
    "cd_typed": N_("Largest CD that can be typed (±)"),
    "grave_share": N_("A PNG is grave at 1/N of its Vitalità, where N is"),
    "debilitato": N_("Debilitato, not svenuto, from 0 Vitalità"),
    "repeat_malus": N_("Malus for each repeat of its Test"),
    "inerme_at": N_("Inerme at this Vitalità"),
    "refill_pm": N_("PM refill when the Scontro ends"),
    "success_face": N_("A Scontro die succeeds from"),
    "fewest_dice": N_("Fewest dice in a pool"),
    "most_dice": N_("Most dice in a pool"),
    "arma_manesca": N_("Off hand: dice with an arma manesca"),
    "arma_leggera": N_("Off hand: dice with an arma leggera"),
    "shield": N_("Off hand: dice with a shield"),
    "range_step": N_("Metres in each step past the useful range"),
    "range_penalty": N_("Mira for each started step"),
    "moving": N_("Mira when moving"),
    "unaimed": N_("Mira with no aiming turno"),
    "mounted": N_("Mira when mounted"),
    "into_melee": N_("Mira at a target in a melee"),
    "actions": N_("Medical actions that must succeed"),
    "bleeding_cd": N_("Bloccare Emorragia: CD"),
    "bleeding_actions": N_("Bloccare Emorragia: actions"),
    "splint_cd": N_("Steccatura: CD"),
    "splint_actions": N_("Steccatura: actions"),
    "failed_treatment": N_("Vitalità that a failed medical action costs"),
    "untreated_turni": N_("In a forecast, turni that bleeding goes on after a scene"),
    "treatment_heals": N_("Vitalità that a finished treatment gives back"),
    "long_action_pe": N_("PE for an action of 1000 characters"),
}


def term(thing: StrEnum) -> str:
    """Return the word as it stands inside a sentence."""
    if isinstance(thing, Gauge):
        return _GAUGES[thing]
    if isinstance(thing, Characteristic | Location):
        return capital(thing.value)
    return _(_NAMES[type(thing)][thing]) if type(thing) in _NAMES else thing.value


# The game's words for them are Italian adjectives. These say the same of someone whose gender is not stated.
_OF_NO_GENDER = {
    Health.ILLESO: "senza ferite",
    Health.FERITO: "con qualche ferita",
    Health.DEBILITATO: "senza forze",
    Health.SVENUTO: "senza sensi",
    Health.MORTO: "senza vita",
}


def condition(health: Health, gender: Gender | None) -> str:
    if current_language() != "it" or health not in _OF_NO_GENDER or gender is Gender.MASCULINE:
        return health.value
    return health.value[:-1] + "a" if gender else _OF_NO_GENDER[health]


def title(thing: StrEnum) -> str:
    return capital(term(thing))


def short(characteristic: Characteristic) -> str:
    return term(characteristic)[:3]


def field_name(field: str) -> str:
    if field in _FIELDS:
        return _(_FIELDS[field])
    return term(Gauge(field) if field in _GAUGES else Characteristic(field))


@cache
def by_name(*kinds: type[StrEnum]) -> dict[str, Any]:
    """Map what people may type, folded and in any language, to each value."""
    names = {fold(each.value): each for kind in kinds for each in kind}
    for language in LANGUAGES:
        with speaking(language):
            names |= {fold(term(each)): each for kind in kinds for each in kind}
    return names | {each[:3]: each for each in Characteristic if Characteristic in kinds}
