"""Making backups as the Fato plays."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer

from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.model.events import Happened, What
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.store import backups
from fato_desk.ui.background import Job
from fato_desk.ui.desk import Desk
from fato_desk.ui.shell.file_guard import FileGuard
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain

AFTER_OPENING_MS = 1500  # past the first chart
AFTER_A_CHANGE_MS = 5 * 60 * 1000


class BackupKeeper(QObject):
    def __init__(self, desk: Desk, guard: FileGuard, warn: Callable[[str], None]) -> None:
        super().__init__(desk)
        self._desk, self._guard = desk, guard
        self._checked = False
        self.job = Job(self)
        self._warn = warn
        self.job.refused.connect(self._failed)
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._make)
        self.timer.start(AFTER_OPENING_MS)
        desk.changed.connect(self._schedule)

    def _failed(self, refusal: Refusal) -> None:
        if refusal.code is Cause.FILE_DAMAGED:
            self._guard.lose(refusal)
        else:
            self._warn(_("No backup could be made. {cause}", cause=explain(refusal)))

    def _schedule(self, step: Step) -> None:
        if any(isinstance(event, Happened) and event.what is What.GIOCATA_CLOSED for event in step.events):
            self.timer.start(0)
        elif not self.timer.isActive():
            self.timer.start(AFTER_A_CHANGE_MS)

    def make_last(self) -> str:
        """Before the campaign closes, and so not in the background. Returns what went wrong, if anything."""
        self.job.stop()
        try:
            if not self._guard.loss:
                backups.make(self._desk.path)
        except Refusal as refusal:
            if refusal.code is not Cause.FILE_DAMAGED:
                return _("No backup could be made. {cause}", cause=explain(refusal))
            self._guard.lose(refusal)
        return ""

    def _make(self) -> None:
        self._guard.look()  # someone else's file must not become our newest backup
        if not self._guard.loss and not self._desk.is_closed:
            self.job.start(
                partial(backups.make, self._desk.path, recheck=not self._checked), lambda _done: None
            )
            self._checked = True
