"""Small forms and notices show over a page without blocking it."""

from collections.abc import Callable

from PySide6 import QtGui
from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLayout, QSizePolicy, QWidget

from fato_desk.rules.refusal import Refusal
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import (
    ENTER_KEYS,
    Button,
    IconButton,
    OneClickButton,
    Run,
    command,
    key_name,
)
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import ShortLabel, Snug, column, dress, row, scroll_to, set_role
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.tabbing import tab_within
from fato_desk.wording.language import _

_ROOM_FOR_A_NOTICE = 36


class Entering(QFrame):
    """In this group of controls Enter accepts, Esc dismisses, and the page's single keys sleep."""

    def accept(self) -> None:
        raise NotImplementedError

    def dismiss(self) -> None:
        raise NotImplementedError

    def put_aside(self) -> None:
        """Close it unfinished."""
        self.dismiss()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            held = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            event.setAccepted(not held and event.key() not in (Qt.Key.Key_F1, Qt.Key.Key_F10))
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.put_aside()
        elif event.key() in ENTER_KEYS:
            if not event.isAutoRepeat():
                self.accept()
        else:
            super().keyPressEvent(event)


class Popover(Entering):
    """It floats beside what opened it, or at the foot of a narrow page. The page stays live."""

    WIDTH = 580  # on a small laptop, that of the Test panel which it covers

    def __init__(
        self, page: QWidget, title: str, accept_text: str, *, about: Callable[[], str] | None
    ) -> None:
        """`about` gives its subject's id, or refuses. The form closes once that is gone or another."""
        self._about, self._subject = about, about() if about else ""
        put_forms_aside(page)
        super().__init__(page)
        self._page = page
        self.kept: KeptFields | None = None  # restored as the form opens, and dropped once it is used
        opener = Button.at_work
        inside = opener is not None and page.isAncestorOf(opener)
        self._beside = (
            opener.mapTo(page, QPoint(opener.width() // 2, opener.height())) if opener and inside else None
        )
        if isinstance(page, Page):
            page.desk.changed.connect(self._follow_subject)
        self.title = ShortLabel(title, "heading")
        self.accept_button: Button = OneClickButton(accept_text, self.accept, "primary", _("Enter"))

    def open(self, body: QLayout, first: QWidget, *others: QWidget, height: int = 0) -> None:
        """With no `height`, the form is as tall as its contents. On a lower page, they scroll."""
        self._height = height
        close = IconButton("x", _("Close (Esc)"), self.put_aside)
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = column(row((self.title, 1), close), (Snug(body), 1), row(*others, None, self.accept_button))
        dress(self, layout, "popover")
        self._page.installEventFilter(self)
        self.show()
        if self.kept:
            self.kept.restore(self._subject)
        self._place()
        self.raise_()
        first.setFocus(Qt.FocusReason.TabFocusReason)
        scroll_to(first)

    def _follow_subject(self) -> None:
        try:
            gone = self._about is not None and self._about() != self._subject
        except Refusal:
            gone = True
        if gone and not self.isHidden():
            self.put_aside()

    def _place(self) -> None:
        seen = self._page.visibleRegion().boundingRect()
        page = seen if seen.height() >= self.minimumSizeHint().height() else self._page.rect()
        page_bottom = page.bottom()
        if self._height:  # one that is worked in for a while must not move each time that a notice comes
            foot = self._page.mapFrom(self.window(), QPoint(0, self.window().height() - _ROOM_FOR_A_NOTICE))
            page.setBottom(min(page.bottom(), foot.y()))
        narrow = page.width() < 1.6 * Popover.WIDTH
        margin = theme.GAP if self._beside and not narrow else 0
        width = page.width() if narrow else min(self.WIDTH, page.width() - 2 * margin)
        wanted = self.heightForWidth(width) if self.hasHeightForWidth() else self.sizeHint().height()
        height = min(self._height or wanted, page.height() - 2 * margin)
        left, lowest = page.right() + 1 - width - margin, page.bottom() + 1 - height - margin
        top = lowest if narrow else page.top() + margin
        if self._beside and not narrow:
            left = max(page.left() + margin, min(left, self._beside.x() - width // 2))
            under, over = self._beside.y() + 4, self._beside.y() - theme.CONTROL_HEIGHT - 4 - height
            top = max(top, under if under <= lowest else over if over >= top else lowest)
        # Until a notice takes that room, the form covers it, or a strip of the page would show below.
        spare = page_bottom - page.bottom() if top == lowest and not margin else 0
        if self.contentsMargins().bottom() != (frame := self.frameWidth()) + spare:
            self.setContentsMargins(frame, frame, frame, frame + spare)
        self.setGeometry(left, top, width, height + spare)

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
        """It has done its work, so what was typed in it is needed no more."""
        if self.kept:
            self.kept.drop(self._subject)
        self.put_aside()

    def put_aside(self) -> None:
        self._page.removeEventFilter(self)
        if self._page.isVisible():
            self._page.setFocus()
        self.hide()
        self.deleteLater()


def put_forms_aside(page: QWidget) -> None:
    for form in page.findChildren(Popover):
        if not form.isHidden():
            form.put_aside()


class Notice(QFrame):
    """It is a strip under the page, so it covers nothing. Only a refusal or a warning looks alarming."""

    gone = Signal()  # what it said is closed or replaced

    def __init__(self, host: QWidget) -> None:
        super().__init__(host)
        self._overrule: Run | None = None
        self._is_news = False
        self.text = ShortLabel()
        self.text.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.go_ahead = command(host, _("Do it anyway"), "Ctrl+Return Ctrl+Enter", self._do_anyway)
        self.go_ahead.setEnabled(False)
        self.anyway = OneClickButton(_("Do it anyway"), self._do_anyway, "primary", key_name("Ctrl+Return"))
        self._close = IconButton("x", _("Close (Esc)"), self.hide)
        self._line = row((self.text, 1), self.anyway, self._close)
        dress(self, self._line, "note", 2)
        self.text.setMaximumHeight(90)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._fade = QTimer(self, singleShot=True)
        self._fade.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        """It takes one line, and fades."""
        self.text.setWordWrap(False)
        self._show(text, "note", None)
        self._fade.start(2500 + 30 * len(text))

    def inform(self, text: str) -> None:
        """It stays, with no alarm, and follows whatever else the same step had to say."""
        standing = self._is_news and not self.isHidden()
        self.text.setWordWrap(True)
        self._show(f"{self.text.text().rstrip('.')}. {text}" if standing else text, "note", None)
        self._is_news = True

    def warn(self, text: str, overrule: Run | None = None) -> None:
        self.text.setWordWrap(True)
        self._show(text, "alert", overrule)

    def _show(self, text: str, role: str, overrule: Run | None) -> None:
        self._fade.stop()
        self.gone.emit()
        self._overrule, self._is_news = overrule, False
        self.text.setText(text if len(text) < 600 else text[:600] + "…")
        self.anyway.setVisible(overrule is not None)
        self.go_ahead.setEnabled(overrule is not None)
        set_role(self, role)
        self._close.setVisible(self.text.wordWrap())
        self.show()
        self._keep_start_in_view()
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(self, text))

    def _keep_start_in_view(self) -> None:
        self._line.activate()  # the buttons may just have taken some of the text's width
        needed = self.text.heightForWidth(self.text.width()) if self.text.wordWrap() else 0
        overflows = needed > self.text.maximumHeight()
        self.text.setMinimumHeight(max(0, min(needed, self.text.maximumHeight())))
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop if overflows else Qt.AlignmentFlag.AlignVCenter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._keep_start_in_view()

    def drop_warning(self) -> None:
        """What fades is left to do so, so that the page does not move at every step."""
        if not self._fade.isActive():
            self.hide()

    def hideEvent(self, event: QHideEvent) -> None:
        self.go_ahead.setEnabled(False)
        self.gone.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self.go_ahead.setEnabled(self._overrule is not None)

    def _do_anyway(self) -> None:
        overrule, self._overrule = self._overrule, None
        if overrule:
            self.hide()
            overrule()
