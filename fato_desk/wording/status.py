"""What a row says about its character, the most urgent first."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model.conduct import Allegiance
from fato_desk.campaign.model.quest_records import Prepared
from fato_desk.campaign.model.records import Request
from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, Setup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import last_moves, wounds
from fato_desk.rules.abilities import Ability
from fato_desk.rules.effects import Duration, Effect
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.melee import Move
from fato_desk.rules.sheet import Sheet
from fato_desk.wording import breakdowns, roll_lines, treatments
from fato_desk.wording.figures import capital
from fato_desk.wording.language import N_, _, ngettext
from fato_desk.wording.terms import condition, term, title

ALLEGIANCES = {
    Allegiance.FOE: N_("a foe"),
    Allegiance.PARTY: N_("with the party"),
    Allegiance.BYSTANDER: N_("stays out of it"),
}


class Tone(Enum):
    PLAIN = auto()
    URGENT = auto()
    DOWN = auto()
    SECRET = auto()


class Remark(NamedTuple):
    text: str
    brief: str  # for a row with no room
    tone: Tone = Tone.PLAIN


def roll_name(campaign: Campaign, setup: Setup) -> str:
    """A move is named with its opponent, and so a defence with its attacker."""
    ability, prepared = campaign.find(Ability, setup.ability), campaign.find(Prepared, setup.prepared)
    opponent = campaign.opponent(setup.opponent)
    if prepared and isinstance(setup, CheckSetup):
        return breakdowns.commas(prepared.name, breakdowns.cd(setup.cd), breakdowns.bonus(setup.bonus))
    if isinstance(setup, CheckSetup) and setup.move and opponent:
        dodge = roll_lines.against(term(Move.DODGE), opponent)
        return breakdowns.commas(setup.purpose, dodge, breakdowns.cd(setup.cd), breakdowns.bonus(setup.bonus))
    need = (
        ngettext("it takes {n} success", "it takes {n} successes", setup.need)
        if isinstance(setup, MeleeSetup) and setup.need
        else ""
    )
    name = breakdowns.setup_name(setup, ability.name if ability else "", opponent)
    return breakdowns.commas(roll_lines.against(name, opponent) if setup.move else name, need)


def awaited_roll(campaign: Campaign, request: Request) -> str:
    return roll_name(campaign, request.setup)


def targets(campaign: Campaign, attackers: Iterable[str | None]) -> list[tuple[str | None, str]]:
    """List their opponents by the names that a player would use, saying who is hidden or down."""
    found: list[tuple[str | None, str]] = []
    for character in campaign.opponents(attackers):
        disguise, health = campaign.disguise(character.id), campaign.sheet_of(character).health
        parts = (
            character.name,
            f"«{disguise.cover}»" if disguise.cover else "",
            _("Unseen") if disguise.hidden else "",
            term(absence) if (absence := campaign.absence(character.id)) else "",
            "" if health.can_act else condition(health, character.gender),
        )
        found.append((character.id, " · ".join(filter(None, parts))))
    return found


def marked(name: str, is_secret: bool) -> str:
    return _("Secret: {what}", what=name) if is_secret else name


def _about(effect: Effect) -> Remark:
    brief = f"{effect.name} {effect.turni}t" if effect.duration is Duration.TURNI else effect.name
    text = breakdowns.named(effect.name, breakdowns.effect_does(effect))
    tone = Tone.SECRET if effect.secret else Tone.URGENT if effect.drains_vitalita else Tone.PLAIN
    return Remark(marked(text, effect.secret), marked(brief, effect.secret), tone)


def side_remark(side: Allegiance) -> Remark:
    return Remark(_(ALLEGIANCES[side]), _(ALLEGIANCES[side]))


def remarks(campaign: Campaign, sheet: Sheet) -> list[Remark]:
    character = sheet.character
    found = []
    if absence := campaign.absence(sheet.id):
        found.append(Remark(title(absence), title(absence), Tone.DOWN))
    if sheet.level(Gauge.VITALITA) <= 0:
        state = capital(condition(sheet.health, character.gender))
        found.append(Remark(state, state, Tone.DOWN))
    effects = [each for each in character.state.effects if not each.kind.innate]
    found += [_about(each) for each in effects if each.drains_vitalita]
    if owed := campaign.requests(sheet.id):
        brief = _("Waiting") + (f" ×{len(owed)}" if len(owed) > 1 else "")
        if len(owed) == 1 and owed[0].setup.purpose:
            bare = replace(owed[0], setup=replace(owed[0].setup, purpose=""))
            brief = _("Waiting: {roll}", roll=awaited_roll(campaign, bare))
        rolls = "; ".join(awaited_roll(campaign, each) for each in owed)
        found.append(Remark(_("Waiting: {roll}", roll=rolls), brief, Tone.URGENT))
    for blow in wounds.concerning(campaign, sheet.id):
        brief = _("Damage to take") if blow.target else _("Damage to deal")
        found.append(Remark(_("{damage}: click to say how much", damage=brief), brief, Tone.URGENT))
    if opponent := last_moves.opponent_of(campaign, sheet.id):
        against = _("against {name}", name=campaign.who(opponent).name)
        found.append(Remark(against, against))
    if sheet.on_last_pm and sheet.health.can_act:
        found.append(Remark(_("Spent: 1 PM actions only"), _("Down to 1 PM"), Tone.URGENT))
    if (disguise := campaign.disguise(sheet.id)).hidden:
        found.append(Remark(_("Hidden from the players"), _("Unseen"), Tone.SECRET))
    if disguise.cover:
        found.append(Remark(_("To them: «{name}»", name=disguise.cover), f"«{disguise.cover}»", Tone.SECRET))
    if character.psionico:
        energia = sheet.level(Gauge.ENERGIA)
        level = f"Psionica {energia}/{sheet.maximum(Gauge.ENERGIA)}"
        found.append(
            Remark(
                level if energia else _("{level}: control at risk", level=level),
                level,
                Tone.PLAIN if energia else Tone.URGENT,
            )
        )
    for treatment in character.state.treatments:
        if treatment.effect in (None, *(each.id for each in character.state.effects)):
            name = treatments.name(treatment, None)
            found.append(
                Remark(
                    f"{name}: {treatments.progress(treatment)}",
                    f"{name} {treatment.done}/{treatment.actions}",
                )
            )
    for part in character.state.leftovers:
        found.append(Remark(breakdowns.named(part.name, breakdowns.leftover_does(part)), part.name))
    return found + [_about(each) for each in effects if not each.drains_vitalita]
