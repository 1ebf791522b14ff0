"""An attack is one step, and can be corrected as one."""

from fractions import Fraction

import pytest

from fato_desk.campaign.model.quest_records import Prepared, PreparedOutcome, Quest, Scene, When
from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, ShotSetup
from fato_desk.campaign.quests import prep
from fato_desk.campaign.rolls import correcting, last_moves, rolling, suggestions, wounds
from fato_desk.campaign.roster import belongings, catalogue, characters, effects
from fato_desk.campaign.secrets import disguises
from fato_desk.campaign.table import giocate, seating, turns
from fato_desk.odds import exact
from fato_desk.odds.blows import blow_odds
from fato_desk.odds.damage import damage_of
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Characteristic, Task
from fato_desk.rules.check import Check
from fato_desk.rules.dice import Successes, parse_pools
from fato_desk.rules.effects import Duration, Effect
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.items import Location
from fato_desk.rules.melee import Move
from fato_desk.rules.refusal import Cause
from fato_desk.wording import chat
from fato_desk.wording.item_lines import parse_many
from tests.game import PGS

HIT, MISS = [7, 8, 1, 1, 1], [1] * 5


def give(game, character, typed):
    game.do(belongings.give, [character], parse_many(typed))
    return game.campaign.get(Character, character).items[-1].id


@pytest.fixture
def brawl(fight):
    give(fight, "dorrek", "Spada 1d6+2 taglio, Pugnale 1d4")
    give(fight, "ilvara", "Arco 1d6 (30 m)")
    give(fight, "brigante", "Corpetto 2 (torso, 3 contro taglio)")
    fight.do(seating.add_copies, "brigante", 2)
    fight.do(giocate.start_scontro)
    fight.post("Via.")
    fight.first, fight.second = fight.campaign.at_table()[3:]
    return fight


def attack(game, dice=HIT, damage=(6,), **fields):
    game.dice = list(damage)
    return game.do(
        rolling.roll, ["dorrek"], MeleeSetup(Move.ATTACK, game.first, 2, ("botta",), **fields), dice
    )


def correct(game, entry, **fields):
    journal = game.file.journal
    (entry,) = journal.between(entry.id, entry.id)
    now = correcting.as_entered(entry.event)._replace(**fields)
    return game.do(correcting.correct, journal.gauge_history, entry, now).entries[0]


def test_it_is_one_entry_one_line_and_one_undo(brawl):
    before = brawl.snapshot()
    step = attack(brawl)
    assert (len(step.entries), brawl.level(brawl.first), brawl.level("dorrek", Gauge.MOBILITA)) == (1, 9, 22)
    assert brawl.said()[0].endswith(
        "hits. Brigante 1 takes 5 damage (Spada 1d6+2 = 8 taglio, Corpetto −3): "
        "Vitalità from 14 to 9. Dorrek spends 1 PM"
    )
    assert [line.partition(" (")[0] for line in brawl.untold()] == [
        "Dorrek uses Botta and hits Brigante 1, who now has a few wounds"
    ]
    brawl.file.undo()
    assert brawl.snapshot() == before


def test_armour_counts_where_it_is_worn_and_adds_up(brawl):
    attack(brawl, location=Location.TESTA)
    assert brawl.level(brawl.first) == 6
    brawl.do(characters.edit, brawl.first, "protection", 6)
    attack(brawl)
    assert (brawl.level(brawl.first), "takes no harm" in brawl.untold()[-1]) == (6, True)


def test_the_worked_figures():
    odds = blow_odds(Fraction(1), damage_of("1d6+2"), 4, 4)
    assert (odds.wounds, odds.fells) == (
        {0: Fraction(2, 6), **dict.fromkeys((1, 2, 3), Fraction(1, 6))},
        Fraction(1, 6),
    )
    assert list(exact.opposed_checks(Check(7), Check(5)).values()) == [Fraction(n, 25) for n in (12, 7, 6)]


