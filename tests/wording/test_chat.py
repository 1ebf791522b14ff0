from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fato_desk.campaign import rolls, seating, turns, vitals
from fato_desk.campaign.setups import CheckSetup, MeleeSetup, ShotSetup
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.melee import Move
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.wording import chat
from fato_desk.wording.figures import percent
from fato_desk.wording.language import speaking

AT_MINUS_2 = CheckSetup(Characteristic.DESTREZZA, -2)


def line(game, *operation):
    step = game.do(*operation)
    with speaking("it"):
        return chat.pasteable(chat.line(game.campaign, step.events))


def test_a_request_and_its_outcome(game):
    assert line(game, rolls.request, ["ilvara", "dorrek"], AT_MINUS_2) == (
        "Richiesta: Ilvara e Dorrek, Test di Destrezza, CD -2: tirate 1d10."
    )
    assert line(game, rolls.roll, ["ilvara"], AT_MINUS_2, [3]) == (
        "Esito: Ilvara, Destrezza 7, CD -2, riesce con 1-4, dado 3: successo moderato (scarto 2)."
    )


@pytest.mark.parametrize(
    ("operation", "setup", "dice"),
    [
        (rolls.roll, AT_MINUS_2, [[2]]),
        (rolls.roll, MeleeSetup(Move.ATTACK, None, 2), [[7, 8, 2, 3]]),
        (rolls.roll, ShotSetup("ilvara"), [[4]]),
        (rolls.request, MeleeSetup(Move.ATTACK, None, 2), []),
    ],
)
def test_a_pngs_roll_gives_no_figure_away(game, operation, setup, dice):
    told = line(game, operation, ["brigante"], setup, *dice)
    assert "Brigante" in told
    assert not any(char.isdigit() for char in told)


def test_a_pngs_wounds_are_told_in_words(game):
    assert line(game, vitals.change_gauge, ["brigante"], Gauge.VITALITA, "10") == "Esito: Brigante grave."


def test_a_hidden_png_is_never_named(fight):
    fight.do(seating.join, ["brigante"], hidden=True)
    assert "Brigante" not in line(
        fight, rolls.roll, ["ilvara"], MeleeSetup(Move.PARRY, "brigante", 2), [1, 2, 3, 4]
    )
    assert "Brigante" not in line(fight, rolls.roll, ["ilvara", "brigante"], AT_MINUS_2, [3, 3])
    assert "Brigante" not in line(fight, rolls.request, ["ilvara", "brigante"], AT_MINUS_2)
    assert "Brigante" not in chat.summary(fight.campaign)
    with pytest.raises(Refusal) as caught:
        line(fight, rolls.roll, ["brigante"], AT_MINUS_2, [3])
    assert caught.value.code is Cause.HIDDEN


def test_the_summary_has_pgs_in_figures_and_pngs_in_words(game):
    game.start(people=["brigante", "dorrek"])
    game.hurt("dorrek", 9)
    game.hurt("brigante", 1)
    game.do(turns.end_turno)
    with speaking("it"):
        assert chat.summary(game.campaign) == "Fine turno 1 | Dorrek PV 9/18 PM 23/23 | Brigante ferito"


def test_a_line_keeps_accents_and_takes_the_prefix():
    assert chat.pasteable("Esito: [Niccolò] D’Abà 🗡️ <−2>\n", "§") == "§Esito: (Niccolò) D'Abà (-2)"


@given(st.text())
def test_any_name_pastes_safely(name):
    pasted = chat.pasteable(f"Esito: {name}")
    assert len(pasted.splitlines()) == 1
    assert not set(pasted) & set("<>[]\\\ufe0f\u200d")
    assert max(pasted) <= "\uffff"


def test_a_chance_that_is_not_certain_never_shows_as_certain():
    chances = [
        Fraction(0),
        Fraction(1, 10**6),
        Fraction(2, 5),
        Fraction(2072, 3125),
        1 - Fraction(1, 10**6),
        Fraction(1),
    ]
    with speaking("it"):
        assert list(map(percent, chances)) == ["0%", "<0,1%", "40%", "66,3%", ">99,9%", "100%"]
