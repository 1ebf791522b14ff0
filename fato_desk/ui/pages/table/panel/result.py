"""The last roll's result, and its line for the chat."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from fato_desk.campaign import events as e
from fato_desk.campaign.draft import Step
from fato_desk.campaign.rolls import succeeded
from fato_desk.rules.melee import Verdict
from fato_desk.ui.desk import Desk
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.layout import ShortLabel, column, dress, label, plain_tip, row, set_role
from fato_desk.wording import chat, journal
from fato_desk.wording.language import _


def _in_brief(roll: e.CheckRolled) -> str:
    return f"{roll.who.name if roll.who else ''} {roll.outcome.die} {'✓' if succeeded(roll) else '✗'}"


class ResultBar(QFrame):
    def __init__(self, desk: Desk, copy: QAction) -> None:
        super().__init__()
        self._desk = desk
        self._entries: list[e.Entry] = []
        self.text = ShortLabel()
        self.story = label(role="small", wrap=True)
        self.story.setMaximumHeight(49)
        self.story.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.story.setContentsMargins(0, 0, 10, 4)
        layout = column(row((self.text, 1), Button.of(copy, _("Copy"), "quiet")), self.story, gap=0)
        dress(self, layout, "well")
        layout.setContentsMargins(10, 0, 0, 0)
        desk.changed.connect(self._changed)
        self._show(list(desk.to_undo.entries) if desk.to_undo else [])

    def _changed(self, step: Step) -> None:
        if any(isinstance(entry.event, e.Roll) and not entry.undone for entry in step.entries):
            self._show(list(step.entries))
        elif withdrawn := {entry.id for entry in step.entries if entry.undone} | {
            event.replaces for event in step.events if isinstance(event, e.Corrected)
        }:
            self._show([entry for entry in self._entries if entry.id not in withdrawn])

    def extend(self, step: Step) -> None:
        """The damage that a roll led to goes into the same chat line."""
        self._show([*self._entries, *step.entries])

    def _show(self, entries: list[e.Entry]) -> None:
        self._entries = entries
        rolls = [entry.event for entry in entries if isinstance(entry.event, e.Roll)]
        tallies = [
            journal.result(entry.event) for entry in entries if isinstance(entry.event, e.GroupTallied)
        ]
        results = list(map(journal.result, rolls))
        group = (
            [each for each in rolls if isinstance(each, e.CheckRolled)] if tallies and len(rolls) > 1 else []
        )
        below = [" · ".join(map(_in_brief, group))] if group else []
        self.text.setText(
            " · ".join(tallies if below else [*results, *tallies]) or _("The result appears here")
        )
        texts = [
            *below,
            *dict.fromkeys(each.text for each in rolls if isinstance(each, e.CheckRolled)),
            *journal.stories(rolls),
        ]
        self.story.setText(story := "\n".join(filter(None, texts)))
        self.story.setToolTip(plain_tip(story))
        self.story.setVisible(bool(story))
        tie = any(isinstance(each, e.MeleeRolled) and each.verdict is Verdict.TIE for each in rolls)
        if len(rolls) == 1 and not tie:
            set_role(self.text, "good" if succeeded(rolls[0]) else "bad")
        else:
            set_role(self.text, "strong" if rolls else "muted")

    def copy(self) -> None:
        # What the roll cost stays out: the players keep their own PM.
        told = [
            each.event
            for each in self._entries
            if not isinstance(each.event, e.GaugeMoved) or each.event.shift.health
        ]
        self._desk.copy_for_chat(
            lambda: chat.line(
                self._desk.campaign, told if any(isinstance(event, e.Roll) for event in told) else []
            )
        )
