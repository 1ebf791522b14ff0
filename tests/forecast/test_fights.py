"""The fight against its worked figures, the exact duel, and fights played through the real operations."""

import itertools
import random
from fractions import Fraction
from functools import partial
from statistics import mean, pstdev

import pytest
from msgspec.structs import replace

from fato_desk import odds
from fato_desk.campaign.model import requests
from fato_desk.campaign.model.conduct import Aim, Allegiance, Conduct, Defence
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.setups import DODGING, STAYING_UP, MeleeSetup, ShotSetup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import rolling
from fato_desk.campaign.roster import effects
from fato_desk.campaign.table import giocate, sides, turns
from fato_desk.forecast import fight, lineup, tuning
from fato_desk.forecast.lineup import Combatant, Lineup
from fato_desk.forecast.tactics import Tactic
from fato_desk.rules.character import Character, Role, State
from fato_desk.rules.characteristics import Scores
from fato_desk.rules.effects import Duration, Effect
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.house import DEFAULTS
from fato_desk.rules.items import Item, Profile
from fato_desk.rules.melee import KNOWN_ACTIONS, Action, ActionKind, Move
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.rules.sheet import Sheet

_, CARICA, GUARDINGO, BOTTA, AFFONDO = KNOWN_ACTIONS
FENDENTE = Action("fendente", "Fendente", ActionKind.OFFENSIVA, 4, attack_dice=4)
MURO = Action("muro", "Muro", ActionKind.DIFENSIVA, 3, parry_dice=4)
BOW = Item("bow", "Arco", profiles=(Profile("1d6+1"),), range=30)
MAIL = Item("mail", "Cotta", protection=2)
BLEEDING = Effect("blood", "Sangue", vitalita_per_turn="-1d2")


def pg(name, vitalita, damage, **fields):
    fields.setdefault("scores", Scores(5, 5, 5, 5, 5, 5))
    offsets = {"vitalita": vitalita - 15} | fields.pop("offsets", {})
    return Character(name, name, damage=damage, offsets=offsets, **fields)


def png(name, vitalita, damage, **fields):
    return Character(name, name, Role.PNG, damage=damage, vitalita=vitalita, **fields)


def facing(party, foes, tactic=None, house=DEFAULTS, **conduct):
    return Lineup(
        tuple(Combatant(Sheet(each, (), house), tactic or Tactic()) for each in party),
        tuple(Combatant(Sheet(each, (), house)) for each in foes),
        Conduct(**conduct),
        KNOWN_ACTIONS,
        Conduct(Aim.FIRST, Aim.RANDOM),
    )


TWO = [pg("a", 16, "1d6+1"), pg("b", 14, "1d6")]
FOE = png("foe", 14, "1d6+1")


@pytest.mark.parametrize(
    ("actions", "foes_first", "win", "down", "turni"),
    [
        ((), False, 0.7227, 0.4600, 7.63),
        ((BOTTA,), False, 0.8821, 0.2835, 6.39),
        ((), True, 0.5808, 0.6035, 7.63),
    ],
)
def test_the_worked_fights(actions, foes_first, win, down, turni):
    answer = fight.estimate(
        facing(TWO, [FOE] * 2, Tactic(with_attack=actions), foes_first=foes_first), 200_000
    )
    assert (answer.win, answer.anyone_down) == pytest.approx((win, down), abs=0.004)
    assert answer.turni == pytest.approx(turni, abs=0.03)
    assert answer.win + answer.loss == 1


@pytest.mark.parametrize("foes_first", [False, True])
@pytest.mark.parametrize("items", [(), (MAIL,), (BOW,)])
def test_one_against_one_agrees_with_the_exact_duel(items, foes_first):
    duel = facing(
        [pg("a", 16, "1d6+1", items=items)], [png("foe", 18, "2d4", items=items)], foes_first=foes_first
    )
    rough = fight.estimate(duel, 60_000)
    exact = fight.made_exact(duel, rough)
    assert exact.is_exact and 0.05 < exact.win < 0.95
    assert rough.win == pytest.approx(exact.win, abs=0.007)


def test_the_worked_duel_is_exact_until_a_tactic_changes_something():
    heavy = Action("heavy", "Heavy", cost_pm=0, attack_dice=1)
    duel = facing([pg("a", 16, "1d6+1")], [png("foe", 14, "1d6")], Tactic(with_attack=(heavy,)))
    assert round(float(fight.made_exact(duel, fight.estimate(duel)).win) * 100, 3) == 91.637
    duel = facing([pg("a", 16, "1d6+1")], [FOE], Tactic(with_attack=(BOTTA,)))
    assert not fight.made_exact(duel, fight.estimate(duel)).is_exact


