"""Many walks through a quest at once, with the party's wounds carried from scene to scene."""

from collections import Counter
from itertools import count

import numpy as np

from fato_desk.campaign.model.quest_records import PreparedOutcome
from fato_desk.campaign.quests.exits import MOST_RETURNS
from fato_desk.forecast.between_scenes import Aftermath
from fato_desk.forecast.bodies import Bodies, distinct
from fato_desk.forecast.conditions import doses_in
from fato_desk.forecast.draws import Array, Luck
from fato_desk.forecast.encounter import Encounter
from fato_desk.forecast.exit_tables import OVER, ExitTables
from fato_desk.forecast.fighter import Fighters
from fato_desk.forecast.itinerary import Itinerary
from fato_desk.forecast.outcome_tables import OutcomeTables
from fato_desk.forecast.prepared_tables import PreparedTables, outcomes_of
from fato_desk.stopping import raise_if_stopped


class QuestTables:
    """This holds all that is worked out of an itinerary, for any number of walks. It is not thread-safe."""

    def __init__(self, itinerary: Itinerary) -> None:
        self.itinerary, stages, known = itinerary, itinerary.stages, Fighters()
        self.conditions, scenes = known.conditions, [each.scene for each in stages]
        self.party = Bodies.of([each.sheet for each in itinerary.party], known.conditions)
        flat = [PreparedOutcome(damage=each.fight_damage) for each in scenes]
        healing = [PreparedOutcome(healing=each.healing) for each in scenes]
        of_tests = (outcome for each in itinerary.checks for outcome in outcomes_of(each))
        clues: dict[str | None, int] = {each.id: n for n, each in enumerate(itinerary.route.clues, 1)}
        self.outcomes, self.exits = (
            OutcomeTables([*flat, *healing, *of_tests], clues),
            ExitTables(stages, clues),
        )
        self.known_before = np.array([True, *itinerary.route.known_before])  # row 0 is for needing no clue
        self.clues_lying = np.array([[id in each.clues for each in scenes] for id in (None, *clues)])
        self.tests = PreparedTables(itinerary, known.conditions, self.outcomes)
        self.encounters = {n: Encounter(each.fight, known) for n, each in enumerate(stages) if each.fight}
        self.loot = {n: doses for n, each in enumerate(scenes) if (doses := doses_in(each.loot))}
        # The rest is by scene.
        self.flat_damage, self.healing = (
            np.array(list(map(self.outcomes.number, each))) for each in (flat, healing)
        )
        self.rests = np.array([each.rest for each in scenes])
        self.is_goal = np.array([each.id == itinerary.route.up_to for each in scenes])
        self.has_fight = self.is_goal | [bool(each.fight or each.scene.fight_damage) for each in stages]
        self.test_count, numbers = np.array([len(each.checks) for each in stages]), count(1)
        self.nth_test = np.zeros((self.test_count.max(), len(stages)), np.intp)
        for number, stage in enumerate(stages):
            self.nth_test[: len(stage.checks), number] = [next(numbers) for _each in stage.checks]


