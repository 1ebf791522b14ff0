import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fato_desk.campaign.model import plurals
from fato_desk.campaign.model.validation import checked_item
from fato_desk.campaign.roster import belongings
from fato_desk.campaign.table import seating
from fato_desk.exchange.sheets.party import party_rows
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Characteristic, Scope, Scores, Task
from fato_desk.rules.effects import Duration, Effect
from fato_desk.rules.items import MONEY, Item, ItemKind, Location, Profile, money
from fato_desk.rules.melee import OffHand
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.wording.item_lines import as_line, parse, parse_checked, parse_many
from tests.campaign.rolls.test_attacks import give


def carried(game, character):
    return [as_line(each) for each in game.campaign.get(Character, character).items]


@pytest.mark.parametrize(
    ("typed", "item"),
    [
        ("Spada 1d6 + 2", Item("", "Spada", profiles=(Profile("1d6+2"),))),
        (
            "Ascia d8+FOR taglio / 1d4",
            Item("", "Ascia", profiles=(Profile("d8+FOR", "taglio"), Profile("1d4"))),
        ),
        ("Arco lungo 1d6 30 m", Item("", "Arco lungo", profiles=(Profile("1d6"),), range=30)),
        ("Balestra 1d8", Item("", "Balestra", profiles=(Profile("1d8"),), range=0)),
        ("Corpetto 2", Item("", "Corpetto", protection=2)),
        ("Elmo 2 testa", Item("", "Elmo", protection=2, covers=(Location.TESTA,))),
        ("Elmo 1", Item("", "Elmo", protection=1, covers=(Location.TESTA,))),
        ("Frecce 20", Item("", "Frecce", 20)),
        ("Torce 3", Item("", "Torce", 3)),
        ("Pozione di cura 2d4", Item("", "Pozione di cura", heals="2d4")),
        ("Pozione +5 PV", Item("", "Pozione", heals="5")),
        (
            "Pozione di forza For +2 3 turni",
            Item(
                "",
                "Pozione di forza",
                effect=Effect("", "", modifiers=Scores(2), duration=Duration.TURNI, turni=3),
                used_up=True,
            ),
        ),
        ("3 torce", Item("", "torce", 3)),
        ("Torce x3", Item("", "Torce", 3)),
        ("Corda 10 m", Item("", "Corda 10 m")),
        ("Lettera (sigillata, per il re)", Item("", "Lettera", note="sigillata, per il re")),
        ("20 monete", money(20)),
        ("1.000 monete", money(1000)),
        ("1 000 Monete", money(1000)),
        ("monete 12.500", money(12500)),
        ("2d6 monete", replace(money(1), quantity_dice="2d6")),
        ("Monete 2D6+3", replace(money(1), quantity_dice="2d6+3")),
        ("1d4 frecce", Item("", "frecce", quantity_dice="1d4")),
        ("–2 torce", Item("", "torce", -2)),
        ("Candela 4", Item("", "Candela", 4)),
        ("Corda (2)", Item("", "Corda", 2)),
        ("Maglio 2", Item("", "Maglio", 2)),
        ("Carne cotta 2", Item("", "Carne cotta", 2)),
        ("Spada +1", Item("", "Spada +1")),
        ("Vecchia corazza (3)", Item("", "Vecchia corazza", protection=3)),
        ("Mantello protezione 1", Item("", "Mantello", protection=1)),
        ("Cappuccio 1 (testa)", Item("", "Cappuccio", protection=1, covers=(Location.TESTA,))),
        ("Benda 1d4", Item("", "Benda", heals="1d4")),
        ("20 monete d'argento", Item("", "monete d'argento", 20)),
    ],
)
def test_items_as_people_type_them(typed, item):
    assert parse(typed) == item


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Spada 1d", Cause.BAD_AMOUNT),
        ("Spada 1d6+XYZ", Cause.BAD_AMOUNT),
        ("Spada 1d6*2", Cause.BAD_AMOUNT),
        ("1d6", Cause.BAD_ITEM),
        ("1.5 monete", Cause.BAD_ITEM),
        ("2,5 monete", Cause.BAD_ITEM),
        ("2d6*10 monete", Cause.BAD_ITEM),
        ("Spada 1d6 2", Cause.BAD_ITEM),
        ("2d6 monete", Cause.NOT_A_NUMBER),
        ("Spada 1d6 / boh", Cause.BAD_ITEM),
        ("Corpetto 200", Cause.OUT_OF_RANGE),
        ("0 torce", Cause.OUT_OF_RANGE),
        ("x" * 5000, Cause.TEXT_TOO_LONG),
    ],
)
def test_an_invalid_item_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal) as caught:
        parse_checked(typed)
    assert caught.value.code is cause


