import re

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fato_desk.exchange.document import Paragraph
from fato_desk.rules.gauges import Gauge
from fato_desk.store import backups, reading
from fato_desk.ui.shell.backups import AFTER_A_CHANGE_MS, BackupKeeper
from fato_desk.ui.widgets.saving import as_pdf
from tests.samples import EXCEL_CSV, LOG_HTML, PARTY, as_lines
from tests.ui.fato import LEFT


def drop(fato, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    details = (Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    for event in (QDragEnterEvent(QPoint(300, 300), *details), QDropEvent(QPointF(300, 300), *details)):
        QApplication.sendEvent(fato.window.windowHandle(), event)
    fato.wait_for_reading()


def test_from_a_spreadsheet_through_a_training_to_the_resoconto(fato, tmp_path):
    fato.launch()
    fato.create_campaign("Rupe")
    (sheet := tmp_path / "party-excel.csv").write_bytes(EXCEL_CSV)
    drop(fato, sheet)
    assert (fato.form.verdict.text(), fato.campaign.roster()) == (
        "New: 4 (3 PG, 1 PNG). Changed: 0. Unchanged: 0.",
        [],
    )
    fato.confirm()
    fato.open_page("catalogues")
    fato.new_entry("Scalatore")
    fato.confirm()
    fato.click("Characters")
    fato.pick(fato.page.list, "Dorrek")
    fato.menu("Sheet", "Add an ability")
    fato.click("Already has it")
    fato.open_page("table")
    fato.start_giocata("Alla rupe")

    fato.paste("the plain text is not what is read", LOG_HTML)
    counts = fato.open_counts()
    assert [(each.name, each.actions) for each in counts.speakers] == [("Ilvara", 6), ("Dorrek", 6)]
    ilvara = fato.sheet("Ilvara").id
    assert fato.campaign.balance(ilvara) == 0
    fato.click("Enter 4 PE")
    assert not counts.pay_buttons[0].isEnabled()
    fato.click("Record the training…")
    assert [each.text() for each in (fato.form.ability, fato.form.teacher, fato.form.turni)] == [
        "Scalatore",
        "Dorrek",
        "6",
    ]
    fato.confirm()
    assert (fato.campaign.balance(ilvara), fato.open_counts().accept_button.isEnabled()) == (9, False)
    fato.escape()

    fato.open_page("journal")
    fato.menu("Resoconto", "")
    fato.form.text.setFocus()
    fato.press("Ctrl+Home Down End Return")  # opens a line after the second
    fato.type("Ilvara impara a salire.")
    for line, name in (("Plain text", "r.txt"), ("BBCode", "bb.txt"), ("PDF", "r.pdf")):
        with fato.choosing(tmp_path / name):
            fato.menu("Save as", line)
    text = (tmp_path / "r.txt").read_text(encoding="utf-8")
    assert "Ilvara impara a salire." in text
    assert text.endswith("- Addestramento: Ilvara in Scalatore con Dorrek, 6 turni, +5 PE.\n")
    assert (tmp_path / "bb.txt").read_text(encoding="utf-8").startswith("[b]Alla rupe[/b]")
    assert (tmp_path / "r.pdf").read_bytes().startswith(b"%PDF")


def test_pasted_cells_with_a_wrong_one_import_nothing(fato):
    fato.launch()
    fato.create_campaign("Rupe")
    fato.click("Characters")
    fato.paste(as_lines(PARTY, "\t").replace("\t9\t", "\t7,5\t"))
    fato.confirm()
    assert (
        fato.form.lines.toPlainText().splitlines()[0]
        == "✗  Row 3, column Mira (F): “7,5” is not a whole number."
    )
    assert fato.campaign.roster() == []


def test_backups_are_made_on_opening_and_in_play_and_one_rescues_a_damaged_campaign(fato, game, qtbot):
    path = game.file.path
    game.file.close()
    fato.launch(path)
    keeper = fato.window.findChild(BackupKeeper)
    qtbot.waitUntil(lambda: len(backups.listed(path)) == 1 and not keeper.job.busy, timeout=60_000)
    fato.damage(3)
    assert (keeper.timer.isActive(), keeper.timer.interval()) == (True, AFTER_A_CHANGE_MS)
    keeper.timer.start(0)
    qtbot.waitUntil(lambda: len(backups.listed(path)) == 2 and not keeper.job.busy, timeout=60_000)
    fato.menu(fato.space.bar.menu, "Campaign", "Backups")
    assert [line.detail for line in fato.form.list.lines] == [
        "Dorrek takes 3 damage: Vitalità from 18 to 15",
        "New character: Brigante",
    ]
    fato.quit()

    path.write_bytes(damaged := path.read_bytes()[:9000])
    fato.launch()
    welcome = fato.window.centralWidget()
    assert "is damaged" in welcome.trouble.text()
    fato.click(welcome.rescue)
    assert (fato.vitalita("Dorrek"), path.read_bytes()) == ("15 / 18", damaged)


def test_the_end_of_an_evening_is_backed_up(fato, game):
    game.file.close()
    fato.launch(game.file.path)
    fato.damage(3)
    fato.quit()
    with reading.looking_at(backups.listed(game.file.path)[0].path) as (campaign, _journal):
        assert campaign.sheet("dorrek").level(Gauge.VITALITA) == 15


def test_the_preview_says_what_changes_in_the_sheets_own_terms(demo):
    demo.click("Characters")
    header = "Nome\tFOR\tDES\tRES\tMIR\tPER\tINT\tVitalità\tAbilità"
    demo.paste(f"{header}\nDorrek\t8\t6\t8\t4\t5\t4\t12/16\tVolare\nUgo\t1\t2\t3\t4\t5\t6\t\t")
    assert [line.strip() for line in demo.form.lines.toPlainText().splitlines()] == [
        "Read: rows 2–3 (Dorrek, Ugo).",
        "!  New in Abilities: Volare",
        "≠  Dorrek",
        "Destrezza: 5 → 6",
        "Maestria: 5 → 4",
        "Vitalità: 9 → 12 su 16",
        "Abilità: − Scherma (example), − Scalatore (example), + Volare",
        "+  Ugo, PG: FOR 1, DES 2, RES 3, MIR 4, PER 5, INT 6, Maestria 4, Vitalità 13, Mobilità 18",
    ]


def test_a_pdfs_signs_are_text_that_can_be_copied(themed):
    pdf = as_pdf("CD", [Paragraph("CD +3, CD −2, PG: 5")])
    mapped = b"".join(re.findall(rb"beginbfrange.*?endbfrange", pdf, re.DOTALL))
    assert [code for code in (b"<002B>", b"<2212>", b"<003A>") if code not in mapped] == []


def test_in_the_preview_a_column_is_named_and_a_row_unticked(demo):
    demo.open_page("characters")
    demo.paste("Nome\tMuscoli\tDes\tRes\tMir\tPer\tInt\nOrsola\t7\t5\t5\t5\t5\t5\nBozza\t7\t99\t5\t5\t5\t5")
    form = demo.form
    assert "Missing columns: Forza" in form.lines.toPlainText() and not form.accept_button.isEnabled()
    demo.choose(form.meanings["?Muscoli"], "Forza")
    demo.wait_for_forecasts()
    assert "Row 3, column Destrezza (C)" in form.lines.toPlainText()
    form.cells.setFocus()
    form.cells.setCurrentCell(2, 0)
    demo.press("Space")  # unticks the row of Bozza
    demo.wait_for_forecasts()
    demo.confirm()
    assert (demo.sheet("Orsola").scores.forza, demo.notice) == (
        7,
        "New: 1 (1 PG, 0 PNG). Changed: 0. Unchanged: 0.",
    )


def test_after_a_first_party_is_pasted_the_next_step_is_named_and_no_name_is_being_typed(fato):
    fato.launch()
    fato.create_campaign()
    fato.open_page("characters")
    fato.paste(as_lines(PARTY, "\t"))
    fato.confirm()
    assert fato.page.list.hasFocus() and fato.notice.endswith("start a giocata.")


def test_cells_pasted_on_the_empty_table_open_the_preview(fato):
    fato.launch()
    fato.create_campaign()
    fato.paste("Nome\tFor\tDes\tRes\tMir\tPer\tInt\nOrsola\t7\t5\t5\t5\t5\t5")
    fato.confirm()
    assert fato.sheet("Orsola").scores.forza == 7


def test_the_preview_asks_which_column_it_is_and_a_click_changes_a_role(demo):
    demo.open_page("characters")
    demo.paste("Nome\tPG\tFor\tDes\tRes\tMir\tPer\tInt\nMarco\tAldo\t7\t5\t6\t4\t5\t6")
    form = demo.form
    assert not form.accept_button.isEnabled()
    demo.choose(form.answers[0], "PG: Aldo")
    demo.wait_for_forecasts()
    QTest.mouseClick(
        form.cells.viewport(), LEFT, pos=form.cells.visualItemRect(form.cells.item(1, 1)).center()
    )
    demo.wait_for_forecasts()
    assert "Aldo, PNG:" in form.lines.toPlainText()
    demo.click("Import")
    assert demo.sheet("Aldo").is_png
