"""A forecast in words. None of it is ever meant for the players."""

from collections.abc import Sequence
from fractions import Fraction

from fato_desk.campaign.model.conduct import Aim, Conduct
from fato_desk.campaign.model.quest_records import Quest, Scene
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests import prep
from fato_desk.forecast.answers import Fate, FightAnswer, Finish, QuestAnswer, margin
from fato_desk.forecast.lineup import Combatant, Lineup, names_of, squads_of
from fato_desk.forecast.tactics import Defence, Tactics, shoots, weapon_for
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.melee import Action
from fato_desk.wording import breakdowns
from fato_desk.wording.breakdowns import commas
from fato_desk.wording.figures import capital, decimal, estimated, percent, thousands
from fato_desk.wording.language import N_, _, ngettext

DEFENCES = {
    Defence.PARRY: N_("parries"),
    Defence.DODGE: N_("dodges"),
    Defence.BETTER: N_("parries or dodges, as is best"),
}
AIMS = {
    Aim.FIRST: N_("one at a time"),
    Aim.SPREAD: N_("one each"),
    Aim.RANDOM: N_("at random"),
    Aim.WEAKEST: N_("the weakest"),
}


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
    spared = (
        f" ({_('the fallen are spared')})" if answer.loss > 10 * answer.anyone_dead + Fraction(1, 10) else ""
    )
    parts = [
        _("Someone dies {chance}", chance=estimated(answer.anyone_dead)) + spared,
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
        _("They win {chance}", chance=share(answer, answer.win)),
        _("Someone goes down {chance}", chance=share(answer, answer.anyone_down)),
        lesser_risks(answer),
        f"{decimal(answer.turni)} {length(answer)}",
        *map(fate_line, answer.fates),
        precision(answer.runs),
    ]


def tactics_name(campaign: Campaign, tactics: Tactics) -> str:
    if tactics.own:
        return _("each their own")
    if tactics.as_at_table and any(
        each.attack or each.defence for each in map(campaign.last_moves, campaign.at_table())
    ):
        return _("as at the table")
    actions = " + ".join(each.name for each in campaign.existing(Action, tactics.actions))
    defence = "" if tactics.defence is Defence.PARRY else _(DEFENCES[tactics.defence])
    return commas(actions, defence) or _("no tactic")


def fleeing(conduct: Conduct, leader: str) -> str:
    """Say when the foes flee. `leader` is their leader's name, if it is in the fight."""
    ways = [
        ngettext("at {n} down", "at {n} down", conduct.flee_at) if conduct.flee_at else "",
        _("when {name} falls", name=leader) if leader else "",
    ]
    return commas(*ways) or _("never")


def leader_name(lineup: Lineup) -> str:
    return "" if lineup.leader is None else lineup.everyone[lineup.leader].sheet.name


def _way_of_fighting(combatant: Combatant, *, asks: bool) -> str:
    sheet, tactic = combatant.sheet, combatant.tactic
    weapon = weapon_for(sheet.character, tactic)
    arms = breakdowns.weapon_name(weapon) if weapon else ""
    state = commas(f"Vitalità {sheet.level(Gauge.VITALITA)}", *dict.fromkeys(sheet.character.state.names))
    if is_shooting := bool(weapon and shoots(weapon)):
        arms = _("shoots with {weapon}", weapon=arms)
    if asks:
        own = sheet.character
        return commas(
            state, arms, _("hit on {hit}, parried on {parry}", hit=own.need_to_hit, parry=own.need_to_parry)
        )
    attack, defence = (
        " + ".join([move, *(each.name for each in actions)])
        for move, actions in (
            (arms, () if is_shooting else tactic.with_attack),
            (_(DEFENCES[tactic.defence]), tactic.with_defence),
        )
    )
    return commas(state, f"{sheet.level(Gauge.MOBILITA)} PM", attack, defence)


def party_assumptions(party: Sequence[Combatant]) -> list[str]:
    return [
        f"{name}: {_way_of_fighting(each, asks=False)}."
        for name, each in zip(names_of(party), party, strict=True)
    ]