WORDS = st.one_of(
    st.sampled_from(["Arco", "Pozione di cura", "Elmo", "Frecce", "monete", "torso", "3 turni"]),
    st.text('ad1 ,;()"/x+è', min_size=1, max_size=9),
).filter(str.strip)
EFFECTS = st.builds(
    Effect,
    st.just(""),
    WORDS,
    modifiers=st.sampled_from([Scores(), Scores(1, -2)]),
    bonus=st.integers(-2, 2),
    scope=st.sampled_from([Scope(), Scope((Characteristic.MIRA,), (Task.CLIMBING,))]),
    duration=st.sampled_from(Duration),
    vitalita_per_turn=st.sampled_from(["", "-1d4+1"]),
    dice=st.integers(-1, 1),
    secret=st.booleans(),
)
ITEMS = st.builds(
    Item,
    st.just(""),
    WORDS,
    quantity=st.integers(1, 3),
    note=st.just("") | WORDS,
    equipped=st.booleans(),
    profiles=st.lists(
        st.builds(Profile, st.sampled_from(["3", "FOR+1", "2d6-1"]), st.just("") | WORDS), max_size=2
    ).map(tuple),
    off_hand=st.none() | st.sampled_from(OffHand),
    range=st.sampled_from([None, 0, 30]),
    protection=st.integers(0, 2),
    against=st.dictionaries(WORDS, st.integers(0, 3), max_size=2),
    covers=st.sets(st.sampled_from(Location)).map(tuple),
    effect=st.none() | EFFECTS,
    used_up=st.booleans(),
    heals=st.sampled_from(["", "1d6"]),
    said_to_be=st.sampled_from([None, ItemKind.WEAPON, ItemKind.ARMOUR, ItemKind.THING]),
    ammunition=st.just("") | WORDS,
).map(checked_item)


@given(st.lists(ITEMS, max_size=3))
def test_any_items_come_back_from_their_lines(items):
    items = [replace(each, range=each.range if each.profiles else None) for each in items]
    assert parse_checked("; ".join(map(as_line, items))) == items


def test_what_was_typed_once_is_known_by_its_name_and_piles_up(game):
    give(game, "dorrek", "Spada 1d6+2, 2 torce, 9 monete")
    give(game, "dorrek", "1 Torce, -4 monete, -1 spada")
    give(game, "ilvara", "spada")
    assert (carried(game, "dorrek"), carried(game, "ilvara")) == (["3 torce", "5 monete"], ["Spada (1d6+2)"])
    assert game.refused(belongings.give, ["dorrek"], parse_many("-6 monete")) is Cause.NOT_CARRIED


def test_a_potion_is_one_step_and_a_ring_works_while_it_is_worn(fight):
    fight.hurt("ilvara", 5)
    potion = give(fight, "ilvara", "2 Tonico (Des +1, 3 turni, cura 2)")
    before = fight.snapshot()
    fight.do(belongings.use, "ilvara", potion)
    assert (fight.level("ilvara"), fight.effects("ilvara"), carried(fight, "ilvara")[0][:6]) == (
        13,
        ["Tonico"],
        "Tonico",
    )
    fight.file.undo()
    assert fight.snapshot() == before
    ring = give(fight, "ilvara", "Anello (For +2)")
    assert fight.campaign.sheet("ilvara").scores.forza == 6
    fight.do(belongings.toggle_equipped, "ilvara", ring)
    assert fight.campaign.sheet("ilvara").scores.forza == 4


def test_loot_reaches_the_esito_and_the_resoconto_and_a_pngs_pockets_do_not(fight):
    fight.do(seating.join, ["brigante"])
    armour = give(fight, "brigante", "7 monete, Corpetto 2")
    assert fight.untold() == []
    fight.do(belongings.share_out, "brigante", MONEY, ["dorrek", "ilvara"])
    fight.do(belongings.hand_over, "brigante", armour, "ilvara")
    assert fight.untold()[0] == "Brigante hands 4 monete to Dorrek."
    assert carried(fight, "ilvara") == ["3 monete", "Corpetto (protezione 2, da parte)"]
    assert "Items\n- Dorrek: +4 monete\n- Ilvara: +3 monete, +1 Corpetto\n" in fight.resoconto(
        fight.campaign.live.id
    )


def test_a_spreadsheet_row_holds_them(game):
    give(game, "brigante", "Mazza 1d6, 7 monete, 2 Tonico (Des +1, 3 turni)")
    header, *rows = party_rows(game.campaign)
    assert dict(zip(header[-5:], rows[-1][-5:], strict=True)) == {
        "Protezione": 0,
        "Per colpirlo": 2,
        "Per pararlo": 2,
        "Oggetti": "Mazza (1d6); 2 Tonico (Des +1, 3 turni)",
        "Denaro": 7,
    }


def test_an_item_with_hundreds_of_dice_is_refused_by_its_length():
    with pytest.raises(Refusal):
        parse_checked("Spada (" + "d6 " * 490 + ")")


