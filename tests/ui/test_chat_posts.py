"""The players' posts at the table: pasting, their dice, who is here, and what is sent back."""

from datetime import timedelta

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from fato_desk.campaign.model.records import ChatPost
from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.roster import characters
from fato_desk.campaign.table import giocate
from fato_desk.rules.character import Character
from fato_desk.settings import Settings
from tests.chat_lines import at, dice
from tests.samples import LOG_TEXT


@pytest.fixture
def table(fato, game):
    """Dorrek and Ilvara are playing, and Teodrin is on the roster."""
    game.start(people=["dorrek", "ilvara"])
    game.file.close()
    fato.launch(game.file.path)
    return fato


def test_a_pasted_die_answers_the_waiting_test_at_enter_and_not_before(demo):
    assert demo.pasted_dice == ["3 · use for: Mira Test (Osservare), CD −1"]
    demo.paste(f"{at()} Maelis [Riva] Aspetta.")
    assert (demo.campaign.requests("teodrin") != [], demo.notice) == (True, "From the chat: 1 action.")
    demo.confirm()
    assert (demo.campaign.requests("teodrin"), demo.pasted_dice) == ([], [])
    assert demo.notice.startswith("Teodrin, Mira Test on 5 (Osservare), CD −1: die 3")


def test_a_die_that_nobody_asked_for_gets_no_cd_until_the_fato_sets_one(table):
    table.raise_cd(3)
    table.roll()
    table.paste(f"{at()} Ilvara usa Forza: Forza 4, dado 1, totale 5")
    assert (table.pasted_dice, table.table.posts.use_all.isVisible()) == (
        ["Forza 1 · Forza Test: choose the CD…"],
        False,
    )
    assert "when no die was chosen" in table.posts_text
    table.click_in_posts("Forza 1 ·")
    assert (table.roller, table.roll_setup.characteristic, table.roll_setup.cd) == ("Ilvara", "forza", 0)
    table.confirm()
    assert (table.latest.startswith("Ilvara, Forza Test on 4"), table.pasted_dice) == (True, [])


def test_posts_are_text_and_the_selected_rows_come_first(table):
    table.paste_chat(
        f"{at(-2)} Dorrek [Riva] Saluta Ilvara.", f"{at(-1)} Ilvara [Riva] Dice <b>ciao</b> &amp; va."
    )
    assert "Dice <b>ciao</b> &amp; va." in table.posts_text
    for name in ("Dorrek", "Ilvara"):
        table.select(name)
        assert table.posts_text.startswith(name)
    table.select("Dorrek")
    table.click_in_posts("Ilvara")  # inside Dorrek's post
    assert table.table.view.selection() == ["ilvara"]
    assert "Saluta" not in table.post("Piove.")
    assert "Saluta" not in table.posts_text
    table.click_in_posts("Show the answered too")
    assert "Saluta" in table.posts_text


def test_a_click_makes_a_sentence_a_note_and_the_search_finds_the_post(table):
    table.paste(f"{at()} Dorrek [Riva] Si siede. Nasconde il sigillo nello stivale. Tace.")
    table.click_sentence("sconde")
    assert [each.text for each in table.campaign.all(Memo)] == ["Dorrek: Nasconde il sigillo nello stivale."]
    table.undo()
    table.search("stivale")
    assert any("Nasconde il sigillo" in line.text for line in table.page.view.model.lines)


def test_a_known_pg_is_offered_a_seat_and_a_stranger_is_named_or_passed_over(table):
    table.paste_chat(*(f"{at()} {name} [Riva] Entra." for name in ("Teodrin", "La Rossa", "Passante")))
    table.click_in_posts("Give a seat")
    assert table.order == ["Dorrek", "Ilvara", "Teodrin"]
    table.click_in_posts("Say who it is")
    table.click_in_list("Ilvara")
    table.click_in_posts("Pass over")
    table.paste_chat(f"{at(1)} La Rossa [Riva] Ride.", f"{at(1)} Passante [Riva] Esce.")
    assert ("Who is" in table.posts_text, "Esce" in table.posts_text) == (False, False)
    assert table.standing("Ilvara") == f"✓ {at(1)}"


def test_a_paste_with_nothing_of_the_chat_says_so_and_stores_nothing(table):
    before = table.snapshot(), table.space.desk.to_undo
    table.paste("nothing that a chat would hold")
    assert table.notice.startswith("The clipboard")
    assert (table.snapshot(), table.space.desk.to_undo) == before


