"""Many walks through a quest at once, with the party's wounds carried from scene to scene."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple, assert_never

import numpy as np
from msgspec.structs import replace

from fato_desk.campaign.model.quest_records import (
    Ending,
    Prepared,
    PreparedOutcome,
    Quest,
    Scene,
    Takers,
    Trigger,
)
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests import exits, prep
from fato_desk.campaign.quests.exits import MOST_SCENES_WALKED, ResolvedExit
from fato_desk.campaign.rolls import consequences as c
from fato_desk.campaign.rolls import prepared_tests
from fato_desk.campaign.rolls.consequences import Consequence
from fato_desk.campaign.rolls.wounds import VitalitaChange
from fato_desk.forecast import lineup
from fato_desk.forecast.bodies import Bodies
from fato_desk.forecast.fight import conditions_in, fighters_of, plan_of
from fato_desk.forecast.fighter import Fighters, weights_of
from fato_desk.forecast.kernel import Fights
from fato_desk.forecast.lineup import Lineup
from fato_desk.forecast.tables import DRAWS, Array, Tables, draws_of
from fato_desk.forecast.tactics import Tactics
from fato_desk.rules.abilities import Ability, Use
from fato_desk.rules.dice import D10
from fato_desk.rules.gauges import LAST_PM, Gauge
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.stopping import raise_if_stopped

_OVER = -1  # in place of a scene's number


class Stage(NamedTuple):
    scene: Scene
    checks: list[Prepared]
    fight: Lineup | None  # none also where a flat damage stands in for it
    ways: list[ResolvedExit]


class Tabulated(NamedTuple):
    """This is what the rulebook says of a prepared Test, for one PG with given effects, PM and uses."""

    target: int
    cost_pm: int
    uses_ability: bool
    passes: Array  # by face
    faces_by_consequences: list[tuple[list[Consequence], Array]]


class Itinerary:
    """This holds the reachable scenes and what has been worked out of them. It is not thread-safe."""

    def __init__(self, campaign: Campaign, quest: Quest, tactics: Tactics, *, current: bool) -> None:
        self.campaign, self.quest = campaign, quest
        self.party = lineup.party_of_quest(campaign, quest, tactics, current=current)
        fights = lineup.in_quest(campaign, quest, tactics, current=current)
        self.stages = [
            Stage(
                each, prep.checks_of(campaign, each), fights.get(each.id), exits.leading_from(campaign, each)
            )
            for each in exits.reachable(campaign, quest)
        ]
        if not self.stages or not self.party:
            raise Refusal(Cause.NO_PARTY) if self.stages else Refusal(Cause.NO_SCENES, name=quest.name)
        lineup.require_few_enough(len(self.party))
        lineup.require_armed(each for fight in fights.values() for each in fight.everyone)
        for fight in fights.values():
            lineup.require_complete(fight)
        self.numbers = {stage.scene.id: number for number, stage in enumerate(self.stages)}
        self.known = Fighters()
        self.fighters = [self.known.of(each, is_foe=False) for each in self.party]
        self._tables: dict[object, Tables] = {}
        self._tabulated: dict[object, Tabulated] = {}
        self.uses = [campaign.uses(each.sheet.id) if current else [] for each in self.party]

    def tables(self, stage: Stage, bodies: Bodies) -> Tables:
        starts = [
            (fighter, conditions_in(row))
            for fighter, row in zip(bodies.fighters, bodies.condition, strict=True)
        ]
        if (key := (stage.scene.id, *(tuple(each) for _fighter, each in starts))) not in self._tables:
            self._tables[key] = Tables(starts)
        return self._tables[key]

    def tabulated(self, prepared: Prepared, member: int, condition: int, pm: int, used: int) -> Tabulated:
        """`used` is how often that member has used the Test's ability on this walk."""
        if (key := (prepared.id, prepared.cd, member, condition, pm, used)) not in self._tabulated:
            sheet = self.fighters[member].sheet_in(condition, mobilita=pm)
            sheet = replace(sheet, character=replace(sheet.character, id=self.party[member].sheet.id))
            uses = [*self.uses[member], *[Use(sheet.id, prepared.ability or "", 0, False)] * used]
            planned = prepared_tests.as_allowed(self.campaign, prepared, sheet, uses)
            faces, (cost,) = [planned.resolve([(die,)]) for die in D10], planned.costs()
            does = [each.consequences for each in faces]
            distinct = [each for place, each in enumerate(does) if each and does.index(each) == place]
            self._tabulated[key] = Tabulated(
                planned.check.target,
                sum(cost.pm),
                bool(cost.uses),
                np.array([each.roll.verdict.wins for each in faces]),
                [(each, np.array([other == each for other in does])) for each in distinct],
            )
        return self._tabulated[key]


