"""Redraw the pictures in docs/screens, with no display and throwaway settings.

The first evening is played through the tests' driver, so its pictures show that the guide's steps work.
"""

import os
import tempfile
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, QPoint, QTimer
from PySide6.QtGui import QColor, QPainter, QPen

from fato_desk import paths
from fato_desk.rules.characteristics import Characteristic
from fato_desk.settings import Settings
from fato_desk.ui.app import make_application
from fato_desk.ui.destinations import ToPrep
from fato_desk.ui.shell.window import FIRST_SIZE, Window
from fato_desk.wording.language import _
from tests.ui.fato import Fato

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "screens"


def shoot(name, language, page="table", scheme="dark", width=None, prepare=lambda _page: None):
    window = Window(Settings(scheme=scheme), language)
    window.resize(width or FIRST_SIZE.width(), FIRST_SIZE.height())
    window.start(None, demo=True)
    window.workspace.show_page(page)
    prepare(window.workspace.page)
    loop = QEventLoop()  # unlike QTest.qWait, it lets the forecasts run
    QTimer.singleShot(3000, loop.quit)
    loop.exec()
    window.grab().save(str(FOLDER / f"{name}-{language}.png"))
    window.close()


def first_evening(language):
    fato = Fato(None)

    def click(text, picture=None):
        """The picture has a ring around what is about to be clicked."""
        button = fato.button(_(text)) if isinstance(text, str) else text
        if picture:
            fato.wait_for_forecasts()
            image = fato.window.grab()
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor("#ff4fa3"), 3))
                area = button.rect().translated(button.mapTo(fato.window, QPoint()))
                painter.drawRoundedRect(area.adjusted(-4, -4, 4, 4), 9, 9)
            image.save(str(FOLDER / f"first-{picture}-{language}.png"))
        fato.click(button)

    fato.launch(language=language, size=FIRST_SIZE.toTuple())
    click("New campaign")
    click("Enter the party")
    for name, scores in (("Aldo", (7, 5, 6, 4, 5, 6)), ("Brina", (4, 8, 5, 7, 6, 5))):
        fato.fill(fato.page.sheet.name, name)
        for each, score in zip(Characteristic, scores, strict=True):
            fato.fill(fato.page.sheet.form.fields[each], str(score))
        click("Create", "party" if name == "Brina" else None)
    click("Table")
    fato.select("Aldo")
    fato.will_roll(3, 8, 2, 9, 7, 4, *[3] * 9)
    click(fato.panel.roll_button, "test")
    click("Add")
    fato.type("2 lupi")
    click("Add", "foes")
    click(fato.table.outlook)
    click(fato.panel.roll_button, "fight")
    fato.fill(fato.panel.question.amount, "1d6")
    click(fato.panel.question.confirm)
    fato.paste_chat("21:04 Brina [Sentiero] Incocca una freccia e mira al secondo lupo.")
    fato.fill(fato.esito.editor, "Il lupo guaisce e arretra.")
    click("Copy and record", "post")
    fato.menu(fato.table.rows.title, _("Close the giocata"))
    fato.fill(fato.form.for_all, "3")
    click("Close the giocata", "end")
    fato.quit()


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    make_application()
    for language in ("it", "en"):
        with (
            tempfile.TemporaryDirectory() as home,
            patch.multiple(
                paths,
                settings_file=lambda: Path(home, "settings.json"),
                campaigns_folder=lambda: Path(home, "campaigns"),
                _app_data=lambda: Path(home, "app data"),
            ),
        ):
            first_evening(language)
        shoot("table", language)
        shoot("narrow", language, scheme="light", width=640)
        shoot("characters", language, "characters")
        shoot("trame", language, "trame")
        shoot("prep", language, "prep", prepare=lambda page: page.reveal(ToPrep("agguato")))
        shoot("odds", language, "odds", scheme="light")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as home,
        patch.object(paths, "settings_file", lambda: Path(home, "settings.json")),
    ):
        main()
