"""The app's own settings: languages and the chat's prefix."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from fato_desk.rules.names import one_line
from fato_desk.settings import Settings
from fato_desk.ui.widgets.fields import Choice, TextField
from fato_desk.ui.widgets.form import Form
from fato_desk.ui.widgets.layout import add_line, column, form_layout, label
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.wording.language import LANGUAGES, _


class Preferences(Popover):
    def __init__(self, page: QWidget, settings: Settings, language_changed: Callable[[], None]) -> None:
        super().__init__(page, _("Preferences"), _("Apply"))
        self._settings = settings
        self._language_changed = language_changed
        self.form = Form(self)
        languages = list(LANGUAGES.items())
        lines = form_layout()
        language = self.form.add("language", Choice("", [("", _("As the system")), *languages]))
        add_line(lines, _("Language of the window"), language)
        add_line(lines, _("Language of chat lines"), self.form.add("chat_language", Choice("", languages)))
        add_line(lines, _("Prefix of chat lines"), self.form.add("chat_prefix", TextField(_("none"))))
        self.form.fill(lambda name: getattr(settings, name))
        hint = _("Some chats take a line as the master's when it starts with a sign, such as - or §.")
        self.open(column(lines, label(hint, "small", wrap=True)), language)

    def accept(self) -> None:
        settings, before = self._settings, self._settings.language
        settings.language, settings.chat_language = (
            self.form.read("language"),
            self.form.read("chat_language"),
        )
        prefix = self.form.read("chat_prefix")
        settings.chat_prefix = one_line(prefix) + (" " if prefix.strip() and prefix.endswith(" ") else "")
        settings.save()
        self.dismiss()
        if settings.language != before:
            self._language_changed()
