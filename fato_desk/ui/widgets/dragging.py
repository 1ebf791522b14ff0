"""Dragging a scene or a Test, by its id, onto another."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint, Qt
from PySide6.QtGui import QDrag, QDropEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from fato_desk.ui.typed_text import finish_typing
from fato_desk.ui.widgets.layout import set_role

_KIND = "application/x-fato-desk-part"


def mime_of(id: str) -> QMimeData:
    data = QMimeData()
    data.setData(_KIND, id.encode())
    return data


class Dragging(QObject):
    """Lets that widget be dragged, and take drops. While one hovers, it has the property "target"."""

    def __init__(self, widget: QWidget, own: Callable[[], str], dropped: Callable[[str], object]) -> None:
        super().__init__(widget)
        self._widget, self._own, self._dropped = widget, own, dropped
        self._pressed_at: QPoint | None = None
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)

    def _mark(self, is_target: bool) -> None:
        set_role(self._widget, is_target, "target")
        self._widget.update()

    def _drag(self, at: QPoint) -> None:
        self._pressed_at, widget = None, self._widget
        if isinstance(widget, QAbstractButton):
            widget.setDown(False)
        finish_typing()
        drag = QDrag(widget.window())  # the drop may be the end of the widget
        drag.setMimeData(mime_of(self._own()))
        drag.setPixmap(widget.grab(widget.rect().adjusted(0, 0, 0, min(0, 44 - widget.height()))))
        drag.setHotSpot(at)
        drag.exec(Qt.DropAction.MoveAction)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind, kinds = event.type(), QEvent.Type
        if isinstance(event, QMouseEvent):
            at, is_held = event.position().toPoint(), event.buttons() & Qt.MouseButton.LeftButton
            if kind != kinds.MouseMove:
                self._pressed_at = at if is_held else None
                # The press is swallowed, or no move would follow.
                return bool(is_held) and not isinstance(self._widget, QAbstractButton)
            start = self._pressed_at
            if (
                is_held
                and start is not None
                and (at - start).manhattanLength() > QApplication.startDragDistance()
            ):
                self._drag(start)
                return True
        elif isinstance(event, QDropEvent) and event.mimeData().hasFormat(_KIND):
            event.acceptProposedAction()
            self._mark(kind != kinds.Drop)
            if kind == kinds.Drop:
                self._dropped(bytes(event.mimeData().data(_KIND).data()).decode())
            return True
        elif kind == kinds.DragLeave:
            self._mark(False)
        return False