def test_a_damage_is_remembered_on_the_weapon_that_had_none_or_on_a_new_one(fight):
    give(fight, "ilvara", "Spada lunga, Punta di lancia, corda, Arco, Pugnale 1d4")
    sword, bow = belongings.weapons_without_damage(fight.campaign, "ilvara")
    fight.post()
    fight.do(belongings.remember_damage, "ilvara", sword.id, "", "1d6 + 1")
    fight.do(belongings.remember_damage, "ilvara", bow.id, "", "1d4")
    fight.do(belongings.remember_damage, "teodrin", None, "Ascia", "1d8")
    assert carried(fight, "ilvara")[::3] == ["Spada lunga (1d6+1)", "Arco (1d4, a distanza)"]
    assert (carried(fight, "teodrin"), fight.untold()) == (["Ascia (1d8)"], [])
    assert fight.refused(belongings.remember_damage, "teodrin", None, "Ascia", "molto") is Cause.BAD_AMOUNT


def test_a_comma_within_a_number_does_not_part_two_items():
    assert [as_line(each) for each in parse_many("1,000 coins,3 torce,Elmo 2,4 bende")[:2]] == [
        "1000 monete",
        "3 torce",
    ]


@pytest.mark.parametrize(
    ("several", "one"),
    [
        ("torce", "torcia"),
        ("Frecce di ferro", "Freccia di ferro"),
        ("pozioni curative", "pozione curativa"),
        ("chiavi grandi", "chiave grande"),
        ("fiale", "fiala"),
        ("sacchi", "sacco"),
        ("specchi", "specchio"),
        ("Pugnale", "Pugnale"),
        ("torches", "torch"),
    ],
)
def test_one_of_a_pile_has_its_singular(several, one):
    assert (plurals.singular_of_thing(several), plurals.alike(one, several)) == (one, True)


def test_a_pile_is_found_and_named_by_its_singular_or_its_plural(fight):
    give(fight, "dorrek", "3 torce, palo, pala, pozione (cura 2)")
    give(fight, "dorrek", "2 pozioni, -1 torcia, -1 torcia, -1 pala")
    assert carried(fight, "dorrek") == ["torcia", "palo", "3 pozioni (cura 2)"]
    assert fight.untold()[-4:-2] == ["Dorrek gets 2 pozioni.", "Dorrek loses torcia."]


def test_taking_by_name_heeds_the_figures_and_never_guesses_between_two(game):
    give(game, "dorrek", "Spada 1d6, Spada 1d4 taglio")
    assert game.refused(belongings.give, ["dorrek"], parse_many("-1 spada")) is Cause.WHICH_ITEM
    assert game.refused(belongings.give, ["dorrek"], parse_many("-1 Spada 1d8")) is Cause.NO_SUCH_FIGURES
    give(game, "dorrek", "-1 Spada 1d4")
    assert carried(game, "dorrek") == ["Spada (1d6)"]


def test_dice_decide_a_quantity_for_each_who_is_given_it(fight):
    fight.dice = [3, 4, 1, 1]
    fight.do(belongings.give, ["dorrek", "ilvara"], parse_many("2d6 monete"))
    assert fight.untold() == ["Dorrek gets 7 monete (2d6).", "Ilvara gets 2 monete (2d6)."]
    assert carried(fight, "dorrek") == ["7 monete"]


@pytest.mark.parametrize(("lot", "left"), [(1, [14, 3, 3]), (2, [13, 4, 3]), (3, [13, 3, 4])])
def test_sharing_heeds_the_quantity_counts_the_giver_and_draws_lots_for_the_rest(game, lot, left):
    party = ["dorrek", "ilvara", "teodrin"]
    give(game, "dorrek", "20 monete")
    game.dice = [lot]
    game.do(belongings.share_out, "dorrek", MONEY, party, 10)
    assert [carried(game, each) for each in party] == [[f"{each} monete"] for each in left]
    assert game.refused(belongings.share_out, "dorrek", MONEY, party, 15) is Cause.NOT_CARRIED


def test_nobody_gets_a_second_spare_thing_before_all_have_one(game):
    game.dice = [3, 2, 1]
    game.do(belongings.hand_out, ["dorrek", "ilvara", "teodrin"], parse_many("Anello, Corda, Mappa, Chiave"))
    found = [carried(game, each) for each in ("dorrek", "ilvara", "teodrin")]
    assert found == [["Mappa"], ["Corda"], ["Anello", "Chiave"]]


def test_a_bandage_says_whom_it_was_used_on(fight):
    fight.hurt("dorrek", 5)
    fight.do(belongings.use, "ilvara", give(fight, "ilvara", "3 bende (cura 2)"), "dorrek")
    assert (fight.untold()[-2], fight.level("dorrek")) == ("Ilvara makes use of benda on Dorrek.", 15)
