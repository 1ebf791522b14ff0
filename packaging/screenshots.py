"""Redraw the pictures in docs/screens from the demo, with no display and throwaway settings."""

import os
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fato_desk import paths
from fato_desk.settings import Settings
from fato_desk.ui import theme
from fato_desk.ui.charts.host import loader
from fato_desk.ui.window import FIRST_SIZE, Window

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "screens"
PAGES = ("table", "characters")


def main():
    app = QApplication(sys.argv[:1])
    theme.apply(app)
    FOLDER.mkdir(exist_ok=True)
    loader().start()
    loader().wait()
    for language in ("it", "en"):
        window = Window(Settings(), language)
        window.resize(FIRST_SIZE)
        window.start(None, demo=True)
        for page in PAGES:
            window.workspace.show_page(page)
            QTest.qWait(600)
            window.grab().save(str(FOLDER / f"{page}-{language}.png"))
        window.close()


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as home,
        patch.object(paths, "settings_file", lambda: Path(home, "settings.json")),
    ):
        main()
