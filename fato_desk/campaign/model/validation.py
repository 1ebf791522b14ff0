"""Each function here checks a sheet or a catalogue entry, and returns it tidied or refuses."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from fato_desk.campaign.model.records import CatalogueEntry
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Faction, Place, Trama
from fato_desk.rules.abilities import Ability, Origine
from fato_desk.rules.character import FIGURE_BOUNDS, Character
from fato_desk.rules.characteristics import Characteristic, Scores
from fato_desk.rules.check import BONUS_BOUNDS
from fato_desk.rules.dice import parse_amount
from fato_desk.rules.effects import (
    DAYS_BOUNDS,
    MODIFIER_BOUNDS,
    TURNI_BOUNDS,
    Duration,
    Effect,
    EffectKind,
    parse_change,
)
from fato_desk.rules.gauges import COST_BOUNDS
from fato_desk.rules.items import (
    MONEY,
    MOST_ITEMS,
    PROTECTION_BOUNDS,
    QUANTITY_BOUNDS,
    Item,
    Location,
    Profile,
    said_to_be,
)
from fato_desk.rules.melee import NEED_BOUNDS, Action
from fato_desk.rules.names import clean_name, fold, split_list
from fato_desk.rules.ranged import METRES_BOUNDS
from fato_desk.rules.refusal import Cause, Refusal, require_range

PE_BOUNDS = (-99999, 99999)
MOST_OTHER_NAMES = 30

# The forms take their fields' limits from here too.
BOUNDS: dict[type, Mapping[str, tuple[int, int]]] = {
    Character: {
        **dict.fromkeys(("energia", "vitalita", "mobilita", "maestria"), FIGURE_BOUNDS),
        **dict.fromkeys(("need_to_hit", "need_to_parry"), NEED_BOUNDS),
        "protection": PROTECTION_BOUNDS,
    },
    Item: {"quantity": QUANTITY_BOUNDS, "protection": PROTECTION_BOUNDS, "range": METRES_BOUNDS},
    Effect: {"bonus": BONUS_BOUNDS, "turni": TURNI_BOUNDS, "days": DAYS_BOUNDS, "dice": MODIFIER_BOUNDS},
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


def require_figures(record: Character | CatalogueEntry | Item) -> None:
    for field, bounds in BOUNDS[type(record)].items():
        if (value := getattr(record, field)) is not None:
            require_range(field, value, bounds)


def _require_modifiers(modifiers: Scores) -> None:
    for characteristic in Characteristic:
        require_range(characteristic, modifiers[characteristic], MODIFIER_BOUNDS)


def require_free_name(
    name: str, id: str, others: Sequence[Character | CatalogueEntry | Trama | Place | Faction]
) -> None:
    folded = fold(name)
    if twin := next((other for other in others if other.id != id and fold(other.name) == folded), None):
        raise Refusal(Cause.NAME_TAKEN, name=twin.name)


def checked_names(typed: str) -> str:
    require_range("other_names", len(names := split_list(typed.replace(";", ","))), (0, MOST_OTHER_NAMES))
    return ", ".join(map(clean_name, names))


def checked_character(campaign: Campaign, character: Character) -> Character:
    name = clean_name(character.name)
    old = campaign.find(Character, character.id)
    if old is None or old.name != name:
        peers = [each for each in campaign.all(Character) if each.copy_in in (None, character.copy_in)]
        require_free_name(name, character.id, peers)
    house = campaign.house
    for characteristic in Characteristic:
        # A score from before the house limits changed may stay.
        if old is None or old.scores[characteristic] != character.scores[characteristic]:
            require_range(
                characteristic, character.scores[characteristic], (house.lowest_score, house.highest_score)
            )
    require_figures(character)
    player = clean_name(character.player) if character.player.strip() else ""
    tags = ", ".join(split_list(character.tags))
    damage = parse_amount(character.damage).text if character.damage.strip() else ""
    items = character.items if old and old.items == character.items else checked_items(character.items)
    return replace(
        character,
        name=name,
        player=player,
        damage=damage,
        tags=tags,
        items=items,
        other_names=checked_names(character.other_names),
    )


def _label(text: str) -> str:
    """Curl any straight quotes, since in an item's one line they mark where a name or a note ends."""
    return clean_name(text.replace('"', "”")) if text.strip() else ""


def _counting_dice(typed: str) -> str:
    return parse_amount(typed).text if typed else ""


def checked_item(item: Item) -> Item:
    require_figures(item)
    for points in item.against.values():
        require_range("protection", points, PROTECTION_BOUNDS)
    name, used_up = clean_name(_label(item.name)), item.used_up or bool(item.heals.strip())
    effect = item.effect and replace(
        item.effect,
        id="",
        name=_label(item.effect.name) or name,
        kind=EffectKind.POTION if used_up else EffectKind.EQUIPMENT,
        duration=item.effect.duration if used_up else Duration.UNTIL_REMOVED,
    )
    tidy = replace(
        item,
        name=name,
        note=_label(item.note),
        profiles=tuple(
            Profile(parse_amount(each.formula).text, _label(each.damage_type)) for each in item.profiles
        ),
        against={_label(damage_type): points for damage_type, points in item.against.items()},
        covers=tuple(each for each in Location if each in item.covers),
        effect=checked_effect(effect) if effect else None,
        used_up=used_up,
        heals=parse_amount(item.heals).text if item.heals.strip() else "",
        ammunition=_label(item.ammunition),
        quantity_dice=_counting_dice(item.quantity_dice),
        singular=_label(item.singular),
    )
    if item.id == MONEY:
        return Item(MONEY, name, item.quantity, quantity_dice=tidy.quantity_dice)
    return said_to_be(tidy, item.said_to_be)


def checked_items(items: tuple[Item, ...]) -> tuple[Item, ...]:
    require_range("items", len(items), (0, MOST_ITEMS))
    return tuple(map(checked_item, items))


def _signed_change(typed: str) -> str:
    if not typed.strip():
        return ""
    gain, formula = parse_change(typed)
    return ("+" if gain else "-") + formula


def checked_effect(effect: Effect) -> Effect:
    require_figures(effect)
    _require_modifiers(effect.modifiers)
    duration = Duration.UNTIL_REMOVED if effect.kind.innate else effect.duration
    return replace(
        effect,
        name=clean_name(effect.name),
        duration=duration,
        vitalita_per_turn=_signed_change(effect.vitalita_per_turn),
        mobilita_per_turn=_signed_change(effect.mobilita_per_turn),
        secret=effect.secret and not effect.kind.innate,
    )


def checked_entry(campaign: Campaign, entry: CatalogueEntry) -> CatalogueEntry:
    name = clean_name(entry.name)
    require_free_name(name, entry.id, campaign.all(type(entry)))
    if isinstance(entry, Effect):
        return checked_effect(entry)
    require_figures(entry)
    if isinstance(entry, Origine):
        _require_modifiers(entry.modifiers)
    return replace(entry, name=name)


def free_name(wanted: str, taken: list[str]) -> str:
    """Return `wanted`, or the first of "wanted (2)", "wanted (3)"… that is not taken."""
    folded = set(map(fold, taken))
    names = (wanted if number == 1 else f"{wanted[:190]} ({number})" for number in range(1, len(folded) + 2))
    return next(name for name in names if fold(name) not in folded)