def test_a_logs_near_miss_is_shown_and_a_wrong_speaker_put_right(table):
    table.paste(LOG_TEXT + "00:30 Vecchio Eremita annuisce.")
    assert table.posts_text.count("999 characters of text · near miss") == 1
    table.click_in_posts("more", -1)
    table.click_in_list("Whose line", "Vecchio Eremita")
    assert [each.name for each in table.open_counts().speakers] == ["Ilvara", "Dorrek", "Vecchio Eremita"]
    table.undo()
    assert [each.name for each in table.form.speakers] == ["Ilvara", "Dorrek", "Vecchio"]


def test_a_training_is_counted_with_no_giocata_open(fato, game, tmp_path):
    game.file.close()
    fato.launch(game.file.path)
    (log := tmp_path / "log.txt").write_text(LOG_TEXT, encoding="utf-8")
    with fato.choosing(log):
        fato.menu(fato.space.bar.menu, "The chat", "Open a saved log")
    fato.wait_for_reading()
    assert (fato.open_counts().turni.text(), fato.campaign.live) == ("6 turni", None)
    fato.click("Enter 4 PE")
    assert fato.campaign.balance("ilvara") == 4


def test_moving_a_long_action_that_was_entered_says_where_its_pe_are(table):
    table.paste("21:00 Ilvara [Riva] " + "a" * 1000)
    table.click(table.open_counts().pay_buttons[0])
    table.escape()
    table.click_in_posts("more")
    table.click_in_list("Whose line", "Dorrek")
    assert table.notice.startswith("That long action was already entered.")
    assert (table.campaign.balance("ilvara") > 0, table.campaign.balance("dorrek")) == (True, 0)


def test_a_large_roster_starts_with_nobody_ticked_and_takes_typed_names(fato, game):
    for number in range(21):
        game.do(characters.create, Character(f"pg{number}", f"Comparsa {number}"))
    game.file.close()
    fato.launch(game.file.path)
    fato.ask_for_new_giocata()
    assert fato.form.picker.cast.text() == "Nobody is ticked yet"
    fato.answer("Sera", "teo, Ugo")
    assert ("Ugo" in fato.notice, fato.campaign.live) == (True, None)
    fato.enter(fato.form.picker.typed, "teo, ilvara e Dorrek")
    assert fato.order == ["Teodrin", "Ilvara", "Dorrek"]


def test_a_giocata_starts_from_a_paste_and_keeps_its_posts(fato, game):
    game.file.close()
    fato.launch(game.file.path)
    fato.paste_chat(f"{at(-2)} Teodrin [Riva] Entra.", f"{at(-1)} Dorrek [Riva] Lo segue.")
    fato.click_in_posts("Start one with them")
    fato.confirm()
    assert (sorted(fato.order), "Lo segue." in fato.posts_text) == (["Dorrek", "Teodrin"], True)


def test_a_row_says_when_its_player_is_past_the_limit_and_does_nothing(fato, game):
    Settings(longest_wait=8).save()

    def start_half_an_hour_ago(draft):
        giocate.start(draft, "Sera", ["dorrek", "ilvara"])
        draft.edit_live(started=draft.now - timedelta(minutes=30))

    game.do(start_half_an_hour_ago)
    game.file.close()
    fato.launch(game.file.path)
    fato.paste(f"{at(-9)} Dorrek [Riva] Aspetta.")
    rows = fato.table.view.people.rows
    assert (fato.standing("Ilvara"), [row.is_late for row in rows]) == ("late: 9 min", [False, True])
    assert fato.turn == ("Turno 1", "Ilvara")
    fato.escape()
    fato.post("Piove.")
    assert not any(row.is_late for row in fato.table.view.people.rows)


def test_closing_shows_the_actions_and_gives_one_figure_to_all_who_played(table):
    table.add_foes("Teodrin")
    table.paste_chat(
        f"{at(-3)} Dorrek [Riva] " + "a" * 1000,
        f"{at(-2)} Ilvara [Riva] Ride.",
        f"{at(-1)} Dorrek [Riva] Va.",
    )
    table.table.commands.close.trigger()
    form = table.form
    assert [each.text() for each in form.counts.values()] == ["2 actions, 1 long", "1 action", "did not play"]
    table.enter(form.for_all, 3)
    assert [table.campaign.balance(each) for each in ("dorrek", "ilvara", "teodrin")] == [3, 3, 0]
    assert "Teodrin" not in table.clipboard


