"""A quest's prepared Tests as arrays, so that walks in different scenes can all take one at once."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from fato_desk.campaign.model.quest_records import Prepared, PreparedOutcome, Takers
from fato_desk.campaign.rolls import prepared_tests
from fato_desk.forecast.between_scenes import Aftermath
from fato_desk.forecast.bodies import Bodies
from fato_desk.forecast.conditions import Conditions
from fato_desk.forecast.draws import Array
from fato_desk.forecast.itinerary import Itinerary
from fato_desk.forecast.lineup import MOST_COMBATANTS
from fato_desk.forecast.outcome_tables import OutcomeTables
from fato_desk.rules.abilities import Ability, Use
from fato_desk.rules.check import Degree
from fato_desk.rules.dice import D10
from fato_desk.rules.gauges import Gauge

_UNKNOWN = -1


class _Case(NamedTuple):
    """This is what the rulebook says of a Test, for one PG with given effects, PM and uses."""

    is_meant: bool = False
    target: int = 0
    cost_pm: int = 0
    uses_ability: bool = False
    passes: tuple[bool, ...] = (False,) * len(D10)  # by face
    outcomes: tuple[int, ...] = (0,) * len(D10)


class TestTaken(NamedTuple):
    verdicts: Array
    ambushed: Array
    luck: Array  # by how much the dice that were thrown were lower than the average
    outcomes: list[Array]  # the numbers of those that anyone got, by seat and run


def outcomes_of(prepared: Prepared) -> list[PreparedOutcome]:
    return [prepared.of_group(passed=False), prepared.of_group(passed=True), *map(prepared.of_die, Degree)]


class PreparedTables:
    """The Tests are numbered from 1, in the itinerary's order. 0 is for a walk that has none to take."""

    def __init__(self, itinerary: Itinerary, conditions: Conditions, outcomes: OutcomeTables) -> None:
        self._route, self._conditions, self._outcomes = itinerary.route, conditions, outcomes
        self._tests = [Prepared("", "", ""), *itinerary.checks]
        abilities = [itinerary.campaign.find(Ability, each.ability) for each in self._tests]
        kinds = list(dict.fromkeys(each and each.id for each in abilities))
        self.abilities, self._ability = (
            len(kinds),
            np.array([kinds.index(each and each.id) for each in abilities]),
        )
        # More PM or more uses than these make no difference.
        self._enough_pm = np.array([max(1, each.cost_pm) if each else 1 for each in abilities])
        self._most_uses = np.array([each.uses if each else 0 for each in abilities])
        self._first_form = np.cumsum([0, *(self._enough_pm * (self._most_uses + 1))])
        self._is_for_the_best = np.array([each.takers is Takers.BEST for each in self._tests])
        groups = range(MOST_COMBATANTS + 1)
        self._least = np.array(
            [[prepared_tests.should_pass(each, n) for n in groups] for each in self._tests]
        )
        self._outcome = np.array([list(map(outcomes.number, outcomes_of(each))) for each in self._tests])
        self._cases, self._numbers = {_Case(): 0}, dict[tuple[int, int, int], int]()
        self._lay_out_cases()
        self.set_cds({})

    def set_cds(self, cds: Mapping[str, int]) -> None:
        """They stand in for the Tests' own."""
        self._cds = cds
        self._case_of = np.full((self._first_form[-1], 0), _UNKNOWN, np.int32)  # by form, then by condition

    def _lay_out_cases(self) -> None:
        columns = map(np.array, zip(*self._cases, strict=True))
        self._is_meant, self._target, self._cost_pm, self._uses_ability, self._passes, self._does = columns

    def _ask_the_rulebook(self, test: int, prepared: Prepared, form: int, condition: int) -> _Case:
        campaign, (pm_over_1, used) = self._route.campaign, divmod(form, int(self._most_uses[test]) + 1)
        sheet = self._conditions.sheet_in(condition, mobilita=pm_over_1 + 1)
        if not test or not prepared_tests.is_for(campaign, prepared, sheet):
            return _Case()
        earlier = campaign.uses(sheet.id) if self._route.current else []
        uses = [*earlier, *[Use(sheet.id, prepared.ability or "", 0, False)] * used]
        planned = prepared_tests.as_allowed(campaign, prepared, sheet, uses)
        check, (cost,) = planned.check, planned.costs()
        degrees, by_degree = (
            [check.judge(die).degree for die in D10],
            dict(zip(Degree, self._outcome[test, 2:].tolist(), strict=True)),
        )
        passes, does = tuple(each.succeeds for each in degrees), tuple(by_degree[each] for each in degrees)
        return _Case(True, check.target, sum(cost.pm), bool(cost.uses), passes, does)

    def _case(self, form: int, condition: int) -> int:
        test = int(self._first_form.searchsorted(form, "right")) - 1
        prepared = self._tests[test]
        if (key := (form, condition, cd := self._cds.get(prepared.id, prepared.cd))) not in self._numbers:
            case = self._ask_the_rulebook(
                test, replace(prepared, cd=cd), form - int(self._first_form[test]), condition
            )
            self._numbers[key] = self._cases.setdefault(case, len(self._cases))
        return self._numbers[key]

    def _cases_of(self, tests: Array, party: Bodies, used: Array) -> Array:
        forms = self._first_form.take(tests)
        if self.abilities > 1:
            pm, most = np.minimum(party.pm, self._enough_pm.take(tests)), self._most_uses.take(tests)
            forms = forms + (pm - 1) * (most + 1) + np.minimum(used, most)
        if (missing := len(self._conditions.sheets) - self._case_of.shape[1]) > 0:
            self._case_of = np.pad(self._case_of, ((0, 0), (0, missing)), constant_values=_UNKNOWN)
        width = self._case_of.shape[1]
        if (cases := self._case_of.take(at := forms * width + party.condition)).min() == _UNKNOWN:
            for each in np.unique(at[cases == _UNKNOWN]).tolist():
                self._case_of.flat[each] = self._case(*divmod(each, width))
            if len(self._cases) > len(self._is_meant):
                self._lay_out_cases()
            cases = self._case_of.take(at)
        return np.asarray(cases, np.intp)

    def take(self, tests: Array, party: Bodies, uses: Array, aftermath: Aftermath) -> TestTaken:
        """Have each run take its Test. `uses` counts them by ability, seat and run, and is updated."""
        seats, runs = np.arange(len(party.who))[:, None], np.arange(party.runs)
        own_ability = self._ability.take(tests), seats, runs
        cases = self._cases_of(tests, party, uses[own_ability] if self.abilities > 1 else uses[0])
        meant = self._is_meant.take(cases)
        takes, group = meant & party.standing(aftermath.levels), meant.sum(axis=0)
        if (for_the_best := self._is_for_the_best.take(tests)).any():
            is_best = np.where(takes, self._target.take(cases), -9999).argmax(axis=0) == seats
            takes &= is_best | ~for_the_best
            meant, group = np.where(for_the_best, takes, meant), np.where(for_the_best, 1, group)
        cases *= takes
        dice = aftermath.luck.integers(len(D10), size=cases.shape, dtype=np.int8)
        faces = cases * len(D10) + dice
        passed, own = self._passes.take(faces), self._does.take(faces)
        if self.abilities > 1 and (paying := self._uses_ability.take(cases)).any():
            uses[own_ability] += paying
            party.shift(
                Gauge.MOBILITA, np.flatnonzero(paying), -self._cost_pm.take(cases[paying]), aftermath.levels
            )
        self._outcomes.apply(party, own, aftermath)
        verdicts = passed.sum(axis=0) >= self._least[tests, group]
        ambushed, outcomes = self._outcomes.ambushes.take(own).any(axis=0), [own]
        if (shared := self._outcome[tests, verdicts.view(np.int8)]).any():
            up = party.standing(aftermath.levels)
            is_first = (up * (1 + meant + 2 * passed)).argmax(axis=0) == seats  # as at the table
            self._outcomes.apply(party, shared * up, aftermath, is_first)
            ambushed |= self._outcomes.ambushes.take(shared)
            outcomes.append(shared * up)
        return TestTaken(
            verdicts, ambushed, ((len(D10) - 1 - 2 * dice) * takes).sum(axis=0, dtype=np.int16), outcomes
        )
