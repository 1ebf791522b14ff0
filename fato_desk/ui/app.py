"""Starting and ending the application."""

import gc
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from PySide6.QtCore import QEvent, QLocale, QObject, QSocketNotifier, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from fato_desk import APP_ID, REVERSE_DNS_ID, __version__
from fato_desk.settings import TEXT_SIZES, Settings
from fato_desk.ui import background
from fato_desk.ui.look import style
from fato_desk.ui.shell import crash
from fato_desk.ui.shell.window import Window

_SCALE = "QT_SCALE_FACTOR"


class FileOpener(QObject):
    """macOS hands over a double-clicked file as an event, not as an argument."""

    def __init__(self, app: QApplication, open_file: Callable[[Path], None]) -> None:
        super().__init__(app)
        self._open_file = open_file

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._open_file(Path(event.file()))
        return False


def make_application(text_size: int = 100) -> QApplication:
    """Text size scales the whole window, on top of any scale that the desktop asks for."""
    desktop = os.environ.get(_SCALE)
    if text_size != 100 and text_size in TEXT_SIZES:
        os.environ[_SCALE] = str((QLocale.c().toDouble(desktop or "")[0] or 1) * text_size / 100)
    app = QApplication([*sys.argv[:1], "-style", "fusion"])
    os.environ.pop(_SCALE, None)  # what we start must not inherit ours
    os.environ.update({_SCALE: desktop} if desktop else {})
    app.setApplicationName(APP_ID)
    app.setApplicationVersion(__version__)
    app.setDesktopFileName(REVERSE_DNS_ID)
    sys.setswitchinterval(0.0005)  # or each return from Qt could wait 5 ms for a forecast's thread
    style.prepare(app)
    return app


def _start_again(arguments: list[str]) -> NoReturn:
    arguments = arguments if getattr(sys, "frozen", False) else ["-m", "fato_desk", *arguments]
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if os.name == "posix":
        os.execv(sys.executable, [sys.executable, *arguments])
    import subprocess  # Windows has no exec that keeps the arguments whole

    subprocess.Popen([sys.executable, *arguments])
    sys.exit()


def _collect_garbage_again() -> None:
    gc.freeze()  # what start-up made stays, and looking through it would pause the table
    gc.enable()


def _quit_when_told(app: QApplication, window: Window) -> None:
    """A logout, SIGTERM or Ctrl+C is a quit like any other."""
    app.commitDataRequest.connect(window.store_typing)
    app.aboutToQuit.connect(window.close_at_once)
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would sit on Ctrl+C
        return
    # Python handles a signal only once it runs again, so a pipe wakes Qt's loop.
    woken, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake)
    for each in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(each, lambda *_details: None)
    QSocketNotifier(woken, QSocketNotifier.Type.Read, app).activated.connect(lambda: app.exit())


def run(file: Path | None, *, demo: bool, language: str | None) -> int:
    settings = Settings.load()
    app = make_application(settings.text_size)
    crash.install()
    window = Window(settings, language)
    _quit_when_told(app, window)
    if sys.platform == "darwin":  # a filter on the application sees every event, which is slow
        app.installEventFilter(FileOpener(app, window.open_campaign))
    try:
        window.start(file, demo=demo)
    except Exception as error:  # its dialog needs the event loop too
        crash.report(type(error), error, error.__traceback__)
    QTimer.singleShot(1000, _collect_garbage_again)
    status = app.exec()
    window.close_at_once()
    background.stop_all()
    if window.reopen_with is not None:
        _start_again(window.reopen_with)
    return status
