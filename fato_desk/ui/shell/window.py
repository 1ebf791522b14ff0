"""The main window: it opens and closes campaigns, and shows the welcome page or a workspace.

What the first paint does not need is imported where it is used.
"""

import logging
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QWidget

from fato_desk import APP_NAME, paths
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.settings import Settings
from fato_desk.store import backups, file
from fato_desk.ui.desk import Desk
from fato_desk.ui.look import style, theme
from fato_desk.ui.look.locales import use_language
from fato_desk.ui.shell import reminders, upgrade
from fato_desk.ui.shell.backups import BackupKeeper
from fato_desk.ui.shell.file_guard import FileGuard
from fato_desk.ui.shell.held_keys import HeldKeys
from fato_desk.ui.shell.typing_keys import TypingKeys
from fato_desk.ui.shell.workspace import Workspace
from fato_desk.ui.widgets.buttons import MenuItem, command
from fato_desk.wording.journal import search_words
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain

log = logging.getLogger(__name__)

FIRST_SIZE = QSize(1366, 680)
_TITLE_BAR = 28
CHECKED_ON_OPENING = 2_000_000  # bytes. A larger file is checked by its backup, just after the first paint


class OpenCampaign(NamedTuple):
    file: file.CampaignFile
    space: Workspace
    guard: FileGuard
    backups: BackupKeeper | None  # the demo has none


