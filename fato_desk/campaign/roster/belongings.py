"""Giving, taking, handing over, equipping and using what characters carry."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from itertools import cycle, islice
from typing import Any

from msgspec.structs import replace

from fato_desk.campaign.model import plurals
from fato_desk.campaign.model.draft import Draft, require_someone
from fato_desk.campaign.model.events import Handling, ItemMoved, What
from fato_desk.campaign.model.records import Aspect, new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.validation import checked_item, checked_items
from fato_desk.campaign.roster import effects, piles, vitals
from fato_desk.campaign.secrets import untold
from fato_desk.rules.character import Character
from fato_desk.rules.dice import parse_amount
from fato_desk.rules.effects import Effect, EffectKind
from fato_desk.rules.gauges import Gauge, Health
from fato_desk.rules.items import MONEY, QUANTITY_BOUNDS, Item, ItemKind, with_damage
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
    if not item.is_only_a_name:
        return item
    if known := next(iter(piles.named(campaign.all(Item), item.name)), None):
        known = replace(piles.knowing_its_name(known, item.name), quantity_dice=item.quantity_dice)
        return replace(
            known,
            id="",
            quantity=item.quantity,
            equipped=item.equipped,
            singular=item.singular or known.singular,
        )
    kinds = (EffectKind.POTION, EffectKind.DRUG, EffectKind.EQUIPMENT)
    alike = (
        each for each in campaign.all(Effect) if each.kind in kinds and plurals.alike(each.name, item.name)
    )
    effect = next(alike, None)
    return replace(item, effect=effect, used_up=effect.kind is not EffectKind.EQUIPMENT) if effect else item


def remember(draft: Draft, item: Item) -> None:
    if item.id != MONEY:
        draft.put(replace(item, id=fold(item.name), quantity=1, quantity_dice="", equipped=True, note=""))


def _put(draft: Draft, character: str, item: Item) -> None:
    """Replace the item with the same id, or drop it if none is left."""
    items = {each.id: each for each in draft.get(Character, character).items} | {item.id: item}
    draft.edit(
        Character, character, items=checked_items(tuple(each for each in items.values() if each.quantity))
    )


def _add(draft: Draft, character: str, item: Item, *, keeps_its_name: bool = False) -> Item:
    """Put it on the pile of its like, or start one. Return it under the pile's name."""
    owned = draft.get(Character, character).items
    alike = [each for each in owned if (each.figures(), each.kind) == (item.figures(), item.kind)]
    found = (
        each
        for each in piles.named(alike, item.name)
        if fold(each.name) == fold(item.name) or not keeps_its_name
    )
    if pile := next(found, None):
        pile = replace(piles.knowing_its_name(pile, item.label), quantity=pile.quantity + item.quantity)
        pile = replace(pile, singular=item.singular or pile.singular) if pile.name == item.name else pile
    else:
        pile = item if item.id == MONEY else replace(item, id=new_id())
    _put(draft, character, pile := piles.with_singular(pile))
    return replace(pile, quantity=item.quantity)


def _available(campaign: Campaign, character: str, item: Item, quantity: int | None) -> int:
    """Return that quantity, or else the whole pile's. Refuse more than there are."""
    require_range("quantity", wanted := item.quantity if quantity is None else quantity, QUANTITY_BOUNDS)
    if wanted > item.quantity:
        name = campaign.who(character).name
        raise Refusal(Cause.NOT_CARRIED, name=name, item=item.name, owned=item.quantity, wanted=wanted)
    return wanted


def _remove(draft: Draft, character: str, id: str, quantity: int | None) -> Item:
    item = piles.with_singular(carried(draft, character, id))
    wanted = _available(draft, character, item, quantity)
    _put(draft, character, replace(item, quantity=item.quantity - wanted))
    return replace(item, quantity=wanted)


def _tell(draft: Draft, handling: Handling, character: str, item: Item, **facts: Any) -> None:
    called = "" if item.label == item.name else item.label
    moved = ItemMoved(handling, draft.who(character), item.name, item.quantity, called=called, **facts)
    draft.tell(moved)
    for who, quantity in moved.gains:
        untold.note(draft, who.id, Aspect.ITEMS, moved.name, quantity)


def _handling(draft: Draft, owner: str, id: str) -> AbstractContextManager[None]:
    """Whatever is done with an item that the players do not know of is secret too."""
    return draft.keeping_secret(id in draft.sheet(owner).secret_items)


def take(draft: Draft, character: str, id: str, quantity: int | None = None) -> None:
    with _handling(draft, character, id):
        item = _remove(draft, character, id, quantity)
        _tell(draft, Handling.LOST, character, item)


def _rolled(draft: Draft, item: Item) -> Item:
    """Throw the dice of `2d6 monete`. They may give none."""
    if not item.quantity_dice:
        return item
    total = parse_amount(item.quantity_dice).roll(draft.roller).total
    return replace(piles.with_singular(item), quantity=total, quantity_dice="")


def _receive(draft: Draft, character: str, item: Item, dice: str = "") -> None:
    if item.quantity:
        remember(draft, item)
        _tell(draft, Handling.GOT, character, _add(draft, character, item), dice=dice)


