"""A prepared quest in words."""

from collections.abc import Sequence
from fractions import Fraction

from fato_desk.campaign import prep
from fato_desk.campaign.quest_records import Prepared, Scene, Takers
from fato_desk.campaign.state import Campaign
from fato_desk.rules import blows
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Character
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.sheet import Sheet
from fato_desk.wording import breakdowns
from fato_desk.wording.figures import listed, percent
from fato_desk.wording.language import N_, _, ngettext

TAKERS = {Takers.EVERYONE: N_("everyone"), Takers.BEST: N_("the best"), Takers.NAMED: N_("only some")}


def check_line(campaign: Campaign, prepared: Prepared) -> str:
    ability = campaign.find(Ability, prepared.ability)
    named = listed(each.name for each in campaign.existing(Character, prepared.named))
    return breakdowns.commas(
        breakdowns.check_name(prepared.characteristic, prepared.task, ability.name if ability else ""),
        breakdowns.cd(prepared.cd),
        named if prepared.takers is Takers.NAMED else _(TAKERS[prepared.takers]),
        _("damage {amount}", amount=prepared.damage) if prepared.damage else "",
    )


def chances_line(chances: Sequence[tuple[str, Fraction]]) -> str:
    return " · ".join(f"{name} {percent(chance)}" for name, chance in chances) or _(
        "There is no PG who can take this Test."
    )


def png_line(sheet: Sheet) -> str:
    needs = _(
        "hit on {hit}, parried on {parry}",
        hit=sheet.character.need_to_hit,
        parry=sheet.character.need_to_parry,
    )
    return breakdowns.commas(
        f"Vitalità {sheet.maximum(Gauge.VITALITA)}", blows.main_damage(sheet.character), needs
    )


def cast_line(campaign: Campaign, scene: Scene) -> str:
    return breakdowns.commas(
        *(
            f"{cast.copies}× {png.name}" if cast.copies else png.name
            for png, cast in prep.cast_of(campaign, scene)
        )
    )


def scene_line(campaign: Campaign, scene: Scene) -> str:
    return breakdowns.commas(ngettext("{n} Test", "{n} Tests", len(scene.checks)), cast_line(campaign, scene))


def route_assumptions(fights: Sequence[Scene]) -> str:
    text = _(
        "Each PG rolls alone, damage included, and takes no further Test once down. "
        "PM, expiring effects and the debilitato variant are ignored. Fights are left out"
    )
    assumed = breakdowns.commas(*(f"{scene.name} {scene.fight_damage or 0}" for scene in fights))
    return (
        _("{text}, but for an assumed damage to everyone: {assumed}.", text=text, assumed=assumed)
        if fights
        else f"{text}."
    )
