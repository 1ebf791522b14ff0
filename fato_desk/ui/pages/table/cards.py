"""The Tavolo's cards stand in two columns, or in one where the window is narrow."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent

from fato_desk.ui.look import style, theme
from fato_desk.ui.pages.table.panel.panel import RollPanel
from fato_desk.ui.pages.table.rows_card import RowsCard
from fato_desk.ui.widgets.adaptive import Divided, Part, Stacked, Tab, TabbedCard
from fato_desk.ui.widgets.layout import column
from fato_desk.ui.widgets.page import Page

_SIDE_BY_SIDE_FROM = 902  # the window's width, which a scroll bar does not change
_LEAST_ROWS, _LEAST_PANEL = 420, 450  # widths
_LEAST_CARD, _USUAL_ESITO, _USUAL_PANEL = 128, 132, 284  # heights; the panel's with a Test and its result


class TableShape(NamedTuple):
    stacked: bool  # the panel goes under the rows, and the Esito shares a card with the Diario
    small: bool  # controls are lower, and margins thinner

    @classmethod
    def of(cls, width: int, height: int) -> "TableShape":
        narrow = width < theme.NARROW
        return cls(width < _SIDE_BY_SIDE_FROM or (narrow and height >= 905), narrow or height < 635)


class TableCards:
    def __init__(
        self,
        page: Page,
        rows: RowsCard,
        panel: RollPanel,
        esito: Tab,
        side: TabbedCard,
        on_new_shape: Callable[[], None],
    ) -> None:
        self._page, self._rows, self._panel, self._side = page, rows, panel, side
        self._esito, self._esito_card, self._on_new_shape = esito.widget, TabbedCard(esito), on_new_shape
        self._window_size, self._height_without_notice = QSize(), 0
        self._left, self._right = Stacked(page.desk.settings), Stacked(page.desk.settings)
        parts = [Part(self._left, "", 770, _LEAST_ROWS), Part(self._right, "", 580, _LEAST_PANEL)]
        self._divided = Divided(page.desk.settings, "table", parts)
        page.setLayout(column(self._divided))

    @property
    def is_stacked(self) -> bool:
        return self.shape.stacked

    def arrange(self, shape: TableShape) -> None:
        self.shape, focused = shape, self._page.focusWidget()
        self._page.setStyleSheet(style.TIGHT if shape.small else "")
        if shape.stacked:
            self._left.hold("table stacked", self._rows, self._panel, self._side)
            self._esito_card.setParent(self._right)
        else:
            self._left.hold("table left", self._rows, self._esito_card)
            self._right.hold("table right", self._panel, self._side)
            self._esito_card.hold(self._esito)
        self._right.setVisible(not shape.stacked)
        self._on_new_shape()
        for each in (self._side, self._esito_card):
            each.setMinimumHeight(_LEAST_CARD)
        self._divided.restore()
        self._panel.arrange(shape.small)
        self._rows.arrange(shape.small)
        if focused and focused.isVisible():
            focused.setFocus()

    def share_height(self) -> None:
        """The panel takes what it needs, and the rows do not move when that changes. Text has the rest."""
        height, gap = self._page.height(), self._left.handleWidth()
        room, panel = max(height, self._height_without_notice), self._panel.sizeHint().height()
        if self.is_stacked:
            rows = self._rows.height_within(room - _USUAL_PANEL - _USUAL_ESITO - 2 * gap)
            self._left.share(height, rows, panel)
        else:
            self._left.share(height, self._rows.height_within(room - max(_USUAL_ESITO, room // 3) - gap))
            self._right.share(height, panel)

    def fold_panel(self, folded: bool) -> None:
        """A stacked page has room either to write or to roll. The rows stay as they are."""
        if (folded := folded and self.is_stacked) != self._panel.isHidden():
            if folded and self._panel.isAncestorOf(self._page.focusWidget()):
                self._page.setFocus()
            self._panel.setVisible(not folded)
            self.share_height()

    def follow_resize(self, event: QResizeEvent) -> bool:
        """Return False if only a notice has come or gone, since only the lowest cards give way to that."""
        size = self._page.window().size()
        if size == self._window_size and self._page.width() == event.oldSize().width():
            return False
        self._window_size, self._height_without_notice = size, self._page.height()
        if (shape := TableShape.of(size.width(), size.height())) != self.shape:
            self.arrange(shape)
        self.share_height()
        return True
