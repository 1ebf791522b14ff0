"""A stretch of the chat is pasted at the table, and only what is new is kept."""

import random

import pytest

from fato_desk.campaign.model.events import Saying
from fato_desk.campaign.model.records import DiceFate
from fato_desk.campaign.model.setups import CheckSetup
from fato_desk.campaign.rolls import rolling
from fato_desk.campaign.story import chat_posts, posts
from fato_desk.campaign.story.addresses import Address
from fato_desk.campaign.table import giocate, seating, turns
from fato_desk.exchange.chat import chat_log, table_paste
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.refusal import Cause
from fato_desk.store.journal import Filter
from tests.chat_lines import at, die
from tests.samples import LOG_HTML, LOG_TEXT


def kept(game):
    return [each.said.text or each.said.faces for each in chat_posts.at_table(game.campaign)]


def unanswered(game):
    return [each.said.text for each in chat_posts.still_open(game.campaign)]


def test_a_paste_is_one_step_that_keeps_each_line_with_its_giocata_and_turno(fight):
    fight.do(turns.end_turno)
    before = fight.snapshot()
    fight.paste(f"{at(-2)} Dorrek [Riva] <Fermi!>", "Ilvara ti sussurra: rubo", "Sussurri a Ilvara: va bene")
    fight.reopen()
    assert [
        (each.character, each.said.kind, each.said.place, each.said.text)
        for each in chat_posts.at_table(fight.campaign)
    ] == [("dorrek", Saying.ACTION, "Riva", "<Fermi!>"), ("ilvara", Saying.WHISPER, "", "rubo")]
    (found,) = fight.file.journal.page(Filter(text="rubo"), 9)
    assert (found.giocata, found.turno) == (fight.campaign.live.id, 2)
    assert (fight.untold(), "Fermi" in fight.resoconto(found.giocata)) == ([], False)
    fight.file.undo()
    assert fight.snapshot() == before


