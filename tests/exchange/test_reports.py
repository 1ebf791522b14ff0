from datetime import UTC, datetime, timedelta

import pytest

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import Posted
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.setups import MeleeSetup
from fato_desk.campaign.rolls import rolling
from fato_desk.campaign.roster import characters, effects, experience, gauge_corrections, vitals
from fato_desk.campaign.secrets import disguises
from fato_desk.campaign.story import memos, posts
from fato_desk.campaign.story.addresses import Address
from fato_desk.campaign.table import giocate, seating
from fato_desk.campaign.table.giocate import Reward
from fato_desk.exchange import reports
from fato_desk.exchange.document import Paragraph, as_bbcode, as_html, as_plain, from_plain
from fato_desk.rules.effects import Effect, EffectKind
from fato_desk.rules.melee import Move
from fato_desk.rules.refusal import Refusal
from fato_desk.wording import chat


def test_a_resoconto_is_the_posts_the_public_notes_the_consequences_and_the_pe(fight):
    id, journal = fight.campaign.live.id, fight.file.journal
    fight.do(experience.set_balance, "dorrek", 30)
    fight.do(seating.add_copies, "brigante", 1)
    fight.do(posts.post, "Piove. | Ilvara, dado 3", "Piove.")
    fight.do(posts.post, "Psst", "Psst", Address(("ilvara",)))
    fight.do(memos.add, "L'oste ha mentito")
    fight.do(memos.add, "Il ponte è crollato.", public=True)
    fight.do(rolling.roll, ["ilvara"], MeleeSetup(Move.PARRY, fight.campaign.at_table()[3], 2), [1, 2, 3, 4])
    wrong = fight.hurt("ilvara", 7)
    fight.hurt(fight.campaign.at_table()[3], 30)
    fight.hurt("teodrin", 5)
    fight.file.undo()
    fight.do(effects.give_effect, ["dorrek"], Effect("e", "Sfregio", EffectKind.WOUND))
    fight.do(giocate.close, {"dorrek": Reward(3, "bella parata")})
    fight.do(gauge_corrections.correct, journal.gauge_history, wrong, "dorrek", "4")
    given = fight.campaign, fight.campaign.get(Giocata, id), journal.of_giocata(id), journal.corrections()
    blocks = reports.resoconto(*given).blocks
    assert as_plain(blocks).split("\n", 2)[2] == (
        "PG: Dorrek and Ilvara\nPNG: Brigante\n\n"
        "What happened\nPiove.\n\nNote: Il ponte è crollato.\n\n"
        "Consequences\n- Dorrek: Vitalità 14/18\n"
        "- Ilvara: Vitalità 15/16\n- Brigante: morto\n- Dorrek: Sfregio\n\n"
        "PE\n- Dorrek: +3 PE (Quest: Guado, bella parata)\n"
    )
    assert from_plain(as_plain(blocks), blocks) == blocks
    assert (
        "Il ponte è crollato.\n\n"
        "- Turno 1: Ilvara fails to parry the blow of Brigante: takes 1 point of damage "
        "and is now at 15 PV of 16 (0 successes of 2 needed: 1, 2, 3, 4)\n"
        "- Dorrek takes 4 damage and is now at 14 PV of 18\n- Brigante dies\n"
    ) in as_plain(reports.resoconto(*given, dice=True).blocks)


def test_a_resoconto_says_who_fell_as_corrected(fight):
    giocata, journal = fight.campaign.live, fight.file.journal
    first = fight.hurt("teodrin", 2)
    fight.hurt("teodrin", 9)
    fight.do(gauge_corrections.correct, journal.gauge_history, first, "teodrin", "7")
    blocks = reports.resoconto(
        fight.campaign, giocata, journal.of_giocata(giocata.id), journal.corrections()
    ).blocks
    assert as_plain(blocks).endswith("Consequences\n- Teodrin: Vitalità -1/15, svenuto\n")


def test_a_sheet_has_no_private_note_and_a_pngs_no_figure(fight):
    fight.do(characters.write_notes, "ilvara", "SEGRETO")
    text = as_plain(reports.character_sheet(fight.campaign, "ilvara").blocks)
    assert "- Mira 9 (exceptional)" in text and "SEGRETO" not in text
    fight.do(seating.join, ["brigante"])
    assert as_plain(reports.character_sheet(fight.campaign, "brigante").blocks) == "Brigante\nPNG: illeso\n"
    fight.do(disguises.toggle_hidden, ["brigante"])
    with pytest.raises(Refusal):
        reports.character_sheet(fight.campaign, "brigante")


