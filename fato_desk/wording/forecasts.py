"""A forecast in words. None of it is ever meant for the players."""

from fractions import Fraction

from fato_desk.campaign.model.quest_records import Quest, Scene
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests import prep
from fato_desk.forecast.answers import (
    Dangers,
    Fate,
    FightAnswer,
    Finish,
    QuestAnswer,
    extreme_parties,
    margin,
)
from fato_desk.forecast.lineup import Lineup, squads_of
from fato_desk.wording import verdicts
from fato_desk.wording.breakdowns import commas
from fato_desk.wording.figures import decimal, estimated, listed, percent, thousands
from fato_desk.wording.language import _, ngettext


def share(answer: FightAnswer, chance: Fraction) -> str:
    """Word a chance of the kind that is exact in a duel, and otherwise estimated."""
    return percent(chance) if answer.is_exact else estimated(chance)


def precision(runs: int, *, of_quests: bool = False) -> str:
    points = ngettext("±{n} point", "±{n} points", margin(runs))
    if of_quests:
        return _("Estimate from {runs} runs, {points}.", runs=thousands(runs), points=points)
    return _("Estimate from {runs} fights, {points}.", runs=thousands(runs), points=points)


def length(answer: FightAnswer) -> str:
    shortest, longest = answer.usual_turni
    span = str(shortest) if shortest == longest else f"{shortest}–{longest}"
    return _("turni, usually {span}", span=span)


def lesser_risks(answer: FightAnswer) -> str:
    parts = [
        _("Someone dies {chance}", chance=estimated(answer.anyone_dead)),
        _("all fall {chance}", chance=share(answer, answer.loss)),
        _("undecided {chance}", chance=estimated(answer.undecided)) if answer.undecided else "",
    ]
    return " · ".join(filter(None, parts))


def vitalita_left(fate: Fate) -> str:
    return _("{left} of {maximum} left", left=round(fate.left), maximum=fate.maximum)


def going_down(fate: Fate) -> str:
    return _("already down") if fate.was_down else _("down {chance}", chance=estimated(fate.down))


def fate_line(fate: Fate) -> str:
    risks = commas(going_down(fate), _("dead {chance}", chance=estimated(fate.dead)))
    return f"{fate.name}: {risks}, {vitalita_left(fate)}"


def fight_in_lines(answer: FightAnswer) -> list[str]:
    return [
        f"{verdicts.verdict(answer.dangers)}. {verdicts.of_fight(answer)}",
        _("They win {chance}", chance=share(answer, answer.win)),
        _("Someone goes down {chance}", chance=share(answer, answer.anyone_down)),
        lesser_risks(answer),
        f"{decimal(answer.turni)} {length(answer)}",
        *map(fate_line, answer.fates),
        precision(answer.runs),
    ]


def finish_name(campaign: Campaign, finish: Finish) -> str:
    if finish.scene is None:
        return _("Still going round after 100 returns")
    name = scene.name if (scene := campaign.find(Scene, finish.scene)) else "?"
    return _("Through, at “{name}”", name=name) if finish.is_through else _("Defeat, at “{name}”", name=name)


def scene_figures(answer: QuestAnswer, scene: str) -> tuple[str, str]:
    """Say how often the scene is reached, unless that is always, and its verdict, if it has any danger."""
    reached, dangers = answer.reached.get(scene, Fraction(0)), answer.danger.get(scene)
    verdict = verdicts.verdict(dangers) if dangers and dangers.risk else ""
    return "" if reached == 1 else estimated(reached), verdict


def quest_in_lines(campaign: Campaign, quest: Quest, answer: QuestAnswer) -> list[str]:
    reached = (
        _(
            "“{name}” is reached {chance}",
            name=scene.name,
            chance=percent(answer.reached.get(scene.id, Fraction(0)), 0),
        )
        for scene in prep.scenes_of(campaign, quest)
    )
    return [
        _("They get through {chance}", chance=estimated(answer.through)),
        _("Someone goes down {chance}", chance=estimated(answer.anyone_down)),
        _("Someone dies {chance}", chance=estimated(answer.anyone_dead)),
        *(f"{finish_name(campaign, each)} {estimated(each.share)}" for each in answer.finishes),
        *map(fate_line, answer.fates),
        *reached,
        precision(answer.runs, of_quests=True),
    ]


def line_up(lineup: Lineup, before: Lineup) -> str:
    """List the foes whose number or successes differ from `before`."""
    old, parts = {squad.sheet.id: squad for squad in squads_of(before)}, []
    for sheet, copies in squads_of(lineup):
        own, was = sheet.character, old[sheet.id].sheet.character
        changed = commas(
            _("hit on {n}", n=own.need_to_hit) if own.need_to_hit != was.need_to_hit else "",
            _("parried on {n}", n=own.need_to_parry) if own.need_to_parry != was.need_to_parry else "",
        )
        if changed or copies != old[sheet.id].copies:
            parts.append(f"{copies}× {sheet.name}" + (f" ({changed})" if changed else ""))
    return commas(*parts)


def in_brief(after: Dangers, before: Dangers | None = None) -> str:
    def figure(place: int) -> str:
        return " → ".join(estimated(each[place]) for each in (before, after) if each)

    return _("down {down} · lose {loss} · a death {dead}", down=figure(0), loss=figure(1), dead=figure(2))


def party_most_at_risk(answer: QuestAnswer, size: int) -> str:
    weakest, _strongest = extreme_parties(answer.fates, size)
    names = listed(answer.fates[each].name for each in weakest)
    return _("The party most at risk: {people}.", people=names) if size < len(answer.fates) else ""
