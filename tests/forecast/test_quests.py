"""The quest against its worked figures, and figures worked out here by hand."""

from fractions import Fraction

import numpy as np
import pytest
from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.quest_records import (
    Cast,
    Ending,
    Exit,
    Prepared,
    PreparedOutcome,
    Quest,
    Scene,
    Takers,
    Trigger,
    When,
)
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests import exits, prep
from fato_desk.forecast import quest, retuning
from fato_desk.forecast.itinerary import Itinerary
from fato_desk.forecast.lineup import PLAIN
from fato_desk.forecast.retuning import Goal
from fato_desk.forecast.route import Route
from fato_desk.forecast.walk import QuestTables, Walks
from fato_desk.rules.abilities import Ability
from fato_desk.rules.characteristics import Scores
from fato_desk.rules.effects import Effect
from fato_desk.rules.house import DEFAULTS
from fato_desk.rules.refusal import Cause, Refusal
from tests.forecast.test_fights import CERTAIN, FOE, TWO, pg, png

QUEST = Quest("q", "Quest")
SIX = Scores(6, 6, 5, 6, 6, 6)  # passes half of the time


def scene(id, *exits, **fields):
    return Scene(id, id, "q", exits=tuple(replace(each, id=str(n)) for n, each in enumerate(exits)), **fields)


def check(id, scene, cd=0, damage="", **fields):
    fields.setdefault("outcomes", {When.FAILURE: PreparedOutcome(damage=damage)})
    return Prepared(id, id, scene, cd=cd, **fields)


def if_passed(check, to):
    return Exit("", Trigger.PASSED, check, to)


def if_failed(check, to):
    return Exit("", Trigger.FAILED, check, to)


def written(people, *parts, house=DEFAULTS):
    draft = Draft(Campaign([*people, house]))
    for part in (QUEST, *parts):
        prep.add(draft, part)
    return draft


def itinerary(*args, **kwargs):
    draft = written(*args, **kwargs)
    return Itinerary(Route(draft, draft.get(Quest, "q"), current=False), PLAIN)


def forecast(*args, **kwargs):
    return quest.estimate(itinerary(*args, **kwargs), 60_000)


def near(figure):
    return pytest.approx(float(figure), abs=0.008)


def test_the_worked_quest():
    hero = [pg("a", 10, "1", scores=SIX)]
    checks = [check(str(n), "s", cd, "1d6") for n, cd in enumerate((0, -2, -2))]
    assert forecast(hero, scene("s"), *checks).anyone_down == near(Fraction(1099, 4800))
    strict = scene("s", *(if_failed(each.id, None) for each in checks))
    assert forecast(hero, strict, *checks).through == pytest.approx(9 / 200, abs=0.003)


def test_only_the_way_that_is_taken_is_paid_for_and_at_least_so_many_must_pass():
    party = [pg(str(n), 9, "1", scores=Scores(score, 5, 5, 5, 5, 5)) for n, score in enumerate((7, 5, 4, 8))]
    answer = forecast(
        party,
        scene("door", if_passed("force", "hall"), if_failed("force", "pit")),
        scene("hall", ending=Ending.THROUGH),
        scene("pit", fight_damage="9"),
        scene("lost", ending=Ending.THROUGH),
        check("force", "door", -1, least=3),
    )
    passes = Fraction(18, 125) + Fraction(9, 500)
    assert (answer.reached["hall"], answer.through, answer.anyone_down) == (
        near(passes),
        near(passes),
        near(1 - passes),
    )
    assert (answer.danger["pit"].down, answer.danger["hall"].down, answer.reached["lost"]) == (1, 0, 0)
    assert [each[:2] for each in answer.finishes] == [("pit", False), ("hall", True)]


def test_one_who_is_down_counts_as_failing_and_the_best_is_one_who_stands():
    party = [pg("a", 1, "1", scores=Scores(20, 5, 5, 5, 5, 5)), pg("b", 9, "1", scores=SIX)]
    start = scene("trap", fight_damage="1"), scene("door", if_failed("force", None))
    assert forecast(party, *start, check("force", "door", least=2)).through == 0
    assert forecast(party, *start, check("force", "door", takers=Takers.BEST)).through == near(0.5)


def test_choices_go_by_their_weights_and_a_loop_ends():
    hero = [pg("a", 9, "1", scores=SIX)]
    answer = forecast(
        hero,
        scene("fork", Exit("", to="b", weight=3), Exit("", to="c")),
        scene("b", Exit("", to="b")),
        scene("c"),
    )
    assert (answer.reached["b"], answer.through, answer.finishes[0].scene) == (near(0.75), near(0.25), None)
    again = forecast(hero, scene("wall", if_failed("climb", "wall")), check("climb", "wall", damage="3"))
    assert again.anyone_down == near(1 / 8)


