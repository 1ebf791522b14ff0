"""The app's own settings: languages, the chat's prefix, theme and text size."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from fato_desk.rules.names import one_line
from fato_desk.settings import TEXT_SIZES, Settings
from fato_desk.ui.widgets.fields import Choice, TextField
from fato_desk.ui.widgets.form import Form
from fato_desk.ui.widgets.layout import add_line, column, form_layout, label
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.wording.language import LANGUAGES, _


class Preferences(Popover):
    def __init__(self, page: QWidget, settings: Settings, changed: Callable[[set[str]], None]) -> None:
        super().__init__(page, _("Preferences"), _("Apply"))
        self._settings, self._changed = settings, changed
        self.form = Form(self)
        add, lines = self.form.add, form_layout()
        languages, system = list(LANGUAGES.items()), ("", _("As the system"))
        schemes = [system, ("light", _("Light")), ("dark", _("Dark"))]
        add_line(
            lines, _("Language of the window"), first := add("language", Choice("", [system, *languages]))
        )
        add_line(lines, _("Theme"), add("scheme", Choice("", schemes)))
        add_line(lines, _("Text size"), add("text_size", Choice("", [(n, f"{n}%") for n in TEXT_SIZES])))
        lines.addRow("", label(_("A new size reopens the window."), "small"))
        add_line(lines, _("Language of chat lines"), add("chat_language", Choice("", languages)))
        add_line(lines, _("Prefix of chat lines"), add("chat_prefix", TextField(_("none"))))
        self.form.fill(lambda name: getattr(settings, name))
        hint = _("Some chats take a line as the master's when it starts with a sign, such as - or §.")
        self.open(column(lines, label(hint, "small", wrap=True)), first)

    def accept(self) -> None:
        chosen = self.form.read_all()
        prefix = chosen["chat_prefix"]
        chosen["chat_prefix"] = one_line(prefix) + (" " if prefix.strip() and prefix.endswith(" ") else "")
        changed = {name for name, value in chosen.items() if value != getattr(self._settings, name)}
        for name in changed:
            setattr(self._settings, name, chosen[name])
        self._settings.save()
        self.dismiss()
        self._changed(changed)
