import pytest
from hypothesis import given
from hypothesis import strategies as st

from fato_desk.rules import gauges
from fato_desk.rules.abilities import shortfall
from fato_desk.rules.characteristics import Characteristic, Scores, Task, band
from fato_desk.rules.check import Check
from fato_desk.rules.dice import parse_amount, parse_faces
from fato_desk.rules.house import DEFAULTS, FIGURES, HouseRules
from fato_desk.rules.melee import OffHand, gather_pool
from fato_desk.rules.ranged import Hindrance, aim
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.wording import breakdowns


def test_every_face_over_every_score_and_cd():
    for score in range(1, 21):
        for cd in range(-20, 21):
            for bonus in (-3, 0, 2):
                check = Check(score, cd, bonus)
                assert (check.judge(1).degree, check.judge(1).scarto) == ("critical_success", None)
                assert (check.judge(10).degree, check.judge(10).scarto) == ("critical_failure", None)
                for die in range(2, 10):
                    scarto = (score + cd) - (die - bonus)
                    passes = die - bonus < score + cd
                    degree = (
                        "failure"
                        if not passes
                        else "moderate_success"
                        if scarto in (1, 2)
                        else "full_success"
                    )
                    assert (check.judge(die).degree, check.judge(die).scarto) == (degree, scarto)


@pytest.mark.parametrize("die", [0, 11, -1])
def test_a_d10_has_ten_faces(die):
    with pytest.raises(Refusal):
        Check(7).judge(die)


def test_the_full_success_threshold_is_a_setting():
    assert Check(9, full_success_scarto=5).judge(5).degree == "moderate_success"
    assert Check(9, full_success_scarto=5).judge(4).degree == "full_success"


def test_bands():
    expected = ["impaired"] * 3 + ["average"] * 3 + ["trained"] * 2 + ["exceptional"] * 2 + ["superhuman"] * 2
    assert [band(score) for score in range(1, 13)] == expected


def test_sight_is_mira_and_the_other_senses_percezione():
    assert Task.OBSERVING.characteristic is Characteristic.MIRA
    senses = (Task.LISTENING, Task.SMELLING, Task.TASTING, Task.TOUCHING)
    assert {task.characteristic for task in senses} == {Characteristic.PERCEZIONE}


@pytest.mark.parametrize(
    ("vitalita", "word", "in_the_variant"),
    [
        (15, "illeso", "illeso"),
        (14, "ferito", "ferito"),
        (6, "ferito", "ferito"),
        (5, "grave", "grave"),
        (1, "grave", "grave"),
        (0, "svenuto", "debilitato"),
        (-4, "svenuto", "debilitato"),
        (-5, "svenuto", "inerme"),
        (-9, "svenuto", "inerme"),
        (-10, "morto", "morto"),
    ],
)
def test_health_in_words(vitalita, word, in_the_variant):
    assert gauges.health(vitalita, 15, DEFAULTS) == word
    assert gauges.health(vitalita, 15, HouseRules(debilitato=True)) == in_the_variant


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("7", [], 7),
        (" 1D6 + 2 ", [4], 6),
        ("d6", [3], 3),
        ("2d6−1", [1, 5], 5),
        ("1d6+for", [2], 10),
        ("1d6 + Forza - 1d4", [2, 3], 7),
        ("1d4-9", [2], 0),
    ],
)
def test_amounts(typed, faces, total):
    assert parse_amount(typed).roll(lambda sides: faces.pop(0), Scores(forza=8)).total == total


@pytest.mark.parametrize(
    "typed", ["", "tanti", "1 2", "-3", "1d", "0d6", "1d0", "7,5", "1d6+", "1d6++2", "٣"]
)
def test_what_is_not_an_amount_is_refused(typed):
    with pytest.raises(Refusal) as caught:
        parse_amount(typed)
    assert caught.value.code is Cause.BAD_AMOUNT


@pytest.mark.parametrize("typed", ["1000d1000", "1d1001", "10000", "9" * 5000, "60d6+60d6"])
def test_an_amount_past_the_limits_is_refused(typed):
    with pytest.raises(Refusal) as caught:
        parse_amount(typed)
    assert caught.value.code is Cause.AMOUNT_TOO_BIG


@given(st.text("0123456789dD+-− FORmir,/", max_size=14) | st.text(max_size=14))
def test_any_text_is_an_amount_that_reads_back_or_a_refusal(typed):
    try:
        amount = parse_amount(typed)
    except Refusal:
        return
    assert parse_amount(amount.text) == amount
    assert amount.roll(lambda sides: sides, Scores()).total >= 0


def test_typed_faces():
    assert parse_faces("8, 2 7/10") == (8, 2, 7, 10)
    for typed in ("11", "0", "", "3 x", "2.5"):
        with pytest.raises(Refusal):
            parse_faces(typed)


@pytest.mark.parametrize(
    ("hand", "size"), [(OffHand.ARMA_MANESCA, 2), (OffHand.ARMA_LEGGERA, 3), (OffHand.SHIELD, 4)]
)
def test_the_off_hand(hand, size):
    assert gather_pool(4, DEFAULTS, off_hand=hand).size == size


def test_a_pool_has_from_1_to_30_dice_and_succeeds_from_7():
    assert [gather_pool(4, DEFAULTS, situation=extra).size for extra in (-20, 40)] == [1, 30]
    assert gather_pool(5, DEFAULTS).count([1, 6, 7, 9, 10]) == 3


@pytest.mark.parametrize(
    ("hindrances", "metres", "cover", "target"),
    [
        ([], 0, 0, 9),
        ([Hindrance.MOVING], 0, 0, 5),
        ([Hindrance.UNAIMED], 0, 0, 3),
        ([Hindrance.MOUNTED], 0, 0, 6),
        ([Hindrance.INTO_MELEE], 0, 0, 5),
        ([], 1, 0, 7),
        ([], 10, 0, 7),
        ([], 11, 0, 5),
        ([Hindrance.MOUNTED], 10, -1, 3),
    ],
)
def test_a_shot_hits_at_or_under_mira_less_its_penalties(hindrances, metres, cover, target):
    shot = aim(9, DEFAULTS, hindrances, metres, cover)
    assert [die for die in range(1, 11) if shot.hits(die)] == list(range(1, target + 1))


def test_a_shot_always_hits_on_1_and_misses_on_10():
    assert aim(1, DEFAULTS, list(Hindrance)).hits(1)
    assert not aim(20, DEFAULTS).hits(10)


@pytest.mark.parametrize(
    ("cost", "balance", "trained", "words"),
    [
        (20, 2, False, "12 PE and one training, or 3 trainings"),
        (20, 16, False, "one training"),
        (20, 25, False, "one training"),
        (20, 7, True, "13 PE, or 3 trainings"),
    ],
)
def test_what_is_missing_counts_what_the_training_pays(cost, balance, trained, words):
    assert breakdowns.missing(shortfall(cost, balance, trained=trained, intuizione=6)) == words


def test_every_house_figure_has_a_source_and_a_default_within_its_bounds():
    assert set(FIGURES) == set(HouseRules.__struct_fields__) - {"id"}
    for field, figure in FIGURES.items():
        assert figure.bounds[0] <= getattr(DEFAULTS, field) <= figure.bounds[1]