def let_effects_run(draft, party, between):
    """As a scene ends, each effect takes its toll for its remaining turni, or for three if it has no end."""
    for turno in itertools.count(1):
        borne = [
            (who, each)
            for who in party
            for each in draft.sheet(who).character.state.effects
            if each.each_turn
        ]
        if not borne:
            return
        draft.edit_live(turno=draft.live.turno + 1)
        for who in party:
            effects.count_down(draft, who)
        for who, effect in borne if turno == 3 else ():
            if effect.duration is not Duration.TURNI:
                effects.remove_effect(
                    draft, who, next(each for each in draft.sheet(who).effects if each.id == effect.id)
                )
        between()


def play_at_the_table(draft, luck, tactic):
    """One fight, by the operations that the window uses. It shares nothing with the forecast's tables."""
    party, foes = ([each.id for each in sides.seated(draft, a)] for a in (Allegiance.PARTY, Allegiance.FOE))
    fell = set()

    def standing(side):
        found = [each for each in side if draft.sheet(each).health.can_act]
        fell.update(set(side) - set(found))
        return found

    def paid_for(who, actions, setup):
        for action in actions:
            wider = replace(setup, actions=(*setup.actions, action.id))
            setup = setup if rolling.objections(draft, [who], wider) else wider
        return setup

    def is_over():
        return not all([standing(party), standing(foes)])

    while True:
        turno, who = draft.live.turno, draft.live.current
        for each in party + foes:
            if requests.awaited(draft, each, STAYING_UP):
                rolling.roll(draft, [each], STAYING_UP)
                if is_over():
                    break
        if not is_over() and draft.sheet(who).health.can_act:
            target = standing(foes)[0] if who in party else luck.choice(standing(party))
            if BOW in draft.sheet(who).character.items:
                rolling.roll(draft, [who], ShotSetup(target))
            elif who in party:
                attack = MeleeSetup(Move.ATTACK, target, draft.sheet(target).need(Move.ATTACK))
                rolling.roll(draft, [who], paid_for(who, tactic.with_attack, attack))
            else:
                defence = replace(DODGING, opponent=who)
                if tactic.defence is Defence.PARRY or rolling.objections(draft, [target], defence):
                    defence = MeleeSetup(Move.PARRY, who, draft.sheet(who).need(Move.PARRY))
                rolling.roll(draft, [target], paid_for(target, tactic.with_defence, defence))
        if not is_over():
            turns.next_turn(draft)
        if is_over():
            won = bool(standing(party))
            let_effects_run(draft, party, partial(standing, party))
            left = sum(max(0, draft.sheet(each).level(Gauge.VITALITA)) for each in party)
            return won, bool(fell & set(party)), turno, left


SMALL = [pg("a", 9, "1d6+1"), pg("b", 8, "1d4+FOR", scores=Scores(2, 8, 5, 5, 5, 5))]
PAIR = [png("x", 8, "1d6+1"), png("y", 8, "1d6", need_to_parry=3)]
RAGE = Effect("rage", "Furia", modifiers=Scores(forza=5), dice=3, duration=Duration.TURNI, turni=1)
TIRING = Effect("tired", "Fatica", mobilita_per_turn="-2d6")
MENDING = Effect("mending", "Rigenera", vitalita_per_turn="+2")


def bearing(character, *effects):
    return replace(character, state=State(effects=effects))


@pytest.mark.parametrize(
    ("party", "foes", "tactic", "house"),
    [
        pytest.param(
            SMALL, PAIR, Tactic(with_attack=(BOTTA, CARICA), defence=Defence.DODGE), {}, id="charge"
        ),
        pytest.param(SMALL, PAIR, Tactic(with_attack=(AFFONDO,), defence=Defence.DODGE), {}, id="dodge"),
        pytest.param(SMALL, PAIR, Tactic(with_defence=(GUARDINGO,)), {"success_face": 6}, id="guard"),
        pytest.param(
            [replace(each, offsets=each.offsets | {"mobilita": -12}) for each in SMALL],
            PAIR,
            Tactic(with_attack=(FENDENTE, BOTTA), with_defence=(MURO,)),
            {},
            id="PM run out",
        ),
        pytest.param(
            [replace(SMALL[0], items=(MAIL,)), replace(SMALL[1], items=(BOW,))],
            [replace(PAIR[0], items=(BOW, MAIL)), PAIR[1]],
            Tactic(),
            {},
            id="armour and bows",
        ),
        pytest.param(
            [bearing(SMALL[0], BLEEDING, TIRING), bearing(SMALL[1], RAGE)],
            [bearing(PAIR[0], BLEEDING), PAIR[1]],
            Tactic(with_attack=(FENDENTE,)),
            {},
            id="effects",
        ),
        pytest.param(
            [bearing(SMALL[0], MENDING), SMALL[1]], PAIR, Tactic(), {"debilitato": True}, id="debilitato"
        ),
    ],
)
def test_it_agrees_with_fights_played_through_the_real_operations(party, foes, tactic, house):
    house, luck, count = replace(DEFAULTS, **house), random.Random(3), 400
    start = Draft(Campaign([*party, *foes, *KNOWN_ACTIONS, FENDENTE, MURO, house]))
    giocate.start(start, "Fight", [each.id for each in (*party, *foes)])
    played = [
        play_at_the_table(Draft(start, lambda sides: luck.randint(1, sides)), luck, tactic)
        for _ in range(count)
    ]
    answer = fight.estimate(facing(party, foes, tactic, house))
    expected = answer.win, answer.anyone_down, answer.turni, sum(each.left for each in answer.fates)
    for seen, figure in zip(zip(*played, strict=True), expected, strict=True):
        assert mean(seen) == pytest.approx(figure, abs=3.5 * pstdev(seen) / count**0.5)


