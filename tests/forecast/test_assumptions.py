"""What a forecast assumes: who comes, in what state, how they fight, and what it leaves out."""

from fractions import Fraction
from itertools import combinations
from statistics import mean

import pytest
from msgspec.structs import replace

from fato_desk.campaign.model.conduct import Aim, Conduct
from fato_desk.campaign.model.quest_records import Cast, Prepared, PreparedOutcome, Quest, Scene, Takers, When
from fato_desk.campaign.quests import casting, playing, prep
from fato_desk.campaign.quests.expected_party import ExpectedParty
from fato_desk.campaign.rolls import suggestions
from fato_desk.exchange import quests
from fato_desk.forecast import fight, left_out, lineup, quest, shooters, spread, tuning
from fato_desk.forecast.answers import Dangers, Risk, extreme_parties
from fato_desk.forecast.fighter import Fighters
from fato_desk.forecast.itinerary import Itinerary
from fato_desk.forecast.left_out import Uncounted
from fato_desk.forecast.lineup import USUAL
from fato_desk.forecast.prepared_odds import PreparedOdds
from fato_desk.forecast.route import Route
from fato_desk.rules.characteristics import Scores
from fato_desk.rules.effects import Duration, Effect
from fato_desk.rules.items import Item
from fato_desk.rules.melee import KNOWN_ACTIONS
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.wording import item_lines, verdicts
from tests.forecast.test_fights import BOW, CERTAIN, facing, pg, png
from tests.forecast.test_quests import check, forecast, itinerary, near, scene, written

POISON = Effect("", "Veleno", duration=Duration.TURNI, turni=6, vitalita_per_turn="-1d6")
POTION = Item("potion", "Pozione", heals="5", used_up=True)
BANDIT = png("bandit", 14, "1d6")
FOUR = [pg(f"pg{n}", 15, "1d6+1") for n in range(4)]
TWELVE = [pg(f"pg{n:02}", 10 + n, "1d6+1") for n in range(12)]


def usual(draft, id):
    return lineup.along_the_quest(draft.snapshot(), draft.get(Scene, id), current=False)


def whole(draft):
    return quest.estimate(Itinerary(Route(draft, draft.get(Quest, "q"), current=False)))


def test_poison_runs_its_course_between_scenes():
    sting = check("c", "s", -2, outcomes={When.FAILURE: PreparedOutcome(effect=POISON)})
    alone = forecast(FOUR[:1], scene("s"), sting)
    assert (alone.anyone_down, alone.anyone_dead) == (near(0.7514), near(0.1647))
    together = forecast(FOUR, scene("s"), sting)
    assert (together.anyone_down, together.anyone_dead) == (near(1 - 0.2486**4), near(1 - 0.8353**4))


@pytest.mark.parametrize(("turni", "left"), [(3, 9), (5, 5)])
def test_bleeding_with_no_end_runs_as_long_as_the_setting_says(turni, left):
    cut = PreparedOutcome(effect=Effect("", "Sangue", vitalita_per_turn="-2"))
    parts = scene("a"), scene("b"), check("c", "a", outcomes={When.SUCCESS: cut, When.FAILURE: cut})
    assert forecast(FOUR[:1], *parts, house=replace(CERTAIN, untreated_turni=turni)).fates[0].left == left


def test_of_twelve_pgs_any_four_come_and_the_tuner_aims_at_those():
    draft = written([*TWELVE, BANDIT, *KNOWN_ACTIONS], scene("s", cast=(Cast("bandit", 4),)))
    ambush = usual(draft, "s")
    assert (len(ambush.party), ambush.party_size) == (12, 4)
    proposed = tuning.adjusted(ambush, tuning.propose(ambush, Fraction(1, 4))[0].adjustments)
    assert len(proposed.foes) <= 6 and fight.estimate(proposed).loss < 0.05
    casting.tune(draft, draft.get(Scene, "s"), [("bandit", "copies", 11)])
    assert fight.estimate(usual(draft, "s")).loss > 0.9


def test_a_drawn_party_fares_as_the_average_of_those_that_may_come():
    draft = written([*TWELVE[::3], BANDIT], scene("s", cast=(Cast("bandit", 2),)))
    each_alone = []
    for pair in combinations(draft.active_pgs(), 2):
        prep.edit(draft, draft.get(Quest, "q"), party=pair)
        each_alone.append(fight.estimate(usual(draft, "s")).anyone_down)
    prep.edit(draft, draft.get(Quest, "q"), party=(), drawn=2)
    answer = fight.estimate(usual(draft, "s"), 60_000)
    assert answer.anyone_down == near(mean(each_alone))
    assert extreme_parties(answer.fates, 2) == ((0, 1), (2, 3))