def test_consequences_go_by_degree_and_effects_are_carried_along():
    hero = [pg("a", 9, "1", scores=SIX)]
    fall = {When.FAILURE: PreparedOutcome(damage="1"), When.CRITICAL_FAILURE: PreparedOutcome(damage="30")}
    assert forecast(hero, scene("s"), check("c", "s", outcomes=fall)).anyone_dead == near(0.1)
    weak = {When.FAILURE: PreparedOutcome(effect=Effect("", "Weak", modifiers=Scores(forza=-3)))}
    parts = scene("a"), scene("b", if_failed("d", None)), check("c", "a", outcomes=weak), check("d", "b")
    assert forecast(hero, *parts).through == near(0.5 * 0.5 + 0.5 * 0.2)


def test_a_fight_in_a_quest_is_the_worked_fight_and_a_test_can_let_the_foes_strike_first():
    people, ambush = [*(replace(each, scores=SIX) for each in TWO), FOE], scene("s", cast=(Cast("foe", 2),))
    assert forecast(people, ambush).through == near(0.7227)
    spot = check(
        "c", "before", takers=Takers.BEST, outcomes={When.GROUP_FAILURE: PreparedOutcome(foes_first=True)}
    )
    assert forecast(people, scene("before"), ambush, spot).through == near((0.7227 + 0.5808) / 2)


def test_who_strikes_first_goes_by_the_groups_verdict_and_not_by_each_die():
    people, ambush = [*(replace(each, scores=SIX) for each in TWO), FOE], scene("s", cast=(Cast("foe", 2),))
    spot = check("c", "s", least=1, outcomes={When.FAILURE: PreparedOutcome(foes_first=True)})
    assert forecast(people, ambush, spot).through == near(0.75 * 0.7227 + 0.25 * 0.5808)


def test_wounds_are_carried_from_fight_to_fight_and_a_won_fight_is_not_fought_again():
    people, cast = [pg("a", 9, "1"), png("x", 2, "4", need_to_parry=9)], (Cast("x"),)
    twice = forecast(people, scene("a", cast=cast), scene("b", cast=cast), house=CERTAIN)
    assert (twice.through, twice.fates[0].left) == (1, 1)
    assert (
        forecast(people, scene("a", Exit("", to="a"), Exit(""), cast=cast), house=CERTAIN).fates[0].left == 5
    )


def test_a_missing_formula_gives_no_figure_unless_nothing_leads_to_that_fight():
    people, den = [pg("a", 9, "1"), png("x", 2, "")], scene("den", cast=(Cast("x"),))
    with pytest.raises(Refusal) as caught:
        forecast(people, den)
    assert (caught.value.code, caught.value.facts) == (Cause.NO_DAMAGE, {"names": "x"})
    assert forecast(people, scene("a", ending=Ending.THROUGH), den).through == 1


def test_an_exit_that_cannot_be_taken_is_no_way():
    route = itinerary(
        TWO,
        scene("a", if_passed("c", None), if_failed("c", None), Exit("", to="b")),
        scene("b"),
        check("c", "a"),
    )
    assert [each.id for each in exits.reachable(route.campaign, route.route.quest)] == ["a"]


def test_new_cds_reach_the_wanted_chance_and_leave_locked_ones_alone():
    hero = [pg("a", 9, "1", scores=SIX)]
    gate = scene("a", if_failed("first", None), if_failed("locked", None), if_passed("lure", "trap"))
    parts = [
        check("first", "a", -2),
        check("locked", "a", 4, locked=True),
        check("lure", "a"),
        check("idle", "a"),
    ]
    route = itinerary(
        hero, gate, scene("b", ending=Ending.THROUGH), scene("trap", ending=Ending.DEFEAT), *parts
    )
    *_progress, found = retuning.search(route, Goal.THROUGH, Fraction(50, 100))
    assert (found.before.through, found.is_reached, set(found.cds)) == (near(0.135), True, {"first", "lure"})
    assert found.cds["first"] > -2 and found.cds["lure"] < 0  # passing that one leads to the trap
    *_progress, found = retuning.search(route, Goal.THROUGH, Fraction(95, 100))
    assert (found.is_reached, found.after.through) == (False, near(0.729))


@pytest.mark.parametrize(("refill_pm", "pm"), [(True, 20), (False, 17)])
def test_pm_come_back_after_a_fight_only_if_the_house_rules_say_so(refill_pm, pm):
    leap = Ability("leap", "Leap", active=True, cost_pm=3)
    people = [pg("a", 9, "1", abilities=("leap",)), leap]
    parts = scene("s", fight_damage="1"), check("c", "s", ability="leap")
    route = itinerary(people, *parts, house=replace(DEFAULTS, refill_pm=refill_pm))
    assert set(Walks(QuestTables(route), 10, np.random.default_rng(0)).walk().party.pm[0]) == {pm}


@pytest.mark.parametrize("rests", [False, True])
def test_a_fallen_party_goes_round_a_loop_only_if_that_puts_it_back_on_its_feet(rests):
    parts = (
        scene("camp", rest=rests),
        scene("wall", if_failed("climb", "camp")),
        check("climb", "wall", 0, "10"),
    )
    answer = forecast([pg("a", 10, "1d6", scores=SIX)], *parts)
    assert {each.scene for each in answer.finishes} == {"wall"}
    assert answer.through == near(1 if rests else 0.5)
