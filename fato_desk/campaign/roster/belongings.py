"""Giving, taking, handing over, equipping and using what characters carry."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft, require_someone
from fato_desk.campaign.model.events import Handling, ItemMoved, What
from fato_desk.campaign.model.records import Aspect, new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.validation import checked_item, checked_items
from fato_desk.campaign.roster import effects, vitals
from fato_desk.campaign.secrets import untold
from fato_desk.rules import item_names
from fato_desk.rules.character import Character
from fato_desk.rules.effects import Effect, EffectKind
from fato_desk.rules.gauges import Gauge, Health
from fato_desk.rules.items import MONEY, QUANTITY_BOUNDS, Item, Profile
from fato_desk.rules.names import fold
from fato_desk.rules.refusal import Cause, Refusal, Rule, require_range


def carried(campaign: Campaign, character: str, id: str) -> Item:
    if item := next((each for each in campaign.get(Character, character).items if each.id == id), None):
        return item
    raise Refusal(Cause.GONE)


def known_names(campaign: Campaign) -> list[str]:
    return sorted((each.name for each in campaign.all(Item)), key=fold)


def as_known(campaign: Campaign, item: Item) -> Item:
    """A bare name stands for what it last stood for, or for the catalogue's effect of that name."""
    if item.id == MONEY or item.bare() != Item("", fold(item.name)):
        return item
    if known := campaign.find(Item, fold(item.name)):
        return replace(known, quantity=item.quantity, equipped=item.equipped)
    kinds = (EffectKind.POTION, EffectKind.DRUG, EffectKind.EQUIPMENT)
    alike = (
        each for each in campaign.all(Effect) if each.kind in kinds and fold(each.name) == fold(item.name)
    )
    effect = next(alike, None)
    return replace(item, effect=effect, used_up=effect.kind is not EffectKind.EQUIPMENT) if effect else item


def remember(draft: Draft, item: Item) -> None:
    if item.id != MONEY:
        draft.put(replace(item, id=fold(item.name), quantity=1, equipped=True, note=""))


def _put(draft: Draft, character: str, item: Item) -> None:
    """Replace the item with the same id, or drop it if none is left."""
    items = {each.id: each for each in draft.get(Character, character).items} | {item.id: item}
    draft.edit(
        Character, character, items=checked_items(tuple(each for each in items.values() if each.quantity))
    )


def _add(draft: Draft, character: str, item: Item) -> None:
    alike = (each for each in draft.get(Character, character).items if each.bare() == item.bare())
    if pile := next(alike, None):
        _put(draft, character, replace(pile, quantity=pile.quantity + item.quantity))
    else:
        _put(draft, character, item if item.id == MONEY else replace(item, id=new_id()))


def _remove(draft: Draft, character: str, id: str, quantity: int | None) -> Item:
    item = carried(draft, character, id)
    require_range("quantity", wanted := item.quantity if quantity is None else quantity, QUANTITY_BOUNDS)
    if wanted > item.quantity:
        name = draft.who(character).name
        raise Refusal(Cause.NOT_CARRIED, name=name, item=item.name, owned=item.quantity, wanted=wanted)
    _put(draft, character, replace(item, quantity=item.quantity - wanted))
    return replace(item, quantity=wanted)


def _tell(draft: Draft, moved: ItemMoved) -> None:
    draft.tell(moved)
    for who, quantity in moved.gains:
        untold.note(draft, who.id, Aspect.ITEMS, moved.name, quantity)


def _handling(draft: Draft, owner: str, id: str) -> AbstractContextManager[None]:
    """Whatever is done with an item that the players do not know of is secret too."""
    return draft.keeping_secret(id in draft.sheet(owner).secret_items)


def take(draft: Draft, character: str, id: str, quantity: int | None = None) -> None:
    with _handling(draft, character, id):
        item = _remove(draft, character, id, quantity)
        _tell(draft, ItemMoved(Handling.LOST, draft.who(character), item.name, item.quantity))


def _take_by_name(draft: Draft, character: str, name: str, quantity: int) -> None:
    owner = draft.get(Character, character)
    if (item := next((each for each in owner.items if fold(each.name) == fold(name)), None)) is None:
        raise Refusal(Cause.NOT_CARRIED, name=owner.name, item=name, owned=0, wanted=quantity)
    take(draft, character, item.id, quantity)


