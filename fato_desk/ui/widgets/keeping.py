"""Unfinished text goes back into its field, whenever the same subject is shown again."""

import zlib
from functools import partial
from typing import Any

from PySide6.QtWidgets import QAbstractButton, QPushButton

from fato_desk.ui.typed_text import OVER, TypedText
from fato_desk.ui.widgets.fields import NumberField, TextField


def _checksum(text: str) -> str:
    return str(zlib.crc32(text.encode(errors="replace")))


class KeptFields:
    """The fields are kept from `restore` on. The scope and their names are stored, and must not change."""

    def __init__(self, typed: TypedText, scope: str, /, **fields: Any) -> None:
        self._typed, self._scope, self._fields = typed, scope, fields
        self.subject: str | None = None
        self._is_watching = False
        for name, field in fields.items():
            changed = field.toggled if isinstance(field, QPushButton) else field.edited
            changed.connect(lambda *_args, name=name: self._edited(name))
            if isinstance(field, TextField):
                field.filled.connect(partial(self._filled, name))

    def key(self, subject: str | None, name: str) -> str:
        return f"{self._scope}/{subject}/{name}"

    def keep(self, name: str, field: Any, typed_over: str | None = None) -> None:
        """With `typed_over`, the stored text, `put_back` can tell that it has changed since."""
        key = self.key(self.subject, name)
        if typed_over is not None and self._typed.get(key) is None:
            self._typed.keep(key + OVER, _checksum(typed_over))
        is_button = isinstance(field, QAbstractButton)
        self._typed.keep(key, "x" * field.isChecked() if is_button else field.typed_text())

    def put_back(self, name: str, field: Any) -> bool:
        """Return whether anything was kept for the field."""
        if (text := self._typed.get(key := self.key(self.subject, name))) is None:
            return False
        if isinstance(field, QAbstractButton):
            field.setChecked(bool(text))
            return True
        now = field.typed_text()
        if self._typed.get(key + OVER) not in (None, _checksum(now)) and now not in text:
            text = f"{now}\n\n{text}"  # the file is another version, so both texts stay
        field.restore_typed(text)
        return True

    def drop(self, subject: str | None, *names: str) -> None:
        """With no names, drop what is kept for every field."""
        for name in names or self._fields:
            self._typed.drop(self.key(subject, name))

    def restore(self, subject: str = "") -> None:
        """Show what is kept for the subject, as if it were typed again. The last one's text stays kept."""
        if subject == self.subject:
            return
        is_first, self.subject, self._is_watching = self.subject is None, subject, False
        for name, field in self._fields.items():
            if not is_first and isinstance(field, TextField):
                field.restore_typed("")
            if self.put_back(name, field) and not isinstance(field, QPushButton):
                field.edited.emit()
        self._is_watching = True

    def _edited(self, name: str) -> None:
        field = self._fields[name]
        if isinstance(field, TextField) and not isinstance(field, NumberField) and not field.text():
            self._filled(name)
        elif self._is_watching:
            self.keep(name, field)

    def _filled(self, name: str) -> None:
        if self._is_watching:
            self.drop(self.subject, name)
