"""The combat actions that a melee can take, each with its cost and the chance that it would give."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from fato_desk.rules.gauges import Gauge, unaffordable
from fato_desk.rules.melee import Action, Move
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.pages.table.panel.mode import Mode
from fato_desk.ui.pages.table.panel.strips import Chip
from fato_desk.ui.widgets.compound import ManyChoice
from fato_desk.wording import breakdowns
from fato_desk.wording.figures import percent
from fato_desk.wording.language import _


def _chip(action: Action, chance: str, tip: str, *, taken: bool, is_repeated: bool) -> Chip:
    priced = breakdowns.commas(action.name, f"{action.cost_pm} PM" if action.cost_pm else "")
    if not taken:
        return Chip(action.id, (f"+ {priced}{chance}", f"+ {priced}"), False, tip)
    texts = (_("again {action}", action=each) if is_repeated else each for each in (priced, action.name))
    return Chip(action.id, tuple(texts), True, tip)


def offer_actions(
    mode: Mode[Any],
    control: ManyChoice,
    sheet: Sheet | None,
    move: Move,
    chosen: tuple[str, ...],
    chance_with: Callable[[tuple[str, ...]], Fraction] | None = None,
) -> list[Chip]:
    """Fill the list with every action, and return a chip for each that is taken or would help."""
    lines, chips, actions = [], [], mode.campaign.by_name(Action)
    for action in actions if sheet else ():
        assert sheet
        too_dear = unaffordable(sheet.level(Gauge.MOBILITA), [action.cost_pm])
        price = (
            _("{cost} PM, but only {pm} left", cost=too_dear[0], pm=too_dear[1])
            if too_dear
            else f"{action.cost_pm} PM"
        )
        name, chance, taken = f"{action.name} ({price})", "", action.id in chosen
        if chance_with and action.suits(move):
            chance = f" · {percent(chance_with(tuple(dict.fromkeys((*chosen, action.id)))), 0)}"
        line = breakdowns.named(name + chance, breakdowns.action_does(action))
        lines.append((action.id, name, line))
        if action.suits(move) and (taken or (action.helps(move) and not too_dear)):
            chips.append(_chip(action, chance, line, taken=taken, is_repeated="actions" in mode.carried))
    control.offer_many(lines, [each.id for each in actions if not each.suits(move)])
    control.fill(chosen)
    return chips