def test_a_whisper_goes_to_each_of_several_and_is_seen_first_as_the_chat_gets_it(table):
    table.select("Dorrek", "Ilvara")
    table.toggle_whisper()
    table.type("Tira < 5 -> passi <piano>")
    table.press("Ctrl+Shift+P")
    whispers = [f"@{name}@Tira meno di 5 - passi «piano»" for name in ("Dorrek", "Ilvara")]
    assert table.form.text.toPlainText() == "\n\n".join(whispers)
    table.escape()
    table.click(table.esito.copy_button)
    assert table.clipboard == whispers[0]
    table.click(table.esito.parts.next)
    assert (table.clipboard, table.esito.parts.isVisible()) == (whispers[1], False)


@pytest.mark.parametrize(("has_command", "line"), [(False, "Ombra: «Fermi!»"), (True, "$Ombra$Fermi!")])
def test_a_line_is_spoken_as_a_png_under_its_cover(fato, game, has_command, line):
    Settings(png_command=has_command).save()
    game.start()
    game.file.close()
    fato.launch(game.file.path)
    fato.add_foes("Brigante", cover="Ombra")
    fato.menu(fato.esito.addressee, "Speak as", "Brigante")
    fato.type("Fermi!")
    fato.send_esito()
    assert (fato.clipboard, fato.esito.to.voice) == (line, None)


def test_the_parts_of_a_whisper_outlast_a_request_and_a_restart_and_never_send_the_draft(fato, game):
    Settings(longest_post=300).save()
    game.start()
    game.file.close()
    fato.launch(game.file.path)
    fato.write_esito("Non ancora finito")
    fato.escape()
    fato.toggle_whisper()
    fato.type("Primo. " + "Una frase lunga. " * 36 + "Ultimo.")
    fato.send_esito()
    assert fato.clipboard.startswith("@Dorrek@Primo.")
    fato.send_esito()
    assert fato.clipboard.startswith("@Dorrek@Una frase")
    fato.escape()
    fato.ask_for_roll()
    assert fato.clipboard.startswith("Richiesta:")
    fato.restart()
    fato.send_esito()
    assert (fato.clipboard[:8], fato.clipboard[-7:]) == ("@Dorrek@", "Ultimo.")
    assert (fato.esito_text, fato.esito.parts.isVisible()) == ("Non ancora finito", False)


def test_the_dice_are_left_out_of_the_lines_if_the_fato_prefers(table):
    table.enter_die(2)
    assert table.untold[0].endswith("dado 2, scarto 6).")
    table.window.prefer({"dice_in_lines": False})
    assert table.untold == ["Dorrek supera il Test di Forza: successo pieno."]


