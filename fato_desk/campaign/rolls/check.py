"""The Test, which may also be a dodge, an opposed Test or one that a scene has prepared."""

from collections.abc import Sequence

from msgspec.structs import replace

from fato_desk.campaign.model.events import CheckRolled, RivalCheck
from fato_desk.campaign.model.quest_records import Prepared, PreparedOutcome
from fato_desk.campaign.model.setups import CheckSetup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import dice
from fato_desk.campaign.rolls.consequences import Collapses, Consequence, StaysUp, of_prepared
from fato_desk.campaign.rolls.planned import Cost, PlannedRoll
from fato_desk.rules import abilities
from fato_desk.rules.abilities import Ability, Use
from fato_desk.rules.characteristics import Task
from fato_desk.rules.check import BONUS_BOUNDS, Check
from fato_desk.rules.dice import parse_faces
from fato_desk.rules.melee import Move, against_check
from fato_desk.rules.names import fold
from fato_desk.rules.refusal import Cause, Refusal, Rule


def on_typed_score(campaign: Campaign, score: int, setup: CheckSetup) -> Check:
    return Check(score, setup.cd, setup.bonus, full_success_scarto=campaign.house.full_success_scarto)


def _prepared_outcome(campaign: Campaign, roll: CheckRolled) -> PreparedOutcome:
    prepared = campaign.find(Prepared, roll.prepared)
    return prepared.of_die(roll.outcome.degree) if prepared else PreparedOutcome()


def _with_texts(campaign: Campaign, roll: CheckRolled) -> CheckRolled:
    """Add to the roll the texts that its ability and its prepared Test give for its degree."""
    used = (each for each in campaign.all(Ability) if roll.ability and fold(each.name) == fold(roll.ability))
    text = next((each.texts.get(roll.outcome.degree, "") for each in used), "")
    prepared = _prepared_outcome(campaign, roll)
    return replace(roll, text=text, story=prepared.text, damage=prepared.damage)


class PlannedCheck(PlannedRoll[CheckSetup, CheckRolled]):
    FIGURE = "cd"

    @classmethod
    def bounds(cls, campaign: Campaign) -> dict[str, tuple[int, int]]:
        reach = -campaign.house.cd_typed, campaign.house.cd_typed
        return {"cd": reach, "opposing_cd": reach, "bonus": BONUS_BOUNDS}

    @property
    def ability(self) -> Ability | None:
        return self.campaign.find(Ability, self.setup.ability)

    @property
    def check(self) -> Check:
        setup = self.setup
        return self.sheet.check(
            setup.characteristic, setup.cd, setup.bonus, setup.task, self.ability, self.actions
        )

    @property
    def opposing(self) -> Check | None:
        if self.setup.opposed_by and self.opponent:
            return self.campaign.sheet_of(self.opponent).check(self.setup.opposed_by, self.setup.opposing_cd)
        return None

    def suits_a_group(self) -> bool:
        return not self.setup.opposed_by

    def dice_wanted(self) -> list[int]:
        return [1, 1] if self.opposing else [1]

    def costs(self) -> list[Cost]:
        move = Move.DODGE if self.setup.task is Task.DODGING else None
        cost = Cost.of_actions(self.sheet, move, self.actions)
        if ability := self.ability:
            use = Use(self.sheet.id, ability.id, self.turno or 0, ability.takes_the_turno)
            cost = cost._replace(pm=(*cost.pm, ability.cost_pm), energia=ability.cost_energia, uses=(use,))
        return [cost]

    def objections(self) -> list[Refusal]:
        found, name = super().objections(), self.sheet.name
        if self.setup.task is Task.DODGING and (action := self.sheet.dodge_forbidden_by):
            found.append(Refusal(Rule.NO_DODGING, name=name, action=action))
        if (ability := self.ability) is None:
            return found
        if ability.cost_energia and not self.sheet.character.psionico:
            return [Refusal(Cause.NOT_PSIONICO, name=name)]
        if ability not in self.sheet.abilities:
            found.append(Refusal(Rule.ABILITY_NOT_OWNED, name=name, ability=ability.name))
        if abilities.uses_left(ability, self.uses) == 0:
            found.append(Refusal(Rule.NO_USES_LEFT, name=name, ability=ability.name, uses=ability.uses))
        elif self.turno is not None and abilities.turno_is_taken(ability, self.uses, self.turno):
            found.append(Refusal(Rule.ONE_ABILITY_PER_TURNO, name=name, ability=ability.name))
        return found

    def _judge(self, sides: Sequence[dice.SideDice], typed: bool) -> CheckRolled:
        campaign, setup, check, rival = self.campaign, self.setup, self.check, None
        outcome = check.judge(dice.single(sides[0]))
        if (opposing := self.opposing) and setup.opponent and setup.opposed_by:
            theirs, who = opposing.judge(dice.single(sides[1])), campaign.who(setup.opponent)
            rival = RivalCheck(who, setup.opposed_by, opposing, theirs, against_check(outcome, theirs))
        roll = CheckRolled(
            campaign.who(self.sheet.id),
            setup.characteristic,
            check,
            outcome,
            typed,
            setup.task,
            self.ability.name if self.ability else "",
            actions=tuple(each.name for each in self.actions),
            prepared=setup.prepared,
            rival=rival,
        )
        return _with_texts(campaign, roll)

    @classmethod
    def consequences(cls, campaign: Campaign, roll: CheckRolled) -> list[Consequence]:
        found = super().consequences(campaign, roll)
        if roll.who is None:
            return found
        if roll.task is Task.STAYING_UP:
            found.append(StaysUp(roll.who.id) if roll.outcome.degree.succeeds else Collapses(roll.who.id))
        # The damage is the roll's own, since the Test may have been rewritten since.
        return found + of_prepared(
            replace(_prepared_outcome(campaign, roll), damage=roll.damage), [roll.who.id]
        )

    @classmethod
    def dice_and_figure(cls, roll: CheckRolled) -> tuple[str, int | None]:
        return " ".join(str(each.outcome.die) for each in (roll, roll.rival) if each), roll.check.cd

    @classmethod
    def judged_again(cls, campaign: Campaign, roll: CheckRolled, typed: str, figure: int) -> CheckRolled:
        check, rival = replace(roll.check, cd=figure), roll.rival
        own, *other = map(dice.single, dice.deal_to_all([1, 1] if rival else [1], parse_faces(typed)))
        outcome = check.judge(own)
        if rival:
            theirs = rival.check.judge(other[0])
            rival = replace(rival, outcome=theirs, verdict=against_check(outcome, theirs))
        return _with_texts(campaign, replace(roll, check=check, outcome=outcome, rival=rival))
