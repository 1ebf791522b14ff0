"""X11 repeats a key as a release and a press at one instant, and Qt does not always notice."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QWindow

_MOVEMENT = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)


class HeldKeys(QObject):
    """It keeps such a press from the commands, and hands it on marked as the repeat that it is."""

    def __init__(self, window: QWindow) -> None:
        super().__init__(window)
        self._released = (0, 0, 0)  # the key, its scan code and the time
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.key() in _MOVEMENT or not event.nativeScanCode():
            return False
        stroke = event.key(), event.nativeScanCode(), event.timestamp()
        if event.type() == QEvent.Type.KeyRelease:
            self._released = stroke
            return False
        if stroke != self._released or event.isAutoRepeat():
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress and (focused := QGuiApplication.focusObject()):
            repeat = QKeyEvent(event.type(), event.key(), event.modifiers(), event.text(), True)
            QCoreApplication.sendEvent(focused, repeat)
        return True
