"""What the app is, what it is built with, and under which licences."""

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from fato_desk import APP_NAME, __version__, notices
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.layout import column, label, row
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.wording.language import _


class AboutForm(Popover):
    WIDTH = 680

    def __init__(self, page: QWidget) -> None:
        super().__init__(page, f"{APP_NAME} {__version__}", _("Close"), about=None)
        self.subject = Choice(_("Licences"), [(name, name) for name in notices.shipped()])
        self.subject.edited.connect(self._show_licence)
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName(_("Licences"))
        self.credit = label(
            _(
                "An assistant for the Fato of Bannoch. It never uses the network. It is built with "
                "Qt {version} and PySide6, which are used under the GNU LGPL, version 3.",
                version=qVersion(),
            ),
            wrap=True,
        )
        self._show_licence()
        choosing = row(label(_("Licences"), "muted"), (self.subject, 1))
        self.open(column(self.credit, choosing, (self.text, 1)), self.subject, height=520)

    def _show_licence(self) -> None:
        self.text.setPlainText(notices.shipped()[self.subject.read()].read_text(encoding="utf-8"))

    def accept(self) -> None:
        self.dismiss()
