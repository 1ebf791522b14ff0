"""The whole evening is written at the Tavolo."""

from datetime import datetime, timedelta

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from fato_desk.campaign.table import giocate, seating
from fato_desk.settings import Settings
from fato_desk.ui.widgets.overlays import Popover
from tests.ui.fato import LEFT, settle

NARROW, WIDE = (640, 680), (1366, 680)


def pending(fato):
    assert fato.page.standing.isVisible()
    return [
        each.partition("  ")[0].removeprefix("□\t")
        for each in fato.page.standing.text.toPlainText().splitlines()
        if not each.isupper()
    ]


def test_a_social_quest_of_ten_posts_beside_the_browser(fato, game, monkeypatch):
    game.file.close()
    fato.launch(game.file.path, language="it", size=NARROW)
    fato.start_giocata("Il sigillo")
    fato.add_foes("Brigante", cover="Il mercante")
    assert fato.post("Piove. <Siamo chiusi> dice l'oste.") == "Piove. «Siamo chiusi» dice l'oste."
    fato.add_foes("Oste Berto")
    fato.post("Il mercante alza gli occhi.")

    fato.select("Ilvara")
    fato.will_roll(9)
    fato.choose_characteristic("percezione")
    fato.enter_purpose("il veleno nel vino")
    fato.toggle_secret()
    fato.roll()
    fato.toggle_secret()
    fato.write_note("Brigante ha avvelenato Ilvara", open_thread=True)
    assert fato.post("Il vino è aspro.") == "Il vino è aspro."

    fato.write_esito("La porta")
    fato.escape()
    fato.toggle_whisper()
    fato.type("Riconosci il suo anello.")
    fato.send_esito()
    fato.escape()
    assert fato.clipboard == "@Ilvara@Riconosci il suo anello."
    fato.select("Dorrek", "Ilvara", "Teodrin")
    fato.choose_characteristic("mira")
    fato.ask_for_roll_in_esito()
    assert (
        fato.post(" sbatte.")
        == "La porta sbatte. | Richiesta: Dorrek, Ilvara e Teodrin, Test di Mira, CD 0: tirate 1d10."
    )

    now = f"{datetime.now():%H:%M}"
    dice = (
        f"{now} {name} lancia 1d10: Risultato {face}"
        for name, face in (("Ilvara", 2), ("Dorrek", 9), ("Teodrin", 1))
    )
    fato.paste("\n".join([f"{now} Teodrin [Banco] Si volta.", *dice]))
    fato.confirm()
    assert fato.standing("Teodrin") == f"✓ {now}"
    assert fato.post("Un'ombra fugge.").endswith("ne riescono 2 su 3 (Ilvara e Teodrin).")
    fato.write_note("L'ombra portava il sigillo.", known_to="Tutti")
    fato.post("L'oste tace.")
    fato.select("Dorrek")
    fato.ask_for_roll()
    fato.write_esito("Domani")
    fato.escape()
    fato.pause_giocata()

    fato.quit()
    monkeypatch.setattr("fato_desk.ui.pages.table.page._STILL_WRITING", timedelta())  # a week later
    fato.launch(language="it", size=NARROW)
    fato.resume_giocata()
    assert pending(fato) == ["Dorrek: Test di Mira, CD 0", "Brigante ha avvelenato Ilvara", "L'oste tace."]
    assert fato.panel.awaited.buttons[0].isChecked()
    assert fato.post(" si parte.") == "Domani si parte."
    fato.select("Brigante")
    fato.damage(3)
    assert fato.post("Una spinta.") == "Una spinta. | Il mercante ora ha qualche ferita."
    fato.post("Torna la calma.")
    fato.post("Fine.")
    fato.menu("Giocata", "Chiudi")
    fato.award_pe(3, "bella scena")
    fato.click("Resoconto")
    fato.click(fato.form.accept_button)
    assert fato.clipboard.split("\n", 2)[2] == (
        "PG: Dorrek, Ilvara e Teodrin\nPNG: Il mercante e Oste Berto\n\nChe cosa è successo\n"
        "Piove. «Siamo chiusi» dice l'oste.\n\nIl mercante alza gli occhi.\n\nIl vino è aspro.\n\n"
        "La porta sbatte.\n\nUn'ombra fugge.\n\nNota: L'ombra portava il sigillo.\n\nL'oste tace.\n\n"
        "Domani si parte.\n\nUna spinta.\n\nTorna la calma.\n\nFine.\n\n"
        "PE\n- Dorrek: +3 PE (Quest: Il sigillo, bella scena)\n"
    )


