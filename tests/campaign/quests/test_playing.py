"""A quest at the table: its Tests' verdicts and consequences, and its exits."""

import pytest
from msgspec.structs import replace

from fato_desk.campaign.model.quest_records import (
    Cast,
    Exit,
    Prepared,
    PreparedOutcome,
    Quest,
    Scene,
    Takers,
    Trigger,
    When,
)
from fato_desk.campaign.quests import casting, exits, playing, prep
from fato_desk.campaign.rolls import correcting, prepared_tests, rolling, wounds
from fato_desk.campaign.rolls.correcting import as_entered
from fato_desk.campaign.roster import catalogue, characters
from fato_desk.campaign.table import giocate, newcomers
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Characteristic, Task
from fato_desk.rules.effects import Effect
from fato_desk.rules.items import Item, money
from fato_desk.rules.refusal import Cause, Refusal, Rule
from fato_desk.wording import check_lines
from fato_desk.wording.item_lines import parse_many
from tests.game import PGS

CLIMB = Prepared(
    "climb",
    "Scalare",
    "rupe",
    least=3,
    outcomes={
        When.SUCCESS: PreparedOutcome("In cima.", items=(Item("", "Piuma"),)),
        When.FAILURE: PreparedOutcome("Giù.\n\nSulle rocce.", "2", Effect("", "Contuso")),
        When.CRITICAL_FAILURE: PreparedOutcome(damage="5"),
        When.GROUP_SUCCESS: PreparedOutcome("Nessuno vi sente."),
        When.GROUP_FAILURE: PreparedOutcome("Vi hanno sentiti.", "1", foes_first=True),
    },
)


@pytest.fixture
def cliff(game):
    exits = Exit("a", Trigger.PASSED, "climb", "tana"), Exit("b", Trigger.FAILED, "climb", "agguato")
    for part in (
        Quest("q", "Passo", prize=(money(10), Item("", "Anello"))),
        Scene("rupe", "Rupe", "q", exits=exits),
        Scene("agguato", "Agguato", "q", (Cast("brigante", 2),), loot=(money(4),)),
        Scene("tana", "Tana", "q"),
        CLIMB,
    ):
        game.do(prep.add, part)
    game.do(playing.play, "rupe")
    return game


def roll(game, people, *dice):
    return game.do(
        rolling.roll, people, prepared_tests.setup_of(game.campaign.get(Prepared, "climb")), list(dice)
    )


def offered(game):
    return [way.to for way in playing.open_exits(game.campaign, playing.scene_at_table(game.campaign))]


def go_on(game):
    (way,) = playing.open_exits(game.campaign, playing.scene_at_table(game.campaign))
    game.do(playing.take_exit, way)


def carried(game, who):
    return [(each.name, each.quantity) for each in game.campaign.get(Character, who).items]


def test_a_mixed_result_tells_each_text_and_the_verdict_and_applies_the_consequences(cliff):
    before = cliff.snapshot()
    roll(cliff, PGS, 2, 10, 9)
    assert [cliff.level(each) for each in PGS] == [18 - 1, 16 - 5 - 1, 15 - 2 - 1]
    assert (carried(cliff, "dorrek"), cliff.effects("ilvara")) == ([("Piuma", 1)], ["Contuso"])
    told = cliff.untold()
    assert {"For Dorrek: In cima.", "For Ilvara and Teodrin: Giù. Sulle rocce.", "Vi hanno sentiti."} <= set(
        told
    )
    assert "Group Forza Test: the group fails, 1 of 3 passes (Dorrek), 3 were needed." in told
    assert offered(cliff) == ["agguato"]
    cliff.file.undo()
    assert cliff.snapshot() == before


def test_the_verdict_waits_for_the_last_die_and_one_who_is_down_fails(cliff):
    cliff.hurt("teodrin", 15)
    roll(cliff, ["dorrek"], 2)
    assert (offered(cliff), prepared_tests.still_to_roll(cliff.campaign, CLIMB)) == ([], ["ilvara"])
    roll(cliff, ["ilvara"], 2)
    assert (offered(cliff), cliff.level("teodrin")) == (["agguato"], 0)