@pytest.mark.parametrize(
    ("typed", "pools", "read"),
    [
        ("3", [5], Successes((3,))),
        ("0", [1], Successes((0,))),
        ("3", [1], (3,)),
        ("1 successo", [1], Successes((1,))),
        ("2 1", [4, 4], Successes((2, 1))),
        ("7 1", [2, 4], (7, 1)),
    ],
)
def test_successes_are_told_from_faces(typed, pools, read):
    assert parse_pools(typed, pools) == read


def test_a_count_of_successes_stands_for_the_faces(brawl):
    assert (
        brawl.refused(rolling.roll, ["dorrek"], MeleeSetup(Move.ATTACK, brawl.first, 2), Successes((7,)))
        is Cause.TOO_MANY_SUCCESSES
    )
    assert attack(brawl, Successes((2,))).events[0].verdict == "win"


def test_the_opening_is_the_last_attack_and_on_a_pngs_turn_its_opponents_defence(brawl):
    dagger = brawl.campaign.get(Character, "dorrek").items[1].id + ":0"
    attack(brawl, MISS, weapon=dagger)
    assert suggestions.usual_move(brawl.campaign, "dorrek").setup == MeleeSetup(
        Move.ATTACK, brawl.first, 2, ("botta",), weapon=dagger
    )
    shot = last_moves.turned_on(
        brawl.campaign, "ilvara", suggestions.usual_move(brawl.campaign, "ilvara").setup, brawl.first
    )
    assert shot.hindrances == ("into_melee",)
    brawl.do(rolling.roll, ["dorrek"], ShotSetup(brawl.first), [10])
    assert suggestions.usual_move(brawl.campaign, "dorrek", ranged=False).setup.actions == ("botta",)
    brawl.do(turns.give_turn, [brawl.first])
    for selected, defender in ((brawl.first, "dorrek"), ("teodrin", "teodrin")):
        roller, setup = suggestions.usual_move(brawl.campaign, selected)
        assert (roller, setup.move, setup.opponent) == (defender, Move.PARRY, brawl.first)
    brawl.do(giocate.end_scontro)
    assert last_moves.opponent_of(brawl.campaign, "dorrek") is None


def test_a_bows_range_is_taken_off_the_distance(brawl):
    event = brawl.do(rolling.roll, ["ilvara"], ShotSetup(brawl.first, distance=41), [5]).events[0]
    assert (event.shot.target, suggestions.usual_move(brawl.campaign, "ilvara").setup.distance) == (5, 41)


def test_a_correction_moves_the_blow_and_pays_no_pm_again(brawl):
    def levels():
        return brawl.level(brawl.first), brawl.level(brawl.second), brawl.level("dorrek", Gauge.MOBILITA)

    brawl.do(
        belongings.toggle_equipped, brawl.second, brawl.campaign.get(Character, brawl.second).items[0].id
    )
    entry = attack(brawl).entries[0]
    brawl.heal(brawl.first, 9)
    brawl.hurt(brawl.first, 1)
    entry = correct(brawl, entry, opponent=brawl.second)
    assert levels() == (13, 6, 22)
    fighting = [
        last_moves.opponent_of(brawl.campaign, each) for each in ("dorrek", brawl.first, brawl.second)
    ]
    assert (fighting, "Correction" in "".join(brawl.untold())) == ([brawl.second, None, "dorrek"], False)
    brawl.post()
    entry = correct(brawl, entry, figure=3)
    assert levels() == (13, 14, 22)
    brawl.dice = [4]
    entry = correct(brawl, entry, dice="3", weapon=brawl.campaign.get(Character, "dorrek").items[1].id + ":0")
    assert levels() == (13, 10, 22)
    assert [line[:19] for line in brawl.untold()] == ["Correction: Dorrek "]
    assert brawl.resoconto(brawl.campaign.live.id).count("Dorrek uses") == 1
    brawl.file.undo()
    assert levels() == (13, 14, 22)


def test_a_correction_takes_back_damage_that_was_owed_or_settled_since(brawl):
    for is_settled in (False, True):
        entry = brawl.do(rolling.roll, ["teodrin"], MeleeSetup(Move.ATTACK, brawl.first, 2), HIT[:4]).entries[
            0
        ]
        if is_settled:
            brawl.do(wounds.settle, [entry.event.owed], "5")
            assert brawl.level(brawl.first) == 11
        correct(brawl, entry, dice="0")
        assert (brawl.level(brawl.first), brawl.campaign.owed_blows()) == (14, [])


