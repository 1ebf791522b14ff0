"""A quest as Markdown, which reads back as the same quest."""

import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model.quest_records import (
    Ending,
    Exit,
    Prepared,
    PreparedOutcome,
    Quest,
    Scene,
    Takers,
    Trigger,
    When,
)
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Memo, Place
from fato_desk.campaign.quests import prep
from fato_desk.exchange.quest_text import conduct, labels, pngs
from fato_desk.exchange.quest_text.labels import Label
from fato_desk.exchange.quest_text.lines import escaped, from_markdown, is_a_rule, with_start_masked
from fato_desk.exchange.quest_text.statements import is_in_quotes
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Character
from fato_desk.rules.effects import Effect, EffectKind
from fato_desk.rules.items import Item
from fato_desk.rules.names import fold
from fato_desk.rules.refusal import Refusal
from fato_desk.wording import check_lines, item_lines
from fato_desk.wording.language import current_language
from fato_desk.wording.terms import term

SUFFIX = ".md"
Lines = list[str]  # with no blank one between


class WrittenPart(NamedTuple):
    id: str
    name: str
    paragraphs: list[Lines]


def _unlabelled(text: str) -> str:
    """Escape a line, and mask whatever would make it more than prose."""
    line = escaped(text)
    words = from_markdown(line)[0].words
    if labels.read(words) and ":" in line:
        line = escaped(text, ":")
        words = from_markdown(line)[0].words
    is_special = (
        is_a_rule(line) or labels.read(words) or is_in_quotes(words.shape) or labels.named(words.shape)
    )
    return with_start_masked(line) if is_special or (text.isupper() and len(text) > 1) else line


def _as_one_statement(line: str) -> str:
    """Mask the colons of an escaped text, if a label stands in it."""
    words = from_markdown(f"a {line}")[0].words  # a number at its start is no list's
    has_a_label = len(labels.sentences(words)) > 1
    return (
        re.sub(r"\\.|:", lambda found: "\\:" if found[0] == ":" else found[0], line) if has_a_label else line
    )


def _quoted(text: str) -> str:
    line = _as_one_statement(escaped(text))
    return f"> {with_start_masked(line) if labels.read(from_markdown(line)[0].words) else line}".strip()


def _heading(text: str) -> str:
    """`Scena 2 – La torre` needs no mask."""
    labelled = labels.read(from_markdown(escaped(text))[0].words)
    return (
        escaped(text)
        if labelled and labelled.label is Label.SCENE and labelled.subject.text
        else _unlabelled(text)
    )


def _lines(text: str) -> list[str]:
    """Blank lines at either end would be lost, so they are made part of the nearest line."""
    start, end = len(text) - len(text.lstrip("\n")), len(text.rstrip("\n"))
    lines = text[start:end].split("\n")
    lines[0] = text[:start] + lines[0]
    lines[-1] += text[max(start, end) :]
    return lines if text else []


def _said(label: Label, value: object = "", subject: str = "") -> str:
    return f"{label.written}{f' ({subject})' if subject else ''}: {_as_one_statement(str(value))}".strip()


def _value(text: str, signs: str = "") -> str:
    """A full stop at the end would be taken for the end of a sentence."""
    line = escaped(text, f"{signs}|")
    return line[:-1] + "\\." if line.endswith(".") and signs else line


def _text_under(label: Label, text: str) -> Lines:
    return [_said(label, _value(line)) for line in _lines(text)]


def _names(campaign: Campaign, people: Iterable[str]) -> str:
    return ", ".join(escaped(each.name, "(),;|") for each in campaign.existing(Character, people))


def _clue(campaign: Campaign, label: Label, id: str | None) -> Lines:
    return [_said(label, _value(each.text)) for each in campaign.existing(Memo, [id or ""])]


def _items(label: Label, items: Iterable[Item]) -> Lines:
    return [_said(label, _value(line, "|"))] if (line := item_lines.as_lines(items)) else []


def _test_line(campaign: Campaign, check: Prepared) -> str:
    is_italian = current_language() == "it"
    details = (
        f"{term(check.task or check.characteristic)} {check.cd:+}",
        ("il migliore" if is_italian else "the best") * (check.takers is Takers.BEST),
        f"{'almeno' if is_italian else 'at least'} {check.least}" * bool(check.least),
        ("segreto" if is_italian else "secret") * check.secret,
    )
    rest, blank = ", ".join(filter(None, details)), Prepared("", "", "")
    wanted = replace(check_lines.parse(campaign, f"?, {rest}", blank), name=check.name)
    with suppress(Refusal):
        if (
            check.name[0] not in '"|'
            and check_lines.parse(campaign, f"{check.name}, {rest}", blank) == wanted
        ):
            return f"{escaped(check.name)}, {rest}"
    return f'"{escaped(check.name, chr(34))}", {rest}'


