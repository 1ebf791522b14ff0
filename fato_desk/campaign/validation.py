"""What a sheet or a catalogue entry must satisfy. Each function returns it tidied, or refuses."""

from collections.abc import Mapping

from msgspec.structs import replace

from fato_desk.campaign.records import CatalogueEntry
from fato_desk.campaign.state import Campaign
from fato_desk.rules.abilities import Ability, Origine
from fato_desk.rules.character import FIGURE_BOUNDS, Character
from fato_desk.rules.characteristics import Characteristic, Scores
from fato_desk.rules.check import BONUS_BOUNDS
from fato_desk.rules.dice import parse_amount
from fato_desk.rules.effects import MODIFIER_BOUNDS, TURNI_BOUNDS, Duration, Effect
from fato_desk.rules.gauges import COST_BOUNDS
from fato_desk.rules.melee import NEED_BOUNDS, Action
from fato_desk.rules.names import clean_name, fold, one_line
from fato_desk.rules.refusal import Cause, Refusal, require_range

PE_BOUNDS = (-99999, 99999)

# The forms take their fields' limits from here too.
BOUNDS: dict[type, Mapping[str, tuple[int, int]]] = {
    Character: {
        **dict.fromkeys(("energia", "vitalita", "mobilita", "maestria"), FIGURE_BOUNDS),
        **dict.fromkeys(("need_to_hit", "need_to_parry"), NEED_BOUNDS),
    },
    Effect: {"bonus": BONUS_BOUNDS, "turni": TURNI_BOUNDS},
    Ability: {
        "cost_pe": (0, PE_BOUNDS[1]),
        "bonus": BONUS_BOUNDS,
        **dict.fromkeys(("maestria", "vitalita", "mobilita", "cost_pm", "cost_energia", "uses"), COST_BOUNDS),
    },
    Action: {
        "cost_pm": COST_BOUNDS,
        **dict.fromkeys(("attack_dice", "parry_dice", "next_dodge"), MODIFIER_BOUNDS),
        **dict.fromkeys(("sure_parries", "next_attack_loss"), (0, MODIFIER_BOUNDS[1])),
    },
    Origine: {},
}


def require_figures(record: Character | CatalogueEntry) -> None:
    for field, bounds in BOUNDS[type(record)].items():
        if (value := getattr(record, field)) is not None:
            require_range(field, value, bounds)


def _require_modifiers(modifiers: Scores) -> None:
    for characteristic in Characteristic:
        require_range(characteristic, modifiers[characteristic], MODIFIER_BOUNDS)


def _require_free_name(name: str, id: str, others: list[Character] | list[CatalogueEntry]) -> None:
    folded = fold(name)
    if twin := next((other for other in others if other.id != id and fold(other.name) == folded), None):
        raise Refusal(Cause.NAME_TAKEN, name=twin.name)


def checked_character(campaign: Campaign, character: Character) -> Character:
    name = clean_name(character.name)
    old = campaign.find(Character, character.id)
    if old is None or old.name != name:
        peers = [each for each in campaign.all(Character) if each.copy_in in (None, character.copy_in)]
        _require_free_name(name, character.id, peers)
    house = campaign.house
    for characteristic in Characteristic:
        # A score from before the house limits changed may stay.
        if old is None or old.scores[characteristic] != character.scores[characteristic]:
            require_range(
                characteristic, character.scores[characteristic], (house.lowest_score, house.highest_score)
            )
    require_figures(character)
    player = clean_name(character.player) if character.player.strip() else ""
    tags = ", ".join(dict.fromkeys(filter(None, map(one_line, character.tags.split(",")))))
    damage = parse_amount(character.damage).text if character.damage.strip() else ""
    return replace(character, name=name, player=player, damage=damage, tags=tags)


def checked_effect(effect: Effect) -> Effect:
    require_figures(effect)
    _require_modifiers(effect.modifiers)
    duration = Duration.UNTIL_REMOVED if effect.kind.innate else effect.duration
    return replace(
        effect,
        name=clean_name(effect.name),
        duration=duration,
        secret=effect.secret and not effect.kind.innate,
    )


def checked_entry(campaign: Campaign, entry: CatalogueEntry) -> CatalogueEntry:
    name = clean_name(entry.name)
    _require_free_name(name, entry.id, campaign.all(type(entry)))
    if isinstance(entry, Effect):
        return checked_effect(entry)
    require_figures(entry)
    if isinstance(entry, Origine):
        _require_modifiers(entry.modifiers)
    return replace(entry, name=name)


def free_name(wanted: str, taken: list[str]) -> str:
    """`wanted`, or the first of "wanted (2)", "wanted (3)"… that nobody has."""
    folded = set(map(fold, taken))
    names = (wanted if number == 1 else f"{wanted[:190]} ({number})" for number in range(1, len(folded) + 2))
    return next(name for name in names if fold(name) not in folded)
