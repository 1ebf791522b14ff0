"""What floats over a page without blocking it: a small form, and the notice that says what happened."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLayout, QPushButton, QWidget

from fato_desk.ui import theme
from fato_desk.ui.widgets.buttons import Button, Run, command, square
from fato_desk.ui.widgets.layout import ShortLabel, column, dress, label, row, set_role
from fato_desk.wording.language import _

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Entering(QFrame):
    """A group of controls in which Enter accepts, Esc dismisses, and the page's single keys sleep."""

    def accept(self) -> None:
        raise NotImplementedError

    def dismiss(self) -> None:
        raise NotImplementedError

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            held = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            event.setAccepted(not held and event.key() != Qt.Key.Key_F10)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() in ENTER_KEYS and isinstance(focused, QPushButton) and not focused.isCheckable():
            focused.click()
        elif event.key() in ENTER_KEYS:
            self.accept()
        else:
            super().keyPressEvent(event)


class Popover(Entering):
    """A form at the top right of a page. The page stays live, and holds one at a time."""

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

    def open(self, body: QLayout, first: QWidget, *others: QWidget) -> None:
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

    def _place(self) -> None:
        width = min(self.WIDTH, self._page.width() - 2 * theme.GAP)
        wanted = self.heightForWidth(width) if self.hasHeightForWidth() else self.sizeHint().height()
        height = min(wanted, self._page.height() - 2 * theme.GAP)
        self.setGeometry(self._page.width() - width - theme.GAP, theme.GAP, width, height)
        self._veil.setGeometry(self.x() - theme.PAD, 0, width + theme.PAD + theme.GAP, self._page.height())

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
        start = widget = self.focusWidget() or self
        reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
        while (step := widget.nextInFocusChain() if forward else widget.previousInFocusChain()) is not start:
            widget = step or start
            tabbable = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
            if tabbable and self.isAncestorOf(widget) and widget.isVisible() and widget.isEnabled():
                widget.setFocus(reason)
                break
        return True

    def dismiss(self, *_result: object) -> None:
        self._page.removeEventFilter(self)
        self._page.setFocus()
        for part in (self._veil, self):
            part.hide()
            part.deleteLater()


class Notice(QFrame):
    """At the bottom left. News fades by itself; a refusal stays until something else happens."""

    def __init__(self, host: QWidget) -> None:
        super().__init__(host)
        self._host = host
        self.inset = 0
        self._overrule: Run | None = None
        self.text = label(wrap=True)
        command(self, _("Do it anyway"), "Ctrl+Return Ctrl+Enter", self._do_anyway)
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
        set_role(self, role)
        # News must not swallow a click that was meant for what lies under it.
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, role == "note")
        self._close.setVisible(role != "note")
        self.show()
        self.place()
        self.raise_()

    def place(self) -> None:
        margin = theme.GAP * 2
        if layout := self.layout():
            layout.invalidate()
        left = margin + self.inset
        width = min(756 - self.inset // 2, self._host.width() - left - margin)
        height = max(self.heightForWidth(width), theme.CONTROL_HEIGHT + 2 * theme.GAP)
        self.setGeometry(left, self._host.height() - height - margin, width, height)

    def _do_anyway(self) -> None:
        overrule, self._overrule = self._overrule, None
        if overrule:
            self.hide()
            overrule()
