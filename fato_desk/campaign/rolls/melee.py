"""An attack or a parry with a pool of dice, against a number of successes or another pool."""

from collections.abc import Sequence

from msgspec.structs import replace

from fato_desk.campaign.model.events import MeleeRolled, Throw, Who
from fato_desk.campaign.model.setups import MeleeSetup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import dice
from fato_desk.campaign.rolls.planned import Cost, PlannedRoll
from fato_desk.rules.check import BONUS_BOUNDS
from fato_desk.rules.dice import parse_pools
from fato_desk.rules.melee import NEED_BOUNDS, Pool, Verdict, against_need, against_roll
from fato_desk.rules.refusal import Cause, Refusal


def thrown(who: Who, pool: Pool, side: dice.SideDice, actions: Sequence[str] = ()) -> Throw:
    if isinstance(side, int):
        return Throw(who, pool, (), pool.successes(side), tuple(actions), side)
    return Throw(who, pool, side, pool.count(side), tuple(actions))


def _verdict(own: Throw, opposing: Throw | None, need: int | None) -> Verdict:
    if opposing:
        return against_roll(own.successes, opposing.successes)
    return against_need(own.successes, need or 0)


class PlannedMelee(PlannedRoll[MeleeSetup, MeleeRolled]):
    FIGURE = "need"

    @classmethod
    def bounds(cls, campaign: Campaign) -> dict[str, tuple[int, int]]:
        return {"need": NEED_BOUNDS, "bonus": BONUS_BOUNDS, "opposing_bonus": BONUS_BOUNDS}

    @property
    def pool(self) -> Pool:
        return self.sheet.pool(self.setup.move, self.actions, self.setup.off_hand, self.setup.bonus)

    @property
    def answer(self) -> "PlannedMelee | None":
        """Return the opponent's half of an opposed roll."""
        setup = self.setup
        if setup.need is not None or self.opponent is None:
            return None
        theirs = MeleeSetup(setup.move.answer, actions=setup.opposing_actions, bonus=setup.opposing_bonus)
        return PlannedMelee(self.campaign, self.campaign.sheet_of(self.opponent), theirs)

    def _halves(self) -> list["PlannedMelee"]:
        return [self, answer] if (answer := self.answer) else [self]

    def pools(self) -> list[Pool]:
        return [each.pool for each in self._halves()]

    def read_dice(self, text: str) -> dice.TypedDice:
        sizes = self.dice_wanted()
        return parse_pools(text, sizes[len(dice.already_entered(self.setup, sizes[0])) :] or sizes)

    def costs(self) -> list[Cost]:
        return [Cost.of_actions(each.sheet, each.setup.move, each.actions) for each in self._halves()]

    def objections(self) -> list[Refusal]:
        is_rival_gone = self.setup.need is None and self.opponent is None
        return [Refusal(Cause.GONE)] if is_rival_gone else super().objections()

    def _judge(self, sides: Sequence[dice.SideDice], typed: bool) -> MeleeRolled:
        own, *other = (
            thrown(self.campaign.who(half.sheet.id), half.pool, side, [each.name for each in half.actions])
            for half, side in zip(self._halves(), sides, strict=True)
        )
        setup, opposing = self.setup, other[0] if other else None
        return MeleeRolled(
            setup.move, own, _verdict(own, opposing, setup.need), typed, None, setup.need, opposing
        )

    @classmethod
    def dice_and_figure(cls, roll: MeleeRolled) -> tuple[str, int | None]:
        typed = (
            " ".join(map(str, each.faces)) if each.counted is None else f"{each.counted}s"
            for each in (roll.throw, roll.opposing)
            if each
        )
        return " / ".join(typed), roll.need

    @classmethod
    def judged_again(cls, campaign: Campaign, roll: MeleeRolled, typed: str, figure: int) -> MeleeRolled:
        def read(text: str, *sizes: int) -> list[dice.SideDice]:
            return dice.deal_to_all(sizes, parse_pools(text, sizes) if any(sizes) else ())

        before, parts = [each for each in (roll.throw, roll.opposing) if each], typed.split("/")
        sizes = [each.pool.rolled for each in before]
        if len(parts) == len(sizes) == 2:  # one side may be faces, and the other a count
            sides = read(parts[0], sizes[0]) + read(parts[1], sizes[1])
        else:
            sides = read(typed, *sizes)
        own, *other = (
            thrown(each.who, each.pool, side, each.actions) for each, side in zip(before, sides, strict=True)
        )
        opposing, need = (other[0], None) if other else (None, figure)
        return replace(roll, throw=own, opposing=opposing, need=need, verdict=_verdict(own, opposing, need))