def test_a_fight_and_a_talk_at_640_px_from_the_chat_alone(fato, game):
    Settings(longest_post=300).save()
    game.do(characters.edit, "ilvara", "damage", "1d4")
    game.do(characters.edit, "teodrin", "damage", "1d4")
    game.start(people=["dorrek", "ilvara"])
    game.file.close()
    fato.launch(game.file.path, size=(640, 720))
    fato.space.desk.roller = lambda sides: 2
    chat = []

    def players_write(*lines):
        """Each paste overlaps all the earlier ones, as when the whole chat is selected."""
        chat.extend(lines)
        fato.escape()
        fato.paste_chat(*chat)

    def fato_answers(prose):
        fato.escape()
        parts = [fato.post(prose)]
        while fato.esito.parts.isVisible():
            fato.click(fato.esito.parts.next)
            parts.append(fato.clipboard)
        chat.extend(parts)
        fato.escape()
        fato.end_turno()
        return " ".join(parts)

    fato.add_foes("Brigante")
    fato.start_scontro()
    fato.select("Brigante")
    fato.choose_opponent("Dorrek")
    fato.ask_for_roll()
    chat.append(fato.clipboard)
    players_write(
        f"{at(-50)} Dorrek [Riva] Para e risponde.",
        dice("Dorrek", 9, 8, 7, 3, minutes=-50),
        dice("Dorrek", 1, 2, 4, 3, minutes=-50),
        f"{at(-48)} Ilvara [Riva] Colpisce al fianco.",
        dice("Ilvara", 8, 8, 8, 1, minutes=-48),
    )
    assert sorted(fato.pasted_dice) == [
        "1, 2, 4, 3 · use for: attack against Brigante, it takes 2 successes",
        "8, 8, 8, 1 · use for: attack against Brigante, it takes 2 successes",
        "9, 8, 7, 3 · use for: parry against Brigante, it takes 2 successes",
    ]
    fato.use_pasted_dice()
    assert (fato.vitalita("Dorrek"), fato.vitalita("Brigante")) == ("18 / 18", "12 / 14")
    told = fato_answers("Le lame si incrociano.")
    assert all(each in told for each in ("Dorrek para il colpo", "Dorrek manca", "Ilvara colpisce"))

    players_write(f"{at(-40)} Teodrin [Sentiero] Arriva di corsa.", dice("Teodrin", 9, 9, 9, 9, minutes=-40))
    assert fato.notice == (
        "From the chat: 1 action and 1 throw of dice. 5 lines were here already. 1 post is your own."
    )
    fato.click_in_posts("Give a seat")
    fato.use_pasted_dice()
    fato.right_click_row("Ilvara")
    fato.click_in_list("Out of the scene", "Is away")
    assert (fato.vitalita("Brigante"), fato.standing("Ilvara")) == ("10 / 14", "bring back")
    fato_answers("Il brigante arretra.")

    players_write(f"{at(-30)} Ilvara [Riva] Rieccomi: gli taglia la strada.")
    fato.click_in_posts("Bring back")
    fato.right_click_row("Brigante")
    fato.click_in_list("Out of the scene", "Has fled")
    fato.end_scontro()
    fato.copy_summary()
    assert "| Brigante: con qualche ferita, in fuga |" in fato.clipboard
    fato_answers("Troppo tardi.")

    players_write(f"{at(-20)} Dorrek [Riva] <Chi lo manda?>", "Ilvara ti sussurra: gli ho preso la borsa")
    fato_answers("Nessuno risponde.")
    fato.click("Posts 1")
    assert ("Chi lo manda" in fato.posts_text, "la borsa" in fato.posts_text) == (False, True)
    players_write(f"{at(-12)} Teodrin [Riva] Cerca le tracce.")
    fato.click_in_posts("more", -1 if fato.posts_text.startswith("Teodrin") else 0)
    fato.click_in_list("Answer in a whisper")
    fato.type("Dentro trovi una lettera. " * 15 + "Firmata V.")
    fato.send_esito()
    fato.send_esito()
    assert (fato.clipboard[:8], fato.clipboard[-10:]) == ("@Ilvara@", "Firmata V.")
    fato_answers("Le tracce vanno a nord.")
    players_write(*(f"{at(-3)} {name} [Riva] Si incammina." for name in ("Dorrek", "Ilvara", "Teodrin")))
    assert "la borsa" not in fato.posts_text
    fato_answers("Cala la sera.")

    assert (fato.turn[0], fato.table.posts.count(), fato.campaign.requests_here()) == ("Turno 7", 0, [])
    assert sum(each.said.is_action for each in fato.campaign.all(ChatPost)) == 9
    fato.table.commands.close.trigger()
    assert [each.text() for each in fato.form.counts.values()] == ["3 actions", "3 actions", "3 actions"]


def test_the_chat_pasted_in_the_esito_goes_among_the_posts_and_prose_stays_prose(table, qapp):
    table.write_esito("Piove. ")
    for text in ("21:00 suona la campana.", f"{at()} Dorrek [Riva] Avanza."):
        qapp.clipboard().setText(text)
        table.table.esito.editor.paste()
    assert table.table.esito.editor.read() == "Piove. 21:00 suona la campana."
    assert "Avanza." in table.posts_text


def test_parts_that_were_not_copied_are_pending(table):
    table.table.desk.outbox.send(["Uno", "Due", "Tre"])
    assert table.table.standing.count() == 2


def test_an_esito_stops_once_for_unused_dice_which_can_still_be_used_after_it(table):
    table.paste(dice("Dorrek", 4))
    table.write_esito("Piove.")
    table.send_esito()
    assert "You have not used the dice of Dorrek" in table.notice and "Piove" not in table.clipboard
    table.send_esito()
    assert "Piove" in table.clipboard
    table.escape()
    table.click_in_posts("Show the answered too")
    table.click_in_posts("4 ·")
    table.confirm()
    assert table.latest.startswith("Dorrek") and "die 4" in table.latest


def test_a_whisper_pasted_into_the_esito_goes_among_the_posts(table):
    table.write_esito("Piove.")
    table.paste("Dorrek ti sussurra: ho rubato io l'anello")
    assert "anello" in table.posts_text and "anello" not in table.table.esito.editor.toPlainText()


def test_a_paste_says_that_it_did_not_keep_a_bare_line(table):
    table.paste_chat(f"{at()} Dorrek [Riva] Avanza piano", "e si nasconde dietro il carro.")
    assert "1 line has no time or name" in table.notice