def test_a_test_can_be_decided_without_the_missing_dice(cliff):
    cliff.do(rolling.request, PGS, prepared_tests.setup_of(CLIMB))
    roll(cliff, ["dorrek"], 2)
    cliff.do(playing.close_check, "climb")
    assert (offered(cliff), cliff.campaign.requests("ilvara")) == (["agguato"], [])


def test_correcting_a_die_moves_its_consequences_and_the_verdicts(cliff):
    step = roll(cliff, PGS, 2, 9, 2)
    (entry,) = [each for each in step.entries if getattr(each.event, "damage", "")]
    history = cliff.file.journal.gauge_history
    cliff.do(correcting.correct, history, entry, as_entered(entry.event)._replace(dice="2"))
    assert [cliff.level(each) for each in PGS] == [18, 16, 15]
    assert (cliff.effects("ilvara"), carried(cliff, "ilvara")) == ([], [("Piuma", 1)])
    assert (offered(cliff), cliff.campaign.live.ambushed) == (["tana"], False)
    assert "Nessuno vi sente." in cliff.untold() and "Vi hanno sentiti." not in cliff.untold()


def test_a_secret_test_tells_the_players_nothing(cliff):
    cliff.do(prep.edit, CLIMB, secret=True)
    roll(cliff, PGS, 2, 10, 9)
    assert (cliff.untold(), offered(cliff)) == ([], ["agguato"])


def test_the_whole_way_with_an_ambush_its_loot_and_the_reward(cliff):
    roll(cliff, PGS, 9, 9, 9)
    go_on(cliff)
    cliff.do(giocate.start_scontro)
    assert (cliff.seated()[:3], offered(cliff)) == (["Brigante 1", "Brigante 2", "Dorrek"], [])
    assert cliff.campaign.live.current == cliff.named("Brigante 1")
    for name in ("Brigante 1", "Brigante 2"):
        cliff.hurt(cliff.named(name), 14)
    cliff.do(playing.hand_out_loot, "agguato", PGS)
    go_on(cliff)
    assert (cliff.seated(), cliff.campaign.live.scontro) == (["Dorrek", "Ilvara", "Teodrin"], False)
    go_on(cliff)
    assert playing.is_quest_won(cliff.campaign)
    cliff.do(giocate.close, {}, PGS)
    assert [carried(cliff, each) for each in PGS] == [
        [("monete", 6)],
        [("monete", 4), ("Anello", 1)],
        [("monete", 4)],
    ]
    assert exits.scenes_walked(cliff.campaign, cliff.campaign.get(Quest, "q")) == (
        "Passo",
        ["rupe", "agguato", "tana"],
    )


def test_copies_and_deletions_keep_the_exits_whole(cliff):
    cliff.do(prep.duplicate, cliff.campaign.get(Quest, "q"), "copy")
    first, ambush, den = prep.scenes_of(cliff.campaign, cliff.campaign.get(Quest, "copy"))
    assert [(each.check, each.to) for each in first.exits] == [
        (first.checks[0], den.id),
        (first.checks[0], ambush.id),
    ]
    cliff.do(prep.delete, den)
    assert [each.to for each in cliff.campaign.get(Scene, first.id).exits] == [ambush.id]
    cliff.do(prep.move_to_scene, first.checks[0], ambush.id)
    assert cliff.campaign.get(Scene, first.id).exits == ()


def test_pngs_are_added_by_name_or_made_on_the_spot(cliff):
    den = cliff.campaign.get(Scene, "tana")

    def listed(typed):
        return newcomers.read(cliff.campaign, newcomers.pieces_of(cliff.campaign, typed))

    for typed in ("2 briganti e 2 Lupi, 1 lupo", "Brigante; Ezio"):
        cliff.do(casting.add, den, listed(typed))
    cast = prep.cast_of(cliff.campaign, cliff.campaign.get(Scene, "tana"))
    assert [(png.name, each.copies) for png, each in cast] == [("Brigante", 3), ("Lupo", 3), ("Ezio", 0)]
    assert cliff.refused(casting.add, den, listed("Dorrek")) is Cause.ONLY_PNG


