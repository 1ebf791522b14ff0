"""A prepared quest in words."""

import re
from collections.abc import Sequence
from fractions import Fraction
from textwrap import shorten

from fato_desk.campaign.model.conduct import Allegiance
from fato_desk.campaign.model.quest_records import (
    Attempt,
    Cast,
    Ending,
    Prepared,
    PreparedOutcome,
    Quest,
    Scene,
    Takers,
    Trigger,
    When,
)
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.quests import prep
from fato_desk.campaign.quests.exits import ResolvedExit
from fato_desk.rules import blows
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Character
from fato_desk.rules.check import Degree
from fato_desk.rules.items import Item
from fato_desk.rules.sheet import Sheet
from fato_desk.wording import breakdowns, item_lines
from fato_desk.wording.breakdowns import commas
from fato_desk.wording.figures import listed, percent
from fato_desk.wording.language import N_, _, ngettext
from fato_desk.wording.status import ALLEGIANCES
from fato_desk.wording.terms import term, title

TAKERS = {Takers.EVERYONE: N_("everyone"), Takers.BEST: N_("the best"), Takers.NAMED: N_("only some")}
_WHENS = {
    When.SUCCESS: N_("On success"),
    When.FAILURE: N_("On failure"),
    When.GROUP_SUCCESS: N_("If the group makes it"),
    When.GROUP_FAILURE: N_("If the group fails"),
}


def when_name(when: When) -> str:
    return _(_WHENS[when]) if when in _WHENS else title(Degree(when))


def items_line(items: Sequence[Item]) -> str:
    return commas(*map(item_lines.counted, items))


def consequences(outcome: PreparedOutcome) -> str:
    effect = outcome.effect
    return commas(
        _("damage {amount}", amount=outcome.damage) if outcome.damage else "",
        _("heals {amount}", amount=outcome.healing) if outcome.healing else "",
        effect.name if effect else "",
        items_line(outcome.items),
        _("a clue") if outcome.clue else "",
        _("the foes strike first") if outcome.foes_first else "",
    )


def roll_name(campaign: Campaign, prepared: Prepared) -> str:
    ability = campaign.find(Ability, prepared.ability)
    return ability.name if ability else term(prepared.task or prepared.characteristic)


def enough(least: int, group: int) -> str:
    return _("all must pass") if least == group else ngettext("{n} is enough", "at least {n}", least)


def check_line(campaign: Campaign, prepared: Prepared, least: int = 0, group: int = 0) -> str:
    named = listed(each.name for each in campaign.existing(Character, prepared.named))
    parts = (
        roll_name(campaign, prepared),
        named if prepared.takers is Takers.NAMED else _(TAKERS[prepared.takers]),
        enough(least, group) if group > 1 else "",
        breakdowns.cd(prepared.cd),
        _("secret") if prepared.secret else "",
        *dict.fromkeys(map(consequences, prepared.outcomes.values())),
    )
    return " · ".join(filter(None, parts))


def chances_line(chances: Sequence[tuple[str, Fraction]]) -> str:
    return " · ".join(f"{name} {percent(chance)}" for name, chance in chances) or _(
        "There is no PG who can take this Test."
    )


def scene_line(campaign: Campaign, scene: Scene) -> str:
    pngs = sum(cast.copies or 1 for _png, cast in prep.cast_of(campaign, scene))
    checks = ngettext("{n} Test", "{n} Tests", len(scene.checks)) if scene.checks else ""
    return commas(checks, f"{pngs} PNG" if pngs else "")


def trigger_name(campaign: Campaign, trigger: Trigger | None, check: str | None = None) -> str:
    prepared = campaign.find(Prepared, check)
    name = prepared.name if prepared else "?"
    return {
        None: _("Then"),
        Trigger.CHOICE: _("If they choose"),
        Trigger.PASSED: _("If they pass “{name}”", name=name),
        Trigger.FAILED: _("If they fail “{name}”", name=name),
        Trigger.WON: _("If they win"),
        Trigger.LOST: _("If they lose"),
    }[trigger]


def ending_name(ending: Ending) -> str:
    return _("The end") if ending is Ending.THROUGH else _("The end, in defeat")


def destination(campaign: Campaign, way: ResolvedExit) -> str:
    return scene.name if (scene := campaign.find(Scene, way.to)) else ending_name(way.ending)


def way_condition(campaign: Campaign, way: ResolvedExit) -> str:
    exit = way.exit
    label = exit.label if exit and way.trigger is Trigger.CHOICE else ""
    condition, clue = (
        label or trigger_name(campaign, way.trigger, exit.check if exit else None),
        campaign.find(Memo, way.clue),
    )
    return (
        _("{condition}, knowing “{clue}”", condition=condition, clue=shorten(clue.text, 40, placeholder="…"))
        if clue
        else condition
    )


def way_line(campaign: Campaign, way: ResolvedExit) -> str:
    return f"{way_condition(campaign, way)} → {destination(campaign, way)}"


def dice_line(campaign: Campaign, attempt: Attempt, awaited: Sequence[str]) -> str:
    marks = {id: "✓" if passed else "✗" for id, passed in attempt.results.items()}
    marks |= dict.fromkeys(awaited, "…") if attempt.verdict is None else {}
    return " · ".join(f"{each.name} {marks[each.id]}" for each in campaign.existing(Character, marks))


def recovery(scene: Scene) -> str:
    if scene.rest:
        return _("A rest: full Vitalità and PM. Poison goes on")
    return _("A healing of {amount} for each PG", amount=scene.healing) if scene.healing else ""


def headcount(name: str, copies: int) -> str:
    return f"{copies} × {name}" if copies else name


def cast_remarks(cast: Cast, *, is_a_witness: bool) -> str:
    if is_a_witness:
        side = _("only looks on, until it has a damage")
    else:
        side = "" if cast.allegiance is Allegiance.FOE else _(ALLEGIANCES[cast.allegiance])
    return commas(
        "" if cast.copies else _("in person"),
        _("Hidden").lower() if cast.hidden else "",
        side,
        _("figures of this scene") if cast.figures else "",
    )


def fighting_figures(sheet: Sheet, *, asks: bool) -> str:
    """One who `asks` has successes to hit and to parry it. Any other has a Maestria."""
    own = sheet.character
    skill = _("successes: {hit} to hit it, {parry} to parry it", hit=own.need_to_hit, parry=own.need_to_parry)
    damage = _("damage {amount}", amount=blows.main_damage(own) or "?")
    return (
        f"Vitalità {sheet.figure('vitalita')} · {damage} · {skill if asks else f'Maestria {sheet.maestria}'}"
    )


def quest_counts(campaign: Campaign, quest: Quest) -> str:
    scenes = prep.scenes_of(campaign, quest)
    counts = (
        ngettext("{n} scene", "{n} scenes", len(scenes)),
        ngettext("{n} Test", "{n} Tests", sum(len(each.checks) for each in scenes)),
        f"{len({cast.png for each in scenes for cast in each.cast})} PNG",
        ngettext("{n} clue", "{n} clues", len(prep.clues_of(campaign, quest))),
    )
    return f"{quest.name}: {commas(*counts)}."


def numbered(scene: Scene, number: int) -> str:
    """A scene from a document may have its number in its name already."""
    return (
        scene.name
        if re.match(rf"((scena|scene) )?{number}\b", scene.name, re.IGNORECASE)
        else f"{number}. {scene.name}"
    )
