"""The table, a correction and a forecast get the same answers about a roll."""

from typing import get_args

import pytest
from msgspec.structs import replace

from fato_desk.campaign.model.events import Roll
from fato_desk.campaign.model.quest_records import (
    Exit,
    Prepared,
    PreparedOutcome,
    Quest,
    Scene,
    Trigger,
    When,
)
from fato_desk.campaign.model.setups import DODGING, CheckSetup, MeleeSetup, Setup, ShotSetup
from fato_desk.campaign.quests import playing, prep
from fato_desk.campaign.rolls import correcting, prepared_tests, rolling, rulebook, suggestions
from fato_desk.campaign.roster import belongings, catalogue, experience
from fato_desk.campaign.table import seating
from fato_desk.forecast import quest
from fato_desk.forecast.itinerary import Itinerary
from fato_desk.forecast.route import Route
from fato_desk.rules.abilities import Ability
from fato_desk.rules.characteristics import Characteristic, Scores, Task
from fato_desk.rules.effects import Effect
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.items import Item
from fato_desk.rules.melee import Move
from fato_desk.rules.refusal import Cause, Rule
from fato_desk.wording.item_lines import parse_many

LEAP = Ability("leap", "Balzo", active=True, bonus=4)
FALL = PreparedOutcome(
    damage="2", effect=Effect("", "Contuso", modifiers=Scores(-1)), items=(Item("", "Sasso"),)
)
WALL = Prepared("wall", "Muro", "s", outcomes={When.FAILURE: FALL})


def test_every_kind_of_setup_and_of_roll_is_in_the_rulebook_and_has_a_tab():
    assert set(rulebook.ROLL_KINDS) == {*get_args(Setup), *get_args(Roll)}
    assert set(suggestions.TABS) == set(get_args(Setup))


def test_a_new_kind_of_setup_is_not_taken_for_another(fight):
    class Prayer(ShotSetup, frozen=True):
        pass

    for ask in (suggestions.tab_of, lambda setup: fight.do(rolling.roll, ["ilvara"], setup)):
        with pytest.raises(KeyError):
            ask(Prayer())


@pytest.fixture
def armed(fight):
    fight.do(
        belongings.give,
        ["ilvara", "brigante"],
        parse_many("Spada 1d6+2, Arco 1d6+1 (30 m), Corpetto 1 (torso)"),
    )
    fight.do(seating.join, ["brigante"])
    fight.do(catalogue.set_house_rule, "debilitato", True)
    for part in (Quest("q", "Q"), Scene("s", "S", "q"), WALL):
        fight.do(prep.add, part)
    fight.hurt("ilvara", 16)
    return fight


def sheets(game):
    """Everyone as the rules see them, without the ids that effects and items happen to get."""
    return [
        (
            sheet.level(Gauge.VITALITA),
            sheet.level(Gauge.MOBILITA),
            sheet.health,
            state.names,
            state.stayed_up,
            items,
        )
        for sheet in map(game.campaign.sheet, game.campaign.at_table())
        for state, items in [
            (sheet.character.state, [(each.name, each.figures()) for each in sheet.character.items])
        ]
    ]


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize(
    ("setup", "dice"),
    [
        (MeleeSetup(Move.ATTACK, "brigante", 2, ("affondo",)), ("9 9 9 9 9", "1 1 1 1 1")),
        (MeleeSetup(Move.PARRY, "brigante", 2), ("9 9 9 9", "1 1 1 1")),
        (replace(DODGING, opponent="brigante"), ("1", "10")),
        (ShotSetup("brigante", cost_pm=2), ("1", "10")),
        (prepared_tests.setup_of(WALL), ("1", "10")),
        (CheckSetup(Characteristic.RESISTENZA, task=Task.STAYING_UP), ("1", "10")),
    ],
)
def test_a_corrected_roll_leaves_everyone_as_the_right_roll_would_have(armed, setup, dice, backwards):
    right, wrong = reversed(dice) if backwards else dice
    armed.do(rolling.roll, ["ilvara"], setup, [int(each) for each in right.split()])
    expected = sheets(armed)
    armed.file.undo()
    entry = armed.do(rolling.roll, ["ilvara"], setup, [int(each) for each in wrong.split()]).entries[0]
    assert sheets(armed) != expected
    now = correcting.as_entered(entry.event)._replace(dice=right)
    armed.do(correcting.correct, armed.file.journal.gauge_history, entry, now)
    assert sheets(armed) == expected


def test_resolving_a_roll_changes_nothing(armed):
    before = armed.snapshot()
    planned = rulebook.plan(armed.campaign, "ilvara", MeleeSetup(Move.ATTACK, "brigante", 1, ("botta",)))
    roll, (cost,), (wound,) = planned.resolve([(7, 1, 1, 1, 1)])
    assert (roll.verdict.wins, cost.pm, wound.target, wound.blow.formula) == (True, (1,), "brigante", "1d6+2")
    assert armed.snapshot() == before


@pytest.mark.parametrize(
    ("limits", "refusals", "through"),
    [
        ({}, [None, None], 0.7 * 0.7),
        ({"uses": 1}, [None, Rule.NO_USES_LEFT], 0.7 * 0.3),
        ({"cost_pm": 12}, [None, Rule.NOT_ENOUGH_PM], 0.7 * 0.3),
        ({"cost_pm": 99}, [Rule.NOT_ENOUGH_PM] * 2, 0.3 * 0.3),
        ({"cost_energia": 1}, [Cause.NOT_PSIONICO] * 2, 0.3 * 0.3),
    ],
)
def test_an_ability_that_the_table_refuses_gives_no_bonus_in_a_forecast(game, limits, refusals, through):
    game.do(catalogue.save_entry, replace(LEAP, free=True, **limits))
    game.do(experience.give_ability, "ilvara", "leap")
    gates = tuple(Exit(id, Trigger.FAILED, id) for id in "ab")
    tests = [Prepared(id, id, "s", ability="leap") for id in "ab"]
    for part in (Quest("q", "Q", party=("ilvara",)), Scene("s", "S", "q", exits=gates), *tests):
        game.do(prep.add, part)
    itinerary = Itinerary(Route(game.campaign, game.campaign.get(Quest, "q"), current=False))
    assert quest.estimate(itinerary).through == pytest.approx(through, abs=0.01)

    game.do(playing.play, "s")
    for test, refusal in zip(tests, refusals, strict=True):
        party = prepared_tests.party(game.campaign)
        ((_ilvara, check),) = prepared_tests.who_takes(game.campaign, test, party, at_table=True)
        assert check.bonus == (0 if refusal else 4)
        if refusal:
            assert game.refused(rolling.roll, ["ilvara"], prepared_tests.setup_of(test)) is refusal
        else:
            game.do(rolling.roll, ["ilvara"], prepared_tests.setup_of(test))
