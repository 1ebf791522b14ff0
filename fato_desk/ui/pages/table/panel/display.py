"""The Test panel's parts, their two arrangements, and a Reading shown in them."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QWidget

from fato_desk.ui.charts.host import BarChartHost
from fato_desk.ui.look import theme
from fato_desk.ui.pages.table.panel.reading import Reading
from fato_desk.ui.pages.table.panel.strips import Awaited, Faces
from fato_desk.ui.widgets.buttons import Button, Segments
from fato_desk.ui.widgets.fields import PassingField
from fato_desk.ui.widgets.layout import ShortLabel, boxed, column, dress, label, lay_out, plain_tip, row
from fato_desk.ui.widgets.members import Members
from fato_desk.wording.figures import exact, percent
from fato_desk.wording.language import _, ngettext


class PanelDisplay(QFrame):
    def build(
        self, modes: Sequence[str], roll: QAction, ask: QAction, free: QAction, result: QWidget
    ) -> None:
        self.name = ShortLabel(role="heading")
        self.free_button = Button.of(free, role="quiet")
        self.tabs = Segments([(name, name) for name in modes])
        self.tabs.setToolTip(_("{what} (key {key})", what=_("Next mode: Test, Scontro, Tiro"), key="S"))
        self.controls = column()
        self._controls_box = boxed(self.controls)
        self.headline = label(role="headline")
        self.headline.setObjectName("odds_headline")
        self.title, self.sum = ShortLabel(role="strong"), label(role="small", wrap=True)
        self.objection = ShortLabel(role="bad")
        self.sum.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.faces, self.members, self.awaited = Faces(), Members(), Awaited()
        self.chart = BarChartHost(_("Chart of the odds"))
        self.roll_button, self._ask_button = Button.of(roll, role="primary"), Button.of(ask)
        self.die = PassingField(name=_("The player's dice"))
        self.die.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._die_caption = ShortLabel(role="small")
        self._result = result
        self.extras = row(gap=4)  # the page's own buttons, when it has no other room for them
        self._extras_box = boxed(self.extras)
        self._words = QWidget()
        self._tight = False

    def arrange(self, tight: bool, small: bool) -> None:
        rolling = row(self.roll_button, self._ask_button, None, self._die_caption, self.die)
        ending = row((self._result, 1), self._extras_box, gap=4)
        self._extras_box.setVisible(tight)
        self.members.across, self.members.most, self.members.line_height = (
            (5, 10, 22) if tight else (4, 16, 26)
        )
        self.headline.setMinimumWidth(0 if tight else 96)
        self._tight = tight
        if tight:
            lay_out(self._words, column(None, self.headline, self.title, self.sum, None, gap=0))
            self._words.setFixedWidth(236)
            layout = column(
                row(self.name, None, (self.awaited, 9), self.free_button, self.tabs, gap=6),
                self._controls_box,
                (row(self._words, (self.chart, 1), gap=4), 1),
                self.faces,
                self.members,
                self.objection,
                rolling,
                ending,
                gap=3,
            )
        else:
            lay_out(self._words, row(self.headline, (column(self.title, self.sum, gap=1), 1), gap=theme.PAD))
            self._words.setMaximumWidth(9999)
            layout = column(
                row(self.name, None, self.free_button, self.tabs),
                self._controls_box,
                self._words,
                self.faces,
                self.members,
                (self.chart, 1),
                self.objection,
                self.awaited,
                rolling,
                ending,
                gap=3 if small else 6,
            )
        dress(self, layout, pad=4 if small else theme.GAP + 2, sides=theme.GAP if small else theme.PAD)

    def show_reading(self, reading: Reading, objection: str) -> None:
        self.headline.setText("—" if reading.chance is None else percent(reading.chance))
        self.headline.setToolTip("" if reading.chance is None else exact(reading.chance))
        self.title.setText(reading.title)
        self.objection.setText(objection)
        self.objection.setVisible(bool(objection) and reading.chance is not None)
        self.sum.setText(reading.sum)
        self.sum.setFixedHeight(16 if self._tight and reading.members else 31)
        self.sum.setToolTip(plain_tip(reading.sum))
        self.faces.present(reading.faces)
        self.members.present(reading.members)
        self.chart.present(reading.bars)
        pools = " + ".join(f"{count}d10" for count in reading.dice)
        self.roll_button.setText(_("Roll for all") if reading.members else _("Roll {dice}", dice=pools))
        opposed = len(reading.dice) > 1
        self.die.setPlaceholderText(" + ".join(map(str, reading.dice)) if opposed else "")
        self.die.setToolTip(
            _("The roller's dice, then the opponent's: together, or one lot at a time") if opposed else ""
        )
        self._die_caption.setText(ngettext("player's die", "players' dice", sum(reading.dice)) + "  (I)")
        self.die.setFixedWidth(48 if sum(reading.dice) == 1 and len(self.die.text()) < 3 else 116)
