"""Making backups as the Fato plays, and choosing one to restore."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from fato_desk.campaign.draft import Step
from fato_desk.campaign.events import Happened, What
from fato_desk.campaign.records import Giocata, Quest
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.store import backups, reading
from fato_desk.store.backups import Backup
from fato_desk.store.journal import Filter
from fato_desk.ui.background import Job, submit
from fato_desk.ui.desk import Desk
from fato_desk.ui.widgets.layout import column, label
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.journal import sentence
from fato_desk.wording.language import _, ngettext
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


def _described(backup: Backup) -> Listed:
    when = f"{backup.made:%d/%m/%Y  %H:%M}"
    try:
        with reading.looking_at(backup.path) as (campaign, journal):
            last = " ".join(map(sentence, journal.page(Filter(), 1)))
    except Refusal as refusal:
        return Listed(backup, when, explain(refusal))
    counts = (
        ngettext("{n} character", "{n} characters", len(campaign.roster())),
        ngettext("{n} giocata", "{n} giocate", len(campaign.all(Giocata))),
        ngettext("{n} quest", "{n} quests", len(campaign.all(Quest))),
    )
    return Listed(backup, when, last or _("Nothing has happened yet"), " · ".join(counts))


class BackupsForm(Popover):
    def __init__(self, page: Page, restore: Callable[[Backup, Path], None]) -> None:
        super().__init__(page, _("Backups"), _("Restore as a new campaign"))
        self._restore, self._campaign = restore, page.desk.file.path
        self.list = NameList(_("Backups"))
        lines = [_described(each) for each in backups.listed(self._campaign)]
        self.list.offer(lines, lines[0].value if lines else None)
        self.accept_button.setEnabled(bool(lines))
        hint = _(
            "They are made on opening, every few minutes of play, and on closing. "
            "Restoring one leaves this campaign as it is."
        )
        self.open(column(label(hint, "muted", wrap=True), (self.list, 1)), self.list, height=560)

    def accept(self) -> None:
        if backup := self.list.read():
            self._restore(backup, self._campaign)
