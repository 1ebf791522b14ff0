"""The Fato is told that a campaign was upgraded, and asked about its older secrets until that is answered."""

from fato_desk.campaign.model.events import Entry
from fato_desk.campaign.model.records import Status
from fato_desk.campaign.secrets import older_secrets
from fato_desk.ui.desk import Desk
from fato_desk.ui.shell.workspace import Workspace
from fato_desk.wording.figures import listed
from fato_desk.wording.language import _


def announce(space: Workspace) -> None:
    desk = space.desk
    space.notice.say(_("The file was upgraded. Older versions can open the backup made just before."))
    desk.settings.upgraded_at[str(desk.path)] = desk.journal.last_id()
    desk.settings.save()
    ask_about_secrets(space)


def _undecided(desk: Desk) -> list[Entry]:
    last = desk.settings.upgraded_at.get(str(desk.path), 0)
    unclosed = desk.campaign.giocate(Status.LIVE, Status.PAUSED)
    entries = (entry for each in unclosed for entry in desk.journal.of_giocata(each.id))
    return older_secrets.find(desk.campaign, [each for each in entries if each.id <= last])


def ask_about_secrets(space: Workspace) -> None:
    desk = space.desk

    def stop_asking() -> None:
        desk.settings.upgraded_at.pop(str(desk.path), None)
        desk.settings.save()
        space.banner.hide()

    def keep() -> None:
        if desk.run(lambda draft: older_secrets.keep(draft, _undecided(desk))):
            stop_asking()
            desk.said.emit(_("Their effects and items are now secret. You are warned before a wound shows."))

    def ask() -> None:
        if not (secrets := _undecided(desk)):
            stop_asking()
            return
        names = listed(desk.campaign.who(each).name for each in older_secrets.whose(desk.campaign, secrets))
        question = _(
            "Do the players know what happened in secret to {names}?"
            " The earlier version showed such wounds, effects and items in the summary and on their sheets.",
            names=names,
        )
        space.banner.present(question, (_("No, keep it secret"), keep), (_("Yes, they know"), stop_asking))

    if str(desk.path) in desk.settings.upgraded_at:
        desk.attempt(ask)
