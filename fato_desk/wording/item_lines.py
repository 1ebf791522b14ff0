"""An item is typed and exported as one line, such as `3 torce` or `Spada 1d6+2 (arma leggera)`.

It is written in Italian, and read in either language.
"""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace

from fato_desk.campaign.model import plurals
from fato_desk.campaign.model.validation import checked_item
from fato_desk.rules import item_names
from fato_desk.rules.characteristics import Characteristic, Scope, Task
from fato_desk.rules.dice import parse_amount, parse_whole
from fato_desk.rules.effects import Duration, Effect, EffectKind
from fato_desk.rules.items import MONEY, Item, ItemKind, Location, Profile, money, with_protection
from fato_desk.rules.melee import OffHand
from fato_desk.rules.names import fold, one_line
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.wording import breakdowns
from fato_desk.wording.language import speaking
from fato_desk.wording.terms import by_name, term

_LONGEST = 1500
_LONGEST_DETAIL = 200  # details may nest, and Python's recursion is limited
_MONEY = ("monete", "moneta", "denaro", "soldi", "coins", "coin", "money")
_KINDS = {
    ItemKind.WEAPON: ("arma", "weapon"),
    ItemKind.ARMOUR: ("armatura", "armour"),
    ItemKind.THING: ("oggetto", "thing"),
}
_PLACES = "|".join(Location)
_NUMBER = r"[0-9]{1,3}(?:[.,' ][0-9]{3})+|[0-9]+"  # of things, so 1.000 can only be a thousand
_COUNT = rf"[0-9]*d[0-9]+(?:[+-][0-9]+)?|[+-]?(?:{_NUMBER})"
_LINE = re.compile(
    rf"(?:(?P<count>{_COUNT})(?: ?[x×])? )?"
    r'(?P<head>.*?)(?: ?\((?P<details>(?:"[^"]*"|[^()"])*)\))?',
    re.IGNORECASE,
)
_AS_WORD_TYPES_THEM = str.maketrans("−–", "--")
_DICE = r"[0-9]*d[0-9]|[0-9]+d\b"
_NAME_ENDS_AT = (
    _DICE,
    rf"[+-]?(?:{_NUMBER})(?: (?:{_PLACES}|e|and))*$",
    r"(?<!di )(?<!of )prot\w* [0-9]",
    r"[x×][0-9]+$",
    r"\+[0-9]+ PV\b",
    rf"(?:{'|'.join(f'{each}|{each[:3]}' for each in Characteristic)}) ?[+-][0-9]",
)
_TAIL = re.compile(rf" (?={'|'.join(_NAME_ENDS_AT)})", re.IGNORECASE)
# A figure alone is no name, and neither is what begins with a fraction or with dice that were not understood.
_NO_NAME = re.compile(
    r"[+-]?([0-9]*d)?[0-9]+([+-]\w+)*$|[+-]?[0-9]+[.,][0-9]|[+-]?[0-9]*d[0-9]", re.IGNORECASE
)
_SUM = r"[0-9d]\w*(?: ?[+*-] ?\w*)*"


def pieces_of(typed: str) -> list[str]:
    """Return what was typed for each item of a list."""
    return _pieces(typed, ",;\n")


def _pieces(text: str, separators: str) -> list[str]:
    """Split outside brackets and quotes."""
    pieces, depth = [list[str]()], 0
    for part in re.findall(r'"[^"\n]*"|(?<!\w)[0-9]{1,3}(?:,[0-9]{3})+\b|(?<!\w)[0-9]+,[0-9]+ |.|\n', text):
        depth = max(0, depth + (part == "(") - (part == ")"))
        if part in separators and not depth:
            pieces.append([])
        else:
            pieces[-1].append(part)
    return list(filter(None, map(one_line, map("".join, pieces))))


def _affecting(item: Item, **fields: Any) -> Item:
    return replace(item, effect=replace(item.effect or Effect("", ""), **fields))


def _lasting(item: Item, duration: Duration, turni: str = "1") -> Item:
    return replace(_affecting(item, duration=duration, turni=parse_whole(turni)), used_up=True)


def _with_profile(item: Item, formula: str, rest: str | None) -> Item | None:
    """What follows the formula is another detail, or else the damage's type."""
    if rest and rest.isdigit():
        return None
    more = _with_detail(item, rest) if rest and len(rest) <= _LONGEST_DETAIL and rest[0] != '"' else None
    profile = Profile(parse_amount(formula).text, "" if more else (rest or "").strip('"'))
    return replace(more or item, profiles=(*item.profiles, profile))


def _with_modifier(item: Item, name: str, amount: str) -> Item | None:
    if (characteristic := by_name(Characteristic).get(fold(name))) is None:
        return None
    scores = (item.effect or Effect("", "")).modifiers
    return _affecting(item, modifiers=replace(scores, **{characteristic: parse_whole(amount)}))


