from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, ShotSetup
from fato_desk.campaign.rolls import rolling
from fato_desk.campaign.roster import characters, vitals
from fato_desk.campaign.table import seating, turns
from fato_desk.rules.character import Gender
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.melee import Move
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.store.journal import Filter
from fato_desk.wording import chat
from fato_desk.wording.figures import percent
from fato_desk.wording.language import speaking
from fato_desk.wording.pasting import parts_of, pasteable, with_speech

AT_MINUS_2 = CheckSetup(Characteristic.DESTREZZA, -2)


def line(game, *operation):
    step = game.do(*operation)
    with speaking("it"):
        return pasteable(chat.line(game.campaign, step.entries).text)


def test_a_request_and_its_outcome(game):
    assert line(game, rolling.request, ["ilvara", "dorrek"], AT_MINUS_2) == (
        "Richiesta: Ilvara e Dorrek, Test di Destrezza, CD -2: tirate 1d10."
    )
    assert line(game, rolling.roll, ["ilvara"], AT_MINUS_2, [3]) == (
        "Esito: Ilvara supera il Test di Destrezza: successo moderato "
        "(Destrezza 7, CD -2, riesce con 1-4, dado 3, scarto 2)."
    )


@pytest.mark.parametrize(
    ("operation", "setup", "dice"),
    [
        (rolling.roll, AT_MINUS_2, [[2]]),
        (rolling.roll, MeleeSetup(Move.ATTACK, None, 2), [[7, 8, 2, 3]]),
        (rolling.roll, ShotSetup("ilvara"), [[9]]),
        (rolling.request, MeleeSetup(Move.ATTACK, None, 2), []),
    ],
)
def test_a_pngs_roll_gives_no_figure_away(game, operation, setup, dice):
    game.start(people=["brigante", "ilvara"])
    told = line(game, operation, ["brigante"], setup, *dice)
    assert "Brigante" in told
    assert not any(char.isdigit() for char in told)


def test_a_pngs_wounds_are_told_in_words(game):
    game.start(people=["brigante"])
    assert (
        line(game, vitals.change_gauge, ["brigante"], Gauge.VITALITA, "10")
        == "Esito: Brigante è in gravi condizioni."
    )


def test_a_hidden_png_is_never_named(fight):
    fight.do(seating.join, ["brigante"], hidden=True)
    assert "Brigante" not in line(
        fight, rolling.roll, ["ilvara"], MeleeSetup(Move.PARRY, "brigante", 2), [1, 2, 3, 4]
    )
    assert "Brigante" not in line(fight, rolling.roll, ["ilvara", "brigante"], AT_MINUS_2, [3, 3])
    assert "Brigante" not in line(fight, rolling.request, ["ilvara", "brigante"], AT_MINUS_2)
    assert "Brigante" not in chat.summary(fight.campaign, ()).text
    with pytest.raises(Refusal) as caught:
        line(fight, rolling.roll, ["brigante"], AT_MINUS_2, [3])
    assert caught.value.code is Cause.HIDDEN


def summary(game):
    with speaking("it"):
        return chat.summary(game.campaign, game.file.journal.page(Filter(), 30)).text


def test_the_summary_has_pgs_in_figures_and_pngs_in_words(game):
    game.do(characters.edit, "brigante", "gender", Gender.MASCULINE)
    game.start(people=["brigante", "dorrek"])
    game.hurt("dorrek", 9)
    game.hurt("brigante", 1)
    game.do(turns.end_turno)
    assert summary(game) == "Fine turno 1 | Dorrek PV 9/18 PM 23/23 | Brigante: ferito | Tocca a Brigante"


def test_the_summary_names_the_turno_that_it_describes(fight):
    fight.do(turns.end_turno)
    fight.hurt("dorrek", 1)
    assert summary(fight).startswith("Turno 2 |")
    fight.do(turns.toggle_acted, fight.campaign.at_table())
    assert summary(fight).startswith("Fine turno 2 |")


@pytest.mark.parametrize(
    ("gender", "state"), [(Gender.FEMININE, "svenuta"), (Gender.MASCULINE, "svenuto"), (None, "senza sensi")]
)
def test_italian_agrees_with_a_gender_or_needs_none(game, gender, state):
    game.do(characters.edit, "ilvara", "gender", gender)
    told = line(game, vitals.change_gauge, ["ilvara"], Gauge.VITALITA, "16")
    assert told == "Esito: Ilvara subisce 16 danni e perde i sensi (0 PV su 16)."
    assert f"Ilvara PV 0/16 PM 21/21 {state} |" in summary(game)
    assert f"PM 21/21 {state} |" in summary(game)


def test_one_falls_senseless_only_once_and_dies_only_once(game):
    told = [
        line(game, vitals.change_gauge, ["ilvara"], Gauge.VITALITA, each) for each in ("16", "1", "9", "1")
    ]
    assert [each.partition(" e ")[2] for each in told] == [
        "perde i sensi (0 PV su 16).",
        "giace senza sensi (-1 PV su 16).",
        "muore (-10 PV su 16).",
        "giace senza vita (-10 PV su 16).",
    ]


def test_a_line_keeps_accents_and_takes_the_prefix():
    assert parts_of("Esito: [Niccolò] D’Abà 🗡️ <−2>\n", "§") == ["§Esito: (Niccolò) D'Abà (-2)"]


def test_speech_gets_its_own_marks_and_never_starts_a_line():
    assert parts_of(with_speech("<Chi va là?> e [ Io ] e <<tu>>")) == ["Fato: «Chi va là?» e «Io» e «tu»"]


def test_a_long_post_is_split_at_a_sentence_and_each_part_of_a_whisper_stays_one():
    text = "Piove forte. «Chi è? Fermi!» grida. Poi tace."
    assert parts_of(text, "§", "Il@vara", 34) == [
        "@Ilvara@Piove forte.",
        "@Ilvara@«Chi è? Fermi!» grida.",
        "@Ilvara@Poi tace.",
    ]


@given(st.text("ab .«»|!", max_size=200), st.integers(12, 40))
def test_splitting_keeps_every_letter_within_the_limit(text, limit):
    parts = parts_of(text, "-", limit=limit)
    assert all(len(each) <= limit and each[1] in "abF«" for each in parts)
    kept = "".join(each.removeprefix("-Fato:") for each in parts)
    assert [each for each in kept if each in "ab"] == [each for each in text if each in "ab"]


@given(st.text())
def test_any_name_pastes_safely(name):
    pasted = pasteable(f"Esito: {name}")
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


def test_a_name_made_only_of_emoji_is_spelled_out(game):
    game.do(characters.edit, "ilvara", "name", "🐺❄️")
    game.start()
    game.hurt("ilvara", 3)
    assert game.post().events[0].text.startswith("Wolf Face Snowflake takes 3")
