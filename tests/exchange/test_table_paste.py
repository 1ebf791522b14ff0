"""A stretch of the chat, pasted at the table."""

from datetime import datetime, timedelta

import pytest

from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup
from fato_desk.campaign.rolls import rolling
from fato_desk.exchange import chat_log, table_paste
from fato_desk.exchange.table_paste import Fit
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.melee import Move
from fato_desk.store.journal import Filter
from tests.game import PGS

LOOK = CheckSetup(Characteristic.MIRA)


def at(minutes):
    return f"{datetime.now() + timedelta(minutes=minutes):%H:%M}"


def die(minutes, name, face, sides=10):
    return f"{at(minutes)} {name} lancia 1d{sides}: Risultato {face}"


def read(game, *lines):
    latest = game.file.journal.page(Filter(), 99)
    return table_paste.read(
        game.campaign, "\n".join(lines), latest, table_paste.Panel(LOOK), datetime.now().astimezone()
    )


def fits(paste):
    return sorted((each.dice.speaker, each.dice.faces, each.fit.name) for each in paste.rolls)


def accept(game, paste):
    game.do(table_paste.accept, [each for each in paste.rolls if each.fit is Fit.ANSWERS], [])


@pytest.mark.parametrize("direction", [1, -1])
def test_each_waiting_roll_takes_its_latest_die_and_is_then_known(fight, direction):
    fight.do(rolling.request, PGS, LOOK)
    lines = [
        die(-9, "Ilvara", 9),
        die(-4, "Dorrek", 15, 20),
        die(-3, "Ilvara", 4),
        die(-2, "Teodrin", 2),
        die(-1, "Ugo", 1),
    ]
    paste = read(fight, *lines[::direction])
    assert fits(paste) == [
        ("Dorrek", (15,), "NOT_A_D10"),
        ("Ilvara", (4,), "ANSWERS"),
        ("Ilvara", (9,), "SURPLUS"),
        ("Teodrin", (2,), "ANSWERS"),
        ("Ugo", (1,), "NOT_AT_TABLE"),
    ]
    accept(fight, paste)
    fight.do(rolling.request, ["ilvara"], LOOK)
    assert [each[2] for each in fits(read(fight, *lines))][1:4] == ["ENTERED", "SURPLUS", "ENTERED"]
    fight.file.undo()
    fight.file.undo()
    assert fits(read(fight, *lines)) == fits(paste)


def test_a_die_typed_by_hand_is_known_and_the_same_face_rolled_later_is_not(fight):
    fight.do(rolling.roll, ["ilvara"], LOOK, [3])
    fight.do(rolling.request, ["ilvara"], LOOK)
    assert fits(read(fight, die(-2, "Ilvara", 3))) == [("Ilvara", (3,), "ENTERED")]
    assert fits(read(fight, die(20, "Ilvara", 3))) == [("Ilvara", (3,), "ANSWERS")]


def test_a_pool_may_come_one_die_at_a_time_and_an_opposed_roll_takes_both_sides(fight):
    fight.do(rolling.request, ["dorrek"], MeleeSetup(Move.ATTACK, "ilvara"))
    hers = f"{at(-5)} A Ilvara esce 1 su 10, 2 su 10, 3 su 10, 7 su 10"
    assert fits(read(fight, die(-1, "Dorrek", 8))) == [("Dorrek", (8,), "WRONG_COUNT")]
    accept(fight, read(fight, hers, *(die(-1, "Dorrek", face) for face in (8, 8, 2, 9))))
    assert (
        "(8, 8, 2, 9) against 4 dice (1, 2, 3, 7): 3 successes against 1, hits. Ilvara takes"
        in fight.said()[0]
    )


def test_those_who_posted_since_the_turno_began_are_told_from_those_who_did_before(fight):
    paste = read(fight, f"{at(-30)} Dorrek [Riva] Aspetta.", f"{at(0)} Ilvara [Riva] Tende l'arco.")
    assert [(each.character, each.this_turno) for each in paste.posters] == [
        ("dorrek", False),
        ("ilvara", True),
    ]


@pytest.mark.parametrize(
    ("text", "faces", "sides"),
    [
        ("21:05 Ilvara ha lanciato 1 d10. Somma: 10.\n10\n", (10,), 10),
        ("21:06 Ilvara ha lanciato 4 d10. Somma: 28. Successi: 3.\r\n71092", (7, 10, 9, 2), 10),
        ("21:06 Ilvara ha lanciato 4 d10. Somma: 28.\n710", (), 10),
        ("Ilvara usa Forza: Forza 7, Umani 0, Oggetti 0, Dado d20 4 Totale 11.", (4,), 20),
        (
            '<div class="chat_row_D"> <span class="chat_time">11:22</span> <span>Ilvara</span>'
            " ha lanciato <span>2</span> <span>d10</span>. Somma: <span>11</span>. "
            '<span class="chat_dice_roll">1</span><span class="chat_dice_roll">10</span></div>',
            (1, 10),
            10,
        ),
    ],
)
def test_the_dice_of_the_newer_engine_are_read(text, faces, sides):
    assert [each[:3] for each in chat_log.read_stretch(text, ["Ilvara"])] == [("Ilvara", faces, sides)]
