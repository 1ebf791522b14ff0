"""Starting and ending the application."""

import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from fato_desk import APP_ID, __version__
from fato_desk.settings import Settings
from fato_desk.ui import crash, theme
from fato_desk.ui.charts.host import loader
from fato_desk.ui.window import Window


def run(file: Path | None, *, demo: bool, language: str | None) -> int:
    app = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(app, QApplication)
    app.setApplicationName(APP_ID)
    app.setApplicationVersion(__version__)
    app.setDesktopFileName(APP_ID)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would sit on Ctrl+C
    crash.install()
    theme.apply(app)
    window = Window(Settings.load(), language)
    try:
        window.start(file, demo=demo)
    except Exception as error:  # its dialog needs the event loop too
        crash.report(type(error), error, error.__traceback__)
    status = app.exec()
    loader().wait()
    return status
