"""The assumptions of a scene's forecast as lines, such as `fuga = 2`."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from fato_desk.campaign.model.conduct import Aim, Conduct, Defence, OwnTactic
from fato_desk.campaign.model.state import Campaign
from fato_desk.exchange.quest_text.lines import Words, escaped
from fato_desk.rules.character import Character
from fato_desk.rules.melee import Action
from fato_desk.rules.names import fold, one_line
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.wording.language import current_language

# Each has its Italian and its English.
_KEYS = {
    "party_aim": ("bersagli dei PG", "targets of the PGs"),
    "foes_aim": ("bersagli dei nemici", "targets of the foes"),
    "foes_first": ("prima i nemici", "foes first"),
    "flee_at": ("fuga con tanti a terra", "they flee with so many down"),
    "leader": ("capo", "leader"),
    "finishes_off": ("colpo di grazia", "finishing off"),
    "actions": ("azioni", "actions"),
    "defence": ("difesa", "defence"),
    "own": ("tattica", "tactic"),
    "weapon": ("arma", "weapon"),
    "with_attack": ("in attacco", "attacking"),
    "with_defence": ("in difesa", "defending"),
}
_VALUES: dict[Any, tuple[str, str]] = {
    Aim.PAIRED: ("a coppie", "paired"),
    Aim.FIRST: ("il primo", "the first"),
    Aim.ONE_AT_RANDOM: ("tutti su uno", "all on one"),
    Aim.SPREAD: ("distribuiti", "spread"),
    Aim.RANDOM: ("a caso", "at random"),
    Aim.WEAKEST: ("il più debole", "the weakest"),
    Defence.PARRY: ("parata", "parry"),
    Defence.DODGE: ("schivata", "dodge"),
    Defence.BETTER: ("la migliore", "the better"),
    True: ("sì", "yes"),
    False: ("no", "no"),
}
_KINDS = {"party_aim": Aim, "foes_aim": Aim, "defence": Defence, "foes_first": bool, "finishes_off": bool}
_SIGNS = "(),;=+"


def _id_of(campaign: Campaign, kind: type[Action | Character], words: Words) -> str:
    known = campaign.roster() if kind is Character else campaign.all(Action)
    if found := next((each for each in known if fold(each.name) == fold(one_line(words.text))), None):
        return found.id
    raise Refusal(Cause.NOT_IN_THE_CAMPAIGN, name=words.text[:60])


def _split(words: Words, sign: str) -> list[Words]:
    parts, start = [], 0
    for piece in words.shape.split(sign):
        parts.append(words.cut(start, start + len(piece)).stripped())
        start += len(piece) + 1
    return [each for each in parts if each.text]


def _setting(campaign: Campaign, words: Words) -> tuple[str, Any]:
    name = words.shape.partition("=")[0]
    field = next((each for each, names in _KEYS.items() if fold(name.strip()) in map(fold, names)), "")
    value = words.cut(len(name) + 1).stripped()
    if field in ("actions", "with_attack", "with_defence"):
        return field, tuple(_id_of(campaign, Action, each) for each in _split(value, "+"))
    if field == "own":
        head, details = value.head_and_details()
        settings = dict(_setting(campaign, each) for each in details)
        if settings.keys() <= set(OwnTactic.__struct_fields__):
            return field, OwnTactic(_id_of(campaign, Character, head), **settings)
    if field in ("leader", "weapon"):
        return field, value.text if field == "weapon" else _id_of(campaign, Character, value)
    if field == "flee_at" and value.text.isdecimal():
        return field, int(value.text[:9])
    for meaning, names in _VALUES.items():
        if type(meaning) is _KINDS.get(field) and fold(value.text) in map(fold, names):
            return field, meaning
    raise Refusal(Cause.NOT_AN_ASSUMPTION)


def read(campaign: Campaign, conduct: Conduct, words: Words) -> Conduct:
    field, value = _setting(campaign, words)
    if field not in Conduct.__struct_fields__:
        raise Refusal(Cause.NOT_AN_ASSUMPTION)
    return replace(conduct, **{field: (*conduct.own, value) if field == "own" else value})


def _settings(campaign: Campaign, record: Conduct | OwnTactic) -> Iterator[str]:
    language = current_language() != "it"
    for field, names in _KEYS.items():
        value = getattr(record, field, None)
        if value is None or field == "own" or (isinstance(record, OwnTactic) and not value):
            continue
        if isinstance(value, tuple):
            texts = [" + ".join(escaped(each.name, _SIGNS) for each in campaign.existing(Action, value))]
        elif field == "leader":
            texts = [escaped(each.name, _SIGNS) for each in campaign.existing(Character, [value])]
        else:
            texts = [_VALUES[value][language] if field in _KINDS else escaped(str(value), _SIGNS)]
        yield from (f"{names[language]} = {text}".strip() for text in texts)


def lines_of(campaign: Campaign, conduct: Conduct) -> Iterator[str]:
    yield from _settings(campaign, conduct)
    for tactic in conduct.own:
        for owner in campaign.existing(Character, [tactic.character]):
            name, details = _KEYS["own"][current_language() != "it"], ", ".join(_settings(campaign, tactic))
            yield f"{name} = {escaped(owner.name, _SIGNS)} ({details})"