def _with_scope(item: Item, name: str) -> Item | None:
    if (test := by_name(Task, Characteristic).get(fold(name))) is None:
        return None
    old = item.effect.scope if item.effect else Scope()
    wider = (
        Scope(old.characteristics, (*old.tasks, test))
        if isinstance(test, Task)
        else Scope((*old.characteristics, test), old.tasks)
    )
    return _affecting(item, scope=wider)


def _covering(item: Item, places: str | None) -> Item:
    return replace(item, covers=(*item.covers, *map(Location, re.findall(_PLACES, (places or "").lower()))))


_DETAILS: dict[str, Callable[..., Item | None]] = {
    r"[x×]([0-9]+)": lambda item, count: replace(item, quantity=parse_whole(count)),
    rf"(?:prot\w* |(?=\S+ ))([+-]?[0-9]+)((?: (?:{_PLACES}|e|and))*)": lambda item, points, places: _covering(
        replace(item, protection=parse_whole(points)), places
    ),
    rf"((?:(?:{_PLACES}|e|and) ?)+)": _covering,
    r"([0-9]+) (?:contro|against) (.+)": lambda item, points, name: replace(
        item, against=item.against | {name.strip('"'): parse_whole(points)}
    ),
    r"(?:gittata |range )?([0-9]+) ?(?:m|metri|metres)": lambda item, metres: replace(
        item, range=parse_whole(metres)
    ),
    r"a distanza|ranged": lambda item: replace(item, range=0),
    r"in mischia|melee": lambda item: replace(item, range=None),
    r"da parte|stowed": lambda item: replace(item, equipped=False),
    r"monouso|single use": lambda item: replace(item, used_up=True),
    **{"|".join(words): partial(replace, said_to_be=kind) for kind, words in _KINDS.items()},
    r'(?:munizioni|ammunition) "?([^"]+)"?': lambda item, name: replace(item, ammunition=name),
    r'(?:singolare|singular) "?([^"]+)"?': lambda item, name: replace(item, singular=name),
    r"\+?([0-9][0-9d+]*) PV": lambda item, amount: replace(item, heals=parse_amount(amount).text),
    r"(?:cura|heals) (.+)": lambda item, amount: replace(item, heals=parse_amount(amount).text),
    r"([0-9]+) turn[ios]?": lambda item, turni: _lasting(item, Duration.TURNI, turni),
    r"([0-9]+) (?:giorn[oi]|days?)": lambda item, days: _affecting(
        _lasting(item, Duration.DAYS), days=parse_whole(days)
    ),
    r"(?:per lo |for the )?scontro": lambda item: _lasting(item, Duration.SCONTRO),
    r"(?:per la |for the )?giocata": lambda item: _lasting(item, Duration.GIOCATA),
    r"PV ?([+-].+?) (?:a|per) turno?": lambda item, change: _affecting(item, vitalita_per_turn=change),
    r"PM ?([+-].+?) (?:a|per) turno?": lambda item, change: _affecting(item, mobilita_per_turn=change),
    r"(?:dadi|dice) ?([+-][0-9]+)": lambda item, count: _affecting(item, dice=parse_whole(count)),
    r"(?:bonus|malus) ?([+-][0-9]+)": lambda item, amount: _affecting(item, bonus=parse_whole(amount)),
    r"(?:su|on) (.+)": _with_scope,
    r"effetto segreto|secret effect": lambda item: _affecting(item, secret=True),
    r'(?:effetto|effect) "(.*)"': lambda item, name: _affecting(item, name=name),
    r"([a-z]+) ?([+-][0-9]+)": _with_modifier,
    rf"(?:danno |damage |(?={_DICE}))({_SUM}|[a-z]{{3,10}}(?:[+-]\w+)*)(?: (.+))?": _with_profile,
}


def _with_detail(item: Item, text: str) -> Item | None:
    if hand := by_name(OffHand).get(fold(text)):
        return replace(item, off_hand=hand)
    for pattern, take in _DETAILS.items():
        if (found := re.fullmatch(pattern, text.translate(_AS_WORD_TYPES_THEM), re.IGNORECASE)) and (
            taken := take(item, *found.groups())
        ):
            return taken
    return None


def _with_details(item: Item, text: str) -> Item:
    """Only spaces part the details, so each takes as many words as it can."""
    words = text.split()
    while words:
        tries = (
            (size, _with_detail(item, " ".join(words[:size]))) for size in range(min(12, len(words)), 0, -1)
        )
        size, taken = next((each for each in tries if each[1]), (0, None))
        if taken is None:
            raise Refusal(Cause.BAD_ITEM, text=" ".join(words)[:60])
        item, words = taken, words[size:]
    return item


