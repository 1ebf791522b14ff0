import pytest

from fato_desk.campaign.model.records import Status
from fato_desk.campaign.roster import characters, effects, vitals
from fato_desk.campaign.table import giocate, seating, turns
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Characteristic, Scores
from fato_desk.rules.effects import Duration, Effect, EffectKind
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import Cause, Rule
from tests.game import PGS

TONICO = Effect("", "Tonico", EffectKind.POTION, Scores(resistenza=2), duration=Duration.TURNI, turni=2)


def rest_of_the_turno(game):
    """Who gets the turn from now until the turno ends."""
    order, turno = [], game.campaign.live.turno
    while game.campaign.live.turno == turno:
        order.append(game.campaign.live.current)
        game.do(turns.next_turn)
    return order


def seated(game):
    return [game.campaign.get(Character, each).name for each in game.campaign.at_table()]


def test_with_no_giocata_the_table_holds_the_active_pgs(game):
    game.do(characters.set_archived, "ilvara", True)
    assert seated(game) == ["Dorrek", "Teodrin"]
    assert game.refused(turns.next_turn) is Cause.NO_GIOCATA


def test_next_passes_over_those_who_cannot_act(fight):
    fight.hurt("ilvara", 16)
    assert rest_of_the_turno(fight) == ["dorrek", "teodrin"]
    assert fight.refused(turns.give_turn, ["ilvara"]) is Rule.CANNOT_ACT
    fight.do(vitals.change_gauge, PGS, Gauge.VITALITA, "30")
    assert fight.refused(turns.next_turn) is Cause.NOBODY_CAN_ACT


@pytest.mark.parametrize("mover", PGS)
@pytest.mark.parametrize("row", range(4))
def test_moving_a_row_skips_nobody_and_nobody_acts_twice(fight, mover, row):
    fight.do(turns.next_turn)
    fight.do(seating.move, [mover], row)
    assert rest_of_the_turno(fight) == ["ilvara", "teodrin"]


def test_leaving_and_rejoining_gives_no_second_turn(fight):
    fight.do(turns.next_turn)
    fight.do(seating.leave, ["dorrek", "ilvara"])
    fight.do(seating.join, ["dorrek", "ilvara"])
    assert rest_of_the_turno(fight) == ["teodrin", "ilvara"]


def test_posting_out_of_order(fight):
    fight.do(turns.toggle_acted, ["ilvara"])
    fight.do(turns.give_turn, ["teodrin"])
    assert rest_of_the_turno(fight) == ["teodrin", "dorrek"]
    fight.do(turns.end_turno)
    assert (fight.campaign.live.turno, fight.campaign.live.current) == (3, "dorrek")


def test_copies_are_cut_loose_and_never_reuse_a_number(fight):
    fight.hurt("brigante", 5)
    fight.do(seating.add_copies, "brigante", 3)
    fight.hurt(fight.named("Brigante 1"), 2)
    fight.post("Brigante 3 ride.")
    fight.do(characters.delete, fight.named("Brigante 3"))
    fight.do(seating.add_copies, "brigante", 1)
    assert seated(fight)[3:] == ["Brigante 1", "Brigante 2", "Brigante 4"]
    assert [fight.level(each) for each in ("brigante", *fight.campaign.at_table()[3:])] == [9, 12, 14, 14]
    assert [each.name for each in fight.campaign.roster()] == ["Brigante", "Dorrek", "Ilvara", "Teodrin"]


@pytest.mark.parametrize("typed", ["3 Briganti", "3 briganti", "3x Brigante", "brigante x3", " 3  brig"])
def test_three_briganti_means_three_copies_of_brigante(fight, typed):
    wanted = seating.parse_wanted(typed)
    assert (wanted.copies, [each.id for each in seating.candidates(fight.campaign, wanted)]) == (
        3,
        ["brigante"],
    )


