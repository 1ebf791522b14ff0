"""How a roll's figures add up, and what effects, actions and abilities do."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import assert_never

from fato_desk.campaign.model.events import Who
from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, Setup, ShotSetup, TreatmentSetup
from fato_desk.rules.abilities import Ability, Shortfall
from fato_desk.rules.blows import Weapon
from fato_desk.rules.characteristics import Characteristic, Scope, Scores, Task
from fato_desk.rules.check import Check, Outcome, Term
from fato_desk.rules.effects import Duration, Effect
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.items import Item, Location, money
from fato_desk.rules.melee import Action, Leftover, Pool
from fato_desk.rules.ranged import Shot
from fato_desk.rules.sheet import OVER_RESISTENZA, STARTING_MAESTRIA, Sheet
from fato_desk.wording import days, treatments
from fato_desk.wording.figures import capital, number, percent, signed
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.terms import short, term


def commas(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def terms(parts: Iterable[Term]) -> list[str]:
    return [f"{part.name} {signed(part.amount)}" for part in parts]


def bonus(amount: int) -> str:
    return f"{'Bonus' if amount > 0 else 'Malus'} {signed(amount)}" if amount else ""


def cd(amount: int) -> str:
    return f"CD {signed(amount)}"


def dice(count: int) -> str:
    return ngettext("{n} die", "{n} dice", count)


def signed_dice(count: int) -> str:
    return ("+" if count > 0 else "−") + dice(abs(count)) if count else ""


def successes(count: int) -> str:
    return ngettext("{n} success", "{n} successes", count)


def outcome(result: Outcome) -> str:
    degree = term(result.degree)
    return degree if result.scarto is None else f"{degree} (scarto {number(result.scarto)})"


def check_sum(check: Check, characteristic: Characteristic) -> str:
    parts = commas(
        f"{term(characteristic)} {check.base}",
        *terms(check.modifiers),
        cd(check.cd),
        *terms(check.bonuses),
        bonus(check.situation),
    )
    if check.target <= 1:
        return _("{sum}: only a natural 1 will do", sum=parts)
    if check.target > 10:
        return _("{sum}: only a natural 10 fails", sum=parts)
    return _("{sum}: needs less than {target}", sum=parts, target=check.target)


def pool_sum(pool: Pool) -> str:
    parts = commas(
        f"Maestria {pool.maestria}",
        *terms(pool.extras),
        _("off hand {dice}", dice=signed(pool.off_hand)) if pool.off_hand else "",
        bonus(pool.situation),
    )
    return commas(
        _("{sum}: {dice}, success on {face}+", sum=parts, dice=dice(pool.size), face=pool.success_face),
        *(_("{n} sure from {action}", n=part.amount, action=part.name) for part in pool.sure),
        *(f"{part.name} −{successes(part.amount)}" for part in pool.lost),
    )


def shot_parts(shot: Shot) -> tuple[str, ...]:
    return (
        f"Mira {shot.base}",
        *terms(shot.modifiers),
        *(f"{term(hindrance)} {signed(penalty)}" for hindrance, penalty in shot.hindrances),
        _("distance {n}", n=signed(shot.distance)) if shot.distance else "",
        _("cover {n}", n=signed(shot.cover)) if shot.cover else "",
    )


def shot_sum(shot: Shot) -> str:
    parts = commas(*shot_parts(shot))
    if shot.target < 1:
        return _("{sum}: only a natural 1 will do", sum=parts)
    if shot.target >= 10:
        return _("{sum}: only a natural 10 fails", sum=parts)
    return _("{sum}: needs {target} or less", sum=parts, target=shot.target)


def figure_sum(sheet: Sheet, figure: str) -> str:
    """Say where "vitalita", "mobilita" or "maestria" comes from."""
    if sheet.set_freely(figure):
        return _("set freely")
    if figure == "maestria":
        start = _("starts at {n}", n=STARTING_MAESTRIA)
    else:
        resistenza = sheet.score(Characteristic.RESISTENZA, innate_only=True)
        start = f"Resistenza {number(resistenza)} + {OVER_RESISTENZA[Gauge(figure)]}"
    offset = sheet.character.offsets.get(figure)
    imported = _("{n} as on the site", n=signed(offset)) if offset else ""
    return commas(start, *terms(sheet.increases(figure)), imported)


def group_goal(names: Sequence[str], least: int) -> str:
    if len(names) == 1:
        return _("{name} passes", name=names[0])
    return ngettext("at least {n} of {size} passes", "at least {n} of {size} pass", least, size=len(names))


def reversed_answer(goal: str, wanted: Fraction, at: int, chance: Fraction, reached: bool) -> str:
    facts = {"goal": goal, "cd": cd(at), "chance": percent(chance)}
    if reached:
        return _("At {cd}, {goal} with a chance of {chance}.", **facts)
    return _(
        "No CD gets to {wanted}. The nearest is {cd}, where {goal} with a chance of {chance}.",
        wanted=percent(wanted),
        **facts,
    )


def check_name(characteristic: Characteristic, task: Task | None = None, ability: str = "") -> str:
    name = _("{characteristic} Test", characteristic=term(characteristic))
    detail = ability or (term(task) if task else "")
    return f"{name} ({detail})" if detail else name


def setup_name(setup: Setup, ability: str = "", patient: Who | None = None) -> str:
    match setup:
        case CheckSetup():
            tending = treatments.name(setup.treatment, patient) if isinstance(setup, TreatmentSetup) else ""
            opposed = _("opposed by {score}", score=term(setup.opposed_by)) if setup.opposed_by else ""
            name = commas(
                tending,
                check_name(setup.characteristic, setup.task, ability),
                cd(setup.cd),
                bonus(setup.bonus),
                opposed,
            )
        case MeleeSetup():
            name = term(setup.move)
        case ShotSetup():
            name = _("ranged attack") + (
                f" ({commas(*map(term, setup.hindrances))})" if setup.hindrances else ""
            )
        case _:
            assert_never(setup)
    return commas(
        setup.purpose, _("{move}, the opponent's dice", move=name) if setup.is_half_rolled else name
    )


def scope(tests: Scope) -> str:
    return commas(*map(term, (*tests.characteristics, *tests.tasks))) or _("every Test")


def modifiers(scores: Scores) -> str:
    return commas(*(f"{short(each)} {signed(scores[each])}" for each in Characteristic if scores[each]))


def _bonus_to(amount: int, tests: str) -> str:
    return _("{bonus} to {tests}", bonus=signed(amount), tests=tests) if amount else ""


def effect_does(effect: Effect) -> str:
    lasts = {Duration.UNTIL_REMOVED: "", Duration.TURNI: ngettext("{n} turno", "{n} turni", effect.turni)}
    lasts[Duration.DAYS] = (
        _("ends on {day}", day=days.short(effect.ends_on))
        if effect.ends_on
        else ngettext("{n} day", "{n} days", effect.days)
    )
    return commas(
        modifiers(effect.modifiers),
        _bonus_to(effect.bonus, scope(effect.scope)),
        signed_dice(effect.dice),
        *(
            _(
                "{change} each turno",
                change=f"{'+' if gain else '−'}{formula} {'PV' if gauge is Gauge.VITALITA else 'PM'}",
            )
            for gauge, (gain, formula) in effect.each_turn.items()
        ),
        lasts.get(effect.duration, term(effect.duration)),
    )


def counted(name: str, quantity: int) -> str:
    if (name, quantity) == (money(1).name, 1):
        return "1 moneta"
    return name if quantity == 1 else f"{quantity} {name}"


def item_does(item: Item) -> str:
    return commas(
        " / ".join(f"{each.formula} {each.damage_type}".strip() for each in item.profiles),
        "" if item.range is None else f"{item.range} m" if item.range else _("ranged"),
        term(item.off_hand) if item.off_hand else "",
        _("protection {n}", n=item.protection) if item.protection else "",
        *(_("{n} against {type}", n=points, type=name) for name, points in item.against.items()),
        *map(term, item.covers),
        _("heals {amount}", amount=item.heals) if item.heals else "",
        effect_does(item.effect) if item.effect else "",
    )


def weapon_name(weapon: Weapon) -> str:
    return " ".join(filter(None, (weapon.name or _("Usual damage"), weapon.formula, weapon.damage_type)))


def location_name(location: Location, stopped: int) -> str:
    return commas(term(location), _("protection {n}", n=stopped) if stopped else "")


def named(name: str, does: str) -> str:
    return f"{name}: {does}" if does else name


def leftover_does(part: Leftover) -> str:
    sure = ngettext("{n} sure die", "{n} sure dice", part.sure) if part.sure else ""
    pool = commas(signed_dice(part.dice), sure, f"−{successes(part.lost)}" if part.lost else "")
    if part.on_attack:
        return _("{change} on the attack", change=pool)
    return commas(
        _("{change} on the parry", change=pool) if pool else "",
        _("Des {change} to dodge", change=signed(part.dodge)) if part.dodge else "",
        _("no dodging") if part.no_dodge else "",
    )


def action_does(action: Action) -> str:
    _now, parts = action.split(None)
    gains = [part for part in parts if part.dice or part.sure]
    prices = commas(*(leftover_does(part) for part in parts if part not in gains))
    return commas(*map(leftover_does, gains), _("then {price}", price=prices) if prices else "")


def ability_costs(ability: Ability) -> list[str]:
    costs = {"PM": ability.cost_pm, term(Gauge.ENERGIA): ability.cost_energia}
    return [f"{cost} {name}" for name, cost in costs.items() if cost]


def ability_does(ability: Ability) -> str:
    own = term(ability.characteristic) if ability.characteristic and ability.scope == Scope() else ""
    raised = {
        "Maestria": ability.maestria,
        term(Gauge.VITALITA): ability.vitalita,
        term(Gauge.MOBILITA): ability.mobilita,
    }
    parts = [_bonus_to(ability.bonus, own or scope(ability.scope))]
    parts += [f"{name} {signed(amount)}" for name, amount in raised.items() if amount]
    if ability.active:
        parts += [
            *ability_costs(ability),
            ngettext("{n} use per giocata", "{n} uses per giocata", ability.uses) if ability.uses else "",
        ]
    return capital(commas(_("active") if ability.active else _("passive"), *parts))


def missing(shortfall: Shortfall) -> str:
    """Say what is still needed to buy an ability, as in "12 PE and one training, or 3 trainings"."""
    trainings = ngettext("one training", "{n} trainings", shortfall.trainings or 1)
    if shortfall.untrained and not shortfall.pe_after_training:
        return trainings
    pe = f"{shortfall.pe_after_training} PE"
    first = _("{pe} and one training", pe=pe) if shortfall.untrained else pe
    return _("{first}, or {second}", first=first, second=trainings) if shortfall.trainings else first