def test_the_question_about_a_stranger_outlasts_the_esito(table):
    table.paste_chat(f"{at()} Passante [Riva] Entra.")
    table.post("Piove.")
    assert "Who is “Passante”?" in table.posts_text
    table.click_in_posts("Pass over")
    assert "Passante" not in table.posts_text


def test_a_paste_brings_what_is_new_into_view(table):
    table.paste_chat(*(f"{at(-2)} Dorrek [Riva] Conta fino a {n}." for n in range(20)))
    text = table.table.posts.text
    assert text.verticalScrollBar().value() == 0
    table.paste_chat(f"{at()} Dorrek [Riva] Arriva.")
    assert text.verticalScrollBar().value() == text.verticalScrollBar().maximum() > 0


def test_a_paste_in_the_middle_of_the_esito_leaves_the_caret_there(table):
    table.roll()
    table.write_esito()
    table.type("Il vento ")
    table.paste(f"{at()} Dorrek [Riva] Aspetta.")
    table.type("soffia")
    untold = table.esito.untold
    QTest.mouseClick(untold.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(10, 10))
    table.type(" ancora")
    assert (table.esito_text, table.table.posts.count()) == ("Il vento soffia ancora", 1)
    assert not untold.lines[0].ticked


def test_a_whisper_that_is_said_again_later_is_new_and_an_overlap_is_not(table):
    first = (f"{at(-20)} Dorrek [Riva] Ascolta.", "Dorrek ti sussurra: mente?")
    table.paste_chat(*first)
    table.click_in_posts("Mark all as answered")
    table.paste_chat(*first, f"{at(-10)} Ilvara [Riva] Tace.")
    assert "mente?" not in table.posts_text
    table.paste_chat(f"{at()} Dorrek [Riva] Ascolta ancora.", "Dorrek ti sussurra: mente?")
    assert table.posts_text.count("mente?") == 1


def test_a_latecomers_post_is_its_action_of_the_turno(table):
    table.paste_chat(*(f"{at(-9)} {name} [Riva] Entra." for name in ("Dorrek", "Ilvara", "Teodrin")))
    table.click_in_posts("Give a seat")
    table.post("Piove.")
    table.escape()
    table.paste_chat(f"{at()} Dorrek [Riva] Si ripara.")
    assert table.campaign.live.turno == 2


def test_an_attack_posted_after_this_turnos_asks_whether_the_next_has_begun(table):
    table.add_foes("Lupo")
    table.start_scontro()
    table.paste_chat(f"{at(-9)} Dorrek [Riva] Attacca.", dice("Dorrek", 1, 1, 1, 1, minutes=-9))
    table.use_pasted_dice()
    table.post("Il lupo ringhia.")
    table.escape()
    table.paste_chat(f"{at()} Dorrek [Riva] Attacca ancora.", dice("Dorrek", 9, 9, 1, 1))
    assert table.pasted_dice == ["9, 9, 1, 1 · what for?"]
    table.click_in_posts("Begin turno 2")
    assert table.pasted_dice == ["9, 9, 1, 1 · use for: attack against Lupo, it takes 2 successes"]
    table.confirm()
    assert table.pasted_dice == []


def test_a_pngs_side_is_set_from_its_row_and_a_flight_is_told(table):
    table.add_foes("Oste, Lupo")
    table.right_click_row("Oste")
    table.click_in_list("Side", "stays out of it")
    assert [each.text for each in table.table.view.people.rows[2].remarks] == ["stays out of it"]
    table.right_click_row("Lupo")
    table.click_in_list("Out of the scene", "Has fled")
    assert table.post("Un ululato.") == "Un ululato. | Lupo si dà alla fuga."


def test_undoing_a_whisper_shows_its_text_again(table):
    table.select("Ilvara")
    table.toggle_whisper()
    table.type("Solo tu lo vedi.")
    table.click(table.esito.copy_button)
    table.escape()
    table.undo()
    assert (table.esito.to.to, table.esito_text) == (("ilvara",), "Solo tu lo vedi.")


def test_a_long_warning_beside_its_button_is_not_clipped_when_narrow(fato):
    fato.launch(demo=True, size=(640, 680))
    fato.space.notice.warn("Non hai usato i dadi di Dorrek, Ilvara, Maelis e Teodrin. " * 2, lambda: None)
    fato.wait_for_forecasts()
    text = fato.space.notice.text
    assert text.height() >= text.heightForWidth(text.width())
