"""The panel's parts, their arrangement, and a Reading shown in them."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy, QWidget

from fato_desk.campaign.rolls.suggestions import RollTab
from fato_desk.ui.charts.bars import BarChart
from fato_desk.ui.charts.outcomes import OutcomeChart
from fato_desk.ui.look import theme
from fato_desk.ui.pages.table.panel import modes
from fato_desk.ui.pages.table.panel.damage_question import DamageQuestion
from fato_desk.ui.pages.table.panel.details import DetailChips
from fato_desk.ui.pages.table.panel.mode import Mode
from fato_desk.ui.pages.table.panel.purpose import PurposeField
from fato_desk.ui.pages.table.panel.reading import Reading
from fato_desk.ui.pages.table.panel.result import ResultBar
from fato_desk.ui.pages.table.panel.sentence import RollTitle
from fato_desk.ui.pages.table.panel.strips import Awaited
from fato_desk.ui.widgets.buttons import (
    Button,
    FoldButton,
    MenuButton,
    MenuItem,
    Segments,
    TwoWayButton,
    key_name,
    key_of,
)
from fato_desk.ui.widgets.few_lines import FewLines
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.layout import ShortLabel, boxed, card, column, dress, label, opaque, row
from fato_desk.ui.widgets.members import Members
from fato_desk.wording.figures import exact, percent
from fato_desk.wording.language import _, ngettext

_FEWEST_LINES = 4  # of the chart
_LINES_WIDE = 30  # a panel that is narrower than so many lines are high has shorter words


def _show_only(parts: dict[QWidget, bool]) -> None:
    """Those that go are hidden first, or the panel would swell for a moment and push its neighbours."""
    for part, is_shown in sorted(parts.items(), key=lambda each: each[1]):
        part.setVisible(is_shown)


class PanelDisplay(QFrame):
    """Whatever comes and goes lies under the buttons, so that nothing moves under the pointer."""

    height_changed = Signal()
    done_typing = Signal()

    def build(
        self,
        roll: QAction,
        ask: QAction,
        secret: QAction,
        others: Sequence[MenuItem],
        question: DamageQuestion,
        result: ResultBar,
    ) -> None:
        self.question, self.result = question, result
        self._modes: list[Mode[Any]] = []
        self._details_of: dict[Mode[Any], QWidget] = {}
        self._details_close_again = False  # a key opened them, for one field
        self._small = self.takes_counts = False
        self._reading = Reading(None, "")
        self._shown: object = None
        self.title, self.purpose, self.tabs = (
            RollTitle(),
            PurposeField(),
            Segments([(tab, _(name)) for tab, name in modes.NAMES.items()]),
        )
        self.title.setObjectName("roll_title")
        self.tabs.setToolTip(_("{what} (key {key})", what=_("Next kind of roll"), key="S"))
        self.title_line = row(self.title, (self.purpose, 1), gap=2)
        self.title_line.addStretch(0)
        self._controls, self.awaited, self.chips = column(), Awaited(), DetailChips()
        odds, buttons, details = (
            self._build_odds(),
            self._build_buttons(roll, ask, secret),
            self._build_details(others),
        )
        self._parts = column(
            boxed(self._controls), odds, self.members, buttons, self.chips, details, self.awaited
        )
        self.body = opaque(boxed(self._parts))
        self._lines = column(row((self.title_line, 1), self.tabs), self.body, question, result)
        dress(self, self._lines)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def _build_odds(self) -> QWidget:
        self.headline = ShortLabel(role="headline").filling()
        self.headline.setObjectName("odds_headline")
        self.caption, self.sum, self.objection = (
            FewLines("strong").filling(),
            FewLines("small"),
            FewLines("bad"),
        )
        for each in (self.caption, self.sum, self.objection):
            each.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.chart, self.group_chart = OutcomeChart(_("Chart of the odds")), BarChart(_("Chart of the odds"))
        self.chart.setObjectName("odds_chart")
        self.members = Members()
        self._words = boxed(column(self.headline, self.caption, (self.sum, 1), (self.objection, 1), gap=0))
        self._odds = boxed(row(self._words, (self.chart, 1), (self.group_chart, 1)))
        return self._odds

    def _build_buttons(self, roll: QAction, ask: QAction, secret: QAction) -> QWidget:
        self.roll_button, self.ask_button = TwoWayButton.of(roll, role="primary"), Button.of(ask)
        self.ask_button.setToolTip(_("Copy a line for the chat that asks the player to roll"))
        self.die = TextField(name=_("The player's dice"))
        self.die.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.die.setMaximumWidth(170)
        self.secret = Button(secret.iconText(), role="secret")
        self.secret.setObjectName("secret_toggle")
        self.secret.setCheckable(True)
        self.secret.setToolTip(
            _("The players are told nothing of a secret roll until you reveal it") + f"  ({key_of(secret)})"
        )
        self.details_button = FoldButton(_("Details"))
        line = row(
            self.roll_button, self.ask_button, (self.die, 9), None, self.secret, self.details_button, gap=4
        )
        return boxed(line)

    def _build_details(self, others: Sequence[MenuItem]) -> QWidget:
        self._mode_details = column()
        self._purpose_caption = label(_("What for"), "small")
        self.other_ways = MenuButton(_("Other ways to roll"), lambda: others, "quiet")
        self._last_line = row(self._purpose_caption, self.other_ways, gap=6)
        self._last_line.insertStretch(1, 0)
        self.details = card(column(self._mode_details, self._last_line, gap=6), "block", theme.GAP - 2)
        self.details.hide()
        self.details_button.toggled.connect(self._unfold_details)
        self.done_typing.connect(self._fold_details_again)
        return self.details

    def _unfold_details(self, is_open: bool) -> None:
        self._details_close_again = False
        self.details.setVisible(is_open)

    def open_details(self) -> None:
        """Open them for the one field that a key asks for."""
        if not self.details_button.isChecked():
            self.details_button.setChecked(True)
            self._details_close_again = True
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # so that a list opens under its field

    def _fold_details_again(self) -> None:
        if self._details_close_again:
            self.details_button.setChecked(False)

    def place_mode(self, mode: Mode[Any]) -> None:
        self._modes.append(mode)
        mode.setLayout(mode.arranged())
        self._controls.addWidget(mode)
        if mode.picker:
            self.title_line.insertWidget(1, mode.picker)

    def show_mode(self, tab: RollTab, mode: Mode[Any]) -> None:
        _show_only({each: each is mode for each in self._modes})
        self.tabs.fill(tab)
        self.tabs.buttons[RollTab.TREATMENT].setVisible(tab is RollTab.TREATMENT)  # too seldom used to stay

    def show_details(self, mode: Mode[Any]) -> None:
        if mode not in self._details_of:
            self._details_of[mode] = boxed(mode.arranged_details())
            self._mode_details.addWidget(self._details_of[mode])
        mode.present_details()

    def show_parts(self, mode: Mode[Any]) -> None:
        """Show the mode's own parts, or else the question about damage in their place."""
        question, is_asking = self.question, bool(self.question.owed)
        self._place_purpose(in_title=mode.picker is None)
        parts = dict.fromkeys((self.body, self.tabs, self.purpose), not is_asking) | {question: is_asking}
        if question.layout():
            parts[question.target] = question.lacks_a_target
        parts |= {details: each is mode for each, details in self._details_of.items()}
        parts |= {each.picker: each is mode and not is_asking for each in self._modes if each.picker}
        _show_only(parts)

    def _place_purpose(self, *, in_title: bool) -> None:
        line, other = (self.title_line, self._last_line) if in_title else (self._last_line, self.title_line)
        self._purpose_caption.setVisible(not in_title)
        if line.indexOf(self.purpose) < 0:
            other.removeWidget(self.purpose)
            line.insertWidget(1, self.purpose, 1)

    def arrange(self, small: bool) -> None:
        self._small = small
        for each in (self._lines, self._parts):
            each.setSpacing(3 if small else 6)
        sides, ends = (theme.GAP, 4) if small else (theme.PAD, theme.GAP)
        self._lines.setContentsMargins(sides, ends, sides, ends)
        self.result.arrange(small)

    def event(self, event: QEvent) -> bool:
        layout = self.layout() if event.type() == QEvent.Type.LayoutRequest else None
        if layout and (height := layout.sizeHint().height()) != self.maximumHeight():
            self.setFixedHeight(height)
            self.height_changed.emit()  # a splitter would leave it the room that it had
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._words.setFixedWidth(max(140, min(300, self.width() * 33 // 100)))
        is_cramped = self.width() < _LINES_WIDE * self.fontMetrics().height()
        self.ask_button.setText(_("Ask") if is_cramped else _("Ask in the chat"))

    def show_reading(self, reading: Reading, objection: str) -> None:
        if (shown := (reading, objection, self._small)) == self._shown:
            return
        self._shown, self._reading = shown, reading
        self.headline.setText("—" if reading.chance is None else percent(reading.chance))
        self.headline.setToolTip("" if reading.chance is None else exact(reading.chance))
        self.caption.setText(reading.caption)
        text_line = self.fontMetrics().height()
        self.caption.setFixedHeight(text_line * (2 if reading.chance is None else 1))
        self.objection.setText(objection)
        self.objection.setVisible(objects := bool(objection) and reading.chance is not None)
        self.sum.setVisible(not objects)
        self.sum.setText(reading.sum)
        self.members.present(reading.members)
        self.group_chart.present(reading.group_bars)
        self.group_chart.setVisible(bool(reading.group_bars))
        self.chart.present(reading.outcomes)
        self.chart.setVisible(not reading.group_bars)
        lines = max(_FEWEST_LINES, len(reading.outcomes))
        self._odds.setFixedHeight(lines * (text_line + (2 if self._small else 7)))
        self._show_dice_wanted()
        self.show_what_rolls()

    def _show_dice_wanted(self) -> None:
        dice = self._reading.dice
        self.die.setPlaceholderText(
            _("dice or successes") if self.takes_counts else ngettext("their die", "their dice", sum(dice))
        )
        hint = (
            _("The roller's dice, then the opponent's: together, or one lot at a time")
            if len(dice) > 1
            else _("Type what the player rolled")
        )
        self.die.setToolTip(_("{what} (key {key})", what=hint, key=key_name("I")))

    def show_what_rolls(self) -> None:
        """Once dice are typed the button enters them, and no longer throws its own."""
        pools = " + ".join(f"{count}d10" for count in self._reading.dice)
        rolls = _("Roll for all") if self._reading.members else _("Roll {dice}", dice=pools)
        texts = [_("Enter it"), rolls]
        self.roll_button.show_text(*(texts if self.die.text().strip() else reversed(texts)))