DES = Characteristic.DESTREZZA


@pytest.mark.parametrize(
    ("typed", "name", "fields"),
    [
        ("Scassinare, Destrezza -2", "Scassinare", {"characteristic": DES, "cd": -2}),
        ("Scassinare des −2", "Scassinare", {"characteristic": DES, "cd": -2}),
        (
            "Su, per la porta 2; Test di Destrezza, CD +1",
            "Su, per la porta 2",
            {"characteristic": DES, "cd": 1},
        ),
        (
            "Ascoltare -1",
            "Ascoltare",
            {"characteristic": Characteristic.PERCEZIONE, "task": Task.LISTENING, "cd": -1},
        ),
        (
            "Nuotare nel fiume, +1, almeno 3 su 4",
            "Nuotare nel fiume",
            {"task": Task.SWIMMING, "cd": 1, "least": 3},
        ),
        ("Lift it, Forza, the best, secret", "Lift it", {"takers": Takers.BEST, "secret": True}),
        (
            "Fumo, Forza 2, 1d4+1 danni",
            "Fumo",
            {"cd": 2, "outcomes": {When.FAILURE: PreparedOutcome(damage="1d4+1")}},
        ),
    ],
)
def test_a_test_is_typed_as_one_line(game, typed, name, fields):
    blank = Prepared("id", "", "scene")
    assert check_lines.parse(game.campaign, typed, blank) == replace(blank, name=name, **fields)


def test_a_line_that_names_nothing_to_roll_on_is_refused(game):
    with pytest.raises(Refusal) as caught:
        check_lines.parse(game.campaign, "Scassinare, -2", Prepared("id", "", "scene"))
    assert caught.value.code is Cause.NO_CHARACTERISTIC


@pytest.mark.parametrize("is_asked", [False, True])
def test_armour_is_no_help_against_a_tests_damage(cliff, is_asked):
    cliff.do(characters.edit, "dorrek", "protection", 2)
    cliff.do(catalogue.set_house_rule, "ask_damage", is_asked)
    roll(cliff, ["dorrek"], 10)
    if is_asked:
        assert cliff.level("dorrek") == 18
        cliff.do(wounds.settle, [cliff.campaign.owed_blows()[0].id], "5")
    assert cliff.level("dorrek") == 13


def test_loot_is_handed_out_again_only_if_the_fato_insists_even_on_another_evening(cliff):
    cliff.do(playing.hand_out_loot, "agguato", ["dorrek"])
    assert cliff.refused(playing.hand_out_loot, "agguato", ["dorrek"]) is Rule.LOOT_ALREADY_GIVEN
    cliff.do(giocate.close)
    cliff.do(playing.play, "agguato")
    assert cliff.refused(playing.hand_out_loot, "agguato", ["dorrek"]) is Rule.LOOT_ALREADY_GIVEN
    cliff.do(playing.hand_out_loot, "agguato", ["dorrek"], overrule=True)
    assert cliff.campaign.get(Character, "dorrek").items == (money(8),)


def test_a_correction_takes_back_just_what_the_dice_gave(cliff):
    cliff.do(prep.edit_outcome, "climb", When.SUCCESS, "items", tuple(parse_many("2d6 monete, 3 monete")))
    cliff.do(playing.hand_out_loot, "agguato", ["ilvara"])
    cliff.dice = [6, 5]
    entry = roll(cliff, ["ilvara"], 2).entries[0]
    assert cliff.campaign.get(Character, "ilvara").items == (money(18),)
    cliff.do(
        correcting.correct,
        cliff.file.journal.gauge_history,
        entry,
        as_entered(entry.event)._replace(dice="9"),
    )
    assert cliff.campaign.get(Character, "ilvara").items == (money(4),)
