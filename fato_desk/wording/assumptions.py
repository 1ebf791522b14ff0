"""What a forecast assumes, in words."""

from collections.abc import Sequence

from fato_desk.campaign.model.conduct import Aim, Conduct, Defence
from fato_desk.campaign.quests.expected_party import ExpectedParty
from fato_desk.forecast import shooters
from fato_desk.forecast.assumption import PARTY, Assumption
from fato_desk.forecast.fighter import Fighters
from fato_desk.forecast.lineup import Combatant, Lineup, names_of, squads_of
from fato_desk.forecast.tactics import shoots, weapon_for
from fato_desk.rules.gauges import Gauge
from fato_desk.wording import breakdowns
from fato_desk.wording.breakdowns import commas
from fato_desk.wording.figures import capital, listed
from fato_desk.wording.language import N_, _, ngettext
from fato_desk.wording.terms import term

DEFENCES = {
    Defence.PARRY: N_("parries"),
    Defence.DODGE: N_("dodges"),
    Defence.BETTER: N_("parries or dodges, as is best"),
}
_FOES_AIMS = {
    Aim.PAIRED: N_("each foe keeps to one opponent"),
    Aim.WEAKEST: N_("the foes strike the weakest"),
    Aim.RANDOM: N_("the foes strike at random"),
    Aim.ONE_AT_RANDOM: N_("the foes all strike one PG"),
    Aim.FIRST: N_("the foes all strike the first PG"),
    Aim.SPREAD: N_("the foes strike one each"),
}
_PARTY_AIMS = {
    Aim.PAIRED: N_("each PG keeps to one opponent"),
    Aim.FIRST: N_("the party strikes one foe together"),
    Aim.SPREAD: N_("the party strikes one each"),
    Aim.WEAKEST: N_("the party strikes the weakest"),
    Aim.RANDOM: N_("the party strikes at random"),
    Aim.ONE_AT_RANDOM: N_("the party strikes one foe together"),
}
_FIELDS = ("foes_aim", "foes_first", "flee_at", "leader", "finishes_off", "party_aim", "actions", "defence")


def _action_names(ids: Sequence[str], lineup: Lineup) -> list[str]:
    return [action.name for id in ids for action in lineup.catalogue if action.id == id]


def _actions(ids: Sequence[str], lineup: Lineup) -> str:
    names = _action_names(ids, lineup)
    return _("everyone uses {actions}", actions=listed(names)) if names else _("nobody uses actions")


def clause(assumption: Assumption, lineup: Lineup) -> str:
    """Word it so that it may follow "If". A leader who is not in the fight gives nothing."""
    field, value = assumption
    match field:
        case "foes_aim":
            return _(_FOES_AIMS[value])
        case "party_aim":
            return _(_PARTY_AIMS[value])
        case "foes_first":
            return _("the foes strike first") if value else _("the party strikes first")
        case "flee_at":
            return (
                ngettext("they flee with {n} down", "they flee with {n} down", value)
                if value
                else _("they never flee")
            )
        case "leader":
            place = assumption.applied_to(lineup).leader
            return (
                "" if place is None else _("they flee when {name} falls", name=lineup.foes[place].sheet.name)
            )
        case "finishes_off":
            return _("they finish off the fallen") if value else _("they spare the fallen")
        case "actions":
            return _actions(value, lineup)
        case "defence":
            return _("everyone {defends}", defends=_(DEFENCES[value]))
    assert field == PARTY
    return ngettext(
        "{people} comes",
        "{people} come",
        len(value),
        people=listed(lineup.party[each].sheet.name for each in value),
    )


def supposing(assumption: Assumption, lineup: Lineup, *, is_worse: bool) -> tuple[str, str]:
    """Return a line that begins with "If", and the names that are too many for it."""
    field, value = assumption
    if field == PARTY:
        line = _("If those most at risk come") if is_worse else _("If the strongest come")
        return line, listed(lineup.party[each].sheet.name for each in value)
    if field == "actions" and len(value) > 1:
        return _("If they use their best actions"), tactic_name(Conduct(actions=value), lineup)
    return _("If {clause}", clause=clause(assumption, lineup)), ""


