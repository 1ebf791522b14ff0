"""Choosing a backup to restore."""

from collections.abc import Callable
from pathlib import Path

from fato_desk.campaign.model.quest_records import Quest
from fato_desk.campaign.model.records import Giocata
from fato_desk.rules.refusal import Refusal
from fato_desk.store import backups, reading
from fato_desk.store.backups import Backup
from fato_desk.store.journal import Filter
from fato_desk.ui.widgets.layout import column, label
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.journal import sentence
from fato_desk.wording.language import N_, _, ngettext
from fato_desk.wording.refusals import explain

_KINDS = {
    backups.Kind.RESCUE: N_("rescue"),
    backups.Kind.SET_ASIDE: N_("set aside"),
    backups.Kind.BEFORE_UPGRADE: N_("before the upgrade"),
}


def _described(backup: Backup) -> Listed:
    when = f"{backup.made:%d/%m/%Y  %H:%M}" + (f" · {_(_KINDS[backup.kind])}" if backup.kind else "")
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
        super().__init__(page, _("Backups"), _("Restore as a new campaign"), about=None)
        self._restore, self._campaign = restore, page.desk.path
        self.list = NameList(_("Backups"), _("There is no backup of this campaign yet."))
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
