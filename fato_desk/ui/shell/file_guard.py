"""Noticing that the open file was lost, rescuing what memory holds, and the ways to go on."""

import logging
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from fato_desk import paths
from fato_desk.campaign.model.draft import Step
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.store import backups
from fato_desk.store.backups import Backup
from fato_desk.store.file import LOSSES, CampaignFile
from fato_desk.ui.shell.workspace import Workspace
from fato_desk.ui.typed_text import finish_typing
from fato_desk.ui.widgets.buttons import Run
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain

log = logging.getLogger(__name__)

LOOKED_AT_EVERY_MS = 500  # file watchers miss what happens on network drives


class FileGuard(QObject):
    copy_asked = Signal()
    theirs_asked = Signal()
    moved = Signal()
    outdated = Signal()  # the pages must be built again

    def __init__(self, space: Workspace, file: CampaignFile) -> None:
        super().__init__(space)
        self._space, self._desk, self._file = space, space.desk, file
        self.loss: Refusal | None = None
        self.rescue: Backup | None = None
        self._offers_theirs = False
        self.in_trouble = False  # lost, or its last change could not be written
        self._desk.unsaved.connect(self._unsaved)
        self._desk.refused.connect(self._refused)
        self._desk.changed.connect(self._saved)
        self._timer = QTimer(self, interval=LOOKED_AT_EVERY_MS)
        self._timer.timeout.connect(self.look)
        self._timer.start()
        self._offer_earlier_rescue()

    def look(self) -> None:
        if self._desk.is_closed:
            return
        try:
            self._file.require_intact()
        except Refusal as refusal:
            if refusal.code in LOSSES:
                self.lose(refusal)
        else:
            if self.loss:  # it has come back as it was
                self._carry_on()

    def _unsaved(self, refusal: Refusal) -> None:
        if refusal.code in LOSSES:
            self.lose(refusal)
            self._space.notice.warn(_("Nothing can be changed until you choose how to go on."))
        else:
            text = _(
                "The last change was not saved, and has not been applied. {cause}", cause=explain(refusal)
            )
            self._space.banner.present(text, (_("Save a copy…"), self.copy_asked.emit))
            self._show_trouble()

    def _refused(self, refusal: Refusal) -> None:
        """Reading the journal can be what finds the damage."""
        if refusal.code is Cause.FILE_DAMAGED and refusal.facts["file"] == self._file.path.name:
            self.lose(refusal)

    def _show_trouble(self) -> None:
        self.in_trouble = True
        self._space.bar.show_state(_("Not saved"), "bad")

    def lose(self, loss: Refusal) -> None:
        if self.loss:
            if self.rescue and self._offers_theirs != self._is_replaced():  # some clients delete, then write
                self._offer_ways(self.loss, self.rescue)
            return
        log.error("The open file was lost: %s", loss)
        self.loss = loss
        self._file.give_up(loss)
        self._show_trouble()
        try:
            self.rescue = self._file.rescue()
        except Refusal as refusal:
            text = _("The campaign is only in memory now. Save a copy somewhere else.")
            self._space.banner.present(
                f"{explain(loss)} {explain(refusal)} {text}", (_("Save a copy…"), self.copy_asked.emit)
            )
            return
        self._remember(self.rescue)
        self._offer_ways(loss, self.rescue)

    def _is_replaced(self) -> bool:
        return bool(self.loss and self.loss.code is Cause.FILE_REPLACED and self._file.path.exists())

    def _offer_ways(self, loss: Refusal, rescue: Backup) -> None:
        text = _("Nothing is lost: all you did is in the rescue {file}.", file=rescue.path)
        if any(self._file.left_out):
            entries, steps = self._file.left_out
            text = _(
                "The campaign as it stands is in the rescue {file}. Older entries of the journal that could "
                "not be read: {entries}. Older steps that can no longer be undone: {steps}.",
                file=rescue.path,
                entries=entries,
                steps=steps,
            )
        ways: list[tuple[str, Run]] = [
            (_("Carry on with ours"), partial(self._take_back, rescue)),
            (_("Save a copy…"), self.copy_asked.emit),
        ]
        self._offers_theirs = self._is_replaced()
        if self._offers_theirs:
            ways.insert(1, (_("Load theirs"), self.theirs_asked.emit))
        self._space.banner.present(f"{explain(loss)} {text}", *ways)

    def _remember(self, rescue: Backup | None) -> None:
        settings, key = self._desk.settings, str(self._file.path)
        if rescue:
            settings.rescues[key] = str(rescue.path)
        if rescue or settings.rescues.pop(key, None):
            settings.save()

    def forget_rescue(self) -> None:
        """The Fato has decided. The rescue stays among the backups."""
        self._remember(None)
        self._space.banner.hide()

    def _offer_earlier_rescue(self) -> None:
        if not (name := self._desk.settings.rescues.get(str(self._file.path))):
            return
        if rescue := next(
            (each for each in backups.listed(self._file.path) if each.path == Path(name)), None
        ):
            text = _(
                "This file was changed from outside while you last worked in it. "
                "What you had done is in the rescue of {when}, among the backups.",
                when=f"{rescue.made:%d/%m/%Y %H:%M}",
            )
            ours = (_("Carry on with ours"), partial(self._take_back_earlier, rescue))
            self._space.banner.present(text, ours, (_("Keep this one"), self.forget_rescue))

    def _take_back_earlier(self, rescue: Backup) -> None:
        self._take_back(rescue)
        if self._space.banner.isHidden() and self._desk.typed.bring_back():
            self.outdated.emit()

    def _take_back(self, rescue: Backup) -> None:
        try:
            self._file.take_back(rescue)
        except Refusal:  # its folder may have gone with it
            self._desk.attempt(lambda: self.move_to(backups.restore(rescue, self._file.path)))
        else:
            self._carry_on()
            self._desk.said.emit(
                _("You are working in your own version. Whatever was there is among the backups.")
            )

    def move_to(self, path: Path) -> None:
        self._remember(None)
        self._file.move_to(path)
        if self._desk.typed.file:
            self._desk.typed.file = paths.typed_text_file(self._file.path)
        self.moved.emit()
        self._carry_on()
        self._space.notice.warn(_("From now on you are working in {file}.", file=path))

    def _carry_on(self) -> None:
        self.loss, self.rescue, self.in_trouble = None, None, False
        self.forget_rescue()
        self._desk.changed.emit(Step((), ()))
        finish_typing()

    def _saved(self) -> None:
        if self.loss:
            self._carry_on()
        elif self.in_trouble:
            self.in_trouble = False
            self._space.banner.hide()