@pytest.mark.parametrize("seed", range(4))
def test_overlapping_stretches_in_any_order_keep_each_line_once(fight, seed):
    luck = random.Random(seed)
    lines = [
        luck.choice([die(minute // 3, "Ilvara", 4), f"{at(minute // 3)} Dorrek [Riva] Passo {minute}."])
        for minute in range(-60, -30)
    ]
    for _paste in range(8):
        start = 3 * luck.randrange(10)  # equal throws of one minute are told apart only if pasted together
        fight.paste(*lines[start : start + 3 * luck.randint(1, 4)])
    fight.paste(*lines)
    assert (len(kept(fight)), fight.paste(*lines).new) == (len(lines), [])


def test_the_same_log_in_html_and_in_plain_text_is_kept_once(fight):
    first = fight.paste(LOG_HTML)
    assert (len(first.new) > 12, fight.paste(LOG_TEXT).new) == (True, [])


def test_a_line_that_the_selection_cut_short_is_completed_by_the_next_paste(fight):
    fight.paste(f"{at(-1)} Dorrek [Riva] Guarda il")
    fight.paste(f"{at(-1)} Dorrek [Riva] Guarda il fiume.")
    assert kept(fight) == ["Guarda il fiume."]


def test_the_fatos_own_post_is_known_and_answers_what_came_before_it(fight):
    fight.do(seating.join, ["brigante"])
    story = fight.post("Il ponte scricchiola sotto i vostri passi, e una tavola cade nel fiume.")
    fight.do(posts.post, "Chi va là?", "Chi va là?", Address(voice="brigante"))
    result = fight.paste(
        f"{at(-9)} Dorrek [Riva] Avanza.",
        f"{at(-5)} Fato {story.entries[0].event.text}",
        f"{at(-4)} Brigante Chi va là?",
        f"{at(-1)} Ilvara [Riva] Arretra.",
    )
    assert result.answered == 1
    assert (result.own, kept(fight), unanswered(fight)) == (2, ["Avanza.", "Arretra."], ["Arretra."])


def test_a_post_that_came_between_the_last_paste_and_the_esito_is_still_to_answer(fight):
    seen = f"{at(-9)} Dorrek [Riva] Avanza."
    fight.paste(seen)
    esito = fight.post("Il ponte scricchiola sotto i vostri passi, e una tavola cade.").entries[0].event.text
    result = fight.paste(seen, f"{at(-6)} Ilvara [Riva] Arretra.", f"{at(-5)} Fato {esito}")
    assert (unanswered(fight), result.answered) == (["Arretra."], 0)


def test_in_talk_a_new_round_of_posts_after_the_esito_begins_the_next_turno(game):
    game.start(people=["dorrek", "brigante"])
    game.paste(f"{at(-9)} Dorrek [Riva] Saluta.")
    assert game.paste(f"{at(-8)} Dorrek [Riva] Aggiunge un inchino.").turno == 0
    game.post("Il brigante ricambia.")
    assert game.paste(f"{at(-1)} Dorrek [Riva] Chiede la strada.").turno == 2
    assert (game.campaign.live.turno, game.campaign.live.acted) == (2, ("dorrek",))


def test_a_whisper_waits_for_a_whisper_back(fight):
    fight.paste(f"{at(-1)} Dorrek [Riva] Avanza.", "Ilvara ti sussurra: rubo")
    fight.post("Piove.")
    assert unanswered(fight) == ["rubo"]
    fight.do(posts.post, "Va bene.", "Va bene.", Address(("ilvara",)))
    assert unanswered(fight) == []


def test_a_closed_giocatas_lines_are_not_taken_for_the_next_ones(fight):
    old = f"{at(-9)} Dorrek [Riva] " + "Saluta tutti quanti e si avvia verso casa. " * 3
    fight.paste(old)
    fight.do(giocate.close)
    fight.start("Dopo")
    fight.paste(old, f"{at(-1)} Ilvara [Riva] Entra.")
    assert kept(fight) == ["Entra."]


def test_a_die_typed_by_hand_is_known_and_the_same_face_rolled_later_is_not(fight):
    fight.do(rolling.roll, ["ilvara"], CheckSetup(Characteristic.MIRA), [3])
    fates = [each.fate for each in fight.paste(die(-2, "Ilvara", 3), die(-1, "Ilvara", 3)).new]
    assert fates == [DiceFate.ENTERED, None]


def test_out_of_a_scontro_whoever_has_posted_has_acted(fight):
    fight.paste(f"{at(-1)} Ilvara [Riva] Entra.")
    assert fight.campaign.live.acted == ("ilvara",)


def test_past_the_limit_nothing_is_kept(fight):
    log = chat_log.read_text("21:00 Dorrek [Riva] Va.\n" * (table_paste.MOST_LINES + 1), "")
    assert fight.refused(table_paste.take, log, ()) is Cause.TOO_MANY_LINES


@pytest.mark.parametrize(
    ("text", "faces", "sides"),
    [
        ("21:05 Ilvara ha lanciato 1 d10. Somma: 10.\n10\n", (10,), 10),
        ("21:06 Ilvara ha lanciato 4 d10. Somma: 28. Successi: 3.\r\n71092", (7, 10, 9, 2), 10),
        ("21:06 Ilvara ha lanciato 4 d10. Somma: 28.\n710", (), 10),
        ("21:07 Ilvara ha lanciato 1 d10. Somma: 9. Modificatore: +2.\n7", (7,), 10),
        ("21:07 Ilvara ha lanciato 2 d10. Somma: 8. Modificatore: −3.\n110", (1, 10), 10),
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
    lines = chat_log.read_text(text, "", ["Ilvara"], is_pasted=True).lines
    assert [each[:3] for each in lines] == [("Ilvara", faces, sides)]


@pytest.mark.parametrize(
    "line",
    [
        "21:00 Master Screen\n21:01 Ilvara cade: il ponte cede.",
        "21:02 Ilvara utilizza l'oggetto Benda",
        "21:02 Ilvara utilizza l’oggetto Pozione di cura.",
        "21:03 Dorrek ha invitato: Ilvara",
        "21:03 Dorrek ha cacciato: Ilvara",
        "21:04 Invitati: Ilvara, Dorrek",
    ],
)
def test_the_engines_own_lines_are_nobodys_action(line):
    log = chat_log.read_text(f"20:59 Dorrek [Riva] Entra.\n{line}\n21:09 Dorrek [Riva] Esce.", "")
    assert [(each.speaker, each.text) for each in log.said] == [("Dorrek", "Entra."), ("Dorrek", "Esce.")]
