"""The page with no campaign open: a new one, an existing one, or the demo."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from fato_desk import APP_NAME, paths
from fato_desk.campaign.model.validation import free_name
from fato_desk.rules.names import clean_name
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import Button, IconButton, MenuItem, Run, command, pop_menu, under
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.layout import boxed, card, column, label, overflowing, plain_tip, row
from fato_desk.wording.language import _


def path_for(name: str) -> Path:
    return paths.campaigns_folder() / (
        paths.legal_stem(clean_name(name).removesuffix(paths.SUFFIX)) + paths.SUFFIX
    )


def known_campaigns(recent: Sequence[str]) -> list[Path]:
    folders = paths.with_former(paths.campaigns_folder())
    own = sorted(each.resolve() for folder in folders for each in folder.glob(f"*{paths.SUFFIX}"))
    return [path for path in dict.fromkeys([*map(Path, recent), *own]) if path.is_file()]


class Welcome(QWidget):
    create_asked = Signal(str)
    open_asked = Signal(object)  # a path, or None to browse
    demo_asked = Signal()

    def __init__(self, recent: Sequence[str], trouble: str = "") -> None:
        super().__init__()
        self.window_items: Callable[[], Sequence[MenuItem]] = list
        self._keys = command(self, _("Keys"), "F1", self._list_keys)
        self._open_menu = command(self, _("Menu"), "F10", lambda: pop_menu(self, self.menu(), under(menu)))
        menu = IconButton("menu", _("Menu"), self._open_menu.trigger)
        known = known_campaigns(recent)
        self.name = TextField(name=_("Name of the new campaign"))
        self.name.setText(free_name(_("My campaign"), [path.stem for path in known]))
        self.name.selectAll()
        self.create_button = Button(_("New campaign"), self._create, "primary", _("Enter"))
        self.name.returnPressed.connect(self._create)
        self.open_button = Button(_("Open a campaign…"), lambda: self.open_asked.emit(None))
        self.demo_button = Button(_("Try the demo"), self.demo_asked.emit)
        self.trouble = label(role="bad", wrap=True)
        self._restore: Run = list
        self.rescue = Button("", lambda: self._restore(), "primary")
        icon = label()
        icon.setPixmap(QApplication.windowIcon().pixmap(64))
        pitch = _(
            "The party, the Esito, the notes and the odds, for the Fato of Bannoch. All is saved as you go."
        )
        body = column(
            row(icon, (label(APP_NAME, "headline"), 1), menu, gap=theme.PAD),
            label(pitch, "muted", wrap=True),
            row((self.name, 1), self.create_button),
            row(self.open_button, self.demo_button),
            self.trouble,
            self.rescue,
            gap=theme.PAD + 2,
        )
        if known:
            body.addWidget(label(_("Your campaigns"), "small"))
            body.addLayout(column(*map(self._shortcut_to, known[:6]), gap=4))
        box = card(body, pad=theme.PAD * 2)
        body.setContentsMargins(theme.PAD * 2, theme.PAD * 2, theme.PAD * 2, theme.PAD * 2)
        box.setFixedWidth(540)
        self.setLayout(column(overflowing(boxed(column(None, row(None, box, None), None)))))
        self.setFocusProxy(self.name)
        self.complain(trouble)

    def menu(self) -> list[MenuItem]:
        return [(_("Try the demo"), self.demo_asked.emit), self._keys, *self.window_items()]

    def _list_keys(self) -> None:
        from fato_desk.ui.shell.help import KeysForm

        hint = _(
            "Name a campaign and press Enter, or try the demo. In either, F1 lists the keys of every page."
        )
        KeysForm(self, [(APP_NAME, [self._open_menu, *self.menu()])], hint, size=(420, 300))

    def _shortcut_to(self, path: Path) -> Button:
        name = self.fontMetrics().elidedText(path.stem, Qt.TextElideMode.ElideRight, 440)
        button = Button(name, lambda: self.open_asked.emit(path))
        button.setProperty("keyed", True)
        button.setToolTip(plain_tip(str(path)))
        return button

    def _create(self) -> None:
        self.create_asked.emit(self.name.text())

    def complain(self, trouble: str) -> None:
        self.trouble.setText(trouble)
        self.trouble.setVisible(bool(trouble))
        self.rescue.hide()

    def offer_backup(self, made: datetime, restore: Run) -> None:
        self.rescue.setText(
            _("Restore the backup of {when} as a new campaign", when=f"{made:%d/%m/%Y %H:%M}")
        )
        self._restore = restore
        self.rescue.show()
        self.rescue.setFocus()
