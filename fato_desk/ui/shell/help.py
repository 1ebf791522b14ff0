"""F1: the keys, read from the menus so that the two cannot disagree."""

from collections.abc import Iterable
from html import escape
from itertools import zip_longest

from PySide6.QtWidgets import QTextBrowser, QWidget

from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import MenuItem, lines_of
from fato_desk.ui.widgets.layout import column, label
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.wording.language import _


def _groups(items: Iterable[MenuItem]) -> dict[str, dict[str, str]]:
    groups: dict[str, dict[str, str]] = {}
    for line in lines_of(items):
        if line.key:
            groups.setdefault(line.path[0], {})[line.key] = line.text
    return groups


def _table(name: str, keys: dict[str, str], across: int, text_width: int) -> str:
    cells = [
        f"<td width=96 align=right style='color: {theme.now.accent}'>{escape(key)}</td>"
        f"<td width={text_width} style='padding-left: 8px'>{escape(text)}</td>"
        for key, text in keys.items()
    ]
    tall = -(-len(cells) // across)
    columns = (cells[start : start + tall] for start in range(0, len(cells), tall))
    rows = "".join(f"<tr>{''.join(each)}</tr>" for each in zip_longest(*columns, fillvalue=""))
    return f"<p style='margin: 8px 0 2px 0; font-weight: 600'>{escape(name)}</p><table>{rows}</table>"


class KeysForm(Popover):
    def __init__(
        self, page: QWidget, items: Iterable[MenuItem], hint: str = "", size: tuple[int, int] = (1400, 900)
    ) -> None:
        self.WIDTH, height = size
        super().__init__(page, _("Keys"), _("Close"), about=None)
        width = min(self.WIDTH, page.width()) - 70
        across = width // 270
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName(_("Keys"))
        self.text.setFont(theme.font(theme.BODY - 1))
        self.text.setHtml(
            "".join(
                _table(name, keys, across, width // across - 108) for name, keys in _groups(items).items()
            )
        )
        hint = hint or _("Single keys sleep while you type in a field: Enter or Esc leaves it.")
        self.open(column(label(hint, "muted", wrap=True), (self.text, 1)), self.text, height=height)
        self.text.verticalScrollBar().setValue(0)

    def accept(self) -> None:
        self.dismiss()
