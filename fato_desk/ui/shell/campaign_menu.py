"""The menu's lines about the campaign's file. It is imported when a menu first opens."""

from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QDesktopServices

from fato_desk.store import json_export
from fato_desk.store.backups import Backup
from fato_desk.ui.shell.backups_form import BackupsForm
from fato_desk.ui.shell.welcome import known_campaigns
from fato_desk.ui.shell.workspace import Workspace
from fato_desk.ui.widgets.buttons import MenuItem
from fato_desk.ui.widgets.saving import save_as
from fato_desk.wording.journal import sentence
from fato_desk.wording.language import _


class Opener(Protocol):
    """What the menu asks of the main window."""

    def show_welcome(self) -> None: ...
    def open_campaign(self, path: Path) -> None: ...
    def open_demo(self) -> None: ...
    def restore(self, backup: Backup, campaign: Path) -> None: ...


def campaign_menu(window: Opener, space: Workspace, browse: QAction, copy: QAction) -> list[MenuItem]:
    desk, path = space.desk, space.desk.path
    others = [each for each in known_campaigns(desk.settings.recent) if each != path]

    def as_json() -> bytes:
        return json_export.as_json(desk.campaign, desk.journal.everything(), sentence)

    return [
        (_("New campaign…"), window.show_welcome),
        browse,
        (_("Switch to"), [(each.stem, partial(window.open_campaign, each)) for each in others]),
        None,
        copy,
        (_("Backups…"), lambda: BackupsForm(space.page, window.restore)),
        (_("Export everything as JSON…"), lambda: save_as(desk, space, path.stem, ".json", as_json)),
        (_("Show its folder"), lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path.parent))),
        None,
        (_("Try the demo"), window.open_demo),
    ]
