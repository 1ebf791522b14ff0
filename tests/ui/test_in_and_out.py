from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from fato_desk.store import backups
from fato_desk.ui.backups import AFTER_A_CHANGE_MS, BackupKeeper
from tests.samples import EXCEL_CSV, LOG_HTML, PARTY, as_lines
from tests.ui.fato import LEFT, settle


def wait_for_reading(fato):
    fato.qtbot.waitUntil(lambda: not fato.space.desk.job.busy, timeout=60_000)
    settle()


def drop(fato, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    details = (Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    for event in (QDragEnterEvent(QPointF(300, 300), *details), QDropEvent(QPointF(300, 300), *details)):
        QApplication.sendEvent(fato.window.windowHandle(), event)
    wait_for_reading(fato)


def paste(fato, text, html=None):
    QApplication.clipboard().setText(text)
    if html:
        QApplication.clipboard().mimeData().setHtml(html)
    fato.press("Ctrl+V")
    wait_for_reading(fato)


def test_from_a_spreadsheet_through_a_training_to_the_resoconto(fato, tmp_path):
    fato.launch()
    fato.type("Rupe\n")
    (sheet := tmp_path / "party-excel.csv").write_bytes(EXCEL_CSV)
    drop(fato, sheet)
    assert (fato.form.verdict.text(), fato.campaign.roster()) == ("New: 4. Changed: 0. Unchanged: 0.", [])
    fato.press("Return")
    fato.click("Catalogues")
    fato.press("Ctrl+N")
    fato.type("Scalatore\n")
    fato.click("Characters")
    fato.pick(fato.page.list, "Dorrek")
    fato.click("Already has it")
    fato.press("Ctrl+1 Ctrl+G")
    fato.type("Alla rupe\n")

    fato.click("Chat")
    paste(fato, "the plain text is not what is read", LOG_HTML)
    assert [(each.name, each.actions) for each in fato.page.speakers] == [("Ilvara", 6), ("Dorrek", 6)]
    ilvara = fato.sheet("Ilvara").id
    assert fato.campaign.balance(ilvara) == 0
    fato.click("Enter 4 PE in the ledger")
    assert not fato.page.pay_buttons[0].isEnabled()
    fato.click("Record the training…")
    assert [each.text() for each in (fato.form.ability, fato.form.teacher, fato.form.turni)] == [
        "Scalatore",
        "Dorrek",
        "6",
    ]
    fato.press("Return")
    assert fato.campaign.balance(ilvara) == 9

    fato.click("Journal")
    fato.menu("Resoconto", "")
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
    fato.type("Rupe\n")
    fato.click("Characters")
    paste(fato, as_lines(PARTY, "\t").replace("\t9\t", "\t7,5\t"))
    fato.press("Return")
    assert fato.form.lines.item(0).text() == "✗  Row 3, column Mira (F): “7,5” is not a whole number."
    assert fato.campaign.roster() == []


def test_a_pasted_dice_line_fills_in_the_waiting_test_and_waits_for_enter(demo):
    before = demo.latest
    paste(demo, "21:44 Teodrin usa Mira: Mira 5, dado 3, totale 8")
    assert (demo.panel.name.text(), demo.panel.die.text(), demo.latest) == ("Teodrin", "3", before)
    demo.press("Return")
    assert demo.latest.startswith("Teodrin, Mira Test on 5 (Osservare), CD −1: die 3")


def test_backups_are_made_on_opening_and_in_play_and_one_rescues_a_damaged_campaign(fato, game, qtbot):
    path = game.file.path
    game.file.close()
    fato.launch(path)
    keeper = fato.window.findChild(BackupKeeper)
    qtbot.waitUntil(lambda: len(backups.listed(path)) == 1 and not keeper.job.busy, timeout=60_000)
    fato.type("d3\n")
    assert (keeper.timer.isActive(), keeper.timer.interval()) == (True, AFTER_A_CHANGE_MS)
    keeper.timer.start(0)
    qtbot.waitUntil(lambda: len(backups.listed(path)) == 2 and not keeper.job.busy, timeout=60_000)
    fato.menu("Menu", "Campaign", "Backups")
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
    assert (fato.row("Dorrek")[0], path.read_bytes()) == ("15 / 18", damaged)