@pytest.mark.parametrize("size", [WIDE, NARROW])
def test_lines_are_unticked_or_moved_and_the_post_is_one_step(fato, size):
    fato.launch(demo=True, size=size)
    assert all(
        fato.window.findChild(QWidget, name).isVisible()
        for name in ("post_editor", "post_copy", "secret_toggle")
    )
    before = fato.untold
    fato.write_esito()
    fato.press("Ctrl+A Delete")  # empties the text
    fato.untick_line(0)
    fato.move_line_into_text(1)
    assert (fato.untold, fato.esito_text) == (before[2:], before[1])
    fato.type(" [Ah!]")
    fato.click(fato.esito.copy_button)
    assert fato.clipboard.startswith(
        "Richiesta: Teodrin, Test di Mira (Osservare), CD -1: tira 1d10. «Ah!» | Ilv"
    )
    assert (fato.untold, fato.esito_text, fato.is_writing_esito) == ([], "", True)
    fato.undo()
    assert (fato.untold, fato.esito_text) == (before[2:], before[1] + " [Ah!]")


def test_prose_is_stored_as_it_is_typed(demo, qtbot):
    demo.write_esito(" Poi tace.")
    qtbot.waitUntil(lambda: any("Poi tace." in getattr(each, "text", "") for each in demo.campaign.records()))


def test_k_copies_its_line_which_then_counts_as_told_and_a_secret_one_is_refused(demo):
    count = len(demo.untold)
    demo.copy_roll()
    assert (demo.clipboard[:13], len(demo.untold)) == ("Esito: Ilvara", count - 1)
    demo.toggle_secret()
    demo.roll()
    demo.copy_roll()
    assert (demo.notice, len(demo.untold)) == ("That roll is secret. Reveal it first.", count - 1)
    demo.reveal_roll()
    assert len(demo.untold) == count
    demo.copy_roll()
    assert len(demo.untold) == count - 1
    demo.ask_for_roll()
    assert demo.clipboard == "@Ilvara@Richiesta: Ilvara, Test di Destrezza, CD -2: tira 1d10."


def test_a_post_past_the_games_limit_is_copied_part_by_part(fato):
    Settings(longest_post=300, chat_prefix="§").save()
    fato.launch(demo=True)
    parts = [fato.post("")]
    while fato.esito.parts.isVisible():
        fato.send_esito()
        parts.append(fato.clipboard)
    assert [(each[0], each[-1], len(each) <= 300) for each in parts] == [("§", ".", True)] * 2


def test_the_true_name_in_the_prose_is_pointed_out(demo):
    demo.write_esito(" Il Capobanda ride.")
    assert "Capobanda" in demo.esito_warning


def diary_line(view, start):
    place = next(place for place, line in enumerate(view.model.lines) if line.text.startswith(start))
    view.list.scrollTo(index := view.model.index(place))
    view.list.setFocus()
    view.list.setCurrentIndex(index)
    return view.list.visualRect(index)


def test_a_note_is_edited_and_its_names_lead_to_sheets_that_show_it(demo):
    demo.write_note("Maelis mente")
    demo.click("Journal")
    diary_line(demo.page.journal, "Maelis mente")
    demo.confirm()  # opens the note
    demo.answer(" ancora")
    area = diary_line(demo.page.journal, "Maelis mente ancora")
    QTest.mouseClick(demo.page.journal.list.viewport(), LEFT, pos=QPoint(115, area.center().y()))
    settle()
    demo.click("In the story")
    assert demo.page.sheet.name.text() == "Maelis"
    assert "MENTIONED IN NOTES\nMaelis mente ancora" in demo.page.notes.toPlainText()


