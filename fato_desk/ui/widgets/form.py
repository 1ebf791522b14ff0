"""A form names its fields. A `StoringForm` also stores them, so there is no Save."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from shiboken6 import isValid

from fato_desk.campaign.model.draft import Draft
from fato_desk.rules.refusal import Refusal
from fato_desk.ui.desk import Desk
from fato_desk.ui.typed_text import finish_later, finish_typing
from fato_desk.ui.widgets.choices import Choice, Tick
from fato_desk.ui.widgets.fields import LongText, TextField
from fato_desk.ui.widgets.keeping import KeptFields


class Field(Protocol):
    def read(self) -> Any: ...
    def fill(self, value: Any) -> None: ...


F = TypeVar("F", bound=Field)
Store = Callable[[Draft, str, str, Any], None]  # given the subject's id, the field's name and its value


class Form(QObject):
    edited = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.fields: dict[str, Any] = {}

    def add(self, name: str, field: F) -> F:
        self.fields[name] = field
        self.fields[name].edited.connect(lambda: self._edited(name))
        return field

    def _edited(self, name: str) -> None:
        self.edited.emit(name)

    def read(self, name: str) -> Any:
        return self.fields[name].read()

    def read_all(self) -> dict[str, Any]:
        return {name: field.read() for name, field in self.fields.items()}

    def fill(self, value_of: Callable[[str], Any]) -> None:
        for name, field in self.fields.items():
            field.fill(value_of(name))


class StoringForm(Form):
    """What is typed belongs to the subject that was shown as it was typed, whatever is shown later.

    What cannot be stored stays in its field, and is there again whenever that subject is.
    """

    def __init__(self, parent: QObject, desk: Desk, name: str, store: Store) -> None:
        super().__init__(parent)
        self._desk, self._store, self._kept = desk, store, KeptFields(desk.typed, name)
        self.subject: str | None = None  # none for one that does not exist yet, which stores nothing
        self._value_of: Callable[[str], Any] | None = None
        self._typed: set[str] = set()  # the fields that show something other than what is stored
        self._stored: dict[str, Any] = {}  # what each field's typing started from
        self._waiting: dict[tuple[str, str], Any] = {}  # values to store, by subject and field

    def add(self, name: str, field: F) -> F:
        super().add(name, field)
        self.fields[name].finished.connect(lambda: self._finished(name))
        if isinstance(field, TextField):
            field.given_up.connect(lambda: self._revert(name))
        return field

    def _edited(self, name: str) -> None:
        field = self.fields[name]
        self._typed.add(name)
        if isinstance(field, TextField | LongText):
            is_stored_prose = isinstance(field, LongText) and self.subject
            self._kept.keep(name, field, str(self._stored.get(name)) if is_stored_prose else None)
        elif self.subject is None and isinstance(field, Choice | Tick):
            self._kept.keep(name, field)
        self._queue(name)
        super()._edited(name)

    def _queue(self, name: str) -> None:
        if self.subject is not None:
            try:
                self._waiting[self.subject, name] = self.read(name)
            except Refusal as refusal:
                self._waiting[self.subject, name] = refusal
            finish_later(self._store_waiting)

    def _finished(self, name: str) -> None:
        if name in self._typed:
            self._queue(name)
            self._store_waiting()

    def _apply(self, subject: str, name: str, value: Any, draft: Draft) -> None:
        if isinstance(value, Refusal):
            raise value
        self._store(draft, subject, name, value)

    def _store_waiting(self) -> None:
        desk = self._desk
        for subject, name in list(self._waiting):
            if desk.is_closed or not isValid(desk) or (subject, name) not in self._waiting:
                continue
            value, failed_before = self._waiting.pop((subject, name)), desk.failed_commits
            if stored := desk.run_alone(partial(self._apply, subject, name, value)):
                self._kept.drop(subject, name)
            elif desk.failed_commits != failed_before:  # the disk's fault, so it is tried again
                self._waiting[subject, name] = value
                finish_later(self._store_waiting)
                continue
            field = self.fields.get(name) if subject == self.subject and isValid(self) else None
            if isinstance(field, TextField):
                field.mark_invalid(not stored)
                field.setModified(not stored)
            if stored and field:
                self._typed.discard(name)
                self._stored[name] = value
            elif field and not isinstance(field, TextField | LongText):
                self._revert(name)

    def _revert(self, name: str) -> None:
        self._typed.discard(name)
        self._waiting.pop((self.subject or "", name), None)
        self._kept.drop(self.subject, name)
        if self._value_of:
            self.fields[name].fill(self._value_of(name))
        self.edited.emit(name)

    def has_kept(self, subject: str | None, *names: str) -> bool:
        """Say whether one of those fields, or of all, holds text that is not stored."""
        return any(self._desk.typed.get(self._kept.key(subject, name)) for name in names or self.fields)

    def discard_typing(self) -> None:
        """What was typed has been put to use some other way."""
        for name in list(self._typed):
            self._revert(name)

    def show(self, subject: str | None, value_of: Callable[[str], Any]) -> None:
        is_another = subject != self.subject or self._value_of is None
        self.subject = self._kept.subject = subject
        self._value_of = value_of
        if is_another:
            self._typed.clear()
        for name, field in self.fields.items():
            if name not in self._typed:
                self._stored[name] = value_of(name)
                field.fill(self._stored[name])
            if is_another and isinstance(field, TextField | LongText):
                field.forget_history()  # or Ctrl+Z would bring the last subject's text into this one
            if is_another and self._kept.put_back(name, field):
                self._typed.add(name)
                self._queue(name)
        if is_another and self._waiting:
            QTimer.singleShot(0, self, finish_typing)  # not now: a page may be in the middle of redrawing
