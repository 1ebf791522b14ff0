import pytest

from fato_desk.campaign import characters, corrections, experience, giocate, rolls, seating
from fato_desk.campaign.giocate import Reward
from fato_desk.campaign.records import Giocata
from fato_desk.campaign.setups import CheckSetup, MeleeSetup
from fato_desk.exchange import reports
from fato_desk.exchange.document import Paragraph, as_bbcode, as_html, as_plain
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.melee import Move
from fato_desk.rules.refusal import Refusal


def test_a_resoconto_is_corrected_and_gives_nothing_away(fight):
    id, journal = fight.campaign.live.id, fight.file.journal
    fight.do(characters.write_notes, "ilvara", "SEGRETO")
    fight.do(seating.add_copies, "brigante", 1)
    fight.do(seating.add_copies, "brigante", 1, hidden=True)
    seen, hidden = fight.campaign.at_table()[3:]
    fight.do(rolls.roll, ["ilvara"], MeleeSetup(Move.PARRY, hidden, 2), [1, 2, 3, 4])
    fight.do(rolls.roll, [hidden], CheckSetup(Characteristic.MIRA), [3])
    wrong = fight.hurt("ilvara", 7)
    fight.hurt(seen, 11)
    fight.hurt("teodrin", 5)
    fight.file.undo()
    fight.do(giocate.close, {"dorrek": Reward(3, "Bella parata")})
    fight.do(corrections.correct, journal.gauge_history, wrong, "dorrek", "4")
    fight.do(giocate.write_summary, id, "Una notte lunga.")
    giocata = fight.campaign.get(Giocata, id)
    text = as_plain(reports.resoconto(fight.campaign, giocata, journal.of_giocata(id), journal.corrections()))
    assert text.split("\n", 2)[2] == (
        "PG: Dorrek, Ilvara and Teodrin\nPNG: Brigante 1 (grave)\n\n"
        "The Fato's summary\nUna notte lunga.\n\n"
        "Key events\n- Turno 1: Ilvara, parry, 4 dice (1, 2, 3, 4): 0 successes, fails to parry\n"
        "- Turno 1: Dorrek takes 4 damage\n\n"
        "Wounds\n- Dorrek: 4 damage taken, 0 PV healed\n\n"
        "PE\n- Dorrek: +3 PE (Quest: Bella parata)\n"
    )


def test_a_resoconto_says_who_fell_as_corrected_and_leaves_out_opening_balances(fight):
    giocata, journal = fight.campaign.live, fight.file.journal
    fight.do(seating.add_copies, "brigante", 1)
    fight.do(experience.set_balance, "dorrek", 30)
    first = fight.hurt("teodrin", 2)
    fight.hurt("teodrin", 9)
    fight.hurt(fight.named("Brigante 1"), 30)
    fight.do(corrections.correct, journal.gauge_history, first, "teodrin", "7")
    blocks = reports.resoconto(fight.campaign, giocata, journal.of_giocata(giocata.id), journal.corrections())
    assert as_plain(blocks).partition("Key events\n")[2] == (
        "- Turno 1: Teodrin takes 7 damage\n- Turno 1: Teodrin takes 9 damage, svenuto\n"
        "- Turno 1: Brigante 1, morto\n\nWounds\n- Teodrin: 16 damage taken, 0 PV healed\n"
    )


def test_a_sheet_has_no_private_note_and_a_pngs_no_figure(fight):
    fight.do(characters.write_notes, "ilvara", "SEGRETO")
    text = as_plain(reports.character_sheet(fight.campaign, "ilvara"))
    assert "- Mira 9 (exceptional)" in text and "SEGRETO" not in text
    assert as_plain(reports.character_sheet(fight.campaign, "brigante")) == "Brigante\nPNG: illeso\n"
    fight.do(seating.join, ["brigante"], hidden=True)
    with pytest.raises(Refusal):
        reports.character_sheet(fight.campaign, "brigante")


def test_users_text_stays_text():
    block = Paragraph("[img]x[/img] <img src=x>", "[b]")
    assert as_bbcode([block]) == "[b][\u200bb]:[/b] [\u200bimg]x[\u200b/img] <img src=x>\n"
    assert as_html(block) == "<p style='white-space: pre-wrap'><b>[b]:</b> [img]x[/img] &lt;img src=x&gt;</p>"
