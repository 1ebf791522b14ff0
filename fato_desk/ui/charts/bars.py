"""Chances as bars. It is painted here, so that the table need not wait for pyqtgraph to load."""

import textwrap
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from fato_desk.ui.charts.figures import Bar, chart_figure
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.layout import draw_focus, plain_tip
from fato_desk.ui.widgets.lettering import Lettering
from fato_desk.wording.figures import exact, percent

_ABOVE, _CAPTION_LINE = 20, 16  # pixels kept for the figures and the captions
_BAR_SHARE = 0.72  # of the distance between two


class BarChart(QWidget):
    """Tab stops on it, so that a screen reader can speak its figures."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = ()
        self.setAccessibleName(name)
        self.setMinimumHeight(64)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def present(self, bars: Sequence[Bar]) -> None:
        if bars != self.bars:
            self.bars = bars
            self.setAccessibleDescription(", ".join(f"{bar.caption} {percent(bar.chance)}" for bar in bars))
            self.update()

    @property
    def _pitch(self) -> float:
        return self.width() / max(1, len(self.bars))

    @property
    def _has_long_captions(self) -> bool:
        return self.height() >= 108 and self._pitch >= 72

    def areas(self) -> list[QRectF]:
        """The tallest bar has all the height that the text leaves."""
        pitch, foot = self._pitch, self.height() - 4 - _CAPTION_LINE * (1 + self._has_long_captions)
        tallest = max((bar.chance for bar in self.bars), default=0) or 1
        heights = (round(max(10, foot - _ABOVE) * bar.chance / tallest) for bar in self.bars)
        return [
            QRectF((place + (1 - _BAR_SHARE) / 2) * pitch, foot - height, pitch * _BAR_SHARE, height)
            for place, height in enumerate(heights)
        ]

    def _caption_lines(self, bar: Bar) -> list[str]:
        lines = textwrap.wrap(bar.caption, max(1, int(self._pitch / 7)), break_long_words=False)
        return lines if self._has_long_captions and len(lines) <= 2 else [bar.brief]

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch, placed = self._pitch, list(zip(self.bars, self.areas(), strict=True))
        is_roomy = pitch >= 46
        with QPainter(self) as painter:
            figures = Lettering(painter, theme.BODY - 1 if is_roomy else 10, bold=True)
            for bar, area in placed:
                painter.fillRect(area, QColor(bar.colour))
                if is_roomy or bar.chance * 200 >= 1:
                    painter.setPen(QColor(theme.now.text if bar.chance else theme.now.faint))
                    figures.centred(area.center().x(), area.top() - 10, chart_figure(bar.chance, pitch))
            captions = Lettering(painter, theme.SMALL)
            painter.setPen(QColor(theme.now.muted))
            for bar, area in placed[:: 1 if pitch >= 16 else 5]:
                for number, line in enumerate(self._caption_lines(bar)):
                    captions.centred(area.center().x(), area.bottom() + 10 + 15 * number, line)
        if self.hasFocus():
            draw_focus(self)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.bars:
            bar = self.bars[min(len(self.bars) - 1, int(event.pos().x() / self._pitch))]
            self.setToolTip(plain_tip(f"{bar.caption}: {exact(bar.chance)}"))
        return super().event(event)
