"""The panel's rows of cells: characteristics, faces, a group's members, and the rolls awaited."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QPushButton, QSizePolicy, QWidget

from fato_desk.campaign.model.setups import Setup
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.dice import D10
from fato_desk.ui.look import theme
from fato_desk.ui.pages.table.panel.reading import Face
from fato_desk.ui.widgets.buttons import Button, IconButton, literal
from fato_desk.ui.widgets.layout import clear, plain_tip, row
from fato_desk.ui.widgets.lettering import Lettering, stamp
from fato_desk.wording.language import _
from fato_desk.wording.terms import term


def _draw_tile(
    painter: QPainter, area: QRect, name: str, score: str, chosen: bool, focused: bool, hovered: bool
) -> None:
    colours, middle = theme.now, Qt.AlignmentFlag.AlignVCenter
    painter.setBrush(QColor(colours.hover if hovered else colours.control))
    edge = colours.text if focused else colours.accent if chosen else None
    painter.setPen(QPen(QColor(edge), 3 if focused else 1) if edge else Qt.PenStyle.NoPen)
    painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), theme.RADIUS, theme.RADIUS)
    inside, figure = area.adjusted(7, 0, -6, 0), theme.font(theme.BODY + (len(score) < 3), bold=True)
    painter.setFont(theme.font(theme.SMALL))
    painter.setPen(QColor(colours.text if chosen else colours.muted))
    room = inside.width() - QFontMetrics(figure).horizontalAdvance(score) - 2
    fits = area.width() >= 94 and painter.fontMetrics().horizontalAdvance(name) <= room
    painter.drawText(inside, middle, name if fits else name[:3])
    painter.setFont(figure)
    painter.setPen(QColor(colours.text))
    painter.drawText(inside, middle | Qt.AlignmentFlag.AlignRight, score)


class Tile(QAbstractButton):
    """A tile shows a characteristic with its score."""

    def __init__(self, characteristic: Characteristic, key: int) -> None:
        super().__init__()
        self._key, self._of_group = str(key), False
        self.name, self.score = term(characteristic), ""
        self.setCheckable(True)
        self.setAutoExclusive(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.setFixedHeight(28)

        self.setAccessibleName(self.name)

    def present(self, score: str, tip: str, *, of_group: bool) -> None:
        self._of_group, tip = of_group, _("{what} (key {key})", what=tip, key=self._key)
        if (score, plain_tip(tip)) != (self.score, self.toolTip()):
            self.score = score
            self.setToolTip(plain_tip(tip))
            self.setAccessibleName(f"{self.name} {score}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            looks = self.isChecked(), self.hasFocus(), self.underMouse()
            stamp(
                painter,
                self.rect(),
                _draw_tile,
                self.name[:3] if self._of_group else self.name,
                self.score,
                *looks,
            )


class FaceButton(QPushButton):
    def __init__(self, die: int) -> None:
        super().__init__(str(die))
        self._die = die
        self.face = Face("", theme.now.control)
        self.marked = False  # it was just rolled
        self.setProperty("role", "face")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keyboard has the die field
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def as_typed(self) -> str:
        return str(self._die) if self.face.good_dice is None else f"{self.face.good_dice} s"

    def present(self, face: Face) -> None:
        if face.colour != self.face.colour:
            self.update()
        if face != self.face:
            self.face = face
            self.setText(str(self._die) if face.good_dice is None else _("{n} succ.", n=face.good_dice))
            self.setToolTip(
                _("{die}: {meaning}. Click if the player rolled it.", die=self.text(), meaning=face.meaning)
            )
            self.setAccessibleDescription(face.meaning)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ring = QColor(theme.now.text if self.underMouse() or self.marked else self.face.colour)
            painter.setPen(QPen(ring, 3 if self.marked else 1))
            painter.setBrush(QColor(self.face.colour))
            painter.drawRoundedRect(self.rect().adjusted(2, 2, -2, -2), 4, 4)
            painter.setPen(theme.ink_on(self.face.colour))
            Lettering(painter, theme.BODY - 1, bold=True).centred(
                self.width() / 2, self.height() / 2, self.text()
            )


class Faces(QWidget):
    rolled = Signal(str)  # as it would be typed

    def __init__(self) -> None:
        super().__init__()
        self._shown: Sequence[Face] | None = None
        self.buttons = [FaceButton(die) for die in D10]
        for button in self.buttons:
            button.clicked.connect(lambda _checked=False, button=button: self.rolled.emit(button.as_typed()))
        self.setLayout(row(*self.buttons, gap=0))

    def mark(self, die: int | None) -> None:
        for each, button in zip(D10, self.buttons, strict=True):
            if button.marked != (each == die):
                button.marked = each == die
                button.update()

    def present(self, faces: Sequence[Face]) -> None:
        if faces == self._shown:
            return
        self._shown = faces
        self.setVisible(bool(faces))
        for place, button in enumerate(self.buttons if faces else ()):
            button.setVisible(place < len(faces))
        for button, face in zip(self.buttons, faces, strict=False):
            button.present(face)


class Awaited(QWidget):
    """It lists the rolls that the selection owes, and lights the one in the panel."""

    chosen = Signal(object)
    withdrawn = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._owed: list[tuple[Setup, str]] = []
        self.buttons: list[Button] = []
        self._row = row(gap=2)
        self.setLayout(self._row)

    def present(self, owed: list[tuple[Setup, str]], shown: Setup) -> None:
        self.setVisible(bool(owed))
        if owed != self._owed:
            self._owed, self.buttons = owed, []
            clear(self._row)

            for setup, name in owed:
                button = Button(name, partial(self.chosen.emit, setup), "waiting")
                button.setCheckable(True)
                button.setProperty("keyed", True)
                button.setToolTip(plain_tip(_("Waiting: {roll}", roll=name)))
                button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                self.buttons.append(button)
                self._row.addWidget(button, 1)
                self._row.addWidget(
                    IconButton("x", _("Withdraw the request"), partial(self.withdrawn.emit, setup))
                )
        for button, (setup, _name) in zip(self.buttons, owed, strict=True):
            button.setChecked(setup == shown)
        self._shorten()

    def _shorten(self) -> None:
        for button, (_setup, name) in zip(self.buttons, self._owed, strict=True):
            room = self.width() // len(self.buttons) - 54
            button.setText(literal(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, room)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._shorten()


class Chip(NamedTuple):
    action: str
    name: str
    figures: str
    taken: bool
    tip: str


class ActionChips(QWidget):
    """It offers as many helpful actions as fit. The list beside it has them all."""

    toggled = Signal(str)
    FIRST_KEY, MOST = 4, 3

    def __init__(self) -> None:
        super().__init__()
        self.chips: list[Chip] = []
        self.buttons = [Button("", partial(self.toggle, place), "chip") for place in range(self.MOST)]
        for button in self.buttons:
            button.setCheckable(True)

            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(row(*((each, 1) for each in self.buttons), gap=4))

    def toggle(self, place: int) -> None:
        if place < len(self.chips):
            self.toggled.emit(self.chips[place].action)

    def present(self, chips: list[Chip]) -> None:
        self.chips = chips[: self.MOST]
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(self.chips))
        for key, (button, chip) in enumerate(zip(self.buttons, self.chips, strict=False), self.FIRST_KEY):
            metrics = button.fontMetrics()
            room = self.width() // len(self.chips) - metrics.horizontalAdvance(chip.figures) - 18
            button.setText(
                literal(f"{metrics.elidedText(chip.name, Qt.TextElideMode.ElideRight, room)} {chip.figures}")
            )
            button.setToolTip(plain_tip(_("{what} (key {key})", what=chip.tip, key=key)))
            button.setAccessibleName(chip.tip)
            button.setChecked(chip.taken)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.present(self.chips)
