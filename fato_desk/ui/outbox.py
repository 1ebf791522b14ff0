"""What goes to the chat is copied through here. The parts of a split post wait until sent or dismissed."""

from typing import NamedTuple

import msgspec
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from fato_desk.ui.typed_text import TypedText

_KEPT_AS = "outbox//parts"


class PostPart(NamedTuple):
    text: str
    number: int
    out_of: int


class Outbox(QObject):
    copied = Signal(object)  # the PostPart
    changed = Signal()

    def __init__(self, parent: QObject, typed: TypedText) -> None:
        super().__init__(parent)
        self._typed = typed
        self.waiting = msgspec.json.decode(typed.get(_KEPT_AS) or "[]", type=list[PostPart])

    def _keep(self, waiting: list[PostPart]) -> None:
        self.waiting = waiting
        if waiting:
            self._typed.keep(_KEPT_AS, msgspec.json.encode(waiting).decode())
        else:
            self._typed.drop(_KEPT_AS)
        self.changed.emit()

    def send(self, texts: list[str]) -> None:
        """Copy the first. The others go ahead of any that were waiting."""
        self.waiting = [
            *(PostPart(text, number, len(texts)) for number, text in enumerate(texts, 1)),
            *self.waiting,
        ]
        self.copy_next()

    def copy_next(self) -> None:
        if self.waiting:
            part, *rest = self.waiting
            QGuiApplication.clipboard().setText(part.text)
            self._keep(rest)
            self.copied.emit(part)

    def dismiss(self) -> None:
        self._keep([])