def test_a_corrected_test_changes_its_story_its_damage_and_its_groups_tally(fight):
    for part in (
        Quest("q", "Q"),
        Scene("s", "S", "q"),
        Prepared(
            "p",
            "P",
            "s",
            outcomes={When.SUCCESS: PreparedOutcome("Su."), When.FAILURE: PreparedOutcome(damage="1d6")},
        ),
    ):
        fight.do(prep.add, part)
    fight.do(catalogue.set_house_rule, "ask_damage", True)
    step = fight.do(rolling.roll, PGS, CheckSetup(Characteristic.FORZA, prepared="p"), [2, 5, 1])
    assert [each.target for each in fight.campaign.owed_blows()] == ["ilvara"]
    fixed = correct(fight, step.entries[1], figure=2)
    assert (fixed.event.story, fight.campaign.owed_blows()) == ("Su.", [])
    assert [line for line in fight.untold() if "Group" in line] == [
        "Group Forza Test: the group makes it, 3 of 3 pass, 2 were needed."
    ]


def test_an_opposed_test_waits_for_a_pgs_die_and_rolls_a_pngs(brawl):
    def sneaking(opponent):
        return CheckSetup(
            Characteristic.DESTREZZA,
            task=Task.SNEAKING,
            opponent=opponent,
            opposed_by=Characteristic.PERCEZIONE,
        )

    brawl.dice = [1]
    brawl.do(rolling.roll, ["ilvara"], sneaking(brawl.first), [2])
    assert brawl.untold()[-1].endswith(
        "Brigante 1 passes the Percezione Test: critical success. Brigante 1 wins."
    )
    brawl.do(rolling.roll, ["ilvara"], sneaking("dorrek"), [4])
    roller, setup = suggestions.half_rolled_against(brawl.campaign, "dorrek")
    assert brawl.do(rolling.roll, [roller], setup, [2]).events[0].rival.verdict == "tie"


def test_bleeding_takes_its_toll_as_each_later_turn_ends_whatever_the_armour(brawl):
    wound = Effect(
        "",
        "Sangue",
        duration=Duration.TURNI,
        turni=2,
        vitalita_per_turn="−2",
        mobilita_per_turn="-1",
        dice=-1,
    )
    brawl.do(effects.give_effect, ["dorrek", brawl.first], wound)
    seen = []
    for _ in range(4):
        brawl.do(turns.end_turno)
        seen.append((brawl.level("dorrek"), brawl.level(brawl.first)))
    assert (seen, brawl.level("dorrek", Gauge.MOBILITA)) == ([(18, 12), (16, 10), (14, 10), (14, 10)], 21)
    brawl.do(effects.give_effect, ["dorrek"], wound)
    assert attack(brawl, [1] * 4).events[0].throw.pool.size == 4
    assert "Dorrek PV 14/18 PM 20/23 (Sangue)" in chat.summary(brawl.campaign, ()).text
    assert (
        brawl.refused(effects.give_effect, ["dorrek"], Effect("", "X", vitalita_per_turn="2"))
        is Cause.NEEDS_SIGN
    )


def test_a_hidden_attackers_blow_is_told_without_it(brawl):
    brawl.do(disguises.toggle_hidden, [brawl.first])
    brawl.do(rolling.roll, [brawl.first], ShotSetup("ilvara"), [1])
    assert brawl.untold() == ["Ilvara takes 1 point of damage and is now at 15 PV of 16."]


def test_copies_take_their_originals_sheet_and_keep_their_wounds(brawl):
    brawl.hurt(brawl.first, 5)
    assert characters.outdated_copies(brawl.campaign, "brigante") == []
    brawl.do(characters.edit, "brigante", "vitalita", 20)
    brawl.do(characters.update_copies, "brigante")
    assert (brawl.level(brawl.first), brawl.level(brawl.second), brawl.seated()[3]) == (15, 20, "Brigante 1")
