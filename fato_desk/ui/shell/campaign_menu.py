"""The menu's lines about the campaign's file. It is imported when a menu first opens."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QDesktopServices

from fato_desk.store import reading
from fato_desk.ui.shell.backups_form import BackupsForm
from fato_desk.ui.shell.welcome import known_campaigns
from fato_desk.ui.shell.workspace import Workspace
from fato_desk.ui.widgets.buttons import MenuItem
from fato_desk.ui.widgets.saving import save_as
from fato_desk.wording.journal import sentence
from fato_desk.wording.language import _

if TYPE_CHECKING:
    from fato_desk.ui.shell.window import Window


def campaign_menu(window: "Window", space: Workspace, browse: QAction, copy: QAction) -> list[MenuItem]:
    desk, path = space.desk, space.desk.file.path
    others = [each for each in known_campaigns(window.settings.recent) if each != path]

    def as_json() -> bytes:
        return reading.as_json(desk.campaign, desk.file.journal.everything(), sentence)

    return [
        (_("New campaign…"), window.show_welcome),
        browse,
        (_("Switch to"), [(each.stem, partial(window.open_campaign, each)) for each in others]),
        None,
        copy,
        (_("Backups…"), lambda: BackupsForm(space.page, window.restore)),
        (_("Export everything as JSON…"), lambda: save_as(desk, window, path.stem, ".json", as_json)),
        (_("Show its folder"), lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path.parent))),
        None,
        (_("Try the demo"), window.open_demo),
    ]