def test_the_search_finds_what_was_written_with_whole_words_first(demo):
    demo.write_note("I selezionati partono")
    demo.post(" Arriva Ezio.")
    demo.open_search()
    demo.type("ezio")
    demo.form.search_journal()
    tags = [each.tag for each in demo.form.found.lines]
    assert tags.index("Esito") == 0 < tags.index("Note")
    demo.confirm()
    assert "Arriva Ezio" in demo.page.view.selected()[0].text
    demo.confirm()
    assert demo.clipboard.startswith("Dorrek's blade")
    demo.search("wet rock")
    assert demo.page.scene.name.text() == "The cliff"


def test_the_diario_reads_as_a_story_and_any_stretch_is_copied(demo):
    demo.open_page("journal")
    view = demo.page.view
    headings = [line.text for line in view.model.lines if line.shape.name == "TURNO"]
    assert (headings, view.model.lines[0].shape.name) == (
        ["Turno 1", "Turno 1", "Turno 2", "Turno 3"],
        "FOLD",
    )
    diary_line(view, "Steel rings")
    demo.press("Shift+Down Shift+Down Ctrl+C")  # copies this entry and the next two
    lines = demo.clipboard.splitlines()
    assert ("(Esito) Steel rings" in lines[0], lines[2], "(Secret) Maelis" in lines[3]) == (
        True,
        "Turno 3",
        True,
    )


def test_an_edited_resoconto_is_kept_until_it_is_started_again(demo):
    demo.menu("Giocata", "Resoconto")
    demo.click(demo.form.dice)
    assert "Turno 3: Dorrek" in demo.form.text.read()
    demo.confirm()
    assert (demo.clipboard, demo.form.dice.isEnabled()) == (demo.form.text.read(), True)
    demo.form.text.setFocus()
    demo.type("Premessa. ")
    demo.escape()
    demo.menu("Giocata", "Resoconto")
    assert demo.form.text.read().startswith("Premessa. Ambush")
    demo.click(demo.form.start_again)
    assert demo.form.text.read().startswith("Ambush")


def test_the_bonus_and_a_groups_cd_stay_with_those_they_were_set_for(demo):
    demo.enter_bonus(3)
    demo.select("Dorrek")
    assert (demo.roll_setup.bonus, demo.roll_setup.cd) == (0, -2)
    demo.select("Dorrek", "Maelis")
    demo.lower_cd(3)
    demo.select("Maelis")
    assert demo.roll_setup.cd == -2


def test_a_list_that_opens_under_the_pointer_ticks_nothing(demo):
    demo.list_actions()
    menu = QApplication.activePopupWidget()
    over_a_line = menu.actionGeometry(menu.actions()[1]).center()
    QTest.mouseMove(menu, over_a_line)
    QTest.mouseRelease(menu, Qt.MouseButton.LeftButton, pos=over_a_line)
    demo.confirm()
    assert demo.roll_setup.actions == ()


def test_the_form_for_resuming_shows_all_that_changed(demo):
    demo.pause_giocata()
    demo.rest_party()
    demo.resume_giocata()
    (form,) = [each for each in demo.page.findChildren(Popover) if each.isVisible()]
    assert (
        all(not each.visibleRegion().isEmpty() for each in form.choices.values()) and len(form.choices) == 3
    )


def test_a_sentence_goes_on_after_a_visit_to_another_page_and_after_a_post(demo):
    demo.write_esito()
    demo.press("Ctrl+A")  # so that the typing replaces the demo's text
    demo.type("uno")
    before = demo.latest
    demo.open_page("characters")
    demo.open_page("table")
    demo.type(" tre")
    assert (demo.esito_text, demo.latest) == ("uno tre", before)
    demo.send_esito()
    demo.type("Intanto")
    assert (demo.esito_text, demo.latest[:20]) == ("Intanto", "In the chat: uno tre")


def test_undoing_the_typing_once_too_often_leaves_the_game_alone(demo):
    before = demo.latest
    demo.write_esito("abc")
    demo.undo(3)
    assert (demo.latest, "abc" in demo.esito_text) == (before, False)


