"""The party in a forecast: how each one ends, and its gauges turno by turno."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from fato_desk.forecast.answers import Fate
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.layout import plain_tip
from fato_desk.ui.widgets.lettering import Lettering, draw_line
from fato_desk.wording import forecasts as words
from fato_desk.wording.figures import decimal
from fato_desk.wording.language import _

_LINE = 25
_ALARMING = 0.05
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.SolidLine, Qt.PenStyle.DotLine)


def _colour(member: int) -> QColor:
    """The badges are pale, and so need darkening to be lines on a light card."""
    colour = QColor(theme.BADGES[member % len(theme.BADGES)])
    deep = QColor.fromHsv(colour.hue(), 210, 175)
    return deep if QColor(theme.now.card).lightness() > 128 else colour


class FateBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.fates: Sequence[Fate] = ()
        self.setAccessibleName(_("How each one ends"))

    def present(self, fates: Sequence[Fate]) -> None:
        self.fates, said = fates, "\n".join(map(words.fate_line, fates))
        self.setFixedHeight(len(fates) * _LINE)
        self.setAccessibleDescription(said)
        self.setToolTip(plain_tip(said))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, names = theme.now, min(150, self.width() * 3 // 10)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, fate in enumerate(self.fates):
                top = place * _LINE
                bar = QRectF(names + 4, top + 3, self.width() - names - 100, _LINE - 6)
                filled = QRectF(bar.topLeft(), bar.size())
                filled.setWidth(bar.width() * fate.left / fate.maximum)
                painter.setPen(Qt.PenStyle.NoPen)
                for area, fill in ((bar, colours.well), (filled, colours.bars[0])):
                    painter.setBrush(QColor(fill))
                    painter.drawRoundedRect(area, 4, 4)
                painter.setBrush(_colour(place))
                painter.drawEllipse(QPointF(6, bar.center().y()), 5, 5)
                draw_line(painter, QRect(16, top, names - 16, _LINE), fate.name, colours.text)
                Lettering(painter, theme.SMALL, bold=True).centred(
                    bar.center().x(), bar.center().y(), words.vitalita_left(fate)
                )
                ink = colours.alert if fate.down >= _ALARMING or fate.was_down else colours.muted
                last = QRect(self.width() - 88, top, 88, _LINE)
                draw_line(painter, last, words.going_down(fate), ink, theme.SMALL + 1)


class CourseChart(QWidget):
    """A line for each of the party, ending in its initial."""

    def __init__(self) -> None:
        super().__init__()
        self.names: Sequence[str] = ()
        self.lines: Sequence[Sequence[float]] = ()
        self._first = 1
        self.setMinimumHeight(92)

    def present(self, title: str, names: Sequence[str], lines: Sequence[Sequence[float]], first: int) -> None:
        """`first` is the number of the first turno."""
        self.names, self.lines, self._first = names, lines, first
        self.setAccessibleName(title)
        said = (
            f"{name}: {', '.join(f'{each:.0f}' for each in line)}"
            for name, line in zip(names, lines, strict=True)
        )
        self.setAccessibleDescription("; ".join(said))
        self.update()

    def _frame(self) -> tuple[QRectF, int, int]:
        turni = max(map(len, self.lines), default=0)
        top = round(max((max(line) for line in self.lines if line), default=1))
        return QRectF(26, 8, self.width() - 46, self.height() - 26), turni, max(1, top)

    def paintEvent(self, event: QPaintEvent) -> None:
        area, turni, top = self._frame()

        def point(turno: int, level: float) -> QPointF:
            across = area.width() * turno / max(1, turni - 1)
            return QPointF(area.left() + across, area.bottom() - area.height() * level / top)

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            letters = Lettering(painter, theme.SMALL - 1)
            for level in sorted({0, top // 2, top}):
                y = point(0, level).y()
                painter.setPen(QColor(theme.now.control if level else theme.now.line))
                painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
                painter.setPen(QColor(theme.now.muted))
                letters.centred(11, y, str(level))
            for turno in range(0, turni, 1 + int(turni * 22 / max(1, area.width()))):
                letters.centred(point(turno, 0).x(), area.bottom() + 10, str(turno + self._first))
            drawn = [
                (member, [point(*each) for each in enumerate(line)])
                for member, line in enumerate(self.lines)
                if line
            ]
            last_label = -99.0
            for member, points in sorted(drawn, key=lambda each: each[1][-1].y()):
                painter.setPen(QPen(_colour(member), 2, _DASHES[member % len(_DASHES)]))
                painter.drawPolyline(points)
                last_label = max(points[-1].y(), last_label + 10)
                letters.centred(points[-1].x() + 10, last_label, self.names[member][:1])

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        area, turni, _top = self._frame()
        turno = max(0, min(turni - 1, round((event.pos().x() - area.left()) / area.width() * (turni - 1))))
        pairs = zip(self.names, self.lines, strict=True)
        said = [f"{name} {decimal(line[turno])}" for name, line in pairs if turno < len(line)]
        heading = _("As turno {n} begins, on average", n=turno + self._first)
        QToolTip.showText(event.globalPos(), plain_tip("\n".join([heading, *said])), self)
        return True
