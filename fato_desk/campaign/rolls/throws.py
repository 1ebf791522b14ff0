"""The dice of a roll, typed or rolled here, dealt to the one or two sides that need them."""

from collections.abc import Sequence

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import Throw, Who
from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, Setup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import previews
from fato_desk.rules.dice import D10, Successes, parse_faces, parse_pools, require_d10
from fato_desk.rules.melee import Pool
from fato_desk.rules.refusal import Cause, Refusal

Faces = Sequence[int] | Successes | None  # what the players rolled; none to roll here
Side = tuple[int, ...] | int  # its faces, or how many of them succeeded


def sizes(campaign: Campaign, character: str, setup: Setup) -> list[int]:
    """The dice of whoever rolls and, in an opposed roll, of the opponent."""
    if isinstance(setup, MeleeSetup):
        pools = previews.pool_for(campaign, character, setup), previews.opposing_pool(campaign, setup)
        return [pool.rolled for pool in pools if pool]
    return [1, 1] if isinstance(setup, CheckSetup) and previews.opposing_check(campaign, setup) else [1]


def held(setup: Setup, size: int) -> list[Side]:
    """Unless the pool has changed since."""
    if setup.held_count is not None:
        return [setup.held_count] if setup.held_count <= size else []
    return [setup.held] if setup.held and len(setup.held) == size else []


def read(campaign: Campaign, people: Sequence[str], setup: Setup, text: str) -> Faces:
    if not isinstance(setup, MeleeSetup) or len(people) != 1:
        return parse_faces(text)
    needed = sizes(campaign, people[0], setup)
    return parse_pools(text, needed[len(held(setup, needed[0])) :] or needed)


def deal(draft: Draft, needed: Sequence[int], typed: Faces, cause: Cause = Cause.DICE_COUNT) -> list[Side]:
    """To every side, or to the first alone if only its dice were typed."""
    if typed is None:
        return [tuple(draft.roller(len(D10)) for _die in range(size)) for size in needed]
    if isinstance(typed, Successes):
        for count, size in zip(typed.counts, needed, strict=False):
            if count > size:
                raise Refusal(Cause.TOO_MANY_SUCCESSES, needed=size, given=count)
        return list(typed.counts[: len(needed)])
    for face in typed:
        require_d10(face)
    first = needed[0] if needed else 0
    if len(typed) == sum(needed):
        return [tuple(part) for part in (typed[:first], typed[first:])[: len(needed)]]
    if len(typed) != first:
        raise Refusal(cause, needed=sum(needed), given=len(typed))
    return [tuple(typed)]


def die_of(side: Side) -> int:
    if isinstance(side, int):
        raise Refusal(Cause.BAD_DIE, text=str(side))
    return side[0]


def throw(who: Who, pool: Pool, side: Side, actions: tuple[str, ...]) -> Throw:
    if isinstance(side, int):
        return Throw(who, pool, (), pool.successes(side), actions, side)
    return Throw(who, pool, side, pool.count(side), actions)