CERTAIN = replace(DEFAULTS, success_face=1)  # every die succeeds


def test_pm_run_out_when_the_costs_say():
    tactic = Tactic(with_attack=(FENDENTE,))
    answer = fight.estimate(facing([pg("a", 15, "1")], [png("x", 8, "1")], tactic, CERTAIN), 50, traced=True)
    assert answer.exhaustion == ("a", 1, 5)
    assert (answer.turni, answer.courses[0].pm) == (8, [20, 16, 12, 8, 4, 1, 1, 1])


@pytest.mark.parametrize(
    ("conduct", "turni"),
    [({}, 6), ({"flee_at": 1}, 2), ({"flee_at": 9}, 6), ({"leader": "y"}, 4), ({"leader": "gone"}, 6)],
)
def test_the_foes_flee(conduct, turni):
    foes = [png(name, 2, "1") for name in "xyz"]
    answer = fight.estimate(facing([pg("a", 15, "1")], foes, house=CERTAIN, **conduct), 20)
    assert (answer.win, answer.turni) == (1, turni)


def test_whom_each_side_strikes():
    party, foes = [pg("a", 15, "1"), pg("b", 9, "1")], [png(n, 2, "1", need_to_parry=9) for n in "xy"]

    def left(**conduct):
        return [each.left for each in fight.estimate(facing(party, foes, house=CERTAIN, **conduct), 20).fates]

    assert left(foes_aim=Aim.WEAKEST) == [15, 8]
    assert left(foes_aim=Aim.WEAKEST, party_aim=Aim.SPREAD) == [15, 7]


def test_a_fight_that_nobody_can_end_is_undecided_and_a_great_blow_kills():
    assert fight.estimate(facing([pg("a", 15, "0")], [png("x", 9, "0")]), 9)[1:3] == (0, 0)
    answer = fight.estimate(facing([pg("a", 15, "0")], [png("x", 9, "25")]), 9)
    assert (answer.anyone_dead, answer.loss, answer.fates[0].left) == (1, 1, 0)


def test_a_pg_among_the_foes_makes_the_rolls_opposed():
    twins = facing([pg("a", 1, "1")], [pg("b", 1, "1")])
    answer = fight.made_exact(twins, fight.estimate(twins))
    hit = odds.opposed_odds(4, 4)["win"]
    assert answer.win == hit / (1 - (1 - hit) ** 2)


def test_it_refuses_to_leave_anyone_out():
    for broken, cause in (
        (facing([pg("a", 9, "")], [FOE]), Cause.NO_DAMAGE),
        (facing(TWO, []), Cause.NO_FOES),
        (facing(TWO, [FOE] * 59), Cause.TOO_MANY_COMBATANTS),
    ):
        with pytest.raises(Refusal) as caught:
            fight.estimate(broken)
        assert caught.value.code is cause


def test_at_the_table_it_starts_from_the_present_state():
    draft = Draft(Campaign([pg("a", 3, "2"), png("x", 4, "3", need_to_parry=9), *KNOWN_ACTIONS, CERTAIN]))
    giocate.start(draft, "Fight", ["a", "x"])

    def wins():
        return fight.estimate(lineup.at_table(draft), 10).win

    assert wins() == 0
    rolling.roll(draft, ["a"], MeleeSetup(Move.ATTACK, "x", 2), [9] * 4)
    assert wins() == 0  # it has had its attack, though the turn has not moved on
    turns.toggle_acted(draft, ["x"])
    assert wins() == 1


def test_proposals_come_near_the_wanted_risk_and_are_what_they_say():
    ambush = facing(TWO * 2, [FOE] * 2)
    proposals = tuning.propose(ambush, Fraction(1, 4))
    assert len(proposals) == 3 and abs(proposals[0].answer.anyone_down - 0.25) < 0.07
    assert fight.estimate(tuning.adjusted(ambush, proposals[0].adjustments)) == proposals[0].answer


@pytest.mark.parametrize(("destrezza", "better"), [(9, Defence.DODGE), (2, Defence.PARRY)])
def test_the_better_defence_is_the_one_that_stops_more_blows(destrezza, better):
    hero = pg("a", 16, "1d6+1", scores=Scores(5, destrezza, 5, 5, 5, 5))
    wins = {each: fight.estimate(facing([hero], [FOE], Tactic(defence=each))).win for each in Defence}
    assert wins[Defence.BETTER] == wins[better] > min(wins.values()) + Fraction(1, 10)
