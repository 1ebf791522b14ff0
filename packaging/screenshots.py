"""Redraw the pictures in docs/screens from the demo, with no display and throwaway settings."""

import os
import tempfile
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, QTimer

from fato_desk import paths
from fato_desk.settings import Settings
from fato_desk.ui.app import make_application
from fato_desk.ui.destinations import ToPrep
from fato_desk.ui.shell.window import FIRST_SIZE, Window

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


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    make_application()
    for language in ("it", "en"):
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