@pytest.mark.parametrize(
    "fields", [{}, {"least": 1}, {"takers": Takers.BEST}, {"takers": Takers.NAMED, "named": ("1", "4", "5")}]
)
def test_a_prepared_tests_odds_are_the_average_over_the_parties(fields):
    people = [pg(str(n), 9, "1", scores=Scores(n + 3, 5, 5, 5, 5, 5)) for n in range(6)]
    draft = written(people, scene("s"), prepared := check("c", "s", -1, **fields))
    sheets = [draft.sheet(each.id) for each in people]
    each_party = [
        PreparedOdds(draft, prepared, ExpectedParty(list(each), 3)).at(-1) for each in combinations(sheets, 3)
    ]
    assert PreparedOdds(draft, prepared, ExpectedParty(sheets, 3)).at(-1) == mean(each_party)


def test_a_finale_is_forecast_with_the_wounds_that_they_arrive_with():
    cast = (Cast("bandit", 4),)
    draft = written(
        [*FOUR, BANDIT, *KNOWN_ACTIONS], scene("road", fight_damage="2d6"), scene("end", cast=cast)
    )
    finale = usual(draft, "end")
    rested, wounded = fight.estimate(replace(finale, approach=None)), fight.estimate(finale)
    assert rested.loss < 0.03 and wounded.loss > 0.2
    assert wounded.loss == pytest.approx(whole(draft).danger["end"].loss, abs=0.015)
    prep.edit(draft, draft.get(Scene, "road"), rest=True)
    assert fight.estimate(usual(draft, "end")).loss == near(rested.loss)


def test_an_archer_shoots_into_the_melee_every_other_turno_unless_a_blade_does_more():
    def played(archer):
        fought = replace(facing([archer, FOUR[0]], [BANDIT]), usual=USUAL)
        ready = shooters.as_played(fought, known := Fighters()).party[0]
        return ready.tactic, known.of(ready, is_foe=False).moves(
            known.conditions.of(ready.sheet), 20
        ).attack.shot

    archer = pg("archer", 15, "", scores=Scores(5, 5, 5, 9, 5, 5), items=(BOW,))
    tactic, chance = played(archer)
    assert (tactic.aims, chance) == (True, Fraction(1, 2))
    sword = replace(BOW, id="sword", name="Spada", range=None)
    assert played(replace(archer, items=(BOW, sword)))[1] is None


def test_the_range_covers_what_is_not_fixed_and_each_end_is_what_adopting_it_gives():
    draft = written([*FOUR, BANDIT, *KNOWN_ACTIONS], scene("s", cast=(Cast("bandit", 4),)))
    ambush = usual(draft, "s")
    *_rough, found = spread.of(ambush, answer := fight.estimate(ambush))
    (least, most), telling = found.bounds, found.most_telling(4)
    assert least < answer.anyone_down / 2 and most > answer.anyone_down + 0.3
    assert {least, most} <= {each.answer.anyone_down for each in telling}
    worst = max(telling, key=lambda each: each.answer.anyone_down).assumption
    prep.edit(draft, draft.get(Scene, "s"), conduct=worst.fixed_in(Conduct()))
    (narrower,) = spread.of(ambush := usual(draft, "s"), answer := fight.estimate(ambush), [500])
    assert (worst, answer.anyone_down) == (("foes_aim", Aim.WEAKEST), most)
    assert "foes_aim" not in {each.assumption.field for each in narrower.variants}


def test_combined_actions_do_better_than_any_one():
    ambush = usual(written([*FOUR, BANDIT, *KNOWN_ACTIONS], scene("s", cast=(Cast("bandit", 5),))), "s")
    *_rough, compared = spread.tactics(ambush)
    singly = min(answer.anyone_down for conduct, answer in compared if len(conduct.actions) == 1)
    assert compared[0][1].anyone_down < singly - Fraction(3, 100)


def test_foes_who_finish_off_the_fallen_kill_them():
    spared, finished = (
        fight.estimate(
            facing(
                [pg("a", 4, "0"), pg("b", 99, "1")],
                [png("x", 9, "4", need_to_parry=9)],
                house=CERTAIN,
                foes_aim=Aim.WEAKEST,
                finishes_off=each,
            ),
            10,
        )
        for each in (False, True)
    )
    assert (spared.anyone_dead, finished.anyone_dead, finished.win) == (0, 1, 1)


def test_tuning_changes_that_scene_alone_and_reaches_the_table():
    people = [*FOUR, BANDIT, png("boss", 20, "1d8")]
    cast = Cast("bandit", 2), Cast("boss", 0)
    draft = written(people, scene("ambush", cast=cast), scene("end", cast=cast))
    before = usual(draft, "ambush")
    casting.tune(draft, draft.get(Scene, "end"), [("bandit", "need_to_hit", 3), ("boss", "need_to_hit", 4)])
    assert (usual(draft, "ambush"), draft.sheet("bandit").character) == (before, BANDIT)
    assert [each.sheet.character.need_to_hit for each in usual(draft, "end").foes] == [3, 3, 4]
    playing.play(draft, "end")
    needs = [suggestions.attack_of(draft, "pg0", each).setup.need for each in draft.at_table()[4:]]
    assert needs == [3, 3, 4]


