"""Making backups as the Fato plays."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from fato_desk.campaign.draft import Step
from fato_desk.campaign.events import Happened, What
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.store import backups
from fato_desk.ui.background import Job, submit
from fato_desk.ui.desk import Desk
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain

AFTER_OPENING_MS = 1500  # past the first chart
AFTER_A_CHANGE_MS = 5 * 60 * 1000


class BackupKeeper(QObject):
    damaged = Signal(object)  # the Refusal, when the copy shows that the campaign itself is

    def __init__(self, desk: Desk, warn: Callable[[str], None]) -> None:
        super().__init__(desk)
        self._desk = desk
        self.job = Job(self)
        self._warn = warn
        self.job.refused.connect(self._failed)
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._make)
        self.timer.start(AFTER_OPENING_MS)
        desk.changed.connect(self._schedule)
        desk.closed.connect(self._make_last)

    def _failed(self, refusal: Refusal) -> None:
        if refusal.code is Cause.FILE_DAMAGED:
            self.damaged.emit(refusal)
        else:
            self._warn(_("No backup could be made. {cause}", cause=explain(refusal)))

    def _schedule(self, step: Step) -> None:
        if any(isinstance(event, Happened) and event.what is What.GIOCATA_CLOSED for event in step.events):
            self.timer.start(0)
        elif not self.timer.isActive():
            self.timer.start(AFTER_A_CHANGE_MS)

    def _make_last(self) -> None:
        self.timer.stop()
        self.job.drop()
        submit(partial(backups.make, self._desk.file.path))

    def _make(self) -> None:
        path = self._desk.file.path
        self.job.start(lambda: backups.make(path), lambda _done: None)
