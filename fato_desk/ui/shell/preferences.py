from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from fato_desk.rules.names import one_line
from fato_desk.rules.refusal import Refusal
from fato_desk.settings import TEXT_SIZES, Settings
from fato_desk.ui.widgets.buttons import MenuItem, ticked
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.fields import NumberField, TextField
from fato_desk.ui.widgets.form import Form
from fato_desk.ui.widgets.layout import add_line, column, form_layout, label
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.wording.language import LANGUAGES, _
from fato_desk.wording.pasting import SHORTEST_LIMIT
from fato_desk.wording.refusals import explain
from fato_desk.wording.terms import field_name

Prefer = Callable[[dict[str, Any]], None]
_SIZES = [(size, f"{size}%") for size in TEXT_SIZES]


def _schemes() -> list[tuple[str, str]]:
    return [("", _("As the system")), ("light", _("Light")), ("dark", _("Dark"))]


def looks_menu(settings: Settings, prefer: Prefer) -> list[MenuItem]:
    def choices(name: str, options: Sequence[tuple[Any, str]]) -> list[MenuItem]:
        now = getattr(settings, name)
        return [(ticked(text, value == now), partial(prefer, {name: value})) for value, text in options]

    return [(_("Theme"), choices("scheme", _schemes())), (_("Text size"), choices("text_size", _SIZES))]


class Preferences(Popover):
    def __init__(self, page: QWidget, settings: Settings, prefer: Prefer) -> None:
        super().__init__(page, _("Preferences"), _("Apply"), about=None)
        self._prefer = prefer
        self.form = Form(self)
        add, lines = self.form.add, form_layout()
        languages, system = list(LANGUAGES.items()), ("", _("As the system"))
        add_line(
            lines, _("Language of the window"), first := add("language", Choice("", [system, *languages]))
        )
        add_line(lines, _("Theme"), add("scheme", Choice("", _schemes())))
        add_line(lines, _("Text size"), add("text_size", Choice("", _SIZES)))
        lines.addRow("", label(_("A new size reopens the window."), "small"))
        add_line(lines, _("Language of chat lines"), add("chat_language", Choice("", languages)))
        add_line(lines, _("Prefix of chat lines"), add("chat_prefix", TextField(_("none"))))
        longest = add("longest_post", NumberField("longest_post", (SHORTEST_LIMIT, 100_000), optional=True))
        longest.setPlaceholderText("—")
        add_line(lines, field_name("longest_post"), longest)
        dice = [(True, _("After the outcome")), (False, _("Left out"))]
        add_line(lines, _("Dice in chat lines"), add("dice_in_lines", Choice("", dice)))
        forms = [(False, _("Name: «text», as the master")), (True, _("$Name$text, as in GDRCD 5.7"))]
        add_line(lines, _("A PNG's line"), add("png_command", Choice("", forms)))
        wait = add("longest_wait", NumberField("longest_wait", (1, 180), optional=True))
        wait.setPlaceholderText("—")
        add_line(lines, field_name("longest_wait"), wait)
        self.form.fill(lambda name: getattr(settings, name))
        longest.fill(settings.longest_post or None)
        wait.fill(settings.longest_wait or None)
        self._trouble = label(role="bad", wrap=True)
        self._trouble.hide()
        hint = _("Some chats take a line as the master's when it starts with a sign, such as - or §.")
        self.open(column(lines, label(hint, "small", wrap=True), self._trouble), first)

    def accept(self) -> None:
        try:
            chosen = self.form.read_all()
        except Refusal as refusal:
            self._trouble.setText(explain(refusal))
            self._trouble.show()
            return
        for limit in ("longest_post", "longest_wait"):
            chosen[limit] = chosen[limit] or 0
        prefix = chosen["chat_prefix"]
        chosen["chat_prefix"] = one_line(prefix) + (" " if prefix.strip() and prefix.endswith(" ") else "")
        self.dismiss()
        self._prefer(chosen)