def give(draft: Draft, people: Iterable[str], items: Sequence[Item]) -> None:
    """Give it to each of them. A negative quantity is taken away."""
    for character in require_someone(people):
        for typed in items:
            if typed.quantity < 0:
                _take_by_name(draft, character, typed.name, -typed.quantity)
                continue
            remember(draft, item := checked_item(as_known(draft, typed)))
            _add(draft, character, item)
            _tell(draft, ItemMoved(Handling.GOT, draft.who(character), item.name, item.quantity))


def hand_out(draft: Draft, among: Sequence[str], items: Sequence[Item]) -> None:
    """Stow what was found. Piles are shared evenly, and what is left over goes round in turn."""
    receivers, turn = require_someone(among), 0
    for found in items:
        item = as_known(draft, found)
        share, spare = divmod(item.quantity, len(receivers))
        for place, receiver in enumerate(receivers):
            if quantity := share + ((place - turn) % len(receivers) < spare):
                give(draft, [receiver], [replace(item, quantity=quantity, equipped=not item.can_be_equipped)])
        turn += spare


def hand_over(draft: Draft, giver: str, id: str, receiver: str, quantity: int | None = None) -> None:
    """It arrives stowed: a looted breastplate protects nobody until it is put on."""
    with _handling(draft, giver, id):
        item = _remove(draft, giver, id, quantity)
        _add(draft, receiver, replace(item, equipped=not item.can_be_equipped))
        _tell(draft, ItemMoved(Handling.GOT, draft.who(receiver), item.name, item.quantity, draft.who(giver)))


def hand_over_all(draft: Draft, giver: str, receiver: str) -> None:
    for item in draft.get(Character, giver).items:
        hand_over(draft, giver, item.id, receiver)


def share_out(draft: Draft, giver: str, id: str, among: Sequence[str]) -> None:
    """Share it evenly. The first get what is left over."""
    receivers = require_someone(each for each in among if each != giver)
    share, spare = divmod(carried(draft, giver, id).quantity, len(receivers))
    for place, receiver in enumerate(receivers):
        if quantity := share + (place < spare):
            hand_over(draft, giver, id, receiver, quantity)


def edit(draft: Draft, character: str, item: Item) -> None:
    if (item := checked_item(item)) != carried(draft, character, item.id):
        remember(draft, item)
        untold.rename_item(draft, character, carried(draft, character, item.id).name, item.name)
        _put(draft, character, item)
        draft.report(What.ITEM_EDITED, [character], item.name)


def weapons_without_damage(campaign: Campaign, character: str) -> list[Item]:
    """Return the carried weapons whose damage was never said, those in hand first."""
    items = campaign.get(Character, character).items
    found = (
        each for each in items if item_names.is_weapon(each.name) and not (each.profiles or each.used_up)
    )
    return sorted(found, key=lambda each: not each.equipped)


def remember_damage(
    draft: Draft, character: str, id: str | None, name: str, formula: str, *, ranged: bool = False
) -> None:
    """Give the carried item that damage or, with no id, give the character a new weapon of that name.

    The character had the weapon all along, so the players are not told that it got one.
    """
    item = carried(draft, character, id) if id else Item(new_id(), name)
    reach = (item.range or 0) if ranged or item_names.is_bow(item.name) else item.range
    weapon = checked_item(replace(item, profiles=(Profile(formula),), range=reach, equipped=True))
    remember(draft, weapon)
    _put(draft, character, weapon)
    draft.report(What.ITEM_EDITED, [character], weapon.name)


def toggle_equipped(draft: Draft, character: str, id: str) -> None:
    item = carried(draft, character, id)
    _put(draft, character, replace(item, equipped=not item.equipped))
    draft.report(What.STOWED if item.equipped else What.EQUIPPED, [character], item.name)


def use(draft: Draft, character: str, id: str, on: str | None = None) -> None:
    """One is spent, and does what it does to its owner or to someone else."""
    vitals.require_able(draft, character)
    with _handling(draft, character, id):
        item, bearer = _remove(draft, character, id, 1), on or character
        _tell(draft, ItemMoved(Handling.USED, draft.who(character), item.name))
        if item.heals:
            if (sheet := draft.sheet(bearer)).health is Health.MORTO:
                draft.forbid(Rule.HEALING_THE_DEAD, name=sheet.name)
            amount = vitals.roll_amount(draft, item.heals, bearer)
            vitals.move_gauge(draft, bearer, Gauge.VITALITA, amount, gain=True)
        if item.effect and item.used_up:
            effects.give_effect(draft, [bearer], item.effect)
    draft.headline = 0
