import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fato_desk.campaign.model.validation import checked_item
from fato_desk.campaign.roster import belongings
from fato_desk.campaign.table import seating
from fato_desk.exchange.party import party_rows
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Characteristic, Scope, Scores, Task
from fato_desk.rules.effects import Duration, Effect
from fato_desk.rules.items import MONEY, Item, Location, Profile, money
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
    assert fight.untold()[0] == "Dorrek gets 4 monete from Brigante."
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
