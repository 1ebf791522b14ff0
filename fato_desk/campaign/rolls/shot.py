"""A ranged attack."""

from collections.abc import Sequence

from msgspec.structs import replace

from fato_desk.campaign.model.events import Ammunition, ShotRolled
from fato_desk.campaign.model.setups import ShotSetup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import dice
from fato_desk.campaign.rolls.planned import Cost, PlannedRoll
from fato_desk.campaign.roster import piles
from fato_desk.rules import blows, ranged
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.dice import parse_faces
from fato_desk.rules.gauges import COST_BOUNDS
from fato_desk.rules.items import Item
from fato_desk.rules.ranged import COVER_BOUNDS, METRES_BOUNDS, Shot
from fato_desk.rules.refusal import Refusal, Rule


class PlannedShot(PlannedRoll[ShotSetup, ShotRolled]):
    FIGURE = "cover"
    IS_RANGED = True

    @classmethod
    def bounds(cls, campaign: Campaign) -> dict[str, tuple[int, int]]:
        return {
            "metres": METRES_BOUNDS,
            "distance": METRES_BOUNDS,
            "cover": COVER_BOUNDS,
            "cost_pm": COST_BOUNDS,
        }

    @property
    def shot(self) -> Shot:
        sheet, setup, mira = self.sheet, self.setup, Characteristic.MIRA
        base, modifiers = sheet.character.scores[mira], sheet.modifiers(mira)
        reach = blows.wielded(sheet.character, setup.weapon, ranged=True).range
        past_range = max(0, setup.distance - reach) if reach else setup.metres
        return ranged.aim(base, sheet.house, setup.hindrances, past_range, setup.cover, modifiers)

    @property
    def _bow(self) -> Item | None:
        return blows.wielded(self.sheet.character, self.setup.weapon, ranged=True).item

    @property
    def ammunition(self) -> Item | None:
        """Return the pile that the shot takes from. Those who carry none are not counted for."""
        return piles.ammunition_for(self.sheet.character, bow) if (bow := self._bow) else None

    def costs(self) -> list[Cost]:
        return [
            Cost(self.sheet, (self.setup.cost_pm,), self.sheet.character.state.leftovers, shot_from=self._bow)
        ]

    def objections(self) -> list[Refusal]:
        found = super().objections()
        if (bow := self._bow) and bow.ammunition and not self.ammunition:
            found.append(Refusal(Rule.NO_AMMUNITION, name=self.sheet.name, item=bow.ammunition))
        return found

    def _judge(self, sides: Sequence[dice.SideDice], typed: bool) -> ShotRolled:
        shot, die = self.shot, dice.single(sides[0])
        spent = Ammunition(pile.name, pile.quantity - 1) if (pile := self.ammunition) else None
        return ShotRolled(
            self.campaign.who(self.sheet.id), shot, die, shot.hits(die), typed, ammunition=spent
        )

    @classmethod
    def dice_and_figure(cls, roll: ShotRolled) -> tuple[str, int | None]:
        return str(roll.die), roll.shot.cover

    @classmethod
    def judged_again(cls, campaign: Campaign, roll: ShotRolled, typed: str, figure: int) -> ShotRolled:
        shot, die = replace(roll.shot, cover=figure), dice.single(dice.deal([1], parse_faces(typed))[0])
        return replace(roll, shot=shot, die=die, hit=shot.hits(die))