def fixed(conduct: Conduct, lineup: Lineup) -> list[str]:
    values = (Assumption(field, getattr(conduct, field)) for field in _FIELDS)
    clauses = [clause(each, lineup) for each in values if each.value is not None]
    return [*filter(None, clauses), *([_("each has its own tactic")] if conduct.own else [])]


def tactic_name(conduct: Conduct, lineup: Lineup) -> str:
    names = _action_names(conduct.actions or (), lineup)
    defence = (
        "" if conduct.defence in (None, Defence.PARRY) else _(DEFENCES[conduct.defence or Defence.PARRY])
    )
    return commas(" + ".join(names) or _("No action"), defence)


def who_comes(party: ExpectedParty) -> str:
    if party.is_drawn:
        return ngettext(
            "any {n} of the {all} PGs", "any {n} of the {all} PGs", party.size, all=len(party.sheets)
        )
    return listed(each.name for each in party.sheets) or _("nobody yet")


def sizes_of_party(listed: int) -> list[tuple[int, str]]:
    """Return the choices of how many of a list come, where 0 is all."""
    fewer = ((n, ngettext("any {n} of them", "any {n} of them", n)) for n in range(1, listed))
    return [(0, _("all of them")), *fewer]


def _shooting(combatant: Combatant, arms: str) -> str:
    hindrances = combatant.tactic.shot.hindrances if combatant.tactic.shot else ()
    pace = _("aiming for a turno each time") if combatant.tactic.aims else ""
    return commas(_("shoots with {weapon}", weapon=arms), pace, *map(term, hindrances))


def _way_of_fighting(combatant: Combatant, *, asks: bool) -> str:
    sheet, tactic = combatant.sheet, combatant.tactic
    weapon = weapon_for(sheet.character, tactic)
    arms = breakdowns.weapon_name(weapon) if weapon else ""
    state = commas(f"Vitalità {sheet.level(Gauge.VITALITA)}", *dict.fromkeys(sheet.character.state.names))
    if is_shooting := bool(weapon and shoots(weapon)):
        arms = _shooting(combatant, arms)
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


def fight_model() -> str:
    return _(
        "Everyone who stands attacks once a turno, at the Torso, and defends against every melee attack. "
        "Actions are taken while the PM allow. With a third of its Vitalità or less, a PG uses a healing "
        "item in place of attacking. Poison and bleeding run their course after the fight. "
        "This is our model, not a rule of the game."
    )


def quest_model() -> str:
    return _(
        "The party walks from the first scene: its Tests in order, its fight, then an exit. Wounds, effects "
        "and PM are carried along. As a scene ends, poison runs all its turni, and loot that heals is "
        "shared. Whoever is down takes no Test and counts as failing. An ability that is used up, or cannot "
        "be paid for, gives no Bonus. Choices are taken by their weights. PNGs come rested, and a fight that "
        "is won is not fought again. Getting through is reaching an ending that is no defeat, with someone "
        "standing. A clue that needs no Test is found by reaching its scene, and what one PG finds all use."
    )


def of_fight(lineup: Lineup) -> list[str]:
    played = shooters.as_played(lineup, Fighters())
    unsaid = Conduct(
        foes_first=None if lineup.in_progress else False,
        flee_at=None if lineup.leader is not None else 0,
        finishes_off=False,
    )
    order = _("They act as seated, from whoever has the turn.") + " " if lineup.in_progress else ""
    behaviour = capital("; ".join(fixed(lineup.assumed.over(unsaid), lineup))) + "."
    party = (
        f"{name}: {_way_of_fighting(each, asks=False)}."
        for name, each in zip(names_of(played.party), played.party, strict=True)
    )
    by_id = {each.sheet.id: each for each in played.foes}
    foes = (
        f"{breakdowns.counted(sheet.name, copies)}: {_way_of_fighting(by_id[sheet.id], asks=sheet.is_png)}."
        for sheet, copies in squads_of(lineup)
    )
    arriving = _(
        "Those figures are from the start of the quest. Here the party is as the way leaves it, if anyone "
        "arrives standing, and a Test on the way may let the foes strike first."
    )
    armed = _("Whoever has a bow and a blade uses the one that does more. Hidden PNGs fight from the start.")
    return [
        order + behaviour,
        *party,
        *[arriving] * bool(lineup.approach),
        *map(capital, foes),
        armed,
        fight_model(),
    ]