def test_a_witness_is_no_foe_and_is_named_with_all_else_that_is_left_out():
    people = [replace(FOUR[0], psionico=True), png("Oste", 10, "")]
    draft = written(people, scene("inn", cast=(Cast("Oste", 0),)))
    assert whole(draft).through == 1
    omitted = left_out.of_quest(Route(draft, draft.get(Quest, "q"), current=False))
    assert omitted == {Uncounted.POWERS: ["pg0"], Uncounted.WITNESS: ["Oste"]}
    assert verdicts.left_out(omitted).startswith("Not counted: the psionic powers of pg0; Oste, who")


def test_a_consequence_with_a_minus_is_refused_and_a_healing_heals():
    draft = written(FOUR[:1], scene("a", fight_damage="6"), scene("b"), check("c", "b"))
    with pytest.raises(Refusal) as caught:
        prep.edit_outcome(draft, "c", When.FAILURE, "damage", "-1d6")
    assert caught.value.code is Cause.NEVER_ABOVE_ZERO
    for when in (When.SUCCESS, When.FAILURE):
        prep.edit_outcome(draft, "c", when, "healing", "2")
    prep.edit(draft, draft.get(Scene, "b"), healing="3")
    assert whole(draft).fates[0].left == 15 - 6 + 2 + 3


def test_one_written_with_a_minus_in_an_older_file_is_named():
    draft = written(FOUR[:1], scene("s"), check("Fonte", "s", damage="-1d6"))
    assert left_out.of_quest(Route(draft, draft.get(Quest, "q"), current=False)) == {
        Uncounted.IDLE_AMOUNT: ["Fonte"]
    }
    prep.edit(draft, draft.get(Prepared, "Fonte"), cd=2)


def test_loot_that_heals_is_used_once_it_is_needed():
    parts = scene("a", loot=(replace(POTION, quantity=2),)), scene("b", fight_damage="11")
    assert forecast(FOUR[:1], *parts).fates[0].left == 15 - 11 + 5


def test_a_long_straight_quest_is_walked_to_its_end():
    assert quest.estimate(itinerary(FOUR, *(scene(str(n)) for n in range(150))), 50).through == 1


@pytest.mark.parametrize(
    ("percents", "risk"),
    [
        ((4, 0, 0), Risk.LEAST),
        ((5, 0, 0), Risk.LOW),
        ((25, 19, 4), Risk.HIGH),
        ((25, 20, 0), Risk.DEADLY),
        ((6, 0, 5), Risk.DEADLY),
    ],
)
def test_the_verdict_is_the_worst_that_applies(percents, risk):
    assert Dangers(*(Fraction(each, 100) for each in percents)).risk is risk


@pytest.mark.parametrize(("here", "party", "drawn"), [(TWELVE, ("pg01", "pg05", "pg07"), 2), (FOUR, (), 2)])
def test_who_comes_travels_with_the_quest(here, party, drawn):
    draft = written(TWELVE, scene("s"))
    prep.edit(draft, draft.get(Quest, "q"), party=("pg01", "pg05", "pg07"), drawn=2)
    quests.bring_in(other := written(here), quests.read(quests.export(draft, draft.get(Quest, "q")), "q"))
    assert (prep.quests(other)[-1].party, prep.quests(other)[-1].drawn) == (party, drawn)


@pytest.mark.parametrize(
    "typed", ["Veleno (PV -1d6 a tur", '"Veleno (PV -1d6 a turno, 6 turni)"', "Veleno ("]
)
def test_an_effect_whose_figures_cannot_be_read_is_refused_and_not_taken_for_a_name(typed):
    with pytest.raises(Refusal):
        item_lines.parse_effect(typed, [])


def test_a_fight_says_how_often_someone_arrives_already_down():
    sting = check("c", "a", -2, outcomes={When.FAILURE: PreparedOutcome(effect=POISON)})
    draft = written([*FOUR[:2], BANDIT], scene("a"), scene("s", cast=(Cast("bandit", 1),)), sting)
    answer, stands = fight.estimate(usual(draft, "s")), 1 - 0.7514
    assert answer.arrives_down == pytest.approx(2 * (1 - stands) / (2 - stands), abs=0.015)
    assert "Someone arrives already down or dead" in verdicts.of_fight(answer)


@pytest.mark.parametrize(("finishes_off", "is_said"), [(None, True), (False, True), (True, False)])
def test_few_deaths_are_put_down_to_mercy_only_if_the_foes_have_it(finishes_off, is_said):
    dangers = Dangers(Fraction(30, 100), Fraction(0), Fraction(2, 100))
    assert ("spared" in verdicts.dying(dangers, [Conduct(finishes_off=finishes_off)])) is is_said
