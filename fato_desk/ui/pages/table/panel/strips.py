"""The panel's rows of cells: the characteristics, the rolls awaited, and the combat actions."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from fato_desk.campaign.model.setups import Setup
from fato_desk.rules.characteristics import Characteristic
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import Button, IconButton, literal
from fato_desk.ui.widgets.layout import clear, plain_tip, row
from fato_desk.ui.widgets.lettering import stamp
from fato_desk.wording.language import _
from fato_desk.wording.terms import term

_CHIP_MARGINS = 22


def _draw_tile(
    painter: QPainter, area: QRect, name: str, score: str, chosen: bool, focused: bool, hovered: bool
) -> None:
    colours, middle = theme.now, Qt.AlignmentFlag.AlignVCenter
    painter.setBrush(QColor(colours.hover if hovered else colours.control))
    edge = colours.text if focused else colours.accent if chosen else None
    painter.setPen(QPen(QColor(edge), 3 if focused else 1.5) if edge else Qt.PenStyle.NoPen)
    painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), theme.RADIUS, theme.RADIUS)
    inside, figure = area.adjusted(7, 0, -6, 0), theme.font(theme.BODY + (len(score) < 3), bold=True)
    painter.setFont(theme.font(theme.BODY - 1, bold=chosen))
    painter.setPen(QColor(colours.accent if chosen else colours.muted))
    room = inside.width() - QFontMetrics(figure).horizontalAdvance(score) - 2
    fits = area.width() >= 94 and painter.fontMetrics().horizontalAdvance(name) <= room
    painter.drawText(inside, middle, name if fits else name[:3])
    painter.setFont(figure)
    painter.setPen(QColor(colours.accent if chosen else colours.text))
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
                button = Button("", partial(self.chosen.emit, setup), "waiting")
                button.setCheckable(True)
                button.setProperty("keyed", True)
                button.setToolTip(plain_tip(name))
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
    texts: tuple[str, ...]  # the fullest first
    taken: bool
    tip: str


class ActionChips(QWidget):
    """It shows the actions that are taken, and offers helpful ones where there is room."""

    toggled = Signal(str)
    FIRST_KEY, KEYS, MOST = 4, 3, 2

    def __init__(self) -> None:
        super().__init__()
        self.chips: list[Chip] = []  # in the order of their keys
        self.shown: list[Chip] = []
        self._room_for = self.MOST
        self.buttons = [Button("", partial(self._clicked, place), "chip") for place in range(self.MOST)]
        for button in self.buttons:
            button.setCheckable(True)
        self.setLayout(row(None, *self.buttons, gap=4))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def _clicked(self, place: int) -> None:
        self.toggled.emit(self.shown[place].action)

    def toggle(self, place: int) -> None:
        if place < min(self.KEYS, len(self.chips)):
            self.toggled.emit(self.chips[place].action)

    def _fitting(self, chips: list[Chip]) -> list[str] | None:
        """Return the fullest texts with which those chips fit."""
        metrics = self.buttons[0].fontMetrics()
        for form in range(max((len(chip.texts) for chip in chips), default=1)):
            texts = [chip.texts[min(form, len(chip.texts) - 1)] for chip in chips]
            if sum(metrics.horizontalAdvance(text) + _CHIP_MARGINS for text in texts) <= self.width():
                return texts
        return None

    def present(self, chips: list[Chip], room_for: int) -> None:
        self.chips, self._room_for = chips, room_for
        taken = [chip for chip in chips if chip.taken]
        wanted = [*taken, *(chip for chip in chips if not chip.taken)][
            : min(self.MOST, max(room_for, len(taken)))
        ]
        while len(wanted) > len(taken) and self._fitting(wanted) is None:
            wanted.pop()
        self.shown = [chip for chip in chips if chip in wanted]
        share = self.width() // max(1, len(wanted)) - _CHIP_MARGINS
        texts = self._fitting(self.shown) or [
            self.buttons[0].fontMetrics().elidedText(chip.texts[-1], Qt.TextElideMode.ElideRight, share)
            for chip in self.shown
        ]
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(self.shown))
        for button, chip, text in zip(self.buttons, self.shown, texts, strict=False):
            place = chips.index(chip)
            keyed = _("{what} (key {key})", what=chip.tip, key=self.FIRST_KEY + place)
            button.setText(literal(text))
            button.setToolTip(plain_tip(keyed if place < self.KEYS else chip.tip))
            button.setAccessibleName(chip.tip)
            button.setChecked(chip.taken)

    def resizeEvent(self, event: QResizeEvent) -> None:
        QTimer.singleShot(
            0, self, lambda: self.present(self.chips, self._room_for)
        )  # it may be in the middle of that
