"""The words for the ready figures of a new PNG."""

from fato_desk.campaign.roster.ready_pngs import READY_FIGURES, Strength
from fato_desk.wording.language import N_, _

_NAMES = {
    Strength.WEAK: N_("Weak"),
    Strength.ORDINARY: N_("Ordinary"),
    Strength.TOUGH: N_("Tough"),
    Strength.CHIEF: N_("Chief"),
}


def name_of(strength: Strength) -> str:
    return _(_NAMES[strength])


def figures_of(strength: Strength | None) -> str:
    if strength is None:
        return _("A new PNG, with every score at 5 and no damage yet.")
    ready = READY_FIGURES[strength]
    return _(
        "Our example, not the game's: {vitalita} PV, damage {damage}, successes to hit or parry it: {need}",
        vitalita=ready.vitalita,
        damage=ready.damage,
        need=ready.need_to_hit,
    )
