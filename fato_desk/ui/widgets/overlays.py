"""What floats over a page without blocking it: a small form, and the notice that says what happened."""

from collections.abc import Callable

from PySide6 import QtGui
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import ENTER_KEYS, Button, Run, command, square
from fato_desk.ui.widgets.layout import ShortLabel, column, dress, label, row, scroll_to, set_role
from fato_desk.ui.widgets.tabbing import tab_within
from fato_desk.wording.language import _


class Entering(QFrame):
    """A group of controls in which Enter accepts, Esc dismisses, and the page's single keys sleep."""

    def accept(self) -> None:
        raise NotImplementedError

    def dismiss(self) -> None:
        raise NotImplementedError

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            held = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            event.setAccepted(not held and event.key() not in (Qt.Key.Key_F1, Qt.Key.Key_F10))
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() in ENTER_KEYS:
            self.accept()
        else:
            super().keyPressEvent(event)


class Popover(Entering):
    """A form at the top right of a page, or at the foot of a narrow one. The page stays live."""

    WIDTH = 552

    def __init__(self, page: QWidget, title: str, accept_text: str) -> None:
        for other in page.findChildren(Popover):
            if not other.isHidden():
                other.dismiss()
        super().__init__(page)
        self._page = page
        self._veil = QFrame(page)  # dims what the form half covers
        self._veil.setProperty("role", "veil")
        self.title = ShortLabel(title, "heading")
        self.accept_button = Button(accept_text, self.accept, "primary", _("Enter"))

    def open(self, body: QLayout, first: QWidget, *others: QWidget, height: int = 0) -> None:
        """With no `height`, as tall as its contents. It is never taller than the page."""
        self._height = height
        close = square("×", _("Close (Esc)"), self.dismiss)
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = column(row((self.title, 1), close), (body, 1), row(*others, None, self.accept_button))
        dress(self, layout, "popover")
        self._page.installEventFilter(self)
        self._veil.show()
        self.show()
        self._place()
        self.raise_()
        first.setFocus(Qt.FocusReason.TabFocusReason)
        scroll_to(first)

    def _place(self) -> None:
        seen = self._page.visibleRegion().boundingRect()
        page = seen if seen.height() >= self.minimumSizeHint().height() else self._page.rect()
        narrow = page.width() < 1.6 * Popover.WIDTH
        margin = 0 if narrow else theme.GAP
        width = page.width() if narrow else min(self.WIDTH, page.width() - 2 * margin)
        wanted = self.heightForWidth(width) if self.hasHeightForWidth() else self.sizeHint().height()
        height = min(self._height or wanted, page.height() - 2 * margin)
        top = page.bottom() + 1 - height if narrow else page.top() + margin
        self.setGeometry(page.right() + 1 - width - margin, top, width, height)
        beside = self.geometry().adjusted(-theme.PAD, -margin, margin, page.height())
        self._veil.setGeometry(self.geometry() if narrow else beside)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._place()
        return super().event(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes round within the form."""
        return tab_within(self, forward)

    def dismiss(self, *_result: object) -> None:
        self._page.removeEventFilter(self)
        self._page.setFocus()
        for part in (self._veil, self):
            part.hide()
            part.deleteLater()


class Notice(QFrame):
    """Where the page says. News fades by itself; a refusal stays until something else happens."""

    def __init__(self, host: QWidget) -> None:
        super().__init__(host)
        self._host = host
        self.span: Callable[[], tuple[int, int] | None] = lambda: None
        self._overrule: Run | None = None
        self.text = label(wrap=True)
        self.go_ahead = command(host, _("Do it anyway"), "Ctrl+Return Ctrl+Enter", self._do_anyway)
        self.go_ahead.setEnabled(False)
        self.anyway = Button(_("Do it anyway"), self._do_anyway, "primary", _("Ctrl+Enter"))
        close = self._close = square("×", _("Close (Esc)"), self.hide)
        dress(self, row((self.text, 1), self.anyway, close), "note", theme.GAP - 2)
        self._fade = QTimer(self, singleShot=True)
        self._fade.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        self._show(text, "note", None)
        self._fade.start(2500 + 30 * len(text))

    def warn(self, text: str, overrule: Run | None = None) -> None:
        self._show(text, "alert", overrule)

    def _show(self, text: str, role: str, overrule: Run | None) -> None:
        self._fade.stop()
        self._overrule = overrule
        self.text.setText(text if len(text) < 600 else text[:600] + "…")
        self.anyway.setVisible(overrule is not None)
        self.go_ahead.setEnabled(overrule is not None)
        set_role(self, role)
        # News must not swallow a click that was meant for what lies under it.
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, role == "note")
        self._close.setVisible(role != "note")
        self.show()
        self.place()
        self.raise_()
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(self, text))

    def hideEvent(self, event: QHideEvent) -> None:
        self.go_ahead.setEnabled(False)

    def showEvent(self, event: QShowEvent) -> None:
        self.go_ahead.setEnabled(self._overrule is not None)

    def place(self) -> None:
        if layout := self.layout():
            layout.invalidate()
        span, margin = self.span(), theme.GAP + 4
        left, width = (span[0] + margin, span[1] - margin) if span else (2, self._host.width() - 4)
        height = max(self.heightForWidth(width), theme.CONTROL_HEIGHT + (margin if span else 2))
        self.setGeometry(left, self._host.height() - height - margin if span else 2, width, height)

    def _do_anyway(self) -> None:
        overrule, self._overrule = self._overrule, None
        if overrule:
            self.hide()
            overrule()