def fight_model() -> str:
    model = _(
        "Everyone who stands attacks once a turno, at the Torso, and defends against every melee attack. "
        "Actions are taken while the PM allow. Leftovers, effects, protection and the house rules count as "
        "at the table. Nobody heals, uses an ability or strikes one who is down. After 100 turni a fight is "
        "undecided. This is our model, not a rule of the game."
    )
    return model + " " + _("Arrows never run out in a forecast.")


def fight_assumptions(lineup: Lineup) -> list[str]:
    conduct = lineup.conduct
    if lineup.in_progress:
        order = _("They act as seated, from whoever has the turn.")
        order += " " + _("Each keeps its opponent while both stand.") if conduct.keeps_opponents else ""
    else:
        order = _("The foes act first.") if conduct.foes_first else _("The party acts first.")
    behaviour = _(
        "The party strikes: {party}. The foes strike: {foes}. They flee: {flee}.",
        party=_(AIMS[conduct.party_aim]),
        foes=_(AIMS[conduct.foes_aim]),
        flee=fleeing(conduct, leader_name(lineup)),
    )
    by_id = {each.sheet.id: each for each in lineup.foes}
    foes = (
        f"{breakdowns.counted(sheet.name, copies)}: {_way_of_fighting(by_id[sheet.id], asks=sheet.is_png)}."
        for sheet, copies in squads_of(lineup)
    )
    return [f"{order} {behaviour}", *party_assumptions(lineup.party), *map(capital, foes), fight_model()]


def finish_name(campaign: Campaign, finish: Finish) -> str:
    if finish.scene is None:
        return _("Still going round after 100 scenes")
    name = scene.name if (scene := campaign.find(Scene, finish.scene)) else "?"
    return _("Through, at “{name}”", name=name) if finish.is_through else _("Defeat, at “{name}”", name=name)


def scene_figures(answer: QuestAnswer, scene: str) -> tuple[str, str]:
    """Say how often the scene is reached, unless that is always, and its danger, if it has any."""
    reached, danger = answer.reached.get(scene, Fraction(0)), answer.danger.get(scene)
    return (
        "" if reached == 1 else estimated(reached),
        _("down {chance}", chance=estimated(danger)) if danger else "",
    )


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


def quest_model() -> str:
    return _(
        "The party walks from the first scene: its Tests in order, its fight, then an exit. Wounds, effects "
        "and PM are carried along, and turni pass only in fights. Whoever is down takes no Test and counts "
        "as failing. An ability that is used up, or cannot be paid for, gives no Bonus. Choices are taken "
        "by their weights. PNGs come rested, a fight that is won is not fought again, and what is found is "
        "not used. Getting through is reaching an ending that is no defeat, with someone standing."
    )


def line_up(lineup: Lineup, before: Lineup) -> str:
    """List the line-up's foes, with the successes needed where they differ from `before`."""
    old, parts = {squad.sheet.id: squad.sheet.character for squad in squads_of(before)}, []
    for sheet, copies in squads_of(lineup):
        own, was = sheet.character, old[sheet.id]
        changed = commas(
            _("hit on {n}", n=own.need_to_hit) if own.need_to_hit != was.need_to_hit else "",
            _("parried on {n}", n=own.need_to_parry) if own.need_to_parry != was.need_to_parry else "",
        )
        parts.append(f"{copies}× {sheet.name}" + (f" ({changed})" if changed else ""))
    return commas(*parts)


def in_brief(answer: FightAnswer) -> str:
    turni = ngettext("{n} turno", "{n} turni", round(answer.turni))
    return f"{_('down {chance}', chance=estimated(answer.anyone_down))} · {turni}"


def down_caption(lineup: Lineup | None) -> str:
    is_anyone_down = lineup and not all(each.sheet.health.can_act for each in lineup.party)
    return _("another goes down") if is_anyone_down else _("someone goes down")
