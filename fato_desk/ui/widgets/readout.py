"""A readout is a label for a text that changes at every step."""

from fato_desk.ui.widgets.layout import ShortLabel, plain_tip


class Readout(ShortLabel):
    """It keeps its text apart from QLabel's, since QLabel lays its parents out again for each new text."""

    _text = ""

    def __init__(self, role: str) -> None:
        super().__init__(role=role)
        self.filling()

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.setToolTip(plain_tip(text))
            self.update()
