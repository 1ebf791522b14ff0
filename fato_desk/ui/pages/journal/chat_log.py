"""A pasted or opened log: each speaker's counts, long actions for the ledger, and a training."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Self

from PySide6.QtWidgets import QGridLayout

from fato_desk.campaign.roster import experience
from fato_desk.exchange import chat_log
from fato_desk.exchange.chat_log import Log, Speaker
from fato_desk.exchange.files import read_bytes
from fato_desk.rules.abilities import training_turni
from fato_desk.rules.character import Character, Role
from fato_desk.rules.names import closest
from fato_desk.ui.desk import Desk
from fato_desk.ui.forms.training import TrainingForm
from fato_desk.ui.look import theme
from fato_desk.ui.pages.journal.log_lines import LogLines
from fato_desk.ui.widgets.adaptive import Folding
from fato_desk.ui.widgets.buttons import Button, MenuItem, command
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.copied import copied_chat
from fato_desk.ui.widgets.files import ask_to_open
from fato_desk.ui.widgets.layout import (
    ShortLabel,
    boxed,
    card,
    clear,
    column,
    label,
    row,
    scrolling,
    set_role,
)
from fato_desk.ui.widgets.page import Page, empty_state
from fato_desk.ui.widgets.what_ifs import WhatIfs
from fato_desk.wording import exchange as words
from fato_desk.wording.language import _, ngettext

_MOST_SPEAKERS = 60


class ChatLogView(Page):
    def __init__(self, desk: Desk, page: Page, bring: Callable[[], None]) -> None:
        """`bring` puts it in view, on the page that holds it."""
        super().__init__(desk)
        self._page, self._bring = page, bring
        self.speakers: list[Speaker] = []
        self._log, self._name = Log([], [], truncated=False), ""
        self.lines = LogLines(lambda: [*(each.name for each in self.speakers[:20]), *self._names()[:20]])
        self.lines.reattributed.connect(self._reattribute)
        # Those since the campaign's last step.
        self.corrections = WhatIfs(_("the correction of a line"), self._amend)
        desk.changed.connect(self._forget_corrections)
        self.matches: list[Choice] = []
        self.pay_buttons: list[Button] = []
        self._paste = command(page, _("Paste a log"), "Ctrl+V", self._read_clipboard)
        self._open = command(self, _("Open a log…"), "", self._ask)
        self._source, self.warning = ShortLabel(role="heading"), label(role="bad", wrap=True)
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(theme.PAD)
        self.pupil, self.teacher, self._turni = Choice(_("Pupil")), Choice(_("Teacher")), label(role="muted")
        for choice in (self.pupil, self.teacher):
            choice.setMinimumWidth(180)
            choice.edited.connect(self.refresh)
        self.train = Button(_("Record the training…"), self._train, "primary")
        pupil_and_teacher = row(
            label(_("Pupil"), "muted"), (self.pupil, 1), label(_("Teacher"), "muted"), (self.teacher, 1)
        )
        training = Folding((pupil_and_teacher, 1), (row(self._turni, None, self.train), 1))
        hint = _(
            "The site pays long actions by itself: enter them here only to keep your ledger level with it. "
            "A near miss is under 1000 characters but reaches 1000 bytes, so the site may have paid it."
        )
        top = row((self._source, 1), Button.of(self._paste), Button.of(self._open))
        self._counts = scrolling(column(self._grid, None))
        hint_label = label(hint, "small", wrap=True)
        self._body = boxed(column(top, self.warning, training, hint_label, self._counts, (self.lines, 1)))
        self._blank = empty_state(
            _("Bring the chat here"),
            _(
                "Paste, open or drop a log to count each speaker's actions and dice, "
                "and to record a training."
            ),
            Button.of(self._paste, role="primary"),
            Button.of(self._open),
        )
        self.setLayout(column(card(column(self._body, self._blank))))

    def menus(self) -> Sequence[MenuItem]:
        return [self._paste, self._open]

    def _names(self) -> list[str]:
        return [each.name for each in self.campaign.present()]

    def _read_clipboard(self) -> None:
        text, name = copied_chat(), _("the clipboard")
        self.desk.job.start(
            partial(chat_log.read_text, text, name, self._names()), partial(self._take_new, "")
        )

    def _ask(self) -> None:
        if path := ask_to_open(self, _("Open a log…"), "*.html *.htm *.mhtml *.mht *.txt *.log"):
            self.read_file(path)

    def read_file(self, path: Path) -> None:
        roster = self._names()
        self.desk.job.start(
            lambda: chat_log.read_file(read_bytes(path), path.name, roster),
            partial(self._take_new, path.name),
        )

    def _take_new(self, name: str, log: Log) -> None:
        self.corrections.start_from(log)
        self.lines.as_read = log.lines
        self._show(name, log)
        self._bring()

    def _reattribute(self, places: list[int], speaker: str | None) -> None:
        before = self._log
        self._amend(before.reattributed(places, speaker))
        self.corrections.note(self._log)
        self.desk.what_ifs_changed.emit()
        moved = before.long_actions - self._log.long_actions
        if len(experience.unpaid(self.campaign, moved)) < len(moved):
            self.desk.warned.emit(
                _("That long action was already entered. Its PE stay in the first speaker's ledger.")
            )

    def _forget_corrections(self) -> None:
        self.corrections.start_from(self._log)
        if self.isVisible():
            self.desk.what_ifs_changed.emit()

    def take_over(self, old: Self) -> None:
        if old._log.lines:
            self.corrections.start_from(old._log)
            self.lines.as_read = old.lines.as_read
            self._show(old._name, old._log)

    def _amend(self, log: Log) -> None:
        """The speakers keep their order, and what the Fato has chosen for them."""
        matched = {each.name: match.read() for each, match in zip(self.speakers, self.matches, strict=True)}
        roles = [(each, each.currentText()) for each in (self.pupil, self.teacher)]
        self._show(self._name, log, list(matched))
        for each, match in zip(self.speakers, self.matches, strict=True):
            match.fill(matched.get(each.name, match.read()))
        for choice, name in roles:
            choice.restore_typed(name)
        self.refresh()

    def _show(self, name: str, log: Log, order: Sequence[str] = ()) -> None:
        self._log, self._name = log, name
        self.lines.present(log.lines)
        self.speakers = sorted(log.speakers, key=lambda each: -each.actions)[:_MOST_SPEAKERS]
        self.speakers.sort(key=lambda each: order.index(each.name) if each.name in order else len(order))
        self._source.setText(_("Log read from {name}", name=name) if name else _("The log that you pasted"))
        is_crowded = len(log.speakers) > _MOST_SPEAKERS
        left_out = _("Only the {n} who wrote most are shown.", n=_MOST_SPEAKERS) if is_crowded else ""
        remarks = (
            words.cut_short() if log.truncated else "",
            words.not_understood(log.not_understood),
            left_out,
        )
        self.warning.setText(" ".join(filter(None, remarks)))
        self._counts.setFixedHeight(36 + 36 * min(max(4, self.window().height() // 120), len(self.speakers)))
        self.warning.setVisible(bool(self.warning.text()))
        if not log.speakers:
            self.desk.said.emit(_("Nobody acts or rolls in that log."))
        clear(self._grid)
        headers = (
            _("Speaker"),
            _("On the roster"),
            _("Actions written"),
            _("Of 1000 characters"),
            _("Near misses"),
            _("Faces rolled"),
        )
        for place, text in enumerate(headers):
            self._grid.addWidget(label(text, "small", wrap=True), 0, place)
            self._grid.setColumnMinimumWidth(place, 60)
        for place, share in enumerate((2, 3, 1, 1, 1, 3)):
            self._grid.setColumnStretch(place, share)
        self.matches, self.pay_buttons = [], []
        roster = {each.name: each.id for each in self.campaign.present()}
        for line, speaker in enumerate(self.speakers):
            match = Choice(_("On the roster"), self._options())
            match.setMinimumWidth(110)
            match.setMaximumWidth(260)
            match.fill(roster.get(closest(speaker.name, roster) or ""))
            match.edited.connect(self.refresh)
            self.matches.append(match)
            self.pay_buttons.append(Button("", partial(self._pay, line)))
            counts = (
                label(str(count))
                for count in (speaker.actions, len(speaker.long_actions), speaker.near_misses)
            )
            who, dice = (
                ShortLabel(speaker.name, "strong"),
                ShortLabel(", ".join(map(str, speaker.dice[:200])) or "—"),
            )
            who.setMaximumWidth(240)
            for place, widget in enumerate((who, match, *counts, dice, self.pay_buttons[-1])):
                self._grid.addWidget(widget, line + 1, place)
        for choice, first in ((self.pupil, 0), (self.teacher, 1)):
            choice.offer([(line, speaker.name) for line, speaker in enumerate(self.speakers)])
            choice.fill(first)

    def _options(self) -> list[tuple[str | None, str]]:
        return [(None, _("Nobody")), *((each.id, each.name) for each in self.campaign.present())]

    def _pg(self, line: int) -> Character | None:
        character = self.campaign.find(Character, self.matches[line].read())
        return character if character and character.role is Role.PG else None

    def _proposed_turni(self) -> int:
        return training_turni(
            self.speakers[self.pupil.read()].actions, self.speakers[self.teacher.read()].actions
        )

    def refresh(self) -> None:
        self._body.setVisible(bool(self._log.lines))
        self._blank.setVisible(not self._log.lines)
        self.train.setEnabled(False)
        options = self._options()
        for line, (speaker, button) in enumerate(zip(self.speakers, self.pay_buttons, strict=True)):
            self.matches[line].offer(options)
            pe = (
                len(experience.unpaid(self.campaign, speaker.long_actions))
                * self.campaign.house.long_action_pe
            )
            button.setText(_("Enter {n} PE", n=pe) if pe else _("PE entered"))
            button.setToolTip(_("Its long actions, in the ledger"))
            button.setEnabled(pe > 0)
            button.setVisible(bool(speaker.long_actions and self._pg(line)))
        if self.speakers:
            able = self._pg(self.pupil.read()) is not None
            fresh = bool(experience.unpaid(self.campaign, [self.speakers[self.pupil.read()].training]))
            self.train.setEnabled(able and fresh)
            is_alone = self.pupil.read() == self.teacher.read()
            set_role(self.train, "" if is_alone or not self._proposed_turni() else "primary")
            if not able:
                self._turni.setText(_("Match the pupil to a PG first."))
            elif not fresh:
                self._turni.setText(_("Already in the ledger"))
            elif is_alone:
                self._turni.setText(_("Pupil and teacher are the same."))
            else:
                self._turni.setText(ngettext("{n} turno", "{n} turni", self._proposed_turni()))

    def _pay(self, line: int) -> None:
        if pg := self._pg(line):
            self.desk.run(
                lambda draft: experience.pay_long_actions(draft, pg.id, self.speakers[line].long_actions),
                self.announce,
            )

    def _train(self) -> None:
        if pupil := self._pg(self.pupil.read()):
            line = self.teacher.read()
            teacher = self.campaign.find(Character, self.matches[line].read())
            taught = self.campaign.sheet_of(teacher).abilities if teacher else ()
            new = [each.name for each in taught if each.id not in pupil.abilities]
            log = self.speakers[self.pupil.read()].training
            form = TrainingForm(self._page, pupil.id, new[0] if len(new) == 1 else "", log)
            if line != self.pupil.read():
                form.teacher.fill(teacher.name if teacher else self.speakers[line].name)
            form.turni.fill(self._proposed_turni())
