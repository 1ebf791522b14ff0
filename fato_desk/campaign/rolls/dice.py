"""A roll's dice are typed or rolled here, and dealt to the one or two sides that need them."""

from collections.abc import Sequence

from fato_desk.campaign.model.setups import Setup
from fato_desk.rules.dice import D10, Roller, Successes, require_d10
from fato_desk.rules.refusal import Cause, Refusal

TypedDice = Sequence[int] | Successes
SideDice = tuple[int, ...] | int  # one side's faces, or how many of them succeeded


def already_entered(setup: Setup, size: int) -> list[SideDice]:
    """Return the roller's half of an opposed roll, unless its pool has changed since."""
    if setup.held_count is not None:
        return [setup.held_count] if setup.held_count <= size else []
    return [setup.held] if setup.held and len(setup.held) == size else []


def roll(roller: Roller, sizes: Sequence[int]) -> list[SideDice]:
    return [tuple(roller(len(D10)) for _die in range(size)) for size in sizes]


def deal(sizes: Sequence[int], typed: TypedDice, cause: Cause = Cause.DICE_COUNT) -> list[SideDice]:
    """Give the dice to every side, or to the first alone if only its dice were typed."""
    if isinstance(typed, Successes):
        for count, size in zip(typed.counts, sizes, strict=False):
            if count > size:
                raise Refusal(Cause.TOO_MANY_SUCCESSES, needed=size, given=count)
        return list(typed.counts[: len(sizes)])
    for face in typed:
        require_d10(face)
    first = sizes[0] if sizes else 0
    if len(typed) == sum(sizes):
        return [tuple(part) for part in (typed[:first], typed[first:])[: len(sizes)]]
    if len(typed) != first:
        raise Refusal(cause, needed=sum(sizes), given=len(typed))
    return [tuple(typed)]


def deal_to_all(sizes: Sequence[int], typed: TypedDice) -> list[SideDice]:
    if len(sides := deal(sizes, typed)) < len(sizes):
        raise Refusal(Cause.DICE_COUNT, needed=sum(sizes), given=sizes[0])
    return sides


def single(side: SideDice) -> int:
    if isinstance(side, int):
        raise Refusal(Cause.BAD_DIE, text=str(side))
    return side[0]
