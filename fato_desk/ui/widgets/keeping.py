"""What every text field does by itself: it keeps its text until that is used, and ignores a held key."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from fato_desk.ui.typed_text import TypedText
from fato_desk.wording.language import in_any_language


class Keeper:
    """A page or a floating form, under whose name the fields in it keep their text."""

    typed: TypedText | None = None
    keeping_name = ""


class KeepsText:
    keeps_itself = True  # unless a form that stores it does, or its text is of the moment
    _kept_in: tuple[TypedText, str] | None = None
    _last_pressed: int | None = None

    def typed_text(self) -> str:
        raise NotImplementedError

    def restore_typed(self, text: str) -> None:
        raise NotImplementedError

    def _find_keeper(self, widget: QWidget) -> bool:
        """When it is first shown. True if text from before is back in it."""
        holder: QWidget | None = widget
        while self.keeps_itself and not self._kept_in and holder and (holder := holder.parentWidget()):
            if isinstance(holder, Keeper) and holder.typed:
                self._kept_in = (
                    holder.typed,
                    f"{holder.keeping_name}/{in_any_language(widget.accessibleName())}",
                )
                if kept := holder.typed.get(self._kept_in[1]):
                    self.restore_typed(kept)
                    return True
        return False

    def change_keeper(self, widget: QWidget) -> None:
        """Its keeper has another name now. What it holds stays under the old one."""
        self._kept_in = None
        self.restore_typed("")
        self._find_keeper(widget)

    def _keep(self) -> None:
        if self._kept_in and (text := self.typed_text()):
            self._kept_in[0].keep(self._kept_in[1], text)
        else:
            self.drop_kept()

    def drop_kept(self) -> None:
        if self._kept_in:
            self._kept_in[0].drop(self._kept_in[1])

    def _was_held_before(self, event: QKeyEvent) -> bool:
        """The key that opened this field is still down."""
        if not event.isAutoRepeat():
            self._last_pressed = event.key()
        return event.key() != self._last_pressed
