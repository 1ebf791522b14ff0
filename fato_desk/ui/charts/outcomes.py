"""A roll's outcomes, one to a line, each drawn as a bar or as the dice that give it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from fato_desk.ui.look import theme
from fato_desk.ui.widgets.layout import draw_focus, plain_tip
from fato_desk.ui.widgets.lettering import Lettering, draw_line, stamp
from fato_desk.wording.figures import exact, percent
from fato_desk.wording.language import _

_WIDEST_FACE, _WIDEST_BAR = 40, 420
_LONGEST_LINE = 8  # of faces with one outcome, since the 1 and the 10 have their own


class Face(NamedTuple):
    """This is a face of the die, or a count of successes, that a click enters as rolled."""

    text: str
    typed: str  # the same, as the dice field would take it
    meaning: str
    colour: str


class ChartLine(NamedTuple):
    caption: str
    chance: Fraction | None  # none on a line that only offers what can be entered
    colour: str = ""
    faces: tuple[Face, ...] = ()  # with none, the line is a bar
    detail: str = ""


@lru_cache(256)
def _width_of(caption: str) -> int:
    return QFontMetrics(theme.font(theme.SMALL)).horizontalAdvance(caption)


def draw_face(painter: QPainter, area: QRect, text: str, colour: str, is_ringed: bool = False) -> None:
    painter.setPen(QPen(QColor(theme.now.text), 2) if is_ringed else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(QRectF(area).adjusted(1, 1, -1, -1), 4, 4)
    painter.setPen(theme.ink_on(colour))
    Lettering(painter, theme.BODY - 1, bold=True).centred(area.width() / 2, area.height() / 2, text)


def _draw_line(
    painter: QPainter, area: QRect, caption: str, chance: Fraction | None, left: int, width: int, colour: str
) -> None:
    """Draw the caption, the bar and the chance. A bar with no colour leaves room for faces."""
    colours, words = theme.now, QRect(0, 0, left - theme.GAP, area.height())
    words.setLeft(max(0, words.right() - _width_of(caption) - 1))
    draw_line(painter, words, caption, colours.muted, theme.SMALL)
    if chance is None:
        return
    if colour:
        painter.fillRect(left + 1, 3, width, area.height() - 6, colour)
    figure, ink = (
        area.adjusted(left + width + theme.GAP - 2, 0, 0, 0),
        colours.text if chance else colours.faint,
    )
    draw_line(painter, figure, percent(chance, 0), ink, theme.BODY - 1, bold=True)


class OutcomeChart(QWidget):
    """Tab stops on it, so that a screen reader can speak its figures. The keyboard has the dice field."""

    entered = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.outcomes: Sequence[ChartLine] = ()
        self.marked: str | None = None
        self._hovered: Face | None = None
        self._caption_width = 0
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def present(self, outcomes: Sequence[ChartLine]) -> None:
        if outcomes != self.outcomes:
            self.outcomes = outcomes
            self._caption_width = max((_width_of(each.caption) for each in outcomes), default=0)
            spoken = (
                f"{each.caption} {percent(each.chance)}" for each in outcomes if each.chance is not None
            )
            self.setAccessibleDescription(", ".join(spoken))
            self.update()

    def mark(self, typed: str | None) -> None:
        """Ring the face that was just rolled."""
        if typed != self.marked:
            self.marked = typed
            self.update()

    def line_areas(self) -> list[QRect]:
        """Return, for each outcome, the room to the right of its caption."""
        height = min(theme.CONTROL_HEIGHT, self.height() // max(4, len(self.outcomes)))
        top = (self.height() - height * len(self.outcomes)) // 2
        left = min(self._caption_width + 2, self.width() * 2 // 5) + theme.GAP
        return [
            QRect(left, top + place * height, self.width() - left, height)
            for place in range(len(self.outcomes))
        ]

    def _figure_width(self) -> int:
        return self.fontMetrics().horizontalAdvance("100%") + theme.GAP

    def face_areas(self) -> dict[Face, QRect]:
        """All faces have one width, so that a line's length is its chance."""
        lines = [each for each in zip(self.outcomes, self.line_areas(), strict=True) if each[0].faces]
        rooms = (
            area.width() // len(each.faces)
            if each.chance is None
            else (area.width() - self._figure_width()) // _LONGEST_LINE
            for each, area in lines
        )
        width = min([_WIDEST_FACE, *rooms])
        return {
            face: QRect(area.left() + place * width, area.top(), width, area.height())
            for each, area in lines
            for place, face in enumerate(each.faces)
        }

    def bar_width(self, outcome: ChartLine, area: QRect) -> int:
        return max(2, round(min(_WIDEST_BAR, area.width() - self._figure_width()) * (outcome.chance or 0)))

    def paintEvent(self, event: QPaintEvent) -> None:
        faces = self.face_areas()
        with QPainter(self) as painter:
            for each, area in zip(self.outcomes, self.line_areas(), strict=True):
                width = sum(faces[face].width() for face in each.faces) or self.bar_width(each, area)
                bar = area.left(), width, "" if each.faces else each.colour
                stamp(
                    painter, area.adjusted(-area.left(), 0, 0, 0), _draw_line, each.caption, each.chance, *bar
                )
            for face, area in faces.items():
                is_ringed = face.typed == self.marked or face == self._hovered
                stamp(painter, area, draw_face, face.text, face.colour, is_ringed)
        if self.hasFocus():
            draw_focus(self)

    def _face_at(self, point: QPoint) -> Face | None:
        return next((face for face, area in self.face_areas().items() if area.contains(point)), None)

    def _hover(self, face: Face | None) -> None:
        if face != self._hovered:
            self._hovered = face
            self.setCursor(Qt.CursorShape.PointingHandCursor if face else Qt.CursorShape.ArrowCursor)
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._face_at(point := event.position().toPoint()))
        self.setToolTip(plain_tip(self._tip_at(point)))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (
            face := self._face_at(event.position().toPoint())
        ):
            self.entered.emit(face.typed)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click of a double one must not roll again."""

    def _tip_at(self, point: QPoint) -> str:
        if face := self._face_at(point):
            return _("{die}: {meaning}. Click if the player rolled it.", die=face.text, meaning=face.meaning)
        for each, area in zip(self.outcomes, self.line_areas(), strict=True):
            if each.chance is not None and area.top() <= point.y() <= area.bottom():
                return f"{each.caption}: {exact(each.chance)}\n{each.detail}".strip()
        return ""
