"""An unexpected error, shown with details to copy."""

import platform
import traceback

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit

from fato_desk import APP_NAME, __version__, paths
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.layout import column, label, row
from fato_desk.wording.language import _


class CrashDialog(QDialog):
    def __init__(self, details: str) -> None:
        super().__init__(QApplication.activeWindow())
        self.setWindowTitle(_("Unexpected error"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.details = QPlainTextEdit(details, readOnly=True)
        self.details.setAccessibleName(_("Details"))
        self.copy = Button(
            _("Copy the details"), lambda: QGuiApplication.clipboard().setText(details), "primary"
        )
        text = _(
            "This is a fault in Fato Desk. What the window showed is saved. The details are also in {log}.",
            log=paths.log_file(),
        )
        layout = column(
            label(_("Unexpected error"), "heading"),
            label(text, wrap=True),
            self.details,
            row(None, self.copy, Button(_("Close"), self.close)),
        )
        layout.setContentsMargins(theme.PAD, theme.PAD, theme.PAD, theme.PAD)
        self.setLayout(layout)
        self.resize(620, 380)


showing: list[CrashDialog] = []


def show(error: BaseException) -> None:
    if not showing:  # a fault in painting would otherwise open one for each frame
        versions = f"Python {platform.python_version()}, Qt {qVersion()}, {platform.system()}"
        dialog = CrashDialog(
            f"{APP_NAME} {__version__}, {versions}\n\n{''.join(traceback.format_exception(error))}"
        )
        showing.append(dialog)
        dialog.destroyed.connect(lambda: showing.clear())
        dialog.show()