@pytest.mark.parametrize(("as_then", "level"), [((), 18), (("dorrek",), 9)])
def test_resuming_offers_what_changed_meanwhile(fight, as_then, level):
    first = fight.campaign.live.id
    fight.hurt("dorrek", 9)
    fight.do(turns.next_turn)
    fight.start("Second")
    fight.do(vitals.rest_party)
    fight.start("Third")
    paused = fight.campaign.giocate(Status.PAUSED)
    assert [each.name for each in paused] == ["Second", "Guado"]
    (drift,) = giocate.drift(fight.campaign, paused[1])
    assert (drift.then.level(Gauge.VITALITA), drift.now.level(Gauge.VITALITA)) == (9, 18)
    fight.do(giocate.resume, first, as_then)
    assert (fight.level("dorrek"), fight.campaign.live.current) == (level, "ilvara")


def test_an_effect_counts_down_as_its_bearers_later_turns_end(fight):
    fight.do(effects.give_effect, ["dorrek", "ilvara"], TONICO)
    fight.hurt("ilvara", 16)  # a turn that is passed over counts too
    left = []
    for _ in range(3):
        rest_of_the_turno(fight)
        left.append(
            [[each.turni for each in fight.campaign.get(Character, who).state.effects] for who in PGS[:2]]
        )
    assert left == [[[2], [1]], [[1], []], [[], []]]
    assert fight.said(9, text="wears off") == ["Tonico wears off for Dorrek", "Tonico wears off for Ilvara"]


def test_one_undo_brings_back_the_turn_and_the_effect_that_expired(fight):
    fight.do(effects.give_effect, ["ilvara"], TONICO)
    fight.do(turns.end_turno)
    before = fight.snapshot()
    fight.do(turns.end_turno)
    assert fight.effects("ilvara") == []
    fight.file.undo()
    assert fight.snapshot() == before


def test_marking_twice_counts_an_effect_down_once(fight):
    fight.do(effects.give_effect, ["ilvara"], TONICO)
    for _ in range(3):
        fight.do(turns.toggle_acted, ["ilvara"])
    assert fight.campaign.get(Character, "ilvara").state.effects[0].turni == 1


def test_only_innate_modifiers_raise_the_maxima(game):
    game.do(effects.give_effect, ["ilvara"], TONICO)
    game.do(
        effects.give_effect, ["ilvara"], Effect("", "Tratto", EffectKind.PSIONIC_TRAIT, Scores(resistenza=1))
    )
    sheet = game.campaign.sheet("ilvara")
    assert (
        sheet.score(Characteristic.RESISTENZA),
        sheet.maximum(Gauge.VITALITA),
        sheet.maximum(Gauge.MOBILITA),
    ) == (9, 17, 22)


def test_effects_end_with_their_own_scontro_and_giocata(fight):
    first = fight.campaign.live.id
    fight.do(giocate.start_scontro)
    for duration in (Duration.SCONTRO, Duration.GIOCATA, Duration.UNTIL_REMOVED):
        fight.do(effects.give_effect, ["ilvara"], Effect("", duration.value, duration=duration))
    fight.start("Another")
    fight.do(giocate.close)
    fight.do(giocate.resume, first)
    assert fight.effects("ilvara") == ["scontro", "giocata", "until_removed"]
    fight.do(giocate.end_scontro)
    assert fight.effects("ilvara") == ["giocata", "until_removed"]
    fight.do(giocate.close)
    assert fight.effects("ilvara") == ["until_removed"]


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("name", "  ", Cause.NAME_EMPTY),
        ("name", "DÒRREK", Cause.NAME_TAKEN),
        ("name", "x" * 201, Cause.NAME_TOO_LONG),
        ("forza", 21, Cause.OUT_OF_RANGE),
        ("forza", 0, Cause.OUT_OF_RANGE),
        ("damage", "tanto", Cause.BAD_AMOUNT),
    ],
)
def test_a_bad_sheet_is_refused(game, field, value, cause):
    assert game.refused(characters.edit, "ilvara", field, value) is cause


def test_a_pngs_typed_figure_is_fixed_and_a_pgs_still_follows_its_resistenza(game):
    for character in ("brigante", "ilvara"):
        game.do(characters.edit, character, "vitalita", 40)
        game.do(characters.edit, character, "resistenza", 7)
    assert (game.level("brigante"), game.level("ilvara")) == (40, 41)
    game.do(characters.edit, "ilvara", "vitalita", None)
    assert game.level("ilvara") == 17
