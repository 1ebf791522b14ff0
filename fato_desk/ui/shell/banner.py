"""Trouble with the file. It stays up, with its ways out, until it is over."""

from PySide6.QtWidgets import QFrame

from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import Button, Run
from fato_desk.ui.widgets.layout import clear, column, dress, label, row


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.text = label(wrap=True)
        self._buttons = row()
        dress(self, column(self.text, self._buttons, gap=4), "alert", theme.GAP)
        self.hide()

    def present(self, text: str, *ways_out: tuple[str, Run]) -> None:
        self.text.setText(text)
        clear(self._buttons)
        for place, (name, run) in enumerate(ways_out):
            self._buttons.addWidget(Button(name, run, "" if place else "primary"))
        self._buttons.addStretch(1)
        self.show()