class Walks:
    def __init__(self, tables: QuestTables, runs: int, luck: Luck) -> None:
        self._tables, itinerary = tables, tables.itinerary
        self._aftermath = Aftermath(tables.conditions, itinerary.campaign.house, luck)
        self._luck, self._levels, scenes = luck, self._aftermath.levels, len(itinerary.stages)
        self.party = tables.party.drawn(itinerary.draw, runs, luck)
        self.were_alive = self.party.vitalita > self._levels.dead_at
        self._at, self._returns = np.zeros(runs, np.intp), np.zeros(runs, np.int16)
        self._uses = np.zeros((tables.tests.abilities, *self.party.who.shape), np.int16)
        self._ambushed, self.got_through, self.all_fell = np.zeros((3, runs), np.bool_)
        self._went_back_fallen = np.zeros(runs, np.bool_)  # and nobody has stood since
        self.reached, self._cleared = np.zeros((2, scenes, runs), np.bool_)  # cleared is won, and looted
        self.known = np.repeat(tables.known_before[:, None], runs, axis=1)
        self.luck_in_tests = np.zeros((len(itinerary.checks) + 1, runs), np.int16)
        self.dangers = np.zeros((4, scenes), np.int64)  # visits with someone standing, and what `Dangers` has
        self.taken = np.zeros(tables.exits.shape, np.int64)
        self.finishes = Counter[tuple[int, bool]]()  # by scene, or OVER for going round, and getting through
        self.arrivals: list[tuple[Bodies, Array]] = []  # at the route's goal, with who was ambushed

    def walk(self) -> "Walks":
        """A fight costs the same for few runs as for many, so each waits until nobody else can move."""
        while (going := np.flatnonzero(self._at != OVER)).size:
            raise_if_stopped()
            scenes = self._at[going]
            waits = self._tables.has_fight.take(scenes) & ~self._cleared[scenes, going]
            if waits.all():
                self._visit(going[scenes == scenes.min()], is_a_fight=True)
            else:
                self._visit(going[~waits], is_a_fight=False)
        return self

    def _visit(self, runs: Array, *, is_a_fight: bool) -> None:
        scenes, party = self._at[runs], self.party.in_runs(runs)
        self.reached[scenes, runs] = True
        fell_before, were_alive = party.fell.copy(), party.vitalita > self._levels.dead_at
        came_standing, party.fell[:] = party.anyone_stands(self._levels), False
        verdicts = self._take_tests(scenes, runs, party)
        if is_a_fight and self._tables.is_goal[scenes[0]]:
            able = np.flatnonzero(party.anyone_stands(self._levels))
            self.arrivals.append((party.in_runs(able), self._ambushed[runs[able]]))
            self._at[runs] = OVER
            return
        won = self._fight(int(scenes[0]), runs, party) if is_a_fight else np.ones(runs.size, np.bool_)
        self._end_scene(scenes, runs, party, won)
        stands = party.anyone_stands(self._levels)
        died = ((party.vitalita <= self._levels.dead_at) & were_alive).any(axis=0)
        for counts, happened in zip(self.dangers, (True, party.fell.any(axis=0), ~stands, died), strict=True):
            counts += np.bincount(scenes[came_standing & happened], minlength=counts.size)
        self.all_fell[runs[~stands]] = True
        party.fell[:] |= fell_before
        self.party.put(runs, party)
        if len(self.known) > 1:
            self.known[:, runs] |= self._tables.clues_lying.take(scenes, axis=1) & won & stands
        ways = self._tables.exits.taken(scenes, won, verdicts, self.known.take(runs, axis=1), self._luck)
        self._leave(scenes, runs, ways, stands)

    def _take_tests(self, scenes: Array, runs: Array, party: Bodies) -> list[Array]:
        tables, uses, verdicts = self._tables, self._uses.take(runs, axis=2), []
        for row in tables.nth_test[: tables.test_count.take(scenes).max()]:
            taken = tables.tests.take(tests := row.take(scenes), party, uses, self._aftermath)
            verdicts.append(taken.verdicts)
            self._ambushed[runs[taken.ambushed]] = True
            self.luck_in_tests[tests, runs] += taken.luck
            for outcomes in taken.outcomes if len(self.known) > 1 else ():
                self.known[tables.outcomes.clue.take(outcomes), runs] = True
        if tables.tests.abilities > 1:
            self._uses[:, :, runs] = uses
        return verdicts

    def _fight(self, scene: int, runs: Array, party: Bodies) -> Array:
        """Return the runs in which the party holds the field."""
        tables = self._tables
        if encounter := tables.encounters.get(scene):
            left, endings = encounter.play(party, self._ambushed[runs], self._luck)
            party.put(slice(None), left)
            won = endings.won
        else:
            tables.outcomes.apply(
                party, party.standing(self._levels) * tables.flat_damage[scene], self._aftermath
            )
            won = party.anyone_stands(self._levels)
        self._ambushed[runs] = False
        self._aftermath.end_scontro(party)
        return won

    def _end_scene(self, scenes: Array, runs: Array, party: Bodies, won: Array) -> None:
        tables, aftermath = self._tables, self._aftermath
        for scene in tables.loot.keys() & distinct(scenes) if tables.loot else ():
            finds = won & (scenes == scene) & ~self._cleared[scene, runs]
            aftermath.share_out(party, np.flatnonzero(finds), tables.loot[scene])
        self._cleared[scenes, runs] = won
        if (healing := tables.healing.take(scenes) * won).any():
            tables.outcomes.apply(party, np.broadcast_to(healing, party.who.shape), aftermath)
        if (rests := tables.rests.take(scenes) & won).any():
            aftermath.rest(party, rests)
        aftermath.end_scene(party)

    def _leave(self, scenes: Array, runs: Array, ways: Array, stands: Array) -> None:
        exits = self._tables.exits
        self.taken += np.bincount(ways, minlength=self.taken.size).reshape(exits.shape)
        to = exits.to.take(ways)
        goes_back, went_back = (to != OVER) & (to <= scenes), self._went_back_fallen[runs] & ~stands
        self._went_back_fallen[runs] = went_back | (goes_back & ~stands)
        ends = (to == OVER) | (goes_back & went_back)  # a whole lap has put nobody on their feet
        self._returns[runs] += goes_back
        goes_round = ~ends & (self._returns[runs] >= MOST_RETURNS)
        self._at[runs] = np.where(ends | goes_round, OVER, to)
        self.finishes[OVER, False] += int(np.count_nonzero(goes_round))
        if ends.any():
            is_through = exits.is_through.take(ways[ends]) & stands[ends]
            self.got_through[runs[ends]] = is_through
            counts = np.bincount(2 * scenes[ends] + is_through)
            self.finishes.update(
                {(each // 2, bool(each % 2)): int(counts[each]) for each in counts.nonzero()[0].tolist()}
            )