class Walks:
    def __init__(
        self, itinerary: Itinerary, runs: int, luck: np.random.Generator, cds: Mapping[str, int]
    ) -> None:
        """`cds` stand in for the Tests' own."""
        self._itinerary, self._luck, self._cds = itinerary, luck, cds
        self.party = Bodies([each.sheet for each in itinerary.party], itinerary.fighters, runs)
        self._at = np.zeros(runs, np.intp)
        self._walked = np.zeros(runs, np.int16)
        self._ambushed = np.zeros(runs, np.bool_)
        self._used = defaultdict[object, Array](lambda: np.zeros(runs, np.int16))  # by PG and ability
        self._cleared: dict[int, Array] = {}  # by scene: where its fight has been won
        self.reached: dict[int, Array] = {}
        self.visits, self.dangerous = Counter[int](), Counter[int]()
        self.taken = Counter[tuple[int, int]]()
        self.finishes = Counter[tuple[str | None, bool]]()

    def walk(self) -> "Walks":
        while (waiting := np.unique(self._at[self._at != _OVER])).size:
            # Onwards from the earliest, so that without a loop each scene is played once, for all at a time.
            for number in range(waiting[0], len(self._itinerary.stages)):
                if (runs := (self._at == number).nonzero()[0]).size:
                    raise_if_stopped()
                    self._visit(number, runs)
        return self

    def _visit(self, number: int, runs: Array) -> None:
        stage, party = self._itinerary.stages[number], self.party
        self.reached.setdefault(number, np.zeros(party.runs, np.bool_))[runs] = True
        fell_before, party.fell = party.fell, np.zeros_like(party.fell)
        verdicts = {
            each.id: self._take(replace(each, cd=self._cds.get(each.id, each.cd)), runs)
            for each in stage.checks
        }
        won = self._fight(number, runs)
        self.visits[number] += runs.size
        self.dangerous[number] += int(party.fell.any(axis=0).sum())
        party.fell |= fell_before
        self._walked[runs] += 1
        self._leave(number, runs, verdicts, won)

    def _alike(self, prepared: Prepared, member: int, runs: Array) -> list[tuple[Tabulated, Array]]:
        """Return each form that the Test takes for that PG, with the runs in which it does."""
        party, ability = self.party, self._itinerary.campaign.find(Ability, prepared.ability)
        enough_pm, most_uses = (max(1, ability.cost_pm), ability.uses) if ability else (1, 0)
        pm = np.minimum(party.pm[member][runs], enough_pm)
        used = np.minimum(self._used[member, prepared.ability][runs], most_uses)
        shape = len(party.fighters[member].conditions), enough_pm + 1, most_uses + 1
        cases = np.ravel_multi_index((party.condition[member][runs], pm, used), shape)
        return [
            (
                self._itinerary.tabulated(prepared, member, *map(int, np.unravel_index(each, shape))),
                cases == each,
            )
            for each in conditions_in(cases)
        ]

    def _take(self, prepared: Prepared, runs: Array) -> Array:
        """Return the group's verdicts."""
        campaign, party = self._itinerary.campaign, self.party
        sheets = [each.sheet for each in self._itinerary.party]
        meant = np.array([prepared_tests.is_for(campaign, prepared, each) for each in sheets])
        takes = party.standing()[:, runs] & meant[:, None]
        dice = self._luck.integers(len(D10), size=takes.shape)
        cases = [
            (member, *case)
            for member in meant.nonzero()[0].tolist()
            for case in self._alike(prepared, member, runs)
        ]
        if prepared.takers is Takers.BEST:
            skill = np.full(takes.shape, -9999)
            for member, test, where in cases:
                skill[member][where & takes[member]] = test.target
            takes &= skill.argmax(axis=0) == np.arange(len(sheets))[:, None]
        passes = np.zeros(runs.size, np.intp)
        for member, test, where in cases:
            rolls = where & takes[member]
            passes += rolls & test.passes[dice[member]]
            if test.uses_ability:
                paying = runs[rolls]
                party.pm[member][paying] = np.maximum(party.pm[member][paying] - test.cost_pm, LAST_PM)
                self._used[member, prepared.ability][paying] += 1
            for consequences, faces in test.faces_by_consequences:
                self._suffer(member, runs[rolls & faces[dice[member]]], consequences)
        least = prepared_tests.should_pass(prepared, prepared_tests.group_size(campaign, prepared, sheets))
        for verdict in (True, False):
            self._all_suffer(runs[(passes >= least) == verdict], prepared.of_group(passed=verdict))
        return passes >= least

    def _all_suffer(self, runs: Array, outcome: PreparedOutcome) -> None:
        for member, stands in enumerate(self.party.standing()[:, runs] if outcome.bears_on_the_odds else ()):
            self._suffer(
                member, runs[stands], c.of_prepared(outcome, [self._itinerary.party[member].sheet.id])
            )

    def _suffer(self, member: int, runs: Array, consequences: Sequence[Consequence]) -> None:
        party = self.party
        for each in consequences:
            match each:
                case VitalitaChange(blow=blow):
                    damage = draws_of(weights_of(blow.formula))[self._luck.integers(DRAWS, size=runs.size)]
                    left = np.maximum(party.vitalita[member][runs] - damage, party.levels.dead_at)
                    party.vitalita[member][runs] = left
                    party.fell[member][runs[left <= party.levels.down_at]] = True
                case c.GetsEffect(effect=effect):
                    party.change_conditions(
                        member, runs, partial(party.fighters[member].given, effect=effect)
                    )
                case c.FoesStrikeFirst():
                    self._ambushed[runs] = True
                case c.GetsItems() | c.StaysUp() | c.Collapses() | c.IsTreated():
                    pass  # the assumptions that are shown with the forecast leave these out
                case _:
                    assert_never(each)

    def _fight(self, number: int, runs: Array) -> Array:
        """Return the runs in which the party holds the field. A fight that it has won is not fought again."""
        stage, party = self._itinerary.stages[number], self.party
        if not stage.fight and not stage.scene.fight_damage:
            return np.ones(runs.size, np.bool_)
        cleared = self._cleared.setdefault(number, np.zeros(party.runs, np.bool_))
        fighting = runs[~cleared[runs]]
        if stage.fight is None:
            self._all_suffer(fighting, PreparedOutcome(damage=stage.scene.fight_damage))
            cleared[fighting] = party.standing()[:, fighting].any(axis=0)
        else:
            for ambushed in (False, True):
                if (alike := fighting[self._ambushed[fighting] == ambushed]).size:
                    cleared[alike] = self._play(stage, stage.fight, alike, foes_first=ambushed)
        self._ambushed[fighting] = False
        for member, fighter in enumerate(party.fighters):
            party.change_conditions(member, fighting, fighter.after_scontro)
            if self._itinerary.campaign.house.refill_pm:
                party.pm[member][fighting] = party.most[Gauge.MOBILITA][member]
        won: Array = cleared[runs]
        return won

    def _play(self, stage: Stage, fight: Lineup, runs: Array, *, foes_first: bool) -> Array:
        itinerary = self._itinerary
        bodies = Bodies(
            [each.sheet for each in fight.everyone], fighters_of(fight, itinerary.known), runs.size
        )
        bodies.take_from(self.party, runs)
        plan = plan_of(fight, foes_first=foes_first)
        played = Fights(itinerary.tables(stage, bodies), plan, bodies, self._luck).play()
        bodies.give_back(self.party, runs)
        return played.won

    def _leave(self, number: int, runs: Array, verdicts: Mapping[str, Array], won: Array) -> None:
        stage, undecided = self._itinerary.stages[number], np.ones(runs.size, np.bool_)
        weights = [way.exit.weight if way.exit and way.trigger is Trigger.CHOICE else 0 for way in stage.ways]
        chosen = np.searchsorted(
            np.cumsum(weights), self._luck.integers(sum(weights) or 1, size=runs.size), "right"
        )
        for place, way in enumerate(stage.ways):
            if way.trigger in (Trigger.PASSED, Trigger.FAILED) and way.exit and way.exit.check:
                holds = verdicts[way.exit.check] == (way.trigger is Trigger.PASSED)
            else:
                holds = (
                    chosen == place if way.trigger is Trigger.CHOICE else won != (way.trigger is Trigger.LOST)
                )
            leaving = runs[undecided & holds]
            undecided &= ~holds
            self.taken[number, place] += leaving.size
            if way.to:
                is_endless = self._walked[leaving] >= MOST_SCENES_WALKED
                self._at[leaving] = np.where(is_endless, _OVER, self._itinerary.numbers[way.to])
                self.finishes[None, False] += int(is_endless.sum())
            else:
                self._at[leaving] = _OVER
                stands = self.party.standing()[:, leaving].any(axis=0)
                through = int(stands.sum()) if way.ending is Ending.THROUGH else 0
                self.finishes[stage.scene.id, True] += through
                self.finishes[stage.scene.id, False] += leaving.size - through