def give(draft: Draft, people: Iterable[str], items: Sequence[Item]) -> None:
    """Give it to each of them. A negative quantity is taken away."""
    for character in require_someone(people):
        for typed in items:
            if typed.quantity < 0:
                take(
                    draft,
                    character,
                    piles.meant_by(draft.get(Character, character), typed).id,
                    -typed.quantity,
                )
            else:
                item = checked_item(as_known(draft, typed))
                _receive(draft, character, _rolled(draft, item), item.quantity_dice)


def _shares(draft: Draft, sizes: Sequence[int], among: Sequence[str]) -> list[dict[str, int]]:
    """Share each pile evenly. What is left over goes round, in an order that is drawn by lot."""
    waiting = list(among)
    lucky = min(len(among), sum(each % len(among) for each in sizes))
    turns = cycle([waiting.pop(draft.roller(len(waiting)) - 1) for _draw in range(lucky)])
    found = []
    for size in sizes:
        share, spare = divmod(size, len(among))
        one_more = set(islice(turns, spare))
        found.append({each: count for each in among if (count := share + (each in one_more))})
    return found


def hand_out(draft: Draft, among: Sequence[str], items: Sequence[Item]) -> None:
    """Share out what was found. It arrives stowed."""
    receivers = require_someone(among)
    counted = [_rolled(draft, checked_item(as_known(draft, each))) for each in items]
    shares = _shares(draft, [each.quantity for each in counted], receivers)
    for found, pile, counts in zip(items, counted, shares, strict=True):
        for receiver, count in counts.items():
            share = replace(piles.with_singular(pile), quantity=count, equipped=not pile.can_be_equipped)
            _receive(draft, receiver, share, found.quantity_dice if len(receivers) == 1 else "")


def hand_over(draft: Draft, giver: str, id: str, receiver: str, quantity: int | None = None) -> None:
    """It arrives stowed: a looted breastplate protects nobody until it is put on."""
    with _handling(draft, giver, id):
        item = _remove(draft, giver, id, quantity)
        # What the players were not told is kept by name, and one entry has one name for both piles.
        _add(draft, receiver, replace(item, equipped=not item.can_be_equipped), keeps_its_name=True)
        _tell(draft, Handling.GOT, receiver, item, giver=draft.who(giver))


def hand_over_all(draft: Draft, giver: str, receiver: str) -> None:
    for item in draft.get(Character, giver).items:
        hand_over(draft, giver, item.id, receiver)


def share_out(draft: Draft, giver: str, id: str, among: Sequence[str], quantity: int | None = None) -> None:
    """Share so many, or the whole pile. A giver who is among them keeps a share."""
    item = carried(draft, giver, id)
    require_someone(each for each in among if each != giver)
    (shares,) = _shares(draft, [_available(draft, giver, item, quantity)], require_someone(among))
    for receiver, count in shares.items():
        if receiver != giver:
            hand_over(draft, giver, id, receiver, count)


def edit(draft: Draft, character: str, item: Item) -> None:
    if (item := checked_item(item)) != carried(draft, character, item.id):
        remember(draft, item)
        untold.rename_item(draft, character, carried(draft, character, item.id).name, item.name)
        _put(draft, character, item)
        draft.report(What.ITEM_EDITED, [character], item.name)


def weapons_without_damage(campaign: Campaign, character: str) -> list[Item]:
    """Return the carried weapons whose damage was never said, those in hand first."""
    items = campaign.get(Character, character).items
    found = (each for each in items if each.kind is ItemKind.WEAPON and not each.profiles)
    return sorted(found, key=lambda each: not each.equipped)


def remember_damage(
    draft: Draft, character: str, id: str | None, name: str, formula: str, *, ranged: bool = False
) -> None:
    """Give the carried item that damage or, with no id, give the character a new weapon of that name.

    The character had the weapon all along, so the players are not told that it got one.
    """
    item = carried(draft, character, id) if id else Item(new_id(), name)
    weapon = checked_item(replace(with_damage(item, formula, ranged=ranged), equipped=True))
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
        _tell(draft, Handling.USED, character, item, on=None if bearer == character else draft.who(bearer))
        if item.heals:
            if (sheet := draft.sheet(bearer)).health is Health.MORTO:
                draft.forbid(Rule.HEALING_THE_DEAD, name=sheet.name)
            amount = vitals.roll_amount(draft, item.heals, bearer)
            vitals.move_gauge(draft, bearer, Gauge.VITALITA, amount, gain=True)
        if item.effect and item.used_up:
            effects.give_effect(draft, [bearer], item.effect)
    draft.headline = 0


def spend_ammunition(draft: Draft, shooter: str, bow: Item) -> None:
    """The shot's own entry tells of it. As the last one goes, the weapon remembers what it now lacks."""
    if pile := piles.ammunition_for(draft.get(Character, shooter), bow):
        with _handling(draft, shooter, pile.id):
            _remove(draft, shooter, pile.id, 1)
            untold.note(draft, shooter, Aspect.ITEMS, pile.name, -1)
        if pile.quantity == 1 and not bow.ammunition:
            _put(draft, shooter, replace(bow, ammunition=pile.plural or pile.name))