def _effect(effect: Effect) -> Lines:
    lines = [_said(Label.EFFECT, _value(item_lines.as_line(Item("", effect.name, effect=effect)), "|"))]
    return lines + [_said(Label.EFFECT_KIND, term(effect.kind))] * (effect.kind is not EffectKind.CONDITION)


def _outcome(campaign: Campaign, when: When, outcome: PreparedOutcome) -> Lines:
    return [
        *(_text_under(Label[when.name], outcome.text) or [_said(Label[when.name])]),
        *[_said(Label.DAMAGE, escaped(outcome.damage))] * bool(outcome.damage),
        *[_said(Label.HEALING, escaped(outcome.healing))] * bool(outcome.healing),
        *(_effect(outcome.effect) if outcome.effect else ()),
        *_items(Label.ITEMS, outcome.items),
        *_clue(campaign, Label.CLUE if when.succeeds else Label.CLUE_OF_A_FAILURE, outcome.clue),
        *[Label.FOES_FIRST.written] * outcome.foes_first,
    ]


def _test(campaign: Campaign, check: Prepared) -> Lines:
    return [
        _said(Label.TEST, _test_line(campaign, check)),
        *(
            _said(Label.ABILITY, _value(each.name))
            for each in campaign.existing(Ability, [check.ability or ""])
        ),
        *[_said(Label.TAKERS, _names(campaign, check.named))] * (check.takers is Takers.NAMED),
        *[Label.LOCKED.written] * check.locked,
        *(
            line
            for when in When
            if when in check.outcomes
            for line in _outcome(campaign, when, check.outcomes[when])
        ),
    ]


def _as_subject(text: str) -> str:
    return re.sub("[→–—]", lambda found: f"&#{ord(found[0])};", escaped(text, "():|>-"))


def _reference(parts: Sequence[Scene | Prepared], id: str | None) -> str:
    """Name a scene or a Test, or give its number where the name would not tell."""
    place, name = next((place, each.name) for place, each in enumerate(parts, 1) if each.id == id)
    is_shared = sum(fold(each.name) == fold(name) for each in parts) > 1
    if is_shared or re.search(r"^(n\. |—$)", name):
        return f"n. {place}"
    return (
        _as_subject(name) if isinstance(parts[0], Prepared) else escaped(name, "|>").replace("→", "&#8594;")
    )


def _exit(campaign: Campaign, scenes: list[Scene], checks: list[Prepared], exit: Exit) -> Lines:
    is_of_a_test = exit.trigger in (Trigger.PASSED, Trigger.FAILED)
    if is_of_a_test and all(each.id != exit.check for each in checks):
        return []
    subject = _reference(checks, exit.check) if is_of_a_test and len(checks) > 1 else ""
    if exit.trigger is Trigger.CHOICE:
        subject = _as_subject(exit.label)
    has_a_scene_called_so = any("fine" in fold(each.name) or "end" in fold(each.name) for each in scenes)
    end = "—" if has_a_scene_called_so else Label.END.written
    where = _reference(scenes, exit.to) if any(each.id == exit.to for each in scenes) else end
    return [
        _said(Label[exit.trigger.name], where, subject),
        *[_said(Label.WEIGHT, exit.weight)] * (exit.weight != 1),
        *_clue(campaign, Label.NEEDS, exit.clue),
    ]


def _scene(
    campaign: Campaign, scenes: list[Scene], scene: Scene, *, with_texts: bool = True
) -> Iterator[Lines]:
    checks = prep.checks_of(campaign, scene)
    yield [
        _said(Label.PLACE, _value(each.name, "|")) for each in campaign.existing(Place, [scene.place or ""])
    ]
    if with_texts:
        yield [_quoted(line) for line in _lines(prep.text_of(campaign, scene, "text"))]
        yield [line and _unlabelled(line) for line in _lines(prep.text_of(campaign, scene, "notes"))]
    yield [line for id in scene.clues for line in _clue(campaign, Label.CLUE, id)]
    yield from (_test(campaign, each) for each in checks)
    yield [
        *(_said(Label.PNG, pngs.cast_line(png, cast)) for png, cast in prep.cast_as_written(campaign, scene)),
        *(_said(Label.ASSUMPTION, line) for line in conduct.lines_of(campaign, scene.conduct)),
        *[_said(Label.FLAT_DAMAGE, escaped(scene.fight_damage))] * bool(scene.fight_damage),
        *_items(Label.LOOT, scene.loot),
        *[_said(Label.HEALING, escaped(scene.healing))] * bool(scene.healing),
        *[Label.REST.written] * scene.rest,
    ]
    yield [line for each in scene.exits for line in _exit(campaign, scenes, checks, each)]
    yield [(Label.END if scene.ending is Ending.THROUGH else Label.DEFEAT).written] if scene.ending else []


