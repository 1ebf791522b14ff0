"""Notes to read, exactly as they were typed."""

from PySide6.QtWidgets import QPlainTextEdit


class ReadingPane(QPlainTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self._text: str | None = None
        self.setAccessibleName(name)
        self.setProperty("role", "reading")
        self.setMinimumHeight(self.fontMetrics().height())

    def fill(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setPlainText(text)