def _with_count(item: Item, count: str) -> Item:
    if "d" in count.lower():
        return replace(item, quantity_dice=parse_amount(count).text)
    return replace(item, quantity=parse_whole(re.sub(r"[.,' ]", "", count)))


def _with_lone_number(item: Item, number: str, *, is_counted: bool) -> Item:
    """It is the protection of armour, and of anything else the count. `Spada +1` is just a name."""
    is_armour = item.kind is ItemKind.ARMOUR or (item.kind is ItemKind.THING and item.covers)
    if is_armour and not item.protection:
        return with_protection(item, parse_whole(number))
    if is_counted or number[0] in "+-":
        return replace(item, name=f"{item.name} {number}")
    return _with_count(item, number)


def _money(count: str | None, name: str, tail: str) -> Item | None:
    """Read `20 monete` or `monete 20`."""
    if fold(name) not in _MONEY or (tail and (count or not re.fullmatch(_COUNT, tail, re.IGNORECASE))):
        return None
    return _with_count(money(1), count or tail or "1")


def parse(typed: str, *, as_armour: bool = False) -> Item:
    """Read one item. What is in brackets and is not understood is its note."""
    if len(text := one_line(typed)) > _LONGEST:
        raise Refusal(Cause.TEXT_TOO_LONG, limit=_LONGEST, length=len(text))
    line = _LINE.fullmatch(re.sub("^[-−–] ?(?=[0-9])", "-", text))
    assert line
    quoted = re.fullmatch(r'"([^"]*)" ?(.*)', line["head"])
    name, tail = quoted.groups() if quoted else [*_TAIL.split(line["head"], 1), ""][:2]
    if not quoted and not line["details"] and (coins := _money(line["count"], name, tail)):
        return coins
    if not quoted and _NO_NAME.match(name):
        raise Refusal(Cause.BAD_ITEM, text=text[:60])
    item = Item("", name, range=0 if item_names.is_bow(name) else None)
    item = _with_count(replace(item, said_to_be=ItemKind.ARMOUR if as_armour else None), line["count"] or "1")
    parts, details = _pieces(tail, "/"), _pieces(line["details"] or "", ",;")
    lone = next((each for each in (*parts, *details) if re.fullmatch(rf"[+-]?(?:{_NUMBER})", each)), None)
    for piece in (each for each in parts if each is not lone):
        item = _with_details(item, piece)
    if len(item.profiles) == 1 and (item_names.is_remedy(name) or item_names.promises_healing(name)):
        item = (
            item if item_names.is_weapon(name) else replace(item, profiles=(), heals=item.profiles[0].formula)
        )
    notes = list[str]()
    for piece in (each for each in details if each is not lone):
        taken = _with_detail(item, piece)
        item, notes = (taken, notes) if taken else (item, [*notes, piece.strip('"')])
    if item.effect and item_names.is_remedy(name) and not quoted:
        item = replace(item, used_up=True)
    item = _with_lone_number(item, lone, is_counted=bool(line["count"])) if lone else item
    return replace(item, note=", ".join(notes), range=item.range if item.profiles else item.range or None)


def parse_profiles(typed: str) -> tuple[Profile, ...]:
    """Read `1d6+2 lacerazione / 1d4`."""
    found = (re.fullmatch(r"(\S+(?: ?[+-] ?\S+)*) ?(.*)", each) for each in _pieces(typed, "/,;"))
    return tuple(Profile(parse_amount(each[1]).text, each[2]) for each in found if each)


def parse_by_type(typed: str) -> dict[str, int]:
    """Read `3 lacerazione, 1 penetrazione`, either way round."""
    points = {}
    for piece in _pieces(typed, ",;/"):
        if not (found := re.fullmatch(r"([0-9]+) (?:contro |against )?(.+)|(.+) ([0-9]+)", piece)):
            raise Refusal(Cause.BAD_ITEM, text=piece[:60])
        points[found[2] or found[3]] = parse_whole(found[1] or found[4])
    return points


def parse_many(typed: str) -> list[Item]:
    return [parse(each) for each in pieces_of(typed)]


def _word(text: str) -> str:
    """Quote it, unless it can be taken for nothing else."""
    return text if text.isalpha() and _with_detail(Item("", ""), text) is None else f'"{text}"'


