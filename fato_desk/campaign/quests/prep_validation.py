"""Each function here checks a quest, a scene or a prepared Test, and returns it tidied or refuses."""

import typing

from msgspec.structs import replace

from fato_desk.campaign.model.quest_records import Cast, Exit, Prepared, PreparedOutcome, Quest, Scene
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.validation import PE_BOUNDS, checked_effect, checked_items
from fato_desk.campaign.table.seating import COPIES_BOUNDS
from fato_desk.rules.character import FIGURE_BOUNDS
from fato_desk.rules.dice import parse_amount
from fato_desk.rules.melee import NEED_BOUNDS
from fato_desk.rules.names import clean_name, require_length
from fato_desk.rules.refusal import Cause, Refusal, require_range

Part = Quest | Scene | Prepared
P = typing.TypeVar("P", bound=Part)

WEIGHT_BOUNDS = (1, 99)
HEADCOUNT_BOUNDS = (0, 200)
MOST_EXITS = 20
_FIGURES = {
    "vitalita": FIGURE_BOUNDS,
    "maestria": FIGURE_BOUNDS,
    "need_to_hit": NEED_BOUNDS,
    "need_to_parry": NEED_BOUNDS,
}


def _hazard(typed: str) -> str:
    """Tidy a hazard's damage. Nobody deals it, so it cannot name a characteristic."""
    if not typed.strip():
        return ""
    if (amount := parse_amount(typed)).scores:
        raise Refusal(Cause.NOBODY_STRIKES, text=amount.text)
    return amount.text


def require_some_effect(typed: str) -> None:
    """This is for what is being typed. An older file may hold such an amount, and must still open."""
    if typed.strip() and (amount := parse_amount(typed)).is_never_positive:
        raise Refusal(Cause.NEVER_ABOVE_ZERO, text=amount.text)


def _outcome(outcome: PreparedOutcome) -> PreparedOutcome:
    require_length(len(outcome.text))
    effect = outcome.effect and checked_effect(replace(outcome.effect, id="", giocata=None, counted_in=None))
    if outcome.damage.strip() and outcome.healing.strip():
        raise Refusal(Cause.WOUNDS_AND_HEALS)
    return replace(
        outcome,
        damage=_hazard(outcome.damage),
        healing=_hazard(outcome.healing),
        effect=effect,
        items=checked_items(outcome.items),
    )


def _require_figures(cast: Cast) -> None:
    for field, value in cast.figures.items():
        if field == "damage" and isinstance(value, str):
            parse_amount(value)
        elif field in _FIGURES and isinstance(value, int):
            require_range(field, value, _FIGURES[field])
        else:
            raise Refusal(Cause.NOT_A_NUMBER, text=f"{field}: {value}"[:40])


def _exit(exit: Exit) -> Exit:
    require_range("weight", exit.weight, WEIGHT_BOUNDS)
    return replace(exit, label=clean_name(exit.label) if exit.label.strip() else "")


def checked_part(campaign: Campaign, part: P) -> P:
    return typing.cast("P", _checked(campaign, part))


def _checked(campaign: Campaign, part: Part) -> Part:
    name = clean_name(part.name)
    if isinstance(part, Quest):
        require_range("pe", part.reward, (0, PE_BOUNDS[1]))
        require_range("drawn", part.drawn, HEADCOUNT_BOUNDS)
        return replace(part, name=name, prize=checked_items(part.prize))
    if isinstance(part, Scene):
        for cast in part.cast:
            require_range("copies", cast.copies, (0, COPIES_BOUNDS[1]))
            _require_figures(cast)
        require_range("flee_at", part.conduct.flee_at or 0, HEADCOUNT_BOUNDS)
        require_range("exits", len(part.exits), (0, MOST_EXITS))
        exits, loot = tuple(map(_exit, part.exits)), checked_items(part.loot)
        return replace(
            part,
            name=name,
            fight_damage=_hazard(part.fight_damage),
            healing=_hazard(part.healing),
            exits=exits,
            loot=loot,
        )
    require_range("cd", part.cd, (-campaign.house.cd_typed, campaign.house.cd_typed))
    require_range("least", part.least, HEADCOUNT_BOUNDS)
    characteristic = part.task.characteristic if part.task else part.characteristic
    tidied = {when: _outcome(each) for when, each in part.outcomes.items()}
    outcomes = {when: each for when, each in tidied.items() if each != PreparedOutcome()}
    return replace(part, name=name, characteristic=characteristic, outcomes=outcomes)
