"""Named fields that store themselves: there is no Save."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from PySide6.QtCore import QObject, Signal

from fato_desk.ui.widgets.fields import TextField


class Field(Protocol):
    def read(self) -> Any: ...
    def fill(self, value: Any) -> None: ...


F = TypeVar("F", bound=Field)


class Form(QObject):
    edited = Signal(str)

    def __init__(self, parent: QObject, store: Callable[[str], bool] | None = None) -> None:
        """`store` saves one field, and says whether it could. Without it the form only collects."""
        super().__init__(parent)
        self.fields: dict[str, Any] = {}
        self.store = store
        self._unstored: dict[str, None] = {}

    def add(self, name: str, field: F) -> F:
        self.fields[name] = field
        self.fields[name].edited.connect(lambda: self._edited(name))
        self.fields[name].finished.connect(lambda: self._finish(name))
        return field

    def _edited(self, name: str) -> None:
        self._unstored[name] = None
        self.edited.emit(name)

    def _finish(self, name: str) -> None:
        if self.store is None or name not in self._unstored:
            return
        # What cannot be stored stays in its field, marked, until it is put right.
        field = self.fields[name]
        if self.store(name):
            self._unstored.pop(name, None)
            if isinstance(field, TextField):
                field.setModified(False)
        elif isinstance(field, TextField):
            field.mark_invalid(True)

    def flush(self) -> None:
        for name in list(self._unstored):
            self._finish(name)

    def read(self, name: str) -> Any:
        return self.fields[name].read()

    def read_all(self) -> dict[str, Any]:
        return {name: field.read() for name, field in self.fields.items()}

    def fill(self, value_of: Callable[[str], Any], *, afresh: bool = False) -> None:
        """Leave alone what is being typed, unless the form now shows another record."""
        if afresh:
            self._unstored.clear()
        for name, field in self.fields.items():
            if name not in self._unstored:
                field.fill(value_of(name))