def test_a_moved_line_whose_roll_is_undone_is_pointed_out(demo):
    demo.select("Dorrek")
    demo.roll()
    demo.write_esito()
    demo.move_line_into_text(-2)
    assert demo.esito_warning is None
    demo.escape()
    demo.undo()
    assert "undone or corrected" in demo.esito_warning


def test_when_narrow_the_panel_gives_way_to_writing_and_comes_back_for_a_roll(fato):
    fato.launch(demo=True, size=NARROW)
    editor, rows = fato.esito.editor.height(), fato.page.rows.height()
    for there, back in (
        (fato.write_esito, fato.escape),
        (fato.toggle_room_for_text, fato.roll),
        (fato.toggle_room_for_text, fato.toggle_room_for_text),
    ):
        there()
        assert (fato.panel.isVisible(), fato.page.rows.height()) == (False, rows)
        assert fato.esito.editor.height() > 2 * editor
        back()
        assert (fato.panel.isVisible(), fato.page.rows.height()) == (True, rows)


def test_an_unsent_whisper_is_pending_and_found_by_the_search(demo):
    demo.select("Ilvara")
    demo.toggle_whisper()
    demo.type("Ultime parole")
    demo.escape()
    demo.toggle_whisper()
    demo.escape()
    demo.page.side.bring(demo.page.standing)
    assert "Ilvara: Ultime parole" in pending(demo)
    demo.search("ultime parole")
    assert (demo.esito_text, demo.is_writing_esito) == ("Ultime parole", True)


def test_a_true_name_is_covered_in_a_purpose_and_pointed_out_in_the_fatos_own_words(fato, game):
    game.file.close()
    fato.launch(game.file.path)
    fato.start_giocata("Il sigillo")
    fato.add_foes("Conte Valdo", cover="Il mercante")
    fato.select("Dorrek")
    fato.enter_purpose("spiare Valdo")
    fato.ask_for_roll()
    assert ("spiare il mercante" in fato.clipboard, "Valdo" in fato.clipboard) == (True, False)
    fato.write_esito("Valdo si alza.")
    assert fato.esito_warning is not None
    fato.send_esito()
    assert fato.notice.startswith("Not copied yet. It names Conte Valdo") and "Valdo" not in fato.clipboard
    fato.send_esito()
    assert fato.clipboard.startswith("Valdo si alza.")


def test_a_true_name_is_flagged_in_the_post_that_follows_the_close(demo):
    demo.menu("Giocata", "Close the giocata")
    demo.confirm()
    assert demo.campaign.live is None
    demo.fill(demo.esito.editor, "Il Capobanda fugge.")
    assert "Capobanda" in demo.esito_warning


def test_a_change_of_language_keeps_the_roll_and_the_whisper(demo):
    demo.select("Maelis")
    demo.toggle_whisper()
    demo.escape()
    demo.select("Capobanda")
    demo.click("Test")
    demo.choose_characteristic("percezione")
    demo.raise_cd(2)
    demo.toggle_secret()
    demo.enter_purpose("Mente")
    setup, selected, rolls = demo.roll_setup, demo.page.view.selection(), demo.result_rolls
    demo.write_note("Una nota")
    demo.window.prefer({"language": "it"})
    demo.wait_for_forecasts()
    assert (demo.roll_setup, demo.page.view.selection(), demo.esito.to.to) == (setup, selected, ("maelis",))
    assert (demo.is_roll_secret, demo.roll_purpose) == (True, "Mente")
    assert rolls and demo.result_rolls == rolls


def test_after_the_close_the_secrets_are_those_of_the_giocata_last_played(fato, game):
    game.start("Older")
    older = game.campaign.live.id
    game.do(seating.join, ["brigante"], cover="Il mercante")
    game.do(giocate.pause)
    game.start("Newer")
    game.do(giocate.close)
    game.do(giocate.resume, older)
    game.do(giocate.close)
    game.file.close()
    fato.launch(game.file.path)
    fato.fill(fato.esito.editor, "Il Brigante fugge.")
    assert "Brigante" in fato.esito_warning