class Window(QMainWindow):
    def __init__(self, settings: Settings, language: str | None = None) -> None:
        super().__init__()
        self.settings = settings
        self.opened: OpenCampaign | None = None
        self._demo_folder: TemporaryDirectory[str] | None = None
        self._warned_of: set[str] = set()  # each thing holds the closing back once
        self._must_close = False
        self.reopen_with: list[str] | None = None  # arguments, when the app must start again
        self._language = language
        use_language(language or settings.language)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._use_scheme)
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint, settings.on_top)
        self.setMinimumSize(320, 240)
        self._text_size = settings.text_size
        if not self.restoreGeometry(
            QByteArray.fromBase64(settings.geometry.get(self._text_size, "").encode())
        ):
            room = self.screen().availableSize() - QSize(0, _TITLE_BAR if settings.size else 0)
            self.resize((QSize(*settings.size) if settings.size else FIRST_SIZE).boundedTo(room))

    @property
    def workspace(self) -> Workspace | None:
        return self.opened.space if self.opened else None

    def _use_scheme(self, system: Qt.ColorScheme | None = None) -> None:
        system = system or QGuiApplication.styleHints().colorScheme()
        before = theme.now
        style.use_scheme(self.settings.scheme, system)
        if self.workspace and theme.now is not before:
            self.workspace.page.refresh()

    def _flip_on_top(self) -> None:
        self.prefer({"on_top": not self.settings.on_top})
        # On the system's window itself: the widget's own call would hide it and make a new one.
        self.windowHandle().setFlag(Qt.WindowType.WindowStaysOnTopHint, self.settings.on_top)
        self.overrideWindowFlags(self.windowHandle().flags())
        if self.workspace:
            on_top = _("The window stays on top of the others."), _("The window no longer stays on top.")
            self.workspace.notice.say(on_top[not self.settings.on_top])

    def start(self, path: Path | None, *, demo: bool = False) -> None:
        """Open what was asked for, or else return to where the Fato was."""
        if demo:
            self.open_demo()
        elif path:
            self.open_campaign(path)
        elif self.settings.recent:
            self.open_campaign(Path(self.settings.recent[0]), self.settings.page)
        else:
            self.show_welcome()
        self._use_scheme()  # last: under a style sheet, each move of a widget to its layout restyles it
        self.show()
        TypingKeys(self.windowHandle())
        HeldKeys(self.windowHandle())
        if self.workspace and (trouble := self.settings.backup_trouble):
            self.workspace.notice.warn(_("When you last quit: {trouble}", trouble=trouble))
            self.settings.backup_trouble = ""

    def _set_page(self, widget: QWidget, title: str) -> None:
        self.setCentralWidget(widget)
        self.setWindowTitle(title)
        widget.show()
        widget.setFocus()

    def show_welcome(self, trouble: str = "") -> None:
        from fato_desk.ui.shell.welcome import Welcome

        if self._release():
            welcome = Welcome(self.settings.recent, trouble)
            welcome.create_asked.connect(self.create_campaign)
            welcome.open_asked.connect(lambda path: self.open_campaign(path) if path else self._browse())
            welcome.demo_asked.connect(self.open_demo)
            browse = command(welcome, _("Open a campaign…"), "Ctrl+O", self._browse)
            guide = command(welcome, _("Guide"), "Shift+F1", self._open_guide)
            last = self._last_menu_items(welcome)
            welcome.window_items = lambda: [browse, None, (_("Help"), [guide]), *last]
            self._set_page(welcome, APP_NAME)

    def _last_menu_items(self, owner: QWidget) -> list[MenuItem]:
        return [
            command(owner, _("Preferences…"), "Ctrl+,", self._ask_preferences),
            (_("About Fato Desk…"), self._tell_about),
            None,
            command(owner, _("Quit"), "Ctrl+Q", self.close),
        ]

    def _attempt(self, action: Callable[[], None], opening: Path | None = None) -> None:
        """A file that cannot be used leaves open whatever was open."""
        try:
            action()
        except Refusal as refusal:
            self._refuse(refusal, opening)

    def _refuse(self, refusal: Refusal, opening: Path | None) -> None:
        from fato_desk.ui.shell.welcome import Welcome

        log.warning("Not opened: %s", refusal)
        lost = refusal.code in (Cause.FILE_DAMAGED, Cause.FILE_NOT_OURS, Cause.FILE_MISSING)
        if opening and refusal.code is not Cause.FILE_IN_USE:
            lost = lost or str(opening.resolve()) in self.settings.rescues
        if opening and lost and (backup := backups.newest_sound(opening)):
            self.show_welcome(explain(refusal))
            if isinstance(welcome := self.centralWidget(), Welcome):
                welcome.offer_backup(backup.made, partial(self.restore, backup, opening))
        elif self.workspace:
            self.workspace.notice.warn(explain(refusal))
        elif isinstance(welcome := self.centralWidget(), Welcome):
            welcome.complain(explain(refusal))
        else:
            self.show_welcome(explain(refusal))

    def create_campaign(self, name: str) -> None:
        from fato_desk.ui.shell.welcome import path_for

        def create() -> None:
            file.create(path := path_for(name))
            self._open(path)

        self._attempt(create)

    def open_campaign(self, path: Path, page: str = "table") -> None:
        if self.opened and self.opened.file.path == path.resolve():
            self.opened.guard.look()
            if not self.opened.guard.rescue:
                self.opened.space.notice.say(_("{file} is already open.", file=path.name))
                return
            # What memory holds is in the rescue, so the file on the disk can take its place.
            self._close_campaign()
            self.open_campaign(path, page)
            if self.opened:
                self.opened.guard.forget_rescue()
            return
        self._attempt(lambda: self._open(path, page), path)

    def restore(self, backup: backups.Backup, campaign: Path) -> None:
        def restore() -> None:
            path = backups.restore(backup, campaign)
            with suppress(OSError):  # there is seldom any unfinished text
                shutil.copyfile(paths.typed_text_file(campaign), paths.typed_text_file(path))
            self._open(path)
            if self.workspace and self.workspace.desk.path == path.resolve():
                self.workspace.notice.warn(_("From now on you are working in {file}.", file=path))

        self._attempt(restore)

    def open_demo(self) -> None:
        from fato_desk import demo

        def build() -> None:
            folder = TemporaryDirectory(prefix="fato-desk-", ignore_cleanup_errors=True)
            demo.build(path := Path(folder.name, f"Demo{paths.SUFFIX}"))
            self._open(path, demo_folder=folder)

        self._attempt(build)

    def _open(
        self, path: Path, page: str = "table", demo_folder: TemporaryDirectory[str] | None = None
    ) -> None:
        opened = file.CampaignFile(path, search_words, check_up_to=CHECKED_ON_OPENING)
        if not self._release():
            opened.close()
            return
        self._demo_folder = demo_folder
        if demo_folder is None:
            self.settings.remember(str(opened.path))
        self._show_workspace(opened, page)
        if self.workspace and opened.was_upgraded:
            upgrade.announce(self.workspace)
        if self.workspace:
            reminders.on_opening(self.workspace.desk)

    def _rebuild(self) -> None:
        if self.opened:
            self.opened.space.leave()
            self.opened.space.desk.close()
            self._show_workspace(self.opened.file, self.opened.space.page_name)
        else:
            self.show_welcome()

    def _show_workspace(self, opened: file.CampaignFile, page: str) -> None:
        is_demo = self._demo_folder is not None
        space = Workspace(Desk(opened, self.settings, throwaway=is_demo), page)
        browse = command(space, _("Open a campaign…"), "Ctrl+O", self._browse)
        copy = command(space, _("Save a copy…"), "Ctrl+Shift+S", self.save_copy)
        on_top = command(space, _("Stay on top"), "Ctrl+Shift+T", self._flip_on_top)
        on_top.setCheckable(True)
        on_top.setChecked(self.settings.on_top)
        last = self._last_menu_items(space)

        def items() -> list[MenuItem]:
            from fato_desk.ui.shell.campaign_menu import campaign_menu
            from fato_desk.ui.shell.preferences import looks_menu

            return [
                (_("Campaign"), campaign_menu(self, space, browse, copy)),
                (_("View"), [on_top, *looks_menu(self.settings, self.prefer)]),
                *last,
            ]

        space.window_items = items
        space.campaign_dropped.connect(self.open_campaign)
        upgrade.ask_about_secrets(space)
        guard = FileGuard(space, opened)
        guard.copy_asked.connect(self.save_copy)
        guard.theirs_asked.connect(lambda: self.open_campaign(opened.path, space.page_name))
        guard.moved.connect(self._follow_file)
        guard.outdated.connect(self._rebuild)
        keeper = None if is_demo else BackupKeeper(space.desk, guard, space.notice.warn)
        self.opened = OpenCampaign(opened, space, guard, keeper)
        self._set_page(space, f"{opened.path.stem} — {APP_NAME}")

    def _follow_file(self) -> None:
        assert self.opened
        self.settings.remember(str(self.opened.file.path))
        self.setWindowTitle(f"{self.opened.file.path.stem} — {APP_NAME}")

    def _front(self) -> QWidget:
        return self.workspace.page if self.workspace else self.centralWidget() or self

    def _ask_preferences(self) -> None:
        from fato_desk.ui.shell.preferences import Preferences

        Preferences(self._front(), self.settings, self.prefer)

    def _open_guide(self) -> None:
        from fato_desk.ui.shell.guide import GuideForm

        GuideForm(self._front())

    def _tell_about(self) -> None:
        from fato_desk.ui.shell.about import AboutForm

        AboutForm(self._front())

    def prefer(self, chosen: dict[str, Any]) -> None:
        changed = {name for name, value in chosen.items() if value != getattr(self.settings, name)}
        for name in changed:
            setattr(self.settings, name, chosen[name])
        self.settings.save()
        self._use_scheme()
        if "language" in changed:
            self._language = None
            use_language(self.settings.language)
            old = self.workspace
            self._rebuild()
            if self.workspace and old:
                for name, page in old.pages.items():
                    self.workspace.built(name).take_over(page)
        if self.workspace:
            self.workspace.page.refresh()
        if "text_size" in changed:  # Qt takes its scale once, as it starts
            again = ["--demo"] * bool(self._demo_folder) + (
                ["--lang", self._language] if self._language else []
            )
            self.reopen_with = again if self.close() else None

    def _browse(self) -> None:
        from fato_desk.ui.widgets.files import ask_to_open

        if path := ask_to_open(
            self, _("Open a campaign…"), _("Campaigns (*.fato)"), paths.campaigns_folder()
        ):
            self.open_campaign(path)

    def save_copy(self) -> None:
        from fato_desk.ui.widgets.files import ask_to_save

        assert self.workspace
        name = _("{name} (copy)", name=self.workspace.desk.path.stem)
        if path := ask_to_save(self, _("Save a copy…"), name, paths.SUFFIX):
            self._attempt(lambda: self.copy_to(path))

    def copy_to(self, path: Path) -> None:
        """While the file cannot be written, the copy takes its place, and takes what was being typed."""
        assert self.opened
        self.opened.file.save_copy(path)
        if self.opened.guard.in_trouble:
            self.opened.guard.move_to(path)
        else:
            self.opened.space.notice.say(_("Copy saved as {file}.", file=path))

    def store_typing(self) -> None:
        """For a desktop that is about to log out, and may not wait."""
        if self.workspace:
            self.workspace.leave()
            self.workspace.desk.typed.save()

    def _last_warning(self, opened: OpenCampaign) -> str:
        """Make all safe, and say what the Fato has not yet been told about it."""
        desk, known_loss = opened.space.desk, opened.guard.loss
        opened.space.leave()
        opened.guard.look()
        no_backup = opened.backups.make_last() if opened.backups else ""
        self.settings.backup_trouble = no_backup if self._must_close else ""
        warnings = [no_backup]
        if opened.guard.loss and not (known_loss and opened.guard.rescue):
            warnings.append(explain(opened.guard.loss))
        if not desk.typed.save():
            warnings.append(_("What you typed last is not saved."))
        new = [each for each in warnings if each and each not in self._warned_of]
        self._warned_of.update(new)
        return " ".join(new)

    def _release(self) -> bool:
        """Close the open campaign, unless there is something to say first."""
        if self.opened and (warning := self._last_warning(self.opened)) and not self._must_close:
            self.opened.space.notice.warn(_("{warning} Repeat this to go on anyway.", warning=warning))
            return False
        self._close_campaign()
        return True

    def _close_campaign(self) -> None:
        if self.opened:
            if self._demo_folder is None:
                self.settings.page = self.opened.space.page_name
            self.opened.space.desk.close()
            self.opened.file.close()
        if self._demo_folder:
            self._demo_folder.cleanup()
        self.opened, self._demo_folder, self._warned_of = None, None, set()

    def close_at_once(self) -> None:
        """The system is ending the app. What there was to say is said at the next start."""
        self._must_close = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._release())
        self.settings.geometry[self._text_size] = bytes(self.saveGeometry().toBase64().data()).decode()
        self.settings.size = self.width(), self.height()
        self.settings.save()
