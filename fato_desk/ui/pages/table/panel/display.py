"""The Test panel's parts, their arrangement, and a Reading shown in them."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame

from fato_desk.ui.charts.bars import BarChart
from fato_desk.ui.look import theme
from fato_desk.ui.pages.table.panel.reading import Reading
from fato_desk.ui.pages.table.panel.result import ResultBar
from fato_desk.ui.pages.table.panel.strips import Awaited, Faces
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem, Segments, key_of
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.layout import ShortLabel, boxed, column, dress, label, row
from fato_desk.ui.widgets.members import Members
from fato_desk.wording.figures import exact, percent
from fato_desk.wording.language import _, ngettext

_SMALL_HEIGHT, _USUAL_HEIGHT, _TALLEST = 272, 434, 470


class PanelDisplay(QFrame):
    def build(
        self,
        modes: Sequence[tuple[object, str]],
        roll: QAction,
        ask: QAction,
        secret: QAction,
        others: Sequence[MenuItem],
        result: ResultBar,
    ) -> None:
        self.name = ShortLabel(role="heading")
        self.name.setMaximumWidth(170)
        self.purpose = TextField(_("What for? (optional)"), _("What the roll is for"))
        self.purpose.setMinimumWidth(40)
        self.tabs = Segments(modes)
        self.tabs.setToolTip(_("{what} (key {key})", what=_("Next kind of roll"), key="S"))
        self.controls = column()
        self.headline = label(role="headline")
        self.headline.setObjectName("odds_headline")
        self.title, self.sum = ShortLabel(role="strong").filling(), ShortLabel(role="small").filling()
        self.objection = ShortLabel(role="bad")

        for each in (self.sum, self.objection):
            each.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.faces, self.members, self.awaited = Faces(), Members(), Awaited()
        self.chart = BarChart(_("Chart of the odds"))
        self.roll_button = Button.of(roll, role="primary")
        self.secret = Button(secret.iconText(), role="secret")
        self.secret.setObjectName("secret_toggle")
        self.secret.setCheckable(True)
        self.secret.setToolTip(
            _("The players are told nothing of a secret roll until you reveal it") + f"  ({key_of(secret)})"
        )
        self.die = TextField(name=_("The player's dice"))
        self.die.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._result = result
        more = MenuButton("", lambda: others, "quiet")
        more.setAccessibleName(_("Other ways to roll"))
        more.setToolTip(_("Other ways to roll"))
        more.setFixedWidth(24)
        more.setProperty("role", "icon")
        self._words = boxed(column(None, self.headline, self.title, self.sum, self.objection, None, gap=0))
        self._rolling = row(self.roll_button, Button.of(ask, _("Ask")), more, self.secret, self.die, gap=4)
        self._rolling.addStretch(0)
        self._lines = column(
            row(self.name, (self.purpose, 2), (self.awaited, 5), self.tabs, gap=6),
            boxed(self.controls),
            (row(self._words, (self.chart, 1), gap=4), 1),
            self.faces,
            self.members,
            self._rolling,
        )
        dress(self, self._lines)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._small = self.takes_counts = False
        self._shown: object = None

    def arrange(self, small: bool) -> None:
        self._small = small
        self._place_result()
        self._result.arrange(small)
        for each in (self.sum, self.objection):
            each.setWordWrap(not small)
            each.ensurePolished()
            each.setFixedHeight(17 if small else 3 * each.fontMetrics().lineSpacing())
        self._lines.setSpacing(3 if small else 6)
        sides, ends = (theme.GAP, 4) if small else (theme.PAD, theme.GAP)
        self._lines.setContentsMargins(sides, ends, sides, ends)

    def _place_result(self) -> None:
        """Where height is short and width is not, it shares the buttons' line."""
        beside = self._small and self.width() >= 560
        if (line := self._rolling if beside else self._lines).indexOf(self._result) < 0:
            self._lines.removeWidget(self._result)
            self._rolling.removeWidget(self._result)
            line.addWidget(self._result, beside)

    def useful_height(self, page: int) -> int:
        if self._small:
            return _SMALL_HEIGHT + max(0, min(60, (page - 660) // 4))
        return max(_USUAL_HEIGHT, min(_TALLEST, page // 2))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._words.setFixedWidth(max(150, min(260, self.width() * 36 // 100)))
        self._place_result()

    def show_reading(self, reading: Reading, objection: str) -> None:
        if (shown := (reading, objection, self._small, len(self.die.text()) < 3)) == self._shown:
            return
        self._shown = shown
        self.headline.setText("—" if reading.chance is None else percent(reading.chance))
        self.headline.setToolTip("" if reading.chance is None else exact(reading.chance))
        self.title.setText(reading.title)
        if self.title.wordWrap() != (reading.chance is None):  # Qt would lay the panel out again
            self.title.setWordWrap(reading.chance is None)
        self.objection.setText(objection)
        self.objection.setVisible(objects := bool(objection) and reading.chance is not None)
        self.sum.setVisible(not objects)
        self.sum.setText(reading.sum)
        self.faces.present(() if self._small and self.takes_counts else reading.faces)
        self.members.present(reading.members)
        self.chart.present(reading.bars)
        pools = " + ".join(f"{count}d10" for count in reading.dice)
        self.roll_button.setText(_("Roll for all") if reading.members else _("Roll {dice}", dice=pools))
        opposed = len(reading.dice) > 1
        counts = _("count (I)") if self._small else _("dice or count (I)")
        self.die.setPlaceholderText(
            counts if self.takes_counts else ngettext("die (I)", "dice (I)", sum(reading.dice))
        )
        self.die.setToolTip(
            _("The roller's dice, then the opponent's: together, or one lot at a time")
            if opposed
            else _("Type what the player rolled")
        )
        is_short = sum(reading.dice) == 1 and len(self.die.text()) < 3
        self.die.setFixedWidth(146 if self.takes_counts and not self._small else 70 if is_short else 98)