def _effect_details(item: Item, effect: Effect) -> Iterable[str]:
    yield (
        f'effetto "{effect.name}"'
        if effect.name != item.name or effect == Effect("", item.name, effect.kind)
        else ""
    )
    yield from (
        f"{each[:3].capitalize()} {effect.modifiers[each]:+}"
        for each in Characteristic
        if effect.modifiers[each]
    )
    yield f"Bonus {effect.bonus:+}" if effect.bonus else ""
    yield from (f"su {term(each)}" for each in (*effect.scope.characteristics, *effect.scope.tasks))
    yield f"dadi {effect.dice:+}" if effect.dice else ""
    yield f"PV {effect.vitalita_per_turn} a turno" if effect.vitalita_per_turn else ""
    yield f"PM {effect.mobilita_per_turn} a turno" if effect.mobilita_per_turn else ""
    yield "effetto segreto" if effect.secret else ""
    lasts = {
        Duration.TURNI: f"{effect.turni} turni",
        Duration.SCONTRO: "Scontro",
        Duration.GIOCATA: "giocata",
        Duration.DAYS: f"{effect.days} giorni",
    }
    yield lasts.get(effect.duration, "")


def _details(item: Item) -> Iterable[str]:
    for each in item.profiles:
        lead = "" if re.match("[0-9]*d[0-9]", each.formula) else "danno "
        yield f"{lead}{each.formula} {_word(each.damage_type) if each.damage_type else ''}".strip()
    if item.range is not None:
        yield f"{item.range} m" if item.range else "a distanza"
    elif item.profiles and item_names.is_bow(item.name):
        yield "in mischia"
    yield f'munizioni "{item.ammunition}"' if item.ammunition else ""
    yield term(item.off_hand) if item.off_hand else ""
    yield f"protezione {item.protection}" if item.protection else ""
    yield from (f"{points} contro {_word(name)}" for name, points in item.against.items())
    yield from item.covers
    lasts = item.effect and item.effect.duration is not Duration.UNTIL_REMOVED
    yield f"cura {item.heals}" if item.heals else "monouso" if item.used_up and not lasts else ""
    yield from _effect_details(item, item.effect) if item.effect else ()
    yield _KINDS[item.said_to_be][0] if item.said_to_be in _KINDS else ""
    is_guessed = item.singular in ("", plurals.singular_of_thing(item.name))
    yield (
        ""
        if is_guessed or (item.quantity == 1 and not item.quantity_dice)
        else f'singolare "{item.singular}"'
    )
    yield "" if item.equipped else "da parte"
    yield f'"{item.note}"' if item.note else ""


def as_line(item: Item) -> str:
    if item.id == MONEY:
        return f"{item.quantity_dice or item.quantity} monete"
    with speaking("it"):
        details = ", ".join(filter(None, _details(item)))
    name = item.name if item.quantity_dice else item.label
    count = item.quantity_dice or ("" if item.quantity == 1 else str(item.quantity))
    is_plain = not re.search(r"[0-9(),;]|^[x×]( |$)", name) and fold(name) not in _MONEY
    is_plain = is_plain and not (item.effect and not item.used_up and item_names.is_remedy(name))
    return " ".join(
        filter(None, (count, name if is_plain else f'"{name}"', f"({details})" if details else ""))
    )


def parse_checked(typed: str) -> list[Item]:
    """Read what someone already carries, which no dice can decide."""
    items = [checked_item(each) for each in parse_many(typed)]
    if dice := next((each.quantity_dice for each in items if each.quantity_dice), ""):
        raise Refusal(Cause.NOT_A_NUMBER, text=dice)
    return items


def as_lines(items: Iterable[Item]) -> str:
    return ", ".join(map(as_line, items))


def counted(item: Item) -> str:
    """Return how many there are of what, with no details."""
    if item.quantity_dice:
        return f"{item.quantity_dice} {item.plural or item.name}"
    return breakdowns.counted(item.label, item.quantity)


def parse_effect(typed: str, catalogue: Iterable[Effect]) -> Effect | None:
    """Read a name from the catalogue, or a new effect such as `Stordito (Des -2, 2 turni)`."""
    if not (text := one_line(typed)):
        return None
    if known := next((each for each in catalogue if fold(each.name) == fold(text)), None):
        return known
    item = parse(text)
    has_unread_details = item.effect is None and re.search(r"\([^)]*([0-9]|$)", item.name)
    if has_unread_details or replace(item, effect=None, used_up=False) != Item("", item.name):
        raise Refusal(Cause.BAD_EFFECT, text=text[:60])
    return replace(item.effect or Effect("", ""), name=item.name, kind=EffectKind.CONDITION)


def effect_as_line(effect: Effect | None, catalogue: Iterable[Effect]) -> str:
    if effect is None or any(replace(each, id="") == effect for each in catalogue):
        return effect.name if effect else ""
    if replace(effect, kind=EffectKind.CONDITION) == Effect("", effect.name):
        return as_line(Item("", effect.name))
    return as_line(Item("", effect.name, effect=effect))
