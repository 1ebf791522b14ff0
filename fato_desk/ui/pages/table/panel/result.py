"""The last roll's result, and its line for the chat."""

from msgspec.structs import replace
from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QFrame, QSizePolicy

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.model.records import Disclosure
from fato_desk.campaign.secrets import untold
from fato_desk.rules.melee import Verdict
from fato_desk.store.journal import Filter
from fato_desk.ui.look import theme
from fato_desk.ui.look.icons import icon
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.layout import ShortLabel, column, dress, plain_tip, row, set_role
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import chat, gauge_lines, journal, roll_lines
from fato_desk.wording.language import _


def _roller(roll: e.Roll) -> str:
    return roll.who.name if roll.who else ""


def _in_brief(roll: e.Roll) -> str:
    die = f" {roll.outcome.die}" if isinstance(roll, e.CheckRolled) else ""
    return f"{_roller(roll)}{die} {'✓' if roll.verdict.wins else '✗'}"


class ResultBar(QFrame):
    def __init__(self, page: Page, copy: QAction) -> None:
        super().__init__()
        self._page, self._desk = page, (desk := page.desk)
        self.correct = Button(_("Correct"), self._correct, "quiet")
        self._entries: list[e.Entry] = []
        self._small = False
        self.rolls: list[e.Roll] = []
        self.text, self.detail = ShortLabel(role="strong").filling(), ShortLabel(role="small").filling()
        self._copy = Button.of(copy, _("Copy"), "quiet")
        self.reveal = Button(_("Reveal"), self._reveal, "private")
        self._line = row(
            (column(None, self.text, self.detail, None, gap=0), 1),
            self.reveal,
            self.correct,
            self._copy,
            gap=2,
        )
        dress(self, self._line, "well")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        desk.changed.connect(self._changed)
        self._show(list(desk.to_undo.entries) if desk.to_undo else [])

    def arrange(self, small: bool) -> None:
        self._small = small
        self.correct.setText("" if small else _("Correct"))
        self._show_pencil()
        self.correct.setAccessibleName(_("Correct"))
        self.correct.setToolTip(_("Correct this roll") + "  (Z)")

        self._show(self._entries)
        self.detail.setVisible(not small)
        self._line.setContentsMargins(10, 0, 0 if small else 6, 0)
        self.setFixedHeight(26 if small else 50)
        set_role(self.text, not small, "large")

    def _show_pencil(self) -> None:
        self.correct.setIcon(icon("pencil", theme.now.muted, theme.now.edge) if self._small else QIcon())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._show_pencil()
        super().changeEvent(event)

    def _changed(self, step: Step) -> None:
        if any(isinstance(entry.event, e.Roll) and not entry.undone for entry in step.entries):
            self._show(list(step.entries))
        elif step.entries:
            withdrawn = {entry.id for entry in step.entries if entry.undone}
            withdrawn |= {event.replaces for event in step.events if isinstance(event, e.Corrected)}
            here = self._desk.campaign.place[0]
            self._show([each for each in self._entries if each.id not in withdrawn and each.giocata == here])

    def take_over(self, old: "ResultBar") -> None:
        self._show(old._entries)

    def extend(self, step: Step) -> None:
        """The damage that a roll led to goes into the same chat line."""
        self._show([*self._entries, *step.entries])

    def _headline(self, events: list[e.Event]) -> str:
        if tallies := [
            roll_lines.result(each)
            for each in events
            if isinstance(each, e.GroupTallied) and len(each.passed + each.failed) > 1
        ]:
            return " · ".join(tallies)
        if self._small and len(self.rolls) > 2:
            return "  ".join(
                f"{_roller(each)[:4]} {'✓' if each.verdict.wins else '✗'}" for each in self.rolls
            )
        if len(self.rolls) > 1:
            return " · ".join(map(_in_brief, self.rolls))
        if not self.rolls:
            return _("The result appears here")
        if self.rolls[0].owed and isinstance(settled := events[-1], e.GaugeMoved) and settled.struck:
            return roll_lines.result(replace(self.rolls[0], moves=(settled,)))
        if not self._small:
            return roll_lines.result(self.rolls[0])
        who = "" if self.rolls[0].blow else _roller(self.rolls[0])  # the line that names it has no room
        return " · ".join(filter(None, (roll_lines.result_in_brief(self.rolls[0]), who)))

    def _show(self, entries: list[e.Entry]) -> None:
        self._entries, events = entries, [entry.event for entry in entries]
        rolls = self.rolls = [event for event in events if isinstance(event, e.Roll)]
        self.text.setText(self._headline(events))
        stories = [story for _place, story in roll_lines.stories(events)]
        wounds = [
            gauge_lines.wound_in_brief(wound) for each in events if rolls and (wound := e.wound_of(each))
        ]
        if any(isinstance(each, e.TreatmentRolled) for each in rolls):
            wounds = []  # the panel has moved on to the next medic, so this line says who rolled
        said = (
            [" · ".join(map(_in_brief, rolls))] if len(rolls) > 1 else wounds or map(journal.describe, rolls)
        )
        self.detail.setText(" ".join([*stories, *said]))
        self.setToolTip(plain_tip("\n".join([*map(journal.describe, rolls), *stories])))
        tie = any(each.verdict is Verdict.TIE for each in rolls)
        verdict = ("good" if rolls[0].verdict.wins else "alert") if len(rolls) == 1 and not tie else "text"
        self.text.ink = verdict if rolls else "muted"
        is_secret = any(untold.can_disclose(self._desk.campaign, each) for each in entries)
        self.reveal.setVisible(is_secret)
        self._copy.setVisible(bool(rolls) and not self._small)
        self._copy.setDisabled(is_secret)  # hidden, it would bring Reveal to where Correct usually is

        self.correct.setVisible(len(rolls) == 1)

    def _correct(self) -> None:
        from fato_desk.ui.forms.journal.roll_correction import RollCorrectionForm

        entry = next(each for each in self._entries if isinstance(each.event, e.Roll))
        self._desk.attempt(lambda: RollCorrectionForm(self._page, entry.id))

    def _reveal(self) -> None:
        self._desk.run(lambda draft: untold.disclose(draft, self._entries))

    def copy(self) -> None:
        desk, entries = self._desk, self._entries if self.rolls else []
        disclosed = [each for each in entries if desk.campaign.find(Disclosure, str(each.id))]
        public = [replace(each.event, secret=False) for each in disclosed]
        entries = [each for each in entries if each not in disclosed] + [
            each
            for each in (
                desk.journal.page(Filter(desk.campaign.place[0], routine=False), 100) if public else ()
            )
            if isinstance(each.event, e.Disclosed) and each.event.event in public
        ]
        # What the roll cost stays out: the players keep their own PM.
        told = [
            each for each in entries if not isinstance(each.event, e.GaugeMoved) or each.event.shift.health
        ]
        told.sort(key=lambda each: each.id)
        desk.tell_line(lambda: chat.line(desk.campaign, told), told)