def _opening(campaign: Campaign, quest: Quest, *, with_texts: bool = True) -> Iterator[Lines]:
    for label, which in zip((Label.PREMISE, Label.SECRETS), prep.QUEST_TEXTS, strict=True):
        yield _text_under(label, prep.text_of(campaign, quest, which)) if with_texts else []
    reward = ", ".join(
        filter(None, (f"{quest.reward} PE" * bool(quest.reward), item_lines.as_lines(quest.prize)))
    )
    party = _names(campaign, (each for each in quest.party if each in campaign.active_pgs()))
    said = {Label.REWARD: _value(reward, "|"), Label.PARTY: party, Label.PARTY_SIZE: quest.drawn}
    yield [_said(label, value) for label, value in said.items() if value]


def parts_of(campaign: Campaign, quest: Quest) -> list[WrittenPart]:
    scenes = prep.scenes_of(campaign, quest)
    every: list[tuple[Quest | Scene, Iterator[Lines]]] = [
        (quest, _opening(campaign, quest)),
        *((each, _scene(campaign, scenes, each)) for each in scenes),
    ]
    return [WrittenPart(part.id, part.name, list(filter(None, paragraphs))) for part, paragraphs in every]


def _as_read(paragraphs: Iterable[Lines]) -> list[str]:
    return [from_markdown(line)[0].words.text for each in paragraphs for line in each]


def lines_about(campaign: Campaign, part: Quest | Scene | Prepared, *, with_texts: bool = True) -> list[str]:
    """Return what the document would say of it, as plain text."""
    if isinstance(part, Prepared):
        return _as_read([_test(campaign, part)])
    if isinstance(part, Quest):
        return _as_read(_opening(campaign, part, with_texts=with_texts))
    scenes = prep.scenes_of(campaign, campaign.get(Quest, part.quest))
    return _as_read(_scene(campaign, scenes, part, with_texts=with_texts))


def _sheets(campaign: Campaign, quest: Quest) -> Iterator[Lines]:
    cast = (
        png
        for scene in prep.scenes_of(campaign, quest)
        for png, _cast in prep.cast_as_written(campaign, scene)
    )
    for png in {each.id: each for each in cast}.values():
        yield [
            _said(Label.SHEET, pngs.sheet_line(campaign, png)),
            *_items(Label.GEAR, png.items),
            *_text_under(Label.SHEET_NOTES, campaign.note(png.id)),
        ]


def as_markdown(campaign: Campaign, quest: Quest) -> str:
    paragraphs: list[Lines] = []
    for part in parts_of(campaign, quest):
        paragraphs += [[f"{'#' if part.id == quest.id else '##'} {_heading(part.name)}"], *part.paragraphs]
    sheets = list(_sheets(campaign, quest))
    return "\n\n".join("\n".join(each) for each in (*paragraphs, *[["---"]] * bool(sheets), *sheets)) + "\n"


class Difference(NamedTuple):
    name: str  # of the scene, or of the quest
    taken_out: list[str]
    put_in: list[str]
    is_new: bool = False
    is_gone: bool = False


def differences(before: Campaign, after: Campaign, id: str) -> list[Difference]:
    old, new = ({each.id: each for each in parts_of(side, side.get(Quest, id))} for side in (before, after))

    found = []
    for key, part in (new | old).items():
        was, now = (_as_read(side[key].paragraphs if key in side else ()) for side in (old, new))
        changes = [
            each for each in difflib.SequenceMatcher(None, was, now).get_opcodes() if each[0] != "equal"
        ]
        if changes or key not in old or key not in new:
            taken_out = [line for _tag, start, end, *_new in changes for line in was[start:end] if line]
            put_in = [line for *_old, start, end in changes for line in now[start:end] if line]
            found.append(Difference(part.name, taken_out, put_in, key not in old, key not in new))
    orders = [
        [part.name for key, part in side.items() if key in old and key in new][1:] for side in (old, new)
    ]
    if orders[0] != orders[1]:
        found.append(Difference(new[id].name, [" → ".join(orders[0])], [" → ".join(orders[1])]))
    return found
