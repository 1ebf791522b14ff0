"""Text that was typed and is not in the campaign: unfinished, invalid, or turned away by the disk.

It is kept by the field that it belongs to, also across a restart, and goes back into that field.
"""

import logging
from collections.abc import Callable
from pathlib import Path

import msgspec
from PySide6.QtCore import QObject, QTimer

from fato_desk import atomic

log = logging.getLogger(__name__)

OVER = " over"  # after a key: what tells the stored text that it was typed over
_SAVED_AFTER_MS = 500
_to_finish: dict[Callable[[], None], None] = {}


def finish_later(store: Callable[[], None]) -> None:
    _to_finish[store] = None


def finish_typing() -> None:
    """Store what the fields hold. Every command, button and operation begins with this."""
    waiting = list(_to_finish)
    _to_finish.clear()
    for store in waiting:
        store()


class TypedText(QObject):
    def __init__(self, parent: QObject, file: Path | None) -> None:
        super().__init__(parent)
        self.file = file
        self._texts: dict[str, str] = {}
        try:
            if file and file.exists():
                self._texts = msgspec.json.decode(file.read_bytes(), type=dict[str, str])
        except (OSError, ValueError):
            log.exception("Unfinished text could not be read")
        self._saved, self._as_opened = dict(self._texts), dict(self._texts)
        self._timer = QTimer(self, singleShot=True, interval=_SAVED_AFTER_MS)
        self._timer.timeout.connect(self.save)

    def get(self, key: str) -> str | None:
        return self._texts.get(key)

    def keep(self, key: str, text: str) -> None:
        self._texts[key] = text
        if not self._timer.isActive():
            self._timer.start()

    def bring_back(self) -> bool:
        """What was waiting at the start may have gone into a file that the Fato has now put aside."""
        before, self._texts = self._texts, self._as_opened | self._texts
        return before != self._texts

    def drop(self, key: str) -> None:
        self._texts.pop(key + OVER, None)
        if self._texts.pop(key, None) is not None and key in self._saved:
            self.save()  # now, or after a kill it would come back over what was stored

    def save(self) -> bool:
        """Whether all of it would outlive the app."""
        if self.file and self._texts != self._saved:
            try:
                if self._texts:
                    self.file.parent.mkdir(parents=True, exist_ok=True)
                    atomic.write_bytes(self.file, msgspec.json.encode(self._texts))
                else:
                    self.file.unlink(missing_ok=True)
            except (OSError, UnicodeError):
                log.exception("Unfinished text could not be saved")
                return False
            self._saved = dict(self._texts)
        return True