def test_users_text_stays_text():
    block = Paragraph("[img]x[/img] <img src=x>", "[b]")
    assert as_bbcode([block]) == "[b][\u200bb]:[/b] [\u200bimg]x[\u200b/img] <img src=x>\n"
    assert as_html(block) == "<p style='white-space: pre-wrap'><b>[b]:</b> [img]x[/img] &lt;img src=x&gt;</p>"


def test_a_post_soon_after_the_close_ends_the_resoconto_of_that_giocata_alone(game):
    game.start("Guado")
    first = game.campaign.live.id
    game.do(giocate.close)
    game.post("Cala la sera.")
    game.do(posts.post, "Solo per te.", "Solo per te.", Address(("dorrek",)))
    game.post("Annullato.")
    game.file.undo()
    next_day = Draft(game.campaign, now=datetime.now(UTC) + timedelta(days=1))
    posts.post(next_day, "Stasera si gioca.", "Stasera si gioca.")
    game.file.commit(next_day.step())
    game.start("Rupe")
    second = game.campaign.live.id
    game.do(giocate.close)
    game.post("Torna il silenzio.")
    assert game.resoconto(first).endswith("What happened\nCala la sera.\n")
    assert game.resoconto(second).endswith("What happened\nTorna il silenzio.\n")


def test_a_wound_that_was_rested_off_is_no_consequence(fight):
    fight.hurt("ilvara", 5)
    fight.do(vitals.rest_party)
    fight.hurt("dorrek", 2)
    assert fight.resoconto(fight.campaign.live.id).endswith("Consequences\n- Dorrek: Vitalità 16/18\n")


def test_an_effect_that_one_is_rid_of_is_still_a_consequence_for_the_other(fight):
    fight.do(effects.give_effect, ["dorrek", "ilvara"], Effect("", "Sfregio", EffectKind.WOUND))
    fight.do(effects.remove_effect, "dorrek", fight.campaign.sheet("dorrek").effects[0])
    assert fight.resoconto(fight.campaign.live.id).endswith("Consequences\n- Ilvara: Sfregio\n")


def test_once_a_post_has_shown_the_total_only_a_resoconto_with_the_dice_warns_of_an_untold_wound(fight):
    def warned_of(*, dice):
        return sorted({each.who.name for each in fight.report(fight.campaign.live.id, dice=dice).giveaways})

    fight.hurt("ilvara", 3)
    fight.flip("3 damage")
    fight.hurt("ilvara", 2)
    assert warned_of(dice=False) == ["Ilvara"]
    fight.post()
    assert (warned_of(dice=False), warned_of(dice=True)) == ([], ["Ilvara"])


def test_a_resoconto_gives_the_level_that_a_summary_showed_and_no_later_secret(fight):
    fight.hurt("ilvara", 2)
    fight.hurt("ilvara", 3)
    fight.flip("3 damage")
    assert fight.resoconto(fight.campaign.live.id).endswith("- Ilvara: Vitalità 14/16\n")
    text, giveaways = chat.summary(fight.campaign, ())
    fight.do(posts.post_line, text, (), giveaways)
    fight.hurt("ilvara", 4)
    fight.flip("4 damage")
    assert fight.resoconto(fight.campaign.live.id).endswith("- Ilvara: Vitalità 11/16\n")


def test_a_line_that_shows_an_earlier_level_does_not_put_a_later_secret_in_the_resoconto(fight):
    for amount in (3, 2, 4):
        fight.hurt("ilvara", amount)
    fight.flip("3 damage")
    fight.flip("4 damage")
    fight.post()
    assert fight.resoconto(fight.campaign.live.id).endswith("- Ilvara: Vitalità 11/16\n")


def test_a_line_that_a_format_2_post_left_out_stays_out_of_the_resoconto(fight):
    wound = fight.hurt("ilvara", 3)
    fight.do(Draft.tell, Posted("Piove.", story="Piove.", withheld=(wound.id,)))
    assert fight.resoconto(fight.campaign.live.id).endswith("What happened\nPiove.\n")


def test_a_rest_ends_a_wound_whose_healing_was_not_told(fight):
    fight.hurt("ilvara", 5)
    fight.heal("ilvara", 5)
    fight.flip("16 PV of 16")
    fight.do(vitals.rest_party)
    assert "Consequences" not in fight.resoconto(fight.campaign.live.id)


def test_a_level_that_is_shown_just_after_the_close_reaches_the_resoconto(fight):
    giocata = fight.campaign.live.id
    fight.hurt("ilvara", 3)
    fight.flip("3 damage")
    fight.do(giocate.close)
    assert "Vitalità" not in fight.resoconto(giocata)
    text, giveaways = chat.summary(fight.campaign, ())
    fight.do(posts.post_line, text, (), giveaways)
    assert "- Ilvara: Vitalità 13/16\n" in fight.resoconto(giocata)
