"""A chart on a card, with the ways to take it away."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from fato_desk.exchange.sheets import tables
from fato_desk.ui.charts.figures import ChartData
from fato_desk.ui.desk import Desk
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import MenuButton, MenuItem
from fato_desk.ui.widgets.layout import clear, column, draw_focus
from fato_desk.ui.widgets.saving import save_as
from fato_desk.wording.figures import percent
from fato_desk.wording.language import _

if TYPE_CHECKING:
    from fato_desk.ui.charts.plot import FigurePlot


class ChartCard(QWidget):
    """Its plot is made after its first paint, and again for a new theme.

    Tab stops on it, so that a screen reader can speak its figures.
    """

    cell_clicked = Signal(int, int)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.figure = ChartData("", "", "", (), (), ())
        self.plot: FigurePlot | None = None
        self.export = MenuButton(_("Export"), self.menu, "quiet")
        self.export.setParent(self)
        self._made_in: theme.Scheme | None = None
        self._box = column()
        self._box.setContentsMargins(2, 2, 2, 2)
        self.setLayout(self._box)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._made_in is not theme.now:
            self._made_in = theme.now
            QTimer.singleShot(0, self, self._make_plot)
        if self.hasFocus():
            draw_focus(self)

    def _make_plot(self) -> None:
        # On this thread: pyqtgraph sets up every Qt class, and PySide crashes if a widget is made meanwhile.
        from fato_desk.ui.charts.plot import FigurePlot

        self.plot = FigurePlot()
        self.plot.cell_clicked.connect(self.cell_clicked)
        self.plot.present(self.figure)
        clear(self._box)
        self._box.addWidget(self.plot)
        self.plot.lower()

    def present(self, figure: ChartData) -> None:
        if figure != self.figure:
            self.figure = figure
            self.setAccessibleName(figure.title)
            self.setMinimumHeight(200 if figure.colours else 84 + 18 * len(figure.rows))
            self.setMaximumHeight(720 if figure.colours else 84 + 72 * len(figure.rows))
            cells = (f"{row}, {column}: {percent(chance)}" for row, column, chance in figure.cells())
            self.setAccessibleDescription("; ".join(cells))
            if self.plot:
                self.plot.present(figure)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.export.adjustSize()
        self.export.move(self.width() - self.export.width() - 2, 2)

    def _png(self) -> bytes:
        buffer = QBuffer()
        (self.plot or self).grab().save(buffer, "PNG")
        return bytes(buffer.data().data())

    def _copy_picture(self) -> None:
        QGuiApplication.clipboard().setImage((self.plot or self).grab().toImage())
        self._desk.said.emit(_("The picture is copied."))

    def _copy_figures(self) -> None:
        QGuiApplication.clipboard().setText(tables.as_text(self.figure.table(), "\t"))
        self._desk.said.emit(_("The figures are copied, ready to paste into a spreadsheet."))

    def menu(self) -> list[MenuItem]:
        desk, name = self._desk, self.figure.title
        return [
            (_("Copy the picture"), self._copy_picture),
            (_("Save the picture (PNG)…"), lambda: save_as(desk, self, name, ".png", self._png)),
            None,
            (_("Copy the figures"), self._copy_figures),
            (
                _("Save the figures (CSV)…"),
                lambda: save_as(desk, self, name, ".csv", lambda: tables.as_csv(self.figure.table())),
            ),
        ]
