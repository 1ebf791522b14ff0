"""The window keeps a secret, or says first that it cannot."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fato_desk import demo as demo_campaign
from fato_desk.campaign.roster import characters
from fato_desk.campaign.table import turns
from fato_desk.exchange.reports import character_sheet
from fato_desk.ui.forms import reports
from tests.ui.fato import settle

ABOUT_ILVARA = "It shows the Vitalità of Ilvara, which changed without the players being told."


@pytest.fixture
def hurt_unseen(demo):
    demo.post("Piove.")
    demo.escape()
    demo.select("Ilvara")
    demo.damage(5)
    demo.write_esito()
    demo.untick_line(0)
    demo.escape()
    return demo


def test_the_summary_is_not_copied_until_the_fato_has_been_told_what_it_gives_away(hurt_unseen):
    fato = hurt_unseen
    QApplication.clipboard().setText("as before")
    fato.copy_summary()
    assert (fato.notice, fato.clipboard) == (f"Not copied yet. {ABOUT_ILVARA}", "as before")
    fato.overrule()
    assert "Ilvara PV 7/16" in fato.clipboard
    fato.copy_summary()
    assert fato.notice.startswith("Copied")


def test_the_esito_warns_of_a_line_that_gives_it_away_until_the_tick_is_undone(hurt_unseen):
    fato = hurt_unseen
    assert fato.esito_warning is None
    fato.damage(1)
    assert (fato.untold, fato.esito_warning) == (
        ["Ilvara subisce 1 danno e ora ha 6 PV su 16."],
        ABOUT_ILVARA,
    )
    fato.undo(2)
    assert (fato.untold, fato.esito_warning) == (["Ilvara subisce 5 danni e ora ha 7 PV su 16."], None)


def test_the_sheet_for_the_players_is_copied_or_saved_only_after_its_warning(hurt_unseen, monkeypatch):
    fato, saved = hurt_unseen, []
    monkeypatch.setattr(reports, "save_as", lambda _desk, _form, name, *_rest: saved.append(name))
    QApplication.clipboard().setText("as before")
    assert reports.SheetReportForm(fato.page, "ilvara").warning.text() == ABOUT_ILVARA
    fato.click("Copy the text")
    assert (fato.notice, fato.clipboard) == (f"Not copied yet. {ABOUT_ILVARA}", "as before")
    fato.click("Do it anyway")
    assert "7/16" in fato.clipboard
    fato.menu(reports.SheetReportForm(fato.page, "ilvara").save, "PDF")
    assert (fato.notice, saved) == (f"Not saved yet. {ABOUT_ILVARA}", [])
    fato.click("Do it anyway")
    assert saved == ["Ilvara"]


def test_a_roll_whose_line_is_unticked_is_copied_only_if_the_fato_goes_ahead(demo):
    demo.post("Piove.")
    demo.escape()
    demo.select("Maelis")
    demo.switch_roll_to("Test")
    demo.click_die(2)
    demo.click("Correct")
    demo.answer(1)
    demo.write_esito()
    demo.untick_line(0)
    demo.escape()
    QApplication.clipboard().setText("as before")
    demo.copy_roll()
    assert (demo.notice, demo.clipboard) == (
        "Not copied yet. You unticked its line, to keep it from the players.",
        "as before",
    )
    demo.overrule()
    assert demo.clipboard.startswith("Esito: Maelis")  # and no correction, since they never saw the first


def test_a_covered_pngs_pdf_has_its_cover_for_a_title_and_a_file_name(demo, monkeypatch):
    saved = []
    monkeypatch.setattr(
        reports, "save_as", lambda _desk, _form, name, _suffix, write: saved.extend([name, write()])
    )
    form = reports.SheetReportForm(demo.page, "capo")
    demo.menu(form.save, "PDF")
    name, pdf = saved
    titles = {each: each.encode("utf-16-be") in pdf for each in ("The merchant", "Capobanda")}
    assert (name, titles) == ("The merchant", {"The merchant": True, "Capobanda": False})


def test_the_secret_toggle_and_the_purpose_outlast_a_restart(fato, tmp_path):
    demo_campaign.build(path := tmp_path / "played.fato")
    fato.launch(path)
    fato.toggle_secret()
    fato.enter_purpose("fiutare il vino")
    fato.restart(path=path)
    assert (fato.is_roll_secret, fato.roll_purpose) == (True, "fiutare il vino")
    fato.switch_roll_to("Test")
    fato.roll()
    fato.toggle_secret()
    fato.restart(path=path)
    assert (fato.is_roll_secret, fato.roll_purpose) == (False, "")


def test_a_purpose_stays_with_its_row_while_another_is_looked_at(fato, tmp_path):
    demo_campaign.build(path := tmp_path / "played.fato")
    fato.launch(path)
    fato.select(fato.order[0])
    fato.switch_roll_to("Test")
    fato.enter_purpose("fiutare il vino")
    fato.select(fato.order[1])
    assert fato.roll_purpose == ""
    fato.select(fato.order[0])
    assert fato.roll_purpose == "fiutare il vino"
    fato.restart(path=path)
    assert fato.roll_purpose == "fiutare il vino"


@pytest.mark.parametrize("kind", ["Test", "Scontro"])
def test_a_purpose_comes_back_when_the_row_that_was_looked_at_is_deleted(demo, kind):
    demo.select("Dorrek")
    demo.switch_roll_to("Test")
    demo.enter_purpose("fiutare il vino")
    demo.select("Maelis")
    demo.give_turn()
    demo.switch_roll_to(kind)

    def delete_and_pass_the_turn(draft):
        turns.give_turn(draft, ["dorrek"])
        characters.delete(draft, "maelis")

    assert demo.space.desk.run(delete_and_pass_the_turn, overrule=True)
    assert demo.roll_purpose == "fiutare il vino"


@pytest.mark.parametrize("released", ["1", "2"])
def test_a_released_campaign_opens_and_plays_with_its_undo_intact(fato, tmp_path, released):
    sample = Path(__file__).parents[1] / "formats" / "released" / released / "mid-fight.fato"
    fato.launch(Path(shutil.copy(sample, tmp_path)))
    fato.select("Dorrek")
    as_opened, last_step = fato.vitalita("Dorrek"), fato.space.desk.to_undo
    fato.damage(2)
    fato.start_tending()
    fato.click_die(1)
    fato.next_turn()
    fato.undo(3)
    assert (fato.vitalita("Dorrek"), fato.space.desk.to_undo) == (as_opened, last_step)
    assert fato.undo_everything() > 50
    assert fato.campaign.roster() == []


def test_an_upgraded_campaign_asks_about_its_secrets_until_it_is_answered(fato, tmp_path):
    sample = Path(__file__).parents[1] / "formats" / "released" / "2" / "mid-fight.fato"
    fato.launch(Path(shutil.copy(sample, tmp_path)))
    as_opened = fato.snapshot()
    assert "Spore" in str(character_sheet(fato.campaign, "ilvara").blocks)
    fato.restart()
    assert "in secret to Teodrin and Ilvara?" in fato.space.banner.text.text()
    fato.click("No, keep it secret")
    sheet = str(character_sheet(fato.campaign, "ilvara").blocks)
    assert ("Spore" in sheet, "Fungo" in sheet) == (False, False)
    fato.copy_summary()
    assert fato.notice.startswith("Not copied yet. It shows the Vitalità of Ilvara and Teodrin")
    fato.undo()
    assert fato.snapshot() == as_opened
    fato.restart()
    assert fato.space.banner.isHidden()


def test_a_post_that_gives_a_secret_away_is_copied_only_at_the_second_try(hurt_unseen):
    fato = hurt_unseen
    fato.damage(1)
    fato.write_esito()
    fato.send_esito()
    assert (fato.notice, "6/16" in fato.clipboard) == (f"Not copied yet. {ABOUT_ILVARA}", False)
    fato.send_esito()
    assert "6 PV su 16" in fato.clipboard


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda fato: (fato.give_items("Corda"), fato.escape()),
        lambda fato: fato.space.notice.hide(),
        lambda fato: (fato.open_page("journal"), fato.open_page("table")),
    ],
    ids=["a step", "closing it", "another page"],
)
def test_the_summary_goes_out_at_the_second_try_only_while_its_warning_shows(hurt_unseen, meanwhile):
    fato = hurt_unseen
    QApplication.clipboard().setText("as before")
    fato.copy_summary()
    meanwhile(fato)
    fato.copy_summary()
    assert (fato.notice, fato.clipboard) == (f"Not copied yet. {ABOUT_ILVARA}", "as before")
    fato.copy_summary()
    assert "Ilvara PV 7/16" in fato.clipboard


def test_a_double_click_does_not_answer_its_own_warning(hurt_unseen):
    fato, button = hurt_unseen, hurt_unseen.table.esito.copy_button
    fato.damage(1)
    point = button.mapTo(fato.window, button.rect().center())
    QTest.mouseDClick(fato.window.windowHandle(), Qt.MouseButton.LeftButton, pos=point)
    assert fato.notice == f"Not copied yet. {ABOUT_ILVARA}"


def test_the_question_about_a_sheet_goes_with_its_form_and_a_new_form_asks_again(hurt_unseen):
    fato = hurt_unseen
    for _form in range(2):
        form = reports.SheetReportForm(fato.page, "ilvara")
        fato.click("Copy the text")
        assert fato.notice.startswith("Not copied yet.")
        form.put_aside()
        assert fato.space.notice.isHidden()


def test_a_click_on_the_words_of_a_line_leaves_its_tick_alone_and_goes_to_the_prose(hurt_unseen):
    fato, lines = hurt_unseen, hurt_unseen.table.esito.untold
    before = fato.snapshot()
    QTest.mouseClick(lines.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(120, 10))
    assert (fato.snapshot(), fato.is_writing_esito) == (before, True)
    QTest.mouseClick(lines.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(10, 10))
    assert lines.lines[0].ticked


def test_a_long_warning_under_the_esito_shows_whole(hurt_unseen):
    fato, warning = hurt_unseen, hurt_unseen.table.esito.warning
    fato.damage(1)
    fato.write_esito("Il Capobanda chiama Brigante A.")
    settle()
    assert warning.height() >= warning.heightForWidth(warning.width()) > warning.fontMetrics().height()


def test_a_warning_does_not_push_the_lines_out_of_a_low_esito(hurt_unseen):
    fato, esito = hurt_unseen, hurt_unseen.table.esito
    fato.window.resize(640, 680)
    fato.damage(1)
    fato.start_tending()
    settle()
    assert esito.warning.isVisible()
    assert esito.untold.geometry().bottom() < esito.height()


def test_a_blow_that_does_no_harm_neither_shows_nor_ends_a_secret_wound(hurt_unseen):
    fato = hurt_unseen
    fato.space.desk.run(lambda draft: characters.edit(draft, fato.sheet("Ilvara").id, "protection", 20))
    fato.select("Capobanda")
    fato.switch_roll_to("Scontro")
    fato.choose_opponent("Ilvara")
    fato.enter_successes(0)
    fato.copy_roll()
    assert (fato.notice.startswith("Copied"), "non subisce danni" in fato.clipboard) == (True, True)
    fato.copy_summary()
    assert fato.notice == f"Not copied yet. {ABOUT_ILVARA}"


def test_a_summary_written_before_a_secret_wound_does_not_end_that_secret(demo):
    demo.post("Piove.")
    demo.write_esito()
    demo.move_line_into_text(0)
    demo.escape()
    demo.select("Ilvara")
    demo.damage(5)
    demo.write_esito()
    demo.untick_line(0)
    demo.send_esito()
    demo.overrule()
    assert "Ilvara PV 12/16" in demo.clipboard
    demo.escape()
    demo.copy_summary()
    assert demo.notice == f"Not copied yet. {ABOUT_ILVARA}"


def test_going_ahead_works_after_the_prose_has_been_edited(hurt_unseen):
    fato = hurt_unseen
    fato.damage(1)
    fato.write_esito("Tuona.")
    fato.send_esito()
    fato.type(" Ancora.")
    fato.click("Do it anyway")
    assert fato.clipboard.startswith("Tuona. Ancora.")


def test_another_way_of_handing_a_sheet_out_is_no_second_try(hurt_unseen):
    fato = hurt_unseen
    reports.SheetReportForm(fato.page, "ilvara")
    fato.click("Copy the text")
    fato.click("Copy as BBCode")
    assert fato.notice.startswith("Not copied yet.")
    fato.click("Copy as BBCode")
    assert fato.notice == "It is copied."
