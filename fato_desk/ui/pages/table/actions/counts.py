"""Each speaker's actions and dice, with the long actions for the ledger and a training."""

from functools import partial

from PySide6.QtWidgets import QGridLayout

from fato_desk.campaign.roster import experience
from fato_desk.campaign.story import chat_posts
from fato_desk.campaign.story.chat_counts import Speaker
from fato_desk.rules.abilities import training_turni
from fato_desk.rules.character import Character, Role
from fato_desk.ui.forms.training import TrainingForm
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.layout import ShortLabel, clear, column, label, row
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.exchange import speaker_counts
from fato_desk.wording.language import _, ngettext

_MOST_SPEAKERS = 40


class CountsForm(Popover):
    def __init__(self, page: Page) -> None:
        campaign = self._campaign = page.campaign
        super().__init__(
            page, _("Actions counted"), _("Record the training…"), about=lambda: campaign.live_id or ""
        )
        self._host = page
        self.speakers: list[Speaker] = []
        self.pay_buttons: list[Button] = []
        self._grid, self._span, self.turni = (
            QGridLayout(),
            label(role="muted", wrap=True),
            label(role="muted"),
        )
        self._grid.setColumnStretch(1, 1)
        self.pupil, self.teacher = Choice(_("Pupil")), Choice(_("Teacher"))
        for choice in (self.pupil, self.teacher):
            choice.edited.connect(self._propose_training)
        hint = _(
            "The site pays long actions by itself: enter them here only to keep your ledger level with it. "
            "A near miss is under 1000 characters but reaches 1000 bytes, so the site may have paid it."
        )
        roles = row(
            label(_("Pupil"), "muted"), (self.pupil, 1), label(_("Teacher"), "muted"), (self.teacher, 1)
        )
        self._follow()
        self.teacher.fill(self.speakers[1].name if len(self.speakers) > 1 else None)
        self._propose_training()
        self.open(
            column(self._span, self._grid, label(hint, "small", wrap=True), roles), self.pupil, self.turni
        )
        page.desk.changed.connect(self._follow)

    def _pg(self, speaker: Speaker) -> Character | None:
        character = self._campaign.find(Character, speaker.character)
        return character if character and character.role is Role.PG else None

    def _pay_button(self, speaker: Speaker, pg: Character) -> Button:
        pe = (
            len(experience.unpaid(self._campaign, speaker.long_actions)) * self._campaign.house.long_action_pe
        )
        pay = partial(experience.pay_long_actions, character=pg.id, messages=speaker.long_actions)
        button = Button(
            _("Enter {n} PE", n=pe) if pe else _("PE entered"),
            partial(self._host.desk.run, pay, self._host.announce),
        )
        button.setToolTip(_("Its long actions, in the ledger"))
        button.setEnabled(pe > 0)
        return button

    def _follow(self) -> None:
        counted = sorted(chat_posts.counts(self._campaign), key=lambda each: -each.actions)
        self.speakers, self.pay_buttons = counted[:_MOST_SPEAKERS], []
        clocks = [each.said.clock for each in chat_posts.at_table(self._campaign) if each.said.clock]
        span = _("From {first} to {last}.", first=clocks[0], last=clocks[-1]) if clocks else _("Nothing yet.")
        left_out = _("Only the {n} who wrote most are shown.", n=_MOST_SPEAKERS) * (
            len(counted) > _MOST_SPEAKERS
        )
        self._span.setText(f"{span} {left_out}")
        clear(self._grid)
        for line, speaker in enumerate(self.speakers):
            name = ShortLabel(speaker.name, "strong")
            name.setMaximumWidth(150)
            counts = speaker_counts(
                speaker.actions, len(speaker.long_actions), speaker.near_misses, speaker.dice[:40]
            )
            self._grid.addWidget(name, line, 0)
            self._grid.addWidget(label(counts, wrap=True), line, 1)
            if speaker.long_actions and (pg := self._pg(speaker)):
                self.pay_buttons.append(self._pay_button(speaker, pg))
                self._grid.addWidget(self.pay_buttons[-1], line, 2)
        for choice in (self.pupil, self.teacher):
            choice.offer([(each.name, each.name) for each in self.speakers])
        self._propose_training()

    def _roles(self) -> tuple[Speaker, Speaker]:
        return self.speakers[self.pupil.currentIndex()], self.speakers[self.teacher.currentIndex()]

    def _propose_training(self) -> None:
        self.accept_button.setEnabled(False)
        if not self.speakers:
            return
        pupil, teacher = self._roles()
        if self._pg(pupil) is None:
            self.turni.setText(_("Say in the Azioni which PG the pupil is."))
        elif not experience.unpaid(self._campaign, [pupil.training]):
            self.turni.setText(_("Already in the ledger"))
        else:
            turni = ngettext("{n} turno", "{n} turni", training_turni(pupil.actions, teacher.actions))
            self.turni.setText(_("Pupil and teacher are the same.") if pupil is teacher else turni)
            self.accept_button.setEnabled(True)

    def accept(self) -> None:
        if not self.accept_button.isEnabled():
            return
        learner, teaching = self._roles()
        pupil, teacher = (
            self._campaign.get(Character, learner.character or ""),
            self._campaign.find(Character, teaching.character),
        )
        taught = self._campaign.sheet_of(teacher).abilities if teacher else ()
        new = [each.name for each in taught if each.id not in pupil.abilities]
        form = TrainingForm(self._host, pupil.id, new[0] if len(new) == 1 else "", learner.training)
        if teaching is not learner:
            form.teacher.fill(teacher.name if teacher else teaching.name)
        form.turni.fill(training_turni(learner.actions, teaching.actions))
